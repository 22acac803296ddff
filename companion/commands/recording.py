"""Recorded games: each one's video, its game file as finally corrected, and a line of labels."""

import contextlib
import json
import logging
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from companion.files import cause, write_whole
from companion.referee import Line, Ruling, Sighting
from companion.rules import Roll
from companion.server import RecordingStatus
from companion.table import Refused, StorageError, Table
from companion.vision.capture import Frame, VideoWriter
from companion.words import say

_BACKLOG = 40  # frames; a disk that is slower than the camera loses some, and holds nothing up
_CLOSING_SECONDS = 1.0
_AFTER_THE_END = 5.0  # seconds that are still filmed
_SINCE_THROWN = 1.2  # the tracker reports a throw about so many seconds after it was thrown
_SINCE_AT_REST = 0.25  # and so many after it came to rest

_log = logging.getLogger(__name__)


@dataclass
class _Film:
    game: int
    name: str
    video: VideoWriter
    times: dict[int, float] = field(default_factory=dict)  # in the video, by throw
    saved: tuple[Line, ...] | None = None
    ended_at: float | None = None  # the time in the video at which the game was over


class Recording:
    """While it is switched on, it films each game from its first throw.

    Any thread may call it, and none is kept waiting: the work is done on a thread of its own.
    """

    def __init__(
        self, folder: Path, table: Table, on_status: Callable[[RecordingStatus | None], None]
    ) -> None:
        self.folder = folder
        self._table = table
        self._on_status = on_status
        self._status: RecordingStatus | None = None
        self._films: dict[int, _Film] = {}  # by game
        self._film: _Film | None = None  # the one being filmed
        self._state = -1
        self._ruling: Ruling | None = None  # of the live game, at that state
        self._work: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="recording", daemon=True)
        self._thread.start()
        table.subscribe(self._game_changed)

    def start(self) -> None:
        """Raises `OSError` if the folder cannot be made."""
        self.folder.mkdir(parents=True, exist_ok=True)
        if self._status != "on":
            self._show("waiting")
        self._game_changed()

    def switch(self, on: bool) -> None:
        """Raises `Refused`."""
        if not on:
            self._work.put(lambda: self._end_film(None))
            return
        try:
            self.start()
        except OSError as error:
            raise Refused(say("recording.no_folder", folder=str(self.folder), cause=cause(error))) from None

    def add_frame(self, frame: Frame, at: float) -> None:
        if self._status in ("waiting", "on") and self._work.qsize() < _BACKLOG:
            self._work.put(lambda: self._film_frame(frame, at))

    def close(self) -> None:
        self._work.put(None)
        self._thread.join(_CLOSING_SECONDS)

    def _game_changed(self) -> None:
        if self._status is None and not self._films:
            return
        number, state = self._table.game_and_state
        ruling = None if number is None else self._table.archive.ruling(number)
        self._work.put(lambda: self._follow(number, ruling, state))

    def _run(self) -> None:
        for work in iter(self._work.get, None):
            try:
                work()
            except OSError as error:
                if self._status != "stopped":
                    _log.warning("The recording has stopped, since %s. The game goes on.", cause(error))
                self._end_film("stopped")
        self._end_film(None)

    def _film_frame(self, frame: Frame, at: float) -> None:
        if film := self._film:
            film.video.add(frame, at)
            if film.ended_at is not None and film.video.seconds > film.ended_at + _AFTER_THE_END:
                self._end_film("waiting")

    def _follow(self, number: int | None, ruling: Ruling | None, state: int) -> None:
        if self._film and self._film.game != number:
            self._end_film("waiting")
        if number is not None and ruling is not None:
            self._follow_live_game(number, ruling)
        # If the state has moved on further than the live game accounts for, a past game was put right.
        live_changes = 0 if ruling is self._ruling else 1
        if state - self._state > live_changes:
            for past in self._films.keys() - {number}:
                with contextlib.suppress(Refused, StorageError):
                    self._save(self._films[past], self._table.archive.ruling(past))
        self._state = state
        self._ruling = ruling

    def _follow_live_game(self, number: int, ruling: Ruling) -> None:
        has_begun = any(turn.thrown for turn in ruling.sheet.turns())  # a head start is no beginning
        if self._status == "waiting" and not has_begun:
            name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-game-{number}"
            self._film = _Film(number, name, VideoWriter(self.folder / f"{name}.mkv"))
            self._films[number] = self._film
            self._show("on")
        if film := self._film:
            if ruling.evidence and isinstance(latest := ruling.evidence[-1], Sighting):
                film.times.setdefault(latest.id, film.video.seconds)
            if ruling.sheet.game.phase != "over":
                film.ended_at = None
            elif film.ended_at is None:
                film.ended_at = film.video.seconds
        if number in self._films:
            with contextlib.suppress(Refused, StorageError):  # the game has been deleted meanwhile
                self._save(self._films[number], ruling)

    def _save(self, film: _Film, ruling: Ruling) -> None:
        if not film.video.seconds or ruling.sheet.lines == film.saved:
            return
        film.saved = ruling.sheet.lines
        write_whole(self.folder / f"{film.name}.json", self._table.files.export_json(film.game).encode())
        label = {
            "video": f"{film.name}.mkv",
            "game": f"{film.name}.json",
            "labelled_by": "model, and players' corrections",
            "rolls": _rolls(film, ruling),
        }
        path = self.folder / "labels.jsonl"
        lines = path.read_bytes().splitlines() if path.exists() else []
        others = [line for line in lines if f"{film.name}.mkv".encode() not in line]
        write_whole(path, b"\n".join([*others, json.dumps(label).encode(), b""]))

    def _end_film(self, status: RecordingStatus | None) -> None:
        if self._film:
            self._film.video.close()
        self._film = None
        self._show(status)

    def _show(self, status: RecordingStatus | None) -> None:
        """It is "waiting" for a new game, "on", "stopped" by a full disk, or None when switched off."""
        self._status = status
        self._on_status(status)


def _rolls(film: _Film, ruling: Ruling) -> list[dict[str, object]]:
    """One for each throw of the game file. One that the camera missed is timed between its neighbours."""
    sheet = ruling.sheet
    lines = [(index, line) for index, line in enumerate(sheet.lines) if isinstance(line.move, Roll)]
    times = [None if line.inferred else film.times.get(line.piece) for _, line in lines]
    rolls: list[dict[str, object]] = []
    at = 0.0
    for place, (index, line) in enumerate(lines):
        tags: list[str] = []
        if (seen_at := times[place]) is None:
            following = next((later for later in times[place:] if later is not None), film.video.seconds)
            at = (at + following) / 2
            tags.append("time-guessed")
        else:
            at = seen_at
        if line.fault:
            tags.append(line.fault)
        rolls.append(
            {
                "values": sorted(line.faces),
                "player": sheet.before(index).player,
                "thrown_s": round(max(0, at - _SINCE_THROWN), 2),
                "at_rest_from_s": round(max(0, at - _SINCE_AT_REST), 2),
                "tags": tags,
            }
        )
    return rolls
