"""The score sheet, past games, statistics, files and the paper sheet."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.kit.screens import by_name


def test_a_past_turn_is_edited_through_the_rules(game, server):
    tablet = game(opening=0)
    server.tap("throw", dice="1 5 6 6 3 4")
    server.tap("roll_on")
    server.tap("throw", dice="1 2 3 4")
    server.tap("bank")
    tablet.tap("Menu", "Score sheet")
    totals, turns = tablet.page.locator("tfoot td"), tablet.page.locator(".turn-score")
    expect(totals).to_have_text(["150", "250"])
    expect(tablet.page.locator(".chart polyline")).to_have_count(2)

    turns.first.click()
    tablet.tap("Correct die 2, read as 5")
    expect(tablet.page.locator("dialog")).to_have_count(2)
    tablet.tap("1")
    expect(totals).to_have_text(["200", "300"])  # the change flows down the roll-on
    tablet.tap("Change the turn’s score", "500")
    expect(totals).to_have_text(["500", "600"])

    turns.first.click()
    tablet.tap("Change the turn’s score", "Bust")
    tablet.page.locator(".banners a").click()
    tablet.shows(".question", "no longer fits")
    tablet.play("Void it")
    tablet.has_totals(0, 0)


def test_a_missed_throw_is_put_into_a_finished_game_after_the_rematch(game, server):
    tablet = game(opening=0, target=1000)
    server.tap("throw", dice="1 1 1 2 3 4")
    number = server.tap("bank")["game"]["id"]
    server.tap("rematch")
    tablet.page.goto(f"{by_name(server.origin)}/#/sheet/{number}")
    tablet.page.locator(".turn-score").click()
    tablet.page.locator("summary").click()
    tablet.tap("A throw was missed after it")
    tablet.fill("Dice thrown", "5 2 3")
    expect(tablet.page.locator("tfoot td")).to_have_text(["★ 1,050", "0"])


def test_games_are_resumed_exported_imported_counted_and_deleted(own_server, open_screen):
    own_server.tap("start", players=["Gran", "Child"], rules={})
    for points in (1000, 0, 9000):
        own_server.tap("score", points=points)
    own_server.tap("rematch")
    own_server.tap("score", points=1500)
    own_server.tap("start", players=["A"], rules={})
    tablet = open_screen(own_server.table_url)
    games = tablet.page.locator("main li")

    tablet.tap("Menu", "Statistics")
    standings = tablet.page.locator(".standings tbody tr")
    expect(standings).to_have_text(["1Gran1 of 1100%", "2Child0 of 10%"])
    tablet.tap("Rename or merge Child")
    tablet.fill("Name", "Kid")
    expect(standings.last).to_contain_text("Kid")
    expect(tablet.page.locator("dialog")).to_have_count(0)
    tablet.tap("Last year")
    tablet.shows("main", "Nobody played")
    tablet.tap("Menu", "Past games")
    expect(games.locator("h2")).to_have_text(["In play", "Unfinished", "★ Gran won"])
    tablet.tap("Resume", within=games.nth(1))
    tablet.has_totals(1500, 0)

    tablet.tap("Menu", "Past games")
    tablet.tap("Score sheet", within=games.filter(has_text="won"))
    files = {}
    for kind in ("JSON", "CSV"):
        with tablet.page.expect_download() as download:
            tablet.tap(f"Export {kind}")
        files[kind] = download.value.path()
    assert json.loads(files["JSON"].read_bytes())["players"] == ["Gran", "Child"]
    assert "Gran,bank,9000,10000" in files["CSV"].read_text("utf-8-sig")

    tablet.tap("Menu", "Past games")
    tablet.tap("Delete", "Delete for good", within=games.filter(has_text="won"))
    expect(games).to_have_count(2)
    tablet.page.get_by_label("Import a game").set_input_files(files["CSV"])
    tablet.shows("#app > .notice", "JSON")
    tablet.allow("status of 400")
    tablet.page.get_by_label("Import a game").set_input_files(files["JSON"])
    tablet.shows(".news", "The game is added.")
    expect(games.locator("h2")).to_have_text(["Unfinished", "In play", "★ Gran won"])
    with tablet.page.expect_download() as download:
        tablet.tap("Save a backup")
    tablet.page.get_by_label("Restore a backup").set_input_files(download.value.path())
    tablet.shows(".news", "3 here already")

    tablet.page.goto(f"{by_name(own_server.origin)}/#/sheet/1")
    tablet.shows("main", "That game is not stored here.")
    tablet.allow("status of 404")


@pytest.mark.parametrize(
    ("rules", "players", "last_box"),
    [
        ({}, 4, "10,000"),
        ({"preset": "zilch"}, 2, "15,000"),
        ({"preset": "farkle", "dice": 10, "odd_die": True, "three_busts": 1000, "target": 4050}, 6, "4,050"),
    ],
)
def test_the_paper_sheet_fills_one_page_of_a4_or_letter(rules, players, last_box, game, server):
    tablet = game(**rules)
    tablet.page.goto(by_name(server.origin) + "/print")
    expect(tablet.page.locator(".boxes :last-child")).to_have_text([last_box] * players)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type\s*/Page\b", tablet.page.pdf(format=paper))) == 1
