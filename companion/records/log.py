"""The entries of a game's log. Any change but a new field with a default needs a migration."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Generic, Literal, TypeVar

from pydantic import TypeAdapter

from companion.referee import Doubt, Line, Piece, common_start

_Item = TypeVar("_Item")

# Undo and Redo take such changes together with the one before: undone alone, they would be played again.
COMPUTERS_MOVE = "computer"


@dataclass(frozen=True)
class Splice(Generic[_Item]):
    """One change to a list: `items` take the place of those from `start` to `stop`."""

    start: int
    stop: int
    items: tuple[_Item, ...] = ()

    def apply(self, items: list[_Item]) -> "Splice[_Item]":
        """Returns the splice that takes it back."""
        back = Splice(self.start, self.start + len(self.items), tuple(items[self.start : self.stop]))
        items[self.start : self.stop] = self.items
        return back


def splice_between(old: Sequence[_Item], new: Sequence[_Item]) -> Splice[_Item]:
    start = common_start(old, new)
    same_end = common_start(old[start:][::-1], new[start:][::-1])
    return Splice(start, len(old) - same_end, tuple(new[start : len(new) - same_end]))


@dataclass(frozen=True)
class Label:
    """What a change was, for Undo to name: a message's code and its values."""

    code: str
    values: dict[str, int | str | tuple[int, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    """A throw, tap or correction, with all that was decided from it."""

    label: Label
    evidence: Splice[Piece]
    lines: Splice[Line]
    doubt: Doubt | None = None  # that is open afterwards


@dataclass(frozen=True)
class Entry:
    kind: Literal["change", "undo", "redo"]
    change: Change | None = None


ENTRY = TypeAdapter(Entry)


def entry_text(entry: Entry) -> str:
    return ENTRY.dump_json(entry, exclude_defaults=True).decode()
