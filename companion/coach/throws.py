"""Every throw under some house rules, boiled down to the choices that it gives.

Throws that give the same choices are merged. "The best of these keeps" is then built from comparisons
of two, shared between throws, so that NumPy can make each stage of comparisons in one call.
"""

from array import array
from collections import Counter
from dataclasses import dataclass, replace
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement, product
from math import factorial, prod
from operator import or_
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from companion.rules import Rules
from companion.rules.internal import (
    FACES,
    STEP,
    Alike,
    alike_after,
    counts_alike,
    keeps_of,
    shows_three_pairs,
    wins_outright,
)

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]
Faces = tuple[int, ...]

UNIT = STEP  # the coach counts points in fifties


class Hand(NamedTuple):
    """The dice to throw: how many, whether the odd die is one of them, and the step of rising three pairs."""

    dice: int
    odd: bool
    step: int
    alike: Alike = ()  # the kept triples that these dice may join


class Take(NamedTuple):
    """All that matters of a keep."""

    dice: int
    odd: bool
    points: int
    alike: Alike = ()  # after it


@dataclass(frozen=True, eq=False)
class AllThrows:
    """Nodes are the keeps, followed by each stage's comparisons."""

    hands: dict[Hand, int]
    fresh: Ints  # [step]: the hand of all the dice
    steps: Ints  # [hand]
    offered: Ints  # [hand]: the same dice with no triples to join, as a roll-on passes them on
    keep_points: Ints  # [keep]
    keep_hands: Ints  # [keep]: the hand that it leaves
    stages: list[Ints]  # the first nodes of each comparison, then the second
    chances: list[Floats]  # the last stage holds each hand's different throws in turn, with these chances
    bust: Floats  # [hand]
    outright: Floats  # [hand]: the chance of winning at once

    @property
    def nodes(self) -> int:
        return len(self.keep_points) + sum(len(pairs) // 2 for pairs in self.stages)

    @property
    def most_points(self) -> int:
        return int(self.keep_points.max())


def step_count(rules: Rules) -> int:
    return 3 if rules.three_pairs_rise and rules.three_pairs else 1


def offered_hands(rules: Rules) -> list[Hand]:
    """The hands with no triples to join, which come first in `AllThrows.hands`."""
    return [
        Hand(dice, odd, step)
        for dice in range(1, rules.dice + 1)
        for odd in (False, True)
        for step in range(step_count(rules))
        if odd == rules.odd_die or (rules.odd_die and dice < rules.dice)
    ]


def _joining_hands(rules: Rules) -> list[Hand]:
    return [
        Hand(dice, False, step, tuple(zip(faces, counts, strict=True)))
        for triples in (range(1, rules.dice // 3 + 1) if counts_alike(rules) else ())
        for faces in combinations(FACES, triples)
        for counts in product(range(3, rules.dice), repeat=triples)
        for dice in range(1, rules.dice - sum(counts) + 1)
        for step in range(step_count(rules))
    ]


def hand_left(rules: Rules, hand: Hand, take: Take) -> Hand:
    if take.dice == hand.dice:
        return Hand(rules.dice, rules.odd_die, hand.step)
    return Hand(hand.dice - take.dice, hand.odd and not take.odd, hand.step, take.alike)


class Enumeration:
    """The keeps of every throw, as sets of bits."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.takes: list[Take] = []
        self.unions: dict[int, tuple[int, int]] = {}  # each set of several keeps, as two smaller sets
        self._bits: dict[Take, int] = {}
        self._groups_only = replace(rules, blank_throw=0)  # a blank throw is kept whole or not at all
        self._whole = cache(self._whole_points)
        self.keeps = cache(self._keeps)  # of one throw, with a bit for each of `takes`

    def outcomes(self, hand: Hand, outright: bool) -> Counter[tuple[int, int] | None]:
        """Of 6 ** dice throws, how many give each (keeps, next step); None wins outright."""
        found: Counter[tuple[int, int] | None] = Counter()
        steps = step_count(self.rules)
        for plain, ways in _sorted_throws(hand.dice - hand.odd):
            for odd in FACES if hand.odd else (None,):
                dice = (*plain, odd) if odd else plain
                if outright and wins_outright(self.rules, dice, odd):
                    found[None] += ways
                else:
                    rises = steps > 1 and shows_three_pairs(dice, odd)
                    keeps = self.keeps(plain, odd, hand.step, hand.alike)
                    if not keeps and self.rules.blank_throw and hand.dice == self.rules.dice:
                        keeps = self._bit(Take(hand.dice, hand.odd, self.rules.blank_throw // UNIT))
                    found[keeps, (hand.step + rises) % steps] += ways
        return found

    def _keeps(self, plain: Faces, odd: int | None, step: int, alike: Alike) -> int:
        """A keep is the whole throw, or a keep of the throw less one die."""
        parts = [
            self.keeps(plain[:at] + plain[at + 1 :], odd, step, alike) for at in map(plain.index, set(plain))
        ]
        if odd:
            parts.append(self.keeps(plain, None, step, alike))
        counted = [(*plain, odd), (*plain, odd, odd)] if odd else [plain]
        if points := max(self._whole(tuple(sorted(dice)), step, alike) for dice in counted):
            after = alike_after(self.rules, alike, plain)
            parts.append(self._bit(Take(len(plain) + bool(odd), bool(odd), points // UNIT, after)))
        return self._union(parts)

    def _bit(self, take: Take) -> int:
        if take not in self._bits:
            self._bits[take] = 1 << len(self.takes)
            self.takes.append(take)
        return self._bits[take]

    def _union(self, parts: list[int]) -> int:
        """All the parts' keeps, noting how to make that set from few smaller ones."""
        union = reduce(or_, parts, 0)
        if union.bit_count() > 1 and union not in self.unions:
            needed = sorted(set(parts), key=int.bit_count)
            for part in needed[:]:
                others = [other for other in needed if other != part]
                if reduce(or_, others, 0) == union:
                    needed = others
            self.unions[union] = needed[-1], self._union(needed[:-1])
        return union

    def _whole_points(self, dice: Faces, step: int, alike: Alike) -> int:
        if step and not shows_three_pairs(dice):
            return self._whole(dice, 0, alike)
        has_lone_die = any(dice.count(face) == 1 for face in (2, 3, 4, 6))
        if has_lone_die and not alike and not set(dice) >= {2, 3, 4, 5}:
            return 0  # such a die alone scores only in a straight; this spares half the work
        keeps = keeps_of(self._groups_only, dice, None, step, alike)
        return next((keep.points for keep in keeps if len(keep.dice) == len(dice)), 0)


@cache
def _sorted_throws(dice: int) -> list[tuple[Faces, int]]:
    return [
        (faces, factorial(dice) // prod(factorial(faces.count(face)) for face in FACES))
        for faces in combinations_with_replacement(FACES, dice)
    ]


def build_throws(enumeration: Enumeration, *, outright: bool) -> AllThrows:
    """Without `outright`, a throw that would win at once is played like any other.

    Every keep stays a choice: a smaller one may land on the target, or leave less to roll on.
    """
    rules = enumeration.rules
    hands = {hand: index for index, hand in enumerate([*offered_hands(rules), *_joining_hands(rules)])}
    tree = _Comparisons(enumeration, hands)
    bust, wins, choices = np.zeros(len(hands)), np.zeros(len(hands)), []
    for hand, index in hands.items():
        if hand.step == 0:
            tree.forget()
        ways_to: Counter[int] = Counter()
        for outcome, ways in enumeration.outcomes(hand, outright).items():
            if outcome is None:
                wins[index] = ways / 6**hand.dice
            elif not outcome[0]:
                bust[index] = ways / 6**hand.dice
            else:
                ways_to[tree.best_of(hand._replace(step=outcome[1]), outcome[0])] += ways
        choices.append((list(ways_to), np.array(list(ways_to.values())) / 6**hand.dice))
    keeps, stages = tree.staged([node for nodes, _ in choices for node in nodes])
    fresh = np.array([index for hand, index in hands.items() if hand.dice == rules.dice], dtype=np.intp)
    steps = np.array([hand.step for hand in hands], dtype=np.intp)
    chances = [chance for _, chance in choices]
    offered = np.array([hands[hand._replace(alike=())] for hand in hands], dtype=np.intp)
    return AllThrows(hands, fresh, steps, offered, keeps[:, 0], keeps[:, 1], stages, chances, bust, wins)


class _Comparisons:
    """A node for the best of each set of keeps."""

    def __init__(self, enumeration: Enumeration, hands: dict[Hand, int]) -> None:
        self._rules, self._hands, self._takes = enumeration.rules, hands, enumeration.takes
        self._unions = enumeration.unions
        self._nodes: dict[tuple[Hand, int], int] = {}
        self._keeps: dict[tuple[int, int], int] = {}
        self._parts = array("i")  # in twos: a keep's points and hand left, or the nodes compared
        self._stage = array("b")

    def forget(self) -> None:
        """Saves memory, when the hands to come have other dice and so share no comparison."""
        self._nodes.clear()

    def best_of(self, hand: Hand, keeps: int) -> int:
        if (node := self._nodes.get((hand, keeps))) is None:
            if keeps.bit_count() == 1:
                node = self._keep(hand, self._takes[keeps.bit_length() - 1])
            else:
                first, second = (self.best_of(hand, part) for part in self._unions[keeps])
                node = self._add((first, second), 1 + max(self._stage[first], self._stage[second]))
            self._nodes[hand, keeps] = node
        return node

    def _keep(self, hand: Hand, take: Take) -> int:
        keep = take.points, self._hands[hand_left(self._rules, hand, take)]
        if keep not in self._keeps:
            self._keeps[keep] = self._add(keep, 0)
        return self._keeps[keep]

    def _add(self, parts: tuple[int, int], stage: int) -> int:
        self._parts.extend(parts)
        self._stage.append(stage)
        return len(self._stage) - 1

    def staged(self, wanted: list[int]) -> tuple[Ints, list[Ints]]:
        """The keeps, and each stage's comparisons. The last stage gives the wanted nodes, in their order."""
        stage, parts = np.array(self._stage), np.array(self._parts, dtype=np.intp).reshape(-1, 2)
        keeps = parts[stage == 0]
        parts[stage == 0] = np.flatnonzero(stage == 0)[:, None]  # a keep alone is compared with itself
        stage[np.setdiff1d(np.arange(len(stage)), parts)] = last = stage.max() + 1
        places = np.argsort(np.argsort(stage, kind="stable"))
        groups = [*(parts[stage == number] for number in range(1, last)), parts[wanted]]
        return keeps, [places[pairs].T.ravel() for pairs in groups if len(pairs)]
