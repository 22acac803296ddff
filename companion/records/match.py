"""One game and its history. Its log replays to it with no referee, so an old game is never rescored."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import NamedTuple

from companion.records.computers import Computers
from companion.records.log import (
    BEGINS_THE_GAME,
    ENTRY,
    JOINS_THE_LAST,
    Change,
    Entry,
    Label,
    apply_splices,
    change_between,
)
from companion.referee import Doubt, Line, Piece, Ruling, Sheet
from companion.rules import Game


class _Step(NamedTuple):
    """What one press of Undo or Redo does."""

    label: Label
    changes: tuple[Change, ...]  # in the order in which to apply them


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
        self.number = number
        self.computers = computers or {}
        self.started = started
        self.last_throw = 0  # the highest id that a sighting has had
        self.last_tap = 0  # the lowest id that a tap has had
        self._evidence: list[Piece] = []
        self._lines: list[Line] = []
        self._doubt: Doubt | None = None
        self._settled = 0
        self._undos: list[_Step] = []
        self._redos: list[_Step] = []
        self._quiet: tuple[Change, ...] = ()  # these take back the quiet changes since the last step
        try:
            for text in log:
                self._take(ENTRY.validate_json(text))
            self.ruling = self._as_ruling(Sheet(start))
        except (LookupError, TypeError, AttributeError) as error:
            raise ValueError("a damaged log") from error

    @property
    def undo_label(self) -> Label | None:
        if not self._undos or self._undos[-1].label.code in (*BEGINS_THE_GAME, *JOINS_THE_LAST):
            return None
        return self._undos[-1].label

    @property
    def redo_label(self) -> Label | None:
        return self._redos[-1].label if self._redos else None

    def change_to(self, ruling: Ruling, label: Label) -> Entry:
        return Entry("change", change_between(self.ruling, ruling, label))

    def apply(self, entry: Entry, sheet: Sheet | None = None) -> None:
        """Take in an entry that is now in the log. The sheet that it leads to saves playing it again."""
        self._take(entry)
        self.ruling = self._as_ruling(sheet or self.ruling.sheet)

    def after(self, entry: Entry, sheet: Sheet | None = None) -> "Match":
        """A copy that has taken the entry in."""
        other = copy(self)
        other._evidence = self._evidence.copy()
        other._lines = self._lines.copy()
        other._undos = self._undos.copy()
        other._redos = self._redos.copy()
        other.apply(entry, sheet)
        return other

    def _take(self, entry: Entry) -> None:
        quiet, self._quiet = self._quiet, ()
        if entry.change is None and entry.kind == "undo":
            label, changes = self._undos.pop()
            self._redos.append(_Step(label, self._applied((*quiet, *changes))))
        elif entry.change is None:
            label, changes = self._redos.pop()
            self._applied(quiet)  # they were seen in a game that Redo now leaves
            self._undos.append(_Step(label, self._applied(changes)))
        elif entry.kind == "quiet":
            self._quiet = (*self._applied([entry.change]), *quiet)
        else:
            self._add_step(entry.change.label, (*self._applied([entry.change]), *quiet))

    def _add_step(self, label: Label, back: tuple[Change, ...]) -> None:
        self._redos.clear()
        if label.code in JOINS_THE_LAST and self._undos:
            last = self._undos.pop()
            self._undos.append(_Step(last.label, (*back, *last.changes)))
        else:
            self._undos.append(_Step(label, back))

    def _applied(self, changes: Sequence[Change]) -> tuple[Change, ...]:
        """Returns the changes that take them back."""
        back = []
        for change in changes:
            ids = [piece.id for splice in change.evidence for piece in splice.items]
            self.last_throw = max([self.last_throw, *ids])
            self.last_tap = min([self.last_tap, *ids])
            evidence = apply_splices(change.evidence, self._evidence)
            lines = apply_splices(change.lines, self._lines)
            back.append(Change(change.label, evidence, lines, self._doubt, self._settled))
            self._doubt = change.doubt
            self._settled = change.settled
        return tuple(reversed(back))

    def _as_ruling(self, sheet: Sheet) -> Ruling:
        return Ruling(tuple(self._evidence), sheet.with_lines(self._lines), self._doubt, self._settled)
