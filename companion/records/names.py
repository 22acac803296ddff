"""What a name shows, and when two spellings are one name."""

import unicodedata
from functools import lru_cache

_JOINERS = "\u200c\u200d"  # Persian, the scripts of India, and emoji need them inside a word
_FLAG_TAGS = range(0xE0020, 0xE0080)  # they spell out a flag such as Scotland's
_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0"


def visible(name: str) -> str:
    """Without the characters that show nothing or turn text round. Empty if nothing is left to see."""
    words = ("".join(filter(_belongs, word)).strip(_JOINERS) for word in name.split())
    return unicodedata.normalize("NFC", " ".join(word for word in words if any(map(_shows, word))))


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Equal for names that differ only in capitals, or in what cannot be seen."""
    return "".join(letter for letter in visible(name) if letter not in _JOINERS).casefold()


def _belongs(letter: str) -> bool:
    is_format = unicodedata.category(letter) == "Cf" or letter in _BLANK_LETTERS
    return not is_format or letter in _JOINERS or ord(letter) in _FLAG_TAGS


def _shows(letter: str) -> bool:
    return unicodedata.category(letter) not in ("Cf", "Mn", "Me")
