"""Look back through recent views for when a die arrived, how, and from which side."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from companion.vision.tracker.hands import HAND_AREA, Scene, make_out, widened
from companion.vision.tracker.motion import View
from companion.vision.tracker.pose import Image

SAME = 0.8  # likeness from which a die lies as it did, whatever the light
_PATCH = 1.3  # die edges across the picture that is kept of a die
_SLACK = 2  # grey pixels that it may have shifted
_BY_HAND = 0.06  # share of a die's surroundings that a hand must cover to have put it there
_SHORTEST_ROLL, _LONGEST_ROLL = 0.2, 1.5  # seconds; outside these, the start of the throw was not seen
_RELEASE = 0.4  # seconds from leaving the hand until dice are seen apart from it
_LEAST_TRAVEL = 1.5  # die edges that dice must be seen to go before their direction counts
_SIDES_AGREE = math.radians(60)


@dataclass(frozen=True)
class Look:
    """A small picture of a die where it lies, to know it again without the reader."""

    place: complex
    patch: Image

    @classmethod
    def of(cls, view: View, place: complex, edge: float) -> "Look":
        return cls(place, _cut(view, place, max(7, round(_PATCH * edge * 2 * view.scale))))

    def likeness(self, view: View) -> float:
        around = _cut(view, self.place, len(self.patch) + 2 * _SLACK)
        return float(cv2.matchTemplate(around, self.patch, cv2.TM_CCOEFF_NORMED).max())


def _cut(view: View, place: complex, side: int) -> Image:
    point = view.pose.point(place) * 2 * view.scale
    return cv2.getRectSubPix(view.grey, (side, side), (point.real - 0.5, point.imag - 0.5))


@dataclass(frozen=True)
class Arrival:
    at: float  # when it was first seen as it lies now
    how: Literal["rolled", "by hand", "unseen"]  # unseen: it lay there in the oldest view
    reached: bool = False  # a hand was so close that it may have pushed the die, not thrown it
    stands_out: bool = False  # something came there, and not just another light


class Past:
    """Recent views, made out afresh now that it is known where dice came to lie."""

    def __init__(self, views: Sequence[View], edge: float, dice: Sequence[complex]) -> None:
        self._views, self._edge, self._dice = views, edge, dice
        self._scenes: dict[int, Scene] = {}

    def _scene(self, index: int) -> Scene:
        if index not in self._scenes:
            self._scenes[index] = make_out(self._views[index], self._edge, self._dice)
        return self._scenes[index]

    def arrival(self, look: Look) -> Arrival:
        first, hidden = len(self._views) - 1, False
        for index in reversed(range(len(self._views))):
            if look.likeness(self._views[index]) >= SAME:
                first, hidden = index, False
            elif self._scene(index).hand_share(look.place, 1.5) > _BY_HAND:
                hidden = True
            else:
                scene = self._scene(first)
                reached = hidden or self._scene(index).is_reached(look.place)
                stands_out = bool(scene.around(scene.things, look.place, 0.5).any())
                return Arrival(scene.view.at, "by hand" if hidden else "rolled", reached, stands_out)
        return Arrival(self._views[first].at, "by hand" if hidden else "unseen", hidden)

    def side(self, places: Sequence[complex], first_rest: float) -> float | None:
        """Degrees clockwise from the picture's top, where the dice's path and any hand agree."""
        start = self._start(first_rest)
        if start is None or first_rest - self._views[start].at < _SHORTEST_ROLL:
            return None
        scene = self._scene(start)
        if released := self._release(start):
            ways = [_way_of_hand(released)]  # from a hand, dice may roll any way
        else:
            ways = [_way_of_dice(scene, places), _way_of_hand(scene)]
        known = [way for way in ways if way is not None]
        if not known or abs(cmath.phase(known[0] / known[-1])) > _SIDES_AGREE:
            return None
        return math.degrees(cmath.phase(known[-1] * 1j)) % 360

    def _release(self, start: int) -> Scene | None:
        """The scene in which a hand was where the dice first rolled, if one just had been."""
        first = self._scene(start)
        near = widened(first.rolling, 2 * first.edge)
        for index in reversed(range(start + 1)):
            if first.view.at - self._views[index].at > _RELEASE:
                break
            scene = self._scene(index)
            if (scene.hand & near).any() and cv2.countNonZero(scene.hand) > HAND_AREA * scene.edge**2:
                return scene
        return None

    def _start(self, first_rest: float) -> int | None:
        """The first view of the rolling that was going on when the first die stopped."""
        start = None
        for index in reversed(range(len(self._views))):
            at = self._views[index].at
            if at > first_rest:
                continue
            if at < first_rest - _LONGEST_ROLL:
                return None
            if self._scene(index).has_rolling:
                start = index
                if index and at - self._views[index - 1].at > 0.3:  # all was still before
                    break
            elif start is not None:
                break
        return start


def _middle(mask: Image) -> complex:
    """The centre of a mask's pixels, from the centre of the picture."""
    rows, columns = np.nonzero(mask)
    return complex(columns.mean() - mask.shape[1] / 2, rows.mean() - mask.shape[0] / 2)


def _way_of_dice(scene: Scene, places: Sequence[complex]) -> complex | None:
    """Where the dice's path, drawn backwards, meets a circle round the picture."""
    height, width = scene.rolling.shape
    first = _middle(scene.rolling)
    last = complex(*scene.view.spot(sum(places) / len(places))) - complex(width, height) / 2
    if abs(first - last) < _LEAST_TRAVEL * scene.edge:
        return None
    back = (first - last) / abs(first - last)
    along = (first / back).real
    radius = math.hypot(width, height) / 2
    return first + back * (math.sqrt(max(0, along**2 + radius**2 - abs(first) ** 2)) - along)


def _way_of_hand(scene: Scene) -> complex | None:
    """Where the arm crosses the picture's border."""
    rim = scene.hand.copy()
    rim[2:-2, 2:-2] = 0
    return (_middle(rim) or None) if rim.any() else None
