"""Games out to files, and in from them. Any thread may call it."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from pathlib import Path

from companion.records import Match, Refused, as_csv, as_game_file, write_spreadsheet
from companion.table.importing import GameFile, Imported, import_file, restore
from companion.table.live import Live, refusals


class Transfers:
    """A game's number may be None, for the live game."""

    def __init__(self, live: Live) -> None:
        self._live = live

    def export_json(self, game: int | None = None) -> str:
        match = self._live.copy_of(game)
        return as_game_file(match.ruling.sheet, match.computers, match.started)

    def export_csv(self, game: int | None = None) -> str:
        return as_csv(self._live.copy_of(game).ruling.sheet)

    def date_of(self, game: int) -> date:
        with self._live.lock:
            row = self._live.store.game(game)
        return date.fromtimestamp(row.started if row else 0)

    def write_spreadsheet(self, path: Path) -> None:
        with self._live.lock:
            games = self._live.summaries()[::-1]

        def matches() -> Iterator[Match]:
            for game in games:
                with suppress(Refused):  # it is damaged, or was deleted meanwhile
                    yield self._live.copy_of(game.number)

        write_spreadsheet(path, games, matches(), self._live.settings)

    def write_backup(self, path: Path) -> None:
        with self._live.lock:
            self._live.store.copy_to(path)

    def import_game(self, data: bytes) -> Imported:
        with refusals():
            file = GameFile(data)
        with self._live.lock:
            return import_file(self._live, file)

    def restore(self, backup: Path) -> Imported:
        """Add a backup's games, players and rules. The file may be changed."""
        with self._live.lock:
            return restore(self._live, backup)
