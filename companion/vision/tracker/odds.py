"""The odds that a die was thrown: that its company was, and that it is no die that lay there before."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.vision.tracker.arrivals import Arrival, withdrawal
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.settings import SETTINGS, Clues
from companion.vision.tracker.tracks import Track

Company = dict[Track, Arrival]  # dice that arrived together

_ROLLED = 0.12  # seconds of rolling that leave no doubt


class Context(NamedTuple):
    missing: Sequence[Track]  # dice that have been lost from sight
    scenes: Sequence[Scene]
    cups: float  # the share of recent throws that did not roll
    lies_whole: bool  # the latest throw was likely, and the new dice may be part of it


class Verdict(NamedTuple):
    clues: Clues
    odds: float  # that its company was thrown
    lay: float  # that it lay on the table before, and was not thrown with them
    source: Track | None  # the die that it probably is, if it was not thrown


def weigh(new: Company, context: Context) -> dict[Track, Verdict]:
    verdicts: dict[Track, Verdict] = {}
    for company in _companies(new):
        claimed = [verdict.source for verdict in verdicts.values() if verdict.odds * (1 - verdict.lay) < 0.5]
        missing = [old for old in context.missing if old not in company and old not in claimed]
        knocks = _knocks(company, missing)
        sources = _sources(company, missing, knocks)
        clues = _clues(company, sources, context._replace(missing=missing))
        odds = 1 / (1 + math.exp(-np.dot(clues, SETTINGS.weights)))
        if not (
            context.lies_whole
            or any(each.rolling or each.covered_until > each.at - 1 for each in company.values())
        ):
            odds = min(odds, SETTINGS.unexplained)
        for track, knocked in zip(company, knocks.sum(0), strict=True):
            verdicts[track] = Verdict(
                clues, odds, max(float(knocked), _overlooked(track, company, context)), sources.get(track)
            )
    return verdicts


def _companies(new: Company) -> list[Company]:
    companies: list[Company] = []
    last = -math.inf
    for track, arrival in sorted(new.items(), key=lambda pair: pair[1].at):
        if arrival.at - last > SETTINGS.together:
            companies.append({})
        companies[-1][track], last = arrival, arrival.at
    return companies


def _clues(company: Company, sources: dict[Track, Track], context: Context) -> Clues:
    arrivals = company.values()
    began, pause = (
        statistics.median(each) for each in zip(*((a.began, a.pause) for a in arrivals), strict=True)
    )
    picked = (old.seen_at for old in context.missing if old.lost_to == "arm" and old.seen_at < began - 0.2)
    taken = max(picked, default=-math.inf)
    rolls = [min(arrival.rolling / _ROLLED, 1) for arrival in arrivals]
    uncovered = statistics.fmean(arrival.covered_until > arrival.at - 0.5 for arrival in arrivals) * (
        1 - max(rolls)
    )
    moved = [
        math.exp(min(old.seen_at - company[track].began, 0))
        for track, old in sources.items()
        if old.lost_to != "nothing"
    ]
    apart = (
        one.edges_from(other.place) * math.exp(-abs(company[one].at - company[other].at) / 0.25)
        for one in company
        for other in company
    )
    return Clues(
        always=1,
        rolled=statistics.fmean(rolls),
        any_rolled=max(rolls),
        clear=max(arrival.clear for arrival in arrivals) / 4,
        spread=min(max(apart) / 8, 1),
        same_faces=_coincidence(company, sources, context.missing) * (1 - max(rolls)),
        moved=(sum(moved) / len(company)) ** 2,
        just_taken=math.exp(taken - began),
        joins=context.lies_whole and not sources,
        uncovered=uncovered,
        strangers=uncovered * (len(sources) < len(company)) / math.sqrt(max(1, len(company) - len(sources))),
        brief=uncovered
        * math.exp(-((statistics.median(each.at - each.began for each in arrivals) / 0.5) ** 2)),
        slam=uncovered * min(pause / 0.5, 1) * (2 * context.cups - 1),
        withdrew=uncovered * withdrawal(context.scenes, taken, began + 0.1),
        pause=uncovered * min(pause / 0.5, 1),
        cups=uncovered * context.cups,
    )


def _overlooked(track: Track, company: Company, context: Context) -> float:
    """The odds that a die that did not roll had lain there unread, or hidden."""
    arrival, scene = company[track], context.scenes[-1]
    if arrival.rolling > _ROLLED:
        return 0
    if track.found_at - arrival.at > SETTINGS.furniture:
        return 0.98
    others = [track.edges_from(other.place) for other in company if other is not track]
    if min(others, default=math.inf) < SETTINGS.cup:
        return 0
    is_table = track.state == "resting" and scene.faces(scene.foreign | scene.shaded, track.place, 0.5) < 0.1
    slammed = others and statistics.median(each.pause for each in company.values()) > 0.4
    return 0.9 if is_table or slammed else 0


def _coincidence(company: Company, sources: dict[Track, Track], missing: Sequence[Track]) -> float:
    """If all show the faces of missing dice, how seldom a throw would: 1 for once in twenty."""
    faces, chance = [old.face for old in missing], 1.0
    for old in sources.values():
        chance *= len({*faces}) / 6
        faces.remove(old.face)
    return (len(sources) == len(company)) * min(-math.log(chance, 20), 1.5)


def _knocks(company: Company, missing: Sequence[Track]) -> np.ndarray:
    """The odds that each missing die (row) is each new one: dice are neither made nor lost."""
    start = min(arrival.at - arrival.pause for arrival in company.values())
    began = statistics.median(arrival.began for arrival in company.values())
    ratios = np.array(
        [
            [
                _knock_ratio(old, new, start) + _slide_ratio(old, new, its, began)
                for new, its in company.items()
            ]
            for old in missing
        ]
    )
    ratios = ratios.reshape(len(missing), len(company))
    free = np.ones_like(ratios)  # belief propagation: how far each new die is left free by the other old ones
    for _ in range(10):
        claims = ratios / (1 + (ratios * free).sum(1, keepdims=True) - ratios * free)
        free = 1 / (1 + claims.sum(0) - claims)
    return np.asarray(ratios * free / (1 + (ratios * free).sum(1, keepdims=True)))


def _knock_ratio(old: Track, new: Track, start: float) -> float:
    """How much likelier it is that `new` is `old`, struck, than that it was thrown and `old` picked up."""
    gap = start - old.seen_at
    if old.seen_at >= new.found_at or gap > 2 * SETTINGS.quickest or old.lost_to == "nothing":
        return 0
    covered = old.covered_at > start - 0.25  # or its place was seen bare before the throw
    prior = (60 if old.lost_to == "knock" else 15 * covered) / (
        1 + math.exp((gap / SETTINGS.quickest - 1) * 10)
    )
    if old.state == "hidden" and old.covered_at > new.found_at:  # it may well lie where it lay
        prior /= 100
    face = 1 + 20 * float(np.dot(old.faces, new.faces))
    return old.is_die * prior * face / (1 + math.pow(old.edges_from(new.place) / SETTINGS.knock, 2.5))


def _slide_ratio(old: Track, new: Track, arrival: Arrival, began: float) -> float:
    """Likewise for a die that was slid aside, and has been under the arm since well before the rest came."""
    slid = (
        not arrival.rolling and arrival.began < began - 0.6 and arrival.began - 1 < old.seen_at < new.found_at
    )
    return 2 * slid * float(np.dot(old.faces, new.faces))


def _sources(company: Company, missing: Sequence[Track], knocks: np.ndarray) -> dict[Track, Track]:
    """Pairs new dice with missing ones: the knocked, the nearby, then the latest to go with the same face."""
    pairs = [
        ((round(knocks[n, m], 1), old.edges_from(track.place) < 1, old.seen_at), old, track)
        for n, old in enumerate(missing)
        for m, track in enumerate(company)
        if knocks[n, m] > 0.4 or (old.face == track.face and old.seen_at < track.found_at)
    ]
    sources: dict[Track, Track] = {}
    for _, old, track in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if track not in sources and old not in sources.values():
            sources[track] = old
    return sources
