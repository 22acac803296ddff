"""One moment at the table: where arms are, what rolls, and which dice lie there."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from companion.vision.results import Die
from companion.vision.tracker.pose import Pixels, Pose
from companion.vision.tracker.settings import SETTINGS

_DIE_RADIUS = 0.95  # edges; takes in a die's sides too


@dataclass(frozen=True)
class Detection:
    """A die that still looks as it did when it was read."""

    die: Die
    place: complex
    read_at: float
    missed: bool = False  # by the latest reading
    kept: bool = False  # it lies in the outlined place for kept dice


@dataclass(frozen=True)
class Scene:
    """The masks are small pictures. Arms are told from dice by size alone, so gloves and cups count."""

    at: float  # when the picture last changed
    pose: Pose
    scale: float  # mask pixels to one of the frame's
    edge: float  # of a die, in the frame's pixels
    foreign: Pixels  # neither the table nor a shadow on it
    shaded: Pixels  # a shadow, or something of the table's colour
    moving: Pixels
    dice: tuple[Detection, ...]
    corner: complex = 0  # of the masks, in the frame
    armless: bool = False  # hindsight says that what looked like fingers was dice and their shadows

    @property
    def unit(self) -> float:
        """A die's edge in mask pixels."""
        return self.edge * self.scale

    @cached_property
    def dice_mask(self) -> Pixels:
        return self._discs(self.dice)

    @cached_property
    def things(self) -> Pixels:
        """All that is foreign, but for specks, lines and the known dice."""
        closed = cv2.morphologyEx(self.foreign, cv2.MORPH_CLOSE, _disc(0.3 * self.unit))
        return cv2.morphologyEx(closed & (1 - self.dice_mask), cv2.MORPH_OPEN, _disc(0.45 * self.unit))

    @cached_property
    def arms(self) -> Pixels:
        arms = np.zeros_like(self.foreign)
        if self.armless or cv2.countNonZero(self.things) < SETTINGS.fingers * self.unit**2:
            return arms
        for outline in cv2.findContours(self.things, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(outline) >= SETTINGS.fingers * self.unit**2:
                part: Pixels = cv2.drawContours(np.zeros_like(arms), [outline], 0, (1,), -1)
                if self._limbs[part > 0].any() or _width(part & self.things) >= SETTINGS.palm * self.unit:
                    arms |= part & (self.things | self.dice_mask)
        return arms

    @cached_property
    def _limbs(self) -> Pixels:
        """Numbers all that reaches in over the border, also through parts that look like shadow."""
        other: Pixels = cv2.morphologyEx(self.shaded + self.foreign, cv2.MORPH_CLOSE, _disc(0.6 * self.unit))
        solid: Pixels = cv2.morphologyEx(other, cv2.MORPH_OPEN, _disc(self.unit))
        count, found = cv2.connectedComponents(solid + self.things)
        labels, numbers = np.asarray(found, np.int32), np.zeros(count, np.uint8)
        reaching = labels[_rim(labels.shape) > 0]
        numbers[reaching] = reaching
        return np.asarray(numbers.take(labels))

    @property
    def limb_area(self) -> float:
        """In die faces."""
        return int(np.count_nonzero(self._limbs | self.arms)) / self.unit**2 if self.has_arm else 0

    @cached_property
    def has_arm(self) -> bool:
        return cv2.countNonZero(self.arms) > 0

    @cached_property
    def loose(self) -> Pixels:
        """Things that no arm holds."""
        return self.things & self._beyond_arms

    @cached_property
    def rolling(self) -> Pixels:
        just_read = self._discs([seen for seen in self.dice if seen.read_at >= self.at])  # perhaps in passing
        return (self.things | just_read & self.foreign) & self._beyond_arms & self.moving

    @cached_property
    def _beyond_arms(self) -> Pixels:
        return 1 - (widened(self.arms, 0.5 * self.unit) if self.has_arm else self.arms)

    @cached_property
    def has_rolling(self) -> bool:
        return cv2.countNonZero(self.rolling) >= max(2, 0.15 * self.unit**2)

    @cached_property
    def reach(self) -> complex:
        """Points to whoever moves an arm, from the picture's middle; the more movement, the longer."""
        if not self.has_arm:
            return 0
        moved = np.bincount(self._limbs[(self.moving & self.arms) > 0], minlength=2)[1:]
        if not moved.any():
            return 0
        arm = (self._limbs == moved.argmax() + 1).astype(np.uint8)
        if np.count_nonzero(arm & self.arms & _rim(arm.shape)) > 6 * self.unit:  # then do without its shadow
            arm &= self.arms
        border, size = _middle(arm & _rim(arm.shape)), complex(*arm.shape[::-1])
        along = border - _middle(arm)
        player = border - size / 2 + along / (abs(along) + self.unit) * SETTINGS.arm_length * size.real
        return cmath.rect(math.sqrt(moved.max()) * abs(along), cmath.phase(player))

    @property
    def rolling_place(self) -> complex:
        return self.pose.place(_middle(self.rolling) / self.scale + self.corner)

    def is_at_edge(self, place: complex) -> bool:
        (x, y), (height, width) = self._spot(place), self.foreign.shape
        return bool(min(x, y, width - x, height - y) < self.unit)

    def clearance(self, place: complex) -> float:
        """Edges from a place to the nearest arm, up to 4."""
        return next((edges - 1 for edges in range(1, 5) if self.covers(place, edges)), 4)

    def around(self, mask: Pixels, place: complex, edges: float) -> Pixels:
        (x, y), r = self._spot(place), max(1, round(edges * self.unit))
        return mask[max(0, y - r) : max(0, y + r + 1), max(0, x - r) : max(0, x + r + 1)]

    def faces(self, mask: Pixels, place: complex, edges: float) -> float:
        """The area of a mask within so many edges of a place, in die faces."""
        return int(np.count_nonzero(self.around(mask, place, edges))) / self.unit**2

    def covers(self, place: complex, edges: float = 0.8) -> bool:
        return self.has_arm and bool(self.around(self.arms, place, edges).any())

    def may_hide(self, place: complex) -> bool:
        """Whether an arm is over a place, or a shade that may be one."""
        shaded = self.faces(self.shaded, place, 0.3) > 0.3
        return self.covers(place) or (shaded and bool(self.around(self._limbs, place, 0.3).all()))

    def _discs(self, dice: Iterable[Detection]) -> Pixels:
        mask = np.zeros_like(self.foreign)
        for seen in dice:
            cv2.circle(
                mask, self._spot(seen.place), round(_DIE_RADIUS * seen.die.edge * self.scale), (1,), -1
            )
        return mask

    def _spot(self, place: complex) -> tuple[int, int]:
        point = (self.pose.point(place) - self.corner) * self.scale
        return int(point.real), int(point.imag)


def side_of(direction: complex) -> float | None:
    """Degrees clockwise from the top of the picture."""
    return math.degrees(math.atan2(direction.real, -direction.imag)) % 360 if direction else None


def widened(mask: Pixels, by: float) -> Pixels:
    return cv2.dilate(mask, np.ones((2 * round(by) + 1,) * 2, np.uint8))


def _middle(mask: Pixels) -> complex:
    moments = cv2.moments(mask, binaryImage=True)
    return complex(moments["m10"], moments["m01"]) / moments["m00"]


def _width(mask: Pixels) -> float:
    return 2 * float(cv2.distanceTransform(mask, cv2.DIST_L2, 3).max())


@cache
def _rim(shape: tuple[int, ...]) -> Pixels:
    rim = np.ones(shape, np.uint8)
    rim[3:-3, 3:-3] = 0
    return rim


def _disc(width: float) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (max(3, int(width) | 1),) * 2)
