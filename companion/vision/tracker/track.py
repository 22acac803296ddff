"""One die, from when it comes to rest until it leaves that place."""

import itertools
import math
from collections import deque
from typing import Literal

import numpy as np

from companion.vision.results import Die
from companion.vision.tracker.arrivals import Arrival
from companion.vision.tracker.scenes import Detection, Scene
from companion.vision.tracker.settings import TrackSettings

track_ids = itertools.count(1)


class Track:
    """It is *resting* while in view, *hidden* while it may be covered, and *gone* once its place is bare."""

    def __init__(
        self, seen: Detection, scene: Scene, stopped_at: float, at: float, settings: TrackSettings
    ) -> None:
        self.id = next(track_ids)
        self._settings = settings
        self.state: Literal["resting", "hidden", "gone"] = "resting"
        self.place = seen.place
        self.first_place = seen.place
        self.stopped_at = stopped_at
        self.still_since = stopped_at  # later than that if it crept on
        self.found_at = at
        self.seen_at = at

        self.readings: deque[Detection] = deque(maxlen=settings.readings)
        self.face_probabilities: tuple[float, ...] = ()
        self._add_reading(seen)
        self.is_touched = seen.read_at < at or scene.touches(seen.place)  # so far, pips may have been hidden
        self.is_held = scene.holds(seen.place)  # so far, it has been seen only on a palm or among fingers
        self._is_just_back = False

        # How it was lost from sight.
        self.lost_to: Literal["arm", "knock", "nothing"] = "nothing"
        self.covered_at = -math.inf  # when its place was last covered
        self.taken_by: complex = 0  # points to the player whose arm that was

        # What the observer has made of it.
        self.is_new = True  # it has yet to be judged
        self.is_starting_die = False
        self.is_fixture = False  # it has proved to be part of the table
        self.arrival: Arrival | None = None
        self.lay_before = 0.0  # the probability that it lay on the table before its group came
        self.thrown = 0.0  # the probability that it was thrown
        self.earlier_ids: tuple[int, ...] = ()  # the tracks that its die probably had before, latest first
        self.throws_outlasted = 0

    @property
    def latest(self) -> Detection:
        return self.readings[-1]

    @property
    def face(self) -> int:
        return self.face_probabilities.index(max(self.face_probabilities)) + 1

    @property
    def die(self) -> Die:
        """The best reading of that face."""
        return max(
            (seen.die for seen in self.readings), key=lambda die: die.face_probabilities[self.face - 1]
        )

    @property
    def is_die(self) -> float:
        """The probability that it is one, by the mean of its readings' log odds."""
        settings = self._settings
        readings = [settings.overlooked if seen.was_overlooked else seen.die.is_die for seen in self.readings]
        probabilities = np.minimum(readings, settings.surest_die)
        log_odds = np.log(probabilities / (1 - probabilities)).mean()
        return 1 / (1 + math.exp(-log_odds))

    @property
    def cocked(self) -> float:
        """A die that was read while it rocked leaned only then, so the last two readings must agree."""
        leans = [seen.die.cocked for seen in self.readings]
        return leans.count(True) / len(leans) if all(leans[-2:]) else 0

    @property
    def rested(self) -> float:
        """Seconds for which it was seen to lie still."""
        return self.seen_at - self.still_since

    def id_among(self, ids: frozenset[int]) -> int | None:
        """Its own id, or else the latest that its die had before, if that is one of these."""
        return next((each for each in (self.id, *self.earlier_ids) if each in ids), None)

    def edges_from(self, place: complex) -> float:
        return abs(place - self.place) / self.latest.die.edge

    def agreement(self, face_probabilities: tuple[float, ...]) -> float:
        """The probability that another reading is of the same face."""
        return sum(
            own * other for own, other in zip(self.face_probabilities, face_probabilities, strict=True)
        )

    def see(self, seen: Detection, scene: Scene, at: float) -> None:
        if self.edges_from(seen.place) > self._settings.creep:
            self.place = seen.place
            if self.is_new:
                self.still_since = at
        if seen.read_at == at:
            is_touched = scene.touches(seen.place)
            if self.is_touched and not is_touched:  # the first clear view replaces those beside a hand
                self.readings.clear()
                self.is_touched = False
            if self.is_touched or not is_touched:
                self._add_reading(seen)
        self.is_held = self.is_held and scene.holds(seen.place)
        # A passing die may look like this one for a moment, so it must be seen twice to count as back.
        self._is_just_back = self.state != "resting"
        if not self._is_just_back:
            self.seen_at = at
        self.state = "resting"

    def miss(self, scene: Scene, at: float) -> None:
        if self.state == "resting":
            self.state = "hidden"
            if not self._is_just_back:
                self.lost_to = self._cause_of_loss(scene)
                self.covered_at = at
        if self.state == "hidden":
            if scene.may_hide(self.place):
                self.covered_at = at
            elif at - self.covered_at >= self._settings.gone:
                self.state = "gone"

    def _cause_of_loss(self, scene: Scene) -> Literal["arm", "knock", "nothing"]:
        settings = self._settings
        if scene.has_arm_near(self.place, settings.grasp) or scene.may_hide(self.place):
            return "arm"
        if scene.area_near(scene.moving, self.place, settings.knock_near) > settings.least_knock:
            return "knock"
        return "nothing"

    def _add_reading(self, seen: Detection) -> None:
        """Readings of one still die err alike, so their logarithms are averaged and not added."""
        self.readings.append(seen)
        pooled = np.exp(np.log([each.die.face_probabilities for each in self.readings]).mean(0))
        self.face_probabilities = tuple((pooled / pooled.sum()).tolist())
