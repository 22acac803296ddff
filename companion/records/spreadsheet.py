"""All games as one Excel workbook. Unlike CSV it keeps accents, dates and columns in every locale."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from pathlib import Path

from xlsxwriter import Workbook
from xlsxwriter.exceptions import FileCreateError

from companion.records.csv_sheet import throws_in
from companion.records.games import PastGame
from companion.records.rounds import rounds_of
from companion.records.settings import Settings
from companion.records.summaries import Summary, Tally
from companion.referee import Sheet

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
    path: Path, games: Iterable[PastGame], sheets: Iterable[tuple[PastGame, Sheet]], settings: Settings
) -> None:
    """`sheets` is read one game at a time, so that all need not be in memory. Raises `OSError`."""
    options = {"constant_memory": True, "tmpdir": path.parent, "default_date_format": "yyyy-mm-dd hh:mm"}
    book = Workbook(path, options)
    _add_tab(book, "Games", _GAME_COLUMNS, (row for game in games for row in _game_rows(game, settings)))
    _add_tab(book, "Turns", _TURN_COLUMNS, (row for game, sheet in sheets for row in _turn_rows(game, sheet)))
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None  # the `OSError` that the library wrapped


def _add_tab(book: Workbook, title: str, columns: dict[str, int], rows: Iterable[_Row]) -> None:
    tab = book.add_worksheet(title)
    # Whatever a name looks like, it is no formula and no link.
    tab.add_write_handler(str, lambda tab, *cell: tab.write_string(*cell))
    for column, width in enumerate(columns.values()):
        tab.set_column(column, column, width)
    tab.write_row(0, 0, list(columns), book.add_format({"bold": True}))
    rows_written = 0
    for row in rows:
        rows_written += 1
        tab.write_row(rows_written, 0, row)
    tab.freeze_panes(1, 0)
    tab.autofilter(0, 0, rows_written, len(columns) - 1)


def _game_rows(game: PastGame, settings: Settings) -> Iterator[_Row]:
    head = game.number, datetime.fromtimestamp(game.started), settings.rules_name(game.summary.rules)
    for person, tally in game.players():
        figures = tally.total, tally.adjusted, tally.turns, tally.best, tally.busts, tally.roll_ons
        yield *head, person.name, tally.computer, _result(game.summary, tally), *figures


def _result(summary: Summary, tally: Tally) -> str:
    if tally.has_left:
        return "left"
    if not summary.finished:
        return "unfinished"
    if not summary.is_contest:
        return "alone"
    return "won" if tally.won else "lost"


def _turn_rows(game: PastGame, sheet: Sheet) -> Iterator[_Row]:
    """With the adjustments between the turns, so that each player's points add up to their total."""
    head = game.number, datetime.fromtimestamp(game.started)
    adjustments = deque(sheet.adjustments())

    def adjustments_before(stop: int, round_number: int | None) -> Iterator[_Row]:
        while adjustments and adjustments[0][0] < stop:
            line, who, points = adjustments.popleft()
            total = sheet.games[line + 1].players[who].total
            yield *head, round_number, game.people[who].name, "adjust", points, total

    rounds = rounds_of(sheet)
    for number, turns in enumerate(rounds, 1):
        for who, turn in turns.items():
            name = game.people[who].name
            if turn is None:
                yield *head, number, name, "skipped"
                continue
            yield from adjustments_before(turn.stop, number)
            total = sheet.games[turn.stop].players[who].total
            throws = throws_in(sheet, turn) or None
            yield *head, number, name, turn.ending or "playing", turn.points, total, turn.rolled_on, throws
    yield from adjustments_before(len(sheet.lines), len(rounds) or None)
