"""A move as JSON, in a game file or a stored game's log."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from companion.rules._checks import RulesError, checked_dice, checked_number, near_miss, shown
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

_Written = dict[str, Any]  # a move as it comes in; `play` checks whatever is not checked here

# How to read each kind of move, by the key that names it.
_READERS: dict[str, Callable[[_Written], Move]] = {
    "roll": lambda data: Roll(odd=_odd_face(data), dice=checked_dice(data["roll"])),
    "keep": lambda data: Keep(odd=_odd_face(data), dice=checked_dice(data["keep"])),
    "bank": lambda data: _if_true(data, "bank", Bank()),
    "score": lambda data: _score(data),
    "skip": lambda data: _if_true(data, "skip", Skip()),
    "join": lambda data: Join(data["join"]),
    "leave": lambda data: Leave(data["leave"]),
    "rename": lambda data: Rename(data["rename"], data.get("name", "")),
    "seats": lambda data: Reseat(_order(data, "seats")),
    "next_seats": lambda data: ReseatNextRound(_order(data, "next_seats")),
    "adjust": lambda data: Adjust(data["adjust"], data.get("points", "")),
    "open": lambda data: Open(data["open"]),
    "end": lambda data: End(data["end"]),
}


def move_from_dict(data: object) -> Move:
    """Raises `RulesError`. Keys that it does not know are ignored."""
    if not isinstance(data, dict):
        raise _no_move(data)
    kinds = [key for key in data if key in _READERS]
    if not kinds:
        hints = (near_miss(key, _READERS) for key in data)
        raise _no_move(data, next((hint for hint in hints if hint), ""))
    if len(kinds) > 1:
        raise _no_move(data)
    move = _READERS[kinds[0]](data)
    return replace(move, player=data["player"]) if "player" in data else move


def _no_move(data: object, hint: str = "") -> RulesError:
    return RulesError(f'A move is one of "roll", "keep" or "bank", not {shown(data)}.{hint}')


def _odd_face(data: _Written) -> int | None:
    return None if data.get("odd") is None else checked_number("The odd die", data["odd"], 1, 6)


def _if_true(data: _Written, key: str, move: Move) -> Move:
    if data[key] is not True:
        raise RulesError(f'"{key}" must be true, not {shown(data[key])}.')
    return move


def _score(data: _Written) -> Score:
    return Score(
        data["score"],
        left=data.get("left", 0),
        rolled_on=_flag(data, "rolled_on"),
        stands=_flag(data, "stands"),
        odd_left=_flag(data, "odd_left") if "odd_left" in data else None,
    )


def _flag(data: _Written, key: str) -> bool:
    value = data.get(key, False)
    if not isinstance(value, bool):
        raise RulesError(f'"{key}" must be true or false, not {shown(value)}.')
    return value


def _order(data: _Written, key: str) -> tuple[int, ...]:
    if not isinstance(data[key], list):
        raise RulesError(f'"{key}" must be a list of player numbers, not {shown(data[key])}.')
    return tuple(data[key])


def move_to_dict(move: Move) -> dict[str, object]:
    """Keys that have their default value are not written."""
    keys = _own_keys(move) | {"player": move.player}
    return {key: value for key, value in keys.items() if value is not None}


def _own_keys(move: Move) -> dict[str, object]:
    match move:
        case Roll():
            return {"roll": list(move.dice), "odd": move.odd}
        case Keep():
            return {"keep": list(move.dice), "odd": move.odd}
        case Bank():
            return {"bank": True}
        case Score():
            options = {"left": move.left, "rolled_on": move.rolled_on, "stands": move.stands}
            chosen = {key: value for key, value in options.items() if value}
            return {"score": move.points, **chosen, "odd_left": move.odd_left}
        case Skip():
            return {"skip": True}
        case Join():
            return {"join": move.name}
        case Leave():
            return {"leave": move.who}
        case Rename():
            return {"rename": move.who, "name": move.name}
        case Reseat():
            return {"seats": list(move.seats)}
        case ReseatNextRound():
            return {"next_seats": list(move.seats)}
        case Adjust():
            return {"adjust": move.who, "points": move.points}
        case Open():
            return {"open": move.who}
        case End():
            return {"end": move.when}
    raise RulesError(f"{shown(move)} is not a move.")
