"""How an account follows what players tapped. A tap that is no longer possible is passed over, or marked."""

from collections.abc import Iterator
from dataclasses import replace

from companion.referee import costs
from companion.referee.account import Account, Step
from companion.referee.evidence import Tap
from companion.referee.sheet import Fault, Line
from companion.referee.ways import TurnEnd, banks, turn_end
from companion.rules import Bank, Game, IllegalMove, Keep, Move, Score, Skip, play
from companion.rules.internal import in_turn, still_to_play, turn_of

_ODD_DIE_LEFT = 0.3  # the cost of the less usual guess, where nobody said


def follow_tap(account: Account, tap: Tap) -> Iterator[Step]:
    game, move = account.game, tap.move
    moot = Step(costs.MOOT_TAP)
    match move:
        case None:
            yield Step(0.0, (Line(tap.id),)) if game.roll_on else moot
        case Keep():
            own = account.last is not None and tap.throw in (None, account.last.piece)
            yield Step(0.0, (Line(tap.id, move),)) if own and is_legal(game, move) else moot
        case Bank():
            yield from _banks(game, tap) if in_turn(game) else [moot]
        case Score() | Skip():
            yield from scored(game, tap.id, move)
        case _:
            yield Step(0.0, (Line(tap.id, move),)) if is_legal(game, move) else moot


def scored(game: Game, piece: int, move: Score | Skip) -> Iterator[Step]:
    """End the turn of the move's player, first ending or skipping any other that is in the way."""
    cost, lines = 0.0, list[Line]()
    fault: Fault | None = None
    if move.player not in (None, game.player):
        end = turn_end(game)
        game, lines = end.game, [Line(piece, each, inferred=True) for each in end.moves]
        cost = costs.STATED_OUT_OF_TURN * (move.player != game.player) + costs.NO_BANK * (Skip() in end.moves)
    if game.winner is not None or move.player not in (None, *still_to_play(game)):
        yield Step(costs.MISFIT)
        return
    game = turn_of(game, move.player)
    move = replace(move, player=None if in_turn(game) else game.player)
    if isinstance(move, Score) and not is_legal(game, move):
        cost, move, fault = cost + costs.STANDS, standing_score(game, move), "held"
    yield Step(cost, (*lines, Line(piece, move, fault=fault)))
    if isinstance(move, Score) and game.rules.odd_die and move.odd_left is None and move.left:
        other = replace(move, odd_left=not (in_turn(game) and game.odd_free))
        yield Step(cost + _ODD_DIE_LEFT, (*lines, Line(piece, other, fault=fault)))


def standing_score(game: Game, score: Score) -> Score | Skip:
    """A score that the rules would refuse, as far as it can stand: it never opens a player too low."""
    if game.players[game.player].open or score.points >= game.rules.opening:
        return replace(score, rolled_on=False, stands=True)
    return Skip(player=score.player)


def is_legal(game: Game, move: Move) -> bool:
    try:
        play(game, move)
    except IllegalMove:
        return False
    return True


def bank_lines(piece: int, bank: TurnEnd) -> tuple[Line, ...]:
    """For a bank that players stated. Any keep that it needs is the referee's guess."""
    *keeps, last = bank.moves
    return (*(Line(piece, keep, inferred=True) for keep in keeps), Line(piece, last))


def _banks(game: Game, tap: Tap) -> Iterator[Step]:
    found = banks(game)
    if (best := next(found, None)) is None:
        yield Step(costs.NO_BANK, (Line(tap.id, Skip(), fault="no_bank"),))
        return
    yield Step(0.0, bank_lines(tap.id, best))
    if best.points != tap.points and (
        same := next((bank for bank in found if bank.points == tap.points), None)
    ):
        yield Step(costs.AS_TAPPED, bank_lines(tap.id, same))
