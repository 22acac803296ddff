"""A game as Past games lists it."""

from typing_extensions import TypedDict

from companion.records.games import PastGame
from companion.records.lineup import Lineup
from companion.records.people import PersonView
from companion.records.schema import GameRow
from companion.records.settings import Settings
from companion.rules.internal import Strength


class ListedPlayer(PersonView):
    total: int
    computer: Strength | None
    has_left: bool


class ListedGame(TypedDict):
    id: int
    started: float
    live: bool
    damaged: bool
    players: list[ListedPlayer]
    rules_name: str | None
    winner: str | None


def listing(row: GameRow, game: PastGame | None, damaged: bool, settings: Settings) -> ListedGame:
    """`game` is None if neither its summary nor its log can be read."""
    winner = game and next((person.name for person, tally in game.players() if tally.won), None)
    return {
        "id": row.number,
        "started": row.started,
        "live": row.number == settings.live,
        "damaged": damaged,
        "players": _players(game) if game else [],
        "rules_name": settings.rules_name(game.summary.rules) if game else None,
        "winner": winner,
    }


def _players(game: PastGame) -> list[ListedPlayer]:
    return [
        ListedPlayer(
            name=person.name,
            colour=colour,
            total=tally.total,
            computer=tally.computer,
            has_left=tally.has_left,
        )
        for (person, tally), colour in zip(game.players(), Lineup(game.people).colours, strict=True)
    ]
