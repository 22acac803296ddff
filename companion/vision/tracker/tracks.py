"""A track for each die, from when it comes to rest until it leaves that place."""

import itertools
from collections import deque
from dataclasses import dataclass, field, replace
from typing import Literal

import numpy as np

from companion.vision.results import Die
from companion.vision.tracker.arrivals import Arrival, arrival_at, last_moved, reach_during
from companion.vision.tracker.scenes import Detection, Scene
from companion.vision.tracker.settings import SETTINGS

track_ids = itertools.count(1)
_SCENES, _READINGS, _GONE = 120, 5, 30  # how many are remembered
_MISSED = 0.3  # the odds that something is a die, by a reading that did not find it
_ANOTHER_FACE = 0.03  # two readings that agree with lower odds are of different faces


@dataclass(eq=False)
class Track:
    readings: deque[Detection]  # the latest last
    place: complex
    came: tuple[complex, float]  # where and when it first stopped
    found_at: float
    seen_at: float
    still_since: float
    id: int = field(default_factory=lambda: next(track_ids))
    state: Literal["resting", "hidden", "gone"] = "resting"
    lost_to: Literal["arm", "knock", "nothing"] = "nothing"  # what was there when it was last lost from sight
    covered_at: float = -np.inf  # when an arm was last over its place
    taken_by: complex = 0  # points to the player whose arm that was
    is_touched: bool = False  # it has been read only beside a hand, which may hide pips
    is_held: bool = True  # it has been seen only on a palm, or among fingers
    is_back: bool = False  # only since the last scene, which a passing die may account for
    is_new: bool = True  # it has yet to be judged
    arrival: Arrival | None = None
    lay: float = 0.0  # the odds that it lay on the table before its company came
    thrown: float = 0.0
    forebears: tuple[int, ...] = ()  # the tracks that its die probably had before

    @property
    def latest(self) -> Detection:
        return self.readings[-1]

    @property
    def faces(self) -> tuple[float, ...]:
        """Readings of one still die err alike, so they are averaged and not multiplied."""
        odds = np.exp(np.log([seen.die.faces for seen in self.readings]).mean(0))
        return tuple((odds / odds.sum()).tolist())

    @property
    def face(self) -> int:
        return int(np.argmax(self.faces)) + 1

    @property
    def die(self) -> Die:
        """The best reading of that face."""
        index = self.face - 1
        return max((seen.die for seen in self.readings), key=lambda die: die.faces[index])

    @property
    def is_die(self) -> float:
        odds = np.array([_MISSED if seen.missed else seen.die.is_die for seen in self.readings])
        return float(1 / (1 + np.exp(np.log(1 / odds.clip(max=0.999) - 1).mean())))

    @property
    def cocked(self) -> float:
        """A die that was read while it rocked leaned only then, so the last two readings must agree."""
        leans = [seen.die.cocked for seen in self.readings]
        return all(leans[-2:]) * sum(leans) / len(leans)

    def edges_from(self, place: complex) -> float:
        return abs(place - self.place) / self.latest.die.edge


class Tracks:
    """All tracks, and the scenes of the last few seconds of movement."""

    def __init__(self) -> None:
        self.all: list[Track] = []
        self.scenes: deque[Scene] = deque(maxlen=_SCENES)

    @property
    def resting(self) -> list[Track]:
        return [track for track in self.all if track.state == "resting"]

    def interrupt(self) -> None:
        """The next scene starts afresh, with the camera as it stands now."""
        for track in self.all if self.scenes else ():
            track.place = self.scenes[-1].pose.point(track.place)
        self.scenes.clear()

    def update(self, scene: Scene, at: float) -> None:
        first = not self.scenes
        # A passing die may look for a moment like one that lay there, so a look must last to count.
        before = {id(seen.die) for seen in self.scenes[-1].dice} if self.scenes else set()
        dice = [seen for seen in scene.dice if seen.read_at == at or id(seen.die) in before]
        self._remember(scene)
        dice = [seen for seen in dice if not self._is_half_hidden(seen, scene)]
        pairs = sorted(
            (cost, n, m)
            for n, track in enumerate(self.all)
            for m, seen in enumerate(dice)
            if (cost := track.edges_from(seen.place)) < SETTINGS.same_place and self._may_be(track, seen, at)
        )
        lost, found = dict(enumerate(self.all)), dict(enumerate(dice))
        for _, n, m in pairs:
            if n in lost and m in found:
                _see(lost.pop(n), found.pop(m), scene, at)
        for track in lost.values():
            self._miss(track, scene, at)
            if track.is_new and track.is_held:
                self.all.remove(track)
        for seen in found.values():
            since = last_moved(self.scenes, seen)
            track = Track(deque([seen], _READINGS), seen.place, (seen.place, since), at, at, since)
            track.is_touched, track.is_held = (
                seen.read_at < at or _is_touched(seen, scene),
                _is_held(seen, scene),
            )
            self.all.append(track)
        for track in self.all if first else ():
            track.is_new = False
            track.state = "gone" if track.state == "hidden" else track.state
        for track in [track for track in self.all if track.state == "gone"][:-_GONE]:
            self.all.remove(track)

    def _remember(self, scene: Scene) -> None:
        if self.scenes and self.scenes[-1].at == scene.at:
            self.scenes.pop()
        if self.scenes and not 0.8 < scene.edge / self.scenes[-1].edge < 1.25:  # arms are told by this size
            self.scenes = deque((replace(old, edge=scene.edge) for old in self.scenes), _SCENES)
        self.scenes.append(scene)

    def _is_half_hidden(self, seen: Detection, scene: Scene) -> bool:
        """A hand may leave part of a known die in view, which is then found a little off its place."""
        near = min((track.edges_from(seen.place) for track in self.all if track.state == "hidden"), default=1)
        return SETTINGS.creep < near < 0.9 and _is_touched(seen, scene)

    def _may_be(self, track: Track, seen: Detection, at: float) -> bool:
        if seen.die is not track.latest.die and np.dot(track.faces, seen.die.faces) < _ANOTHER_FACE:
            misread = track.is_touched or seen.read_at < at or _is_touched(seen, self.scenes[-1])
            return misread and track.state != "gone"
        if track.state != "gone" or track.edges_from(seen.place) < SETTINGS.creep / 2:
            return True
        # It only seemed to leave, unless an arm may have brought another near there, or one rolled there.
        arrival = arrival_at(self.scenes, seen.place, last_moved(self.scenes, seen))
        return not arrival.rolling and arrival.covered_until <= track.covered_at

    def _miss(self, track: Track, scene: Scene, at: float) -> None:
        if track.state == "resting" and track.is_back:
            track.state = "hidden"
        elif track.state == "resting":
            knocked = scene.faces(scene.moving, track.place, 2.5) > 0.1
            covered = scene.covers(track.place, 1.3) or scene.may_hide(track.place)
            track.lost_to = "arm" if covered else "knock" if knocked else "nothing"
            track.state, track.covered_at = "hidden", at
        if track.state == "hidden" and scene.may_hide(track.place):
            track.covered_at = at
        elif track.state == "hidden" and at - track.covered_at >= SETTINGS.gone:
            track.state = "gone"
            if track.lost_to != "nothing":
                track.taken_by = reach_during(self.scenes, track.seen_at - 0.6, track.covered_at + 0.1)


def _is_touched(seen: Detection, scene: Scene) -> bool:
    return scene.covers(seen.place, 1.1)


def _is_held(seen: Detection, scene: Scene) -> bool:
    return scene.has_arm and scene.around(scene.arms, seen.place, 1.5).mean() > 0.7


def _see(track: Track, seen: Detection, scene: Scene, at: float) -> None:
    if track.edges_from(seen.place) > SETTINGS.creep:
        track.place, track.still_since = seen.place, at if track.is_new else track.still_since
    if seen.read_at == at and (track.is_touched or not _is_touched(seen, scene)):
        if track.is_touched and not _is_touched(seen, scene):
            track.readings.clear()
            track.is_touched = False
        track.readings.append(seen)
    track.is_back = track.state != "resting"
    track.state, track.is_held = "resting", track.is_held and _is_held(seen, scene)
    track.seen_at = track.seen_at if track.is_back else at
