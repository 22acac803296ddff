"""The throws in a run of frames. `docs/watcher.md` explains how they are found."""

import math
from dataclasses import dataclass, replace

from companion.vision.reader.reader import Reader
from companion.vision.reader.tilt import Level
from companion.vision.results import Activity, Die, Throw
from companion.vision.tracker.hands import Scene
from companion.vision.tracker.lookout import Lookout
from companion.vision.tracker.outline import Outline, Polygon
from companion.vision.tracker.pose import Image
from companion.vision.tracker.traces import SAME, Look, Past
from companion.vision.tracker.tray import Tray
from companion.vision.tracker.votes import Sighting, Votes

# All times are seconds of the source's clock, so that the frame rate does not matter.
_GLANCE = 0.045  # the least time between two frames that are looked at
_AT_REST = 0.24  # how long nothing must have rolled
_ROCKING = 0.55  # and how long, if something still stirs
_HAND_HOLDS = 0.7  # or a hand in view may be hiding a die
_HAND_TOUCHES = 2.5  # or a new die lies on or under the hand
_BETWEEN_READS = 0.09  # and before the first; under one frame at the lowest rate
_BUSY_READS = 0.4  # between readings while only a hand moves
_IDLE_READS = 2.0  # the longest between readings, in case focus or light has come back
_IN_HAND = 0.4  # share of a die's surroundings


class Watcher:
    """Give it each frame with `see`. It is not thread-safe."""

    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._polygons: tuple[Polygon | None, Polygon | None] = None, None
        self._counts: tuple[int, ...] = ()
        self._watch: _Watch | None = None

    @property
    def activity(self) -> Activity:
        return self._watch.activity if self._watch else "waiting"

    @property
    def dice(self) -> tuple[Die, ...]:
        """Those at rest now."""
        return self._watch.dice if self._watch else ()

    def see(self, frame: Image, at: float) -> Throw | None:
        return self._watching(frame, at).see(frame, at, self._counts)

    def read_now(self, frame: Image, at: float) -> Throw | None:
        """Take what lies in the tray as a throw, without waiting. It amends one that still lies whole."""
        return self._watching(frame, at).read_now(frame, at)

    def reset(self) -> None:
        """After a pause or a gap: what lies in the tray in the next frame is no throw."""
        self._watch = None

    def expect(self, counts: tuple[int, ...]) -> None:
        """How many dice the next throw may have. Any other number only makes the reader look again."""
        self._counts = counts

    def outline(self, tray: Polygon | None, kept: Polygon | None) -> None:
        if (tray, kept) != self._polygons:
            self._polygons = tray, kept
            self.reset()

    def _watching(self, frame: Image, at: float) -> "_Watch":
        if self._watch is None or not self._watch.goes_on_with(frame, at):
            self._watch = _Watch(self._reader, Outline.over(frame, *self._polygons), frame, at)
        return self._watch


@dataclass(frozen=True)
class _Held:
    """New dice that are not counted yet, kept in case they are swept up first."""

    reading: list[Sighting]
    scene: Scene
    looks: list[Look]

    def is_swept(self, scene: Scene) -> bool:
        """Whether a hand has come for the dice, or all of them have gone."""
        changed = [look.place for look in self.looks if look.likeness(scene.view) < SAME]
        reached = any(scene.hand_share(p, 1.5) > self.scene.hand_share(p, 1.5) + 0.1 for p in changed)
        return reached or 0 < len(changed) == len(self.looks)

    def has_rested(self, past: Past, now: float) -> bool:
        """Beside a hand, rolling goes unnoticed, so a die may have been read in passing."""
        return any(now - past.arrival(look).at >= _AT_REST for look in self.looks)


class _Watch:
    """One unbroken run of frames. It decides when to read, and when the readings are enough."""

    def __init__(self, reader: Reader, outline: Outline, frame: Image, at: float) -> None:
        self._reader, self._outline = reader, outline
        self._lookout = lookout = Lookout(outline, outline.window(frame), at)
        self._tray = Tray(lambda place: outline.is_kept(lookout.scene.view.pose.point(place)))
        self._level = Level(max(frame.shape))
        self._votes = Votes()
        self._held: _Held | None = None
        self._seen_at = self._read_at = -math.inf

    @property
    def activity(self) -> Activity:
        lookout = self._lookout
        if lookout.scene.has_hand:
            return "hand"
        if lookout.uncounted or self._seen_at - lookout.rolled_at < _AT_REST:
            return "moving"
        return "read" if self._tray.is_whole() else "waiting"

    @property
    def dice(self) -> tuple[Die, ...]:
        pose = self._lookout.scene.view.pose
        there = [die for die in self._tray.lying if die.looks_there]
        points = [pose.point(die.place) + self._outline.corner for die in there]
        return tuple(replace(d.die, x=p.real, y=p.imag) for d, p in zip(there, points, strict=True))

    def goes_on_with(self, frame: Image, at: float) -> bool:
        return frame.shape == self._outline.shape and at >= self._seen_at

    def see(self, frame: Image, at: float, counts: tuple[int, ...]) -> Throw | None:
        if at - self._seen_at < _GLANCE:
            return None
        window, lookout = self._outline.window(frame), self._lookout
        self._glance(window, at)
        if (held := self._held) and held.is_swept(lookout.scene):
            if held.has_rested(self._past(held.reading, held.scene), at):
                return self._settle(held.reading, held.scene, at)
            self._votes, self._held = Votes(), None
        if not self._should_read(at):
            return None
        handled = lookout.handled_at > self._read_at
        reading = self._read(window, at, counts)
        if not lookout.uncounted:
            return self._settle(reading, lookout.scene, at)
        if handled and not self._votes.has_places_of(reading):  # the hand changed what there is to vote on
            self._votes = Votes()
        self._votes.add(reading)
        return self._decide(at)

    def read_now(self, frame: Image, at: float) -> Throw | None:
        window = self._outline.window(frame)
        self._glance(window, at)
        reading, scene = self._sightings(self._reader.read(window, level=self._level)), self._lookout.scene
        return self._conclude(self._tray.read_now(reading, scene, self._past(reading, scene), at))

    def _glance(self, window: Image, at: float) -> None:
        lookout, before, self._seen_at = self._lookout, self._lookout.scene, at
        if lookout.glance(window, at):
            self._tray.follow(lookout.scene, before)
            lookout.stirred |= any(not die.looks_there and not die.hidden for die in self._tray.lying)
        if lookout.rolled_at == at:
            self._votes = Votes()

    def _should_read(self, at: float) -> bool:
        lookout = self._lookout
        waited, rested = at - self._read_at, at - lookout.rolled_at
        if not lookout.stirred:
            idle = self._read_at - lookout.moved_at  # the wait doubles each time
            differs = lookout.scene.view.at > self._read_at
            return (differs or idle < 1) and waited >= min(_IDLE_READS, max(0.5, idle))
        if lookout.scene.has_hand and rested > _HAND_HOLDS + _AT_REST:
            return waited >= _BUSY_READS
        if not (self._votes.unanimous or self._votes.decided):
            return True
        return waited >= _BETWEEN_READS and rested >= (_AT_REST if self._votes.begun else _BETWEEN_READS)

    def _read(self, window: Image, at: float, counts: tuple[int, ...]) -> list[Sighting]:
        self._read_at, edge = at, self._lookout.known_edge
        dice = self._reader.read(window, edge=edge if self._votes.unanimous else None, level=self._level)
        reading = self._sightings(dice)
        new = len(self._tray.strangers(reading, at))
        if new and new not in counts and new < max(counts, default=0):
            dice = self._reader.read(window, edge=edge, expected=len(dice) + 1, level=self._level)
            reading = self._sightings(dice)
        edges = [seen.die.edge for seen in reading if seen.die.sure]
        self._lookout.note(edges, [seen.place for seen in self._tray.strangers(reading, at)])
        return reading

    def _sightings(self, dice: tuple[Die, ...]) -> list[Sighting]:
        corner, pose = self._outline.corner, self._lookout.scene.view.pose
        return [
            Sighting(replace(die, x=die.x + corner.real, y=die.y + corner.imag), pose.place(point))
            for die in dice
            if self._outline.is_watched(point := complex(die.x, die.y))
        ]

    def _decide(self, at: float) -> Throw | None:
        scene, rested = self._lookout.scene, at - self._lookout.rolled_at
        if not self._votes.several or rested < _AT_REST:
            return None
        reading = self._votes.dice()
        new = self._tray.strangers(reading, at)
        if self._votes.decided and rested >= self._patience(new, at):
            return self._settle(reading, scene, at)
        self._held = _Held(reading, scene, [Look.of(scene.view, seen.place, seen.die.edge) for seen in new])
        return None

    def _patience(self, new: list[Sighting], at: float) -> float:
        scene = self._lookout.scene
        if any(scene.hand_share(seen.place, 1.5) >= _IN_HAND for seen in new):
            return _HAND_TOUCHES
        if scene.has_hand:
            return _HAND_HOLDS
        return _ROCKING if at - self._lookout.rocked_at < _BETWEEN_READS else _AT_REST

    def _past(self, reading: list[Sighting], scene: Scene) -> Past:
        new = self._tray.strangers(reading, scene.view.at)
        return self._lookout.past(scene, [seen.place for seen in new])

    def _settle(self, reading: list[Sighting], scene: Scene, at: float) -> Throw | None:
        reading = [seen for seen in reading if scene.hand_share(seen.place, 1.5) < _IN_HAND]
        return self._conclude(self._tray.settle(reading, scene, self._past(reading, scene), at))

    def _conclude(self, throw: Throw | None) -> Throw | None:
        """The dice are counted: start a new vote, and learn from a throw how flat dice look."""
        self._votes, self._held = Votes(), None
        self._lookout.settle()
        if throw and not throw.amends:
            corner = self._outline.corner
            self._level.learn(replace(d, x=d.x - corner.real, y=d.y - corner.imag) for d in throw.dice)
        return throw
