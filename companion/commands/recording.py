"""`--record`: each game's video, its game file as finally corrected, and a line of labels."""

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
from companion.records import as_game_file
from companion.referee import Line, Ruling, Sighting
from companion.rules import Roll
from companion.server import RecordingStatus
from companion.table import Refused, StorageError, Table
from companion.vision.capture import Frame, VideoWriter

_BACKLOG = 40  # frames; a disk that is slower than the camera loses some, and holds nothing up
_CLOSING_SECONDS = 1.0
_AFTER_THE_WIN = 5.0  # seconds that are still filmed
# The tracker reports a throw about this long after it was thrown, and after it came to rest.
_SINCE_THROWN, _SINCE_AT_REST = 1.2, 0.25

_log = logging.getLogger(__name__)


@dataclass
class _Film:
    name: str
    video: VideoWriter
    times: dict[int, float] = field(default_factory=dict)  # in the video, by throw
    saved: tuple[Line, ...] | None = None
    won_at: float | None = None


class Recording:
    """Films the games that begin while it runs. Any thread may call it, and none is kept waiting."""

    def __init__(self, folder: Path, table: Table, on_status: Callable[[RecordingStatus], None]) -> None:
        """Raises `OSError` if the folder cannot be made."""
        folder.mkdir(parents=True, exist_ok=True)
        self._folder, self._table, self._on_status = folder, table, on_status
        self._films: dict[int, _Film] = {}
        self._film: _Film | None = None
        self._state = -1
        self._ruling: Ruling | None = None  # of the live game, at that state
        self._work: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._show("waiting")
        self._thread = threading.Thread(target=self._run, name="recording", daemon=True)
        self._thread.start()
        table.subscribe(self._game_changed)
        self._game_changed()

    def add_frame(self, frame: Frame, at: float) -> None:
        if self._status != "stopped" and self._work.qsize() < _BACKLOG:
            self._work.put(lambda: self._film_frame(frame, at))

    def close(self) -> None:
        self._work.put(None)
        self._thread.join(_CLOSING_SECONDS)

    def _game_changed(self) -> None:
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
        self._end_film("stopped")

    def _film_frame(self, frame: Frame, at: float) -> None:
        if film := self._film:
            film.video.add(frame, at)
            if film.won_at is not None and film.video.seconds > film.won_at + _AFTER_THE_WIN:
                self._end_film("waiting")

    def _follow(self, number: int | None, ruling: Ruling | None, state: int) -> None:
        if self._film and self._film is not self._films.get(number or 0):
            self._end_film("waiting")
        is_new = ruling and not ruling.evidence and number not in self._films
        if number and is_new and self._status != "stopped":
            name = f"{time.strftime('%Y-%m-%d-%H%M%S')}-game-{number}"
            self._film = self._films[number] = _Film(name, VideoWriter(self._folder / f"{name}.mkv"))
            self._show("on")
        if ruling and (film := self._film):
            if ruling.evidence and isinstance(latest := ruling.evidence[-1], Sighting):
                film.times.setdefault(latest.id, film.video.seconds)
            film.won_at = None if ruling.sheet.game.winner is None else film.won_at or film.video.seconds
        steps, moved_on = state - self._state, ruling is not self._ruling
        self._state, self._ruling = state, ruling
        if steps and ruling and number in self._films:
            self._save(self._films[number], ruling)
        if steps > moved_on:  # the live game does not account for it, so a past one may have been put right
            for past in self._films.keys() - {number}:
                with contextlib.suppress(Refused, StorageError):
                    self._save(self._films[past], self._table.archive.ruling(past))

    def _save(self, film: _Film, ruling: Ruling) -> None:
        if not film.video.seconds or ruling.sheet.lines == film.saved:
            return
        film.saved = ruling.sheet.lines
        write_whole(self._folder / f"{film.name}.json", as_game_file(ruling.sheet).encode())
        label = {
            "video": f"{film.name}.mkv",
            "game": f"{film.name}.json",
            "labelled_by": "model, and players' corrections",
            "rolls": _rolls(film, ruling),
        }
        path = self._folder / "labels.jsonl"
        lines = path.read_bytes().splitlines() if path.exists() else []
        others = [line for line in lines if f"{film.name}.mkv".encode() not in line]
        write_whole(path, b"\n".join([*others, json.dumps(label).encode(), b""]))

    def _end_film(self, status: RecordingStatus) -> None:
        if self._film:
            self._film.video.close()
        self._film = None
        self._show(status)

    def _show(self, status: RecordingStatus) -> None:
        """It is "waiting" for a new game, "on" or "stopped" for good."""
        self._status = status
        self._on_status(status)


def _rolls(film: _Film, ruling: Ruling) -> list[dict[str, object]]:
    """One for each throw of the game file. One that the camera missed is timed between its neighbours."""
    sheet = ruling.sheet
    lines = [(n, line) for n, line in enumerate(sheet.lines) if isinstance(line.move, Roll)]
    times = [None if line.inferred else film.times.get(line.piece) for _, line in lines]
    rolls, at = list[dict[str, object]](), 0.0
    for place, (index, line) in enumerate(lines):
        at = times[place] or (at + next(filter(None, times[place:]), film.video.seconds)) / 2
        rolls.append(
            {
                "values": sorted(line.faces),
                "player": sheet.before(index).player,
                "thrown_s": round(max(0, at - _SINCE_THROWN), 2),
                "at_rest_from_s": round(max(0, at - _SINCE_AT_REST), 2),
                "tags": ["time-guessed"] * (times[place] is None) + [line.fault] * bool(line.fault),
            }
        )
    return rolls
