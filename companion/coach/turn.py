"""Best play within one turn, for any worth that is put on the ways in which it can end."""

from dataclasses import dataclass

import numpy as np

from companion.coach.throws import AllThrows, Floats, Ints

FORBIDDEN = -np.inf  # the worth of a bank that the rules do not allow

# In the last row a player forced to throw hot dice may be forced again, at most about one time in 50.
_LAST_ROW_PASSES = 6


@dataclass(frozen=True)
class Stakes:
    """What each end of a turn is worth, for many positions at once.

    A row is the turn's points in units. Points past the last row count as the last row.
    """

    bank: Floats  # [row, hand left, position]
    bust: Floats  # [hand thrown, position]
    win: float  # of a throw that wins outright
    ends_at: Ints | None = None
    """[position]: the row from which an exact finish ends the turn by itself, at the worth in `bank`."""


def solve_turn(throws: AllThrows, stakes: Stakes) -> Floats:
    """The worth of throwing and then playing best: [row, hand, position]."""
    rows, hands, positions = stakes.bank.shape
    keeps = np.minimum(throws.keep_points, rows) * hands + throws.keep_hands
    settled = throws.bust[:, None] * stakes.bust + throws.outright[:, None] * stakes.win
    stop = _stops(stakes)

    thrown = np.empty(stakes.bank.shape)
    kept = np.empty((rows + min(throws.most_points, rows), hands, positions))  # the better of bank and throw
    flat = kept.reshape(-1, positions)
    nodes = np.empty((throws.nodes, positions))
    leaves, stages = nodes[: len(keeps)], _stages(throws, nodes)
    worth = np.empty((hands, positions))
    choices = np.split(stages[-1][-1], np.cumsum([len(chances) for chances in throws.chances[:-1]]))
    means = list(zip(throws.chances, choices, worth, strict=True))

    def solve_row(row: int) -> None:
        # `clip` only spares NumPy a copy: every index is in range.
        flat[row * hands :].take(keeps, 0, leaves, "clip")
        for pairs, both, first, second, better in stages:
            nodes.take(pairs, 0, both, "clip")
            np.maximum(first, second, out=better)
        for chances, best, mean in means:
            chances.dot(best, mean)
        throw = np.add(worth, settled, out=thrown[row])
        np.maximum(throw if stop is None else throw + stop[row], stakes.bank[row], out=kept[row])

    last = rows - 1
    kept[last] = np.maximum(stakes.bank[last], stakes.bust)
    for _ in range(_LAST_ROW_PASSES):
        kept[rows:] = kept[last]
        solve_row(last)
    for row in reversed(range(last)):
        solve_row(row)
    return thrown


def _stops(stakes: Stakes) -> Floats | None:
    if stakes.ends_at is None:
        return None
    return np.where(np.arange(len(stakes.bank))[:, None] >= stakes.ends_at, FORBIDDEN, 0.0)


def _stages(throws: AllThrows, nodes: Floats) -> list[tuple[Ints, Floats, Floats, Floats, Floats]]:
    """Slices made once, since making them for each row would cost as much as the arithmetic."""
    scratch = np.empty((max((len(pairs) for pairs in throws.stages), default=0), nodes.shape[1]))
    stages, start = [], len(throws.keep_points)
    for pairs in throws.stages:
        size = len(pairs) // 2
        both = scratch[: 2 * size]
        stages.append((pairs, both, both[:size], both[size:], nodes[start : start + size]))
        start += size
    return stages
