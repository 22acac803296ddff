"""One turn's chances and mean scores under any house rules, with no regard to the totals."""

import numpy as np

from companion.coach.all_throws import AllThrows, build_throws
from companion.coach.enumeration import Enumeration
from companion.coach.hands import Floats, Hand, Ints, least_bank, step_count
from companion.coach.turn import FORBIDDEN, Stakes, solve_turn
from companion.rules import Rules
from companion.rules.internal import Alike, counts_alike

# A turn has no highest score, so the table of means is doubled in length until they have settled.
_FIRST_ROWS = 1024
_SETTLED = 1e-9  # as a share of the mean
_EXACT_ENOUGH = 1e-6  # the same, for a table that may not grow any more
_MOST_CELLS = 200_000  # rows × hands; only groups worth tens of thousands need more

_REACH_ROWS = 1024  # a gain of more than 51,200 points in one turn is taken to be out of reach
_TIE = 1e-9

_NOT_OPEN, _OPEN = 0, 1  # the two positions in the table of means


def forbid_hot_dice(rules: Rules, throws: AllThrows, bank: Floats) -> None:
    """Marks the banks that leave all the dice, if the rules do not allow them."""
    if rules.hot_dice_must_roll:
        bank[:, throws.full_hands] = FORBIDDEN


class TurnModel:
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
        """[gain, hand]. It is a turn in which only the last row may be banked, read from that row down."""
        hands = len(self.throws.hands)
        bank = np.full((_REACH_ROWS, hands, 1), FORBIDDEN)
        bank[-1] = 1
        forbid_hot_dice(self.rules, self.throws, bank)
        throwing = solve_turn(self.throws, Stakes(bank, bust=np.zeros((hands, 1)), win=1))
        out_of_reach = np.zeros(hands)
        return np.vstack([throwing[::-1, :, 0], out_of_reach])


class Means:
    """The best mean score of a turn. It ignores the target, instant wins and penalties."""

    def __init__(self, rules: Rules, throws: AllThrows) -> None:
        self._rules = rules
        self._throws = throws
        most_rows = _MOST_CELLS // len(throws.hands)
        rows = min(most_rows, max(_FIRST_ROWS, 2 * least_bank(rules, is_open=False), 2 * throws.most_units))
        shorter = self._solve(rows // 2)
        longer = self._solve(rows)
        while not np.allclose(shorter[0], longer[0], rtol=_SETTLED, atol=0) and 2 * rows <= most_rows:
            rows *= 2
            shorter = longer
            longer = self._solve(rows)

        in_range = max(throws.most_units, least_bank(rules, is_open=True)) <= rows // 2
        settled = np.allclose(shorter[0, :, _OPEN], longer[0, :, _OPEN], rtol=_EXACT_ENOUGH, atol=0)
        self.exact = in_range and settled
        self._throwing = longer[: rows // 2]  # higher rows are too low, as the table ends soon after them

    def of_throwing(self, units: int, hand: int, is_open: bool = True) -> float:
        """The turn's mean score, throwing now with so many units in hand."""
        means = self._throwing[:, hand, _OPEN if is_open else _NOT_OPEN]
        row = min(units, len(means) - 1)
        slope = means[-1] - means[-2]  # beyond the table, the mean goes on in a straight line
        return float(means[row] + (units - row) * slope)

    def bank_from(self, hand: int) -> int | None:
        """The units from which an open player always banks; None if that is never, or beyond the table."""
        units = np.arange(len(self._throwing))
        throws_on = (self._throwing[:, hand, _OPEN] > units + _TIE) | (units < least_bank(self._rules, True))
        if throws_on[-1] or (self._rules.hot_dice_must_roll and hand in self._throws.full_hands):
            return None
        return int(units[throws_on].max()) + 1

    def roll_on_from(self, hand: int) -> int | None:
        """The fewest units for which rolling on has a better mean than starting fresh."""
        full_hand = self._throws.full_hands[self._throws.steps[hand]]
        fresh = self._throwing[0, full_hand, _OPEN]
        better = np.flatnonzero(self._throwing[:, hand, _OPEN] > fresh + _TIE)
        return max(int(better[0]), least_bank(self._rules, True)) if len(better) else None

    def _solve(self, rows: int) -> Floats:
        """[row, hand, whether open]"""
        hands = len(self._throws.hands)
        units = np.arange(rows, dtype=float)[:, None, None]
        least = np.array([least_bank(self._rules, is_open=False), least_bank(self._rules, is_open=True)])
        bank = np.where(units >= least, units, FORBIDDEN).repeat(hands, axis=1)
        forbid_hot_dice(self._rules, self._throws, bank)
        return solve_turn(self._throws, Stakes(bank, bust=np.zeros((hands, 2)), win=0))
