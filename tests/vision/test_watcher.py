"""What the watcher makes of each thing that happens at a tray."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.watcher_films import drift, flicker
from companion.vision.reader.reader import Reader
from tests.vision.tabletop import (
    BOTTOM,
    HEIGHT,
    LEFT,
    OTHER_PLACES,
    PLACES,
    RIGHT,
    SIX,
    TOP,
    WIDTH,
    Cube,
    Tabletop,
    faces,
)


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


def test_dice_kept_earlier_count_as_lying_until_they_are_cleared_away(table):
    one, *others = table.throw([1, 2, 3])
    table.pick_up(others)
    five, four = table.throw([5, 4], OTHER_PLACES)
    table.pick_up([four])
    (last,) = table.throw([1], PLACES[5:])
    table.pick_up([one, five, last])
    table.throw([2, 2], PLACES[3:])
    assert [(each.stayed, each.lying) for each in table.reports] == [((), 0), ((1,), 1), ((5,), 2), ((), 0)]


def test_a_throw_is_read_while_the_camera_sways_and_the_light_flickers_in_bands(table):
    table.spoil = lambda frame: next(flicker(drift([(frame, table.now)])))[0]
    table.watcher.reset()
    table.wait(0.3)
    table.throw([1, 3, 4], rest=0.4)
    assert table.throws == [[1, 3, 4]]
    table.wait(2)
    assert (len(table.reports), table.watcher.activity) == (1, "read")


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
        cv2.convertScaleAbs(frame, alpha=rng.uniform(0.9, 1.1)), grains[rng.integers(7)], dtype=cv2.CV_8U
    )
    table.throw(SIX, rest=1)
    before = reader.reads
    table.wait(15)
    assert table.throws == [SIX]
    assert reader.reads - before <= 6
