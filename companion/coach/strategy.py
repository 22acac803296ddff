"""The strategy table that `companion odds` prints."""

import contextlib
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import NotRequired, TypedDict

from companion.coach import cache_files
from companion.coach.duel import duel_rules
from companion.coach.hands import UNIT, Hand, least_bank, offered_hands
from companion.coach.sweep import check_solvable, solve_duel
from companion.coach.turn_model import TurnModel
from companion.rules import Rules
from companion.rules.internal import most_dice_left


class ByDice(TypedDict):
    """Each figure by the number of dice, from "1"."""

    bust: dict[str, float]
    bank_from: dict[str, int | None]
    roll_on_from: dict[str, int | None]


class TurnFigures(ByDice):
    """docs/coach.md says what each means."""

    mean_turn: float
    mean_turn_exact: bool
    going_down: float | None
    with_odd_die: NotRequired[ByDice]


def turn_figures(rules: Rules) -> TurnFigures:
    """Three pairs stay at their first value. Short of the full set, a number of dice means plain ones."""
    model = TurnModel(replace(rules, three_pairs_rise=False, winning_kind=0))
    full_hand = int(model.throws.full_hands[0])
    hands = offered_hands(model.rules)
    opening = least_bank(rules, is_open=False)
    plain = _by_dice(model, [hand for hand in hands if not hand.odd or hand.dice == rules.dice])
    figures: TurnFigures = {
        "mean_turn": UNIT * model.means.of_throwing(0, full_hand),
        "mean_turn_exact": bool(model.means.exact),
        "going_down": float(model.reach(opening, full_hand)) if rules.opening else None,
        "bust": plain["bust"],
        "bank_from": plain["bank_from"],
        "roll_on_from": plain["roll_on_from"],
    }
    if rules.odd_die:
        figures["with_odd_die"] = _by_dice(model, [hand for hand in hands if hand.odd])
    return figures


def first_player_wins(rules: Rules, cache: Path, progress: Callable[[float], None]) -> float:
    """The chance, with best play. Raises `Unsolvable`, and `OSError` if there is no room for the duel."""
    model = TurnModel(duel_rules(rules))
    check_solvable(model)
    duel = cache_files.load(cache, model)
    if duel is None:
        with contextlib.suppress(OSError):
            duel = cache_files.solve(cache, model, progress)
    if duel is None:  # a cache that cannot be written is no reason to give no answer
        with tempfile.TemporaryFile() as file:
            duel = solve_duel(model, file, progress)
    duel.close()
    return duel.first_player_wins


def _by_dice(model: TurnModel, hands: list[Hand]) -> ByDice:
    figures: ByDice = {"bust": {}, "bank_from": {}, "roll_on_from": {}}
    for hand in hands:
        dice = str(hand.dice)
        index = model.throws.hands[hand]
        can_be_offered = model.rules.roll_on and hand.dice <= most_dice_left(model.rules)
        figures["bust"][dice] = float(model.throws.bust[index])
        figures["bank_from"][dice] = _points(model.means.bank_from(index))
        figures["roll_on_from"][dice] = _points(model.means.roll_on_from(index)) if can_be_offered else None
    return figures


def _points(units: int | None) -> int | None:
    return None if units is None else units * UNIT
