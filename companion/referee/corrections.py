"""The ruling after a correction. Only the turns that it disturbs are searched again.

The old sheet is copied turn by turn. A turn that was corrected, or whose old moves the rules no longer allow,
starts a search. That search goes on until its best account plays a whole turn just as the old sheet did, and
then the copying goes on.

Say A's 1 5 5 2 3 4 is corrected to 1 5 5 1 3 4, after B has rolled on with three dice. The search tries each
keep for A. Only keeps of three dice fit B's throw, so A banks 250 where it was 200. B's turn is then played
as before, and the search stops. C's turn and all later ones are copied, with new totals.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from companion.referee import costs
from companion.referee.account import Account, position_of
from companion.referee.beam import Beam, next_beam
from companion.referee.doubts import still_open
from companion.referee.evidence import Piece, Sighting, Tap
from companion.referee.following import Follower, doubt_left_behind, first_open
from companion.referee.past_turns import PastTurn, Revision
from companion.referee.prior import OldSheet
from companion.referee.ruling import Ruling
from companion.referee.sheet import MISFITS, Line, Sheet, after_line, common_start
from companion.referee.unfit import UnfitTurn
from companion.rules import IllegalMove
from companion.rules.internal import ending

# A turn with one of these may fit after any correction, such as one that opens its player in an earlier turn.
_TRIED_AGAIN = ("unfit", "no_bank")


def corrected(before: Ruling, evidence: Sequence[Piece], follower: Follower) -> Ruling:
    sheet = _Rewriting(Revision(before, evidence)).sheet()
    ruling = Ruling(tuple(evidence), sheet, settled=_still_settled(before, evidence))
    open_pieces = ruling.evidence[ruling.settled :]
    is_as_before = open_pieces == before.evidence[before.settled :] and _open_lines(ruling) == _open_lines(
        before
    )
    if is_as_before and before.doubt and before.doubt.piece in {piece.id for piece in open_pieces}:
        return replace(ruling, doubt=still_open(before.doubt, sheet))
    if not is_as_before:
        # The camera may go on revising the latest throws, unless that would at once take the correction back.
        searched = follower.search(ruling)
        is_stable = searched is not None and searched.sheet.lines == sheet.lines
        ruling = searched if searched and is_stable else replace(ruling, settled=len(evidence))
    return replace(ruling, doubt=ruling.doubt or doubt_left_behind(before, ruling))


def _still_settled(before: Ruling, evidence: Sequence[Piece]) -> int:
    """What was settled stays so, and so is everything up to the last piece that players have stated."""
    settled = {piece.id for piece in before.evidence[: before.settled]}
    for count in range(len(evidence), 0, -1):
        piece = evidence[count - 1]
        if piece.id in settled or isinstance(piece, Tap) or piece.by is not None:
            return first_open(evidence[:count])
    return 0


def _open_lines(ruling: Ruling) -> list[Line]:
    ids = {piece.id for piece in ruling.evidence[ruling.settled :]}
    return [line for line in ruling.sheet.lines if line.piece in ids]


def _seen_or_tapped(lines: Sequence[Line], turn: PastTurn) -> set[object]:
    """A turn's own throws and moves, whoever made them."""
    own = (line for line in lines if line.piece in turn.own and not line.inferred)
    return {(line.piece, line.dice or line.move, line.fault) for line in own}


class _Rewriting:
    """The new sheet, as it is written from the old one."""

    def __init__(self, revision: Revision) -> None:
        self._revision = revision
        self._old = revision.before.sheet
        self._prior = OldSheet(revision)
        first_line, first_piece = self._start()
        self._turns = revision.past_turns(first_line, first_piece)
        self._disturbed = [self._is_disturbed(turn) for turn in self._turns]
        kept = self._lines_before(first_piece)
        self._lines = list(self._old.lines[:kept])
        self._games = list(self._old.games[: kept + 1])

    def sheet(self) -> Sheet:
        starts: list[int] = []  # for each turn that has been written, its first line
        last_disturbed = max((index for index, is_so in enumerate(self._disturbed) if is_so), default=-1)
        while (index := len(starts)) < len(self._turns):
            if index > last_disturbed and self._copy_the_rest(index):
                break
            start = len(self._lines)
            if not self._disturbed[index] and self._copy(self._turns[index]):
                starts.append(start)
                continue
            # How the turn before ended may depend on this one, so the search begins there.
            first = max(0, index - 1)
            self._go_back_to(starts[first] if index else start)
            del starts[first:]
            for lines in self._search(first, index):
                starts.append(len(self._lines))
                self._write(lines)
        return Sheet.already_played(self._lines, self._games)

    def _start(self) -> tuple[int, int]:
        """The line and the piece that begin the turn two before the first that must be looked at."""
        revision, old = self._revision, self._old
        same = common_start(revision.before.evidence, revision.evidence)
        line = self._lines_before(same)
        line = next((index for index in range(line) if old.lines[index].fault == "unfit"), line)
        for _ in range(3):
            line = old.turn_start(max(0, line - 1))
        # A turn that has no evidence of its own, or that follows the win, begins no run of evidence.
        while line and not self._begins_a_run(line):
            line = old.turn_start(line - 1)
        if line == 0:
            return 0, 0
        first = next(each.piece for each in old.lines[line:] if not each.inferred)
        return line, next(place for place, piece in enumerate(revision.evidence) if piece.id == first)

    def _begins_a_run(self, line: int) -> bool:
        old = self._old
        return old.games[line].winner is None and not old.lines[line].inferred

    def _lines_before(self, place: int) -> int:
        """How many old lines belong to the first `place` pieces, which the correction has left as they
        were."""
        for piece in reversed(self._revision.evidence[:place]):
            if piece.id in self._revision.old_spans:
                return self._revision.old_spans[piece.id].stop
        return 0

    def _is_disturbed(self, turn: PastTurn) -> bool:
        for piece in turn.pieces:
            if piece.id in self._revision.touched:
                return True
            if any(line.fault in _TRIED_AGAIN for line in self._revision.old_lines(piece.id)):
                return True
        return False

    def _old_span(self, turn: PastTurn) -> range:
        spans = [span for piece in turn.pieces if (span := self._revision.old_spans.get(piece.id))]
        return range(spans[0].start, spans[-1].stop) if spans else range(0)

    def _copy_the_rest(self, index: int) -> bool:
        """If the game stands exactly as it did before this turn, nothing later needs to be played again."""
        span = self._old_span(self._turns[index])
        if not span or self._games[-1] != self._old.games[span.start]:
            return False
        self._lines += self._old.lines[span.start :]
        self._games += self._old.games[span.start + 1 :]
        return True

    def _copy(self, turn: PastTurn) -> bool:
        """Plays a turn's old lines again, if the rules allow them and they lead where they did."""
        span = self._old_span(turn)
        may_change_hands = self._may_change_hands(turn)
        lines: list[Line] = []
        games = [self._games[-1]]
        for index in span:
            line, game, old_game = self._old.lines[index], games[-1], self._old.games[index]
            if (game.winner is None) != (old_game.winner is None):
                return False
            if game.player != old_game.player:
                if not may_change_hands:
                    return False
                if line.move and line.move.player is not None:
                    line = replace(line, move=replace(line.move, player=game.player))
            try:
                games.append(after_line(game, line))
            except IllegalMove:
                return False
            if line.move and ending(games[-1]) != ending(self._old.games[index + 1]):
                return False
            lines.append(line)
        self._lines += lines
        self._games += games[1:]
        return True

    def _may_change_hands(self, turn: PastTurn) -> bool:
        """Whether nothing but the order of play says whose turn it was: no tap, no arm and no fault."""
        for piece in turn.pieces:
            if isinstance(piece, Tap) or piece.by is not None or piece.not_by:
                return False
            if (piece.thrown_from, piece.picked_from, piece.came_from) != (None, None, None):
                return False
            if any(line.fault in MISFITS for line in self._revision.old_lines(piece.id)):
                return False
        return True

    def _search(self, first: int, at_least: int) -> list[list[Line]]:
        """The lines of each turn from `first` until the best account meets the old sheet after `at_least`."""
        is_seen = any(
            isinstance(piece, Sighting) and piece.source != "typed" for piece in self._revision.evidence
        )
        memory = costs.MEMORY if is_seen else 0
        beam = [Account.at_end_of(self._lines, self._games, self._revision.pieces, memory)]
        last = first
        for last in range(first, len(self._turns)):
            beam = self._over_turn(beam, last)
            if last > at_least and self._meets_the_old_sheet(beam[0], last):
                break
        turns = self._turns[first : last + 1]
        places = {piece.id: place for place, turn in enumerate(turns) for piece in turn.pieces}
        by_turn: list[list[Line]] = [[] for _ in turns]
        for line in beam[0].all_lines():
            by_turn[places[line.piece]].append(line)
        return by_turn

    def _over_turn(self, before: Beam, index: int) -> Beam:
        """The beam after one more turn. It is never empty, since a turn may always be unfit."""
        turn, pieces = self._turns[index], self._revision.pieces
        played = before
        for piece in turn.pieces:
            played = next_beam(played, piece, pieces, self._prior.allowed)
        is_last = index == len(self._turns) - 1
        steps = [(account, UnfitTurn(account, turn, self._revision, is_last).step()) for account in before]
        account, step = min(steps, key=lambda option: option[0].cost + option[1].cost)
        # The unfit account stays whatever it costs: the others may yet find that the next turn cannot follow.
        beam = sorted([*played, account.after(step, pieces)], key=lambda account: account.standing)
        return beam[:1] if beam[0].game.winner is not None else beam

    def _meets_the_old_sheet(self, best: Account, index: int) -> bool:
        turn = self._turns[index]
        span = self._old_span(turn)
        if self._disturbed[index] or not span:
            return False
        old_game = self._old.games[span.stop]
        if self._may_change_hands(turn):
            old_game = replace(old_game, player=best.game.player)
        if position_of(best.game) != position_of(old_game):
            return False
        recent = [line for account in islice(best.history(), len(turn.pieces)) for line in account.lines]
        old = self._old.lines[span.start : span.stop]
        return _seen_or_tapped(recent, turn) == _seen_or_tapped(old, turn)

    def _go_back_to(self, count: int) -> None:
        del self._lines[count:]
        del self._games[count + 1 :]

    def _write(self, lines: Sequence[Line]) -> None:
        for line in lines:
            self._lines.append(line)
            self._games.append(after_line(self._games[-1], line))
