"""How an account follows a tap. One that cannot do what the tap states gets no step, and so is dropped."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from companion.referee import costs
from companion.referee.account import Account, Step
from companion.referee.evidence import Tap
from companion.referee.sheet import Line
from companion.referee.ways import TurnEnd, banks, is_legal, scores_leaving_dice
from companion.rules import Bank, Game, Keep, Score, Skip, play
from companion.rules.internal import in_turn, still_to_play, turn_of

# The tap was made on a throw that has since been corrected, so it no longer says anything.
_LAPSED = Step(costs.LAPSED)


class _Arrival(NamedTuple):
    """A way to the turn in which a tap was made."""

    cost: float
    lines: tuple[Line, ...]  # that end the turn before
    game: Game


def tap_steps(account: Account, tap: Tap) -> Iterator[Step]:
    match move := tap.move:
        case None:
            yield from _roll_on_steps(account.game, tap)
        case Keep():
            yield _keep_step(account, tap, move)
        case Bank():
            yield from _bank_steps(account, tap)
        case Score() | Skip():
            yield from _score_steps(account, tap, move)
        case _:
            yield Step(0.0, (Line(tap.id, move),)) if is_legal(account.game, move) else _LAPSED


def _keep_step(account: Account, tap: Tap, keep: Keep) -> Step:
    thrown = account.game.thrown
    if thrown is None or account.last is None or account.last.piece != tap.throw:
        return _LAPSED
    if tap.shown not in (None, tuple(sorted(thrown.dice))) or not is_legal(account.game, keep):
        return _LAPSED
    return Step(0.0, (Line(tap.id, keep),))


def _bank_steps(account: Account, tap: Tap) -> Iterator[Step]:
    if tap.begins_turn or _has_ended(account, tap):
        yield _LAPSED
    elif tap.by in (None, account.game.player):
        # Where no keep was stated, the best is usual. The next player's roll-on may show that it was another.
        for rank, bank in enumerate(banks(account.game)):
            yield Step(min(rank * costs.UNTOLD, costs.POORER_BANK), _bank_lines(tap, bank))


def _has_ended(account: Account, tap: Tap) -> bool:
    """Whether the turn of the tap is over already, as it is when its last throw has become a bust."""
    return not in_turn(account.game) and tap.begins_turn is False and tap.by == account.thrower


def _bank_lines(tap: Tap, bank: TurnEnd) -> tuple[Line, ...]:
    *keeps, last = bank.moves
    return (*(Line(tap.id, keep, inferred=True) for keep in keeps), Line(tap.id, last))


def _roll_on_steps(game: Game, tap: Tap) -> Iterator[Step]:
    for arrival in _arrivals(game, tap):
        offer = arrival.game.roll_on
        if offer and tap.offer in (None, (offer.dice, offer.odd)):
            yield Step(arrival.cost, (*arrival.lines, Line(tap.id)))


def _score_steps(account: Account, tap: Tap, move: Score | Skip) -> Iterator[Step]:
    if _has_ended(account, tap):
        if isinstance(move, Skip) or not move.points:
            yield Step(0.0)  # its last throw says the same
        return
    for arrival in _arrivals(account.game, tap):
        game = arrival.game
        written = replace(move, player=None if in_turn(game) else game.player)
        if is_legal(game, written):
            for rank, lines in enumerate(_ways_to_score(game, tap, written)):
                yield Step(arrival.cost + min(rank, 2) * costs.UNTOLD, arrival.lines + lines)


def _ways_to_score(game: Game, tap: Tap, move: Score | Skip) -> Iterator[tuple[Line, ...]]:
    """The usual way first. A score that the throws give is an ordinary bank, and leaves that bank's dice."""
    if isinstance(move, Score):
        players = play(game, move).players
        same_banks = [bank for bank in banks(game, move.left or None) if bank.game.players == players]
        yield from (_bank_lines(tap, bank) for bank in same_banks)
    yield (Line(tap.id, move),)
    if isinstance(move, Score):
        yield from ((Line(tap.id, score),) for score in scores_leaving_dice(game, move))


def _arrivals(game: Game, tap: Tap) -> Iterator[_Arrival]:
    """If the tap begins a turn, the turn under way must first have been banked."""
    player = game.player if tap.by is None else tap.by
    if in_turn(game) and player == game.player and not tap.begins_turn:
        yield _Arrival(0.0, (), game)
        return
    if tap.begins_turn is False:
        return
    ends = list(banks(game)) if in_turn(game) else [TurnEnd((), game, 0)]
    for rank, end in enumerate(ends):
        if end.game.winner is None and player in still_to_play(end.game):
            cost = min(rank * costs.UNTOLD, costs.POORER_BANK)
            if player != end.game.player:
                cost += costs.SKIPPED
            lines = tuple(Line(tap.id, move, inferred=True) for move in end.moves)
            yield _Arrival(cost, lines, turn_of(end.game, player))
