import pytest

from companion.records.errors import Refused

BUST = "223346"


def chain(top):
    """A banks 400, B rolls on to 500, C rolls on to 550, and A has thrown again."""
    for dice in ("444236", "123", "52"):
        top.type(dice)
        top.tap("bank")
    top.type("123446")
    assert top.state == ([400, 500, 550], "A", 100)


def test_a_misread_bust_goes_back_to_its_player(top):
    top.type(BUST)
    top.tap("set_face", throw=1, die=0, value=1)
    assert top.state == ([0, 0, 0], "A", 100)


def test_a_misread_bust_is_banked_if_the_next_player_has_thrown(top):
    top.type(BUST, "523446")
    top.tap("set_face", throw=1, die=0, value=1)
    assert top.state == ([100, 0, 0], "B", 50)
    assert "Now A has 100." in top.said


def test_changed_points_flow_down_a_roll_on_chain(top):
    chain(top)
    top.tap("edit_score", turn=0, points=600)
    assert top.state == ([600, 700, 750], "A", 100)
    top.tap("undo")
    top.tap("set_face", throw=2, die=0, value=5)
    assert top.state == ([400, 450, 500], "A", 100)


def test_a_corrected_face_leaves_the_dice_that_were_rolled_on(top):
    chain(top)
    top.tap("set_face", throw=1, die=3, value=1)
    assert (top.state, top.question) == (([400, 500, 550], "A", 100), None)


@pytest.mark.parametrize(("answer", "totals"), [("stand", [0, 500, 550]), ("Void", [0, 0, 0])])
def test_a_turn_that_became_illegal_stands_or_is_void(top, answer, totals):
    chain(top)
    top.tap("edit_score", turn=0, points=0)
    assert "B's turn no longer fits" in top.question
    top.type("12234")
    top.restart()
    while top.question:
        top.answer(answer)
    assert top.state == (totals, "A", 200)


def test_a_banked_throw_that_was_really_a_bust(top):
    top.type("123446", "523446")
    top.tap("set_face", throw=1, die=0, value=2)
    top.answer("Void")
    assert top.state == ([0, 0, 0], "B", 50)
    assert top.table.sheet()["turns"][0]["outcome"] == "bust"


def test_other_keeps_stay_one_tap_away_after_a_bank(top):
    top.type("156634")
    top.tap("bank")
    top.tap("keep", throw=1, dice=[1])
    assert (top.state, top.view["roll_on"]["dice"]) == (([100, 0, 0], "B", 0), 5)


@pytest.mark.parametrize(
    ("kind", "fields", "why"),
    [
        ("edit_score", {"turn": 0, "points": 500}, "needs 1,000"),
        ("edit_score", {"turn": 0, "points": 1020}, "multiple of 50"),
        ("edit_score", {"turn": 1, "points": 1000}, "no longer on the sheet"),
        ("keep", {"throw": 1, "dice": [1]}, "needs 1,000"),
        ("keep", {"throw": 1, "dice": [2]}, "not a legal keep"),
        ("set_face", {"throw": 1, "die": 6, "value": 1}, "no longer in the throw"),
        ("set_face", {"throw": 1, "die": 0, "value": 7}, "value"),
        ("throw", {"dice": "1 9"}, "not 9"),
        ("join", {"name": "a"}, "Two players are called"),
        ("bank", {}, "Throw the dice first"),
        ("redo", {}, "nothing to redo"),
        ("cheat", {}, "no tap"),
    ],
)
def test_a_refused_tap_names_the_cause_and_changes_nothing(top, kind, fields, why):
    top.start()
    top.type("111234")
    top.tap("bank")
    before = top.table.snapshot()
    with pytest.raises(Refused, match=why):
        top.tap(kind, **fields)
    assert top.table.snapshot() == before


def test_whose_throw_it_was_moves_every_later_turn(top):
    top.type("444236", "123", "523446")
    assert top.state == ([500, 0, 0], "B", 50)
    top.tap("thrower", throw=2, player=1)
    assert top.state == ([400, 500, 0], "C", 50)


def test_a_throw_given_to_a_player_who_joined_later_is_asked_about(top):
    top.type("123446")
    top.tap("join", name="D")
    top.tap("thrower", throw=1, player=3)
    assert top.question


def test_no_throw_moves_every_later_turn_and_keeps_later_taps(top):
    top.type(BUST, "156634")
    top.tap("keep", throw=2, dice=[5])
    top.tap("bank")
    top.tap("no_throw", throw=1)
    assert top.state == ([50, 0, 0], "B", 0)


def test_a_throw_by_the_player_who_tapped_bank_takes_the_bank_back(top):
    top.type("444236")
    top.tap("bank")
    top.type("123")
    top.tap("thrower", throw=2, player=0)
    assert top.state == ([0, 0, 0], "A", 500)


def test_turns_after_a_mistaken_win_come_back(top):
    chain(top)
    top.tap("edit_score", turn=0, points=10000)
    assert top.view["winner"] == 0
    top.tap("edit_score", turn=0, points=400)
    assert top.state == ([400, 500, 550], "A", 100)


def test_removing_a_die_that_is_not_there(top):
    top.type("1123446")
    assert "this game has 6" in top.question
    top.tap("remove_die", throw=1, die=0)
    assert top.state == ([0, 0, 0], "A", 100)


def test_typed_scores_roll_on_and_follow_a_correction(top):
    top.tap("score", points=400, left=3)
    top.tap("score", points=550, left=1, rolled_on=True)
    top.tap("score", points=0, rolled_on=True)
    top.tap("edit_score", turn=0, points=300)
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
    assert "banked" not in top.said
