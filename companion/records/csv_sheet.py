"""One game's score sheet as CSV."""

import csv
import io
from typing import NamedTuple

from companion.referee import Line, Sheet, Turn

_COLUMNS = ("turn", "player", "outcome", "points", "total", "rolled on", "throws")
_FORMULA_SIGNS = "=+-@＝＋－＠"  # noqa: RUF001 - a spreadsheet runs a cell that starts with one of these


class _Row(NamedTuple):
    lines: int  # how many of the sheet's lines have been played after it
    turn: int | None  # None for an adjustment
    player: int
    outcome: str
    points: int
    rolled_on: int = 0
    throws: str = ""


def as_csv(sheet: Sheet) -> str:
    """A row for each turn, and for each adjustment of a total."""
    rows = [_Row(line + 1, None, who, "adjust", points) for line, who, points in sheet.adjustments()]
    for number, turn in enumerate((turn for turn in sheet.turns() if turn.thrown), 1):
        outcome = turn.ending or "playing"
        rows.append(
            _Row(turn.stop, number, turn.player, outcome, turn.points, turn.rolled_on, throws_in(sheet, turn))
        )
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(_COLUMNS)
    for row in sorted(rows, key=lambda row: row.lines):
        name = _as_text(sheet.game.players[row.player].name)
        total = sheet.games[row.lines].players[row.player].total
        writer.writerow([row.turn, name, row.outcome, row.points, total, row.rolled_on, row.throws])
    return text.getvalue()


def _as_text(name: str) -> str:
    return f"'{name}" if name[0] in _FORMULA_SIGNS else name


def throws_in(sheet: Sheet, turn: Turn) -> str:
    """Each throw is in brackets, since a spreadsheet takes a bare "1 2 3" for a date."""
    return " ".join(_in_brackets(line) for line in sheet.lines[turn.start : turn.stop] if line.dice)


def _in_brackets(line: Line) -> str:
    return f"[{' '.join(sorted('?' if die.key is None else str(die.face) for die in line.dice))}]"
