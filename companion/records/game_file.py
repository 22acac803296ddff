"""A game as a game file, with the keys that the table adds to the library's."""

import json
from contextlib import suppress
from datetime import UTC, datetime

from companion.records.computers import Computers, computers_key
from companion.records.schema import LATEST_DATE
from companion.records.sheet_notes import notes_of
from companion.referee import Ruling
from companion.rules import GameFileError
from companion.rules.internal import shown, written


def as_game_file(ruling: Ruling, computers: Computers, started: float, people: object) -> str:
    """`people` is what the file says under that key."""
    start = ruling.sheet.games[0]
    return written(
        start,
        (line.move for line in ruling.sheet.lines if line.move),
        started=datetime.fromtimestamp(started, UTC).isoformat(),
        **computers_key(start, computers),
        people=people,
        **notes_of(ruling).model_dump(exclude_defaults=True),
    )


def started_in(text: bytes) -> float | None:
    """From a game file that is known to open. A time with no zone is local. Raises `GameFileError`."""
    if (date := json.loads(text).get("started")) is None:
        return None
    with suppress(TypeError, ValueError, OverflowError, OSError):
        if 0 <= (started := datetime.fromisoformat(date).timestamp()) <= LATEST_DATE:
            return started
    raise GameFileError(
        f'"started" must be a date such as "2025-12-31" or "2025-12-31T19:30", not {shown(date)}.'
    )
