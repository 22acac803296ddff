"""The log entries of database format 1, which held decided moves and a queue but no evidence.

Format 2 left such entries in the log and read each move as a statement. Its own entries count places in what
that gave, so this must give just the same pieces and lines.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.records.migration.format_2 import GivenScore, Json, OldGame, OldPiece, WaitingLine
from companion.referee import Line, LineDie, Piece, SeenDie, Sighting, Tap
from companion.rules import Keep, Score
from companion.rules.internal import move_from_dict

_DOUBT = 0.1  # format 1 said only whether a die was sure


def after_splice(game: OldGame, splice: Json, tap_ids: Iterator[int]) -> OldGame:
    """The game has a line for each piece of evidence: first the decided moves, and then the queue."""
    start, stop, items = splice["start"], splice["stop"], splice.get("lines", ())
    decided = sum(line.move is not None for line in game.lines)
    pieces = [OldPiece(_piece(item, tap_ids)) for item in items]
    lines = [
        Line(old.piece.id, move_from_dict(item["move"]), _dice(old.piece))
        for old, item in zip(pieces, items, strict=True)
    ]
    queue = [old for item in splice.get("queue", ()) for old in _waiting(item, tap_ids)]
    tail: list[Line] = [WaitingLine(old.piece.id, None, _dice(old.piece)) for old in queue]
    if items and stop == decided and items[-1].get("why") == "roll_on":
        roll_on = Tap(id=next(tap_ids))
        queue.insert(0, OldPiece(roll_on))
        tail.insert(0, Line(roll_on.id))
    evidence = [*game.evidence[:start], *pieces, *game.evidence[stop:decided], *queue]
    _tie_keeps_to_throws(evidence, start)
    return OldGame(tuple(evidence), (*game.lines[:start], *lines, *game.lines[stop:decided], *tail))


def _piece(item: Json, tap_ids: Iterator[int]) -> Piece:
    move = move_from_dict(item["move"])
    if item.get("seen"):
        return replace(_sighting(item["seen"]), by=move.player, begins_turn=move.player is not None)
    return Tap(id=next(tap_ids), move=move)


def _sighting(seen: Json) -> Sighting:
    dice = tuple(_die(die, place, seen.get("odd")) for place, die in enumerate(seen["dice"]))
    return Sighting(id=seen["id"], dice=dice, is_throw=True, by=seen.get("by"))


def _die(die: Json, place: int, odd_place: int | None) -> SeenDie:
    is_doubtful, rival = not die.get("sure", True), die.get("runner_up", 0)
    was_corrected = die.get("read_as") not in (None, die["value"])
    return SeenDie(
        key=-1 - place,
        face=die.get("read_as") or die["value"],
        rival=rival,
        doubt=_DOUBT if is_doubtful and rival else 0.0,
        is_die=1 - _DOUBT if is_doubtful and not rival else 1.0,
        cocked=die.get("cocked", False),
        odd=place == odd_place,
        colour=tuple(die["colour"]) if die.get("colour") else None,
        crop=die.get("crop"),
        stated=die["value"] if was_corrected else None,
    )


def _waiting(item: Json, tap_ids: Iterator[int]) -> list[OldPiece]:
    """A throw, a tap, or a whole turn that a correction had lifted off the sheet."""
    if "as_played" not in item:
        return [OldPiece(_piece(item, tap_ids) if "move" in item else _sighting(item))]
    score = move_from_dict(item["as_played"])
    assert isinstance(score, Score)
    pieces = [OldPiece(_piece(line, tap_ids), is_held=True) for line in item["lines"]]
    if item["finished"]:
        pieces[0] = pieces[0]._replace(given=GivenScore(pieces[-1].piece.id, score, is_stated=False))
    return pieces


def _tie_keeps_to_throws(evidence: list[OldPiece], start: int) -> None:
    """Each keep from `start` on is made to name the throw before it."""
    for index in range(start, len(evidence)):
        tap = evidence[index].piece
        if isinstance(tap, Tap) and isinstance(tap.move, Keep) and tap.throw is None:
            evidence[index] = evidence[index]._replace(
                piece=replace(tap, throw=_last_throw(evidence[:index]))
            )


def _last_throw(evidence: Sequence[OldPiece]) -> int | None:
    return next((old.piece.id for old in reversed(evidence) if isinstance(old.piece, Sighting)), None)


def _dice(piece: Piece) -> tuple[LineDie, ...]:
    if isinstance(piece, Tap):
        return ()
    return tuple(LineDie(die.shows, die.key, die.odd) for die in piece.dice)
