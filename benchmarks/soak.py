"""An evening of video at full speed, with screens joining and dropping: `python -m benchmarks.soak VIDEO`.

Linux only. The video is looped, and a player answers each question, goes on after trouble and starts each
new game.
"""

import argparse
import random
import re
import tempfile
import threading
import time
from collections import Counter, deque
from contextlib import suppress
from pathlib import Path

from tests.kit.random_players import NEW_GAME
from tests.kit.serving import EventStream, Server

SCREENS = 12
ROWS = 6  # of the table that is printed


def come_and_go(server, seed, done, counts):
    """A screen stays a while, then says goodbye, or vanishes with its connection left open and unread."""
    chance = random.Random(seed)
    vanished = deque()
    while not done.is_set():
        screen = EventStream(server, token=chance.choice([server.token, server.watch_token]))
        leaves = time.monotonic() + chance.uniform(1, 20)
        if screen.event()[0] == "snapshot":
            counts["joins"] += 1
        with suppress(ConnectionError):
            while time.monotonic() < leaves and not done.is_set() and screen.event():
                pass
        if chance.random() < 0.3:
            vanished.append(screen)
            counts["vanishings"] += 1
        else:
            screen.close()
        if len(vanished) > 5:
            vanished.popleft().close()


def keep_playing(server, counts):
    snapshot = server.snapshot()
    game = snapshot["game"]
    action = None
    if snapshot["trouble"]:
        assert server.post("/_/camera/go-on").status == 200
        counts["stops for trouble"] += 1
    if game is None or game["phase"] == "over":
        action = NEW_GAME
        counts["games"] += 1
    elif game["question"]:
        action = game["question"]["answers"][0]["action"]
    if action:
        assert server.post("/_/tap", {"state": snapshot["state"], "action": action}).status < 500
    else:
        assert server.get("/_/camera/preview.jpg").status < 500
        time.sleep(1)
    return snapshot["state"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("video", type=lambda name: Path(name).resolve())
    parser.add_argument("--hours", type=float, default=3)
    given = parser.parse_args()
    done = threading.Event()
    counts = Counter()
    with (
        tempfile.TemporaryDirectory() as data,
        Server(data, given.video, module="benchmarks.looping") as server,
    ):
        screens = [
            threading.Thread(target=come_and_go, args=[server, seed, done, counts], daemon=True)
            for seed in range(SCREENS)
        ]
        for screen in screens:
            screen.start()
        print("minutes of video  changes  memory MB  threads  open files")
        for row in range(1, ROWS + 1):
            while server.output.count("filmed") < given.hours * 3600 * row / ROWS:
                state = keep_playing(server, counts)
            files = len(list(Path(f"/proc/{server.process.pid}/fd").iterdir()))
            memory = server.measure("VmRSS")
            threads = server.measure("Threads")
            print(
                f"{given.hours * 60 * row / ROWS:16.0f}{state:9}{memory:11.0f}{threads:9}{files:12}",
                flush=True,
            )
        assert all(screen.is_alive() for screen in screens), "a screen was locked out"
        assert not re.search("Traceback|failed", server.output), server.output
        print(
            f"peak {server.measure('VmHWM'):.0f} MB;", ", ".join(f"{n} {what}" for what, n in counts.items())
        )
        done.set()
        for screen in screens:
            screen.join()


if __name__ == "__main__":
    main()
