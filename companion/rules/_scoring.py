"""What may be kept from a throw, and what it is worth."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from typing import Any

from companion.rules._checks import RulesError, checked_dice
from companion.rules._house import Rules, counts_alike, most_alike

FACES = range(1, 7)

# A set of dice is one integer with a byte for each face's count, so that adding two sets is one addition.
_ONE = {face: 1 << 8 * (face - 1) for face in FACES}
# With each byte's top bit set beforehand, a subtraction clears it only where too many were taken.
_GUARD = 0x80 * sum(_ONE.values())
_STRAIGHT = sum(_ONE.values())

Group = tuple[int, int]  # dice, points
Alike = tuple[tuple[int, int], ...]  # (face, how many) for each kept triple that later dice may join


@dataclass(frozen=True)
class LegalKeep:
    """Dice that may be set aside, in rising order. `odd` is the odd die's face if it is among them."""

    dice: tuple[int, ...]
    points: int
    odd: int | None = None


def legal_keeps(
    rules: Rules, dice: Sequence[int], odd: int | None = None, pairs_step: int = 0
) -> tuple[LegalKeep, ...]:
    """Each different keep from a throw, the best first; none for a bust.

    `odd` is the face of the odd die if it is among `dice`. Rising three pairs are worth
    `pairs_step + 1` times their points.
    """
    return keeps_of(rules, checked_dice(dice), odd, pairs_step)


def keeps_of(
    rules: Rules, dice: tuple[int, ...], odd: int | None, pairs_step: int, alike: Alike = ()
) -> tuple[LegalKeep, ...]:
    """`legal_keeps` for faces that are already checked."""
    if odd is not None and odd not in dice:
        raise RulesError(f"The odd die shows {odd}, which is not in the throw.")
    throw = _packed(dice)
    counted = throw + (_ONE[odd] if odd else 0)
    groups = tuple(_groups(rules, counted, three_pairs_points(rules, pairs_step)))
    keeps = _keeps(groups, _joining(rules, throw, alike) if alike else (), counted, odd)
    if not keeps and rules.blank_throw and len(dice) == rules.dice:
        return (_keep(throw, rules.blank_throw, odd),)
    return keeps


def three_pairs_points(rules: Rules, pairs_step: int) -> int:
    return rules.three_pairs * (pairs_step + 1 if rules.three_pairs_rise else 1)


def wins_outright(rules: Rules, dice: Sequence[int], odd: int | None = None) -> bool:
    return rules.winning_kind > 0 and max(_counts(dice, odd)) >= rules.winning_kind


def shows_three_pairs(dice: Sequence[int], odd: int | None = None) -> bool:
    return sum(count >= 2 for count in _counts(dice, odd)) >= 3


def alike_points(rules: Rules, face: int, count: int) -> int:
    """Three to six alike as one group; 0 where that is no group."""
    triple = rules.three_ones if face == 1 else 100 * face
    if count == 3:
        return triple
    multiplied = triple * rules.of_a_kind[count - 4] if rules.of_a_kind else 0
    added = triple + (count - 3) * rules.of_a_kind_add if rules.of_a_kind_add else 0
    return max(multiplied, added, rules.of_a_kind_flat[count - 4] if rules.of_a_kind_flat else 0)


def alike_after(rules: Rules, alike: Alike, kept: Sequence[int]) -> Alike:
    """The counts that later dice may join, after a keep that leaves some dice."""
    if not counts_alike(rules):
        return ()
    counts = dict(alike)
    return tuple(
        (face, counts.get(face, 0) + kept.count(face))
        for face in FACES
        if face in counts or kept.count(face) >= 3
    )


@lru_cache(maxsize=1024)
def joining_points(rules: Rules, face: int, count: int, more: int) -> int:
    """What `more` dice of a face add to `count` kept ones; 0 where they cannot join them."""
    dice = (count + more) * _ONE[face]
    best = _best_splits(_groups(rules, dice, 0), dice)
    before = best.get(count * _ONE[face])
    return 0 if before is None else max(0, best.get(dice, 0) - before)


def ever_counts(rules: Rules, key: str) -> bool:
    """Whether some keep would be worth less, or be illegal, without this rule."""
    off: dict[str, Any] = {key: () if isinstance(getattr(rules, key), tuple) else 0}
    without = replace(rules, **off)
    return any(
        legal_keeps(rules, dice, pairs_step=2) != legal_keeps(without, dice, pairs_step=2)
        for dice in combinations_with_replacement(FACES, min(6, most_alike(rules)))
        if len(set(dice)) <= rules.dice  # the odd die doubles a face, but adds none
    )


def _counts(dice: Sequence[int], odd: int | None) -> list[int]:
    return [dice.count(face) + (face == odd) for face in FACES]


def _packed(dice: Iterable[int]) -> int:
    return sum(map(_ONE.__getitem__, dice))


def _count(packed: int, face: int) -> int:
    return packed // _ONE[face] & 0xFF


@lru_cache(maxsize=16384)
def _keep(dice: int, points: int, odd: int | None) -> LegalKeep:
    return LegalKeep(tuple(face for face in FACES for _ in range(_count(dice, face))), points, odd)


def _groups(rules: Rules, throw: int, three_pairs: int) -> Iterator[Group]:
    """The scoring groups worth trying in a throw."""
    counts = (throw << 8).to_bytes(7, "little")  # by face
    pairs = [face for face in FACES if counts[face] >= 2]
    triples = [face for face in pairs if counts[face] >= 3]
    yield _ONE[1], 100
    yield _ONE[5], 50
    for face in triples:
        for count in range(3, min(counts[face], 6) + 1):
            yield count * _ONE[face], alike_points(rules, face, count)
    if all(counts[2:6]):
        yield _STRAIGHT, rules.straight
        yield _STRAIGHT - _ONE[6], rules.high_straight
        yield _STRAIGHT - _ONE[1], rules.low_straight
    for faces in combinations(pairs, 3) if three_pairs else ():
        yield 2 * _packed(faces), three_pairs
    if triples:
        for four, pair in permutations(pairs, 2):
            yield 4 * _ONE[four] + 2 * _ONE[pair], rules.four_and_pair
        for both in combinations(triples, 2):
            yield 3 * _packed(both), rules.two_triples
        for three, pair in permutations(pairs, 2) if rules.full_house else ():
            yield 3 * _ONE[three] + 2 * _ONE[pair], alike_points(rules, three, 3) + rules.full_house


def _joining(rules: Rules, throw: int, alike: Alike) -> tuple[Group, ...]:
    """Each way in which dice of a throw join kept triples. A face's dice join as one group."""
    ways = [(0, 0)]
    for face, count in alike:
        ways += [
            (dice + more * _ONE[face], points + worth)
            for more in range(1, _count(throw, face) + 1)
            if (worth := joining_points(rules, face, count, more))
            for dice, points in ways
        ]
    return tuple(ways[1:])


def _best_splits(groups: Iterable[Group], throw: int, joining: Iterable[Group] = ()) -> dict[int, int]:
    """The points of each part of the throw that splits into groups with no die left over."""
    best, room = {0: 0, **dict(joining)}, throw | _GUARD
    for group, worth in groups:
        if not worth:
            continue
        for dice, points in list(best.items()):
            while (room - dice - group) & _GUARD == _GUARD:
                dice, points = dice + group, points + worth
                if points > best.get(dice, 0):
                    best[dice] = points
    del best[0]
    return best


@lru_cache(maxsize=4096)
def _keeps(
    groups: tuple[Group, ...], joining: tuple[Group, ...], throw: int, odd: int | None
) -> tuple[LegalKeep, ...]:
    """`throw` holds the odd die twice. The rules are no part of the key, so games share results."""
    best: dict[tuple[int, int | None], int] = {}
    for dice, points in _best_splits(groups, throw, joining).items():
        ways: list[tuple[int, int | None]] = [(dice, None)]
        if odd:
            used, plain = _count(dice, odd), _count(throw, odd) - 2
            ways = ways if used <= plain else []
            ways += [(dice, odd)] if 1 <= used <= plain + 1 else []  # the odd die as one
            ways += [(dice - _ONE[odd], odd)] if used >= 2 else []  # and as two
        for way in ways:
            best[way] = max(points, best.get(way, 0))
    keeps = [_keep(dice, points, face) for (dice, face), points in best.items()]
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, len(keep.dice), keep.dice, keep.odd or 0)))
