"""The camera as the table and the page see it: throws come out, and a few requests go in."""

import logging
import threading
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import cv2
import numpy as np

from companion.vision.camera.advice import advise
from companion.vision.camera.command_queue import CameraError, Chores
from companion.vision.camera.drawing import draw_dice
from companion.vision.camera.setup import NONE, SETUP_FILE, Outlines, Setup, command_line_source, page_source
from companion.vision.capture.demo import Demo
from companion.vision.capture.feed import Feed, Shot
from companion.vision.capture.sources import Frame, Source, VideoFile
from companion.vision.capture.webcams import Webcam, ask_permission, attached
from companion.vision.reader.lessons import Lessons
from companion.vision.reader.photos import PhotoError, decode_photo
from companion.vision.reader.reader import Reader
from companion.vision.results import CameraState, CameraStatus, Die, Throw
from companion.vision.tracker.watcher import Watcher

_Result = TypeVar("_Result")
_Points = Sequence[tuple[float, float]] | None

_TICK_SECONDS = 0.25  # how often a silent source is checked on
_CLOSING_SECONDS = 0.5  # a stuck driver is left behind
_FAILURE_SECONDS = 3.0  # rest after a fault of our own, so that it is seen and does not flood the terminal
_PREVIEW_SIDE = 960
_LEAST_OUTLINE = 0.002  # of the picture: about one die

_log = logging.getLogger(__name__)


class Camera:
    """Any thread may call it. Only its own handles pictures, so they need no lock and their memory is reused.

    `wanted` is a source, or what `--camera` said, or None for the remembered one. Raises SourceError.
    """

    refusal = CameraError

    def __init__(self, folder: Path, wanted: Source | str | None = None) -> None:
        self._setup_path = folder / SETUP_FILE
        self._setup = Setup.load(self._setup_path)
        self._lessons = Lessons(folder / "lessons.json")
        self._reader = Reader(self._lessons)
        self._watcher = Watcher(self._reader)
        source = command_line_source(wanted) if isinstance(wanted, str) else wanted or self._setup.source()
        self._source = source
        # The page cannot name a file or an address, but it may come back to this one.
        self._given = {source.name: source} if source and not isinstance(source, Webcam | Demo) else {}
        self._feed: Feed | None = None
        self._shot: Shot | None = None
        self._counts: tuple[int, ...] = ()
        self._paused = self._closing = False
        self._failed_at: float | None = None
        self._chores = Chores()
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self._status = self._present_status()

    def start(
        self, on_throw: Callable[[Throw], None], on_gap: Callable[[str], None], on_status: Callable[[], None]
    ) -> None:
        """Call it on the main thread."""
        self._on_throw, self._on_gap, self._on_status = on_throw, on_gap, on_status
        if isinstance(self._source, Webcam):
            ask_permission()
        self._open(self._source)
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        self._chores.wake()
        self._thread.join(_CLOSING_SECONDS)

    # For the table, which must not be kept waiting.

    def expect(self, counts: tuple[int, ...]) -> None:
        self._counts = counts

    def teach(self, crop: bytes, value: int) -> None:
        def learn() -> None:
            try:
                self._lessons.teach(crop, value)
            except (OSError, PhotoError) as error:
                _log.warning("The reader could not keep that correction: %s", error)

        self._chores.later(learn)

    def play(self) -> None:
        def from_the_start() -> None:
            if isinstance(self._source, VideoFile):
                self._source.playing = True
                self._open(self._source)

        self._chores.later(from_the_start)

    # For the page.

    def status(self) -> CameraStatus:
        return self._status

    def setup(self) -> dict[str, Any]:
        def advice() -> list[str]:
            return advise(*view, self._outlines().tray) if (view := self._view()) else []

        return {
            "devices": self._devices(),
            "chosen": self._source.name if self._source else None,
            "advice": self._ask(advice),
            **self._outlines().model_dump(),
            "lessons": self._lessons.counts(),
        }

    def preview(self) -> bytes | None:
        return self._ask(lambda: _preview(*view) if (view := self._view()) else None)

    def choose(self, name: str) -> None:
        if name not in (*self._devices(), Demo.name, NONE):
            raise CameraError("No such camera is attached.")

        def change() -> None:
            self._paused = False
            self._open(self._given.get(name) or page_source(name))
            if name not in self._given:
                self._setup.chosen = name
                self._setup.save(self._setup_path)

        self._ask(change)

    def pause(self, paused: bool) -> None:
        def change() -> None:
            if paused != self._paused:
                self._paused = paused
                self._watcher.reset()
                if not paused:
                    self._on_gap("The camera was paused.")

        self._ask(change)

    def read_now(self) -> None:
        def read() -> None:
            shot = self._needed_shot()
            if (throw := self._watcher.read_now(shot.frame, shot.at)) is None:
                raise CameraError("No new dice can be seen in the tray.")
            self._on_throw(throw)

        self._ask(read)

    def throw_demo(self, free_dice: Callable[[], tuple[int, bool]]) -> None:
        """`free_dice` is asked at the last moment, when the table has taken in the throw before."""

        def throw() -> None:
            if not isinstance(self._source, Demo):
                raise CameraError("Only the demo throws for you.")
            if self._paused:
                raise CameraError("The camera is paused.")
            if not self._source.throw(*free_dice()):
                raise CameraError("The dice are still rolling.")

        self._ask(throw)

    def outline(self, tray: _Points, kept: _Points) -> None:
        if any(p and cv2.contourArea(np.array(p, np.float32)) < _LEAST_OUTLINE for p in (tray, kept)):
            raise CameraError("That outline is too small or crosses itself: mark the corners in order.")

        def change() -> None:
            if self._source is None:
                raise CameraError("Choose a camera first.")
            self._setup.outlines[self._source.name] = Outlines.model_validate({"tray": tray, "kept": kept})
            self._watcher.outline(self._outlines().tray, self._outlines().kept)
            self._setup.save(self._setup_path)

        self._ask(change)

    def read_photo(self, data: bytes) -> None:
        def read() -> None:
            try:
                dice = self._reader.read(decode_photo(data), expected=min(self._counts, default=None))
            except PhotoError as error:
                raise CameraError(f"The photo cannot be read: {error}.") from None
            if not dice:
                raise CameraError("No dice can be seen in the photo. Take it from above, and closer.")
            self._on_throw(Throw(time.monotonic(), dice))

        self._ask(read)

    def teach_tray(self, value: int) -> int:
        """All the dice in the tray show `value`. Returns how many there were."""

        def learn() -> int:
            if not (dice := self._dice_in_tray(self._needed_shot().frame)):
                raise CameraError("No dice can be seen in the tray.")
            for die in dice:
                self._lessons.teach(die.crop, value)
            return len(dice)

        return self._ask(learn)

    def forget(self) -> None:
        self._ask(self._lessons.forget)

    def _devices(self) -> list[str]:
        return [*self._given, *(device.name for device in attached())]

    def _outlines(self) -> Outlines:
        return self._setup.outlines.get(self._source.name if self._source else NONE, Outlines())

    def _ask(self, chore: Callable[[], _Result]) -> _Result:
        def run() -> _Result:
            result = chore()
            self._publish()  # before the answer, so that the caller's next snapshot shows it
            return result

        return self._chores.ask(run)

    # On the camera's thread.

    def _run(self) -> None:
        while not self._closing:
            try:
                self._chores.do(_TICK_SECONDS)
                self._look()
            except Exception:
                if self._failed_at is None:
                    _log.exception("Reading the dice failed, and will be tried again. Please report this:")
                self._failed_at = time.monotonic()
                self._watcher.reset()
            self._publish()
        if self._feed:
            self._feed.close(wait=True)

    def _open(self, source: Source | None) -> None:
        if self._feed:
            self._feed.close()
        self._source, self._shot, self._failed_at = source, None, None
        self._feed = Feed(source, self._chores.wake) if source else None
        self._watcher = Watcher(self._reader)
        self._watcher.outline(self._outlines().tray, self._outlines().kept)

    def _look(self) -> None:
        if self._feed is None or (shot := self._feed.take()) is None:
            return
        self._shot = shot
        if self._paused or (self._failed_at and time.monotonic() - self._failed_at < _FAILURE_SECONDS):
            return
        if shot.after_gap:
            self._watcher.reset()
        self._watcher.expect(self._counts)
        throw = self._watcher.see(shot.frame, shot.at)
        if shot.after_gap or self._failed_at:
            self._failed_at = None
            self._on_gap("The camera is back.")
        if throw:
            if isinstance(self._source, Demo):
                self._source.landed()
            self._on_throw(throw)

    def _needed_shot(self) -> Shot:
        if self._shot is None or self._problem():
            raise CameraError("There is no picture from a camera.")
        return self._shot

    def _view(self) -> tuple[Frame, tuple[Die, ...]] | None:
        if self._shot is None or self._problem():
            return None
        frame = self._shot.frame
        return frame, self._dice_in_tray(frame) if self._paused else self._watcher.dice

    def _dice_in_tray(self, frame: Frame) -> tuple[Die, ...]:
        dice = self._reader.read(frame)
        if (tray := self._outlines().tray) is None:
            return dice
        corners = (np.array(tray) * frame.shape[1::-1]).astype(np.float32)
        return tuple(die for die in dice if cv2.pointPolygonTest(corners, (die.x, die.y), False) >= 0)

    def _problem(self) -> str:
        if self._feed and self._feed.problem:
            return self._feed.problem[0].upper() + self._feed.problem[1:] + "."
        return "Reading the dice failed. It is being tried again." if self._failed_at else ""

    def _present_status(self) -> CameraStatus:
        if self._source is None:
            return CameraStatus("none")
        problem = self._problem()
        state: CameraState = "paused" if self._paused else "lost" if problem else self._watcher.activity
        return CameraStatus(state, self._source.name, isinstance(self._source, Demo), problem)

    def _publish(self) -> None:
        before, self._status = self._status, self._present_status()
        if self._status.problem and self._status.problem != before.problem:
            _log.warning(
                "%s: %s Play goes on by hand until it is back.", self._status.name, self._status.problem
            )
        if self._status != before:
            self._on_status()


def _preview(frame: Frame, dice: tuple[Die, ...]) -> bytes:
    scale = min(1, _PREVIEW_SIDE / max(frame.shape[:2]))
    small = cv2.resize(draw_dice(frame, dice), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()
