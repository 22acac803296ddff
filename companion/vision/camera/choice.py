"""Which camera to use, and where the tray is in its picture."""

import logging
import os
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from companion.files import cause, write_whole
from companion.vision.answers import CameraError, Corners, QuarterTurns
from companion.vision.camera.landmarks import Landmark
from companion.vision.capture import Demo, Phone, Source, SourceError, Stream, VideoFile, Webcam, attached
from companion.vision.results import Household
from companion.words import say

NONE = "none"
_VIDEO_SUFFIXES = (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mjpeg", ".mjpg", ".mpg", ".ts", ".wmv")

_log = logging.getLogger(__name__)


class Outlines(BaseModel):
    tray: Corners | None = None
    kept: Corners | None = None


class Calibration(BaseModel):
    """What a camera check has learnt."""

    quarter_turns: QuarterTurns
    die_edge: Annotated[float, Field(gt=0)]  # in pixels
    landmarks: list[Landmark]  # by which it is seen that the camera has moved


class _Saved(BaseModel):
    """What was chosen on the page. It holds cameras' names, never an address."""

    chosen: str | None = None
    household: Household | None = None
    paused: bool = False
    outlines: dict[str, Outlines] = {}  # by camera
    calibrations: dict[str, Calibration] = {}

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
    """The source in use and what is known of it, remembered in the data folder.

    `wanted` is a source, or what `--camera` said, or None for the remembered one. Raises SourceError.
    """

    def __init__(self, folder: Path, wanted: Source | str | None = None) -> None:
        self._path = folder / "camera.json"
        self._saved = _Saved.load(self._path)
        self.phone = wanted if isinstance(wanted, Phone) else Phone()
        if wanted is None:
            wanted = self._named(self._saved.chosen or next((device.name for device in attached()), NONE))
        self.source = _command_line_source(wanted) if isinstance(wanted, str) else wanted
        # The page cannot name a file or an address, but it may come back to this one.
        self._given: dict[str, Source] = {}
        if self.source and not isinstance(self.source, Webcam | Demo | Phone):
            self._given[self.source.name] = self.source
        self.phone.is_this_computer = self.household == "computer"

    @property
    def shown_name(self) -> str:
        if self.source is self.phone and self.phone.is_this_computer:
            return say("name.this_computer")
        return self.source.name if self.source else ""

    @property
    def paused(self) -> bool:
        return self._saved.paused

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._saved.paused = paused

    @property
    def household(self) -> Household | None:
        return self._saved.household

    def set_household(self, household: Household) -> None:
        self._saved.household = household
        self.phone.is_this_computer = household == "computer"
        self.save()

    @property
    def calibration(self) -> Calibration | None:
        return self._saved.calibrations.get(self.source.name) if self.source else None

    def calibrate(self, calibration: Calibration | None) -> None:
        if self.source is None:
            return
        if calibration:
            self._saved.calibrations[self.source.name] = calibration
        else:
            self._saved.calibrations.pop(self.source.name, None)
        self.save()

    @property
    def outlines(self) -> Outlines:
        return self._saved.outlines.get(self.source.name if self.source else NONE, Outlines())

    def names(self) -> list[str]:
        """The cameras to choose from. A phone is not among them, since it offers itself."""
        return [*self._given, *(device.name for device in attached())]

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
        if name == NONE:
            return None
        if name == Phone.name:
            return self.phone
        return Demo() if name == Demo.name else Webcam(name, exact=True)


def _command_line_source(text: str) -> Source | None:
    """What `--camera` names. Raises SourceError for what waiting cannot mend."""
    text = text.strip()
    if text.lower() == NONE:
        return None
    if text.lower() == Demo.name:
        return Demo()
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
