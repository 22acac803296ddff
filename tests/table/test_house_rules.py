"""The rules card, the warnings, and the setup page's choices."""

import pytest

from companion.rules import PRESETS, Rules
from companion.rules.internal import OPTIONS
from companion.table.views.house_rules import card_view, option_view, warnings
from companion.words import say
from tests.kit.wording import says


def lines_of(rules, code, **values):
    lines = (line for section in card_view(Rules.from_dict(rules)) for line in section["lines"])
    return [line for line in lines if says(line["text"], code, **values)]


@pytest.mark.parametrize("option", OPTIONS, ids=lambda option: option.key)
def test_every_rule_has_its_words_and_no_two_choices_read_alike(option):
    assert len({choice["label"] for choice in option_view(option)["choices"]}) == len(option.choices)


@pytest.mark.parametrize(
    ("rules", "code"),
    [
        ({"dice": 5, "straight": 1500}, "rule.straight"),
        ({"add_to_alike": True}, "warning.adding"),
        ({"add_to_alike": True, "odd_die": True}, "warning.adding_odd_die"),
        ({"blank_throw": 500, "blank_penalty": 500}, "warning.blank"),
        ({"dice": 5, "straight": 0, "three_pairs": 500}, "rule.three_pairs"),
        ({"dice": 5, "straight": 0, "winning_kind": 6}, "warning.never_thrown"),
        ({"three_pairs_rise": True}, "warning.no_pairs"),
        ({"two_triples": 400}, "rule.two_triples"),
        ({"opening": 300, "turn_minimum": 350}, "warning.opening"),
    ],
)
def test_a_rule_that_can_never_apply_gets_a_warning(rules, code):
    (found,) = warnings(Rules(**rules))
    assert says(found, code)


@pytest.mark.parametrize("name", PRESETS)
def test_presets_need_no_warning(name):
    assert warnings(PRESETS[name]) == []


def test_the_odd_die_makes_three_pairs_possible_with_five_dice_but_not_a_straight():
    rules = {"dice": 5, "odd_die": True, "three_pairs": 500, "straight": 1500}
    assert warnings(Rules(**rules)) == [say("warning.never_counts", title=say("rule.straight"))]
    assert lines_of(rules, "rule.three_pairs") and not lines_of(rules, "rule.straight")


def test_the_card_follows_the_rules_and_marks_our_readings():
    rules = {"preset": "farkle-exact"}
    lines = lines_of(rules, "rule.three_ones") + lines_of(rules, "rule.two_triples")
    examples = {line["points"]: line["dice"] for line in lines}
    assert examples == {300: [1, 1, 1], 2500: [2, 2, 2, 4, 4, 4]}
    assert not lines_of(rules, "card.roll_on")
    assert [line["our_call"] for line in lines_of(rules, "card.landing")] == [True]


@pytest.mark.parametrize(
    ("rules", "code", "values", "points"),
    [
        ({"low_straight": 750}, "rule.low_straight", {}, 750),
        ({"full_house": 250}, "card.full_house", {"points": 250}, 550),
        ({"of_a_kind_add": 1000}, "card.added", {"more": 2000}, 2400),
        ({"of_a_kind": [2, 4, 8], "add_to_alike": True}, "card.join", {}, 400),
        ({"blank_throw": 500}, "card.blank_throw", {"dice": 6}, 500),
        ({"blank_penalty": 1000}, "card.blank_penalty", {"blank_penalty": 1000}, None),
        ({"preset": "farkle-solo"}, "card.below_zero", {}, None),
        ({"preset": "farkle-solo"}, "card.rounds", {"count": 10}, None),
        ({"preset": "macke"}, "card.round", {}, None),
        ({"preset": "farkle"}, "card.race", {}, None),
    ],
)
def test_the_card_tells_of_each_rule(rules, code, values, points):
    assert [line["points"] for line in lines_of(rules, code, **values)] == [points]
