"""Putting it right: search again with a new statement, and hold later turns still if no legal game fits."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.referee.evidence import Hold, Piece, Sighting, TurnScore
from companion.referee.search import Ruling, Search
from companion.referee.sheet import MISFITS, Sheet, Turn, common_start
from companion.rules import Score


def repaired(search: Search, before: Ruling, evidence: Sequence[Piece]) -> Ruling:
    """The ruling once players have changed `before`'s evidence to this.

    Holds from earlier repairs are dropped first, so a mistake that is wholly put right leaves no trace.
    """
    changed = common_start(before.evidence, evidence)
    later = {piece.id for piece in before.evidence[changed:]}
    turns = list(_turns_from(before.sheet, later))
    ids = later | {piece for turn in turns for piece in turn.pieces}
    known = _known_misfits(before)
    free = [_released(piece) if piece.id in ids else piece for piece in evidence]
    ruling = search.rule(before, free)
    earlier = {piece.id for piece in before.evidence} - ids
    misfits = {line.piece for line in ruling.sheet.lines if line.fault in MISFITS}
    if not (turns and misfits - known - earlier):
        return ruling
    held = {piece.id: piece for piece in free}
    for turn in turns:
        held |= {piece.id: piece for piece in _held(turn, [held[n] for n in turn.pieces if n in held], known)}
    return search.rule(before, list(held.values()))


def _turns_from(sheet: Sheet, pieces: set[int]) -> Iterator[Turn]:
    first = next((n for n, line in enumerate(sheet.lines) if line.piece in pieces), None)
    return iter(()) if first is None else sheet.turns(sheet.turn_start(first))


def _known_misfits(ruling: Ruling) -> set[int]:
    """The pieces that did not fit before any repair."""
    holds = {p.id: p.hold for p in ruling.evidence if isinstance(p, Sighting) and p.hold}
    marked = {line.piece for line in ruling.sheet.lines if line.fault in MISFITS and line.fault != "held"}
    return (marked - holds.keys()) | {piece for piece, hold in holds.items() if hold.misfit}


def _released(piece: Piece) -> Piece:
    if piece.turn_score and piece.turn_score.basis == "held":
        piece = replace(piece, turn_score=None)
    return replace(piece, hold=None) if isinstance(piece, Sighting) and piece.hold else piece


def _held(turn: Turn, pieces: list[Piece], known: set[int]) -> Iterator[Piece]:
    throws = [piece.id for piece in pieces if isinstance(piece, Sighting)]
    may_stand = bool(turn.ending and turn.thrown and not known & set(turn.pieces))
    for piece in pieces:
        if isinstance(piece, Sighting):
            piece = replace(
                piece, hold=Hold(turn.player, piece.id != throws[-1], piece.id in known, may_stand)
            )
        if may_stand and piece.id == pieces[0].id and not piece.turn_score:
            score = Score(max(0, turn.points), turn.left, player=turn.player)
            piece = replace(piece, turn_score=TurnScore(pieces[-1].id, score, "held"))
        yield piece
