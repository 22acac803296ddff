import doctest
import subprocess
import sys
from dataclasses import fields
from pathlib import Path

import pytest

import companion.rules
from companion.rules import PRESETS, Rules, RulesError
from companion.rules.internal import OPTIONS, checked_dice, preset_name


def test_every_rule_has_one_definition_whose_choices_are_all_accepted():
    assert sorted(option.key for option in OPTIONS) == sorted(field.name for field in fields(Rules))
    for option in OPTIONS:
        for value in option.choices:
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


def test_farkle_as_earlier_releases_stored_it_keeps_its_last_round():
    stored = PRESETS["farkle"].to_dict()
    del stored["must_beat"]
    rules = Rules.from_dict(stored)
    assert (rules.must_beat, preset_name(rules), preset_name(PRESETS["farkle"])) == (True, None, "farkle")


def test_the_library_loads_nothing_heavy():
    heavy = {"babel", "cv2", "flask", "numpy", "pydantic"}
    code = f"import sys, companion.rules; print({heavy} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_the_documented_examples_hold():
    page = Path(__file__).parents[2] / "docs" / "library.md"
    for result in doctest.testmod(companion.rules), doctest.testfile(str(page), module_relative=False):
        assert result.attempted
        assert not result.failed
