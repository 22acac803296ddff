"""One game's log, from formats 1 and 2 to the present one, entry for entry."""

import json
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from companion.records.log import COMPUTERS_MOVE, SECOND_LOOK, Entry, Label, change_between, entry_text
from companion.records.migration.format_1 import after_splice
from companion.records.migration.format_2 import Json, OldGame, after_change, as_ruling
from companion.referee import Ruling, Sheet
from companion.rules import Game


class _State(NamedTuple):
    """A game at one moment, in both forms."""

    old: OldGame
    new: Ruling


def migrated_log(start: Game, entries: Sequence[str]) -> list[str]:
    """The same entries always give the same result. Raises `ValueError` if they cannot be read."""
    state = _State(OldGame(), Ruling((), Sheet(start)))
    undos: list[_State] = []
    redos: list[_State] = []
    tap_ids = count(-1, -1)
    migrated = []
    for text in entries:
        data = json.loads(text)
        if data["kind"] == "undo":
            redos.append(state)
            state = undos.pop()
            migrated.append(Entry("undo"))
        elif data["kind"] == "redo":
            undos.append(state)
            state = redos.pop()
            migrated.append(Entry("redo"))
        else:
            if "splice" in data:
                old = after_splice(state.old, data["splice"], tap_ids)
                label = Label("as_written", {"text": data.get("label", "")})
            else:
                old = after_change(state.old, data["change"])
                label = _label(data["change"]["label"])
            new = as_ruling(old, state.new.sheet)
            migrated.append(Entry("change", change_between(state.new, new, label)))
            if label.code != COMPUTERS_MOVE:
                undos.append(state)
            redos.clear()
            state = _State(old, new)
    return [entry_text(entry) for entry in migrated]


def _label(data: Json) -> Label:
    # A second look was a step of its own for Undo, which the later entries count on. The others are gone.
    if data["code"] in (SECOND_LOOK, "stand", "void"):
        return Label("correction")
    values = data.get("values", {})
    return Label(data["code"], {key: tuple(v) if isinstance(v, list) else v for key, v in values.items()})
