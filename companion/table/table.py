"""The one owner of the live game. Every method may be called from any thread."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any, Protocol

from companion.records import history as _history
from companion.records.errors import Refused, Stale, StorageError
from companion.records.record import Seen
from companion.records.sheet import Sheet
from companion.records.store import Store
from companion.referee.readings import best_keep, counts_expected, keep_move
from companion.rules import Game, GameFileError, IllegalMove, Move, Rules, RulesError, play
from companion.rules._file import standing, written
from companion.table import repairs as _repairs
from companion.table import setup as _setup
from companion.table.actions import carry_out, lesson_of, needs_state
from companion.table.live import Live
from companion.table.sightings import from_camera, from_file
from companion.table.snapshot import game_view
from companion.table.taps import check_names, queue_throw
from companion.vision.results import Throw


class CameraLink(Protocol):
    """The table's way back to the camera. None of these may block."""

    def expect(self, counts: tuple[int, ...]) -> None: ...
    def teach(self, crop: bytes, value: int) -> None: ...
    def play(self) -> None: ...


class Table:
    def __init__(
        self, database: Path, camera: CameraLink | None = None, clock: Callable[[], float] = time.time
    ) -> None:
        self._camera, self._lock = camera, threading.RLock()
        self._listeners: list[Callable[[], None]] = []
        self._problem: str | None = None
        self._amendable: tuple[int, int] | None = None  # the game and id of the camera's latest throw
        store = Store(database)
        try:
            self._live = Live(store, clock)
            store.claim()
        except Refused:
            store.close()
            raise store.damaged() from None
        except StorageError:
            store.close()
            raise
        self._playing = self._live.match
        self._hint()

    def close(self) -> None:
        with self._lock:
            self._live.store.close()

    def subscribe(self, listener: Callable[[], None]) -> None:
        self._listeners.append(listener)

    def tap(self, action: dict[str, Any], state: int | None) -> None:
        """Raises `Refused` or `StorageError`, and then nothing has changed."""
        with self._changing() as live:
            if needs_state(action) and state != live.settings.state:
                raise Stale("The game had just moved on, so that tap was not counted.")
            lesson = lesson_of(live, action)
            carry_out(live, action)
        if lesson and self._camera:
            self._camera.teach(*lesson)

    def see(self, throw: Throw) -> None:
        with suppress(StorageError), self._changing() as live:
            match = live.match
            if match is None or not throw.dice:
                return
            amended = self._amended(throw)
            if amended is None and match.sheet.game.winner is not None:
                return
            seen, crops = from_camera(match.sheet, amended or match.last_throw + 1, throw)
            try:
                live.change(partial(_amend if amended else queue_throw, seen=seen), crops)
            except Refused as refusal:
                live.tell(str(refusal))
            self._amendable = match.number, seen.id

    def gap(self, why: str) -> None:
        """Throws may have been missed, so the page confirms the thrower and the points."""
        with self._changing() as live:
            live.news.gap, self._amendable = why, None
            live.news.gaps += 1

    def import_game(self, data: bytes) -> None:
        with _refusals():
            sheet = from_file(data)
        check_names([player.name for player in sheet.game.players])
        with self._changing() as live:
            live.begin(sheet.games[0], sheet)

    def snapshot(self) -> dict[str, Any]:
        with self._lock:
            live, settings = self._live, self._live.settings
            return {
                "state": settings.state,
                "caller": settings.caller,
                "use_sides": settings.use_sides,
                "problem": self._problem,
                "game": live.match and game_view(live.match, settings, live.news),
            }

    @property
    def game(self) -> Game | None:
        with self._lock:
            return self._live.match.sheet.game if self._live.match else None

    def standing(self) -> dict[str, Any] | None:
        game = self.game
        return standing(game) if game else None

    def decisions(self) -> list[tuple[Game, Move]]:
        with self._lock:
            sheet = self._live.match and self._live.match.sheet
            return [(sheet.before(n), line.move) for n, line in enumerate(sheet.lines)] if sheet else []

    def free_dice(self) -> tuple[int, bool]:
        """How many dice the demo throws, and whether the odd die is among them."""
        with self._lock:
            sheet = self._live.playing().sheet
            game, keep = sheet.game, best_keep(sheet.game)
            if game.roll_on and sheet.lines[-1].why == "roll_on":
                return game.roll_on.dice, game.roll_on.odd
            game = play(game, keep_move(keep)) if keep else game
            return game.dice_to_roll, game.odd_free

    def setup(self) -> dict[str, Any]:
        return _setup.setup_view(self._live.settings)

    def check_rules(self, rules: dict[str, Any]) -> dict[str, Any]:
        with _refusals():
            return _setup.rules_view(Rules.from_dict(rules), self._live.settings)

    def sheet(self, game_id: int | None = None) -> dict[str, Any]:
        number, sheet = self._copy(game_id)
        settings = self._live.settings
        return {"id": number} | _history.sheet_view(sheet, settings, with_throws=number == settings.live)

    def export_json(self, game_id: int) -> str:
        _, sheet = self._copy(game_id)
        return written(sheet.games[0], (line.move for line in sheet.lines))

    def export_csv(self, game_id: int) -> str:
        return _history.as_csv(self._copy(game_id)[1])

    def games(self) -> list[dict[str, Any]]:
        with self._lock:
            settings, summaries = self._live.settings, self._live.summaries()
        return [
            {"id": number, "started": started, "live": number == settings.live}
            | _history.listing(summary, settings)
            for number, started, summary in summaries
        ]

    def statistics(self) -> list[dict[str, Any]]:
        with self._lock:
            summaries = self._live.summaries()
        return _history.statistics((summary for _, _, summary in summaries), self._live.settings)

    def crop(self, key: str) -> bytes | None:
        with self._lock:
            return self._live.store.crop(key) if key.isascii() else None

    def _copy(self, game_id: int | None) -> tuple[int, Sheet]:
        """A sheet that can be read at leisure, outside the lock."""
        with self._lock:
            match = self._live.playing() if game_id is None else self._live.load(game_id)
            return match.number, match.sheet.draft()

    def _amended(self, throw: Throw) -> int | None:
        """The id of the throw that this one replaces, if that is still on the sheet."""
        match = self._live.playing()
        if throw.amends and self._amendable and self._amendable[0] == match.number:
            with suppress(Refused):
                return _repairs.find(match.sheet, self._amendable[1])[1].id
        return None

    @contextmanager
    def _changing(self) -> Iterator[Live]:
        """Screens hear of a change, or of trouble with the disk, only after the lock is let go."""
        try:
            with self._lock, _refusals():
                state = self._live.settings.state
                try:
                    yield self._live
                except StorageError as error:
                    self._problem = f"The last move was not counted. {error}"
                    raise
                if state != self._live.settings.state:
                    self._problem = None
        except StorageError:
            self._announce()
            raise
        self._announce()

    def _announce(self) -> None:
        self._hint()
        for listener in self._listeners:
            listener()

    def _hint(self) -> None:
        with self._lock:
            game, begun = self.game, self._playing is not self._live.match
            self._playing = self._live.match
        if self._camera and game:
            self._camera.expect(counts_expected(game))
            if begun and game.winner is None:
                self._camera.play()


def _amend(sheet: Sheet, seen: Seen) -> str:
    _repairs.rule_again(sheet, seen.id, seen)
    return "the camera's second look"


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except GameFileError as error:
        where = "" if error.move is None else f"Move {error.move} (counting from 0): "
        raise Refused(f"{where}{error}") from None
    except (IllegalMove, RulesError) as error:
        raise Refused(str(error)) from None
