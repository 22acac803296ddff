import pytest

from tests.vision.tabletop import Tabletop


@pytest.fixture
def table():
    return Tabletop()
