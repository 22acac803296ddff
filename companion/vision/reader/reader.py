"""The dice in one picture: each one's face, and whether a player need check it."""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from companion.vision.frames import Frame, jpeg_of, turned
from companion.vision.reader.lessons import Lessons
from companion.vision.reader.likeness import body_colour
from companion.vision.reader.networks import Spot
from companion.vision.reader.search import Find, search
from companion.vision.reader.tilt import Level
from companion.vision.results import Die

# Tighter, and players are asked about many right readings; looser, and wrong ones pass in silence.
_SURE_FACE = 0.93  # the classifier's probability for the face, given that this is a die
_SURE_FIND = 0.4  # the belief that it is one
# A find's belief is no probability. These beliefs stand for these probabilities of being a die.
_BELIEFS = 0.1, 0.3, _SURE_FIND, 0.7
_PROBABILITIES = 0.6, 0.85, 0.97, 0.999
_ONE_DIE = 0.8  # edges within which two faces are those of one cocked die

Wanted = Callable[[complex, float], bool]  # whether to look at a place, x + yj, for a die of this edge


class Reader:
    """`quarter_turns`, anticlockwise, are what stands its pictures upright. `upright.py` finds them."""

    def __init__(self, lessons: Lessons | None = None, quarter_turns: int = 0) -> None:
        self.lessons = lessons
        self.quarter_turns = quarter_turns

    def read(
        self,
        image: Frame,
        *,
        edge: float | None = None,
        expected: int | None = None,
        level: Level | None = None,
        wanted: Wanted | None = None,
    ) -> tuple[Die, ...]:
        """The dice from left to right, in the pixels of the picture as it was given.

        `edge` is the known size of this tray's dice in pixels, which makes the search much quicker.
        With fewer dice than `expected` it searches again, more finely, but believes no more readily.
        Only with a `level` are dice found to be cocked. Places that are not `wanted` cost no time.
        """
        upright = turned(image, self.quarter_turns)

        def is_wanted(spot: Spot) -> bool:
            return wanted is None or wanted(self._place(spot, upright), spot.edge)

        def as_given(find: Find) -> Die:
            place = self._place(find.spot, upright)
            slant = find.look.slant * 1j**self.quarter_turns
            return replace(_die(find), x=place.real, y=place.imag, slant=slant)

        finds, faint = search(upright, edge, expected or 0, self.lessons, is_wanted)
        dice = [as_given(find) for find in finds]
        if level:
            dice = _with_cocked(level, dice, [as_given(find) for find in faint])
        return tuple(sorted(dice, key=lambda die: die.x))

    def _place(self, spot: Spot, upright: Frame) -> complex:
        """Where a spot of the upright picture lies in the picture as it was given."""
        height, width = upright.shape[:2]
        place = complex(spot.x, spot.y)
        for _ in range(self.quarter_turns):
            place = height + place * 1j  # a quarter turn clockwise
            height, width = width, height
        return place


def _with_cocked(level: Level, dice: list[Die], faint: list[Die]) -> list[Die]:
    """The finder is unsure which face of a cocked die is its top, so it may mark it faintly, or twice."""
    judged = level.judged(dice + faint)
    found = [die for die in judged[: len(dice)] if not die.cocked]
    for die in judged:
        if die.cocked and all(math.dist((die.x, die.y), (o.x, o.y)) > _ONE_DIE * die.edge for o in found):
            found.append(die)
    return found


def _die(find: Find) -> Die:
    by_class = find.look.probabilities
    pips = by_class[1:] + 1e-9
    pips /= pips.sum()
    value = int(pips.argmax()) + 1
    sure = bool(pips.max() > _SURE_FACE)
    rival = None
    if hint := find.hint:
        agreed = sure and hint.value == value
        sure = (hint.sure or agreed) and hint.rival is None
        value = hint.value
        rival = hint.rival
    if rival is None:
        rival = max((other for other in range(7) if other != value), key=lambda other: by_class[other])
    return Die(
        value=value,
        sure=sure and find.belief > _SURE_FIND,
        x=find.spot.x,
        y=find.spot.y,
        edge=find.spot.edge,
        runner_up=rival,
        colour=body_colour(find.crop),
        crop=jpeg_of(find.crop, quality=92),
        slant=find.look.slant,
        slant_error=find.look.slant_error,
        pips=tuple(pips.tolist()),
        is_die=float(np.interp(find.belief, _BELIEFS, _PROBABILITIES)),
    )
