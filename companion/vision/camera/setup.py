"""Camera setup, as the page uses it: which camera, what it sees, and where the tray is."""

from itertools import combinations, pairwise

import cv2
import numpy as np

from companion.vision.answers import CameraError, CameraView, Corners
from companion.vision.camera.advice import advise
from companion.vision.camera.camera import Camera
from companion.vision.camera.choice import NONE, Outlines
from companion.vision.camera.drawing import draw_dice
from companion.vision.capture import Demo, Frame
from companion.vision.results import Die
from companion.words import say

_PREVIEW_SIDE = 960
_LEAST_OUTLINE = 0.002  # of the frame: about one die
_ROUNDING = 1e-12  # sides that share a corner do not cross


class CameraSetup:
    def __init__(self, camera: Camera) -> None:
        self._camera, self._choice, self._watch = camera, camera.choice, camera.watch

    def describe(self) -> CameraView:
        outlines = self._choice.outlines
        return {
            "devices": self._choice.names(),
            "advice": self._camera.ask(lambda: advice_on(self._camera)),
            "tray": outlines.tray,
            "kept": outlines.kept,
            "lessons": self._camera.lessons.counts(),
        }

    def preview(self) -> bytes | None:
        return self._camera.ask(lambda: _preview(*view) if (view := self._watch.view()) else None)

    def choose(self, name: str) -> None:
        if name not in (*self._choice.names(), Demo.name, NONE):
            raise CameraError(say("camera.unknown"))
        self._camera.ask(lambda: self._watch.switch_to(name))

    def outline(self, tray: Corners | None, kept: Corners | None) -> None:
        for corners in filter(None, (tray, kept)):
            if _crosses_itself(corners):
                raise CameraError(say("outline.crossed"))
            if cv2.contourArea(np.array(corners, np.float32)) < _LEAST_OUTLINE:
                raise CameraError(say("outline.too_small"))

        def change() -> None:
            self._choice.outline(Outlines(tray=tray, kept=kept))
            self._watch.take_outlines()
            self._choice.save()

        self._camera.ask(change)


def advice_on(camera: Camera) -> list[str]:
    """On the newest frame. Call it on the camera's thread."""
    view, tray = camera.watch.view(), camera.choice.outlines.tray
    return [say(f"advice.{code}") for code in advise(*view, tray)] if view else []


def _crosses_itself(corners: Corners) -> bool:
    points = [complex(*corner) for corner in corners]
    sides = pairwise([*points, points[0]])
    return any(_straddles(*one, *other) and _straddles(*other, *one) for one, other in combinations(sides, 2))


def _straddles(start: complex, end: complex, first: complex, second: complex) -> bool:
    """Whether two points lie on opposite sides of a line."""
    along = (end - start).conjugate()
    return (along * (first - start)).imag * (along * (second - start)).imag < -_ROUNDING


def _preview(frame: Frame, dice: tuple[Die, ...]) -> bytes:
    scale = min(1, _PREVIEW_SIDE / max(frame.shape[:2]))
    small = cv2.resize(draw_dice(frame, dice), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, 75])[1].tobytes()
