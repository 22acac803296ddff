"""The one owner of the live game. Every method may be called from any thread."""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from typing_extensions import TypedDict

from companion.coach import rule_of_thumb
from companion.records import Stale, StorageError, Store
from companion.referee import counts_expected
from companion.rules import Game
from companion.table.archive import Archive
from companion.table.backlog import Backlog
from companion.table.camera_scoring import CameraScoring
from companion.table.live import Chooser, Live, refusals
from companion.table.passing import Passing
from companion.table.screen_dice import next_throw
from companion.table.taps import action_of
from companion.table.transfers import Transfers
from companion.table.trouble import TroubleView
from companion.table.views import GameView, game_view
from companion.vision.inspections import Inspection, PictureView
from companion.vision.observations import Observation, PickUp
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
    screen_dice: bool
    problem: str | None
    trouble: TroubleView | None  # why the camera's throws are not being scored
    game: GameView | None


class ThrowPicture(TypedDict):
    picture: PictureView | None  # there is none of a typed throw, an old one, or one from before a restart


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
        self.archive = Archive(self._live)
        self.files = Transfers(self._live, self._announce)
        self._backlog = Backlog(self._live.lock)
        self._passing = Passing(self._live)
        self._scoring = CameraScoring(self._live)
        self._playing = self._live.match
        self._tell_camera()

    def close(self) -> None:
        self._backlog.close()
        with self._live.lock:
            self._live.close()

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def tap(self, data: dict[str, Any], state: int | None) -> None:
        """Raises `Refused` or `StorageError`, and then nothing has changed."""
        action = action_of(data)
        with self._changing() as live:
            oldest = action.oldest_state(live)
            now = live.settings.state
            if oldest is not None and (state is None or not oldest <= state <= now):
                raise Stale(say("refused.stale"))
            if notice := action.carry_out(live):
                live.tell(notice)

    # From the camera's thread.

    def see(self, observation: Observation, inspection: Inspection | None = None) -> None:
        self._from_camera(lambda: self._scoring.see(observation, inspection or Inspection()))

    def miss(self, inspection: Inspection) -> None:
        """A throw has probably gone unread."""
        self._from_camera(lambda: self._scoring.miss(inspection))

    def see_pick_ups(self, pick_ups: Sequence[PickUp]) -> None:
        """Another player's arm on the dice shows a bank before the next throw proves it."""

        def take_in() -> None:
            with self._live.lock:
                changed = not self._scoring.trouble and self._passing.see(pick_ups)
            if changed:
                self._announce()

        self._backlog.do(take_in)

    def gap(self, why: str) -> None:
        """Throws may have been missed, so the page confirms the thrower and the points."""
        self._from_camera(lambda: self._live.note_gap(why))

    def _from_camera(self, change: Callable[[], None]) -> None:
        def take_in() -> None:
            with suppress(StorageError), self._changing():
                change()

        self._backlog.do(take_in)

    # For the page.

    def trust_camera(self) -> None:
        """After trouble, score from the camera again."""
        with self._changing():
            self._scoring.go_on()

    def picture(self, game: int, throw: int) -> ThrowPicture:
        with self._live.lock:
            return {"picture": self._scoring.picture(throw) if game == self._live.settings.live else None}

    def snapshot(self) -> TableView:
        with self._live.lock:
            live = self._live
            settings = live.settings
            trouble = self._scoring.trouble
            return {
                "state": settings.state,
                "revision": settings.revision,
                "caller": settings.caller,
                "screen_dice": settings.screen_dice,
                "problem": self._problem,
                "trouble": trouble.view() if trouble else None,
                "game": game_view(live, live.match, self._passing.passed_on) if live.match else None,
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

    @property
    def game_and_moves(self) -> tuple[int | None, int]:
        """The live game's number, and how many moves its game file has."""
        with self._live.lock:
            if (match := self._live.match) is None:
                return None, 0
            return match.number, sum(line.move is not None for line in match.ruling.sheet.lines)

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
            game = self.game
            begun = self._playing is not self._live.match
            if begun:
                self._scoring = CameraScoring(self._live)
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
