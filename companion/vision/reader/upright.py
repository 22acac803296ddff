"""Which way is up in a picture, found from the dice.

A phone with its rotation locked films sideways. From straight above that does no harm. From low down, the
networks tell a die's top from its sides by which way is up, and so read a sideways picture wrongly.

In an upright picture from low down, every top face slants towards the top of the picture, and the
classifier is certain of that slant. In any other turn of the picture it is not. So a picture that gives
cause for doubt is read in all four turns, and the turn in which the dice stand upright is taken.
"""

from collections.abc import Sequence

from companion.vision.frames import Frame
from companion.vision.reader.lessons import Lessons
from companion.vision.reader.reader import Reader, Wanted
from companion.vision.reader.tilt import Level
from companion.vision.results import Die

_LOW_SLANT = 0.55  # the cosine of the camera's height, about 57 degrees; from higher up, any turn will do
_CERTAIN = 0.08  # a slant with less error than this is certain
_DOUBTFUL = 0.11  # and one with more suggests a picture that the classifier has not met
_MOST_PATIENCE = 64  # doubtful readings between two trials of the other turns
_FEW_DICE_DOUBT = 0.1  # an empty tray is common, so a reading with hardly any dice counts for this little


def read_photo(image: Frame, lessons: Lessons | None = None, expected: int | None = None) -> tuple[Die, ...]:
    """The dice in a single picture, whichever way up it is."""
    reader = Reader(lessons)
    dice = reader.read(image, expected=expected)
    if _looks_right(dice, 0):
        return dice
    better = _better_turns(reader, image, dice, least_dice=1)
    return dice if better is None else Reader(lessons, better).read(image, expected=expected)


class CameraReader(Reader):
    """For the frames of one camera: it finds which way is up as it reads, and keeps to that."""

    def __init__(self, lessons: Lessons | None = None, quarter_turns: int = 0) -> None:
        super().__init__(lessons, quarter_turns)
        self._doubt = 0.0  # doubtful readings since the last trial or good reading
        self._patience = 1  # doubled after each trial in vain, since a trial costs three readings

    def read(
        self,
        image: Frame,
        *,
        edge: float | None = None,
        expected: int | None = None,
        level: Level | None = None,
        wanted: Wanted | None = None,
    ) -> tuple[Die, ...]:
        dice = super().read(image, edge=edge, expected=expected, level=level, wanted=wanted)
        if _looks_right(dice, self.quarter_turns):
            self._doubt = 0
            return dice
        has_dice = sum(die.sure for die in dice) >= 2
        self._doubt += 1 if has_dice else _FEW_DICE_DOUBT
        if self._doubt < self._patience:
            return dice
        self._doubt = 0
        better = _better_turns(self, image, dice, least_dice=2, wanted=wanted)
        if better is None:
            if has_dice:
                self._patience = min(2 * self._patience, _MOST_PATIENCE)
            return dice
        self.quarter_turns = better
        self._patience = 1
        return super().read(image, expected=expected, level=level, wanted=wanted)


def _looks_right(dice: Sequence[Die], quarter_turns: int) -> bool:
    """Whether most dice are seen from high up, or stand upright."""
    from_above = sum(abs(die.slant) < _LOW_SLANT and die.slant_error < _DOUBTFUL for die in dice)
    return 2 * (from_above + _standing(dice, quarter_turns)) > len(dice)


def _standing(dice: Sequence[Die], quarter_turns: int) -> int:
    """How many dice certainly slant towards the top of the picture, once that has been turned."""
    slants = (die.slant * (-1j) ** quarter_turns for die in dice if die.sure and die.slant_error < _CERTAIN)
    return sum(-slant.imag > _LOW_SLANT for slant in slants)


def _better_turns(
    reader: Reader, image: Frame, dice: Sequence[Die], least_dice: int, wanted: Wanted | None = None
) -> int | None:
    """The quarter turns in which most dice stand upright, if those are not the ones that gave `dice`."""
    best = None
    most_standing = max(_standing(dice, reader.quarter_turns), least_dice - 1)
    for turns in sorted({0, 1, 2, 3} - {reader.quarter_turns}):
        found = Reader(reader.lessons, turns).read(image, wanted=wanted)
        standing = _standing(found, turns)
        if standing > most_standing and 2 * standing > len(found):
            best = turns
            most_standing = standing
    return best
