"""Solves the duel, from the highest sum of the two totals down to the lowest.

A bank raises the sum, so its worth is already known, roll-on and all. Only a bust keeps the sum: it swaps
the players. So each position and its mirror image are one small fixed point, found by Broyden's method.
"""

from collections.abc import Callable
from typing import BinaryIO

import numpy as np

from companion.coach.duel import Duel, file_bytes
from companion.coach.endgame import restrict, rows_needed, target_of
from companion.coach.odds import Odds, least_bank
from companion.coach.throws import Floats, Ints
from companion.coach.turn import Stakes, solve_turn

MOST_BYTES = 500_000_000  # of one duel, and of the whole cache
_MOST_WORK = 4e11  # comparisons in one pass over every position: about half an hour in all
_MOST_CELLS = 2_000_000  # rows × hands × positions of one sum, each a few doubles in memory
_RAREST_BANK = 1e-6  # below this, a fixed point drowns in rounding

_TOLERANCE = 1e-5  # of the last step, which is still taken: the error left is far smaller
_FLOOR = 1e-10
_MOST_PASSES = 100
_BATCH_NODES = 60_000  # nodes × positions that stay in a processor's cache
_LEAST_BATCH = 24


class Unsolvable(Exception):
    """The duel cannot be solved under these rules. The message says why."""


def check_solvable(odds: Odds) -> None:
    """Raises `Unsolvable`, before any memory or time is spent."""
    rules, target = odds.rules, target_of(odds.rules)
    if rules.rounds:
        raise Unsolvable("The duel is solved only for games to a target, not for fixed rounds.")
    least = least_bank(rules, is_open=False)
    if rules.finish != "exact" and odds.reach(least, odds.throws.fresh).min() < _RAREST_BANK:
        raise Unsolvable("The duel cannot be solved when less than one turn in a million may be banked.")
    rows = rows_needed(rules, target, least)
    if (
        file_bytes(rules) > MOST_BYTES
        or target * target * (rows - target // 2) * odds.throws.nodes > _MOST_WORK
        or rows * len(odds.throws.hands) * target > _MOST_CELLS
    ):
        raise Unsolvable(f"The duel to {rules.target:,} is too large under these rules. Try a lower target.")


def solve_duel(odds: Odds, file: BinaryIO, progress: Callable[[float], None] = lambda done: None) -> Duel:
    """Writes the duel into an empty file that is open for reading too."""
    check_solvable(odds)
    duel = Duel(odds, file)
    target, steps = duel.target, len(odds.throws.fresh)
    slopes = np.tile(0.3 * np.eye(steps), (target + 1, 1, 1))  # by own index, from the sum before
    for total_sum in reversed(range(2 * target - 1)):
        totals = np.arange(max(0, total_sum - target + 1), min(total_sum, target - 1) + 1)
        mine = np.r_[target, totals, total_sum] if total_sum < target else totals
        theirs = np.r_[total_sum, totals[::-1], target] if total_sum < target else totals[::-1]
        thrown = _settle(duel, mine, theirs, slopes)
        if odds.rules.roll_on:
            both_open = slice(1, -1) if total_sum < target else slice(None)
            best = _with_offer(duel, thrown[..., both_open], totals, int(total_sum - totals[0]) + 1)
            duel.store_offers(total_sum, totals, 1 - best)
        progress(1 - total_sum / (2 * target))
    _settle(duel, np.array([target]), np.array([target]), slopes)
    duel.finish()
    return duel


def _with_offer(duel: Duel, thrown: Floats, totals: Ints, rows: int) -> Floats:
    """The chance of a player who is offered each row and hand, and chooses well."""
    throws, rows_offered = duel.odds.throws, np.arange(rows)
    fresh = thrown[0, throws.fresh[throws.steps]]
    rolled_on = thrown[np.minimum(rows_offered, len(thrown) - 1)]
    best: Floats = np.maximum(rolled_on, fresh)
    best[:, throws.fresh] = rolled_on[:, throws.fresh]  # throwing all the dice takes the offer
    if duel.odds.rules.finish == "exact":
        np.copyto(best, fresh, where=rows_offered[:, None, None] + totals >= duel.target)
    return best


def _settle(duel: Duel, mine: Ints, theirs: Ints, slopes: Floats) -> Floats:
    """Solve positions whose mirror images are the same in reverse. Returns [row, hand, position]."""
    turns = _Turns(duel, mine, theirs)
    fresh = _guess(duel, mine, theirs)  # [position, step]
    slope = slopes[mine]  # [position, step, step]: how the worth of a turn moves with that of a bust
    bust, worth = 1 - fresh[::-1], np.empty(fresh.shape)
    unsettled = np.arange(len(mine))
    worth[:] = turns.solve(unsettled, bust)
    for _ in range(_MOST_PASSES):
        fresh = _newton(worth, bust, slope)
        move = 1 - fresh[::-1] - bust
        far = (np.abs(move) > _FLOOR + 2 * _TOLERANCE * np.sqrt(bust * (1 - bust))).any(axis=1)
        if not far.any():
            duel.fresh[:, mine, theirs], slopes[mine] = fresh.T, slope
            return turns.thrown
        unsettled = np.flatnonzero(far)
        bust[far] = 1 - fresh[::-1][far]
        solved = turns.solve(unsettled, bust)
        slope[far] = _broyden(slope[far], move[far], solved - worth[far])
        worth[far] = solved
    raise Unsolvable("The duel's chances do not settle under these rules.")


def _guess(duel: Duel, mine: Ints, theirs: Ints) -> Floats:
    """Carries on the plane through three neighbours that are solved."""
    known, last = duel.fresh, duel.target - 1
    ahead, behind = (np.where(index < last, index + 1, index) for index in (mine, theirs))
    plane = known[:, ahead, theirs] + known[:, mine, behind] - known[:, ahead, behind]
    return np.asarray(plane.T.clip(0, 1))


def _newton(worth: Floats, bust: Floats, slope: Floats) -> Floats:
    """Solve fresh = worth + slope · (1 − mirrored fresh − bust) for each position and its mirror at once."""
    level = worth[..., None] + slope @ (1 - bust[..., None])
    both = np.eye(slope.shape[1]) - slope @ slope[::-1]
    return np.asarray(np.linalg.solve(both, level - slope @ level[::-1])[..., 0].clip(0, 1))


def _broyden(slope: Floats, move: Floats, change: Floats) -> Floats:
    """The slopes are chances of a bust at each step, so they are kept positive and to a sum below 1."""
    miss = change[..., None] - slope @ move[..., None]
    slope = np.maximum(0, slope + miss * (move / (move * move).sum(axis=1, keepdims=True))[:, None])
    return np.asarray(slope / np.maximum(1, slope.sum(axis=2, keepdims=True) + _FLOOR))


class _Turns:
    """The turns from some positions, in rising order of the player's total."""

    def __init__(self, duel: Duel, mine: Ints, theirs: Ints) -> None:
        self._odds, rules = duel.odds, duel.odds.rules
        self._need = duel.target - mine % duel.target
        self._least = np.where(mine < duel.target, least_bank(rules, True), least_bank(rules, False))
        self._bank = duel.after_bank(mine, theirs, self._rows(0))
        self.thrown = np.empty(self._bank.shape)

    def _rows(self, position: int) -> int:
        return rows_needed(self._odds.rules, int(self._need[position]), int(self._least[position]))

    def solve(self, positions: Ints, bust: Floats) -> Floats:
        """The chance from a fresh start, [position, step], given the chance after a bust."""
        throws = self._odds.throws
        size = max(_LEAST_BATCH, _BATCH_NODES // throws.nodes)
        for batch in np.array_split(positions, -(-len(positions) // size)):
            rows = self._rows(batch[0])
            bank, lost = self._bank[:rows].take(batch, axis=2), bust[batch].T[throws.steps]
            ends_at = restrict(self._odds, bank, self._need[batch], self._least[batch], overshoot=lost)
            thrown = solve_turn(throws, Stakes(bank, lost, 1, ends_at))
            self.thrown[:rows, :, batch], self.thrown[rows:, :, batch] = thrown, thrown[-1]
        return np.asarray(self.thrown[0, throws.fresh][:, positions].T)
