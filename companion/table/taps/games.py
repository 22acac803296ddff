"""Taps on whole games and on what the table remembers."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal

from pydantic import Field

from companion.records import COLOURS, CoachLevel, Refused, Settings, name_key, visible
from companion.rules import PRESETS, Adjust, Game, Rules, new_game, play
from companion.rules.internal import Strength, check_seated, checked_name
from companion.table.live import Live
from companion.table.taps.base import Action, check_is_free, typed_name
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
        names = [typed_name(player.name) for player in new_game(self.players, rules).players]
        for seat, name in enumerate(names):
            check_is_free(name, names[:seat])
        _begin(live, new_game(names, rules), self.computers, self.head_starts)


def _begin(live: Live, game: Game, computers: Sequence[Strength | None], head_starts: Sequence[int]) -> None:
    given = {who: points for who, points in zip(game.seats, head_starts, strict=False) if points}
    for who, points in given.items():
        play(game, Adjust(who, points))  # refuses one that is too large, before a game is begun
    live.begin(game, {who: each for who, each in zip(game.seats, computers, strict=False) if each})
    for who, points in given.items():
        AdjustTotal(type="adjust", player=who, points=points).carry_out(live)


class Rematch(Action):
    """The same players, head starts and rules; the seat after the last game's first starts."""

    type: Literal["rematch"]

    def carry_out(self, live: Live) -> None:
        match = live.playing()
        sheet, game = match.ruling.sheet, match.ruling.sheet.game
        starter = next((turn.player for turn in sheet.turns() if turn.thrown), game.player)
        after = game.seats.index(starter) + 1 if starter in game.seats else 0
        seats = game.seats[after:] + game.seats[:after]
        first = next((n for n, line in enumerate(sheet.lines) if not line.takes_no_turn), len(sheet.lines))
        totals = {who: player.total for who, player in enumerate(sheet.games[first].players)}
        again = new_game([match.people[seat] for seat in seats], game.rules)
        computers = [match.computers.get(seat) for seat in seats]
        _begin(live, again, computers, [totals.get(seat, 0) for seat in seats])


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
        live.undo_or_redo(live.load(self.game), self.type)


class _AnyTime(Action):
    def oldest_state(self, live: Live) -> int | None:
        return None


class Confirm(_AnyTime):
    """After a gap: the thrower and the points are right."""

    type: Literal["confirm"]

    def carry_out(self, live: Live) -> None:
        live.close_gap()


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
        settings.give_colour(checked_name(self.name), self.colour)


class ForgetPlayer(_Setting):
    type: Literal["forget_player"]
    name: str

    def change(self, settings: Settings, live: Live) -> None:
        settings.forget(self.name)


class RenamePerson(_AnyTime):
    """In every game, with their colour and coach."""

    type: Literal["rename_person"]
    name: str
    to: str

    def carry_out(self, live: Live) -> None:
        new = typed_name(self.to)
        _check_is_known(live, self.name)
        if name_key(new) != name_key(self.name) and live.games.knows(new, live.match):
            raise Refused(say("refused.name_in_use", name=new))
        live.rename(self.name, new)


class MergePeople(_AnyTime):
    """Two records are one person's, who keeps the name, colour and coach of `into`."""

    type: Literal["merge_people"]
    name: str
    into: str

    def carry_out(self, live: Live) -> None:
        for name in self.name, self.into:
            _check_is_known(live, name)
        for _, _, summary in live.summaries():
            places = [summary.places_of(name) for name in (self.name, self.into)]
            # One who left before their first turn was a slip of the keyboard, and no opponent.
            playing = [[n for n in own if (t := summary.players[n]).turns or not t.left] for own in places]
            if all(playing):
                raise Refused(say("refused.played_each_other", name=self.name, other=self.into))
        live.rename(self.name, live.settings.spelling(self.into) or checked_name(self.into))


def _check_is_known(live: Live, name: str) -> None:
    if not live.knows(name):
        raise Refused(say("refused.no_such_person", name=name))


class SaveRules(_Setting):
    type: Literal["save_rules"]
    name: str
    rules: Any

    def change(self, settings: Settings, live: Live) -> None:
        name = typed_name(self.name, "what.rules_name")
        if name.casefold() in (say(f"title.{preset}").casefold() for preset in PRESETS):
            raise Refused(say("refused.preset_name", name=name))
        settings.saved_rules[name] = Rules.from_dict(self.rules).to_dict()
        if len(settings.saved_rules) > MAX_SAVED_RULES:
            raise Refused(say("refused.too_many_rules", most=MAX_SAVED_RULES))


class DeleteRules(_Setting):
    type: Literal["delete_rules"]
    name: str

    def change(self, settings: Settings, live: Live) -> None:
        alike = (name for name in settings.saved_rules if visible(name) == visible(self.name))
        settings.saved_rules.pop(self.name if self.name in settings.saved_rules else next(alike, ""), None)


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
