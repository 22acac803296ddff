"""Tell a hand from dice by its size: anything foreign that is far bigger than a die, a cup included."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.tracker.motion import View
from companion.vision.tracker.pose import Image

# Lengths are in die edges, and areas in die faces.
_DIE_RADIUS = 0.95  # covers a die's sides too
_REACHING_AREA = 4.0  # of fingers that come in over the picture's border
HAND_AREA = 12.0  # of a hand that seems cut off from the border, as by a dark sleeve
_PALM_WIDTH = 3.0  # a huddle of dice with its shadow is narrower
_ROLLING_AREA = 0.2  # that changes from one view to the next while a die tumbles
_ROCKING_AREA = 0.02  # and while it may be settling

_RESTLESS, _PAUSE = 2.5, 0.8  # seconds of movement, with no longer pause, that no rolling die would last


@dataclass(frozen=True)
class Scene:
    """A view, with what is foreign in it split into a hand and loose things that move."""

    view: View
    things: Image  # all that is foreign and not a mere speck or line
    hand: Image
    rolling: Image
    edge: float  # of a die, in mask pixels

    @property
    def has_hand(self) -> bool:
        return bool(self.hand.any())

    @property
    def has_rolling(self) -> bool:
        return cv2.countNonZero(self.rolling) >= max(2, _ROLLING_AREA * self.edge**2)

    @property
    def has_rocking(self) -> bool:
        return cv2.countNonZero(self.rolling) >= max(2, _ROCKING_AREA * self.edge**2)

    def hand_share(self, place: complex, reach: float) -> float:
        """How much of the square within `reach` die edges of a place the hand covers."""
        around = self.around(self.hand, place, reach)
        return cv2.countNonZero(around) / around.size if around.size else 0.0

    def is_reached(self, place: complex) -> bool:
        """Whether a hand is close by, or something at the picture's border that may be fingertips."""
        rim = self.things.copy()
        rim[2:-2, 2:-2] = 0
        cv2.circle(rim, self.view.spot(place), round(1.2 * self.edge), (0,), -1)  # the die itself
        return bool(self.around(self.hand, place, 2.2).any() or self.around(rim, place, 2.2).any())

    def around(self, mask: Image, place: complex, reach: float) -> Image:
        (x, y), r = self.view.spot(place), round(reach * self.edge)
        return mask[max(0, y - r) : max(0, y + r + 1), max(0, x - r) : max(0, x + r + 1)]


def make_out(view: View, edge: float, dice: Sequence[complex] = ()) -> Scene:
    """`edge` is a die's, in the frame's pixels. Known `dice` never add up to a hand, however they huddle."""
    edge *= view.scale
    closed = cv2.morphologyEx(view.foreign, cv2.MORPH_CLOSE, _disc(0.3 * edge))
    things = cv2.morphologyEx(closed, cv2.MORPH_OPEN, _disc(0.45 * edge))
    bare = things.copy()
    for place in dice:
        cv2.circle(bare, view.spot(place), round(_DIE_RADIUS * edge), (0,), -1)
    bare = cv2.morphologyEx(bare, cv2.MORPH_OPEN, _disc(0.45 * edge))
    hand = _large(bare, edge)
    for part in parts(_large(things, edge)) if dice else ():
        if _width(part) >= _PALM_WIDTH * edge and cv2.countNonZero(part & bare) >= _REACHING_AREA * edge**2:
            outline = cv2.convexHull(cv2.findNonZero(part & bare))  # takes in the dice on a palm
            hand |= part & cv2.fillConvexPoly(np.zeros_like(part), outline, (1,))
    return Scene(view, things, hand, view.moving & things & (1 - widened(hand, edge)), edge)


class Restless:
    """Finds places where something never stops moving, such as a screen, so that they hold up no throw."""

    def __init__(self, view: View) -> None:
        self._since = np.zeros(view.moving.shape)
        self._until = np.full(view.moving.shape, -np.inf)

    def without(self, scene: Scene) -> Image:
        """What rolls in the scene, apart from those."""
        at = scene.view.at
        self._until[scene.hand > 0] = -np.inf
        if not scene.rolling.any():
            return scene.rolling
        near = widened(scene.rolling, 1.5 * scene.edge) > 0
        self._since[near & (self._until < at - _PAUSE)] = at
        self._until[near] = at
        return scene.rolling & (self._since > at - _RESTLESS)


def _large(mask: Image, edge: float) -> Image:
    count, labels, boxes, _ = cv2.connectedComponentsWithStats(mask)
    is_large = np.zeros(count, np.uint8)
    for label, (x, y, width, height, area) in enumerate(boxes[1:], 1):
        reaching = min(x, y, mask.shape[1] - x - width, mask.shape[0] - y - height) <= 1
        is_large[label] = area >= (_REACHING_AREA if reaching else HAND_AREA) * edge**2
    return is_large[np.asarray(labels, np.int32)]


def _width(mask: Image) -> float:
    return 2 * float(cv2.distanceTransform(mask, cv2.DIST_L2, 3).max())


def is_thin(mask: Image, edge: float) -> bool:
    """Too thin for a hand, as is the wall of a tray that has shifted."""
    return _width(mask) < 1.8 * edge


def parts(mask: Image) -> list[Image]:
    count, labels = cv2.connectedComponents(mask)
    return [(labels == label).astype(np.uint8) for label in range(1, count)]


def widened(mask: Image, by: float) -> Image:
    return cv2.dilate(mask, np.ones((2 * round(by) + 1,) * 2, np.uint8))


def _disc(width: float) -> Image:
    side = max(3, int(width) | 1)
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (side, side))
