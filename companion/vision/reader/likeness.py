"""How alike two top faces are, whichever way they lie: the best correlation of their markings."""

import itertools
import math
from collections.abc import Iterable

import cv2
import numpy as np

from companion.vision.frames import Frame
from companion.vision.reader.networks import CROP, Floats

_RADIUS = 15  # crop pixels: a face is compared within a disc of this radius
_SIDE = 18  # samples across that disc
_TURNS = np.linspace(0, 2 * math.pi, 30, endpoint=False)
_ZOOMS = 0.88, 1, 1.14  # these allow for the finder's errors of size
_SHIFTS = -3, -1.5, 0, 1.5, 3  # and these, in crop pixels, for its errors of place

_GRID = np.mgrid[:_SIDE, :_SIDE] - (_SIDE - 1) / 2
_WEIGHT = np.clip((_SIDE / 2 - np.hypot(*_GRID)) / 3, 0, 1)  # fades out towards the face's rim
_INSIDE = _WEIGHT > 0
_Y, _X = _GRID[:, _INSIDE] * 2 * _RADIUS / _SIDE


def _places(poses: Iterable[tuple[float, float, float, float]]) -> Floats:
    """(poses, samples, 2): where in a crop to sample, for each turn, zoom and shift."""
    turn, zoom, dx, dy = np.array(list(poses)).T[..., None]
    x = _X * np.cos(turn) - _Y * np.sin(turn)
    y = _X * np.sin(turn) + _Y * np.cos(turn)
    return np.asarray(np.stack([x * zoom + dx, y * zoom + dy], 2) + (CROP - 1) / 2, np.float32)


_TURNED = _places((turn, 1, 0, 0) for turn in _TURNS)
_NUDGED = _places(itertools.product([0], _ZOOMS, _SHIFTS, _SHIFTS))


def _markings(crop: Frame, places: Floats) -> Floats:
    grey = cv2.cvtColor(crop, cv2.COLOR_BGR2GRAY).astype(np.float32)
    detail = cv2.GaussianBlur(grey, (0, 0), 1.1) - cv2.GaussianBlur(grey, (0, 0), 7)  # no noise, no shading
    samples = cv2.remap(detail, places[..., 0], places[..., 1], cv2.INTER_LINEAR)
    weight = _WEIGHT[_INSIDE]
    samples = (samples - np.average(samples, 1, weight)[:, None]) * weight
    return np.asarray(samples / (np.linalg.norm(samples, axis=1, keepdims=True) + 1e-3), np.float32)


def pattern(crop: Frame) -> Floats:
    """A face's markings at every turn, to compare others with."""
    return _markings(crop, _TURNED)


def likeness(crop: Frame, patterns: Iterable[Floats]) -> list[float]:
    """For each pattern, up to 1 for the same markings."""
    nudged = _markings(crop, _NUDGED).T
    return [float((one @ nudged).max()) for one in patterns]


def body_colour(crop: Frame) -> tuple[float, float, float]:
    """The median of the top face: its pips never cover half of it."""
    rim = round(CROP * 0.29)
    pixels = np.sort(crop[rim:-rim:2, rim:-rim:2].reshape(-1, 3), 0)
    body = pixels[len(pixels) // 2].astype(np.float32) / 255
    lightness, a, b = cv2.cvtColor(body[None, None], cv2.COLOR_BGR2Lab)[0, 0].tolist()
    return lightness, a, b
