"""One moment at the table: where arms are, what rolls, and which dice lie there."""

import cmath
import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.results import Die
from companion.vision.tracker import masks
from companion.vision.tracker.masks import Pixels, as_mask, without
from companion.vision.tracker.pose import Pose
from companion.vision.tracker.settings import SceneSettings


@dataclass(frozen=True)
class Detection:
    """A die that still looks as it did when it was read."""

    die: Die
    place: complex
    read_at: float
    likeness: float = 0.0  # to the background at its place
    is_starting_die: bool = False  # it lay there in the first frame
    is_kept: bool = False  # it lies in the outlined place for kept dice
    was_overlooked: bool = False  # by the latest reading


@dataclass(frozen=True)
class Scene:
    """Arms are told from dice by size alone, so gloves and cups count. Areas are in die faces."""

    settings: SceneSettings
    at: float  # when the picture last changed
    read_at: float  # when the reader last ran
    pose: Pose
    corner: complex  # of the masks, in the frame
    scale: float  # mask pixels to one of the frame's
    edge: float  # of a die, in the frame's pixels
    colour: Pixels  # the picture, as small as the masks, which are those of a `View`
    foreground: Pixels
    shaded: Pixels
    ghosts: Pixels
    moving: Pixels
    dice: tuple[Detection, ...]
    is_armless: bool = False  # hindsight says that what looked like fingers was dice and their shadows

    @cached_property
    def unit(self) -> float:
        """A die's edge in mask pixels."""
        return self.edge * self.scale

    @cached_property
    def dice_mask(self) -> Pixels:
        return self.discs(self.dice)

    @cached_property
    def things(self) -> Pixels:
        """The foreground, but for specks, lines and the known dice."""
        whole = masks.closed(self.foreground, self.settings.crack * self.unit)
        return masks.opened(without(whole, self.dice_mask), self.settings.speck * self.unit)

    @cached_property
    def arms(self) -> Pixels:
        """Large things that reach in over the border or are as wide as a palm, with any dice in them."""
        arms = np.zeros_like(self.foreground)
        if self.is_armless or self.area(self.things) < self.settings.fingers:
            return arms
        for contour in cv2.findContours(self.things, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            if cv2.contourArea(contour) < self.settings.fingers * self.unit**2:
                continue
            part: Pixels = cv2.drawContours(np.zeros_like(arms), [contour], 0, (1,), -1)
            reaches_in = masks.count(cv2.copyTo(self._limbs, part)) > 0
            if reaches_in or masks.widest(part & self.things) >= self.settings.palm * self.unit:
                arms |= part & (self.things | self.dice_mask)
        return arms

    @cached_property
    def has_arm(self) -> bool:
        return masks.count(self.arms) > 0

    @cached_property
    def limb_area(self) -> float:
        """Of the arms with their shadows."""
        return self.area(self._limbs | self.arms) if self.has_arm else 0

    @cached_property
    def loose(self) -> Pixels:
        """Things that no arm holds."""
        return without(self.things, self._near_arms)

    @cached_property
    def die_sized(self) -> Pixels:
        """Loose things that are wide enough to be dice which have not been read."""
        return masks.opened(self.loose, self.settings.die_sized * self.unit)

    @cached_property
    def rolling(self) -> Pixels:
        """Loose things that move. A die that has only just been read may be one, read in passing."""
        just_read = self.discs(seen for seen in self.dice if seen.read_at >= self.at)
        return without(self.things | (just_read & self.foreground), self._near_arms) & self.moving

    @cached_property
    def has_rolling(self) -> bool:
        pixels = masks.count(self.rolling)
        return pixels > 1 and pixels >= self.settings.least_rolling * self.unit**2

    @cached_property
    def reach(self) -> complex:
        """Points from the picture's middle to whoever moves an arm. The more movement, the longer it is."""
        if not self.has_arm:
            return 0
        moved_by_limb = np.bincount(self._limbs[(self.moving & self.arms) > 0], minlength=2)[1:]
        if not moved_by_limb.any():
            return 0
        arm = as_mask(self._limbs == moved_by_limb.argmax() + 1)
        if masks.count(arm & self.arms & self._rim) > self.settings.arm_at_border * self.unit:
            arm &= self.arms  # enough of it crosses the border to do without its shadow
        height, width = arm.shape
        crossing = masks.middle(arm & self._rim)
        along = crossing - masks.middle(arm)
        shoulder = crossing + along / (abs(along) + self.unit) * self.settings.arm_length * width
        direction = cmath.phase(shoulder - complex(width, height) / 2)
        return cmath.rect(math.sqrt(moved_by_limb.max()) * abs(along), direction)

    def place_of(self, mask_point: complex) -> complex:
        return self.pose.place(mask_point / self.scale + self.corner)

    def area(self, mask: Pixels) -> float:
        return masks.count(mask) / self.unit**2

    def around(self, mask: Pixels, place: complex, edges: float) -> Pixels:
        """The square of a mask that lies within so many edges of a place."""
        x, y = self._pixel(place)
        reach = max(1, round(edges * self.unit))
        return mask[max(0, y - reach) : max(0, y + reach + 1), max(0, x - reach) : max(0, x + reach + 1)]

    def area_near(self, mask: Pixels, place: complex, edges: float) -> float:
        return int(np.count_nonzero(self.around(mask, place, edges))) / self.unit**2

    def has_arm_near(self, place: complex, edges: float) -> bool:
        return self.has_arm and self.area_near(self.arms, place, edges) > 0

    def covers(self, place: complex) -> bool:
        return self.has_arm_near(place, self.settings.over)

    def touches(self, place: complex) -> bool:
        """Whether an arm is so near to a die that it may hide pips."""
        return self.has_arm_near(place, self.settings.touching)

    def holds(self, place: complex) -> bool:
        """Whether a die is on a palm, or among fingers."""
        if not self.has_arm:
            return False
        near = self.around(self.arms, place, self.settings.holding)
        return bool(np.count_nonzero(near) > self.settings.held_share * near.size)

    def may_hide(self, place: complex) -> bool:
        """Whether an arm is over a place, or a shade that reaches in over the border and so may be one."""
        if self.covers(place):
            return True
        shaded = self.around(self.shaded, place, self.settings.die_middle)
        if np.count_nonzero(shaded) <= shaded.size / 2:
            return False
        return bool(self.around(self._limbs, place, self.settings.die_middle).all())

    def clearance(self, place: complex) -> int:
        """Whole edges from a place to the nearest arm, up to the most that matters."""
        for edges in range(self.settings.clear):
            if self.has_arm_near(place, edges + 1):
                return edges
        return self.settings.clear

    def is_at_edge(self, place: complex) -> bool:
        x, y = self._pixel(place)
        height, width = self.foreground.shape
        return bool(min(x, y, width - x, height - y) < self.unit)

    def discs(self, dice: Iterable[Detection]) -> Pixels:
        mask = np.zeros_like(self.foreground)
        for seen in dice:
            radius = round(self.settings.die_radius * seen.die.edge * self.scale)
            cv2.circle(mask, self._pixel(seen.place), radius, (1,), -1)
        return mask

    @cached_property
    def _limbs(self) -> Pixels:
        """Gives a number to each thing that reaches in over the border, even if through a shadow.

        The rest is 0.
        """
        differing = masks.closed(self.shaded | self.foreground, self.settings.limb_crack * self.unit)
        count, parts = masks.parts(masks.opened(differing, self.unit) | self.things)
        reaching = parts[self._rim > 0]
        numbers = np.zeros(count, np.uint8)
        numbers[reaching] = reaching
        return np.asarray(numbers.take(parts))

    @cached_property
    def _near_arms(self) -> Pixels:
        return masks.widened(self.arms, self.settings.arm_margin * self.unit) if self.has_arm else self.arms

    @property
    def _rim(self) -> Pixels:
        return masks.rim(self.foreground.shape, self.settings.border)

    def _pixel(self, place: complex) -> tuple[int, int]:
        point = (self.pose.point(place) - self.corner) * self.scale
        return int(point.real), int(point.imag)
