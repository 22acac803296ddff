"""The dice in one picture: each one's face, and whether a player need check it."""

import cv2

from companion.vision._lessons import Lessons
from companion.vision._likeness import body_colour
from companion.vision._networks import Picture
from companion.vision._results import Die
from companion.vision._search import Find, search

# Tighter, and players are asked about many right readings; looser, and wrong ones pass in silence.
_SURE_FACE = 0.9  # the classifier's odds on the face, given that this is a die
_SURE_FIND = 0.4  # the belief that it is one


class Reader:
    def __init__(self, lessons: Lessons | None = None) -> None:
        self._lessons = lessons

    def read(
        self, image: Picture, *, edge: float | None = None, expected: int | None = None
    ) -> tuple[Die, ...]:
        """The dice from left to right.

        `edge` is the known size of this tray's dice in pixels, which makes the search much quicker.
        With fewer dice than `expected` it searches again, more finely, but believes no more readily.
        """
        finds = search(image, edge, expected or 0, self._lessons)
        return tuple(_die(find) for find in sorted(finds, key=lambda find: find.spot.x))


def _die(find: Find) -> Die:
    spot, odds = find.spot, find.look.odds.copy()
    value = int(odds[1:].argmax()) + 1
    sure = bool(odds[value] > _SURE_FACE * odds[1:].sum())
    if advice := find.advice:
        value, sure = advice.value, advice.sure or (sure and advice.value == value)
        if advice.rival is not None:
            odds[advice.rival], sure = 1, False
    sure = sure and find.belief > _SURE_FIND
    odds[value] = -1
    jpeg = cv2.imencode(".jpg", find.crop, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
    return Die(value, sure, spot.x, spot.y, spot.edge, int(odds.argmax()), body_colour(find.crop), jpeg)
