"""The messages in the source. `python -m tests.catalogues it` starts or updates a language's catalogue."""

import ast
import re
import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from companion.words import MESSAGES
from companion.words.languages import CATALOGUES, CODES, PAGE, read_catalogue

ROOT = Path(__file__).parents[1]


def in_python():
    yield from MESSAGES.values()
    for path in sorted((ROOT / "companion").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) == "Text":
                forms = tuple(arg.value for arg in node.args if isinstance(arg, ast.Constant))
                if forms:
                    yield forms if len(forms) > 1 else forms[0]


def in_templates():
    for path in sorted((ROOT / "web/templates").glob("*.html")):
        yield from re.findall(r'\bt\("(.*?)"\)', path.read_text("utf-8"))


def in_scripts():
    for path in sorted((ROOT / "web/static/js").rglob("*.js")):
        source = path.read_text("utf-8")
        yield from (tagged(source, tag.end()) for tag in re.finditer(r"(?<![\w`/])t`", source))
        yield from re.findall(r'\bcounted\(\s*"(.*?)",\s*"(.*?)"', source)


def tagged(source, start):
    """The template that begins here, with its values numbered."""
    wording = ""
    values = 0
    depth = 0  # of braces, within a value
    for letter in source[start:]:
        if depth > 0:
            depth += {"{": 1, "}": -1}.get(letter, 0)
        elif letter == "`":
            break
        elif letter == "{":
            wording = f"{wording.removesuffix('$')}{{{values}}}"
            values += 1
            depth = 1
        else:
            wording += letter
    return wording


def needs_translating(message):
    """One that is all values does not, unless it has a mark that French spaces or Spanish opens."""
    return re.search(r"[\w!?:]", re.sub("{.*?}", "", "".join(message)))


def source_messages():
    """Whether the page's scripts use it, by message."""
    found = dict.fromkeys([*in_python(), *in_templates()], False) | dict.fromkeys(in_scripts(), True)
    return {message: on_page for message, on_page in found.items() if needs_translating(message)}


def update(code):
    before = read_catalogue(code) if code in CODES else Catalog(header_comment="# See docs/languages.md.")
    translations = {message.id: message.string for message in before}
    catalogue = Catalog(
        code.replace("-", "_"), header_comment=before.header_comment, project="10,000", fuzzy=False
    )
    catalogue.creation_date = before.creation_date  # or every run would change every file
    for message, on_page in source_messages().items():
        comments = [PAGE] if on_page else []
        catalogue.add(message, translations.get(message), auto_comments=comments).flags.clear()
    with (CATALOGUES / f"{code}.po").open("wb") as file:
        write_po(file, catalogue, width=0)


if __name__ == "__main__":
    for each in sys.argv[1:] or CODES[1:]:
        update(each)
