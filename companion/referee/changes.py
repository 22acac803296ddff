"""What a correction would do to turns other than the one that was corrected."""

from collections.abc import Iterator
from typing import NamedTuple

from companion.referee.ruling import Ruling
from companion.referee.sheet import Sheet, Turn, common_start
from companion.referee.ways import at_stake


class TurnChange(NamedTuple):
    old: Turn
    new: Turn | None  # the turn that now holds its first throw or tap; None if that no longer counts


def other_turns_changed(before: Ruling, after: Ruling) -> list[TurnChange]:
    """Each turn that the correction was not about, and that now has another player, other throws or
    points."""
    same = common_start(before.sheet.lines, after.sheet.lines)
    start = before.sheet.turn_start(min(same, len(before.sheet.lines)))
    old_turns = _turns_that_may_differ(before.sheet, after.sheet, start)
    new_turns = _turns_that_may_differ(after.sheet, before.sheet, start)
    by_piece = {piece: turn for turn in new_turns for piece in turn.pieces}
    corrected = _corrected_pieces(before, after)
    changes = []
    for old in old_turns:
        pieces = _played_pieces(before.sheet, old)
        if not pieces:
            continue
        new = by_piece.get(pieces[0])
        if corrected.intersection(old.pieces) or (new and _is_added_to(before, after, old, new)):
            continue
        if new is None or _outcome(before.sheet, old) != _outcome(after.sheet, new):
            changes.append(TurnChange(old, new))
    return changes


def points_of(sheet: Sheet, turn: Turn) -> int:
    """What a turn scored or, while it is under way, has at stake."""
    return turn.points if turn.ending else at_stake(sheet.games[turn.stop])


def _turns_that_may_differ(sheet: Sheet, other: Sheet, start: int) -> list[Turn]:
    """From `start` until the two sheets share their games again."""
    turns = []
    for turn in sheet.turns(start):
        from_the_end = len(sheet.games) - turn.start
        is_shared = from_the_end <= len(other.games) and other.games[-from_the_end] is sheet.games[turn.start]
        if is_shared and turn.start > start and sheet.game is other.game:
            break
        turns.append(turn)
    return turns


def _corrected_pieces(before: Ruling, after: Ruling) -> set[int]:
    now = after.pieces
    return {
        piece.id for piece in before.evidence if now.get(piece.id) is not piece and now.get(piece.id) != piece
    }


def _is_added_to(before: Ruling, after: Ruling, old: Turn, new: Turn) -> bool:
    """Whether the correction put a throw or a tap into this turn, which has stayed with its player."""
    counted = {line.piece for line in before.sheet.lines}
    added = (piece for piece in new.pieces if piece not in counted)
    return old.player == new.player and any(
        before.pieces.get(piece) != after.pieces[piece] for piece in added
    )


def _played_pieces(sheet: Sheet, turn: Turn) -> list[int]:
    """Its throws or, for a turn that has none, its taps."""
    throws = list(_throws(sheet, turn))
    if throws or not turn.thrown:
        return throws
    left_out = {line.piece for line in sheet.lines[turn.start : turn.stop] if line.fault == "misfit"}
    return [piece for piece in turn.pieces if piece not in left_out]


def _throws(sheet: Sheet, turn: Turn) -> Iterator[int]:
    for line in sheet.lines[turn.start : turn.stop]:
        if line.dice and not line.inferred and line.fault != "misfit":
            yield line.piece


def _outcome(sheet: Sheet, turn: Turn) -> object:
    return turn.player, list(_throws(sheet, turn)), points_of(sheet, turn), turn.ending is None
