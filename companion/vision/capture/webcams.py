"""The webcams attached to this computer."""

import re
import sys
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2

from companion.vision.capture.sources import Source, SourceError, live_frames
from companion.vision.frames import Frame
from companion.words import say

# Windows has a second one, MSMF, which OpenCV's wheels are built without.
_BACKEND = {"win32": cv2.CAP_DSHOW, "darwin": cv2.CAP_AVFOUNDATION}.get(sys.platform, cv2.CAP_V4L2)
# Words in a camera's name. A Raspberry Pi lists its codecs, and the nodes of its ribbon camera, as cameras.
_NO_CAMERAS = ("bcm2835-", "pispbe", "rpivid", "rpi-hevc", "unicam", "rp1-cfe")
_FACING_THE_USER = "integrated|built-in|internal|facetime|front|macbook"
_NOT_ALWAYS_THERE = "virtual|virtualcam|obs|iphone|desk view|dummy|loopback|droidcam|manycam"
_MJPG = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")  # uncompressed 720p may mean 10 frames a second
_WANTED = (
    _MJPG,  # V4L2 fits the size to the format
    (cv2.CAP_PROP_FRAME_WIDTH, 1280),
    (cv2.CAP_PROP_FRAME_HEIGHT, 720),
    (cv2.CAP_PROP_FPS, 30),
    _MJPG,  # DirectShow forgets the format when the size is set
)
_PERMISSION = say(f"permission.{sys.platform if sys.platform in ('linux', 'darwin') else 'win32'}")


@dataclass(frozen=True)
class Device:
    name: str  # two alike are told apart by "(2)"
    number: int
    path: str


def attached() -> list[Device]:
    """The likeliest to be looking at the tray come first."""
    if not _can_list():
        return []
    from cv2_enumerate_cameras import enumerate_cameras

    devices = []
    times_seen = Counter[str]()
    for found in sorted(enumerate_cameras(_BACKEND), key=lambda found: found.index):
        name = found.name or f"Camera {found.index}"
        if name.startswith(_NO_CAMERAS):
            continue
        times_seen[name] += 1
        unique_name = name if times_seen[name] == 1 else f"{name} ({times_seen[name]})"
        devices.append(Device(unique_name, found.index, found.path or ""))
    return sorted(devices, key=_unlikeliness)


def _unlikeliness(device: Device) -> tuple[bool, bool]:
    return _has_word(device.name, _NOT_ALWAYS_THERE), _has_word(device.name, _FACING_THE_USER)


def _can_list() -> bool:
    try:
        import cv2_enumerate_cameras  # noqa: F401
    except ImportError:  # it has no build for Windows on ARM, where a webcam is given by its number
        return False
    return True


def _has_word(name: str, words: str) -> bool:
    return bool(re.search(f"(?<![a-z])({words})(?![a-z])", name.lower()))


class MacCameras:
    """What macOS does only for the main thread. Call `attend` from there, every so often."""

    def __init__(self, platform: str = sys.platform) -> None:
        self._needed = platform == "darwin"
        self._asked = False

    def attend(self, source: Source | None) -> None:
        if not self._needed:
            return
        devices = attached()  # runs this thread's run loop, through which news of a plugged-in camera comes
        if devices and isinstance(source, Webcam) and not self._asked:
            self._asked = True
            cv2.VideoCapture(devices[0].number, _BACKEND).release()  # brings up the prompt for permission


class Webcam:
    """By number, by name or part of one, or by device path. It need not be attached yet.

    Once found it is followed by its name, since numbers shift when a camera is plugged in again.
    """

    live = True
    frozen_after = 10.0  # a sensor's noise never repeats

    def __init__(self, wanted: str, *, exact: bool = False) -> None:
        self._wanted = wanted
        self._exact = exact  # whether `name` is the camera's whole name
        self._number = int(wanted) if wanted.isdecimal() and len(wanted) <= 2 and not exact else None
        self.name = wanted if self._number is None else f"Camera {wanted}"
        self._find()

    def _find(self) -> Device | None:
        if self._number is not None and not _can_list():
            return Device(self.name, self._number, "")
        matches = self._matching(attached())
        if not matches:
            return None
        if len(matches) > 1:
            raise SourceError(f"several cameras have that name: {', '.join(d.name for d in matches)}")
        self.name = matches[0].name
        self._exact = True
        return matches[0]

    def _matching(self, devices: list[Device]) -> list[Device]:
        if self._exact:
            return [device for device in devices if device.name == self.name]
        if self._number is not None:
            return [device for device in devices if device.number == self._number]
        wanted = self._wanted.casefold()
        if wanted.startswith("/dev/"):
            return [device for device in devices if device.path == str(Path(self._wanted).resolve())]
        by_whole_name = [device for device in devices if device.name.casefold() == wanted]
        return by_whole_name or [device for device in devices if wanted in device.name.casefold()]

    def frames(self, stop: threading.Event) -> Iterator[tuple[Frame, float]]:
        device = self._find()
        if device is None:
            if others := ", ".join(other.name for other in attached()):
                raise SourceError(say("source.others_attached", others=others))
            raise SourceError(say("source.not_attached"))
        capture = cv2.VideoCapture(device.number, _BACKEND)
        if not capture.isOpened():
            raise SourceError(say("source.not_opened", permission=_PERMISSION))
        for setting, value in _WANTED:
            capture.set(setting, value)  # only a request: whatever arrives is used
        yield from live_frames(capture, stop)
