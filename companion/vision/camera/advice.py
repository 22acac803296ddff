"""What is wrong with the camera's picture.

`advise` says what would make a picture better, and so speaks early. `causes` says what may be why a game
is not being followed. The reader copes with far worse pictures than are advisable, so its limits are wider.
"""

from collections.abc import Sequence
from typing import NamedTuple

from companion.vision.camera import measures
from companion.vision.frames import Frame
from companion.vision.inspections import Cause, FaceFlaw
from companion.vision.results import CameraAdvice, Die


class _Limits(NamedTuple):
    """For `DiceMeasures`: the most smear, and the least of the others."""

    brightness: float
    edge: float
    smear: float
    roundness: float


_ADVISABLE = _Limits(brightness=70, edge=20, smear=0.135, roundness=0.64)  # 0.64 is from 40 degrees
_WORKABLE = _Limits(brightness=60, edge=17, smear=0.16, roundness=0.5)  # 0.5 is from 30 degrees
_MOST_GLARE = 0.02
_LEAST_SMEAR = 3.0  # pixels: the rims of small dice are this wide in the sharpest picture
_LARGEST_DIE = 0.3  # of the picture's shorter side; a larger find is a tray or a shadow
_MOST_DICE = 14

# For a picture in which no die can be read.
_DARKEST_PICTURE = 45
_MOST_BLUR = 0.004
_SMALLEST_PICTURE = 280  # pixels along the longer side


def advise(
    frame: Frame, dice: Sequence[Die], tray: Sequence[tuple[float, float]] | None = None
) -> list[CameraAdvice]:
    """The most pressing first, and none if the picture is good. `words/camera.py` has the sentences."""
    advice: list[CameraAdvice] = []
    if dice:
        advice += _beyond(_ADVISABLE, measures.measure_dice(frame, dice))
    elif measures.brightness(frame) < _ADVISABLE.brightness:
        advice.append("dark")
    if measures.glare(frame, dice, tray) > _MOST_GLARE:
        advice.append("glare")
    if not dice:
        advice.append("no_dice")
    return advice


def causes(frame: Frame, dice: Sequence[Die]) -> list[Cause]:
    """The most pressing first."""
    dice = plausible(frame, dice)
    if not dice:
        return _causes_without_dice(frame)
    found: list[Cause] = [*_beyond(_WORKABLE, measures.measure_dice(frame, dice))]
    if len(dice) > _MOST_DICE:
        found.append("crowded")
    return found


def plausible(frame: Frame, dice: Sequence[Die]) -> list[Die]:
    """The reader also serves close-ups, so with no dice to compare it may take a whole tray for one."""
    return [die for die in dice if die.edge < _LARGEST_DIE * min(frame.shape[:2])]


def _beyond(limits: _Limits, dice: measures.DiceMeasures) -> list[FaceFlaw]:
    flaws: list[FaceFlaw] = []
    if dice.brightness < limits.brightness:
        flaws.append("dark")
    is_smeared = dice.smear > limits.smear
    if dice.edge < limits.edge:
        flaws.append("small")
        is_smeared = is_smeared and dice.smear * dice.edge > _LEAST_SMEAR
    if is_smeared:
        flaws.append("blurred")
    if dice.roundness < limits.roundness and "small" not in flaws:
        flaws.append("low")
    return flaws


def _causes_without_dice(frame: Frame) -> list[Cause]:
    if measures.brightness(frame) < _DARKEST_PICTURE:
        return ["dark"]
    if max(frame.shape) < _SMALLEST_PICTURE:
        return ["small"]
    blur = measures.blur(frame)
    if blur is not None and blur > _MOST_BLUR:
        return ["blurred"]
    return []
