import random
from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from companion.rules import PRESETS, Rules, RulesError, legal_keeps
from tests.rules.random_games import random_rules


def group_points(rules, dice):
    """One scoring group, straight from the table of house rules."""
    shape, face = sorted(Counter(dice).values()), dice[0]
    triple = rules.three_ones if face == 1 else 100 * face
    ways = [
        {(1,): 100, (5,): 50, (1, 2, 3, 4, 5, 6): rules.straight, (1, 2, 3, 4, 5): rules.high_straight}.get(
            dice, 0
        ),
        {
            (3,): triple,
            (2, 2, 2): rules.three_pairs,
            (2, 4): rules.four_and_pair,
            (3, 3): rules.two_triples,
        }.get(tuple(shape), 0),
    ]
    if shape in ([4], [5], [6]):
        ways += [triple * times for times in rules.of_a_kind[len(dice) - 4 :][:1]]
        ways += rules.of_a_kind_flat[len(dice) - 4 :][:1]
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
    return {keep: points for keep, points in keeps.items() if points}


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


@pytest.mark.parametrize("name", ["farkle", "greed", "five-dice"])
def test_presets_agree_with_brute_force(name):
    rules = PRESETS[name]
    for dice in combinations_with_replacement(range(1, 7), min(rules.dice, 6)):
        for odd in set(dice) if rules.odd_die else [None]:
            assert keeps_of(rules, dice, odd) == brute_keeps(rules, dice, odd), (dice, odd)


@pytest.mark.parametrize("seed", range(12))
def test_random_rules_agree_with_brute_force(seed):
    rng = random.Random(seed)
    rules = random_rules(rng)
    for _ in range(12):
        faces = rng.sample(range(1, 7), rng.randint(1, 6))
        dice = tuple(sorted(rng.choices(faces, k=rules.dice)))
        odd = rng.choice(dice) if rules.odd_die else None
        assert keeps_of(rules, dice, odd) == brute_keeps(rules, dice, odd), (dice, odd)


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
