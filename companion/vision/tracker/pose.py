"""Follows a camera that drifts, shakes or is bumped.

Points are complex numbers, x + yj. A *place* is a point on the table: it stays the same when the camera
moves, and a pose says where it is seen.
"""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]  # any array over the picture: colours, grey levels or a mask

_CORNERS = 8  # the fewest that can tell how the camera moved
_SPREAD = 0.4  # of the picture that the evidence must span, or one thing moved and not the camera
_LARGEST_BUMP = 0.15  # of the picture, from one view to the next
_CHANGE = 10  # grey levels
_STEEP = 0.015  # relative change of light from pixel to pixel that is an edge and not noise
_LANDMARKS = 1500
_TOO_SMALL = 0.05  # pixels; left out so that the errors of a still camera never add up


@dataclass(frozen=True)
class Pose:
    """A turn, zoom and shift: a place is seen at `turn * place + shift`."""

    turn: complex = 1
    shift: complex = 0

    def point(self, place: complex) -> complex:
        return self.turn * place + self.shift

    def place(self, point: complex) -> complex:
        return (point - self.shift) / self.turn

    def then(self, move: "Pose") -> "Pose":
        return Pose(move.turn * self.turn, move.point(self.shift))

    def since(self, earlier: "Pose") -> "Pose":
        turn = self.turn / earlier.turn
        return Pose(turn, self.shift - turn * earlier.shift)

    def scaled(self, by: float) -> "Pose":
        """The same move in a picture that is so many times larger."""
        return Pose(self.turn, self.shift * by)

    def warp(self, picture: Pixels, fill: Pixels) -> Pixels:
        """What the picture never showed is taken from `fill`."""
        if self == Pose():
            return picture
        turn, shift = self.turn, self.shift
        matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]], float)
        return cv2.warpAffine(
            picture, matrix, fill.shape[1::-1], fill.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )


def rough_move(old: Pixels, new: Pixels, table: Pixels) -> Pose:
    """How the camera moved between two grey pictures, in the pixels of `table`, a mask half their size."""
    old = cv2.convertScaleAbs(old, alpha=(cv2.mean(new)[0] + 1) / (cv2.mean(old)[0] + 1))
    small = cv2.pyrDown(old), cv2.pyrDown(new)
    changed: Pixels = (cv2.absdiff(*small) > _CHANGE) & table
    if changed.mean() < 0.005 or max(np.divide(cv2.boundingRect(changed)[2:], changed.shape[::-1])) < _SPREAD:
        return Pose()
    return _by_corners(old, new, small[0], table) or _by_edges(*small, table, changed) or Pose()


def _by_corners(old: Pixels, new: Pixels, small: Pixels, table: Pixels) -> Pose | None:
    corners = cv2.goodFeaturesToTrack(small, 50, 0.004, 9, mask=table)
    if corners is None or len(corners) < _CORNERS:
        return None
    corners *= 2
    found, seen, _ = cv2.calcOpticalFlowPyrLK(old, new, corners, corners.copy(), winSize=(13, 13))
    start, end = corners[seen > 0] / 2, found[seen > 0] / 2
    if len(start) < _CORNERS:
        return None
    matrix, agree = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=0.4, maxIters=100)
    if matrix is None or agree.sum() < max(_CORNERS, 0.5 * len(start)):
        return None
    if np.ptp(start[agree[:, 0] > 0], axis=0).max() < _SPREAD * min(small.shape):
        return None
    if np.median(np.hypot(*(end - start).T)) < 0.1:  # or they are a video codec's, which stay put
        return None
    return Pose(complex(matrix[0, 0], matrix[1, 0]), complex(matrix[0, 2], matrix[1, 2]))


def _by_edges(old: Pixels, new: Pixels, table: Pixels, changed: Pixels) -> Pose | None:
    """For a table with few corners: the shift that explains most of the change."""
    window = cv2.createHanningWindow(new.shape[::-1], cv2.CV_32F) ** 0.1 * table  # walls lie near the border
    (x, y), _ = cv2.phaseCorrelate(_relief(old) * window, _relief(new) * window)
    move = Pose(1, complex(x, y))
    both = table & move.warp(table, table * 0)
    left = (cv2.absdiff(move.warp(old, new), new) > _CHANGE) & both
    explained = left.sum() < 0.4 * (changed & both).sum()
    return move if explained and math.hypot(x, y) < _LARGEST_BUMP * min(new.shape) else None


def _relief(grey: Pixels) -> Pixels:
    """The fine pattern of a picture, whatever the light."""
    light = cv2.log(cv2.GaussianBlur(grey.astype(np.float32) + 16, (3, 3), 0))
    return np.asarray(light - cv2.blur(light, (9, 9)))


class Landmarks:
    """Points on the edges of a remembered picture, to line others up with it to a fraction of a pixel."""

    def __init__(self, grey: Pixels) -> None:
        relief = _relief(grey)
        slope = cv2.Sobel(relief, -1, 1, 0, scale=1 / 8) + 1j * cv2.Sobel(relief, -1, 0, 1, scale=1 / 8)
        rows, columns = np.nonzero(np.abs(slope) > _STEEP)
        rows, columns = (each[:: 1 + len(each) // _LANDMARKS] for each in (rows, columns))
        self._centre, self._radius = complex(*grey.shape[::-1]) / 2, max(grey.shape) / 2
        self._points, self._relief = columns + 1j * rows, relief[rows, columns]
        along = slope[rows, columns]
        about = along * np.conj(self._points - self._centre) / self._radius
        self._effects = np.stack(
            [along.real, along.imag, about.real, about.imag], 1
        )  # of shift, zoom and turn

    def refine(self, guess: Pose, grey: Pixels, table: Pixels) -> tuple[Pose, bool]:
        """The move, and whether most landmarks bear it out. Only those within the mask `table` count.

        It is found by least squares that discounts what has changed.
        """
        if not len(self._points):
            return guess, False
        usable = self._sample(table.astype(np.float32), guess) > 0.99
        points, effects = self._points[usable], self._effects[usable]
        if len(points) < 60 or max(np.ptp(points.real), np.ptp(points.imag)) < _SPREAD * 2 * self._radius:
            return guess, False
        relief, move = _relief(grey), guess
        for _ in range(5):
            errors = (self._sample(relief, move) - self._relief)[usable]
            weighted = effects.T / (1 + (errors / (0.01 + 2 * np.median(np.abs(errors)))) ** 2) ** 2
            step = -np.linalg.solve(weighted @ effects + 0.01 * np.eye(4), weighted @ errors)
            if np.abs(step).max() < _TOO_SMALL:
                break
            turn = complex(*step[2:]) / self._radius
            move = Pose(1 + turn, complex(*step[:2]) - turn * self._centre).then(move)
        return move, bool(np.mean(np.abs(errors) < 0.6 * np.hypot(*effects.T[:2])) > 0.8)

    def _sample(self, picture: Pixels, move: Pose) -> Pixels:
        points = (move.turn * self._points + move.shift).astype(np.complex64)
        return cv2.remap(
            picture, points.real[None].copy(), points.imag[None].copy(), cv2.INTER_LINEAR
        ).ravel()
