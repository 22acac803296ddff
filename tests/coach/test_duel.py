from dataclasses import replace
from functools import cache

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from companion.coach.sweep import Unsolvable, check_solvable
from companion.coach.turn_model import TurnModel
from companion.rules import PRESETS, Keep, Roll, Rules, play
from tests.kit.plain_solver import Reference

solved = cache(Reference)

SMALL = Rules(dice=5, target=300, opening=150, three_ones=300)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"hot_dice_must_roll": False, "high_straight": 100, "opening": 0, "winning_kind": 5, "target": 250},
        {"hot_dice_must_roll": False, "high_straight": 100, "finish": "exact", "turn_minimum": 100},
        {"odd_die": True, "target": 200, "opening": 100, "three_pairs": 100, "three_pairs_rise": True},
        {"dice": 6, "target": 300, "opening": 400, "turn_minimum": 150, "roll_on": False},
        {"target": 50},
        {"low_straight": 100, "full_house": 50, "blank_throw": 100, "finish": "exact"},
        {"odd_die": True, "target": 200, "blank_throw": 50, "hot_dice_must_roll": False},
        {"opening": 0, "of_a_kind_add": 50, "add_to_alike": True},
    ],
    ids=str,
)
def test_the_duel_matches_a_plain_solver_throughout(changes, adviser_for):
    rules = replace(SMALL, **changes)
    adviser, reference = adviser_for(rules), solved(rules)
    assert adviser.duel.first_player_wins == pytest.approx(reference.first_player_wins, abs=1e-5)
    for game in reference.games[:: 1 + len(reference.games) // 100]:
        assert adviser.chances(game)[0] == pytest.approx(reference.chance(game), abs=3e-5)


@settings(max_examples=100)
@given(st.data())
def test_the_advised_keep_is_the_plain_solvers_best(adviser_for, data):
    reference = solved(SMALL)
    game = data.draw(st.sampled_from([game for game in reference.games if game.player == 0]))
    game = play(game, Roll(data.draw(st.tuples(*[st.integers(1, 6)] * game.dice_to_roll))))
    assume(game.thrown)
    worths = {keep: reference.chance(play(game, Keep(keep.dice))) for keep in game.keeps}
    assert worths[adviser_for(SMALL).choices(game)[0].keep] == pytest.approx(max(worths.values()), abs=3e-5)


def test_a_race_is_close_to_a_plain_solver(adviser_for):
    rules = Rules(dice=5, target=50, opening=0, three_ones=300, finish="race")
    # The plain solver must stop counting somewhere, which costs it a little.
    expected = Reference(rules, most_points=1200).first_player_wins
    assert adviser_for(rules).duel.first_player_wins == pytest.approx(expected, abs=2e-3)


@pytest.mark.parametrize(
    "rules",
    [Rules(target=1_000_000), Rules(target=50_000, roll_on=False), Rules(opening=1_000_000)],
    ids=["target", "target alone", "opening"],
)
def test_a_duel_that_is_too_large_is_refused_before_it_starts(rules):
    with pytest.raises(Unsolvable, match=r"too large|one turn in a million"):
        check_solvable(TurnModel(rules))


@pytest.mark.parametrize("name", [name for name, rules in PRESETS.items() if not rules.rounds])
def test_every_preset_can_be_solved(name, adviser_for):
    assert check_solvable(adviser_for(PRESETS[name], duel=False).model) is None
