"""What this table's dice look like, learnt from those that were seen to be thrown."""

import math
from collections import deque
from collections.abc import Iterable

import cv2
import numpy as np

from companion.vision.results import Die
from companion.vision.tracker.masks import Pixels, as_mask
from companion.vision.tracker.settings import AppearanceSettings

_BLACK = -16  # in CIE Lab, a dimmer light scales a, b and the lightness above this by one factor


class Appearance:
    def __init__(self, settings: AppearanceSettings) -> None:
        self._settings = settings
        self._thrown: deque[Die] = deque(maxlen=settings.memory)

    @property
    def is_known(self) -> bool:
        return len(self._thrown) >= self._settings.fewest

    def learn(self, dice: Iterable[Die]) -> None:
        self._thrown += (die for die in dice if die.sure)

    def strangeness(self, die: Die) -> float:
        """0 for a find that is like a die thrown here, up to 1 for one that is plainly like none."""
        if not self.is_known:
            return 0
        return min(self.unlikeness(die, known) for known in self._thrown)

    def unlikeness(self, one: Die, other: Die) -> float:
        """0 for two dice of a set, up to 1 for two finds that plainly differ."""
        return min(max(self.distance(one, other) - 1, 0), 1)

    def dice_coloured(self, picture: Pixels) -> Pixels:
        """A mask of the pixels with the colour of one of the last few dice that were thrown."""
        latest = list(self._thrown)[-self._settings.fewest :]
        return np.asarray(
            np.bitwise_or.reduce([coloured_like(die, picture, self._settings) for die in latest])
        )

    def distance(self, one: Die, other: Die) -> float:
        """Up to about 1 for two dice of a set, in whatever light. It goes by colour, size and slant."""
        settings = self._settings
        return math.hypot(
            abs(_hue(one) - _hue(other)) / settings.hue,
            math.log(_lightness(one) / _lightness(other)) / settings.lightness,
            math.log(one.edge / other.edge) / settings.size,
            (abs(one.slant) - abs(other.slant)) / settings.slant,
        )


def coloured_like(die: Die, picture: Pixels, settings: AppearanceSettings) -> Pixels:
    """A mask of the pixels that have a die's colour."""
    lightness, a, b = cv2.split(cv2.cvtColor(picture.astype(np.float32) / 255, cv2.COLOR_BGR2Lab))
    above_black = lightness - _BLACK
    hue_error = np.abs((a + 1j * b) / above_black - _hue(die))
    has_hue = hue_error < settings.pixel_hue + settings.pixel_hue_by_vividness * abs(_hue(die))
    light = above_black / _lightness(die)
    return as_mask(has_hue & (light > settings.darkest_pixel) & (light < settings.lightest_pixel))


def _lightness(die: Die) -> float:
    return die.colour[0] - _BLACK


def _hue(die: Die) -> complex:
    _, a, b = die.colour
    return complex(a, b) / _lightness(die)
