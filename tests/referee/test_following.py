"""Play is followed with no taps, and the table asks where it cannot tell."""

import random
from dataclasses import replace

import pytest

from companion.rules import PRESETS, Rules
from companion.words import say
from tests.kit.simulated_table import RED, true_throws
from tests.kit.tabletop import kept, observation, observed
from tests.kit.wording import says

BUST = "223346"
SEATS = (0, 120, 240)


@pytest.mark.parametrize(
    ("throws", "state", "inference"),
    [
        ([BUST, "123446"], ([0, 0, 0], "B", 100), "B began a new turn"),
        (["156634", "12234"], ([0, 0, 0], "A", 200), "A kept 1 and threw on"),
        (["111555", "123446"], ([0, 0, 0], "A", 1600), "A kept 1 1 1 5 5 5 and threw hot dice"),
        (["444536", "123446"], ([450, 0, 0], "B", 100), "A kept 4 4 4 5 and banked 450; B began a new turn"),
        (["444236", "123"], ([0, 0, 0], "A", 500), "A kept 4 4 4 and threw on"),
    ],
)
def test_the_number_of_dice_says_what_happened(top, throws, state, inference):
    for dice in throws:
        top.see(dice)
    assert (top.state, top.view["inference"]["text"], top.question) == (state, inference, None)


def test_after_a_bank_the_dice_left_roll_on_and_all_the_dice_start_from_nothing(top):
    top.type("156634")
    top.tap("bank")
    assert top.called("call.offer", name="B", points=150, count=4)
    top.type("1234")
    assert top.state == ([150, 0, 0], "B", 250)
    top.tap("bank")
    top.type("123446")
    assert top.state == ([150, 250, 0], "C", 100)


def test_the_keep_is_the_one_tapped_else_the_one_in_view(top):
    top.see("156634")
    top.see("12234", lying="5")
    assert top.view["turn_points"] == 50
    top.see("1556", lying="51")
    top.tap("keep", throw=3, dice=[5])
    top.see("123", lying="511")
    assert top.view["turn_points"] == 200


@pytest.mark.parametrize(
    ("grabs", "points"), [([[1], [0, 2, 3, 4, 5]], 50), ([[2, 3], [0, 4, 5], [1]], 50), ([], 100)]
)
def test_a_keep_out_of_view_is_known_by_how_it_was_lifted(top, grabs, points):
    dice = top.see("152346").dice
    top.see("12344", grabs=tuple(tuple(dice[n].track for n in grab) for grab in grabs))
    assert (top.question, top.view["turn_points"]) == (None, points)


def test_a_kept_die_that_the_tracker_takes_for_thrown_derails_nothing(top):
    top.see("444236")
    top.see([*"235", observed(4, thrown=0.85)], lying="44")
    assert (top.state, top.question) == (([0, 0, 0], "A", 450), None)


def test_a_kept_die_that_is_knocked_over_is_not_thrown(top):
    one = top.see("112466").dice[0]
    top.see([*"2345", observed(3, thrown=0.3, earlier=one.track)], lying="1")
    assert top.state == ([0, 0, 0], "A", 250)


def test_a_kept_die_that_is_knocked_over_counts_as_what_it_showed(top):
    five = top.see("152466").dice[1]
    top.see([*"13336", observed(1, thrown=0.3, earlier=five.track)])
    assert top.view["turn_points"] == 50


def test_a_likely_throw_is_not_left_out_in_silence(top):
    top.see("123446")
    top.see([observed(face, thrown=0.97) for face in "26"], lying="1")
    assert top.question


def test_dice_that_were_only_slid_are_no_throw_and_no_step_to_undo(top):
    top.see("112466")
    before = top.table.snapshot()
    top.see([observed(1, thrown=0.3), observed(1, thrown=0.2)], lying="2466")
    assert top.table.snapshot() == before


def test_a_corrected_die_is_still_known_when_it_stays(top):
    die = top.see("123446").dice[1]
    top.correct(1, 2, to=5)
    top.see([*"12344", replace(die, thrown=0.0)])
    assert (top.question, top.view["turn_points"]) == (None, 50)


def test_an_alternative_is_one_tap_away(top):
    top.type("111555", "123446")
    top.press(top.view["inference"]["alternatives"][0])
    assert top.state == ([1100, 0, 0], "B", 100)
    top.press(top.view["inference"]["alternatives"][0])
    assert top.state == ([0, 0, 0], "A", 1600)
    top.press(top.view["inference"]["alternatives"][-1])
    assert (top.state[:2], list(top.throws())) == (([0, 0, 0], "A"), [1])


def test_hot_dice_that_may_be_banked_are_taken_as_thrown_and_later_throws_revise_that(top):
    top.start("AB", preset="farkle", opening=0)
    for side in (0, 180):
        top.see(BUST, side=side)
    top.see("111555", side=0)
    top.see("123446")
    assert (top.state, top.question) == (([0, 0], "A", 2600), None)
    assert top.called("call.hot")
    top.see("12344", side=180, lying="1")
    assert top.state == ([2500, 0], "B", 200)
    assert says(top.view["changed"], "notice.change_of_mind")
    assert says(top.view["changed"], "story.kept_banked", name="A", points=2500)
    assert says(top.view["changed"], "dice", dice=(1, 1, 1, 5, 5, 5))


def test_with_no_sides_farkle_does_not_ask_about_hot_dice(top):
    top.start(preset="farkle")
    for throw in true_throws(random.Random(1), PRESETS["farkle"], most=100, arms=False):
        top.table.see(throw.seen)
        assert not top.asks("ask.hot_dice")


@pytest.mark.parametrize("tapped", [True, False])
def test_a_photo_may_show_the_kept_dice_too(top, tapped):
    top.start("AB", preset="farkle")
    for _ in "AB":
        top.tap("score", points=500)
    top.see("112356", photo=True, asked_for=True)
    if tapped:
        top.tap("keep", throw=1, dice=[1])
    top.see("124556", photo=True, asked_for=True)
    if not tapped:
        top.press(top.view["inference"]["alternatives"][0])
    faces = sorted(die["value"] for die in top.view["throw"]["dice"])
    assert top.state[:2] == ([500, 500], "A")
    assert faces == [2, 4, 5, 5, 6] if tapped else len(faces) < 6


def test_the_same_photo_twice_is_one_throw(top):
    photo = top.see("112356", photo=True, asked_for=True)
    top.table.see(replace(photo, id=-1))
    assert len(top.throws()) == 1
    assert says(top.view["notice"], "notice.counted_already")


def test_a_winning_bank_is_offered_and_a_next_throw_takes_it(top):
    top.start(target=1000)
    top.type("111234")
    assert top.called("call.can_win", name="A", points=1000)
    top.see(BUST)
    top.see("123446")
    assert (top.view["winner"], top.question, top.state[0]) == (0, None, [1000, 0, 0])


def test_a_missing_die_is_asked_about_and_play_goes_on(top):
    top.see("22235")
    assert top.asks("ask.unseen_die", seen=5, due=6)
    assert top.question in top.said
    top.see("15", lying="2225")
    assert top.state == ([0, 0, 0], "A", 400)
    top.restart()
    top.tap("add_die", throw=top.view["question"]["throw"]["id"], value=6)
    assert (top.state, top.question) == (([0, 0, 0], "A", 400), None)


def test_a_throw_with_an_unseen_die_is_not_called_a_bust(top):
    top.see("22346")
    assert top.called("call.unseen")
    assert not top.called("call.bust")


def test_a_count_that_disagrees_with_a_tapped_keep_is_asked_about(top):
    top.type("156634")
    top.tap("keep", throw=1, dice=[1])
    top.see("1234")
    top.answer("keep")
    assert (top.state, top.question) == (([0, 0, 0], "A", 250), None)


def test_a_cocked_die_that_was_read_as_flat_and_thrown_again(top):
    *flat, _ = top.see("223364").dice
    top.see(["1", *(replace(die, thrown=0.0) for die in flat)])
    top.answer("thrown_again")
    assert (top.state, top.question) == (([0, 0, 0], "A", 100), None)


def test_a_cocked_die_that_passed_for_throwing_on_is_one_tap_away(top):
    *flat, _ = top.see("111552").dice
    top.see(["3", *(replace(die, thrown=0.0) for die in flat)])
    top.press(
        next(
            each for each in top.view["inference"]["alternatives"] if each["action"]["type"] == "thrown_again"
        )
    )
    assert (top.state, len(top.view["throw"]["dice"])) == (([0, 0, 0], "A", 1100), 6)


def test_a_die_that_looks_cocked_is_asked_about_until_it_is_thrown_again(top):
    top.see([*"22336", observed(4, cocked=0.9)])
    assert top.asks("ask.cocked", face=4)
    top.restart()
    top.answer("set_face")
    assert (top.state, top.question) == (([0, 0, 0], "B", 0), None)
    seen = top.see([*"22336", observed(4, cocked=0.9)])
    top.table.see(replace(seen, revision=1, dice=(*seen.dice[:5], observed(1))))
    assert (top.state, top.question) == (([0, 0, 0], "B", 100), None)


def test_a_turn_that_ends_before_going_down_is_asked_about(top):
    top.start()
    top.see("156634")
    top.see("123446")
    assert top.asks("ask.no_bank", name="A")
    assert top.asks("illegal.opening", name="A", least=1000)
    top.answer("thrower")
    assert (top.state, top.question) == (([0, 0, 0], "B", 100), None)
    top.see("555234")
    top.answer("no_throw", throw=2)
    assert top.state == ([0, 0, 0], "B", 500)


def test_rolling_on_before_going_down_is_asked_about(top):
    top.start()
    top.type("111234")
    top.tap("bank")
    top.see("155")
    assert top.question
    top.answer("no_throw", throw=2)
    assert (top.state, top.question) == (([1000, 0, 0], "B", 0), None)


def test_a_doubtful_die_is_asked_about_only_if_points_hang_on_it(top):
    top.see([*"13446", observed(2, rival=3)])
    assert top.question is None
    assert [die["sure"] for die in top.view["throw"]["dice"]] == [True] * 5 + [False]
    top.see([*"2466", observed(3, rival=5)], lying="1")
    assert top.asks("ask.face", face=3, other=5)
    top.answer("set_face", value=5)
    assert top.state == ([0, 0, 0], "A", 150)


def test_the_next_throw_settles_a_doubt_and_the_change_of_mind_is_told(top):
    top.see([*"22466", observed(3, rival=5)])
    assert (top.state[1], bool(top.question)) == ("B", True)
    top.see("12344", lying="5")
    assert (top.state, top.question) == (([0, 0, 0], "A", 150), None)
    assert says(top.view["changed"], "notice.change_of_mind")
    assert says(top.view["changed"], "story.threw", name="A", dice=[2, 2, 4, 6, 6, 5])
    assert top.view["changed"] in top.said


def test_dice_that_may_have_been_set_down_are_asked_about(top):
    top.see("111553")
    top.see([observed(3, thrown=0.3)], lying="11155")
    assert top.asks("ask.was_thrown", dice=[3])
    top.answer("no_throw")
    assert (top.state, top.question) == (([0, 0, 0], "A", 1100), None)


@pytest.mark.parametrize("thrown", [0.05, 0.1, 0.2])
def test_dice_that_are_handed_on_with_other_faces_cause_no_question(top, thrown):
    top.see("444236", side=0)
    top.see([observed(face, thrown=thrown) for face in "125"], lying="444", side=0)
    assert (top.state, top.question) == (([0, 0, 0], "A", 400), None)
    top.see("134", lying="444", side=120)
    assert (top.state, top.question) == (([400, 0, 0], "B", 500), None)


def test_a_throw_that_may_be_a_close_neighbours_first_is_asked_about(top):
    """A wrong guess here would move every later turn by a seat."""
    top.see("444136", side=85)
    top.see("25", lying="4441", side=95)
    assert top.question == "Did A throw on, or did B roll on?"


def test_throwing_on_with_little_at_stake_in_the_first_round_is_not_asked_about(top):
    top.see("124466", side=85)
    top.see("12344", lying="1", side=95)
    assert (top.state, top.question) == (([0, 0, 0], "A", 200), None)


def test_a_late_die_revises_the_throw_and_what_was_inferred_from_it(top):
    top.see("444536")
    seen = top.see("12234")
    assert top.called("call.throw", name="A", dice=[1, 2, 2, 3, 4])
    top.table.see(replace(seen, revision=1, dice=(*seen.dice, observed(5))))
    assert top.state == ([450, 0, 0], "B", 150)
    assert not top.called("call.throw", name="A", dice=[1, 2, 2, 3, 4])


def test_the_roll_on_button_works_before_the_throw(top):
    top.type("444236")
    assert says(top.view["roll_on"]["label"], "roll_on.offer", name="B", points=400, count=3)
    top.press(top.view["roll_on"])
    assert top.table.free_dice() == (3, False)
    top.type("123")
    assert top.state == ([400, 0, 0], "B", 500)


def test_the_roll_on_button_works_after_a_bust(top):
    top.type("444236", "234")
    assert top.state == ([0, 0, 0], "B", 0)
    top.press(top.view["rolled_on"])
    assert top.state == ([400, 0, 0], "C", 0)
    assert top.called("call.roll_on", name="B", points=400, dice=[2, 3, 4])
    assert top.called("call.bust")


def teach_seats(top, sides=SEATS):
    for side in sides * 2:
        top.see("123446", side=side)
        top.see("23446", side=side, lying="1")
    top.see("444236", side=sides[0])


@pytest.mark.parametrize(
    ("sides", "side", "thrower"),
    [
        (SEATS, 110, "B"),
        (SEATS, 350, "A"),
        (SEATS, 240, "A"),
        ((0, 5, 240), 8, "A"),
        ((None,) * 3, None, "A"),
    ],
)
def test_the_arm_says_who_threw_the_dice_that_were_left(top, sides, side, thrower):
    teach_seats(top, sides)
    top.see("123", side=side, lying="444")
    assert top.state[1] == thrower


def test_a_roll_on_is_seen_in_the_first_round(top):
    top.see("444236", side=0)
    top.see("123", side=120, lying="444")
    assert (top.state, top.question) == (([400, 0, 0], "B", 500), None)


def test_a_missed_roll_on_does_not_shift_later_turns_by_a_seat(top):
    teach_seats(top)
    top.see("234", lying="444")
    assert top.state == ([0, 0, 0], "B", 0)
    top.see("123446", side=240)
    top.see("12344", side=240, lying="1")
    assert (top.state, top.question) == (([400, 0, 0], "C", 200), None)


def test_the_next_players_throw_with_a_die_on_the_floor_is_not_taken_for_a_poor_roll_on(top):
    teach_seats(top)
    top.correct(13, 2, to=5)
    top.see("12346", side=120)
    assert (top.state[:2], top.view["question"]["add_die"]) == (([450, 0, 0], "B"), True)


def test_scattered_throws_teach_no_side(top):
    for n in range(18):
        top.see("123446", side=n * 137 % 360)
        top.see("23446", side=n * 59 % 360, lying="1")
    top.see("444236")
    before = top.state[:2]
    for side in range(0, 360, 30):
        top.see("123", side=side, lying="444")
        assert top.state[:2] == before
        top.tap("undo")
        top.table.trust_camera()  # so many undone throws would otherwise stop it


def test_a_throw_out_of_turn_is_caught(top):
    teach_seats(top)
    top.tap("bank")
    top.see("123446", side=240)
    top.see("12344", side=240, lying="1")
    assert (top.state, bool(top.question)) == (([400, 0, 0], "C", 200), True)


def test_a_bank_that_is_unlike_this_table_is_asked_about(top):
    top.see("123446")
    top.see("523446")
    assert top.asks("ask.small_bank", name="A", points=100)
    top.answer("edit_score")
    assert (top.state, top.question) == (([0, 0, 0], "B", 50), None)


def test_dice_that_plainly_lie_still_are_not_counted_as_thrown_to_hide_a_missed_throw(top):
    top.see("223466")
    top.see("1146", lying="15")
    assert top.asks("ask.missed_throw", dice=[1, 1, 4, 6])


def test_a_missed_throw_is_asked_about_and_can_be_typed_in(top):
    top.see("123446")
    top.see("52", lying="1222")
    assert top.view["question"]["missed_throw"]
    top.tap("missed_throw", dice="22234", before=2)
    assert (top.state, top.question) == (([0, 0, 0], "A", 350), None)


def test_a_throw_that_is_reported_twice_counts_once(top):
    seen = top.see("444236")
    top.table.see(observation([replace(die, track=-die.track) for die in seen.dice]))
    assert (top.state, top.question) == (([0, 0, 0], "A", 400), None)


def test_the_odd_die_is_known_by_its_colour_even_alone(top):
    top.start(preset="five-dice", opening=0)
    top.see([*"2225", observed(3, colour=RED)])
    assert [die["odd"] for die in top.view["throw"]["dice"]] == [False] * 4 + [True]
    top.see([observed(5, colour=(30.0, 50.0, 35.0)), *kept("2225")])
    assert top.state == ([0, 0, 0], "A", 350)


def test_an_odd_die_that_cannot_be_told_is_asked_about_and_a_tap_corrects_it(top):
    top.start(preset="five-dice", opening=0)
    top.see("12345")
    assert top.asks("ask.odd_die")
    top.answer("set_odd", die=top.die(1, 5)["die"])
    assert (top.state[2], top.question) == (200, None)
    top.tap("set_odd", **top.die(1, 1))
    assert top.state[2] == 250


def test_after_a_gap_the_thrower_and_points_are_confirmed(top):
    top.type("156634")
    top.table.gap(say("gap.camera_back"))
    assert says(top.view["confirm"], "gap.camera_back")
    assert says(top.view["confirm"], "summary.in_turn", name="A", points=150)
    assert top.view["confirm"] in top.said
    top.tap("confirm")
    assert top.view["confirm"] is None


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_is_followed_under_every_preset(top, preset):
    rules = Rules.from_dict({"preset": preset, "target": 3000})
    top.start(**rules.to_dict())
    for throw in true_throws(random.Random(preset), rules, most=40):
        top.table.see(throw.seen)
    assert (top.table.game.players, top.table.game.player) == (throw.game.players, throw.game.player)
