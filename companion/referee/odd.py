"""Which die is the odd one, by its colour and the colours remembered from this game."""

import math
from collections.abc import Sequence
from statistics import median

from companion.records.sheet import Sheet

Colour = tuple[float, ...]  # CIE Lab

MEMORY, REACH = 5, 400  # the latest throws with the odd die in them, and the lines searched for them
DISTINCT = 10.0  # the least difference between two colours of dice
LIGHTNESS = 0.5  # shadows change lightness far more than hue, so it counts half


def odd_die(sheet: Sheet, colours: Sequence[Colour]) -> int | None:
    """Its place among the dice; None if it is not there, or cannot be told."""
    remembered = _remembered(sheet)
    if remembered is None:
        return _outlier(colours)
    odd, plain = remembered
    leans = [_distance(colour, odd) - _distance(colour, plain) for colour in colours]
    like_odd = sum(lean < 0 for lean in leans)
    if like_odd != 1 and len(colours) == sheet.game.rules.dice:
        return _outlier(colours)  # it must be there, so the light has changed
    return leans.index(min(leans)) if like_odd else None


def _remembered(sheet: Sheet) -> tuple[Colour, Colour] | None:
    odd: list[Colour] = []
    plain: list[Colour] = []
    for _, seen in sheet.throws(reach=REACH):
        if seen.odd is not None and len(odd) < MEMORY:
            for place, die in enumerate(seen.dice):
                if die.colour:
                    (odd if place == seen.odd else plain).append(die.colour)
    return (_middle(odd), _middle(plain)) if odd and plain else None


def _outlier(colours: Sequence[Colour]) -> int | None:
    if len(colours) < 3:
        return None
    middle = _middle(colours)
    *_, (second, _), (furthest, place) = sorted((_distance(c, middle), n) for n, c in enumerate(colours))
    return place if furthest > max(DISTINCT, 2 * second) else None


def _middle(colours: Sequence[Colour]) -> Colour:
    return tuple(map(median, zip(*colours, strict=True)))


def _distance(a: Colour, b: Colour) -> float:
    return math.hypot((a[0] - b[0]) * LIGHTNESS, a[1] - b[1], a[2] - b[2])
