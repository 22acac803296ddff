"""A turn whose score is given. Its throws and keeps count as far as they fit, and the rest are only shown."""

from collections.abc import Iterator
from dataclasses import replace

from companion.referee import costs
from companion.referee.account import Account, Step
from companion.referee.dice_fit import DiceFit
from companion.referee.evidence import Piece, Sighting, TurnScore
from companion.referee.sheet import Fault, Line
from companion.referee.taps import bank_lines, follow_tap, is_legal, scored
from companion.referee.throws import Explanations
from companion.referee.ways import banks
from companion.rules import Bank, Game, Score, Skip, play
from companion.rules.internal import ending, in_turn


def steps_within(account: Account, piece: Piece, given: TurnScore) -> Iterator[Step]:
    """The steps for a piece of that turn. At its last piece they end it."""
    player, is_last = given.score.player, piece.id == given.until
    for step in _steps(account, piece):
        game, ended = account.game, False
        for line in step.lines:
            if line.move:
                owner = game.player if line.move.player is None else line.move.player
                game = play(game, line.move)
                ended |= owner == player and bool(ending(game)) and not line.takes_no_turn
                if line.dice and owner != player:
                    break
        else:
            if ended and is_last and ending(game) == "bust" and not given.score.points:
                yield step
            elif not ended and game.winner is None:
                yield from _closed(step, game, piece.id, given) if is_last else [step]


def _steps(account: Account, piece: Piece) -> Iterator[Step]:
    if isinstance(piece, Sighting):
        if piece.is_throw is False:
            yield Step(0.0)
            return
        steps = Explanations(account, replace(piece, hold=None)).plain()
        yield from (step for step in steps if all(line.move for line in step.lines))
        if dice := DiceFit(piece, account).likeliest():
            yield Step(costs.OVERRULED, (Line(piece.id, None, dice),))
        else:
            yield Step(costs.OVERRULED)
    elif isinstance(piece.move, Bank | Score | Skip):
        yield Step(0.0)
    else:
        yield from follow_tap(account, piece)
        yield Step(costs.MOOT_TAP)


def _closed(step: Step, game: Game, piece: int, given: TurnScore) -> Iterator[Step]:
    score = given.score
    bank = next((bank for bank in banks(game, score.left or None) if bank.points == score.points), None)
    if bank and game.player == score.player and given.basis == "typed":
        yield step._replace(lines=step.lines + bank_lines(piece, bank))
        return
    move: Score | Skip = score
    if given.rolled_on and is_legal(game, rolled := _rolled_on(score, given.rolled_on, game)):
        move = rolled
    elif given.basis != "typed" and not score.points:
        move = Skip(player=score.player)
    for end in scored(game, piece, move):
        fault: Fault | None = "held" if given.basis == "held" else None
        lines = (*end.lines[:-1], *(replace(line, fault=fault) for line in end.lines[-1:]))
        yield Step(step.cost + end.cost, step.lines + lines, step.fit)


def _rolled_on(score: Score, rolled_on: int, game: Game) -> Score:
    player = None if in_turn(game) and game.player == score.player else score.player
    return replace(score, points=score.points - rolled_on, rolled_on=True, player=player)
