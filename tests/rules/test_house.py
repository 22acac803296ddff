import doctest
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import companion.rules
from companion.rules import PRESETS, Rules, RulesError
from companion.rules.internal import OPTIONS, card, checked_dice, preset_title, warnings


def test_every_rule_has_one_definition_whose_choices_are_all_accepted():
    assert sorted(option.key for option in OPTIONS) == sorted(field.name for field in fields(Rules))
    for option in OPTIONS:
        for value, _ in option.choices:
            assert getattr(Rules(**{option.key: value}), option.key) == value


@pytest.mark.parametrize(("typed", "name"), [("Zilch", "zilch"), (" Five Dice ", "five-dice")])
def test_presets_as_people_type_them(typed, name):
    assert Rules.from_dict({"preset": typed}) == PRESETS[name]


def test_a_preset_can_be_changed():
    rules = Rules.from_dict({"preset": "zilch", "opening": 500})
    assert (rules.target, rules.opening, rules.winning_kind) == (15000, 500, 6)
    assert Rules.from_dict(rules.to_dict()) == rules


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"openning": 500}, 'no rule "openning". Did you mean "opening"'),
        ({"preset": "farkel"}, 'Did you mean "farkle"'),
        ({"opening": "500"}, '"opening" must be a whole number, not "500". Did you mean 500'),
        ({"opening": 520}, "multiple of 50, not 520. Did you mean 500"),
        ({"opening": -50}, '"opening" must be from 0'),
        ({"opening": True}, "whole number"),
        ({"straight": False}, "0 turns it off"),
        ({"target": 0}, '"target" must be from 50'),
        ({"rounds": 101}, '"rounds" must be from 0 to 100'),
        ({"dice": 7}, '"dice" must be 5, 6 or 10'),
        ({"winning_kind": False}, "must be 0, 5 or 6"),
        ({"finish": "exactly"}, 'Did you mean "exact"'),
        ({"roll_on": "no"}, "Did you mean false"),
        ({"of_a_kind": 2}, r"Did you mean \[2, 4, 8\]"),
        ({"of_a_kind_flat": [1000, 2000, 3001]}, "multiple of 50"),
        ({"bust_word": " "}, "1 to 60 characters"),
        ("zilch", "must be an object"),
    ],
)
def test_bad_rules_name_the_cause_and_the_near_miss(rules, message):
    with pytest.raises(RulesError, match=message):
        Rules.from_dict(rules)


@pytest.mark.parametrize("typed", ["1 5 6", "1,5,6", "156", " 1-5-6\r\n", "[1, 5, 6]", "\uff11\uff15\uff16"])
def test_dice_as_people_type_them(typed):
    assert checked_dice(typed) == (1, 5, 6)


@pytest.mark.parametrize(
    ("typed", "message"), [("1 7", "not 7"), ("1 x", 'not "x"'), ("1" * 99, "more than")]
)
def test_bad_dice_name_the_cause(typed, message):
    with pytest.raises(RulesError, match=message):
        checked_dice(typed)


@pytest.mark.parametrize(
    ("rules", "warning"),
    [
        ({"dice": 5, "straight": 1500}, "Straight"),
        ({"add_to_alike": True}, "brings nothing"),
        ({"add_to_alike": True, "odd_die": True}, "odd die"),
        ({"blank_throw": 500, "blank_penalty": 500}, "never costs"),
        ({"dice": 5, "straight": 0, "three_pairs": 500}, "Three pairs can never"),
        ({"dice": 5, "straight": 0, "winning_kind": 6}, "Six alike"),
        ({"three_pairs_rise": True}, "cannot rise"),
        ({"two_triples": 400}, "Two triples"),
        ({"opening": 300, "turn_minimum": 350}, "Going down"),
    ],
)
def test_a_rule_that_can_never_apply_gets_a_warning(rules, warning):
    (found,) = warnings(Rules(**rules))
    assert warning in found


@pytest.mark.parametrize("name", PRESETS)
def test_presets_need_no_warning(name):
    assert warnings(PRESETS[name]) == []


def test_the_odd_die_makes_three_pairs_possible_with_five_dice_but_not_a_straight():
    rules = Rules(dice=5, odd_die=True, three_pairs=500, straight=1500)
    assert warnings(rules) == ["Straight can never count with these dice and scores."]
    assert not any(line.text == "Straight" for line in card(rules)["Scoring"])


def test_the_card_follows_the_rules_and_marks_our_readings():
    lines = [line for section in card(PRESETS["farkle-exact"]).values() for line in section]
    assert {(line.dice, line.points) for line in lines} >= {((1, 1, 1), 300), ((2, 2, 2, 4, 4, 4), 2500)}
    assert not any("Rolling on" in line.text for line in lines)
    assert any(line.our_reading and "wins at once" in line.text for line in lines)


@pytest.mark.parametrize(
    ("rules", "words", "points"),
    [
        ({"low_straight": 750}, "Straight from 2 to 6", 750),
        ({"full_house": 250}, "the triple and 250 more", 550),
        ({"of_a_kind_add": 1000}, "Five alike: their triple and 2,000 more", 2400),
        ({"of_a_kind": [2, 4, 8], "add_to_alike": True}, "join a kept triple", 400),
        ({"blank_throw": 500}, "Nothing to keep from all 6", 500),
        ({"blank_penalty": 1000}, "with all 6 dice costs 1,000", None),
        ({"preset": "farkle-solo"}, "may fall below 0", None),
        ({"preset": "farkle-solo"}, "Everyone has 10 turns", None),
        ({"preset": "macke"}, "the round is played out", None),
        ({"preset": "farkle"}, "one more turn. The highest total wins", None),
    ],
)
def test_the_card_tells_of_each_rule(rules, words, points):
    lines = [line for section in card(Rules.from_dict(rules)).values() for line in section]
    assert [line.points for line in lines if words in line.text] == [points]


def test_farkle_as_earlier_releases_stored_it_keeps_its_last_round_and_its_name():
    stored = PRESETS["farkle"].to_dict()
    del stored["must_beat"]
    rules = Rules.from_dict(stored)
    assert (rules.must_beat, preset_title(rules)) == (True, "Farkle")


def test_the_library_loads_nothing_heavy():
    code = "import sys, companion.rules; print({'cv2', 'flask', 'numpy', 'pydantic'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_documented_examples_hold():
    page = Path(__file__).parents[2] / "docs" / "library.md"
    for result in doctest.testmod(companion.rules), doctest.testfile(str(page), module_relative=False):
        assert result.attempted
        assert not result.failed
