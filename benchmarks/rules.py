"""CPU time for the legal keeps of every ten-dice throw, and for replaying 1,000 whole games.

uv run python -m benchmarks.rules
"""

import gc
import random
import resource
import subprocess
import sys
import tempfile
import time
from itertools import combinations_with_replacement
from pathlib import Path

from companion.rules import Rules, legal_keeps
from companion.rules.internal import OPTIONS, written
from tests.kit.random_games import EVERY_GROUP, random_game


def slowest_keeps():
    slowest = 0.0
    gc.disable()  # a sweep of the whole interpreter would be charged to whichever throw it fell in
    for dice in combinations_with_replacement(range(1, 7), 10):
        for odd in set(dice):
            start = time.thread_time()
            legal_keeps(EVERY_GROUP, dice, odd)
            slowest = max(slowest, time.thread_time() - start)
    gc.enable()
    print(f"slowest ten-dice throw, uncached: {slowest * 1000:.2f} ms")


def random_rules(rng):
    chosen = {
        option.key: rng.choice(option.choices or (False, True)) for option in OPTIONS if rng.random() < 0.6
    }
    if rng.random() < 0.6:
        chosen.pop("rounds", None)  # or too few games would have a target
    return Rules(**chosen)


def replay_games():
    rng, moves = random.Random(0), 0
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{n}.json") for n in range(1000)]
        for path in paths:
            steps = list(random_game(rng, random_rules(rng), most_moves=1000))
            path.write_text(written(steps[0][0], (move for _, move, _ in steps)))
            moves += len(steps)
        subprocess.run(
            [sys.executable, "-m", "companion", "replay", "--json", *paths],
            stdout=subprocess.DEVNULL,
            check=True,
        )
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"1,000 games under random rules, {moves:,} moves: {used.ru_utime + used.ru_stime:.1f} s")


if __name__ == "__main__":
    slowest_keeps()
    replay_games()
