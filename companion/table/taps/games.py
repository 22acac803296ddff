"""Taps on whole games and on what the table remembers."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from companion.records import COLOURS, CoachLevel, Refused, Settings
from companion.rules import Adjust, Game, Rules, new_game, play
from companion.rules.internal import PRESET_WORDS, Strength, check_seated, checked_word
from companion.table.live import Live
from companion.table.taps.base import Action, check_names
from companion.table.taps.playing import AdjustTotal
from companion.words import say

MAX_SAVED_RULES = 100


class Start(Action):
    type: Literal["start"]
    players: Any
    rules: Any = None
    computers: list[Strength | None] = Field(default_factory=list)  # by seat, as the head starts are
    head_starts: list[int] = Field(default_factory=list)

    def carry_out(self, live: Live) -> None:
        rules = Rules.from_dict(live.settings.last_rules if self.rules is None else self.rules)
        game = new_game(self.players, rules)
        check_names([player.name for player in game.players])
        _begin(live, game, self.computers, self.head_starts)


def _begin(live: Live, game: Game, computers: Sequence[Strength | None], head_starts: Sequence[int]) -> None:
    given = {who: points for who, points in zip(game.seats, head_starts, strict=False) if points}
    for who, points in given.items():
        play(game, Adjust(who, points))  # refuses one that is too large, before a game is begun
    live.begin(
        game, {who: strength for who, strength in zip(game.seats, computers, strict=False) if strength}
    )
    for who, points in given.items():
        AdjustTotal(type="adjust", player=who, points=points).carry_out(live)


class Rematch(Action):
    """The same players, head starts and rules; the seat after the last game's first starts."""

    type: Literal["rematch"]

    def carry_out(self, live: Live) -> None:
        match = live.playing()
        sheet, game = match.ruling.sheet, match.ruling.sheet.game
        seats = game.seats[1:] + game.seats[:1]
        first = next((n for n, line in enumerate(sheet.lines) if not line.takes_no_turn), len(sheet.lines))
        totals = {who: player.total for who, player in enumerate(sheet.games[first].players)}
        again = new_game([game.players[seat].name for seat in seats], game.rules)
        _begin(
            live,
            again,
            [match.computers.get(seat) for seat in seats],
            [totals.get(seat, 0) for seat in seats],
        )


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
        if name.casefold() in (title.casefold() for title, _ in PRESET_WORDS.values()):
            raise Refused(say("refused.preset_name", name=name))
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


class UseScreenDice(_Setting):
    type: Literal["screen_dice"]
    on: bool

    def change(self, settings: Settings, live: Live) -> None:
        settings.screen_dice = self.on
