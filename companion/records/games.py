"""Reading the stored games. One that cannot be read costs that game alone."""

from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from typing import NamedTuple

from companion.records.computers import computers_in
from companion.records.errors import Damaged
from companion.records.match import Match
from companion.records.people import People, Person
from companion.records.schema import GameRow
from companion.records.store import Store
from companion.records.summaries import Summary, Tally, summary
from companion.rules.internal import opened

# The win screen looks through all games at each snapshot, so their summaries are parsed only once.
_parsed_summary = lru_cache(maxsize=4096)(Summary.model_validate_json)


class PastGame(NamedTuple):
    number: int
    started: float
    summary: Summary
    people: tuple[Person, ...]  # by player number

    def players(self) -> Iterator[tuple[Person, Tally]]:
        return zip(self.people, self.summary.players, strict=True)


class Games:
    """Not thread-safe."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self.damaged: set[int] = set()  # as far as they have been read

    def load(self, row: GameRow) -> Match:
        """Raises `Damaged`."""
        try:
            start, _ = opened(row.start)
            return Match(row.number, start, self._store.log(row.number), computers_in(row.start), row.started)
        except ValueError:
            self.damaged.add(row.number)
            raise Damaged(row.number) from None

    def summary(self, row: GameRow) -> Summary | None:
        """A summary is only a shortcut, so a bad one is made again from the log."""
        with suppress(ValueError):
            return _parsed_summary(row.summary or "")
        with suppress(Damaged):
            return summary(self.load(row))
        return None

    def summaries(self, live: Match | None, people: People) -> Iterator[PastGame]:
        """Of every game that has one, the latest first."""
        for row in self._store.games():
            found = summary(live) if live and live.number == row.number else self.summary(row)
            if found:
                yield PastGame(row.number, row.started, found, people.seated(row.seats, found.names))
