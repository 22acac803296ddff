"""What players tap on the page is what counts."""

import random
import re

import pytest
from playwright.sync_api import expect

from companion.rules import PRESETS, Bank, Keep, Roll, Rules, new_game, play
from companion.rules.internal import in_turn, overshoots
from tests.kit.screens import PHONE


def bank(tablet, game):
    """Returns the game after a bank of the points on the button."""
    button = tablet.page.locator("button.bank")
    points = int(re.search(r"\d[\d,]*", button.inner_text())[0].replace(",", ""))
    with tablet.moving_on():
        button.dispatch_event("click")
    kept = (
        play(game, Keep(keep.dice, keep.odd))
        for keep in game.keeps
        if game.turn_points + keep.points == points
    )
    game = next(each for each in kept if each.can_bank or not in_turn(each))
    return play(game, Bank()) if in_turn(game) else game


def throw(tablet, game, rng):
    """Presses "Throw N dice" and types so many. Returns the game after the best keep and that throw."""
    if keep := next((keep for keep in game.keeps if not overshoots(game, keep.points)), None):
        game = play(game, Keep(keep.dice, keep.odd))
    count = game.roll_on.dice if game.roll_on and game.roll_on.dice == game.rules.dice else game.dice_to_roll
    faces = [rng.choice([1, 1, 1, 2, 3, 4, 5, 5, 6]) for _ in range(count)]
    odd = faces[0] if game.odd_free else None
    with tablet.moving_on():
        tablet.page.locator("button", has_text=re.compile(f"Throw {count} di|Type dice")).dispatch_event(
            "click"
        )
        field = tablet.page.get_by_role("textbox", name="Dice thrown")
        field.fill("".join(map(str, faces)))
        if odd:
            tablet.page.get_by_role("group", name="The odd die shows").get_by_text(str(odd)).dispatch_event(
                "click"
            )
        field.press("Enter")
    return play(game, Roll(tuple(faces), odd))


@pytest.mark.parametrize("preset", PRESETS)
def test_a_random_typed_game_ends_as_the_rules_say(server, open_screen, preset):
    rules = Rules.from_dict({"preset": preset, "target": 2000, "rounds": min(2, PRESETS[preset].rounds)})
    rng, game = random.Random(preset), new_game(["A", "B"], rules)
    server.tap("start", players=["A", "B"], rules=rules.to_dict())
    tablet = open_screen(server.table_url, reduced_motion="reduce")
    while game.winner is None:
        may_bank, may_throw = (
            tablet.page.locator(f"button.{kind}").count() for kind in ("bank", "throw-next")
        )
        banks = may_bank and (rng.random() < 0.6 or not may_throw)
        game = bank(tablet, game) if banks else throw(tablet, game, rng)
    tablet.has_totals(*(player.total for player in game.players))
    assert server.get("/api/standing").json["winner"] == game.winner


def test_the_dialog_says_what_typed_dice_will_state_and_refuses_a_count_that_fits_nothing(game, check):
    tablet = game(opening=0)
    tablet.throw("156634")
    tablet.tap("Throw 4 dice", "1", "2", "3")
    tablet.tap("Enter 3 dice")
    tablet.shows("dialog .notice", "That is 3 dice, but the next throw has 4")
    tablet.allow("400")
    tablet.tap("4", "6")
    check(tablet)
    tablet.play("A kept 5 and threw on", "Enter 5 dice")
    tablet.shows(".at-stake", "150")


@pytest.mark.parametrize(
    ("choice", "totals"),
    [
        ("Yes, change them too", (600, 700)),
        ("Keep those turns as they are", (600, 500)),
        ("Cancel", (400, 500)),
    ],
)
def test_a_correction_shows_what_it_does_to_other_turns_first(game, server, check, choice, totals):
    tablet = game(opening=0)
    tablet.resize(PHONE)
    for dice in "444236", "123":
        server.tap("throw", dice=dice)
        server.tap("bank")
    tablet.page.goto(tablet.page.url.partition("#")[0] + "#/sheet")
    tablet.page.locator(".turn-score").first.click()
    tablet.tap("Change the turn’s score", "600")
    tablet.shows(".changes", "B's turn of 500 becomes 700.")
    tablet.allow("428")
    check(tablet)
    tablet.tap(choice)
    expect(tablet.page.locator(".changes")).to_have_count(0)
    expect(tablet.page.locator("tfoot td")).to_have_text([str(total) for total in totals])


def test_a_computer_waits_on_every_screen_until_it_is_told_the_dice_left(server, open_screen):
    server.tap("start", players=["A", "B"], rules={"opening": 0}, computers=[None, "easy"])
    tablet, other = open_screen(server.table_url), open_screen(server.table_url)
    tablet.tap("500")
    tablet.shows("dialog", "How many dice were left?")
    other.shows("h1", "What did A score?")
    tablet.play("4")
    assert server.get(f"/api/games/{server.snapshot()['game']['id']}.json").json["moves"][0]["left"] == 4
    other.shows(".seat .total >> nth=0", "500")
