"""Changing seats, starting down and ending early, as the table and its camera meet them."""

import pytest

from companion.records import Refused
from companion.rules import PRESETS

BUST = "223346"


def game_of(top):
    return top.table.archive.ruling().sheet.game


def bust(top):
    """Returns whose turn it was."""
    who = game_of(top).player
    top.type(BUST)
    return who


@pytest.mark.parametrize("played", [1, 2, 3])
@pytest.mark.parametrize("order", [[1, 0, 2, 3], [0, 2, 1, 3], [0, 1, 3, 2]], ids=str)
def test_neighbours_who_change_seats_in_mid_round_lose_no_turn(top, played, order):
    top.start("ABCD")
    turns = [bust(top) for _ in range(played)]
    top.tap("seats", order=order)
    top.restart()
    turns += [bust(top) for _ in range(8 - played)]
    assert turns == [0, 1, 2, 3, *order]


def test_the_last_round_of_macke_is_played_out_though_seats_change(top):
    top.start("ABCD", **PRESETS["macke"].to_dict())
    top.tap("score", points=10000)
    top.tap("seats", order=[0, 2, 1, 3])
    assert [bust(top), bust(top)] == [1, 2]
    top.tap("score", points=10050)
    assert game_of(top).winner == 3


def test_a_bank_that_the_camera_infers_begins_the_round_in_the_new_order(top):
    top.type(BUST, BUST)
    top.see("444236")
    top.tap("seats", order=[1, 0, 2])
    top.see("122346")
    game = game_of(top)
    assert (game.seats, game.player, game.players[2].total) == ((1, 0, 2), 1, 400)


def test_a_player_who_starts_down_may_bank_any_amount(top):
    top.start("AB")
    top.tap("open", player=0)
    with pytest.raises(Refused, match="A is already down"):
        top.tap("open", player=0)
    top.type("522346")
    top.tap("bank")
    assert [(player.total, player.open) for player in game_of(top).players] == [(50, True), (0, False)]


def test_ending_now_makes_a_finished_game_that_undo_takes_back(top):
    with pytest.raises(Refused, match="Nobody has scored"):
        top.tap("end_game", when="now")
    top.tap("score", points=300)
    top.see("444236")
    top.tap("end_game", when="now")
    top.restart()
    assert (game_of(top).winner, game_of(top).players[1].total) == (0, 0)
    assert top.records() == {"A": (1, 1), "B": (0, 1), "C": (0, 1)}
    top.tap("undo")
    assert top.state == ([300, 0, 0], "B", 400)


def test_the_camera_follows_a_called_last_round_to_its_end(top):
    top.tap("score", points=300)
    top.tap("end_game", when="round")
    with pytest.raises(Refused, match="already ends"):
        top.tap("end_game", when="round")
    top.see("444236")
    top.see(BUST)
    assert (game_of(top).winner, game_of(top).ended_early) == (1, True)


@pytest.mark.parametrize("strength", ["easy", "sensible", "best"])
def test_a_computer_plays_its_turn_in_a_called_last_round_and_banks_nothing_that_trails(top, strength):
    top.tap("start", players=["A", "B"], rules={"opening": 0, "roll_on": False}, computers=[None, strength])
    top.tap("score", points=600)
    top.tap("end_game", when="round")
    top.tap("computer_plays", seen=top.table.snapshot()["state"], whole_turn=True)
    game = game_of(top)
    assert game.ended_early
    assert game.players[1].total == 0 or game.winner == 1
