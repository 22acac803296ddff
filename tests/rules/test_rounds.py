"""Starting down, ending early, and seats that change with the next round."""

import json
import random
from collections import Counter
from itertools import permutations

import pytest

from companion.rules import (
    PRESETS,
    Adjust,
    Bank,
    End,
    GameFileError,
    IllegalMove,
    Join,
    Keep,
    Leave,
    Offer,
    Open,
    Reseat,
    ReseatNextRound,
    Roll,
    Rules,
    Score,
    new_game,
    play,
    replay,
)
from companion.rules.internal import ending, name_of, next_round, written
from tests.kit.short_games import BUST, after, totals

FINISHES = [{}, {"finish": "race"}, {"finish": "round"}, {"finish": "exact"}, {"rounds": 6}]
every_finish = pytest.mark.parametrize("rules", FINISHES, ids=str)


def who_plays(game, turns):
    """The names of those who have the next turns, if each is a bust."""
    names = ""
    while len(names) < turns and game.winner is None:
        names += name_of(game)
        game = play(game, BUST)
    return names


def test_the_family_preset():
    assert PRESETS["family"] == Rules(target=3000, opening=0)


def test_a_player_who_is_made_open_may_bank_little_and_roll_on():
    game = after(Score(1000, left=2), Open(1))
    assert (totals(game), game.player, game.roll_on) == ([1000, 0, 0], 1, Offer(1000, 2))
    assert totals(after(Roll("523346"), Open(0), Keep("5"), Bank())) == [50, 0, 0]


@every_finish
def test_ending_now_loses_the_points_in_hand_and_the_first_to_the_highest_total_wins(rules):
    game = after(BUST, Score(1000), BUST, Score(1000), BUST, Roll("111555"), Keep("111"), End("now"), **rules)
    assert (game.phase, game.winner, game.ended_early) == ("over", 1, True)
    assert (totals(game), game.turn_points, ending(game)) == ([1000, 1000, 0], 0, "void")


@every_finish
def test_a_called_last_round_ends_before_whoever_began_and_allows_any_bank(rules):
    game = after(Score(2000, player=1), End("round"), **rules)
    assert (set(game.last_round), game.to_beat) == ({2, 0}, 2000)
    game = after(Score(1000), End("round"), Score(1500), game=game)
    assert (game.winner, game.ended_early, totals(game)) == (1, True, [1500, 2000, 1000])


def test_a_last_round_that_is_called_as_a_round_begins_is_played_whole():
    assert who_plays(after(Score(1000), BUST, BUST, End("round")), 9) == "ABC"


@pytest.mark.parametrize("when", ["now", "round"])
def test_a_game_in_which_nobody_has_scored_cannot_be_ended(when):
    for game in (
        after(Roll("111234"), Keep("111"), Open(1)),
        after(BUST, blank_penalty=500, below_zero=True),
        after(Score(1000), Leave(0)),
    ):
        with pytest.raises(IllegalMove, match="Nobody has scored"):
            play(game, End(when))


def test_a_game_can_be_ended_after_penalties_took_all_that_was_scored():
    game = after(Score(300), BUST, BUST, BUST, End("now"), game=new_game(["A"], PRESETS["farkle-solo"]))
    assert (game.winner, totals(game)) == (0, [-200])


def test_the_target_still_counts_in_a_called_last_round():
    first = after(Score(1000), End("round"), Score(10000))
    assert (first.winner, first.ended_early) == (1, False)
    race = after(Score(1000), End("round"), Score(10000), finish="race")
    assert who_plays(race, 9) == "C"
    with pytest.raises(IllegalMove, match="must beat"):
        play(race, Score(1000))


def test_a_called_last_round_outlasts_adjustments_joins_and_leaves():
    game = after(Score(10000), End("round"), Adjust(0, -500), Join("D"), Leave(2), finish="race")
    assert who_plays(game, 9) == "BD"
    assert after(BUST, Leave(3), game=game).ended_early


def test_the_new_moves_in_a_file():
    moves = [Open(1), Score(1000), ReseatNextRound((1, 0)), End("round"), End("now")]
    text = written(new_game(["A", "B"]), moves)
    expected = [{"open": 1}, {"score": 1000}, {"next_seats": [1, 0]}, {"end": "round"}, {"end": "now"}]
    assert json.loads(text)["moves"] == expected
    assert replay(text) == after(*moves, players="AB")


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ({"end": True}, '"now" or "round", not true'),
        ({"end": ["now"]}, '"now" or "round"'),
        ({"open": 2}, "no player 2"),
        ({"open": True}, "no player true"),
        ({"next_seats": [0, 0]}, "each player at the table once"),
    ],
)
def test_a_bad_new_move_in_a_file(move, why):
    with pytest.raises(GameFileError, match=why) as error:
        replay(json.dumps({"players": ["A", "B"], "moves": [{"score": 1000}, move]}))
    assert error.value.move == 1


@pytest.mark.parametrize(
    ("played", "order", "turns"),
    [
        (0, (1, 0, 2, 3), "BACDBACD"),
        (1, (1, 0, 2, 3), "BCDBACDB"),
        (2, (0, 2, 1, 3), "CDACBDAC"),
        (4, (1, 0, 2, 3), "BACDBACD"),
        (2, (3, 1, 2, 0), "CDADBCAD"),  # D does not play twice running
    ],
)
def test_new_seats_begin_with_the_next_round(played, order, turns):
    assert who_plays(after(*[BUST] * played, ReseatNextRound(order), players="ABCD"), 8) == turns


@every_finish
def test_no_change_of_seats_costs_anyone_a_turn(rules):
    for order in permutations(range(4)):
        for played in (1, 2, 3):
            game = after(*[BUST] * played, ReseatNextRound(order), players="ABCD", **rules)
            turns = "ABCD"[:played] + who_plays(game, 12 - played)
            promised = "".join("ABCD"[who] for who in next_round(game))
            assert turns == "ABCD" + promised * 2


def test_waiting_seats_can_be_changed_back_or_overruled():
    game = after(BUST, ReseatNextRound((0, 2, 1)))
    assert (game.seats, game.next_seats) == ((0, 1, 2), (0, 2, 1))
    assert play(game, ReseatNextRound((0, 1, 2))).next_seats is None
    assert play(game, Reseat((2, 1, 0))).next_seats is None


def test_a_last_round_is_whole_though_seats_change():
    assert who_plays(after(Score(10000), ReseatNextRound((1, 0, 2)), finish="round"), 9) == "BC"
    race = after(BUST, BUST, Score(10000), ReseatNextRound((1, 0, 2, 3)), players="ABCD", finish="race")
    assert who_plays(race, 9) == "DBA"


@every_finish
def test_those_who_stay_have_equal_turns_whoever_joins_leaves_or_moves(rules):
    for seed in range(150):
        chance = random.Random(seed)
        game, turns = after(players="ABCDE", **rules), Counter()
        staying = chance.sample(range(5), 3)
        while game.winner is None and turns.total() < 30:
            may_leave = [who for who in game.seats if who not in staying]
            match chance.randrange(8):
                case 0 | 1:
                    game = play(game, ReseatNextRound(chance.sample(game.seats, len(game.seats))))
                case 2 if may_leave:
                    game = play(game, Leave(chance.choice(may_leave)))
                case 3 if len(game.seats) < 7:
                    game = play(game, Join(f"P{len(game.players)}"))
                case _:
                    turns[game.player] += 1
                    expected, game = game.next_player, play(game, BUST)
                    assert game.winner is not None or game.player == expected
            counts = [turns[who] for who in staying]
            assert max(counts) - min(counts) <= 1, seed
