"""How a game was set up, so that the same table can be offered again."""

from collections.abc import Sequence
from typing import NamedTuple

from typing_extensions import TypedDict

from companion.records.lineup import Lineup
from companion.records.match import Match
from companion.records.people import People, PersonView
from companion.rules.internal import Strength

MAX_OFFERED = 200  # people; those who played longest ago are left out


class SeatSetup(NamedTuple):
    name: str
    computer: Strength | None = None
    head_start: int = 0
    down: bool = False  # excused the opening


class KnownPlayers(TypedDict):
    """What New game offers: everyone, and then the last game's table."""

    players: list[PersonView]
    last_players: list[str]
    computers: dict[str, Strength]
    head_starts: dict[str, int]
    down: list[str]


def seat_setups(match: Match, lineup: Lineup) -> dict[int, SeatSetup]:
    """By player number, for those who are at the table now, in their order."""
    sheet = match.ruling.sheet
    first_turn = next((n for n, line in enumerate(sheet.lines) if not line.takes_no_turn), len(sheet.lines))
    at_start = sheet.games[first_turn].players
    setups = {}
    for seat in sheet.game.next_seats or sheet.game.seats:
        setups[seat] = SeatSetup(lineup.names[seat], match.computers.get(seat))
        if seat < len(at_start):
            was_excused = at_start[seat].open and sheet.game.rules.opening > 0
            setups[seat] = setups[seat]._replace(head_start=at_start[seat].total, down=was_excused)
    return setups


def known_players(people: People, last_table: Sequence[SeatSetup]) -> KnownPlayers:
    offered = people.offered()[:MAX_OFFERED]
    names = {person.name for person in offered}
    seats = [seat for seat in last_table if seat.name in names]
    return {
        "players": [person.view() for person in offered],
        "last_players": [seat.name for seat in seats],
        "computers": {seat.name: seat.computer for seat in seats if seat.computer},
        "head_starts": {seat.name: seat.head_start for seat in seats if seat.head_start},
        "down": [seat.name for seat in seats if seat.down],
    }
