"""Showing the reader dice that it does not know, such as those with a logo for a face."""

import math

from companion.text import Text
from companion.vision.camera.camera import Camera
from companion.vision.camera.command_queue import CameraError
from companion.vision.capture import Frame
from companion.vision.results import Die

_UNMOVED = 0.1  # die edges


class Teaching:
    """Any thread may call it. Raises CameraError."""

    def __init__(self, camera: Camera) -> None:
        self._camera = camera
        self._last: tuple[int, tuple[Die, ...]] = 0, ()  # the face taught last, and the dice that showed it

    def teach_tray(self, value: int) -> int:
        """All the dice in the tray show `value`. Returns how many there were."""

        def learn(_: Frame, dice: tuple[Die, ...]) -> int:
            self._check(dice, value)
            self._last = value, dice
            for die in dice:
                self._camera.lessons.teach(die.crop, value)
            return len(dice)

        if (count := self._camera.with_view(learn, read_afresh=True)) is None:
            raise CameraError(Text("There is no picture from a camera."))
        if count == 0:
            raise CameraError(Text("No dice can be seen in the tray."))
        return count

    def _check(self, dice: tuple[Die, ...], value: int) -> None:
        """A logo may pass for one other face, so only a mix of plain faces is refused."""
        if len({die.value for die in dice if die.sure}) > 1:
            raise CameraError(
                Text("These dice show different faces. Turn every one to show {value}.", value=value)
            )
        taught, before = self._last
        if dice and taught != value and all(any(_lies_as(die, old) for old in before) for die in dice):
            raise CameraError(
                Text(
                    "These dice still lie as they did for the {taught}. Turn them to show {value}.",
                    taught=taught,
                    value=value,
                )
            )

    def forget(self) -> None:
        self._camera.commands.ask(self._camera.lessons.forget)


def _lies_as(die: Die, old: Die) -> bool:
    return math.dist((die.x, die.y), (old.x, old.y)) < _UNMOVED * die.edge and _pips(die) == _pips(old)


def _pips(die: Die) -> int:
    """The face as the classifier has it: the lesson just given may have changed its value."""
    return die.pips.index(max(die.pips))
