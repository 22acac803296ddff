"""Everything that the rules allow between one throw and the next."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import islice
from typing import Literal, NamedTuple

from companion.rules import Bank, Game, IllegalMove, Keep, LegalKeep, Move, Score, Skip, play
from companion.rules.internal import (
    dice_next,
    ending,
    in_turn,
    most_dice_left,
    overshoots,
    still_to_play,
    turn_of,
)


class TurnEnd(NamedTuple):
    """A way to end a turn."""

    moves: tuple[Move, ...]
    game: Game  # after them
    points: int
    keep: LegalKeep | None = None


class Way(NamedTuple):
    """A way to the next throw."""

    kind: Literal["on", "fresh", "roll_on"]  # the same player throws on, or a turn starts
    moves: tuple[Move, ...]  # that must have come first
    game: Game  # after them, with the thrower to throw
    keep: LegalKeep | None = None
    banked: int = 0

    @property
    def has_odd(self) -> bool:
        offer = self.game.roll_on
        return offer.odd if offer and self.kind == "roll_on" else self.game.odd_free


def is_legal(game: Game, move: Move) -> bool:
    try:
        play(game, move)
    except IllegalMove:
        return False
    return True


def keep_move(keep: LegalKeep) -> Keep:
    return Keep(keep.dice, keep.odd)


def best_keep(game: Game) -> LegalKeep | None:
    """The highest keep that does not overshoot."""
    return next((keep for keep in game.keeps if not overshoots(game, keep.points)), None)


def at_stake(game: Game) -> int:
    keep = best_keep(game)
    return game.turn_points + (keep.points if keep else 0)


def bank_refusal(game: Game) -> str | None:
    """Why the turn may not be banked, even with its best keep."""
    keep = best_keep(game)
    return (play(game, keep_move(keep)) if keep else game).bank_refusal


def banks(game: Game, left: int | None = None) -> Iterator[TurnEnd]:
    """Each way to put the turn's points on the total, the best first; with `left`, leaving so many dice."""
    if game.can_bank and left in (None, game.dice_to_roll):
        yield TurnEnd((Bank(),), play(game, Bank()), game.turn_points)
    for keep in game.keeps:
        if left in (None, dice_next(game, keep)):
            kept = play(game, keep_move(keep))
            if ending(kept) == "bank":  # it lands on an exact finish
                yield TurnEnd((keep_move(keep),), kept, game.turn_points + keep.points, keep)
            elif kept.can_bank:
                yield TurnEnd((keep_move(keep), Bank()), play(kept, Bank()), kept.turn_points, keep)


def scores_leaving_dice(game: Game, score: Score) -> Iterator[Score]:
    """A typed score need not say which dice it left. These are the others that it may have meant."""
    if not (score.points and game.rules.roll_on):
        return
    counts = [score.left] if score.left else range(1, most_dice_left(game.rules) + 1)
    odd_is_open = game.rules.odd_die and score.odd_left is None
    for count in counts:
        if odd_is_open:
            yield replace(score, left=count, odd_left=False)
            yield replace(score, left=count, odd_left=True)
        elif not score.left:
            yield replace(score, left=count)


def turn_end(game: Game) -> TurnEnd:
    """The best bank if the rules allow one, else an end with nothing."""
    if not in_turn(game):
        return TurnEnd((), game, 0)
    return next(banks(game), None) or TurnEnd((Skip(),), play(game, Skip()), 0)


def ways(game: Game, count: int, banks_tried: int | None = None) -> Iterator[Way]:
    """Each legal way to a throw of `count` dice. Throwing on comes first, and within a kind the best keep."""
    if not in_turn(game):
        yield from starts(TurnEnd((), game, 0), count)
        return
    if not game.thrown and count == game.dice_to_roll:
        yield Way("on", (), game)
    for keep in game.keeps:
        if count == dice_next(game, keep):
            kept = play(game, keep_move(keep))
            if not ending(kept):
                yield Way("on", (keep_move(keep),), kept, keep)
    for bank in islice(banks_before(game, count), banks_tried):
        yield from starts(bank, count)


def banks_before(game: Game, count: int) -> Iterator[TurnEnd]:
    """The banks after which the next turn could begin with `count` dice."""
    if count == game.rules.dice:
        return banks(game)
    return banks(game, left=count) if game.rules.roll_on else iter(())


def starts(end: TurnEnd, count: int, player: int | None = None) -> Iterator[Way]:
    """The turn that follows `end`: the next player's or, skipping those between, `player`'s."""
    if end.game.winner is not None or player not in (None, *still_to_play(end.game)):
        return
    game = turn_of(end.game, player)
    if game.roll_on and count == game.roll_on.dice:
        yield Way("roll_on", end.moves, game, end.keep, end.points)
    elif count == game.rules.dice:
        yield Way("fresh", end.moves, game, end.keep, end.points)


def counts_expected(game: Game) -> tuple[int, ...]:
    """How many dice the next throw may have, the most first."""
    if game.winner is not None:
        return ()
    return tuple(count for count in range(game.rules.dice, 0, -1) if any(ways(game, count)))
