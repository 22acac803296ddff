"""The computer players' choices. Pure: whoever asks throws the dice."""

from typing import NamedTuple

from companion.coach.choices import Adviser
from companion.coach.plan import followers, is_last_turn, points_to_lead
from companion.rules import Bank, Game, Keep
from companion.rules.internal import Strength, finish_of, overshoots

# The sensible player's habits, by the number of dice. They are round figures near the best mean in classic.
_BANK_FROM = {1: 300, 2: 300, 3: 400, 4: 1000, 5: 2000, 6: 5000}
_ROLL_ON_FROM = {1: 1000, 2: 700, 3: 500, 4: 400}


class Throw(NamedTuple):
    """The wish to throw so many dice. `odd` says that the odd die is one of them."""

    dice: int
    odd: bool


Decision = Keep | Bank | Throw


def best_play(adviser: Adviser, game: Game) -> Decision:
    """What the coach would advise."""
    if not (game.thrown or game.can_bank or game.roll_on):
        return _throw(game)
    best = adviser.choices(game)[0]
    if best.keep:
        return Keep(best.keep.dice, best.keep.odd)
    return Bank() if best.do == "bank" else _throw(game, rolls_on=best.do == "roll_on")


def rule_of_thumb(game: Game, strength: Strength) -> Decision:
    """Needs no solving. It keeps the most points; "easy" banks as soon as it may and never rolls on."""
    if game.thrown:
        # The keeps come with the highest first, and so one that lands on an exact finish before any less.
        keep = next(keep for keep in game.keeps if not overshoots(game, keep.points))
        return Keep(keep.dice, keep.odd)
    if offer := game.roll_on:
        return _throw(game, rolls_on=strength != "easy" and offer.points >= _ROLL_ON_FROM.get(offer.dice, 0))
    return Bank() if game.can_bank and _has_enough(game, strength) else _throw(game)


def _has_enough(game: Game, strength: Strength) -> bool:
    player = game.players[game.player]
    if is_last_turn(game):
        if game.turn_points < points_to_lead(game):
            return False
        if not followers(game):
            return True  # the bank wins the game
    if strength == "easy" or not player.open:
        return True
    if finish_of(game.rules) != "rounds" and player.total + game.turn_points >= game.rules.target:
        return True
    return game.turn_points >= _BANK_FROM[min(game.dice_to_roll, 6)]


def _throw(game: Game, rolls_on: bool = False) -> Throw:
    offer = game.roll_on
    return Throw(offer.dice, offer.odd) if offer and rolls_on else Throw(game.dice_to_roll, game.odd_free)
