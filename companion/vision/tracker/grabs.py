"""Which dice were taken up together. The order of the grabs tells the referee which were kept."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.vision.tracker.sides import side_of
from companion.vision.tracker.track import Track


class Grab(NamedTuple):
    at: float
    ids: tuple[int, ...]  # under which an observation told of its dice
    side: float | None  # of the arm


def grabs_of(gone: Sequence[Track], known_ids: frozenset[int], within: float) -> list[Grab]:
    """`gone` is in the order in which the dice went. Those `within` so many seconds are one grab."""
    ids = {track: known for track in gone if (known := track.id_among(known_ids)) is not None}
    lots: list[list[Track]] = []
    for track in ids:
        if not lots or track.seen_at - lots[-1][-1].seen_at >= within:
            lots.append([])
        lots[-1].append(track)
    return [
        Grab(
            lot[0].seen_at, tuple(ids[track] for track in lot), side_of(sum(track.taken_by for track in lot))
        )
        for lot in lots
    ]
