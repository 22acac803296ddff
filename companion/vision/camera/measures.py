"""How good a picture is for reading dice, in numbers. `advice.py` says what they mean."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.frames import Frame, fitted
from companion.vision.results import Die

_BURNT = 250  # of 255, in every colour
_FACE = 48  # a face is measured at this many pixels to its edge
_MEASURED_SIDE = 640  # a whole picture's sharpness is measured at no more than this size
_FINE, _COARSE = 1.0, 3.0  # pixels: the two smoothings whose slopes are compared
_LEAST_SLOPE = 0.012  # of the picture's brightness to a pixel; with less, it has no edges to judge by


@dataclass(frozen=True)
class DiceMeasures:
    """Medians over the top faces in a picture."""

    brightness: float  # of their brightest parts, of 255
    edge: float  # in pixels
    smear: float  # how wide a pip's rim is, as a share of the edge
    roundness: float  # a pip's height over its width, which is the sine of the camera's height


def measure_dice(frame: Frame, dice: Sequence[Die]) -> DiceMeasures:
    """There must be at least one die."""
    faces = [_face(frame, die) for die in dice]
    return DiceMeasures(
        brightness=float(np.percentile(faces, 98)),
        edge=statistics.median(die.edge for die in dice),
        smear=statistics.median(map(_smear, faces)),
        roundness=statistics.median(map(_roundness, faces)),
    )


def brightness(frame: Frame) -> float:
    """Of the brightest parts of a picture, of 255. Six dice cover enough of it to count."""
    return float(np.percentile(fitted(frame, 160).max(axis=2), 99.7))


def blur(frame: Frame) -> float | None:
    """How far a picture's strongest edges are smeared, as a share of its width. None if it has no edges.

    Smoothing by s lowers the slope of an edge that is already blurred by b in proportion to
    1 / sqrt(b² + s²). So the slopes after two different smoothings give b.
    """
    grey = cv2.cvtColor(fitted(frame, _MEASURED_SIDE), cv2.COLOR_BGR2GRAY)
    fine, coarse = (float(np.percentile(np.hypot(*_slopes(grey, by)), 99.8)) for by in (_FINE, _COARSE))
    if coarse < _LEAST_SLOPE * max(brightness(frame), 1):
        return None
    ratio = max((fine / coarse) ** 2, 1.01)
    variance = (_COARSE**2 - ratio * _FINE**2) / (ratio - 1)
    return math.sqrt(max(variance, 0)) / int(max(grey.shape))


def glare(frame: Frame, dice: Sequence[Die], tray: Sequence[tuple[float, float]] | None) -> float:
    """The share of the tray that is burnt to white. Dice are left out: white ones may burn and be read."""
    step = max(1, max(frame.shape) // 320)
    small = frame[::step, ::step]
    inside = np.ones(small.shape[:2], np.uint8)
    if tray:
        inside[:] = 0
        cv2.fillPoly(inside, [(np.array(tray) * small.shape[1::-1]).astype(np.int32)], 1)
    for die in dice:
        cv2.circle(inside, (round(die.x / step), round(die.y / step)), round(1.1 * die.edge / step), 0, -1)
    floor = small[inside > 0]
    return float(np.mean(floor.min(axis=1) >= _BURNT)) if floor.size else 0.0


def _face(frame: Frame, die: Die) -> Frame:
    """The top face in grey."""
    side = max(4, round(die.edge))
    patch = cv2.cvtColor(cv2.getRectSubPix(frame, (side, side), (die.x, die.y)), cv2.COLOR_BGR2GRAY)
    method = cv2.INTER_AREA if side > _FACE else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(patch, (_FACE, _FACE), interpolation=method), np.uint8)


def _slopes(grey: cv2.typing.MatLike, smoothing: float = 0.7) -> tuple[cv2.typing.MatLike, ...]:
    """Across and down. Without some smoothing, noise would pass for sharpness."""
    smooth = cv2.GaussianBlur(grey.astype(np.float32), (0, 0), smoothing)
    return cv2.Scharr(smooth, -1, 1, 0, scale=1 / 32), cv2.Scharr(smooth, -1, 0, 1, scale=1 / 32)


def _smear(face: Frame) -> float:
    """The face's contrast over its steepest slope, in edges."""
    darkest, lightest = np.percentile(face, (2, 98))
    return float((lightest - darkest) / (np.percentile(np.hypot(*_slopes(face)), 98) + 1e-3) / _FACE)


def _roundness(face: Frame) -> float:
    """1 seen from above. Round pips slope alike every way, and flattened ones mostly up and down."""
    middle = cv2.getGaussianKernel(_FACE, _FACE / 5)
    slopes = np.stack([(slope * np.sqrt(middle @ middle.T)).ravel() for slope in _slopes(face)])
    least, most = np.linalg.eigvalsh(slopes @ slopes.T)
    return float(np.sqrt(max(least, 0) / (most + 1e-6)))
