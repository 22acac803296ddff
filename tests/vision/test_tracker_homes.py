"""Ghosts, patterns, screens, skin of the table's colour, and throws that the reader does not read."""

import doctest
import itertools
import json

import cv2
import numpy as np
import pytest

from companion.vision.capture import video_frames
from companion.vision.observations import Health
from companion.vision.reader.reader import Reader
from companion.vision.reader.upright import CameraReader
from companion.vision.tracker import Tracker, association
from simulator.labels import read_labels
from tests.kit.drawn_table import (
    HEIGHT,
    LEFT,
    OTHER_PLACES,
    PLACES,
    WIDTH,
    Cube,
    DrawnTable,
    flowered_cloth,
    lying,
    wood,
)
from tests.kit.filmed_games import follow, turns
from tests.kit.films import judge_side
from tests.kit.serving import ROOT

FLOWERS = ROOT / "tests/films/flowers"


@pytest.mark.parametrize("surface", [None, flowered_cloth()], ids=["felt", "flowers"])
def test_a_hand_in_the_first_frame_leaves_no_ghost_and_dice_that_land_there_are_a_throw(surface):
    table = DrawnTable(surface=surface)
    table.reach(PLACES[1])
    table.tracker = Tracker(Reader())
    table.wait(0.1)
    table.withdraw()
    table.wait(0.2)
    assert table.tracker.activity != "hand"
    table.throw([1, 4, 6], [PLACES[1], PLACES[4], OTHER_PLACES[4]], rest=1)
    assert (table.throws, table.reports[0].amends) == ([[1, 4, 6]], False)


def test_a_bluish_shade_that_stays_is_no_arm(table):
    depth = 1 / (1 + np.exp((np.arange(WIDTH) - 220) / 20))
    light = 1 - depth[:, None] * [0.2, 0.45, 0.55]
    table.spoil = lambda frame: (frame * light).astype(np.uint8)
    table.wait(0.3)
    assert table.tracker.activity != "hand"
    table.throw([2, 3, 5], [PLACES[0], PLACES[3], PLACES[5]], rest=1)
    assert (table.throws, table.reports[-1].surely_thrown) == ([[2, 3, 5]], True)


def test_after_the_picture_is_turned_the_dice_that_lie_there_are_no_throw_and_the_next_is_read():
    table = DrawnTable(surface=flowered_cloth())
    _, *others = table.throw([5, 2, 3])
    table.spoil = lambda frame: cv2.rotate(frame, cv2.ROTATE_180)
    table.wait(0.8)
    table.pick_up(others)
    table.throw([4, 6], OTHER_PLACES, rest=1)
    assert table.throws == [[2, 3, 5], [4, 6]]


def test_flowers_are_no_dice_though_a_hand_uncovers_them():
    assert len(Reader().read(flowered_cloth())) > 12
    table = DrawnTable(surface=flowered_cloth())
    _, *others = table.throw([1, 2, 3], rest=1)
    table.pick_up(others)
    table.throw([1, 6], OTHER_PLACES, rest=1)
    assert (table.throws, lying(table.seen[-1]), len(table.tracker.dice)) == ([[1, 2, 3], [1, 6]], [1], 3)


def test_an_arm_that_holds_still_over_a_pattern_is_no_ghost():
    spotted = np.full((HEIGHT, WIDTH, 3), (160, 200, 225), np.uint8)
    for x, y in itertools.product(range(0, WIDTH, 26), range(0, HEIGHT, 26)):
        cv2.circle(spotted, (x, y), 7, (30, 30, 30), -1, cv2.LINE_AA)
    table = DrawnTable(surface=spotted)
    table.reach(PLACES[1])
    table.wait(1.5)
    assert table.tracker.activity == "hand"


def test_dark_sleeves_that_fill_the_picture_for_a_moment_are_arms_and_no_change_of_light(table):
    table.throw([5, 2, 3])

    def sleeves(t):
        top = 20 + round(80 * t)
        table.spoil = lambda frame: cv2.rectangle(frame, (0, top), (WIDTH, HEIGHT), (8, 8, 8), -1)

    table.film(0.6, sleeves)
    assert table.activities[-2:] == ["read", "hand"]


def test_a_mat_that_is_laid_down_becomes_background_though_play_never_stops():
    table = DrawnTable(surface=flowered_cloth())
    table.throw([2, 3], OTHER_PLACES)
    table.surface = flowered_cloth().copy()
    table.surface[150:] = wood()[150:] * np.linspace(0.3, 1.5, WIDTH)[:, None] % 120
    for _ in range(4):
        table.pick_up(table.dice, then=0.1)
        table.throw([4, 6], PLACES[3:], rest=1)
    assert (table.throws[-1], table.tracker.activity) == ([4, 6], "read")


@pytest.mark.parametrize("interruptions", [(), (5.5, 12.0, 21.3, 33.0)], ids=["unbroken", "interrupted"])
def test_a_filmed_game_on_a_flowered_cloth_is_followed_with_no_question(interruptions):
    """Each interruption comes while hands take up the dice."""
    (label,) = read_labels(FLOWERS)
    tracker = Tracker(CameraReader())
    due = list(interruptions)
    observations = []
    for frame, at in video_frames(FLOWERS / label.video):
        if due and at >= due[0]:
            del due[0]
            tracker.interrupt()
        if observation := tracker.step(frame, at):
            observations.append(observation)
    true_file = (FLOWERS / label.game).read_bytes()
    followed_file, questions = follow(true_file, observations)
    last_throw = json.loads(followed_file)["moves"][-1]["roll"]
    assert (turns(followed_file), questions) == (turns(true_file)[:2], [])
    assert sorted(last_throw) == label.rolls[-1].values


def test_read_now_takes_the_dice_that_lay_among_flowers_from_the_start():
    table = DrawnTable(surface=flowered_cloth(), lying=[Cube(1, OTHER_PLACES[0]), Cube(4, OTHER_PLACES[1])])
    seen = table.tracker.read_now(table.frame(), table.now)
    assert sorted(die.face for die in seen.dice if die.thrown > 0.5) == [1, 4]


def test_dice_that_a_screen_shows_just_after_a_throw_are_no_part_of_it(table):
    table.throw([2, 5])
    table.dice += [Cube(2, 400 + 330j), Cube(5, 445 + 330j)]
    table.wait(1)
    assert table.throws == [[2, 5]]


@pytest.mark.parametrize("share", [0.4, 0.7])
def test_a_hand_with_the_hue_of_the_wood_is_an_arm(share):
    table = DrawnTable(surface=wood(), skin=(75 * share, 115 * share, 160 * share))
    table.seat = LEFT
    one, *others = table.throw([1, 2, 3])
    table.slide(one, 90 + 60j)
    table.pick_up(others)
    table.throw([4, 4], OTHER_PLACES)
    assert "hand" in table.activities
    assert (table.throws, judge_side(table.seen[-1].picked_from, 270)) == ([[1, 2, 3], [4, 4]], "side right")


class Blindable(Reader):
    is_blind = False

    def read(self, image, **hints):
        return () if self.is_blind else super().read(image, **hints)


def test_throws_that_lie_unread_are_counted_and_told_with_the_next_throw_alone():
    reader = Blindable()
    table = DrawnTable(reader=reader)
    table.pick_up(table.throw([1, 2, 3, 4]))
    reader.is_blind = True
    for count, values in enumerate([[3], [2, 6]], 1):
        table.pick_up(table.throw(values, OTHER_PLACES, rest=1.2))
        assert table.tracker.health.unread_throws == count
    reader.is_blind = False
    table.pick_up(table.throw([5, 5]))
    table.throw([1])
    assert [seen.missed >= 0.5 for seen in table.seen] == [False, True, False]
    assert table.tracker.health == Health()


def test_an_unread_throw_is_told_though_the_next_lands_in_the_same_places():
    reader = Blindable()
    table = DrawnTable(reader=reader)
    table.pick_up(table.throw([1, 2, 3, 4]))
    reader.is_blind = True
    table.pick_up(table.throw([2, 6], OTHER_PLACES, rest=1.2), then=1)
    reader.is_blind = False
    table.throw([5, 5], OTHER_PLACES)
    assert table.seen[-1].missed == 0.9


def test_a_throw_is_told_once_a_hand_reaches_for_it_though_something_else_never_stops(table):
    table.add_a_restless_thing()
    dice = table.throw([2, 6], rest=1.1)
    assert table.throws == []
    table.pick_up(dice, then=0)
    assert table.throws == [[2, 6]]


def test_its_health_tells_of_a_die_at_the_edge_and_of_dice_that_come_from_nowhere(table):
    table.throw([2, 3], [PLACES[0], 250 + 24j])
    assert table.tracker.health == Health(dice_at_edge=1)
    for face, place in zip([1, 4, 5, 6, 6], OTHER_PLACES, strict=False):
        table.dice.append(Cube(face, place))
        table.wait(0.7)
    assert table.tracker.health.unexplained > 0.5


def test_a_pick_up_is_told_at_once_but_a_slid_die_is_none(table):
    slid, *others = table.throw([1, 2, 3])
    table.slide(slid, 60 + 60j)
    assert table.tracker.pick_ups == ()
    table.seat = LEFT
    table.pick_up(others)
    (pick_up,) = table.tracker.pick_ups
    (seen,) = table.seen
    taken = sorted(die.face for die in seen.dice if die.track in pick_up.tracks)
    assert (pick_up.observation, taken, judge_side(pick_up.side, 270)) == (seen.id, [2, 3], "side right")


def test_the_worked_example_of_sharing_out_holds():
    assert doctest.testmod(association) == (0, 2)


def test_sharing_out_comes_close_to_counting_every_matching():
    odds = np.array([[6.0, 2.0, 0.0], [1.0, 3.0, 0.5]])
    weight_of_pair = np.zeros_like(odds)
    total = 0
    for columns in itertools.product([None, 0, 1, 2], repeat=2):
        pairs = [(row, column) for row, column in enumerate(columns) if column is not None]
        if len({column for _, column in pairs}) == len(pairs):
            weight = np.prod([odds[pair] for pair in pairs])
            total += weight
            for pair in pairs:
                weight_of_pair[pair] += weight
    assert association.share_out(odds, np.zeros(3))[0] == pytest.approx(weight_of_pair / total, abs=0.05)
