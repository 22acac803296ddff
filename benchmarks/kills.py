"""Kill the server at random moments, and check that it loses nothing: `python -m benchmarks.kills`."""

import argparse
import random
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from companion.table import Table
from tests.kit.random_players import check_survivor, play_until_killed
from tests.kit.serving import Server


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    chance = random.Random(0)
    moments = []  # at which the kills came
    with tempfile.TemporaryDirectory() as scratch, closing(Table(Path(scratch, "twin"))) as twin:
        server = Server(Path(scratch, "data"))
        try:
            for _ in range(kills):
                under_way, told = play_until_killed(server, twin, chance)
                answered = twin.snapshot()["state"]
                server = Server(server.data)
                found = check_survivor(server, twin, under_way, told)
                if found["game"] and found["game"]["question"]:
                    moments.append("with a question open")
                if found["state"] > answered:
                    moments.append("between a commit and its answer")
        finally:
            server.kill()
    print(f"{kills} kills during {found['state']:,} taps: nothing lost")
    for moment, count in Counter(moments).items():
        print(f"{count:5} {moment}")


if __name__ == "__main__":
    main()
