"""What the setup page offers, from the same definitions that check the rules."""

from typing_extensions import TypedDict

from companion.records import HeadToHead, KnownPlayers, Settings
from companion.rules import PRESETS, Rules
from companion.rules.internal import MAX_NAME, MAX_PLAYERS, OPTIONS
from companion.table.live import Live
from companion.table.views.house_rules import OptionView, card_view, option_view, warnings
from companion.table.views.shapes import CardSection, RulesData
from companion.words import say


class NamedRules(TypedDict):
    name: str
    rules: RulesData


class Preset(NamedRules):
    title: str
    about: str


class Limits(TypedDict):
    players: int
    name: int  # letters


class SetupView(KnownPlayers):
    standings: HeadToHead | None  # of the last game's players
    presets: list[Preset]
    saved: list[NamedRules]
    last_rules: RulesData
    recent_rules: list[RulesData]
    options: list[OptionView]
    limits: Limits


class CheckedRules(NamedRules):
    warnings: list[str]
    card: list[CardSection]


def setup_view(live: Live) -> SetupView:
    settings, known = live.settings, live.known_players()
    return {
        **known,
        "standings": live.head_to_head(known["last_players"]),
        "presets": [
            Preset(name=name, title=say(f"title.{name}"), about=say(f"preset.{name}"), rules=rules.to_dict())
            for name, rules in PRESETS.items()
        ],
        "saved": [
            {"name": name, "rules": Rules.from_dict(rules).to_dict()}
            for name, rules in settings.saved_rules.items()
        ],
        "last_rules": Rules.from_dict(settings.last_rules).to_dict(),
        "recent_rules": [Rules.from_dict(rules).to_dict() for rules in settings.recent_rules],
        "options": [option_view(option) for option in OPTIONS],
        "limits": {"players": MAX_PLAYERS, "name": MAX_NAME},
    }


def rules_view(rules: Rules, settings: Settings) -> CheckedRules:
    name = settings.rules_name(rules)
    return {"rules": rules.to_dict(), "name": name, "warnings": warnings(rules), "card": card_view(rules)}
