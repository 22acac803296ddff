"""Tells that a camera has moved, by whether the strongest edges in its picture are still where they were.

Only the edges' directions are compared, so a change of light does not count. Dice and hands hide few of them.
"""

import itertools
from typing import NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.vision.frames import Frame

_SIZE = 96, 72  # every picture is shrunk to this
_BLOCK = 8  # pixels: each block of this size gives one landmark at most, so that they are spread out
_NUDGE = 3  # pixels by which the picture may shift, and still be the same view
_LEAST_SLOPE = 0.02  # of the picture's mean brightness to a pixel
_FEWEST = 8  # a plainer picture than this cannot show that the camera has moved
_SAME_VIEW = 0.45  # the least mean cosine between the landmarks' directions then and now


class Landmark(NamedTuple):
    x: int
    y: int
    direction: float  # in which the picture gets brighter, in radians


def landmarks_of(frame: Frame) -> list[Landmark]:
    slopes = _slopes(frame)
    width, height = _SIZE
    found = []
    rows = range(_NUDGE, height - _NUDGE - _BLOCK + 1, _BLOCK)
    columns = range(_NUDGE, width - _NUDGE - _BLOCK + 1, _BLOCK)
    for top, left in itertools.product(rows, columns):
        block = slopes[top : top + _BLOCK, left : left + _BLOCK]
        y, x = divmod(int(abs(block).argmax()), _BLOCK)
        if abs(block[y, x]) > _LEAST_SLOPE:
            found.append(Landmark(left + x, top + y, round(float(np.angle(block[y, x])), 2)))
    return found


def has_moved(frame: Frame, landmarks: list[Landmark]) -> bool:
    if len(landmarks) < _FEWEST:
        return False
    slopes = _slopes(frame)
    directions = slopes / np.maximum(abs(slopes), _LEAST_SLOPE / 2)  # a faint slope counts for less
    x = np.array([landmark.x for landmark in landmarks])
    y = np.array([landmark.y for landmark in landmarks])
    back = np.exp(-1j * np.array([landmark.direction for landmark in landmarks]))
    shifts = itertools.product(range(-_NUDGE, _NUDGE + 1), repeat=2)
    matches = ((directions.take((y + dy) * _SIZE[0] + x + dx, mode="clip") * back).real for dx, dy in shifts)
    return max(float(match.mean()) for match in matches) < _SAME_VIEW


def _slopes(frame: Frame) -> NDArray[np.complex64]:
    """Across + down j, as shares of the mean brightness."""
    small = cv2.resize(cv2.cvtColor(frame, cv2.COLOR_BGR2GRAY), _SIZE, interpolation=cv2.INTER_AREA)
    grey = cv2.GaussianBlur(small.astype(np.float32) / (cv2.mean(small)[0] + 1), (0, 0), 1)
    across = cv2.Scharr(grey, -1, 1, 0, scale=1 / 32)
    down = cv2.Scharr(grey, -1, 0, 1, scale=1 / 32)
    return np.asarray(across + 1j * down, np.complex64)
