from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from companion.coach.enumeration import Enumeration
from companion.coach.hands import UNIT
from companion.rules import legal_keeps
from tests.kit.random_games import EVERY_GROUP

RULES = replace(EVERY_GROUP, three_pairs_rise=True)
ENUMERATION = Enumeration(RULES)
FACES = st.integers(1, 6)


@settings(max_examples=200)
@given(st.lists(FACES, min_size=1, max_size=9), st.none() | FACES, st.integers(0, 2))
def test_keeps_built_from_smaller_throws_are_the_legal_ones(plain, odd, step):
    bits = ENUMERATION.keeps(tuple(sorted(plain)), odd, step, ())
    keeps = legal_keeps(RULES, (*plain, odd) if odd else plain, odd, step)
    assert {kind for bit, kind in enumerate(ENUMERATION.kinds) if bits >> bit & 1} == {
        (len(keep.dice), keep.odd is not None, keep.points // UNIT, ()) for keep in keeps
    }
