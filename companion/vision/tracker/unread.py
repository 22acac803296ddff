"""Notices throws that the reader did not read, so that a missed bust cannot pass for a bank.

There are two signs of one. Things of a die's size come to rest in the open as thrown dice do, and no track
ever takes their place. Or something rolls for a good while with no arm in view, and is gone before it rests.
"""

import math
from dataclasses import dataclass

import cv2

from companion.vision.tracker import masks
from companion.vision.tracker.appearance import Appearance
from companion.vision.tracker.masks import without
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.settings import UnreadSettings
from companion.vision.tracker.track import Track
from companion.vision.tracker.tracks import Tracks


@dataclass(frozen=True)
class _Sign:
    at: float  # when the thing stopped
    probability: float  # that it was a throw
    place: complex | None  # where it lay, if it did


class UnreadThrows:
    def __init__(self, appearance: Appearance, settings: UnreadSettings) -> None:
        self._appearance = appearance
        self._settings = settings
        self._signs: list[_Sign] = []
        self._reported_at = -math.inf
        self._told_until = -math.inf
        self._examined_at = -math.inf
        self._roll: list[float] = []  # the times of the present run of rolling with no arm in view

    def watch(self, tracks: Tracks, at: float, cups: float) -> None:
        """`cups` is the share of recent throws that came from under a cup."""
        scene = tracks.history.now
        self._watch_rolling(scene, at)
        if at - self._examined_at >= self._settings.between_looks and at - scene.at < self._settings.recent:
            self._examined_at = at
            for place in self.things_like_dice(scene):
                self._examine(place, tracks, at, cups)
        for track in tracks.resting:
            if track.found_at == at:
                self._signs = [sign for sign in self._signs if not self._has_been_read(sign, track, scene)]

    def explain(self, at: float) -> None:
        """Dice that stopped at this time have been read, so whatever else stopped then was part of that."""
        self._reported_at = max(self._reported_at, at)
        self._signs = [sign for sign in self._signs if abs(sign.at - at) > self._settings.same_throw]

    def tell(self, until: float) -> float:
        """The probability that a throw went unread before this time. Each is told only once."""
        untold = [sign.probability for sign in self._signs if self._told_until < sign.at <= until]
        self._told_until = max(self._told_until, until)
        return max(untold, default=0.0)

    def count(self, at: float) -> int:
        """Of the likely ones since the last `reset`. The reader is given a moment to catch up."""
        count = 0
        last_at = -math.inf
        for stopped_at in sorted(sign.at for sign in self._signs if sign.probability >= 0.5):
            if last_at + self._settings.same_throw < stopped_at < at - self._settings.same_throw:
                count += 1
                last_at = stopped_at
        return count

    def reset(self) -> None:
        self._signs = []

    def _watch_rolling(self, scene: Scene, at: float) -> None:
        settings = self._settings
        if scene.at == at and scene.has_rolling and not scene.has_arm and self._rolls_like_dice(scene):
            self._roll.append(at)
        elif self._roll and at - self._roll[-1] > settings.rest:
            if len(self._roll) > 2 and self._roll[-1] - self._roll[0] >= settings.long_roll:
                self._add(_Sign(self._roll[-1], settings.only_rolled, None))
            self._roll = []

    def _rolls_like_dice(self, scene: Scene) -> bool:
        """The edge of a shadow moves too, when its arm is out of the picture."""
        shadows = masks.opened(scene.shaded, self._settings.shadow * scene.unit)
        in_the_open = without(scene.rolling, masks.widened(shadows, scene.unit))
        if self._appearance.is_known:
            in_the_open &= self._appearance.dice_coloured(scene.colour)
        return scene.area(in_the_open) >= scene.settings.least_rolling

    def things_like_dice(self, scene: Scene) -> list[complex]:
        """The places of loose things that have the size and the colour of dice, and have not been read."""
        if not scene.die_sized.any():
            return []
        _, _, sizes, middles = cv2.connectedComponentsWithStats(scene.die_sized)
        places = []
        for size, middle in zip(sizes[1:], middles[1:], strict=True):
            place = scene.place_of(complex(*middle))
            has_their_size = (
                self._settings.least_area
                <= size[cv2.CC_STAT_AREA] / scene.unit**2
                <= self._settings.most_area
            )
            if has_their_size and not scene.is_at_edge(place) and self._has_dice_colour(scene, place):
                places.append(place)
        return places

    def _has_dice_colour(self, scene: Scene, place: complex) -> bool:
        if not self._appearance.is_known:
            return True
        coloured = self._appearance.dice_coloured(scene.around(scene.colour, place, 1))
        return scene.area(coloured & scene.around(scene.loose, place, 1)) >= self._settings.least_coloured

    def _examine(self, place: complex, tracks: Tracks, at: float, cups: float) -> None:
        settings = self._settings
        history = tracks.history
        stopped_at = history.last_movement(place)
        if not settings.lying <= at - stopped_at < settings.recent:
            return
        if any(track.edges_from(place) < settings.beside for track in tracks.all if track.state != "gone"):
            return  # it is the side or the shadow of a known die
        if any(self._is_at(sign, place, history.now) and sign.at >= stopped_at for sign in self._signs):
            return
        arrival = history.arrival(place, stopped_at)
        missing = [old for old in tracks.missing if not old.is_starting_die]  # those may be printed
        was_slid = any(old.seen_at > arrival.began - settings.slid_within for old in missing)
        if arrival.rolling >= settings.least_rolling:
            self._add(_Sign(stopped_at, settings.rolled_and_lay, place))
        elif arrival.began < arrival.at and not was_slid:
            probability = settings.slammed if cups > 0.5 else settings.let_go
            self._add(_Sign(stopped_at, probability, place))

    def _add(self, sign: _Sign) -> None:
        if sign.at - self._reported_at > self._settings.same_throw:
            self._signs = [*self._signs[-self._settings.memory :], sign]

    def _has_been_read(self, sign: _Sign, track: Track, scene: Scene) -> bool:
        """A die of a later throw that lands in the same place is another thing."""
        came_later = track.stopped_at > sign.at + self._settings.same_throw
        return not came_later and self._is_at(sign, track.place, scene)

    def _is_at(self, sign: _Sign, place: complex, scene: Scene) -> bool:
        return sign.place is not None and abs(sign.place - place) < self._settings.beside * scene.edge
