"""Keeps account of the dice in view, and says when a change among them is a throw."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from companion.vision.results import Die, Throw
from companion.vision.tracker.hands import Scene
from companion.vision.tracker.lying import Lying, doubt_rivals, jogged, knocked, pushed, same_faces, uncovered
from companion.vision.tracker.traces import Look, Past
from companion.vision.tracker.votes import Sighting

_MOST_DICE = 10
_LATE = 3.0  # seconds after a throw in which a die may still tip over, and any number may follow
_WITH_THE_THROW = 0.5  # seconds before the first die stops in which others may come out from under the hand
_AS_ONE = 0.11  # seconds
_HANDFUL = 3  # fewer dice than this often stop side by side by chance
_HUDDLE = 1.5  # die edges between neighbours, in a handful that was set down


class Tray:
    def __init__(self, is_kept: Callable[[complex], bool]) -> None:
        self.lying: list[Lying] = []
        self._is_kept = is_kept
        self._taken: list[Lying] = []  # since the latest throw
        self._put_down: list[Lying] = []  # by a hand that has not finished, so not accounted for yet
        self._latest: Throw | None = None
        self._lifted: tuple[int, ...] = ()  # its faces that were gone when the rest were last seen alone

    def follow(self, scene: Scene, before: Scene) -> None:
        for die in self.lying:
            die.follow(scene, before)
        for die in self.lying + self._taken:
            if die.left_at is not None and die.bare_at is None and not scene.has_hand:
                die.bare_at = scene.view.at

    def strangers(self, reading: Sequence[Sighting], now: float) -> list[Sighting]:
        return [seen for seen in reading if self._known(seen, now) is None]

    def _known(self, seen: Sighting, now: float) -> Lying | None:
        return next((die for die in self.lying if die.is_still(seen.place, seen.die, now)), None)

    def settle(self, reading: Sequence[Sighting], scene: Scene, past: Past, now: float) -> Throw | None:
        """Take in a reading of dice at rest."""
        new, gone = self._uncover(*self._compare(reading, scene, past), scene)
        self._put_down = [die for die in new if die.arrival.how == "by hand"]
        rolled = [die for die in new if die.arrival.how == "rolled" and not self._is_kept(die.place)]
        by_hand = any(scene.hand_share(die.place, 2.5) for die in new)
        if by_hand and len(pushed(self._taken + gone, rolled)) == len(rolled):
            return None  # the hand has not finished
        if not rolled and self._from_under_the_arm(gone):
            return None
        self._put_down = []
        pairs = self._account_for(new, gone)
        thrown, rolled_in = self._thrown([die for die in new if all(die is not moved for _, moved in pairs)])
        turned = [die for old, die in pairs if die.thrown and old.die.value != die.die.value]
        if not thrown:
            if self._members() and not scene.has_hand:
                self._lifted = tuple(die.value for die in self._missing())
            righted = [die for die in new if self._is_righted(die)]
            return self._tipped(turned + righted, now)
        if self._is_late(thrown, now):
            return self._amend(thrown + turned, now) if rolled_in else None
        doubt_rivals(pairs, thrown)
        if self._is_thrown_again(thrown, rolled_in):
            return self._amend(thrown, now)
        side = past.side([die.place for die in thrown], min(die.arrival.at for die in thrown))
        return self._announce(thrown, now, rolled_in, side if rolled_in else None)

    def _uncover(self, new: list[Lying], gone: list[Lying], scene: Scene) -> tuple[list[Lying], list[Lying]]:
        """Take back the dice that never left. Returns the rest of the new and the gone."""
        pairs = uncovered(self._taken + gone, new, scene.view, len(gone) < len(self.lying))
        for old, die in pairs:
            old.becomes(die)
        lost, found = [old for old, _ in pairs], [die for _, die in pairs]
        self.lying, self._taken = _without(self.lying, lost) + found, _without(self._taken, lost)
        return _without(new, found), _without(gone, lost)

    def _from_under_the_arm(self, gone: list[Lying]) -> bool:
        """Whether dice put down by hand may be ones whose old places are still covered. Wait and see."""
        put, left = self._put_down, self._taken + gone
        covered = [die for die in self.lying if die.hidden and die not in gone]
        return len(same_faces(left, put)) < len(put) == len(same_faces(left + covered, put))

    def _account_for(self, new: list[Lying], gone: list[Lying]) -> list[tuple[Lying, Lying]]:
        """Returns the dice that only moved with no hand's help, as they were and as they are."""
        stay = _without(self.lying, gone)
        untouched = [die for die in gone if not die.touched]
        unhandled = [die for die in new if die.arrival.how != "by hand"]
        pairs = jogged(gone, new) or knocked(untouched, unhandled, bool(stay))
        self.lying = stay + new
        self._taken += [die for die in gone if all(die is not old for old, _ in pairs)]
        for old, die in pairs:
            old.becomes(die)
        return pairs

    def read_now(self, reading: Sequence[Sighting], scene: Scene, past: Past, now: float) -> Throw | None:
        """The players say that a throw lies there: the dice not yet counted, or else the latest again."""
        new, gone = self._compare(reading, scene, past)
        self.lying = _without(self.lying, gone) + new
        loose = [die for die in self.lying if not self._is_kept(die.place)]
        fresh = [die for die in loose if not die.counted]
        if self._latest and self.is_whole() and len(fresh) + len(self._latest.dice) <= _MOST_DICE:
            for die in loose:
                die.die = next((s.die for s in reading if self._known(s, now) is die), die.die)
            return self._amend([die for die in loose if die.thrown or not die.counted], now)
        thrown = fresh or loose
        return self._announce(thrown, now, True, None) if thrown else None

    def _compare(
        self, reading: Sequence[Sighting], scene: Scene, past: Past
    ) -> tuple[list[Lying], list[Lying]]:
        """The dice that are new to their places, and those that have left theirs."""
        new, there = [], []
        for seen in reading:
            look = Look.of(scene.view, seen.place, seen.die.edge)
            if known := self._known(seen, scene.view.at):
                known.seen_again(look)
                there.append(known)
                continue
            # A throw may have rolled over such a die since, and it would seem to have come with it.
            put = (die.arrival for die in self._put_down if die.is_still(seen.place, seen.die, scene.view.at))
            new.append(Lying(seen.die, look, next(put, None) or past.arrival(look)))
        # A doubtful die is only a mark on the table, unless it was seen to come.
        came = any(die.arrival.stands_out for die in new)
        new = [die for die in new if die.die.sure or (came and die.arrival.how != "unseen")]
        new = [die for die in new if not any(old.passes_for(die) for old in self.lying)]
        gone = [
            old
            for old in self.lying
            if old not in there
            and (not (old.looks_there or old.hidden) or any(old.distance(die) < 0.6 for die in new))
        ]
        for old in gone:
            if old.touched and old.left_at is None:  # its bare place looks a little like it
                old.left_at = scene.view.at
        return new, gone

    def _thrown(self, new: Sequence[Lying]) -> tuple[list[Lying], bool]:
        """Which of the new dice were thrown, and whether that is sure. The others were put there."""
        loose = [die for die in new if not self._is_kept(die.place)]
        if self._latest and not self.is_whole():  # the reader may find one of an earlier throw only now
            loose = [die for die in loose if die.arrival.at > self._latest.at]
        rolled = [die for die in loose if die.arrival.how == "rolled"]
        carried = _as_one(rolled) and any(die.arrival.reached for die in rolled)
        slid = rolled if carried else [die for _, die in pushed(self._taken, rolled)]
        rests = [die.arrival.at for die in rolled if die not in slid]
        if rests:
            thrown = [die for die in loose if die.arrival.at >= min(rests) - _WITH_THE_THROW]
            self._put_back(_without(new, thrown))
            return thrown, not (len(thrown) >= _HANDFUL and _as_one(thrown))
        handled = [die for die in loose if die.arrival.how != "unseen"]
        if len(same_faces(self._taken, handled)) == len(handled) or _huddled(handled):
            self._put_back(new)
            return [], True
        return handled, False

    def _put_back(self, dice: Sequence[Lying]) -> None:
        for old, die in same_faces(self._taken, dice):
            old.becomes(die)
            self._taken.remove(old)

    def _members(self) -> list[Lying]:
        """The latest throw's dice that are in plain view."""
        return [die for die in self.lying if die.thrown and not die.hidden]

    def _missing(self) -> list[Die]:
        """And the others."""
        members = self._members()
        dice = self._latest.dice if self._latest else ()
        return [die for die in dice if all(die is not member.thrown for member in members)]

    def is_whole(self) -> bool:
        return self._latest is not None and len(self._members()) == len(self._latest.dice)

    def _is_late(self, thrown: Sequence[Lying], now: float) -> bool:
        if not self._latest or not self._latest.rolled or not self.is_whole():
            return False
        if len(thrown) + len(self._latest.dice) > _MOST_DICE:
            return False
        return len(thrown) <= len(self._latest.dice) or now - self._latest.at < _LATE

    def _is_thrown_again(self, thrown: Sequence[Lying], rolled: bool) -> bool:
        """Whether just the cocked dice were thrown again or set straight, or just the one doubtful die."""
        missing = self._missing()
        if len(missing) != len(thrown):
            return False
        lone_doubt = len(missing) == 1 and not missing[0].sure and bool(self._members())
        return all(die.cocked for die in missing) or (rolled and lone_doubt)

    def _is_righted(self, die: Lying) -> bool:
        moved = self._latest is not None and die.arrival.at > self._latest.at
        return moved and die.thrown is not None and die.thrown.cocked and not die.die.cocked

    def _tipped(self, turned: Sequence[Lying], now: float) -> Throw | None:
        """A die of the latest throw fell onto another face by itself, or lies flat at last."""
        fresh = self._latest is not None and now - self._latest.at < _LATE
        tipped = [die for die in turned if die.thrown and (fresh or not die.thrown.sure)]
        return self._amend(tipped, now) if tipped and self.is_whole() else None

    def _amend(self, changed: Sequence[Lying], now: float) -> Throw:
        assert self._latest
        for die in changed:
            die.thrown, die.counted = die.die, True
        dice = _in_order([die.thrown for die in self._members() if die.thrown])
        self._latest, self._lifted = replace(self._latest, at=now, dice=dice, rolled=True, amends=True), ()
        return self._latest

    def _announce(self, thrown: Sequence[Lying], now: float, rolled: bool, side: float | None) -> Throw:
        others = _without(self.lying, thrown)
        stayed = tuple(sorted(die.thrown.value for die in others if die.thrown and not die.hidden))
        lying = None if any(die.hidden for die in others) else len(others)
        for die in others:
            die.thrown, die.counted = None, True
        for die in thrown:
            die.thrown, die.counted = die.die, True
        dice = _in_order([die.die for die in thrown])
        self._latest = Throw(now, dice, rolled, False, stayed, lying, side, () if stayed else self._lifted)
        self._taken, self._lifted = [], ()
        return self._latest


def _without(dice: Sequence[Lying], some: Sequence[Lying]) -> list[Lying]:
    return [die for die in dice if die not in some]


def _in_order(dice: Sequence[Die]) -> tuple[Die, ...]:
    return tuple(sorted(dice, key=lambda die: (die.value, die.x)))


def _as_one(dice: Sequence[Lying]) -> bool:
    """A huddle that stops all at once is likely to lie on a hand, though the skin may be hard to make out."""
    times = [die.arrival.at for die in dice]
    return bool(times) and max(times) - min(times) <= _AS_ONE and _huddled(dice)


def _huddled(dice: Sequence[Lying]) -> bool:
    return all(any(0 < die.distance(other) < _HUDDLE for other in dice) for die in dice)
