"""Measures what tells a thrown die from one that lay there, or was slid, set down or knocked."""

import math
import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from companion.vision.tracker.arrivals import Arrival, withdrawal
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.settings import SETTINGS, LyingClues, MoveClues, ThrowClues
from companion.vision.tracker.tracks import Track

Company = dict[Track, Arrival]  # dice that arrived together

_ROLLED = 0.12  # seconds of rolling that leave no doubt
_LONGEST_MOVE = 4.0  # seconds between losing a die and finding it moved


class Context(NamedTuple):
    missing: Sequence[Track]  # dice that have been lost from sight
    scenes: Sequence[Scene]
    cups: float  # the share of recent throws that did not roll
    lies_whole: bool  # the latest throw was likely, and the new dice may be part of it


def throw_clues(company: Company, sources: dict[Track, Track], context: Context) -> ThrowClues:
    """`sources` has the missing die that each new one would be, if there was no throw."""
    arrivals, (began, stopped, pause) = company.values(), _median_times(company)
    picked = (old.seen_at for old in context.missing if old.lost_to == "arm" and old.seen_at < began - 0.2)
    rolls = [_rolled(arrival) for arrival in arrivals]
    uncovered = statistics.fmean(each.covered_until > each.at - 0.5 for each in arrivals) * (1 - max(rolls))
    held_still = uncovered * min(pause / 0.5, 1)
    moved = sum(
        math.exp(min(old.seen_at - company[track].began, 0))
        for track, old in sources.items()
        if old.lost_to != "nothing"
    )
    room = statistics.fmean(min(_nearest(track, company), 4) for track in company)
    return ThrowClues(
        always=1,
        rolled=statistics.fmean(rolls),
        clear=max(arrival.clear for arrival in arrivals) / 4,
        single=1 / len(company),
        room=room / 4,
        packed=0 < room < 1.6,
        stayed=statistics.fmean(
            track.state == "resting" or track.seen_at - track.still_since > SETTINGS.quiet
            for track in company
        ),
        joins=context.lies_whole and not sources,
        known_faces={track.face for track in company} <= {old.face for old in context.missing},
        same_faces=_coincidence(company, sources, context.missing) * (1 - max(rolls)),
        moved=(moved / len(company)) ** 2,
        uncovered=uncovered,
        brief=uncovered * math.exp(-(((stopped - began) / 0.5) ** 2)),
        withdrew=uncovered * withdrawal(context.scenes, max(picked, default=-math.inf), began + 0.1),
        pause=held_still,
        slam=held_still * (2 * context.cups - 1),
        cups=uncovered * context.cups,
    )


def move_clues(old: Track, new: Track, company: Company) -> MoveClues | None:
    """None if `new` cannot be `old`: both were in view at once, or nothing was near to move it."""
    arrival, start = company[new], min(each.at - each.pause for each in company.values())
    if not start - _LONGEST_MOVE < old.seen_at < new.found_at or old.lost_to == "nothing":
        return None
    edges, same_face = old.edges_from(new.place), float(np.dot(old.faces, new.faces))
    seconds = max(arrival.at - old.seen_at, SETTINGS.glance)
    back, move = sum(each.path for each in company.values()), new.place - old.place
    return MoveClues(
        always=1,
        far=math.log1p(edges),
        alike=same_face * math.exp(-edges / 2),
        onward=-math.cos(np.angle(move / back)) * min(edges / 3, 1) if back else 0,
        rolling=min(arrival.rolling, 0.5),
        took=min(seconds, 2),
        speed=min(edges / seconds / 20, 3),
        left_early=min(max(start - old.seen_at, 0), 2),
        hidden=old.covered_at > start - 0.25,
        gone=old.state == "gone",
        doubtful=1 - old.is_die,
    )


def lying_clues(track: Track, company: Company) -> LyingClues:
    arrival, (began, stopped, pause) = company[track], _median_times(company)
    still = 1 - _rolled(arrival)
    apart = still * (_nearest(track, company) > SETTINGS.cup)
    return LyingClues(
        always=1,
        apart=apart,
        beside_a_cup=apart * (pause > 0.4),
        stopped_early=min(max(stopped - arrival.at, 0), 1),
        covered_early=still * min(max(began - arrival.began, 0), 2),
    )


def _median_times(company: Company) -> list[float]:
    """When its dice began to come, when they stopped, and how long the arm held still over them."""
    times = [(arrival.began, arrival.at, arrival.pause) for arrival in company.values()]
    return [statistics.median(column) for column in zip(*times, strict=True)]


def _rolled(arrival: Arrival) -> float:
    return min(arrival.rolling / _ROLLED, 1)


def _nearest(track: Track, company: Company) -> float:
    """Edges to another die of the company; 0 for a single die."""
    return min((track.edges_from(other.place) for other in company if other is not track), default=0)


def _coincidence(company: Company, sources: dict[Track, Track], missing: Sequence[Track]) -> float:
    """If all show the faces of missing dice, how seldom a throw would: 1 for once in twenty."""
    faces, chance = [old.face for old in missing], 1.0
    for old in sources.values():
        chance *= len({*faces}) / 6
        faces.remove(old.face)
    return (len(sources) == len(company)) * min(-math.log(chance, 20), 1.5)
