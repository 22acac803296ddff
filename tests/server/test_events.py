import json
from unittest.mock import Mock

import pytest

from companion.server.events import MAX_STREAMS, STREAM_BYTES, Snapshots
from companion.vision.results import CameraStatus
from tests.kit.serving import EventStream


@pytest.fixture
def table():
    return Mock(game=None, **{"snapshot.return_value": {"state": 1, "game": None}})


@pytest.fixture
def snapshots(table):
    return Snapshots(table, lambda: CameraStatus("none"), Mock(), 100)


def test_every_screen_hears_of_a_tap(server):
    screens = [EventStream(server, token=token) for token in (server.token, server.watch_token) * 6]
    before = [screen.event()[1] for screen in screens]
    after = server.tap("throw", dice="1 2 3 4 5 6")
    for screen, first in zip(screens, before, strict=True):
        with screen:
            told = next(told for told in screen.snapshots() if told["state"] == after["state"])
        assert (told["game"], told["serial"] > first["serial"]) == (after["game"], True)


def test_screens_that_vanished_never_lock_out_a_live_one(server):
    vanished = [
        EventStream(server, token=token) for token in (server.token, server.watch_token) * 2 * MAX_STREAMS
    ]
    with EventStream(server) as live:
        state = server.tap("skip")["state"]
        assert any(told["state"] == state for told in live.snapshots())
    assert [name for name, _ in iter(vanished[0].event, None)].count("snapshot") <= 2  # it was ended
    for screen in vanished:
        screen.close()


def test_onlookers_never_push_out_a_players_screen(server):
    with EventStream(server) as tablet:
        onlookers = [EventStream(server, token=server.watch_token) for _ in range(MAX_STREAMS + 4)]
        state = server.tap("skip")["state"]
        assert any(told["state"] == state for told in tablet.snapshots())
    for screen in onlookers:
        screen.close()


def test_the_snapshot_is_built_once_for_a_change_and_not_for_the_cameras_news(snapshots, table):
    streams = [snapshots.stream("table") for _ in range(5)]
    serials = []
    for change in (snapshots.game_changed, snapshots.game_changed, snapshots.camera_changed):
        change()
        [event] = {next(stream) for stream in streams}
        serials.append(json.loads(event.partition(b"data: ")[2])["serial"])
    assert (serials, table.snapshot.call_count) == ([101, 102, 103], 2)


def test_a_quiet_stream_has_heartbeats_and_an_end(snapshots):
    first, *rest = snapshots.stream("watch", seconds=0.3, heartbeat=0.01)
    assert first.startswith(b"event: snapshot\n")
    assert set(rest) == {b"event: heartbeat\ndata: {}\n\n"}


def test_a_busy_stream_ends_before_it_could_block_its_thread(snapshots, table):
    table.snapshot.return_value["padding"] = "x" * (STREAM_BYTES // 4)
    assert len([snapshots.game_changed() for _ in snapshots.stream("table")]) == 4
