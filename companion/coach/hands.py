"""What the coach's tables are indexed by: points in units, and the dice in hand."""

from collections.abc import Iterator
from itertools import combinations, product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.rules import Rules
from companion.rules.internal import FACES, STEP, Alike, counts_alike, least_points

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

UNIT = STEP  # every score is a multiple of 50, so the coach counts points in fifties


class Hand(NamedTuple):
    """The dice to throw, with all else that decides what they can score."""

    dice: int  # how many
    odd: bool  # the odd die is one of them
    step: int  # how far three pairs have risen
    alike: Alike = ()  # the kept triples that these dice may join


def target_units(rules: Rules) -> int:
    return rules.target // UNIT


def least_bank(rules: Rules, is_open: bool) -> int:
    """The fewest units that a player may bank."""
    return least_points(rules, is_open) // UNIT


def step_count(rules: Rules) -> int:
    """How many different values three pairs take."""
    return 3 if rules.three_pairs_rise and rules.three_pairs else 1


def all_hands(rules: Rules) -> list[Hand]:
    """Those that can be offered come first, so they have the same index in both lists."""
    return [*offered_hands(rules), *_joining_hands(rules)]


def offered_hands(rules: Rules) -> list[Hand]:
    """The hands that a roll-on can pass on, which are those with no triples to join."""
    hands = []
    for dice in range(1, rules.dice + 1):
        for odd in (False, True):
            odd_die_may_be_kept = rules.odd_die and dice < rules.dice
            if odd == rules.odd_die or odd_die_may_be_kept:
                hands += [Hand(dice, odd, step) for step in range(step_count(rules))]
    return hands


def _joining_hands(rules: Rules) -> Iterator[Hand]:
    if not counts_alike(rules):
        return
    for triples in range(1, rules.dice // 3 + 1):
        for faces in combinations(FACES, triples):
            for counts in product(range(3, rules.dice), repeat=triples):
                alike = tuple(zip(faces, counts, strict=True))
                for dice, step in product(range(1, rules.dice - sum(counts) + 1), range(step_count(rules))):
                    yield Hand(dice, False, step, alike)
