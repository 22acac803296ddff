"""Taps on whole games and on what the table remembers."""

from collections.abc import Sequence
from itertools import chain, repeat
from typing import Annotated, Any, Literal

from pydantic import Field

from companion.records import Label, Refused, SeatSetup, Settings, seat_setups
from companion.rules import PRESETS, Adjust, Move, Open, Rules, new_game, play
from companion.rules.internal import Strength
from companion.table.draft import Draft
from companion.table.live import Live
from companion.table.taps.base import Action, check_is_free, typed_name
from companion.words import say

MAX_SAVED_RULES = 100


class Start(Action):
    """The library checks `players` and `rules`, since it names their faults best. The lists go by seat."""

    type: Literal["start"]
    players: Any
    rules: Any = None
    computers: list[Strength | None] = Field(default_factory=list)
    head_starts: list[int] = Field(default_factory=list)
    down: list[bool] = Field(default_factory=list)

    def carry_out(self, live: Live) -> None:
        rules = Rules.from_dict(live.settings.last_rules if self.rules is None else self.rules)
        names = [typed_name(player.name) for player in new_game(self.players, rules).players]
        for seat, name in enumerate(names):
            check_is_free(name, names[:seat])
        computers = chain(self.computers, repeat(None))
        head_starts = chain(self.head_starts, repeat(0))
        down = chain(self.down, repeat(False))
        _begin(live, rules, list(map(SeatSetup, names, computers, head_starts, down)))


class Rematch(Action):
    """The same players, head starts and rules; the seat after the last game's first starts."""

    type: Literal["rematch"]

    def carry_out(self, live: Live) -> None:
        match = live.playing()
        sheet = match.ruling.sheet
        setups = seat_setups(match, live.lineup(match))
        seats = list(setups)
        starter = next((turn.player for turn in sheet.turns() if turn.thrown), sheet.game.player)
        first = seats.index(starter) + 1 if starter in seats else 0
        _begin(live, sheet.game.rules, [setups[seat] for seat in seats[first:] + seats[:first]])


def _begin(live: Live, rules: Rules, seats: Sequence[SeatSetup]) -> None:
    start = new_game([seat.name for seat in seats], rules)
    moves: list[Move] = []
    for who, seat in enumerate(seats):
        if seat.head_start < 0 and not rules.below_zero:
            raise Refused(say("refused.head_start_below_zero", name=seat.name))
        if seat.head_start:
            moves.append(Adjust(who, seat.head_start))
        if seat.down and not start.players[who].open:
            moves.append(Open(who))
    for move in moves:
        play(start, move)  # a head start that is too large is refused before a game is begun
    live.begin(start, {who: seat.computer for who, seat in enumerate(seats) if seat.computer})

    def add_moves(draft: Draft) -> Label:
        for move in moves:
            draft.add_move(move)
        return Label("start")

    if moves:
        live.edit(live.playing(), add_moves)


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

    def oldest_state(self, live: Live) -> int | None:
        return live.last_changed(self.game)

    def carry_out(self, live: Live) -> str | None:
        return live.undo_or_redo(live.load(self.game), self.type)


class AnyTime(Action):
    """A tap that means the same whatever has happened since the screen was drawn."""

    def oldest_state(self, live: Live) -> int | None:
        return None


class Confirm(AnyTime):
    """After a gap: the thrower and the points are right."""

    type: Literal["confirm"]

    def carry_out(self, live: Live) -> None:
        live.close_gap()


class _Setting(AnyTime):
    def carry_out(self, live: Live) -> None:
        live.change_settings(self.change)

    def change(self, settings: Settings) -> None:
        raise NotImplementedError


class SaveRules(_Setting):
    type: Literal["save_rules"]
    name: str
    rules: Any

    def change(self, settings: Settings) -> None:
        name = typed_name(self.name, "what.rules_name")
        if name.casefold() in (say(f"title.{preset}").casefold() for preset in PRESETS):
            raise Refused(say("refused.preset_name", name=name))
        settings.saved_rules[name] = Rules.from_dict(self.rules).to_dict()
        if len(settings.saved_rules) > MAX_SAVED_RULES:
            raise Refused(say("refused.too_many_rules", most=MAX_SAVED_RULES))


class DeleteRules(_Setting):
    type: Literal["delete_rules"]
    name: str

    def change(self, settings: Settings) -> None:
        settings.saved_rules.pop(self.name, None)


class SetCaller(_Setting):
    type: Literal["caller"]
    screen: Annotated[str, Field(max_length=64)] | None

    def change(self, settings: Settings) -> None:
        settings.caller = self.screen


class UseScreenDice(_Setting):
    type: Literal["screen_dice"]
    on: bool

    def change(self, settings: Settings) -> None:
        settings.screen_dice = self.on
