from dataclasses import replace

import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from companion.coach.review import beside_the_best, review
from companion.rules import PRESETS, Adjust, Bank, End, Join, Keep, Leave, Roll, Rules, Score, new_game, play
from companion.table.views.advice import advice_view, mistake_text
from tests.kit.positions import after, position
from tests.kit.random_games import CHANCE, house_rules, random_roll
from tests.kit.wording import says

SHORT = Rules(target=2000, opening=500)
RACE = replace(PRESETS["farkle"], target=1000)
EXACT = replace(SHORT, target=1000, finish="exact")


def advised(adviser, game, level="advice"):
    return advice_view(game, adviser.assess(game), level)


def test_without_the_duel_a_turn_is_played_for_its_mean(adviser_for):
    adviser, start = adviser_for(Rules(), duel=False), position(Rules(), 1000, 1000)
    assert advised(adviser, after(start, "333246", "k333"))["do"] == "throw"
    advice = advised(adviser, after(start, "444236"))
    assert (advice["keep"], advice["do"], advice["basis"]) == (
        {"dice": [4, 4, 4], "odd": None},
        "bank",
        "turn",
    )
    assert advice["keeps"] == [{"dice": [4, 4, 4], "odd": None, "mean": 400, "bust": pytest.approx(60 / 216)}]
    assert says(advice["text"], "reason.averages_only")
    assert adviser.chances(start) is None


def test_a_player_who_is_not_open_hears_the_chance_of_going_down(adviser_for):
    text = advised(adviser_for(Rules(), duel=False), position(Rules(), None, None))["text"]
    assert text == "Throw 6 dice: you need 1,000 to go down, and your chance of that is 26% at best."


def test_a_rich_offer_is_taken_and_a_poor_one_is_not(adviser_for):
    adviser, start = adviser_for(Rules(), duel=False), position(Rules(), 1000, 1000)
    assert advised(adviser, play(start, Score(500, left=3)))["do"] == "roll_on"
    assert advised(adviser, play(start, Score(450, left=3)))["do"] == "fresh"


def test_the_odds_level_gives_no_advice(adviser_for):
    rules = Rules(bust_word="Zilch")
    advice = advised(adviser_for(rules, duel=False), after(position(rules, 0, 0), "156634"), "odds")
    assert advice["text"] == "Zilch chance: 16% with 4 dice, 8% with 5 dice."
    assert (advice["keep"], advice["do"]) == (None, None)
    assert [keep["mean"] for keep in advice["keeps"]] == [None] * 3


@pytest.mark.parametrize("duel", [True, False])
@pytest.mark.parametrize("others", [(550,), (550, 0), (0, 550)])
def test_a_bank_that_loses_for_certain_is_never_advised(duel, others, adviser_for):
    rules = Rules(dice=10, target=600, opening=0, three_pairs=800)  # ten dice then never bust
    game = after(position(rules, 0, *others), "2223334466", "k222333")
    assert game.can_bank
    advice = advised(adviser_for(rules, duel), game)
    assert advice["do"] == "throw" and says(advice["text"], "reason.bank_loses")


@pytest.mark.parametrize("duel", [True, False])
def test_a_player_far_behind_throws_on_where_the_mean_says_bank(duel, adviser_for):
    adviser = adviser_for(SHORT, duel)
    assert advised(adviser, after(position(SHORT, 500, 1950), "666234", "k666"))["do"] == "throw"


@pytest.mark.parametrize("duel", [True, False])
def test_an_exact_finish_takes_the_small_keep_that_lands(duel, adviser_for):
    advice = advised(adviser_for(EXACT, duel), after(position(EXACT, 950, 500, 500), "111526"))
    assert advice["keep"]["dice"] == [5] and says(advice["text"], "reason.wins")


def test_a_last_round_needs_no_duel(adviser_for):
    adviser = adviser_for(RACE, duel=False)
    game = play(position(RACE, 950, 950), Score(50))
    game = after(game, "523466", "k5")  # level, so any further score wins
    assert advised(adviser, game)["do"] == "throw"
    assert adviser.chances(game) == pytest.approx([600 / 7776, 1 - 600 / 7776])


def test_a_bank_that_trails_in_a_last_round_is_allowed_but_not_advised(adviser_for):
    game = after(play(position(RACE, 950, 0), Score(50)), "666234", "k666")
    assert game.can_bank
    advice = advised(adviser_for(RACE, False), game)
    assert advice["do"] == "throw" and says(advice["text"], "reason.bank_loses")


def test_a_last_round_is_not_mistaken_for_going_down(adviser_for):
    rules = replace(RACE, must_beat=True)
    game = play(position(rules, 950, None), Score(2050))
    text = advised(adviser_for(rules, False), game)["text"]
    assert says(text, "reason.needed", needed=3050) and says(text, "aim.lead")


@pytest.mark.parametrize("finish", ["first", "race", "round", "exact"])
def test_a_called_last_round_is_played_for_the_lead(finish, adviser_for):
    rules = Rules(finish=finish, opening=0, roll_on=False)
    adviser = adviser_for(rules, duel=False)
    game = after(position(rules, 1000, 1000), Score(650), End("round"))
    behind, ahead = after(game, "666234", "k666"), after(game, "666134", "k6661")
    assert advised(adviser, behind)["do"] == "throw"
    assert says(advised(adviser, ahead)["text"], "reason.wins")
    two_units_with_three_dice = float(adviser.model.reach(2, adviser.model.hand(3, False)))
    assert adviser.chances(behind)[1] == pytest.approx(two_units_with_three_dice, abs=1e-4)


@pytest.mark.parametrize("finish", ["first", "race", "round", "exact"])
def test_the_leader_in_a_called_last_round_adds_to_a_small_lead(finish, adviser_for):
    rules = Rules(finish=finish, opening=0, roll_on=False)
    adviser = adviser_for(rules, duel=False)
    game = after(position(rules, 1100, 1000), End("round"))
    small, large = after(game, "523466", "k5"), after(game, "111134", "k1111")
    assert [advised(adviser, each)["do"] for each in (small, large)] == ["throw", "bank"]
    # After that bank B needs 1,250 in one turn.
    passes = float(adviser.model.reach(25, adviser.model.hand(6, False)))
    assert adviser.chances(large) == pytest.approx([1 - passes, passes])


def test_the_target_wins_at_once_in_a_called_last_round(adviser_for):
    game = after(position(Rules(), 9950, 9900), End("round"))
    assert adviser_for(Rules(), duel=False).chances(game)[0] > 1 - 1440 / 46656 - 0.001


def test_a_player_alone_plays_a_called_last_round_for_the_score(adviser_for):
    game = after(position(Rules(), 1000), End("round"), "123466", "k1")
    assert advised(adviser_for(Rules(), duel=False), game)["do"] == "throw"


def test_the_last_of_fixed_rounds_is_played_to_win_or_alone_for_the_score(adviser_for):
    rules = Rules(rounds=1, opening=0)
    adviser = adviser_for(rules, duel=False)
    behind = after(new_game(["A", "B"], rules), Score(650), "666234", "k666")
    assert (advised(adviser, behind)["do"], adviser.plan(behind).basis) == ("throw", "duel")
    assert adviser.chances(behind)[1] == pytest.approx(
        float(adviser.model.reach(2, adviser.model.hand(3, False)))
    )
    assert advised(adviser, after(new_game(["A"], rules), "123466", "k1"))["do"] == "throw"


def test_dice_that_may_join_a_triple_bust_less_often(adviser_for):
    rules = Rules(of_a_kind=(2, 4, 8), add_to_alike=True)
    advice = advised(adviser_for(rules, duel=False), after(position(rules, 0, 0), "444236"))
    assert advice["keeps"][0]["bust"] == pytest.approx((3**3 - 3) / 216)


@pytest.mark.parametrize(
    ("changes", "move"),
    [
        ({"finish": "round"}, Score(0)),
        ({"blank_penalty": 500}, Score(0)),
        ({}, Adjust(1, 200)),
        ({"below_zero": True}, Adjust(0, -200)),
    ],
    ids=str,
)
def test_what_the_duel_does_not_know_is_called_an_estimate(changes, move, adviser_for):
    rules = replace(SHORT, **changes)
    assert advised(adviser_for(rules), play(position(rules, 0, None), move))["basis"] == "estimate"


def test_a_penalty_in_sight_makes_a_player_bank_sooner(adviser_for):
    rules = replace(SHORT, three_busts=1000)
    calm, wary = (after(position(rules, 1000, 500, busts=busts), "112346", "k11") for busts in (0, 2))
    adviser = adviser_for(rules)
    assert [advised(adviser, game)["do"] for game in (calm, wary)] == ["throw", "bank"]
    assert advised(adviser, wary)["basis"] == "estimate"


def test_chances_follow_the_totals_and_leave_out_who_left(adviser_for):
    game = play(position(SHORT, 500, 1900, 1700, 1650), Leave(1))
    wins = adviser_for(SHORT).chances(game)
    assert wins[1] == 0 < wins[0] < wins[3] < wins[2]
    assert sum(wins) == pytest.approx(1)


def test_the_review_puts_the_costliest_decision_first(adviser_for):
    game, decisions = position(SHORT, 1500, 1000), []
    moves = [Roll("123466"), Keep("1"), Bank(), Roll("111234"), Keep("111"), Roll("234")]
    for move in moves:
        decisions.append((game, move))
        game = play(game, move)
    found = review(adviser_for(SHORT), decisions)
    assert mistake_text(found[0]).startswith(
        "With 1,000 on the sheet, B kept 1 1 1 from 1 1 1 2 3 4 and threw 3 dice: banking 1,000 wins 100% of"
    )
    costs = [mistake.cost[0] for mistake in found]
    assert (found[0].game.player, costs) == (1, sorted(costs, reverse=True))
    bust_and_lose = 60 / 216 * adviser_for(SHORT).chances(game)[0]
    assert bust_and_lose < costs[0] < bust_and_lose + 0.001  # forced hot dice add a little risk


def test_the_review_faults_no_close_call(adviser_for):
    adviser, game = adviser_for(SHORT), after(position(SHORT, 500, 1000), "333246", "k333")
    (decision,) = beside_the_best(adviser, [(game, Bank())])
    assert 0.01 < decision.cost[0] < 0.05
    assert review(adviser, [(game, Bank())]) == []


@pytest.mark.parametrize("finish", ["first", "race", "exact"])
@settings(max_examples=4, phases=[Phase.generate])
@given(data=st.data(), duel=st.booleans(), players=st.sampled_from(["AB", "ABC", "A"]), chance=CHANCE)
def test_advice_is_legal_throughout_and_leaves_nothing_to_review(
    finish, adviser_for, data, duel, players, chance
):
    opening, dice = st.sampled_from([500, 0]), st.sampled_from([5, 6])
    rules = data.draw(house_rules(finish=finish, target=600, rounds=0, opening=opening, dice=dice))
    adviser, game, decisions = adviser_for(rules, duel), new_game(list(players), rules), []
    while game.winner is None and len(decisions) < 100:
        wins = adviser.chances(game)
        assert wins is None or (min(wins) >= 0 and sum(wins) == pytest.approx(1))
        move = Join("D") if len(decisions) == 9 else followed(advised(adviser, game), game, chance)
        decisions.append((game, move))
        game = play(game, move)
    assert all(each.made.worth == each.best.worth for each in beside_the_best(adviser, decisions))


def followed(advice, game, chance):
    if advice["keep"]:
        return Keep(**advice["keep"])
    if advice["do"] == "bank":
        return Bank()
    if advice["do"] == "roll_on":
        return random_roll(chance, game.roll_on.dice, game.roll_on.odd)
    return random_roll(chance, game.dice_to_roll, game.odd_free)
