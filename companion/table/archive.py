"""Looking things up: sheets, exports, past games, statistics and saved rules. Any thread may call it."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, suppress
from copy import copy
from datetime import date
from math import inf
from pathlib import Path
from typing import Any

from companion.records import (
    ListedGame,
    Match,
    Refused,
    Statistics,
    as_csv,
    as_game_file,
    listing,
    statistics,
    write_spreadsheet,
)
from companion.referee import Ruling
from companion.rules import Rules, RulesError
from companion.table.live import Live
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

    def __init__(self, live: Live, lock: AbstractContextManager[object]) -> None:
        self._live, self._lock = live, lock

    def ruling(self, game: int | None = None) -> Ruling:
        with self._lock:
            return self._live.ruling(self._live.load(game))

    def sheet(self, game: int | None = None) -> SheetView:
        with self._lock:
            match = self._live.load(game)
            match, ruling, label = copy(match), self._live.ruling(match), match.undo_label
        return sheet_view(match, ruling, label, self._live.settings)

    def export_json(self, game: int | None = None) -> str:
        match = self._match(game)
        return as_game_file(match.ruling.sheet, match.computers, match.started)

    def export_csv(self, game: int | None = None) -> str:
        return as_csv(self.ruling(game).sheet)

    def date_of(self, game: int) -> date:
        with self._lock:
            row = self._live.store.game(game)
        return date.fromtimestamp(row.started if row else 0)

    def write_spreadsheet(self, path: Path) -> None:
        with self._lock:
            games = self._live.summaries()[::-1]

        def matches() -> Iterator[Match]:
            for game in games:
                with suppress(Refused):  # it is damaged, or was deleted meanwhile
                    yield self._match(game.number)

        write_spreadsheet(path, games, matches(), self._live.settings)

    def write_backup(self, path: Path) -> None:
        with self._lock:
            self._live.store.copy_to(path)

    def review(self, judge: Judge, game: int | None = None) -> ReviewView:
        return review_view(self._match(game), judge, self._live.settings)

    def games(self) -> list[ListedGame]:
        """The latest first."""
        with self._lock:
            settings, rows = self._live.settings, self._live.store.games()
            summaries = {game.number: game.summary for game in self._live.summaries()}
            damaged = set(self._live.games.damaged)
        return [listing(row, summaries.get(row.number), row.number in damaged, settings) for row in rows]

    def statistics(self, since: float = 0, until: float = inf) -> Statistics:
        """Of the games that were started in a period."""
        with self._lock:
            games, match = self._live.summaries(), self._live.match
            at_table = match.people if match else []
        return statistics(
            [game for game in games if since <= game.started < until], self._live.settings, at_table
        )

    def crop(self, key: str) -> bytes | None:
        with self._lock:
            return self._live.store.crop(key) if key.isascii() else None

    def setup(self) -> SetupView:
        return setup_view(self._live.settings)

    def check_rules(self, rules: dict[str, Any]) -> CheckedRules:
        try:
            return rules_view(Rules.from_dict(rules), self._live.settings)
        except RulesError as error:
            raise Refused(str(error)) from None

    def _match(self, game: int | None) -> Match:
        """Its ruling stays as it is now, while the live game moves on."""
        with self._lock:
            return copy(self._live.load(game))
