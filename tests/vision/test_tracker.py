"""What the tracker makes of throws, and what it tells of them."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import cv2
import numpy as np
import pytest

from companion.vision.capture.demo import Demo
from companion.vision.capture.sources import video_frames
from companion.vision.reader.reader import Reader
from companion.vision.tracker import Tracker, observe_photo
from tests.kit.drawn_table import (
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
    DrawnTable,
    lying,
)
from tests.kit.films import drift, flicker, judge_side, slow, throws

FILMS = Path(__file__).parents[1] / "films"


@pytest.mark.parametrize("rate", [8, 60])
def test_a_throw_is_reported_once_and_soon_at_any_frame_rate(rate):
    table = DrawnTable(rate)
    table.throw([1, 1, 3, 4, 5, 6], rest=1)
    (seen,) = table.seen
    assert (table.throws, table.reports[0].sure, seen.missed) == ([[1, 1, 3, 4, 5, 6]], True, 0)
    assert 0.2 <= seen.at - (table.now - 1) <= 0.4


def test_frames_may_stop_coming_while_the_tray_is_still(table):
    dice = table.throw([2, 5], rest=0)
    table.rate = 1
    table.wait(3)
    table.rate = 12
    table.pick_up(dice)
    table.throw([3, 3], OTHER_PLACES)
    assert table.throws == [[2, 5], [3, 3]]


def test_it_says_what_it_is_doing_and_where_the_dice_lie(table):
    dice = table.throw([4])
    (die,) = table.tracker.dice
    assert abs(complex(die.x, die.y) - PLACES[0]) < 10
    assert table.activities == ["waiting", "moving", "read"]
    table.pick_up(dice)
    assert "hand" in table.activities
    assert (table.tracker.activity, table.tracker.dice) == ("waiting", ())


def test_dice_keep_their_tracks_and_those_that_left_are_told_grab_by_grab(table):
    _, slid, lifted, *others = table.throw([1, 2, 5, 3, 4])
    track = {die.face: die.track for die in table.seen[0].dice}
    table.slide(slid, 330 + 40j)
    table.pick_up([lifted], then=0.6)
    table.pick_up(others)
    table.throw([6, 6], OTHER_PLACES)
    _, seen = table.seen
    one, two = (next(die for die in seen.dice if die.face == face) for face in (1, 2))
    assert (one.track, one.earlier, two.earlier) == (track[1], track[1], track[2])
    assert (seen.grabs[0], {*sum(seen.grabs[1:], ())}) == ((track[5],), {track[3], track[4]})


@pytest.mark.parametrize(("seat", "side"), [(TOP, 0), (RIGHT, 90), (BOTTOM, 180), (LEFT, 270)])
def test_a_throw_tells_where_the_arm_and_the_dice_came_from(seat, side):
    table = DrawnTable(lying=[Cube(2, PLACES[1])])
    table.seat = seat
    table.pick_up(table.dice, then=0)
    table.throw([1, 2, 3], OTHER_PLACES)
    (seen,) = table.seen
    assert {judge_side(each, side) for each in (seen.picked_from, seen.thrown_from, seen.came_from)} == {
        "side right"
    }


def test_dice_dropped_by_no_arm_have_no_side(table):
    table.seat = PLACES[1] + 30
    table.throw([3], PLACES[1:])
    (seen,) = table.seen
    assert (seen.picked_from, seen.thrown_from, seen.came_from) == (None, None, None)


def test_a_slammed_cup_is_a_throw_from_its_arms_side_though_another_hand_rests_in_view():
    table = DrawnTable()
    table.spoil = lambda frame: cv2.circle(frame, (10, 200), 70, (110, 140, 200), -1)
    table.wait(3.5)
    table.seat = TOP
    table.reach(256 + 150j)
    table.dice = [Cube(2, 222 + 140j), Cube(5, 290 + 160j), Cube(6, 250 + 185j)]
    table.wait(0.5)
    table.withdraw()
    table.wait()
    assert (table.throws, judge_side(table.seen[0].thrown_from, 0)) == ([[2, 5, 6]], "side right")


def test_dice_thrown_where_a_hand_had_rested_are_not_taken_to_be_under_it(table):
    table.reach(PLACES[1])
    table.wait(4)
    table.withdraw()
    assert table.tracker.activity != "hand"
    table.throw([2, 5], [PLACES[1], PLACES[4]])
    assert table.throws == [[2, 5]]


def test_a_quick_second_throw_is_no_revision_though_no_arm_was_seen(table):
    kept, *_ = table.throw([1, 2, 3, 4])
    table.dice = [kept]
    table.throw([5, 6, 6], OTHER_PLACES[3:])
    assert table.throws == [[1, 2, 3, 4], [5, 6, 6]]


def test_a_throw_is_read_while_the_camera_sways_and_the_light_flickers_in_bands(table):
    table.spoil = lambda frame: next(flicker(drift([(frame, table.now)])))[0]
    table.tracker.interrupt()
    table.wait(0.3)
    table.throw([1, 3, 4], rest=1.5)
    assert (table.throws, len(table.seen), table.tracker.activity) == ([[1, 3, 4]], 1, "read")


def test_dice_that_roll_together_on_a_plain_table_are_no_jolt_of_the_camera():
    chance, tracker = Random(55), Tracker(Reader())
    frames = list(Demo(chance).film([chance.randint(1, 6) for _ in range(6)]))
    for number, frame in enumerate([frames[0], *frames]):
        tracker.step(frame, number / 20)
    assert (tracker.activity, len(tracker.dice)) == ("read", 6)


def test_the_same_values_twice_with_no_empty_moment_are_two_throws(table):
    table.pick_up(table.throw([1, 5]), then=0)
    table.throw([1, 5], OTHER_PLACES)
    assert table.throws == [[1, 5], [1, 5]]


def test_a_jump_cut_between_throws_is_no_knock_and_no_tip(table):
    for values, places in (
        ([3], PLACES),
        ([4], [PLACES[0] + 58]),
        ([4, 4], OTHER_PLACES),
        ([4, 4], PLACES[3:]),
    ):
        table.dice = []
        table.throw(values, places)
    assert table.throws == [[3], [4], [4, 4], [4, 4]]


@pytest.mark.parametrize("swept", [True, False], ids=["swept up", "cut"])
def test_a_rest_of_three_tenths_of_a_second_is_enough(table, swept):
    table.throw(SIX, rest=0.3)
    table.pick_up(table.dice if swept else [])
    table.dice = []
    table.wait()
    assert table.throws == [SIX]


def test_a_die_that_still_slides_is_waited_for(table):
    *_, die = table.throw([1, 2, 3], rest=0)
    start = die.place
    table.film(1, lambda t: setattr(die, "place", start + 45 * t))
    assert table.seen == []
    table.wait()
    assert table.throws == [[1, 2, 3]]


def test_sharp_dice_in_mid_air_are_no_throw_though_each_frame_comes_four_times(table):
    table.dice = dice = [Cube(2, BOTTOM), Cube(5, BOTTOM)]
    for step in (3, 2, 1, 0):
        for die, place in zip(dice, PLACES, strict=False):
            die.place, die.value = place + 70j * step, die.value % 6 + 1
        table.wait(0.2)
    assert table.seen == []
    table.wait()
    assert table.throws == [[3, 6]]


class MisjudgesOnce(Reader):
    """Its first reading of any dice is changed by `fault`."""

    def __init__(self, **fault):
        super().__init__()
        self.fault = fault

    def read(self, image, **hints):
        dice = super().read(image, **hints)
        if dice and self.fault:
            dice, self.fault = tuple(replace(die, **self.fault) for die in dice), {}
        return dice


def test_one_bad_reading_is_outvoted():
    table = DrawnTable(reader=MisjudgesOnce(value=6, sure=False))
    table.throw([2, 3], rest=1)
    assert table.throws == [[2, 3]]


@pytest.mark.parametrize("edge", [9.0, 110.0])
def test_a_wrong_size_from_one_bad_frame_loses_no_throw(edge):
    table = DrawnTable(reader=MisjudgesOnce(edge=edge), lying=[Cube(2, PLACES[0])])
    table.pick_up(table.dice)
    table.throw([1, 4, 5], OTHER_PLACES, rest=1)
    assert table.throws == [[1, 4, 5]]


def test_large_dice_among_small_ones_are_no_hand(table):
    def with_large_corner(frame):
        frame[:, 256:] = cv2.resize(frame[96:288, 256:384], (256, HEIGHT))
        return frame

    table.spoil = with_large_corner
    table.tracker.interrupt()
    table.wait(0.2)
    table.throw([1, 2, 3, 4, 5], [60 + 100j, 150 + 110j, 170 + 250j, 300 + 150j, 340 + 230j], rest=1)
    assert (table.throws, table.tracker.activity) == ([[1, 2, 3, 4, 5]], "read")


def test_a_throw_is_read_though_something_else_in_view_never_stops(table):
    table.add_a_restless_thing()
    table.throw([2, 6], rest=2.2)
    assert table.throws == [[2, 6]]


def test_a_throw_that_is_taken_up_unread_may_have_been_missed(table):
    table.throw([1, 2, 3], rest=0)
    table.dice = []
    table.wait(2)
    table.throw([4, 5], OTHER_PLACES)
    assert (table.throws, table.seen[-1].missed) == ([[4, 5]], 0.5)


def test_read_now_takes_what_lies_there_and_never_counts_it_twice_even_after_a_pause():
    table = DrawnTable(lying=[Cube(1, PLACES[0]), Cube(5, PLACES[1])])
    first = table.tracker.read_now(table.frame(), table.now)
    table.tracker.interrupt()
    table.wait()
    second = table.tracker.read_now(table.frame(), table.now)
    assert [(die.face, die.thrown > 0.9) for die in first.dice] == [(1, True), (5, True)]
    assert (second.id, second.revision, second.asked_for, table.seen) == (first.id, 1, True, [])
    assert [(die.track, die.thrown) for die in second.dice] == [(die.track, die.thrown) for die in first.dice]


def test_read_now_leaves_out_kept_dice(table):
    _, *others = table.throw([1, 2, 3])
    table.pick_up(others)
    table.tracker.interrupt()
    table.dice += [Cube(6, 300 + 250j), Cube(6, 338 + 250j)]
    seen = table.tracker.read_now(table.frame(), table.now)
    assert (len(seen.dice), lying(seen), seen.revision) == (3, [1], 0)


def test_read_now_finds_nothing_in_an_empty_tray(table):
    assert table.tracker.read_now(table.frame(), table.now) is None


def test_outlines_leave_out_dice_beyond_the_tray_and_those_in_the_place_for_kept_dice(table):
    tray = [(0.4, 0.2), (0.65, 0.2), (0.65, 0.9), (0.4, 0.9)]
    kept = [(0.2, 0.2), (0.4, 0.2), (0.4, 0.45), (0.2, 0.45)]
    table.tracker.outline(tray, kept)
    table.wait(0.2)
    table.throw(SIX)
    assert (table.throws, lying(table.seen[0])) == ([[2, 5]], [1])
    assert min(abs(complex(die.x, die.y) - PLACES[1]) for die in table.tracker.dice) < 10


def test_a_photo_has_the_readers_probabilities():
    table = DrawnTable(lying=[Cube(1, PLACES[0]), Cube(5, PLACES[1])])
    sure, other = Reader().read(table.frame())
    seen = observe_photo([sure, replace(other, sure=False, runner_up=3)])
    one, five = seen.dice
    assert (seen.photo, seen.asked_for, one.face, five.face, one.track != five.track) == (
        True,
        True,
        1,
        5,
        True,
    )
    _, as_two, as_three, _, as_five, _ = five.face_probabilities
    assert min(one.face_probabilities[0], one.is_die) >= 0.97 > as_five > as_three > as_two
    assert sum(five.face_probabilities) == pytest.approx(1)


class Counting(Reader):
    reads = 0

    def read(self, image, **hints):
        self.reads += 1
        return super().read(image, **hints)


def test_a_still_tray_is_seldom_read_however_noisy_and_flickering():
    reader, rng = Counting(), np.random.default_rng(0)
    grains = rng.normal(0, 8, (7, HEIGHT, WIDTH, 3)).astype(np.int8)
    table = DrawnTable(8, reader)
    table.spoil = lambda frame: cv2.add(
        cv2.convertScaleAbs(frame, alpha=rng.uniform(0.9, 1.1)), grains[rng.integers(7)], dtype=cv2.CV_8U
    )
    table.throw(SIX, rest=1)
    before = reader.reads
    table.wait(12)
    assert table.throws == [SIX]
    assert reader.reads - before <= 6


def test_a_film_at_eight_frames_a_second_gives_every_throw_its_side_and_the_dice_kept_in_view():
    label = json.loads((FILMS / "labels.jsonl").read_text(encoding="utf-8"))
    found = [report for report, _ in throws(slow(video_frames(FILMS / label["video"])))]
    assert [(each.faces, len(lying(each.seen))) for each in found] == [
        (r["values"], r["lying"]) for r in label["rolls"]
    ]
    seats = [label["seats"][roll["player"]]["side"] for roll in label["rolls"]]
    sides = [judge_side(each.seen.thrown_from, seat) for each, seat in zip(found, seats, strict=True)]
    assert sides.count("side right") >= 0.85 * len(sides)
