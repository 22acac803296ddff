"""What is asked of the camera during a game."""

import logging
from collections.abc import Callable

from companion.vision.answers import CameraError
from companion.vision.camera.camera import Camera
from companion.vision.camera.inspector import picture_of
from companion.vision.capture import Demo, VideoFile
from companion.vision.inspections import Inspection
from companion.vision.reader.photos import PhotoError, decode_photo
from companion.vision.reader.upright import read_photo
from companion.vision.tracker import observe_photo
from companion.words import say

_log = logging.getLogger(__name__)


class PlayControls:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._choice = camera.choice
        self._watch = camera.watch
        self._counts: Callable[[], tuple[int, ...]] = tuple

    # By the table, which must not be kept waiting.

    def expect(self, counts: Callable[[], tuple[int, ...]]) -> None:
        self._counts = counts

    def teach(self, crop: bytes, value: int | None) -> None:
        """With no value, the lesson of this crop is taken back."""

        def learn() -> None:
            try:
                if value is None:
                    self._camera.lessons.take_back(crop)
                else:
                    self._camera.lessons.teach(crop, value)
            except (OSError, PhotoError) as error:
                _log.warning("The reader could not keep that correction: %s", error)

        self._camera.later(learn)

    def play(self) -> None:
        def from_the_start() -> None:
            if isinstance(self._choice.source, VideoFile):
                self._choice.source.playing = True
                self._watch.open()

        self._camera.later(from_the_start)

    # By the page.

    def pause(self, paused: bool) -> None:
        self._camera.ask(lambda: self._watch.pause(paused))

    def read_now(self) -> None:
        if not self._camera.ask(self._watch.read_now):
            raise CameraError(say("camera.no_new_dice"))

    def read_photo(self, data: bytes) -> None:
        def read() -> None:
            try:
                photo = decode_photo(data)
            except PhotoError as error:
                raise CameraError(say("photo.unreadable", error=error)) from None
            dice = read_photo(photo, self._camera.lessons, expected=min(self._counts(), default=None))
            if not dice:
                raise CameraError(say("photo.no_dice"))
            self._watch.listeners.on_observation(observe_photo(dice), Inspection(picture=picture_of(photo)))

        self._camera.ask(read)

    def throw_demo(self, free_dice: Callable[[], tuple[int, bool]]) -> None:
        """`free_dice` is asked at the last moment, when the table has taken in the throw before."""

        def throw() -> None:
            if not isinstance(demo := self._choice.source, Demo):
                raise CameraError(say("demo.not_chosen"))
            if self._camera.status().state == "paused":
                raise CameraError(say("camera.paused"))
            demo.throw(*free_dice(), self._choice.outlines.tray, self._choice.outlines.kept)

        self._camera.ask(throw)
