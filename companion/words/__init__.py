"""What players read and hear. Logic gives a code and values, and each screen's language says it.

Only the server translates, with `words.languages`. It is not imported here, so that `rules` needs no Babel.
"""

from companion.text import Text
from companion.words import camera, coach, errors, house_rules, records, referee, server, table

# The English by code, which is what the catalogues translate. A pair is a singular and its plural.
MESSAGES: dict[str, str | tuple[str, str]] = {
    code: wording
    for topic in (table, referee, records, house_rules, coach, errors, camera, server)
    for code, wording in topic.MESSAGES.items()
}


def say(code: str, /, **values: object) -> Text:
    wording = MESSAGES[code]
    return Text(wording, **values) if isinstance(wording, str) else Text(*wording, **values)
