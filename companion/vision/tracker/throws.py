"""Decides when dice have come to rest, and tells of them as observations. It needs no pictures."""

import itertools
import math
from dataclasses import dataclass, replace

from companion.vision.observations import Health, Observation, ObservedDie, PickUp
from companion.vision.tracker.arrivals import arrival_at, reach_during
from companion.vision.tracker.clues import Context
from companion.vision.tracker.odds import Verdict, weigh
from companion.vision.tracker.scenes import Scene, side_of
from companion.vision.tracker.settings import SETTINGS
from companion.vision.tracker.tracks import Track, Tracks

observation_ids = itertools.count(1)

_GRAB = 0.3  # seconds within which dice leave together
_SURE = 0.99


@dataclass
class _Throw:
    """The latest observation, and the dice that may have been thrown in it."""

    told: Observation
    dice: list[Track]
    before: frozenset[int]  # the tracks of the observation before it

    @property
    def is_likely(self) -> bool:
        return any(track.thrown > 0.5 for track in self.dice)


class Throws:
    def __init__(self) -> None:
        self.tracks = Tracks()
        self.verdicts: dict[Track, Verdict] = {}  # the latest; the weights are fitted to these
        self._latest: _Throw | None = None
        self._reported: set[int] = set()
        self._rolled_at = -math.inf
        self._cups = 0.5

    @property
    def lies_whole(self) -> bool:
        """Whether all dice of the latest throw are in view."""
        return self._latest is not None and all(track.state == "resting" for track in self._latest.dice)

    @property
    def pick_ups(self) -> tuple[PickUp, ...]:
        if not self._latest:
            return ()
        told = self._latest.told
        known = frozenset(die.track for die in told.dice)
        gone = [track for track in self.tracks.all if track.state == "gone" and track.lost_to == "arm"]
        gone.sort(key=lambda track: track.seen_at)
        by_id = {_earlier(track, known): track for track in gone}
        return tuple(
            PickUp(told.id, by_id[grab[0]].seen_at, grab, side_of(by_id[grab[0]].taken_by))
            for grab in _grabs(gone, known)
        )

    def health(self, scene: Scene, at: float) -> Health:
        thrown = self._latest.dice if self._latest else []
        at_edge = [track for track in thrown if track.state == "resting" and scene.is_at_edge(track.place)]
        return Health(unread_throws=int(self._missed(at) > 0), dice_at_edge=len(at_edge))

    def is_busy(self, at: float) -> bool:
        return at - self._rolled_at < SETTINGS.quiet or any(track.is_new for track in self.tracks.resting)

    def interrupt(self) -> None:
        self.tracks.interrupt()
        self._rolled_at = -math.inf
        if self._latest:  # whatever lands next is no late die
            self._latest.told = replace(self._latest.told, at=-math.inf)

    def step(self, scene: Scene, at: float) -> Observation | None:
        self.tracks.update(scene, at)
        if scene.has_rolling:
            self._rolled_at = scene.at
        new = [track for track in self.tracks.all if track.is_new and not track.is_held]
        if not new:
            return self._reread(at)
        return self._judge(new, at) if self._has_settled(new, scene, at) else None

    def ask(self, scene: Scene, at: float) -> Observation | None:
        """A player says that there is a throw."""
        self.tracks.update(scene, at)
        latest, dice = self._latest, [track for track in self.tracks.resting if not track.latest.kept]
        unknown = [track for track in dice if track.id not in self._reported]
        for track in unknown:
            track.is_new, track.thrown = False, 0.5 if self._reported & {*track.forebears} else _SURE
        if latest and self.lies_whole:
            for track in latest.dice:
                track.thrown = _SURE if track.thrown > 0.5 or not latest.is_likely else track.thrown
            return self._revise(latest, latest.dice + unknown, at, asked_for=True)
        return self._announce(unknown, at, asked_for=True) if unknown else None

    def _has_settled(self, new: list[Track], scene: Scene, at: float) -> bool:
        waited = at - max(track.still_since for track in new)
        if waited < SETTINGS.quiet or any(track.found_at == at for track in new):
            return False
        if at - self._rolled_at < SETTINGS.quiet:
            return waited > 3 * SETTINGS.patience
        hiding = any(scene.covers(track.place, 2) for track in new)
        hiding |= any(track.is_new and track.is_held for track in self.tracks.resting)
        doubted = any(t.latest.missed or not t.latest.die.sure for t in new if t.seen_at == at)
        return waited > SETTINGS.patience or not (hiding or doubted)

    def _judge(self, new: list[Track], at: float) -> Observation | None:
        tracks, last = self.tracks, max(track.found_at for track in new)
        for track in new:
            track.is_new = False
            brief = track.seen_at - track.still_since < SETTINGS.least_rest or track.seen_at == track.found_at
            if track.state != "resting" and (brief or (track.seen_at < last and track.lost_to != "arm")):
                tracks.all.remove(track)  # it was read in passing
        if not (new := [track for track in new if track in tracks.all]):
            return None
        for track in new:
            track.arrival = arrival_at(tracks.scenes, *track.came)
        latest = self._latest if self._latest and _goes_on(self._latest, new, tracks.all) else None
        members = latest.dice if latest else []
        again = [track for track in members if track.came[1] > last - 1.5 and track.state == "resting"]
        replaced = _replaced(members, new)
        missing = [track for track in tracks.all if track.state != "resting" and track not in replaced]
        arrivals = {track: track.arrival for track in new + again if track.arrival}
        lies_whole = bool(latest and latest.is_likely)
        self.verdicts = weigh(arrivals, Context(missing, tracks.scenes, self._cups, lies_whole))
        for track, verdict in self.verdicts.items():
            track.lay = 1 if track.latest.kept else max(track.lay, verdict.lay)
            track.thrown = verdict.odds * (1 - track.lay)
            if (source := verdict.source) and track.thrown < 0.5:
                track.forebears = (source.id, *source.forebears[:8])
                tracks.all, new = ([t for t in each if t is not source] for each in (tracks.all, new))
        _pass_on(replaced, new)
        members = [track for track in members if track not in replaced]
        new = [track for track in new if track.thrown * track.is_die > SETTINGS.worth_telling]
        if not new:
            return None
        return self._revise(latest, members + new, at) if latest else self._announce(new, at)

    def _reread(self, at: float) -> Observation | None:
        """Later readings of a throw that still lies whole may show another face."""
        if not (latest := self._latest) or not any(track.latest.read_at == at for track in latest.dice):
            return None
        told = {die.track: (die.face, die.is_die > 0.5) for die in latest.told.dice}
        changed = any(told[track.id] != (track.face, track.is_die > 0.5) for track in latest.dice)
        in_time = at - latest.told.at < SETTINGS.late and not self.tracks.scenes[-1].has_arm
        return self._revise(latest, latest.dice, at) if changed and in_time and self.lies_whole else None

    def _announce(self, dice: list[Track], at: float, asked_for: bool = False) -> Observation:
        before = frozenset(die.track for die in self._latest.told.dice) if self._latest else frozenset()
        gone = [track for track in self.tracks.all if track.state == "gone" and track not in dice]
        gone.sort(key=lambda track: track.seen_at)
        likeliest = max(track.thrown for track in dice)
        arrivals = [track.arrival for track in dice if track.arrival and track.thrown >= likeliest / 2]
        path = sum(arrival.path for arrival in arrivals) / max(1, len(arrivals))
        first = min((arrival.at for arrival in arrivals), default=at)
        told = Observation(
            next(observation_ids),
            at,
            self._describe(dice, before),
            left=_grabs(gone, before),
            came_from=side_of(path) if abs(path) > 2 * dice[0].latest.die.edge else None,
            picked_from=next((side_of(track.taken_by) for track in gone[::-1] if track.taken_by), None),
            thrown_from=side_of(reach_during(self.tracks.scenes, first - 3, first)),
            missed=self._missed(first),
            asked_for=asked_for,
            edge=self.tracks.scenes[-1].edge,
        )
        self._latest = _Throw(told, dice, before)
        if self._latest.is_likely:
            # One that was lost only as these came was not picked up, and may yet show again.
            taken = [track for track in gone if track.seen_at < first - SETTINGS.quickest]
            self.tracks.all = [track for track in self.tracks.all if track not in taken]
            slammed = all(not arrival.rolling and arrival.clear < 2 for arrival in arrivals)
            self._cups += 0.4 * (slammed - self._cups)
        return told

    def _missed(self, until: float) -> float:
        """Something rolled about with no arm in view, well before this throw, and nothing was read."""
        since = self._latest.told.at if self._latest else -math.inf
        between = (scene for scene in self.tracks.scenes if since < scene.at < until - 2)
        return 0.5 if sum(scene.has_rolling and not scene.has_arm for scene in between) > 5 else 0

    def _revise(self, throw: _Throw, dice: list[Track], at: float, asked_for: bool = False) -> Observation:
        seen = self._describe(dice, throw.before)
        back = {die.earlier for die in seen}
        left = (tuple(track for track in grab if track not in back) for grab in throw.told.left)
        throw.dice, revision = dice, throw.told.revision + 1
        throw.told = replace(
            throw.told, at=at, dice=seen, revision=revision, left=(*filter(None, left),), asked_for=asked_for
        )
        throw.told = replace(throw.told, edge=self.tracks.scenes[-1].edge)
        return throw.told

    def _describe(self, thrown: list[Track], before: frozenset[int]) -> tuple[ObservedDie, ...]:
        pose, edge = self.tracks.scenes[-1].pose, self.tracks.scenes[-1].edge
        dice = []
        for track in {*thrown, *(track for track in self.tracks.resting if not track.is_new)}:
            point, die = pose.point(track.place) / edge, track.die
            odds = min(max(track.thrown if track in thrown else 0, 0.002), 0.998)
            earlier, place = _earlier(track, before), (point.real, point.imag)
            facts = track.faces, track.is_die, odds, track.cocked, earlier, place, die.colour, die.crop
            dice.append(ObservedDie(track.id, *facts))
        self._reported = {die.track for die in dice} | (self._reported & {t.id for t in self.tracks.all})
        return tuple(sorted(dice, key=lambda die: die.place))


def _goes_on(throw: _Throw, new: list[Track], tracks: list[Track]) -> bool:
    """Whether new dice belong to the latest throw: they came late, tipped, or stand for cocked ones."""
    first = min(track.still_since for track in new)
    lost = [track for track in throw.dice if track.state != "resting" and track.thrown > 0.5]
    if lost and len(lost) == len(new) and all(track.cocked > 0.3 for track in lost):
        return True
    if first - throw.told.at > (SETTINGS.late if throw.is_likely else SETTINGS.patience):
        return False
    missing = (t for t in tracks + lost if t.state != "resting" and t.seen_at > throw.told.at - 0.5)
    if any(old.lost_to == "arm" and (old.state == "gone" or old.seen_at < first - 0.5) for old in missing):
        return False
    resting = sum(track.state == "resting" for track in throw.dice)
    return resting >= max(1, len(lost)) or all(
        first - old.seen_at < 0.6 and any(old.edges_from(t.place) < 1.6 for t in new) for old in lost
    )


def _replaced(members: list[Track], new: list[Track]) -> list[Track]:
    """The dice of a throw that give way to new ones: one for one, but for those that never really lay."""
    edges = {old: min(old.edges_from(track.place) for track in new) for old in members}
    lost = [
        old
        for old in sorted(members, key=edges.__getitem__)
        if old.state == "gone" or (old.state == "hidden" and (old.lost_to != "arm" or edges[old] < 0.9))
    ]
    return [
        old for n, old in enumerate(lost) if n < len(new) or old.seen_at - old.still_since < SETTINGS.patience
    ]


def _pass_on(replaced: list[Track], new: list[Track]) -> None:
    """A die of the throw that tipped or was struck is the nearest new die, which is as likely thrown."""
    heirs = list(new)
    for old in replaced[: len(new)]:
        heirs.remove(heir := min(heirs, key=lambda track: old.edges_from(track.place)))
        heir.thrown = max(heir.thrown, old.thrown)


def _earlier(track: Track, before: frozenset[int]) -> int | None:
    return next((each for each in (track.id, *track.forebears) if each in before), None)


def _grabs(gone: list[Track], before: frozenset[int]) -> tuple[tuple[int, ...], ...]:
    grabs: list[tuple[int, ...]] = []
    last = -math.inf
    for track in gone:
        if (earlier := _earlier(track, before)) is not None:
            grabs.append((*(grabs.pop() if track.seen_at - last < _GRAB else ()), earlier))
            last = track.seen_at
    return tuple(grabs)
