"""The parts of the picture that the players outlined: the tray, and a place for kept dice."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.tracker.pose import Pixels

Polygon = Sequence[Sequence[float]]  # corners (x, y), as shares of the picture's width and height

_MARGIN = 0.08  # of the picture, watched around the outlines so that a hand is seen coming


@dataclass(frozen=True)
class Outline:
    """Outlines laid over frames of one size. Points are in the pixels of the window that is watched."""

    shape: tuple[int, ...]
    corner: complex
    _window: tuple[slice, slice]
    _tray: Pixels | None
    _kept: Pixels | None

    @classmethod
    def over(cls, frame: Pixels, tray: Polygon | None, kept: Polygon | None) -> "Outline":
        size = np.array(frame.shape[1::-1])
        corners = np.array([*tray, *(kept or ())] if tray else [(0, 0), (1, 1)])
        low = np.clip((corners.min(0) - _MARGIN) * size, 0, size - 1).astype(int)
        high = np.clip((corners.max(0) + _MARGIN) * size, low + 1, size).astype(int)
        inner = [
            (np.array(shape) * size - low).astype(np.float32) if shape else None for shape in (tray, kept)
        ]
        return cls(frame.shape, complex(*low), (slice(low[1], high[1]), slice(low[0], high[0])), *inner)

    def window(self, frame: Pixels) -> Pixels:
        return frame[self._window]

    def is_kept(self, point: complex) -> bool:
        return self._kept is not None and _inside(self._kept, point)

    def is_watched(self, point: complex) -> bool:
        return self._tray is None or _inside(self._tray, point) or self.is_kept(point)


def _inside(polygon: Pixels, point: complex) -> bool:
    return cv2.pointPolygonTest(polygon, (point.real, point.imag), False) >= 0
