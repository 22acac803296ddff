"""Games that come from a game file or a backup. They join the past games, and the live game is left alone."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal, get_args

from typing_extensions import TypedDict

from companion.records import (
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
    computers_in,
    computers_key,
    entry_text,
    from_game_file,
    is_database,
    started_in,
    summary,
)
from companion.rules import Game
from companion.rules.internal import written
from companion.table.live import Live
from companion.text import listed
from companion.words import say

# updated: it was here, but damaged or not so far on. differs: it is here, with other moves.
Outcome = Literal["added", "updated", "known", "differs", "damaged"]
_SAME_TIME = 1e-5  # seconds; a file gives the date to the microsecond


class Imported(TypedDict):
    game: int | None  # its number here, if there was only one
    text: str


class GameFile:
    """Read and played through, which is slow and needs no lock. Raises `GameFileError` or `Refused`."""

    def __init__(self, data: bytes) -> None:
        if is_database(data):
            raise Refused(say("refused.is_backup"))
        ruling = from_game_file(data)
        _check_names([player.name for player in ruling.sheet.game.players])
        start, computers, self.started = ruling.sheet.games[0], computers_in(data), started_in(data)
        self.head = written(start, (), **computers_key(start, computers))
        self.match = Match(0, start, computers=computers)
        self.log: list[str] = []
        if ruling.evidence:
            entry = self.match.change_to(ruling, Label("import"))
            self.log.append(entry_text(entry))
            self.match.apply(entry)


def import_file(live: Live, file: GameFile) -> Imported:
    started = live.clock() if file.started is None else file.started
    if file.started is None:
        found = _find_by_play(live, file.match)
    else:
        found = _find(live, live.store.games(), started, file.match)
    outcome, number = found or ("added", None)
    if outcome in ("added", "updated"):
        row = GameRow(0, started, file.head, summary(file.match).model_dump_json(), None)
        with live.writing(changes_game=False):
            number = _put(live, number, row, file.log)
    return {"game": number, "text": say(f"import.{outcome}")}


def restore(live: Live, backup: Path) -> Imported:
    """Adds what is missing here. The file may be migrated, so it must be a copy."""
    counts, ours = Counter[Outcome](), live.store.games()
    with closing(_opened(backup)) as store, live.writing(changes_game=False) as settings:
        games, theirs = Games(store), Settings()
        with suppress(ValueError):
            theirs = Settings.model_validate_json(store.settings())
        settings.take_over(theirs)
        for row in reversed(store.games()):
            try:
                counts[_restore_game(live, ours, store, games, row, row.number == theirs.live)] += 1
            except Damaged:
                counts["damaged"] += 1
    parts = [say(f"restore.{each}", count=counts[each]) for each in get_args(Outcome) if counts[each]]
    return {"game": None, "text": say("restore.done", parts=listed(parts)) if parts else say("restore.empty")}


def _check_names(names: list[str]) -> None:
    """Scores are called and remembered by name, so two alike would be confused."""
    folded = [name.casefold() for name in names]
    for name in names:
        if folded.count(name.casefold()) > 1:
            raise Refused(say("refused.same_name", name=name))


def _opened(backup: Path) -> Store:
    with backup.open("rb") as file:
        if not is_database(file.read(100)):
            raise Refused(say("refused.no_backup"))
    try:
        store = Store(backup)
    except NewerFormat:
        raise Refused(say("refused.newer_backup")) from None
    except StorageError:
        raise Refused(say("refused.damaged_backup")) from None
    if not store.has_our_tables():
        store.close()
        raise Refused(say("refused.no_backup"))
    return store


def _restore_game(
    live: Live, ours: list[GameRow], store: Store, games: Games, row: GameRow, was_live: bool
) -> Outcome:
    """Only a game that may be here already is played through, since that is slow."""
    log, twins = store.log(row.number), list(_started_at(ours, row.started))
    if any(twin.start == row.start and live.store.log(twin.number) == log for twin in twins):
        return "known"
    outcome, number = (twins and _find(live, twins, row.started, games.load(row))) or ("added", None)
    if outcome in ("added", "updated"):
        found = games.summary(row._replace(summary=None) if was_live else row)  # format 1 left it stale
        if found is None:
            return "damaged"
        _put(live, number, row._replace(summary=found.model_dump_json()), log)
    return outcome


def _started_at(rows: Sequence[GameRow], started: float) -> Iterator[GameRow]:
    return (row for row in rows if abs(row.started - started) < _SAME_TIME)


def _find(
    live: Live, rows: Sequence[GameRow], started: float, match: Match
) -> tuple[Outcome, int | None] | None:
    # A fraction of a second comes from a table's clock, and marks one game. A date that was typed may not.
    is_unique, theirs = started % 1 != 0, _positions(match)
    for row in _started_at(rows, started):
        try:
            ours = _positions(live.load(row.number))
        except Refused:
            if is_unique:
                return "updated", row.number
            continue
        if ours[: len(theirs)] == theirs:
            return "known", row.number
        if theirs[: len(ours)] == ours:
            return "differs" if row.number == live.settings.live else "updated", row.number
        if is_unique:
            return "differs", row.number
    return None


def _find_by_play(live: Live, match: Match) -> tuple[Outcome, int | None] | None:
    """For a file with no date. Only games with the same totals are played through."""
    totals = [player.total for player in match.ruling.sheet.game.players]
    for number, _, stored in live.summaries():
        if [tally.total for tally in stored.players] == totals:
            with suppress(Refused):
                if _positions(live.load(number)) == _positions(match):
                    return "known", number
    return None


def _positions(match: Match) -> list[Game]:
    """The game at its start and after each move, however the moves came to be written."""
    sheet = match.ruling.sheet
    return [sheet.games[0], *(sheet.games[n + 1] for n, line in enumerate(sheet.lines) if line.move)]


def _put(live: Live, number: int | None, row: GameRow, log: list[str]) -> int:
    """As a new game, or in the place of one, whose players stay the people that they are here."""
    if old := number and live.store.game(number):
        row = row._replace(summary=None, names=old.names) if old.names else row
        live.games.damaged.discard(old.number)
    return live.store.put_game(number, row, log)
