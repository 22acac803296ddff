from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.rules import PRESETS, Keep, Roll, Rules, RulesError, legal_keeps, new_game, play
from tests.kit.random_games import house_rules


def group_points(rules, dice):
    """One scoring group, straight from the table of house rules."""
    shape, face = sorted(Counter(dice).values()), Counter(dice).most_common()[0][0]
    triple = rules.three_ones if face == 1 else 100 * face
    runs = {
        (1, 2, 3, 4, 5, 6): rules.straight,
        (1, 2, 3, 4, 5): rules.high_straight,
        (2, 3, 4, 5, 6): rules.low_straight,
    }
    shapes = {
        (3,): triple,
        (2, 2, 2): rules.three_pairs,
        (2, 4): rules.four_and_pair,
        (3, 3): rules.two_triples,
    }
    ways = [{(1,): 100, (5,): 50}.get(dice, 0), runs.get(dice, 0), shapes.get(tuple(shape), 0)]
    if shape == [2, 3] and rules.full_house:
        ways.append(triple + rules.full_house)
    if shape in ([4], [5], [6]):
        ways += [triple * times for times in rules.of_a_kind[len(dice) - 4 :][:1]]
        ways += rules.of_a_kind_flat[len(dice) - 4 :][:1]
        ways += [triple + rules.of_a_kind_add * (len(dice) - 3)] * bool(rules.of_a_kind_add)
    return max(ways)


def parts(dice):
    return {part for size in range(1, len(dice) + 1) for part in combinations(dice, size)}


@cache
def brute_points(rules, dice):
    """The best split of sorted dice, or None if there is none."""
    splits = []
    for group in parts(dice):
        if points := group_points(rules, group):
            rest = tuple((Counter(dice) - Counter(group)).elements())
            more = brute_points(rules, rest) if rest else 0
            splits += [] if more is None else [points + more]
    return max(splits, default=None)


@cache
def brute_keeps(rules, dice, odd=None):
    plain = tuple((Counter(dice) - Counter([odd])).elements())
    keeps = {(part, None): brute_points(rules, part) for part in parts(plain)}
    for part in (parts(plain) | {()}) if odd else ():
        once, twice = (brute_points(rules, tuple(sorted(part + (odd,) * n))) for n in (1, 2))
        keeps[tuple(sorted((*part, odd))), odd] = max(once or 0, twice or 0)
    if not any(keeps.values()) and len(dice) == rules.dice:
        keeps[dice, odd] = rules.blank_throw
    return {keep: points for keep, points in keeps.items() if points}


def brute_joined(rules, dice, counts):
    """The best worth of a keep, trying every share of its dice that could join the kept ones."""
    worths = []
    for shares in product(*(range(dice.count(face) + 1) for face in counts)):
        rest, groups = Counter(dice), []
        for (face, kept), more in zip(counts.items(), shares, strict=True):
            if more:
                before, after = (brute_points(rules, (face,) * n) for n in (kept, kept + more))
                groups.append(after - before if before and after and after > before else None)
                rest[face] -= more
        if rest.total():
            groups.append(brute_points(rules, tuple(rest.elements())))
        worths += [] if None in groups else [sum(groups)]
    return max(worths, default=None)


def keeps_of(rules, dice, odd=None, pairs_step=0):
    keeps = legal_keeps(rules, dice, odd, pairs_step)
    assert [keep.points for keep in keeps] == sorted((keep.points for keep in keeps), reverse=True)
    found = {(keep.dice, keep.odd): keep.points for keep in keeps}
    assert len(found) == len(keeps)
    return found


@pytest.mark.parametrize("count", range(1, 7))
def test_classic_agrees_with_brute_force_on_every_throw(count):
    rules = PRESETS["classic"]
    for dice in product(range(1, 7), repeat=count):
        assert keeps_of(rules, dice) == brute_keeps(rules, tuple(sorted(dice))), dice


@pytest.mark.parametrize(
    "name", ["farkle", "greed", "five-dice", "zilch-online", "kingdom-come", "cinq-mille"]
)
def test_presets_agree_with_brute_force(name):
    rules = PRESETS[name]
    for dice in combinations_with_replacement(range(1, 7), min(rules.dice, 6)):
        for odd in set(dice) if rules.odd_die else [None]:
            assert keeps_of(rules, dice, odd) == brute_keeps(rules, dice, odd), (dice, odd)


@given(house_rules(), st.sets(st.integers(1, 6), min_size=1), st.data())
def test_any_rules_agree_with_brute_force(rules, faces, data):
    """Few different faces make the large groups common."""
    throws = st.lists(st.sampled_from(sorted(faces)), min_size=rules.dice, max_size=rules.dice)
    dice = tuple(sorted(data.draw(throws)))
    odd = data.draw(st.sampled_from(dice)) if rules.odd_die else None
    assert keeps_of(rules, dice, odd) == brute_keeps(rules, dice, odd)


@pytest.mark.parametrize("odd_die", [False, True])
def test_full_houses_and_added_dice_agree_with_brute_force(odd_die):
    rules = Rules(
        dice=5, odd_die=odd_die, full_house=250, of_a_kind_add=500, low_straight=750, blank_throw=300
    )
    for dice in combinations_with_replacement(range(1, 7), 5):
        for odd in set(dice) if odd_die else [None]:
            assert keeps_of(rules, dice, odd) == brute_keeps(rules, dice, odd), (dice, odd)


@pytest.mark.parametrize(
    "alike",
    [
        {},
        {"of_a_kind": (3, 4, 8)},
        {"of_a_kind_flat": (1000, 0, 3000)},
        {"of_a_kind_add": 100, "full_house": 250},
    ],
    ids=str,
)
@settings(max_examples=30)
@given(faces=st.sets(st.integers(1, 6), min_size=2, max_size=3), data=st.data())
def test_adding_to_alike_agrees_with_brute_force(alike, faces, data):
    """A turn opens with a triple, and goes on for two throws of few different faces."""
    rules, faces, counts = Rules(dice=10, add_to_alike=True, **alike), sorted(faces), {}
    kept = [data.draw(st.sampled_from(faces))] * 3
    game = play(new_game(["A"], rules), Roll([*kept, 1, 2, 2, 3, 4, 6, 6]))
    for _ in range(2):
        game = play(game, Keep(kept))
        counts |= {f: counts.get(f, 0) + n for f, n in Counter(kept).items() if n >= 3 or f in counts}
        count = game.dice_to_roll
        dice = tuple(sorted(data.draw(st.lists(st.sampled_from(faces), min_size=count, max_size=count))))
        game = play(game, Roll(dice))
        expected = {part: points for part in parts(dice) if (points := brute_joined(rules, part, counts))}
        assert {keep.dice: keep.points for keep in game.keeps} == expected
        if not game.keeps or len(kept := data.draw(st.sampled_from(game.keeps)).dice) == count:
            break


@pytest.mark.parametrize(
    ("rules", "dice", "points"),
    [
        ({"preset": "kingdom-come"}, "234566", 750),
        ({"preset": "kingdom-come"}, "234556", 800),
        ({"preset": "cinq-mille"}, "23456", 750),
        ({"preset": "zilch-online"}, "223466", 500),
        ({"full_house": 250}, "333224", 550),
        ({"of_a_kind_add": 1000}, "333332", 2300),
    ],
)
def test_the_best_keep_under_published_rules(rules, dice, points):
    assert legal_keeps(Rules.from_dict(rules), dice)[0].points == points


@pytest.mark.parametrize(
    ("rules", "dice", "odd", "points"),
    [
        ({}, (1, 1, 1, 1), None, 1100),
        ({}, (2,) * 6, None, 400),
        ({}, (2, 2, 2, 2), None, None),
        ({}, (1, 2, 3, 4, 5, 6), None, 1000),
        ({"high_straight": 1250}, (1, 2, 3, 4, 5), None, 1250),
        ({"high_straight": 1250}, (2, 3, 4, 5, 6), None, None),
        ({"of_a_kind": [2, 4, 8]}, (3,) * 5, None, 1200),
        ({"of_a_kind": [2, 4, 8], "dice": 10}, (2,) * 7, None, 600),
        ({"of_a_kind": [2, 4, 8], "of_a_kind_flat": [1000, 2000, 3000]}, (6,) * 4, None, 1200),
        ({"of_a_kind": [2, 4, 8], "of_a_kind_flat": [1000, 2000, 3000]}, (2,) * 4, None, 1000),
        ({"three_pairs": 500}, (2, 2, 2, 2, 3, 3), None, None),
        ({"three_ones": 0}, (1, 1, 1), None, 300),
        ({"odd_die": True}, (1, 1), 1, 1000),
        ({"odd_die": True}, (5,), 5, 100),
        ({"odd_die": True}, (4, 4), 4, 400),
        ({"odd_die": True}, (4, 4, 4), 4, 400),
    ],
)
def test_worked_examples(rules, dice, odd, points):
    assert keeps_of(Rules(**rules), dice, odd).get((dice, odd)) == points


def test_a_keep_need_not_be_the_biggest():
    assert keeps_of(Rules(), (1, 5, 6, 6, 3, 4)) == {((1,), None): 100, ((5,), None): 50, ((1, 5), None): 150}


def test_the_odd_die_must_be_in_the_throw():
    with pytest.raises(RulesError, match="not in the throw"):
        legal_keeps(PRESETS["five-dice"], (1, 2), odd=3)
