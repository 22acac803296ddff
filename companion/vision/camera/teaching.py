"""Showing the reader dice that it does not know, such as those with a logo for a face."""

import math

from companion.vision.answers import CameraError
from companion.vision.camera.camera import Camera
from companion.vision.results import Die
from companion.words import say

_UNMOVED = 0.1  # die edges


class Teaching:
    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._last: tuple[int, tuple[Die, ...]] = 0, ()  # the face taught last, and the dice that showed it

    def teach_tray(self, value: int) -> int:
        """All the dice in the tray show `value`. Returns how many there were."""
        return self._camera.ask(lambda: self._learn(value))

    def forget(self) -> None:
        self._camera.ask(self._camera.lessons.forget)

    def _learn(self, value: int) -> int:
        if (view := self._camera.watch.view(read_afresh=True)) is None:
            raise CameraError(say("camera.no_frame"))
        (_, dice), (taught, before) = view, self._last
        if not dice:
            raise CameraError(say("teach.no_dice"))
        # A logo may pass for one other face, so only a mix of plain faces is refused.
        if len({die.value for die in dice if die.sure}) > 1:
            raise CameraError(say("teach.mixed", value=value))
        if taught != value and all(any(_lies_as(die, old) for old in before) for die in dice):
            raise CameraError(say("teach.not_turned", taught=taught, value=value))
        self._last = value, dice
        for die in dice:
            self._camera.lessons.teach(die.crop, value)
        return len(dice)


def _lies_as(die: Die, old: Die) -> bool:
    return math.dist((die.x, die.y), (old.x, old.y)) < _UNMOVED * die.edge and _pips(die) == _pips(old)


def _pips(die: Die) -> int:
    """The face as the classifier has it: the lesson just given may have changed its value."""
    return die.pips.index(max(die.pips))
