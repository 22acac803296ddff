"""A game as a file: its text in and out, and the standing that `companion replay` prints."""

import json
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from companion.rules._checks import RulesError, checked_dice, checked_number, near_miss, shown
from companion.rules._game import Game, IllegalMove, new_game
from companion.rules._house import Rules
from companion.rules._moves import (
    Adjust,
    Bank,
    End,
    Join,
    Keep,
    Leave,
    Move,
    Open,
    Rename,
    Reseat,
    ReseatNextRound,
    Roll,
    Score,
    Skip,
)
from companion.rules._play import play
from companion.words import say

FORMAT = 1
MAX_BYTES = 8_000_000
MAX_MOVES = 50_000

# How well a computer plays. A file may name one for each player, under "computers".
Strength = Literal["easy", "sensible", "best"]

_KEYS = ("format", "players", "rules", "moves")
_KINDS = (
    "roll",
    "keep",
    "bank",
    "score",
    "skip",
    "join",
    "leave",
    "rename",
    "seats",
    "next_seats",
    "adjust",
    "open",
    "end",
)


class GameFileError(ValueError):
    """A game file that cannot be played. `move` counts from 0, and is None if no move is at fault."""

    def __init__(self, message: str, move: int | None = None) -> None:
        super().__init__(message)
        self.move = move


def replay(text: bytes | str) -> Game:
    """The game at the end of a game file's text. Raises `GameFileError`."""
    game, moves = opened(text)
    for _, game in played(game, moves):  # noqa: B007, B020 - only the last is wanted
        pass
    return game


def opened(text: bytes | str) -> tuple[Game, list[Any]]:
    """The game before its first move, and the moves as written."""
    data = _parsed(text)
    for key in data:
        # Later versions may add keys, but a misspelt "rules" must not quietly mean classic.
        if key not in _KEYS and (hint := near_miss(key, (k for k in _KEYS if k not in data), 0.75)):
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


def played(game: Game, moves: list[Any]) -> Iterator[tuple[Move, Game]]:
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
    head = {"format": FORMAT, "players": [p.name for p in start.players], "rules": start.rules.to_dict()}
    lines = ",\n".join("  " + json.dumps(move_to_dict(move)) for move in moves)
    return f'{json.dumps(head | more)[:-1]},\n "moves": [\n{lines}\n]}}\n'


def standing(game: Game) -> dict[str, Any]:
    offer = game.roll_on
    return {
        "phase": game.phase,
        "player": game.player,
        "totals": [player.total for player in game.players],
        "open": [player.open for player in game.players],
        "turn_points": game.turn_points,
        "dice_to_roll": game.dice_to_roll,
        "can_bank": game.can_bank,
        "roll_on": offer and {"points": offer.points, "dice": offer.dice},
        "keeps": [_present(dice=list(keep.dice), points=keep.points, odd=keep.odd) for keep in game.keeps],
        "winner": game.winner,
    }


def move_from_dict(data: object) -> Move:
    kinds = [key for key in data if key in _KINDS] if isinstance(data, dict) else []
    if not isinstance(data, dict) or len(kinds) != 1:
        hints = (near_miss(key, _KINDS) for key in data) if isinstance(data, dict) and not kinds else ()
        hint = next(filter(None, hints), "")
        raise RulesError(f'A move is one of "roll", "keep" or "bank", not {shown(data)}.{hint}')
    kind, player = kinds[0], data.get("player")
    value = data[kind]
    if kind in ("roll", "keep"):
        odd = None if data.get("odd") is None else checked_number("The odd die", data["odd"], 1, 6)
        return (Roll if kind == "roll" else Keep)(checked_dice(value), odd, player=player)
    if kind in ("bank", "skip"):
        if value is not True:
            raise RulesError(f'"{kind}" must be true, not {shown(value)}.')
        return (Bank if kind == "bank" else Skip)(player=player)
    if kind == "score":
        rolled_on, stands = (_flag(data, key) for key in ("rolled_on", "stands"))
        odd_left = _flag(data, "odd_left") if "odd_left" in data else None
        return Score(value, data.get("left", 0), rolled_on, stands, odd_left, player=player)
    if kind in ("seats", "next_seats"):
        if not isinstance(value, list):
            raise RulesError(f'"{kind}" must be a list of player numbers, not {shown(value)}.')
        return (Reseat if kind == "seats" else ReseatNextRound)(tuple(value), player=player)
    if kind == "open":
        return Open(value, player=player)
    if kind == "end":
        return End(value, player=player)
    if kind == "adjust":
        return Adjust(value, data.get("points", ""), player=player)
    if kind == "rename":
        return Rename(value, data.get("name", ""), player=player)
    return (Join if kind == "join" else Leave)(value, player=player)


def move_to_dict(move: Move) -> dict[str, Any]:
    data: dict[str, Any]
    match move:
        case Roll():
            data = {"roll": list(move.dice), "odd": move.odd}
        case Keep():
            data = {"keep": list(move.dice), "odd": move.odd}
        case Score():
            more = {"left": move.left, "rolled_on": move.rolled_on, "stands": move.stands}
            data = {"score": move.points} | {key: value for key, value in more.items() if value}
            data["odd_left"] = move.odd_left
        case Join():
            data = {"join": move.name}
        case Leave():
            data = {"leave": move.who}
        case Rename():
            data = {"rename": move.who, "name": move.name}
        case Reseat():
            data = {"seats": list(move.seats)}
        case ReseatNextRound():
            data = {"next_seats": list(move.seats)}
        case Open():
            data = {"open": move.who}
        case End():
            data = {"end": move.when}
        case Adjust():
            data = {"adjust": move.who, "points": move.points}
        case _:
            data = {"bank" if isinstance(move, Bank) else "skip": True}
    return _present(**data, player=move.player)


def _parsed(text: bytes | str) -> dict[str, Any]:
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


def _flag(data: dict[str, Any], key: str) -> bool:
    value = data.get(key, False)
    if not isinstance(value, bool):
        raise RulesError(f'"{key}" must be true or false, not {shown(value)}.')
    return value


def _present(**keys: Any) -> dict[str, Any]:
    return {key: value for key, value in keys.items() if value is not None}
