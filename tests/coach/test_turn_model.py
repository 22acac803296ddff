from dataclasses import replace

import pytest

from companion.coach.strategy import turn_figures
from companion.coach.turn_model import TurnModel
from companion.rules import PRESETS, Rules
from tests.kit.plain_solver import best_mean

BASIC = Rules(straight=0, opening=0, roll_on=False, hot_dice_must_roll=False)


def test_classic_figures_match_an_independent_solver():
    figures = turn_figures(Rules())
    busts = [4 / 6, 16 / 36, 60 / 216, 204 / 1296, 600 / 7776, 1440 / 46656]
    assert list(figures["bust"].values()) == pytest.approx(busts, abs=1e-15)
    assert figures["mean_turn"] == pytest.approx(462.43582, abs=5e-6)
    assert list(figures["bank_from"].values()) == [250, 250, 400, 1000, 2900, None]


@pytest.mark.parametrize(("rules", "mean"), [(BASIC, 446.57144), (PRESETS["farkle"], 542.06324)])
def test_other_means_match_an_independent_solver(rules, mean):
    assert turn_figures(rules)["mean_turn"] == pytest.approx(mean, abs=5e-6)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(dice=5, odd_die=True, high_straight=1250, turn_minimum=350),
        Rules(dice=5, low_straight=750, full_house=250, of_a_kind_add=500, blank_throw=200),
        Rules(three_pairs=500, of_a_kind=(2, 4, 8), turn_minimum=1500, hot_dice_must_roll=False),
    ],
)
def test_the_mean_matches_a_plain_recursion(rules):
    assert turn_figures(rules)["mean_turn"] == pytest.approx(best_mean(rules, 16000), rel=1e-5)


def test_the_mean_ignores_the_target_instant_wins_penalties_and_the_rise():
    plain = Rules(three_pairs=500)
    fancy = replace(
        plain, target=300, winning_kind=5, three_busts=1000, three_pairs_rise=True, finish="exact"
    )
    assert turn_figures(fancy)["mean_turn"] == turn_figures(plain)["mean_turn"]


def test_going_down_with_50_is_any_throw_that_scores():
    figures = turn_figures(Rules(opening=50))
    assert figures["going_down"] == pytest.approx(1 - figures["bust"]["6"])


def test_rolling_on_pays_from_the_first_points_that_beat_a_fresh_start():
    model = TurnModel(Rules())
    three, fresh = model.hand(3, False), model.means.of_throwing(0, model.hand(6, False))
    least = model.means.roll_on_from(three)
    assert model.means.of_throwing(least - 1, three) <= fresh < model.means.of_throwing(least, three)


def test_the_odd_die_makes_a_pair_score():
    figures = turn_figures(PRESETS["five-dice"])
    assert figures["bust"]["2"] == pytest.approx(16 / 36)
    assert figures["with_odd_die"]["bust"]["2"] == pytest.approx(12 / 36)


def test_a_mean_beyond_the_table_is_not_called_exact():
    assert not turn_figures(Rules(dice=5, three_ones=1_000_000, of_a_kind=(100, 100, 100)))["mean_turn_exact"]
