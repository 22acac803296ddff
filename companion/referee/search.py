"""The search for the likeliest legal game: a beam of accounts, carried through the evidence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from companion.referee import costs
from companion.referee.account import Account, Step
from companion.referee.doubts import doubt_among
from companion.referee.evidence import Piece, Sighting, Tap
from companion.referee.habits import Habits
from companion.referee.sheet import Doubt, Line, LineDie, Sheet, common_start
from companion.referee.taps import follow_tap
from companion.referee.throws import Explanations
from companion.referee.turn_scores import steps_within
from companion.rules import Bank, Score, Skip

_REMEMBERED = 4 * costs.HINDSIGHT  # beams, so that a recent repair or an undo need not start afresh
_WITH_FAULTS = 3  # the best accounts, for which faults are tried too

Beam = list[Account]  # the best first


@dataclass(frozen=True)
class Ruling:
    """The evidence, and what the referee made of it."""

    evidence: tuple[Piece, ...]
    sheet: Sheet
    doubt: Doubt | None = None


class Search:
    """For one game. It remembers its latest beams, which only saves time. Not thread-safe."""

    def __init__(self, use_sides: bool = True) -> None:
        self.use_sides = use_sides
        self._evidence: tuple[Piece, ...] = ()
        self._beams: dict[int, Beam] = {}  # by the number of pieces explained
        self._settled = 0  # the pieces whose lines were taken from a sheet, unsearched

    def rule(self, before: Ruling, evidence: Sequence[Piece]) -> Ruling:
        """The likeliest account of `evidence`. Lines of `before` stand if they are well before the change."""
        evidence = tuple(evidence)
        done = common_start(self._evidence, evidence)
        self._beams = {n: beam for n, beam in self._beams.items() if n <= done}
        settled = _settled(evidence, common_start(before.evidence, evidence) - costs.HINDSIGHT)
        if done not in self._beams or not self._settled <= settled <= done:
            done = self._settled = settled
            self._beams = {done: [_as_decided(before, done)]}
        self._evidence = evidence
        beam = self._beams[done]
        for count, piece in enumerate(evidence[done:], done + 1):
            beam = self._beams[count] = _next_beam(beam, piece if self.use_sides else _without_sides(piece))
            self._beams.pop(count - _REMEMBERED, None)
        lines = [line for account in reversed(list(beam[0].history())) for line in account.lines]
        return Ruling(evidence, before.sheet.with_lines(lines), doubt_among(beam))


def _settled(evidence: Sequence[Piece], most: int) -> int:
    """How many pieces can be taken as decided: a turn whose score is given is not cut in two."""
    ids = {piece.id for piece in evidence[max(0, most) :]}
    begun = (n for n, piece in enumerate(evidence[: max(0, most)]) if piece.turn_score)
    return next((n for n in begun if (given := evidence[n].turn_score) and given.until in ids), max(0, most))


def _as_decided(ruling: Ruling, count: int) -> Account:
    lines: dict[int, tuple[Line, ...]] = {}
    for line in ruling.sheet.lines:
        lines[line.piece] = (*lines.get(line.piece, ()), line)
    account = Account(ruling.sheet.games[0], Habits())
    for piece in ruling.evidence[:count]:
        account = account.after(piece, Step(0.0, lines.get(piece.id, ())))
    return account


def _without_sides(piece: Piece) -> Piece:
    if isinstance(piece, Tap):
        return piece
    return replace(piece, came_from=None, picked_from=None, thrown_from=None)


def _next_beam(beam: Beam, piece: Piece) -> Beam:
    options = sorted(_options(beam, piece), key=lambda option: _standing(*option))
    limit = _standing(*options[0]) + costs.MARGIN
    kept: Beam = []
    crowding: Counter[object] = Counter()
    for parent, step in options:
        if len(kept) == costs.BEAM or _standing(parent, step) > limit:
            break
        account = parent.after(piece, step)
        adds_nothing = crowding[account.position] == costs.ALIKE or any(
            _same(account, other) for other in kept
        )
        if not kept or (not adds_nothing and _shares_past(account, kept[0])):
            kept.append(account)
            crowding[account.position] += 1
    best = kept[0]
    if best.game.winner is not None:
        return [best]
    # Players who end a turn by a tap have seen how it stood, so the camera may not change that afterwards.
    if isinstance(piece, Tap) and isinstance(piece.move, Bank | Score | Skip):
        return [each for each in kept if each.parent is best.parent or each.game.players == best.game.players]
    return kept


def _standing(parent: Account, step: Step) -> float:
    return parent.cost + step.cost + step.owed


def _options(beam: Beam, piece: Piece) -> list[tuple[Account, Step]]:
    options: list[tuple[Account, Step]] = []
    explained: list[tuple[Account, Explanations]] = []
    for account in _entering(beam, piece):
        if account.game.winner is not None:
            steps: Iterator[Step] = iter([_after_the_end(piece)])
        elif account.turn_score:
            steps = steps_within(account, piece, account.turn_score)
        elif isinstance(piece, Tap):
            steps = follow_tap(account, piece)
        elif piece.is_throw is False:
            steps = iter([Step(0.0)])
        else:
            explained.append((account, Explanations(account, piece)))
            steps = explained[-1][1].plain()
        options += ((account, step) for step in steps)
    least = min(account.cost + step.cost for account, step in options)
    for account, explanations in explained[:_WITH_FAULTS]:
        options += ((account, step) for step in explanations.faulty(least + costs.MARGIN - account.cost))
    return options


def _entering(beam: Beam, piece: Piece) -> Iterator[Account]:
    """The accounts as they meet a piece. A score that is only held may be taken up or not."""
    given = piece.turn_score
    for account in beam:
        if given is None or given.basis == "held":
            yield account
        if given:
            yield replace(account, turn_score=given, cost=account.cost + costs.STANDS)


def _after_the_end(piece: Piece) -> Step:
    dice = tuple(LineDie(die.shows, die.key) for die in piece.dice) if isinstance(piece, Sighting) else ()
    return Step(costs.MISFIT, (Line(piece.id, None, dice, fault="after_the_end"),))


def _same(one: Account, other: Account) -> bool:
    return (one.game, one.turn_score, one.last) == (other.game, other.turn_score, other.last)


def _shares_past(one: Account, other: Account) -> bool:
    """Whether they agree on all that is older than hindsight reaches, as far as a given score allows."""
    if one.turn_score or other.turn_score:
        return True
    pasts = (next(islice(account.history(), costs.HINDSIGHT, None), None) for account in (one, other))
    ours, theirs = (past and (past.parent, past.lines) for past in pasts)
    return ours == theirs
