"""The only code that writes games, people and settings. It commits a change first, and then takes it in."""

import threading
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from copy import copy
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from companion.coach import Decision
from companion.records import (
    SECOND_LOOK,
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
    People,
    Person,
    Refused,
    Settings,
    Store,
    computers_key,
    entry_text,
    head_to_head,
    known_players,
    seat_setups,
    summary,
)
from companion.referee import Follower, Ruling, Sheet, after_taps, common_start, corrected
from companion.rules import Game, GameFileError, IllegalMove, RulesError
from companion.rules.internal import MAX_MOVES, Strength, written
from companion.table.draft import Draft
from companion.table.lessons import changed_lessons
from companion.table.other_turns import OtherTurns, ruling_after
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


class Seen(NamedTuple):
    """The camera's latest observation, and the throw that was made of it."""

    observation: int
    game: int
    throw: int


@dataclass(frozen=True)
class Arrival:
    """A game from a file or a backup, ready to be stored."""

    row: GameRow
    log: Sequence[str]
    replaces: int | None = None  # the number of the same game here, which it brings up to date


class Live:
    """Its callers hold `lock`."""

    def __init__(self, store: Store, clock: Callable[[], float], choose: Chooser) -> None:
        self.store = store  # others may read from it
        self.games = Games(store)
        self.clock = clock
        self.choose = choose
        self.people = store.people()
        self.lock = threading.RLock()
        self.unreadable: str | None = None  # what was found damaged at the start
        try:
            self.settings = Settings.model_validate_json(store.settings())
        except ValueError:
            self.settings, self.unreadable = Settings(), say("problem.settings")
        self.match: Match | None = None
        self.news = News()
        self.last_seen: Seen | None = None
        self.lessons: dict[str, int | None] = {}  # for the camera; whoever passes them on clears them
        self._follower = Follower()
        self._first_state = self.settings.state
        self._changed_at: dict[int, int] = {}  # by game: the state after its latest change
        self._tapped_at: dict[int, int] = {}  # the same, for a change that the camera did not make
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

    def last_changed(self, number: int | None) -> int:
        """The state since which a game, or with no number the live one, has stood as it does now."""
        return self._changed_at.get(number or self.settings.live or 0, self._first_state)

    def last_tapped(self, number: int | None) -> int:
        """The state since which only the camera has changed that game."""
        return self._tapped_at.get(number or self.settings.live or 0, self._first_state)

    def lineup(self, match: Match) -> Lineup:
        with self.lock:
            row = self.store.game(match.number)
        played_as = [player.name for player in match.ruling.sheet.game.players]
        return Lineup(self.people.seated(row.seats if row else (), played_as))

    @property
    def game(self) -> Game | None:
        """The live game's position, with today's names."""
        if self.match is None:
            return None
        return self.lineup(self.match).named_game(self.match.ruling.sheet.game)

    def last_played(self, match: Match) -> float:
        with self.lock:
            return self.store.last_change(match.number) or match.started

    def person(self, name: str) -> Person:
        if (person := self.people.named(name)) is None:
            raise Refused(say("refused.no_such_person", name=name))
        return person

    def summaries(self) -> list[PastGame]:
        """The latest game first."""
        return list(self.games.summaries(self.match, self.people))

    def has_games(self, person: Person) -> bool:
        return any(person in game.people for game in self.summaries())

    def known_players(self) -> KnownPlayers:
        """The last table is that of the live game or, with none, of the latest."""
        with self.lock, suppress(Refused):
            match = self.match or self.load(next((row.number for row in self.store.games()), None))
            return known_players(self.people, list(seat_setups(match, self.lineup(match)).values()))
        return known_players(self.people, ())

    def head_to_head(self, names: Sequence[str]) -> HeadToHead | None:
        with self.lock:
            people = [person for name in names if (person := self.people.named(name))]
            return head_to_head(self.summaries(), people) if len(people) == len(names) else None

    # Changing the settings, and whole games.

    def change_settings(self, change: Callable[[Settings], None]) -> None:
        with self._writing(changes_game=False) as settings:
            change(settings)

    def begin(self, start: Game, computers: Computers) -> None:
        """Each name is the person who has it, or else someone new."""
        people = self.people.copy()
        seated = people.sit_down([player.name for player in start.players])
        head = written(start, (), **computers_key(start, computers))
        row = GameRow(0, self.clock(), head, None, tuple(person.id for person in seated))
        with self._writing(people=people) as settings:
            if self.match:
                self._put_away(self.match)
            number = self.store.put_game(None, row)
            settings.live = number
            settings.remember_rules(start.rules)
        self._take(Match(number, start, (), computers, row.started), "gap.resumed")

    def resume(self, number: int) -> None:
        match = self.load(number)
        with self._writing() as settings:
            if self.match:
                self._put_away(self.match)
            settings.live = number
        self._take(match, "gap.resumed")

    def delete(self, number: int) -> None:
        if self.store.game(number) is None:
            raise Refused(say("refused.no_such_game"))
        is_live = number == self.settings.live
        with self._writing(changes_game=is_live) as settings:
            self.store.delete_game(number)
            if is_live:
                settings.live = None
        if is_live:
            self.match = None
            self.news = News()

    def take_in(
        self, arrivals: Iterable[Arrival], people: People, rules_of: Settings | None = None
    ) -> list[int]:
        """Store games from elsewhere, and return their numbers. `people` is ours with theirs added."""
        with self._writing(changes_game=False, people=people) as settings:
            if rules_of:
                settings.add_rules_of(rules_of)
            numbers = [self.store.put_game(each.replaces, each.row, each.log) for each in arrivals]
        self.games.damaged -= set(numbers)
        return numbers

    # Changing people. None of this is a move, so Undo never touches it.

    def change_people(self, change: Callable[[People], object]) -> None:
        people = self.people.copy()
        change(people)
        with self._writing(changes_game=False, people=people):
            pass

    def seat(self, match: Match, player: int, name: str) -> None:
        """In this game alone, a player is the person of that name. It may be the next player to join."""
        people = self.people.copy()
        seated = list(self.lineup(match).people)
        others = seated[:player] + seated[player + 1 :]
        seated[player : player + 1] = people.sit_down([name], beside=others)
        with self._writing(changes_game=False, people=people):
            self.store.save_seats(match.number, [person.id for person in seated])

    # Changing one game.

    def edit(self, match: Match, edit: Callable[[Draft], Label]) -> None:
        """Players play on. `edit` adds their taps to a draft, and names the change."""
        before = match.ruling
        draft = Draft(match, self.lineup(match).named_ruling(before))
        label = edit(draft)
        if tuple(draft.evidence) != before.evidence:
            ruling = after_taps(before, draft.evidence) or corrected(before, draft.evidence, self._follower)
            self._commit(match, ruling, label)
            self._tapped_at[match.number] = self.settings.state

    def correct(self, match: Match, edit: Callable[[Draft], Label], other_turns: OtherTurns) -> None:
        """Players put the evidence right. Raises `WouldChange` if they are to see its effect first."""
        before = match.ruling
        draft = Draft(match, self.lineup(match).named_ruling(before))
        label = edit(draft)
        if tuple(draft.evidence) != before.evidence:
            self._commit(match, ruling_after(before, draft, self._follower, other_turns), label)
            self._tapped_at[match.number] = self.settings.state

    def see(self, draft: Draft, crops: Mapping[str, bytes]) -> None:
        """The camera adds a sighting to the live game's evidence, or takes a second look at one."""
        match = self.playing()
        before = match.ruling
        if tuple(draft.evidence) == before.evidence:
            return
        if common_start(before.evidence, draft.evidence) >= before.settled:
            ruling = self._follower.after_sighting(before, draft.evidence)
        else:
            ruling = corrected(before, draft.evidence, self._follower)
        if (ruling.sheet.lines, ruling.doubt) == (before.sheet.lines, before.doubt):
            self._append_quietly(match, ruling, crops)
            return
        throw = next((ruling.sheet.lines[index] for index in ruling.sheet.throws()), None)
        if throw and throw.piece not in {line.piece for line in before.sheet.lines}:
            self._commit(match, ruling, Label("throw", {"dice": throw.faces}), crops)
        else:
            self._commit(match, ruling, Label(SECOND_LOOK), crops)
        self.news.by_camera = True

    def annotate(self, ruling: Ruling, label: Label) -> None:
        """The table notes something in the live game's evidence that changes no line."""
        match = self.playing()
        if ruling.evidence != match.ruling.evidence:
            self._commit(match, ruling, label)

    def undo_or_redo(self, match: Match, kind: Literal["undo", "redo"]) -> str | None:
        """Returns what the table is to be told, if it is the live game."""
        label = self.lineup(match).named_label(match.undo_label if kind == "undo" else match.redo_label)
        if label is None:
            raise Refused(say(f"refused.nothing_to_{kind}"))
        self._append(match, Entry(kind))
        self._tapped_at[match.number] = self.settings.state
        if match is not self.match:
            return None
        self.news.called_from = len(match.ruling.sheet.lines)
        return say(f"notice.{kind}", change=say(f"change.{label.code}", **label.values))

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

    def _commit(self, match: Match, ruling: Ruling, label: Label, crops: Mapping[str, bytes] = {}) -> None:
        _check_length(ruling)
        before = match.ruling.sheet
        self._append(match, match.change_to(ruling, label), ruling.sheet, crops)
        if match is self.match:
            same = common_start(before.lines, ruling.sheet.lines)
            self.news.called_from = min(self.news.called_from, same)
            self.news.before = before if same < len(before.lines) else None
            self.news.by_camera = False

    def _append(
        self, match: Match, entry: Entry, sheet: Sheet | None = None, crops: Mapping[str, bytes] = {}
    ) -> None:
        """`sheet` is the one that the entry leads to, where that is known."""
        before = match.ruling.evidence
        after = match.after(entry, sheet)
        with self._writing():
            self.store.append(match.number, self.clock(), entry_text(entry), crops)
            if match is not self.match:
                self._put_away(after)
        match.apply(entry, after.ruling.sheet)
        self._changed_at[match.number] = self.settings.state
        if match is self.match:
            self.news.gap = None
            self.news.notice = None
            self.news.before = None
        self.lessons |= changed_lessons(before, match.ruling.evidence)

    def _append_quietly(self, match: Match, ruling: Ruling, crops: Mapping[str, bytes]) -> None:
        """No screen shows this change, so no tap becomes stale. It is stored since a later throw may
        need it."""
        _check_length(ruling)
        entry = replace(match.change_to(ruling, Label(SECOND_LOOK)), kind="quiet")
        with self.store.transaction():
            self.store.append(match.number, self.clock(), entry_text(entry), crops)
        match.apply(entry)

    @contextmanager
    def _writing(self, changes_game: bool = True, people: People | None = None) -> Iterator[Settings]:
        """One transaction. It gives a copy of the settings. That and `people` take effect if it commits."""
        settings = self.settings.model_copy(deep=True)
        settings.revision += 1
        if changes_game:
            settings.state += 1
        with self.store.transaction():
            yield settings
            self.store.save_settings(settings.model_dump_json())
            if people is not None:
                self.store.save_people(self.people, people)
        self.settings = settings
        if people is not None:
            self.people = people

    def _put_away(self, match: Match) -> None:
        """A game that is not in play needs a summary, and one that is over no pictures of its dice."""
        self.store.save_summary(match.number, summary(match).model_dump_json())
        if match.ruling.winner is not None:
            self.store.delete_crops(match.number)

    def _take(self, match: Match, why: str) -> None:
        lines = match.ruling.sheet.lines
        self.match = match
        self._changed_at[match.number] = self.settings.state
        self._tapped_at[match.number] = self.settings.state
        self.news = News(gap=say(why) if lines else None, called_from=len(lines))


@contextmanager
def refusals() -> Iterator[None]:
    """Turns the rules' errors into the table's."""
    try:
        yield
    except (GameFileError, IllegalMove, RulesError) as error:
        move = error.move if isinstance(error, GameFileError) else None
        raise Refused(str(error) if move is None else say("refused.bad_move", move=move, why=error)) from None


def _check_length(ruling: Ruling) -> None:
    if max(len(ruling.sheet.lines), len(ruling.evidence)) > MAX_MOVES:
        raise Refused(say("refused.too_many_moves", most=MAX_MOVES))
