"""What the table remembers between games, apart from its people."""

from collections.abc import Mapping
from typing import Annotated

from pydantic import AfterValidator, BaseModel

from companion.records.names import free_name
from companion.rules import Rules
from companion.rules.internal import preset_name
from companion.words import say

MAX_RECENT_RULES = 3

# Rules as a game file has them. They are checked as they are read, and gain any key that is newer than they.
RulesKeys = Annotated[Mapping[str, object], AfterValidator(lambda keys: Rules.from_dict(keys).to_dict())]


class Settings(BaseModel):
    state: int = 0  # counts every change to a game, so that a tap can name the one it was made on
    revision: int = 0  # counts every change to the records, so that a screen knows when to look again
    live: int | None = None
    last_rules: RulesKeys = {}
    recent_rules: list[RulesKeys] = []  # the latest first
    saved_rules: dict[str, RulesKeys] = {}
    earlier_presets: dict[str, RulesKeys] = {}  # by preset: what it was when stored games were played by it
    caller: str | None = None
    screen_dice: bool = False  # people throw on the screen

    def rules_name(self, rules: Rules) -> str:
        keys = rules.to_dict()
        if saved := _name_among(self.saved_rules, keys):
            return saved
        preset = preset_name(rules) or _name_among(self.earlier_presets, keys)
        return say(f"title.{preset}" if preset else "rules.own")

    def remember_rules(self, rules: Rules) -> None:
        self.last_rules = rules.to_dict()
        others = [other for other in self.recent_rules if other != self.last_rules]
        self.recent_rules = [self.last_rules, *others][:MAX_RECENT_RULES]

    def add_rules_of(self, backup: "Settings") -> None:
        """The rules of a backup that are not here. Other rules of the same name come as "… 2"."""
        for name, rules in backup.saved_rules.items():
            if rules not in self.saved_rules.values():
                self.saved_rules[free_name(name, self.saved_rules)] = rules
        self.earlier_presets = backup.earlier_presets | self.earlier_presets
        if not self.recent_rules:
            self.last_rules = backup.last_rules
            self.recent_rules = backup.recent_rules


def _name_among(named: dict[str, RulesKeys], keys: RulesKeys) -> str | None:
    return next((name for name, rules in named.items() if rules == keys), None)
