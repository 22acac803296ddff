"""From the first bank to bedtime: the score pad, ending a game, and coming back to it."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.kit.screens import PHONE, by_name
from tests.kit.tabletop import observation

A_WEEK_LATER = "{ const now = Date.now; Date.now = () => now() + 7 * 24 * 3600 * 1000; }"


def add(tablet, *keys):
    for key in keys:
        tablet.page.locator(".add-keys").get_by_role("button", name=key, exact=True).click()


def test_the_pad_adds_a_turn_up_from_what_was_rolled_on(game):
    tablet = game(opening=0, of_a_kind=[2, 4, 8])
    tablet.control("1 +100").dblclick()  # two quick taps are two 1s
    add(tablet, "4 alike …", "3 3 3 3 +600", "5 +50")
    tablet.shows(".running-total", "100 + 100 + 600 + 50")
    tablet.tap("Take back")
    tablet.play("Bank 800")
    tablet.has_totals(800, 0)
    tablet.tap("B: roll on 800?")
    tablet.shows("dialog h2", "with how many dice?")
    with tablet.moving_on():
        tablet.page.keyboard.press("2")
    tablet.shows(".roll-on.sign", "B rolls on 800 with 2 dice")
    add(tablet, "5 +50")
    tablet.play("Bank 850")
    tablet.has_totals(800, 850)


def test_a_bank_that_leaves_out_hot_dice_says_why(game, server):
    tablet = game(opening=0)
    for dice in ("111234", "115"):
        server.tap("throw", dice=dice)
    tablet.shows(".at-stake", "1,250")
    tablet.shows(".bank", "Bank 1,200keeping only 1 1")
    tablet.shows(".cloth", "Hot dice must be thrown again")


def test_a_game_ends_after_the_round_or_now_with_the_last_bank(game, server):
    tablet = game("ABC", opening=0)
    tablet.play("300")
    tablet.tap("Menu", "End the game")
    with tablet.moving_on():
        tablet.page.get_by_role("button", name="After this round").click()
    tablet.shows(".rule-note", "Last round")
    server.tap("throw", dice="444236")
    tablet.shows(".at-stake", "400")
    tablet.tap("Menu", "End the game")
    expect(tablet.page.locator(".ways b")).to_have_text(["Bank B’s 400, and end now", "End now"])
    tablet.page.locator(".ways .primary").click()
    tablet.shows("h1", "B wins!")
    tablet.has_totals(300, 400, 0)
    expect(tablet.page.get_by_text("Costliest decisions")).to_have_count(0)  # nobody asked for a coach
    tablet.tap("Menu", "Past games")
    tablet.shows("main li.card >> nth=0", "B won")


def test_a_win_is_saved_as_a_picture_and_a_week_later_the_same_table_is_offered(own_server, open_screen):
    for scores in ([3000], [0, 3000], [0, 3000]):
        own_server.tap("start", players=["A", "B"], rules={"preset": "family"})
        for points in scores:
            own_server.tap("score", points=points)
    tablet = open_screen(own_server.table_url)
    tablet.shows("h1", "B wins!")
    with tablet.page.expect_download() as download:
        tablet.tap("Save a picture")
    picture = Image.open(download.value.path())
    assert picture.format == "PNG"
    assert picture.getpixel((5, 5))[:3] == (0x5C, 0xB8, 0xEC)  # B's colour

    later = open_screen(own_server.table_url, PHONE, script=A_WEEK_LATER)
    later.shows("h1", "Welcome back!")
    expect(later.page.locator(".together li")).to_have_text(["B2", "A1"])
    later.tap("New game")
    expect(later.page.locator(".together li")).to_have_text(["B2", "A1"])
    later.tap("Table")
    later.play("Same table again")
    later.has_totals(0, 0)


def test_a_turns_dialog_stays_open_when_a_missed_throw_is_put_first(game, server):
    tablet = game(opening=0)
    server.parts.table.see(observation("12346"))
    tablet.page.goto(by_name(server.origin) + "/#/sheet")
    tablet.page.locator(".turn-score").click()
    tablet.page.get_by_text("Something else is wrong").last.click()
    tablet.tap("A throw was missed before it")
    tablet.fill("Dice thrown", "5 2 2 3 3 4")
    expect(tablet.page.locator("dialog .past-throw")).to_have_count(2)
    expect(tablet.page.locator("dialog .past-die")).to_have_count(11)


def test_a_past_games_win_takes_two_taps_to_undo_and_can_be_redone(server, open_screen):
    server.tap("start", players=["A", "B"], rules={"preset": "family"})
    number = server.tap("score", points=3000)["game"]["id"]
    server.tap("start", players=["A", "B"], rules={})
    tablet = open_screen(f"{server.table_url}#/sheet/{number}")
    totals = tablet.page.locator("tfoot td")
    tablet.page.get_by_role("button", name=re.compile("^Undo")).click()
    expect(totals).to_have_text(["★ 3,000", "0"])
    tablet.tap("Change this past game")
    expect(totals).to_have_text(["0", "0"])
    tablet.page.get_by_role("button", name=re.compile("^Redo")).click()
    expect(totals).to_have_text(["★ 3,000", "0"])


def test_a_working_camera_has_no_status_and_a_touch_screen_no_keys(own_server, open_screen):
    own_server.tap("start", players=["A", "B"], rules={})
    own_server.post("/_/camera/choose", {"name": "demo"})
    tablet = open_screen(own_server.table_url, has_touch=True, is_mobile=True)
    expect(tablet.control("Pause the camera")).to_be_visible()
    expect(tablet.page.locator(".camera-state")).to_have_count(0)
    tablet.tap("Pause the camera")
    tablet.shows(".camera-state", "Camera paused")
    tablet.tap("Menu")
    expect(tablet.page.locator("dialog .menu").first).to_be_visible()
    expect(tablet.page.locator(".keys")).to_be_hidden()
