"""The one owner of the live game. Every method may be called from any thread."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from typing_extensions import TypedDict

from companion.coach import rule_of_thumb
from companion.records import Refused, Stale, StorageError, Store
from companion.referee import counts_expected
from companion.rules import Game
from companion.table.archive import Archive
from companion.table.live import Chooser, Live, refusals
from companion.table.screen_dice import next_throw
from companion.table.sightings import add_observation
from companion.table.taps import action_of
from companion.table.transfers import Transfers
from companion.table.views import GameView, game_view
from companion.vision.observations import Observation
from companion.words import say


class CameraLink(Protocol):
    """The table's way back to the camera. None of these may block."""

    def expect(self, counts: Callable[[], tuple[int, ...]]) -> None: ...
    def teach(self, crop: bytes, value: int | None) -> None: ...
    def play(self) -> None: ...


class TableView(TypedDict):
    """The table's part of a snapshot."""

    state: int
    revision: int  # also counts changes that are no part of a game, such as a person's new name
    caller: str | None
    use_sides: bool
    screen_dice: bool
    problem: str | None
    game: GameView | None


class Table:
    """Taps and observations in, snapshots out. `archive` looks things up; `files` exports and imports."""

    def __init__(
        self,
        database: Path,
        camera: CameraLink | None = None,
        clock: Callable[[], float] = time.time,
        choose: Chooser = rule_of_thumb,
    ) -> None:
        self._camera = camera
        self._listeners: list[Callable[[], None]] = []
        store = Store(database)
        try:
            self._live = Live(store, clock, choose)
            store.claim()
        except StorageError:
            store.close()
            raise
        self._problem = self._live.unreadable
        self.archive, self.files = Archive(self._live), Transfers(self._live)
        self._playing = self._live.match
        self._tell_camera()

    def close(self) -> None:
        with self._live.lock:
            self._live.close()

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def tap(self, data: dict[str, Any], state: int | None) -> None:
        """Raises `Refused` or `StorageError`, and then nothing has changed."""
        action = action_of(data)
        with self._changing() as live:
            oldest, now = action.oldest_state(live), live.settings.state
            if oldest is not None and (state is None or not oldest <= state <= now):
                raise Stale(say("refused.stale"))
            if notice := action.carry_out(live):
                live.tell(notice)
            if live.settings.state != now:
                live.last_tapped = live.settings.state

    def see(self, observation: Observation) -> None:
        with suppress(StorageError), self._changing() as live:
            if live.match and observation.dice:
                try:
                    add_observation(live, observation)
                except Refused as refusal:
                    live.tell(str(refusal))

    def gap(self, why: str) -> None:
        """Throws may have been missed, so the page confirms the thrower and the points."""
        with self._changing() as live:
            live.note_gap(why)

    def snapshot(self) -> TableView:
        with self._live.lock:
            live, settings = self._live, self._live.settings
            return {
                "state": settings.state,
                "revision": settings.revision,
                "caller": settings.caller,
                "use_sides": settings.use_sides,
                "screen_dice": settings.screen_dice,
                "problem": self._problem,
                "game": game_view(live, live.match) if live.match else None,
            }

    @property
    def game(self) -> Game | None:
        with self._live.lock:
            return self._live.game

    @property
    def game_and_state(self) -> tuple[int | None, int]:
        """The live game's number, and the state."""
        settings = self._live.settings
        return settings.live, settings.state

    def free_dice(self) -> tuple[int, bool]:
        """How many dice the demo throws, and whether the odd die is among them."""
        with self._live.lock:
            return next_throw(self._live.playing().ruling.sheet)

    @contextmanager
    def _changing(self) -> Iterator[Live]:
        """Screens hear of a change, or of trouble with the disk, only after the lock is let go."""
        try:
            with self._live.lock, refusals():
                state = self._live.settings.state
                try:
                    yield self._live
                except StorageError as error:
                    self._problem = say("problem.not_saved", why=error)
                    raise
                if state != self._live.settings.state:
                    self._problem = None
        except StorageError:
            self._announce()
            raise
        self._announce()

    def _announce(self) -> None:
        self._tell_camera()
        for listener in self._listeners:
            listener()

    def _tell_camera(self) -> None:
        with self._live.lock:
            game, begun = self.game, self._playing is not self._live.match
            self._playing = self._live.match
            lessons = self._live.take_lessons()
        if self._camera is None:
            return
        for crop, face in lessons:
            self._camera.teach(crop, face)
        if game:
            self._camera.expect(partial(counts_expected, game))  # only a photo needs them worked out
            if begun and game.winner is None:
                self._camera.play()
