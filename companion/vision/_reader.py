"""The dice in one picture."""

import math

import cv2
import numpy as np

from companion.vision._lessons import Lessons
from companion.vision._networks import Picture, Spot, classify, cut_out, find
from companion.vision._results import Die

_SIDES = (640, 256)  # long sides searched; the finder knows dice 10 to 105 pixels wide
_BEST_EDGE = 22
_SURE = 0.9


class Reader:
    def __init__(self, lessons: Lessons | None = None) -> None:
        self._lessons = lessons

    def read(
        self, image: Picture, *, edge: float | None = None, expected: int | None = None
    ) -> tuple[Die, ...]:
        """`edge` is the known size of this tray's dice; with fewer than `expected`, it looks again."""
        longest = max(image.shape[:2])
        everywhere = [side / longest for side in _SIDES]
        dice = self._read(image, [min(2, _BEST_EDGE / edge)] if edge else everywhere)
        if edge and expected and len(dice) < expected:
            dice = max(dice, self._read(image, everywhere), key=len)
        return dice

    def _read(self, image: Picture, scales: list[float]) -> tuple[Die, ...]:
        spots: list[Spot] = []
        for spot in sorted((spot for scale in scales for spot in find(image, scale)), reverse=True)[:120]:
            if all(math.dist(spot[1:3], other[1:3]) > 0.55 * max(spot.edge, other.edge) for other in spots):
                spots.append(spot)
        if not spots:
            return ()
        crops, dice = [cut_out(image, spot) for spot in spots], []
        for spot, crop, odds in zip(spots, crops, classify(crops), strict=True):
            value = int(odds[1:].argmax()) + 1
            sure = bool(odds[value] > _SURE and spot.score > 0.4)
            if self._lessons and not sure and (taught := self._lessons.recall(crop)) is not None:
                value = taught
            if value and spot.score * (1 - odds[0]) > 0.25:
                runner_up = next(int(face) for face in np.argsort(-odds) if face != value)
                jpeg = cv2.imencode(".jpg", crop)[1].tobytes()
                dice.append(Die(value, sure, spot.x, spot.y, spot.edge, runner_up, _colour(crop), jpeg))
        return tuple(dice)


def _colour(crop: Picture) -> tuple[float, float, float]:
    body = np.median(crop[19:45, 19:45].reshape(-1, 3), 0).astype(np.float32) / 255
    lightness, a, b = cv2.cvtColor(body[None, None], cv2.COLOR_BGR2Lab)[0, 0].tolist()
    return lightness, a, b
