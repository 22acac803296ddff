"""Taps on whole games and on what the table remembers."""

from typing import Annotated, Any, Literal

from pydantic import Field

from companion.records import COLOURS, CoachLevel, Refused, Settings
from companion.rules import Rules, new_game
from companion.rules.internal import check_seated, checked_word
from companion.table.live import Live
from companion.table.taps.base import Action, check_names
from companion.words import say

MAX_SAVED_RULES = 100


class Start(Action):
    type: Literal["start"]
    players: Any
    rules: Any = None

    def carry_out(self, live: Live) -> None:
        rules = Rules.from_dict(live.settings.last_rules if self.rules is None else self.rules)
        game = new_game(self.players, rules)
        check_names([player.name for player in game.players])
        live.begin(game)


class Rematch(Action):
    """The same players and rules; the seat after the last game's first starts."""

    type: Literal["rematch"]

    def carry_out(self, live: Live) -> None:
        game = live.playing().ruling.sheet.game
        seats = game.seats[1:] + game.seats[:1]
        live.begin(new_game([game.players[seat].name for seat in seats], game.rules))


class Resume(Action):
    type: Literal["resume"]
    game: int

    def carry_out(self, live: Live) -> None:
        live.resume(self.game)


class DeleteGame(Action):
    type: Literal["delete_game"]
    game: int

    def carry_out(self, live: Live) -> None:
        live.delete(self.game)


class UndoOrRedo(Action):
    type: Literal["undo", "redo"]
    game: int | None = None

    def carry_out(self, live: Live) -> None:
        live.step(live.load(self.game), self.type)


class _AnyTime(Action):
    def oldest_state(self, live: Live) -> int | None:
        return None


class Confirm(_AnyTime):
    """After a gap: the thrower and the points are right."""

    type: Literal["confirm"]

    def carry_out(self, live: Live) -> None:
        live.news.gap = None


class _Setting(_AnyTime):
    def carry_out(self, live: Live) -> None:
        with live.writing(changes_game=False) as settings:
            self.change(settings, live)

    def change(self, settings: Settings, live: Live) -> None:
        raise NotImplementedError


class SetCoach(_Setting):
    type: Literal["coach"]
    player: int
    level: CoachLevel

    def change(self, settings: Settings, live: Live) -> None:
        game = live.playing().ruling.sheet.game
        check_seated(game, self.player)
        settings.coached[game.players[self.player].name] = self.level


class SetColour(_Setting):
    type: Literal["colour"]
    name: str
    colour: Annotated[int, Field(ge=0, lt=COLOURS)]

    def change(self, settings: Settings, live: Live) -> None:
        settings.give_colour(checked_word("A player's name", self.name), self.colour)


class ForgetPlayer(_Setting):
    type: Literal["forget_player"]
    name: str

    def change(self, settings: Settings, live: Live) -> None:
        settings.colours.pop(self.name, None)
        settings.coached.pop(self.name, None)
        settings.last_players = [other for other in settings.last_players if other != self.name]


class SaveRules(_Setting):
    type: Literal["save_rules"]
    name: str
    rules: Any

    def change(self, settings: Settings, live: Live) -> None:
        name = checked_word("The name of the rules", self.name)
        settings.saved_rules[name] = Rules.from_dict(self.rules).to_dict()
        if len(settings.saved_rules) > MAX_SAVED_RULES:
            raise Refused(say("refused.too_many_rules", most=MAX_SAVED_RULES))


class DeleteRules(_Setting):
    type: Literal["delete_rules"]
    name: str

    def change(self, settings: Settings, live: Live) -> None:
        settings.saved_rules.pop(self.name, None)


class SetCaller(_Setting):
    type: Literal["caller"]
    screen: Annotated[str, Field(max_length=64)] | None

    def change(self, settings: Settings, live: Live) -> None:
        settings.caller = self.screen


class UseSides(_Setting):
    type: Literal["use_sides"]
    on: bool

    def change(self, settings: Settings, live: Live) -> None:
        settings.use_sides = self.on
