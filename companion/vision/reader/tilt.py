"""Tells a cocked die by its slant, which differs from that of the dice that lie flat.

One die alone cannot show it: a cocked die seen from above looks like a flat one seen from the side.
"""

from collections import deque
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from companion.vision.results import Die

_COCKED = 0.36  # the sine of the least lean that counts, about 21 degrees
_UNLIKELY = 2.8  # a lean must also be this many times its likely error
_LEAST_ERROR = 0.04
_FEWEST = 2  # flat dice that are needed to compare with
_MEMORY = 40  # flat dice that are remembered
_LENS = 0.6  # across the picture's width, perspective turns a flat die's slant by about this
_LENS_DOUBT = 0.35  # how far a camera may differ from that


class Level:
    """How flat dice look from one camera."""

    def __init__(self, width: int) -> None:
        self._width = width
        self._flat: deque[Die] = deque(maxlen=_MEMORY)

    def learn(self, dice: Iterable[Die]) -> None:
        self._flat += (die for die in dice if die.sure)

    def judged(self, dice: Sequence[Die]) -> tuple[Die, ...]:
        """The same dice, with the cocked ones marked."""
        sure = [*self._flat, *(die for die in dice if die.sure)]
        return tuple(replace(die, sure=False, cocked=True) if self._leans(die, sure) else die for die in dice)

    def _leans(self, die: Die, sure: Sequence[Die]) -> bool:
        others = [other for other in sure if other is not die]
        if len(others) < _FEWEST:
            return False
        flat, doubt = self._flat_slant(die, others)
        return abs(die.slant - flat) > max(_COCKED, _UNLIKELY * float(np.hypot(die.slant_error, doubt)))

    def _flat_slant(self, die: Die, others: Sequence[Die]) -> tuple[complex, float]:
        """What a flat die in its place would show, and the likely error.

        It fits slant = flat + lens * place to the other dice by weighted least squares, with places measured
        from this die and `lens` drawn towards `_LENS`. Each round gives less weight to dice that fit badly,
        so that another cocked die does not spoil the fit.
        """
        places = np.array([complex(other.x - die.x, other.y - die.y) for other in others]) / self._width
        slants = np.array([other.slant for other in others])
        errors = np.hypot([other.slant_error for other in others], _LEAST_ERROR)
        weights = errors**-2
        for _ in range(4):
            middle = np.average(places, weights=weights)
            spread = weights @ abs(places - middle) ** 2 + _LENS_DOUBT**-2
            lens = (weights @ (slants * np.conj(places - middle)).real + _LENS * _LENS_DOUBT**-2) / spread
            flat = np.average(slants - lens * places, weights=weights)
            weights = 1 / (errors**2 + abs(slants - lens * places - flat) ** 2)
        return complex(flat), float(np.sqrt(1 / weights.sum() + abs(middle) ** 2 / spread))
