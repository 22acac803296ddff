"""What is wrong with the camera's picture."""

import statistics
from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.frames import Frame
from companion.vision.results import CameraAdvice, Die

_DARKEST = 70  # of 255, for the brightest parts of the dice or, with none, of the tray
_BURNT = 250  # in every colour
_BURNT_SHARE = 0.02  # of the tray, apart from the dice
_SMALLEST_EDGE = 20  # pixels; a pip is then four across
_FACE = 48  # a face is measured at this many pixels to its edge
_WIDEST_RIM = 0.135  # of the edge: how far a pip's rim may be smeared
_FLATTEST_PIP = 0.64  # height over width; the sine of the camera's height above the table, here 40 degrees


def advise(
    frame: Frame, dice: Sequence[Die], tray: Sequence[tuple[float, float]] | None = None
) -> list[CameraAdvice]:
    """The most pressing first, and none if the picture is good. `words/camera.py` has the sentences."""
    floor = _floor(frame, dice, tray)
    faces = [_face(frame, die) for die in dice]
    lit = np.concatenate([face.ravel() for face in faces]) if faces else floor.max(axis=1)
    advice: list[CameraAdvice] = ["dark"] if lit.size and np.percentile(lit, 98) < _DARKEST else []
    if floor.size and np.mean(floor.min(axis=1) >= _BURNT) > _BURNT_SHARE:
        advice.append("glare")
    if not dice:
        return [*advice, "no_dice"]
    if statistics.median(die.edge for die in dice) < _SMALLEST_EDGE:
        return [*advice, "small"]  # too few pixels to judge the rest
    if statistics.median(map(_rim_width, faces)) > _WIDEST_RIM:
        advice.append("blurred")
    if statistics.median(map(_roundness, faces)) < _FLATTEST_PIP:
        advice.append("low")
    return advice


def _floor(frame: Frame, dice: Sequence[Die], tray: Sequence[tuple[float, float]] | None) -> Frame:
    """The colours of some pixels of the tray, as (n, 3). White dice may burn out and still be read."""
    step = max(1, max(frame.shape) // 320)
    small = frame[::step, ::step]
    inside = np.full(small.shape[:2], tray is None, np.uint8)
    if tray:
        cv2.fillPoly(inside, [(np.array(tray) * small.shape[1::-1]).astype(np.int32)], 1)
    for die in dice:
        cv2.circle(inside, (round(die.x / step), round(die.y / step)), round(1.1 * die.edge / step), 0, -1)
    return np.asarray(small[inside > 0])


def _face(frame: Frame, die: Die) -> Frame:
    """The top face in grey."""
    side = max(4, round(die.edge))
    patch = cv2.cvtColor(cv2.getRectSubPix(frame, (side, side), (die.x, die.y)), cv2.COLOR_BGR2GRAY)
    method = cv2.INTER_AREA if side > _FACE else cv2.INTER_CUBIC
    return np.asarray(cv2.resize(patch, (_FACE, _FACE), interpolation=method), np.uint8)


def _slopes(face: Frame) -> tuple[cv2.typing.MatLike, cv2.typing.MatLike]:
    smooth = cv2.GaussianBlur(face.astype(np.float32), (0, 0), 0.7)  # or noise passes for sharpness
    return cv2.Scharr(smooth, -1, 1, 0, scale=1 / 32), cv2.Scharr(smooth, -1, 0, 1, scale=1 / 32)


def _rim_width(face: Frame) -> float:
    """The face's contrast over its steepest slope, in edges."""
    darkest, lightest = np.percentile(face, (2, 98))
    return float((lightest - darkest) / (np.percentile(np.hypot(*_slopes(face)), 98) + 1e-3) / _FACE)


def _roundness(face: Frame) -> float:
    """1 seen from above. Round pips slope alike every way, and flattened ones mostly up and down."""
    middle = cv2.getGaussianKernel(_FACE, _FACE / 5)
    slopes = np.stack([(slope * np.sqrt(middle @ middle.T)).ravel() for slope in _slopes(face)])
    least, most = np.linalg.eigvalsh(slopes @ slopes.T)
    return float(np.sqrt(max(least, 0) / (most + 1e-6)))
