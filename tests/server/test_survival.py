"""Game night, against the real process."""

import random
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from companion.commands.options import DATABASE
from companion.table import Table
from companion.words import say
from tests.kit.cameras import PASSWORD, NetworkCamera, jpeg, tray
from tests.kit.random_players import check_survivor, play_until_killed
from tests.kit.serving import Server


def tap_together(server, *requests):
    with ThreadPoolExecutor(len(requests)) as people:
        return list(people.map(lambda request: server.post(*request).status, requests))


def test_what_a_screen_was_told_survives_kill_9(tmp_path):
    chance, server = random.Random(1), Server(tmp_path / "data")
    token, serial = server.token, server.snapshot()["serial"]
    try:
        with closing(Table(tmp_path / "twin")) as twin:
            for _ in range(2):
                under_way, told = play_until_killed(server, twin, chance)
                server = Server(server.data, port=server.port)
                found = check_survivor(server, twin, under_way, told)
        assert (server.token, found["serial"] > serial) == (token, True)

        server.tap("start", players=["A", "B"], rules={})
        server.tap("throw", dice="1 2 3 4 6 6")
        server.tap("throw", dice="5 2 3 4 6")
        server.tap("set_face", throw=1, die=-1, value=2, other_turns="change")
        question = server.snapshot()["game"]["question"]
        server.kill()
        server = Server(server.data)
        assert question
        assert server.snapshot()["game"]["question"] == question
    finally:
        server.kill()


def test_after_kill_9_the_one_file_holds_every_game(tmp_path):
    server = Server(tmp_path / "data")
    try:
        for points in (100, 200, 300, 400):
            server.tap("start", players=["A", "B"], rules={"opening": 0})
            server.tap("score", points=points)
    finally:
        server.kill()
    shutil.copyfile(server.data / DATABASE, tmp_path / "copy")
    with closing(Table(tmp_path / "elsewhere")) as table:
        assert table.files.restore(tmp_path / "copy")["text"] == "Games in the backup: 4 added."
        assert [game["players"][0]["total"] for game in table.archive.games()] == [400, 300, 200, 100]


def test_of_simultaneous_and_repeated_taps_one_counts(server):
    for turn in range(1, 6):
        tap = "/_/tap", {"state": server.snapshot()["state"], "action": {"type": "score", "points": 300}}
        assert sorted(tap_together(server, *[tap] * 8)) == [200] + [409] * 7
        assert server.post(*tap).status == 409
        assert sum(server.get("/api/standing").json["totals"]) == 300 * turn


def test_a_tap_racing_the_camera_banks_once(server):
    state = server.tap("throw", dice="1 1 1 2 3 4")["state"]
    bank = "/_/tap", {"state": state, "action": {"type": "bank"}}
    seen, banked = tap_together(server, ("/_/camera/photo", jpeg(tray(1, 2, 2, 3, 4, 6))), bank)
    standing = server.get("/api/standing").json
    assert (seen, banked in (200, 409)) == (200, True)
    assert (standing["totals"], standing["player"], standing["phase"]) == ([1000, 0], 1, "keep")


@pytest.mark.skipif(sys.platform != "linux", reason="sets a limit on the running process")
def test_a_full_disk_refuses_the_move_and_play_goes_on_once_there_is_room(tmp_path):
    import resource

    with Server(tmp_path) as server:
        before = server.tap("start", players=["A", "B"], rules={})
        room = resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (0, room[1]))
        reply = server.post("/_/tap", {"state": before["state"], "action": {"type": "score", "points": 1000}})
        assert (reply.status, "full" in reply.json["error"]) == (503, True)
        assert "not counted" in server.snapshot()["problem"]
        assert server.get("/api/standing").json["totals"] == [0, 0]
        assert "cannot be saved" in server.post("/_/camera/choose", {"name": "demo"}).json["error"]
        assert "not reset" in server.post("/_/unpair").json["error"]
        for size in 0, 100, 3000:  # no room for a folder, for the rows, or for the workbook
            resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (size, room[1]))
            for path in "/_/spreadsheet", "/_/backup":
                reply = server.get(path)
                assert (reply.status, bool(reply.json["error"])) == (503, True)

        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, room)
        assert server.tap("score", points=1000)["problem"] is None
    with closing(Table(tmp_path / DATABASE)) as table:
        assert [player.total for player in table.game.players] == [1000, 0]
    assert "Traceback" not in server.output


def test_a_network_camera_that_vanishes_is_shown_and_reopened_and_its_password_never_is(tmp_path):
    with NetworkCamera(jpeg(tray())) as camera, Server(tmp_path, camera.address) as server:
        server.tap("start", players=["A", "B"], rules={})
        server.wait_for(lambda _: server.get("/_/camera/preview.jpg").status == 200)
        camera.picture = "gone"
        lost = server.wait_for(lambda snapshot: snapshot["camera"]["state"] == "lost")
        assert server.tap("score", points=1000)["game"]["players"][0]["total"] == 1000
        camera.picture = jpeg(tray(1, 2, 3, 4, 5, 6))
        back = server.wait_for(lambda snapshot: snapshot["camera"]["state"] != "lost")
        assert say("gap.camera_back") in back["game"]["confirm"]
        assert server.post("/_/camera/outline", {"tray": [[0, 0], [1, 0], [1, 1]]}).status == 200
        shown = [str(lost), str(back), str(server.get("/_/camera").json)]
    stored = [path.read_bytes().decode("latin-1") for path in tmp_path.rglob("*") if path.is_file()]
    assert lost["camera"]["name"] in server.output
    assert not any(PASSWORD in text for text in (server.output, *shown, *stored))
