"""The webcams attached to this computer."""

import sys
import threading
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

import cv2

from companion.vision.capture.sources import Frame, SourceError, live_frames

# On Windows some cameras work through only one of the two.
_BACKENDS = {"win32": (cv2.CAP_MSMF, cv2.CAP_DSHOW), "darwin": (cv2.CAP_AVFOUNDATION,)}
_FACING_THE_USER = ("integrated", "built-in", "internal", "facetime", "front", "macbook")
_NO_CAMERAS = ("bcm2835-", "pispbe", "rpivid", "rpi-hevc")  # a Raspberry Pi lists its codecs as cameras
_MJPG = cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG")  # uncompressed 720p may mean 10 frames a second
_WANTED = (
    _MJPG,  # V4L2 fits the size to the format
    (cv2.CAP_PROP_FRAME_WIDTH, 1280),
    (cv2.CAP_PROP_FRAME_HEIGHT, 720),
    (cv2.CAP_PROP_FPS, 30),
    _MJPG,  # DirectShow forgets the format when the size is set
)
_PERMISSION = {
    "linux": "your user must be in the group video",
    "darwin": "allow this terminal under Privacy & Security, Camera",
}.get(sys.platform, "allow desktop apps under Privacy, Camera")


@dataclass
class Device:
    name: str  # two alike are told apart by "(2)"
    path: str = ""
    ways_in: list[tuple[int, int]] = field(default_factory=list)  # (number, backend)

    @property
    def number(self) -> int:
        return self.ways_in[0][0]


def attached() -> list[Device]:
    """The likeliest to be looking at the tray come first."""
    from cv2_enumerate_cameras import enumerate_cameras

    devices: dict[str, Device] = {}
    for backend in _BACKENDS.get(sys.platform, (cv2.CAP_V4L2,)):
        alike: Counter[str] = Counter()
        for found in sorted(enumerate_cameras(backend), key=lambda found: found.index):
            name = found.name or f"Camera {found.index}"
            alike[name] += 1
            name += f" ({alike[name]})" if alike[name] > 1 else ""
            if not name.startswith(_NO_CAMERAS):
                device = devices.setdefault(name, Device(name, found.path or ""))
                device.ways_in.append((found.index, backend))
    return sorted(devices.values(), key=lambda d: any(word in d.name.lower() for word in _FACING_THE_USER))


def ask_permission() -> None:
    """macOS asks the user only if the main thread opens a camera. That opening fails; later ones work."""
    if sys.platform == "darwin" and (devices := attached()):
        cv2.VideoCapture(*devices[0].ways_in[0]).release()


class Webcam:
    """By number, by name or part of one, or by device path. It need not be attached yet.

    Once found it is followed by its name, since numbers shift when a camera is plugged in again.
    """

    live, frozen_after = True, 10.0  # a sensor's noise never repeats

    def __init__(self, wanted: str, *, exact: bool = False) -> None:
        self._wanted, self._exact, self._openings = wanted, exact, 0
        self._number = int(wanted) if wanted.isdecimal() and len(wanted) <= 2 and not exact else None
        self.name = wanted if self._number is None else f"Camera {wanted}"
        self._find()

    def _find(self) -> Device | None:
        devices, wanted = attached(), self._wanted.casefold()
        if self._exact:
            matches = [device for device in devices if device.name == self.name]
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
            raise SourceError("it is not attached" + (f"; these are: {others}" if others else ""))
        capture = cv2.VideoCapture(*device.ways_in[self._openings % len(device.ways_in)])
        self._openings += 1
        if not capture.isOpened():
            raise SourceError(f"it cannot be opened: close other programs that use it, and {_PERMISSION}")
        for setting, value in _WANTED:
            capture.set(setting, value)  # only a request: whatever arrives is used
        yield from live_frames(capture, stop)
