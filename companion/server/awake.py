"""Keeps the computer awake during a game, since nobody touches it."""

import contextlib
import logging
import time
from collections.abc import Callable

from wakepy import keep

_ABANDONED_SECONDS = 3600  # a game left unfinished must not keep a laptop up all night

_log = logging.getLogger(__name__)


class Awake:
    """Call `check` and `close` from one thread: some systems tie the request to it."""

    def __init__(self, in_game: Callable[[], bool], clock: Callable[[], float] = time.monotonic) -> None:
        self._in_game = in_game
        self._clock = clock
        self._last_change = clock()
        self._hold = contextlib.ExitStack()
        self._told = False
        self.held = False

    def game_changed(self) -> None:
        self._last_change = self._clock()

    def check(self) -> None:
        wanted = self._in_game() and self._clock() - self._last_change < _ABANDONED_SECONDS
        if wanted and not self.held:
            self.held = True
            mode = self._hold.enter_context(keep.running(on_fail="pass"))
            if not mode.active and not self._told:
                self._told = True
                _log.warning("This computer cannot be kept awake: if it sleeps when idle, turn that off.")
        elif not wanted:
            self.close()

    def close(self) -> None:
        self.held = False
        self._hold.close()
