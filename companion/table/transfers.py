"""Games out to files, and in from them. Any thread may call it."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from datetime import date
from pathlib import Path

from typing_extensions import TypedDict

from companion.records import Answers, PastGame, Refused, as_csv, as_game_file, people_key, write_spreadsheet
from companion.referee import Sheet
from companion.table.importing import Backup, GameFile, Imported, import_file, restore
from companion.table.live import Live, refusals


class Progress(TypedDict):
    done: int  # games
    games: int


class Transfers:
    """A game's number may be None, for the live game."""

    def __init__(self, live: Live, announce: Callable[[], None]) -> None:
        """`announce` tells the screens that games have come in."""
        self._live = live
        self._announce = announce
        self.spreadsheet_progress = Progress(done=0, games=0)

    def export_json(self, game: int | None = None) -> str:
        with self._live.lock:
            match = self._live.copy_of(game)
            people = people_key(match.ruling.sheet.game, self._live.lineup(match).people, self._live.people)
        return as_game_file(match.ruling, match.computers, match.started, people)

    def export_csv(self, game: int | None = None) -> str:
        """With the names that were played under, as the game file has them."""
        return as_csv(self._live.copy_of(game).ruling.sheet)

    def export_csv_as_shown(self, game: int | None = None) -> str:
        """With today's names, as the page has them."""
        match = self._live.copy_of(game)
        return as_csv(self._live.lineup(match).named_sheet(match.ruling.sheet))

    def date_of(self, game: int) -> date:
        with self._live.lock:
            row = self._live.store.game(game)
        return date.fromtimestamp(row.started if row else 0)

    def write_spreadsheet(self, path: Path) -> None:
        """Raises `OSError`."""
        with self._live.lock:
            games = self._live.summaries()[::-1]
        try:
            write_spreadsheet(path, games, self._sheets(games), self._live.settings)
        finally:
            self.spreadsheet_progress = Progress(done=0, games=0)

    def write_backup(self, path: Path) -> None:
        with self._live.lock:
            self._live.store.copy_to(path)

    def import_game(self, data: bytes, answers: Answers | None = None) -> Imported:
        with refusals():
            file = GameFile(data)
        with self._live.lock:
            imported = import_file(self._live, file, answers or {})
        self._announce()
        return imported

    def restore(self, path: Path) -> Imported:
        """Add a backup's games, people and rules. The file may be changed."""
        with closing(Backup(path)) as backup, self._live.lock:
            imported = restore(self._live, backup)
        self._announce()
        return imported

    def _sheets(self, games: Sequence[PastGame]) -> Iterator[tuple[PastGame, Sheet]]:
        """Each game is read under the lock alone, so that the table plays on meanwhile."""
        for done, game in enumerate(games):
            self.spreadsheet_progress = Progress(done=done, games=len(games))
            with suppress(Refused):  # it is damaged, or was deleted meanwhile
                match = self._live.copy_of(game.number)
                yield game._replace(people=self._live.lineup(match).people), match.ruling.sheet
