"""A sample photo in which one die has a logo for a face."""

from pathlib import Path

import cv2
import numpy as np

from companion.vision.reader.photos import decode_photo
from companion.vision.reader.reader import Reader

STRAIGHT = decode_photo((Path(__file__).parents[2] / "sample_images" / "straight.jpg").read_bytes())
FOUR = next(die for die in Reader().read(STRAIGHT) if die.value == 4)
ANCHOR = [
    [(0, -1), (0, 1)],
    [(-0.5, -0.55), (0.5, -0.55)],
    [(-0.9, 0.3), (-0.5, 0.85), (0, 1), (0.5, 0.85), (0.9, 0.3)],
]


def with_a_logo(degrees):
    """The straight, with an anchor painted over the 4."""
    image, centre = STRAIGHT.copy(), np.array([FOUR.x, FOUR.y])
    body = cv2.cvtColor(np.float32([[FOUR.colour]]), cv2.COLOR_Lab2BGR)[0, 0] * 255
    cv2.circle(
        image, centre.round().astype(int).tolist(), round(FOUR.edge * 0.46), body.tolist(), -1, cv2.LINE_AA
    )
    turn, ink = (
        cv2.getRotationMatrix2D((0, 0), degrees, FOUR.edge * 0.3)[:, :2],
        0 if body.mean() > 128 else 255,
    )
    lines = [(np.array(line) @ turn.T + centre).round().astype(np.int32) for line in ANCHOR]
    return cv2.polylines(image, lines, False, (ink,) * 3, round(FOUR.edge * 0.08), cv2.LINE_AA)
