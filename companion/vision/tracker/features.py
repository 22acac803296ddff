"""Measures what tells a thrown die from one that lay there, or was slid, set down or knocked.

Dice that come to rest together are a *group*. Most features run from 0 to 1. `weights.json` has the weight of
each.
"""

import cmath
import itertools
import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from companion.vision.tracker.appearance import Appearance
from companion.vision.tracker.arrivals import Arrival, History
from companion.vision.tracker.settings import FeatureSettings
from companion.vision.tracker.track import Track


class ThrowFeatures(NamedTuple):
    """Of a group, for the probability that it was thrown, and not slid or set down."""

    always: float  # 1, so that its weight is the log odds when nothing else is known
    rolled: float  # the share of the dice that were seen to roll
    travelled: float  # the share whose colour was seen to travel, even beside an arm
    clear: float  # how far from any arm one of them stopped
    single: float  # 1 over their number
    room: float  # how far they lie from one another
    packed: float  # they lie side by side, as out of a fist
    in_line: float  # they lie in a straight row, and none was seen to roll
    stayed: float  # they came to rest, and were not only read in passing
    held: float  # they have been seen only on a palm or among fingers
    strange: float  # they look unlike the dice that have been thrown here
    unsure: float  # the reader doubts their faces, as it does with things that are no dice
    joins: float  # the latest throw still lies there, and none of these is a die that went missing
    known_faces: float  # each shows a face that some missing die had
    same_faces: float  # they repeat the missing dice's faces die for die, which a throw would seldom do
    just_moved: float  # those missing dice went only just before
    hurried: float  # as many dice, of whatever faces, were taken only a moment before
    uncovered: float  # they came out from under an arm or a cup; the features below are 0 unless they did
    let_fall: float  # yet their colour travelled
    heaped: float  # how many touch another, where no cup is used: dice that fall seldom do
    brief: float  # the arm was over them only for a moment, as a hand is that lets go
    withdrew: float  # it had drawn back since it picked dice up, as if to shake them
    buried: float  # it covered the place all round, as a cup does and fingertips do not
    pause: float  # it held still over the place
    slam: float  # it held still at a table where a cup is slammed; negative at other tables
    cups: float  # the share of this table's recent throws that came from under a cup


class MoveFeatures(NamedTuple):
    """Of a missing die and a die of a throw, for the odds that the one was knocked or slid there."""

    always: float
    far: float  # from the old place to the new
    alike: float  # it has the same face, and lies near
    onward: float  # it went the way that the throw rolled
    rolling: float  # for how long something rolled at the new place
    took: float  # from losing the one until the other stopped
    speed: float
    left_early: float  # it was lost this long before the throw's first die stopped
    hidden: float  # its old place was not seen bare before the throw
    gone: float  # its old place is bare now
    unlike: float  # the two differ in colour, size or slant
    doubtful: float  # it may have been no die, having been read doubtfully or never seen to come


class LyingFeatures(NamedTuple):
    """Of a die of a throw, for the odds that it had lain there unread, or is part of the table."""

    always: float
    alone_still: float  # it was not seen to move, though others rolled
    known_face: float  # the same, and it shows the face of a missing die
    in_a_row: float  # it was not seen to move, and lies right beside a die that was there before
    beside_known: float  # it lies so, moved or not: what rolls past a kept die can make it seem to move
    apart: float  # it did not roll, and lies far from the rest
    beside_a_cup: float  # the same, where the rest came from under a cup
    stopped_early: float  # it stopped this long before the rest
    covered_early: float  # an arm was over its place well before the rest came
    strange: float  # it looks unlike the dice that have been thrown here
    doubtful: float  # the reader doubts that it is a die
    overlaps: float  # it lies nearer to a surer or older die than dice can, and may be that die's side
    found_late: float  # it was first read this long after the rest, though no arm hid it
    like_background: float  # it looks much as its place did before


@dataclass(frozen=True)
class Context:
    """What is known as a group is judged."""

    missing: Sequence[Track]  # dice that have been lost from sight
    known: Sequence[Track]  # dice in view that were judged earlier
    history: History
    appearance: Appearance
    cups: float  # the share of recent throws that came from under a cup
    may_join: bool  # the latest throw was likely, and the new dice may be part of it


class Group:
    def __init__(self, arrivals: dict[Track, Arrival], context: Context, settings: FeatureSettings) -> None:
        self.arrivals = arrivals
        self.dice = list(arrivals)
        self._context = context
        self._settings = settings
        self._began = statistics.median(arrival.began for arrival in arrivals.values())
        self._stopped = statistics.median(arrival.at for arrival in arrivals.values())
        self._found = statistics.median(track.found_at for track in arrivals)
        self._pause = statistics.median(arrival.pause for arrival in arrivals.values())

    def throw_features(self, sources: dict[Track, Track]) -> ThrowFeatures:
        """`sources` has the missing die that each new one would be, if there was no throw."""
        settings = self._settings
        context = self._context
        mean = statistics.fmean
        arrivals = self.arrivals.values()
        none_rolled = 1 - max(self._rolled(track) for track in self.dice)
        uncovered = none_rolled * mean(each.covered_until > each.at - settings.uncovered for each in arrivals)
        held_still = uncovered * min(self._pause / settings.long_pause, 1)
        room = mean(min(self._to_nearest(track), settings.roomy) for track in self.dice)
        travelled = mean(self._travelled(track) for track in self.dice)
        return ThrowFeatures(
            always=1,
            rolled=mean(self._rolled(track) for track in self.dice),
            travelled=travelled,
            clear=max(arrival.clear for arrival in arrivals) / context.history.now.settings.clear,
            single=1 / len(self.dice),
            room=room / settings.roomy,
            packed=float(0 < room < settings.packed),
            in_line=none_rolled * self._in_line(),
            stayed=mean(track.state == "resting" or track.rested > settings.stayed for track in self.dice),
            held=mean(track.is_held for track in self.dice),
            strange=mean(context.appearance.strangeness(track.die) for track in self.dice),
            unsure=mean(not (track.die.sure or track.die.cocked) for track in self.dice),
            joins=float(context.may_join and not sources),
            known_faces=float({track.face for track in self.dice} <= {old.face for old in context.missing}),
            same_faces=none_rolled * self._coincidence(sources),
            just_moved=self._just_moved(sources),
            hurried=self._hurry(),
            uncovered=uncovered,
            let_fall=uncovered * travelled,
            heaped=uncovered * (1 - context.cups) * self._heap(),
            brief=uncovered * math.exp(-(((self._stopped - self._began) / settings.brief) ** 2)),
            withdrew=uncovered * self._withdrawal(),
            buried=held_still * (2 * mean(each.buried for each in arrivals) - 1),
            pause=held_still,
            slam=held_still * (2 * context.cups - 1),
            cups=uncovered * context.cups,
        )

    def move_features(self, old: Track, new: Track) -> MoveFeatures | None:
        """None if `new` cannot be `old`: both were in view at once, or nothing was near to move it."""
        settings = self._settings
        arrival = self.arrivals[new]
        start = min(each.at - each.pause for each in self.arrivals.values())
        if old.lost_to == "nothing" or not start - settings.longest_move < old.seen_at < new.found_at:
            return None
        edges = old.edges_from(new.place)
        seconds = max(arrival.at - old.seen_at, settings.shortest_move)
        onward = 0.0
        if backward := sum(each.path for each in self.arrivals.values()):
            turn = cmath.phase((new.place - old.place) / -backward)
            onward = math.cos(turn) * min(edges / settings.telling_move, 1)
        return MoveFeatures(
            always=1,
            far=math.log1p(edges),
            alike=old.agreement(new.face_probabilities) * math.exp(-edges / settings.short_move),
            onward=onward,
            rolling=min(arrival.rolling, settings.long_roll),
            took=min(seconds, settings.long_time),
            speed=min(edges / seconds, settings.fastest) / settings.usual_speed,
            left_early=min(max(start - old.seen_at, 0), settings.long_time),
            hidden=float(old.covered_at > start - settings.just_before),
            gone=float(old.state == "gone"),
            unlike=self._context.appearance.unlikeness(old.die, new.die),
            doubtful=0.5 if old.is_starting_die else 1 - old.is_die,
        )

    def lying_features(self, track: Track) -> LyingFeatures:
        settings = self._settings
        arrival = self.arrivals[track]
        did_not_roll = 1 - max(self._rolled(track), self._travelled(track))
        alone_still = did_not_roll * max(self._rolled(other) for other in self.dice)
        others = [other for other in self._context.known if other not in self.arrivals]
        is_in_a_row = any(track.edges_from(other.place) < settings.packed for other in others)
        has_missing_face = any(old.face == track.face for old in self._context.missing)
        apart = did_not_roll if self._to_nearest(track) > settings.cup else 0
        return LyingFeatures(
            always=1,
            alone_still=alone_still,
            known_face=alone_still if has_missing_face else 0,
            in_a_row=did_not_roll if is_in_a_row else 0,
            beside_known=float(is_in_a_row),
            apart=apart,
            beside_a_cup=apart if self._pause > settings.cup_pause else 0,
            stopped_early=min(max(self._stopped - arrival.at, 0), 1),
            covered_early=did_not_roll * min(max(self._began - arrival.began, 0), settings.long_time),
            strange=self._context.appearance.strangeness(track.die),
            doubtful=1 - track.is_die,
            overlaps=self._overlap(track, [*others, *self.dice]),
            found_late=min(max(track.found_at - max(self._found, arrival.covered_until), 0), 1),
            like_background=max(track.latest.likeness, 0) ** 2,
        )

    def _rolled(self, track: Track) -> float:
        return min(self.arrivals[track].rolling / self._settings.surely_rolled, 1)

    def _travelled(self, track: Track) -> float:
        return min(self.arrivals[track].travel / self._settings.surely_travelled, 1)

    def _hurry(self) -> float:
        """1 if as many dice left their places just as these stopped, and less for the time between."""
        taken = [old for old in self._context.missing if old.state == "gone" and old.lost_to != "nothing"]
        left_at = sorted(old.seen_at for old in taken)
        if len(left_at) < len(self.dice):
            return 0
        seconds = max(self._stopped - left_at[-len(self.dice)], 0)
        return math.exp(-((seconds / self._settings.hurry) ** 2))

    def _to_nearest(self, track: Track) -> float:
        """Edges to another die of the group, or 0 for a single die."""
        return min((track.edges_from(other.place) for other in self.dice if other is not track), default=0)

    def _in_line(self) -> float:
        """The share of the dice, but for the two ends, that lie straight between two close neighbours."""
        settings = self._settings
        between = 0
        for track in self.dice:
            offsets = [
                other.place - track.place
                for other in self.dice
                if 0 < track.edges_from(other.place) < settings.row_gap
            ]
            pairs = itertools.combinations(offsets, 2)
            if any(abs(cmath.phase(-one / other)) < settings.row_bend for one, other in pairs):
                between += 1
        return between / max(len(self.dice) - 2, 1)

    def _heap(self) -> float:
        """The dice that touch another, less those that lie alone, counted up to a few."""
        touching = sum(0 < self._to_nearest(track) < self._settings.touching for track in self.dice)
        alone = len(self.dice) - touching
        return min(max(touching - 1 - alone, 0), self._settings.heap)

    def _overlap(self, track: Track, dice: list[Track]) -> float:
        """0 at the distance of dice that touch, and 1 at half of that."""
        touching = self._settings.overlap
        long_before = track.found_at - self._settings.just_before
        surer = [other for other in dice if other.is_die > track.is_die or other.found_at < long_before]
        nearest = min((track.edges_from(other.place) for other in surer), default=touching)
        return min(max(2 * (1 - nearest / touching), 0), 1)

    def _withdrawal(self) -> float:
        """Of the arm, between its last grab and its coming over these dice."""
        before = self._began - self._settings.just_before
        grabs = [
            old.seen_at for old in self._context.missing if old.lost_to == "arm" and old.seen_at < before
        ]
        until = self._began + self._settings.just_after
        return self._context.history.withdrawal(max(grabs, default=-math.inf), until)

    def _just_moved(self, sources: dict[Track, Track]) -> float:
        """1 if each die's source was lost only as the die set off, and less for each second before."""
        total = 0.0
        for track, old in sources.items():
            if old.lost_to != "nothing":
                total += math.exp(-max(self.arrivals[track].began - old.seen_at, 0))
        return (total / len(self.dice)) ** 2

    def _coincidence(self, sources: dict[Track, Track]) -> float:
        """How unlikely it is that a throw repeats the missing dice's faces, as -log of that chance."""
        if len(sources) < len(self.dice):
            return 0
        faces = [old.face for old in self._context.missing]
        chance = 1.0
        for old in sources.values():
            chance *= len(set(faces)) / 6
            faces.remove(old.face)
        return min(-math.log(chance, self._settings.coincidence), self._settings.most_coincidence)
