import socket
from contextlib import closing

import pytest
from click.testing import CliRunner
from filelock import FileLock

from companion.cli import main
from companion.commands.options import DATABASE, LOCK
from companion.table import Table
from companion.words import say
from tests.kit.cameras import PASSWORD, NetworkCamera, jpeg, tray


@pytest.fixture
def doctor(tmp_path, monkeypatch):
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda _: [])

    def run(*options):
        """The output, and its lines that tell of a problem."""
        usual = ["--data", str(tmp_path), "--host", "127.0.0.1", "--port", "0"]
        result = CliRunner().invoke(main, ["doctor", *usual, *options], catch_exceptions=False)
        problems = [line for line in result.output.splitlines() if line.startswith("PROBLEM")]
        assert result.exit_code == bool(problems)
        return result.output, problems

    return run


def test_a_sound_computer_has_no_problem_and_is_left_unchanged(doctor, tmp_path):
    output, problems = doctor("--data", str(tmp_path / "new"))
    assert (problems, list(tmp_path.iterdir())) == ([], [])
    for finding in ("were read right", "can be written", "a phone or a USB webcam", "only this computer"):
        assert finding in output


def test_a_camera_is_looked_through(doctor):
    with NetworkCamera(jpeg(tray(1, 5) // 5)) as camera:
        output, problems = doctor("--camera", camera.address)
    assert (problems, "sends 800x600" in output, say("advice.dark") in output) == ([], True, True)
    assert PASSWORD not in output


def test_each_problem_is_told_with_its_cure(doctor, tmp_path, monkeypatch):
    (tmp_path / DATABASE).write_bytes(b"not a database" * 100)
    monkeypatch.setattr("companion.vision.capture.demo.asset_folder", lambda _: tmp_path)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        _, (models, data, camera, network) = doctor("--camera", "3", "--port", str(taken.getsockname()[1]))
    assert "Install the program again" in models
    assert f"{tmp_path / DATABASE}. It is damaged" in data
    assert "Camera 3: it is not attached" in camera
    assert "give another --port" in network


def test_a_running_table_is_no_problem(doctor, tmp_path):
    with closing(Table(tmp_path / DATABASE)) as table, socket.create_server(("127.0.0.1", 0)) as taken:
        table.tap({"type": "start", "players": ["A"]}, table.snapshot()["state"])
        with FileLock(tmp_path / LOCK):
            output, problems = doctor("--port", str(taken.getsockname()[1]))
    assert (problems, "a table is running" in output) == ([], True)
    assert "games stored: 1" in doctor()[0]


@pytest.mark.parametrize(
    ("interfaces", "finding"),
    [
        ([("wlan0", "192.168.1.2")], "should reach http://192.168.1.2:0"),
        ([("lo", "127.0.0.1")], "no network"),
    ],
)
def test_the_tablets_address_is_found(doctor, monkeypatch, plug_in, interfaces, finding):
    plug_in(interfaces)
    monkeypatch.setattr("companion.server.listen", lambda *_: socket.socket())
    assert finding in doctor("--host", "0.0.0.0")[0]
