"""Everyone who is known here. A game's seats refer to people by id, so a name can change and no game does."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Literal
from uuid import uuid4

from pydantic import Field
from typing_extensions import TypedDict

from companion.records.names import name_key, shown_name

COLOURS = 12

CoachLevel = Literal["off", "odds", "advice"]


class PersonView(TypedDict):
    name: str
    colour: int


@dataclass(frozen=True)
class Person:
    """A row of the table of people. A computer player has one too, for its name and colour."""

    id: str  # random, so that it means the same person on every computer
    name: Annotated[str, Field(min_length=1)]
    colour: Annotated[int, Field(ge=0, lt=COLOURS)]
    coach: CoachLevel = "off"
    recency: int | None = None  # higher for one who sat down later; None for one whom New game does not offer
    former_names: tuple[str, ...] = ()  # an older game file may have one of these
    merged_into: str | None = None  # the id of the row that stands for this person now

    def view(self) -> PersonView:
        return {"name": self.name, "colour": self.colour}

    def was_called(self, name: str) -> bool:
        return name_key(name) in map(name_key, self.former_names)


def new_id() -> str:
    return uuid4().hex


class People:
    """The table of people in memory. `Live` changes a copy, and keeps that once it is committed.

    No two people have the same name, whatever the capitals. A merged row points straight at one that is not.
    """

    def __init__(self, rows: Iterable[Person] = ()) -> None:
        self.rows = {person.id: person for person in rows}

    def copy(self) -> "People":
        return People(self.rows.values())

    # Looking up.

    def __iter__(self) -> Iterator[Person]:
        """Each person once, without the rows that were merged into another."""
        return (person for person in self.rows.values() if person.merged_into is None)

    def with_id(self, person_id: str) -> Person | None:
        row = self.rows.get(person_id)
        if row and row.merged_into:
            return self.rows.get(row.merged_into)
        return row

    def with_any_id(self, ids: Iterable[str]) -> Person | None:
        return next(filter(None, map(self.with_id, ids)), None)

    def named(self, name: str) -> Person | None:
        key = name_key(name)
        return next((person for person in self if name_key(person.name) == key), None)

    def ids_of(self, person: Person) -> list[str]:
        """Their own id, and then those of the rows that were merged into theirs."""
        merged = [row.id for row in self.rows.values() if row.merged_into == person.id]
        return [person.id, *merged]

    def offered(self) -> list[Person]:
        """Those whom New game offers. Whoever sat down last comes first."""
        people = [person for person in self if person.recency is not None]
        return sorted(people, key=lambda person: person.recency or 0, reverse=True)

    def seated(self, seats: Sequence[str], played_as: Sequence[str]) -> tuple[Person, ...]:
        """Who each player of a game is. Where a seat or a row is damaged, the name in the game decides."""
        found = []
        for player, name in enumerate(map(shown_name, played_as)):
            person = self.with_id(seats[player]) if player < len(seats) else None
            found.append(person or self.named(name) or Person(name_key(name), name, colour=0))
        return tuple(found)

    def least_used_colour(self) -> int:
        used = [person.colour for person in self]
        return min(range(COLOURS), key=used.count)

    # Changing.

    def put(self, person: Person) -> Person:
        self.rows[person.id] = person
        return person

    def sit_down(self, names: Sequence[str], beside: Sequence[Person] = ()) -> list[Person]:
        """The people of these names. One who is new gets a colour that nobody else at the table has."""
        known = [self.named(name) for name in names]
        taken = [person.colour for person in (*beside, *known) if person]
        recency = max((person.recency or 0 for person in self), default=0)
        seated = []
        for name, person in zip(names, known, strict=True):
            if person is None:
                person = Person(new_id(), name, min(range(COLOURS), key=taken.count))
                taken.append(person.colour)
            recency += 1
            seated.append(self.put(replace(person, name=name, recency=recency)))  # in the capitals now typed
        return seated

    def rename(self, person: Person, name: str) -> None:
        former_names = _others_than(name, [*person.former_names, person.name])
        self.put(replace(person, name=name, former_names=former_names))

    def merge(self, person: Person, into: Person) -> None:
        """`into` keeps their name, colour and coach."""
        for person_id in self.ids_of(person):
            self.put(replace(self.rows.get(person_id, person), merged_into=into.id))
        former_names = _others_than(into.name, [*into.former_names, *person.former_names, person.name])
        recency = person.recency if into.recency is None else into.recency
        self.put(replace(into, former_names=former_names, recency=recency))

    def add_ids(self, person: Person, ids: Iterable[str]) -> None:
        """Remember that another computer knows this person by these ids."""
        for person_id in ids:
            if person_id not in self.rows:
                self.put(Person(person_id, person.name, person.colour, merged_into=person.id))

    def remove(self, person: Person) -> None:
        """Only for one who has no games."""
        for person_id in self.ids_of(person):
            self.rows.pop(person_id, None)


def _others_than(name: str, names: Iterable[str]) -> tuple[str, ...]:
    """Each of `names` once, without `name`."""
    by_key = {name_key(other): other for other in names}
    by_key.pop(name_key(name), None)
    return tuple(by_key.values())
