"""What moves at a tray and is no throw."""

import cv2
import numpy as np
import pytest

from tests.kit.drawn_table import (
    BOTTOM,
    HEIGHT,
    OTHER_PLACES,
    PLACES,
    RIGHT,
    SIX,
    WIDTH,
    Cube,
    DrawnTable,
    lying,
)


@pytest.mark.parametrize(
    ("habit", "stayed"), [("lift", ()), ("leave", (1, 5)), ("slide", (1, 5)), ("set down", (1, 5))]
)
def test_kept_dice_are_no_part_of_the_next_throw(table, habit, stayed):
    one, five, *others = table.throw([1, 5, 2, 3])
    if habit in ("lift", "set down"):
        table.pick_up([one, five])
    if habit == "set down":
        table.set_down([1, 5], [40 + 40j, 90 + 40j])
    if habit == "slide":
        table.slide(one, 40 + 60j)
        table.slide(five, 40 + 110j)
    for die in others:
        table.pick_up([die])
    table.throw([1, 6], OTHER_PLACES)
    assert table.throws == [[1, 2, 3, 5], [1, 6]]
    assert lying(table.seen[-1]) == list(stayed)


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
    assert lying(table.seen[-1]) == [5]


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
    assert (table.throws, lying(table.seen[-1])) == ([[1, 3, 4], [2, 6]], [1])


def test_a_hovering_hand_is_no_throw(table):
    table.throw(SIX)
    table.reach(PLACES[1])
    table.wait(1.5)
    table.withdraw()
    table.wait()
    assert len(table.seen) == 1


def test_a_die_that_is_hidden_by_a_hand_of_the_tables_colour_is_not_thrown_again(table):
    (die,) = table.throw([6])
    table.dice.remove(die)
    table.wait(1.2)
    table.dice.append(die)
    table.wait()
    assert len(table.seen) == 1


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


def test_a_kept_die_that_shows_again_during_a_throw_is_kept_and_not_thrown(table):
    kept, *others = table.throw([5, 2, 3])
    table.pick_up(others)
    table.dice.remove(kept)
    table.wait(1.2)
    table.throw([4, 6], OTHER_PLACES[3:], rest=0)
    table.dice.append(kept)
    table.wait()
    assert (table.throws, lying(table.seen[-1])) == ([[2, 3, 5], [4, 6]], [5])


def test_dice_that_skid_when_the_tray_is_bumped_are_no_throw(table):
    dice = table.throw([2, 2, 5])
    for die, skid in zip(dice, (20, 26 + 5j, 14), strict=True):
        die.place += skid
    table.wait()
    assert table.throws == [[2, 2, 5]]


def test_dice_held_still_in_a_palm_are_no_throw_until_they_are_thrown(table):
    table.in_palm = dice = [Cube(3, BOTTOM - 20), Cube(6, BOTTOM + 20)]
    table.reach(256 + 280j, dice)
    table.wait(2)
    assert table.reports == []
    table.in_palm, table.dice = [], dice
    table.roll([(dice[0], PLACES[0], 1, 0), (dice[1], PLACES[2], 4, 0)])
    table.wait(1)  # and the hand stays in view
    assert table.throws == [[1, 4]]


def test_a_handful_set_down_for_the_next_player_is_no_throw(table):
    table.pick_up(table.throw([2, 3, 4]))
    table.set_down([6, 6, 1], [200 + 200j, 238 + 200j, 276 + 200j])
    assert table.throws == [[2, 3, 4]]


def test_dice_that_lie_there_at_the_start_or_after_a_pause_are_no_throw():
    table = DrawnTable(lying=[Cube(1, PLACES[0])])
    table.tracker.interrupt()
    table.dice.append(Cube(5, PLACES[1]))
    table.wait()
    table.throw([2], PLACES[4:])
    assert (table.throws, [lying(seen) for seen in table.seen]) == ([[2]], [[1, 5]])


@pytest.mark.parametrize("seconds", [0.05, 1])
def test_dice_that_lie_there_while_an_overexposed_picture_clears_are_no_throw(table, seconds):
    table.dice = [Cube(value, place) for value, place in zip(SIX, PLACES, strict=True)]
    table.tracker.interrupt()
    table.spoil = lit(9)
    table.wait(0.05)
    table.film(seconds, lambda t: setattr(table, "spoil", lit(9 ** (1 - t))))
    table.wait(1)
    assert (table.seen, len(table.tracker.dice)) == ([], 6)


def test_frames_of_another_size_start_afresh(table):
    table.throw([2, 3])
    table.spoil = lambda frame: cv2.resize(frame, None, fx=1.5, fy=1.5)
    table.wait()
    assert (len(table.seen), len(table.tracker.dice)) == (1, 2)
