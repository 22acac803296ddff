"""One snapshot for every screen, and the streams that carry it."""

import threading
import time
from collections.abc import Callable, Iterator
from typing import NamedTuple

from companion.coach import Coach
from companion.server.contract import Coaching, RecordingStatus, Snapshot
from companion.server.languages import json_for_page
from companion.server.pairing import Role
from companion.table import GameView, Table, TableView, advice_view
from companion.vision.results import CameraStatus
from companion.words.languages import ENGLISH, Language, language

STREAM_PATH = "/_/events"
MAX_STREAMS = 16  # of each role, so that onlookers never push out a player's screen
STREAM_BYTES = 4_000_000  # all of which the server may have to hold for a screen that reads nothing
_RETRY_MS = 500
_ENGLISH = language(ENGLISH)


class _GamePart(NamedTuple):
    """The costly part of a snapshot, which news from the camera leaves as it is."""

    game_changes: int
    table: TableView
    coach: Coaching | None


class Written(NamedTuple):
    serial: int
    json: bytes


class Snapshots:
    """The table's snapshot with the camera's state and the coach's advice, built once for each language."""

    def __init__(
        self, table: Table, camera: Callable[[], CameraStatus], coach: Coach, first_serial: int
    ) -> None:
        self._table = table
        self._camera = camera
        self._coach = coach
        self._news = threading.Condition()  # guards the counts and the streams; never held while building
        self._serial = first_serial  # counts every change, the camera's too
        self._game_changes = 0
        self._streams: dict[Role, list[object]] = {"table": [], "watch": []}  # a ticket each, oldest first
        self._building = threading.Lock()
        self._game_part: _GamePart | None = None
        self._written: dict[Language, Written] = {}
        self._recording: RecordingStatus | None = None

    def game_changed(self) -> None:
        with self._news:
            self._game_changes += 1
            self.camera_changed()

    def camera_changed(self) -> None:
        with self._news:
            self._serial += 1
            self._news.notify_all()

    def show_recording(self, status: RecordingStatus | None) -> None:
        self._recording = status
        self.camera_changed()

    def latest(self, spoken: Language = _ENGLISH) -> Written:
        with self._building:
            with self._news:
                serial = self._serial
                game_changes = self._game_changes
            if self._game_part is None or self._game_part.game_changes != game_changes:
                table = self._table.snapshot()
                self._game_part = _GamePart(game_changes, table, self._coaching(table["game"]))
            if spoken not in self._written or self._written[spoken].serial != serial:
                whole = Snapshot(
                    **self._game_part.table,
                    serial=serial,
                    coach=self._game_part.coach,
                    camera=self._camera(),
                    recording=self._recording,
                )
                self._written[spoken] = Written(serial, json_for_page(whole, spoken).encode())
            return self._written[spoken]

    def _coaching(self, shown: GameView | None) -> Coaching | None:
        """None if nobody at the table is coached."""
        game = self._table.game
        if game is None or shown is None:
            return None
        levels = {player["id"]: player["coach"] for player in shown["players"]}
        if all(level == "off" for level in levels.values()):
            return None
        level = levels.get(game.player, "off")
        advice = None
        if level != "off" and game.winner is None:
            advice = advice_view(game, self._coach.assess(game), level)
        return {"advice": advice, "chances": self._coach.chances(game)}

    def stream(
        self, role: Role, spoken: Language = _ENGLISH, seconds: float = 60, heartbeat: float = 3
    ) -> Iterator[bytes]:
        """Server-sent events for so many `seconds`, with a sign of life every `heartbeat` seconds.

        A vanished screen looks like a live one. So at the limit the oldest stream is ended, not the newest
        refused: if its screen is still there, it reconnects.
        """
        ticket = object()
        streams = self._streams[role]
        with self._news:
            streams.append(ticket)
            del streams[:-MAX_STREAMS]
            self._news.notify_all()
        sent = -1  # the serial of the last snapshot
        size = 0
        end = time.monotonic() + seconds

        def has_news() -> bool:
            return self._serial != sent or ticket not in streams

        try:
            while size < STREAM_BYTES and time.monotonic() < end:
                with self._news:
                    news = self._news.wait_for(has_news, heartbeat)
                    if ticket not in streams:
                        return
                if news:
                    sent, data = self.latest(spoken)
                    size += len(data)
                    yield b"event: snapshot\nretry: %d\ndata: %s\n\n" % (_RETRY_MS, data)
                else:
                    yield b"event: heartbeat\ndata: {}\n\n"
        finally:
            with self._news:
                if ticket in streams:
                    streams.remove(ticket)

    def end_streams(self) -> None:
        with self._news:
            for streams in self._streams.values():
                streams.clear()
            self._news.notify_all()
