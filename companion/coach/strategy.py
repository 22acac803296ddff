"""The strategy table that `companion odds` prints."""

import contextlib
import tempfile
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from companion.coach import cache_files
from companion.coach.duel import duel_rules
from companion.coach.odds import Odds, least_bank
from companion.coach.sweep import check_solvable, solve_duel
from companion.coach.throws import UNIT, Hand, offered_hands
from companion.rules import Rules


def turn_figures(rules: Rules) -> dict[str, Any]:
    """Three pairs stay at their first value. Short of the full set, a number of dice means plain ones."""
    odds = Odds(replace(rules, three_pairs_rise=False, winning_kind=0))
    fresh = int(odds.throws.fresh[0])
    hands = offered_hands(odds.rules)
    figures = {
        "mean_turn": UNIT * odds.means.of_throwing(0, fresh),
        "mean_turn_exact": bool(odds.means.exact),
        "going_down": float(odds.reach(least_bank(rules, is_open=False), fresh)) if rules.opening else None,
        **_by_dice(odds, [hand for hand in hands if not hand.odd or hand.dice == rules.dice]),
    }
    if rules.odd_die:
        figures["with_odd_die"] = _by_dice(odds, [hand for hand in hands if hand.odd])
    return figures


def first_player_wins(rules: Rules, cache: Path, progress: Callable[[float], None]) -> float:
    """The chance, with best play. Raises `Unsolvable`, and `OSError` if there is no room for the duel."""
    odds = Odds(duel_rules(rules))
    check_solvable(odds)
    duel = cache_files.load(cache, odds)
    if duel is None:
        with contextlib.suppress(OSError):
            duel = cache_files.solve(cache, odds, progress)
    if duel is None:  # a cache that cannot be written is no reason to give no answer
        with tempfile.TemporaryFile() as file:
            duel = solve_duel(odds, file, progress)
    duel.close()
    return duel.first_player_wins


def _by_dice(odds: Odds, hands: list[Hand]) -> dict[str, dict[str, Any]]:
    rules, indexes = odds.rules, {str(hand.dice): odds.throws.hands[hand] for hand in hands}

    def points(units: int | None) -> int | None:
        return units and units * UNIT

    def offered(dice: str) -> bool:
        return rules.roll_on and not (int(dice) == rules.dice and rules.hot_dice_must_roll)

    return {
        "bust": {dice: float(odds.throws.bust[hand]) for dice, hand in indexes.items()},
        "bank_from": {dice: points(odds.means.bank_from(hand)) for dice, hand in indexes.items()},
        "roll_on_from": {
            dice: points(odds.means.roll_on_from(hand)) if offered(dice) else None
            for dice, hand in indexes.items()
        },
    }
