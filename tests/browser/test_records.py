"""The score sheet, past games, statistics, files and the paper sheet."""

import json
import re
import zipfile
from urllib.request import urlopen

import pytest
from playwright.sync_api import expect

from tests.kit.screens import by_name


def saved(screen, button):
    """The file that a button saves."""
    with screen.page.expect_download() as download:
        screen.tap(button)
    return download.value.path()


def pages(screen, paper):
    return len(re.findall(rb"/Type\s*/Page\b", screen.page.pdf(format=paper)))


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
    tablet.tap("1", "Yes, change them too")
    expect(totals).to_have_text(["200", "300"])  # the change flows down the roll-on
    tablet.tap("Change the turn’s score", "500", "Yes, change them too")
    expect(totals).to_have_text(["500", "600"])
    tablet.allow("428")

    turns.first.click()
    tablet.tap("Change the turn’s score", "Bust")
    tablet.page.locator(".banners a").click()
    tablet.shows(".question", "do not give a legal score")
    tablet.play("B scored nothing")
    tablet.has_totals(0, 0)


def test_a_missed_throw_is_put_into_a_finished_game_after_the_rematch(game, server):
    tablet = game(opening=0, target=1000)
    server.tap("throw", dice="1 1 1 2 3 4")
    number = server.tap("bank")["game"]["id"]
    server.tap("rematch")
    tablet.page.goto(f"{by_name(server.origin)}/#/sheet/{number}")
    tablet.page.locator(".turn-score").click()
    tablet.page.get_by_text("Something else is wrong").click()
    tablet.tap("A throw was missed after it")
    tablet.fill("Dice thrown", "5 2 3")
    expect(tablet.page.locator("tfoot td")).to_have_text(["★ 1,050", "0"])


def test_games_are_resumed_exported_imported_counted_and_deleted(own_server, open_screen):
    own_server.tap("start", players=["A", "B"], rules={})
    for points in (1000, 0, 9000):
        own_server.tap("score", points=points)
    own_server.tap("rematch")
    own_server.tap("score", points=1500)
    own_server.tap("start", players=["C"], rules={})
    tablet = open_screen(own_server.table_url)
    games = tablet.page.locator(".listed")

    tablet.tap("Menu", "Statistics")
    standings = tablet.page.locator(".standings tbody tr")
    expect(standings).to_have_text(["1A1 of 1100%", "2B0 of 10%"])
    tablet.tap("Rename or merge B")
    tablet.fill("Name", "Zé")
    expect(standings.last).to_contain_text("Zé")
    expect(tablet.page.locator("dialog")).to_have_count(0)
    tablet.tap("Menu", "Past games")
    expect(games.locator("h2")).to_have_text(["In play", "Unfinished", "★ A won"])
    tablet.tap("Resume", within=games.nth(1))
    tablet.has_totals(1500, 0)

    tablet.tap("Menu", "Past games")
    tablet.tap("Score sheet", within=games.filter(has_text="won"))
    tablet.page.get_by_text("Save this game as a file").click()
    files = {kind: saved(tablet, f"Export {kind}") for kind in ("JSON", "CSV")}
    assert json.loads(files["JSON"].read_bytes())["players"] == ["A", "B"]
    assert files["CSV"].read_text("utf-8").startswith("\ufeffturn,")
    assert "Zé,bust,0,0" in files["CSV"].read_text("utf-8")
    assert own_server.get("/api/games/1.csv").data.startswith(b"turn,")

    tablet.tap("Menu", "Past games")
    tablet.tap("Delete", "Delete for good", within=games.filter(has_text="won"))
    expect(games).to_have_count(2)
    tablet.page.get_by_label("Import a game").set_input_files(files["CSV"])
    tablet.shows("#app > .notice", "Choose the .json file")
    tablet.allow("status of 400")
    tablet.page.get_by_label("Import a game").set_input_files(files["JSON"])
    tablet.shows(".news", "The game is added.")
    expect(games.locator("h2")).to_have_text(["Unfinished", "In play", "★ A won"])
    tablet.page.get_by_label("Restore a backup").set_input_files(saved(tablet, "Save a backup"))
    tablet.shows(".news", "3 here already")
    assert zipfile.is_zipfile(saved(tablet, "Save a spreadsheet"))

    own_server.tap("delete_game", game=3)  # on another screen
    expect(games).to_have_count(2)
    tablet.page.goto(f"{by_name(own_server.origin)}/#/sheet/1")
    tablet.shows("main", "That game is not stored here.")
    tablet.allow("status of 404")


def test_another_name_in_a_seat_or_a_file_brings_a_question(own_server, open_screen):
    for points in (1000, 500):
        own_server.tap("start", players=["A", "B"], rules={"opening": 0, "target": 1000})
        own_server.tap("score", points=points)
    tablet = open_screen(own_server.table_url)
    for seat, name, answer in (0, "Z", "Someone else takes over"), (1, "Y", "The same person"):
        tablet.page.locator(".seat").nth(seat).click()
        tablet.fill("Name", name)
        tablet.tap(answer)
        expect(tablet.page.locator(".seat").nth(seat)).to_contain_text(name)

    tablet.tap("Menu", "Past games")
    game = {"players": ["B", "A"], "rules": {"target": 1000}, "moves": [{"score": 1000}]}
    file = {"name": "game.json", "mimeType": "application/json", "buffer": json.dumps(game).encode()}
    tablet.page.get_by_label("Import a game").set_input_files(file)
    tablet.tap("Our Y", "Import the game")
    expect(tablet.page.locator(".listed h2")).to_have_text(["★ Y won", "In play", "★ A won"])


def test_statistics_keep_their_period_and_name_dates_that_are_the_wrong_way_round(game, server):
    tablet = game(opening=0)
    server.tap("score", points=500)
    tablet.tap("Menu", "Statistics", "This year")
    tablet.page.locator(".figures a").first.click()
    tablet.shows("h1", "Score sheet")
    tablet.page.go_back()
    expect(tablet.control("This year")).to_have_attribute("aria-pressed", "true")
    tablet.tap("Last year")
    tablet.shows("main", "Nobody played")
    tablet.tap("Dates")
    tablet.page.get_by_label("From", exact=True).fill("2024-03-02")
    tablet.page.get_by_label("To", exact=True).fill("2024-03-01")
    tablet.shows("main", "“From” is later than “To”")


def test_the_chart_starts_at_a_head_start(game, server):
    tablet = game()
    server.tap("start", players=["A", "B"], rules={}, head_starts=[0, 2000])
    for _ in range(2):
        server.tap("score", points=0)
    tablet.tap("Menu", "Score sheet")
    lines = tablet.page.locator(".chart polyline")
    expect(lines).to_have_count(2)
    heights = [
        [float(y) for y in re.findall(r",(\S+)", line.get_attribute("points"))] for line in lines.all()
    ]
    assert heights[1][0] == heights[1][1] < heights[0][0]


def test_a_home_screen_icon_hands_a_file_over_to_safari(game, server):
    tablet = game()
    tablet.page.evaluate("navigator.standalone = true")
    tablet.tap("Menu", "Past games", "Save a backup")
    link = tablet.control("Open in Safari").get_attribute("href")
    assert link.startswith("x-safari-http://")
    with urlopen(server.origin + link[link.index("/_/") :]) as answer:  # with no cookie, as Safari has none
        assert answer.read().startswith(b"SQLite format 3")


@pytest.mark.parametrize("rounds", [20, 35])
def test_a_paper_sheet_of_fixed_rounds_fits_one_page(rounds, game, server):
    tablet = game(preset="farkle", dice=10, odd_die=True, three_busts=1000, rounds=rounds)
    tablet.page.goto(by_name(server.origin) + "/print")
    expect(tablet.page.locator(".rounds tbody tr")).to_have_count(rounds)
    assert [pages(tablet, paper) for paper in ("A4", "Letter")] == [1, 1]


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
    assert [pages(tablet, paper) for paper in ("A4", "Letter")] == [1, 1]
