"""A game as a file: its text in and out."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from companion.rules._checks import RulesError, near_miss, shown
from companion.rules._game import Game, IllegalMove, new_game
from companion.rules._house import Rules
from companion.rules._move_json import move_from_dict, move_to_dict
from companion.rules._moves import (
    Move,
)
from companion.rules._play import play
from companion.words import say

FORMAT = 1
MAX_BYTES = 8_000_000
MAX_MOVES = 50_000

# How well a computer plays. A file may name one for each player, under "computers".
Strength = Literal["easy", "sensible", "best"]

_KEYS = ("format", "players", "rules", "moves")


class GameFileError(ValueError):
    """A game file that cannot be played. `move` counts from 0, and is None if no move is at fault."""

    def __init__(self, message: str, move: int | None = None) -> None:
        super().__init__(message)
        self.move = move


def replay(text: bytes | str) -> Game:
    """The game at the end of a game file's text. Raises `GameFileError`."""
    game, moves = opened(text)
    for _, after in played(game, moves):
        game = after
    return game


def opened(text: bytes | str) -> tuple[Game, list[object]]:
    """The game before its first move, and the moves as written."""
    data = _parsed(text)
    missing = [key for key in _KEYS if key not in data]
    for key in data:
        # Later versions may add keys, but a misspelt "rules" must not quietly mean classic.
        if key not in _KEYS and (hint := near_miss(key, missing, cutoff=0.75)):
            raise GameFileError(f"A game file has no {shown(key)}.{hint}")
    for key in ("players", "moves"):
        if key not in data:
            raise GameFileError(f'The game file has no "{key}".')
    moves = data["moves"]
    if not isinstance(moves, list):
        raise GameFileError(f'"moves" must be a list, not {shown(moves)}.')
    if len(moves) > MAX_MOVES:
        raise GameFileError(say("file.moves", moves=len(moves), most=MAX_MOVES))
    rules = data.get("rules")
    try:
        return new_game(data["players"], Rules.from_dict({} if rules is None else rules)), moves
    except RulesError as error:
        raise GameFileError(str(error)) from None


def played(game: Game, moves: list[object]) -> Iterator[tuple[Move, Game]]:
    """Each move as written in a file, with the game after it."""
    for index, data in enumerate(moves):
        try:
            move = move_from_dict(data)
            game = play(game, move)
        except (RulesError, IllegalMove) as error:
            raise GameFileError(str(error), index) from None
        yield move, game


def written(start: Game, moves: Iterable[Move], **more: object) -> str:
    """A game file's text, one move a line, with `more` keys in its head."""
    names = [player.name for player in start.players]
    head = json.dumps({"format": FORMAT, "players": names, "rules": start.rules.to_dict(), **more})
    lines = ",\n".join("  " + json.dumps(move_to_dict(move)) for move in moves)
    return f'{head.removesuffix("}")},\n "moves": [\n{lines}\n]}}\n'


def _parsed(text: bytes | str) -> dict[str, Any]:
    """The file's JSON object, if its format is one that this version reads."""
    if len(text) > MAX_BYTES:
        raise GameFileError(say("file.size", most=MAX_BYTES // 10**6))
    try:
        data = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise GameFileError(say("file.json", msg=error.msg, where=where)) from None
    except UnicodeDecodeError:
        raise GameFileError(say("file.encoding")) from None
    except RecursionError:
        raise GameFileError(say("file.depth")) from None
    except ValueError:
        raise GameFileError("The file holds a number far too long for a game.") from None
    if not isinstance(data, dict):
        raise GameFileError('A game file is one JSON object, with "players" and "moves".')
    version = data.get("format", FORMAT)
    if type(version) is not int or version < 1:
        raise GameFileError(f'"format" must be {FORMAT}, not {shown(version)}.')
    if version > FORMAT:
        raise GameFileError(say("file.newer", n=shown(version)))
    return data


def _number(text: str) -> float:
    """Some tools write every number with a point, such as 500.0."""
    number = float(text)
    return int(number) if number.is_integer() else number
