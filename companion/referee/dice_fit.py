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

_WORTH_TRYING = 0.02  # the probability of a rival face
_PLAINLY_THROWN = 0.9
_IMPOSSIBLE = math.inf  # the cost of going against a player's word


class Selection(NamedTuple):
    """The dice that are taken as thrown."""

    cost: float
    dice: tuple[LineDie, ...]
    lying: int  # how many others are in view
    fault: Fault | None = None


class _Candidate(NamedTuple):
    """A die in view, with the cost of each thing that it may be."""

    die: SeenDie
    face: int  # if it was not thrown; players may have corrected it since the camera first read it
    as_thrown: float
    as_lying: float
    as_stranger: float  # on top of `as_lying`, if nobody kept such a face


class _Weighed(NamedTuple):
    """A candidate, once the faces that are set aside are known."""

    candidate: _Candidate
    as_lying: float  # with the cost of a stranger, if it is one


class DiceFit:
    """One sighting, as one account sees it."""

    def __init__(self, sighting: Sighting, account: Account) -> None:
        self._sighting = sighting
        self._account = account
        last_dice = account.last.dice if account.last else ()
        self._last_faces: dict[int | None, int] = {
            die.key: die.face for die in last_dice if die.key is not None
        }

        dice = [die for die in sighting.dice if die.stated != NOT_THROWN and not account.is_spare(die)]
        # Dice are thrown or set down together, so the probability that there was a throw counts only once.
        self._any_thrown = 1.0
        if sighting.source == "camera" and not sighting.is_throw:
            self._any_thrown = _believed(max((die.thrown * die.is_die for die in dice), default=0))
        self._candidates = [self._candidate(die) for die in dice]

    def counts(self) -> list[int]:
        """How many dice may have been thrown."""
        certain = sum(each.as_lying == _IMPOSSIBLE for each in self._candidates)
        differences = sorted(each.as_thrown - each.as_lying for each in self._candidates)[certain:]
        totals = {certain + more: sum(differences[:more]) for more in range(len(differences) + 1)}
        limit = min(totals.values()) + costs.MARGIN
        return [count for count, total in totals.items() if count > 0 and total < limit]

    def likeliest(self) -> tuple[LineDie, ...]:
        """The dice that were thrown, by the pictures alone."""
        return tuple(_line_die(each.die) for each in self._candidates if each.as_thrown <= each.as_lying)

    def selections(self, count: int, aside: Sequence[int] | None) -> Iterator[Selection]:
        """The likeliest `count` dice, given the faces that are set aside. Then the nearest rivals: the same
        with one doubtful face read the other way, and with the least likely die swapped for the next."""
        unknown = self._account.game.rules.dice - count if aside is None else 0
        ranked = sorted(
            self._weighed(aside or (), unknown), key=lambda each: each.candidate.as_thrown - each.as_lying
        )
        thrown, lying = ranked[:count], ranked[count:]
        best = self._selection(thrown, lying)
        yield best
        yield from self._with_rival_faces(best)
        if lying and thrown[-1].candidate.die.shows != lying[0].candidate.die.shows:
            swapped = self._selection([*thrown[:-1], lying[0]], [thrown[-1], *lying[1:]])
            if swapped.cost < _IMPOSSIBLE:
                yield swapped

    def no_throw(self) -> float:
        """The cost if dice were only moved about, or if these are the last throw's dice again."""
        sighting, last = self._sighting, self._account.last
        moved = costs.of(1 - self._any_thrown) + costs.NO_THROW
        faces = sorted(die.face for die in self.likeliest())
        follows_it = sighting.source == "camera" and last is not None and last.piece + 1 == sighting.id
        if follows_it and not sighting.is_throw and faces == sorted(self._last_faces.values()):
            seen_twice = costs.NO_THROW + max(0, costs.SEEN_TWICE - costs.of(_probability_of(faces)))
            return min(moved, seen_twice)
        return moved

    def strangers(self) -> float:
        """The cost of the dice that lie there unexplained, whatever the others are."""
        known_faces = (*(self._account.aside or ()), *self._last_faces.values())
        return sum(
            as_lying - candidate.as_lying
            for candidate, as_lying in self._weighed(known_faces)
            if candidate.as_lying < candidate.as_thrown
        )

    def lifted(self, keep: LegalKeep) -> float:
        """The cost of a keep that is out of view, by the order in which the last throw's dice were taken.

        Players mostly take out what they keep, and then gather the rest. So if one grab took a 5 from
        1 5 2 3 4 6 and the next took the others, keeping the 5 costs nothing and keeping the 1 costs much.
        """
        grabs = [
            [self._last_faces[key] for key in grab if key in self._last_faces]
            for grab in self._sighting.grabs
        ]
        grabs = [grab for grab in grabs if grab]
        taken_first = {_faces_in(grabs[:split]) for split in range(1, len(grabs))}
        taken_last = {_faces_in(grabs[split:]) for split in range(1, len(grabs))}
        if keep.dice in taken_first:
            return 0.0
        others = [other.dice for other in self._account.game.keeps if other.dice != keep.dice]
        same_size = [dice for dice in others if len(dice) == len(keep.dice)]
        # With just two grabs, the first is plainly a keep, whatever its size.
        rivals = others if len(grabs) == 2 else same_size
        rival_went_first = any(dice in taken_first for dice in rivals)
        if keep.dice in taken_last:
            return 2 * costs.LIFTED_LAST if rival_went_first else costs.LIFTED_LAST
        if rival_went_first or any(dice in taken_last for dice in same_size):
            return costs.OTHER_KEEP_LIFTED
        return costs.LIFTED_LAST if taken_first else 0.0

    def _candidate(self, die: SeenDie) -> _Candidate:
        sighting = self._sighting
        if die.stated or sighting.source == "typed" or die.key in (sighting.thrown_keys or ()):
            return _Candidate(die, die.shows, as_thrown=0.0, as_lying=_IMPOSSIBLE, as_stranger=0.0)
        thrown = _believed(die.thrown * die.is_die / self._any_thrown)
        face, as_stranger = self._as_stranger(die, thrown)
        if sighting.thrown_keys is not None:
            return _Candidate(die, face, as_thrown=_IMPOSSIBLE, as_lying=0.0, as_stranger=as_stranger)
        return _Candidate(die, face, costs.of(thrown), costs.of(1 - thrown), as_stranger)

    def _as_stranger(self, die: SeenDie, thrown: float) -> tuple[int, float]:
        """The face that a die counts as if it was not thrown, and the cost if nobody kept that face."""
        stranger = costs.STRANGER * die.is_die
        if self._sighting.source == "photo":
            return die.face, stranger  # a photo's dice have no past
        key_before = die.key if die.key in self._last_faces else die.earlier
        face = self._last_faces.get(key_before, die.face)
        if die.key in self._account.lying:
            return face, 0.0  # it was paid for at the last throw
        if key_before in self._last_faces:
            return face, costs.NOT_PICKED_UP
        return face, stranger * (1 - costs.KNOCKED * thrown)

    def _weighed(self, aside: Sequence[int], unknown: int = 0) -> list[_Weighed]:
        """Each face that is set aside explains one die in view, the stillest. `unknown` more explain any."""
        lay_before = self._account.lying if self._sighting.source == "camera" else frozenset()
        stillest_first = sorted(
            self._candidates, key=lambda each: (each.die.key not in lay_before, each.as_lying)
        )
        unexplained = Counter(aside)
        weighed: list[_Weighed] = []
        for candidate in stillest_first:
            was_kept = len(weighed) < unknown or unexplained[candidate.face] > 0
            unexplained[candidate.face] -= 1
            stranger = 0.0 if was_kept else candidate.as_stranger
            weighed.append(_Weighed(candidate, candidate.as_lying + stranger))
        return weighed

    def _selection(self, thrown: list[_Weighed], lying: list[_Weighed]) -> Selection:
        in_order = sorted((each.candidate for each in thrown), key=self._candidates.index)
        cost = costs.of(self._any_thrown)
        cost += sum(candidate.as_thrown for candidate in in_order)
        cost += sum(each.as_lying for each in lying)
        dice = tuple(_line_die(candidate.die) for candidate in in_order)
        return Selection(cost, dice, len(lying), self._fault(in_order, lying))

    def _with_rival_faces(self, selection: Selection) -> Iterator[Selection]:
        seen = {candidate.die.key: candidate.die for candidate in self._candidates}
        for place, line_die in enumerate(selection.dice):
            die = seen[line_die.key or 0]
            if die.doubt > _WORTH_TRYING and not die.stated:
                dice = list(selection.dice)
                dice[place] = replace(line_die, face=die.rival)
                cost = selection.cost + costs.of(die.doubt / (1 - die.doubt))
                yield selection._replace(cost=cost, dice=tuple(dice))

    def _fault(self, thrown: list[_Candidate], lying: list[_Weighed]) -> Fault | None:
        for candidate, as_lying in lying:
            die = candidate.die
            seems_thrown = die.thrown * die.is_die > _PLAINLY_THROWN or self._sighting.source == "photo"
            is_stranger = as_lying > candidate.as_lying
            if seems_thrown and die.sure and is_stranger and self._sighting.thrown_keys is None:
                return "extra_die"
        if any(candidate.die.cocked and not candidate.die.stated for candidate in thrown):
            return "cocked"
        return None


def _believed(probability: float) -> float:
    return min(1 - costs.LEAST_PROBABILITY, max(costs.LEAST_PROBABILITY, probability))


def _line_die(die: SeenDie) -> LineDie:
    return LineDie(die.shows, die.key, die.odd)


def _faces_in(grabs: list[list[int]]) -> tuple[int, ...]:
    return tuple(sorted(face for grab in grabs for face in grab))


def _probability_of(faces: Sequence[int]) -> float:
    """That a throw shows just these faces, in any order."""
    orders = math.factorial(len(faces)) / math.prod(map(math.factorial, Counter(faces).values()))
    return float(orders / 6 ** len(faces))
