"""Past a limit the answer is quick and clear. The process is held to a cap on memory and on CPU time."""

import io
import json
import sys

import cv2
import pytest
from PIL import Image

from companion.server.bodies import MAX_GAME_BYTES, MAX_JSON_BYTES, MAX_PHOTO_BYTES
from companion.vision.reader.photos import decode_photo
from tests.kit.cameras import jpeg, tray
from tests.kit.serving import Server

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="reads the process's memory from /proc")

MOST_MEMORY = 300  # MB


def cap():
    import resource

    resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
    resource.setrlimit(resource.RLIMIT_AS, (1_500_000_000, 1_500_000_000))


@pytest.fixture(scope="module")
def capped(tmp_path_factory):
    one_thread = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}  # each would reserve memory
    with Server(tmp_path_factory.mktemp("data"), env=one_thread, preexec_fn=cap) as server:
        server.tap("start", players=["A", "B"], rules={})
        yield server


def game_file(**keys):
    return json.dumps({"players": ["A", "B"], "moves": []} | keys).encode()


def swelling_png():
    file = io.BytesIO()
    Image.new("1", (12_000, 12_000)).save(file, "PNG")
    return file.getvalue()


TOO_MUCH = {
    "tap bytes": ("/_/tap", lambda: b" " * (MAX_JSON_BYTES + 1), "limit is 64 KB"),
    "tap nesting": ("/_/tap", lambda: b'{"action":' + b"[" * 999 + b"]" * 999 + b"}", "recursion limit"),
    "tap recursion": ("/_/tap", lambda: b"[" * 60_000, "Invalid JSON"),
    "tap digits": ("/_/tap", lambda: b'{"state":' + b"9" * 60_000 + b"}", "Invalid JSON"),
    "outline": ("/_/camera/outline", lambda: {"tray": [[0, 0]] * 65}, "at most 64"),
    "file bytes": ("/_/import", lambda: b" " * (MAX_GAME_BYTES + 1), "limit is 8 MB"),
    "file nesting": ("/_/import", lambda: b"[" * 1_000_000, "nested"),
    "moves": ("/_/import", lambda: game_file(moves=[{"skip": True}] * 100_000), "limit is 50,000"),
    "players": ("/_/import", lambda: game_file(players=[f"P{n}" for n in range(100_000)]), "12"),
    "name": ("/_/import", lambda: game_file(players=["A" * 1_000_000]), "name"),
    "target": ("/_/rules", lambda: {"target": 10**300}, "target"),
    "pixels": ("/_/camera/photo", swelling_png, "megapixels"),
}


@pytest.mark.parametrize("what", TOO_MUCH)
def test_too_much_is_refused_in_one_line(capped, what):
    path, body, cause = TOO_MUCH[what]
    before, reply = capped.snapshot()["state"], capped.post(path, body())
    assert reply.status in (400, 413)
    assert cause in reply.json["error"]
    assert len(reply.json["error"]) < 200
    assert (capped.snapshot()["state"], capped.measure("VmHWM") < MOST_MEMORY) == (before, True)


def test_an_upload_past_the_limit_is_refused_before_it_is_sent(capped):
    reply = capped.post("/_/camera/photo", b"", headers={"Content-Length": str(MAX_PHOTO_BYTES + 1)})
    assert (reply.status, reply.json) == (413, {"error": "The photo is too large: the limit is 30 MB."})


@pytest.mark.parametrize("connection", ["keep-alive", "close"])
def test_an_upload_just_past_the_limit_gets_its_message_when_it_is_sent_whole(capped, connection):
    reply = capped.post("/_/camera/photo", bytes(MAX_PHOTO_BYTES + 1), headers={"Connection": connection})
    assert (reply.status, reply.json) == (413, {"error": "The photo is too large: the limit is 30 MB."})


def test_a_webp_of_24_megapixels_is_read_upright_within_the_cap(capped):
    file, exif = io.BytesIO(), Image.Exif()
    exif[0x0112] = 6
    large = Image.fromarray(tray(2, 3, 3, 4, 6, 6)[..., ::-1]).resize((6000, 4000), Image.Resampling.NEAREST)
    large.save(file, "WEBP", method=0, exif=exif)
    assert decode_photo(file.getvalue()).shape == (2000, 1333, 3)
    assert capped.post("/_/camera/photo", file.getvalue()).status == 200
    assert capped.measure("VmHWM") < MOST_MEMORY
    capped.tap("rematch")


def test_a_phones_largest_photo_is_read_within_the_cap(capped):
    photo = jpeg(cv2.resize(tray(1, 2, 3, 4, 5, 6), (8000, 6000)))
    assert capped.post("/_/camera/photo", photo).status == 200
    assert len(capped.snapshot()["game"]["throw"]["dice"]) == 6
    assert capped.measure("VmHWM") < MOST_MEMORY
