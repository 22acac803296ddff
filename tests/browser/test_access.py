"""Everyone can see it and use it: axe, the size of targets, and layouts that need no scrolling."""

import pytest
from playwright.sync_api import expect

from tests.kit.screens import PHONE, TABLET, TELEVISION, UPRIGHT, by_name
from tests.kit.tabletop import observation

NAMES = ["Gran", "Great-uncle from abroad", "W" * 20, *"DEFGHIJKL"]
# Those of the chosen parts that are off the screen, or under something else.
HIDDEN = """(selector) => [...document.querySelectorAll(selector)].filter((part) => {
  const box = part.getBoundingClientRect();
  if (!box.width || !box.height) return false;
  const onTop = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return box.left < 0 || box.right > innerWidth || box.bottom > innerHeight || !part.contains(onTop);
}).map((part) => part.className)"""

OVERFLOWING = """(selector) => [...document.querySelectorAll(selector)].filter((part) =>
  part.scrollWidth > part.clientWidth + 4 || part.scrollHeight > part.clientHeight + 4
).map((part) => part.className)"""


@pytest.mark.parametrize(("scheme", "size"), [("light", TABLET), ("dark", PHONE)])
def test_every_screen_and_dialog(scheme, size, own_server, open_screen, check):
    own_server.tap("start", players=NAMES[:3], rules={"opening": 500})
    for points in (500, 600, 0):
        own_server.tap("score", points=points, left=2)
    for dice in ("1 5 6 6 3 4", "1 5 2 2 3"):
        own_server.tap("throw", dice=dice)
    tablet = open_screen(own_server.table_url, size)
    tablet.has_dice([1, 5, 2, 2, 3])
    check(tablet, scheme)
    for taps in (
        ["Menu"],
        ["Menu", "End the game"],
        ["Rules card"],
        ["Throw 3 dice"],
        ["Not right?"],
        ["Not right?", "Type this turn’s score"],
        ["Correct the 1"],
        ["Menu", "Players and coach"],
        ["Menu", "Players and coach", "Gran"],
    ):
        tablet.tap(*taps)
        check(tablet, scheme)
        tablet.page.keyboard.press("Escape")
    own_server.parts.table.see(observation("1234566"))
    expect(tablet.page.locator(".question")).to_be_visible()
    check(tablet, scheme)

    own_server.post("/_/camera/choose", {"name": "demo"})
    own_server.wait_for(lambda _: own_server.get("/_/camera/preview.jpg").status == 200)
    for route, ready in (
        ("new", "summary"),
        ("games", "main li"),
        ("statistics", "dl"),
        ("share", ".code"),
        ("camera", ".preview"),
        ("sheet", ".turn-score"),
    ):
        tablet.page.goto(f"{by_name(own_server.origin)}/#/{route}")
        expect(tablet.page.locator(ready).first).to_be_visible()
        if route == "new":
            tablet.tap("Add a computer")
            check(tablet, scheme)
            tablet.tap("Done")
            for folded in tablet.page.locator("summary").all():
                folded.click()
        check(tablet, scheme)
    tablet.page.locator(".turn-score").last.click()
    check(tablet, scheme)

    for url, ready in ((own_server.watch_url, ".question"), (own_server.origin, "form")):
        other = open_screen(url, size)
        expect(other.page.locator(ready)).to_be_visible()
        check(other, scheme)
    own_server.post("/_/camera/choose", {"name": "none"})
    tablet.page.goto(by_name(own_server.origin))
    for points, ready in ((1000, ".pad"), (10000, ".podium")):
        own_server.tap("score", points=points)
        expect(tablet.page.locator(ready)).to_be_visible()
        check(tablet, scheme)
    tablet.page.goto(by_name(own_server.origin) + "/print")
    expect(tablet.page.locator(".paper")).to_be_visible()
    check(tablet, scheme)


def test_nothing_is_cut_with_long_names_notes_and_the_coach(game, server):
    tablet = game(NAMES[:6], three_busts=500)
    for points in (1200, 2050, 0, 0, 0, 0):
        server.tap("score", points=points)
    server.tap("coach", player=0, level="odds")
    server.tap("throw", dice="1 1 1 5 5 2")
    tablet.shows(".keep >> nth=0", "risk")
    tablet.shows(".note >> nth=2", "Needs 1,000 to go down · Bust")
    for size in (TABLET, (390, 844), (844, 390), (320, 640)):
        tablet.resize(size)
        assert tablet.page.evaluate(HIDDEN, ".face, .keep, .note, .choice, .top-bar > :not(.redo)") == [], (
            size
        )
        assert tablet.page.evaluate(OVERFLOWING, ".plate, .keep, .note, .choice, .camera-state") == [], size


@pytest.mark.parametrize("count", [2, 4, 8, 12])
def test_every_total_the_dice_and_the_buttons_are_in_view(count, game, server, open_screen):
    tablet = game(NAMES[:count], opening=0, target=15000)
    television = open_screen(server.watch_url, TELEVISION)
    server.tap("score", points=12350)
    for dice in ("1 5 6 6 3 4", "1 5 2 2 3"):
        server.tap("throw", dice=dice)
    for screen, sizes in ((tablet, (TABLET, UPRIGHT, (1024, 700), PHONE)), (television, (TELEVISION, PHONE))):
        screen.has_dice([1, 5, 2, 2, 3])
        for size in sizes:
            screen.resize(size)
            hidden = screen.page.evaluate(
                HIDDEN, ".total, .progress, .face, .at-stake, .roll-on, .bank, .top-bar > :not(.redo)"
            )
            assert hidden == [], size


def test_a_televisions_sheet_follows_the_game_and_keeps_its_totals(server, open_screen):
    server.tap("start", players=NAMES[:5], rules={"opening": 0})
    television = open_screen(server.watch_url + "#/sheet", TELEVISION)
    expect(television.page.locator(".sheet")).to_be_visible()
    for _ in range(40):
        server.tap("score", points=100)
    expect(television.page.locator(".turn-score")).to_have_count(40)
    assert television.page.evaluate(HIDDEN, "tfoot td, tbody tr:last-child .turn-score") == []


def test_a_televisions_sheet_shows_twelve_players_and_stays_where_it_was_scrolled(server, open_screen):
    server.tap("start", players=NAMES, rules={"opening": 0})
    for _ in range(3 * len(NAMES) + 1):
        server.tap("score", points=100)
    television = open_screen(server.watch_url + "#/sheet", TELEVISION)
    expect(television.page.locator("tfoot td")).to_have_count(12)
    assert television.page.evaluate(HIDDEN, "thead th, tfoot td") == []
    turns = television.page.locator(".scrolls")
    television.resize((1920, 400))  # so that these few rounds need scrolling
    turns.evaluate("(list) => new Promise((done) => { list.onscroll = done; list.scrollTop = 20; })")
    server.tap("score", points=250)
    television.shows("tfoot", "550")
    assert turns.evaluate("(list) => list.scrollTop") == 20


@pytest.mark.parametrize(("locale", "size"), [("de", (390, 844)), ("fr", (1024, 768)), ("en", TABLET)])
def test_the_name_and_the_stake_stay_in_view_under_a_question_and_a_notice(locale, size, server, open_screen):
    server.tap("start", players=NAMES[:4], rules={"opening": 0})
    server.tap("throw", dice="1 5 6 6 3 4")
    server.parts.table.see(observation("1123466"))
    server.parts.table.gap("The camera was lost for a while.")
    screen = open_screen(server.table_url, size, locale=locale)
    expect(screen.page.locator(".confirmation")).to_be_attached()
    screen.page.locator(".question button").last.scroll_into_view_if_needed()
    assert (
        screen.page.evaluate(HIDDEN, ".turn h1, .at-stake, .question .row > button:last-child, .bank") == []
    )
    assert screen.page.locator(".turn").bounding_box()["y"] > 0


def test_a_phone_cuts_no_names_and_keeps_who_starts_on_the_screen(game, server):
    names = ["Grandma", "Grandpa", "Little One", NAMES[1]]
    phone = game(names, opening=0, target=20000)
    phone.resize((390, 844))
    assert phone.page.evaluate(HIDDEN, ".starter button") == []
    for _ in names[:3]:
        server.tap("score", points=12350, left=2)
    server.tap("roll_on")
    phone.shows(".roll-on", f"{NAMES[1]} rolls on")
    assert phone.page.evaluate(OVERFLOWING, ".name, .roll-on, .roll-on *") == []
    phone.tap("Menu", "Score sheet")
    expect(phone.page.locator("thead bdi")).to_have_text(names)
    assert phone.page.evaluate(OVERFLOWING, "thead bdi") == []


def test_with_reduced_motion_nothing_travels(game):
    tablet = game()
    tablet.page.emulate_media(reduced_motion="reduce")
    tablet.throw("1 1 1 2 3 4")
    tablet.play("Bank 1,000")
    places = tablet.page.locator(".moment").evaluate("""(moment) => [0, 100, 700].map((time) => {
        for (const animation of document.getAnimations()) animation.currentTime = time;
        return [...moment.querySelectorAll("b, i")].map((part) => part.getBoundingClientRect()).map(
            (box) => [Math.round(box.x + box.width / 2), Math.round(box.y + box.height / 2)]);
    })""")
    assert places[0] == places[1] == places[2]
