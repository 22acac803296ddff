"""Late, knocked, tipped and cocked dice."""

import pytest

from tests.kit.drawn_table import OTHER_PLACES, PLACES, DrawnTable, lying


def test_a_late_die_revises_the_throw(table):
    table.throw([1, 2, 3])
    table.throw([6], PLACES[3:])
    first, second = table.seen
    assert (second.id, second.revision, table.throws) == (first.id, 1, [[1, 2, 3, 6]])
    assert {die.track for die in first.dice} < {die.track for die in second.dice}


def test_a_late_die_that_knocks_another_over_revises_both(table):
    *_, hit = table.throw([1, 2, 3])
    table.throw([6], [hit.place - 15 + 10j], knocks=[(hit, hit.place + 60 - 30j, 5, 0.7)])
    assert table.throws == [[1, 2, 5, 6]]


@pytest.mark.parametrize("others", [[], [1, 2]])
def test_a_die_that_pauses_and_tips_over_revises_the_throw(table, others):
    *_, die = table.throw([*others, 3])
    table.roll([(die, die.place + 33, 5, 0)], 0.2)
    table.wait()
    assert table.throws == [[*others, 5]]


def test_a_die_that_tips_over_stands_for_one_die_of_the_throw_though_more_are_lost_from_sight(table):
    unseen, *_, die = table.throw([1, 2, 4, 3], rest=1.2)
    table.dice.remove(unseen)
    table.roll([(die, die.place + 33, 5, 0)], 0.2)
    table.wait()
    assert table.throws == [[1, 2, 4, 5]]


def knocked(table, face):
    """A kept 1 is hit by the 6 of a throw of 6 and 2. Returns the odds that each face was thrown."""
    kept, *others = table.throw([1, 2, 3])
    table.pick_up(others)
    table.throw([6, 2], [kept.place + 40j, PLACES[5]], knocks=[(kept, kept.place - 20 - 35j, face, 0.7)])
    return {die.face: die.thrown for die in table.seen[-1].dice}


def test_a_kept_die_that_is_knocked_is_not_thrown(table):
    assert knocked(table, 1)[1] < 0.1
    assert (table.throws, lying(table.seen[-1])) == ([[1, 2, 3], [2, 6]], [1])


def test_a_kept_die_that_is_knocked_over_shares_the_doubt_with_the_die_that_hit_it(table):
    thrown = knocked(table, 4)
    assert (thrown[4] + thrown[6], thrown[2]) == pytest.approx((1, 1), abs=0.1)
    assert not table.reports[-1].sure


def throw_cocked(table, values, turn=0):
    """The last die ends up leaning."""
    *_, die = table.throw(values, rest=0)
    die.cocked, die.turn = True, turn
    table.wait(1)
    return die


def verdicts(table):
    return [(each.faces, sum(die.cocked > 0.5 for die in each.dice), each.amends) for each in table.reports]


@pytest.mark.parametrize("turn", range(3))
def test_a_cocked_die_is_marked_and_throwing_it_again_revises_the_throw(table, turn):
    table.pick_up([throw_cocked(table, [1, 2, 6, 4, 3], turn)])
    table.throw([5], OTHER_PLACES)
    assert verdicts(table) == [([1, 2, 3, 4, 6], 1, False), ([1, 2, 4, 5, 6], 0, True)]


@pytest.mark.parametrize("face", [3, 5])
def test_a_cocked_die_that_is_set_straight_by_hand_revises_the_throw(table, face):
    die = throw_cocked(table, [1, 2, 6, 4, 3])
    table.reach(die.place)
    die.cocked, die.value, die.place = False, face, die.place + 15
    table.withdraw()
    table.wait()
    assert table.throws == [sorted([1, 2, 4, 6, face])]
    assert not any(die.cocked for die in table.seen[-1].dice)


def test_a_lone_die_is_known_to_be_cocked_from_earlier_throws():
    table = DrawnTable()
    table.pick_up(table.throw([1, 2, 3, 4, 5, 6], OTHER_PLACES))
    table.pick_up([throw_cocked(table, [4])])
    table.throw([1], PLACES[2:])
    assert verdicts(table)[1:] == [([4], 1, False), ([1], 0, True)]
