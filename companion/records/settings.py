"""What the table remembers between games, and the taps that change it."""

from collections.abc import Callable, Sequence
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field

from companion.records.errors import Refused
from companion.rules import PRESETS, Game, Rules
from companion.rules._checks import checked_word
from companion.rules._house import PRESET_WORDS

COLOURS = 12
MAX_SAVED_RULES = 100
MAX_REMEMBERED = 200  # players; those who played longest ago go first

Level = Literal["off", "odds", "advice"]


class Settings(BaseModel):
    state: int = 0  # counts every change to a game, so that a tap can name the one it was made on
    live: int | None = None
    last_players: list[str] = []
    last_rules: dict[str, Any] = {}
    saved_rules: dict[str, dict[str, Any]] = {}
    colours: dict[str, int] = {}
    coached: dict[str, Level] = {}
    caller: str | None = None
    use_sides: bool = True

    def rules_name(self, rules: Rules) -> str:
        keys = rules.to_dict()
        saved = (name for name, own in self.saved_rules.items() if own == keys)
        presets = (PRESET_WORDS[name][0] for name, preset in PRESETS.items() if preset == rules)
        return next(saved, None) or next(presets, "House rules")

    def colours_of(self, names: Sequence[str]) -> list[int]:
        """Each player's own colour, or a free one if an earlier player has it."""
        own = [self.colours.get(name) for name in names]
        free = [colour for colour in range(COLOURS) if colour not in own]
        return [
            colour if colour is not None and colour not in own[:n] else free.pop(0) if free else n % COLOURS
            for n, colour in enumerate(own)
        ]

    def remember(self, game: Game) -> None:
        names = [game.players[seat].name for seat in game.seats]
        if names != self.last_players or any(name not in self.colours for name in names):
            for name, colour in zip(names, self.colours_of(names), strict=True):
                self.colours[name] = self.colours.pop(name, colour)
            self.colours = dict(list(self.colours.items())[-MAX_REMEMBERED:])
            self.last_players = names


def colour(settings: Settings, name: str, colour: Annotated[int, Field(ge=0, lt=COLOURS)]) -> None:
    settings.colours[checked_word("A player's name", name)] = colour
    settings.colours = dict(list(settings.colours.items())[-MAX_REMEMBERED:])


def forget_player(settings: Settings, name: str) -> None:
    settings.colours.pop(name, None)
    settings.coached.pop(name, None)
    settings.last_players = [other for other in settings.last_players if other != name]


def save_rules(settings: Settings, name: str, rules: Any) -> None:
    settings.saved_rules[checked_word("The name of the rules", name)] = Rules.from_dict(rules).to_dict()
    if len(settings.saved_rules) > MAX_SAVED_RULES:
        raise Refused(f"{MAX_SAVED_RULES} sets of rules are saved already. Delete one first.")


def delete_rules(settings: Settings, name: str) -> None:
    settings.saved_rules.pop(name, None)


def caller(settings: Settings, screen: Annotated[str, Field(max_length=64)] | None) -> None:
    settings.caller = screen


def use_sides(settings: Settings, on: bool) -> None:
    settings.use_sides = on


TAPS: tuple[Callable[..., None], ...] = (colour, forget_player, save_rules, delete_rules, caller, use_sides)
