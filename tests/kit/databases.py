"""Files as earlier formats stored them, and a way to change a database behind the table's back."""

import sqlite3
from contextlib import closing
from pathlib import Path

FORMATS = Path(__file__).parents[1] / "table/formats"


def run_sql(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


def rows_of(path, query):
    with closing(sqlite3.connect(path)) as db:
        return db.execute(query).fetchall()


def old_database(path, version):
    run_sql(path, (FORMATS / f"database-{version}.sql").read_text("utf-8"))
    return path
