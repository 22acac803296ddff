"""One camera's frames go through the tracker and the inspector. Live play and `follow` both use this."""

from collections.abc import Callable
from dataclasses import dataclass

from companion.vision.camera.inspector import Inspector
from companion.vision.frames import Frame
from companion.vision.inspections import Inspection
from companion.vision.observations import Observation, PickUp
from companion.vision.reader.reader import Reader
from companion.vision.tracker import Tracker


def unheard(*_: object) -> None:
    pass


@dataclass(frozen=True)
class ThrowListeners:
    on_observation: Callable[[Observation, Inspection], None] = unheard
    on_unread: Callable[[Inspection], None] = unheard  # a throw has probably gone unread
    on_pick_ups: Callable[[tuple[PickUp, ...]], None] = unheard


class Pipeline:
    """It is not thread-safe. `die_edge` is the dice's size in pixels, if that is known."""

    def __init__(self, reader: Reader, die_edge: float | None = None) -> None:
        self.tracker = Tracker(reader, die_edge)
        self.inspector = Inspector(reader)
        self._pick_ups: tuple[PickUp, ...] = ()

    def step(self, frame: Frame, at: float, listeners: ThrowListeners) -> bool:
        """Returns whether dice have come to rest."""
        if observation := self.tracker.step(frame, at):
            self._tell(frame, observation, listeners)
        elif unread := self.inspector.between_throws(frame, at, self.tracker.health):
            listeners.on_unread(unread)
        if self.tracker.pick_ups != self._pick_ups:
            self._pick_ups = self.tracker.pick_ups
            listeners.on_pick_ups(self._pick_ups)
        return observation is not None

    def read_now(self, frame: Frame, at: float, listeners: ThrowListeners) -> bool:
        """Take the dice that lie there as a throw. Returns whether there were any."""
        observation = self.tracker.read_now(frame, at)
        if observation:
            self._tell(frame, observation, listeners)
        return observation is not None

    def _tell(self, frame: Frame, observation: Observation, listeners: ThrowListeners) -> None:
        inspection = self.inspector.at_throw(frame, observation, self.tracker.dice, self.tracker.health)
        listeners.on_observation(observation, inspection)
