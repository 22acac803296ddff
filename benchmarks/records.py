"""A club's thousand games: lists, files and memory: `python -m benchmarks.records`. Linux only."""

import random
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

from benchmarks.taps import GAMES, add_past_games, cpu_seconds
from companion.commands.options import DATABASE
from companion.table import Table
from tests.kit.serving import Server

PART_BYTES = 1_000_000
WIFI_SECONDS_A_PART = 0.05  # slower than the disk, so that the server has to wait for the screen


@contextmanager
def measured(server, what):
    before = cpu_seconds(server)
    yield
    used = cpu_seconds(server) - before
    print(f"{what:32} {used:6.2f} s of CPU time, peak memory so far {server.measure('VmHWM'):.0f} MB")


def download(server, route, path):
    connection, response = server.open("GET", route)
    with closing(connection), path.open("wb") as file:
        assert response.status == 200
        while part := response.read(PART_BYTES):
            file.write(part)
            time.sleep(WIFI_SECONDS_A_PART)


def main():
    with tempfile.TemporaryDirectory() as data, tempfile.TemporaryDirectory() as elsewhere:
        with closing(Table(Path(data, DATABASE))) as table:
            moves = add_past_games(table, random.Random(0))
        print(f"{GAMES} stored games of {moves} moves")
        backup = Path(elsewhere, "backup")
        with Server(data) as server:
            for route in ("/_/snapshot", "/_/games", "/_/statistics", "/_/setup"):
                with measured(server, route):
                    assert server.get(route).status == 200
            with measured(server, "rename"):
                server.tap("rename_person", name="A", to="Z")
            with measured(server, "backup"):
                download(server, "/_/backup", backup)
            print(f"the backup has {backup.stat().st_size / 1e6:.0f} MB")
            with measured(server, "spreadsheet"):
                download(server, "/_/spreadsheet", Path(elsewhere, "spreadsheet"))
        with Server(elsewhere) as server, measured(server, "restore on an empty table"):
            assert server.post("/_/restore", backup.read_bytes()).status == 200


if __name__ == "__main__":
    main()
