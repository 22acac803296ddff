"""Looking things up: sheets, past games, statistics and saved rules. Any thread may call it."""

from collections.abc import Mapping
from copy import copy
from math import inf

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
            return self._live.load(game).ruling

    def sheet(self, game: int | None = None) -> SheetView:
        with self._live.lock:
            stored = self._live.load(game)
            match = copy(stored)
            ruling = stored.ruling
            lineup = self._live.lineup(match)
            undo = lineup.named_label(match.undo_label)
            redo = lineup.named_label(match.redo_label)
        return sheet_view(match, lineup.named_ruling(ruling), undo, redo, self._live.settings, lineup)

    def review(self, judge: Judge, game: int | None = None) -> ReviewView:
        with self._live.lock:
            match = self._live.copy_of(game)
            lineup = self._live.lineup(match)
        return review_view(match, judge, lineup)

    def games(self) -> list[ListedGame]:
        """The latest first."""
        with self._live.lock:
            settings = self._live.settings
            rows = self._live.store.games()
            readable = {game.number: game for game in self._live.summaries()}
            damaged = set(self._live.games.damaged)
        return [listing(row, readable.get(row.number), row.number in damaged, settings) for row in rows]

    def statistics(self, since: float = 0, until: float = inf) -> Statistics:
        """Of the games that were started in a period."""
        with self._live.lock:
            games = self._live.summaries()
        return statistics([game for game in games if since <= game.started < until])

    def crop(self, key: str) -> bytes | None:
        with self._live.lock:
            return self._live.store.crop(key) if key.isascii() else None

    def setup(self) -> SetupView:
        with self._live.lock:
            return setup_view(self._live)

    def check_rules(self, rules: Mapping[str, object]) -> CheckedRules:
        with refusals():
            return rules_view(Rules.from_dict(rules), self._live.settings)
