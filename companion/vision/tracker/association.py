"""Is this the same die? Every answer is given here, and later steps take its word.

A die keeps its track for as long as it stays at its place. One that has moved gets a new track, and is then
linked to the track that it left behind. Each question gives a cost to every possible pair, and `assign`
settles it.
"""

import math
from collections.abc import Iterable, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from companion.vision.tracker.arrivals import History
from companion.vision.tracker.scenes import Detection, Scene
from companion.vision.tracker.settings import AssociationSettings, Settings
from companion.vision.tracker.track import Track

Floats = NDArray[np.float64]
Old = TypeVar("Old")
New = TypeVar("New")

_ROUNDS = 8  # of belief propagation, which has settled by then for a handful of dice


def assign(costs: Iterable[tuple[float | tuple[float, ...], Old, New]]) -> dict[New, Old]:
    """Pairs each new thing with at most one old one, and the other way round. The cheapest pairs go first."""
    pairs: dict[New, Old] = {}
    for _, old, new in sorted(costs, key=lambda candidate: candidate[0]):
        if new not in pairs and old not in pairs.values():
            pairs[new] = old
    return pairs


def stayed(
    tracks: Sequence[Track],
    dice: Sequence[Detection],
    history: History,
    at: float,
    settings: AssociationSettings,
) -> dict[int, Track]:
    """The track of each die in view, by its index, that still lies where it lay."""
    return assign(
        (edges, track, index)
        for track in tracks
        for index, seen in enumerate(dice)
        if (edges := track.edges_from(seen.place)) < settings.same_place
        and _may_have_stayed(track, seen, history, at, settings)
    )


def _may_have_stayed(
    track: Track, seen: Detection, history: History, at: float, settings: AssociationSettings
) -> bool:
    if abs(math.log(seen.die.edge / track.die.edge)) > math.log(settings.other_size):
        return False
    if track.is_starting_die and not seen.is_starting_die and seen.die.sure and seen.die.value != track.face:
        return False  # a die has landed on a flower, or on a printed die
    if (
        seen.die is not track.latest.die
        and track.agreement(seen.die.face_probabilities) < settings.another_face
    ):
        may_be_misread = track.is_touched or seen.read_at < at or history.now.touches(seen.place)
        return may_be_misread and track.state != "gone"
    if track.state != "gone" or track.edges_from(seen.place) < settings.very_same_place:
        return True
    # It only seemed to leave, unless a die has rolled there since, or an arm may have brought one.
    arrival = history.arrival(seen.place, history.last_movement(seen.place))
    return not arrival.rolling and arrival.covered_until <= track.covered_at


def is_part_of_a_hidden_die(
    seen: Detection, tracks: Sequence[Track], scene: Scene, history: History, at: float, settings: Settings
) -> bool:
    """A hand may leave part of a known die in view, which is then found a little off its place."""
    hidden = [track for track in tracks if track.state == "hidden"]
    if not hidden or not scene.touches(seen.place):
        return False
    nearest = min(hidden, key=lambda track: track.edges_from(seen.place))
    if not settings.tracks.creep < nearest.edges_from(seen.place) < settings.association.no_room:
        return False
    if seen.die.value == nearest.face and at - nearest.seen_at < settings.association.long_hidden:
        return True
    return not _has_lain_in_plain_view(seen, history, at, settings)


def _has_lain_in_plain_view(seen: Detection, history: History, at: float, settings: Settings) -> bool:
    """Then it is a die, whatever is guessed about arms."""
    earlier = history.between(-math.inf, at - settings.association.plain_view)
    if not earlier or not seen.die.sure:
        return False
    near = settings.tracks.creep * seen.die.edge
    finds = [other for other in earlier[-1].dice if abs(other.place - seen.place) < near]
    return any(other.die.value == seen.die.value for other in finds)


def share_out(move_odds: Floats, unread_odds: Floats) -> tuple[Floats, Floats]:
    """How likely each missing die (row) is to be each new die (column), and each new die to have lain there.

    `move_odds` has the odds of each pair, taken alone, against the new die's having been thrown.
    `unread_odds` has the odds that each new die lay there all along, unread. Leading axes are for batches.

    Pairs cannot be taken alone: dice are neither made nor lost, so a missing die is at most one new die, and
    a new die at most one missing die. Belief propagation lets the pairs compete. Each missing die divides its
    odds for a new die by what else it could be, which gives its claim. Each new die tells each missing one
    how free the others' claims leave it. This is repeated until it settles.

    A kept die has gone, and three new dice have odds of 8, 1 and 0 of being it. Alone, the first two would
    have the probabilities 0.89 and 0.5. Together they share the one die, with 0.1 left for its having been
    picked up:

    >>> moved, _ = share_out(np.array([[8.0, 1.0, 0.0]]), np.zeros(3))
    >>> moved.round(2).tolist()
    [[0.8, 0.1, 0.0]]
    """
    odds = move_odds / (1 + unread_odds[..., None, :])
    free = np.ones_like(odds)
    for _ in range(_ROUNDS):
        elsewhere = (odds * free).sum(-1, keepdims=True) - odds * free
        claims = odds / (1 + elsewhere)
        rival_claims = claims.sum(-2, keepdims=True) - claims
        free = 1 / (1 + rival_claims)
    unclaimed = 1 / (1 + claims.sum(-2))
    return claims * unclaimed[..., None, :], 1 - unclaimed / (1 + unread_odds)


def moved(
    missing: Sequence[Track],
    new: Sequence[Track],
    probabilities: Floats,
    by_hand: bool,
    settings: AssociationSettings,
) -> dict[Track, Track]:
    """The missing die that each new die is, if it was not thrown.

    Where dice rolled, the pairs that `share_out` finds likely come first, since a knock may turn a die over.
    A hand seldom does, so then dice of the same face come first: from right beside, or else the latest to go.
    """
    costs = []
    for row, old in enumerate(missing):
        for column, track in enumerate(new):
            probability = probabilities[row, column]
            has_its_face = old.face == track.face and old.seen_at < track.found_at
            if has_its_face or probability > settings.likely_move:
                was_turned_by_hand = by_hand and not has_its_face
                edges = min(int(old.edges_from(track.place)), 1)
                costs.append(((was_turned_by_hand, -round(probability, 1), edges, -old.seen_at), old, track))
    return assign(costs)


def succeeded(
    thrown: Sequence[Track], new: Sequence[Track], settings: AssociationSettings
) -> dict[Track, Track]:
    """The die of a reported throw that each new die stands for, which tipped, was struck or was cocked."""
    costs = []
    for old in thrown:
        nearest = min(old.edges_from(track.place) for track in new)
        is_under_an_arm = old.state == "hidden" and old.lost_to == "arm" and nearest >= settings.no_room
        if old.state != "resting" and not is_under_an_arm:
            costs += [(old.edges_from(track.place), old, track) for track in new]
    return assign(costs)
