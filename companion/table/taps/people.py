"""Taps about people. Apart from joining, none is a move, so Undo takes none of them back."""

from dataclasses import replace
from typing import Annotated, Literal

from pydantic import Field

from companion.records import COLOURS, CoachLevel, Label, Match, People, Person, Refused, free_name, name_key
from companion.rules import Join, play
from companion.rules.internal import check_seated
from companion.table.draft import Draft
from companion.table.live import Live
from companion.table.taps.base import Action, check_is_free, typed_name
from companion.table.taps.games import AnyTime
from companion.words import say


class SetCoach(AnyTime):
    type: Literal["coach"]
    player: int
    level: CoachLevel

    def carry_out(self, live: Live) -> None:
        person = _seated(live, self.player)
        live.change_people(lambda people: people.put(replace(person, coach=self.level)))


class SetColour(AnyTime):
    type: Literal["colour"]
    name: str
    colour: Annotated[int, Field(ge=0, lt=COLOURS)]

    def carry_out(self, live: Live) -> None:
        person = live.person(self.name)
        live.change_people(lambda people: people.put(replace(person, colour=self.colour)))


class ForgetPlayer(AnyTime):
    """New game offers them no more. Their games stay theirs."""

    type: Literal["forget_player"]
    name: str

    def carry_out(self, live: Live) -> None:
        person = live.people.named(self.name)
        if person is None:
            return
        if live.has_games(person):
            live.change_people(lambda people: people.put(replace(person, recency=None)))
        else:
            live.change_people(lambda people: people.remove(person))


class RenamePerson(AnyTime):
    """In every game. They keep their colour and coach."""

    type: Literal["rename_person"]
    name: str
    to: str

    def carry_out(self, live: Live) -> None:
        _rename(live, live.person(self.name), typed_name(self.to))


class MergePeople(AnyTime):
    """Two records are one person's, who keeps the name, colour and coach of `into`."""

    type: Literal["merge_people"]
    name: str
    into: str

    def carry_out(self, live: Live) -> None:
        person = live.person(self.name)
        into = live.person(self.into)
        if person == into:
            return
        for game in live.summaries():
            # One who left before their first turn was a slip of the keyboard, and no opponent.
            playing = [each for each, tally in game.players() if tally.turns or not tally.has_left]
            if person in playing and into in playing:
                raise Refused(say("refused.played_each_other", name=person.name, other=into.name))
        live.change_people(lambda people: people.merge(person, into))


class RenamePlayer(Action):
    """The same person has another name, in every game. A computer's new name holds for this game alone."""

    type: Literal["rename"]
    player: int
    name: str

    def carry_out(self, live: Live) -> str:
        person = _seated(live, self.player)
        name = typed_name(self.name)
        match = live.playing()
        check_is_free(name, _other_names(live, match, self.player))
        if self.player in match.computers:
            live.seat(match, self.player, name)
        else:
            _rename(live, person, name)
        return say("notice.renamed", name=person.name, other=name)


class TakeOver(Action):
    """Someone else has this seat, with its score. This game counts as theirs, and no other game moves."""

    type: Literal["take_over"]
    player: int
    name: str

    def carry_out(self, live: Live) -> str:
        person = _seated(live, self.player)
        name = typed_name(self.name)
        match = live.playing()
        if name_key(name) in map(name_key, _other_names(live, match, self.player)):
            raise Refused(say("refused.plays_twice", name=name))
        live.seat(match, self.player, name)
        return say("notice.taken_over", name=person.name, other=name)


class JoinGame(Action):
    """One who left this game gets their column back, whatever they were called then."""

    type: Literal["join"]
    name: str

    def carry_out(self, live: Live) -> None:
        name = typed_name(self.name)
        match = live.playing()
        game = match.ruling.sheet.game
        lineup = live.lineup(match)
        check_is_free(name, [lineup.names[seat] for seat in game.seats])
        person = live.people.named(name)
        own_columns = [player for player, each in enumerate(lineup.people) if each == person]
        if own_columns:
            # A merge can leave two: a mistyped name that left before its first turn, and the one that played.
            player = max(own_columns, key=lambda column: game.players[column].total)
            join = Join(game.players[player].name)
        else:
            # The rules give a column back by the name in the log, so a newcomer needs one that is not there.
            player = len(game.players)
            join = Join(free_name(name, (each.name for each in game.players)))
        play(game, join)  # if the rules refuse it, nobody is seated
        live.seat(match, player, name)

        def add_join(draft: Draft) -> Label:
            draft.add_move(join)
            return Label("join", {"name": name})

        live.edit(match, add_join)


def _seated(live: Live, player: int) -> Person:
    match = live.playing()
    check_seated(match.ruling.sheet.game, player)
    return live.lineup(match).people[player]


def _other_names(live: Live, match: Match, player: int) -> list[str]:
    """Of everyone else who has played in this game."""
    people = live.lineup(match).people
    return [person.name for person in people if person != people[player]]


def _rename(live: Live, person: Person, name: str) -> None:
    """Someone who has that name and no games gives it up."""
    namesake = live.people.named(name)
    if namesake == person:
        namesake = None
    if namesake and live.has_games(namesake):
        raise Refused(say("refused.name_in_use", name=name))

    def rename(people: People) -> None:
        if namesake:
            people.remove(namesake)
        people.rename(person, name)

    live.change_people(rename)
