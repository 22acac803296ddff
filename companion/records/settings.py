"""What the table remembers between games."""

from collections.abc import Sequence
from itertools import chain, count
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, model_validator

from companion.records.names import name_key
from companion.rules import Rules
from companion.rules.internal import Strength, preset_name
from companion.words import say

COLOURS = 12
MAX_RECENT_RULES = 3
MAX_REMEMBERED = 200  # players; those who played longest ago go first

_DEFAULTS = Rules().to_dict()  # rules that an earlier release saved lack the newer keys

_Value = TypeVar("_Value")

CoachLevel = Literal["off", "odds", "advice"]


class Settings(BaseModel):
    state: int = 0  # counts every change to a game, so that a tap can name the one it was made on
    revision: int = 0  # counts every change to the records, so that a screen knows when to look again
    live: int | None = None
    last_players: list[str] = []
    last_rules: dict[str, Any] = {}
    recent_rules: list[dict[str, Any]] = []  # the latest first
    saved_rules: dict[str, dict[str, Any]] = {}
    colours: dict[str, int] = {}
    coached: dict[str, CoachLevel] = {}
    caller: str | None = None
    use_sides: bool = True
    screen_dice: bool = False  # people throw on the screen
    computers: dict[str, Strength] = {}  # of the last game, by name

    @model_validator(mode="after")
    def _rules_make_sense(self) -> "Settings":
        for rules in (self.last_rules, *self.recent_rules, *self.saved_rules.values()):
            Rules.from_dict(rules)
        return self

    def rules_name(self, rules: Rules) -> str:
        keys = rules.to_dict()
        saved = (name for name, own in self.saved_rules.items() if _DEFAULTS | own == keys)
        preset = preset_name(rules)
        return next(saved, None) or say(f"title.{preset}" if preset else "rules.own")

    def remember_rules(self, rules: Rules) -> None:
        self.last_rules = keys = rules.to_dict()
        others = [other for other in self.recent_rules if other != keys]
        self.recent_rules = [keys, *others][:MAX_RECENT_RULES]

    def colours_of(self, names: Sequence[str]) -> list[int]:
        """Each player's own colour, or a free one if an earlier player has it."""
        colours = {name_key(name): colour for name, colour in self.colours.items()}
        own = [colours.get(name_key(name)) for name in names]
        free = [colour for colour in range(COLOURS) if colour not in own]
        return [
            colour if colour is not None and colour not in own[:n] else free.pop(0) if free else n % COLOURS
            for n, colour in enumerate(own)
        ]

    def remember(self, names: list[str]) -> None:
        """Those at the table, in their order."""
        if names != self.last_players or any(name not in self.colours for name in names):
            for name, colour in zip(names, self.colours_of(names), strict=True):
                self.rename(name, name)  # to the capitals that it has now
                self.give_colour(name, self.colours.pop(name, colour))
            self.last_players = names

    def give_colour(self, name: str, colour: int) -> None:
        self.colours[self.spelling(name) or name] = colour
        self.colours = dict(list(self.colours.items())[-MAX_REMEMBERED:])

    def spelling(self, name: str) -> str | None:
        """Under which a player is remembered, if they are."""
        return next((other for other in self.colours if name_key(other) == name_key(name)), None)

    def rename(self, old: str, new: str) -> None:
        """If `new` is remembered too, its own colour and coach stay."""
        self.colours = _moved(self.colours, old, new)
        self.coached = _moved(self.coached, old, new)
        self.last_players = list(_moved(dict.fromkeys(self.last_players), old, new))

    def forget(self, name: str) -> None:
        name = self.spelling(name) or name
        self.colours.pop(name, None)
        self.coached.pop(name, None)
        self.last_players = [other for other in self.last_players if other != name]

    def take_over(self, backup: "Settings") -> None:
        """The players and rules of a backup that are not here. Other rules of the same name come as "… 2"."""
        new = {name: colour for name, colour in backup.colours.items() if not self.spelling(name)}
        self.colours = dict([*new.items(), *self.colours.items()][-MAX_REMEMBERED:])
        self.coached = {name: level for name, level in backup.coached.items() if name in new} | self.coached
        for name, rules in backup.saved_rules.items():
            if _DEFAULTS | rules not in [_DEFAULTS | own for own in self.saved_rules.values()]:
                names = chain([name], (f"{name} {number}" for number in count(2)))
                self.saved_rules[next(free for free in names if free not in self.saved_rules)] = rules
        if not self.last_players:
            self.last_players, self.computers = backup.last_players, backup.computers
            self.last_rules, self.recent_rules = backup.last_rules, backup.recent_rules


def _moved(by_name: dict[str, _Value], old: str, new: str) -> dict[str, _Value]:
    moved = {new if name_key(name) == name_key(old) else name: value for name, value in by_name.items()}
    return moved | {new: by_name[new]} if new in by_name else moved
