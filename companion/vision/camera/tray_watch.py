"""The chosen source's frames go through the pipeline, and listeners hear what it finds."""

import logging
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.answers import CameraError
from companion.vision.camera.choice import SourceChoice
from companion.vision.camera.landmarks import has_moved
from companion.vision.camera.pipeline import Pipeline, ThrowListeners, unheard
from companion.vision.capture import Clock, Demo, Feed, Frame, TimedFrame, VideoFile
from companion.vision.reader.reader import Reader
from companion.vision.results import Activity, CameraState, CameraStatus, CheckState, Die
from companion.words import say

_FAILURE_SECONDS = 3.0  # rest after a fault of our own, so that it is seen and does not flood the terminal
_LANDMARK_SECONDS = 1.0  # between two looks at whether the camera has moved
_MOVED_LOOKS = 8  # in a row; someone who leans over the table hides the landmarks for fewer

_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Listeners(ThrowListeners):
    on_gap: Callable[[str], None] = unheard  # throws may have been missed, and why
    on_status: Callable[[], None] = unheard
    on_frame: Callable[[Frame, float], None] = unheard


class TrayWatch:
    """For the camera's thread alone, which calls `look` often, and whenever `wake` is called."""

    def __init__(self, choice: SourceChoice, reader: Reader, wake: Callable[[], None], clock: Clock) -> None:
        self._choice = choice
        self._reader = reader
        self._wake = wake
        self._clock = clock
        self.listeners = Listeners()
        self.pipeline = Pipeline(reader)
        self._feed: Feed | None = None
        self._newest: TimedFrame | None = None
        self._failed_at: float | None = None
        self._borrower: ThrowListeners | None = None
        self._lent_until = 0.0
        self._landmarks_seen_at = -math.inf
        self._looks_moved = 0

    def open(self) -> None:
        """Start afresh on the chosen source."""
        if self._feed:
            self._feed.close()
        source = self._choice.source
        self._feed = Feed(source, self._wake, self._clock) if source else None
        self._newest = None
        self._failed_at = None
        calibration = self._choice.calibration
        self._reader.quarter_turns = calibration.quarter_turns if calibration else 0
        self.forget_the_table(calibration.die_edge if calibration else None)

    def forget_the_table(self, die_edge: float | None = None) -> None:
        """The tracker learns the table anew, from the next frame."""
        self.pipeline = Pipeline(self._reader, die_edge)
        self._looks_moved = 0
        self.take_outlines()

    def close(self) -> None:
        if self._feed:
            self._feed.close(wait=True)

    def switch_to(self, name: str) -> None:
        """Another camera starts unpaused. The same one stays as it is, as when a phone joins again."""
        before = self._choice.source
        self._choice.choose(name)
        source = self._choice.source
        if before is None or source is None or before.name != source.name:
            self._choice.paused = False
        if isinstance(source, VideoFile):
            if source is before:
                return
            source.playing = False  # until the next game, or its throws would count twice
        self.open()
        self._choice.save()

    def take_outlines(self) -> None:
        self.pipeline.tracker.outline(self._choice.outlines.tray, self._choice.outlines.kept)

    def pause(self, paused: bool) -> None:
        if paused == self._choice.paused:
            return
        self._choice.paused = paused
        self.pipeline.tracker.interrupt()
        if not paused:
            self.listeners.on_gap(say("gap.paused"))
        self._choice.save()

    def lend(self, borrower: ThrowListeners, seconds: float) -> None:
        """For so long, throws go to `borrower` and not to the table. It runs out if a page is just closed."""
        self._borrower = borrower
        self._lent_until = self._clock() + seconds

    def take_back(self) -> None:
        if self._borrower:
            self._borrower = None
            self.pipeline.tracker.interrupt()
            self.listeners.on_gap(say("gap.checked"))

    @property
    def is_lent(self) -> bool:
        return self._borrower is not None

    def look(self) -> None:
        if self._clock() > self._lent_until:
            self.take_back()
        if self._feed is None or (newest := self._feed.take()) is None:
            return
        self._newest = newest
        is_resting = self._failed_at is not None and self._clock() - self._failed_at < _FAILURE_SECONDS
        if self._choice.paused or is_resting:
            return
        if newest.after_gap:
            self.pipeline.tracker.interrupt()
        self.listeners.on_frame(newest.frame, newest.at)
        has_landed = self.pipeline.step(newest.frame, newest.at, self._borrower or self.listeners)
        if has_landed and isinstance(self._choice.source, Demo):
            self._choice.source.landed()
        if newest.after_gap or self._failed_at:
            self._failed_at = None
            self.listeners.on_gap(say("gap.camera_back"))
        self._look_for_landmarks(newest.frame)

    def read_now(self) -> bool:
        """Take the dice that lie there as a throw. Returns whether there were any."""
        if self._newest is None or self._problem():
            raise CameraError(say("camera.no_frame"))
        return self.pipeline.read_now(self._newest.frame, self._newest.at, self._borrower or self.listeners)

    def view(self, read_afresh: bool = False) -> tuple[Frame, tuple[Die, ...]] | None:
        """The newest frame, if there is one, and its dice in the tray."""
        if self._newest is None or self._problem():
            return None
        frame = self._newest.frame
        if self._choice.paused or read_afresh:
            return frame, self._dice_in_tray(frame)
        return frame, self.pipeline.tracker.dice

    @property
    def activity(self) -> Activity:
        return self.pipeline.tracker.activity

    def status(self) -> CameraStatus:
        choice = self._choice
        if choice.source is None:
            return CameraStatus("none", household=choice.household)
        problem = self._problem()
        state: CameraState = "watching"
        if choice.paused:
            state = "paused"
        elif problem:
            state = "lost"
        return CameraStatus(
            state=state,
            name=choice.shown_name,
            demo=isinstance(choice.source, Demo),
            problem=problem,
            check=self._check_state(),
            household=choice.household,
            in_browser=choice.source is choice.phone,
        )

    @contextmanager
    def outliving_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception:
            if self._failed_at is None:
                _log.exception("Reading the dice failed, and will be tried again. Please report this:")
            self._failed_at = self._clock()
            self.pipeline.tracker.interrupt()

    def _look_for_landmarks(self, frame: Frame) -> None:
        calibration = self._choice.calibration
        is_due = self._clock() - self._landmarks_seen_at >= _LANDMARK_SECONDS
        if calibration and is_due:
            self._landmarks_seen_at = self._clock()
            self._looks_moved = self._looks_moved + 1 if has_moved(frame, calibration.landmarks) else 0

    def _check_state(self) -> CheckState:
        if self.is_lent:
            return "running"
        if self._choice.calibration is None:
            return "unchecked"
        return "moved" if self._looks_moved >= _MOVED_LOOKS else "passed"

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
