"""Looking things up: sheets, past games, statistics and saved rules. Any thread may call it."""

from math import inf
from typing import Any

from companion.records import ListedGame, Statistics, listing, statistics
from companion.referee import Ruling
from companion.rules import Rules
from companion.table.live import Live, refusals
from companion.table.views import (
    CheckedRules,
    Judge,
    ReviewView,
    SetupView,
    SheetView,
    review_view,
    rules_view,
    setup_view,
    sheet_view,
)


class Archive:
    """A game's number may be None, for the live game. Slow answers are made outside the lock."""

    def __init__(self, live: Live) -> None:
        self._live = live

    def ruling(self, game: int | None = None) -> Ruling:
        with self._live.lock:
            return self._live.ruling(self._live.load(game))

    def sheet(self, game: int | None = None) -> SheetView:
        with self._live.lock:
            match, ruling = self._live.copy_of(game), self.ruling(game)
            label = match.undo_label
        return sheet_view(match, ruling, label, self._live.settings)

    def review(self, judge: Judge, game: int | None = None) -> ReviewView:
        with self._live.lock:
            match = self._live.copy_of(game)
            lineup = self._live.lineup(match)
        return review_view(match, judge, lineup)

    def games(self) -> list[ListedGame]:
        """The latest first."""
        with self._live.lock:
            settings, rows = self._live.settings, self._live.store.games()
            summaries = {game.number: game.summary for game in self._live.summaries()}
            damaged = set(self._live.games.damaged)
        return [listing(row, summaries.get(row.number), row.number in damaged, settings) for row in rows]

    def statistics(self, since: float = 0, until: float = inf) -> Statistics:
        """Of the games that were started in a period."""
        with self._live.lock:
            games, match = self._live.summaries(), self._live.match
            at_table = match.people if match else []
        return statistics(
            [game for game in games if since <= game.started < until], self._live.settings, at_table
        )

    def crop(self, key: str) -> bytes | None:
        with self._live.lock:
            return self._live.store.crop(key) if key.isascii() else None

    def setup(self) -> SetupView:
        with self._live.lock:
            return setup_view(self._live)

    def check_rules(self, rules: dict[str, Any]) -> CheckedRules:
        with refusals():
            return rules_view(Rules.from_dict(rules), self._live.settings)
