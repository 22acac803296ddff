"""Solves the duel, from the highest sum of the two totals down to the lowest.

A position is both totals, with one player about to throw. Their turn ends in a bank or a bust. A bank raises
the sum, so its worth is already known, roll-on and all. A bust keeps the sum and swaps the players: it leads
to the position's *mirror*. So only a position and its mirror depend on each other.

Say that both players are 50 short of the target, so that the position is its own mirror, and that a throw
scores 97 times in 100. The player to throw wins with the chance p = 0.97 + 0.03 × (1 − p), so p = 0.971.

In general a turn's worth is not quite a straight line in the worth of a bust, because a player who has more
to lose banks sooner. So `_settle` draws a line through the latest solved turns, solves that equation for the
position and its mirror, solves the turns again there, and repeats. This is Broyden's method. With rising
three pairs there are three such chances for each position, one for each step, and the slope is a matrix.
"""

import math
from collections.abc import Callable
from typing import BinaryIO

import numpy as np

from companion.coach.banking import apply_bank_rules, rows_needed
from companion.coach.duel import Duel, file_bytes
from companion.coach.hands import Floats, Ints, least_bank, step_count, target_units
from companion.coach.turn import Stakes, solve_turn
from companion.coach.turn_model import TurnModel

MOST_BYTES = 500_000_000  # of one duel, and of the whole cache
_MOST_WORK = 4e11  # comparisons in one pass over every position: about half an hour in all
_MOST_CELLS = 2_000_000  # rows × hands × positions of one sum, each a few doubles in memory
_RAREST_BANK = 1e-6  # if a bank is rarer, rounding errors are larger than what the equations are to find

_FIRST_SLOPE = 0.3  # a guess at how often a turn ends in a bust
_TOLERANCE = 1e-5  # for the last correction, which is still made, so that the error left is far smaller
_TINY = 1e-10
_MOST_PASSES = 100
_BATCH_NODES = 60_000  # so many nodes × positions stay in a processor's cache
_LEAST_BATCH = 24  # positions


class Unsolvable(Exception):
    """The duel cannot be solved under these rules. The message says why."""


def check_solvable(model: TurnModel) -> None:
    """Raises `Unsolvable`, before any memory or time is spent."""
    rules = model.rules
    if rules.rounds:
        raise Unsolvable("The duel is solved only for games to a target, not for fixed rounds.")
    least = least_bank(rules, is_open=False)
    if rules.finish != "exact" and model.reach(least, model.throws.full_hands).min() < _RAREST_BANK:
        raise Unsolvable("The duel cannot be solved when less than one turn in a million may be banked.")
    target = target_units(rules)
    rows = rows_needed(rules, target, least)
    mean_rows = rows - target // 2
    if (
        file_bytes(rules) > MOST_BYTES
        or target * target * mean_rows * model.throws.nodes > _MOST_WORK
        or rows * len(model.throws.hands) * target > _MOST_CELLS
    ):
        raise Unsolvable(f"The duel to {rules.target:,} is too large under these rules. Try a lower target.")


def solve_duel(
    model: TurnModel, file: BinaryIO, progress: Callable[[float], None] = lambda done: None
) -> Duel:
    """Writes the duel into an empty file that is open for reading too."""
    check_solvable(model)
    duel = Duel(model, file)
    target = duel.target
    # By the player's own index. Each sum starts from the slopes that the sum above it ended with.
    slopes = np.tile(_FIRST_SLOPE * np.eye(step_count(model.rules)), (target + 1, 1, 1))
    for total_sum in reversed(range(2 * target - 1)):
        _solve_sum(duel, total_sum, slopes)
        progress(1 - total_sum / (2 * target))
    _settle(duel, np.array([target]), slopes)  # neither player is open
    duel.finish()
    return duel


def _solve_sum(duel: Duel, total_sum: int, slopes: Floats) -> None:
    """Solve every position in which someone is open and the totals have this sum."""
    target = duel.target
    totals = np.arange(max(0, total_sum - target + 1), min(total_sum, target - 1) + 1)
    if total_sum < target:
        # One player may also have the whole sum while the other is not open.
        both_open = _settle(duel, np.r_[target, totals, total_sum], slopes)[..., 1:-1]
    else:
        both_open = _settle(duel, totals, slopes)
    if duel.model.rules.roll_on:
        offered = _with_offer(duel, both_open, totals, rows=int(total_sum - totals[0]) + 1)
        duel.store_offers(total_sum, totals, 1 - offered)


def _with_offer(duel: Duel, throwing: Floats, totals: Ints, rows: int) -> Floats:
    """The chance of a player who has an offer and chooses well: [units offered, hand offered, position]."""
    throws = duel.model.throws
    units = np.arange(rows)
    fresh = throwing[0, throws.full_hands[throws.steps]]
    rolling_on = throwing[np.minimum(units, len(throwing) - 1)]
    best: Floats = np.maximum(rolling_on, fresh)
    best[:, throws.full_hands] = rolling_on[:, throws.full_hands]  # throwing all the dice takes the offer
    if duel.model.rules.finish == "exact":  # there is no offer that would reach the target
        np.copyto(best, fresh, where=units[:, None, None] + totals >= duel.target)
    return best


def _settle(duel: Duel, mine: Ints, slopes: Floats) -> Floats:
    """Solve some positions into `duel.fresh_start`. Returns the worth of throwing: [row, hand, position].

    `mine` is the index of the player to throw. The same list backwards gives the other player's, so
    `[::-1]` turns any array by position into the same for the mirrors.
    """
    theirs = mine[::-1]
    turns = _Turns(duel, mine, theirs)
    slope = slopes[mine]  # [position, step, step]: how a turn's worth changes with that of a bust
    bust = 1 - _guess(duel, mine, theirs)[::-1]  # [position, step]: the worth of a bust, as assumed so far
    worth = turns.solve(np.arange(len(mine)), bust).copy()  # [position, step]: of a turn, on that assumption
    for _ in range(_MOST_PASSES):
        fresh_start = _solve_lines(worth, bust, slope)
        better_bust = 1 - fresh_start[::-1]
        correction = better_bust - bust
        allowed = _TINY + 2 * _TOLERANCE * np.sqrt(bust * (1 - bust))  # it is less near 0 and 1
        unsettled = (np.abs(correction) > allowed).any(axis=1)
        if not unsettled.any():
            duel.fresh_start[:, mine, theirs] = fresh_start.T
            slopes[mine] = slope
            return turns.throwing
        bust[unsettled] = better_bust[unsettled]
        new_worth = turns.solve(np.flatnonzero(unsettled), bust)
        slope[unsettled] = _refitted(slope[unsettled], correction[unsettled], new_worth - worth[unsettled])
        worth[unsettled] = new_worth
    raise Unsolvable("The duel's chances do not settle under these rules.")


def _guess(duel: Duel, mine: Ints, theirs: Ints) -> Floats:
    """[position, step]: `fresh_start`, if it lies in one plane with three neighbours of a higher sum."""
    known = duel.fresh_start
    mine_higher = np.where(mine < duel.target - 1, mine + 1, mine)
    theirs_higher = np.where(theirs < duel.target - 1, theirs + 1, theirs)
    plane = (
        known[:, mine_higher, theirs] + known[:, mine, theirs_higher] - known[:, mine_higher, theirs_higher]
    )
    return np.asarray(plane.T.clip(0, 1))


def _solve_lines(worth: Floats, bust: Floats, slope: Floats) -> Floats:
    """The chances p for which p = worth + slope × (1 − the mirror's p − bust), in every position."""
    # That is p = level − slope × the mirror's p. Putting in the mirror's own equation leaves only p.
    level = worth[..., None] + slope @ (1 - bust[..., None])
    factor = np.eye(slope.shape[1]) - slope @ slope[::-1]
    return np.asarray(np.linalg.solve(factor, level - slope @ level[::-1])[..., 0].clip(0, 1))


def _refitted(slope: Floats, bust_change: Floats, worth_change: Floats) -> Floats:
    """The nearest slope that explains how a turn's worth has just changed with the worth of a bust."""
    unexplained = worth_change[..., None] - slope @ bust_change[..., None]
    direction = bust_change / (bust_change * bust_change).sum(axis=1, keepdims=True)
    # The true slopes are the chances of a bust at each step, so they are positive and add up to less than 1.
    fitted = np.maximum(0, slope + unexplained * direction[:, None])
    return np.asarray(fitted / np.maximum(1, fitted.sum(axis=2, keepdims=True) + _TINY))


class _Turns:
    """The turns from some positions, which are in rising order of the player's total."""

    def __init__(self, duel: Duel, mine: Ints, theirs: Ints) -> None:
        rules = duel.model.rules
        self._model = duel.model
        self._need = duel.target - duel.total_of(mine)
        self._least = np.where(mine < duel.target, least_bank(rules, True), least_bank(rules, False))
        self._bank = duel.after_bank(mine, theirs, self._rows(0))
        self.throwing = np.empty(self._bank.shape)  # [row, hand, position], as last solved

    def _rows(self, position: int) -> int:
        return rows_needed(self._model.rules, int(self._need[position]), int(self._least[position]))

    def solve(self, positions: Ints, bust: Floats) -> Floats:
        """The chance from a fresh start in those positions, [position, step], given the worth of a bust."""
        throws = self._model.throws
        batch_size = max(_LEAST_BATCH, _BATCH_NODES // throws.nodes)
        for batch in np.array_split(positions, math.ceil(len(positions) / batch_size)):
            rows = self._rows(batch[0])  # the lowest total needs the most
            bank = self._bank[:rows].take(batch, axis=2)
            no_score = bust[batch].T[throws.steps]
            ends_at = apply_bank_rules(self._model, bank, self._need[batch], self._least[batch], no_score)
            throwing = solve_turn(throws, Stakes(bank, bust=no_score, win=1, ends_at=ends_at))
            self.throwing[:rows, :, batch] = throwing
            self.throwing[rows:, :, batch] = throwing[-1]
        return np.asarray(self.throwing[0, throws.full_hands][:, positions].T)
