"""Frames that a browser sends, one JPEG at a time, each with the time on its own clock."""

import io
import math
import threading
import time
import warnings
from collections import deque
from collections.abc import Iterator

import cv2
import numpy as np
from PIL import Image

from companion.vision.answers import CameraError, TooManyFrames
from companion.vision.capture.sources import Clock, SourceError
from companion.vision.frames import Frame
from companion.words import say

MOST_FRAMES_A_SECOND = 40  # our page sends 15, and the wifi may bunch them
SHORTEST_SIDE = 32
LONGEST_SIDE = 1920
SILENCE_SECONDS = 2.5  # a phone over a still tray reports twice a second
_CLOCK_JUMP_SECONDS = 5.0  # no frame is this late, so the phone's clock was set, or stood still in its sleep
_POLL_SECONDS = 0.1


class Phone:
    """`put` may be called from any thread. Only the newest frame is kept, so there is never a backlog."""

    name: str = say("name.phone")
    live = True
    frozen_after = math.inf  # a still tray is sent only once

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._news = threading.Condition()
        self.is_this_computer = False  # the browser is the table's own, and no phone
        self.is_stopped = False  # by a tap on its page
        self._arrivals: deque[float] = deque(maxlen=MOST_FRAMES_A_SECOND)
        self._frame: Frame | None = None
        self._at = -math.inf  # of the newest frame, on the phone's clock plus the offset
        self._offset = math.inf  # one number for all frames, so the wifi's delays stay out of their times
        self._heard_at = -math.inf

    @property
    def sending(self) -> bool:
        return not self.is_stopped and self._clock() - self._heard_at < SILENCE_SECONDS

    def start_afresh(self) -> None:
        """Another phone sends from now on, with a clock and a view of its own."""
        with self._news:
            self._frame = None
            self._offset = math.inf
            self._heard_at = self._clock()
            self.is_stopped = False

    def put(self, jpeg: bytes, taken_at: float) -> None:
        """An empty `jpeg` says that nothing has changed since the last one. Raises CameraError."""
        with self._news:
            now = self._clock()
            if len(self._arrivals) == MOST_FRAMES_A_SECOND and now - self._arrivals[0] < 1:
                raise TooManyFrames(f"Too many frames: the limit is {MOST_FRAMES_A_SECOND} a second.")
            self._arrivals.append(now)
        frame = _decoded(jpeg) if jpeg else None
        with self._news:
            if frame is None and self._frame is None:
                raise CameraError("The frame is empty, and there is none before it to repeat.")
            if abs(taken_at + self._offset - now) > _CLOCK_JUMP_SECONDS:
                self._offset = max(now, self._at + 0.001) - taken_at
            self._heard_at = now
            if taken_at + self._offset > self._at:  # else a newer one has overtaken it
                if frame is not None:
                    self._frame = frame
                self._at = taken_at + self._offset
                self._news.notify_all()

    def frames(self, stop: threading.Event) -> Iterator[tuple[Frame, float]]:
        given = -math.inf
        while not stop.is_set():
            with self._news:
                if not self.sending:
                    raise SourceError(self._why_silent())
                if self._frame is None or self._at == given:
                    self._news.wait(_POLL_SECONDS)
                    continue
                frame = self._frame
                given = self._at
            yield frame, given

    def _why_silent(self) -> str:
        if self.is_this_computer:
            return say("source.computer_silent")
        return say("source.phone_stopped" if self.is_stopped else "source.phone_silent")


def _decoded(jpeg: bytes) -> Frame:
    """By Pillow, which gives the size before it unpacks, and refuses a file that was cut short."""
    wrong_size = CameraError(f"A frame's sides must be from {SHORTEST_SIDE} to {LONGEST_SIDE} pixels.")
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(jpeg), formats=["JPEG"])
        if min(image.size) < SHORTEST_SIDE or max(image.size) > LONGEST_SIDE:
            raise wrong_size
        rgb = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    except Image.DecompressionBombError:
        raise wrong_size from None
    except (OSError, SyntaxError, ValueError):
        raise CameraError("The frame is not a JPEG, or it is damaged or cut short.") from None
    return np.asarray(cv2.cvtColor(rgb, cv2.COLOR_RGB2BGR), np.uint8)
