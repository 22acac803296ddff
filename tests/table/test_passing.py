"""A bank is shown as soon as another player's arm takes the dice, and nothing of it is stored."""

import pytest

from companion.vision.observations import PickUp
from companion.words import say

A, B, C = 180, 60, 300  # their sides


def grab(top, *sides):
    top.table.see_pick_ups(tuple(PickUp(0, at, (at,), side) for at, side in enumerate(sides)))
    return top.view["provisional"]


def briefly(top):
    return [call["brief"] for call in top.view["calls"] if call["brief"] and not call["rewritten"]]


def test_the_next_players_arm_shows_the_bank_and_asks_about_the_roll_on(top):
    top.see("444236", side=A)
    before = top.table.game_and_state, top.table.game
    assert grab(top, A + 10) is None
    assert grab(top, A + 10, B) == {
        "points": 400,
        "next_player": 1,
        "headline": "B: roll on with 3, or start fresh?",
    }
    assert briefly(top) == ["A: 400.", "A banks 400.", "B, roll on?"]
    assert (top.table.game_and_state, top.table.game) == before
    top.restart()
    assert (top.view["provisional"], top.state) == (None, ([0, 0, 0], "A", 400))


def test_the_next_throw_proves_it_in_the_same_words(top):
    top.see("444236", side=A)
    grab(top, B)
    top.see("123346", side=B)
    assert (top.view["provisional"], top.state) == (None, ([400, 0, 0], "B", 100))
    assert briefly(top) == ["A: 400.", "A banks 400.", "B: 100."]


def test_it_goes_quietly_if_the_player_takes_the_dice_back_or_throws_again(top):
    top.see("444236", side=A)
    assert grab(top, B)
    assert grab(top, B, A) is None
    assert grab(top, B, A, B)
    top.see("123", lying="444", side=A)
    assert (top.view["provisional"], top.view["changed"], top.state) == (None, None, ([0, 0, 0], "A", 500))
    assert briefly(top) == ["A: 400.", "100, makes 500."]


def test_a_neighbour_is_told_apart_once_both_have_thrown(top):
    top.start("AB", opening=0)
    top.see("444236", side=20)
    assert grab(top, 340) is None
    top.tap("bank")
    top.see("223346", side=340)
    top.see("444236", side=20)
    assert grab(top, 5) is None
    assert grab(top, 345)["points"] == 400


@pytest.mark.parametrize(
    ("dice", "start"),
    [
        ("223346", {"rules": {"opening": 0}}),  # a bust
        ("444236", {"rules": {}}),  # too little to go down
        ("444236", {"rules": {"opening": 0}, "computers": [None, "easy"]}),
    ],
)
def test_nothing_is_shown_where_no_bank_can_follow_from_passing_the_dice(top, dice, start):
    top.tap("start", players=["A", "B"], **start)
    top.see(dice, side=A)
    assert grab(top, C) is None


def test_nothing_is_shown_for_an_arm_of_no_side(top):
    top.see("444236", side=A)
    assert grab(top, None) is None


def test_a_winning_bank_is_asked_for_and_never_taken_for_granted(top):
    top.start(opening=0, target=1000)
    top.see("111236", side=A)
    assert grab(top, B)["headline"] == say("provisional.ends", points=1000)
    assert top.view["winner"] is None
    assert briefly(top) == ["A: 1,000.", say("provisional.ends", points=1000)]
