from contextlib import contextmanager
from types import SimpleNamespace

import pytest

from companion.server.awake import Awake


@pytest.fixture
def computer(monkeypatch):
    computer = SimpleNamespace(active=True, awake=False, in_game=False, now=0)

    @contextmanager
    def running(on_fail):
        computer.awake = True
        yield computer
        computer.awake = False

    monkeypatch.setattr("wakepy.keep.running", running)
    return computer


def test_the_computer_stays_awake_only_while_a_game_goes_on(computer):
    awake = Awake(lambda: computer.in_game, lambda: computer.now)

    def is_awake(**changes):
        vars(computer).update(changes)
        awake.check()
        return computer.awake

    assert not is_awake()
    assert is_awake(in_game=True)
    assert is_awake(now=1800)
    assert not is_awake(now=4000)
    awake.game_changed()
    assert is_awake()
    assert not is_awake(in_game=False)


def test_a_computer_that_cannot_be_kept_awake_is_told_of_once(computer, caplog):
    computer.active, awake = False, Awake(lambda: True)
    for _ in range(2):
        awake.check()
        awake.close()
    assert caplog.text.count("cannot be kept awake") == 1
