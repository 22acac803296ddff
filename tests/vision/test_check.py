"""The camera check, through its routes."""

import cv2
import numpy as np
import pytest

from tests.kit.cameras import RATE, ScriptedCamera, darkened, film, tray
from tests.kit.logo_dice import FOUR, with_a_logo
from tests.kit.serving import InProcess, until

THROWS = [1, 2, 3, 4, 5, 6], [2, 2, 3, 5, 6, 6], [1, 1, 4, 4, 5, 3]


@pytest.fixture(scope="module")
def films():
    frames = film(*THROWS)
    each = len(frames) // len(THROWS)
    return [frames[start : start + each] for start in range(0, len(frames), each)]


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.vision.camera.check._LEASE_SECONDS", 1000)  # no page is asking
    with InProcess(tmp_path, camera := ScriptedCamera()) as server:
        server.show = camera.show
        until(lambda: server.get("/_/camera/preview.jpg").status == 200)
        yield server


def step(server, name, **body):
    reply = server.post(f"/_/check/{name}", body)
    assert reply.status == 200, reply.data
    return reply.json


def begin(server, empty=None):
    step(server, "start")
    if empty is not None:
        server.show([empty])
    return step(server, "empty")


def with_a_rim(frame):
    """Plain cloth has no edges by which a move of the camera could be seen."""
    height, width = frame.shape[:2]
    return cv2.rectangle(frame.copy(), (40, 30), (width - 40, height - 30), (30, 60, 110), 12)


def faces(check):
    return sorted(die["value"] for die in check["picture"]["dice"])


def test_three_confirmed_throws_pass_are_not_scored_and_are_remembered(server, films, monkeypatch):
    server.tap("start", players=["A", "B"], rules={})
    assert begin(server, with_a_rim(tray()))["step"] == "throw"
    for values, frames in zip(THROWS, films, strict=True):
        server.show([with_a_rim(frame) for frame in frames])
        assert faces(server.get("/_/check").json) == sorted(values)
        check = step(server, "confirm")
        assert step(server, "confirm") == check  # a second tap
    snapshot = server.snapshot()
    assert (check["verdict"], snapshot["camera"]["check"], snapshot["game"]["throw"]) == (
        "passed",
        "passed",
        None,
    )
    assert server.parts.camera.choice.calibration.die_edge == pytest.approx(48, rel=0.15)
    assert "landmarks" in (server.data / "camera.json").read_text()

    monkeypatch.setattr("companion.vision.camera.tray_watch._LANDMARK_SECONDS", 0)
    server.show([np.roll(with_a_rim(tray()), (90, 120), (0, 1))] * 3 * RATE)
    assert server.snapshot()["camera"]["check"] == "moved"
    step(server, "forget")
    assert server.snapshot()["camera"]["check"] == "unchecked"


def test_dice_left_on_the_table_are_pointed_out(server):
    check = begin(server, tray(3, 4))
    assert (check["step"], check["still_sees"]) == ("empty", 2)


def test_a_die_outside_the_picture_is_the_one_thing_to_change(server, films):
    begin(server)
    server.show(films[0])
    check = step(server, "confirm", missing="outside")
    assert (check["verdict"], server.snapshot()["camera"]["check"]) == ("edge", "unchecked")
    assert "Move the camera back" in check["advice"]


def test_a_throw_that_cannot_be_seen_ends_in_its_cause(server):
    begin(server, darkened(tray(), 0.01))
    server.show([darkened(tray(*THROWS[0]), 0.01)])
    assert step(server, "unnoticed")["verdict"] == "dark"


def test_a_logo_is_noticed_and_taught_there_and_then(server):
    thrown = with_a_logo(10)
    cloth = np.full_like(thrown, np.median(thrown, axis=(0, 1)))
    begin(server, cloth)
    server.show([cloth, thrown])
    (unsure,) = [die for die in step(server, "unnoticed")["picture"]["dice"] if not die["sure"]]
    step(server, "face", key=unsure["key"], value=1)
    check = step(server, "confirm")
    assert (check["step"], check["strange_face"]) == ("teach", 1)

    x, y, reach = round(FOUR.x), round(FOUR.y), round(FOUR.edge)
    logos = cloth.copy()
    for place, degrees in enumerate((50, 130, 220), 1):
        die = with_a_logo(degrees)[y - reach : y + reach, x - reach : x + reach]
        logos[100 : 100 + 2 * reach, 3 * reach * place : (3 * place + 2) * reach] = die
    server.show([logos])
    assert step(server, "teach", value=1)["step"] == "throw"
    read = server.parts.camera.reader.read(with_a_logo(300))
    assert sorted((die.value, die.sure) for die in read) == [(face, True) for face in (1, 1, 2, 3, 5, 6)]


def test_the_table_scores_again_when_the_page_has_gone(server, films, monkeypatch):
    monkeypatch.setattr("companion.vision.camera.check._LEASE_SECONDS", 0)
    server.tap("start", players=["A", "B"], rules={})
    step(server, "start")
    server.show(films[0])
    assert len(server.snapshot()["game"]["throw"]["dice"]) == 6
    assert server.get("/_/check").json["step"] == "stopped"
