"""Which round each turn belongs to, whoever started and however the seats have changed."""

from collections.abc import Iterator

from companion.referee import Sheet, Turn
from companion.rules import Skip, play

Round = dict[int, Turn | None]  # by player, in the order of play; None for one who was skipped


def rounds_of(sheet: Sheet) -> list[Round]:
    """A round ends when someone's turn comes again. Skips before the first throw only chose who starts."""
    rounds: list[Round] = []
    for player, turn in _turns_and_skips(sheet):
        if turn is None and not rounds:
            continue
        if not rounds or player in rounds[-1]:
            rounds.append({})
        rounds[-1][player] = turn
    return rounds


def _turns_and_skips(sheet: Sheet) -> Iterator[tuple[int, Turn | None]]:
    """Each player as their turn came, with that turn, or with None if they were skipped."""
    for turn in sheet.turns():
        own = (n for n in range(turn.start, turn.stop) if not sheet.lines[n].takes_no_turn)
        first = next((n for n in own if sheet.lines[n].move), None)
        if first is not None:  # a move that names its player passes over those before them
            game = sheet.games[first]
            while game.player != turn.player:
                yield game.player, None
                game = play(game, Skip())
        if turn.thrown or first is not None:
            yield turn.player, turn if turn.thrown else None
