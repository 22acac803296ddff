"""The live game and the settings, and the only code that writes them: commit first, then take the change."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager

from companion.records.errors import Refused
from companion.records.history import Summary, summary
from companion.records.match import Match, entry_text
from companion.records.record import Entry, Splice
from companion.records.settings import Settings
from companion.records.sheet import Sheet
from companion.records.store import Store
from companion.rules import Game
from companion.rules._file import MAX_MOVES, opened, written
from companion.table.calls import call
from companion.table.queue import drain
from companion.table.snapshot import News


class Live:
    def __init__(self, store: Store, clock: Callable[[], float]) -> None:
        self.store, self._clock = store, clock
        try:
            self.settings = Settings.model_validate_json(store.settings())
        except ValueError:
            raise store.damaged() from None
        self.match: Match | None = None
        self.news = News()
        if self.settings.live is not None:
            self._take(self.load(self.settings.live), "The table was restarted.")

    def playing(self) -> Match:
        if self.match is None:
            raise Refused("No game has been started.")
        return self.match

    def load(self, number: int) -> Match:
        if self.match and self.match.number == number:
            return self.match
        start = self.store.start(number)
        if start is None:
            raise Refused("That game is not stored here.")
        try:
            return Match(number, opened(start)[0], self.store.log(number))
        except (ValueError, Refused):
            raise self.store.damaged() from None

    def summaries(self) -> Iterator[tuple[int, float, Summary]]:
        """Reads the store now. The slow part is left to whoever iterates, who needs no lock."""
        rows, live = self.store.games(), self.match and (self.match.number, self.match.sheet.draft())

        def parsed() -> Iterator[tuple[int, float, Summary]]:
            for number, started, stored in rows:
                try:
                    fresh = summary(live[1]) if live and number == live[0] else None
                    yield number, started, fresh or Summary.model_validate_json(stored or "")
                except ValueError:
                    raise self.store.damaged() from None

        return parsed()

    @contextmanager
    def writing(self, changes_game: bool = True) -> Iterator[Settings]:
        """One transaction, and a copy of the settings that takes effect if it commits."""
        settings = self.settings.model_copy(deep=True)
        settings.state += changes_game
        with self.store.transaction():
            yield settings
            self.store.save_settings(settings.model_dump_json())
        self.settings = settings

    def begin(self, start: Game, imported: Sheet | None = None) -> None:
        lines = tuple(imported.lines) if imported else ()
        log = [entry_text(Entry("change", "the import", Splice(0, 0, lines)))] if lines else []
        with self.writing() as settings:
            self._put_away()
            settings.live = number = self.store.add_game(self._clock(), written(start, ()))
            for text in log:
                self.store.append(number, self._clock(), text, {})
            settings.last_rules = start.rules.to_dict()
            settings.remember(imported.game if imported else start)
        self._take(Match(number, start, log), "The game was imported.")

    def resume(self, number: int) -> None:
        match = self.load(number)
        with self.writing() as settings:
            self._put_away()
            settings.live = number
        self._take(match, "The game is resumed.")

    def delete(self, number: int) -> None:
        if self.store.start(number) is None:
            raise Refused("That game is not stored here.")
        is_live = number == self.settings.live
        with self.writing(changes_game=is_live) as settings:
            self.store.delete_game(number)
            settings.live = None if is_live else settings.live
        if is_live:
            self.match, self.news = None, News()

    def change(self, work: Callable[[Sheet], str], crops: Mapping[str, bytes] | None = None) -> None:
        """`work` changes a draft and names the change; the referee then decides what it can."""
        sheet = self.playing().sheet
        draft = sheet.draft()
        label = work(draft)
        question = drain(draft, self.settings.use_sides)
        if len(draft.lines) > MAX_MOVES:
            raise Refused(f"A game holds at most {MAX_MOVES:,} moves.")
        splice = draft.splice_from(sheet)
        if splice.lines or splice.start < splice.stop or draft.queue != sheet.queue:
            self._append(Entry("change", label, splice), draft.game, crops or {})
            self.news.question = question
            self.news.called_from = min(self.news.called_from, splice.start)

    def step(self, entry: Entry) -> None:
        """Undo or redo."""
        match = self.playing()
        match.splice_of(entry)
        label = match.undo_label if entry.kind == "undo" else match.redo_label
        self._append(entry, None, {})
        self.news.question = drain(match.sheet.draft(), self.settings.use_sides)
        self.news.called_from = len(match.sheet.lines)
        self.tell(f"{'Undone' if entry.kind == 'undo' else 'Redone'}: {label}.")

    def tell(self, text: str) -> None:
        self.news.notice = call(f"s{self.settings.state}", "notice", text)

    def ask_again(self) -> None:
        """The open question is not stored: the referee asks it again of what waits."""
        draft = self.playing().sheet.draft()
        waiting = len(draft.queue)
        self.news.question = drain(draft, self.settings.use_sides)
        if len(draft.queue) != waiting:  # a setting, or a newer referee, needs no answer
            gap = self.news.gap
            self.change(lambda _: "the waiting throws")
            self.news.gap = gap

    def _append(self, entry: Entry, game: Game | None, crops: Mapping[str, bytes]) -> None:
        match = self.playing()
        with self.writing() as settings:
            self.store.append(match.number, self._clock(), entry_text(entry), crops)
            if game:
                settings.remember(game)
        match.apply(entry)
        self.news.gap = self.news.notice = None

    def _put_away(self) -> None:
        if match := self.match:
            finished = match.sheet.game.winner is not None
            self.store.put_away(match.number, summary(match.sheet).model_dump_json(), finished)

    def _take(self, match: Match, why: str) -> None:
        under_way = match.sheet.lines or match.sheet.queue
        self.match = match
        self.news = News(gap=why if under_way else None, called_from=len(match.sheet.lines))
        self.ask_again()
