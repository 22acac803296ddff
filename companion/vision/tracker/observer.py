"""Decides when dice have come to rest, and tells of them as observations."""

import itertools
import math
import statistics
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from companion.vision.observations import Health, Observation, ObservedDie, PickUp
from companion.vision.tracker import association, sides
from companion.vision.tracker.appearance import Appearance, coloured_like
from companion.vision.tracker.arrivals import Arrival
from companion.vision.tracker.features import Context
from companion.vision.tracker.grabs import grabs_of
from companion.vision.tracker.probability import Judgement, judge, was_seen_to_come
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.settings import Settings
from companion.vision.tracker.track import Track
from companion.vision.tracker.tracks import Tracks
from companion.vision.tracker.unread import UnreadThrows
from companion.vision.tracker.weights import Weights

observation_ids = itertools.count(1)


@dataclass
class _Throw:
    """The latest observation, and the dice that may have been thrown in it."""

    told: Observation
    dice: list[Track]
    ids_before: frozenset[int]  # the tracks of the observation before it

    @property
    def ids(self) -> frozenset[int]:
        return frozenset(die.track for die in self.told.dice)

    @property
    def is_likely(self) -> bool:
        return any(track.thrown > 0.5 for track in self.dice)

    @property
    def is_in_view(self) -> bool:
        return all(track.state == "resting" for track in self.dice)


class Observer:
    """Give it each scene with `step`.

    `on_judgement` hears of each group that is judged, for fitting the weights.
    """

    def __init__(
        self, settings: Settings, weights: Weights, on_judgement: Callable[[Judgement], None] | None = None
    ) -> None:
        self._settings = settings
        self._weights = weights
        self._on_judgement = on_judgement
        self.tracks = Tracks(settings)
        self.appearance = Appearance(settings.appearance)
        self._unread = UnreadThrows(self.appearance, settings.unread)
        self._latest: _Throw | None = None
        self._reported_ids: set[int] = set()
        self._rolled_at = -math.inf
        self._cups = 0.5  # the share of recent throws that came from under a cup
        self._came_from_nowhere: deque[bool] = deque(maxlen=settings.throws.recent_groups)

    @property
    def is_throw_in_view(self) -> bool:
        """Whether all dice of the latest throw are."""
        return self._latest is not None and self._latest.is_in_view

    @property
    def dice_in_view(self) -> list[Track]:
        """Those that have been judged, and have not proved to be part of the table."""
        return [track for track in self.tracks.resting if not track.is_new and not track.is_fixture]

    @property
    def fixtures(self) -> list[complex]:
        """The places of the finds that have proved to be part of the table."""
        return [track.place for track in self.tracks.resting if track.is_fixture]

    @property
    def pick_ups(self) -> tuple[PickUp, ...]:
        if not self._latest:
            return ()
        taken = [track for track in self.tracks.gone if track.lost_to == "arm"]
        grabs = grabs_of(taken, self._latest.ids, self._settings.throws.grab)
        return tuple(PickUp(self._latest.told.id, grab.at, grab.ids, grab.side) for grab in grabs)

    def health(self, at: float) -> Health:
        thrown = self._latest.dice if self._latest else []
        scene = self.tracks.history.now
        at_edge = [track for track in thrown if track.state == "resting" and scene.is_at_edge(track.place)]
        unexplained = self._came_from_nowhere.count(True) / self._settings.throws.recent_groups
        return Health(self._unread.count(at), len(at_edge), unexplained)

    def is_busy(self, at: float) -> bool:
        is_rolling = at - self._rolled_at < self._settings.throws.quiet
        return is_rolling or any(track.is_new for track in self.tracks.resting)

    def interrupt(self) -> None:
        self.tracks.interrupt()
        self._rolled_at = -math.inf
        if self._latest:  # whatever lands next is no late die
            self._latest.told = replace(self._latest.told, at=-math.inf)

    def step(self, scene: Scene, at: float) -> Observation | None:
        self.tracks.update(scene, at)
        self._unread.watch(self.tracks, at, self._cups)
        if scene.has_rolling:
            self._rolled_at = scene.at
        new = self._new_dice()
        if not new:
            return self._reread(at)
        if not self._have_settled(new, scene, at):
            return None
        observation = self._judge(new, at)
        self._find_fixtures()
        return observation

    def ask(self, scene: Scene, at: float) -> Observation | None:
        """A player says that there is a throw."""
        self.tracks.update(scene, at)
        on_request = self._settings.throws.on_request
        unreported = [
            track
            for track in self.tracks.resting
            if track.id not in self._reported_ids and not track.latest.is_kept and not track.is_fixture
        ]
        for track in unreported:
            track.is_new = False
            track.is_starting_die = False
            was_moved = not self._reported_ids.isdisjoint(track.earlier_ids)
            track.thrown = 0.5 if was_moved else on_request
        latest = self._latest
        if latest and latest.is_in_view:
            likely = [track for track in latest.dice if track.thrown > 0.5]
            for track in likely or latest.dice:
                track.thrown = on_request
            return self._revise(latest, latest.dice + unreported, at, asked_for=True)
        return self._announce(unreported, at, asked_for=True) if unreported else None

    def _new_dice(self) -> list[Track]:
        """A die that seems held waits to be let go, but not for ever: the arm is only a guess.

        If other dice have landed in the open, it more likely lies on the table with them.
        """
        settings = self._settings.throws
        new = [track for track in self.tracks.all if track.is_new]
        wait = settings.longest_hold if all(track.is_held for track in new) else settings.quiet
        return [track for track in new if not track.is_held or track.rested >= wait]

    def _find_fixtures(self) -> None:
        """Dice come and go, and look alike. A pattern does neither."""
        settings = self._settings.throws
        for track in self.tracks.all:
            most = settings.outlasted_from_start if track.is_starting_die else settings.outlasted
            has_come = track.is_new or track.thrown >= settings.worth_telling or bool(track.earlier_ids)
            is_strange = track.is_die < 0.5 or self.appearance.strangeness(track.die) > 0.5
            track.is_fixture = track.throws_outlasted >= most or (is_strange and not has_come)

    def _have_settled(self, new: list[Track], scene: Scene, at: float) -> bool:
        settings = self._settings.throws
        covered = [track for track in new if track.state == "hidden" and track.lost_to == "arm"]
        if any(track.seen_at - track.found_at > settings.patience for track in covered):
            return True  # they have lain in view and players are reaching for them, whatever else stirs
        waited = at - max(track.still_since for track in new)
        if waited < settings.quiet or any(track.found_at == at for track in new):
            return False
        if at - self._rolled_at < settings.quiet:
            return waited > settings.longest_wait
        if waited > settings.patience:
            return True
        is_arm_close = any(scene.has_arm_near(track.place, settings.arm_close) for track in new)
        is_one_held = any(track.is_new and track.is_held for track in self.tracks.resting)
        in_view = [track.latest for track in new if track.seen_at == at]
        is_one_doubtful = any(seen.was_overlooked or not seen.die.sure for seen in in_view)
        if is_arm_close or is_one_held or is_one_doubtful:
            return False
        return not self._unread.things_like_dice(scene)

    def _judge(self, new: list[Track], at: float) -> Observation | None:
        """Works out how likely each new die is to have been thrown, and tells of those that may have been."""
        last_found = max(track.found_at for track in new)
        arrived = self._take_in(new, last_found)
        if not arrived:
            return None
        throw = self._latest
        if throw and all(self._was_hidden_in(throw, track) for track in arrived):
            for track in arrived:
                track.thrown = self._settings.throws.was_hidden * max(die.thrown for die in throw.dice)
            return self._revise(throw, throw.dice + arrived, at)
        if throw and not self._continues(throw, arrived):
            throw = None
        members = throw.dice if throw else []
        predecessors = association.succeeded(members, arrived, self._settings.association)
        replaced = [*predecessors.values(), *(old for old in members if self._never_rested(old))]

        # Dice that came only just before are judged again, together with the new ones.
        since = last_found - self._settings.throws.judged_again
        again = [track for track in members if track.stopped_at > since and track.state == "resting"]
        self._weigh(arrived + again, replaced, may_join=throw is not None and throw.is_likely)
        for track, old in predecessors.items():
            track.thrown = max(track.thrown, old.thrown)

        least = self._settings.throws.worth_telling
        candidates = [
            track for track in arrived if track in self.tracks.all and track.thrown * track.is_die > least
        ]
        if not candidates:
            return None
        for track in candidates:
            self._unread.explain(track.stopped_at)
        if throw:
            return self._revise(throw, [track for track in members if track not in replaced] + candidates, at)
        return self._announce(candidates, at)

    def _take_in(self, new: list[Track], last_found: float) -> list[Track]:
        """Forgets the dice that were only read in passing, and looks at how the others came."""
        arrived = []
        for track in new:
            track.is_new = False
            was_glimpsed = track.rested < self._settings.throws.least_rest or track.seen_at == track.found_at
            rolled_on = track.seen_at < last_found and track.lost_to != "arm"
            if track.state != "resting" and (was_glimpsed or rolled_on):
                self.tracks.forget([track])
            else:
                track.arrival = self._arrival_of(track)
                arrived.append(track)
        return arrived

    def _arrival_of(self, track: Track) -> Arrival:
        history = self.tracks.history
        of_its_colour = partial(coloured_like, track.die, settings=self._settings.appearance)
        travel = history.travel(track.first_place, track.stopped_at, of_its_colour)
        return replace(history.arrival(track.first_place, track.stopped_at), travel=travel)

    def _was_hidden_in(self, throw: _Throw, track: Track) -> bool:
        """Whether a die has only now come out from under the hand that threw, which stayed over it."""
        arrival = track.arrival
        if not arrival or arrival.rolling or arrival.travel or not arrival.pause or not throw.is_likely:
            return False
        if any(old.face == track.face for old in self.tracks.missing):
            return False
        landed_at = min(die.stopped_at for die in throw.dice)
        return arrival.began < landed_at + self._settings.throws.hidden_since and throw.told.at < arrival.at

    def _never_rested(self, track: Track) -> bool:
        is_lost = track.state == "gone" or (track.state == "hidden" and track.lost_to != "arm")
        return is_lost and track.rested < self._settings.throws.patience

    def _continues(self, throw: _Throw, new: list[Track]) -> bool:
        """Whether new dice belong to the latest throw: they came late, tipped, or stand for cocked ones."""
        settings = self._settings.throws
        lost = [track for track in throw.dice if track.state != "resting" and track.thrown > 0.5]
        if len(lost) == len(new) and all(track.cocked > settings.cocked for track in lost):
            return True

        first = min(track.still_since for track in new)
        if first - throw.told.at > (settings.late if throw.is_likely else settings.patience):
            return False
        for old in self.tracks.missing + lost:
            was_grabbed = old.lost_to == "arm" and old.seen_at > throw.told.at - settings.grab_margin
            if was_grabbed and (old.state == "gone" or old.seen_at < first - settings.grab_margin):
                return False

        resting = [track for track in throw.dice if track.state == "resting"]
        if resting and len(resting) >= len(lost):
            return True
        return all(
            first - old.seen_at < settings.quickest
            and any(old.edges_from(each.place) < settings.tip for each in new)
            for old in lost
        )

    def _weigh(self, dice: list[Track], replaced: list[Track], may_join: bool) -> None:
        """Sets each die's `thrown`, and links one that was probably moved to the track that it had."""
        missing = [track for track in self.tracks.missing if track not in replaced and not track.is_fixture]
        context = Context(
            missing, self.dice_in_view, self.tracks.history, self.appearance, self._cups, may_join
        )
        arrivals = {track: track.arrival for track in dice if track.arrival}
        for judgement in judge(arrivals, context, self._weights, self._settings):
            if self._on_judgement:
                self._on_judgement(judgement)
            seen_to_come = [
                was_seen_to_come(arrivals[track], self._settings) for track in judgement.lay_before
            ]
            self._came_from_nowhere.append(not any(seen_to_come) and not judgement.sources)
            for track, lay_before in judgement.lay_before.items():
                track.lay_before = max(track.lay_before, lay_before)
                track.is_starting_die = self._lay_under_first_frame(track)
                if track.latest.is_kept or track.is_starting_die:
                    track.lay_before = 1
                track.thrown = judgement.thrown * (1 - track.lay_before)
                if track.thrown < 0.5 and (source := judgement.sources.get(track)):
                    track.earlier_ids = (source.id, *source.earlier_ids)[: self._settings.tracks.earlier_ids]
                    self.tracks.forget([source])

    def _lay_under_first_frame(self, track: Track) -> bool:
        """Whether it came to light in the ghost of something, such as a hand, that lay there at the start."""
        settings = self._settings.throws
        if (
            not track.arrival
            or track.arrival.travel
            or track.stopped_at > self.tracks.started_at + settings.start
        ):
            return False
        since = self.tracks.history.between(track.stopped_at, math.inf)
        areas = (scene.area_near(scene.ghosts, track.place, settings.ghost_near) for scene in since)
        return any(area > settings.least_ghost for area in areas)

    def _reread(self, at: float) -> Observation | None:
        """Later readings of a throw that is still in view may show another face."""
        latest = self._latest
        if not latest or not any(track.latest.read_at == at for track in latest.dice):
            return None
        if at - latest.told.at >= self._settings.throws.late or self.tracks.history.now.has_arm:
            return None
        told = {die.track: (die.face, die.is_die > 0.5) for die in latest.told.dice}
        has_changed = any(told[track.id] != (track.face, track.is_die > 0.5) for track in latest.dice)
        return self._revise(latest, latest.dice, at) if has_changed and latest.is_in_view else None

    def _announce(self, dice: list[Track], at: float, asked_for: bool = False) -> Observation:
        settings = self._settings.throws
        history = self.tracks.history
        ids_before = self._latest.ids if self._latest else frozenset()
        gone = [track for track in self.tracks.gone if track not in dice]
        takers = [track.taken_by for track in gone if track.taken_by]
        likeliest = max(track.thrown for track in dice)
        arrivals = [track.arrival for track in dice if track.arrival and track.thrown >= likeliest / 2]
        first = min((arrival.at for arrival in arrivals), default=at)
        came_from = sides.rolled_in_from(arrivals, history.now.edge, self._settings.sides)
        came_from_before = self._latest.told.came_from if self._latest else None
        told = Observation(
            next(observation_ids),
            at,
            self._describe(dice, ids_before),
            grabs=tuple(grab.ids for grab in grabs_of(gone, ids_before, settings.grab)),
            came_from=came_from,
            picked_from=sides.side_of(takers[-1]) if takers else None,
            thrown_from=sides.thrown_from(history, first, came_from, came_from_before, self._settings.sides),
            missed=0.0 if asked_for else self._unread.tell(until=first),
            asked_for=asked_for,
            edge=history.now.edge,
        )
        self._latest = _Throw(told, dice, ids_before)
        if self._latest.is_likely:
            # A die that was lost only as these came was not picked up, and may yet show again.
            self.tracks.forget([track for track in gone if track.seen_at < first - settings.quickest])
            self._learn_from(dice)
        return told

    def _learn_from(self, throw: list[Track]) -> None:
        """A likely throw shows what dice look like here, how they are thrown, and what is a fixture."""
        settings = self._settings.throws
        thrown = [track for track in throw if track.thrown > 0.5]
        self.appearance.learn(track.die for track in thrown if track.thrown > settings.surely_thrown)
        if arrivals := [track.arrival for track in thrown if track.arrival]:
            is_slam = statistics.median(arrival.pause for arrival in arrivals) >= settings.slam_pause
            self._cups = statistics.fmean(
                [float(is_slam), self._cups], [settings.custom, 1 - settings.custom]
            )
        for track in self.tracks.resting:
            if track not in throw:
                track.throws_outlasted += 1
        self._unread.reset()

    def _revise(self, throw: _Throw, dice: list[Track], at: float, asked_for: bool = False) -> Observation:
        described = self._describe(dice, throw.ids_before)
        back = {die.earlier for die in described}
        grabs = (tuple(track for track in grab if track not in back) for grab in throw.told.grabs)
        throw.dice = dice
        throw.told = replace(
            throw.told,
            at=at,
            dice=described,
            revision=throw.told.revision + 1,
            grabs=tuple(grab for grab in grabs if grab),
            asked_for=asked_for,
            edge=self.tracks.history.now.edge,
        )
        return throw.told

    def _describe(self, thrown: list[Track], ids_before: frozenset[int]) -> tuple[ObservedDie, ...]:
        scene = self.tracks.history.now
        least = self._settings.throws.least_probability
        dice = []
        for track in {*thrown, *self.dice_in_view}:
            point = scene.pose.point(track.place) / scene.edge
            probability = track.thrown if track in thrown else 0
            observed = ObservedDie(
                track.id,
                track.face_probabilities,
                is_die=track.is_die,
                thrown=min(max(probability, least), 1 - least),
                cocked=track.cocked,
                earlier=track.id_among(ids_before),
                place=(point.real, point.imag),
                colour=track.die.colour,
                crop=track.die.crop,
            )
            dice.append(observed)
        self._reported_ids &= {track.id for track in self.tracks.all}
        self._reported_ids |= {die.track for die in dice}
        return tuple(sorted(dice, key=lambda die: die.place))
