"""The SQLite file: settings, games, each game's log, and pictures of single dice."""

import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path

from companion.records.errors import StorageError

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
    "",
]

_CAUSES = {
    "SQLITE_FULL": "The disk is full. Free some space and try again",
    "SQLITE_READONLY": "It is read-only. Allow writing to it and its folder",
    "SQLITE_CANTOPEN": "It cannot be opened. Check that its folder exists and may be written to",
    "SQLITE_BUSY": "Another program is using it",
    "SQLITE_IOERR": "The disk would not read or write it, and may be full",
    "SQLITE_CORRUPT": "It is damaged. Move it aside to start afresh",
    "SQLITE_NOTADB": "It is damaged, or no database. Move it aside to start afresh",
}


class Store:
    """Not thread-safe: the table holds its lock around every call."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._errors():
            self._db = sqlite3.connect(path, timeout=2, isolation_level=None, check_same_thread=False)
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

    def damaged(self) -> StorageError:
        return self._error(_CAUSES["SQLITE_CORRUPT"])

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

    def add_game(self, started: float, start: str) -> int:
        return (
            self._db.execute("INSERT INTO games VALUES (NULL, ?, ?, NULL)", (started, start)).lastrowid or 0
        )

    def put_away(self, game: int, summary: str, finished: bool) -> None:
        """The summary spares reading every log to list the games."""
        self._db.execute("UPDATE games SET summary = ? WHERE id = ?", (summary, game))
        if finished:
            self._db.execute("DELETE FROM crops WHERE game = ?", (game,))

    def delete_game(self, game: int) -> None:
        self._db.execute("DELETE FROM games WHERE id = ?", (game,))

    def append(self, game: int, at: float, entry: str, crops: Mapping[str, bytes]) -> None:
        self._db.execute("INSERT INTO log VALUES (NULL, ?, ?, ?)", (game, at, entry))
        rows = [(key, game, jpeg) for key, jpeg in crops.items()]
        self._db.executemany("INSERT OR REPLACE INTO crops VALUES (?, ?, ?)", rows)

    def start(self, game: int) -> str | None:
        start = self._one("SELECT start FROM games WHERE id = ?", game) if 0 < game < 2**63 else None
        return None if start is None else str(start)

    def started(self, game: int) -> float:
        return float(str(self._one("SELECT started FROM games WHERE id = ?", game)))

    def log(self, game: int) -> list[str]:
        with self._errors():
            return [
                row[0]
                for row in self._db.execute("SELECT entry FROM log WHERE game = ? ORDER BY id", (game,))
            ]

    def games(self) -> list[tuple[int, float, str | None]]:
        """(id, started, summary), the newest first."""
        with self._errors():
            return self._db.execute("SELECT id, started, summary FROM games ORDER BY id DESC").fetchall()

    def crop(self, key: str) -> bytes | None:
        jpeg = self._one("SELECT jpeg FROM crops WHERE key = ?", key)
        return jpeg if isinstance(jpeg, bytes) else None

    def _prepare(self) -> None:
        """Everything is checked before anything is written."""
        version = int(str(self._one("PRAGMA user_version")))
        if version > len(MIGRATIONS):
            raise self._error(
                f"It has format {version}, from a newer version of this program. Update this one"
            )
        foreign = version <= 0 and self._one("SELECT count(*) FROM sqlite_master")
        if foreign or self._one("PRAGMA quick_check(1)") != "ok":
            raise self.damaged()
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
        return StorageError(f"Games cannot be kept in {self._path}. {cause}.")

    @contextmanager
    def _errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            code = "_".join(getattr(error, "sqlite_errorname", "").split("_")[:2])
            raise self._error(_CAUSES.get(code, str(error).capitalize().rstrip("."))) from error
