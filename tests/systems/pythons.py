"""The program on the Python that the command OTHER_PYTHON starts, under qemu or wine.

`.ci/other-systems` runs this; a plain `pytest` does not.
"""

import json
import os
import subprocess

from tests.kit.cameras import PASSWORD, NetworkCamera, jpeg, tray
from tests.kit.serving import ROOT, PhoneClient, Server, until

PYTHON = os.environ["OTHER_PYTHON"].split()


def companion(*arguments):
    command = [*PYTHON, "-m", "companion", *map(str, arguments)]
    return subprocess.run(command, cwd=ROOT, input="", capture_output=True, text=True, timeout=600)


def test_the_models_read_every_sample():
    labels = [json.loads(line) for line in (ROOT / "sample_images" / "labels.jsonl").read_text().splitlines()]
    done = companion("read", "--json", *(f"sample_images/{label['image']}" for label in labels))
    read = [sorted(die["value"] for die in json.loads(line)["dice"]) for line in done.stdout.splitlines()]
    assert read == [sorted(label["values"]) for label in labels], done.stderr


def test_doctor_finds_no_problem(tmp_path):
    done = companion("doctor", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path)
    assert (done.returncode, "were read right" in done.stdout) == (0, True), done.stdout + done.stderr


def test_a_camera_that_refuses_is_told_of_without_its_password(tmp_path):
    with NetworkCamera(jpeg(tray())) as camera:
        wrong = camera.address.replace("gran", "nobody")
        done = companion("doctor", "--host", "127.0.0.1", "--port", 0, "--data", tmp_path, "--camera", wrong)
    assert ("it sends no video" in done.stdout, PASSWORD in done.stdout, done.stderr) == (True, False, "")


def test_ffmpeg_keeps_its_own_words_to_itself(tmp_path):
    (video := tmp_path / "cut.mp4").write_bytes(b"\0\0\0\x18ftypmp42" + bytes(500))
    [line] = companion("watch", video).stderr.splitlines()
    assert "not a video" in line


def test_it_starts_and_keeps_a_typed_game_and_takes_a_phones_frames(tmp_path):
    with Server(tmp_path, python=PYTHON) as server:
        server.tap("start", players=["A", "B"], rules={})
        server.tap("throw", dice="1 1 1 2 3 4")
        server.tap("bank")
        server.tap("score", points=10_000)
        assert server.get("/api/standing").json["totals"] == [1000, 10_000]
        assert server.get("/static/js/app.js").headers.get_content_type() == "text/javascript"
        phone, still = PhoneClient(server), jpeg(tray(2, 5))
        dice = until(lambda: phone.send(still).json.get("dice"), "a reading")
        assert sorted(die["value"] for die in dice) == [2, 5]
    assert "Traceback" not in server.output


def test_the_windows_starter_names_a_missing_uv():
    done = subprocess.run(
        ["wine", "cmd", "/c", r".\Start-Windows.bat"], cwd=ROOT, input=b"n\r\n\r\n", capture_output=True
    )
    assert (done.returncode, b"uv is not installed" in done.stdout) == (1, True), done.stdout
