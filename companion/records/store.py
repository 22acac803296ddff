"""The SQLite file: settings, people, games, each game's log, and pictures of single dice."""

import json
import sqlite3
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from companion.records.errors import NewerFormat, StorageError
from companion.records.migration import migrate
from companion.records.people import People
from companion.records.schema import (
    FORMAT,
    GAME_COLUMNS,
    TABLES,
    GameRow,
    game_row,
    read_people,
    write_people,
)
from companion.words import say

_CAUSES = ("busy", "cantopen", "corrupt", "full", "ioerr", "notadb", "readonly")  # that we have words for


def is_database(start_of_file: bytes) -> bool:
    return start_of_file.startswith(b"SQLite format 3\0")


def has_write_ahead_log(start_of_database: bytes) -> bool:
    """Whether the database may keep its latest changes in a second file, as formats 1 and 2 did."""
    return start_of_database[18:20] == b"\2\2"


class Store:
    """Not thread-safe: the table holds its lock around every call."""

    def __init__(self, path: Path, keep_older: bool = True) -> None:
        """A file of an older format is migrated. With `keep_older`, a copy of it is first put beside it."""
        self._path = path
        with self._errors():
            self._db = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
            # A spoilt byte then costs its record, and not the whole query.
            self._db.text_factory = lambda text: text.decode(errors="replace")
            try:
                self._prepare(keep_older)
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def claim(self) -> None:
        """Find out whether the file can be written, and have every commit go into the file itself.

        With a write-ahead log, a table that was killed would leave its last games in a second file.
        """
        with self._errors():
            self._db.execute("PRAGMA journal_mode = DELETE")
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def has_our_tables(self) -> bool:
        try:
            self._db.execute(f"SELECT {GAME_COLUMNS} FROM games LIMIT 0")
            self._db.execute("SELECT settings, log.id, game, entry FROM settings, log LIMIT 0")
            self.people()
        except (sqlite3.Error, StorageError):
            return False
        return True

    def copy_to(self, path: Path) -> None:
        """One file that stands alone, with nothing in it that was deleted."""
        with self._errors(path):
            self._db.execute("VACUUM INTO ?", (str(path),))

    # Reading.

    def settings(self) -> str:
        return str(self._one("SELECT settings FROM settings") or "{}")

    def people(self) -> People:
        with self._errors():
            return People(read_people(self._db))

    def game(self, number: int) -> GameRow | None:
        if not 0 < number < 2**63:  # SQLite could not even look it up
            return None
        with self._errors():
            row = self._db.execute(f"SELECT {GAME_COLUMNS} FROM games WHERE id = ?", (number,)).fetchone()
        return game_row(*row) if row else None

    def games(self) -> list[GameRow]:
        """The latest first."""
        with self._errors():
            rows = self._db.execute(f"SELECT {GAME_COLUMNS} FROM games ORDER BY 2 DESC, id DESC")
            return [game_row(*row) for row in rows]

    def log(self, game: int) -> list[str]:
        query = "SELECT CAST(entry AS TEXT) FROM log WHERE game = ? ORDER BY id"
        with self._errors():
            return [entry for (entry,) in self._db.execute(query, (game,))]

    def last_change(self, game: int) -> float | None:
        """The time of the game's last log entry."""
        at = self._one("SELECT at FROM log WHERE game = ? ORDER BY id DESC LIMIT 1", game)
        return at if isinstance(at, float) else None

    def crop(self, key: str) -> bytes | None:
        jpeg = self._one("SELECT jpeg FROM crops WHERE key = ?", key)
        return jpeg if isinstance(jpeg, bytes) else None

    # Writing, always within a transaction.

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything written inside is on the disk when it ends, or nothing is."""
        with self._errors(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def save_settings(self, settings: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO settings VALUES (1, ?)", (settings,))

    def save_people(self, before: People, after: People) -> None:
        removed = before.rows.keys() - after.rows.keys()
        self._db.executemany("DELETE FROM people WHERE id = ?", [(person_id,) for person_id in removed])
        write_people(self._db, [row for row in after.rows.values() if row != before.rows.get(row.id)])

    def put_game(self, number: int | None, row: GameRow, log: Iterable[str] = ()) -> int:
        """In the place of game `number`, or as a new one. Returns its number."""
        self._db.execute("DELETE FROM games WHERE id = ?", (number,))
        values = (number, row.started, row.start, row.summary, json.dumps(row.seats))
        stored_as = self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", values).lastrowid
        assert stored_as is not None
        entries = ((stored_as, row.started, entry) for entry in log)
        self._db.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?)", entries)
        return stored_as

    def save_seats(self, game: int, seats: Sequence[str]) -> None:
        self._db.execute("UPDATE games SET seats = ? WHERE id = ?", (json.dumps(seats), game))

    def save_summary(self, game: int, summary: str) -> None:
        self._db.execute("UPDATE games SET summary = ? WHERE id = ?", (summary, game))

    def delete_crops(self, game: int) -> None:
        self._db.execute("DELETE FROM crops WHERE game = ?", (game,))

    def delete_game(self, game: int) -> None:
        self._db.execute("DELETE FROM games WHERE id = ?", (game,))

    def append(self, game: int, at: float, entry: str, crops: Mapping[str, bytes]) -> None:
        self._db.execute("INSERT INTO log VALUES (NULL, ?, ?, ?)", (game, at, entry))
        self._db.execute("UPDATE games SET summary = NULL WHERE id = ? AND summary NOT NULL", (game,))
        rows = [(key, game, jpeg) for key, jpeg in crops.items()]
        self._db.executemany("INSERT OR REPLACE INTO crops VALUES (?, ?, ?)", rows)

    def _prepare(self, keep_older: bool) -> None:
        """Everything is checked before anything is written."""
        version = int(str(self._one("PRAGMA user_version")))
        if version > FORMAT:
            cause = f"It has format {version}, from a newer version of this program. Update this one"
            raise NewerFormat(say("store.failed", path=self._path, cause=cause))
        is_another_programs = version <= 0 and self._one("SELECT count(*) FROM sqlite_master") != 0
        if is_another_programs or self._one("PRAGMA quick_check(1)") != "ok":
            raise StorageError(say("store.failed", path=self._path, cause=say("store.corrupt")))
        # A commit ends by deleting the journal, and only EXTRA makes that last through a power cut.
        self._db.executescript("PRAGMA synchronous = EXTRA; PRAGMA foreign_keys = ON;")
        if version == FORMAT:
            return
        if version > 0 and keep_older:
            with closing(sqlite3.connect(f"{self._path}.format-{version}.backup")) as backup:
                self._db.backup(backup)
                backup.execute("PRAGMA journal_mode = DELETE")
        with self.transaction():
            if version > 0:
                migrate(self._db, version)
            else:
                for statement in TABLES:
                    self._db.execute(statement)
            self._db.execute(f"PRAGMA user_version = {FORMAT}")

    def _one(self, query: str, *values: object) -> object:
        with self._errors():
            row = self._db.execute(query, values).fetchone()
        return row[0] if row else None

    @contextmanager
    def _errors(self, path: Path | None = None) -> Iterator[None]:
        """Turns SQLite's errors into ours. `path` is the file that is written, if it is not the database."""
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "_").split("_")[1].lower()
            cause = say(f"store.{code}") if code in _CAUSES else str(error).capitalize().rstrip(".")
            raise StorageError(say("store.failed", path=path or self._path, cause=cause)) from error
