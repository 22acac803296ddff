import sqlite3
from contextlib import contextmanager

import pytest
from hypothesis import HealthCheck, settings
from ifaddr import IP, Adapter

from companion.records import Store
from tests.kit.tabletop import Tabletop

# Property tests draw the same examples on every run and on any machine, however slow.
settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture
def top(tmp_path):
    """Three players who all start open."""
    tabletop = Tabletop(tmp_path / "games.sqlite3")
    tabletop.start(opening=0)
    yield tabletop
    tabletop.table.close()


@pytest.fixture
def plug_in(monkeypatch):
    """Gives this computer network adapters, each a name and an address."""

    def plug_in(interfaces):
        adapters = [Adapter(name, name, [IP(address, 24, name)]) for name, address in interfaces]
        monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)

    return plug_in


@pytest.fixture
def full_disk(monkeypatch):
    """Within `with full_disk():` no log entry can be written."""

    def refuse(*_):
        error = sqlite3.OperationalError("database or disk is full")
        error.sqlite_errorname = "SQLITE_FULL"
        raise error

    @contextmanager
    def filled():
        with monkeypatch.context() as patch:
            patch.setattr(Store, "append", refuse)
            yield

    return filled
