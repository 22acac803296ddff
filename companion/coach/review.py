"""A game's costliest decisions."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from companion.coach.choices import Action, Adviser, Choice
from companion.coach.words import DID, DOING, both, percents, phrase, roughly
from companion.rules import Bank, Game, Keep, Move, Roll
from companion.rules.internal import checked_dice, faces, turn_of
from companion.text import Text

_LISTED = 5
_LEAST_CHANCE = 0.001  # a smaller loss would not show in the sentence
_LEAST_POINTS = 10


def review(adviser: Adviser, decisions: Sequence[tuple[Game, Move]]) -> list[dict[str, Any]]:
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
                made = [c for c in made if c.do == _action(after, following)]
        else:
            made = [c for c in choices if c.do == _action(game, move)]
        if made and (entry := _entry(adviser, game, choices[0], made[0], judged or not game.thrown)):
            found.append(entry)
    return [entry for _, entry in sorted(found, key=lambda pair: pair[0], reverse=True)[:_LISTED]]


def _action(game: Game, move: Move) -> Action:
    if not isinstance(move, Roll):
        return "bank"
    if offer := game.roll_on:
        return "roll_on" if len(checked_dice(move.dice)) == offer.dice else "fresh"
    return "throw"


def _entry(
    adviser: Adviser, game: Game, best: Choice, made: Choice, acted: bool
) -> tuple[tuple[float, float], dict[str, Any]] | None:
    """With the loss in chance of winning and in points, to sort by."""
    basis, me = adviser.plan(game).basis, game.players[game.player]
    lost, points = best.worth - made.worth, best.mean - made.mean
    better = phrase(best, DOING, keep=best.keep != made.keep)
    if basis == "turn":
        if lost <= 0 or points < _LEAST_POINTS:
            return None
        cost, verdict = (
            None,
            Text("{better} averages {points:,.0f} points more", better=better, points=points),
        )
    else:
        if lost < _LEAST_CHANCE:
            return None
        ours, theirs = percents(best.worth, made.worth)
        ours = roughly(ours, basis)
        cost, verdict = (
            lost,
            Text("{better} wins {ours} of games, against {theirs}", better=better, ours=ours, theirs=theirs),
        )
    kept = phrase(made, DID, action=False)
    if game.thrown:
        kept = Text("{kept} from {faces}", kept=kept, faces=faces(game.thrown.dice))
    did = both(kept, phrase(made, DID, keep=False, action=acted))
    text = Text(
        "With {total:,} on the sheet, {name} {did}: {verdict}.",
        total=me.total,
        name=me.name,
        did=did,
        verdict=verdict,
    )
    return (cost or 0, points), {"player": game.player, "text": text, "cost": cost}
