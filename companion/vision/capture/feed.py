"""A source read on its own thread, and opened again when it vanishes, freezes or sends garbage."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.capture.sources import Clock, Source, SourceError
from companion.vision.frames import Frame
from companion.words import say

_STALL_SECONDS = 3.0  # with no good frame for this long, a throw may have been missed
_OPENING_SECONDS = 15.0  # for the first frame
_RETRY_SECONDS = 1.0
_MOST_STUCK = 3  # threads that a driver has never given back; no more are sent after them
_SNOW = 40  # mean step between neighbouring pixels; a table stays under 20, and random bytes give 85
_BLANK = 4  # the whole range of a frame with nothing in it


@dataclass(frozen=True)
class TimedFrame:
    frame: Frame
    at: float
    after_gap: bool = False


class Feed:
    """Call `take` from one thread, often, and whenever `wake` is called.

    `wall_clock` runs on while the lid is closed, which `clock` does not.
    """

    def __init__(
        self,
        source: Source,
        wake: Callable[[], None],
        clock: Clock = time.monotonic,
        wall_clock: Clock = time.time,
    ) -> None:
        self._source = source
        self._wake = wake
        self._clock = clock
        self._wall_clock = wall_clock
        self.problem = ""  # why there are no frames
        self._check = _FrameCheck(source.frozen_after)
        self._opening: _Opening | None = _Opening(source, self._check, wake, clock)
        self._stuck: list[_Opening] = []
        self._retry_at = 0.0
        self._taken_at: float | None = None
        self._shape: tuple[int, ...] | None = None

    def take(self) -> TimedFrame | None:
        """The newest frame, if it has not been taken yet."""
        if self._opening is None:
            self._reopen()
            return None
        if (newest := self._opening.take()) is not None:
            frame, at = newest
            now = self._wall_clock()
            slept = self._taken_at is not None and now - self._taken_at > _STALL_SECONDS
            turned = self._shape not in (None, frame.shape)
            after_gap = self._source.live and (self.problem != "" or slept or turned)
            self.problem = ""
            self._shape = frame.shape
            self._taken_at = now
            return TimedFrame(frame, at, after_gap)
        if problem := self._opening.failure():
            self.problem = problem
            self._retry_at = self._clock() + _RETRY_SECONDS
            self.close()
        return None

    def close(self, wait: bool = False) -> None:
        if self._opening:
            self._opening.stop()
            self._stuck.append(self._opening)
            self._opening = None
        if wait:
            for opening in self._stuck:
                opening.thread.join(_STALL_SECONDS)

    def _reopen(self) -> None:
        self._stuck = [opening for opening in self._stuck if opening.thread.is_alive()]
        if self._source.live and self._clock() >= self._retry_at and len(self._stuck) < _MOST_STUCK:
            self._opening = _Opening(self._source, self._check, self._wake, self._clock)


class _Opening:
    """One thread with one slot. A live source overwrites the slot; any other waits for it to be emptied."""

    def __init__(self, source: Source, check: "_FrameCheck", wake: Callable[[], None], clock: Clock) -> None:
        self._source = source
        self._check = check
        self._wake = wake
        self._clock = clock
        self._stop = threading.Event()
        self._slot = threading.Condition()
        self._newest: tuple[Frame, float] | None = None
        self._deadline = self._clock() + _OPENING_SECONDS
        self._error = ""  # why the source has ended
        self._flaw = ""  # what is wrong with its latest frame
        self.thread = threading.Thread(target=self._run, name="camera source", daemon=True)
        self.thread.start()

    def take(self) -> tuple[Frame, float] | None:
        with self._slot:
            newest = self._newest
            self._newest = None
            self._slot.notify()
        return newest

    def failure(self) -> str:
        if self._source.live and not self._error and self._clock() > self._deadline:
            return self._flaw or say("source.stopped")
        return self._error

    def stop(self) -> None:
        with self._slot:
            self._stop.set()
            self._slot.notify()

    def _run(self) -> None:
        try:
            for frame, at in self._source.frames(self._stop):
                if self._stop.is_set():
                    break
                self._put(frame, at)
        except SourceError as error:
            self._error = str(error)
        except Exception as error:  # a driver may raise anything, and its words may hold the address
            self._error = say("source.driver", name=type(error).__name__)
        self._wake()

    def _put(self, frame: Frame, at: float) -> None:
        self._flaw = self._check.flaw(frame, at) if self._source.live else ""
        if self._flaw:  # a webcam's first frames may be black, so a new opening gets longer
            self._deadline = min(self._deadline, self._clock() + 2 * _STALL_SECONDS)
            return
        self._deadline = self._clock() + _STALL_SECONDS
        with self._slot:
            self._slot.wait_for(lambda: self._source.live or self._newest is None or self._stop.is_set())
            self._newest = frame, at
        self._wake()


class _FrameCheck:
    """Tells a picture from what a failing camera sends. It outlives openings, so frozen stays frozen."""

    def __init__(self, frozen_after: float) -> None:
        self._frozen_after = frozen_after
        self._rows = np.empty(0, np.uint8)  # some rows of the latest frame
        self._changed_at = 0.0

    def flaw(self, frame: Frame, at: float) -> str:
        if frame.ndim != 3 or frame.shape[2] != 3 or min(frame.shape[:2]) < 32:
            return say("source.garbage")
        rows = np.ascontiguousarray(frame[::16])
        if not np.array_equal(rows, self._rows):
            self._rows = rows
            self._changed_at = at
        blue, green, red = (cv2.minMaxLoc(channel)[:2] for channel in cv2.split(rows))
        if max(blue[1], red[1], green[1] - green[0]) <= _BLANK:  # black, or the green of an empty buffer
            return say("source.blank")
        if cv2.mean(cv2.absdiff(rows[:, 1:], rows[:, :-1]))[1] > _SNOW:
            return say("source.garbage")
        return say("source.frozen") if at - self._changed_at > self._frozen_after else ""
