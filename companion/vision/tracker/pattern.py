"""Tells dice from what is part of the table, such as flowers, spots or printed dice.

A find that looks just as the background does at its place has always been there. The trouble is the first
frame, since dice that lie in it are background too. So a few of its finds are *starting dice*, which are
followed like any others but are never thrown, and the rest are the table's pattern.
"""

from collections import Counter
from collections.abc import Sequence

from companion.vision.results import Die
from companion.vision.tracker.appearance import Appearance
from companion.vision.tracker.settings import PatternSettings

Find = tuple[complex, Die]  # a place, and what the reader found there


class Pattern:
    def __init__(
        self, first_finds: Sequence[Find], appearance: Appearance, settings: PatternSettings
    ) -> None:
        self._settings = settings
        dice = likely_dice([die for _, die in first_finds], appearance, settings)
        self._starting_dice = [(place, die) for place, die in first_finds if die in dice]
        self._motifs = [(place, die) for place, die in first_finds if die not in dice]

    def is_worth_reading(self, place: complex, likeness: float) -> bool:
        """Asked before a find's pips are read, which is what takes the time.

        `likeness` is to the background.
        """
        return likeness < self._settings.same or bool(self._at(place, self._starting_dice))

    def is_starting_die(self, place: complex, likeness: float) -> bool:
        return likeness >= self._settings.same and bool(self._at(place, self._starting_dice))

    def is_motif(self, place: complex, likeness: float, die: Die) -> bool:
        """A motif that a shadow's edge or a die crosses is less like the background, but still gives itself
        away.

        It has the face that was first read there, or it is printed flat and so slants unlike any die.
        """
        if not self.is_worth_reading(place, likeness):
            return True
        if not self._settings.similar < likeness < self._settings.same:
            return False
        return die.cocked or any(motif.value == die.value for motif in self._at(place, self._motifs))

    def _at(self, place: complex, finds: list[Find]) -> list[Die]:
        return [die for its_place, die in finds if abs(place - its_place) < self._settings.near * die.edge]


def likely_dice(finds: Sequence[Die], appearance: Appearance, settings: PatternSettings) -> list[Die]:
    """Those finds of a single picture that are probably dice. With no throw to go by, it is a guess."""
    if len(finds) <= settings.most_dice:
        return list(finds)
    if appearance.is_known:
        alike = [die for die in finds if appearance.strangeness(die) == 0]
    else:
        # A pattern repeats one motif, so the finds with other faces show what the dice look like.
        ((motif, _),) = Counter(die.value for die in finds).most_common(1)
        models = [die for die in finds if die.sure and die.value != motif]
        alike = [die for die in finds if any(appearance.distance(die, model) < 1 for model in models)]
    return alike if len(alike) <= settings.most_dice else []
