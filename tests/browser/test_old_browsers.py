"""Old televisions get a plain scoreboard, and anything older is told so."""

import re

import pytest
from playwright.sync_api import expect

from tests.kit.screens import TELEVISION
from tests.kit.serving import ROOT

STATIC = ROOT / "web" / "static"
BEFORE_92 = "delete Array.prototype.at; delete String.prototype.at;"
BEFORE_73 = BEFORE_92 + "delete Object.fromEntries;"
SCRIPT_AFTER_79 = (
    r"\?\.(?!\d)|\?\?|\|\|=|&&=|\.(at|replaceAll|findLast|toSorted|replaceChildren)\(|hasOwn\(|^await "
)
STYLE_AFTER_79 = (
    r":is\(|:has\(|:where\(|\binset:|-(inline|block):|aspect-ratio|\d[dsl]v[hw]|display: (inline-)?flex"
)


def modules(path):
    yield path
    for name in re.findall(r'from "(\.[^"]+)"', path.read_text("utf-8")):
        yield from modules((path.parent / name).resolve())


def test_the_plain_scoreboard_uses_nothing_that_chromium_79_lacks():
    found = set(modules(STATIC / "js" / "plain.js"))
    assert len(found) > 5
    for path in found:
        assert not re.search(SCRIPT_AFTER_79, path.read_text("utf-8"), re.MULTILINE), path.name
    assert not re.search(STYLE_AFTER_79, (STATIC / "css" / "plain.css").read_text("utf-8"))
    assert not re.search(r"=>|`|\b(let|const)\b", (STATIC / "js" / "too-old.js").read_text("utf-8"))


def test_an_old_television_follows_the_game(server, open_screen):
    server.tap("start", players=["A", "B"], rules={"opening": 0})
    television = open_screen(server.watch_url, TELEVISION, BEFORE_92)
    television.shows(".plain h1", "A")
    server.tap("score", points=1500)
    server.tap("throw", dice="1 5 6 6 3 4")
    expect(television.page.locator(".seats .total")).to_have_text(["1,500", "0"])
    expect(television.page.locator(".thrown circle")).to_have_count(25)
    television.shows(".stake", "150")
    television.shows("[aria-current=true]", "B")
    assert "undefined" not in television.page.inner_text("main")
    television.allow(".at is not a function")  # the whole page may have begun to draw


@pytest.mark.parametrize(
    ("link", "age"), [("watch_url", BEFORE_73), ("table_url", BEFORE_92)], ids=["73", "92"]
)
def test_a_browser_that_is_too_old_is_told_so(server, open_screen, link, age):
    screen = open_screen(getattr(server, link), script=age)
    expect(screen.page.get_by_role("heading", name="This browser is too old")).to_be_visible()
    screen.page.goto("about:blank")
    screen.allow("is not a function")
