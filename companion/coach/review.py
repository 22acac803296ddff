"""A game's costliest decisions."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from companion.coach.choices import Adviser, Choice, NextMove
from companion.coach.plan import Basis
from companion.rules import Bank, Game, Keep, Move, Roll
from companion.rules.internal import checked_dice, turn_of

_LISTED = 5
_LEAST_CHANCE = 0.001  # a smaller loss would not show in the sentence
_LEAST_POINTS = 10


@dataclass(frozen=True)
class Mistake:
    game: Game  # as its player met it
    basis: Basis
    best: Choice
    made: Choice
    acted: bool  # false for a keep after which the player neither threw nor banked

    @property
    def cost(self) -> tuple[float, float]:
        """In the chance of winning, where there is a model of that, and in points."""
        return (
            0 if self.basis == "turn" else self.best.worth - self.made.worth,
            self.best.mean - self.made.mean,
        )


def review(adviser: Adviser, decisions: Sequence[tuple[Game, Move]]) -> list[Mistake]:
    """A keep and the bank or throw that follows it are one decision."""
    found, judged = [], False
    for (before, move), (after, following) in pairwise([*decisions, (None, None)]):
        if judged or before is None or not isinstance(move, Keep | Bank | Roll):
            judged = False
            continue
        game = turn_of(before, move.player)
        if not (game.thrown or game.can_bank or game.roll_on):
            continue
        choices = adviser.choices(game)
        if isinstance(move, Keep):
            dice = tuple(sorted(checked_dice(move.dice)))
            made = [c for c in choices if c.keep and (c.keep.dice, c.keep.odd) == (dice, move.odd)]
            judged = bool(after and made[0].do and isinstance(following, Bank | Roll))
            if judged and after and following:
                made = [c for c in made if c.do == _next_move(after, following)]
        else:
            made = [c for c in choices if c.do == _next_move(game, move)]
        if made:
            found.append(
                Mistake(game, adviser.plan(game).basis, choices[0], made[0], judged or not game.thrown)
            )
    return sorted(filter(_matters, found), key=lambda mistake: mistake.cost, reverse=True)[:_LISTED]


def _matters(mistake: Mistake) -> bool:
    chance, points = mistake.cost
    if mistake.basis == "turn":
        return mistake.best.worth > mistake.made.worth and points >= _LEAST_POINTS
    return chance >= _LEAST_CHANCE


def _next_move(game: Game, move: Move) -> NextMove:
    if not isinstance(move, Roll):
        return "bank"
    if offer := game.roll_on:
        return "roll_on" if len(checked_dice(move.dice)) == offer.dice else "fresh"
    return "throw"
