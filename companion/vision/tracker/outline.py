"""The parts of the picture that the players outlined: the tray, and a place for kept dice."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.tracker.masks import Pixels

Polygon = Sequence[Sequence[float]]  # corners (x, y), as shares of the picture's width and height


class Outline:
    """Outlines laid over frames of one size. Points are in the pixels of the window that is watched."""

    def __init__(self, frame: Pixels, tray: Polygon | None, kept: Polygon | None, margin: float) -> None:
        """The window reaches beyond the outlines by a margin, so that a hand is seen coming."""
        size = np.array(frame.shape[1::-1])
        corners = np.array([*tray, *(kept or ())] if tray else [(0, 0), (1, 1)])
        low = np.clip((corners.min(0) - margin) * size, 0, size - 1).astype(int)
        high = np.clip((corners.max(0) + margin) * size, low + 1, size).astype(int)
        self.shape = frame.shape
        self.corner = complex(*low)  # of the window, in the frame
        self._window = np.s_[low[1] : high[1], low[0] : high[0]]
        self._tray = np.array(tray) * size - low if tray else None
        self._kept = np.array(kept) * size - low if kept else None

    def window(self, frame: Pixels) -> Pixels:
        return frame[self._window]

    def is_kept(self, point: complex) -> bool:
        return self._kept is not None and _is_inside(self._kept, point)

    def is_watched(self, point: complex) -> bool:
        return self._tray is None or _is_inside(self._tray, point) or self.is_kept(point)


def _is_inside(polygon: Pixels, point: complex) -> bool:
    return cv2.pointPolygonTest(polygon.astype(np.float32), (point.real, point.imag), False) >= 0
