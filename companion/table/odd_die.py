"""Which die is the odd one, by its colour and the colours remembered from this game."""

import math
from collections.abc import Sequence
from itertools import islice
from statistics import median

from companion.table.draft import Draft

Colour = tuple[float, ...]  # CIE Lab

MEMORY = 5  # the latest throws with the odd die in them
DISTINCT = 10.0  # the least difference between two colours of dice
LIGHTNESS = 0.5  # shadows change lightness far more than hue, so it counts half


def odd_die(draft: Draft, seen: Sequence[Colour | None]) -> int | None:
    """Its place among the dice; None if it is not there, or cannot be told."""
    colours = [colour for colour in seen if colour]
    if len(colours) < len(seen):
        return None
    remembered = _remembered(draft)
    if remembered is None:
        return _outlier(colours)
    odd, plain = remembered
    leans = [_distance(colour, odd) - _distance(colour, plain) for colour in colours]
    like_odd = sum(lean < 0 for lean in leans)
    if like_odd != 1 and len(colours) >= draft.sheet.game.rules.dice:
        return _outlier(colours)  # it must be there, so the light has changed
    return leans.index(min(leans)) if like_odd else None


def _remembered(draft: Draft) -> tuple[Colour, Colour] | None:
    odd: list[Colour] = []
    plain: list[Colour] = []
    lines = (draft.sheet.lines[index] for index in draft.sheet.throws())
    known = (line for line in lines if line.fault != "odd_die" and any(die.odd for die in line.dice))
    for line in islice(known, MEMORY):
        colours = {die.key: die.colour for die in draft.sighting(line.piece).dice}
        for die in line.dice:
            if die.key is not None and (colour := colours.get(die.key)):
                (odd if die.odd else plain).append(colour)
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
