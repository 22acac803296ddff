"""The camera's thread: frames go in, and observations come out."""

import logging
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import cv2
import numpy as np

from companion.text import Text
from companion.vision.camera.choice import Outlines, SourceChoice
from companion.vision.camera.command_queue import CameraError, CommandQueue
from companion.vision.capture import Demo, Feed, Frame, Shot, Source, VideoFile
from companion.vision.observations import Observation
from companion.vision.reader.lessons import Lessons
from companion.vision.reader.photos import PhotoError, decode_photo
from companion.vision.reader.reader import Reader
from companion.vision.results import CameraState, CameraStatus, Die
from companion.vision.tracker import Tracker, observe_photo

_Result = TypeVar("_Result")

_TICK_SECONDS = 0.25  # how often a silent source is checked on
_CLOSING_SECONDS = 0.5  # a stuck driver is left behind
_FAILURE_SECONDS = 3.0  # rest after a fault of our own, so that it is seen and does not flood the terminal

_log = logging.getLogger(__name__)


class Camera:
    """Any thread may call it. Only its own handles frames, so they need no lock and their memory is reused.

    `wanted` is a source, or what `--camera` said, or None for the remembered one. Raises SourceError.
    """

    def __init__(self, folder: Path, wanted: Source | str | None = None) -> None:
        self.choice = SourceChoice(folder, wanted)
        self.lessons = Lessons(folder / "lessons.json")
        self._reader = Reader(self.lessons)
        self._tracker = Tracker(self._reader)
        self._feed: Feed | None = None
        self._shot: Shot | None = None
        self._counts: Callable[[], tuple[int, ...]] = tuple
        self._paused = self._closing = False
        self._failed_at: float | None = None
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)
        self.commands = CommandQueue(self._thread)
        self._status = self._present_status()

    def start(
        self,
        on_observation: Callable[[Observation], None],
        on_gap: Callable[[str], None],
        on_status: Callable[[], None],
        on_frame: Callable[[Frame, float], None] = lambda *_: None,
    ) -> None:
        self._on_observation, self._on_gap = on_observation, on_gap
        self._on_status, self._on_frame = on_status, on_frame
        self._open()
        self._thread.start()

    def close(self) -> None:
        self._closing = True
        self.commands.wake()
        self._thread.join(_CLOSING_SECONDS)

    # For the table, which must not be kept waiting.

    def expect(self, counts: Callable[[], tuple[int, ...]]) -> None:
        self._counts = counts

    def teach(self, crop: bytes, value: int | None) -> None:
        """With no value, the lesson of this crop is taken back."""

        def learn() -> None:
            try:
                if value is None:
                    self.lessons.take_back(crop)
                else:
                    self.lessons.teach(crop, value)
            except (OSError, PhotoError) as error:
                _log.warning("The reader could not keep that correction: %s", error)

        self.commands.later(learn)

    def play(self) -> None:
        def from_the_start() -> None:
            if isinstance(self.choice.source, VideoFile):
                self.choice.source.playing = True
                self._open()

        self.commands.later(from_the_start)

    # For the page.

    def status(self) -> CameraStatus:
        return self._status

    def with_view(
        self, use: Callable[[Frame, tuple[Die, ...]], _Result], read_afresh: bool = False
    ) -> _Result | None:
        """Call `use` on the camera's thread, with the newest frame and its dice. None if there is none."""

        def look() -> _Result | None:
            if self._shot is None or self._problem():
                return None
            frame = self._shot.frame
            return use(
                frame, self._dice_in_tray(frame) if self._paused or read_afresh else self._tracker.dice
            )

        return self.commands.ask(look)

    def switch_to(self, name: str) -> None:
        def change() -> None:
            self._paused, before = False, self.choice.source
            self.choice.choose(name)
            if isinstance(video := self.choice.source, VideoFile):
                if video is before:
                    return
                video.playing = False  # until the next game, or its throws would count twice
            self._open()
            self.choice.save()

        self._ask(change)

    def outline(self, outlines: Outlines) -> None:
        def change() -> None:
            self.choice.outline(outlines)
            self._tracker.outline(self._outlines().tray, self._outlines().kept)
            self.choice.save()

        self._ask(change)

    def pause(self, paused: bool) -> None:
        def change() -> None:
            if paused != self._paused:
                self._paused = paused
                self._tracker.interrupt()
                if not paused:
                    self._on_gap(Text("The camera was paused."))

        self._ask(change)

    def read_now(self) -> None:
        def read() -> None:
            shot = self._needed_shot()
            if (observation := self._tracker.read_now(shot.frame, shot.at)) is None:
                raise CameraError(Text("No new dice can be seen in the tray."))
            self._on_observation(observation)

        self._ask(read)

    def read_photo(self, data: bytes) -> None:
        def read() -> None:
            try:
                dice = self._reader.read(decode_photo(data), expected=min(self._counts(), default=None))
            except PhotoError as error:
                raise CameraError(Text("The photo cannot be read: {error}.", error=error)) from None
            if not dice:
                raise CameraError(Text("No dice can be seen in the photo. Take it from above, and closer."))
            self._on_observation(observe_photo(dice))

        self._ask(read)

    def _outlines(self) -> Outlines:
        return self.choice.outlines

    def _ask(self, command: Callable[[], _Result]) -> _Result:
        def run() -> _Result:
            result = command()
            self._publish()  # before the answer, so that the caller's next snapshot shows it
            return result

        return self.commands.ask(run)

    # On the camera's thread.

    def _run(self) -> None:
        while not self._closing:
            try:
                self.commands.do(_TICK_SECONDS)
                self._look()
            except Exception:
                if self._failed_at is None:
                    _log.exception("Reading the dice failed, and will be tried again. Please report this:")
                self._failed_at = time.monotonic()
                self._tracker.interrupt()
            self._publish()
        if self._feed:
            self._feed.close(wait=True)

    def _open(self) -> None:
        if self._feed:
            self._feed.close()
        source, self._shot, self._failed_at = self.choice.source, None, None
        self._feed = Feed(source, self.commands.wake) if source else None
        self._tracker = Tracker(self._reader)
        self._tracker.outline(self._outlines().tray, self._outlines().kept)

    def _look(self) -> None:
        if self._feed is None or (shot := self._feed.take()) is None:
            return
        self._shot = shot
        if self._paused or (self._failed_at and time.monotonic() - self._failed_at < _FAILURE_SECONDS):
            return
        if shot.after_gap:
            self._tracker.interrupt()
        self._on_frame(shot.frame, shot.at)
        observation = self._tracker.step(shot.frame, shot.at)
        if shot.after_gap or self._failed_at:
            self._failed_at = None
            self._on_gap(Text("The camera is back."))
        if observation:
            if isinstance(self.choice.source, Demo):
                self.choice.source.landed()
            self._on_observation(observation)

    def _needed_shot(self) -> Shot:
        if self._shot is None or self._problem():
            raise CameraError(Text("There is no picture from a camera."))
        return self._shot

    def _dice_in_tray(self, frame: Frame) -> tuple[Die, ...]:
        dice = self._reader.read(frame)
        if (tray := self._outlines().tray) is None:
            return dice
        corners = (np.array(tray) * frame.shape[1::-1]).astype(np.float32)
        return tuple(die for die in dice if cv2.pointPolygonTest(corners, (die.x, die.y), False) >= 0)

    def _problem(self) -> str:
        if self._feed and self._feed.problem:
            return Text("{problem:capital}.", problem=self._feed.problem)
        return Text("Reading the dice failed. It is being tried again.") if self._failed_at else ""

    def _present_status(self) -> CameraStatus:
        if (source := self.choice.source) is None:
            return CameraStatus("none")
        problem = self._problem()
        state: CameraState = "paused" if self._paused else "lost" if problem else self._tracker.activity
        return CameraStatus(state, source.name, isinstance(source, Demo), problem)

    def _publish(self) -> None:
        before, self._status = self._status, self._present_status()
        if self._status.problem and self._status.problem != before.problem:
            _log.warning(
                "%s: %s Play goes on by hand until it is back.", self._status.name, self._status.problem
            )
        if self._status != before:
            self._on_status()
