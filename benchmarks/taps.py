"""How soon twelve screens hear of a tap or a throw, late in a long game: `python -m benchmarks.taps`."""

import json
import os
import random
import re
import statistics
import tempfile
import threading
import time
from contextlib import closing, suppress
from datetime import date, timedelta
from pathlib import Path

from companion.commands.options import DATABASE
from companion.table import Refused, Table
from tests.kit.random_players import NEW_GAME, next_action
from tests.kit.serving import EventStream, Server, until

GAMES = 1000
MOVES = 2000  # of the live game
SCREENS = 12
TAPS = 200
THROWS = 20
TIMED = "benchmarks.timed_server"


def play(table, chance, done):
    while not done():
        snapshot = table.snapshot()
        with suppress(Refused):
            table.tap(next_action(snapshot, chance), snapshot["state"])


def add_past_games(table, chance):
    """One game is played to its end and then copied. Returns how many moves it has."""
    play(table, chance, lambda: table.game and table.game.winner is not None)
    finished = json.loads(table.files.export_json(1))
    for day in range(GAMES - 1):
        started = date(2020, 1, 1) + timedelta(day)
        table.files.import_game(json.dumps(finished | {"started": started.isoformat()}).encode())
    return len(finished["moves"])


def fill(database, chance):
    """The past games, then a live one that was tapped move by move."""
    with closing(Table(database)) as table:
        moves = add_past_games(table, chance)
        table.tap(NEW_GAME | {"rules": {"target": 1_000_000}}, table.snapshot()["state"])
        play(table, chance, lambda: len(table.archive.ruling().sheet.lines) >= MOVES)
        return moves


def listen(server, arrivals):
    with suppress(Exception):  # the server is stopped under it
        while True:
            with EventStream(server) as screen:
                for snapshot in screen.snapshots():
                    arrivals.setdefault(snapshot["state"], time.monotonic())


def report(what, seconds):
    times = sorted(1000 * s for s in seconds)
    slow = times[round(0.95 * (len(times) - 1))]
    print(
        f"{what:42} median {statistics.median(times):5.1f} ms, 95% {slow:5.1f} ms, most {times[-1]:5.1f} ms"
    )


def main():
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as data:
        moves = fill(Path(data, DATABASE), chance)
        print(f"{GAMES} stored games of {moves} moves, a live game at move {MOVES}, {SCREENS} screens")
        with Server(data, "demo", module=TIMED) as server:
            screens = [{} for _ in range(SCREENS)]
            for arrivals in screens:
                threading.Thread(target=listen, args=[server, arrivals], daemon=True).start()

            def last_arrival(state):
                until(lambda: all(state in arrivals for arrivals in screens))
                return max(arrivals[state] for arrivals in screens)

            snapshot = server.snapshot()
            answered = []  # each of these has seconds
            shown = []
            thrown = []
            used = cpu_seconds(server)
            while len(shown) < TAPS:
                tap = {"state": snapshot["state"], "action": next_action(snapshot, chance)}
                start = time.monotonic()
                reply = server.post("/_/tap", tap)
                if reply.status == 200 and (snapshot := reply.json)["state"] > tap["state"]:
                    answered.append(time.monotonic() - start)
                    shown.append(last_arrival(snapshot["state"]) - start)
            print(f"server's CPU time for each tap: {(cpu_seconds(server) - used) / TAPS * 1000:.1f} ms")
            for state in range(snapshot["state"] + 1, snapshot["state"] + 1 + THROWS):
                assert server.post("/_/camera/throw").status == 200
                arrival = last_arrival(state)
                thrown.append(arrival - float(re.findall(r"decided (\S+)", server.output)[-1]))
            report("tap to its answer", answered)
            report("tap to the last screen", shown)
            report("tracker's decision to the last screen", thrown)
            for path in ("/_/sheet", "/_/games", "/_/statistics"):
                report(f"GET {path}", [timed(server, path) for _ in range(10)])
            print(f"server's peak memory: {server.measure('VmHWM'):.0f} MB")


def cpu_seconds(server):
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def timed(server, path):
    start = time.monotonic()
    assert server.get(path).status == 200
    return time.monotonic() - start


if __name__ == "__main__":
    main()
