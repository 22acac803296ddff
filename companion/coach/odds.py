"""One turn's odds under any house rules, with no regard to the totals."""

import numpy as np

from companion.coach.throws import UNIT, AllThrows, Enumeration, Floats, Hand, Ints, build_throws, step_count
from companion.coach.turn import FORBIDDEN, Stakes, solve_turn
from companion.rules import Rules
from companion.rules.internal import Alike, counts_alike, least_points

# A turn has no highest score, so its table is doubled in length until the mean has settled.
_FIRST_ROWS = 1024
_SETTLED = 1e-9  # as a share of the mean
_MOST_CELLS = 200_000  # rows × hands; only groups worth tens of thousands need more

_REACH_ROWS = 1024  # a gain of more than 51,200 points in one turn is taken to be out of reach
_TIE = 1e-9


def least_bank(rules: Rules, is_open: bool) -> int:
    """The fewest units that a player may bank."""
    return least_points(rules, is_open) // UNIT


def forbid_hot_dice(rules: Rules, throws: AllThrows, bank: Floats) -> None:
    if rules.hot_dice_must_roll:
        bank[:, throws.fresh] = FORBIDDEN


class Odds:
    """Points are in units, and hands are indexes into `throws.hands`."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        enumeration = Enumeration(rules)
        self.throws = build_throws(enumeration, outright=True)
        for_points = build_throws(enumeration, outright=False) if rules.winning_kind else self.throws
        self.means = Means(rules, for_points)
        self._reach = self._solve_reach()

    def hand(self, dice: int, odd: bool, step: int = 0, alike: Alike = ()) -> int:
        joins = alike if counts_alike(self.rules) else ()
        return self.throws.hands[Hand(dice, odd, step % step_count(self.rules), joins)]

    def reach(self, gain: Ints | int, hand: Ints | int) -> Floats:
        """The best chance, throwing now, of adding at least `gain` and being free to bank."""
        return np.asarray(self._reach[np.clip(gain, 1, _REACH_ROWS), hand])

    def _solve_reach(self) -> Floats:
        hands = len(self.throws.hands)
        bank = np.full((_REACH_ROWS, hands, 1), FORBIDDEN)
        bank[-1] = 1
        forbid_hot_dice(self.rules, self.throws, bank)
        thrown = solve_turn(self.throws, Stakes(bank, np.zeros((hands, 1)), win=1))
        return np.vstack([thrown[::-1, :, 0], np.zeros(hands)])


class Means:
    """The best mean score of a turn. It ignores the target, instant wins and penalties."""

    def __init__(self, rules: Rules, throws: AllThrows) -> None:
        self._rules, self._throws = rules, throws
        most = _MOST_CELLS // len(throws.hands)
        rows = min(most, max(_FIRST_ROWS, 2 * least_bank(rules, is_open=False), 2 * throws.most_points))
        shorter, longer = self._solve(rows // 2), self._solve(rows)
        while not np.allclose(shorter[0], longer[0], rtol=_SETTLED, atol=0) and 2 * rows <= most:
            rows *= 2
            shorter, longer = longer, self._solve(rows)
        in_range = max(throws.most_points, least_bank(rules, is_open=True)) <= rows // 2
        self.exact = in_range and np.allclose(shorter[0, :, 1], longer[0, :, 1], rtol=1e-6, atol=0)
        self._thrown = longer[: rows // 2]  # the rest feels the end of the table

    def of_throwing(self, points: int, hand: int, is_open: bool = True) -> float:
        """The turn's mean score, throwing now with `points` in hand."""
        column = self._thrown[:, hand, int(is_open)]
        row = min(points, len(column) - 1)
        return float(column[row] + (points - row) * (column[-1] - column[-2]))

    def bank_from(self, hand: int) -> int | None:
        """The points from which an open player always banks; None if that is never, or beyond the table."""
        points = np.arange(len(self._thrown))
        throws_on = (self._thrown[:, hand, 1] > points + _TIE) | (points < least_bank(self._rules, True))
        if throws_on[-1] or (self._rules.hot_dice_must_roll and hand in self._throws.fresh):
            return None
        return int(points[throws_on].max()) + 1

    def roll_on_from(self, hand: int) -> int | None:
        """The fewest points for which rolling on has a better mean than starting fresh."""
        fresh = self._thrown[0, self._throws.fresh[self._throws.steps[hand]], 1]
        better = np.flatnonzero(self._thrown[:, hand, 1] > fresh + _TIE)
        return max(int(better[0]), least_bank(self._rules, True)) if len(better) else None

    def _solve(self, rows: int) -> Floats:
        """[row, hand, whether open]"""
        hands = len(self._throws.hands)
        points = np.arange(rows, dtype=float)[:, None, None]
        least = np.array([least_bank(self._rules, False), least_bank(self._rules, True)])
        bank = np.where(points >= least, points, FORBIDDEN).repeat(hands, axis=1)
        forbid_hot_dice(self._rules, self._throws, bank)
        return solve_turn(self._throws, Stakes(bank, np.zeros((hands, 2)), win=0))
