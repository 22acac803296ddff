import pytest

from tests.kit.drawn_table import DrawnTable


@pytest.fixture
def table():
    return DrawnTable()
