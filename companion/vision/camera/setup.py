"""Camera setup, as the page uses it: which camera, what it sees, and where the tray is."""

from collections.abc import Callable, Sequence
from itertools import combinations, pairwise
from typing import Any

import cv2
import numpy as np

from companion.text import Text
from companion.vision.camera.advice import advise
from companion.vision.camera.camera import Camera
from companion.vision.camera.choice import NONE, Outlines
from companion.vision.camera.command_queue import CameraError
from companion.vision.camera.drawing import draw_dice
from companion.vision.capture import Demo, Frame, SourceError
from companion.vision.results import Die

_Points = Sequence[tuple[float, float]] | None

_PREVIEW_SIDE = 960
_LEAST_OUTLINE = 0.002  # of the picture: about one die
_ROUNDING = 1e-12  # sides that share a corner do not cross


class CameraSetup:
    """Any thread may call it. Raises CameraError."""

    def __init__(self, camera: Camera) -> None:
        self._camera, self._choice = camera, camera.choice

    def describe(self) -> dict[str, Any]:
        source, outlines = self._choice.source, self._choice.outlines
        return {
            "devices": self._choice.names(),
            "chosen": source.name if source else None,
            "advice": self._camera.with_view(lambda frame, dice: advise(frame, dice, outlines.tray)) or [],
            **outlines.model_dump(),
            "lessons": self._camera.lessons.counts(),
        }

    def preview(self) -> bytes | None:
        return self._camera.with_view(_preview)

    def choose(self, name: str) -> None:
        if name not in (*self._choice.names(), Demo.name, NONE):
            raise CameraError(Text("No such camera is attached."))
        self._camera.switch_to(name)

    def outline(self, tray: _Points, kept: _Points) -> None:
        for corners in filter(None, (tray, kept)):
            if _crosses_itself(corners):
                raise CameraError(Text("That outline crosses itself: mark the corners in order."))
            if cv2.contourArea(np.array(corners, np.float32)) < _LEAST_OUTLINE:
                raise CameraError(Text("That outline is too small to hold a die."))
        self._camera.outline(Outlines.model_validate({"tray": tray, "kept": kept}))

    def throw_demo(self, free_dice: Callable[[], tuple[int, bool]]) -> None:
        """`free_dice` is asked at the last moment, when the table has taken in the throw before."""

        def throw() -> None:
            if not isinstance(demo := self._choice.source, Demo):
                raise CameraError(Text("Only the demo throws for you."))
            if self._camera.status().state == "paused":
                raise CameraError(Text("The camera is paused."))
            demo.outline(self._choice.outlines.tray, self._choice.outlines.kept)
            try:
                if not demo.throw(*free_dice()):
                    raise CameraError(Text("The dice are still rolling."))
            except SourceError as error:
                raise CameraError(str(error)) from None

        self._camera.commands.ask(throw)


def _crosses_itself(corners: Sequence[tuple[float, float]]) -> bool:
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
