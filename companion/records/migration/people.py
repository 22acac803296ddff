"""People from names. Players whose present names differ only in capitals were one person, and still are."""

from collections.abc import Sequence
from dataclasses import replace
from hashlib import sha256

from companion.records.migration.games import OldGame
from companion.records.migration.settings import Remembered
from companion.records.names import name_key, shown_name
from companion.records.people import COLOURS, People, Person


def people_of(games: Sequence[OldGame], remembered: Remembered) -> tuple[People, dict[int, list[str]]]:
    """Everyone, and the seats of each game by its number. `games` come earliest first."""
    people = People()
    seats = {game.number: [_seat(people, game, n).id for n in range(len(game.played_as))] for game in games}
    coached = {name_key(name): level for name, level in remembered.coached.items()}
    for recency, (name, colour) in enumerate(remembered.colours.items(), 1):
        person = people.named(shown_name(name)) or _newcomer(people, shown_name(name), origin=name)
        coach = coached.get(name_key(name), "off")
        people.put(
            replace(person, name=shown_name(name), colour=colour % COLOURS, coach=coach, recency=recency)
        )
    return people, seats


def _seat(people: People, game: OldGame, player: int) -> Person:
    name = shown_name(game.present_names[player])
    played_as = shown_name(game.played_as[player])
    person = people.named(name) or _newcomer(people, name, origin=f"{game.started!r} {player} {played_as}")
    if name_key(played_as) != name_key(name) and not person.was_called(played_as):
        person = replace(person, former_names=(*person.former_names, played_as))
    return people.put(replace(person, name=name))  # in the capitals of their latest game


def _newcomer(people: People, name: str, origin: str) -> Person:
    """The id is made from `origin`, their seat in their first game, and not at random.

    An old backup, when it is restored and so migrated too, then gives the same person the same id,
    even if they have been renamed since.
    """
    person_id = sha256(origin.encode()).hexdigest()[:32]
    if person_id in people.rows:  # two games can have the same typed date
        return _newcomer(people, name, f"{origin} again")
    return Person(person_id, name, people.least_used_colour())
