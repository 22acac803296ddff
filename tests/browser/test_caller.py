"""The voice: the brief call that keeps up with the dice, and the full one."""

from playwright.sync_api import expect

from companion.vision.observations import PickUp
from tests.kit.serving import until
from tests.kit.tabletop import observation

# A voice that notes what it is asked, and finishes a sentence only when the test says so.
VOICE = """
window.said = [];
speechSynthesis.speak = (sentence) => {
  if (sentence.text) said.push((window.sentence = sentence).text);
};
speechSynthesis.cancel = () => said.push("(cut short)");
window.notes = 0;
OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;"""
IPAD = """
Object.defineProperty(navigator, "vendor", { value: "Apple Computer, Inc." });
Object.defineProperty(navigator, "maxTouchPoints", { value: 5 });"""


def said(screen):
    return screen.page.evaluate("said")


def finish_sentence(screen):
    screen.page.evaluate("sentence.onend()")


def calling(game, script=VOICE, **rules):
    tablet = game(script=script, **rules)
    tablet.tap("Call the game aloud here")
    expect(tablet.control("Mute the caller")).to_be_visible()
    return tablet


def test_a_brief_call_begins_within_two_seconds_and_drops_what_was_overtaken(game, server):
    tablet = calling(game, opening=0, target=1000)
    tablet.page.clock.install(time=0)
    tablet.page.clock.pause_at(1)
    for dice, stake in (("123446", "100"), ("52234", "150"), ("1234", "250")):
        server.tap("throw", dice=dice)
        tablet.shows(".at-stake", stake)
    assert said(tablet) == ["A: 100."]
    tablet.page.clock.run_for(1900)
    assert said(tablet)[1:] == ["(cut short)", "100, makes 250."]
    finish_sentence(tablet)
    server.tap("score", points=1000)
    tablet.shows("h1", "A wins!")
    assert said(tablet)[3:] == ["A banks 1,000. A wins with 1,000!"]


def test_a_bank_is_called_when_the_dice_are_passed_on_and_not_again(game, server):
    tablet, table = calling(game, opening=0), server.parts.table
    table.see(observation("444236", side=180))
    tablet.shows(".at-stake", "400")
    finish_sentence(tablet)
    table.see_pick_ups((PickUp(0, 1.0, (1,), 0.0),))
    tablet.shows("h1", "B: roll on with 3, or start fresh?")
    tablet.shows(".at-stake", "A+400")
    tablet.has_totals(0, 0)
    table.see(observation("123346", side=0))
    tablet.has_totals(400, 0)
    expect(tablet.page.locator(".gain")).to_have_attribute("data-words", "+400")
    finish_sentence(tablet)
    assert [each for each in said(tablet) if each != "(cut short)"] == [
        "A: 400.",
        "A banks 400. B, roll on?",
        "B: 100.",
    ]


def test_one_screen_calls_in_full_and_drops_what_a_correction_outdated(game, server, open_screen):
    tablet, phone = calling(game), open_screen(server.table_url, script=VOICE)
    tablet.tap("Menu", "Call every die and every keep", "Close")
    tablet.throw("2 2 3 3 4 6")
    assert said(tablet) == ["A threw 2 2 3 3 4 6."]  # "Bust!" waits its turn
    notes = tablet.page.evaluate("notes")
    assert notes > 0
    tablet.tap("Menu", "Play sounds with the calls", "Close")
    tablet.play("Correct the 6", "1")
    finish_sentence(tablet)
    assert said(tablet)[1:3] == ["(cut short)", "A threw 1 2 2 3 3 4. Worth 100."]
    assert "Bust!" not in said(tablet)
    tablet.play("Correct the 1", "6")
    tablet.play("Correct the 6", "1")
    assert (tablet.page.evaluate("notes"), phone.page.evaluate("notes")) == (notes, 0)

    phone.has_dice([1, 2, 2, 3, 3, 4])
    assert said(phone) == []
    phone.tap("Call the game aloud here")
    expect(tablet.control("Call the game aloud here")).to_be_visible()
    so_far = said(tablet)
    tablet.throw("1 2 3 3 4")
    until(lambda: said(phone) == ["100, makes 200."])
    assert said(tablet) == so_far
    phone.tap("Mute the caller")
    server.wait_for(lambda snapshot: snapshot["caller"] is None)


def test_after_sleep_the_page_catches_up_and_confirms_thrower_and_points(game, server):
    tablet = calling(game, opening=0)
    tablet.sleep(True)
    server.tap("throw", dice="1 5 6 6 3 4")
    tablet.sleep(False)
    tablet.shows(".confirmation", "It is A's turn, with 150 at stake.")
    assert said(tablet) == ["It is A's turn, with 150 at stake."]
    tablet.tap("That’s right")
    expect(tablet.page.locator(".confirmation")).to_have_count(0)


def test_an_ipad_is_told_that_silent_mode_mutes_the_tunes(game):
    tablet = calling(game, VOICE + IPAD)
    tablet.shows("#app > .notice", "Silent Mode")
    tablet.tap("Menu")
    tablet.shows("dialog .settings", "Silent Mode")
