"""How a copy of a game from elsewhere stands to the one that is here."""

from collections.abc import Sequence
from typing import Literal

from companion.records.log import ENTRY
from companion.records.match import Match
from companion.rules import Game

# earlier: the copy has nothing that is new here. later: it has gone on from where the game here stands.
Relation = Literal["earlier", "later", "different"]


def relation(ours: Match, our_log: Sequence[str], theirs: Match, their_log: Sequence[str]) -> Relation:
    """More moves do not make a copy the later one: they may be a mistake that was taken back here."""
    our_positions = positions(ours)
    their_positions = positions(theirs)
    if our_positions[0] != their_positions[0]:
        return "different"
    # A backup has the whole log, in which an undo is an entry too, so there the longer log is the later.
    if _begins_with(our_log, their_log):
        return "earlier"
    if _begins_with(their_log, our_log):
        return "later"
    # A game file has only the moves that stand.
    if _begins_with(our_positions, their_positions):
        return "earlier"
    if _begins_with(their_positions, our_positions):
        one_move_on = their_positions[: len(our_positions) + 1]
        return "different" if _was_ever_reached(one_move_on, our_log) else "later"
    return "different"


def positions(match: Match) -> list[Game]:
    """The game at its start and after each move, however the moves came to be written."""
    sheet = match.ruling.sheet
    return [sheet.games[0], *(sheet.games[n + 1] for n, line in enumerate(sheet.lines) if line.move)]


def _was_ever_reached(wanted: Sequence[Game], log: Sequence[str]) -> bool:
    """Whether the game once had the last of these positions, at the same move."""
    match = Match(0, wanted[0])
    for text in log:
        match.apply(ENTRY.validate_json(text))
        if positions(match)[len(wanted) - 1 : len(wanted)] == [wanted[-1]]:
            return True
    return False


def _begins_with(whole: Sequence[object], start: Sequence[object]) -> bool:
    return list(whole[: len(start)]) == list(start)
