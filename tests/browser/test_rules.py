"""Choosing rules on the page, and what each adds to it."""

import pytest
from playwright.sync_api import expect

from companion.rules import PRESETS, Rules
from tests.kit.screens import by_name

# The preset's title, then throws that bring out what it changes, and the heading and totals they lead to.
TURNS = {
    "classic": ("Classic", ["1 1 1 1 2 3"], "Bank 1,100", "B to throw 6 dice", 1100),
    "bones": ("Bones", ["3 3 3 3 3 2"], None, "A wins!", 0),
    "zilch": ("Zilch", ["2 2 3 3 4 6", "4 4 4 4 4 4"], None, "B wins!", 0),
    "greed": ("Greed", ["4 4 4 4 1 2 2 6 6 5"], "Bank 1,350", "B to throw 10 dice", 1350),
    "five-dice": ("Five Dice", ["1 1 1 2 3"], "Bank 1,100", "B to throw 5 dice", 1100),
    "farkle": ("Farkle", ["2 2 2 3 3 3"], "Bank 2,500", "B to throw 6 dice", 2500),
    "farkle-exact": ("Farkle, exact finish", ["2 2 3 3 4 4"], "Bank 1,500", "B to throw 6 dice", 1500),
}


def preset(tablet, title):
    expect(tablet.page.locator(".presets")).to_be_visible()
    if not tablet.page.locator(".presets").get_by_text(title, exact=True).count():
        tablet.tap("More games")
    return tablet.page.locator(".presets button").filter(has=tablet.page.get_by_text(title, exact=True))


@pytest.mark.parametrize("name", TURNS)
def test_each_preset_is_chosen_and_played_to_a_winner(name, server, open_screen):
    title, throws, bank, heading, total = TURNS[name]
    server.tap("start", players=["A", "B"], rules={"opening": 50})
    tablet = open_screen(server.table_url + "#/new")
    preset(tablet, title).click()
    tablet.start()
    assert Rules.from_dict(server.snapshot()["game"]["rules"]) == PRESETS[name]
    for dice in throws:
        tablet.throw(dice, odd=1 if PRESETS[name].odd_die else None)
    if PRESETS[name].odd_die:
        expect(tablet.page.locator(".throw .die.odd")).to_have_count(1)
    if bank:
        tablet.play(bank)
    tablet.shows("h1", heading)
    tablet.has_totals(total, 0)
    if "wins" in heading:
        return
    tablet.tap("Menu", "Type score")
    with tablet.moving_on():
        tablet.fill("Points", "10000")
    if PRESETS[name].finish == "race":
        tablet.shows(".rule-note", "the score to beat is 10,000")
        tablet.play("Farkle")
    tablet.shows("h1", "B wins!")


def unfold(tablet, *titles):
    for title in titles:
        tablet.page.locator("summary").get_by_text(title, exact=True).click()


def test_a_typed_rule_is_never_dropped_in_silence(server, open_screen):
    server.tap("start", players=["A", "B"], rules={})
    tablet = open_screen(server.table_url + "#/new")
    unfold(tablet, "House rules", "Winning")
    tablet.fill("Play to: other", "2525")
    tablet.tap("Remove B", "Menu", "Past games")
    tablet.page.go_back()
    tablet.tap("Start the game")
    tablet.shows("#app > .notice", "Play to: Points go in steps of 50: 2,500 or 2,550.")
    tablet.page.get_by_role("textbox", name="Play to: other").fill("2550")
    tablet.start()
    game = server.snapshot()["game"]
    assert (game["rules"]["target"], len(game["players"])) == (2550, 1)


def test_the_paper_sheet_for_fixed_rounds_has_a_line_for_each(server, open_screen):
    server.tap("start", players=["A"], rules={"preset": "farkle-solo"})
    paper = open_screen(server.table_url)
    paper.page.goto(by_name(server.origin) + "/print")
    paper.shows("h1", "10 rounds")
    expect(paper.page.locator(".rounds tr")).to_have_count(12)


def test_house_rules_are_changed_warned_of_saved_and_remembered(own_server, open_screen):
    tablet = open_screen(own_server.table_url + "#/new")
    preset(tablet, "Five Dice").click()
    tablet.shows(".chosen-rules", "Five Dice")
    expect(tablet.page.locator(".start .warning")).to_have_count(0)
    unfold(tablet, "House rules", "The dice", "Pairs and more", "Banking", "Dice alike")
    tablet.tap("Odd die One die has another colour and counts as two of its face.")
    tablet.fill("Two triples: other", "2500")
    tablet.shows(".start .warning", "Two triples can never count")
    tablet.tap("Six", within=tablet.page.get_by_role("group", name="Dice", exact=True))
    expect(tablet.page.locator(".start .warning")).to_have_count(0)

    for name, result in ("classic", "ready-made game"), ("Sunday", "Saved as Sunday"):
        tablet.fill("Save these rules as", name)
        tablet.shows("#app > .notice", result)
    tablet.shows(".presets [aria-pressed=true]", "Sunday")
    tablet.fill("Going down: other", "1,250")
    tablet.fill("Four, five and six alike, fixed: other", "1,500, 2,500, 5000")
    tablet.fill("Save these rules as", "sunday")
    tablet.tap("Replace them")
    tablet.shows(".presets [aria-pressed=true]", "Sunday")
    tablet.start("A", "B")
    wanted = Rules.from_dict({"opening": 1250, "two_triples": 2500, "of_a_kind_flat": [1500, 2500, 5000]})
    assert Rules.from_dict(own_server.snapshot()["game"]["rules"]) == wanted
    tablet.tap("Rules card")
    tablet.shows("dialog h2", "Sunday")
    tablet.shows("dialog", "1,250")

    tablet.page.goto(by_name(own_server.origin) + "/#/new")
    expect(preset(tablet, "Sunday")).to_have_attribute("aria-pressed", "true")
    tablet.tap("Remove A")
    expect(tablet.control("Add A")).to_be_visible()
    tablet.tap("Forget someone", "Forget A")
    expect(tablet.control("Forget A")).to_have_count(0)


def test_ten_dice_list_a_few_keeps_and_fold_the_rest(game, server):
    tablet = game(preset="greed")
    tablet.throw("1 1 5 5 4 4 4 2 2 6")
    keeps = server.snapshot()["game"]["throw"]["keeps"]
    listed = tablet.page.locator(".keep")
    expect(listed).to_have_count(4)
    tablet.tap("More keeps")
    expect(tablet.page.locator("dialog .keep")).to_have_count(len(keeps))


def test_the_odd_die_is_typed_and_corrected(game):
    tablet = game(preset="five-dice", opening=0)
    tablet.tap("Type dice", *"12346")
    with tablet.moving_on():
        tablet.tap("1", within=tablet.page.get_by_role("group", name="The odd die shows"))
        tablet.tap("Enter 5 dice")
    tablet.shows(".at-stake", "200")
    tablet.play("Correct the 2", "This is the odd die")
    tablet.shows(".at-stake", "100")


def test_the_page_shows_what_a_rule_adds(game, server):
    tablet = game(
        ["A"], opening=0, target=500, finish="exact", three_busts=1000, three_pairs=500, three_pairs_rise=True
    )
    for points in (400, 0, 0):
        server.tap("score", points=points)
    tablet.shows(".seat .alarm", "Needs exactly 100")
    tablet.shows(".rule-note", "One more Bust costs A 1,000")
    tablet.shows(".rule-note", "three pairs are worth 500")
    tablet.throw("1 5 6 6 3 4")
    expect(tablet.page.locator(".keep small")).to_have_text(["Overshoots", "Wins", "5 left"])


def test_new_game_survives_a_reload_and_a_change_of_language_and_saves_a_typed_name(own_server, open_screen):
    tablet = open_screen(own_server.table_url + "#/new")
    tablet.fill("First player", "A")
    tablet.page.locator("[name=player]").fill("B")
    preset(tablet, "Bones").click()
    unfold(tablet, "House rules", "Winning")
    tablet.fill("Play to: other", "2550")
    tablet.page.locator("[name=rules-name]").fill("Sunday")
    tablet.page.reload()
    tablet.tap("Menu")
    tablet.page.locator("select.language").select_option("de")
    tablet.shows("h1", "Neues Spiel")
    tablet.page.locator(".start .primary").click()
    game = own_server.wait_for(lambda snapshot: snapshot["game"])["game"]
    assert [player["name"] for player in game["players"]] == ["A", "B"]
    assert (game["rules_name"], game["rules"]["target"], game["rules"]["winning_kind"]) == ("Sunday", 2550, 5)


def test_a_seat_starts_down_and_ahead_and_anyone_may_still_start(own_server, open_screen):
    tablet = open_screen(own_server.table_url + "#/new")
    tablet.fill("First player", "A")
    tablet.fill("Next player", "Child")
    tablet.tap("Change Child’s seat")
    tablet.fill("Another head start", "-500")
    tablet.shows("dialog .notice", "below 0")
    tablet.fill("Another head start", "500")
    tablet.page.get_by_role("switch", name="Starts down").click()
    tablet.tap("Done")
    expect(tablet.page.locator(".seating small")).to_have_text(["", "Starts on 500 · Starts down"])
    tablet.start()
    tablet.play("Child")
    tablet.play("50")
    tablet.has_totals(0, 550)
