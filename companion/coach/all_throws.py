"""Every throw of every hand, laid out so that NumPy can find the best keep of all of them at once.

The best of a set of keeps is found by comparing two at a time, and throws share the comparisons that they
have in common. Each keep and each comparison is a *node*. For the throws 1 5 2 and 1 5 5:

    stage 0    the keeps:  a = 5    b = 1    c = 1 5    d = 5 5    e = 1 5 5
    stage 1    f = max(a, b)
    stage 2    g = max(f, c), which is the best of 1 5 2
    stage 3    h = max(g, d)
    stage 4    max(h, e), which is the best of 1 5 5

A comparison needs only nodes of earlier stages, so each stage is one call of `np.maximum`.
"""

from array import array
from collections import Counter
from dataclasses import dataclass

import numpy as np

from companion.coach.enumeration import Enumeration, KeepKind, KeepSet
from companion.coach.hands import Floats, Hand, Ints, all_hands
from companion.rules import Rules


@dataclass(frozen=True, eq=False)
class AllThrows:
    """The nodes are numbered in order: the keeps, and then each stage's comparisons.

    The last stage has the best keep of each outcome that is no bust, for one hand after another.
    """

    hands: dict[Hand, int]  # the index of each
    full_hands: Ints  # [step]: the hand of all the dice
    steps: Ints  # [hand]: how far three pairs have risen
    as_offered: Ints  # [hand]: the same dice with no triples to join, as a roll-on passes them on
    keep_units: Ints  # [keep]
    keep_hands: Ints  # [keep]: the hand that it leaves
    stages: list[Ints]  # for each stage, the first node of every comparison, and then the second of every one
    chances: list[Floats]  # for each hand, the chances of its outcomes in the last stage
    bust: Floats  # [hand]: the chance of a bust
    outright: Floats  # [hand]: the chance of winning at once

    @property
    def nodes(self) -> int:
        return len(self.keep_units) + sum(len(pairs) // 2 for pairs in self.stages)

    @property
    def most_units(self) -> int:
        """Of any keep."""
        return int(self.keep_units.max())


def build_throws(enumeration: Enumeration, *, outright: bool) -> AllThrows:
    """Without `outright`, a throw that would win at once is played like any other.

    Every keep stays a choice: a smaller one may land on the target, or leave less to roll on.
    """
    rules = enumeration.rules
    hands = {hand: index for index, hand in enumerate(all_hands(rules))}
    comparisons = _Comparisons(enumeration, hands)
    bust = np.zeros(len(hands))
    wins = np.zeros(len(hands))
    best_nodes: list[int] = []
    chances = []
    for hand, index in hands.items():
        if hand.step == 0:
            comparisons.start_other_dice()
        ways_to_node: Counter[int] = Counter()
        for outcome, ways in enumeration.outcomes(hand, outright).items():
            if outcome.wins:
                wins[index] = ways / 6**hand.dice
            elif not outcome.keeps:
                bust[index] = ways / 6**hand.dice
            else:
                ways_to_node[comparisons.best_of(hand._replace(step=outcome.step), outcome.keeps)] += ways
        best_nodes += ways_to_node.keys()
        chances.append(np.array(list(ways_to_node.values())) / 6**hand.dice)

    keeps, stages = comparisons.in_stages(best_nodes)
    return AllThrows(
        hands=hands,
        full_hands=np.array([hands[hand] for hand in hands if hand.dice == rules.dice], dtype=np.intp),
        steps=np.array([hand.step for hand in hands], dtype=np.intp),
        as_offered=np.array([hands[hand._replace(alike=())] for hand in hands], dtype=np.intp),
        keep_units=keeps[:, 0],
        keep_hands=keeps[:, 1],
        stages=stages,
        chances=chances,
        bust=bust,
        outright=wins,
    )


class _Comparisons:
    """Makes the nodes. Until `in_stages` they are numbered in the order in which they were made."""

    def __init__(self, enumeration: Enumeration, hands: dict[Hand, int]) -> None:
        self._enumeration = enumeration
        self._hands = hands
        self._set_nodes: dict[tuple[Hand, KeepSet], int] = {}
        self._keep_nodes: dict[tuple[int, int], int] = {}
        # Two numbers for each node: a keep's units and the hand that it leaves, or the nodes compared.
        self._parts = array("i")
        self._stages = array("b")

    def start_other_dice(self) -> None:
        """Frees memory: hands with other dice share no comparison with those so far."""
        self._set_nodes.clear()

    def best_of(self, hand: Hand, keeps: KeepSet) -> int:
        """The node for the best of some keeps from a throw of that hand."""
        if (node := self._set_nodes.get((hand, keeps))) is not None:
            return node
        if keeps.bit_count() == 1:
            node = self._keep(hand, self._enumeration.kinds[keeps.bit_length() - 1])
        else:
            first, second = (self.best_of(hand, half) for half in self._enumeration.halves[keeps])
            node = self._add((first, second), stage=1 + max(self._stages[first], self._stages[second]))
        self._set_nodes[hand, keeps] = node
        return node

    def _keep(self, hand: Hand, kind: KeepKind) -> int:
        keep = kind.units, self._hands[_hand_after(self._enumeration.rules, hand, kind)]
        if keep not in self._keep_nodes:
            self._keep_nodes[keep] = self._add(keep, stage=0)
        return self._keep_nodes[keep]

    def _add(self, parts: tuple[int, int], stage: int) -> int:
        self._parts.extend(parts)
        self._stages.append(stage)
        return len(self._stages) - 1

    def in_stages(self, wanted: list[int]) -> tuple[Ints, list[Ints]]:
        """The keeps, and each stage's comparisons. The last stage gives the wanted nodes, in their order."""
        stage = np.array(self._stages)
        parts = np.array(self._parts, dtype=np.intp).reshape(-1, 2)
        is_keep = stage == 0
        keeps = parts[is_keep]
        parts[is_keep] = np.flatnonzero(is_keep)[:, None]  # a throw's only keep is compared with itself

        # A comparison that no other one uses need only be made in the last stage.
        last = stage.max() + 1
        stage[np.setdiff1d(np.arange(len(stage)), parts)] = last

        new_numbers = np.argsort(np.argsort(stage, kind="stable"))
        by_stage = [*(parts[stage == number] for number in range(1, last)), parts[wanted]]
        return keeps, [new_numbers[pairs].T.ravel() for pairs in by_stage if len(pairs)]


def _hand_after(rules: Rules, hand: Hand, keep: KeepKind) -> Hand:
    if keep.dice == hand.dice:  # hot dice
        return Hand(rules.dice, rules.odd_die, hand.step)
    return Hand(hand.dice - keep.dice, hand.odd and not keep.odd, hand.step, keep.alike)
