"""How well a sighting fits a story: which of its dice were thrown, and which are kept ones lying there."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.referee import costs
from companion.referee.account import Account
from companion.referee.evidence import NOT_THROWN, SeenDie, Sighting
from companion.referee.sheet import Fault, LineDie
from companion.rules import LegalKeep

_WORTH_TRYING = 0.02  # the odds of a rival face
_PLAINLY_THROWN = 0.9


class Selection(NamedTuple):
    """The dice that are taken as thrown."""

    cost: float
    dice: tuple[LineDie, ...]
    lying: int  # the others
    fault: Fault | None = None


class _Candidate(NamedTuple):
    die: SeenDie
    face: int  # if it was not thrown; players may have corrected it since the camera first read it
    as_thrown: float
    as_lying: float
    as_stranger: float  # on top, if nobody kept such a face


class DiceFit:
    """One sighting, as one account sees it."""

    def __init__(self, sighting: Sighting, account: Account) -> None:
        self._sighting, self._account = sighting, account
        self._last: dict[int | None, int] = {
            die.key: die.face for die in (account.last.dice if account.last else ()) if die.key is not None
        }

        dice = [die for die in sighting.dice if die.stated != NOT_THROWN and not account.is_spare(die)]
        # Dice are thrown or set down together, so the odds that there was a throw at all count only once.
        self._throw_odds = 1.0
        if sighting.source == "camera" and not sighting.is_throw:
            self._throw_odds = _believed(max((die.thrown * die.is_die for die in dice), default=0))
        self._dice = [self._candidate(die) for die in dice]

    def counts(self) -> list[int]:
        """How many dice may have been thrown."""
        extra = sorted(each.as_thrown - each.as_lying for each in self._dice)
        totals = [sum(extra[:count]) for count in range(len(extra) + 1)]
        fewest = sum(each.as_lying > costs.MARGIN for each in self._dice)
        least = min(totals[fewest:])
        return [n for n in range(max(1, fewest), len(totals)) if totals[n] < least + costs.MARGIN]

    def likeliest(self) -> tuple[LineDie, ...]:
        """The dice that were thrown, by the pictures alone."""
        return tuple(_die(each.die) for each in self._dice if each.as_thrown <= each.as_lying)

    def selections(self, count: int, aside: Sequence[int] | None) -> Iterator[Selection]:
        """The best `count` dice, given the faces that are set aside, and the same with one doubt turned."""
        unknown = self._account.game.rules.dice - count if aside is None else 0
        ranked = sorted(self._lying_costs(aside or (), unknown), key=lambda pair: pair[0].as_thrown - pair[1])
        orders = [ranked]
        if count < len(ranked) and ranked[count - 1][0].die.shows != ranked[count][0].die.shows:
            orders.append([*ranked[: count - 1], ranked[count], ranked[count - 1], *ranked[count + 1 :]])
        for order in orders:
            thrown = sorted((each for each, _ in order[:count]), key=self._dice.index)
            cost = (
                costs.of(self._throw_odds)
                + sum(each.as_thrown for each in thrown)
                + sum(lying for _, lying in order[count:])
            )
            dice = tuple(_die(each.die) for each in thrown)
            fault = self._fault(thrown, order[count:])
            yield Selection(cost, dice, len(order) - count, fault)
            for place, die in enumerate(each.die for each in thrown):
                if order is ranked and die.doubt > _WORTH_TRYING and not die.stated:
                    other = (*dice[:place], replace(dice[place], face=die.rival), *dice[place + 1 :])
                    yield Selection(
                        cost + costs.of(die.doubt / (1 - die.doubt)), other, len(order) - count, fault
                    )

    def no_throw(self) -> float:
        """The cost if dice were only moved about, or if these are the last throw's dice again."""
        cost = costs.of(1 - self._throw_odds) + costs.NO_THROW
        new = sorted(die.face for die in self.likeliest())
        last = self._account.last
        follows_it = self._sighting.source == "camera" and last and last.piece + 1 == self._sighting.id
        if follows_it and not self._sighting.is_throw and new == sorted(self._last.values()):
            return min(cost, max(costs.NO_THROW, costs.SEEN_TWICE - costs.of(_chance_of(new))))
        return cost

    def strangers(self) -> float:
        """The cost of the dice that lie there unexplained, whatever the others are."""
        faces = (*(self._account.aside or ()), *self._last.values())
        return sum(
            lying - each.as_lying
            for each, lying in self._lying_costs(faces)
            if each.as_lying < each.as_thrown
        )

    def lifted(self, keep: LegalKeep) -> float:
        """The cost of a keep that is out of view, by the order in which the last throw's dice were taken."""
        grabs = [[self._last[key] for key in grab if key in self._last] for grab in self._sighting.left]
        grabs = [grab for grab in grabs if grab]
        splits = range(1, len(grabs))
        first = {tuple(sorted(face for grab in grabs[:n] for face in grab)) for n in splits}
        last = {tuple(sorted(face for grab in grabs[n:] for face in grab)) for n in splits}
        if keep.dice in first:
            return 0.0
        others = (other.dice for other in self._account.game.keeps if other.dice != keep.dice)
        rival = any(dice in first and (len(dice) == len(keep.dice) or len(grabs) == 2) for dice in others)
        if keep.dice in last:
            return costs.LIFTED_LAST + costs.LIFTED_LAST * rival
        rival = rival or any(
            k.dice in last and len(k.dice) == len(keep.dice) for k in self._account.game.keeps
        )
        return costs.OTHER_KEEP_LIFTED if rival else costs.LIFTED_LAST * bool(first)

    def _candidate(self, die: SeenDie) -> _Candidate:
        if die.stated or self._sighting.source == "typed":
            return _Candidate(die, die.shows, 0.0, 10 * costs.MISFIT, 0.0)
        odds = _believed(die.thrown * die.is_die / self._throw_odds)
        face, stranger = die.face, costs.STRANGER * die.is_die
        if self._sighting.source == "camera":  # a photo's dice have no past
            stranger *= 1 - costs.KNOCKED * odds
            was = die.key if die.key in self._last else die.earlier
            if was in self._last:
                face, stranger = self._last[was], costs.NOT_PICKED_UP
            stranger *= die.key not in self._account.lying
        return _Candidate(die, face, costs.of(odds), costs.of(1 - odds), stranger)

    def _lying_costs(self, aside: Sequence[int], unknown: int = 0) -> list[tuple[_Candidate, float]]:
        """For each die, the cost if it was not thrown. Each kept die explains one, the stillest."""
        unexplained, found = Counter(aside), list[tuple[_Candidate, float]]()
        lay_before = self._account.lying if self._sighting.source == "camera" else ()
        for each in sorted(self._dice, key=lambda each: (each.die.key not in lay_before, each.as_lying)):
            kept = len(found) < unknown or unexplained[each.face] > 0
            unexplained[each.face] -= 1
            found.append((each, each.as_lying + (0.0 if kept else each.as_stranger)))
        return found

    def _fault(self, thrown: list[_Candidate], lying: list[tuple[_Candidate, float]]) -> Fault | None:
        for each, cost in lying:
            plain = each.die.thrown * each.die.is_die > _PLAINLY_THROWN or self._sighting.source == "photo"
            if plain and each.die.sure and cost > each.as_lying:
                return "extra_die"
        return "cocked" if any(each.die.cocked and not each.die.stated for each in thrown) else None


def _believed(odds: float) -> float:
    return min(1 - costs.LEAST_ODDS, max(costs.LEAST_ODDS, odds))


def _die(die: SeenDie) -> LineDie:
    return LineDie(die.shows, die.key, die.odd)


def _chance_of(faces: Sequence[int]) -> float:
    orders = math.factorial(len(faces)) / math.prod(map(math.factorial, Counter(faces).values()))
    return float(orders / 6 ** len(faces))
