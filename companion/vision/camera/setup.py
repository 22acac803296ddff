"""Which camera to use, and where the tray is in its picture."""

import logging
import os
from pathlib import Path

from pydantic import BaseModel, ValidationError

from companion.files import cause, write_whole
from companion.vision.capture.demo import Demo
from companion.vision.capture.sources import Source, SourceError, Stream, VideoFile
from companion.vision.capture.webcams import Webcam, attached

Polygon = list[tuple[float, float]]

NONE, SETUP_FILE = "none", "camera.json"
_VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mjpeg", ".mjpg", ".mpg", ".ts", ".wmv")

_log = logging.getLogger(__name__)


class Outlines(BaseModel):
    tray: Polygon | None = None
    kept: Polygon | None = None


class Setup(BaseModel):
    """What was chosen on the page. It holds cameras' names, never an address."""

    chosen: str | None = None
    outlines: dict[str, Outlines] = {}

    @classmethod
    def load(cls, path: Path) -> "Setup":
        try:
            return cls.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return cls()
        except (OSError, ValidationError) as error:
            why = cause(error) if isinstance(error, OSError) else "it is damaged"
            _log.warning("%s cannot be read (%s): set the camera up again on the page.", path, why)
            return cls()

    def save(self, path: Path) -> None:
        write_whole(path, self.model_dump_json().encode())

    def source(self) -> Source | None:
        """The camera that was chosen, else the likeliest attached one."""
        name = self.chosen or next((device.name for device in attached()), NONE)
        return page_source(name)


def page_source(name: str) -> Source | None:
    """A name from the page is never taken for a file or an address."""
    if name == NONE:
        return None
    return Demo() if name == Demo.name else Webcam(name, exact=True)


def command_line_source(text: str) -> Source | None:
    """What `--camera` names. Raises SourceError for what waiting cannot mend."""
    text = text.strip()
    if text.lower() in (NONE, Demo.name):
        return page_source(text.lower())
    if "://" in text:
        return Stream(text)
    if text.isdecimal() or text.startswith(("/dev/video", "/dev/v4l/")):
        return Webcam(text)
    path = Path(os.path.expanduser(text))  # noqa: PTH111 (pathlib's raises for an unknown user)
    exists = bool(text) and os.path.exists(path)  # noqa: PTH110 (pathlib's raises for a long name)
    if not exists and (not text or "@" in text or "=" in text):  # not repeated: it may hold a password
        raise SourceError("--camera names no webcam or file, and an address starts with rtsp:// or http://")
    is_webcam = any(text.casefold() in device.name.casefold() for device in attached())
    looks_like_file = path.suffix.lower() in _VIDEO_SUFFIXES or len(path.parts) > 1
    if not exists and (is_webcam or not looks_like_file):
        return Webcam(text)
    try:
        return VideoFile(path)
    except SourceError as error:
        raise SourceError(f"cannot play {text}: {error}") from None
