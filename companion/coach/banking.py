"""What the finish and the minimums do to a bank, whatever gives it its worth."""

import numpy as np
from numpy.typing import NDArray

from companion.coach.hands import Floats, Ints, least_bank
from companion.coach.turn import FORBIDDEN
from companion.coach.turn_model import TurnModel, forbid_hot_dice
from companion.rules import Rules
from companion.rules.internal import finish_of

# In a race a higher total is always better, so play is followed only this far past the goal: 7,500 points.
_RACE_MARGIN = 150


def rows_needed(rules: Rules, need: int, least: int) -> int:
    """The length of a turn's table, for a player `need` units short of their goal who may bank `least`."""
    finish = finish_of(rules)
    if finish == "exact":
        return need + 2  # the last row stands for every overshoot
    if finish == "first":
        return max(need, least) + 1
    return max(need, least) + 1 + _RACE_MARGIN


def apply_bank_rules(
    model: TurnModel, bank: Floats, need: Ints, least: Ints, overshoot: Floats
) -> Ints | None:
    """Changes `bank`: a bank that breaks a rule is forbidden, and one past an exact finish is an overshoot.

    `bank` is [row, hand, position] and `overshoot` is its worth, [hand, position]. `need` is the units to the
    target and `least` the smallest bank, both [position]. Returns what `Stakes.ends_at` should be.
    """
    rows = np.arange(len(bank))[:, None, None]
    exact = model.rules.finish == "exact"
    if_allowed = bank.copy() if exact else bank
    np.copyto(bank, FORBIDDEN, where=rows < least)
    forbid_hot_dice(model.rules, model.throws, bank)
    if not exact:
        return None
    np.copyto(bank, if_allowed, where=rows == need)  # landing on the target waives the other rules
    np.copyto(bank, overshoot, where=rows > need)
    return need


def chance_to_gain(model: TurnModel, gain: Ints, is_open: NDArray[np.bool_] | bool, offered: bool) -> Floats:
    """A rival's best chance of banking `gain` units in the turn after a bank: [row, hand left, position].

    `gain` is [row, position], where the row is the units of that bank. If the bank is `offered`, an open
    rival may roll on, and then has those units already.
    """
    rules = model.rules
    throws = model.throws
    least = np.where(is_open, least_bank(rules, is_open=True), least_bank(rules, is_open=False))
    needed = np.maximum(gain, least)[:, None]
    fresh = model.reach(needed, throws.full_hands[throws.steps, None])
    if not (offered and rules.roll_on):
        return fresh
    rows = np.arange(len(needed))[:, None, None]
    rolling_on = model.reach(needed - rows, throws.as_offered[:, None])
    return np.where(is_open, np.maximum(fresh, rolling_on), fresh)
