"""Camera setup, as the page uses it: which camera, what it sees, and where the tray is."""

from itertools import combinations, pairwise

import cv2
import numpy as np

from companion.vision.answers import CameraError, CameraFacts, CameraView, Corners
from companion.vision.camera.advice import advise
from companion.vision.camera.camera import Camera
from companion.vision.camera.choice import NONE, Outlines
from companion.vision.camera.drawing import draw_dice
from companion.vision.capture import Demo
from companion.vision.frames import Frame, fitted, jpeg_of
from companion.vision.results import Die, Household
from companion.words import say

_PREVIEW_SIDE = 960
_LEAST_OUTLINE = 0.002  # of the frame: about one die
_ROUNDING = 1e-12  # sides that share a corner do not cross


class CameraSetup:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._choice = camera.choice
        self._watch = camera.watch

    def describe(self) -> CameraView:
        outlines = self._choice.outlines
        return {
            "devices": self._choice.names(),
            "advice": self._camera.ask(lambda: advice_on(self._camera)),
            "tray": outlines.tray,
            "kept": outlines.kept,
            "lessons": self._camera.lessons.counts(),
        }

    def facts(self) -> CameraFacts:
        def gather() -> CameraFacts:
            status = self._watch.status()
            outlines = self._choice.outlines
            view = self._watch.view()
            return {
                "name": status.name,
                "state": status.state,
                "problem": status.problem,
                "check": status.check,
                "size": (view[0].shape[1], view[0].shape[0]) if view else None,
                "quarter_turns": self._camera.reader.quarter_turns,
                "tray": outlines.tray,
                "kept": outlines.kept,
                "advice": list(advise(*view, outlines.tray)) if view else [],
            }

        return self._camera.ask(gather)

    def set_household(self, household: Household) -> None:
        self._camera.ask(lambda: self._choice.set_household(household))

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
    if (view := camera.watch.view()) is None:
        return []
    return [say(f"advice.{code}") for code in advise(*view, camera.choice.outlines.tray)]


def _crosses_itself(corners: Corners) -> bool:
    points = [complex(*corner) for corner in corners]
    sides = pairwise([*points, points[0]])
    return any(_straddles(*one, *other) and _straddles(*other, *one) for one, other in combinations(sides, 2))


def _straddles(start: complex, end: complex, first: complex, second: complex) -> bool:
    """Whether two points lie on opposite sides of a line."""
    along = (end - start).conjugate()
    return (along * (first - start)).imag * (along * (second - start)).imag < -_ROUNDING


def _preview(frame: Frame, dice: tuple[Die, ...]) -> bytes:
    return jpeg_of(fitted(draw_dice(frame, dice), _PREVIEW_SIDE))
