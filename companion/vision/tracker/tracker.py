"""The dice through time. `docs/tracker.md` explains the model."""

import math
from collections.abc import Sequence
from dataclasses import replace

from companion.vision.frames import Frame
from companion.vision.observations import Health, Observation, ObservedDie, PickUp
from companion.vision.reader.reader import Reader
from companion.vision.results import Activity, Die
from companion.vision.tracker.outline import Outline, Polygon
from companion.vision.tracker.scanner import Scanner
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.throws import Throws, observation_ids
from companion.vision.tracker.tracks import track_ids


class Tracker:
    """Give it each frame with `step`. It is not thread-safe."""

    def __init__(self, reader: Reader, die_edge: float | None = None) -> None:
        self._die_edge = die_edge
        self._reader, self._throws = reader, Throws()
        self._polygons: tuple[Polygon | None, Polygon | None] = None, None
        self._scanner: Scanner | None = None
        self._scene: Scene | None = None
        self._at = -math.inf

    @property
    def activity(self) -> Activity:
        if not self._scene:
            return "waiting"
        if self._scene.has_arm:
            return "hand"
        return (
            "moving" if self._throws.is_busy(self._at) else "read" if self._throws.lies_whole else "waiting"
        )

    @property
    def dice(self) -> tuple[Die, ...]:
        """Those at rest now."""
        if not (scene := self._scene):
            return ()
        points = {
            track: scene.pose.point(track.place) for track in self._throws.tracks.resting if not track.is_new
        }
        return tuple(replace(track.die, x=point.real, y=point.imag) for track, point in points.items())

    @property
    def health(self) -> Health:
        """Cheap enough to ask after every frame."""
        if not self._scene:
            return Health()
        return self._throws.health(self._scene, self._at)

    @property
    def pick_ups(self) -> tuple[PickUp, ...]:
        """The grabs since the latest observation, oldest first. Cheap enough to ask after every frame.

        A die that turns out to have been slid or set down again drops out of its grab.
        """
        return self._throws.pick_ups

    def step(self, frame: Frame, at: float) -> Observation | None:
        """`at` is in seconds. Frames may come at any rate, and irregularly."""
        scene = self._scan(frame, at, thorough=False)
        return self._throws.step(scene, at) if scene else None

    def read_now(self, frame: Frame, at: float) -> Observation | None:
        """Take the dice not yet reported as a throw. If the latest throw still lies whole, revise it."""
        scene = self._scan(frame, at, thorough=True)
        return self._throws.ask(scene, at) if scene else None

    def interrupt(self) -> None:
        """After a pause or a gap: what lies there next is no throw, but unmoved dice keep their tracks."""
        self._scanner = self._scene = None
        self._throws.interrupt()

    def outline(self, tray: Polygon | None, kept: Polygon | None) -> None:
        """Dice outside both are ignored, and those in `kept` are never thrown."""
        if (tray, kept) != self._polygons:
            self._polygons = tray, kept
            self.interrupt()

    def _scan(self, frame: Frame, at: float, thorough: bool) -> Scene | None:
        scanner = self._scanner
        if not scanner or scanner.is_dazzled or frame.shape != scanner.outline.shape or at < self._at:
            self.interrupt()
            scanner = self._scanner = Scanner(
                self._reader, Outline.over(frame, *self._polygons), frame, at, self._die_edge
            )
        scene, self._at = scanner.scan(frame, at, thorough), at
        self._scene = scene or self._scene
        return scene


def observe_photo(dice: Sequence[Die]) -> Observation:
    """What the reader found in a single picture."""
    edge = sum(die.edge for die in dice) / max(1, len(dice))
    seen = (
        ObservedDie(
            next(track_ids),
            die.faces,
            die.is_die,
            cocked=float(die.cocked),
            place=(die.x / edge, die.y / edge),
            colour=die.colour,
            crop=die.crop,
        )
        for die in dice
    )
    return Observation(next(observation_ids), 0.0, tuple(seen), asked_for=True, photo=True, edge=edge)
