"""Frames from a video file or a network camera."""

import ctypes
import itertools
import logging
import math
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Protocol

import cv2
import numpy as np

from companion.files import cause
from companion.vision.frames import Frame
from companion.words import say

MAX_FRAME_PIXELS = 7680 * 4320  # 8K passes; a small file that swells to gigabytes does not
_USUAL_RATE = 30.0
_SHORTFALL_SECONDS = 1.0  # any video may misstate its length by this much
_TEXT = cv2.VideoWriter.fourcc(*"ansi")  # FFmpeg would play a text file as a film of a terminal
_BAD_FRAMES = 30  # skipped in a row before the video counts as ended
_OPEN_MS, _READ_MS = 10_000, 3_000  # FFmpeg would wait half a minute for a silent camera
_SCHEMES = ("rtsp", "rtsps", "http", "https")

# FFmpeg and OpenCV print addresses, passwords included, and say nothing that we do not say ourselves.
os.environ["OPENCV_FFMPEG_LOGLEVEL"] = "-8"
if sys.platform == "win32":  # there FFmpeg uses an older C library than Python, with its own environment
    ctypes.cdll.msvcrt._putenv(b"OPENCV_FFMPEG_LOGLEVEL=-8")
getattr(cv2.utils, "logging", cv2).setLogLevel(0)  # Macs get OpenCV 4.11, which has it at the top

Clock = Callable[[], float]  # seconds

_log = logging.getLogger(__name__)


class SourceError(Exception):
    """Why there are no frames, in one line that holds no password."""


class Source(Protocol):
    name: str  # fit to show
    live: bool  # its frames come whether or not they are taken, and must keep coming
    frozen_after: float  # seconds for which a live picture may stay exactly the same

    def frames(self, stop: threading.Event) -> Iterator[tuple[Frame, float]]:
        """Open it, and give frames with their times. May block, and raise SourceError."""


class VideoFile:
    """Shows its first frame until `playing` is set. Then each opening plays it through in real time."""

    live = False
    frozen_after = math.inf

    def __init__(self, path: Path) -> None:
        self._path = path
        self.name = os.fsencode(path.name).decode(errors="replace")
        self.playing = False
        list(itertools.islice(video_frames(path), 2))  # a bad file is refused now, not when the game starts

    def frames(self, stop: threading.Event) -> Iterator[tuple[Frame, float]]:
        playing = self.playing
        start = None  # when the video's time was 0, on our clock
        for frame, at in video_frames(self._path):
            if start is None:
                start = time.monotonic() - at
            if stop.wait(start + at - time.monotonic()):
                return
            yield frame, at
            if not playing:
                return


class Stream:
    """An RTSP or MJPEG camera, such as a phone with a camera app."""

    live = True
    frozen_after = 30.0  # compression repeats a still picture exactly until the next key frame

    def __init__(self, address: str) -> None:
        scheme, _, rest = address.partition("://")
        if scheme.lower() not in _SCHEMES:
            raise SourceError("a camera's address must start with rtsp://, rtsps://, http:// or https://")
        self._address = f"{scheme.lower()}://{rest}"
        # A password may also stand in the path or the query, or hold a slash: only a sure host is shown.
        host = re.fullmatch(r"(?:[^/?#]*@)?([\w.-]+|\[[\da-fA-F:]+\])(?::\d+)?(?:[/?#][^@]*)?", rest)
        self.name: str = say("name.network_at", host=host[1]) if host else say("name.network")

    def frames(self, stop: threading.Event) -> Iterator[tuple[Frame, float]]:
        _need_ffmpeg()
        timeouts = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, _OPEN_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, _READ_MS]
        capture = cv2.VideoCapture(self._address, cv2.CAP_FFMPEG, timeouts)
        if not capture.isOpened():
            raise SourceError(say("source.no_video"))
        yield from live_frames(capture, stop)


def live_frames(capture: cv2.VideoCapture, stop: threading.Event) -> Iterator[tuple[Frame, float]]:
    """Frames timed by their arrival: a camera's own idea of its rate is often wrong."""
    try:
        failures = 0
        while failures < _BAD_FRAMES and not stop.is_set():
            ok, frame = capture.read()
            if ok:
                failures = 0
                yield np.asarray(frame, np.uint8), time.monotonic()
            else:
                failures += 1
                stop.wait(1 / _USUAL_RATE)  # a webcam that is waking up fails its first reads at once
        if not stop.is_set():
            raise SourceError(say("source.stopped"))
    finally:
        capture.release()


def video_frames(path: Path | str) -> Iterator[tuple[Frame, float]]:
    """Every frame, upright, with its own time in seconds. Times always rise."""
    capture = _open_video(Path(path))
    try:
        rate = capture.get(cv2.CAP_PROP_FPS)
        step = 1 / rate if 1 <= rate <= 1000 else 1 / _USUAL_RATE
        at = -math.inf
        count = 0
        failures = 0
        while failures < _BAD_FRAMES:
            ok, frame = capture.read()
            if not ok:
                failures += 1
                continue
            failures = 0
            count += 1
            stamp = max(0.0, capture.get(cv2.CAP_PROP_POS_MSEC) / 1000)
            at = stamp if stamp > at else at + step  # raw streams carry no times
            yield np.asarray(frame, np.uint8), at
        if count == 0:
            raise SourceError(say("source.damaged_video"))
        if count == 1:
            raise SourceError("this is a photo, not a video")
        # Only a warning: a video that was trimmed without re-encoding may overstate its length too.
        if (length := capture.get(cv2.CAP_PROP_FRAME_COUNT) * step) > at + _SHORTFALL_SECONDS:
            _log.warning("The video ends at %.0f s of %.0f: it may be cut short.", at, length)
    finally:
        capture.release()


def video_seconds(path: Path) -> float:
    """How long a video says that it is, or 0."""
    capture = _open_video(path)
    frames = capture.get(cv2.CAP_PROP_FRAME_COUNT)
    rate = capture.get(cv2.CAP_PROP_FPS)
    capture.release()
    return max(0.0, frames / rate) if rate > 0 else 0.0


def _need_ffmpeg() -> None:
    if not cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG):
        raise SourceError(say("source.no_ffmpeg"))


def _open_video(path: Path) -> cv2.VideoCapture:
    if path.is_dir():
        raise SourceError("this is a folder: name a video in it")
    try:
        with path.open("rb") as file:
            if not file.read(1):
                raise SourceError("the file is empty")
            _need_ffmpeg()
            # An absolute path cannot be taken for an address. A name that is not UTF-8 crashes OpenCV.
            name = str(path.absolute())
            is_utf8 = name.encode(errors="ignore").decode() == name
            capture = cv2.VideoCapture(name if is_utf8 else f"/dev/fd/{file.fileno()}", cv2.CAP_FFMPEG)
    except OSError as error:
        raise SourceError(cause(error)) from None
    if not capture.isOpened() or capture.get(cv2.CAP_PROP_FOURCC) == _TEXT:
        raise SourceError("this is not a video, or it is damaged or cut short")
    if capture.get(cv2.CAP_PROP_FRAME_WIDTH) * capture.get(cv2.CAP_PROP_FRAME_HEIGHT) > MAX_FRAME_PIXELS:
        raise SourceError("the video's frames are too large: the limit is 8K")
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # phones store a turn; some OpenCV versions ignore it
    return capture
