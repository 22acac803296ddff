"""Each game's log and summary. A game whose log cannot be read stays exactly as it is."""

import json
import sqlite3
from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, repeat
from typing import NamedTuple

from pydantic import TypeAdapter

from companion.records.computers import computers_in
from companion.records.match import Match
from companion.records.migration.log import migrated_log
from companion.records.names import shown_name
from companion.records.schema import STARTED
from companion.records.summaries import Summary, summary
from companion.rules.internal import opened

_NAMES = TypeAdapter(dict[int, str])
# What reading a spoilt entry may raise.
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, AssertionError, RecursionError)


class OldGame(NamedTuple):
    """What a game says of its players. The names are by player number."""

    number: int
    started: float
    played_as: list[str]
    present_names: list[str]


def migrate_games(db: sqlite3.Connection) -> list[OldGame]:
    """Returns the games, the earliest first."""
    columns = f"id, {STARTED}, CAST(start AS TEXT), CAST(summary AS TEXT), CAST(names AS TEXT)"
    games = []
    for number, started, start, old_summary, names in db.execute(
        f"SELECT {columns} FROM games ORDER BY 2, id"
    ).fetchall():
        try:
            played_as = _migrate_game(db, number, start)
        except _UNREADABLE:
            played_as = _names_without_log(start, old_summary)
        renamed = _renamed(names)
        present_names = [renamed.get(player) or name for player, name in enumerate(played_as)]
        games.append(OldGame(number, started, played_as, present_names))
    return games


def _migrate_game(db: sqlite3.Connection, number: int, start_file: str) -> list[str]:
    """Returns the names that were played under. Nothing is written until the new log has read well."""
    rows = db.execute(
        "SELECT at, CAST(entry AS TEXT) FROM log WHERE game = ? ORDER BY id", (number,)
    ).fetchall()
    old_entries = [entry for _, entry in rows]
    start, _ = opened(start_file)
    entries = [_with_shown_name(entry) for entry in migrated_log(start, old_entries)]
    new_summary = summary(Match(number, start, entries, computers_in(start_file)))
    if entries != old_entries:
        _replace_log(db, number, [at for at, _ in rows], entries)
    db.execute("UPDATE games SET summary = ? WHERE id = ?", (new_summary.model_dump_json(), number))
    return new_summary.names


def _replace_log(db: sqlite3.Connection, number: int, times: Sequence[float], entries: Sequence[str]) -> None:
    """Any entry beyond the old ones has the time of the last."""
    db.execute("DELETE FROM log WHERE game = ?", (number,))
    rows = zip(repeat(number), chain(times, repeat(times[-1])), entries, strict=False)
    db.executemany("INSERT INTO log VALUES (NULL, ?, ?, ?)", rows)


def _with_shown_name(entry: str) -> str:
    """Undo shows the name in an entry's label. An old one may hold a character that turns the text round."""
    if entry.isascii() and "\\u" not in entry:
        return entry
    data = json.loads(entry)
    values = data.get("change", {}).get("label", {}).get("values", {})
    cleaned = {key: shown_name(value) for key, value in values.items() if key in ("name", "text")}
    if cleaned.items() <= values.items():
        return entry
    values.update(cleaned)
    return json.dumps(data)


def _names_without_log(start_file: str, old_summary: str | None) -> list[str]:
    with suppress(ValueError):
        return Summary.model_validate_json(old_summary or "").names
    with suppress(ValueError):
        return [player.name for player in opened(start_file)[0].players]
    return []


def _renamed(names: str | None) -> dict[int, str]:
    """By player number: the present name of each who was renamed or merged after the game."""
    try:
        return _NAMES.validate_json(names or "{}")
    except ValueError:
        return {}
