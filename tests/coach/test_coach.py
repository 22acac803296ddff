import contextlib
import os
import threading
import time
from unittest.mock import Mock

import pytest

from companion.coach import cache_files
from companion.coach.coach import Coach, start_solver
from companion.coach.turn_model import TurnModel
from companion.rules import Rules, Score, new_game, play

TINY = Rules(dice=5, target=500, opening=100)
GAME = new_game(["A", "B"], TINY)


@pytest.fixture
def solvers():
    """The solver processes that were started."""
    return []


@pytest.fixture
def open_coach(tmp_path, solvers):
    def noted_solver(*arguments):
        solvers.append(start_solver(*arguments))
        return solvers[-1]

    def opened(on_ready=lambda: None, cache=tmp_path, solved=()):
        for rules in solved:  # here, since a process takes seconds to start
            cache_files.solve(cache, TurnModel(rules), lambda done: None)
        return coaches.enter_context(contextlib.closing(Coach(cache, on_ready, noted_solver)))

    with contextlib.ExitStack() as coaches:
        yield opened


def eventually(ask):
    deadline = time.monotonic() + 60
    while not (answer := ask()):
        assert time.monotonic() < deadline
        time.sleep(0.01)
    return answer


def settled(coach, game):
    eventually(lambda: coach.review([(game, Score(0))]) is not None)
    return coach.assess(game)


def test_the_odds_serve_until_the_duel_is_ready_and_it_is_solved_once(open_coach, solvers):
    heard, both = [], threading.Event()

    def on_ready():
        heard.append(coach.assess(GAME).basis)
        if len(heard) == 2:
            both.set()

    coach = open_coach(on_ready)
    assert coach.assess(GAME) is None
    assert both.wait(60)
    assert heard == ["turn", "duel"]
    again = open_coach()
    assert eventually(lambda: again.chances(GAME)) == coach.chances(GAME)
    assert coach.chances(GAME)["exact"] is True
    assert len(solvers) == 1


def test_more_players_get_an_estimate_and_a_finished_game_a_certainty(open_coach):
    coach, game = open_coach(solved=[TINY]), new_game(["A", "B", "C"], TINY)
    assert settled(coach, game).basis == "estimate"
    assert coach.chances(game)["exact"] is False
    assert coach.chances(play(game, Score(500))) == {"wins": [1, 0, 0], "exact": True}


@pytest.mark.parametrize(
    "damage", [lambda data: b"", lambda data: data[:-9], lambda data: data[:99] + b"spoilt" + data[105:]]
)
def test_a_damaged_cache_is_not_used(damage, tmp_path):
    model, path = TurnModel(TINY), cache_files.path_of(tmp_path, TINY)
    cache_files.solve(tmp_path, model, lambda done: None)
    cache_files.load(tmp_path, model).close()
    path.write_bytes(damage(path.read_bytes()))
    assert cache_files.load(tmp_path, model) is None


def test_a_cache_damaged_during_a_game_is_solved_again(open_coach, tmp_path, solvers):
    coach, later = open_coach(solved=[TINY]), play(GAME, Score(100))
    settled(coach, GAME)
    cache_files.path_of(tmp_path, TINY).write_bytes(b"")
    later = play(later, Score(150))
    assert coach.assess(later).basis == "turn"
    assert settled(coach, later).basis == "duel"
    assert len(solvers) == 1


def test_a_cache_that_cannot_be_written_leaves_the_odds(open_coach, tmp_path, caplog):
    (tmp_path / "file").touch()
    assert settled(open_coach(cache=tmp_path / "file"), GAME).basis == "turn"
    assert [record.levelname for record in caplog.records] == ["WARNING"]


@pytest.mark.parametrize("game", [new_game(["A", "B"], Rules(target=1_000_000)), new_game(["A"], TINY)])
def test_a_huge_target_or_a_player_alone_starts_no_solver(game, open_coach, solvers):
    coach = open_coach()
    assert settled(coach, game).basis == "turn"
    assert coach.chances(game) is None
    assert not solvers


def test_new_rules_and_closing_each_stop_the_solver_and_leave_no_file(open_coach, solvers, tmp_path):
    coach = open_coach()
    for count, target in enumerate([15000, 14000], 1):
        coach.assess(new_game(["A", "B"], Rules(target=target)))
        eventually(lambda count=count: len(solvers) == count and list(tmp_path.glob("*.part")))
    coach.close()
    assert [solver.poll() not in (None, 0) for solver in solvers] == [True, True]
    assert not list(tmp_path.iterdir())


def test_a_cancelled_solvers_file_goes_though_it_is_held_open_a_little_longer():
    partial = Mock(unlink=Mock(side_effect=[PermissionError(), PermissionError(), None]))  # as on Windows
    cache_files.discard(partial)
    assert partial.unlink.call_count == 3


def test_the_solver_stops_when_the_server_is_gone(tmp_path):
    with start_solver(tmp_path, Rules(target=15000)) as solver:
        eventually(lambda: list(tmp_path.glob("*.part")))
        solver.stdin.close()
        assert solver.wait(30) == 1
    assert not list(tmp_path.iterdir())


def test_the_longest_unused_duels_make_room(tmp_path):
    for age, name in enumerate(["new.duel", "old.duel", "left.part"]):
        (tmp_path / name).write_bytes(bytes(60_000))
        os.utime(tmp_path / name, (0, time.time() - 2000 * age))
    cache_files.solve(tmp_path, TurnModel(TINY), lambda done: None, room=100_000)
    assert set(tmp_path.iterdir()) == {tmp_path / "new.duel", cache_files.path_of(tmp_path, TINY)}


def test_the_review_of_a_game_under_other_rules_leaves_the_tables_coach_alone(open_coach):
    past = new_game(["A", "B"], Rules(dice=5, target=400, opening=100))
    coach = open_coach(solved=[TINY, past.rules])
    settled(coach, GAME)
    eventually(lambda: coach.review([(past, Score(0))]) is not None)
    assert coach.chances(GAME)["exact"]
