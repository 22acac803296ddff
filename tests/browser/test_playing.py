"""A game at the table, through the page alone."""

import pytest
from playwright.sync_api import expect

from tests.kit.screens import PHONE, TABLET
from tests.kit.serving import until
from tests.kit.tabletop import observation

# Holds each tap back, as a slow wifi does.
SLOW_TAPS = """
const send = fetch;
window.fetch = async (path, options) => {
  if (path === "/_/tap") await new Promise((resolve) => setTimeout(resolve, 250));
  return send(path, options);
};"""


def test_a_game_to_its_winner_with_a_correction_and_a_roll_on(own_server, open_screen):
    tablet = open_screen(own_server.table_url)
    assert not tablet.page.evaluate("isSecureContext")
    tablet.start("A", "B")

    tablet.play("Type dice", *"156634", "Enter 6 dice")
    expect(tablet.page.locator(".keep b")).to_have_text(["150", "100", "50"])
    tablet.shows(".bank.barred", "850 more to go down")
    tablet.throw("1 1 1 2 3")  # with no tap between: the count says that one die was kept
    tablet.shows(".story", "A kept 1 and threw on")
    expect(tablet.page.locator(".aside .die")).to_have_count(1)
    tablet.play("Bank 1,100")
    expect(tablet.page.locator(".moment.for-open")).to_be_attached()
    tablet.has_totals(1100, 0)

    tablet.throw("1 1 1 2 3 4")
    tablet.play("A: roll on 1,000 with 3 dice?")
    tablet.has_totals(1100, 1000)
    tablet.throw("2 3 4")  # misread, and so ruled a bust
    expect(tablet.page.locator(".moment.for-bust")).to_be_attached()
    tablet.shows("h1", "B to throw 6 dice")
    tablet.play("Correct the 4", "5")
    tablet.has_dice([2, 3, 5])
    tablet.play("Bank 1,050")
    tablet.has_totals(2150, 1000)

    tablet.throw("2 2 3 3 4 6")
    for _ in range(4):
        tablet.throw("1 1 1 1 1 1")
    expect(tablet.page.locator(".moment.for-hot")).to_be_attached()
    tablet.throw("5 2 2 3 3 4")
    tablet.play("Bank 8,050 and win")
    tablet.shows("h1", "A wins!")
    tablet.shows(".why", "First to reach 10,000")
    expect(tablet.page.locator(".podium bdi")).to_have_text(["A", "B"])
    tablet.shows(".records", "8,050")
    tablet.has_totals(10200, 1000)

    tablet.play("Same table again")
    tablet.has_totals(0, 0)


def test_quick_taps_on_keeps_outrun_the_server_and_none_is_lost(game, server, open_screen):
    tablet, television = game(script=SLOW_TAPS, opening=0), open_screen(server.watch_url)
    tablet.throw("4 1 4 5 4 2")
    expect(tablet.page.locator(".worth")).to_have_text(["400", "100", "50", "1 left"])
    tablet.tap("More keeps")
    with tablet.moving_on():
        tablet.page.locator("dialog .keep").last.click()
    expect(television.page.locator(".worth")).to_have_text(["50", "5 left"])
    expect(tablet.page.locator(".undo small")).to_have_text("keeping 5")
    tablet.play("Undo keeping 5")
    tablet.shows(".at-stake", "550")
    for place in (2, 1):
        tablet.page.locator(".keep").nth(place).click()
    tablet.page.locator(".bank").click()
    tablet.has_totals(500, 0)


def test_space_rolls_on_before_the_throw_or_after_a_bust(game):
    tablet = game(opening=0)
    tablet.throw("4 4 4 5 3 6")
    with tablet.moving_on():
        tablet.page.locator(".keep").nth(1).click()  # keeps the focus, and must not take the space bar
    with tablet.moving_on():
        tablet.page.keyboard.press("Space")
    tablet.has_totals(400, 0)
    tablet.shows(".roll-on.sign", "rolls on 400")

    tablet.throw("1 3 4")
    tablet.throw("2 3")  # taken for B's bust, but it was A rolling on
    tablet.shows(".rolled-on", "That was A rolling on 500 with 2 dice")
    with tablet.moving_on():
        tablet.page.keyboard.press("Space")
    tablet.has_totals(400, 500)


def test_a_double_tap_does_not_press_what_appears_under_it(game, server):
    tablet = game("ABC", opening=0)
    tablet.control("450").dblclick()
    tablet.shows("h1", "What did B score?")
    tablet.control("Other score").dblclick()
    expect(tablet.page.locator("dialog")).to_be_visible()
    assert [player["total"] for player in server.snapshot()["game"]["players"]] == [450, 0, 0]


def test_an_inference_has_its_alternatives_behind_not_right(game):
    tablet = game(opening=0, roll_on=False)
    tablet.throw("1 5 6 6 3 4")
    tablet.throw("5 2 2 3 4")
    tablet.shows(".at-stake", "150")
    tablet.play("Not right?", "A kept 5 and threw on")
    tablet.shows(".at-stake", "100")
    tablet.play("Not right?", "That was no throw")
    tablet.has_dice([1, 5, 6, 6, 3, 4])


def test_a_tap_picks_who_starts_skips_a_player_or_says_whose_throw_it_was(game):
    tablet = game("ABCD", opening=0)
    tablet.play("B")
    tablet.shows("h1", "What did B score?")
    tablet.play("Menu", "Players and coach", "Skip turn")
    tablet.shows("h1", "What did C score?")
    tablet.throw("1 5 6 6 3 4")
    tablet.play("Not right?", "A")
    tablet.shows("h1", "A's turn")
    tablet.play("Not right?", "D")
    tablet.play("Bank 150")
    tablet.has_totals(0, 0, 0, 150)


def test_play_goes_on_under_a_question_until_a_die_is_added_or_removed(game, server):
    tablet = game(opening=0)
    server.parts.table.see(observation("12344"))
    server.parts.table.see(observation("55234"))
    tablet.shows(".question", "Is a die missing?")
    tablet.shows(".at-stake", "200")
    expect(tablet.page.locator(".keep")).not_to_have_count(0)
    tablet.play("6")
    expect(tablet.page.locator(".question")).to_have_count(0)
    tablet.shows(".at-stake", "200")

    server.parts.table.see(observation("1233466"))
    tablet.shows(".question", "More dice moved than B had to throw")
    tablet.play("That is right")
    expect(tablet.page.locator(".question")).to_have_count(0)
    tablet.has_totals(200, 0)


def test_a_misread_bust_is_corrected_while_the_next_throw_is_in_question(game, server):
    tablet = game(opening=0)
    tablet.throw("2 2 3 3 4 6")
    server.parts.table.see(observation("52344"))
    tablet.shows(".question", "5 dice")
    tablet.tap("Correct die 6 of the throw before, read as 6", "1")
    tablet.shows(".changes", "B")
    tablet.allow("428")
    tablet.play("Yes, change them too")
    expect(tablet.page.locator(".question")).to_have_count(0)
    tablet.shows(".at-stake", "150")


def test_a_typed_score_takes_one_tap_and_dice_left_are_asked_only_for_a_roll_on(game):
    tablet = game(opening=500)
    expect(tablet.page.locator(".pad button").first).to_have_text("500")
    tablet.page.keyboard.type("450\n", delay=20)
    tablet.shows("dialog .notice", "500")  # too little to go down with; nothing is lost
    tablet.allow("status of 400")
    with tablet.moving_on():
        tablet.fill("Points", "2,350")
    tablet.play("600")
    tablet.play("A: roll on 600?", "4")
    tablet.shows(".roll-on.sign", "with 4 dice")
    expect(tablet.page.locator(".pad button").first).to_have_text("650")
    tablet.play("750")
    tablet.play("Bust")
    tablet.has_totals(3100, 600)


def test_bad_typed_dice_are_named_and_change_nothing(game, server):
    tablet = game()
    before = server.snapshot()["state"]
    tablet.tap("Type dice")
    tablet.fill("Dice thrown", "1 5 7")
    tablet.shows("dialog .notice", "7")
    tablet.allow("status of 400")
    assert server.snapshot()["state"] == before


def test_a_tap_on_an_old_state_is_refused_and_the_page_says_so(game, server):
    tablet = game(opening=0)
    tablet.throw("1 5 6 6 3 4")

    def after_a_throw(route):
        server.tap("throw", dice="1 1 3 4")
        route.continue_()

    tablet.page.route("**/_/tap", after_a_throw, times=1)
    tablet.tap("Bank 150")
    tablet.shows("#app > .notice", "not counted")
    tablet.allow("status of 409")
    tablet.has_totals(0, 0)


def test_players_join_leave_and_change_names_and_seats(game):
    tablet = game("ABC", opening=0)
    names = tablet.page.locator(".seat .name")
    tablet.play("Menu", "Players and coach", "Their turn")
    tablet.throw("1 5 6 6 3 4")
    tablet.tap("Menu", "Players and coach")
    tablet.fill("Someone joins", "D")
    expect(names).to_have_text(["A", "B", "C", "D"])
    tablet.tap("Seat B later")
    tablet.shows(".rule-note", "From the next round")
    tablet.tap("B")
    tablet.fill("Name", "Bee")
    tablet.tap("The same person")
    expect(names).to_have_text(["A", "Bee", "C", "D"])
    names.nth(1).click()
    tablet.tap("pink")
    expect(tablet.page.locator(".turn .token")).to_have_class("token colour-7")
    tablet.tap("Close")
    names.first.click()
    tablet.play("Leave the game")
    tablet.play("Bank 150")
    tablet.shows("h1", "C to throw")
    tablet.has_totals(150, 0, 0)


def test_the_keyboard_alone_plays_a_turn(game):
    tablet = game(opening=0)
    keyboard = tablet.page.keyboard
    with tablet.moving_on():
        keyboard.type("d156634\n", delay=20)
    focused = "document.activeElement.querySelector('.dice')?.ariaLabel"
    until(lambda: keyboard.press("Tab") or tablet.page.evaluate(focused) == "5")
    for key in ("Space", "b"):
        with tablet.moving_on():
            keyboard.press(key)
    tablet.has_totals(50, 0)
    with tablet.moving_on():
        keyboard.press("u")
    tablet.has_totals(0, 0)
    until(lambda: keyboard.press("Tab") or tablet.page.evaluate(focused) == "5")
    keyboard.press("r")
    tablet.shows("dialog", "our reading")
    keyboard.press("Escape")
    expect(tablet.page.locator("dialog")).to_have_count(0)
    assert tablet.page.evaluate(focused) == "5"


def test_the_coach_helps_only_the_player_who_asked(game):
    tablet = game(["Child", "Uncoached"], opening=0, target=1000)
    tablet.throw("1 5 6 6 3 4")
    expect(tablet.page.locator(".advice")).to_have_count(0)
    tablet.tap("Menu", "Players and coach", "Odds only")
    tablet.shows(".keep >> nth=0", "16% risk")  # 204 in 1,296 with four dice
    expect(tablet.page.locator(".keep em")).to_have_count(0)
    tablet.tap("Advice", "Close")
    expect(tablet.page.locator(".keep em")).to_have_count(1)
    expect(tablet.page.locator(".note", has_text="to win")).to_have_count(2)
    tablet.play("Bank 150")  # far too timid
    expect(tablet.page.locator(".advice")).to_have_count(0)
    tablet.play("Menu", "Type score", "1,000")
    tablet.tap("Costliest decisions")
    tablet.shows("dialog li >> nth=0", "Child")


def test_a_typed_throw_whose_answer_was_lost_is_not_counted_twice(game, server):
    tablet = game(opening=0)

    def lose_the_answer(route):
        server.post("/_/tap", route.request.post_data_json)
        route.abort()

    tablet.page.route("**/_/tap", lose_the_answer, times=1)
    tablet.tap("Type dice")
    tablet.fill("Dice thrown", "4 4 4 2 3 6")
    tablet.shows(".at-stake", "400")
    tablet.shows("dialog .notice", "did not answer")
    tablet.tap("Enter 6 dice")
    tablet.shows("#app > .notice", "not counted")
    tablet.errors.clear()
    tablet.has_totals(0, 0)


def test_an_open_score_pad_does_not_pass_to_the_next_player(game, server):
    tablet = game(opening=0, roll_on=False)
    tablet.tap("Other score")
    server.tap("score", points=300)
    tablet.has_totals(300, 0)
    tablet.shows("dialog h2", "What did A score?")
    tablet.tap("450")
    tablet.shows("#app > .notice", "not counted")
    tablet.allow("status of 409")
    tablet.has_totals(300, 0)


@pytest.mark.parametrize("size", [TABLET, PHONE])
def test_a_slow_second_tap_starts_no_rematch_and_deletes_no_game(game, server, size):
    tablet = game(opening=0, target=1000)
    tablet.resize(size)
    number = server.tap("throw", dice="1 1 1 2 3 4")["game"]["id"]

    def tap_twice(name):
        box = tablet.control(name).bounding_box()
        for _ in range(2):
            tablet.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            tablet.page.wait_for_timeout(600)

    tap_twice("Bank 1,000 and win")
    tablet.shows("h1", "A wins!")
    tablet.tap("Menu", "Past games")
    tap_twice("Delete")
    assert (server.snapshot()["game"]["id"], server.snapshot()["game"]["winner"]) == (number, 0)
