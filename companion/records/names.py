"""What a name shows, and when two spellings are one name."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from itertools import count

from companion.rules.internal import MAX_NAME

_JOINERS = "\u200c\u200d"  # Persian, the scripts of India, and emoji need them inside a word
_FLAG_TAGS = range(0xE0020, 0xE0080)  # they spell out a flag such as Scotland's
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def visible(name: str) -> str:
    """Without the characters that show nothing or turn text round. Empty if nothing is left to see."""
    words = ("".join(filter(_belongs, word)).strip(_JOINERS) for word in name.split())
    return unicodedata.normalize("NFC", " ".join(word for word in words if any(map(_shows, word))))


@lru_cache(maxsize=1024)
def shown_name(name: str) -> str:
    """A name from a game's log or a file, where it may have nothing to see, as a person can be called."""
    return visible(name) or "?"


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for names that differ only in capitals, or in what cannot be seen."""
    return "".join(letter for letter in visible(name) if letter not in _JOINERS).casefold()


def free_name(name: str, taken: Iterable[str]) -> str:
    """`name`, or the first of "name 2", "name 3" and so on that is not taken."""
    keys = set(map(name_key, taken))
    if name_key(name) not in keys:
        return name
    numbered = (f"{name[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}" for number in count(2))
    return next(each for each in numbered if name_key(each) not in keys)


def _belongs(letter: str) -> bool:
    is_format = unicodedata.category(letter) == "Cf" or letter in _BLANK_LETTERS
    return not is_format or letter in _JOINERS or ord(letter) in _FLAG_TAGS


def _shows(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Mn", "Me")
