from hypothesis import given, settings
from hypothesis import strategies as st

from companion.coach.throws import UNIT, Enumeration
from companion.rules import Rules, legal_keeps

EVERY_GROUP = Rules(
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
ENUMERATION = Enumeration(EVERY_GROUP)
FACES = st.integers(1, 6)


@settings(max_examples=200)
@given(st.lists(FACES, min_size=1, max_size=9), st.none() | FACES, st.integers(0, 2))
def test_keeps_built_from_smaller_throws_are_the_legal_ones(plain, odd, step):
    bits = ENUMERATION.keeps(tuple(sorted(plain)), odd, step, ())
    keeps = legal_keeps(EVERY_GROUP, (*plain, odd) if odd else plain, odd, step)
    assert {take for bit, take in enumerate(ENUMERATION.takes) if bits >> bit & 1} == {
        (len(keep.dice), keep.odd is not None, keep.points // UNIT, ()) for keep in keeps
    }
