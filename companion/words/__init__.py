"""What players read and hear. Logic gives a code and values, and each screen's language says it."""

from companion.text import Text
from companion.words.camera import PICTURE_ADVICE
from companion.words.english import MESSAGES
from companion.words.languages import CODES, ENGLISH, PSEUDO, Language, language, language_names

__all__ = ["CODES", "ENGLISH", "PICTURE_ADVICE", "PSEUDO", "Language", "language", "language_names", "say"]


def say(code: str, /, **values: object) -> Text:
    return Text(MESSAGES[code], **values)
