import io
from functools import cache

import pytest

from companion.coach.choices import Adviser
from companion.coach.duel import duel_rules
from companion.coach.sweep import solve_duel
from companion.coach.turn_model import TurnModel


@pytest.fixture(scope="session")
def adviser_for():
    """An adviser for some rules, with their duel or without. Each is solved once."""
    model_for = cache(TurnModel)
    duel_for = cache(lambda model: solve_duel(model, io.BytesIO()))

    def adviser(rules, duel=True):
        model = model_for(duel_rules(rules))
        return Adviser(model, duel_for(model) if duel else None)

    return adviser
