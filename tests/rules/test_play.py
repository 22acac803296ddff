import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import (
    PRESETS,
    Adjust,
    Bank,
    IllegalMove,
    Join,
    Keep,
    Leave,
    Offer,
    Rename,
    Reseat,
    Roll,
    Score,
    Skip,
    new_game,
    play,
    replay,
)
from companion.rules.internal import ending, placings, written
from tests.kit.random_games import CHANCE, house_rules, random_game
from tests.kit.short_games import BUST, after, totals


def test_a_chain_of_roll_ons():
    opened = after(Score(1000), Score(1000), Score(1000))
    game = after(Roll([1, 1, 1, 2, 3, 4]), Keep([1, 1, 1]), Bank(), game=opened)
    assert game.roll_on == Offer(1000, 3)
    game = after(Roll([1, 1, 5]), Keep([1, 1, 5]), game=game)
    assert (game.turn_points, game.dice_to_roll, game.can_bank) == (1250, 6, False)
    game = after(Roll([1, 5, 2, 2, 3, 4]), Keep([1, 5]), Bank(), game=game)
    assert (totals(game), game.player, game.roll_on) == ([2000, 2400, 1000], 2, Offer(1400, 4))
    assert after(BUST, game=game).roll_on is None


@pytest.mark.parametrize(
    ("moves", "rules", "why"),
    [
        ([Bank()], {}, "Throw the dice first"),
        ([Keep([1])], {}, "no throw"),
        ([Roll([1, 2, 3])], {}, "6 dice to throw, not 3"),
        ([Roll([1, 2, 3, 4, 4, 7])], {}, "not 7"),
        ([Roll([1, 2, 3, 4, 4, 6]), Bank()], {}, "Keep some dice"),
        ([Roll([1, 2, 3, 4, 4, 6]), Keep([])], {}, "not a legal keep"),
        ([Roll([1, 2, 3, 4, 4, 6]), Keep([1, 1])], {}, "not a legal keep"),
        ([Roll([1, 2, 3, 4, 4, 6]), Keep([1]), Bank()], {}, "1,000 in one turn"),
        ([Roll([1, 2, 3, 4, 4, 6]), Keep([1], player=1)], {}, "middle of a turn"),
        ([Score(300)], {"opening": 0, "turn_minimum": 350}, "at least 350"),
        ([Roll([1, 2, 3, 4, 5, 6]), Keep([1, 2, 3, 4, 5, 6]), Bank()], {}, "Hot dice"),
        ([Score(1000, left=3), Roll([1, 1, 1])], {}, "B has 6 dice"),
        ([Roll([1, 2, 3, 4, 4])], {"dice": 5, "odd_die": True}, "odd die is in this throw"),
        ([Roll([1, 2, 3, 4, 4, 6], odd=1)], {}, "odd die is not among"),
        ([Score(10000), BUST], {}, "A has won"),
        ([Roll([1] * 6, player=3)], {}, "no player 3"),
    ],
)
def test_illegal_moves_say_why(moves, rules, why):
    game = after(*moves[:-1], **rules)
    with pytest.raises(IllegalMove, match=why):
        play(game, moves[-1])


def test_playing_alone_brings_no_offer():
    assert after(Score(1000, left=2), players="A").roll_on is None


def test_banked_hot_dice_are_offered_and_throwing_takes_them():
    straight = [1, 2, 3, 4, 5, 6]
    game = after(Roll(straight), Keep(straight), Bank(), opening=0, hot_dice_must_roll=False)
    assert game.roll_on == Offer(1000, 6)
    assert after(Roll([1, 2, 2, 3, 3, 4]), game=game).turn_points == 1000


def test_three_pairs_rise_for_the_whole_table_kept_or_not():
    game, worth = after(three_pairs=500, three_pairs_rise=True), []
    for _ in range(4):
        game = play(game, Roll([2, 2, 3, 3, 5, 5]))
        worth.append(game.keeps[0].points)
        game = after(Keep([5]), Roll([2, 3, 4, 6, 6]), game=game)
    assert worth == [500, 1000, 1500, 500]


def test_the_odd_die_counts_twice_toward_a_win_and_toward_three_pairs():
    rules = {"dice": 5, "odd_die": True, "three_pairs": 500, "three_pairs_rise": True, "winning_kind": 5}
    assert after(Roll([2, 2, 3, 3, 4], odd=4), **rules).pairs_step == 1
    won = after(Roll([3, 3, 3, 3, 2], odd=3), **rules)
    assert (won.winner, totals(won)) == (0, [0, 0, 0])
    assert after(Roll([3, 3, 3, 3, 2], odd=2), **rules).winner is None


def test_the_odd_die_is_out_until_hot_dice_and_passes_on_only_if_left():
    game = after(Roll([1, 1, 2, 3, 4], odd=1), dice=5, odd_die=True, opening=0)
    assert after(Keep([1]), Bank(), game=game).roll_on == Offer(100, 4, odd=True)
    assert after(Keep([1], odd=1), Bank(), game=game).roll_on == Offer(200, 4, odd=False)
    assert after(Keep([1, 1], odd=1), Roll([5, 5, 5]), Keep([5, 5, 5]), game=game).odd_free


def test_a_race_gives_the_others_one_turn_to_beat_the_highest():
    game = after(Score(10000, left=2), finish="race", opening=0)
    assert (game.winner, game.to_beat, game.roll_on) == (None, 10000, Offer(10000, 2))
    with pytest.raises(IllegalMove, match="must beat 10,000"):
        play(game, Score(10000))
    game = after(Roll([5, 2]), Keep([5]), Bank(), game=game)
    assert (game.winner, game.to_beat) == (None, 10050)
    assert after(BUST, game=game).winner == 1
    assert after(Roll([2] * 6), game=after(Score(10000), finish="race", winning_kind=6)).winner == 1
    assert after(Score(10000), players="A", finish="race").winner == 0


def test_an_exact_finish():
    game = after(Score(9900), BUST, BUST, finish="exact", turn_minimum=350, three_busts=500)
    thrown = play(game, Roll([1, 5, 2, 2, 3, 3]))
    assert len(thrown.keeps) == 3
    over = play(thrown, Keep([1, 5]))
    assert (over.player, over.players[0].total, over.players[0].busts, over.roll_on) == (1, 9900, 0, None)
    landed = play(thrown, Keep([1]))
    assert (landed.winner, totals(landed)[0]) == (0, 10000)
    assert play(game, Roll([2, 2, 2, 3, 3, 4])).player == 1


@pytest.mark.parametrize(("points", "offered"), [(50, True), (100, False)])
def test_an_exact_finish_offers_a_roll_on_only_short_of_the_target(points, offered):
    game = after(Score(9900), Score(points, left=3), players="AB", finish="exact", opening=0)
    assert bool(game.roll_on) == offered


def test_a_third_bust_costs_points_down_to_nothing_and_the_count_restarts():
    game = after(Score(1000), BUST, BUST, players="A", three_busts=1500)
    assert (game.players[0].total, game.players[0].busts) == (1000, 2)
    assert after(Score(50), BUST, game=game).players[0].total == 1050
    player = play(game, BUST).players[0]
    assert (player.total, player.open, player.busts) == (0, True, 0)


def test_naming_a_later_player_skips_those_between():
    game = after(Score(500, left=2), Roll([1, 2], player=2), opening=0)
    assert (game.player, game.turn_points) == (2, 500)
    assert after(Score(500, left=2), Skip(), Skip(), opening=0).roll_on is None


def test_the_turn_stays_with_its_player_when_seats_change():
    game = after(BUST, Roll([1, 2, 3, 3, 4, 4]), Join("D"), Reseat([3, 1, 0, 2]), Leave(0), Rename(1, "Gran"))
    assert (game.players[game.player].name, game.phase, game.next_player) == ("Gran", "keep", 2)
    assert after(Leave(1), game=game).player == 2


def test_a_player_who_comes_back_has_their_total():
    game = after(Score(1500), Leave(0), Join("A"))
    assert (game.seats, totals(game)) == ((1, 2, 0), [1500, 0, 0])


def test_leaving_a_last_round():
    game = after(Score(10000), finish="race")
    assert after(Leave(0), game=game).last_round is None
    assert after(Leave(2), Leave(1), game=game).winner == 0


def test_a_blank_throw_scores_and_is_hot_dice():
    game = after(Roll("223466"), Keep("223466"), game=new_game(["A"], PRESETS["zilch-online"]))
    assert (game.turn_points, game.dice_to_roll) == (500, 6)
    assert ending(after(Roll("122346"), Keep("1"), Roll("22346"), game=game)) == "bust"


def test_a_bust_with_all_the_dice_costs_its_penalty_beside_any_other():
    game = after(Score(2000), players="A", blank_penalty=1000, three_busts=500, below_zero=True)
    assert totals(play(game, Roll("223466"))) == [1000]
    assert totals(after(Roll("122346"), Keep("1"), Roll("22346"), game=game)) == [2000]
    assert totals(after(BUST, BUST, BUST, game=game)) == [-1500]
    assert after(Score(1000), BUST, BUST, players="A", blank_penalty=1000).players[0].open


def test_later_dice_join_a_kept_triple_until_hot_dice_or_the_end_of_the_turn():
    rules = {"of_a_kind": (2, 4, 8), "add_to_alike": True, "opening": 0}
    game = after(Roll("444236"), Keep("444"), Roll("423"), Keep("4"), **rules)
    assert (game.turn_points, game.alike) == (800, ((4, 4),))
    hot = after(Roll("45"), Keep("45"), game=game)
    assert (hot.turn_points, hot.alike) == (1650, ())
    assert ending(after(Bank(), Roll("42"), game=game)) == "bust"
    odd = after(Roll("444236", odd=2), Keep("444"), Roll("423", odd=2), odd_die=True, **rules)
    assert ending(odd) == "bust"


def test_fixed_rounds_may_end_below_zero_and_know_no_target():
    game = after(Score(300), BUST, BUST, BUST, game=new_game(["A"], PRESETS["farkle-solo"]))
    assert (totals(game), game.winner) == ([-200], None)
    game = after(Score(20000), Score(1000), Score(1000), players="AB", rounds=2, finish="exact")
    assert (game.winner, game.turns) == (None, (2, 1))
    assert play(game, Skip()).winner == 0


def test_in_fixed_rounds_everyone_has_as_many_turns_whoever_begins_or_joins():
    game = after(Score(1000, player=1), BUST, Join("C"), BUST, BUST, BUST, players="AB", rounds=2)
    assert (game.turns, game.player, game.winner) == ((2, 2, 1), 2, None)
    with pytest.raises(IllegalMove, match="B has had their last turn"):
        play(game, Score(1000, player=1))
    assert play(game, Score(1050)).winner == 2
    assert play(game, Leave(2)).winner == 1


def test_a_round_is_played_out_up_to_whoever_began_it():
    game = after(Score(1000), Score(10000), finish="round")
    assert (game.last_round, play(game, Score(1000)).winner) == ((2,), 1)
    assert after(BUST, BUST, Score(10000), finish="round").winner == 2
    assert after(Score(1000, player=1), Score(10000), finish="round").last_round == (0,)
    assert after(BUST, Leave(0), BUST, Score(10000), finish="round").winner == 2


@pytest.mark.parametrize("rules", [{"finish": "race", "must_beat": False}, {"rounds": 2}], ids=str)
def test_of_equal_totals_the_first_to_be_reached_wins(rules):
    game = after(Score(1000), Score(10000), Score(2000), Score(9000), **rules)
    game = game if game.winner else after(BUST, BUST, game=game)
    assert (totals(game), game.winner, placings(game)) == ([10000, 10000, 2000], 1, [1, 0, 2])


def test_a_typed_score_that_draws_level_under_must_beat_goes_to_the_earlier_seat():
    game = after(BUST, Score(10000), Score(10000, stands=True), players="AB", finish="race")
    assert (game.winner, game.ended_early) == (0, False)


def test_an_adjustment_takes_no_turn_and_opens_nobody():
    game = after(Score(1000, left=2), Adjust(1, 2000), Adjust(0, -1500), Roll("122346"), Adjust(2, 50))
    assert (totals(game), game.player, game.phase, game.players[1].open) == ([0, 2000, 50], 1, "keep", False)
    assert totals(after(Adjust(0, -500), below_zero=True)) == [-500, 0, 0]
    assert totals(after(Adjust(0, 20000), rounds=5)) == [20000, 0, 0]
    assert totals(replay('{"players": ["A"], "moves": [{"adjust": 0, "points": 500}]}')) == [500]


@pytest.mark.parametrize(
    ("moves", "why"),
    [
        ([Adjust(0, 10000)], "may not take A to 10,000"),
        ([Roll("122346"), Keep("1"), Adjust(0, 9950)], "may not take A"),
        ([Adjust(0, 120)], "multiple of 50"),
        ([Adjust(3, 100)], "no player 3"),
    ],
)
def test_an_adjustment_that_is_refused(moves, why):
    with pytest.raises(IllegalMove, match=why):
        play(after(*moves[:-1], finish="exact"), moves[-1])


def test_knocking_the_leader_back_under_the_target_calls_off_the_last_round():
    game = after(Score(10100), finish="race")
    assert [play(game, Adjust(0, points)).last_round for points in (-100, -150)] == [(1, 2), None]


@settings(max_examples=40)
@given(house_rules(target=5000), st.integers(1, 4), CHANCE)
def test_random_games_keep_their_books(rules, players, rng):
    """A legal move always exists, totals follow from the moves, and the file replays to the same game."""
    steps = list(random_game(rng, rules, list("ABCD"[:players])))
    books, in_hand = totals(steps[0][0]), 0
    for before, move, game in steps:
        if isinstance(move, Roll) and before.roll_on and len(move.dice) == before.roll_on.dice:
            in_hand = before.roll_on.points
        if isinstance(move, Keep):
            in_hand += next(k.points for k in before.keeps if (k.dice, k.odd) == (move.dice, move.odd))
        if ending(game) == "bank":
            books[before.player] += in_hand
        if ending(game) == "bust":
            books[before.player] -= rules.three_busts * (before.players[before.player].busts == 2)
            books[before.player] -= rules.blank_penalty * (len(move.dice) == rules.dice)
            books = books if rules.below_zero else [max(0, total) for total in books]
        in_hand *= not ending(game)
        assert (totals(game), game.turn_points) == (books, in_hand)
        assert game.can_bank == (game.bank_refusal is None)
    assert game.winner is not None or rules.finish == "exact" or rules.three_busts or rules.blank_penalty
    assert replay(written(steps[0][0], (move for _, move, _ in steps))) in {game}
