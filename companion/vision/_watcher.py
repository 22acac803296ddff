"""The throws in a run of frames. `docs/watcher.md` explains how they are found."""

import math
import statistics
from collections import deque
from dataclasses import dataclass, replace

from companion.vision._hands import Scene, make_out, parts, widened
from companion.vision._motion import Image, Motion, View
from companion.vision._outline import Outline, Polygon
from companion.vision._reader import Reader
from companion.vision._results import Activity, Die, Throw
from companion.vision._traces import SAME, Look, Past
from companion.vision._tray import Tray
from companion.vision._votes import Sighting, Votes

# All times are seconds of the source's clock, so that the frame rate does not matter.
_GLANCE = 0.045  # the least time between two frames that are looked at
_AT_REST = 0.24  # how long nothing must have rolled
_ROCKING = 0.55  # and how long, if something still stirs
_BETWEEN_READS = 0.11  # and before the first
_HAND_HOLDS = 0.7  # and while a hand in view may be hiding a die
_RESTLESS = 2.5  # something that has moved for this long is no rolling die
_BUSY_READS = 0.4  # time between readings while only a hand moves
_IDLE_READS = 5.0  # the longest time between readings, in case focus or light has come back
_FURNITURE = 8.0  # a hand that lies still for this long is part of the table
_VIEWS = 120  # remembered; at least five seconds of movement
_USUAL_EDGE = 1 / 14  # of the picture's mean side, until dice have been read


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


class _Watch:
    """One unbroken run of frames. It decides when to read, and when the readings are enough."""

    def __init__(self, reader: Reader, outline: Outline, frame: Image, at: float) -> None:
        self._reader, self._outline = reader, outline
        window = outline.window(frame)
        self._motion = Motion(window, at)
        self._views = deque([self._motion.view], _VIEWS)
        self._tray = Tray(lambda place: outline.is_kept(self._scene.view.pose.point(place)))
        self._edge = math.sqrt(window.shape[0] * window.shape[1]) * _USUAL_EDGE
        self._edge_is_known = False
        self._unsettled: list[complex] = []  # where the latest reading found dice that are not yet counted
        self._scene: Scene = self._make_out(self._motion.view)
        self._votes = Votes()
        self._held: _Held | None = None
        self._seen_at = self._read_at = self._handled_at = -math.inf
        self._moved_at = self._rolled_at = self._rocked_at = self._calm_at = at
        self._rolling = False
        self._due = True  # something has happened since the dice were last counted

    @property
    def activity(self) -> Activity:
        if self._scene.has_hand:
            return "hand"
        if self._rolling or self._unsettled:
            return "moving"
        return "read" if self._tray.is_whole() else "waiting"

    @property
    def dice(self) -> tuple[Die, ...]:
        pose = self._scene.view.pose
        there = [die for die in self._tray.lying if die.looks_there]
        points = [pose.point(die.place) + self._outline.corner for die in there]
        return tuple(replace(d.die, x=p.real, y=p.imag) for d, p in zip(there, points, strict=True))

    def goes_on_with(self, frame: Image, at: float) -> bool:
        return frame.shape == self._outline.shape and at >= self._seen_at

    def see(self, frame: Image, at: float, counts: tuple[int, ...]) -> Throw | None:
        if at - self._seen_at < _GLANCE:
            return None
        window = self._outline.window(frame)
        self._glance(window, at)
        if self._held and self._is_swept(self._held):
            return self._settle(self._held.reading, self._held.scene, at)
        if not self._should_read(at):
            return None
        handled = self._handled_at > self._read_at
        reading = self._read(window, at, counts)
        if not self._unsettled:
            return self._settle(reading, self._scene, at)
        if handled and not self._votes.has_places_of(reading):  # the hand changed what there is to vote on
            self._votes = Votes()
        self._votes.add(reading)
        return self._decide(at)

    def _decide(self, at: float) -> Throw | None:
        scene, rested = self._scene, at - self._rolled_at
        if not self._votes.several or rested < _AT_REST:
            return None
        reading = self._votes.dice()
        wait = _HAND_HOLDS if scene.has_hand else _ROCKING if at - self._rocked_at < _BETWEEN_READS else 0
        if self._votes.decided and rested >= wait:
            return self._settle(reading, scene, at)
        new = self._tray.strangers(reading, at)
        self._held = _Held(reading, scene, [Look.of(scene.view, seen.place, seen.die.edge) for seen in new])
        return None

    def _is_swept(self, held: _Held) -> bool:
        """Whether a hand has come for the dice, or all of them have gone."""
        scene = self._scene
        changed = [look.place for look in held.looks if look.likeness(scene.view) < SAME]
        reached = any(scene.hand_share(p, 1.5) > held.scene.hand_share(p, 1.5) + 0.1 for p in changed)
        return reached or 0 < len(changed) == len(held.looks)

    def read_now(self, frame: Image, at: float) -> Throw | None:
        window = self._outline.window(frame)
        self._glance(window, at)
        reading = self._sightings(self._reader.read(window))
        throw = self._tray.read_now(reading, self._scene, self._past(reading, self._scene), at)
        self._start_afresh(at)
        return throw

    def _glance(self, window: Image, at: float) -> None:
        self._seen_at, self._rolling = at, False
        changed = self._motion.follow(window, at)
        if changed:
            view, before = self._motion.view, self._scene
            self._views.append(view)
            self._scene = scene = self._make_out(view)
            if before.has_hand:  # what it uncovers has not moved
                self._scene = scene = replace(scene, rolling=scene.rolling & (1 - widened(before.hand, 2)))
            self._tray.follow(scene, before)
            self._rolling = scene.has_rolling
            if scene.has_rocking:
                self._rocked_at = at
            if (view.moving & scene.things).sum() > 2 or before.has_hand != scene.has_hand:
                self._moved_at, self._due = at, True
                if before.has_hand or scene.has_hand:
                    self._handled_at = at
            if not self._due:
                self._remember_table()
            elif self._motion.has_drifted:
                self._motion.remember(widened(scene.things, scene.edge))
            self._due |= any(not die.looks_there and not die.hidden for die in self._tray.lying)
        if self._scene.has_hand and (changed or at - self._scene.view.at < 0.3):
            for part in parts(self._scene.hand):
                if not (changed and (part & self._scene.view.moving).any()) and self._motion.is_ghost(part):
                    self._forget(part)
        if not self._rolling:
            self._calm_at = at
        elif not self._restless(at):
            self._rolled_at, self._votes = at, Votes()
        if self._scene.has_hand and at - self._moved_at > _FURNITURE:
            self._forget(self._scene.hand)
            self._views = deque([self._motion.view], _VIEWS)

    def _restless(self, at: float) -> bool:
        return at - self._calm_at > _RESTLESS

    def _forget(self, thing: Image) -> None:
        """Take something that seemed a hand as part of the table."""
        rest = 1 - widened(thing, 2)
        self._motion.remember(rest)
        view = self._views[-1] = replace(self._scene.view, foreign=self._scene.view.foreign & rest)
        self._scene, self._due = self._make_out(view), True

    def _make_out(self, view: View) -> Scene:
        scene = make_out(view, self._edge, self._unsettled)
        return replace(scene, rolling=self._outline.in_tray(scene.rolling, view.scale))

    def _should_read(self, at: float) -> bool:
        waited = at - self._read_at
        if self._rolling:
            return self._restless(at) and waited >= _BUSY_READS
        if not self._due:
            return waited >= min(_IDLE_READS, max(0.5, self._read_at - self._moved_at))
        if self._scene.has_hand and at - self._rolled_at > _HAND_HOLDS + _AT_REST:
            return waited >= _BUSY_READS
        hurry = not (self._votes.unanimous or self._votes.decided)
        return hurry or min(waited, at - self._rolled_at) >= _BETWEEN_READS

    def _read(self, window: Image, at: float, counts: tuple[int, ...]) -> list[Sighting]:
        self._read_at = at
        quick = self._edge_is_known and self._votes.unanimous
        dice = self._reader.read(window, edge=self._edge if quick else None)
        reading = self._sightings(dice)
        new = len(self._tray.strangers(reading, at))
        if new and counts and new not in counts and new < max(counts):
            reading = self._sightings(self._reader.read(window, edge=self._edge, expected=len(dice) + 1))
        if sure := [seen.die.edge for seen in reading if seen.die.sure]:
            self._edge, self._edge_is_known = statistics.median(sure), True
        self._unsettled = [seen.place for seen in self._tray.strangers(reading, at)]
        if self._scene.has_hand and self._unsettled:
            self._scene = self._make_out(self._scene.view)
        self._due |= bool(self._unsettled)
        return reading

    def _sightings(self, dice: tuple[Die, ...]) -> list[Sighting]:
        corner, pose = self._outline.corner, self._scene.view.pose
        return [
            Sighting(replace(die, x=die.x + corner.real, y=die.y + corner.imag), pose.place(point))
            for die in dice
            if self._outline.is_watched(point := complex(die.x, die.y))
        ]

    def _past(self, reading: list[Sighting], scene: Scene) -> Past:
        views = [view for view in self._views if view.at <= scene.view.at]
        new = self._tray.strangers(reading, scene.view.at)
        return Past(views or [scene.view], self._edge, [seen.place for seen in new])

    def _settle(self, reading: list[Sighting], scene: Scene, at: float) -> Throw | None:
        reading = [seen for seen in reading if scene.hand_share(seen.place, 1.5) < 0.4]  # else in a palm
        throw = self._tray.settle(reading, scene, self._past(reading, scene), at)
        self._start_afresh(at)
        return throw

    def _start_afresh(self, at: float) -> None:
        self._votes, self._held, self._unsettled, self._due = Votes(), None, [], False
        self._remember_table()

    def _remember_table(self) -> None:
        scene = self._scene
        self._motion.remember(widened(scene.hand | scene.rolling * self._rolling, 2 * scene.edge))
