"""The coach as the server sees it: answers at once, from the best that it has worked out so far."""

import json
import logging
import os
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Literal, TypeVar

from typing_extensions import TypedDict

from companion.coach import cache_files
from companion.coach.choices import Adviser, Assessment
from companion.coach.computer import Decision, best_play, rule_of_thumb
from companion.coach.duel import DamagedDuel, Duel, duel_rules
from companion.coach.review import Mistake, review
from companion.coach.sweep import Unsolvable, check_solvable
from companion.coach.turn_model import TurnModel
from companion.one_thread import ONE_THREAD
from companion.rules import Game, Move, Rules
from companion.rules.internal import Strength

_log = logging.getLogger(__name__)
_Result = TypeVar("_Result")


class Chances(TypedDict):
    wins: list[float]  # by player
    exact: bool


def start_solver(cache: Path, rules: Rules) -> "subprocess.Popen[bytes]":
    # -P keeps the working directory off the import path.
    program = [sys.executable, "-P", "-m", "companion.coach.solver"]
    # The unfinished file is named by our process id, as a launcher on Windows hides the solver's.
    arguments = [str(cache), json.dumps(rules.to_dict()), str(os.getpid())]
    return subprocess.Popen(
        [*program, *arguments], stdin=subprocess.PIPE, stderr=subprocess.PIPE, env=os.environ | ONE_THREAD
    )


class Coach:
    """Any thread may ask, and none is kept waiting.

    The coach works only for the latest rules that it was asked about. Its own thread first makes the model
    of a turn. If a game needs the duel, it then loads that, or has another process solve it. After each of
    the two it calls `on_ready`, so that the question can be asked again.
    """

    def __init__(
        self,
        cache: Path,
        on_ready: Callable[[], None],
        start_solver: Callable[[Path, Rules], "subprocess.Popen[bytes]"] = start_solver,
    ) -> None:
        self._cache = cache
        self._on_ready = on_ready
        self._start_solver = start_solver
        self._changed = threading.Condition()
        self._rules: Rules | None = None
        self._adviser: Adviser | None = None
        self._duel: Literal["unasked", "wanted", "settled"] = "unasked"  # settled: solved, or given up
        self._solver: tuple[subprocess.Popen[bytes], Path] | None = None  # with the file that it writes
        self._closed = False
        self._reviewer: Coach | None = None  # for a past game under other rules than the table's
        threading.Thread(target=self._work, name="coach", daemon=True).start()

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._turn_to(None)
            if self._reviewer:
                self._reviewer.close()

    def assess(self, game: Game) -> Assessment | None:
        """Of a game in play. None until the model of a turn is ready."""
        return self._ask(game, lambda adviser: adviser.assess(game))

    def chances(self, game: Game) -> Chances | None:
        """None until the duel is solved, and for a player alone."""
        if game.winner is not None:
            wins = [0.0] * len(game.players)
            wins[game.winner] = 1.0
            return {"wins": wins, "exact": True}
        return self._ask(game, lambda adviser: _chances(adviser, game))

    def review(self, decisions: Sequence[tuple[Game, Move]]) -> list[Mistake] | None:
        """None while the duel that it needs is being solved."""
        if not decisions:
            return []
        fullest = max((game for game, _ in decisions), key=lambda game: len(game.seats))
        coach = self._coach_to_review(fullest.rules)
        return coach._ask(fullest, lambda adviser: review(adviser, decisions), needs_duel=True)

    def choose(self, game: Game, strength: Strength) -> Decision:
        """A computer's next move. Until the model is ready, the strongest plays by rule of thumb."""
        best = self._ask(game, lambda adviser: best_play(adviser, game)) if strength == "best" else None
        return best or rule_of_thumb(game, strength)

    def _coach_to_review(self, rules: Rules) -> "Coach":
        """Other rules than the table's get a second coach, or each would cancel the other's solver."""
        with self._changed:
            if self._closed or self._rules in (None, duel_rules(rules)):
                return self
            if self._reviewer is None:
                self._reviewer = Coach(self._cache, self._on_ready, self._start_solver)
            return self._reviewer

    def _ask(
        self, game: Game, question: Callable[[Adviser], _Result], needs_duel: bool = False
    ) -> _Result | None:
        """None if there is no adviser yet or, with `needs_duel`, while a duel is still to come."""
        with self._changed:
            if not self._closed and (rules := duel_rules(game.rules)) != self._rules:
                self._turn_to(rules)
            if len(game.seats) > 1 and not game.rules.rounds and self._duel == "unasked":
                self._duel = "wanted"
                self._changed.notify()
            adviser = None if needs_duel and self._duel == "wanted" else self._adviser
        if adviser is None:
            return None
        try:
            return question(adviser)
        except DamagedDuel:
            with self._changed:
                if self._adviser is adviser:
                    self._use(Adviser(adviser.model))
                    self._duel = "wanted"
                    self._changed.notify()
            return None if needs_duel else question(Adviser(adviser.model))

    def _turn_to(self, rules: Rules | None) -> None:
        """Drop all work so far, and begin on these rules."""
        self._rules = rules
        self._duel = "unasked"
        self._use(None)
        if self._solver:
            process, partial = self._solver
            self._solver = None
            process.kill()
            process.wait()
            cache_files.discard(partial)
        self._changed.notify()

    def _use(self, adviser: Adviser | None) -> None:
        if self._adviser and self._adviser.duel:
            self._adviser.duel.close()
        self._adviser = adviser

    def _work(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._has_work())
                rules = self._rules
                adviser = self._adviser
            if rules is None:  # the coach was closed
                return
            has_news = self._add_model(rules) if adviser is None else self._add_duel(adviser)
            if has_news:
                self._on_ready()

    def _has_work(self) -> bool:
        return self._rules is not None and (self._adviser is None or self._duel == "wanted")

    def _add_model(self, rules: Rules) -> bool:
        """Returns False if the coach has turned to other rules meanwhile."""
        adviser = Adviser(TurnModel(rules))
        with self._changed:
            if rules == self._rules:
                self._use(adviser)
            return self._adviser is adviser

    def _add_duel(self, adviser: Adviser) -> bool:
        """Returns False if the coach has turned to other rules meanwhile."""
        duel = cache_files.load(self._cache, adviser.model) or self._solved(adviser)
        with self._changed:
            if self._adviser is adviser:
                self._use(Adviser(adviser.model, duel))
                self._duel = "settled"
                return True
        if duel:
            duel.close()
        return False

    def _solved(self, adviser: Adviser) -> Duel | None:
        """Waits for another process to solve the duel. None if that fails or is cancelled."""
        rules = adviser.model.rules
        try:
            check_solvable(adviser.model)
            with self._changed:
                if self._adviser is not adviser:
                    return None
                process = self._start_solver(self._cache, rules)
                self._solver = process, cache_files.partial_path(self._cache, rules, os.getpid())
            with process:
                complaint = process.stderr.read() if process.stderr else b""
            with self._changed:
                self._solver = None
            if process.returncode == 1 and complaint.strip():
                raise Unsolvable(complaint.decode(errors="replace").strip().splitlines()[-1])
        except (OSError, Unsolvable) as error:
            _log.warning("The coach has only the chances of one turn. %s", error)
        return cache_files.load(self._cache, adviser.model)


def _chances(adviser: Adviser, game: Game) -> Chances | None:
    wins = adviser.chances(game)
    return None if wins is None else {"wins": wins, "exact": adviser.plan(game).basis == "duel"}
