"""Looks back through the scenes to see how a die came to its place, and whose arm was about."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

import cv2

from companion.vision.tracker.scenes import Detection, Scene
from companion.vision.tracker.settings import SETTINGS

_ROLL = 0.6  # seconds before a die stops in which its rolling is sought
_LONGEST_FRAME = 0.17
_LOOK_BACK = 3.0
_BRIEFEST_ARM = 0.22  # a bunch of dice that rolls in over the border passes for an arm, but for less


@dataclass(frozen=True)
class Arrival:
    at: float
    began: float  # when the rolling started, or the arm came over the place
    rolling: float  # seconds for which something rolled near the place, with no arm over it
    clear: float  # edges from the place to the nearest arm as the die stopped
    covered_until: float  # when an arm last was over it
    pause: float  # the longest that this arm held still there
    path: complex  # from the place to where the rolling started


def last_moved(scenes: Sequence[Scene], seen: Detection) -> float:
    since = scenes[-1].at - _LOOK_BACK
    moves = (s.at for s in reversed(scenes) if s.at > since and s.faces(s.moving, seen.place, 0.5) > 0.08)
    return next(moves, since)


def arrival_at(scenes: Sequence[Scene], place: complex, at: float) -> Arrival:
    past = [scene for scene in scenes if at - _LOOK_BACK <= scene.at <= at]
    if past and all(scene.limb_area < SETTINGS.hand for scene in past if scene.at > at - 1.5):
        past = [replace(scene, armless=True) if scene.has_arm else scene for scene in past]
    rolls = [
        min(scene.at - before.at, _LONGEST_FRAME)
        for before, scene in pairwise(past)
        if scene.at > at - _ROLL
        and not (before.covers(place) or scene.covers(place))
        and scene.faces(scene.rolling & (1 - before.arms), place, 2.5) > 0.15
    ]
    rolling = sum(rolls[1:])  # anything that turns up moves once
    clear = min((scene.clearance(place) for scene in past[-2:]), default=0)
    runs = [list(run) for covered, run in groupby(past, lambda scene: scene.covers(place, 0.4)) if covered]
    cover = runs[-1] if runs else []
    until = cover[-1].at if cover else -math.inf
    if until > at - _ROLL and not rolling:
        stirs = [s.at for s in cover if s is cover[-1] or s.faces(s.moving & s.arms, place, 4) > 0.5]
        pause = max((later - earlier for earlier, later in pairwise([cover[0].at, *stirs])), default=0)
        return Arrival(at, cover[0].at, 0, clear, until, pause, 0)
    roll = [scene for scene in past if scene.has_rolling]
    breaks = [n for n in range(1, len(roll)) if roll[n].at - roll[n - 1].at > SETTINGS.quiet]
    roll = roll[max(breaks, default=0) :]
    if not roll or not rolling:
        return Arrival(at, at, rolling, clear, until, 0, 0)
    return Arrival(
        at, max(roll[0].at, at - 2 * _ROLL), rolling, clear, until, 0, roll[0].rolling_place - place
    )


def reach_during(scenes: Sequence[Scene], start: float, end: float) -> complex:
    """Points to the player whose arm moved most, and most lately."""
    during = [scene for scene in scenes if start <= scene.at <= end and scene.reach]
    if not during or during[-1].at - during[0].at < _BRIEFEST_ARM:
        return 0
    reaches = [scene.reach * math.exp(2 * (scene.at - end)) for scene in during]
    camps = (
        sum(other for other in reaches if (other / one).real > abs((other / one).imag)) for one in reaches
    )
    return max(camps, key=abs, default=0)


def withdrawal(scenes: Sequence[Scene], start: float, end: float) -> float:
    """How far the arm drew back between two times: 1 if it left the picture, 0 if it stayed."""
    areas = [cv2.countNonZero(scene.arms) for scene in scenes if start <= scene.at <= end]
    return 1 - min(areas) / (min(areas[0], areas[-1]) + 1) if len(areas) > 2 else 0
