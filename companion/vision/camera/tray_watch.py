"""The chosen source's frames go through the tracker, and observations come out."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.answers import CameraError
from companion.vision.camera.choice import SourceChoice
from companion.vision.capture import Clock, Demo, Feed, Frame, TimedFrame, VideoFile
from companion.vision.observations import Observation
from companion.vision.reader.reader import Reader
from companion.vision.results import CameraState, CameraStatus, Die
from companion.vision.tracker import Tracker
from companion.words import say

_FAILURE_SECONDS = 3.0  # rest after a fault of our own, so that it is seen and does not flood the terminal

_log = logging.getLogger(__name__)


def _unheard(*_: object) -> None:
    pass


@dataclass(frozen=True)
class Listeners:
    on_observation: Callable[[Observation], None] = _unheard
    on_gap: Callable[[str], None] = _unheard  # throws may have been missed, and why
    on_status: Callable[[], None] = _unheard
    on_frame: Callable[[Frame, float], None] = _unheard


class TrayWatch:
    """For the camera's thread alone, which calls `look` often, and whenever `wake` is called."""

    def __init__(self, choice: SourceChoice, reader: Reader, wake: Callable[[], None], clock: Clock) -> None:
        self._choice, self._reader, self._wake, self._clock = choice, reader, wake, clock
        self.listeners = Listeners()
        self._tracker = Tracker(reader)
        self._feed: Feed | None = None
        self._newest: TimedFrame | None = None
        self._paused = False
        self._failed_at: float | None = None

    def open(self) -> None:
        """Start afresh on the chosen source."""
        if self._feed:
            self._feed.close()
        source, self._newest, self._failed_at = self._choice.source, None, None
        self._feed = Feed(source, self._wake, self._clock) if source else None
        self._tracker = Tracker(self._reader)
        self.take_outlines()

    def close(self) -> None:
        if self._feed:
            self._feed.close(wait=True)

    def switch_to(self, name: str) -> None:
        self._paused, before = False, self._choice.source
        self._choice.choose(name)
        if isinstance(video := self._choice.source, VideoFile):
            if video is before:
                return
            video.playing = False  # until the next game, or its throws would count twice
        self.open()
        self._choice.save()

    def take_outlines(self) -> None:
        self._tracker.outline(self._choice.outlines.tray, self._choice.outlines.kept)

    def pause(self, paused: bool) -> None:
        if paused != self._paused:
            self._paused = paused
            self._tracker.interrupt()
            if not paused:
                self.listeners.on_gap(say("gap.paused"))

    def look(self) -> None:
        if self._feed is None or (newest := self._feed.take()) is None:
            return
        self._newest = newest
        if self._paused or (self._failed_at and self._clock() - self._failed_at < _FAILURE_SECONDS):
            return
        if newest.after_gap:
            self._tracker.interrupt()
        self.listeners.on_frame(newest.frame, newest.at)
        observation = self._tracker.step(newest.frame, newest.at)
        if newest.after_gap or self._failed_at:
            self._failed_at = None
            self.listeners.on_gap(say("gap.camera_back"))
        if observation:
            if isinstance(self._choice.source, Demo):
                self._choice.source.landed()
            self.listeners.on_observation(observation)

    def read_now(self) -> None:
        if self._newest is None or self._problem():
            raise CameraError(say("camera.no_frame"))
        if (observation := self._tracker.read_now(self._newest.frame, self._newest.at)) is None:
            raise CameraError(say("camera.no_new_dice"))
        self.listeners.on_observation(observation)

    def view(self, read_afresh: bool = False) -> tuple[Frame, tuple[Die, ...]] | None:
        """The newest frame, if there is one, and its dice in the tray."""
        if self._newest is None or self._problem():
            return None
        frame = self._newest.frame
        return frame, self._dice_in_tray(frame) if self._paused or read_afresh else self._tracker.dice

    def status(self) -> CameraStatus:
        if (source := self._choice.source) is None:
            return CameraStatus("none")
        problem = self._problem()
        state: CameraState = "paused" if self._paused else "lost" if problem else self._tracker.activity
        return CameraStatus(state, source.name, isinstance(source, Demo), problem)

    @contextmanager
    def outliving_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            if self._failed_at is None:
                _log.exception("Reading the dice failed, and will be tried again. Please report this:")
            self._failed_at = self._clock()
            self._tracker.interrupt()

    def _dice_in_tray(self, frame: Frame) -> tuple[Die, ...]:
        dice = self._reader.read(frame)
        if (tray := self._choice.outlines.tray) is None:
            return dice
        corners = (np.array(tray) * frame.shape[1::-1]).astype(np.float32)
        return tuple(die for die in dice if cv2.pointPolygonTest(corners, (die.x, die.y), False) >= 0)

    def _problem(self) -> str:
        if self._feed and self._feed.problem:
            return say("camera.lost", problem=self._feed.problem)
        return say("camera.failed") if self._failed_at else ""
