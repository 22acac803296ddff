import pytest

BUST = "223346"
RED = (45.0, 60.0, 40.0)


@pytest.mark.parametrize(
    ("throws", "state", "inference"),
    [
        ([BUST, "123446"], ([0, 0, 0], "B", 100), "B started from 0"),
        (["156634", "12234"], ([0, 0, 0], "A", 200), "A kept 1 and threw on"),
        (["111555", "123446"], ([0, 0, 0], "A", 1600), "A kept 1 1 1 5 5 5 and threw hot dice"),
        (["156634", "123446"], ([150, 0, 0], "B", 100), "A kept 1 5 and banked 150"),
    ],
)
def test_the_number_of_dice_says_what_happened(top, throws, state, inference):
    for dice in throws:
        top.see(dice)
    assert (top.state, top.view["inference"]["text"], top.question) == (state, inference, None)


def test_after_a_bank_the_dice_left_roll_on_and_all_the_dice_start_from_nothing(top):
    top.type("156634")
    top.tap("bank")
    assert "B may roll on 150 with 4 dice" in top.said
    top.type("1234")
    assert top.state == ([150, 0, 0], "B", 250)
    top.tap("bank")
    top.type("123446")
    assert top.state == ([150, 250, 0], "C", 100)


def test_the_keep_is_the_one_tapped_else_the_one_that_stayed(top):
    top.see("156634")
    top.see("12234", stayed=(5,))
    assert top.view["turn_points"] == 50
    top.see("1556")
    top.tap("keep", throw=3, dice=[5])
    top.see("123", stayed=(1,))
    assert top.view["turn_points"] == 200


def test_an_alternative_is_one_tap_away(top):
    top.type("111555", "123446")
    top.press(top.view["inference"]["alternatives"][0])
    assert top.state == ([1100, 0, 0], "B", 100)
    top.press(top.view["inference"]["alternatives"][-1])
    assert top.state == ([0, 0, 0], "A", 1500)


@pytest.mark.parametrize(
    ("rules", "first"),
    [
        ({"hot_dice_must_roll": False}, "111555"),
        ({"target": 1000}, "111555"),
        ({"high_straight": 1250}, "123456"),
    ],
)
def test_hot_dice_are_asked_about_where_a_bank_is_as_likely(top, rules, first):
    top.start(opening=0, **rules)
    top.type(first, "123446")
    assert top.question == "Did A throw hot dice, or bank?"


def test_a_winning_bank_is_offered_and_a_next_throw_takes_it(top):
    top.start(target=1000)
    top.type("111234")
    assert top.view["bank"]["wins"]
    assert "A can bank 1,000 and win" in top.said
    top.see(BUST)
    assert (top.view["winner"], top.question) == (0, None)


def test_a_missing_die_is_asked_about_and_later_throws_wait(top):
    top.see("22235")
    top.see("15")
    assert "I see 5 dice, but expected 6" in top.question
    assert top.question in top.said
    assert top.view["question"]["queued"] == 1
    top.restart()
    top.tap("add_die", throw=top.view["question"]["throw"]["id"], value=6)
    assert (top.state, top.question) == (([0, 0, 0], "A", 400), None)


def test_a_count_that_disagrees_with_what_stayed_is_asked_about(top):
    top.see("156634")
    top.see("1234", stayed=(1,))
    assert "expected 5, but I see 4" in top.question
    top.tap("add_die", throw=2, value=5)
    assert top.state == ([0, 0, 0], "A", 250)


def test_a_die_on_the_floor_may_be_kept_unseen(top):
    top.see("12346")
    top.tap("add_die", throw=1, value=1)
    top.see("2345", stayed=(1,))
    assert (top.question, top.view["turn_points"]) == (None, 200)


def test_a_cocked_die_that_was_read_as_sure_and_thrown_again(top):
    top.see("223346")
    top.see("1", stayed=(2, 2, 3, 3, 6))
    top.answer("The 4 was cocked")
    assert (top.state, top.question) == (([0, 0, 0], "A", 100), None)


def test_a_cocked_die_that_passed_for_throwing_on_is_one_tap_away(top):
    top.see("111552")
    top.see("3", stayed=(1, 1, 1, 5, 5))
    top.press(next(other for other in top.view["inference"]["alternatives"] if "cocked" in other["label"]))
    assert (top.state, len(top.view["throw"]["dice"])) == (([0, 0, 0], "A", 1100), 6)


def test_a_die_that_looks_cocked_waits_for_its_second_throw(top):
    top.see("223346", cocked=4)
    assert top.question == "The 4 looks cocked. Throw that die again, or does it count?"
    assert top.question in top.said
    top.restart()
    assert "cocked" in top.question
    top.answer("It counts as a 4")
    assert (top.state, top.question) == (([0, 0, 0], "B", 0), None)
    top.see("223346", cocked=4)
    top.see("122336", amends=True)
    assert (top.state, top.question) == (([0, 0, 0], "B", 100), None)


def test_a_lifted_keep_is_taken_as_seen(top):
    top.see("152346")
    top.see("12344", lifted=(5,))
    assert (top.question, top.view["turn_points"]) == (None, 50)


def test_a_die_on_the_floor_is_noticed_after_a_keep_was_lifted_out(top):
    top.see("152344")
    top.see("2346", lifted=(1,))
    assert top.question == "A lifted out 1, so I expected 5, but I see 4. Is a die missing?"
    top.tap("add_die", throw=2, value=5)
    assert (top.state, top.question) == (([0, 0, 0], "A", 150), None)


@pytest.mark.parametrize("lifted", [(2,), (1, 2, 5)])
def test_the_first_of_two_grabs_is_no_keep(top, lifted):
    top.see("152344")
    top.see("1346", lifted=lifted)
    assert (top.question, top.view["turn_points"]) == (None, 150)


def test_a_doubtful_die_does_not_hide_that_the_dice_may_have_been_set_down(top):
    top.see("123446", doubt={1: 3}, rolled=False)
    assert top.question == "Was 1 2 3 4 4 6 a throw?"


def test_a_corrected_die_is_still_known_when_it_stays(top):
    top.see("123446")
    top.tap("set_face", throw=1, die=1, value=5)
    top.see("12344", stayed=(2,))
    assert (top.question, top.view["turn_points"]) == (None, 50)


def test_a_count_that_disagrees_with_a_tapped_keep_is_asked_about(top):
    top.type("156634")
    top.tap("keep", throw=1, dice=[1])
    top.type("1234")
    top.answer("tapped keep was wrong")
    assert top.state == ([0, 0, 0], "A", 250)


def test_a_bank_before_going_down_is_asked_about(top):
    top.start()
    top.type("156634", "123446")
    assert "A needs 1,000 in one turn" in top.question
    top.answer("End A's turn")
    assert top.state == ([0, 0, 0], "B", 100)
    top.type("555234")
    top.answer("re-throw")
    assert top.state == ([0, 0, 0], "B", 500)


def test_rolling_on_before_going_down_is_asked_about(top):
    top.start()
    top.type("111234")
    top.tap("bank")
    top.type("155")
    assert "B is not down yet" in top.question
    top.answer("Ignore")
    assert (top.state, top.question) == (([1000, 0, 0], "B", 0), None)


def test_doubt_stops_play_only_if_it_could_change_the_keeps(top):
    top.see("123446", doubt={1: 3})
    assert top.question is None
    assert [die["sure"] for die in top.view["throw"]["dice"]] == [True, False, True, True, True, True]
    top.see("23466", doubt={1: 5})
    assert top.question == "Is the marked die a 3 or a 5?"
    top.answer("It is a 5")
    assert top.state == ([0, 0, 0], "A", 150)


def test_dice_that_may_have_been_set_down_are_asked_about(top):
    top.see("123446", rolled=False)
    assert top.question == "Was 1 2 3 4 4 6 a throw?"
    top.answer("Yes")
    assert top.state == ([0, 0, 0], "A", 100)


def test_a_late_die_amends_the_throw_and_what_was_inferred_from_it(top):
    top.see("156634")
    top.see("12234")
    top.see("122345", amends=True)
    assert top.state == ([150, 0, 0], "B", 150)
    assert "A threw 1 2 2 3 4." not in top.said


def test_the_roll_on_button_works_before_the_throw(top):
    top.type("444236")
    assert top.view["roll_on"]["label"] == "B rolls on 400 with 3 dice"
    top.press(top.view["roll_on"])
    assert top.table.free_dice() == (3, False)
    top.type("123")
    assert top.state == ([400, 0, 0], "B", 500)


def test_the_roll_on_button_works_after_a_bust(top):
    top.type("444236", "234")
    assert top.state == ([0, 0, 0], "B", 0)
    top.press(top.view["rolled_on"])
    assert top.state == ([400, 0, 0], "C", 0)
    assert "B rolled on 400 and threw 2 3 4. Bust!" in top.said


def teach_habits(top, sides=(None, None, None), leaves=True):
    """Two rounds in which nobody is open, so that every thrower is certain; then all go down."""
    top.start()
    for side in sides * 2:
        top.see("123446", side=side, lying=0)
        top.see("23446", side=side, lying=int(leaves))
    for _ in sides:
        top.tap("score", points=1000)
    top.see("444236", side=sides[0], lying=0)


@pytest.mark.parametrize(
    ("sides", "leaves", "seen", "thrower"),
    [
        ((None,) * 3, True, {"lying": 0}, "B"),
        ((None,) * 3, True, {"lying": 3}, "A"),
        ((None,) * 3, False, {"lying": 0}, "A"),
        ((0, 120, 240), False, {"side": 110}, "B"),
        ((0, 120, 240), False, {"side": 350}, "A"),
        ((0, 120, 240), False, {"side": 240}, "A"),
        ((0, 120, 240), False, {"side": 75}, "ask"),
        ((0, 20, 240), False, {"side": 25}, "A"),
        ((0, 120, 240), True, {"side": 120, "lying": 3}, "ask"),
        ((0, 120, 240), True, {"side": 0, "lying": 0}, "ask"),
    ],
)
def test_who_threw_the_dice_that_were_left(top, sides, leaves, seen, thrower):
    teach_habits(top, sides, leaves)
    top.see("123", **seen)
    assert ("ask" if top.question else top.state[1]) == thrower


def test_the_next_players_throw_with_a_die_on_the_floor_is_not_taken_for_a_poor_roll_on(top):
    teach_habits(top, (0, 120, 240), leaves=False)
    top.tap("set_face", throw=top.view["throw"]["id"], die=3, value=5)
    top.see("12346", side=120)
    assert top.question == "That looks like B's throw, but I see only 5 dice. Is one missing?"


def test_sides_can_be_switched_off(top):
    teach_habits(top, (0, 120, 240), leaves=False)
    top.tap("use_sides", on=False)
    top.see("123", side=120)
    assert top.state[1] == "A"


def test_scattered_throws_teach_no_side(top):
    top.start()
    for n in range(12):
        top.see("123446", side=n * 137 % 360)
        top.see("23446", side=n * 59 % 360)
    for _ in "ABC":
        top.tap("score", points=1000)
    top.see("444236")
    for side in range(0, 360, 30):
        top.see("123", side=side)
        assert (top.state[1], top.question) == ("A", None)
        top.tap("undo")


def test_a_throw_out_of_turn_is_caught(top):
    teach_habits(top, (0, 120, 240), leaves=False)
    top.see("123446", side=240)
    assert "came from C's side" in top.question
    top.answer("C threw")
    assert top.state == ([1400, 1000, 1000], "C", 100)


def test_the_odd_die_is_known_by_its_colour_even_alone(top):
    top.start(preset="five-dice", opening=0)
    top.see("22253", colours={4: RED})
    assert [die["odd"] for die in top.view["throw"]["dice"]] == [False] * 4 + [True]
    top.see("5", colours={0: (30.0, 50.0, 35.0)})
    assert top.state == ([0, 0, 0], "A", 350)


def test_an_odd_die_that_cannot_be_told_is_asked_about_and_a_tap_corrects_it(top):
    top.start(preset="five-dice", opening=0)
    top.see("12345")
    assert top.question == "Which is the odd die?"
    top.answer("The 5")
    assert top.state[2] == 200
    top.tap("set_odd", throw=1, die=0)
    assert top.state[2] == 250


def test_after_a_gap_the_thrower_and_points_are_confirmed(top):
    top.type("156634")
    top.table.gap("The camera is back.")
    assert top.view["confirm"] == "The camera is back. It is A's turn, with 150 at stake."
    assert top.view["confirm"] in top.said
    top.tap("confirm")
    assert top.view["confirm"] is None
