"""One game and its history. Its log replays to it with no referee, so an old game is never rescored."""

import json
from collections.abc import Iterable
from copy import copy

from companion.records.computers import Computers
from companion.records.format_1 import change_from_format_1
from companion.records.log import COMPUTERS_MOVE, ENTRY, Change, Entry, Label, splice_between
from companion.referee import Doubt, Line, Piece, Ruling, Sheet
from companion.rules import Game


class Match:
    def __init__(
        self,
        number: int,
        start: Game,
        log: Iterable[str] = (),
        computers: Computers | None = None,
        started: float = 0.0,
    ) -> None:
        """Raises `ValueError` if the log is damaged."""
        self.number, self.computers, self.started = number, computers or {}, started
        self.last_throw = self.last_tap = 0  # ids
        self._evidence: list[Piece] = []
        self._lines: list[Line] = []
        self._doubt: Doubt | None = None
        self._undos: list[Change] = []  # each takes back a change, and bears its label
        self._redos: list[Change] = []
        try:
            for text in log:
                self._take(self._parsed(text))
            self.ruling = self._as_ruling(Sheet(start))
        except (LookupError, TypeError, AttributeError, AssertionError, RecursionError) as error:
            raise ValueError("a damaged log") from error

    @property
    def undo_label(self) -> Label | None:
        return next((undo.label for undo in reversed(self._undos) if undo.label.code != COMPUTERS_MOVE), None)

    @property
    def redo_label(self) -> Label | None:
        return self._redos[-1].label if self._redos else None

    def change_to(self, ruling: Ruling, label: Label) -> Entry:
        evidence = splice_between(self._evidence, ruling.evidence)
        lines = splice_between(self._lines, ruling.sheet.lines)
        return Entry("change", Change(label, evidence, lines, ruling.doubt))

    def apply(self, entry: Entry) -> None:
        """Take in an entry that is now in the log."""
        self._take(entry)
        self.ruling = self._as_ruling(self.ruling.sheet)

    def after(self, entry: Entry) -> "Match":
        """A copy that has taken the entry in."""
        other = copy(self)
        other._evidence, other._lines = [*self._evidence], [*self._lines]
        other._undos, other._redos = [*self._undos], [*self._redos]
        other.apply(entry)
        return other

    def _parsed(self, text: str) -> Entry:
        data = json.loads(text)
        if "splice" in data:
            return Entry("change", change_from_format_1(data, self._evidence, self._lines, self.last_tap))
        return ENTRY.validate_python(data)

    def _take(self, entry: Entry) -> None:
        if entry.change:
            ids = [piece.id for piece in entry.change.evidence.items]
            self.last_throw, self.last_tap = max([self.last_throw, *ids]), min([self.last_tap, *ids])
            self._undos.append(self._applied(entry.change))
            self._redos.clear()
        elif entry.kind == "undo":
            self._redos.append(self._applied(self._undos.pop()))
            while self._redos[-1].label.code == COMPUTERS_MOVE:
                self._redos.append(self._applied(self._undos.pop()))
        else:
            self._undos.append(self._applied(self._redos.pop()))
            while self._redos and self._redos[-1].label.code == COMPUTERS_MOVE:
                self._undos.append(self._applied(self._redos.pop()))

    def _applied(self, change: Change) -> Change:
        """Returns the change that takes it back."""
        back = Change(
            change.label, change.evidence.apply(self._evidence), change.lines.apply(self._lines), self._doubt
        )
        self._doubt = change.doubt
        return back

    def _as_ruling(self, sheet: Sheet) -> Ruling:
        return Ruling(tuple(self._evidence), sheet.with_lines(self._lines), self._doubt)
