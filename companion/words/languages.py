"""The languages: English, and one for each gettext catalogue in `catalogues/`."""

import re
from dataclasses import is_dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import Any

from babel import Locale
from babel.lists import format_list
from babel.messages import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po
from babel.numbers import format_decimal, format_percent

from companion.text import Text, Wording

CATALOGUES = Path(__file__).parent / "catalogues"
ENGLISH = "en"
PSEUDO = "en-XA"  # English with longer, accented words, to find what is untranslated or has no room
CODES = (ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po")))
PAGE = "page"  # the comment on a message that the page's scripts use
_EVERY_PLURAL = range(200)  # counts among which each of a language's plural forms occurs
# The formats of numbers that a sentence may use: Python's, with Babel's pattern or decimal places for each.
_NUMBERS = {",": "#,##0", ",.0f": "#,##0", "+,": "+#,##0;-#,##0"}
_PERCENTAGES = {".0%": 2, ".1%": 3}
_USUAL_BUSTS = {"Bust": Text("Bust"), "bust": Text("bust")}
_LONGER = str.maketrans({"a": "áá", "e": "éé", "i": "í", "o": "óó", "u": "ú", "y": "ý"})


class Language(Wording):
    def __init__(self, code: str, catalogue: Catalog) -> None:
        self.code = code
        self._catalogue = catalogue
        self._locale = Locale.parse(code.removesuffix("-XA"), sep="-")
        compiled = BytesIO()
        write_mo(compiled, catalogue)
        self._messages: NullTranslations = GNUTranslations(BytesIO(compiled.getvalue()))

    def say(self, text: Text) -> str:
        values = dict(text.values)
        if values.get("bust") in _USUAL_BUSTS:  # any other word for it is the table's own choice
            values["bust"] = _USUAL_BUSTS[values["bust"]]
        if text.plural:
            wording = self._messages.ngettext(text.wording, text.plural, values["count"])
        elif text.wording:
            wording = self._messages.gettext(text.wording)
        else:
            wording = ""  # gettext would answer with the catalogue's header
        return self.format(wording, **values)

    def translated(self, view: Any) -> Any:
        """A copy of what is to be sent as JSON, with every `Text` in this language."""
        if self.code == ENGLISH:
            return view
        if is_dataclass(view):
            return self.translated(vars(view))
        if isinstance(view, dict):
            return {key: self.translated(value) for key, value in view.items()}
        if isinstance(view, list | tuple):
            return [self.translated(value) for value in view]
        return self.say(view) if isinstance(view, Text) else view

    def for_the_page(self) -> dict[str, str | dict[str, str]]:
        """The scripts' messages. A plural has a form for each category of the browser's `PluralRules`."""
        counts = {self._locale.plural_form(count): count for count in _EVERY_PLURAL}
        found: dict[str, str | dict[str, str]] = {}
        for message in self._catalogue:
            if PAGE not in message.auto_comments:
                continue
            if isinstance(message.id, str):
                found[message.id] = self._messages.gettext(message.id)
            else:
                one, many = message.id
                found[one] = {kind: self._messages.ngettext(one, many, n) for kind, n in counts.items()}
        return found

    def list_of(self, parts: list[str], kind: str) -> str:
        if self.code == ENGLISH:
            return super().list_of(parts, kind)
        return format_list(parts, "standard" if kind == "and" else "or", self._locale)

    def plain(self, value: Any, format_spec: str) -> str:
        said = str(value) if isinstance(value, Exception) else value
        if isinstance(said, Text):
            return self.say(said)
        if format_spec in _PERCENTAGES:
            share = round(value, _PERCENTAGES[format_spec])
            return format_percent(share, locale=self._locale, decimal_quantization=False)
        if format_spec:
            return format_decimal(said, _NUMBERS[format_spec], self._locale)
        return format(said)


@cache
def language(code: str) -> Language:
    """One of `CODES`, or `PSEUDO`. Its catalogue is read when a screen first asks for it."""
    if code == PSEUDO:
        return Language(code, _pseudo(read_catalogue(CODES[1])))
    return Language(code, Catalog() if code == ENGLISH else read_catalogue(code))


@cache
def language_names() -> dict[str, str]:
    """By code, each in its own words."""
    return {code: str(Locale.parse(code, sep="-").display_name).title() for code in CODES}


def read_catalogue(code: str) -> Catalog:
    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file)


def _pseudo(any_other: Catalog) -> Catalog:
    """Only the English is taken from `any_other`, since every catalogue lists every message."""

    def longer(wording: str) -> str:
        return re.sub(r"({.*?})|[^{]+", lambda part: part[1] or part[0].translate(_LONGER), wording)

    catalogue = Catalog(ENGLISH)
    for message in any_other:
        if wording := message.id:
            said = longer(wording) if isinstance(wording, str) else tuple(map(longer, wording))
            catalogue.add(wording, said, auto_comments=message.auto_comments)
    return catalogue
