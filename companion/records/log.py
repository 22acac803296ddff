"""The entries of a game's log. Any change but a new field with a default needs a migration."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Generic, Literal, TypeVar

from pydantic import TypeAdapter

from companion.referee import Doubt, Line, Piece, Ruling, common_start

_Item = TypeVar("_Item")

COMPUTERS_MOVE = "computer"
SECOND_LOOK = "second_look"  # the camera changed its mind, or the table lost faith in the camera
# No player made these changes, so Undo and Redo take them together with the change before.
JOINS_THE_LAST = (COMPUTERS_MOVE, SECOND_LOOK)
# A game begins with these, so Undo stops short of them.
BEGINS_THE_GAME = ("start", "import")


@dataclass(frozen=True)
class Splice(Generic[_Item]):
    """One change to a list: `items` take the place of those from `start` to `stop`."""

    start: int
    stop: int
    items: tuple[_Item, ...] = ()


def apply_splices(splices: Sequence[Splice[_Item]], items: list[_Item]) -> tuple[Splice[_Item], ...]:
    """One after the other. Returns the splices that take them back."""
    back = []
    for splice in splices:
        replaced = tuple(items[splice.start : splice.stop])
        back.append(Splice(splice.start, splice.start + len(splice.items), replaced))
        items[splice.start : splice.stop] = splice.items
    return tuple(reversed(back))


def splices_between(old: Sequence[_Item], new: Sequence[_Item]) -> tuple[Splice[_Item], ...]:
    """Only what differs, even where two changes lie far apart. The last comes first, so that places hold."""
    start = common_start(old, new)
    same_end = common_start(old[start:][::-1], new[start:][::-1])
    old_middle = old[start : len(old) - same_end]
    new_middle = new[start : len(new) - same_end]
    # What the referee leaves alone stays the same object, which is far quicker to match than its value.
    matcher = SequenceMatcher(None, list(map(id, old_middle)), list(map(id, new_middle)), autojunk=False)
    return tuple(
        Splice(start + old_start, start + old_stop, tuple(new_middle[new_start:new_stop]))
        for how, old_start, old_stop, new_start, new_stop in reversed(matcher.get_opcodes())
        if how != "equal"
    )


@dataclass(frozen=True)
class Label:
    """What a change was, for Undo to name: a message's code and its values."""

    code: str
    values: dict[str, int | str | tuple[int, ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class Change:
    """A throw, tap or correction, with all that was decided from it."""

    label: Label
    evidence: tuple[Splice[Piece], ...] = ()
    lines: tuple[Splice[Line], ...] = ()
    doubt: Doubt | None = None  # as it is afterwards
    settled: int = 0  # as it is afterwards


def change_between(old: Ruling, new: Ruling, label: Label) -> Change:
    evidence = splices_between(old.evidence, new.evidence)
    lines = splices_between(old.sheet.lines, new.sheet.lines)
    return Change(label, evidence, lines, new.doubt, new.settled)


@dataclass(frozen=True)
class Entry:
    """A change is "quiet" if no screen would show it, as when dice were only slid aside."""

    kind: Literal["change", "quiet", "undo", "redo"]
    change: Change | None = None


ENTRY = TypeAdapter(Entry)


def entry_text(entry: Entry) -> str:
    return ENTRY.dump_json(entry, exclude_defaults=True).decode()
