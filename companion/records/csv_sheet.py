"""One game's score sheet as CSV."""

import csv
import io

from companion.referee import Line, Sheet, Turn


def as_csv(sheet: Sheet) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["turn", "player", "outcome", "points", "total", "rolled on", "throws"])
    rows: list[tuple[int, object, int, str, int, int, str]] = [
        (line + 1, "", who, "adjust", points, 0, "") for line, who, points in sheet.adjustments()
    ]
    for number, turn in enumerate((turn for turn in sheet.turns() if turn.thrown), 1):
        outcome, throws = turn.ending or "playing", throws_in(sheet, turn)
        rows.append((turn.stop, number, turn.player, outcome, turn.points, turn.rolled_on, throws))
    for stop, label, who, what, points, rolled_on, throws in sorted(rows, key=lambda row: row[0]):
        name, total = sheet.game.players[who].name, sheet.games[stop].players[who].total
        # A spreadsheet runs a cell that starts with one of these, and takes a bare "1 2 3" for a date.
        name = f"'{name}" if name[0] in "=+-@＝＋－＠" else name  # noqa: RUF001
        writer.writerow([label, name, what, points, total, rolled_on, throws])
    return text.getvalue()


def throws_in(sheet: Sheet, turn: Turn) -> str:
    return " ".join(_in_brackets(line) for line in sheet.lines[turn.start : turn.stop] if line.dice)


def _in_brackets(line: Line) -> str:
    return f"[{' '.join(sorted('?' if die.key is None else str(die.face) for die in line.dice))}]"
