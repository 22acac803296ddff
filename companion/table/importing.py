"""Games that come from a game file or a backup. They join the past games, and the live game is left alone.

This works out what is new, and `Live.take_in` stores it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Literal, NamedTuple, get_args

from typing_extensions import TypedDict

from companion.records import (
    Answers,
    Damaged,
    GameRow,
    Games,
    Label,
    Match,
    NewerFormat,
    Refused,
    Settings,
    StorageError,
    Store,
    WhoIs,
    add_people_of,
    computers_in,
    computers_key,
    entry_text,
    from_game_file,
    has_write_ahead_log,
    is_database,
    name_key,
    positions,
    questions_about,
    relation,
    started_in,
    summary,
    visitors_in,
    welcome,
)
from companion.rules.internal import written
from companion.table.live import Arrival, Live
from companion.text import joined, listed
from companion.words import say

# updated: it was here, but damaged or not so far on. differs: it is here, with other moves.
Outcome = Literal["added", "updated", "known", "differs", "damaged"]
_SAME_TIME = 1e-5  # seconds; a file gives the date to the microsecond
# How our CSV begins, also after a spreadsheet has saved it again, and how an Excel workbook does.
_SPREADSHEET = re.compile(rb'(\xef\xbb\xbf)?"?turn"?[,;\t]|PK\x03\x04')


class Imported(TypedDict):
    game: int | None  # its number here, if there was only one
    text: str
    questions: list[WhoIs]  # if there are any, nothing was stored: the file must come again, with the answers


class _Finding(NamedTuple):
    outcome: Outcome
    number: int | None = None  # of the same game here


class GameFile:
    """Read and played through, which is slow and needs no lock. Raises `GameFileError` or `Refused`."""

    def __init__(self, data: bytes) -> None:
        if is_database(data):
            raise Refused(say("refused.is_backup"))
        if _SPREADSHEET.match(data):
            raise Refused(say("refused.is_score_sheet"))
        ruling = from_game_file(data)
        start = ruling.sheet.games[0]
        computers = computers_in(data)
        self.visitors = visitors_in(data, ruling.sheet.game, computers)
        _check_names([visitor.name for visitor in self.visitors if not visitor.ids])
        self.started = started_in(data)
        self.head = written(start, (), **computers_key(start, computers))
        self.match = Match(0, start, computers=computers)
        self.log: list[str] = []
        if ruling.evidence:
            entry = self.match.change_to(ruling, Label("import"))
            self.log.append(entry_text(entry))
            self.match.apply(entry)


class Backup:
    """Opened and migrated, which is slow and needs no lock. The file is changed. Raises `Refused`."""

    def __init__(self, path: Path) -> None:
        with path.open("rb") as file:
            start = file.read(100)
        if not is_database(start):
            raise Refused(say("refused.no_backup"))
        self.may_lack_games = has_write_ahead_log(start)
        try:
            self.store = Store(path, keep_older=False)
        except NewerFormat:
            raise Refused(say("refused.newer_backup")) from None
        except StorageError:
            raise Refused(say("refused.damaged_backup")) from None
        if not self.store.has_our_tables():
            self.close()
            raise Refused(say("refused.no_backup"))
        self.games = Games(self.store)
        self.settings = Settings()
        with suppress(ValueError):
            self.settings = Settings.model_validate_json(self.store.settings())

    def close(self) -> None:
        self.store.close()


def import_file(live: Live, file: GameFile, answers: Answers) -> Imported:
    if file.started is None:
        started = live.clock()
        outcome, number = _find_by_play(live, file.match)
    else:
        started = file.started
        outcome, number = _find(live, _started_at(live.store.games(), started), file.match, file.log)
    if outcome in ("added", "updated"):
        seats = _seats_here(live, number)
        unseated = {player: visitor for player, visitor in enumerate(file.visitors) if player >= len(seats)}
        if questions := questions_about(unseated, live.people, answers):
            return {"game": None, "text": say("import.who"), "questions": questions}
        people = live.people.copy()
        seats += tuple(welcome(unseated, people, answers))
        row = GameRow(0, started, file.head, summary(file.match).model_dump_json(), seats)
        (number,) = live.take_in([Arrival(row, file.log, number)], people)
    return {"game": number, "text": say(f"import.{outcome}"), "questions": []}


def restore(live: Live, backup: Backup) -> Imported:
    """Adds what is missing here."""
    ours = live.store.games()
    counts = Counter[Outcome]()

    def arrivals() -> Iterator[Arrival]:
        """One at a time, so that no more than one log is in memory."""
        for row in reversed(backup.store.games()):
            outcome, arrival = _restored(live, _started_at(ours, row.started), backup, row)
            counts[outcome] += 1
            if arrival:
                yield arrival

    people = live.people.copy()
    add_people_of(backup.store.people(), people)
    live.take_in(arrivals(), people, rules_of=backup.settings)
    parts = [say(f"restore.{each}", count=counts[each]) for each in get_args(Outcome) if counts[each]]
    text = say("restore.done", parts=listed(parts)) if parts else say("restore.empty")
    if backup.may_lack_games:
        text = joined([text, say("restore.older_file")])
    return {"game": None, "text": text, "questions": []}


def _check_names(names: Sequence[str]) -> None:
    """Two players with one name would be taken for one person."""
    keys = [name_key(name) for name in names]
    for name, key in zip(names, keys, strict=True):
        if keys.count(key) > 1:
            raise Refused(say("refused.same_name", name=name))


def _restored(
    live: Live, twins: Sequence[GameRow], backup: Backup, row: GameRow
) -> tuple[Outcome, Arrival | None]:
    """`twins` are the games here that began at the same time. Only with one is the game played through."""
    log = backup.store.log(row.number)
    if any(twin.start == row.start and live.store.log(twin.number) == log for twin in twins):
        return "known", None
    try:
        outcome, number = _find(live, twins, backup.games.load(row), log) if twins else _Finding("added")
    except Damaged:
        return "damaged", None
    if outcome not in ("added", "updated"):
        return outcome, None
    found = backup.games.summary(row)
    if found is None:
        return "damaged", None
    seats = _seats_here(live, number)
    stored = row._replace(summary=found.model_dump_json(), seats=seats + row.seats[len(seats) :])
    return outcome, Arrival(stored, log, number)


def _seats_here(live: Live, number: int | None) -> tuple[str, ...]:
    """The players of a game that is brought up to date stay the people that they are here."""
    row = live.store.game(number) if number else None
    if row is None:
        return ()
    found = live.games.summary(row)
    return row.seats[: len(found.players)] if found else row.seats  # a join that was undone leaves its seat


def _started_at(rows: Sequence[GameRow], started: float) -> list[GameRow]:
    return [row for row in rows if abs(row.started - started) < _SAME_TIME]


def _find(live: Live, twins: Sequence[GameRow], match: Match, log: Sequence[str]) -> _Finding:
    """`twins` are the games here that began at the same time as `match`."""
    for row in twins:
        # A fraction of a second comes from a table's clock, and marks one game. A typed date may not.
        is_same_game = row.started % 1 != 0
        try:
            ours = live.load(row.number)
        except Refused:  # it is damaged
            if is_same_game:
                return _Finding("updated", row.number)
            continue
        found = relation(ours, live.store.log(row.number), match, log)
        if found == "earlier":
            return _Finding("known", row.number)
        if found == "later" and row.number != live.settings.live:
            return _Finding("updated", row.number)
        if found == "later" or is_same_game:
            return _Finding("differs", row.number)
    return _Finding("added")


def _find_by_play(live: Live, match: Match) -> _Finding:
    """For a file with no date. Only games with the same totals are played through."""
    totals = [player.total for player in match.ruling.sheet.game.players]
    for game in live.summaries():
        if [tally.total for tally in game.summary.players] == totals:
            with suppress(Refused):
                if positions(live.load(game.number)) == positions(match):
                    return _Finding("known", game.number)
    return _Finding("added")
