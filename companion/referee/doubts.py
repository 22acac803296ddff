"""When to ask: a close runner-up differs from the best account in someone's points or turn."""

from collections.abc import Sequence

from companion.referee import costs
from companion.referee.account import Account
from companion.referee.sheet import Doubt, Line
from companion.referee.ways import at_stake

_MOST_OPTIONS = 3


def doubt_among(beam: Sequence[Account]) -> Doubt | None:
    best, options = beam[0], list[tuple[Line, ...]]()
    for rival in beam[1:]:
        if rival.cost + rival.owed > best.cost + best.owed + costs.CLOSE or _outcome(rival) == _outcome(best):
            continue
        ours, theirs = _parting(best, rival)
        if not any(line.dice for line in (*ours, *theirs)):
            continue
        # Where the pictures cannot tell, a question would come every turn: the usual play is taken, and said.
        if _dice(ours) == _dice(theirs) and abs(rival.fit - best.fit) < costs.TELLING:
            continue
        options = options or [ours]
        if ours == options[0] and _piece(ours, theirs) == _piece(*options, theirs) and theirs not in options:
            options.append(theirs)
    return Doubt(_piece(*options), tuple(options[:_MOST_OPTIONS])) if options else None


def _outcome(account: Account) -> object:
    game = account.game
    return game.player, at_stake(game), [player.total for player in game.players]


def _parting(best: Account, rival: Account) -> tuple[tuple[Line, ...], tuple[Line, ...]]:
    """Their lines for the first piece of evidence that they explain by other moves."""
    found: tuple[tuple[Line, ...], tuple[Line, ...]] = (), ()
    for ours, theirs in zip(best.history(), rival.history(), strict=True):
        if ours is theirs:
            break
        if [line.move for line in ours.lines] != [line.move for line in theirs.lines]:
            found = ours.lines, theirs.lines
    return found


def _dice(lines: Sequence[Line]) -> list[list[int]]:
    return [sorted(line.faces) for line in lines if line.dice and line.move]


def _piece(*options: Sequence[Line]) -> int:
    return next(line.piece for lines in options for line in lines)
