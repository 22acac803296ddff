"""Solved duels on disk, one file for each set of rules."""

import contextlib
import hashlib
import json
import os
import time
from collections.abc import Callable
from pathlib import Path

from companion.coach.duel import DamagedDuel, Duel, file_bytes
from companion.coach.sweep import MOST_BYTES, solve_duel
from companion.coach.turn_model import TurnModel
from companion.rules import Rules

_FORMAT = 2  # raise it whenever the file's layout, the solver's model or the rules' meaning changes
_ABANDONED_SECONDS = 3600
_DISCARD_TRIES = 20


def path_of(cache: Path, rules: Rules) -> Path:
    text = json.dumps([_FORMAT, rules.to_dict()], sort_keys=True)
    return cache / f"{hashlib.sha256(text.encode()).hexdigest()[:24]}.duel"


def partial_path(cache: Path, rules: Rules, owner: int) -> Path:
    """Where a duel is written until it is whole. `owner` is a process id."""
    return path_of(cache, rules).with_suffix(f".{owner}.part")


def discard(partial: Path) -> None:
    """Delete a killed solver's file. On Windows only its launcher dies at once, so this tries for a while."""
    for _ in range(_DISCARD_TRIES):
        with contextlib.suppress(OSError):
            partial.unlink(missing_ok=True)
            return
        time.sleep(0.05)


def load(cache: Path, model: TurnModel) -> Duel | None:
    """None if the duel is missing or damaged. The caller closes it."""
    path = path_of(cache, model.rules)
    with contextlib.suppress(OSError, DamagedDuel), contextlib.ExitStack() as on_failure:
        duel = Duel.load(model, on_failure.enter_context(path.open("rb", buffering=0)))
        on_failure.pop_all()
        with contextlib.suppress(OSError):
            os.utime(path)  # `_make_room` deletes the longest unused first
        return duel
    return None


def solve(
    cache: Path,
    model: TurnModel,
    progress: Callable[[float], None],
    owner: int | None = None,
    room: int = MOST_BYTES,
) -> Duel:
    """Solve into the cache. The duel that is returned is closed. Raises `OSError` and `Unsolvable`.

    `owner` is the process that will tidy up if this one is killed. `room` is the whole cache's, in bytes.
    """
    cache.mkdir(parents=True, exist_ok=True)
    _make_room(cache, room - file_bytes(model.rules))
    partial = partial_path(cache, model.rules, owner or os.getpid())
    try:
        with partial.open("w+b") as file:
            duel = solve_duel(model, file, progress)
        partial.replace(path_of(cache, model.rules))
    finally:
        partial.unlink(missing_ok=True)
    return duel


def _make_room(cache: Path, room: int) -> None:
    """Delete abandoned files, and all but the latest used duels that fit in so many bytes."""
    with contextlib.suppress(OSError):  # another copy may be tidying too, or still reading on Windows
        for path in cache.glob("*.part"):
            if time.time() - path.stat().st_mtime > _ABANDONED_SECONDS:
                path.unlink()
        for path in sorted(cache.glob("*.duel"), key=lambda path: -path.stat().st_mtime):
            room -= path.stat().st_size
            if room < 0:
                path.unlink()
