"""One game and its history. Its log replays to it with no referee, so an old game is never rescored."""

from collections.abc import Iterable
from dataclasses import dataclass

from pydantic import TypeAdapter

from companion.records.errors import Refused
from companion.records.record import Entry, Line, Seen, Splice, Waiting
from companion.records.sheet import Sheet
from companion.rules import Game

_ENTRY = TypeAdapter(Entry)


def entry_text(entry: Entry) -> str:
    return _ENTRY.dump_json(entry, exclude_defaults=True).decode()


@dataclass(frozen=True)
class _Step:
    label: str
    forward: Splice
    back: Splice


class Match:
    def __init__(self, number: int, start: Game, log: Iterable[str] = ()) -> None:
        """Raises `ValueError` if the log is damaged."""
        self.number = number
        self.last_throw = 0  # ids are never used twice, even after an undo
        self._steps: list[_Step] = []
        self._done = 0  # the steps from here on have been undone
        lines: list[Line] = []
        queue: tuple[Waiting, ...] = ()
        for entry in map(_ENTRY.validate_json, log):
            splice = self.splice_of(entry)
            self._note(entry, lines, queue)
            lines[splice.start : splice.stop], queue = splice.lines, splice.queue
        self.sheet = Sheet(start, lines, queue)

    @property
    def undo_label(self) -> str | None:
        return self._steps[self._done - 1].label if self._done else None

    @property
    def redo_label(self) -> str | None:
        return self._steps[self._done].label if self._done < len(self._steps) else None

    def splice_of(self, entry: Entry) -> Splice:
        if entry.kind == "undo" and self.undo_label is not None:
            return self._steps[self._done - 1].back
        if entry.kind == "redo" and self.redo_label is not None:
            return self._steps[self._done].forward
        if entry.splice is None:
            raise Refused(f"There is nothing to {entry.kind}.")
        return entry.splice

    def apply(self, entry: Entry) -> None:
        """Take in an entry that is now in the log."""
        splice, sheet = self.splice_of(entry), self.sheet
        self._note(entry, sheet.lines, tuple(sheet.queue))
        later = sheet.cut(splice.start)[splice.stop - splice.start :]
        for line in (*splice.lines, *later):
            sheet.add(line)
        sheet.queue = list(splice.queue)

    def _note(self, entry: Entry, lines: list[Line], queue: tuple[Waiting, ...]) -> None:
        if splice := entry.splice:
            back = Splice(
                splice.start,
                splice.start + len(splice.lines),
                tuple(lines[splice.start : splice.stop]),
                queue,
            )
            self._steps[self._done :] = [_Step(entry.label, splice, back)]
            throws = (
                item.seen if isinstance(item, Line) else item for item in (*splice.lines, *splice.queue)
            )
            self.last_throw = max([self.last_throw, *(seen.id for seen in throws if isinstance(seen, Seen))])
        self._done += -1 if entry.kind == "undo" else 1
