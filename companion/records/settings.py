"""What the table remembers between games."""

from collections.abc import Sequence
from typing import Any, Literal

from pydantic import BaseModel

from companion.rules import Game, Rules
from companion.rules.internal import Strength, preset_title

COLOURS = 12
MAX_RECENT_RULES = 3
MAX_REMEMBERED = 200  # players; those who played longest ago go first

_DEFAULTS = Rules().to_dict()  # rules that an earlier release saved lack the newer keys

CoachLevel = Literal["off", "odds", "advice"]


class Settings(BaseModel):
    state: int = 0  # counts every change to a game, so that a tap can name the one it was made on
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

    def rules_name(self, rules: Rules) -> str:
        keys = rules.to_dict()
        saved = (name for name, own in self.saved_rules.items() if _DEFAULTS | own == keys)
        return next(saved, None) or preset_title(rules) or "House rules"

    def remember_rules(self, rules: Rules) -> None:
        self.last_rules = keys = rules.to_dict()
        self.recent_rules = [keys, *(other for other in self.recent_rules if other != keys)][
            :MAX_RECENT_RULES
        ]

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
                self.give_colour(name, self.colours.pop(name, colour))
            self.last_players = names

    def give_colour(self, name: str, colour: int) -> None:
        self.colours[name] = colour
        self.colours = dict(list(self.colours.items())[-MAX_REMEMBERED:])
