"""Checks of what people type, each with a message that names the cause and the near miss."""

import difflib
import json
import re
import unicodedata
from collections.abc import Iterable

from companion.rules._options import MAX_POINTS, STEP, Option
from companion.words import say

MAX_NAME = 60
MAX_DICE = 24  # well above ten, so that too many dice are first told how many were due


class RulesError(ValueError):
    """House rules, players or a move that make no sense as written."""


def shown(value: object) -> str:
    """A value as it would stand in a file, cut short enough for a one-line message."""
    try:
        text = json.dumps(value, default=repr)
    except (RecursionError, TypeError, ValueError):
        text = "that"
    return text if len(text) <= 40 else text[:39] + "…"


def near_miss(word: object, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A sentence to add to a message, which suggests the known word that was probably meant; or ""."""
    close = difflib.get_close_matches(str(word)[:60].lower(), list(known), 1, cutoff)
    return f' Did you mean "{close[0]}"?' if close else ""


def checked_word(what: str, value: object) -> str:
    """A name or word with its spaces tidied."""
    if not isinstance(value, str):
        raise RulesError(f"{what} must be text, not {shown(value)}.")
    word = unicodedata.normalize("NFC", " ".join(value.split()))
    if not 0 < len(word) <= MAX_NAME:
        raise RulesError(say("invalid.length", what=what, most=MAX_NAME, n=len(word)))
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in word):
        raise RulesError(say("invalid.character", what=what))
    return word


def checked_name(value: object) -> str:
    return checked_word(say("what.name"), value)


def checked_number(what: str, value: object, low: int, high: int, step: int = 1) -> int:
    if type(value) is not int:
        raise RulesError(say("invalid.number", what=what, n=shown(value), hint=_number_hint(value)))
    if not low <= value <= high:
        raise RulesError(say("invalid.range", what=what, low=low, high=high, n=shown(value)))
    if value % step:
        nearest = (value + step // 2) // step * step
        raise RulesError(say("invalid.step", what=what, step=step, n=value, near=nearest))
    return value


def _number_hint(value: object) -> str:
    """What may have been meant by something that is not a whole number, such as "1,000" or false."""
    if value is False or value is None:
        return " 0 turns it off."
    digits = re.fullmatch(r"(\d{1,9})(\.0)?", shown(value).strip('" ').replace(",", ""))
    return say("invalid.digits", digits=digits[1]) if digits else ""


def checked_points(what: str, value: object, low: int = 0) -> int:
    return checked_number(what, value, low, MAX_POINTS, STEP)


def checked_score(value: object) -> int:
    return checked_points(say("what.score"), value)


def checked_dice(value: object) -> tuple[int, ...]:
    """Faces from a list, or from text such as "1 5 6", "1,5,6" or "156"."""
    if isinstance(value, str):
        signs = re.sub(r"[\s,;.+/\-–()\[\]\ufeff]", "", unicodedata.normalize("NFKC", value))
        value = [int(sign) if sign in "0123456789" else sign for sign in signs[: MAX_DICE + 1]]
    if not isinstance(value, (list, tuple)):
        raise RulesError(f"Dice must be a list of faces such as [1, 5, 6], not {shown(value)}.")
    if len(value) > MAX_DICE:
        raise RulesError(say("invalid.dice", max_dice=MAX_DICE))
    for face in value:
        if type(face) is not int or not 1 <= face <= 6:
            raise RulesError(say("invalid.face", face=shown(face)))
    return tuple(value)


def checked_option(option: Option, value: object) -> object:
    """The value of a house rule as `Rules` holds it."""
    what = f'The rule "{option.key}"'
    match option.kind:
        case "points" | "count":
            return checked_number(what, value, *option.limits)
        case "word":
            return checked_word(what, value)
        case "switch":
            return _checked_switch(what, value)
        case "choice":
            return _checked_choice(what, value, option.choices)
        case "multiples" | "flat":
            return _checked_for_alike(what, value, option)


def _checked_for_alike(what: str, value: object, option: Option) -> tuple[int, ...]:
    if not isinstance(value, list | tuple) or len(value) not in (0, 3):
        raise RulesError(
            f"{what} must be [] or three numbers, for four, five and six alike, not {shown(value)}."
            f" Did you mean {shown(option.choices[1])}?"
        )
    return tuple(checked_number(what, number, *option.limits) for number in value)


def _checked_switch(what: str, value: object) -> bool:
    if isinstance(value, bool):
        return value
    word = shown(value).strip('"').lower()
    hint = ""
    if word in ("true", "yes", "on", "1"):
        hint = " Did you mean true?"
    elif word in ("false", "no", "off", "0"):
        hint = " Did you mean false?"
    raise RulesError(f"{what} must be true or false, not {shown(value)}.{hint}")


def _checked_choice(what: str, value: object, choices: tuple[object, ...]) -> object:
    tidy = value.strip().lower() if isinstance(value, str) else value
    if type(tidy) is type(choices[0]) and tidy in choices:
        return tidy
    listed = ", ".join(map(shown, choices[:-1])) + f" or {shown(choices[-1])}"
    hint = near_miss(shown(value).strip('"'), (choice for choice in choices if isinstance(choice, str)))
    raise RulesError(f"{what} must be {listed}, not {shown(value)}.{hint}")
