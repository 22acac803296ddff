import ctypes
import errno
import os
import queue
import signal
import socket
import sys
from contextlib import closing, nullcontext
from unittest.mock import Mock

import pytest
from click import ClickException
from click.testing import CliRunner

from companion.cli import main
from companion.commands.invitation import open_browser
from companion.commands.options import DATABASE
from companion.server import Address, ListenError, Pairing, listen
from companion.table import Table
from tests.kit.cameras import NetworkCamera, film, write_video
from tests.kit.serving import PATIENCE, EventStream, InProcess, NotServing, Server, until


def as_ordinary_user():
    """Root, as a test in a container is, loses its right to write to any file when it next runs a program."""
    if os.geteuid() == 0:
        assert ctypes.CDLL(None).prctl(24, 1, 0, 0, 0) == 0  # PR_CAPBSET_DROP, CAP_DAC_OVERRIDE


def refusal(*args, **how):
    """The one line with which the server declines to start."""
    with pytest.raises(NotServing) as ended:
        Server(*args, **how).kill()
    [line] = ended.value.output.splitlines()
    assert ended.value.status == 1
    return line


def refusal_here(*args, **how):
    """The same, without the wait for a process."""
    with pytest.raises(ClickException) as refused, InProcess(*args, **how):
        pass
    [line] = refused.value.message.splitlines()
    return line


def stored_game(folder):
    with closing(Table(folder / DATABASE)) as table:
        table.tap({"type": "start", "players": ["A", "B"]}, table.snapshot()["state"])
    return folder / DATABASE


def test_a_video_plays_when_the_game_starts_and_nothing_else_is_stored_or_called(tmp_path):
    video = write_video(tmp_path / "throws.mp4", film([1, 2, 3, 3, 4, 6], [2, 3, 4, 5, 5]), "mp4v")
    with Server(tmp_path / "data", video, module="tests.commands.audited") as server:
        assert server.snapshot()["camera"]["name"] == "throws.mp4"
        server.tap("start", players=["A", "B"], rules={})
        game = server.wait_for(lambda snapshot: snapshot["game"]["turn_points"])["game"]
        assert (game["kept"], sorted(die["value"] for die in game["throw"]["dice"])) == ([1], [2, 3, 4, 5, 5])
    assert "outgoing" not in server.output
    stored = {path.name for path in server.data.iterdir()} - {"table.lock"}
    assert stored == {DATABASE, "pairing.json", "certificate.pem"}


def test_a_missing_webcam_is_named_once_and_a_second_copy_is_refused(tmp_path):
    with Server(tmp_path, "Webcam That Nobody Has") as server:
        assert server.wait_for(lambda snapshot: snapshot["camera"]["state"] == "lost")
        assert "already running" in refusal_here(tmp_path, port=server.port)
        assert server.tap("start", players=["A"], rules={})["game"]
    assert server.output.count("Webcam That Nobody Has: It is not attached") == 1


def test_ctrl_c_ends_it_cleanly_with_a_screen_open_a_tap_half_sent_and_the_camera_stuck(tmp_path):
    with (
        NetworkCamera(None) as silent,
        Server(tmp_path, silent.address) as server,
        EventStream(server) as screen,
    ):
        screen.event()
        server.tap("start", players=["A"], rules={})
        printed = until(lambda: server.output)
        with closing(server.connect()) as half_sent:
            half_sent.request("POST", f"/_/tap?token={server.token}", b"{", {"Content-Length": "99"})
            assert (server.stop(), server.output) == (0, printed)
    assert not (tmp_path / f"{DATABASE}-wal").exists()  # it closed the database, and was not cut off


def test_closing_the_terminal_stops_it_as_ctrl_c_does(tmp_path):
    with Server(tmp_path, preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_DFL)) as server:
        printed = server.output
        server.process.send_signal(signal.SIGHUP)
        assert (server.process.wait(PATIENCE), server.output) == (0, printed)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert f"port {port} is in use" in refusal_here(tmp_path, port=port)


def test_a_missing_video_and_a_file_for_a_folder_are_named(tmp_path):
    assert "cannot play gone.mp4: no such file" in refusal_here(tmp_path, "gone.mp4")
    (tmp_path / "file").touch()
    assert "it is a file" in refusal_here(tmp_path / "file")


def test_a_damaged_database_is_named_and_left_as_it_is(tmp_path):
    database = stored_game(tmp_path)
    database.write_bytes(damaged := database.read_bytes()[:4096] + b"\xff" * 9000)
    assert f"{database}. It is damaged" in refusal_here(tmp_path)
    assert database.read_bytes() == damaged


@pytest.mark.skipif(sys.platform != "linux", reason="drops Linux capabilities")
def test_a_read_only_database_or_folder_is_named_and_left_as_it_is(tmp_path):
    database = stored_game(tmp_path)
    before = database.read_bytes()
    database.chmod(0o400)
    assert "read-only" in refusal(tmp_path, preexec_fn=as_ordinary_user)
    assert database.read_bytes() == before
    (tmp_path / "shut").mkdir(0o500)
    assert "permission denied; give another --data" in refusal(tmp_path / "shut", preexec_fn=as_ordinary_user)


def test_an_option_for_serving_is_not_quietly_dropped_by_a_command(tmp_path):
    result = CliRunner().invoke(main, ["--data", str(tmp_path), "doctor"])
    assert (result.exit_code, "--data is for serving" in result.output) == (2, True)


@pytest.mark.parametrize(
    ("terminal", "settings", "opens"),
    [
        (True, {"DISPLAY": ":0"}, True),
        (False, {"DISPLAY": ":0"}, False),
        (True, {"DISPLAY": ":0", "SSH_CONNECTION": "yes"}, False),
        (True, {}, sys.platform != "linux"),
    ],
)
def test_the_browser_opens_paired_only_from_a_terminal_on_a_desktop(
    tmp_path, monkeypatch, terminal, settings, opens
):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SSH_CONNECTION"):
        monkeypatch.delenv(name, raising=False)
    for name, value in settings.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: terminal)
    monkeypatch.setattr("webbrowser.open", (opened := queue.SimpleQueue()).put)
    open_browser(Address("0.0.0.0", 1), pairing := Pairing(tmp_path / "pairing.json"), "welcome")
    with nullcontext() if opens else pytest.raises(queue.Empty):
        link = opened.get(timeout=PATIENCE if opens else 0.2)
        assert link == f"http://127.0.0.1:1/?token={pairing.token('table')}#/welcome"


@pytest.mark.parametrize(("port", "cure"), [(80, "above 1023"), (50000, "has reserved it")])
def test_a_forbidden_port_is_called_low_only_if_it_is(monkeypatch, port, cure):
    monkeypatch.setattr(socket, "create_server", Mock(side_effect=OSError(errno.EACCES, "forbidden")))
    with pytest.raises(ListenError, match=cure):
        listen("127.0.0.1", port)


def test_a_missing_visual_cpp_runtime_is_named(tmp_path):
    (tmp_path / "cv2.py").write_text('raise ImportError("DLL load failed while importing it")')
    assert "Visual C++ Redistributable" in refusal(tmp_path, env={"PYTHONPATH": str(tmp_path)})
