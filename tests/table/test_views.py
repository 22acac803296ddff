"""What the table's screen is told: groups, moments, results and the score pad."""

import pytest

from companion.words import say
from tests.kit.wording import says


def groups(top):
    throw = top.view["throw"]
    faces = [die["value"] for die in throw["dice"]]
    return [("".join(str(faces[n]) for n in group["places"]), group["points"]) for group in throw["groups"]]


def banners(top):
    return [call["banner"] for call in top.view["calls"] if call["banner"]]


@pytest.mark.parametrize(
    ("dice", "rules", "expected", "next_throw"),
    [
        ("414542", {}, [("444", 400), ("1", 100), ("5", 50)], 1),
        ("111123", {}, [("111", 1000), ("1", 100)], 2),
        ("223346", {}, [], 6),
        ("654321", {"preset": "farkle"}, [("123456", 1500)], 6),
        ("115533", {"preset": "farkle"}, [("113355", 1500)], 6),
    ],
)
def test_a_throw_is_shown_as_the_groups_that_score(top, dice, rules, expected, next_throw):
    top.start(**rules)
    top.type(dice)
    assert (groups(top), top.view["next_throw"]) == (expected, next_throw)


def test_the_groups_follow_a_chosen_keep_and_the_odd_die(top):
    top.start(preset="five-dice", opening=0)
    top.tap("throw", dice="44123", odd=4)
    assert groups(top) == [("44", 400), ("1", 100)]
    top.tap("keep", throw=top.view["throw"]["id"], dice=[1])
    assert (groups(top), top.view["next_throw"]) == ([("1", 100)], 4)


def test_the_caller_says_what_a_throw_is_worth(top):
    top.type("123446", "55234")
    first, second = (call["text"] for call in top.view["calls"] if call["kind"] == "throw")
    assert says(first, "call.throw", name="A", dice=[1, 2, 3, 4, 4, 6])
    assert says(first, "call.worth", points=100)
    assert says(second, "call.worth_more", points=100, stake=200)


def test_hot_dice_are_cheered_as_they_land(top):
    top.type("111555")
    assert banners(top) == [say("call.hot")]


def test_a_new_leader_and_a_long_chain_are_moments(top):
    top.tap("score", points=500, left=3)
    assert banners(top) == [say("moment.bank", name="A", points=500)]
    for points in (600, 700):
        top.tap("score", points=points, left=3, rolled_on=True)
    top.tap("roll_on")
    top.type("123")
    cheers = [call["banner"] for call in top.view["calls"] if call["kind"] in ("lead", "chain")]
    assert cheers == [*(say("call.lead", name=name) for name in "BC"), say("call.chain", count=3)]
    assert [player["leads"] for player in top.view["players"]] == [False, False, True]


def test_a_win_has_its_placings_its_reason_and_the_turns_to_remember(top):
    top.start(opening=0, winning_kind=6)
    top.type("444236", "236")
    top.tap("score", points=900)
    top.type("222222")
    results = top.view["results"]
    assert (results["why"], results["placings"]) == (say("results.alike", alike=6), [2, 1, 0])
    assert [(each["title"], each["name"], each["points"]) for each in results["records"]] == [
        (say("results.best_turn"), "B", 900),
        (say("results.worst_bust", bust="bust"), "A", 400),
    ]


def test_a_bust_does_not_hide_what_a_player_needs_to_go_down(top):
    top.start(three_busts=500)
    top.tap("score", points=0)
    note = top.view["players"][0]["note"]
    assert says(note, "seat.not_down", points=1000) and says(note, "seat.busts", count=1)
    top.type("156634")
    assert top.view["bank"]["why_not"] == say("bank.to_go_down", points=850)


def test_the_pad_starts_at_the_least_that_counts_and_offers_a_roll_on_to_one_who_is_down(top):
    top.start("AB")
    assert top.view["pad"]["scores"][:2] == [1000, 1050]
    top.tap("score", points=1000)
    assert top.view["pad"]["roll_on"] is None
    top.tap("score", points=1200)
    offer = top.view["pad"]["roll_on"]
    assert (offer["player"], offer["points"], top.view["pad"]["scores"][0]) == (0, 1200, 50)
    top.tap("roll_on", dice=2)
    assert (top.view["next_throw"], top.view["pad"]["scores"][0], top.view["changed"]) == (2, 1250, None)


def briefly(top):
    return [call["brief"] for call in top.view["calls"] if call["brief"] and not call["rewritten"]]


def test_the_brief_call_reads_no_faces_and_offers_a_roll_on_only_after_the_bank(top):
    top.type("123446", "44423")
    assert briefly(top) == ["A: 100.", "400, makes 500."]
    assert top.view["roll_on"]["label"] == "B: roll on 500 with 2 dice?"
    top.tap("bank")
    assert briefly(top)[2:] == ["A banks 500.", "B, roll on?"]
    top.tap("roll_on")
    top.type("23")
    assert briefly(top)[2:] == ["A banks 500.", "Bust for B!"]


def test_play_that_a_correction_rewrote_is_not_called_again(top):
    for dice in ("123446", "223345"):
        top.type(dice)
        top.tap("bank")
    top.type("123346")
    top.correct(1, 1, to=5)
    assert "A banks 50." in [call["brief"] for call in top.view["calls"] if call["rewritten"]]
    assert briefly(top) == [top.view["changed"], "C: 100."]


def test_a_bank_for_less_than_hot_dice_says_what_it_keeps(top):
    top.type("111234", "115")
    assert (top.view["at_stake"], top.view["bank"]["points"]) == (1250, 1200)
    assert top.view["bank"]["why_less"] == "keeping only 1 1"


@pytest.mark.parametrize(
    ("preset", "named"),
    [
        ("classic", {"Straight": [1000]}),
        ("five-dice", {}),
        ("diez-mil", {"Straight from 1 to 5": [500], "Straight from 2 to 6": [500]}),
        (
            "farkle",
            {"4 alike": [1000], "5 alike": [2000], "6 alike": [3000], "Straight": [1500]}
            | {"Three pairs": [1500], "Four alike and a pair": [1500], "Two triples": [2500]},
        ),
    ],
)
def test_the_pad_has_a_key_for_each_group_that_the_rules_allow(top, preset, named):
    top.start(preset=preset)
    keys = [(key["title"], [each["points"] for each in key["addends"]]) for key in top.view["pad"]["keys"]]
    three_ones = 300 if preset == "farkle" else 1000
    assert keys[:8] == [(None, [points]) for points in (100, 50, three_ones, 200, 300, 400, 500, 600)]
    assert dict(keys[8:]) == named


def test_a_pad_key_whose_points_depend_on_the_face_offers_each_face(top):
    top.start(of_a_kind=[2, 4, 8], full_house=250, blank_throw=500)
    keys = {key["title"]: [each["points"] for each in key["addends"]] for key in top.view["pad"]["keys"]}
    assert keys["4 alike"] == [2000, 400, 600, 800, 1000, 1200]
    assert keys["Full house"] == [1250, 450, 550, 650, 750, 850]
    assert keys["Nothing scores"] == [500]


def test_ending_early_says_who_would_win_with_and_without_the_points_in_hand(top):
    assert top.view["ways_to_end"]["why_not"] and top.view["ways_to_end"]["now"] is None
    top.tap("score", points=300)
    top.type("444236")
    assert top.view["ways_to_end"] == {
        "why_not": None,
        "after_round": True,
        "now": "A wins with 300. B's 400 at stake do not count.",
        "after_bank": "B wins with 400.",
    }
    top.tap("end_game", when="round")
    assert top.called("call.last_round", points=300) and not top.view["ways_to_end"]["after_round"]
    top.tap("end_game", when="now")
    assert top.called("call.win", name="A", total=300)
    assert top.view["results"]["why"] == say("results.ended_early")


def test_a_win_and_new_game_show_how_these_players_stand(top):
    top.win("A", "B")
    top.win("A", "B", scores=(0, 1000))
    top.win("B", "A")
    standings = top.view["results"]["standings"]
    assert [(player["name"], player["wins"]) for player in standings["players"]] == [("B", 2), ("A", 1)]
    assert top.table.archive.setup()["standings"] == standings


def test_a_change_of_seats_says_that_it_waits_for_the_next_round(top):
    top.tap("score", points=300)
    top.tap("seats", order=[0, 2, 1])
    assert top.view["notes"] == ["From the next round: A, C, B."]
    assert briefly(top)[-1] == top.view["notes"][0]
