"""Frames from a video file."""

import math
import os
from collections.abc import Iterator
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]  # (height, width, 3), BGR

MAX_FRAME_PIXELS = 7680 * 4320  # 8K passes; a small file that swells to gigabytes does not
_USUAL_RATE = 30.0
_BAD_FRAMES = 30  # skipped in a row before the video counts as ended

# FFmpeg and OpenCV print addresses, passwords included, and say nothing that we do not say ourselves.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)


class SourceError(Exception):
    """Why there are no frames, in one line that holds no password."""


def video_frames(path: Path | str) -> Iterator[tuple[Frame, float]]:
    """Every frame, upright, with its own time in seconds. Times always rise."""
    capture = _open_video(Path(path))
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        step = 1 / rate if 1 <= rate <= 1000 else 1 / _USUAL_RATE
        at, bad = -math.inf, 0
        while bad < _BAD_FRAMES:
            ok, frame = capture.read()
            bad = 0 if ok else bad + 1
            if ok:
                stamp = max(0.0, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
                at = stamp if stamp > at else at + step  # raw streams carry no times
                yield np.asarray(frame, np.uint8), at
        if at < 0:
            raise SourceError("the video is damaged, or its codec cannot be read: save it as H.264 MP4")
    finally:
        capture.release()


def _open_video(path: Path) -> cv2.VideoCapture:
    if path.is_dir():
        raise SourceError("this is a folder: name a video in it")
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise SourceError("the file is empty")
    except OSError as error:
        raise SourceError((error.strerror or "it cannot be opened").lower()) from None
    # An absolute path cannot be taken for an address, whatever the file is called.
    capture = cv2.VideoCapture(str(path.absolute()), cv2.CAP_FFMPEG)
    if not capture.isOpened():
        raise SourceError("this is not a video, or it is damaged or cut short")
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_FRAME_PIXELS:
        raise SourceError("the video's frames are too large: the limit is 8K")
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # phones store a turn; some OpenCV versions ignore it
    return capture
