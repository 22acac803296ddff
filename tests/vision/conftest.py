import pytest

from tests.kit.drawn_table import Tabletop


@pytest.fixture
def table():
    return Tabletop()
