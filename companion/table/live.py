"""The games and the settings, and the only code that writes them: commit first, then take the change."""

import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Literal

from companion.coach import Decision
from companion.records import (
    Computers,
    Damaged,
    Entry,
    GameRow,
    Games,
    HeadToHead,
    KnownPlayers,
    Label,
    Lineup,
    Match,
    PastGame,
    PersonView,
    Refused,
    Settings,
    Store,
    computers_key,
    entry_text,
    head_to_head,
    known_as,
    name_key,
)
from companion.referee import Ruling, Search, Sheet, common_start, repaired
from companion.rules import Game, GameFileError, IllegalMove, RulesError
from companion.rules.internal import MAX_MOVES, Strength, written
from companion.table.draft import Draft
from companion.table.lessons import changed_lessons
from companion.words import say

Chooser = Callable[[Game, Strength], Decision]  # a computer's next move


@dataclass
class News:
    """What the table has to tell beside the sheet. None of it outlives the process."""

    gap: str | None = None  # why throws may have been missed
    gaps: int = 0  # so that a second gap at the same state is spoken too
    notice: str | None = None
    notices: int = 0
    before: Sheet | None = None  # as it stood, if the latest change rewrote lines that players had been told
    by_camera: bool = False  # it was the referee's change of mind, and no repair
    called_from: int = 0  # earlier lines are old news, even if an undo makes them the latest


@dataclass
class _Unsaved:
    """Sightings that changed nothing. They are no step for Undo, and go into the log with the next change."""

    ruling: Ruling | None = None
    crops: dict[str, bytes] = field(default_factory=dict)


class Live:
    """Its callers hold `lock`."""

    def __init__(self, store: Store, clock: Callable[[], float], choose: Chooser) -> None:
        self.store, self.games, self.clock, self.choose = store, Games(store), clock, choose
        self.lock = threading.RLock()
        self.unreadable: str | None = None  # what was found damaged at the start
        try:
            self.settings = Settings.model_validate_json(store.settings())
        except ValueError:
            self.settings, self.unreadable = Settings(), say("problem.settings")
        self.match: Match | None = None
        self.news = News()
        self.last_tapped = self.settings.state  # since then only the camera has changed a game
        self.last_seen: tuple[int | None, int, int] = None, 0, 0  # an observation's id, game and throw
        self.lessons: dict[str, int | None] = {}  # for the camera; whoever passes them on clears them
        self._search, self._unsaved = Search(), _Unsaved()
        if self.settings.live is not None:
            try:
                self._take(self.load(self.settings.live), "gap.restarted")
            except Refused:
                self.settings.live, self.unreadable = None, say("problem.live_game")

    # Looking up.

    def playing(self) -> Match:
        if self.match is None:
            raise Refused(say("refused.no_game"))
        return self.match

    def load(self, number: int | None) -> Match:
        """A stored game, or with no number the live one."""
        if number is None or (self.match and self.match.number == number):
            return self.playing()
        row = self.store.game(number)
        if row is None:
            raise Refused(say("refused.no_such_game"))
        try:
            return self.games.load(row)
        except Damaged:
            raise Refused(say("refused.damaged_game")) from None

    def copy_of(self, number: int | None) -> Match:
        """It stays as it is now while the live game moves on, so it can be used without the lock."""
        with self.lock:
            return copy(self.load(number))

    def ruling(self, match: Match) -> Ruling:
        return (match is self.match and self._unsaved.ruling) or match.ruling

    def lineup(self, match: Match) -> Lineup:
        names = match.people
        coached = tuple(self.settings.coached.get(name, "off") for name in names)
        return Lineup(tuple(names), tuple(self.settings.colours_of(names)), coached)

    @property
    def game(self) -> Game | None:
        """The live game's position, with today's names."""
        if self.match is None:
            return None
        return self.lineup(self.match).named_game(self.match.ruling.sheet.game)

    def known_players(self) -> KnownPlayers:
        settings = self.settings
        return {
            "players": [{"name": name, "colour": each} for name, each in reversed(settings.colours.items())],
            "last_players": settings.last_players,
            "computers": settings.computers,
            "head_starts": {},
            "down": [],
        }

    def head_to_head(self, names: Sequence[str]) -> HeadToHead | None:
        colours = self.settings.colours_of(names)
        people = [PersonView(name=name, colour=each) for name, each in zip(names, colours, strict=True)]
        return head_to_head(self.summaries(), people)

    def summaries(self) -> list[PastGame]:
        return list(self.games.summaries(self.match))

    def knows(self, name: str) -> bool:
        return bool(self.settings.spelling(name)) or self.games.knows(name, self.match)

    # Changing the settings, whole games and people.

    @contextmanager
    def writing(self, changes_game: bool = True) -> Iterator[Settings]:
        """One transaction, and a copy of the settings that takes effect if it commits."""
        settings = self.settings.model_copy(deep=True)
        settings.revision += 1
        if changes_game:
            settings.state += 1
        with self.store.transaction():
            yield settings
            self.store.save_settings(settings.model_dump_json())
        self.settings = settings

    def begin(self, start: Game, computers: Computers) -> None:
        row = GameRow(0, self.clock(), written(start, (), **computers_key(start, computers)), None, None)
        with self.writing() as settings:
            self._put_away()
            settings.live = number = self.store.put_game(None, row)
            settings.remember_rules(start.rules)
            settings.computers = {start.players[who].name: strength for who, strength in computers.items()}
            settings.remember([player.name for player in start.players])
        self._take(Match(number, start, (), computers, row.started), "gap.resumed")

    def resume(self, number: int) -> None:
        match = self.load(number)
        with self.writing() as settings:
            self._put_away()
            settings.live = number
        self._take(match, "gap.resumed")
        self._call_by_present_names()

    def delete(self, number: int) -> None:
        if self.store.game(number) is None:
            raise Refused(say("refused.no_such_game"))
        is_live = number == self.settings.live
        with self.writing(changes_game=is_live) as settings:
            self.store.delete_game(number)
            settings.live = None if is_live else settings.live
        if is_live:
            self.match, self.news = None, News()

    def rename(self, old: str, new: str) -> None:
        """A person, in every game. If there is a `new` already, the two become one."""
        with self.writing() as settings:
            self._rename(old, new, settings)
        self._read_names()
        self._call_by_present_names()

    # Changing one game.

    def edit(self, match: Match, edit: Callable[[Draft], Label]) -> None:
        """Players add to a game's evidence, or put it right. `edit` changes a draft and names the change."""
        before = self.ruling(match)
        draft = Draft(match, before)
        label = edit(draft)
        ruling = repaired(self._search_for(match), _as_ruled_on(before), draft.evidence)
        if ruling.evidence != before.evidence:
            self._commit(match, ruling, label)

    def see(self, draft: Draft, crops: Mapping[str, bytes]) -> None:
        """The camera adds to the live game's evidence."""
        match = self.playing()
        before = self.ruling(match)
        ruling = self._search_for(match).rule(_as_ruled_on(before), draft.evidence)
        self._unsaved.crops |= crops
        if (ruling.sheet.lines, ruling.doubt) == (before.sheet.lines, before.doubt):
            self._unsaved.ruling = ruling
            return
        throw = next((ruling.sheet.lines[n] for n in ruling.sheet.throws()), None)
        if throw and before.sheet.line_of(throw.piece) is None:
            self._commit(match, ruling, Label("throw", {"dice": throw.faces}))
        else:
            self._commit(match, ruling, Label("second_look"))
        self.news.by_camera = True

    def undo_or_redo(self, match: Match, kind: Literal["undo", "redo"]) -> None:
        label = match.undo_label if kind == "undo" else match.redo_label
        if label is None:
            raise Refused(say(f"refused.nothing_to_{kind}"))
        self._append(match, Entry(kind))
        if match is self.match:
            self.news.called_from = len(match.ruling.sheet.lines)
            self.tell(say(f"notice.{kind}", change=say(f"change.{label.code}", **label.values)))

    def tell(self, text: str) -> None:
        self.news.notice = text
        self.news.notices += 1

    def note_gap(self, why: str) -> None:
        """Throws may have been missed, so the page asks players to confirm the thrower and the points."""
        self.news.gap = why
        self.news.gaps += 1

    def close_gap(self) -> None:
        self.news.gap = None

    def take_lessons(self) -> list[tuple[bytes, int | None]]:
        """Each die that was corrected since the last call: its picture, and its true face or None."""
        pictures = [(self.store.crop(key), face) for key, face in self.lessons.items()]
        self.lessons.clear()
        return [(picture, face) for picture, face in pictures if picture]

    def close(self) -> None:
        self.store.close()

    def _search_for(self, match: Match) -> Search:
        if match is not self.match:
            return Search(self.settings.use_sides)
        if self._search.use_sides != self.settings.use_sides:
            self._search = Search(self.settings.use_sides)
        return self._search

    def _commit(self, match: Match, ruling: Ruling, label: Label) -> None:
        if max(len(ruling.sheet.lines), len(ruling.evidence)) > MAX_MOVES:
            raise Refused(say("refused.too_many_moves", most=MAX_MOVES))
        before = match.ruling.sheet
        self._append(match, match.change_to(ruling, label))
        if match is self.match:
            same = common_start(before.lines, ruling.sheet.lines)
            self.news.called_from = min(self.news.called_from, same)
            self.news.before, self.news.by_camera = before if same < len(before.lines) else None, False

    def _append(self, match: Match, entry: Entry) -> None:
        is_live, before, after = match is self.match, match.ruling.evidence, match.after(entry)
        with self.writing() as settings:
            crops = self._unsaved.crops if is_live else {}
            self.store.append(match.number, self.clock(), entry_text(entry), crops)
            renamed = self._follow_names(match, after, settings)
            if is_live:
                people = after.people
                settings.remember([people[seat] for seat in after.ruling.sheet.game.seats])
            else:
                self.games.put_away(after)
        match.apply(entry)
        if renamed:
            self._read_names()
        if is_live:
            self._unsaved = _Unsaved()
            self.news.gap = self.news.notice = self.news.before = None
        self.lessons |= changed_lessons(before, match.ruling.evidence)

    def _follow_names(self, before: Match, after: Match, settings: Settings) -> bool:
        """A new name in a game, or its undo, is the person's new name in all. Returns whether there was one.

        A name that someone else has says instead that they are the one in this seat.
        """
        players = zip(before.ruling.sheet.game.players, after.ruling.sheet.game.players, strict=False)
        changed = {who: new.name for who, (old, new) in enumerate(players) if old.name != new.name}
        for who, new in changed.items():
            old = before.people[who]
            if who not in before.computers and (name_key(old) == name_key(new) or not self.knows(new)):
                self._rename(old, new, settings)
        if changed:
            after.known_as = {who: name for who, name in before.known_as.items() if who not in changed}
            self.games.save_names(after.number, after.known_as)
        return bool(changed)

    def _rename(self, old: str, new: str, settings: Settings) -> None:
        self.games.rename(old, new)
        settings.rename(old, new)

    def _read_names(self) -> None:
        if self.match and (row := self.store.game(self.match.number)):
            self.match.known_as = known_as(row)

    def _call_by_present_names(self) -> None:
        """The table shows the names that its game has, so each that is out of date takes a move."""
        match = self.match
        for who, name in list(match.known_as.items()) if match else ():
            game = self.playing().ruling.sheet.game
            if game.winner is None and who in game.seats and name not in (each.name for each in game.players):
                self.edit(self.playing(), partial(Draft.rename, who=who, name=name))

    def _put_away(self) -> None:
        if self.match:
            self.games.put_away(self.match)

    def _take(self, match: Match, why: str) -> None:
        lines = match.ruling.sheet.lines
        self.match, self._search, self._unsaved = match, Search(self.settings.use_sides), _Unsaved()
        self.news = News(gap=say(why) if lines else None, called_from=len(lines))


@contextmanager
def refusals() -> Iterator[None]:
    """Turns the rules' errors into the table's."""
    try:
        yield
    except (GameFileError, IllegalMove, RulesError) as error:
        move = error.move if isinstance(error, GameFileError) else None
        raise Refused(str(error) if move is None else say("refused.bad_move", move=move, why=error)) from None


def _as_ruled_on(ruling: Ruling) -> Ruling:
    """Without the evidence that waited in an older format's queue, so that the referee takes it as new."""
    waiting = {line.piece for line in ruling.sheet.lines if line.fault == "waiting"}
    if not waiting:
        return ruling
    return replace(ruling, evidence=tuple(piece for piece in ruling.evidence if piece.id not in waiting))
