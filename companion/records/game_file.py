"""A game into a game file, and out of one."""

import json
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from companion.records.computers import Computers, computers_key
from companion.records.schema import LATEST_DATE
from companion.referee import Line, LineDie, Piece, Ruling, SeenDie, Sheet, Sighting, Tap
from companion.rules import GameFileError, Keep, Roll
from companion.rules.internal import TAKES_NO_TURN, in_turn, opened, played, shown, turn_of, written


def from_game_file(text: bytes) -> Ruling:
    """Each move is a statement, since a file holds nothing else. Raises `GameFileError`."""
    start, moves = opened(text)
    game, throws, evidence, lines = start, 0, list[Piece](), list[Line]()
    for index, (move, after) in enumerate(played(start, moves)):
        begins_turn = not in_turn(game) and not isinstance(move, TAKES_NO_TURN)
        if begins_turn or not isinstance(move, TAKES_NO_TURN):
            move = replace(move, player=turn_of(game, move.player).player if begins_turn else None)
        if isinstance(move, Roll):
            throws += 1
            dice = typed_dice(tuple(move.dice), move.odd)
            evidence.append(
                Sighting(id=throws, dice=dice, is_throw=True, by=move.player, begins_turn=begins_turn)
            )
            lines.append(Line(throws, move, tuple(LineDie(die.face, die.key, die.odd) for die in dice)))
        else:
            evidence.append(Tap(id=-1 - index, move=move, throw=throws if isinstance(move, Keep) else None))
            lines.append(Line(-1 - index, move))
        game = after
    return Ruling(tuple(evidence), Sheet(start).with_lines(lines), settled=len(evidence))


def typed_dice(faces: tuple[int, ...], odd: int | None) -> tuple[SeenDie, ...]:
    odd_place = None if odd is None else faces.index(odd)
    return tuple(SeenDie(-1 - place, face, odd=place == odd_place) for place, face in enumerate(faces))


def started_in(text: bytes) -> float | None:
    """From a game file that is known to open. A time with no zone is local. Raises `GameFileError`."""
    if (date := json.loads(text).get("started")) is None:
        return None
    with suppress(TypeError, ValueError, OverflowError, OSError):
        if 0 <= (started := datetime.fromisoformat(date).timestamp()) <= LATEST_DATE:
            return started
    raise GameFileError(
        f'"started" must be a date such as "2025-12-31" or "2025-12-31T19:30", not {shown(date)}.'
    )


def as_game_file(
    sheet: Sheet, computers: Computers | None = None, started: float | None = None, **more: object
) -> str:
    """`more` are further keys for the file's head."""
    start, moves = sheet.games[0], (line.move for line in sheet.lines if line.move)
    date = {"started": datetime.fromtimestamp(started, UTC).isoformat()} if started else {}
    return written(
        start, moves, **date, **computers_key(start, computers or {}), **_guessed_key(sheet), **more
    )


def _guessed_key(sheet: Sheet) -> dict[str, object]:
    """The faces that nobody saw, by the number of their move. A file with none has no such key."""
    lines = (line for line in sheet.lines if line.move)
    guessed = [
        {"move": number, "dice": [die.face for die in line.dice if die.key is None]}
        for number, line in enumerate(lines)
        if line.has_stand_in
    ]
    return {"guessed": guessed} if guessed else {}
