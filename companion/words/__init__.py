"""What players read and hear. Logic gives a code and values, and each screen's language says it."""

from companion.text import Text
from companion.words import camera, coach, house_rules, server, table
from companion.words.languages import CODES, ENGLISH, PSEUDO, Language, language, language_names

__all__ = ["CODES", "ENGLISH", "PSEUDO", "Language", "language", "language_names", "say"]

# The English by code, which is what the catalogues translate. A pair is a singular and its plural.
MESSAGES = table.MESSAGES | house_rules.MESSAGES | coach.MESSAGES | camera.MESSAGES | server.MESSAGES


def say(code: str, /, **values: object) -> Text:
    wording = MESSAGES[code]
    return Text(wording, **values) if isinstance(wording, str) else Text(*wording, **values)
