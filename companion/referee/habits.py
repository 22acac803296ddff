"""What an account has learnt of the table: who sits where, and how these people play.

A side is a direction in the picture, held as a complex number of length 1 so that sides can be averaged.
"""

import cmath
import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from companion.referee import costs
from companion.referee.evidence import Sighting
from companion.rules import Game, LegalKeep
from companion.rules.internal import dice_left

# What tables do in general, as if so many cases had been seen at this one.
_USUAL = {
    "keep": {"best": 4.0, "fewer": 1.6, "poorer": 0.4},  # poorer: not even the best of its size
    "offer": {"roll_on": 1.0, "fresh": 4.0},
    "kept in view": {"none": 1.0, "some": 0.3, "all": 1.0},
    "dice roll": {"from the arm": 3.0, "from elsewhere": 1.0},  # as out of a tower
}

# By the dice left, the stake at which half of all players bank.
_EVEN_STAKE = {1: 120, 2: 200, 3: 350, 4: 650, 5: 1200}
_EVEN_STAKE_MANY = 2500
_EVEN_STAKE_HOT = 4000
_STEEPNESS = 2.2  # doubling the stake multiplies the odds of a bank by 2 to this power
_RAREST_BANK = 0.01
_LIKELIEST_BANK = 0.8
_WINNING_BANK = 0.97
_USUAL_WEIGHT = 3  # the decisions that the usual play counts for
_DECISIONS = 60  # that are remembered for the table

_SIDES = 12  # that are remembered for each seat
_SEAT_WIDTH = math.radians(20)  # how far an arm usually strays from its seat's side
_STRAY_THROW = 0.02  # the share of throws that come from anywhere
_STRAY_PICK_UP = 0.25  # the same for pick-ups, since dice are often gathered for the next player
_APART = math.radians(70)  # dice that come from further off than this did not come from the arm
_SCATTERED = 0.75  # a seat's sides count for less when the length of their mean is below this


class _Decision(NamedTuple):
    stake: int
    dice_left: int
    banked: bool


@dataclass(frozen=True)
class Habits:
    """Immutable, since accounts that share a past share their habits."""

    counts: Mapping[Hashable, int] = field(default_factory=dict)
    decisions: tuple[_Decision, ...] = ()
    sides: Mapping[int, tuple[complex, ...]] = field(default_factory=dict)  # by player

    def cost(self, habit: str, outcome: str, whose: Hashable = None) -> float:
        weights = {way: n + self.counts.get((habit, whose, way), 0) for way, n in _USUAL[habit].items()}
        return costs.of(weights[outcome] / sum(weights.values()))

    def having_seen(self, habit: str, outcome: str, whose: Hashable = None) -> "Habits":
        key = habit, whose, outcome
        return Habits({**self.counts, key: self.counts.get(key, 0) + 1}, self.decisions, self.sides)

    def bank_probability(self, game: Game) -> float:
        """That the player banks, having kept.

        A table that has banked less with as many dice left would bank this too, and one that has thrown on
        with more at stake and as few dice would not. Such decisions are counted beside the usual play.
        """
        if not game.can_bank:
            return 0.0
        player, stake, dice = game.players[game.player], game.turn_points, game.dice_to_roll
        if not game.rules.rounds and player.total + stake >= max(game.rules.target, (game.to_beat or 0) + 1):
            return _WINNING_BANK
        if not player.open:
            return _LIKELIEST_BANK
        even = _EVEN_STAKE_HOT if dice == game.rules.dice else _EVEN_STAKE.get(dice, _EVEN_STAKE_MANY)
        usual = 1 / (1 + (even / stake) ** _STEEPNESS)
        banked = sum(
            past.banked and past.stake <= stake and past.dice_left >= dice for past in self.decisions
        )
        thrown = sum(
            not past.banked and past.stake >= stake and past.dice_left <= dice for past in self.decisions
        )
        learnt = (banked + _USUAL_WEIGHT * usual) / (banked + thrown + _USUAL_WEIGHT)
        return min(_LIKELIEST_BANK, max(_RAREST_BANK, learnt))

    def having_decided(self, game: Game, banked: bool) -> "Habits":
        decisions = (*self.decisions, _Decision(game.turn_points, game.dice_to_roll, banked))
        return Habits(self.counts, decisions[-_DECISIONS:], self.sides)

    def side_cost(self, player: int, sighting: Sighting) -> float:
        """Measured against a side that could be anyone's, so it is below 0 where the arm is this player's."""
        known, side = self.sides.get(player), _side(sighting)
        if not known or side is None:
            return 0.0
        by_the_arm = _side_cost(known, side, _STRAY_THROW)
        if sighting.thrown_from is not None and sighting.picked_from is not None:
            by_the_arm += _side_cost(known, _direction(sighting.picked_from), _STRAY_PICK_UP) / 2
        came_from = _side_apart_from_the_arm(sighting)
        if came_from is None:
            return by_the_arm
        # Where dice mostly roll away from the arm and these did not, it may have been someone else's arm.
        by_the_dice = _side_cost(known, came_from, _STRAY_THROW)
        wrong_arm = max(0.0, math.exp(-self.cost("dice roll", "from the arm")) - 0.5)
        return costs.of((1 - wrong_arm) * math.exp(-by_the_arm) + wrong_arm * math.exp(-by_the_dice))

    def having_thrown(self, player: int, sighting: Sighting) -> "Habits":
        side, came_from = _side(sighting), _side_apart_from_the_arm(sighting)
        if side is None:
            return self
        habits = self
        if sighting.came_from is not None:
            habits = self.having_seen("dice roll", "from the arm" if came_from is None else "from elsewhere")
        known = self.sides.get(player, ())
        if came_from is not None and known:
            dice_fit_the_seat = _side_cost(known, came_from, _STRAY_THROW) < 0
            arm_does_not = _side_cost(known, side, _STRAY_THROW) > 0
            if dice_fit_the_seat and arm_does_not:
                return habits  # it was someone else's arm, which says nothing of this seat
        return replace(habits, sides={**self.sides, player: (*known, side)[-_SIDES:]})


def kind_of_keep(game: Game, keep: LegalKeep) -> str:
    if keep.points == game.keeps[0].points:
        return "best"
    best_of_its_size = next(other for other in game.keeps if dice_left(game, other) == dice_left(game, keep))
    return "fewer" if keep.points == best_of_its_size.points else "poorer"


def _side(sighting: Sighting) -> complex | None:
    """An arm tells most. Dice may bounce, or come out of a tower."""
    sides = sighting.thrown_from, sighting.picked_from, sighting.came_from
    return next((_direction(side) for side in sides if side is not None), None)


def _side_apart_from_the_arm(sighting: Sighting) -> complex | None:
    """Where the dice came from, if that is not where the arm did."""
    side = _side(sighting)
    if side is None or sighting.came_from is None:
        return None
    came_from = _direction(sighting.came_from)
    return came_from if abs(cmath.phase(came_from / side)) > _APART else None


def _direction(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def _side_cost(known: tuple[complex, ...], side: complex, strays: float) -> float:
    """By a bell curve round each of the seat's past sides, against an even spread round the whole table."""
    nearness = sum(math.exp(-((cmath.phase(side / past) / _SEAT_WIDTH) ** 2) / 2) for past in known)
    density = nearness / len(known) * math.sqrt(2 * math.pi) / _SEAT_WIDTH
    trust = min(1 - strays, abs(sum(known)) / len(known) / _SCATTERED)
    return costs.of(trust * density + 1 - trust)
