"""Several readings of the same still dice, and what they agree on."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.vision.results import Die

_SAME_PLACE = 0.2  # die edges that two readings of a still die may lie apart
_MOST = 4  # readings, where two are not both sure and alike


@dataclass(frozen=True)
class Sighting:
    die: Die
    place: complex


class Votes:
    def __init__(self) -> None:
        self._ballots: list[list[Sighting]] = []
        self._readings = 0

    def add(self, reading: Sequence[Sighting]) -> None:
        self._readings += 1
        for seen in reading:
            ballot = next((b for b in self._ballots if _together(b[-1], seen)), None)
            if ballot is None:
                self._ballots.append([seen])
            else:
                ballot.append(seen)

    def has_places_of(self, reading: Sequence[Sighting]) -> bool:
        there = (any(_together(ballot[-1], seen) for ballot in self._ballots) for seen in reading)
        return len(reading) == len(self._ballots) and all(there)

    @property
    def unanimous(self) -> bool:
        return all(len(ballot) == self._readings and _verdict(ballot).die.sure for ballot in self._ballots)

    @property
    def begun(self) -> bool:
        return self._readings > 0

    @property
    def several(self) -> bool:
        return self._readings > 1

    @property
    def decided(self) -> bool:
        return self._readings >= (2 if self.unanimous else _MOST)

    def dice(self) -> list[Sighting]:
        """Those that most readings found. Where one may have been missed, the others' places tell nothing."""
        found: list[Sighting] = []
        for ballot in sorted(self._ballots, key=len, reverse=True):
            seen = _verdict(ballot)
            apart = all(abs(seen.place - other.place) > 0.55 * seen.die.edge for other in found)
            if apart and (2 * len(ballot) > self._readings or (len(ballot) > 1 and seen.die.sure)):
                found.append(seen)
        return found


def _together(a: Sighting, b: Sighting) -> bool:
    return abs(a.place - b.place) < _SAME_PLACE * a.die.edge


def _verdict(ballot: Sequence[Sighting]) -> Sighting:
    """The face with most votes, a sure one counting double. It is sure if no sure reading differs."""
    votes: Counter[int] = Counter()
    for seen in ballot:
        votes[seen.die.value] += 1 + seen.die.sure
    (value, _), *others = votes.most_common()
    backers = [seen for seen in ballot if seen.die.value == value]
    best = max(reversed(backers), key=lambda seen: seen.die.sure)
    disputed = any(seen.die.sure for seen in ballot if seen.die.value != value)
    sure = not disputed and 2 * sum(seen.die.sure for seen in backers) >= len(ballot)
    runner_up = others[0][0] if others else best.die.runner_up
    cocked = 3 * sum(seen.die.cocked for seen in ballot) > len(ballot)
    return Sighting(
        replace(best.die, sure=sure and not cocked, runner_up=runner_up, cocked=cocked), best.place
    )
