import contextlib
import random

import pytest

from companion.coach import Coach, Throw
from companion.coach.coach import _advice
from companion.coach.computer import best_play, rule_of_thumb
from companion.rules import Adjust, Bank, Join, Keep, Leave, Roll, Rules, Score, new_game, play
from tests.coach.positions import after, position
from tests.kit.random_games import random_rules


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


def test_the_best_player_moves_before_the_odds_are_ready(tmp_path):
    with contextlib.closing(Coach(tmp_path, lambda: None)) as coach:
        assert coach.choose(after(position(Rules(), 1000), "444236"), "best") == Keep((4, 4, 4))


@pytest.mark.parametrize("seed", range(16))
def test_under_any_mix_of_rules_every_move_is_legal_and_the_coach_has_an_answer(seed, adviser_for):
    chance = random.Random(seed)
    ends = [{"finish": finish, "rounds": 0} for finish in ("first", "race", "round", "exact")] + [
        {"rounds": 3}
    ]
    rules = random_rules(chance, dice=chance.choice([5, 6]), target=1000, **ends[seed % 5])
    adviser = adviser_for(rules, duel=seed % 2 > 0 and not rules.rounds)
    for players in ("A", "AB", "ABC"):
        game = new_game(list(players), rules)
        upsets = {0: Adjust(0, chance.choice([-500, 500])), 9: Join("D"), 20: Leave(0)}
        for count in range(150):
            if game.winner is not None:
                break
            wins = adviser.chances(game)
            assert wins is None or (min(wins) >= 0 and sum(wins) == pytest.approx(1))
            assert not {"nan", "inf"} & set(
                _advice(adviser, game, "advice")["text"].replace("%", " ").split()
            )
            strength = chance.choice(["easy", "sensible", "best"])
            move = best_play(adviser, game) if strength == "best" else rule_of_thumb(game, strength)
            if isinstance(move, Throw):
                dice = chance.choices(range(1, 7), k=move.dice)
                move = Roll(dice, dice[0] if move.odd else None)
            game = play(game, upsets.get(count, move))
