"""Everything that a throw of so many dice could mean under the rules."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from companion.rules import Bank, Game, Keep, LegalKeep, Move, Skip, play
from companion.rules._game import ending, in_turn
from companion.rules._play import faces, overshoots, turn_of

# on: the same player throws what is free. fresh, roll_on: a turn starts. won: the game had ended.
Kind = Literal["on", "fresh", "roll_on", "won"]


@dataclass(frozen=True)
class Ending:
    """A way to end a turn."""

    moves: tuple[Move, ...]
    game: Game  # after them
    points: int
    keep: LegalKeep | None = None


@dataclass(frozen=True)
class Reading:
    kind: Kind
    moves: tuple[Move, ...]  # what must have happened before the throw
    game: Game  # after those moves, with the thrower to throw
    keep: LegalKeep | None = None
    banked: int = 0

    @property
    def thrower(self) -> int:
        return self.game.player

    @property
    def has_odd(self) -> bool:
        offer = self.game.roll_on
        return offer.odd if offer and self.kind == "roll_on" else self.game.odd_free

    @property
    def key(self) -> str:
        kept = f"{faces(self.keep.dice)}/{self.keep.odd or ''}" if self.keep else ""
        return f"{self.kind}:{self.thrower}:{kept}"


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


def banks(game: Game) -> Iterator[Ending]:
    """Each way to put the turn's points on the total, the best first."""
    if game.can_bank:
        yield Ending((Bank(),), play(game, Bank()), game.turn_points)
    for keep in game.keeps:
        kept = play(game, keep_move(keep))
        if ending(kept) == "bank":  # it lands on an exact finish
            yield Ending((keep_move(keep),), kept, game.turn_points + keep.points, keep)
        elif kept.can_bank:
            yield Ending((keep_move(keep), Bank()), play(kept, Bank()), kept.turn_points, keep)


def readings(game: Game, count: int) -> list[Reading]:
    """Throwing on comes first, and within each kind the best keep."""
    if not in_turn(game):
        return list(_starts(game, count, Ending((), game, 0)))
    found = list(_throws_on(game, count))
    for bank in banks(game):
        if bank.game.winner is None:
            found += _starts(bank.game, count, bank)
        elif count == game.rules.dice:
            found.append(Reading("won", bank.moves, bank.game, bank.keep, bank.points))
    return found


def readings_by(game: Game, count: int, thrower: int) -> list[Reading]:
    """The readings with this thrower, ending the turn and skipping players if there is no other way."""
    found = [r for r in readings(game, count) if r.thrower == thrower and r.kind != "won"]
    if found or thrower not in game.seats:
        return found
    nothing = Ending((Skip(),), play(game, Skip()), 0) if in_turn(game) else Ending((), game, 0)
    for end in list(banks(game)) or [nothing]:
        if end.game.winner is None and thrower in (end.game.last_round or end.game.seats):
            found += _starts(turn_of(end.game, thrower), count, end)
    return found


def counts_expected(game: Game) -> tuple[int, ...]:
    if game.winner is not None:
        return ()
    counts = {game.rules.dice, *(game.dice_to_roll - len(keep.dice) for keep in game.keeps)}
    if not game.thrown:
        counts.add(game.roll_on.dice if game.roll_on else game.dice_to_roll)
    return tuple(sorted(counts - {0}, reverse=True))


def _throws_on(game: Game, count: int) -> Iterator[Reading]:
    if not game.thrown and count == game.dice_to_roll:
        yield Reading("on", (), game)
    for keep in game.keeps:
        if count == (game.dice_to_roll - len(keep.dice) or game.rules.dice):
            kept = play(game, keep_move(keep))
            if not ending(kept):
                yield Reading("on", (keep_move(keep),), kept, keep)


def _starts(game: Game, count: int, before: Ending) -> Iterator[Reading]:
    if game.roll_on and count == game.roll_on.dice:
        yield Reading("roll_on", before.moves, game, before.keep, before.points)
    elif count == game.rules.dice:
        yield Reading("fresh", before.moves, game, before.keep, before.points)
