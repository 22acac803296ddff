"""Where the camera stands.

Points are complex numbers, x + yj. A *place* is a point on the table: it stays the same when the camera
moves, and a pose says at which point of the picture it is seen.
"""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.tracker.masks import Pixels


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
        turn = self.turn
        shift = self.shift
        matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]], float)
        return cv2.warpAffine(
            picture, matrix, fill.shape[1::-1], fill.copy(), borderMode=cv2.BORDER_TRANSPARENT
        )
