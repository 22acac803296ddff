"""Looks back through the last scenes, to see how a die came to its place and whose arm was about."""

import math
import statistics
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from companion.vision.tracker import masks
from companion.vision.tracker.masks import Pixels, without
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.settings import ArrivalSettings


@dataclass(frozen=True)
class Arrival:
    at: float  # when the die stopped, or came into view
    began: float  # when the rolling started, or the arm came over the place
    rolling: float  # seconds for which something rolled near the place, with no arm over it
    clear: float  # edges from the place to the nearest arm as the die stopped
    covered_until: float  # when an arm last was over the place
    pause: float = 0  # the longest that this arm held still there
    buried: float = 0  # the share of a cup's width around the place that this arm filled
    path: complex = 0  # from the place to where the rolling started
    travel: float = 0  # seconds for which something of the die's colour travelled near the place


class History:
    """The scenes of the last few seconds of movement."""

    def __init__(self, settings: ArrivalSettings) -> None:
        self._settings = settings
        self.scenes: deque[Scene] = deque(maxlen=settings.scenes)

    @property
    def now(self) -> Scene:
        return self.scenes[-1]

    def add(self, scene: Scene) -> None:
        if self.scenes and self.now.at == scene.at:
            self.scenes.pop()
        if self.scenes and abs(math.log(scene.edge / self.now.edge)) > math.log(self._settings.other_size):
            # Arms are told by the size of a die, so the past must be looked at again.
            self.scenes = deque((replace(old, edge=scene.edge) for old in self.scenes), self.scenes.maxlen)
        self.scenes.append(scene)

    def between(self, start: float, end: float) -> list[Scene]:
        return [scene for scene in self.scenes if start <= scene.at <= end]

    def last_movement(self, place: complex) -> float:
        """When something last moved at a place, or the furthest that is looked back."""
        settings = self._settings
        earliest = self.now.at - settings.look_back
        for scene in reversed(self.between(earliest, math.inf)):
            if scene.area_near(scene.moving, place, settings.at_the_place) > settings.least_movement:
                return scene.at
        return earliest

    def arrival(self, place: complex, at: float) -> Arrival:
        """How a die came that stopped there and then: rolling, from under an arm, or from nowhere."""
        settings = self._settings
        past = self._with_hindsight(self.between(at - settings.look_back, at), at)
        rolling = self._seconds_rolling(past, place, at)
        clear = min((scene.clearance(place) for scene in past[-2:]), default=0)
        cover = self._last_cover(past, place)
        covered_until = cover[-1].at if cover else -math.inf
        if rolling and (roll := self._last_roll(past)):
            began = max(roll[0].at, at - settings.longest_roll)
            origin = roll[0].place_of(masks.middle(roll[0].rolling))
            return Arrival(at, began, rolling, clear, covered_until, path=origin - place)
        if not rolling and covered_until > at - settings.roll:
            pause = self._longest_pause(cover, place)
            buried = statistics.median(
                scene.around(scene.arms, place, settings.cup_radius).mean() for scene in cover
            )
            return Arrival(at, cover[0].at, 0, clear, covered_until, pause, float(buried))
        return Arrival(at, at, rolling, clear, covered_until)

    def travel(self, place: complex, at: float, of_its_colour: Callable[[Pixels], Pixels]) -> float:
        """Seconds for which something of a die's colour travelled near its place, just before it stopped.

        This needs no guess about arms, so it also sees a die that rolls among fingers or in their shadow.
        Where a die travels, its colour comes at one spot and goes at another. Where one is uncovered, it only
        comes.
        """
        settings = self._settings
        sightings = []
        for scene in self.between(at - settings.roll, at):
            if (near := scene.around(scene.foreground, place, settings.rolling_near)).size:
                sightings.append(
                    (scene, near & of_its_colour(scene.around(scene.colour, place, settings.rolling_near)))
                )
        seconds = 0.0
        for (before, old), (scene, new) in pairwise(sightings):
            if old.shape == new.shape:
                came = scene.area(without(new, masks.widened(old, 1)))
                went = scene.area(without(old, masks.widened(new, 1)))
                if min(came, went) > settings.least_travel:
                    seconds += min(scene.at - before.at, settings.longest_frame)
        return seconds

    def reach(self, start: float, end: float) -> complex:
        """Points to the player whose arm moved most, and most lately, between two times."""
        during = [scene for scene in self.between(start, end) if scene.reach]
        if not during or during[-1].at - during[0].at < self._settings.briefest_arm:
            return 0
        reaches = [scene.reach * math.exp((scene.at - end) / self._settings.reach_fades) for scene in during]
        # Two players' arms must not be averaged, so only reaches within 45 degrees of one are added to it.
        sums = [sum(other for other in reaches if _is_alongside(one, other)) for one in reaches]
        return max(sums, key=abs)

    def withdrawal(self, start: float, end: float) -> float:
        """How far the arm drew back between two times: 1 if it left the picture, 0 if it stayed."""
        areas = [scene.area(scene.arms) for scene in self.between(start, end)]
        if len(areas) <= 2:
            return 0
        at_the_ends = min(areas[0], areas[-1])
        return 1 - min(areas) / at_the_ends if at_the_ends else 1

    def _with_hindsight(self, past: list[Scene], at: float) -> list[Scene]:
        """Dice that roll in over the border in a bunch pass for fingers, but never grow into a hand."""
        recent = [scene for scene in past if scene.at > at - self._settings.hand_seen_within]
        if any(scene.limb_area >= self._settings.hand for scene in recent):
            return past
        return [replace(scene, is_armless=True) if scene.has_arm else scene for scene in past]

    def _seconds_rolling(self, past: list[Scene], place: complex, at: float) -> float:
        settings = self._settings
        steps = []
        for before, scene in pairwise(past):
            if scene.at <= at - settings.roll or before.covers(place) or scene.covers(place):
                continue
            rolling = without(scene.rolling, before.arms)
            if scene.area_near(rolling, place, settings.rolling_near) > scene.settings.least_rolling:
                steps.append(min(scene.at - before.at, settings.longest_frame))
        return sum(steps[1:])  # even what turns up from nowhere moves once

    def _last_roll(self, past: list[Scene]) -> list[Scene]:
        roll: list[Scene] = []
        for scene in past:
            if scene.has_rolling:
                if roll and scene.at - roll[-1].at > self._settings.break_in_a_roll:
                    roll = []
                roll.append(scene)
        return roll

    def _last_cover(self, past: list[Scene], place: complex) -> list[Scene]:
        """The last unbroken run of scenes with an arm over a place."""
        last: list[Scene] = []
        for is_covered, run in groupby(
            past, lambda scene: scene.has_arm_near(place, self._settings.right_over)
        ):
            if is_covered:
                last = list(run)
        return last

    def _longest_pause(self, cover: list[Scene], place: complex) -> float:
        settings = self._settings
        stirs = [
            scene.at
            for scene in cover
            if scene.area_near(scene.moving & scene.arms, place, settings.hand_reach) > settings.least_stir
        ]
        return max(later - earlier for earlier, later in pairwise([cover[0].at, *stirs, cover[-1].at]))


def _is_alongside(one: complex, other: complex) -> bool:
    turn = other / one
    return turn.real > abs(turn.imag)
