"""The referee on simulated games: what a decision and a correction cost, and what becomes of a dropped or
doubled throw.

uv run python -m benchmarks.referee [--games N] [--seed N]
"""

import argparse
import random
import sqlite3
import statistics
import tempfile
import threading
import time
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from companion.rules import Rules
from tests.kit.simulated_table import true_throws
from tests.kit.tabletop import Tabletop, observation

THROWS = 60  # of each game with a fault, which falls in its middle half


def speed(seed, **keys):
    rules, top, times = Rules.from_dict(keys | {"target": 1_000_000}), Tabletop(), []
    top.start("ABCD", **rules.to_dict())
    for throw in true_throws(random.Random(seed), rules, "ABCD", most=600):
        start = time.process_time()
        top.table.see(throw.seen)
        times.append(1000 * (time.process_time() - start))
    late = sorted(times[-200:])
    print(
        f"{rules.dice} dice, throws 400 to 600: median {statistics.median(late):.0f} ms,"
        f" 99% within {late[-3]:.0f}, slowest {late[-1]:.0f}"
    )


def long_game(top, seed, throws, arms=True):
    """A has thrown 1 1 1 5 5 2 and then a 3, which is a bust. B, C and A play on."""
    rules = Rules(opening=0, target=1_000_000)
    top.start(**rules.to_dict())
    for dice in "111552", "3", "444236", "234", "223346":
        top.see(dice)
    game = list(true_throws(random.Random(seed), rules, most=throws + 5, arms=arms))
    for throw in game[:throws]:
        top.table.see(throw.seen)
    return game[throws:]


def corrections(seed, throws):
    """Each is timed with the snapshot that follows it, and then undone."""
    with tempfile.TemporaryDirectory() as folder:
        top = Tabletop(Path(folder, "games.sqlite3"))
        long_game(top, seed, throws)
        for name, throw, face, to in ("no total changes", 1, 2, 3), ("a total changes", 4, 2, 1):
            die = top.die(throw, face)
            top.restart()
            start, processor = time.perf_counter(), time.process_time()
            top.tap("set_face", value=to, other_turns="change", **die)
            top.table.snapshot()
            seconds, processor = time.perf_counter() - start, time.process_time() - processor
            with closing(sqlite3.connect(top.path)) as db:
                (size,) = db.execute("SELECT length(entry) FROM log ORDER BY id DESC").fetchone()
            print(
                f"{throws} throws, {name}: {seconds:.3f} s ({processor:.3f} s of processor), {size:,} bytes"
            )
            top.tap("undo")
        top.table.close()


def throws_during_a_correction(seed, throws):
    """With no arms to say otherwise, a bust that becomes hot dice moves every later turn by a seat."""
    top = Tabletop()
    coming = long_game(top, seed, throws, arms=False)
    action = {"type": "set_face", "value": 1, "other_turns": "change", **top.die(2, 3)}
    before, start = len(top.table.archive.ruling().evidence), time.perf_counter()
    correcting = threading.Thread(target=top.press, args=[{"action": action}])
    correcting.start()
    waits = []
    for throw in coming:
        time.sleep(0.05)
        seen_at = time.perf_counter()
        top.table.see(throw.seen)
        waits.append(time.perf_counter() - seen_at)
    correcting.join()
    seconds = time.perf_counter() - start
    top.table.close()
    taken = len(top.table.archive.ruling().evidence) - before
    print(
        f"{throws} throws, every later turn changes hands: {seconds:.1f} s; the camera waited at most"
        f" {max(waits):.2f} s, and {taken} of its {len(coming)} throws were taken in"
    )


def dropped(seen, _):
    return []


def doubled(seen, rng):
    """The second time as new dice that have been nudged, so that their places do not give them away."""
    dice = [replace(die, track=-die.track, place=(die.place[0], rng.uniform(1, 2))) for die in seen.dice]
    return [seen, observation(dice, seen.thrown_from)]


def outcome(seed, fault):
    """Right, or else whether anything was asked within three throws of the fault."""
    rng, rules, top = random.Random(seed), Rules(opening=500), Tabletop()
    top.start(**rules.to_dict())
    throws = list(true_throws(rng, rules, most=THROWS))
    at, asked = rng.randrange(len(throws) // 4, 3 * len(throws) // 4), set()
    for number, throw in enumerate(throws):
        old = top.view["question"] if number == at else None
        for seen in fault(throw.seen, rng) if fault and number == at else [throw.seen]:
            top.table.see(seen)
            if (not fault or at <= number <= at + 3) and top.view["question"] not in (None, old):
                asked.add(top.view["question"]["id"])
    game, truth = top.table.game, throws[-1].game
    right = [player.total for player in game.players] == [player.total for player in truth.players]
    return "right" if right and game.player == truth.player else "asked" if asked else "silent", len(asked)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1000)
    args = parser.parse_args()
    speed(args.seed, opening=0)
    speed(args.seed, preset="greed", opening=0)
    for throws in 150, 1500:
        corrections(args.seed, throws)
        throws_during_a_correction(args.seed, throws)
    for name, fault in ("no fault", None), ("one throw dropped", dropped), ("one seen twice", doubled):
        results = [outcome(args.seed + n, fault) for n in range(args.games)]
        questions = f"; {100 * sum(n for _, n in results) / THROWS / args.games:.1f} questions per 100 throws"
        print(f"{name}: {dict(Counter(result for result, _ in results))}{questions * (not fault)}")


if __name__ == "__main__":
    main()
