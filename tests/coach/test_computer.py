import contextlib
import re

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion.coach import Coach, Throw
from companion.coach.computer import best_play, rule_of_thumb
from companion.rules import (
    Adjust,
    Bank,
    End,
    Join,
    Keep,
    Leave,
    ReseatNextRound,
    Rules,
    Score,
    new_game,
    play,
)
from companion.rules.internal import end_refusal
from companion.table import advice_view
from tests.kit.positions import after, position
from tests.kit.random_games import CHANCE, house_rules, random_roll


def test_the_easy_player_banks_at_once_and_the_sensible_one_weighs_the_dice_left():
    start = position(Rules(), 1000, 1000)
    small, rich = after(start, "123466", "k1"), play(start, Score(600, left=3))
    assert [rule_of_thumb(game, "easy") for game in (small, rich)] == [Bank(), Throw(6, False)]
    assert [rule_of_thumb(game, "sensible") for game in (small, rich)] == [Throw(5, False), Throw(3, False)]
    assert rule_of_thumb(after(start, "444236", "k444"), "sensible") == Bank()


@pytest.mark.parametrize("strength", ["easy", "sensible"])
def test_even_a_weak_player_lands_on_the_target_and_does_not_bank_a_loss(strength):
    assert rule_of_thumb(after(position(Rules(finish="exact"), 9950, 0), "111526"), strength) == Keep((5,))
    last = play(position(Rules(finish="race", must_beat=False), 9950, 0), Score(50))
    assert rule_of_thumb(after(last, "666234", "k666"), strength) == Throw(3, False)


def test_the_sensible_player_in_a_called_last_round():
    game = after(position(Rules(), 1100, 1000), End("round"))
    assert rule_of_thumb(after(game, "523466", "k5"), "sensible") == Throw(5, False)
    last = play(game, Score(0))
    assert rule_of_thumb(after(last, "123466", "k1"), "easy") == Throw(5, False)
    assert rule_of_thumb(after(last, "153466", "k15"), "sensible") == Bank()


def test_the_sensible_player_takes_a_win_in_the_last_of_fixed_rounds():
    game = after(new_game(["A", "B"], Rules(rounds=1, opening=0)), Score(50), "123466", "k1")
    assert rule_of_thumb(game, "sensible") == Bank()


def test_the_best_player_moves_before_the_model_is_ready(tmp_path):
    with contextlib.closing(Coach(tmp_path, lambda: None)) as coach:
        assert coach.choose(after(position(Rules(), 1000), "444236"), "best") == Keep((4, 4, 4))


@pytest.mark.parametrize("finish", ["first", "race", "round", "exact", "rounds"])
@settings(max_examples=4, phases=[Phase.generate])
@given(data=st.data(), duel=st.booleans(), players=st.sampled_from(["AB", "ABC", "A"]), chance=CHANCE)
def test_under_any_mix_of_rules_every_move_is_legal_and_the_coach_has_an_answer(
    finish, adviser_for, data, duel, players, chance
):
    end = {"rounds": 3} if finish == "rounds" else {"finish": finish, "rounds": 0}
    rules = data.draw(house_rules(dice=st.sampled_from([5, 6]), target=700, **end))
    adviser, game = adviser_for(rules, duel and not rules.rounds), new_game(list(players), rules)
    upsets = {0: Adjust(0, chance.choice([-500, 500])), 9: Join("D"), 20: Leave(0)}
    called_at = chance.randrange(6, 40)
    for count in range(100):
        if game.winner is not None:
            break
        wins = adviser.chances(game)
        assert wins is None or (min(wins) >= 0 and sum(wins) == pytest.approx(1))
        assert not re.search(r"\b(nan|inf)\b", advice_view(game, adviser.assess(game), "advice")["text"])
        strength = chance.choice(["easy", "sensible", "best"])
        move = best_play(adviser, game) if strength == "best" else rule_of_thumb(game, strength)
        move = random_roll(chance, move.dice, move.odd) if isinstance(move, Throw) else move
        if count == 5:
            move = ReseatNextRound(game.seats[::-1])
        elif count == called_at and not end_refusal(game):
            move = End("round")
        game = play(game, upsets.get(count, move))
