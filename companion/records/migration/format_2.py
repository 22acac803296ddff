"""A game as database format 2 held it, and the same game as a ruling of today.

Format 2 wrote three things into the evidence that are now kept otherwise: a turn's given score, a "hold" on
turns that a correction had upset, and that players had accepted a fault.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from companion.referee import Doubt, Follower, Line, Piece, Ruling, Sheet, Tap, corrected, is_legal
from companion.rules import Bank, Keep, Score, Skip
from companion.rules.internal import move_from_dict

Json = dict[str, Any]

_PIECE: TypeAdapter[Piece] = TypeAdapter(Piece)
_LINE = TypeAdapter(Line)
_SCORE_TAP_IDS = -(10**7)  # below the id of any tap that a game of that format can have


class GivenScore(NamedTuple):
    """What a turn scored, whatever its throws say. It was kept on the turn's first piece."""

    until: int  # the id of the turn's last piece
    score: Score
    is_stated: bool  # by players; otherwise it was only held


class OldPiece(NamedTuple):
    piece: Piece
    given: GivenScore | None = None
    accepted: bool = False
    is_held: bool = False


@dataclass(frozen=True)
class WaitingLine(Line):
    """For evidence that format 1 kept in a queue behind a question. These lines come last."""


class OldGame(NamedTuple):
    evidence: tuple[OldPiece, ...] = ()
    lines: tuple[Line, ...] = ()
    doubt: Doubt | None = None


def after_change(game: OldGame, change: Json) -> OldGame:
    evidence, lines, doubt = change["evidence"], change["lines"], change.get("doubt")
    pieces = [_old_piece(item) for item in evidence.get("items", ())]
    new_lines = [_line(item) for item in lines.get("items", ())]
    return OldGame(
        (*game.evidence[: evidence["start"]], *pieces, *game.evidence[evidence["stop"] :]),
        (*game.lines[: lines["start"]], *new_lines, *game.lines[lines["stop"] :]),
        _doubt(doubt) if doubt else None,
    )


def as_ruling(game: OldGame, sheet: Sheet) -> Ruling:
    """`sheet` is any sheet of the same game. No line that had been decided changes its move."""
    evidence = [old.piece for old in game.evidence]
    lines = list(game.lines)
    for old in game.evidence:
        if old.accepted:
            lines = [_accepted(line) if line.piece == old.piece.id else line for line in lines]
        if old.given and old.given.is_stated:
            _state_score(old.given, old.piece, evidence, lines)
    if lines and isinstance(lines[-1], WaitingLine):
        return _with_queue(game, evidence, lines, sheet)
    return Ruling(tuple(evidence), sheet.with_lines(lines), game.doubt, settled=len(evidence))


def _old_piece(data: Json) -> OldPiece:
    piece = _PIECE.validate_python(data | {"grabs": data.get("left", ())})
    given = None
    if stored := data.get("turn_score"):
        score = move_from_dict(stored["score"])
        assert isinstance(score, Score)
        given = GivenScore(stored["until"], score, is_stated=stored["basis"] != "held")
    return OldPiece(piece, given, data.get("accepted", False), is_held="hold" in data)


def _line(data: Json) -> Line:
    fault = data.get("fault")
    if fault == "waiting":
        line = _LINE.validate_python(data | {"fault": None})
        return WaitingLine(line.piece, None, line.dice)
    is_impossible_bank = fault == "no_bank" and "dice" not in data
    return _LINE.validate_python(data | {"fault": "unfit"} if fault == "held" or is_impossible_bank else data)


def _doubt(data: Json) -> Doubt:
    return Doubt(data["piece"], tuple(tuple(map(_line, option)) for option in data["options"]))


def _accepted(line: Line) -> Line:
    stays = line.fault == "after_the_end" or (line.fault == "unfit" and not isinstance(line.move, Skip))
    return line if stays else replace(line, fault=None)


def _state_score(given: GivenScore, first: Piece, evidence: list[Piece], lines: list[Line]) -> None:
    """The score becomes the tap that ends its turn, and the lines that ended the turn become that tap's."""
    place = next((place for place, piece in enumerate(evidence) if piece.id == given.until), None)
    if place is None:
        return
    last = evidence[place]
    closing = [n for n, line in enumerate(lines) if line.piece == last.id and not line.dice]
    throw = max((n for n, line in enumerate(lines) if line.piece == last.id and line.dice), default=-1)
    closing = [n for n in closing if n > throw and _ends_a_turn(lines[n])]
    written = lines[closing[-1]].move if closing else None
    move = written if isinstance(written, Score | Skip) else given.score
    tap = Tap(
        id=last.id, move=move, by=given.score.player, begins_turn=first is last and isinstance(last, Tap)
    )
    if isinstance(last, Tap) and isinstance(last.move, Bank | Score | Skip):
        evidence[place] = tap
        return
    tap = replace(tap, id=_SCORE_TAP_IDS - 2 * abs(last.id) - (1 if last.id < 0 else 0))
    evidence.insert(place + 1, tap)
    for index in closing:
        lines[index] = replace(lines[index], piece=tap.id)


def _ends_a_turn(line: Line) -> bool:
    return isinstance(line.move, Bank | Score | Skip) or (line.inferred and isinstance(line.move, Keep))


def _with_queue(game: OldGame, evidence: Sequence[Piece], lines: Sequence[Line], sheet: Sheet) -> Ruling:
    """Nobody has answered the question that the queue waited behind, so it is asked in today's form.

    A turn that a correction had lifted off the sheet goes back as an unfit turn, with its points, and the
    referee tries it again. Any other throw is left out, and asked about.
    """
    old_pieces = {old.piece.id: old for old in game.evidence}
    sheet = sheet.with_lines(line for line in lines if not isinstance(line, WaitingLine))
    given = None
    for line in lines[len(sheet.lines) :]:
        old = old_pieces[line.piece]
        given = old.given or given
        added = []
        if line.dice and given:
            added.append(Line(line.piece, None, line.dice))
        elif line.dice:
            added.append(Line(line.piece, None, line.dice, fault="unfit" if old.is_held else "misfit"))
        if given and given.until == line.piece:
            score = replace(given.score, stands=True)
            if is_legal(sheet.game, score):
                added.append(Line(line.piece, score, fault="unfit"))
            given = None
        sheet = sheet.with_lines((*sheet.lines, *added))
    ruling = Ruling(tuple(evidence), sheet, settled=len(evidence))
    if any(line.fault == "unfit" for line in sheet.lines):
        return corrected(ruling, evidence, Follower())
    return ruling
