"""The tables of the database, and their rows as Python values.

The format is the file's `PRAGMA user_version`. Any change to a table, or to the JSON in one, other than a
new field with a default, takes a new format and a step in `migration/`.
"""

import json
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from pydantic import TypeAdapter

from companion.records.people import Person

FORMAT = 3
LATEST_DATE = 32e9  # seconds; Windows' dates stop soon after, in the year 3000

PEOPLE_TABLE = """
    CREATE TABLE people (
        id TEXT PRIMARY KEY, name TEXT NOT NULL, colour INTEGER NOT NULL, coach TEXT NOT NULL,
        recency INTEGER, former_names TEXT NOT NULL, merged_into TEXT)"""
TABLES = (
    "CREATE TABLE settings (id INTEGER PRIMARY KEY CHECK (id = 1), settings TEXT NOT NULL)",
    PEOPLE_TABLE,
    """CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT, started REAL NOT NULL, start TEXT NOT NULL, summary TEXT,
        seats TEXT)""",
    """CREATE TABLE log (
        id INTEGER PRIMARY KEY, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        at REAL NOT NULL, entry TEXT NOT NULL)""",
    "CREATE INDEX log_by_game ON log (game)",
    """CREATE TABLE crops (
        key TEXT PRIMARY KEY, game INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        jpeg BLOB NOT NULL)""",
    "CREATE INDEX crops_by_game ON crops (game)",
)

# SQLite lets any column hold anything, so each is cast to what it should be.
STARTED = f"max(0.0, min(CAST(started AS REAL), {LATEST_DATE}))"
GAME_COLUMNS = f"id, {STARTED}, CAST(start AS TEXT), CAST(summary AS TEXT), CAST(seats AS TEXT)"

_PERSON_COLUMNS = ("id", "name", "colour", "coach", "recency", "former_names", "merged_into")
_PERSON = TypeAdapter(Person)
_SEATS = TypeAdapter(tuple[str, ...])


class GameRow(NamedTuple):
    number: int
    started: float
    start: str  # a game file with no moves
    summary: str | None  # None once the game has moved on
    seats: tuple[str, ...]  # each player's id in the table of people, by player number


def game_row(number: int, started: float, start: str, summary: str | None, seats: str | None) -> GameRow:
    """From `GAME_COLUMNS`."""
    try:
        return GameRow(number, started, start, summary, _SEATS.validate_json(seats or "[]"))
    except ValueError:
        return GameRow(number, started, start, summary, ())


def read_people(db: sqlite3.Connection) -> Iterator[Person]:
    """Without any row that is damaged."""
    for values in db.execute(f"SELECT {', '.join(_PERSON_COLUMNS)} FROM people ORDER BY rowid").fetchall():
        fields = dict(zip(_PERSON_COLUMNS, values, strict=True))
        with suppress(ValueError, TypeError):
            yield _PERSON.validate_python(fields | {"former_names": json.loads(fields["former_names"])})


def write_people(db: sqlite3.Connection, people: Iterable[Person]) -> None:
    rows = (vars(person) | {"former_names": json.dumps(person.former_names)} for person in people)
    places = ", ".join(f":{column}" for column in _PERSON_COLUMNS)
    db.executemany(f"INSERT OR REPLACE INTO people VALUES ({places})", rows)
