"""What an account has learnt of the table: who sits where, and how these people play."""

import cmath
import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace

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
_EVEN_STAKE_MANY, _EVEN_STAKE_HOT = 2500, 4000
_STEEPNESS = 2.2  # of the odds of a bank, against the stake, both as logarithms
_BANK_CHANCES = 0.01, 0.8  # the least and the most
_WINNING_BANK = 0.97
_USUAL_WEIGHT = 3  # decisions that the usual play counts for
_DECISIONS, _SIDES = 60, 12  # how many are remembered: for the table, and for each seat

_SEAT_WIDTH = math.radians(20)  # how far an arm usually strays from its seat's side
_STRAY_THROW, _STRAY_PICK_UP = 0.02, 0.25  # shares from anywhere; dice are often handed on
_APART = math.radians(70)  # between the arm and the way that the dice came
_SCATTERED = 0.75  # sides that agree less than this, as the length of their mean, count for less


@dataclass(frozen=True)
class Habits:
    """Immutable, since accounts that share a past share their habits."""

    counts: Mapping[Hashable, int] = field(default_factory=dict)
    decisions: tuple[tuple[int, int, bool], ...] = ()  # stake, dice left, and whether it was banked
    sides: Mapping[int, tuple[complex, ...]] = field(default_factory=dict)  # by player, as unit vectors

    def cost(self, habit: str, outcome: str, whose: Hashable = None) -> float:
        weights = {way: n + self.counts.get((habit, whose, way), 0) for way, n in _USUAL[habit].items()}
        return costs.of(weights[outcome] / sum(weights.values()))

    def having_seen(self, habit: str, outcome: str, whose: Hashable = None) -> "Habits":
        key = habit, whose, outcome
        return replace(self, counts={**self.counts, key: self.counts.get(key, 0) + 1})

    def bank_chance(self, game: Game) -> float:
        """That the player banks, having kept. Bolder throws and more timid banks than this one tell."""
        if not game.can_bank:
            return 0.0
        player, stake, left = game.players[game.player], game.turn_points, game.dice_to_roll
        least, most = _BANK_CHANCES
        if not game.rules.rounds and player.total + stake >= max(game.rules.target, (game.to_beat or 0) + 1):
            return _WINNING_BANK
        if not player.open:
            return most
        even = _EVEN_STAKE_HOT if left == game.rules.dice else _EVEN_STAKE.get(left, _EVEN_STAKE_MANY)
        usual = 1 / (1 + (even / stake) ** _STEEPNESS)
        banked = sum(bank and then <= stake and dice >= left for then, dice, bank in self.decisions)
        thrown = sum(not bank and then >= stake and dice <= left for then, dice, bank in self.decisions)
        return min(most, max(least, (banked + _USUAL_WEIGHT * usual) / (banked + thrown + _USUAL_WEIGHT)))

    def having_decided(self, game: Game, banked: bool) -> "Habits":
        decision = game.turn_points, game.dice_to_roll, banked
        return replace(self, decisions=(*self.decisions[1 - _DECISIONS :], decision))

    def side_cost(self, player: int, sighting: Sighting) -> float:
        """Against a side that could be anyone's, so it is below 0 where the arm is this player's."""
        known, side = self.sides.get(player), _side(sighting)
        if not known or side is None:
            return 0.0
        cost = _side_cost(known, side, _STRAY_THROW)
        if sighting.thrown_from is not None and sighting.picked_from is not None:
            cost += _side_cost(known, _direction(sighting.picked_from), _STRAY_PICK_UP) / 2
        if (other := _other_side(sighting)) is None:
            return cost
        # Where dice mostly roll away from the arm and these did not, it may have been someone else's arm.
        doubt = max(0.0, math.exp(-self.cost("dice roll", "from the arm")) - 0.5)
        return costs.of(
            (1 - doubt) * math.exp(-cost) + doubt * math.exp(-_side_cost(known, other, _STRAY_THROW))
        )

    def having_thrown(self, player: int, sighting: Sighting) -> "Habits":
        habits, side, other = self, _side(sighting), _other_side(sighting)
        if side is None:
            return self
        if sighting.came_from is not None:
            habits = self.having_seen("dice roll", "from the arm" if other is None else "from elsewhere")
        known = self.sides.get(player, ())
        if (
            other is not None
            and known
            and _side_cost(known, other, _STRAY_THROW) < 0 < _side_cost(known, side, _STRAY_THROW)
        ):
            return habits
        return replace(habits, sides={**self.sides, player: (*known[1 - _SIDES :], side)})


def kind_of_keep(game: Game, keep: LegalKeep) -> str:
    if keep.points == game.keeps[0].points:
        return "best"
    alike = next(other for other in game.keeps if dice_left(game, other) == dice_left(game, keep))
    return "fewer" if keep.points == alike.points else "poorer"


def _side(sighting: Sighting) -> complex | None:
    """An arm tells most. Dice may bounce, or come out of a tower."""
    sides = sighting.thrown_from, sighting.picked_from, sighting.came_from
    return next((_direction(side) for side in sides if side is not None), None)


def _other_side(sighting: Sighting) -> complex | None:
    """Where the dice came from, if that is not where the arm did."""
    side = _side(sighting)
    if side is None or sighting.came_from is None:
        return None
    came = _direction(sighting.came_from)
    return came if abs(cmath.phase(came / side)) > _APART else None


def _direction(degrees: float) -> complex:
    return cmath.rect(1, math.radians(degrees))


def _side_cost(known: tuple[complex, ...], side: complex, strays: float) -> float:
    """By a bell curve round each of the seat's past sides."""
    near = sum(math.exp(-((cmath.phase(side / past) / _SEAT_WIDTH) ** 2) / 2) for past in known)
    density = near / len(known) * math.sqrt(2 * math.pi) / _SEAT_WIDTH
    trust = min(1 - strays, abs(sum(known)) / len(known) / _SCATTERED)
    return costs.of(trust * density + 1 - trust)
