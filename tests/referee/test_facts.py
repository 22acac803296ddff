"""What players tap is a fact, and what the referee makes up is shown as a guess."""

import json
import threading
from dataclasses import replace

import pytest

from companion.table import Stale, WouldChange
from companion.words import say
from tests.kit.tabletop import observation, observed
from tests.kit.wording import refused, says

BUST = "223346"


def bank(top, *throws):
    top.type(*throws)
    top.tap("bank")


def turns(top):
    return [("ABC"[turn["player"]], turn["points"]) for turn in top.table.archive.sheet()["turns"]]


def against_computer(top, **start):
    top.tap("start", **{"players": ["A", "B"], "rules": {"opening": 0}, "computers": [None, "easy"]} | start)


def computer_plays(top):
    top.tap("computer_plays", seen=top.table.snapshot()["state"], whole_turn=True)


# Typed play.


def test_throwing_on_and_on_banks_nothing(top):
    top.start()
    top.type("111234", "115", "244161", "3363", "5")
    assert (top.state, top.question) == (([0, 0, 0], "A", 1800), None)


def test_hot_dice_that_may_be_banked_are_thrown_by_the_same_player(top):
    top.start(preset="farkle")
    top.type("113533", "222416")
    assert top.state == ([0, 0, 0], "A", 850)


def test_the_page_is_told_what_each_count_of_typed_dice_will_state(top):
    top.type("156634")
    offered = {each["label"]: each for each in top.view["next_throws"] if each["dice"] == 5}
    top.tap("throw", dice="12234", story=offered["A kept 5 and threw on"]["story"])
    assert top.state == ([0, 0, 0], "A", 150)


@pytest.mark.parametrize("dice", ["123", "1234566"])
def test_typed_dice_that_fit_nothing_are_refused_and_nothing_is_made_up(top, dice):
    top.type("156634")
    with refused("count", typed=len(dice)):
        top.type(dice)
    assert (top.state, top.question) == (([0, 0, 0], "A", 150), None)


@pytest.mark.parametrize("typed", [True, False])
def test_a_few_dice_after_a_typed_score_are_a_roll_on(top, typed):
    top.tap("score", points=500)
    top.restart()
    (top.type if typed else top.see)("115")
    assert (top.state, top.question) == (([500, 0, 0], "B", 750), None)


def test_the_roll_on_after_a_typed_score_passes_a_skipped_player_and_is_one_step_to_undo(top):
    top.tap("score", points=500)
    top.tap("skip")
    assert top.view["pad"]["roll_on"]["player"] == 2
    top.tap("roll_on", dice=3)
    assert (top.state, top.view["dice_to_roll"]) == (([500, 0, 0], "C", 500), 3)
    top.tap("undo")
    assert top.view["pad"]["roll_on"]["player"] == 2


def test_the_dice_left_go_with_the_score_so_that_a_computer_neither_plays_early_nor_splits_an_undo(top):
    against_computer(top)
    assert top.view["pad"]["asks_dice_left"]
    top.tap("score", points=500, left=4)
    computer_plays(top)
    top.tap("undo")
    assert top.state == ([0, 0], "A", 0)


def test_undo_stops_at_a_head_start_and_a_computers_opening_turn(top):
    against_computer(top, computers=["easy", None], head_starts=[0, 2000])
    computer_plays(top)
    assert top.view["undo"] is None
    top.tap("score", points=300)
    top.tap("undo")
    assert (top.state[0][1], top.state[1], bool(top.view["redo"])) == (2000, "B", True)


# Corrections.


def test_a_bust_that_becomes_hot_dice_takes_no_tapped_turn_from_the_next_player(top):
    top.type("111552", "3")
    bank(top, "111234")
    top.tap("skip")
    bank(top, "122346")
    bank(top, "555236")
    top.correct(2, 3, to=1)
    assert (top.state[0], top.previewed) == ([100, 1500, 0], None)
    assert (top.asks("ask.unfit", name="A"), top.view["question"]["about"]) == (True, "A, turn 1")
    top.answer("edit_score", points=1200)
    assert (top.state[0], top.question) == ([1300, 1500, 0], None)


def test_a_typed_bust_that_scores_after_all_is_not_banked_for_its_player(top):
    top.type(BUST, "523446")
    top.correct(1, 2, to=1)
    assert (top.state, top.asks("ask.unfit", name="A")) == (([0, 0, 0], "B", 50), True)
    top.answer("edit_score", points=100)
    assert (top.state, top.question) == (([100, 0, 0], "B", 50), None)


@pytest.mark.parametrize("has_thrown", [True, False])
def test_a_corrected_keep_leaves_the_dice_that_were_rolled_on(top, has_thrown):
    top.type("155234")
    top.tap("roll_on")
    if has_thrown:
        bank(top, "146")
    top.correct(1, 2, to=1)
    assert sorted(die["value"] for die in top.throws()[1]["dice"] if die["kept"]) == [1, 1, 5]
    assert (top.state[0], top.question) == ([250, 350 if has_thrown else 0, 0], None)


def test_a_missed_throw_that_spoils_the_next_roll_on_is_asked_about(top):
    top.type("222166")
    top.tap("roll_on")
    bank(top, "31")
    top.tap("missed_throw", dice="15", after=1)
    assert (top.state[0][1], top.asks("ask.unfit", name="B")) == (400, True)
    assert sorted(die["value"] for die in top.throws()[2]["dice"]) == [1, 3]


def test_a_correction_makes_up_no_throw_to_give_the_next_turn_away(top):
    top.start("AB", opening=500)
    top.see(BUST)
    for dice in "333556", "5", "136244", "45124", "544236", "45652", "511", "131645", BUST:
        top.see(dice)
    before = turns(top)
    top.correct(2, 5, to=2)
    assert (turns(top), top.asks("ask.unfit", name="B")) == (before, True)


def test_what_a_correction_does_to_other_turns_is_shown_first_and_they_can_be_kept(top):
    for dice in "444236", "123", "52":
        bank(top, dice)
    state, action = top.table.snapshot()["state"], {"type": "edit_score", "turn": 1, "points": 600}
    with pytest.raises(WouldChange) as preview:
        top.table.tap(action, state)
    assert preview.value.changes[:2] == ["B's turn of 500 becomes 700.", "C's turn of 550 becomes 750."]
    assert top.state[0] == [400, 500, 550]
    top.table.tap(action | {"other_turns": "keep"}, state)
    assert (top.state[0], top.question) == ([600, 500, 550], None)


def test_turns_that_the_camera_guessed_may_move_or_be_kept(top):
    for dice in "111552", "3", "222346", "234", BUST:
        top.see(dice)
    top.correct(2, 3, to=1)
    assert turns(top) == [("A", 0), ("B", 0)]
    assert says(top.previewed[0], "preview.moved", name="A")
    top.tap("undo")
    top.correct(2, 3, to=1, other_turns="keep")
    assert (turns(top), top.asks("ask.unfit", name="A")) == ([("A", 0), ("B", 0), ("C", 0)], True)


def test_a_correction_to_the_next_throw_never_changes_a_tapped_bank(top):
    bank(top, "511322")
    top.type("651361")
    top.tap("remove_die", **top.die(2, 3))
    assert (top.state[0][0], top.asks("ask.unfit", name="B")) == (250, True)


def test_correcting_a_past_game_makes_no_tap_at_the_live_table_stale(top):
    bank(top, "444236")
    top.start(opening=0)
    state = top.table.snapshot()["state"]
    top.correct(1, 2, to=5, game=1)
    top.table.tap({"type": "score", "points": 500}, state)
    assert top.state[0] == [500, 0, 0]
    with pytest.raises(Stale):
        top.table.tap({"type": "undo", "game": 1}, state)


def test_a_computers_throw_that_is_given_to_a_person_leaves_no_endless_question(top):
    against_computer(top, rules={"preset": "zilch-online"})
    top.tap("score", points=300)
    computer_plays(top)
    for throw in top.throws():
        top.tap("thrower", throw=throw, player=0)
        for _ in range(3):
            if top.question:
                top.press(top.view["question"]["answers"][0])
        assert (top.question, top.throws()[throw]["player"] in (0, None)) == (None, True)


def test_the_camera_is_not_kept_waiting_by_a_correction_and_its_throws_keep_their_order(top):
    correcting, done = threading.Event(), threading.Event()

    def take_long(game, strength):
        correcting.set()
        assert done.wait(60)
        return choose(game, strength)

    against_computer(top)
    top.tap("score", points=300)
    choose, top.table._live.choose = top.table._live.choose, take_long
    busy = threading.Thread(target=computer_plays, args=[top])
    busy.start()
    assert correcting.wait(60)
    for dice in "152346", "12346":
        top.see(dice)
    done.set()
    busy.join()
    top.restart()
    assert [len(throw["dice"]) for throw in top.throws().values()][-2:] == [6, 5]


# The camera and photos.


def test_dice_that_still_lie_there_after_a_restart_are_counted_already_whatever_their_measured_size(top):
    seen = top.see([observed(face, place=(12.0 + 2 * n, 9.0)) for n, face in enumerate("113446")], edge=40.0)
    top.restart()
    again = [replace(die, track=-die.track, place=(die.place[0] / 1.1, 9 / 1.1)) for die in seen.dice]
    top.table.see(observation(again, edge=44.0, asked_for=True))
    assert (top.state, top.view["notice"]) == (([0, 0, 0], "A", 200), say("notice.counted_already"))


def test_a_second_look_never_changes_what_was_banked(top):
    seen = top.see("111346")
    top.tap("bank")
    top.table.see(replace(seen, revision=1, dice=(*seen.dice[:5], observed(5))))
    assert top.state == ([1000, 0, 0], "B", 0)


def test_a_die_on_the_floor_stays_the_question_when_the_next_throw_shows_that_it_scored(top):
    top.see("22556")
    top.see("612")
    assert top.asks("ask.unseen_die", seen=5, due=6)
    top.tap("add_die", throw=1, value=1)
    assert (top.state, top.question) == (([0, 0, 0], "A", 300), None)


def test_dice_that_rolled_unread_are_asked_about_even_where_a_bank_would_fit(top):
    top.see("444236")
    top.see([observed(4, thrown=0.1)], missed=0.6)
    top.see("123446")
    assert top.asks("ask.unread_bank", name="A", points=400)
    top.answer("edit_score", points=0)
    assert (top.state, top.question) == (([0, 0, 0], "B", 100), None)


def test_points_that_rest_on_a_stand_in_are_marked_and_win_nothing_until_someone_answers(top):
    top.start(target=1000)
    top.see("11123")
    top.tap("bank")
    top.restart()
    view = top.view
    assert (view["winner"], view["results"], view["players"][0]["guessed"]) == (None, None, True)
    assert (top.asks("ask.unseen_die"), top.table.archive.games()[0]["winner"]) == (True, None)
    assert json.loads(top.table.files.export_json())["guessed"] == [{"move": 0, "dice": [4]}]
    top.tap("add_die", throw=1, value=6)
    assert (top.view["winner"], top.view["players"][0]["guessed"], top.called("call.win")) == (0, False, True)
    assert "guessed" not in json.loads(top.table.files.export_json())


def test_a_stand_in_sets_off_no_cheer_and_marks_those_who_roll_its_points_on(top):
    top.start(opening=500)
    top.tap("open", player=1)
    top.see("11123")
    top.tap("bank")
    assert not any(call["banner"] for call in top.view["calls"])
    top.see("146")
    top.tap("bank")
    assert [player["guessed"] for player in top.view["players"]] == [True, True, False]
