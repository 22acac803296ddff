"""Showing the reader dice that it does not know, such as those with a logo for a face."""

import math
from collections import Counter

from companion.vision.answers import CameraError
from companion.vision.camera.camera import Camera
from companion.vision.results import Die
from companion.words import say

_UNMOVED = 0.1  # die edges


class Teaching:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._last_value = 0  # the face that was taught last
        self._last_dice: tuple[Die, ...] = ()  # and the dice that showed it

    def teach_tray(self, value: int) -> int:
        """All the dice in the tray show `value`. Returns how many there were."""
        return self._camera.ask(lambda: self.learn(value))

    def forget(self) -> None:
        self._camera.ask(self._camera.lessons.forget)

    def learn(self, value: int) -> int:
        """As `teach_tray`, for a caller that is on the camera's thread already."""
        if (view := self._camera.watch.view(read_afresh=True)) is None:
            raise CameraError(say("camera.no_frame"))
        _, dice = view
        if not dice:
            raise CameraError(say("teach.no_dice"))
        if len({die.value for die in dice if die.sure}) > 1:
            raise CameraError(say("teach.mixed", value=value))
        unmoved = all(any(_lies_as(die, old) for old in self._last_dice) for die in dice)
        if unmoved and self._last_value != value:
            raise CameraError(say("teach.not_turned", taught=self._last_value, value=value))
        # A logo passes for plain pips now and then, but seldom on most dice at once.
        shown, count = Counter(self._camera.lessons.pips_shown(die.crop) for die in dice).most_common(1)[0]
        if shown not in (None, value) and 2 * count > len(dice):
            raise CameraError(say("teach.other_pips", shown=shown, value=value))
        self._last_value = value
        self._last_dice = dice
        for die in dice:
            self._camera.lessons.teach(die.crop, value)
        return len(dice)


def _lies_as(die: Die, old: Die) -> bool:
    return math.dist((die.x, die.y), (old.x, old.y)) < _UNMOVED * die.edge and _pips(die) == _pips(old)


def _pips(die: Die) -> int:
    """The face as the classifier has it: the lesson just given may have changed its value."""
    return die.pips.index(max(die.pips))
