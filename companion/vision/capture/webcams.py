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

    devices, alike = [], Counter[str]()
    for found in sorted(enumerate_cameras(_BACKEND), key=lambda found: found.index):
        name = found.name or f"Camera {found.index}"
        alike[name] += 1
        if not name.startswith(_NO_CAMERAS):
            name += f" ({alike[name]})" if alike[name] > 1 else ""
            devices.append(Device(name, found.index, found.path or ""))
    return sorted(devices, key=lambda d: (_says(d.name, _NOT_ALWAYS_THERE), _says(d.name, _FACING_THE_USER)))


def _can_list() -> bool:
    try:
        import cv2_enumerate_cameras  # noqa: F401
    except ImportError:  # it has no build for Windows on ARM, where a webcam is given by its number
        return False
    return True


def _says(name: str, words: str) -> bool:
    return bool(re.search(f"(?<![a-z])({words})(?![a-z])", name.lower()))


class MacCameras:
    """What macOS does only for the main thread. Call `attend` from there, every so often."""

    def __init__(self, platform: str = sys.platform) -> None:
        self._needed, self._asked = platform == "darwin", False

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

    live, frozen_after = True, 10.0  # a sensor's noise never repeats

    def __init__(self, wanted: str, *, exact: bool = False) -> None:
        self._wanted, self._exact = wanted, exact
        self._number = int(wanted) if wanted.isdecimal() and len(wanted) <= 2 and not exact else None
        self.name = wanted if self._number is None else f"Camera {wanted}"
        self._find()

    def _find(self) -> Device | None:
        devices, wanted = attached(), self._wanted.casefold()
        if self._exact:
            matches = [device for device in devices if device.name == self.name]
        elif self._number is not None and not _can_list():
            return Device(self.name, self._number, "")
        elif self._number is not None:
            matches = [device for device in devices if device.number == self._number]
        elif wanted.startswith("/dev/"):
            matches = [device for device in devices if device.path == str(Path(self._wanted).resolve())]
        else:
            matches = [device for device in devices if device.name.casefold() == wanted]
            matches = matches or [device for device in devices if wanted in device.name.casefold()]
        if len(matches) > 1:
            raise SourceError(f"several cameras have that name: {', '.join(d.name for d in matches)}")
        if matches:
            self.name, self._exact = matches[0].name, True
        return matches[0] if matches else None

    def frames(self, stop: threading.Event) -> Iterator[tuple[Frame, float]]:
        device = self._find()
        if device is None:
            others = ", ".join(other.name for other in attached())
            raise SourceError(
                say("source.others_attached" if others else "source.not_attached", others=others)
            )
        capture = cv2.VideoCapture(device.number, _BACKEND)
        if not capture.isOpened():
            raise SourceError(say("source.not_opened", permission=_PERMISSION))
        for setting, value in _WANTED:
            capture.set(setting, value)  # only a request: whatever arrives is used
        yield from live_frames(capture, stop)
