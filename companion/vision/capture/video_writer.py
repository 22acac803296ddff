"""Frames into a video file that plays at their own pace."""

import shutil
from pathlib import Path

import cv2

from companion.vision.frames import Frame

_RATE = 20
_LONGEST_GAP = 2.0  # seconds; a longer one, such as a pause, is cut to this
_SPARE_BYTES = 300_000_000  # left free, so that the game's own log never finds the disk full


class VideoWriter:
    """Matroska, since what was written of it plays even if the program is killed. Raises `OSError`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._writer = cv2.VideoWriter()
        self._last: tuple[Frame, float] | None = None
        self._size = 0, 0
        self._written = 0  # frames
        self.seconds = 0.0  # the latest frame's time in the video

    def add(self, frame: Frame, at: float) -> None:
        if self._last is None:
            self._size = frame.shape[1] // 2 * 2, frame.shape[0] // 2 * 2
            if not self._writer.open(str(self._path), cv2.VideoWriter.fourcc(*"mp4v"), _RATE, self._size):
                raise OSError(f"{self._path} cannot be written")
        else:
            self.seconds += min(_LONGEST_GAP, max(0.0, at - self._last[1]))
            while self._written < round(self.seconds * _RATE):
                self._write(self._last[0])
        self._last = frame, at

    def close(self) -> None:
        self._writer.release()

    def _write(self, frame: Frame) -> None:
        # OpenCV does not say when a write fails, so the room is checked beforehand.
        if self._written % _RATE == 0 and shutil.disk_usage(self._path.parent).free < _SPARE_BYTES:
            raise OSError("the disk is nearly full")
        self._writer.write(frame if frame.shape[1::-1] == self._size else cv2.resize(frame, self._size))
        self._written += 1
