"""The dice in one picture: each one's face, and whether a player need check it."""

import math
from dataclasses import replace

import cv2
import numpy as np

from companion.vision.frames import Frame
from companion.vision.reader.lessons import Lessons
from companion.vision.reader.likeness import body_colour
from companion.vision.reader.search import Find, search
from companion.vision.reader.tilt import Level
from companion.vision.results import Die

# Tighter, and players are asked about many right readings; looser, and wrong ones pass in silence.
_SURE_FACE = 0.93  # the classifier's odds on the face, given that this is a die
_SURE_FIND = 0.4  # the belief that it is one
_IS_DIE = ((0.1, 0.3, _SURE_FIND, 0.7), (0.6, 0.85, 0.97, 0.999))  # beliefs, and the odds that they stand for
_ONE_DIE = 0.8  # edges within which two faces are those of one cocked die


class Reader:
    def __init__(self, lessons: Lessons | None = None) -> None:
        self._lessons = lessons

    def read(
        self,
        image: Frame,
        *,
        edge: float | None = None,
        expected: int | None = None,
        level: Level | None = None,
    ) -> tuple[Die, ...]:
        """The dice from left to right.

        `edge` is the known size of this tray's dice in pixels, which makes the search much quicker.
        With fewer dice than `expected` it searches again, more finely, but believes no more readily.
        Only with a `level` are dice found to be cocked.
        """
        finds, faint = search(image, edge, expected or 0, self._lessons)
        dice = [_die(find) for find in finds]
        if level:
            dice = _with_cocked(level, dice, [_die(find) for find in faint])
        return tuple(sorted(dice, key=lambda die: die.x))


def _with_cocked(level: Level, dice: list[Die], faint: list[Die]) -> list[Die]:
    """The finder is unsure which face of a cocked die is its top, so it may mark it faintly, or twice."""
    judged = level.judged(dice + faint)
    found = [die for die in judged[: len(dice)] if not die.cocked]
    for die in judged:
        if die.cocked and all(math.dist((die.x, die.y), (o.x, o.y)) > _ONE_DIE * die.edge for o in found):
            found.append(die)
    return found


def _die(find: Find) -> Die:
    spot, odds = find.spot, find.look.odds.copy()
    value = int(odds[1:].argmax()) + 1
    sure = bool(odds[value] > _SURE_FACE * odds[1:].sum())
    pips = odds[1:] + 1e-9
    if advice := find.advice:
        value, sure = advice.value, advice.sure or (sure and advice.value == value)
        if advice.rival is not None:
            odds[advice.rival], sure = 1, False
    sure = sure and find.belief > _SURE_FIND
    odds[value] = -1
    jpeg = cv2.imencode(".jpg", find.crop, [cv2.IMWRITE_JPEG_QUALITY, 92])[1].tobytes()
    place, slant = (spot.x, spot.y, spot.edge), (find.look.slant, find.look.slant_error)
    die = Die(value, sure, *place, int(odds.argmax()), body_colour(find.crop), jpeg, *slant)
    return replace(
        die, pips=tuple((pips / pips.sum()).tolist()), is_die=float(np.interp(find.belief, *_IS_DIE))
    )
