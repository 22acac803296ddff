"""The probability that a die was thrown: that its group was, and that it is no die that lay there before."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from companion.vision.tracker import association
from companion.vision.tracker.arrivals import Arrival
from companion.vision.tracker.association import Floats
from companion.vision.tracker.features import Context, Group, MoveFeatures, ThrowFeatures
from companion.vision.tracker.settings import Settings
from companion.vision.tracker.track import Track
from companion.vision.tracker.weights import Weights


class Judgement(NamedTuple):
    """What was measured of one group, which is what the weights are fitted to, and what follows from it."""

    throw_features: ThrowFeatures
    move_features: Floats  # (missing dice, new dice, features); all 0 where the one cannot be the other
    lying_features: Floats  # (new dice, features)
    thrown: float  # the probability that the group was
    lay_before: dict[Track, float]  # for each of its dice, the probability that it was not thrown with them
    sources: dict[Track, Track]  # the missing die that each would then be


def judge(
    arrivals: dict[Track, Arrival], context: Context, weights: Weights, settings: Settings
) -> list[Judgement]:
    judgements = []
    found_again: list[Track] = []
    for group in _groups(arrivals, settings.throws.together):
        missing = [old for old in context.missing if old not in group and old not in found_again]
        judgement = _judge_group(group, replace(context, missing=missing), weights, settings)
        judgements.append(judgement)
        for track, source in judgement.sources.items():
            if judgement.thrown * (1 - judgement.lay_before[track]) < 0.5:
                found_again.append(source)
    return judgements


def moved_or_lying(
    move_features: Floats, lying_features: Floats, move_weights: Floats, lying_weights: Floats
) -> tuple[Floats, Floats]:
    """The probability that each missing die is each new one, and that each new one lay there before."""
    is_possible = move_features[..., 0]
    move_odds = is_possible * np.exp(move_features @ move_weights)
    return association.share_out(move_odds, np.exp(lying_features @ lying_weights))


def _groups(arrivals: dict[Track, Arrival], together: float) -> list[dict[Track, Arrival]]:
    groups: list[dict[Track, Arrival]] = []
    last_at = -math.inf
    for track, arrival in sorted(arrivals.items(), key=lambda pair: pair[1].at):
        if arrival.at - last_at > together:
            groups.append({})
        groups[-1][track] = arrival
        last_at = arrival.at
    return groups


def _judge_group(
    arrivals: dict[Track, Arrival], context: Context, weights: Weights, settings: Settings
) -> Judgement:
    group = Group(arrivals, context, settings.features)
    move_features = np.zeros((len(context.missing), len(group.dice), len(MoveFeatures._fields)))
    for row, old in enumerate(context.missing):
        for column, track in enumerate(group.dice):
            if features := group.move_features(old, track):
                move_features[row, column] = features
    lying_features = np.array([group.lying_features(track) for track in group.dice], float)
    moved, lying = moved_or_lying(move_features, lying_features, weights.move, weights.lying)
    by_hand = not any(arrival.rolling for arrival in arrivals.values())
    sources = association.moved(context.missing, group.dice, moved, by_hand, settings.association)

    likely_dice = Group(_likely_dice(arrivals, context), context, settings.features)
    throw_features = likely_dice.throw_features(
        {new: old for new, old in sources.items() if new in likely_dice.arrivals}
    )
    thrown = 1 / (1 + math.exp(-np.dot(throw_features, weights.throw)))
    if not any(was_seen_to_come(arrival, settings) for arrival in arrivals.values()):
        thrown = min(thrown, settings.throws.from_nowhere)

    lay_before = dict(zip(group.dice, lying.tolist(), strict=True))
    for track, arrival in arrivals.items():
        if not arrival.rolling and track.found_at - arrival.at > settings.throws.long_unread:
            lay_before[track] = max(lay_before[track], settings.throws.lay_unread)
    return Judgement(throw_features, move_features, lying_features, thrown, lay_before, sources)


def _likely_dice(arrivals: dict[Track, Arrival], context: Context) -> dict[Track, Arrival]:
    """Without any flower that the same hand uncovered, which would make a row of dice look scattered."""
    likely = {
        track: arrival
        for track, arrival in arrivals.items()
        if track.is_die > 0.5 and context.appearance.strangeness(track.die) < 0.5
    }
    return likely or arrivals


def was_seen_to_come(arrival: Arrival, settings: Settings) -> bool:
    """Whether a die rolled or an arm brought it.

    If not, it may be a picture on a screen, or the camera jumped.
    """
    return arrival.rolling > 0 or arrival.covered_until > arrival.at - settings.throws.brought_within
