"""The odds that a die was thrown: a logistic model of clues, less the odds that it is a knocked die."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.vision.tracker.arrivals import Arrival, withdrawal
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.settings import SETTINGS, Clues
from companion.vision.tracker.tracks import Track

_TOGETHER = 0.8  # seconds within which dice arrive in company
_ROLLED = 0.15  # seconds of rolling that leave no doubt


class Verdict(NamedTuple):
    clues: Clues
    knocked: float  # the odds that it is a die that lay there before, and was struck or pushed just now
    source: Track | None  # the die that it probably is, if it was not thrown

    @property
    def thrown(self) -> float:
        return (1 - self.knocked) / (1 + math.exp(-np.dot(self.clues, SETTINGS.weights)))


def weigh(
    new: dict[Track, Arrival], missing: Sequence[Track], scenes: Sequence[Scene], cups: float
) -> dict[Track, Verdict]:
    """`missing` dice have been lost from sight. `cups` is the share of late throws that did not roll."""
    knocks = _knocks(new, missing)
    sources = _sources(new, missing, knocks)
    verdicts = {}
    for track, arrival in new.items():
        company = {other: its for other, its in new.items() if abs(its.at - arrival.at) < _TOGETHER}
        began = min(its.began for its in company.values())
        taken = max(
            (
                old.seen_at
                for old in missing
                if old.seen_at < arrival.at and old.lost_to == "arm" and old not in new
            ),
            default=-math.inf,
        )
        rolled = statistics.fmean(min(its.rolling / _ROLLED, 1) for its in company.values())
        uncovered = float(arrival.depth > 0) * (1 - rolled)
        source, matched = sources.get(track), [other in sources for other in company]
        clues = Clues(
            always=1,
            rolled=min(arrival.rolling / _ROLLED, 1),
            company_rolled=rolled,
            any_rolled=max(min(its.rolling / _ROLLED, 1) for its in company.values()),
            spread=min(
                max(
                    track.edges_from(other.place)
                    for other, its in company.items()
                    if abs(its.at - arrival.at) < 0.35
                )
                / 8,
                1,
            ),
            clear=arrival.clear / 4,
            company=math.log(len(company)),
            early=min(max(statistics.median(its.began for its in new.values()) - arrival.at, 0), 0.5),
            moved=math.exp(min(source.seen_at - arrival.began, 0)) if source else 0,
            same_faces=all(matched) * math.sqrt(len(company)) * (1 - rolled),
            just_taken=math.exp(min(taken - began, 0)),
            uncovered=uncovered,
            withdrew=(1 - rolled) * withdrawal(scenes, taken, began + 0.1),
            pause=uncovered * min(statistics.median(its.pause for its in company.values()), 0.5),
            depth=uncovered * min(statistics.median(its.depth for its in company.values()) / 3, 1),
            cups=uncovered * cups,
            doubtful=1 - track.is_die,
        )
        verdicts[track] = Verdict(clues, min(1, sum(knocks.get((old, track), 0) for old in missing)), source)
    return verdicts


def _knocks(new: dict[Track, Arrival], missing: Sequence[Track]) -> dict[tuple[Track, Track], float]:
    """Dice are neither made nor lost: one that went while the new ones came is probably among them."""
    odds: dict[tuple[Track, Track], float] = {}
    for old in missing:
        prior = {"knock": 10, "arm": 1, "nothing": 0}[old.lost_to] * old.is_die
        ratios = {
            track: prior
            * (0.05 if old.state == "hidden" and old.covered_at > track.found_at else 1)
            * (3 + 45 * float(np.dot(old.faces, track.faces)))
            * math.exp(-old.edges_from(track.place) / SETTINGS.knock)
            for track, arrival in new.items()
            if arrival.began - 0.3 < old.seen_at < track.found_at
        }
        odds |= {(old, track): ratio / (1 + sum(ratios.values())) for track, ratio in ratios.items()}
    return odds


def _sources(
    new: dict[Track, Arrival], missing: Sequence[Track], knocks: dict[tuple[Track, Track], float]
) -> dict[Track, Track]:
    """Pairs new dice with missing ones: the knocked first, then the latest to go with the same face."""
    pairs = [
        (old, track)
        for old in missing
        for track in new
        if knocks.get((old, track), 0) > 0.3 or (old.face == track.face and old.seen_at < track.found_at)
    ]
    sources: dict[Track, Track] = {}
    for old, track in sorted(pairs, key=lambda pair: (-knocks.get(pair, 0), -pair[0].seen_at)):
        if track not in sources and old not in sources.values():
            sources[track] = old
    return sources
