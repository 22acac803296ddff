"""Looking things up: sheets, exports, past games, statistics and saved rules. Any thread may call it."""

from contextlib import AbstractContextManager
from typing import Any

from companion.records import Refused, as_csv, as_game_file, listing, statistics
from companion.referee import Ruling
from companion.rules import Game, Move, Rules, RulesError
from companion.table.live import Live
from companion.table.views import rules_view, setup_view, sheet_view


class Archive:
    """A game's number may be None, for the live game. Slow answers are made outside the lock."""

    def __init__(self, live: Live, lock: AbstractContextManager[object]) -> None:
        self._live, self._lock = live, lock

    def ruling(self, game: int | None = None) -> Ruling:
        with self._lock:
            return self._live.ruling(self._live.load(game))

    def sheet(self, game: int | None = None) -> dict[str, Any]:
        with self._lock:
            match = self._live.load(game)
            ruling, label = self._live.ruling(match), match.undo_label
        return sheet_view(match.number, ruling, label, self._live.settings)

    def export_json(self, game: int | None = None) -> str:
        with self._lock:
            match = self._live.load(game)
        return as_game_file(match.ruling.sheet, match.computers)

    def export_csv(self, game: int | None = None) -> str:
        return as_csv(self.ruling(game).sheet)

    def decisions(self) -> list[tuple[Game, Move]]:
        """Each move that people made in the live game, with the game as its player met it."""
        if self._live.match is None:
            return []
        sheet, computers = self.ruling().sheet, self._live.match.computers
        made = ((sheet.before(n), line.move) for n, line in enumerate(sheet.lines) if line.move)
        return [(game, move) for game, move in made if game.player not in computers]

    def games(self) -> list[dict[str, Any]]:
        with self._lock:
            settings, summaries = self._live.settings, self._live.summaries()
        return [
            {"id": number, "started": started, "live": number == settings.live} | listing(summary, settings)
            for number, started, summary in summaries
        ]

    def statistics(self) -> list[dict[str, Any]]:
        with self._lock:
            summaries = self._live.summaries()
        return statistics((summary for _, _, summary in summaries), self._live.settings)

    def crop(self, key: str) -> bytes | None:
        with self._lock:
            return self._live.store.crop(key) if key.isascii() else None

    def setup(self) -> dict[str, Any]:
        return setup_view(self._live.settings)

    def check_rules(self, rules: dict[str, Any]) -> dict[str, Any]:
        try:
            return rules_view(Rules.from_dict(rules), self._live.settings)
        except RulesError as error:
            raise Refused(str(error)) from None
