"""The referee on simulated games: how long a decision takes, and what becomes of a dropped or doubled throw.

uv run python -m benchmarks.referee [--games N] [--seed N]
"""

import argparse
import random
import statistics
import time
from collections import Counter
from dataclasses import replace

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
    start, first = time.process_time(), top.throws()[1]["dice"][0]["value"]
    top.correct(1, first, to=first)
    print(
        f"{rules.dice} dice, throws 400 to 600: median {statistics.median(late):.0f} ms,"
        f" 99% within {late[-3]:.0f}, slowest {late[-1]:.0f};"
        f" a repair of the first throw {time.process_time() - start:.1f} s"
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
    for name, fault in ("no fault", None), ("one throw dropped", dropped), ("one seen twice", doubled):
        results = [outcome(args.seed + n, fault) for n in range(args.games)]
        questions = f"; {100 * sum(n for _, n in results) / THROWS / args.games:.1f} questions per 100 throws"
        print(f"{name}: {dict(Counter(result for result, _ in results))}{questions * (not fault)}")


if __name__ == "__main__":
    main()
