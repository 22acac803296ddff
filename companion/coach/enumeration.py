"""The keeps that every throw of a hand allows.

To the coach, a keep is only its points and the dice that it uses up: a `KeepKind`. A throw is then only
the set of such kinds that it allows. 1 5 2 and 1 5 6 both allow "one die for 50", "one die for 100" and
"two dice for 150", so they count as one outcome. A set of kinds is an integer with a bit for each.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce
from itertools import combinations_with_replacement
from math import factorial, prod
from operator import or_
from typing import NamedTuple

from companion.coach.hands import UNIT, Hand, step_count
from companion.rules import Rules
from companion.rules.internal import FACES, Alike, alike_after, keeps_of, shows_three_pairs, wins_outright

Faces = tuple[int, ...]
KeepSet = int  # bit n stands for `Enumeration.kinds[n]`


class KeepKind(NamedTuple):
    dice: int  # how many
    odd: bool  # the odd die is one of them
    units: int
    alike: Alike = ()  # the kept triples after it


class Outcome(NamedTuple):
    keeps: KeepSet  # empty for a bust
    step: int  # of rising three pairs, after the throw
    wins: bool = False  # the throw wins the game outright


class Enumeration:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.kinds: list[KeepKind] = []
        self.halves: dict[KeepSet, tuple[KeepSet, KeepSet]] = {}  # two smaller sets that make up each set
        self._bits: dict[KeepKind, KeepSet] = {}
        self._groups_only = replace(rules, blank_throw=0)  # a blank throw is kept whole or not at all
        self._points_of_all = cache(self._find_points_of_all)
        self.keeps = cache(self._find_keeps)

    def outcomes(self, hand: Hand, outright: bool) -> Counter[Outcome]:
        """How many of the 6 ** dice throws have each outcome. Without `outright`, none wins at once."""
        found: Counter[Outcome] = Counter()
        for plain, odd, ways in _throws_of(hand):
            found[self._outcome(hand, plain, odd, outright)] += ways
        return found

    def _outcome(self, hand: Hand, plain: Faces, odd: int | None, outright: bool) -> Outcome:
        rules = self.rules
        dice = (*plain, odd) if odd else plain
        if outright and wins_outright(rules, dice, odd):
            return Outcome(0, hand.step, wins=True)
        keeps = self.keeps(plain, odd, hand.step, hand.alike)
        if not keeps and rules.blank_throw and hand.dice == rules.dice:
            keeps = self._bit(KeepKind(hand.dice, hand.odd, rules.blank_throw // UNIT))
        steps = step_count(rules)
        if steps > 1 and shows_three_pairs(dice, odd):
            return Outcome(keeps, (hand.step + 1) % steps)
        return Outcome(keeps, hand.step)

    def _find_keeps(self, plain: Faces, odd: int | None, step: int, alike: Alike) -> KeepSet:
        """A keep is the whole throw, or else a keep of the throw less one die."""
        parts = []
        for face in set(plain):
            at = plain.index(face)
            parts.append(self.keeps(plain[:at] + plain[at + 1 :], odd, step, alike))
        if odd:
            parts.append(self.keeps(plain, None, step, alike))

        ways_to_count = [(*plain, odd), (*plain, odd, odd)] if odd else [plain]
        points = max(self._points_of_all(tuple(sorted(dice)), step, alike) for dice in ways_to_count)
        if points:
            count = len(plain) + 1 if odd else len(plain)
            after = alike_after(self.rules, alike, plain)
            parts.append(self._bit(KeepKind(count, odd is not None, points // UNIT, after)))
        return self._union(parts)

    def _find_points_of_all(self, dice: Faces, step: int, alike: Alike) -> int:
        """What the dice are worth if all are kept; 0 if they cannot be."""
        if step and not shows_three_pairs(dice):
            return self._points_of_all(dice, 0, alike)
        # A lone 2, 3, 4 or 6 scores only in a straight or by joining a triple. This spares half the work.
        has_lone_die = any(dice.count(face) == 1 for face in (2, 3, 4, 6))
        if has_lone_die and not alike and not set(dice) >= {2, 3, 4, 5}:
            return 0
        keeps = keeps_of(self._groups_only, dice, None, step, alike)
        return next((keep.points for keep in keeps if len(keep.dice) == len(dice)), 0)

    def _bit(self, kind: KeepKind) -> KeepSet:
        if kind not in self._bits:
            self._bits[kind] = 1 << len(self.kinds)
            self.kinds.append(kind)
        return self._bits[kind]

    def _union(self, parts: list[KeepSet]) -> KeepSet:
        """The keeps of all the parts. It notes in `halves` how to make that set from few of them."""
        union = reduce(or_, parts, 0)
        if union.bit_count() > 1 and union not in self.halves:
            smallest_first = sorted(set(parts), key=int.bit_count)
            needed = smallest_first
            for part in smallest_first:
                others = [other for other in needed if other != part]
                if reduce(or_, others, 0) == union:
                    needed = others
            self.halves[union] = needed[-1], self._union(needed[:-1])
        return union


def _throws_of(hand: Hand) -> Iterator[tuple[Faces, int | None, int]]:
    """Each different throw: the plain dice, the odd die's face, and in how many ways it can fall."""
    if not hand.odd:
        for plain, ways in _sorted_throws(hand.dice):
            yield plain, None, ways
        return
    for plain, ways in _sorted_throws(hand.dice - 1):
        for odd in FACES:
            yield plain, odd, ways


@cache
def _sorted_throws(dice: int) -> list[tuple[Faces, int]]:
    return [
        (faces, factorial(dice) // prod(factorial(faces.count(face)) for face in FACES))
        for faces in combinations_with_replacement(FACES, dice)
    ]
