"""Reads the log entries of database format 1, which held decided moves and a queue but no evidence.

Each move becomes a statement, so that no old game is rescored. Later entries count places in what this
gives, so its result must never change.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from typing import Any

from companion.records.log import Change, Label, splice_between
from companion.referee import Hold, Line, LineDie, Piece, SeenDie, Sighting, Tap, TurnScore
from companion.rules import Keep, Score
from companion.rules.internal import move_from_dict

_Json = dict[str, Any]
_DOUBT = 0.1  # format 1 said only whether a die was sure


def change_from_format_1(
    entry: _Json, evidence: Sequence[Piece], lines: Sequence[Line], last_tap: int
) -> Change:
    """`evidence` and `lines` are as the entries before left them: a line for each piece, then the queue."""
    splice, tap_ids = entry["splice"], count(last_tap - 1, -1)
    start, stop, decided = splice["start"], splice["stop"], sum(line.move is not None for line in lines)
    pieces = [_piece(line, tap_ids) for line in splice.get("lines", ())]
    new_lines = [
        Line(piece.id, move_from_dict(line["move"]), _dice(piece))
        for piece, line in zip(pieces, splice.get("lines", ()), strict=True)
    ]
    waiting = [piece for item in splice.get("queue", ()) for piece in _waiting(item, tap_ids)]
    tail = [Line(piece.id, None, _dice(piece), fault="waiting") for piece in waiting]
    if new_lines and stop == decided and splice["lines"][-1].get("why") == "roll_on":
        waiting.insert(0, Tap(id=next(tap_ids)))
        tail.insert(0, Line(waiting[0].id))
    after = _with_keeps_tied([*evidence[:start], *pieces, *evidence[stop:decided], *waiting], start)
    return Change(
        Label("as_written", {"text": entry.get("label", "")}),
        splice_between(evidence, after),
        splice_between(lines, [*lines[:start], *new_lines, *lines[stop:decided], *tail]),
    )


def _piece(line: _Json, tap_ids: Iterator[int]) -> Piece:
    move = move_from_dict(line["move"])
    return (
        replace(_sighting(line["seen"]), by=move.player, begins_turn=move.player is not None)
        if line.get("seen")
        else Tap(id=next(tap_ids), move=move)
    )


def _sighting(seen: _Json) -> Sighting:
    dice = tuple(
        SeenDie(
            key=-1 - place,
            face=die.get("read_as") or die["value"],
            rival=die.get("runner_up", 0),
            doubt=_DOUBT * (not die.get("sure", True) and bool(die.get("runner_up"))),
            is_die=1 - _DOUBT * (not die.get("sure", True) and not die.get("runner_up")),
            cocked=die.get("cocked", False),
            odd=place == seen.get("odd"),
            colour=tuple(die["colour"]) if die.get("colour") else None,
            crop=die.get("crop"),
            stated=die["value"] if die.get("read_as") not in (None, die["value"]) else None,
        )
        for place, die in enumerate(seen["dice"])
    )
    return Sighting(id=seen["id"], dice=dice, is_throw=True, by=seen.get("by"))


def _waiting(item: _Json, tap_ids: Iterator[int]) -> list[Piece]:
    """A throw, a tap, or a whole turn that a repair had lifted off the sheet."""
    if "as_played" not in item:
        return [_piece(item, tap_ids) if "move" in item else _sighting(item)]
    score, pieces = move_from_dict(item["as_played"]), [_piece(line, tap_ids) for line in item["lines"]]
    assert isinstance(score, Score) and score.player is not None
    hold = Hold(score.player, goes_on=False, misfit=False, may_stand=item["finished"])
    pieces = [replace(piece, hold=hold) if isinstance(piece, Sighting) else piece for piece in pieces]
    if item["finished"]:
        pieces[0] = replace(
            pieces[0], turn_score=TurnScore(pieces[-1].id, replace(score, stands=False), "held")
        )
    return pieces


def _with_keeps_tied(pieces: list[Piece], start: int) -> list[Piece]:
    """Each keep from `start` on names the throw before it."""
    for index in range(start, len(pieces)):
        if isinstance(tap := pieces[index], Tap) and isinstance(tap.move, Keep) and tap.throw is None:
            throws = (piece.id for piece in reversed(pieces[:index]) if isinstance(piece, Sighting))
            pieces[index] = replace(tap, throw=next(throws, None))
    return pieces


def _dice(piece: Piece) -> tuple[LineDie, ...]:
    return (
        tuple(LineDie(die.shows, die.key, die.odd) for die in piece.dice)
        if isinstance(piece, Sighting)
        else ()
    )
