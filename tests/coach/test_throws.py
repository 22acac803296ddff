import random

from companion.coach.throws import UNIT, Enumeration
from companion.rules import Rules, legal_keeps


def test_keeps_built_from_smaller_throws_are_the_legal_ones():
    rules = Rules(
        dice=10,
        odd_die=True,
        high_straight=1250,
        low_straight=750,
        full_house=250,
        of_a_kind=(3, 4, 8),
        three_pairs=800,
        three_pairs_rise=True,
        four_and_pair=1500,
        two_triples=2500,
    )
    enumeration, chance = Enumeration(rules), random.Random(1)
    for _ in range(300):
        plain = tuple(sorted(chance.choices(range(1, 7), k=chance.randrange(1, 10))))
        odd, step = chance.choice([None, *range(1, 7)]), chance.randrange(3)
        bits = enumeration._choices(plain, odd, step, ())
        keeps = legal_keeps(rules, (*plain, odd) if odd else plain, odd, step)
        assert {take for bit, take in enumerate(enumeration.takes) if bits >> bit & 1} == {
            (len(keep.dice), keep.odd is not None, keep.points // UNIT, ()) for keep in keeps
        }
