"""The sentences that players read and hear at the table. Logic gives a code and values, and this says it."""

from collections.abc import Iterable
from string import Formatter
from typing import Any

from companion.words.english import MESSAGES

__all__ = ["listed", "say"]


class _TableFormatter(Formatter):
    """Beside the usual formats: `faces` for dice as they are called, and `dice` for a number of them."""

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "faces":
            return " ".join(map(str, sorted(value)))
        if format_spec == "dice":
            return say("one_die") if value == 1 else say("many_dice", count=value)
        return format(value, format_spec)


def say(code: str, /, **values: object) -> str:
    return _TableFormatter().format(MESSAGES[code], **values)


def listed(parts: Iterable[object], joined_by: str = "list.and") -> str:
    return say(joined_by).join(map(str, parts))
