"""The odds that a die was thrown: that its company was, and that it is no die that lay there before."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from companion.vision.tracker.clues import Company, Context, lying_clues, move_clues, throw_clues
from companion.vision.tracker.settings import SETTINGS, MoveClues, ThrowClues
from companion.vision.tracker.tracks import Track

Floats = NDArray[np.float64]

_UNREAD = 0.98  # the odds that a die lay there, if it was found only long after it last moved


class Weighing(NamedTuple):
    """All the clues about one company. The weights are fitted to these."""

    dice: list[Track]
    throw: ThrowClues
    moves: Floats  # `MoveClues` by missing die and new die; all 0 where the one cannot be the other
    lying: Floats  # `LyingClues` by new die


class Verdict(NamedTuple):
    weighing: Weighing
    odds: float  # that its company was thrown
    lay: float  # that it lay on the table before, and was not thrown with them
    source: Track | None  # the die that it probably is, if it was not thrown


def weigh(new: Company, context: Context) -> dict[Track, Verdict]:
    verdicts: dict[Track, Verdict] = {}
    for company in _companies(new):
        claimed = [verdict.source for verdict in verdicts.values() if verdict.odds * (1 - verdict.lay) < 0.5]
        missing = [old for old in context.missing if old not in company and old not in claimed]
        moves = np.zeros((len(missing), len(company), len(MoveClues._fields)))
        for n, old in enumerate(missing):
            for m, track in enumerate(company):
                moves[n, m] = move_clues(old, track, company) or 0
        lying = np.array([lying_clues(track, company) for track in company], float)
        same, lay = matched(moves, lying, SETTINGS.move, SETTINGS.lying)
        sources = _sources(company, missing, same)
        clues = throw_clues(company, sources, context._replace(missing=missing))
        odds = 1 / (1 + math.exp(-np.dot(clues, SETTINGS.throw)))
        seen_to_come = any(each.rolling or each.covered_until > each.at - 1 for each in company.values())
        if not (context.lies_whole or seen_to_come):
            odds = min(odds, SETTINGS.unexplained)
        weighing = Weighing(list(company), clues, moves, lying)
        for (track, arrival), its in zip(company.items(), lay.tolist(), strict=True):
            unread = not arrival.rolling and track.found_at - arrival.at > SETTINGS.furniture
            verdicts[track] = Verdict(weighing, odds, max(its, _UNREAD * unread), sources.get(track))
    return verdicts


def matched(moves: Floats, lying: Floats, by_move: ArrayLike, by_lying: ArrayLike) -> tuple[Floats, Floats]:
    """The odds that each missing die (row) is each new one, and that each new one lay there before.

    Dice are neither made nor lost, so a missing die is at most one new one. Belief propagation shares it out.
    """
    overlooked = np.exp(lying @ np.asarray(by_lying))
    ratios = moves[..., 0] * np.exp(moves @ np.asarray(by_move)) / (1 + overlooked[..., None, :])
    free = np.ones_like(ratios)  # how far each new die is left free by the other missing ones
    for _ in range(8):
        claims = ratios / (1 + (ratios * free).sum(-1, keepdims=True) - ratios * free)
        free = 1 / (1 + claims.sum(-2, keepdims=True) - claims)
    unclaimed = 1 / (1 + claims.sum(-2))
    return claims * unclaimed[..., None, :], 1 - unclaimed / (1 + overlooked)


def _companies(new: Company) -> list[Company]:
    companies: list[Company] = []
    last = -math.inf
    for track, arrival in sorted(new.items(), key=lambda pair: pair[1].at):
        if arrival.at - last > SETTINGS.together:
            companies.append({})
        companies[-1][track], last = arrival, arrival.at
    return companies


def _sources(company: Company, missing: Sequence[Track], same: Floats) -> dict[Track, Track]:
    """Pairs new dice with missing ones: the knocked, the nearby, then the latest to go with the same face."""
    pairs = [
        ((round(same[n, m], 1), old.edges_from(track.place) < 1, old.seen_at), old, track)
        for n, old in enumerate(missing)
        for m, track in enumerate(company)
        if same[n, m] > 0.4 or (old.face == track.face and old.seen_at < track.found_at)
    ]
    sources: dict[Track, Track] = {}
    for _, old, track in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if track not in sources and old not in sources.values():
            sources[track] = old
    return sources
