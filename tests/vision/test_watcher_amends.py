"""Late, knocked, tipped and cocked dice."""

from dataclasses import replace

import pytest

from companion.vision.reader.reader import Reader
from tests.vision.tabletop import (
    OTHER_PLACES,
    PLACES,
    Tabletop,
    faces,
)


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


class FindsASecondFace(Reader):
    """Once `late`, it takes a cocked die's other face for a doubtful die."""

    late = False

    def read(self, image, **hints):
        dice = super().read(image, **hints)
        cocked = [die for die in dice if die.cocked and self.late]
        return *dice, *(replace(die, value=5, cocked=False, x=die.x + 0.7 * die.edge) for die in cocked)


def test_a_second_face_of_a_cocked_die_is_no_late_die():
    table = Tabletop(reader=(reader := FindsASecondFace()))
    throw_cocked(table, [1, 2, 6, 4, 3])
    reader.late = True
    table.throw([2], OTHER_PLACES[3:])
    assert table.throws == [[1, 2, 2, 3, 4, 6]]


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
