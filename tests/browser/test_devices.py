"""Several screens at one table: pairing, watching, staying awake and a lost server."""

import pytest
from playwright.sync_api import expect

from tests.kit.screens import by_name
from tests.kit.serving import Server

MARKUP = "<img src=x onerror=f()>"


def test_pairing_by_code_and_its_reset(own_server, open_screen):
    tablet, guest = open_screen(own_server.table_url), open_screen(own_server.origin)
    tablet.tap("Menu", "More screens")
    code = tablet.page.locator(".code").last.inner_text()
    guest.fill("Code", "0")
    expect(guest.page.get_by_role("alert")).to_be_visible()
    guest.fill("Code", code)
    guest.shows("h1", "New game")

    tablet.tap("Reset pairing", "Send every other screen away")
    guest.shows("h1", "Join the table")
    expect(tablet.page.locator(".code").last).not_to_have_text(code)
    tablet.tap("Back")
    tablet.start("A")
    guest.allow("status of 403")
    for screen in (guest, tablet):
        screen.allow("status of 401")


def test_a_watcher_follows_the_game_and_has_no_controls(game, server, open_screen):
    game(opening=0)
    television = open_screen(server.watch_url)
    server.tap("throw", dice="1 5 6 6 3 4")
    television.shows(".roll-on", "B: roll on 150 with 4 dice?")
    expect(television.page.locator(".worth")).to_have_text(["100", "50", "4 left"])
    expect(television.page.locator(".choices-row b")).to_have_text(["Bank 150", "or Throw 4 dice"])
    state = server.snapshot()["state"]
    for key in ("Space", "b"):
        television.page.keyboard.press(key)
    expect(television.page.locator("main button, main img")).to_have_count(0)
    television.tap("Score sheet")
    expect(television.page.locator(".turn-score")).to_have_count(1)
    expect(television.page.locator("main button, main a")).to_have_count(0)
    assert server.snapshot()["state"] == state


def test_names_stay_text(game, server):
    tablet = game([MARKUP, "B"], opening=0)
    server.tap("score", points=100)
    for route in ("", "sheet", "games", "statistics", "new"):
        tablet.page.goto(f"{by_name(server.origin)}/#/{route}")
        tablet.shows("main", MARKUP)
        expect(tablet.page.locator("img[src=x]")).to_have_count(0)


def test_a_video_plays_to_keep_the_screen_on_only_during_a_game(game, server):
    spy = (
        "for (const verb of ['play', 'pause']) HTMLMediaElement.prototype[verb] = () => (window.did = verb);"
    )
    tablet = game(script=spy)
    assert tablet.page.evaluate("did") == "play"
    assert server.get("/static/awake.mp4").headers["Content-Type"] == "video/mp4"
    server.tap("score", points=10000)
    tablet.shows("h1", "A wins!")
    assert tablet.page.evaluate("did") == "pause"


@pytest.mark.parametrize(("session", "quiet"), [("undefined", [True, None]), ("{}", [False, "ambient"])])
def test_on_an_ipad_that_video_leaves_the_music_playing(game, session, quiet):
    ipad = f"""
      Object.defineProperty(navigator, "vendor", {{ value: "Apple Computer, Inc." }});
      Object.defineProperty(navigator, "audioSession", {{ value: {session} }});
      HTMLMediaElement.prototype.play = function () {{
        window.quiet = [this.muted, navigator.audioSession?.type];
      }};"""
    assert game(script=ipad).page.evaluate("quiet") == quiet


def test_a_lost_server_is_announced_and_found_again(process, open_screen):
    process.tap("start", players=["A", "B"], rules={})
    process.tap("score", points=1000)
    tablet = open_screen(process.table_url)
    tablet.has_totals(1000, 0)
    process.kill()
    tablet.shows(".banners", "Lost the game’s computer")
    with Server(process.data, port=process.port):
        expect(tablet.page.locator(".banner")).to_have_count(0)
        tablet.shows(".confirmation", "The next throw is by B")
        tablet.play("Bust")
        tablet.page.goto("about:blank")
    tablet.allow("net::ERR_")
