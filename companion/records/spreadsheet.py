"""All games as one Excel workbook. Unlike CSV it keeps accents, dates and columns in every locale."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import Any

from xlsxwriter import Workbook

from companion.records.csv_sheet import throws_in
from companion.records.games import PastGame
from companion.records.match import Match
from companion.records.rounds import rounds_of
from companion.records.settings import Settings

# Each column's title and width.
_GAME_COLUMNS = {
    "game": 8, "date": 17, "rules": 18, "player": 18, "computer": 11, "result": 12, "total": 9,
    "adjusted": 11, "turns": 8, "best turn": 11, "busts": 8, "roll-ons": 10,
}  # fmt: skip
_TURN_COLUMNS = {
    "game": 8, "date": 17, "round": 8, "player": 18, "outcome": 11, "points": 9, "total": 9, "rolled on": 11,
    "throws": 60,
}  # fmt: skip
_Row = Sequence[object]


def write_spreadsheet(
    path: Path, games: Iterable[PastGame], matches: Iterable[Match], settings: Settings
) -> None:
    options = {"constant_memory": True, "tmpdir": path.parent, "default_date_format": "yyyy-mm-dd hh:mm"}
    game_rows = (row for game in games for row in _game_rows(game, settings))
    with Workbook(path, options) as book:
        _add_sheet(book, "Games", _GAME_COLUMNS, game_rows)
        _add_sheet(book, "Turns", _TURN_COLUMNS, (row for match in matches for row in _turn_rows(match)))


def _add_sheet(book: Any, title: str, columns: dict[str, int], rows: Iterable[_Row]) -> None:
    sheet, last = book.add_worksheet(title), 0
    # Whatever a name looks like, it is no formula and no link.
    sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
    for column, width in enumerate(columns.values()):
        sheet.set_column(column, column, width)
    sheet.write_row(0, 0, list(columns), book.add_format({"bold": True}))
    for last, row in enumerate(rows, 1):
        sheet.write_row(last, 0, row)
    sheet.freeze_panes(1, 0)
    sheet.autofilter(0, 0, last, len(columns) - 1)


def _game_rows(game: PastGame, settings: Settings) -> Iterable[_Row]:
    summary = game.summary
    head = game.number, datetime.fromtimestamp(game.started), settings.rules_name(summary.house_rules)
    for each in summary.players:
        decided = "alone" if len(summary.players) == 1 else "won" if each.won else "lost"
        result = "left" if each.left else decided if summary.finished else "unfinished"
        figures = each.total, each.adjusted, each.turns, each.best, each.busts, each.roll_ons
        yield *head, each.name, each.computer, result, *figures


def _turn_rows(match: Match) -> Iterable[_Row]:
    sheet, people, started = match.ruling.sheet, match.people, datetime.fromtimestamp(match.started)
    for number, turns in enumerate(rounds_of(sheet), 1):
        for who, turn in turns.items():
            head = match.number, started, number, people[who]
            if turn is None:
                yield *head, "skipped"
            else:
                total, throws = sheet.games[turn.stop].players[who].total, throws_in(sheet, turn) or None
                yield *head, turn.ending or "playing", turn.points, total, turn.rolled_on, throws
