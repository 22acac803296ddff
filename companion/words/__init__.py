"""What players read and hear. Logic gives a code and values, and each screen's language says it."""

from companion.text import Text
from companion.words import coach, house_rules, table
from companion.words.camera import PICTURE_ADVICE
from companion.words.languages import CODES, ENGLISH, PSEUDO, Language, language, language_names

__all__ = ["CODES", "ENGLISH", "PICTURE_ADVICE", "PSEUDO", "Language", "language", "language_names", "say"]

# The English by code, which is what the catalogues translate. A pair is a singular and its plural.
MESSAGES = table.MESSAGES | house_rules.MESSAGES | coach.MESSAGES


def say(code: str, /, **values: object) -> Text:
    wording = MESSAGES[code]
    return Text(wording, **values) if isinstance(wording, str) else Text(*wording, **values)
