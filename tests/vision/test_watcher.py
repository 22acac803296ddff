"""What the watcher makes of each thing that happens at a tray."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.watcher_films import drift, flicker
from companion.vision._reader import Reader
from tests.vision.tabletop import (
    BOTTOM,
    HEIGHT,
    LEFT,
    OTHER_PLACES,
    PLACES,
    RIGHT,
    TOP,
    WIDTH,
    Cube,
    Tabletop,
    faces,
)

SIX = [1, 2, 3, 4, 5, 6]


@pytest.fixture
def table():
    return Tabletop()


@pytest.mark.parametrize("rate", [8, 30, 60])
def test_a_throw_is_reported_once_and_soon_at_any_frame_rate(rate):
    table = Tabletop(rate)
    table.throw([1, 1, 3, 4, 5, 6], rest=1)
    (throw,) = table.reports
    assert (faces(throw), throw.sure, throw.stayed, throw.lying) == ([1, 1, 3, 4, 5, 6], True, (), 0)
    assert 0.2 <= throw.at - (table.now - 1) <= 0.35


def test_the_rate_may_change_between_frames(table):
    dice = table.throw([2, 5])
    table.rate = 8
    table.pick_up(dice)
    table.throw([3, 3], OTHER_PLACES, rest=0.1)
    table.rate = 60
    table.wait()
    assert table.throws == [[2, 5], [3, 3]]


def test_it_says_what_it_is_doing_and_where_the_dice_lie(table):
    dice = table.throw([4])
    (die,) = table.watcher.dice
    assert abs(complex(die.x, die.y) - PLACES[0]) < 10
    assert table.activities == ["waiting", "moving", "read"]
    table.pick_up(dice)
    assert "hand" in table.activities
    assert (table.watcher.activity, table.watcher.dice) == ("waiting", ())


@pytest.mark.parametrize(
    ("habit", "stayed"), [("lift", ()), ("leave", (1, 5)), ("slide", (1, 5)), ("set down", (1, 5))]
)
def test_kept_dice_are_no_part_of_the_next_throw(table, habit, stayed):
    one, five, *others = table.throw([1, 5, 2, 3])
    if habit in ("lift", "set down"):
        table.pick_up([one, five])
    if habit == "set down":
        table.set_down([1, 5], [40 + 40j, 470 + 40j])
    if habit == "slide":
        table.slide(one, 40 + 60j)
        table.slide(five, 40 + 110j)
    for die in others:
        table.pick_up([die])
    table.throw([1, 6], OTHER_PLACES)
    assert table.throws == [[1, 2, 3, 5], [1, 6]]
    assert (table.reports[-1].stayed, table.reports[-1].lying) == (stayed, len(stayed))


def test_a_die_moved_aside_is_no_throw_while_the_arm_still_covers_its_old_place(table):
    five, two = table.throw([5, 2], [300 + 192j, 300 + 60j])
    table.seat = RIGHT
    table.reach(five.place)
    table.reach(70 + 192j, [five], 0.4)
    table.reach(230 + 192j)
    table.wait(1.2)
    table.withdraw()
    table.pick_up([two])
    table.throw([3], OTHER_PLACES[4:])
    assert table.throws == [[2, 5], [3]]
    assert table.reports[-1].stayed == (5,)


def test_dice_kept_earlier_count_as_lying_until_they_are_cleared_away(table):
    one, *others = table.throw([1, 2, 3])
    table.pick_up(others)
    five, four = table.throw([5, 4], OTHER_PLACES)
    table.pick_up([four])
    (last,) = table.throw([1], PLACES[5:])
    table.pick_up([one, five, last])
    table.throw([2, 2], PLACES[3:])
    assert [(each.stayed, each.lying) for each in table.reports] == [((), 0), ((1,), 1), ((5,), 2), ((), 0)]


def shifted(by):
    move = np.array([[1, 0, by.real], [0, 1, by.imag]])
    return lambda frame: cv2.warpAffine(frame, move, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)


def shaded(middle):
    light = 1 - 0.55 * (np.abs(np.arange(WIDTH) - middle) < 90)
    return lambda frame: (frame * light[:, None]).astype(np.uint8)


def lit(by):
    return lambda frame: cv2.convertScaleAbs(frame, alpha=by)


DISTURBANCES = {
    "shadow": lambda t: shaded(t * 800 - 100),
    "lamp turned down": lambda t: lit(0.5),
    "lights off and on": lambda t: lit(1 if t == 1 else 0.02),
    "camera bumped": lambda t: shifted(min(1, 4 * t) * (45 - 25j)),
    "refocusing": lambda t: lambda frame: cv2.GaussianBlur(frame, (0, 0), 0.1 + 5 * np.sin(t * np.pi)),
}


@pytest.mark.parametrize("name", DISTURBANCES)
def test_a_disturbance_is_no_throw_and_loses_no_kept_die(table, name):
    _, *others = table.throw([1, 3, 4])
    table.film(0.8, lambda t: setattr(table, "spoil", DISTURBANCES[name](t)))
    table.wait()
    table.pick_up(others)
    table.throw([2, 6], OTHER_PLACES)
    assert [(faces(each), each.stayed) for each in table.reports] == [([1, 3, 4], ()), ([2, 6], (1,))]


def test_a_throw_is_read_while_the_camera_sways_and_the_light_flickers_in_bands(table):
    table.spoil = lambda frame: next(flicker(drift([(frame, table.now)])))[0]
    table.watcher.reset()
    table.wait(0.3)
    table.throw([1, 3, 4], rest=0.4)
    assert table.throws == [[1, 3, 4]]
    table.wait(2)
    assert (len(table.reports), table.watcher.activity) == (1, "read")


def test_a_hovering_hand_is_no_throw(table):
    table.throw(SIX)
    table.reach(PLACES[1])
    table.wait(1.5)
    table.withdraw()
    table.wait()
    assert len(table.reports) == 1


def test_a_die_that_is_hidden_by_a_hand_of_the_tables_colour_is_not_thrown_again(table):
    (die,) = table.throw([6])
    table.dice.remove(die)
    table.wait(1.2)
    table.dice.append(die)
    table.wait()
    assert len(table.reports) == 1


def test_a_die_that_is_flicked_aside_is_no_throw(table):
    die, *_ = table.throw([1, 2, 3])
    table.reach(die.place + 70j)
    start, fingers = die.place, table.hand

    def flick(t):
        die.place, table.hand = start + (460 + 50j - start) * t, fingers + (table.seat - fingers) * t

    table.film(0.25, flick)
    table.hand = None
    table.wait()
    assert table.throws == [[1, 2, 3]]


def test_a_die_that_an_unseen_hand_sets_down_before_the_rest_are_picked_up_is_no_throw(table):
    kept, *others = table.throw([1, 2, 3])
    table.dice.remove(kept)
    table.wait(0.5)
    table.dice.append(Cube(1, 470 + 40j))
    table.wait(0.05)
    table.pick_up(others, then=1)
    assert table.throws == [[1, 2, 3]]


def test_a_huddle_that_stops_as_one_with_no_hand_in_sight_is_an_unsure_throw(table):
    table.throw([1, 2, 5], [200 + 200j, 242 + 200j, 221 + 160j])
    assert [(faces(each), each.sure) for each in table.reports] == [([1, 2, 5], False)]


def test_a_kept_die_that_a_throw_rolls_over_before_the_hand_was_done_is_not_part_of_it(table):
    kept, *others = table.throw([5, 2, 3])
    for place in (kept.place, 256 + 60j):
        table.reach(place)
        kept.place = place
    table.reach(others[0].place)
    table.wait(1.5)
    table.dice = [kept]
    table.withdraw()
    table.seat = TOP
    table.throw([4, 6], [250 + 200j, 330 + 260j])
    assert table.throws == [[2, 3, 5], [4, 6]]


def test_dice_that_skid_when_the_tray_is_bumped_are_no_throw(table):
    dice = table.throw([2, 2, 5])
    for die, skid in zip(dice, (20, 26 + 5j, 14), strict=True):
        die.place += skid
    table.wait()
    assert len(table.reports) == 1


def test_dice_held_still_in_a_palm_are_no_throw_until_they_are_thrown(table):
    table.in_palm = dice = [Cube(3, BOTTOM - 20), Cube(6, BOTTOM + 20)]
    table.reach(256 + 280j, dice)
    table.wait(2)
    assert table.reports == []
    table.in_palm, table.dice = [], dice
    table.roll([(dice[0], PLACES[0], 1, 0), (dice[1], PLACES[2], 4, 0)])
    table.wait(1)  # and the hand stays in view
    assert [(faces(each), each.sure) for each in table.reports] == [([1, 4], True)]


def test_a_late_die_amends_the_throw(table):
    table.throw([1, 2, 3])
    table.throw([6], PLACES[3:])
    assert [(faces(each), each.amends) for each in table.reports] == [
        ([1, 2, 3], False),
        ([1, 2, 3, 6], True),
    ]


def test_a_late_die_that_knocks_another_over_amends_both(table):
    *_, hit = table.throw([1, 2, 3])
    table.throw([6], [hit.place - 15 + 10j], knocks=[(hit, hit.place + 60 - 30j, 5, 0.7)])
    assert table.throws == [[1, 2, 5, 6]]


def test_a_die_that_pauses_and_tips_over_amends_the_throw(table):
    *_, die = table.throw([1, 2, 3])
    table.roll([(die, die.place + 33, 5, 0)], 0.2)
    table.wait()
    assert table.throws == [[1, 2, 5]]


@pytest.mark.parametrize("face", [1, 4])
def test_a_kept_die_that_is_knocked_keeps_its_first_face(table, face):
    kept, *others = table.throw([1, 2, 3])
    table.pick_up(others)
    table.throw([6, 2], [kept.place + 10j, PLACES[5]], knocks=[(kept, kept.place - 30 - 50j, face, 0.7)])
    throw = table.reports[-1]
    assert (table.throws, throw.stayed, throw.lying) == ([[1, 2, 3], [2, 6]], (1,), 1)
    # With a new face, it cannot be told from the die that hit it.
    assert [(die.value, die.runner_up) for die in throw.dice if not die.sure] == [(6, 4)] * (face == 4)


def test_a_handful_set_down_for_the_next_player_is_no_throw(table):
    table.pick_up(table.throw([2, 3, 4]))
    table.set_down([6, 6, 1], [200 + 200j, 238 + 200j, 276 + 200j])
    assert len(table.reports) == 1


def test_scattered_dice_that_come_out_from_under_a_hand_are_an_unsure_throw(table):
    table.reach(256 + 150j)
    table.dice = [Cube(2, 222 + 140j), Cube(5, 290 + 160j)]
    table.withdraw()
    table.wait()
    assert [(faces(each), each.sure, each.side) for each in table.reports] == [([2, 5], False, None)]


def test_a_real_throw_never_joins_dice_that_may_have_been_set_down(table):
    table.set_down([1, 5], [40 + 40j, 470 + 40j])
    table.throw([3, 4])
    assert [(faces(each), each.sure) for each in table.reports] == [([1, 5], False), ([3, 4], True)]


class DoubtsOnePlace(Reader):
    """As for a die in the glare of a lamp there."""

    def read(self, image, **hints):
        dice = super().read(image, **hints)
        return tuple(replace(die, sure=abs(complex(die.x, die.y) - PLACES[2]) > 20) for die in dice)


def test_throwing_a_doubtful_die_again_amends_the_unsure_throw():
    table = Tabletop(reader=DoubtsOnePlace())
    *_, doubtful = table.throw([1, 2, 3])
    table.pick_up([doubtful])
    table.throw([5], PLACES[4:])
    reports = [(faces(each), each.sure, each.amends) for each in table.reports]
    assert reports == [([1, 2, 3], False, False), ([1, 2, 5], True, True)]


def throw_cocked(table, values, turn=0):
    """The last die ends up leaning."""
    *_, die = table.throw(values, rest=0)
    die.cocked, die.turn = True, turn
    table.wait(1)
    return die


def verdicts(table):
    return [
        (faces(each), sum(die.cocked for die in each.dice), each.sure, each.amends) for each in table.reports
    ]


@pytest.mark.parametrize("turn", range(3))
def test_a_cocked_die_makes_the_throw_unsure_and_throwing_it_again_amends_it(turn):
    table = Tabletop()
    table.pick_up([throw_cocked(table, [1, 2, 6, 4, 3], turn)])
    table.throw([5], OTHER_PLACES)
    assert verdicts(table) == [([1, 2, 3, 4, 6], 1, False, False), ([1, 2, 4, 5, 6], 0, True, True)]


@pytest.mark.parametrize("face", [3, 5])
def test_a_cocked_die_that_is_set_straight_by_hand_amends_the_throw(face):
    table = Tabletop()
    die = throw_cocked(table, [1, 2, 6, 4, 3])
    table.reach(die.place)
    die.cocked, die.value, die.place = False, face, die.place + 15
    table.withdraw()
    table.wait()
    assert verdicts(table)[1:] == [(sorted([1, 2, 4, 6, face]), 0, True, True)]


def test_a_lone_die_is_known_to_be_cocked_from_earlier_throws():
    table = Tabletop()
    table.pick_up(table.throw([1, 2, 3, 4, 5, 6], OTHER_PLACES))
    table.pick_up([throw_cocked(table, [4])])
    table.throw([1], PLACES[2:])
    assert verdicts(table)[1:] == [([4], 1, False, False), ([1], 0, True, True)]


@pytest.mark.parametrize(("pause", "lifted"), [(True, (1, 5)), (False, ())])
def test_dice_lifted_out_before_the_rest_are_reported(pause, lifted):
    table = Tabletop()
    dice = table.throw([1, 5, 2, 3, 4, 4])
    if pause:
        table.pick_up(dice[:2], then=0.6)
    table.pick_up(table.dice)
    table.throw([2, 3, 6], OTHER_PLACES)
    assert [each.lifted for each in table.reports] == [(), lifted]


class MisreadsOnce(Reader):
    misread = False

    def read(self, image, **hints):
        dice = super().read(image, **hints)
        if dice and not self.misread:
            self.misread = True
            return (replace(dice[0], value=6, sure=False),)
        return dice


def test_one_bad_reading_is_outvoted():
    table = Tabletop(reader=MisreadsOnce())
    table.throw([2, 3])
    assert [(faces(each), each.sure) for each in table.reports] == [([2, 3], True)]


@pytest.mark.parametrize("places", [PLACES, OTHER_PLACES], ids=["same places", "elsewhere"])
def test_the_same_values_twice_with_no_empty_moment_are_two_throws(table, places):
    table.pick_up(table.throw([1, 5]), then=0)
    table.throw([1, 5], places)
    assert table.throws == [[1, 5], [1, 5]]


def test_a_lone_die_that_lands_near_the_last_after_a_jump_cut_has_not_tipped_over(table):
    table.throw([3])
    table.dice = []
    table.throw([4], [PLACES[0] + 58])
    assert table.throws == [[3], [4]]


def test_a_jump_cut_between_throws_is_no_knock(table):
    for values, places in (([3], PLACES), ([4, 4], OTHER_PLACES), ([4, 4], PLACES[3:])):
        table.dice = []
        table.throw(values, places)
    assert table.throws == [[3], [4, 4], [4, 4]]


@pytest.mark.parametrize("rate", [8, 30])
def test_dice_swept_up_after_half_a_second_are_still_read(rate):
    table = Tabletop(rate)
    table.pick_up(table.throw(SIX, rest=0.4))
    assert table.throws == [SIX]


def test_a_throw_is_read_though_something_else_in_view_never_stops(table):
    def with_toy(frame):
        return cv2.circle(frame, (60 + round(25 * np.sin(table.now * 9)), 340), 14, (0, 0, 255), -1)

    table.spoil = with_toy
    table.throw([2, 6], rest=3.5)
    assert table.throws == [[2, 6]]


@pytest.mark.parametrize(("seat", "side"), [(TOP, 0), (RIGHT, 90), (BOTTOM, 180), (LEFT, 270)])
def test_a_throw_tells_which_side_it_came_from(table, seat, side):
    table.seat = seat
    table.throw([1, 2, 3, 4], OTHER_PLACES)
    assert abs((table.reports[0].side - side + 180) % 360 - 180) < 20


def test_dice_dropped_from_above_have_no_side(table):
    table.seat = PLACES[1] + 10
    table.throw([3], PLACES[1:])
    assert [(faces(each), each.side) for each in table.reports] == [([3], None)]


def test_dice_that_lie_there_at_the_start_or_after_a_pause_are_no_throw():
    table = Tabletop(lying=[Cube(1, PLACES[0])])
    table.watcher.reset()
    table.dice.append(Cube(5, PLACES[1]))
    table.wait()
    table.throw([2], PLACES[4:])
    assert [(faces(each), each.lying) for each in table.reports] == [([2], 2)]


def test_frames_of_another_size_start_afresh(table):
    table.throw([2, 3])
    table.spoil = lambda frame: cv2.resize(frame, None, fx=1.5, fy=1.5)
    table.wait()
    assert (len(table.reports), len(table.watcher.dice)) == (1, 2)


def test_read_now_takes_what_lies_there_and_never_counts_it_twice():
    table = Tabletop(lying=[Cube(1, PLACES[0]), Cube(5, PLACES[1])])
    first = table.watcher.read_now(table.frame(), table.now)
    table.wait()
    second = table.watcher.read_now(table.frame(), table.now)
    assert [(faces(each), each.amends) for each in (first, second)] == [([1, 5], False), ([1, 5], True)]
    assert table.reports == []


def test_read_now_leaves_out_kept_dice(table):
    _, *others = table.throw([1, 2, 3])
    table.pick_up(others)
    table.set_down([6, 6], [300 + 250j, 338 + 250j])
    throw = table.watcher.read_now(table.frame(), table.now)
    assert (faces(throw), throw.stayed, throw.amends) == ([6, 6], (1,), False)


def test_read_now_finds_nothing_in_an_empty_tray(table):
    assert table.watcher.read_now(table.frame(), table.now) is None


def test_a_wrong_hint_changes_nothing(table):
    table.watcher.expect((6,))
    table.throw([2, 3])
    assert table.throws == [[2, 3]]


def test_outlines_leave_out_dice_beyond_the_tray_and_those_in_the_place_for_kept_dice(table):
    tray = [(0.4, 0.2), (0.65, 0.2), (0.65, 0.9), (0.4, 0.9)]
    kept = [(0.2, 0.2), (0.4, 0.2), (0.4, 0.45), (0.2, 0.45)]
    table.watcher.outline(tray, kept)
    table.wait(0.2)
    table.throw(SIX)
    (throw,) = table.reports
    assert (faces(throw), throw.lying) == ([2, 5], 1)
    assert abs(complex(throw.dice[0].x, throw.dice[0].y) - PLACES[1]) < 10


class Counting(Reader):
    reads = 0

    def read(self, image, **hints):
        self.reads += 1
        return super().read(image, **hints)


def test_a_still_tray_is_seldom_read_however_noisy_and_flickering():
    reader, rng = Counting(), np.random.default_rng(0)
    grains = rng.normal(0, 8, (7, HEIGHT, WIDTH, 3)).astype(np.int8)
    table = Tabletop(10, reader)
    table.spoil = lambda frame: cv2.add(
        lit(rng.uniform(0.9, 1.1))(frame), grains[rng.integers(7)], dtype=cv2.CV_8U
    )
    table.throw(SIX, rest=1)
    before = reader.reads
    table.wait(15)
    assert table.throws == [SIX]
    assert reader.reads - before <= 6
