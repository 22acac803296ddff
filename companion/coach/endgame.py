"""What the finish and the minimums do to a bank, whatever model prices it."""

import numpy as np
from numpy.typing import NDArray

from companion.coach.odds import Odds, forbid_hot_dice, least_bank
from companion.coach.throws import UNIT, Floats, Ints
from companion.coach.turn import FORBIDDEN
from companion.rules import Rules
from companion.rules.internal import finish_of

# A race has no highest total worth having. Play is followed this far past the target: 7,500 points.
RACE_MARGIN = 150


def rows_needed(rules: Rules, need: int, least: int) -> int:
    """How many rows tell a turn's points apart, for a player `need` units short of the target."""
    finish = finish_of(rules)
    if finish == "exact":
        return need + 2
    return max(need, least) + 1 + (0 if finish == "first" else RACE_MARGIN)


def restrict(odds: Odds, bank: Floats, need: Ints, least: Ints, overshoot: Floats) -> Ints | None:
    """Forbid banks that break a rule, and price overshoots. Returns the row at which a turn ends by itself.

    `bank` is [row, hand, position], `overshoot` is [hand, position], and the others are [position].
    """
    rows = np.arange(len(bank))[:, None, None]
    exact = odds.rules.finish == "exact"
    landing = bank.copy() if exact else bank
    np.copyto(bank, FORBIDDEN, where=rows < least)
    forbid_hot_dice(odds.rules, odds.throws, bank)
    if not exact:
        return None
    np.copyto(bank, landing, where=rows == need)
    np.copyto(bank, overshoot, where=rows > need)
    return need


def reaches(odds: Odds, gain: Ints, is_open: NDArray[np.bool_] | bool, offered: bool) -> Floats:
    """A player's best chance of banking `gain` in the turn after a bank: [row, hand left, position].

    `gain` is [row, position]. If the bank is `offered`, an open player may roll on.
    """
    rules, throws = odds.rules, odds.throws
    gain = np.maximum(gain, np.where(is_open, least_bank(rules, True), least_bank(rules, False)))[:, None]
    chance = odds.reach(gain, throws.fresh[throws.steps, None])
    if offered and rules.roll_on:
        rows, hands = np.arange(len(gain))[:, None, None], throws.offered[:, None]
        chance = np.maximum(chance, odds.reach(gain - rows, hands) * is_open)
    return chance


def target_of(rules: Rules) -> int:
    return rules.target // UNIT
