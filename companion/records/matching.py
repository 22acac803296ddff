"""Finding out who the people in a game file or a backup are here."""

import json
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated, NamedTuple

from pydantic import BaseModel, Field
from typing_extensions import TypedDict

from companion.records.errors import Refused
from companion.records.names import free_name, shown_name
from companion.records.people import People, Person, PersonView, new_id
from companion.rules import Game
from companion.rules.internal import checked_name
from companion.words import say

_Id = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
_MOST_IDS = 100  # for one player in a file

# By player number: the name of the person here that the player is, or None for someone who is not known here.
Answers = Mapping[int, str | None]


class _FiledPerson(BaseModel):
    """An item of a game file's "people", which has one for each player number."""

    played_as: str
    name: object = None  # today's; the library checks it as it does any name
    ids: list[_Id] = Field(max_length=_MOST_IDS)


class Visitor(NamedTuple):
    """A player of a game file. An older file, or one written by hand, gives no ids."""

    name: str
    ids: Sequence[str]
    is_computer: bool


class WhoIs(TypedDict):
    """A question about a player of a game file, with the people here who it might be."""

    player: int
    name: str
    candidates: list[PersonView]


def people_key(game: Game, seated: Sequence[Person], people: People) -> list[dict[str, object]]:
    """What a game file says under "people"."""
    return [
        {"played_as": player.name, "name": person.name, "ids": people.ids_of(person)[:_MOST_IDS]}
        for player, person in zip(game.players, seated, strict=True)
    ]


def visitors_in(text: bytes, game: Game, computers: Mapping[int, object]) -> list[Visitor]:
    """From a game file that is known to open, and the game at its end.

    "people" is optional, so nonsense there is ignored. So is an item whose player has another name in the
    file: somebody has edited the file to be another person's game.
    """
    items = json.loads(text).get("people")
    visitors = []
    for number, player in enumerate(game.players):
        visitor = Visitor(shown_name(player.name), (), number in computers)
        with suppress(ValueError, LookupError, TypeError):
            filed = _FiledPerson.model_validate(items[number])
            if filed.played_as == player.name:
                visitor = visitor._replace(ids=filed.ids)  # they count even if the name is spoilt
                visitor = visitor._replace(name=shown_name(checked_name(filed.name)))
        visitors.append(visitor)
    return visitors


def questions_about(visitors: Mapping[int, Visitor], people: People, answers: Answers) -> list[WhoIs]:
    """What players must still say before `welcome` can seat the visitors."""
    questions = []
    for player, visitor in visitors.items():
        candidates = _candidates(visitor, visitors, people)
        if candidates and player not in answers and not _goes_by_name(visitor, candidates, people):
            views = [person.view() for person in candidates]
            questions.append(WhoIs(player=player, name=visitor.name, candidates=views))
    return questions


def welcome(visitors: Mapping[int, Visitor], people: People, answers: Answers) -> list[str]:
    """The id of each visitor. Those who are new are added to `people`. Raises `Refused`."""
    found = {player: _known(player, visitors, people, answers) for player in visitors}
    for player, person in found.items():
        if person and answers.get(player) and list(found.values()).count(person) > 1:
            raise Refused(say("refused.plays_twice", name=person.name))
    seats = []
    for player, visitor in visitors.items():
        person = found[player] or people.with_any_id(visitor.ids)  # one person may have two columns
        if person is None:
            name = free_name(visitor.name, (other.name for other in people))
            person_id = visitor.ids[0] if visitor.ids else new_id()
            person = people.put(Person(person_id, name, people.least_used_colour()))
        people.add_ids(person, visitor.ids)
        seats.append(person.id)
    return seats


def add_people_of(backup: People, people: People) -> None:
    """Afterwards `people` knows every id that the backup has. Those who are here already stay as they are.

    A person is recognised by id, or else by name, since a household may play on two computers.
    """
    by_id = {theirs: people.with_any_id(backup.ids_of(theirs)) for theirs in backup}
    recognised = set(by_id.values())
    for theirs, ours in by_id.items():
        if ours is None and people.named(theirs.name) not in recognised:
            ours = people.named(theirs.name)
        if ours is None:
            ours = people.put(replace(theirs, name=free_name(theirs.name, (other.name for other in people))))
        recognised.add(ours)
        people.add_ids(ours, backup.ids_of(theirs))


def _candidates(visitor: Visitor, visitors: Mapping[int, Visitor], people: People) -> list[Person]:
    """Those who have or had the visitor's name. Nobody, if the visitor is known by id."""
    if people.with_any_id(visitor.ids):
        return []
    playing = [people.with_any_id(other.ids) for other in visitors.values()]
    namesakes = [
        people.named(visitor.name),
        *(person for person in people if person.was_called(visitor.name)),
    ]
    return [person for person in namesakes if person and person not in playing]


def _goes_by_name(visitor: Visitor, candidates: Sequence[Person], people: People) -> bool:
    """Whether the name settles it. It does not if the file knows the visitor as someone with another id."""
    if visitor.is_computer:
        return True
    return not visitor.ids and candidates == [people.named(visitor.name)]


def _known(player: int, visitors: Mapping[int, Visitor], people: People, answers: Answers) -> Person | None:
    visitor = visitors[player]
    if person := people.with_any_id(visitor.ids):
        return person
    if player not in answers:
        return next(iter(_candidates(visitor, visitors, people)), None)
    if (name := answers[player]) is None:
        return None
    if (person := people.named(name)) is None:
        raise Refused(say("refused.no_such_person", name=name))
    return person
