"""Brings a database of format 1 or 2 to the present format, once and whole. Nothing else knows those formats.

Format 1 logged decided moves, and format 2 evidence as well. Both knew a player only by name: the settings
held colours and coaches by name, and format 2 noted beside each game who had been renamed or merged since.
"""

import json
import sqlite3

from companion.records.migration.games import migrate_games
from companion.records.migration.people import people_of
from companion.records.migration.settings import migrated_settings, remembered_players
from companion.records.schema import PEOPLE_TABLE, write_people


def migrate(db: sqlite3.Connection, version: int) -> None:
    """The caller holds a transaction, so a failure leaves the file as it was."""
    if version == 1:
        db.execute("ALTER TABLE games ADD COLUMN names TEXT")
    stored = db.execute("SELECT CAST(settings AS TEXT) FROM settings").fetchone()
    settings = stored[0] if stored else "{}"

    games = migrate_games(db)
    people, seats = people_of(games, remembered_players(settings))

    db.execute(PEOPLE_TABLE)
    write_people(db, people)
    db.execute("ALTER TABLE games RENAME COLUMN names TO seats")
    db.executemany(
        "UPDATE games SET seats = ? WHERE id = ?", [(json.dumps(ids), n) for n, ids in seats.items()]
    )
    db.execute("INSERT OR REPLACE INTO settings VALUES (1, ?)", (migrated_settings(settings),))
