"""Best play within one turn, for any worth that is put on the ways in which it can end.

A *row* of a table is the points in hand, in units. Every keep adds points, so a row depends only on higher
rows, and the table is filled in from the last row down:

    the worth of a keep     = the better of banking and of throwing, with its points added and its dice gone
    the worth of throwing   = the mean, over all throws, of the worth of the best keep or else of a bust

Say that a bank is worth its points and a bust 0, and that hot dice are banked. With 300 in hand and one
die, a 1 leads to 400, a 5 to 350 and the rest to 0. Throwing is worth (400 + 350) / 6 = 125, so one banks.
"""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from companion.coach.all_throws import AllThrows
from companion.coach.hands import Floats, Ints

FORBIDDEN = -np.inf  # the worth of a move that the rules do not allow

# The last row stands for all higher ones, so it depends on itself: a player who must throw hot dice may get
# them again. That happens about one time in 50 at most, so a few passes settle it.
_LAST_ROW_PASSES = 6


@dataclass(frozen=True)
class Stakes:
    """What each end of a turn is worth. Many positions, such as pairs of totals, are solved at once."""

    bank: Floats  # [row, hand left, position]
    bust: Floats  # [hand thrown, position]
    win: float  # of a throw that wins outright
    # [position]: the row from which an exact finish ends the turn by itself, at the worth in `bank`.
    ends_at: Ints | None = None


def solve_turn(throws: AllThrows, stakes: Stakes) -> Floats:
    """The worth of throwing and then playing best: [row, hand, position]."""
    rows, hands, positions = stakes.bank.shape
    throwing = np.empty(stakes.bank.shape)
    # The better of banking and throwing. It has further rows, for the keeps that lead past the last one.
    deciding = np.empty((rows + min(throws.most_units, rows), hands, positions))

    best_keeps = _BestKeeps(throws, deciding, rows)
    without_a_keep = throws.bust[:, None] * stakes.bust + throws.outright[:, None] * stakes.win
    barred = _where_throwing_is_barred(stakes)

    def solve_row(row: int) -> None:
        worth = np.add(best_keeps.mean_at(row), without_a_keep, out=throwing[row])
        if barred is not None:
            worth = worth + barred[row]
        np.maximum(worth, stakes.bank[row], out=deciding[row])

    last = rows - 1
    deciding[last] = np.maximum(stakes.bank[last], stakes.bust)  # a first guess
    for _ in range(_LAST_ROW_PASSES):
        deciding[rows:] = deciding[last]
        solve_row(last)
    for row in reversed(range(last)):
        solve_row(row)
    return throwing


def _where_throwing_is_barred(stakes: Stakes) -> Floats | None:
    """[row, position]: `FORBIDDEN` where the turn has ended by itself, and else 0."""
    if stakes.ends_at is None:
        return None
    return np.where(np.arange(len(stakes.bank))[:, None] >= stakes.ends_at, FORBIDDEN, 0.0)


class _Stage(NamedTuple):
    pairs: Ints  # the nodes to compare
    both: Floats  # room for their worths
    first: Floats  # the first half of `both`
    second: Floats
    better: Floats  # the stage's own nodes


class _BestKeeps:
    """Runs the comparisons of `AllThrows` for one row at a time.

    Every array and slice is made here, once. Making them for each row would cost as much as the arithmetic.
    """

    def __init__(self, throws: AllThrows, deciding: Floats, rows: int) -> None:
        _, self._hands, positions = deciding.shape
        self._deciding = deciding.reshape(-1, positions)  # a view, by row × hands + hand
        self._keep_offsets = np.minimum(throws.keep_units, rows) * self._hands + throws.keep_hands
        self._nodes = np.empty((throws.nodes, positions))
        self._keeps = self._nodes[: len(throws.keep_units)]

        room = np.empty((max(len(pairs) for pairs in throws.stages), positions))
        self._stages = []
        start = len(self._keeps)
        for pairs in throws.stages:
            size = len(pairs) // 2
            both = room[: 2 * size]
            self._stages.append(
                _Stage(pairs, both, both[:size], both[size:], self._nodes[start : start + size])
            )
            start += size

        ends = np.cumsum([len(chances) for chances in throws.chances])
        best_by_hand = np.split(self._stages[-1].better, ends[:-1])
        self._means = np.empty((self._hands, positions))
        self._by_hand = list(zip(throws.chances, best_by_hand, self._means, strict=True))

    def mean_at(self, row: int) -> Floats:
        """[hand, position]: over the throws that score, the sum of chance × the best keep's worth."""
        # Every index is in range. The mode "clip" only spares NumPy a copy.
        self._deciding[row * self._hands :].take(self._keep_offsets, 0, self._keeps, "clip")
        for pairs, both, first, second, better in self._stages:
            self._nodes.take(pairs, 0, both, "clip")
            np.maximum(first, second, out=better)
        for chances, best, mean in self._by_hand:
            chances.dot(best, mean)
        return self._means
