"""The stored games. One that cannot be read costs that game alone."""

import json
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

from pydantic import TypeAdapter

from companion.records.computers import computers_in
from companion.records.errors import Damaged
from companion.records.match import Match
from companion.records.names import name_key
from companion.records.store import GameRow, Store
from companion.records.summaries import Summary, summary
from companion.rules.internal import opened

_NAMES = TypeAdapter(dict[int, str])


class PastGame(NamedTuple):
    number: int
    started: float
    summary: Summary


class Games:
    """Not thread-safe. What writes must be called within a transaction of the store."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.damaged: set[int] = set()  # as far as they have been read

    def load(self, row: GameRow) -> Match:
        """Raises `Damaged`."""
        try:
            start, log = opened(row.start)[0], self._store.log(row.number)
            match = Match(row.number, start, log, computers_in(row.start), row.started)
        except ValueError:
            self.damaged.add(row.number)
            raise Damaged(row.number) from None
        match.known_as = known_as(row)
        return match

    def summary(self, row: GameRow) -> Summary | None:
        """A summary is only a shortcut, so a bad one is made again from the log."""
        with suppress(ValueError):
            return Summary.model_validate_json(row.summary or "")
        with suppress(Damaged):
            return summary(self.load(row))
        return None

    def summaries(self, live: Match | None) -> Iterator[PastGame]:
        """Of every game that has one, the latest first."""
        for row in self._store.games():
            if found := summary(live) if live and live.number == row.number else self.summary(row):
                yield PastGame(row.number, row.started, found)

    def put_away(self, match: Match) -> None:
        finished = match.ruling.sheet.game.winner is not None
        self._store.put_away(match.number, summary(match).model_dump_json(), finished)

    def save_names(self, number: int, names: dict[int, str]) -> None:
        self._store.save_names(number, json.dumps(names))

    def rename(self, old: str, new: str) -> None:
        """In every game. Logs keep the names that were played under."""
        for row in self._store.games():
            found = self.summary(row)
            if found and (theirs := found.places_of(old)):
                for who in theirs:
                    found.players[who].name = new
                self._store.put_away(row.number, found.model_dump_json(), finished=False)
                self.save_names(row.number, known_as(row) | dict.fromkeys(theirs, new))

    def knows(self, name: str, live: Match | None) -> bool:
        key = name_key(name)
        return any(
            name_key(each.name) == key for game in self.summaries(live) for each in game.summary.players
        )


def known_as(row: GameRow) -> dict[int, str]:
    try:
        return {who: name for who, name in _NAMES.validate_json(row.names or "{}").items() if name}
    except ValueError:
        return {}
