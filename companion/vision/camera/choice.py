"""Which camera to use, and where the tray is in its picture."""

import logging
import os
from pathlib import Path

from pydantic import BaseModel, ValidationError

from companion.files import cause, write_whole
from companion.vision.answers import CameraError, Corners
from companion.vision.capture import Demo, Phone, Source, SourceError, Stream, VideoFile, Webcam, attached
from companion.words import say

NONE = "none"
_VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mjpeg", ".mjpg", ".mpg", ".ts", ".wmv")

_log = logging.getLogger(__name__)


class Outlines(BaseModel):
    tray: Corners | None = None
    kept: Corners | None = None


class _Saved(BaseModel):
    """What was chosen on the page. It holds cameras' names, never an address."""

    chosen: str | None = None
    outlines: dict[str, Outlines] = {}

    @classmethod
    def load(cls, path: Path) -> "_Saved":
        try:
            return cls.model_validate_json(path.read_bytes())
        except FileNotFoundError:
            return cls()
        except (OSError, ValidationError) as error:
            why = cause(error) if isinstance(error, OSError) else "it is damaged"
            _log.warning("%s cannot be read (%s): set the camera up again on the page.", path, why)
            return cls()


class SourceChoice:
    """The source in use and its outlines, remembered in the data folder.

    `wanted` is a source, or what `--camera` said, or None for the remembered one. Raises SourceError.
    """

    def __init__(self, folder: Path, wanted: Source | str | None = None) -> None:
        self._path = folder / "camera.json"
        self._saved = _Saved.load(self._path)
        self.phone = wanted if isinstance(wanted, Phone) else Phone()
        if wanted is None:
            wanted = self._named(self._saved.chosen or next((device.name for device in attached()), NONE))
        self.source = source = _command_line_source(wanted) if isinstance(wanted, str) else wanted
        # The page cannot name a file or an address, but it may come back to this one.
        self._given = (
            {source.name: source} if source and not isinstance(source, Webcam | Demo | Phone) else {}
        )

    @property
    def outlines(self) -> Outlines:
        return self._saved.outlines.get(self.source.name if self.source else NONE, Outlines())

    def names(self) -> list[str]:
        """The cameras to choose from. A phone offers itself, and is listed only while it is in use."""
        phone = [Phone.name] if self.source is self.phone else []
        return [*self._given, *phone, *(device.name for device in attached())]

    def choose(self, name: str) -> None:
        self.source = self._given.get(name) or self._named(name)
        if name not in self._given:
            self._saved.chosen = name

    def outline(self, outlines: Outlines) -> None:
        if self.source is None:
            raise CameraError(say("outline.no_camera"))
        self._saved.outlines[self.source.name] = outlines

    def save(self) -> None:
        write_whole(self._path, self._saved.model_dump_json().encode())

    def _named(self, name: str) -> Source | None:
        """A name from the page is never taken for a file or an address."""
        if name in (NONE, Phone.name):
            return self.phone if name == Phone.name else None
        return Demo() if name == Demo.name else Webcam(name, exact=True)


def _command_line_source(text: str) -> Source | None:
    """What `--camera` names. Raises SourceError for what waiting cannot mend."""
    text = text.strip()
    if text.lower() in (NONE, Demo.name):
        return Demo() if text.lower() == Demo.name else None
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
