"""A sentence that remembers its wording and values, so that each screen can have it in its own language."""

import re
from collections.abc import Iterable
from string import Formatter
from typing import Any, Self

_OWN_FORMAT = re.compile(r":[a-z]+}")


class Text(str):
    """Reads as English wherever a string will do. `Language.say` gives it again from the same values.

    With a `plural`, the value `count` chooses. `+`, `join` and f-strings give plain English: use `joined`.
    """

    wording: str
    plural: str | None
    values: dict[str, Any]

    def __new__(cls, wording: str, plural: str | None = None, /, **values: object) -> Self:
        chosen = plural if plural and values["count"] != 1 else wording
        fill = Wording().format if _OWN_FORMAT.search(chosen) else str.format  # the latter is far quicker
        text = super().__new__(cls, fill(chosen, **values))
        text.wording = wording
        text.plural = plural
        text.values = values
        return text

    def __str__(self) -> str:
        return self  # so that `str(error)` can still be translated

    def __getnewargs_ex__(self) -> tuple[tuple[str, str | None], dict[str, Any]]:
        return (self.wording, self.plural), self.values

    def __deepcopy__(self, memo: object) -> Self:
        return self


class Wording(Formatter):
    """Beside the usual formats: `faces` of dice, a number of `dice`, `and` and `or` lists, and `capital`."""

    def format_field(self, value: Any, format_spec: str) -> str:
        match format_spec:
            case "faces":
                return " ".join(map(str, sorted(value)))
            case "dice":
                return self.format_field(Text("{count} die", "{count} dice", count=value), "")
            case "and" | "or":
                return self.list_of([self.format_field(part, "") for part in value], format_spec)
            case "capital":
                said = self.format_field(value, "")
                return said[:1].upper() + said[1:]
        return self.plain(value, format_spec)

    def list_of(self, parts: list[str], kind: str) -> str:
        return (", " if kind == "and" else " or ").join(parts)

    def plain(self, value: Any, format_spec: str) -> str:
        return format(value, format_spec)


def joined(parts: Iterable[str], by: str = " ") -> Text:
    values = {f"part{number}": part for number, part in enumerate(parts)}
    return Text(by.join(f"{{{name}}}" for name in values), **values)


def listed(parts: Iterable[object], kind: str = "and") -> Text:
    """`kind` is "and" or "or"."""
    return Text(f"{{parts:{kind}}}", parts=tuple(parts))
