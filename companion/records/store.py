"""The SQLite file: settings, games, each game's log, and pictures of single dice."""

import sqlite3
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NamedTuple

from companion.records.errors import NewerFormat, StorageError
from companion.words import say

# Step n takes format n to n + 1. A released step is never edited: a change of format adds one.
MIGRATIONS = [
    """
    CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), settings TEXT NOT NULL);
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, start TEXT NOT NULL, summary TEXT);
    CREATE TABLE log (
        id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        at REAL NOT NULL, entry TEXT NOT NULL);
    CREATE INDEX log_by_game ON log (game);
    CREATE TABLE crops (
        key TEXT PRIMARY KEY, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE, jpeg BLOB NOT NULL);
    CREATE INDEX crops_by_game ON crops (game);
    """,
    # Log entries hold evidence and lines. Those of format 1 stay as they are, and `format_1.py` reads them.
    # `names` has the present name of each player who has been renamed or merged since the game.
    "ALTER TABLE games ADD COLUMN names TEXT;",
]

_CAUSES = ("busy", "cantopen", "corrupt", "full", "ioerr", "notadb", "readonly")  # that we have words for
LATEST_DATE = 32e9  # seconds; Windows' dates stop soon after, in the year 3000

# SQLite lets any column hold anything.
_GAMES = f"""
    SELECT id, max(0.0, min(CAST(started AS REAL), {LATEST_DATE})), CAST(start AS TEXT),
        CAST(summary AS TEXT), CAST(names AS TEXT) FROM games
"""


class GameRow(NamedTuple):
    number: int
    started: float
    start: str  # a game file with no moves
    summary: str | None  # None once the game has moved on
    names: str | None


def is_database(start_of_file: bytes) -> bool:
    return start_of_file.startswith(b"SQLite format 3\0")


class Store:
    """Not thread-safe: the table holds its lock around every call."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._errors():
            self._db = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
            # A spoilt byte then costs its record, and not the whole query.
            self._db.text_factory = lambda text: text.decode(errors="replace")
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def claim(self) -> None:
        """Once the file has read well, keep its migration, and find out whether it can be written."""
        with self._errors():
            self._db.commit()
            self._db.execute("PRAGMA journal_mode = WAL")
            self._migrate()
            self._db.commit()

    def has_our_tables(self) -> bool:
        try:
            self._db.execute(f"{_GAMES} LIMIT 0")
            self._db.execute("SELECT settings, log.id, game, entry FROM settings, log LIMIT 0")
        except sqlite3.Error:
            return False
        return True

    def copy_to(self, path: Path) -> None:
        """One file that stands alone, with nothing in it that was deleted."""
        with self._errors():
            self._db.execute("VACUUM INTO ?", (str(path),))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything written inside is on the disk when it ends, or nothing is."""
        with self._errors(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def settings(self) -> str:
        return str(self._one("SELECT settings FROM settings") or "{}")

    def save_settings(self, settings: str) -> None:
        self._db.execute("INSERT OR REPLACE INTO settings VALUES (1, ?)", (settings,))

    def put_game(self, number: int | None, row: GameRow, log: Iterable[str] = ()) -> int:
        """In the place of game `number`, or as a new one. Returns its number."""
        self._db.execute("DELETE FROM games WHERE id = ?", (number,))
        added = self._db.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", (number, *row[1:]))
        number = added.lastrowid or 0
        entries = ((number, row.started, entry) for entry in log)
        self._db.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?)", entries)
        return number

    def save_names(self, game: int, names: str) -> None:
        self._db.execute("UPDATE games SET names = ? WHERE id = ?", (names, game))

    def put_away(self, game: int, summary: str, finished: bool) -> None:
        """The summary spares reading every log to list the games."""
        self._db.execute("UPDATE games SET summary = ? WHERE id = ?", (summary, game))
        if finished:
            self._db.execute("DELETE FROM crops WHERE game = ?", (game,))

    def delete_game(self, game: int) -> None:
        self._db.execute("DELETE FROM games WHERE id = ?", (game,))

    def append(self, game: int, at: float, entry: str, crops: Mapping[str, bytes]) -> None:
        self._db.execute("INSERT INTO log VALUES (NULL, ?, ?, ?)", (game, at, entry))
        self._db.execute("UPDATE games SET summary = NULL WHERE id = ? AND summary NOT NULL", (game,))
        rows = [(key, game, jpeg) for key, jpeg in crops.items()]
        self._db.executemany("INSERT OR REPLACE INTO crops VALUES (?, ?, ?)", rows)

    def game(self, number: int) -> GameRow | None:
        with self._errors():
            row = 0 < number < 2**63 and self._db.execute(f"{_GAMES} WHERE id = ?", (number,)).fetchone()
        return GameRow(*row) if row else None

    def games(self) -> list[GameRow]:
        """The latest first."""
        with self._errors():
            return [GameRow(*row) for row in self._db.execute(f"{_GAMES} ORDER BY 2 DESC, id DESC")]

    def log(self, game: int) -> list[str]:
        query = "SELECT CAST(entry AS TEXT) FROM log WHERE game = ? ORDER BY id"
        with self._errors():
            return [row[0] for row in self._db.execute(query, (game,))]

    def crop(self, key: str) -> bytes | None:
        jpeg = self._one("SELECT jpeg FROM crops WHERE key = ?", key)
        return jpeg if isinstance(jpeg, bytes) else None

    def _prepare(self) -> None:
        """Everything is checked before anything is written."""
        version = int(str(self._one("PRAGMA user_version")))
        if version > len(MIGRATIONS):
            cause = f"It has format {version}, from a newer version of this program. Update this one"
            raise NewerFormat(str(self._error(cause)))
        foreign = version <= 0 and self._one("SELECT count(*) FROM sqlite_master")
        if foreign or self._one("PRAGMA quick_check(1)") != "ok":
            raise self._error(say("store.corrupt"))
        if 0 < version < len(MIGRATIONS):
            with closing(sqlite3.connect(f"{self._path}.format-{version}.backup")) as backup:
                self._db.backup(backup)
        self._db.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON;")
        if version < len(MIGRATIONS):
            self._migrate("".join(MIGRATIONS[version:]))

    def _migrate(self, steps: str = "") -> None:
        """It leaves its transaction open, so that a file that then reads badly stays as it was."""
        self._db.executescript(f"BEGIN IMMEDIATE; {steps} PRAGMA user_version = {len(MIGRATIONS)};")

    def _one(self, query: str, *values: object) -> object:
        with self._errors():
            row = self._db.execute(query, values).fetchone()
        return row and row[0]

    def _error(self, cause: str) -> StorageError:
        return StorageError(say("store.failed", path=self._path, cause=cause))

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = getattr(error, "sqlite_errorname", "_").split("_")[1].lower()
            cause = say(f"store.{code}") if code in _CAUSES else str(error).capitalize().rstrip(".")
            raise self._error(cause) from error
