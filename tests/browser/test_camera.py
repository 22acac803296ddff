"""Dice that reach the page through the real reader, and the camera's controls."""

import random

import cv2
import pytest
from playwright.sync_api import expect

from companion.commands.options import DATABASE
from companion.table import Table
from companion.vision.capture import Demo
from tests.kit.cameras import film, jpeg, tray, write_video
from tests.kit.serving import InProcess, until
from tests.kit.tabletop import observation, observed


def test_throws_arrive_from_a_video_with_no_tap(browser, open_screen, tmp_path):
    video = write_video(tmp_path / "turn.avi", film([1, 1, 1, 2, 3, 6], [5, 2, 4], [1, 2, 2, 3, 4, 6]))
    with InProcess(tmp_path / "data", str(video)) as server:
        tablet = open_screen(server.table_url)
        tablet.start("A", "B")
        tablet.shows(".story", "A kept 5 and banked 1,050")
        tablet.has_totals(1050, 0)
        tablet.has_dice([1, 2, 2, 3, 4, 6])
        tablet.shows("[role=log]", "A threw 2 4 5")
        tablet.page.locator(".face").first.click()
        picture = tablet.page.get_by_alt_text("The camera’s picture of the die")
        until(lambda: picture.evaluate("picture => picture.naturalWidth"))
        tablet.page.goto("about:blank")


@pytest.fixture
def demo_server(browser, tmp_path):
    with InProcess(tmp_path, Demo(random.Random(1))) as server:
        yield server


def test_the_demo_throws_and_the_camera_can_be_paused(demo_server, open_screen):
    demo_server.tap("start", players=["A", "B"], rules={})
    demo = open_screen(demo_server.table_url)
    demo.play("Throw 6 dice")
    demo.has_dice([die["value"] for die in demo_server.snapshot()["game"]["throw"]["dice"]])
    demo.tap("Pause the camera")
    demo.shows(".camera-state", "Camera paused")
    demo.tap("Resume the camera")
    demo.shows(".confirmation", "The camera was paused.")
    demo.tap("That’s right")
    expect(demo.page.locator(".confirmation")).to_have_count(0)
    with demo.page.expect_response("**/_/camera/read"):
        demo.tap("Not right?", "Read the tray now")
    demo.allow("status of 400")  # the dice may be known already


def test_camera_setup_outlines_teaches_and_forgets(own_server, open_screen):
    demo = open_screen(f"{own_server.table_url}#/camera")
    demo.tap("Sample pictures, to try the reader", "Back")
    demo.start("A", "B")
    demo.play("Throw 6 dice")
    demo.page.locator(".face").first.click()
    with demo.moving_on():
        demo.page.locator("dialog .faces [aria-current=false]").first.click()  # a correction is a lesson
    demo.tap("Menu", "Camera setup")
    until(lambda: demo.page.locator(".preview img").evaluate("picture => picture.naturalWidth"))
    demo.tap("Show me each face")
    demo.shows(".camera-state", "Camera paused")
    demo.tap("They all show 1")
    demo.shows("#app > .notice", "different faces")
    demo.allow("status of 400")
    demo.tap("Skip this face")
    expect(demo.control("They all show 2")).to_be_visible()
    demo.tap("Stop")
    expect(demo.control("Pause")).to_be_visible()
    demo.tap("Show me each face")
    demo.shows(".camera-state", "Camera paused")
    demo.page.reload()
    own_server.wait_for(lambda snapshot: snapshot["camera"]["state"] != "paused")
    demo.tap("Forget these dice", "Forget all it has learnt")
    expect(demo.control("Forget these dice")).to_have_count(0)

    demo.tap("Outline the tray")
    demo.control("Corner 1").drag_to(demo.page.locator(".preview"), target_position={"x": 10, "y": 10})
    demo.control("Corner 3").press("ArrowRight")
    demo.tap("Save outline")
    corners = until(lambda: own_server.get("/_/camera").json["tray"])
    assert max(corners[0]) < 0.05
    assert corners[2] == pytest.approx([0.72, 0.9])

    demo.tap("No camera")
    demo.shows("main", "Nothing just now")
    demo.allow("status of 404")  # a picture that was asked for as the camera went


def test_a_photo_goes_as_a_jpeg_and_becomes_a_throw(game):
    tablet = game(script="const send = fetch; fetch = (path, how) => send(path, (window.sent = how));")
    png = cv2.imencode(".png", tray(1, 5, 6, 6, 3, 4))[1].tobytes()
    chooser = tablet.page.locator(".photo input")
    chooser.set_input_files({"name": "dice.png", "mimeType": "image/png", "buffer": png})
    tablet.has_dice([1, 5, 6, 6, 3, 4])
    assert tablet.page.evaluate("sent.body.type") == "image/jpeg"
    chooser.set_input_files({"name": "notes.jpg", "mimeType": "image/jpeg", "buffer": b"no picture"})
    tablet.shows("#app > .notice", "The photo cannot be read")
    tablet.allow("status of 400")


def test_a_doubtful_die_stands_out_and_is_asked_about(browser, open_screen, tmp_path):
    crop = jpeg(tray(3)[:64, :64])
    dice = [observed(face, rival=5 if face == 3 else None, crop=crop) for face in (1, 2, 2, 3, 4, 6)]
    table = Table(tmp_path / DATABASE)
    table.tap({"type": "start", "players": ["A"], "rules": {}}, table.snapshot()["state"])
    table.see(observation(dice))
    table.close()
    with InProcess(tmp_path) as server:
        tablet = open_screen(server.table_url)
        expect(tablet.page.locator(".doubtful")).to_have_attribute("aria-label", "Correct the 3, doubtful")
        tablet.play("It is a 5")
        tablet.shows(".at-stake", "150")
        expect(tablet.page.locator(".doubtful")).to_have_count(0)
        tablet.page.goto("about:blank")
