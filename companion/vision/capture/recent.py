"""The last two minutes of video, in memory, in case players want to report a problem."""

import threading
import time
from collections import deque
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.vision.capture.sources import Clock
from companion.vision.frames import Frame, fitted, jpeg_of

SECONDS = 120
_LONGEST_SIDE = 960
_QUALITY = 70
_BETWEEN_FRAMES = 0.06  # seconds, so 15 frames a second at most
_MOST_BYTES = 48_000_000  # a busy cloth with no still moment fills this in less than two minutes
_SAMPLE_SIDE = 120
_CHANGED = 10  # of 255: a frame in which no sampled pixel differs by more is taken for the one before


@dataclass(frozen=True)
class KeptFrame:
    jpeg: bytes = field(repr=False)
    at: float  # on the source's clock
    kept_at: float  # on ours

    def decoded(self) -> Frame:
        return np.asarray(cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR), np.uint8)


class RecentVideo:
    """One thread may add frames while others ask for them. The frames of a still tray share one JPEG."""

    def __init__(self, clock: Clock = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._frames: deque[KeptFrame] = deque()
        self._bytes = 0
        self._sample = np.zeros((0, 0, 3), np.uint8)  # a small copy of the latest frame that was encoded
        self._jpeg = b""
        self._at = 0.0

    def add(self, frame: Frame, at: float) -> None:
        if self._jpeg and 0 <= at - self._at < _BETWEEN_FRAMES:
            return
        self._at = at
        step = max(1, max(frame.shape) // (2 * _SAMPLE_SIDE))
        sample = fitted(frame[::step, ::step], _SAMPLE_SIDE)
        if sample.shape != self._sample.shape or cv2.absdiff(sample, self._sample).max() > _CHANGED:
            self._sample = sample
            self._jpeg = jpeg_of(fitted(frame, _LONGEST_SIDE), _QUALITY)
        with self._lock:
            if not self._frames or self._frames[-1].jpeg is not self._jpeg:
                self._bytes += len(self._jpeg)
            self._frames.append(KeptFrame(self._jpeg, at, self._clock()))
            self._drop_old()

    def frames(self) -> tuple[KeptFrame, ...]:
        with self._lock:
            self._drop_old()
            return tuple(self._frames)

    def _drop_old(self) -> None:
        since = self._clock() - SECONDS
        while self._frames and (self._frames[0].kept_at < since or self._bytes > _MOST_BYTES):
            dropped = self._frames.popleft()
            if not self._frames or self._frames[0].jpeg is not dropped.jpeg:
                self._bytes -= len(dropped.jpeg)
