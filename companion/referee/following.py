"""Following play: the ruling after a new sighting, or after taps that play on from the end of the sheet."""

from collections.abc import Sequence
from dataclasses import replace

from companion.referee import costs
from companion.referee.account import Account
from companion.referee.beam import Beam, next_beam
from companion.referee.doubts import doubt_among, still_open
from companion.referee.evidence import Piece, Sighting, Tap
from companion.referee.ruling import Ruling
from companion.referee.sheet import Doubt, Sheet, common_start
from companion.rules import Score, Skip


class Follower:
    """Searches all that is not settled, from the settled lines on. Not thread-safe.

    It remembers its beams. They are used again only for the same evidence after the same lines, where a
    fresh search would give just those beams, so a restart, an undo or a redo never changes a ruling.
    """

    def __init__(self) -> None:
        self._settled: object = None  # all that the first beam was made from
        self._open: tuple[Piece, ...] = ()
        self._beams: list[Beam] = []  # before each open piece, and after the last

    def after_sighting(self, before: Ruling, evidence: Sequence[Piece]) -> Ruling:
        """`evidence` has a new sighting at its end, or a second look at one that is not settled."""
        settled = before.settled
        if len(evidence) - settled > 2 * costs.HINDSIGHT:
            settled = min(len(evidence) - costs.HINDSIGHT, common_start(before.evidence, evidence))
        ruling = self.search(replace(before, evidence=tuple(evidence), settled=settled))
        if ruling is None:  # a sighting can always be left out, so it is an earlier tap that does not fit
            return self.after_sighting(replace(before, settled=len(before.evidence)), evidence)
        return replace(ruling, doubt=ruling.doubt or doubt_left_behind(before, ruling))

    def search(self, ruling: Ruling) -> Ruling | None:
        """The ruling with the likeliest lines for what is not settled; None if no account keeps to its
        taps."""
        sheet, open_pieces = ruling.sheet, ruling.evidence[ruling.settled :]
        count = _lines_before(sheet, open_pieces)
        settled = sheet.games[0], sheet.lines[:count], ruling.evidence[: ruling.settled]
        if settled != self._settled:
            root = Account.at_end_of(sheet.lines[:count], sheet.games, ruling.pieces, costs.MEMORY)
            self._settled, self._open, self._beams = settled, (), [[root]]
        known = common_start(self._open, open_pieces)
        del self._beams[known + 1 :]
        self._open = open_pieces[:known]
        for piece in open_pieces[known:]:
            self._beams.append(next_beam(self._beams[-1], piece, ruling.pieces))
            self._open += (piece,)
        beam = self._beams[-1]
        if not beam:
            return None
        lines = (*sheet.lines[:count], *beam[0].all_lines())
        doubt = doubt_among(beam, open_pieces[-1]) if open_pieces else None
        return replace(ruling, sheet=sheet.with_lines(lines), doubt=doubt)


def after_taps(before: Ruling, evidence: Sequence[Piece]) -> Ruling | None:
    """Players who tap have seen the sheet, so all that it showed is settled and only their taps are added.

    None if the taps do not simply follow on from that sheet, which makes them a correction.
    """
    same = common_start(before.evidence, evidence)
    start = _unless_settled(first_open(before.evidence[:same]), before.settled, same)
    settled = _unless_settled(first_open(evidence), start, len(evidence))
    ruling = Ruling(tuple(evidence), before.sheet, settled=settled)
    count = _lines_before(before.sheet, before.evidence[start:])
    lines = before.sheet.lines[:count]
    beam = [Account.at_end_of(lines, before.sheet.games, ruling.pieces, memory=0)]
    for piece in evidence[start:]:
        beam = next_beam(beam, piece, ruling.pieces)
        if not beam:
            return None
    sheet = before.sheet.with_lines((*lines, *beam[0].all_lines()))
    ruling = replace(ruling, sheet=sheet)
    return replace(ruling, doubt=doubt_left_behind(before, ruling))


def first_open(evidence: Sequence[Piece]) -> int:
    """How many pieces a tap at the end of this evidence settles.

    That is all of them, except for a typed score that nobody has thrown after: which dice it left may
    only show when the next player rolls on.
    """
    for index in reversed(range(len(evidence))):
        piece = evidence[index]
        if isinstance(piece, Sighting):
            if piece.is_throw is not False:
                break
        elif isinstance(piece.move, Score):
            return index
        elif not (piece.move is None or piece.takes_no_turn or _skips_a_whole_turn(piece)):
            break
    return len(evidence)


def _unless_settled(place: int, settled: int, otherwise: int) -> int:
    return place if place >= settled else otherwise


def _skips_a_whole_turn(tap: Tap) -> bool:
    return isinstance(tap.move, Skip) and bool(tap.begins_turn)


def _lines_before(sheet: Sheet, last_pieces: Sequence[Piece]) -> int:
    """How many of a sheet's lines come before those of its last pieces."""
    ids = {piece.id for piece in last_pieces}
    count = len(sheet.lines)
    while count and sheet.lines[count - 1].piece in ids:
        count -= 1
    return count


def doubt_left_behind(before: Ruling, now: Ruling) -> Doubt | None:
    """A doubt whose sighting has been settled is still asked about, unless a tap in its turn answered it."""
    doubt = before.doubt
    if doubt is None or any(piece.id == doubt.piece for piece in now.evidence[now.settled :]):
        return None
    if now.pieces.get(doubt.piece) != before.pieces[doubt.piece]:
        return None
    if all(piece.id != doubt.piece for piece in now.evidence[-2 * costs.HINDSIGHT :]):
        return None
    index = now.sheet.line_of(doubt.piece)
    if index is None or _is_tapped(now, now.sheet.turn_at(index).pieces):
        return None
    return still_open(doubt, now.sheet)


def _is_tapped(ruling: Ruling, pieces: Sequence[int]) -> bool:
    return any(ruling.pieces[piece].by is not None for piece in pieces)
