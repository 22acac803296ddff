import pytest

from tests.table.tabletop import Tabletop


@pytest.fixture
def top(tmp_path):
    """Three players who all start open."""
    tabletop = Tabletop(tmp_path / "games.sqlite3")
    tabletop.start(opening=0)
    yield tabletop
    tabletop.table.close()
