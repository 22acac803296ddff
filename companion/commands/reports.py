"""A problem report: one ZIP file, which `companion follow` can play. `docs/setup.md` lists what is in it."""

import io
import os
import platform
import shutil
import tempfile
import threading
import time
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Annotated

import cv2
from pydantic import BaseModel, Field, ValidationError

from companion import __version__
from companion.files import cause
from companion.rules.internal import MAX_BYTES
from companion.server import ReportView
from companion.table import Refused, Table
from companion.vision.answers import CameraError, CameraFacts
from companion.vision.capture import KeptFrame, RecentVideo, VideoWriter
from companion.vision.frames import fitted, jpeg_of
from companion.vision.inspections import data_address
from companion.vision.reader.lessons import Lessons
from companion.words import say

VIDEO = "video.mkv"
GAME = "game.json"
LESSONS = "lessons.json"
_FACTS = "report.json"
_MOST_BYTES = {VIDEO: 500_000_000, GAME: MAX_BYTES, LESSONS: 5_000_000, _FACTS: 100_000}  # unpacked

_STILLS = 6
_STILL_SIDE = 320
_CHANGES = 2000  # of the game that are remembered, which is far more than two minutes hold
_HELD_SECONDS = 900  # after this long, a report gives its memory back


class Facts(BaseModel):
    version: str
    system: str
    camera: CameraFacts
    trouble: str | None  # the cause for which the table had stopped scoring
    moves_before_video: Annotated[int, Field(ge=0)]  # of the game file


@dataclass(frozen=True)
class _Report:
    number: int
    frames: tuple[KeptFrame, ...]
    texts: dict[str, bytes]  # by their names in the file


class Reports:
    """Holds one report at a time, in memory, so that what is saved is what was shown. For any thread."""

    def __init__(
        self, table: Table, video: RecentVideo, camera_facts: Callable[[], CameraFacts], lessons: Lessons
    ) -> None:
        self._table = table
        self._video = video
        self._camera_facts = camera_facts
        self._lessons = lessons
        self._lock = threading.Lock()
        self._report: _Report | None = None
        self._count = 0
        self._expiry: threading.Timer | None = None
        self._changes: deque[tuple[float, int | None, int]] = deque(maxlen=_CHANGES)  # time, game, moves
        table.subscribe(self._game_changed)
        self._game_changed()

    def prepare(self) -> ReportView:
        frames = self._video.frames()
        trouble = self._table.snapshot()["trouble"]
        facts = Facts(
            version=__version__,
            system=f"{platform.platform()}, Python {platform.python_version()}, OpenCV {cv2.__version__}",
            camera=self._camera_facts(),
            trouble=trouble["cause"] if trouble else None,
            moves_before_video=self._moves_at(frames[0].kept_at if frames else time.monotonic()),
        )
        texts = {_FACTS: facts.model_dump_json(indent=2).encode(), LESSONS: self._lessons.as_json()}
        if game := self._table.game:
            texts[GAME] = self._table.files.export_json().encode()
        with self._lock:
            self._count += 1
            number = self._count
            self._report = _Report(number, frames, texts)
            if self._expiry:
                self._expiry.cancel()
            self._expiry = threading.Timer(_HELD_SECONDS, self._discard, [number])
            self._expiry.daemon = True
            self._expiry.start()
        return {
            "number": number,
            "seconds": round(frames[-1].kept_at - frames[0].kept_at) if frames else 0,
            "stills": _stills(frames),
            "players": [player.name for player in game.players] if game else [],
            "lessons": sum(self._lessons.counts().values()),
            "facts": texts[_FACTS].decode(),
        }

    def file(self, number: int) -> tuple[str, bytes]:
        """Its name and its content. Raises `Refused` or `CameraError`."""
        report = self._report
        if report is None or report.number != number:
            raise Refused(say("report.gone"))
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in report.texts.items():
                archive.writestr(name, text)
            if len(report.frames) > 1:
                archive.writestr(VIDEO, _video_of(report.frames), zipfile.ZIP_STORED)
        return f"report-{time.strftime('%Y-%m-%d-%H%M%S')}.zip", content.getvalue()

    def _discard(self, number: int) -> None:
        with self._lock:
            if self._report and self._report.number == number:
                self._report = None

    def _game_changed(self) -> None:
        game, moves = self._table.game_and_moves
        with self._lock:
            self._changes.append((time.monotonic(), game, moves))

    def _moves_at(self, then: float) -> int:
        """How many of its moves the live game had by then."""
        live_game, moves_now = self._table.game_and_moves
        with self._lock:
            counts = [(at, moves) for at, game, moves in self._changes if game == live_game]
        earlier = [moves for at, moves in counts if at <= then]
        if earlier:
            return min(earlier[-1], moves_now)
        return min(counts[0][1], moves_now) if counts else 0  # it was started or resumed during the video


def _stills(frames: tuple[KeptFrame, ...]) -> list[str]:
    if not frames:
        return []
    places = sorted({(len(frames) - 1) * number // (_STILLS - 1) for number in range(_STILLS)})
    return [data_address(jpeg_of(fitted(frames[place].decoded(), _STILL_SIDE))) for place in places]


def _video_of(frames: tuple[KeptFrame, ...]) -> bytes:
    """OpenCV writes video only to a file, which is deleted at once."""
    try:
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, VIDEO)
            writer = VideoWriter(path)
            try:
                for frame in frames:
                    writer.add(frame.decoded(), frame.at)
            finally:
                writer.close()
            return path.read_bytes()
    except OSError as error:
        raise CameraError(say("report.not_written", cause=cause(error))) from None


class BadReport(Exception):
    """Why a report cannot be read, in one line."""


def is_report(path: Path) -> bool:
    """Safari unpacks what it downloads, so a report may also come as a folder."""
    if os.path.isfile(path / _FACTS):  # noqa: PTH113 (pathlib's raises for a long name)
        return True
    return path.suffix.lower() == ".zip" or zipfile.is_zipfile(path)


@contextmanager
def unpacked(report: Path) -> Iterator[tuple[Path, Facts]]:
    """A folder with the parts that the report has, and its facts. Raises `BadReport`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = report if report.is_dir() else Path(scratch)
        try:
            if folder != report:
                _unzip(report, folder)
            if not (folder / _FACTS).exists():
                raise BadReport("this is not a problem report")
            facts = Facts.model_validate_json((folder / _FACTS).read_bytes())
        except OSError as error:
            raise BadReport(cause(error)) from None
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValidationError):
            raise BadReport("the report is damaged or cut short") from None
        yield folder, facts


def _unzip(report: Path, folder: Path) -> None:
    """Only the known parts, wherever they are in it: one that was zipped anew has them in a folder."""
    with zipfile.ZipFile(report) as archive:
        parts = {PurePosixPath(part.filename).name: part for part in archive.infolist()}
        for name in _MOST_BYTES.keys() & parts.keys():
            if parts[name].file_size > _MOST_BYTES[name]:
                raise BadReport(f"its {name} is too large: the limit is {_MOST_BYTES[name]:,} bytes")
            with archive.open(parts[name]) as packed, (folder / name).open("wb") as file:
                shutil.copyfileobj(packed, file)
