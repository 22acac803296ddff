"""From the first screen to a green tick, and what the table shows when it cannot see."""

import zipfile

import pytest
from playwright.sync_api import expect

from companion import __version__
from companion.vision.inspections import Inspection
from tests.kit.cameras import ScriptedCamera, film, jpeg, tray
from tests.kit.screens import PHONE, filming, launch
from tests.kit.serving import InProcess, until

THROWS = [1, 2, 3, 4, 5, 6], [2, 2, 3, 5, 6, 6], [1, 1, 3, 4, 4, 5]


@pytest.fixture
def filmed(browser, tmp_path):
    """A table whose camera shows what it is given."""
    with InProcess(tmp_path / "data", camera := ScriptedCamera()) as server:
        server.show = camera.show
        yield server


def test_a_laptop_is_led_to_a_green_tick_and_hears_nothing_of_phones(filmed, open_screen, check):
    laptop = open_screen(f"{filmed.table_url}#/welcome")
    laptop.shows("h1", "What do you have")
    check(laptop)
    laptop.page.get_by_role("button", name="Only this computer").click()
    laptop.shows("main", "In use: Tray Cam")
    read = laptop.page.locator("main").inner_text()
    laptop.tap("Next: Check it", "It is empty")
    frames = film(*THROWS)
    for number in range(3):
        laptop.shows("main", f"Throw {number + 1} of 3")
        expect(laptop.control("I have thrown, and nothing happened")).to_be_visible()
        filmed.show(frames[number * len(frames) // 3 : (number + 1) * len(frames) // 3])
        laptop.shows("main", "It read 6 dice")
        if number == 0:
            check(laptop)
        laptop.tap("All right")
    laptop.shows("main", "The camera reads your dice")
    check(laptop)
    laptop.tap("Next: How to play")
    expect(laptop.page.locator(".how-to-play > li")).to_have_count(3)
    read += laptop.page.locator("main").inner_text()
    assert not {"phone", "tablet", "wifi"} & set(read.lower().split())
    laptop.tap("Next: The players")
    laptop.shows("h1", "New game")


def test_a_camera_that_only_the_browser_can_open_films_from_the_tables_own_window(
    own_server, playwright, open_screen, tmp_path
):
    (path := tmp_path / "film.mjpeg").write_bytes(jpeg(tray(3, 6)))
    origin = f"http://localhost:{own_server.port}"  # a browser gives the camera only to its own computer
    browser = launch(playwright, *filming(path))
    laptop = open_screen(f"{origin}/?token={own_server.token}#/welcome", browser=browser)
    laptop.page.get_by_role("button", name="Only this computer").click()
    laptop.tap("Use this computer’s camera")
    laptop.shows("main", "In use: This computer’s camera")
    laptop.page.goto("about:blank")
    lost = own_server.wait_for(lambda snapshot: snapshot["camera"]["state"] == "lost")
    assert "phone" not in lost["camera"]["problem"]
    laptop.page.goto(origin)
    until(lambda: own_server.get("/_/camera/preview.jpg").status == 200)
    assert len(laptop.page.context.pages) == 1
    laptop.close()
    laptop.allow(origin)
    laptop.allow("status of 404")  # a preview from before the first frame
    browser.close()


def test_trouble_shows_the_picture_to_scoring_screens_and_one_tap_types_or_goes_on(
    filmed, open_screen, check
):
    filmed.tap("start", players=["A", "B"], rules={})
    filmed.show(film([2, 2, 3, 4, 6, 6]))
    for _ in range(2):
        filmed.parts.table.miss(Inspection(causes=("edge",), borders=("left",)))
    phone = open_screen(filmed.table_url, PHONE)
    television = open_screen(filmed.watch_url)
    phone.shows(".trouble", "Move the camera back")
    until(lambda: phone.page.locator(".trouble img").evaluate("picture => picture.naturalWidth"))
    expect(phone.page.locator(".trouble .border")).to_have_class(["border left"])
    check(phone)
    television.shows("main", "The camera has stopped scoring")
    expect(television.page.locator("main img, main image")).to_have_count(0)
    picture = "/_/camera/picture?game=1&throw=1"
    assert len(filmed.get(picture).json["picture"]["dice"]) == 6
    assert filmed.get(picture, token=filmed.watch_token).status == 403

    phone.tap("Type the throw")
    phone.fill("Dice thrown", "111234")
    phone.has_dice([1, 1, 1, 2, 3, 4])
    phone.tap("Go on")
    expect(phone.page.locator(".trouble")).to_have_count(0)


def test_help_gives_the_version_and_a_report_is_shown_before_it_is_saved(filmed, open_screen, check):
    filmed.tap("start", players=["A", "B"], rules={})
    filmed.show(film(THROWS[0]))
    tablet = open_screen(filmed.table_url)
    tablet.tap("Menu", "Help and About")
    tablet.shows("main", f"version {__version__}")
    check(tablet)
    tablet.tap("Report a problem")
    tablet.shows("main", "names: A, B")
    check(tablet)
    with tablet.page.expect_download() as download:
        tablet.tap("Save the file")
    with zipfile.ZipFile(download.value.path()) as report:
        assert "video.mkv" in report.namelist()
    tablet.page.get_by_role("switch").click()
    tablet.shows(".recording", "The next new game will be recorded")
