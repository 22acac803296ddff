"""A die that lies in view, and which die it is when it turns up somewhere else."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from companion.vision.reader.reader import ONE_DIE
from companion.vision.results import Die
from companion.vision.tracker.hands import Scene
from companion.vision.tracker.motion import View
from companion.vision.tracker.traces import SAME, Arrival, Look

# Lengths are in die edges, and times in seconds.
_GONE = 0.5  # likeness under which a die has left its place; one that is out of focus stays above
_UNTURNED = 0.9  # and from which it lies at the same angle
_IN_PLACE, _UNMOVED = 0.3, 0.15
_ONE_TURN = 1.4  # how far a die goes when it falls over one edge
_TIPS = 2.0  # and at most, when it tips over or the tray is jogged
_KNOCKED = 5.0  # and when another die hits it
_ROLLS_FOR = 1.5  # the longest that a knocked die is on its way
_SLIDES_FOR = 2.5  # and a pushed one
_AWAY = 0.4  # the least time in which a hand can take a die and throw it
_SHORTEST_THROW = 0.3  # from the hand's leaving until its dice lie still
_AT_ONCE = 0.1
_OTHER_COLOUR = 25  # CIE Lab units


@dataclass(eq=False)
class Lying:
    die: Die  # as it shows now
    look: Look
    arrival: Arrival
    thrown: Die | None = None  # as it counted, if it belongs to the latest throw
    counted: bool = False  # it was in view when a throw was announced
    likeness: float = 1.0  # of its place in the latest view
    hidden: bool = False  # under a hand in the latest view
    touched: bool = False  # a hand has been over it since it was last seen
    left_at: float | None = None  # since when its place has been bare
    bare_at: float | None = None  # and since when with no hand in view
    struck: bool = False  # something rolled close by as it left

    @property
    def place(self) -> complex:
        return self.look.place

    @property
    def looks_there(self) -> bool:
        return self.likeness >= (SAME if self.touched or self.left_at is not None else _GONE)

    def distance(self, other: "Lying") -> float:
        return abs(self.place - other.place) / self.die.edge

    def follow(self, scene: Scene, before: Scene) -> None:
        self.likeness = self.look.likeness(scene.view)
        covered = self.likeness < SAME and scene.hand_share(self.place, 1.0) > 0.1
        self.hidden = covered and self.left_at is None
        if self.likeness >= SAME and not self._was_away(scene.view.at):
            self.touched, self.left_at, self.bare_at = False, None, None
        elif self.left_at is not None:
            return
        elif self.hidden:
            self.touched = True
        elif self.likeness < _GONE:
            self.left_at = scene.view.at
            self.touched |= any(each.hand_share(self.place, 2.0) > 0.03 for each in (before, scene))
            recent = scene.view.at - before.view.at < 0.3
            self.struck = recent and bool(before.around(before.rolling, self.place, 4).any())

    def seen_again(self, look: Look) -> None:
        self.look, self.likeness, self.left_at, self.bare_at = look, 1.0, None, None
        self.touched = self.hidden = False

    def _was_away(self, now: float) -> bool:
        """Whether a hand took it, so that a die which lands in its place is another throw's."""
        return self.touched and self.left_at is not None and now - self.left_at > _AWAY

    def was_taken_before(self, other: "Lying") -> bool:
        """Whether a hand was seen to take it and go, in time to throw the other."""
        return (
            self.touched and self.bare_at is not None and other.arrival.at - self.bare_at >= _SHORTEST_THROW
        )

    def is_still(self, place: complex, die: Die, now: float) -> bool:
        """Whether a reading is of this die, where it has lain all along."""
        if abs(place - self.place) > _IN_PLACE * self.die.edge or self._was_away(now):
            return False
        return die.value == self.die.value or (self.likeness >= 0.93 and not (die.sure and self.die.sure))

    def passes_for(self, other: "Lying") -> bool:
        """Whether a new find is only this die, half under a hand, or cocked and showing a second face."""
        second_face = self.looks_there and not self.die.sure and not other.die.sure
        return (self.hidden or second_face) and self.distance(other) < ONE_DIE

    def becomes(self, new: "Lying") -> None:
        new.thrown, new.counted = self.thrown, self.counted


def same_faces(gone: Sequence[Lying], new: Sequence[Lying]) -> list[tuple[Lying, Lying]]:
    """Pair dice that a hand moved, which keeps their faces up. The latest throw's are likeliest."""
    pairs, free = [], sorted(gone, key=lambda old: old.thrown is None)
    for die in new:
        if old := next((old for old in free if old.die.value == die.die.value), None):
            free.remove(old)
            pairs.append((old, die))
    return pairs


def uncovered(
    gone: Sequence[Lying], new: Sequence[Lying], view: View, others_stay: bool
) -> list[tuple[Lying, Lying]]:
    """Pair dice that seemed to leave with those that lie just as they did: a hand only hid them."""
    pairs = _nearest(
        [
            (old.distance(die), old, die)
            for old, die in itertools.product(gone, new)
            if old.die.value == die.die.value and old.distance(die) < _UNMOVED
        ]
    )
    unseen = [(old, die) for old, die in pairs if not old.was_taken_before(die)]
    if len(new) == len(pairs if others_stay else unseen):
        return pairs
    # Among other new dice, one may have landed there by chance, but not before the old one left,
    # and hardly at the same angle.
    return [
        (old, die)
        for old, die in unseen
        if die.arrival.at < (old.left_at or 0) or old.look.likeness(view) >= _UNTURNED
    ]


def pushed(gone: Sequence[Lying], new: Sequence[Lying]) -> list[tuple[Lying, Lying]]:
    """Pair dice that left with those of the same face that soon stopped, and can hardly have been thrown.

    They stopped right by a hand, or while it was still picking others up, or too soon after it took them.
    """
    busy_until = max((old.left_at for old in gone if old.touched and old.left_at is not None), default=0)
    costs = []
    for old, die in itertools.product(gone, new):
        if old.die.value == die.die.value and old.left_at is not None:
            took = die.arrival.at - old.left_at
            handled = die.arrival.reached or die.arrival.at < busy_until
            if (handled and abs(took) < _SLIDES_FOR) or (old.touched and abs(took) < _AWAY):
                costs.append((took, old, die))
    return _nearest(costs)


def jogged(gone: Sequence[Lying], new: Sequence[Lying]) -> list[tuple[Lying, Lying]]:
    """Pair all the dice if they only shifted together, as when the tray or the camera is bumped."""
    if not new or len(gone) != len(new):
        return []
    shift = sum(die.place for die in new) / len(new) - sum(old.place for old in gone) / len(gone)
    far = abs(shift) > _TIPS * new[0].die.edge
    quick = max(die.arrival.at for die in new) - min(old.left_at or math.inf for old in gone) < _AWAY
    if (far and len(new) == 1) or (not quick and (far or any(old.touched for old in gone))):
        return []
    pairs = _nearest(
        [
            (abs(old.place + shift - die.place) / old.die.edge, old, die)
            for old in gone
            for die in new
            if old.die.value == die.die.value and abs(old.place + shift - die.place) < old.die.edge
        ]
    )
    return pairs if len(pairs) == len(new) else []


def knocked(gone: Sequence[Lying], new: Sequence[Lying], others_stay: bool) -> list[tuple[Lying, Lying]]:
    """Pair each die that left with no hand near with the die that it most likely is now."""
    times = [old.left_at for old in gone if old.left_at is not None]
    if not others_stay and len(times) > 1 and max(times) - min(times) < _AT_ONCE:
        return []  # all went at once: the tray was tipped out, or the film was cut
    if not others_stay and len(new) == len(gone) == 1 and gone[0].distance(new[0]) > _ONE_TURN:
        return []  # a lone die that nothing hit
    if len(new) > len(gone):
        for old in gone:  # the blow may have gone unseen, but another die lies in its place
            old.struck |= any(old.distance(die) < _IN_PLACE for die in new)
    return _nearest([(_unlikeness(old, die), old, die) for old in gone for die in new if _may_be(old, die)])


def doubt_rivals(pairs: Sequence[tuple[Lying, Lying]], thrown: Sequence[Lying]) -> None:
    """A die knocked onto another face may have been taken for a thrown one near it: mark that one."""
    for old, moved in pairs:
        if old.die.value != moved.die.value:
            for die in thrown:
                alike = _colour_gap(old, die) < _colour_gap(old, moved) + 1
                if _may_be(old, die) and alike and die.die.value != moved.die.value:
                    die.die = replace(die.die, sure=False, runner_up=moved.die.value)


def _may_be(old: Lying, die: Lying) -> bool:
    in_time = old.left_at is None or -_AT_ONCE < die.arrival.at - old.left_at < _ROLLS_FOR
    return in_time and old.distance(die) < (_KNOCKED if old.struck else _TIPS)


def _unlikeness(old: Lying, die: Lying) -> float:
    """In die edges. A die that is hit mostly keeps its face and goes a little way; the other stays."""
    off = abs(old.distance(die) - (0.8 * _TIPS if old.struck else 0))
    return off + _KNOCKED * (old.die.value != die.die.value) + 3 * _colour_gap(old, die)


def _colour_gap(old: Lying, die: Lying) -> float:
    return math.dist(old.die.colour, die.die.colour) / _OTHER_COLOUR


def _nearest(costs: list[tuple[float, Lying, Lying]]) -> list[tuple[Lying, Lying]]:
    pairs: list[tuple[Lying, Lying]] = []
    for _, old, new in sorted(costs, key=lambda cost: cost[0]):
        if all(old is not a and new is not b for a, b in pairs):
            pairs.append((old, new))
    return pairs
