"""When to ask: a close runner-up differs from the best account in someone's points or turn."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.referee import costs
from companion.referee.account import Account
from companion.referee.evidence import Piece, Sighting
from companion.referee.sheet import Doubt, Line, Sheet, after_line
from companion.referee.ways import at_stake
from companion.rules import IllegalMove

_MOST_OPTIONS = 3
_Lines = tuple[Line, ...]


class _Parting(NamedTuple):
    """The best account and a rival, just after the first evidence that they explain by other moves."""

    ours: Account
    theirs: Account


def doubt_among(beam: Sequence[Account], latest: Piece) -> Doubt | None:
    """About the sighting at which the closest such rival parts from the best account.

    If the `latest` evidence is of dice that seem only to have been set down, nothing is asked about them yet,
    since the next throw nearly always settles it.
    """
    best = beam[0]
    piece: int | None = None
    options: list[_Lines] = []
    for rival in beam[1:]:
        parting = _parting(best, rival)
        if parting is None or not _is_worth_asking(best, rival, parting):
            continue
        ours, theirs = parting.ours.lines, parting.theirs.lines
        parted_at = (ours or theirs)[0].piece
        if parted_at == latest.id and _seems_set_down(latest) and not _thrown(ours):
            continue
        if piece is None:
            piece = parted_at
            options.append(ours)
        if parted_at == piece and theirs not in options:
            options.append(theirs)
    return None if piece is None else Doubt(piece, tuple(options[:_MOST_OPTIONS]))


def still_open(doubt: Doubt | None, sheet: Sheet) -> Doubt | None:
    """A doubt that was left behind by taps or a correction, as long as it is still about this sheet."""
    if doubt is None:
        return None
    own = [index for index, line in enumerate(sheet.lines) if line.piece == doubt.piece]
    if not own or tuple(sheet.lines[index] for index in own) != doubt.options[0]:
        return None
    try:
        for option in doubt.options:
            game = sheet.games[own[0]]
            for line in option:
                game = after_line(game, line)
    except IllegalMove:
        return None
    return doubt


def _is_worth_asking(best: Account, rival: Account, parting: _Parting) -> bool:
    if _outcome(rival) == _outcome(best):
        return False
    behind = rival.standing - best.standing
    if _is_about_a_new_seat(parting):
        return behind <= costs.CLOSE_FOR_A_SEAT
    if behind > costs.CLOSE:
        return False
    ours, theirs = parting.ours.lines, parting.theirs.lines
    if not any(line.dice for line in (*ours, *theirs)):
        return False
    # Where the pictures cannot tell, a question would come every turn: the usual play is taken, and said.
    return _thrown(ours) != _thrown(theirs) or abs(rival.fit - best.fit) >= costs.TELLING


def _is_about_a_new_seat(parting: _Parting) -> bool:
    """Whether the rival gives the same dice to a player whose arm had not been seen before.

    If a neighbour's first throw is taken for the last player's, every seat after it is learnt under the wrong
    name, and no later throw shows that.
    """
    ours, theirs = parting
    if (
        theirs.parent is None
        or ours.thrower == theirs.thrower
        or _thrown(ours.lines) != _thrown(theirs.lines)
    ):
        return False
    return theirs.thrower in theirs.habits.sides and theirs.thrower not in theirs.parent.habits.sides


def _seems_set_down(piece: Piece) -> bool:
    return isinstance(piece, Sighting) and all(die.thrown < costs.SET_DOWN for die in piece.dice)


def _outcome(account: Account) -> object:
    game = account.game
    return game.player, at_stake(game), [player.total for player in game.players]


def _parting(best: Account, rival: Account) -> _Parting | None:
    earliest = None
    for ours, theirs in zip(best.history(), rival.history(), strict=True):
        if ours is theirs:
            break
        if [line.move for line in ours.lines] != [line.move for line in theirs.lines]:
            earliest = _Parting(ours, theirs)
    return earliest


def _thrown(lines: _Lines) -> list[list[int]]:
    return [sorted(line.faces) for line in lines if line.dice and line.move]
