import io
from functools import cache

import pytest

from companion.coach.choices import Adviser
from companion.coach.duel import duel_rules
from companion.coach.odds import Odds
from companion.coach.sweep import solve_duel


@pytest.fixture(scope="session")
def adviser_for():
    """An adviser for some rules, with their duel or without. Each is solved once."""
    odds_for = cache(Odds)
    duel_for = cache(lambda odds: solve_duel(odds, io.BytesIO()))

    def adviser(rules, duel=True):
        odds = odds_for(duel_rules(rules))
        return Adviser(odds, duel_for(odds) if duel else None)

    return adviser
