"""What may be kept from a throw, and what it is worth.

The method has two steps. `_groups` lists the scoring groups that the throw may hold, and `_best_splits`
tries every way of taking them from it. From 1 1 1 5 2 3 the groups are a 1, a 5 and three 1s. The dice
1 1 1 can be taken as three single 1s, for 300, or as one group, for 1,000, and the higher counts.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, combinations_with_replacement, product

from companion.rules._checks import RulesError, checked_dice
from companion.rules._house import Rules, counts_alike, most_alike

FACES = range(1, 7)

# For speed, a set of dice is packed into one integer, with a byte for each face's count: 1 1 5 is
# 0x00_01_00_00_00_02. Adding or taking away dice is then one addition or subtraction.
Packed = int
_ONE = {face: 1 << 8 * (face - 1) for face in FACES}
_STRAIGHT = sum(_ONE.values())
# The top bit of every byte. If these are set before a subtraction, one is cleared wherever more dice of a
# face were taken than there are.
_GUARD = 0x80 * _STRAIGHT

Group = tuple[Packed, int]  # dice, points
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
    counted = throw + _ONE[odd] if odd else throw  # the odd die is in it twice
    groups = tuple(_groups(rules, counted, three_pairs_points(rules, pairs_step)))
    keeps = _keeps(groups, _joining(rules, throw, alike), counted, odd)
    if not keeps and rules.blank_throw and len(dice) == rules.dice:
        return (_keep(throw, rules.blank_throw, odd),)
    return keeps


def three_pairs_points(rules: Rules, pairs_step: int) -> int:
    return rules.three_pairs * (pairs_step + 1 if rules.three_pairs_rise else 1)


def wins_outright(rules: Rules, dice: Sequence[int], odd: int | None = None) -> bool:
    return rules.winning_kind > 0 and max(_counts(dice, odd)) >= rules.winning_kind


def shows_three_pairs(dice: Sequence[int], odd: int | None = None) -> bool:
    pairs = [count for count in _counts(dice, odd) if count >= 2]
    return len(pairs) >= 3


def alike_points(rules: Rules, face: int, count: int) -> int:
    """Three to six alike as one group; 0 where that is no group."""
    triple = rules.three_ones if face == 1 else 100 * face
    if count == 3:
        return triple
    multiplied = triple * rules.of_a_kind[count - 4] if rules.of_a_kind else 0
    added = triple + (count - 3) * rules.of_a_kind_add if rules.of_a_kind_add else 0
    flat = rules.of_a_kind_flat[count - 4] if rules.of_a_kind_flat else 0
    return max(multiplied, added, flat)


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
    off = () if isinstance(getattr(rules, key), tuple) else 0
    without = Rules.from_dict({**rules.to_dict(), key: off})
    return any(
        legal_keeps(rules, dice, pairs_step=2) != legal_keeps(without, dice, pairs_step=2)
        for dice in combinations_with_replacement(FACES, min(6, most_alike(rules)))
        if len(set(dice)) <= rules.dice  # the odd die doubles a face, but adds none
    )


def _counts(dice: Sequence[int], odd: int | None) -> list[int]:
    """How many dice show each face, with the odd die as two."""
    counted = (*dice, odd)
    return [counted.count(face) for face in FACES]


def _packed(dice: Iterable[int]) -> Packed:
    return sum(_ONE[face] for face in dice)


def _count(dice: Packed, face: int) -> int:
    return dice // _ONE[face] & 0xFF


@lru_cache(maxsize=16384)
def _keep(dice: Packed, points: int, odd: int | None) -> LegalKeep:
    return LegalKeep(tuple(face for face in FACES for _ in range(_count(dice, face))), points, odd)


def _groups(rules: Rules, throw: Packed, three_pairs: int) -> Iterator[Group]:
    """The scoring groups worth trying in a throw. Some may not fit it, or be worth 0 under these rules."""
    counts = dict(zip(FACES, throw.to_bytes(6, "little"), strict=True))
    pairs = [face for face in FACES if counts[face] >= 2]
    triples = [face for face in pairs if counts[face] >= 3]
    yield _ONE[1], 100
    yield _ONE[5], 50
    for face in triples:
        for count in range(3, min(counts[face], 6) + 1):
            yield count * _ONE[face], alike_points(rules, face, count)
    if counts[2] and counts[3] and counts[4] and counts[5]:
        yield _STRAIGHT, rules.straight
        yield _STRAIGHT - _ONE[6], rules.high_straight
        yield _STRAIGHT - _ONE[1], rules.low_straight
    if three_pairs:
        for faces in combinations(pairs, 3):
            yield 2 * _packed(faces), three_pairs
    for face, paired in product(triples, pairs):
        if face != paired:
            yield 4 * _ONE[face] + 2 * _ONE[paired], rules.four_and_pair
            if rules.full_house:
                yield 3 * _ONE[face] + 2 * _ONE[paired], alike_points(rules, face, 3) + rules.full_house
    for both in combinations(triples, 2):
        yield 3 * _packed(both), rules.two_triples


def _joining(rules: Rules, throw: Packed, alike: Alike) -> tuple[Group, ...]:
    """Each way in which dice of a throw join kept triples. The dice of one face join as one group."""
    ways: list[Group] = []
    for face, count in alike:
        of_other_faces = [(0, 0), *ways]
        for more in range(1, _count(throw, face) + 1):
            if worth := joining_points(rules, face, count, more):
                ways += [(dice + more * _ONE[face], points + worth) for dice, points in of_other_faces]
    return tuple(ways)


def _best_splits(groups: Iterable[Group], throw: Packed, joining: Iterable[Group] = ()) -> dict[Packed, int]:
    """The most points for each part of the throw that splits into groups with no die left over.

    Each group in turn is added to every part found so far, as many times as the throw has dice for it.
    """
    best = {0: 0, **dict(joining)}
    guarded = throw | _GUARD
    for group, worth in groups:
        if not worth:
            continue
        for dice, points in list(best.items()):
            while (guarded - dice - group) & _GUARD == _GUARD:
                dice += group
                points += worth
                if points > best.get(dice, 0):
                    best[dice] = points
    del best[0]
    return best


@lru_cache(maxsize=4096)
def _keeps(
    groups: tuple[Group, ...], joining: tuple[Group, ...], throw: Packed, odd: int | None
) -> tuple[LegalKeep, ...]:
    """`throw` holds the odd die twice. The rules are no argument, so that all games share the cache."""
    best: dict[tuple[Packed, int | None], int] = {}
    for part, points in _best_splits(groups, throw, joining).items():
        for way in _real_dice(part, throw, odd):
            best[way] = max(points, best.get(way, 0))
    keeps = [_keep(dice, points, odd_face) for (dice, odd_face), points in best.items()]
    return tuple(sorted(keeps, key=lambda keep: (-keep.points, len(keep.dice), keep.dice, keep.odd or 0)))


def _real_dice(part: Packed, throw: Packed, odd: int | None) -> Iterator[tuple[Packed, int | None]]:
    """The dice that can stand for a part of a throw, each time with the odd die's face if it is one of them.

    From a plain 1 and the odd 1, the part 1 1 is both dice, or else the odd die alone, counted as two.
    """
    if odd is None:
        yield part, None
        return
    needed = _count(part, odd)
    plain = _count(throw, odd) - 2
    if needed <= plain:
        yield part, None
    if 1 <= needed <= plain + 1:
        yield part, odd  # the odd die counts as one
    if needed >= 2:
        yield part - _ONE[odd], odd  # the odd die counts as two
