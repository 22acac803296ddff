"""Who plays in one game, as they are known today.

A game's log keeps the names that were played under. Whatever is shown or spoken has today's names instead.
"""

from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property

from companion.records.log import Label
from companion.records.people import COLOURS, CoachLevel, Person
from companion.referee import Ruling, Sheet
from companion.rules import Game
from companion.rules.internal import with_names


@dataclass(frozen=True)
class Lineup:
    """The people, their names, their colours and their coaches are in the order of the player numbers."""

    people: tuple[Person, ...]

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(person.name for person in self.people)

    @cached_property
    def coached(self) -> tuple[CoachLevel, ...]:
        return tuple(person.coach for person in self.people)

    @cached_property
    def colours(self) -> tuple[int, ...]:
        """Each player's own colour, or a free one if an earlier player has it."""
        own = [person.colour for person in self.people]
        free = [colour for colour in range(COLOURS) if colour not in own]
        colours: list[int] = []
        for colour in own:
            colours.append(free.pop(0) if colour in colours and free else colour)
        return tuple(colours)

    def named_game(self, game: Game) -> Game:
        """The same position with today's names. One from before a player joined has fewer players."""
        pairs = list(zip(game.players, self.names, strict=False))
        if all(player.name == name for player, name in pairs):
            return game
        return with_names(game, self.names)

    def named_sheet(self, sheet: Sheet) -> Sheet:
        """The same lines, with today's names in every position. It is for showing, and never for storing."""
        if all(self.named_game(game) is game for game in (sheet.games[0], sheet.game)):
            return sheet
        named = copy(sheet)
        named.games = tuple(self.named_game(game) for game in sheet.games)
        return named

    def named_ruling(self, ruling: Ruling) -> Ruling:
        return replace(ruling, sheet=self.named_sheet(ruling.sheet))

    def named_label(self, label: Label | None) -> Label | None:
        """What Undo calls a change, with today's name for the player that it names."""
        name = label.values.get("name") if label else None
        if label is None or not isinstance(name, str) or name in self.names:
            return label
        renamed = [person.name for person in self.people if person.was_called(name)]
        if len(renamed) != 1:
            return label
        return replace(label, values=label.values | {"name": renamed[0]})
