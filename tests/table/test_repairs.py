"""Putting it right comes out right."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from companion.rules import replay
from companion.table import Refused, Stale
from companion.words import say
from tests.kit.tabletop import Tabletop, observation, observed
from tests.kit.wording import refused, says

BUST = "223346"


def chain(top):
    """A banks 400, B rolls on to 500, C rolls on to 550, and A has thrown again."""
    for dice in ("444236", "123", "52"):
        top.type(dice)
        top.tap("bank")
    top.type("123446")
    assert top.state == ([400, 500, 550], "A", 100)


def see_all(top, *throws):
    for dice in throws:
        top.see(dice)


def test_a_misread_bust_goes_back_to_its_player(top):
    top.type(BUST)
    top.correct(1, 2, to=1)
    assert top.state == ([0, 0, 0], "A", 100)


def test_a_misread_bust_is_banked_if_the_next_player_has_thrown(top):
    see_all(top, BUST, "523446")
    top.correct(1, 2, to=1)
    assert top.state == ([100, 0, 0], "B", 50)
    assert top.called("notice.totals", totals=say("notice.total", name="A", total=100))


@pytest.mark.parametrize(
    ("throws", "correction", "state"),
    [
        (["623456", "111234"], (1, 6, 1), ([0, 0, 0], "A", 2000)),
        (["111552", "3", "222346"], (2, 3, 5), ([0, 0, 0], "A", 1350)),
        (["111552", "3", "222346", "234", BUST], (2, 3, 1), ([0, 0, 0], "C", 0)),
        (["111234", "155", "123446"], (2, 5, 4), ([1150, 0, 0], "B", 100)),
    ],
)
def test_a_guessed_end_of_turn_moves_with_a_corrected_face(top, throws, correction, state):
    see_all(top, *throws)
    top.correct(*correction)
    assert (top.state, top.question) == (state, None)


def test_a_correction_that_spoils_a_count_neither_ends_the_turn_nor_opens_its_player(top):
    top.start()
    see_all(top, "152346", "1346")
    top.correct(1, 5, to=3)
    assert (top.state[:2], top.asks("ask.unfit", name="A")) == (([0, 0, 0], "A"), True)
    for answer in top.view["question"]["answers"]:
        top.press(answer)
        assert not top.view["players"][0]["open"]
        top.tap("undo")
    top.see("155")
    assert top.state[1] == "A"
    top.tap("add_die", throw=2, value=6)
    top.tap("add_die", throw=3, value=6)
    assert (top.state, top.question) == (([0, 0, 0], "A", 400), None)


def test_a_turn_whose_first_throw_becomes_a_bust_is_still_being_played(top):
    see_all(top, "123446", "12344")
    top.correct(1, 1, to=2)
    assert (top.state[1], bool(top.question), list(top.throws())) == ("A", True, [1, 2])


@pytest.mark.parametrize("let_stand", [False, True])
def test_a_correction_in_two_steps_keeps_the_sheet_meanwhile(top, let_stand):
    top.type("222346", "156")
    top.tap("bank")
    top.type("444236", "523446", BUST)
    before = top.state
    top.correct(1, 2, to=3)
    assert says(top.question, "ask.unfit", name="A")
    if let_stand:
        top.answer("edit_score", points=350)
    assert (top.state, list(top.throws())) == (before, [1, 2, 3, 4, 5])
    assert replay(top.table.files.export_json()) == top.table.game
    top.correct(1, 4, to=3)
    if let_stand:
        assert top.state == before
        top.tap("score_by_throws", turn=1)
    assert (top.state, top.question) == (([450, *before[0][1:]], *before[1:]), None)


def test_changing_a_die_and_changing_it_back_restores_the_game(top):
    see_all(top, "123446", "23446", "444236", BUST)
    before = top.table.files.export_json()
    die = top.die(2, 2)
    top.tap("set_face", value=1, **die)
    assert top.state[0][0] == 200
    top.tap("set_face", value=2, **die)
    assert (top.table.files.export_json(), top.question) == (before, None)


def test_confirming_a_thrown_die_leaves_the_keep_that_lies_beside_it(top):
    top.see("152346")
    top.see("52346", lying="5")
    top.correct(2, 5, to=5)
    assert top.view["turn_points"] == 50


def test_a_lesson_goes_with_its_correction():
    top = Tabletop(camera=(camera := Mock()))
    top.start()
    crop = top.see("123446").dice[1].crop
    top.correct(1, 2, to=5)
    top.tap("undo")
    top.tap("redo")
    top.correct(1, 5, to=2)
    assert [call.args for call in camera.teach.call_args_list] == [(crop, 5), (crop, None)] * 2


def test_reading_the_tray_again_undoes_no_correction(top):
    seen = top.see("111346")
    top.correct(1, 3, to=5)
    top.tap("bank")
    top.table.see(replace(seen, revision=1, asked_for=True))
    assert top.state == ([1050, 0, 0], "B", 0)


def test_a_second_look_keeps_an_added_die_and_a_stated_roll_on(top):
    top.see("444236")
    seen = top.see("12")
    top.tap("add_die", throw=2, value=5)
    top.tap("thrower", throw=2, player=1)
    for late in ((), (observed(5),)):
        top.table.see(replace(seen, revision=1, dice=(*seen.dice, *late)))
        assert (top.state, top.question) == (([400, 0, 0], "B", 550), None)


def test_the_camera_does_not_bring_back_a_throw_that_was_undone(top):
    seen = top.see("444236")
    top.tap("undo")
    top.table.see(replace(seen, revision=1))
    assert top.view["throw"] is None
    top.table.see(replace(seen, revision=2, asked_for=True))
    assert top.state[2] == 400


def test_dice_that_still_lie_there_are_known_again_after_a_restart(top):
    seen = top.see("444236")
    top.restart()
    top.table.see(observation([replace(die, track=n) for n, die in enumerate(seen.dice)], asked_for=True))
    assert top.state == ([0, 0, 0], "A", 400)


def test_a_second_look_at_a_throw_that_was_never_saved_replaces_no_other(top, full_disk):
    top.see("111234")
    with full_disk():
        seen = top.see("523")
    top.table.see(replace(seen, revision=1, dice=(*seen.dice[:2], observed(4))))
    assert top.state == ([0, 0, 0], "A", 1050)


def test_a_second_look_while_a_repair_is_in_question_is_no_second_throw(top):
    chain(top)
    seen = top.see("12344")
    top.tap("edit_score", turn=1, points=0)
    top.table.see(replace(seen, revision=1, dice=(*seen.dice[:4], observed(5))))
    assert (list(top.throws()), top.state[1:]) == ([1, 2, 3, 4, 5], ("A", 250))


def test_a_bank_is_refused_while_the_throw_may_be_a_bust(top):
    see_all(top, "111234", "23")
    with pytest.raises(Refused):
        top.tap("bank")
    top.tap("add_die", throw=2, value=4)
    assert top.state == ([0, 0, 0], "B", 0)


def test_a_tapped_roll_on_holds_for_the_tray_a_typed_score_and_a_rename(top):
    top.type("111234")
    top.tap("roll_on")
    top.tap("rename", player=2, name="Gran")
    assert (top.view["dice_to_roll"], top.view["at_stake"], top.view["roll_on"]["action"]) == (3, 1000, None)
    with refused("less_than_rolled_on", points=1000):
        top.tap("score", points=400)
    top.tap("score", points=1400)
    assert top.table.archive.sheet()["turns"][1]["rolled_on"] == 1000


def test_a_typed_throw_that_is_sent_twice_counts_once(top):
    state = top.table.snapshot()["state"]
    top.table.tap({"type": "throw", "dice": "444236"}, state)
    with pytest.raises(Stale):
        top.table.tap({"type": "throw", "dice": "444236"}, state)
    assert top.state == ([0, 0, 0], "A", 400)


def test_a_die_can_be_corrected_while_play_moves_on(top):
    top.see("444236")
    state, die = top.table.snapshot()["state"], top.die(1, 2)
    top.see("123446")
    top.table.tap({"type": "set_face", "value": 5, **die}, state)
    assert top.state == ([450, 0, 0], "B", 100)
    with pytest.raises(Stale):
        top.table.tap({"type": "add_die", "throw": 1, "value": 5}, state)


@pytest.mark.parametrize(("odd", "stake"), [(5, 500), (None, 450)])
@pytest.mark.parametrize("told", [False, True])
def test_the_odd_die_may_be_rolled_on_after_a_typed_score(top, odd, stake, told):
    top.start(preset="five-dice", opening=0)
    top.tap("score", points=400, left=2, odd_left=bool(odd) if told else None)
    top.tap("throw", dice="53", odd=odd)
    assert (top.state, top.question) == (([400, 0, 0], "B", stake), None)


def test_naming_the_thrower_again_keeps_the_chosen_keep(top):
    top.type("156634")
    top.tap("keep", throw=1, dice=[5])
    top.tap("thrower", throw=1, player=0)
    assert top.state == ([0, 0, 0], "A", 50)


def test_changed_points_flow_down_a_roll_on_chain(top):
    chain(top)
    top.tap("edit_score", turn=1, points=600)
    assert top.state == ([600, 700, 750], "A", 100)
    top.tap("undo")
    top.correct(2, 1, to=5)
    assert top.state == ([400, 450, 500], "A", 100)


def test_a_corrected_face_leaves_the_dice_that_were_rolled_on(top):
    chain(top)
    top.correct(1, 2, to=1)
    assert (top.state, top.question) == (([400, 500, 550], "A", 100), None)


@pytest.mark.parametrize(("stands", "totals"), [(True, [0, 500, 550]), (False, [0, 0, 0])])
def test_a_turn_that_no_longer_fits_stands_or_is_void(top, stands, totals):
    chain(top)
    top.tap("edit_score", turn=1, points=0)
    assert (top.question, top.state[0]) == (say("ask.unfit", name="B"), [0, 500, 550])
    top.type("12234")
    top.restart()
    while top.question:
        top.press(top.view["question"]["answers"][0 if stands else -1])
    assert (top.state, list(top.throws())) == ((totals, "A", 200), [1, 2, 3, 4, 5])


def test_a_turn_that_falls_below_the_opening_opens_nobody(top):
    top.start()
    top.type("111234")
    top.tap("bank")
    top.type(BUST)
    top.correct(1, 1, to=2)
    assert [answer["label"] for answer in top.view["question"]["answers"]] == [
        say("answer.scored", name="A", points=1000),
        say("answer.bust", name="A"),
    ]
    top.answer("edit_score", points=0)
    assert (top.state[:2], top.view["players"][0]["open"]) == (([0, 0, 0], "C"), False)


def test_a_banked_throw_that_was_really_a_bust(top):
    top.type("123446")
    top.tap("bank")
    top.type("523446")
    top.correct(1, 1, to=2)
    assert (top.state, top.question) == (([0, 0, 0], "B", 50), None)


def test_a_bust_can_be_given_a_score_and_keeps_its_throw(top):
    top.type("123446", "23446", "523446")
    top.tap("edit_score", turn=1, points=300)
    assert (top.state, list(top.throws())) == (([300, 0, 0], "B", 50), [1, 2, 3])
    top.tap("edit_score", turn=1, points=0)
    assert (top.state, top.throws()[2]["bust"]) == (([0, 0, 0], "B", 50), True)


def test_other_keeps_stay_one_tap_away_after_a_bank(top):
    top.type("156634")
    top.tap("bank")
    top.tap("keep", throw=1, dice=[1])
    assert (top.state, top.view["roll_on"]["dice"]) == (([100, 0, 0], "B", 0), 5)


@pytest.mark.parametrize(
    ("where", "dice", "totals"),
    [({"after": 1}, "126", [500, 50, 0]), ({"before": 2}, "111555", [400, 1550, 0])],
)
def test_a_missed_throw_is_put_into_a_past_turn(top, where, dice, totals):
    top.type("444236")
    top.tap("bank")
    top.type("523446")
    top.tap("bank")
    top.tap("missed_throw", dice=dice, **where)
    assert (top.state[0], top.question) == (totals, None)


@pytest.mark.parametrize(
    ("kind", "fields", "code"),
    [
        ("edit_score", {"turn": 1, "points": 500}, "illegal.opening"),
        ("edit_score", {"turn": 1, "points": 1020}, "invalid.step"),
        ("edit_score", {"turn": 2, "points": 1000}, "no_such_turn"),
        ("keep", {"throw": 1, "dice": [2]}, "illegal.keep"),
        ("set_face", {"game": 2, "throw": 1, "die": 6, "value": 1}, "no_such_die"),
        ("set_face", {"game": 2, "throw": 1, "die": -1, "value": 7}, "bad_tap"),
        ("set_face", {"game": 9, "throw": 1, "die": -1, "value": 2}, "no_such_game"),
        ("throw", {"dice": "1 9"}, "invalid.face"),
        ("join", {"name": "a"}, "same_name"),
        ("bank", {}, "illegal.throw_first"),
        ("redo", {}, "nothing_to_redo"),
        ("cheat", {}, "no_such_tap"),
    ],
)
def test_a_refused_tap_names_the_cause_and_changes_nothing(top, kind, fields, code):
    top.start()
    top.type("111234")
    top.tap("bank")
    before = top.table.snapshot()
    with refused(code):
        top.tap(kind, **fields)
    assert top.table.snapshot() == before


def test_whose_throw_it_was_moves_every_later_turn_that_was_only_guessed(top):
    see_all(top, "444236", "123", "523446")
    assert top.state == ([500, 0, 0], "B", 50)
    top.tap("thrower", throw=2, player=1)
    assert top.state == ([400, 500, 0], "C", 50)


def test_a_throw_cannot_go_to_a_player_who_joined_later(top):
    top.type("123446")
    top.tap("join", name="D")
    with pytest.raises(Refused):
        top.tap("thrower", throw=1, player=3)


def test_no_throw_leaves_a_later_tapped_turn_with_its_player_and_its_keep(top):
    top.type(BUST, "156634")
    top.tap("keep", throw=2, dice=[5])
    top.tap("bank")
    top.tap("no_throw", throw=1)
    assert top.state == ([0, 50, 0], "C", 0)


def test_a_throw_by_the_player_who_tapped_bank_takes_the_bank_back(top):
    top.type("444236")
    top.tap("bank")
    top.type("123")
    top.tap("thrower", throw=2, player=0)
    assert top.state == ([0, 0, 0], "A", 500)


def test_turns_after_a_mistaken_win_come_back(top):
    chain(top)
    top.tap("edit_score", turn=1, points=10000)
    assert (top.view["winner"], bool(top.table.archive.sheet()["note"])) == (0, True)
    top.tap("edit_score", turn=1, points=400)
    assert top.state == ([400, 500, 550], "A", 100)


def test_a_finished_game_is_corrected_after_a_rematch_and_the_records_follow(top):
    top.start("AB", opening=0, target=1000)
    top.type("111234")
    top.tap("bank")
    top.tap("rematch")
    top.type("523446")
    top.correct(1, 2, to=5, game=2)
    top.restart()
    assert top.table.archive.games()[1]["players"][0]["total"] == 1050
    assert top.table.archive.statistics()["players"][0]["bests"]["turn"]["value"] == 1050
    top.tap("undo", game=2)
    assert (top.table.archive.games()[1]["players"][0]["total"], top.state[2]) == (1000, 50)


def test_removing_a_die_that_is_not_there(top):
    top.see("111123446")
    for _ in range(3):
        assert top.asks("ask.too_many", most=6) or top.asks("ask.extra_die")
        top.tap("remove_die", **top.die(1, 1))
    assert top.question is None
    assert top.state == ([0, 0, 0], "A", 100)


def test_typed_scores_roll_on_and_follow_a_correction(top):
    top.tap("score", points=400, left=3)
    top.tap("score", points=550, left=1, rolled_on=True)
    top.tap("score", points=0, rolled_on=True)
    top.tap("edit_score", turn=-1, points=300)
    assert top.state == ([300, 450, 0], "A", 0)


def test_picking_who_starts_and_skipping(top):
    top.tap("turn_to", player=2)
    top.type("123446")
    top.tap("bank")
    top.tap("skip")
    assert top.state == ([0, 0, 100], "B", 0)


def test_undo_and_redo_say_what_they_will_do(top):
    top.type("444236")
    top.tap("bank")
    assert top.view["undo"] == "Undo A's bank of 400"
    top.tap("undo")
    assert (top.view["undo"], top.view["redo"]) == ("Undo the throw 2 3 4 4 4 6", "Redo A's bank of 400")
    assert not top.called("call.bank")
