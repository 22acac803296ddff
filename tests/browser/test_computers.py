"""Playing against a computer with no dice in the house."""

from playwright.sync_api import expect


def test_a_computer_a_head_start_and_dice_on_the_screen(own_server, open_screen):
    tablet = open_screen(own_server.table_url + "#/new")
    tablet.fill("First player", "A")
    tablet.tap("Add a computer", "Easy computer", "Done", "Change A’s seat", "2,000", "Done")
    tablet.tap("No dice? Throw on the screen")
    tablet.start()
    tablet.has_totals(2000, 0)
    tablet.page.locator(".seat").first.click()
    tablet.tap("Adjust the total", "500")
    tablet.play("Take off")
    tablet.has_totals(1500, 0)
    tablet.play("Throw 6 dice")
    expect(tablet.page.locator(".throw .face")).to_have_count(6)
    if own_server.snapshot()["game"]["player"] == 0:
        own_server.tap("skip")
    tablet.shows("#app > [role=log]", "Computer threw")  # with no tap
    expect(tablet.page.locator(".throw-next")).to_be_visible()
    tablet.page.goto(tablet.page.url.split("#")[0] + "#/sheet")
    expect(tablet.page.locator(".adjusted td")).to_have_text(["+2,000", "", "−500", ""])
