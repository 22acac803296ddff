"""The dice through time. `docs/tracker.md` explains the model."""

import math
from collections.abc import Sequence
from dataclasses import replace

from companion.vision.frames import Frame
from companion.vision.observations import Health, Observation, ObservedDie, PickUp
from companion.vision.reader.reader import Reader
from companion.vision.results import Activity, Die
from companion.vision.tracker.observer import Observer, observation_ids
from companion.vision.tracker.outline import Outline, Polygon
from companion.vision.tracker.scanner import Scanner
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.settings import Settings
from companion.vision.tracker.track import track_ids
from companion.vision.tracker.weights import Weights


class Tracker:
    """Give it each frame with `step`.

    It is not thread-safe. `die_edge` is a guess at a die's size in pixels.
    """

    def __init__(
        self,
        reader: Reader,
        die_edge: float | None = None,
        settings: Settings | None = None,
        observer: Observer | None = None,
    ) -> None:
        self._reader = reader
        self._die_edge = die_edge
        self._settings = settings or Settings()
        self._observer = observer or Observer(self._settings, Weights.load())
        self._tray: Polygon | None = None
        self._kept: Polygon | None = None
        self._scanner: Scanner | None = None
        self._scene: Scene | None = None
        self._at = -math.inf

    @property
    def activity(self) -> Activity:
        if not self._scene:
            return "waiting"
        if self._scene.has_arm:
            return "hand"
        if self._observer.is_busy(self._at):
            return "moving"
        return "read" if self._observer.is_throw_in_view else "waiting"

    @property
    def dice(self) -> tuple[Die, ...]:
        """Those at rest now."""
        if not self._scene:
            return ()
        dice = []
        for track in self._observer.dice_in_view:
            point = self._scene.pose.point(track.place)
            dice.append(replace(track.die, x=point.real, y=point.imag))
        return tuple(dice)

    @property
    def health(self) -> Health:
        """Cheap enough to ask after every frame."""
        return self._observer.health(self._at) if self._scene else Health()

    @property
    def pick_ups(self) -> tuple[PickUp, ...]:
        """The grabs since the latest observation, oldest first. Cheap enough to ask after every frame.

        A die that turns out to have been slid or set down again drops out of its grab.
        """
        return self._observer.pick_ups

    def step(self, frame: Frame, at: float) -> Observation | None:
        """`at` is in seconds. Frames may come at any rate, and irregularly."""
        scene = self._scan(frame, at, thorough=False)
        if not (scene and self._scanner):
            return None
        observation = self._observer.step(scene, at)
        self._scanner.give_up(self._observer.fixtures)
        return observation

    def read_now(self, frame: Frame, at: float) -> Observation | None:
        """Take the dice not yet reported as a throw.

        If all of the latest throw is still in view, revise it.
        """
        scene = self._scan(frame, at, thorough=True)
        return self._observer.ask(scene, at) if scene else None

    def interrupt(self) -> None:
        """After a pause or a gap: what lies there next is no throw, but unmoved dice keep their tracks.

        The table is still remembered, so a hand that is in view by then is seen as one.
        """
        self._scene = None
        self._observer.interrupt()

    def outline(self, tray: Polygon | None, kept: Polygon | None) -> None:
        """Dice outside both are ignored, and those in `kept` are never thrown."""
        if (tray, kept) != (self._tray, self._kept):
            self._tray = tray
            self._kept = kept
            self._forget_the_table()

    def _forget_the_table(self) -> None:
        """The next frame is the background, and places are measured in its pixels."""
        if self._scanner:
            self._die_edge = self._scanner.edge
            self._observer.tracks.measure_from(self._scanner.pose)
        self._scanner = None
        self.interrupt()

    def _scan(self, frame: Frame, at: float, thorough: bool) -> Scene | None:
        if self._scanner and not self._can_go_on(self._scanner, frame, at):
            self._forget_the_table()
        is_resumed = self._scanner is not None and self._scene is None
        if not self._scanner:
            outline = Outline(frame, self._tray, self._kept, self._settings.scanning.outline_margin)
            appearance = self._observer.appearance
            self._scanner = Scanner(
                self._reader, outline, frame, at, appearance, self._settings, self._die_edge
            )
        self._at = at
        scene = self._scanner.scan(frame, at, thorough or is_resumed)
        if scene:
            self._scene = scene
        return scene

    def _can_go_on(self, scanner: Scanner, frame: Frame, at: float) -> bool:
        if frame.shape != scanner.outline.shape or at < self._at:
            return False
        if self._scene is None:
            return scanner.can_resume(frame, at)
        return not scanner.needs_restart(at)


def observe_photo(dice: Sequence[Die]) -> Observation:
    """What the reader found in a single picture."""
    edge = sum(die.edge for die in dice) / max(1, len(dice))
    seen = (
        ObservedDie(
            next(track_ids),
            die.face_probabilities,
            die.is_die,
            cocked=float(die.cocked),
            place=(die.x / edge, die.y / edge),
            colour=die.colour,
            crop=die.crop,
        )
        for die in dice
    )
    return Observation(next(observation_ids), 0.0, tuple(seen), asked_for=True, photo=True, edge=edge)
