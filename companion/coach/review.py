"""A game's costliest decisions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.coach.choices import Adviser, Choice, NextMove
from companion.coach.plan import Basis
from companion.rules import Bank, Game, Keep, Move, Roll
from companion.rules.internal import checked_dice, turn_of

_MOST_LISTED = 5
# A decision that costs less is a close call, and nobody is faulted for it.
_LEAST_CHANCE = 0.05  # of winning the game
_LEAST_POINTS = 100  # of the turn's mean score, where the chance of winning is not known


@dataclass(frozen=True)
class Mistake:
    game: Game  # as its player met it
    basis: Basis
    best: Choice
    made: Choice
    acted: bool  # false for a keep after which the player neither threw nor banked

    @property
    def cost(self) -> tuple[float, float]:
        """What was lost of the chance of winning (0 where that is not known), and of the mean score."""
        chance = 0.0 if self.basis == "turn" else self.best.worth - self.made.worth
        return chance, self.best.mean - self.made.mean


def review(adviser: Adviser, moves: Sequence[tuple[Game, Move]]) -> list[Mistake]:
    """The costliest first. Each move comes with the game before it."""
    costly = [mistake for mistake in beside_the_best(adviser, moves) if _is_costly(mistake)]
    return sorted(costly, key=lambda mistake: mistake.cost, reverse=True)[:_MOST_LISTED]


def beside_the_best(adviser: Adviser, moves: Sequence[tuple[Game, Move]]) -> Iterator[Mistake]:
    """Every decision with the coach's own choice, however little they differ.

    A keep and the throw or bank that follows it are one decision.
    """
    judged_with_its_keep = None
    for index, (before, move) in enumerate(moves):
        if index == judged_with_its_keep or not isinstance(move, Keep | Bank | Roll):
            continue
        game = turn_of(before, move.player)
        if not (game.thrown or game.can_bank or game.roll_on):
            continue  # there was nothing to do but throw
        choices = adviser.choices(game)
        if isinstance(move, Keep):
            with_keep = [choice for choice in choices if _is_keep(choice, move)]
            goes_on = with_keep[0].do is not None
            did = _what_was_done(*moves[index + 1]) if goes_on and index + 1 < len(moves) else None
            if did:
                judged_with_its_keep = index + 1
            made = [choice for choice in with_keep if did in (None, choice.do)]
        else:
            did = _what_was_done(game, move)
            made = [choice for choice in choices if choice.do == did]
        if made:
            yield Mistake(game, adviser.plan(game).basis, choices[0], made[0], acted=did is not None)


def _is_costly(mistake: Mistake) -> bool:
    chance, points = mistake.cost
    if mistake.basis == "turn":
        return mistake.best.worth > mistake.made.worth and points >= _LEAST_POINTS
    return chance >= _LEAST_CHANCE


def _is_keep(choice: Choice, keep: Keep) -> bool:
    dice = tuple(sorted(checked_dice(keep.dice)))
    return choice.keep is not None and (choice.keep.dice, choice.keep.odd) == (dice, keep.odd)


def _what_was_done(game: Game, move: Move) -> NextMove | None:
    """None for a move that is neither a throw nor a bank."""
    if isinstance(move, Bank):
        return "bank"
    if not isinstance(move, Roll):
        return None
    if offer := game.roll_on:
        return "roll_on" if len(checked_dice(move.dice)) == offer.dice else "fresh"
    return "throw"
