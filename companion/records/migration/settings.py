"""The settings, which used to hold the players too."""

from dataclasses import replace

from pydantic import BaseModel

from companion.records.names import free_name, shown_name
from companion.records.people import CoachLevel
from companion.records.settings import Settings
from companion.rules import PRESETS


class Remembered(BaseModel):
    """By name. In `colours`, whoever played last comes last."""

    colours: dict[str, int] = {}
    coached: dict[str, CoachLevel] = {}


def remembered_players(settings: str) -> Remembered:
    try:
        return Remembered.model_validate_json(settings)
    except ValueError:
        return Remembered()


def migrated_settings(stored: str) -> str:
    """Damaged settings stay as they are, so that the table tells of them as it starts."""
    try:
        settings = Settings.model_validate_json(stored)
    except ValueError:
        return stored
    for name in list(settings.saved_rules):
        if shown_name(name) != name:
            rules = settings.saved_rules.pop(name)
            settings.saved_rules[free_name(shown_name(name), settings.saved_rules)] = rules
    # The first release's Farkle made the last round beat the leader. Its games keep that rule and name.
    for preset in ("farkle", "farkle-exact"):
        settings.earlier_presets[preset] = replace(PRESETS[preset], must_beat=True).to_dict()
    return settings.model_dump_json()
