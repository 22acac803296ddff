"""CPU time and memory of the coach for each preset, each in a fresh process. Not for Windows.

python -m benchmarks.coach_speed [PRESET...]
"""

import multiprocessing
import os
import resource
import sys
import tempfile
import time

from companion.one_thread import ONE_THREAD
from companion.rules import PRESETS, new_game


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def measure(name):
    from companion.coach.choices import Adviser
    from companion.coach.duel import duel_rules, file_bytes
    from companion.coach.sweep import solve_duel
    from companion.coach.turn_model import TurnModel

    rules = PRESETS[name]
    model, model_seconds = timed(TurnModel, duel_rules(rules))
    with tempfile.TemporaryFile() as file:
        duel, duel_seconds = timed(solve_duel, model, file)
        _, advice_seconds = timed(Adviser(model, duel).choices, new_game(["A", "B"], rules))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    print(
        f"| `{name}` | {duel.first_player_wins:.6f} | {model_seconds:.1f} s | {duel_seconds:.0f} s "
        f"| {peak:.0f} MB | {file_bytes(rules) / 1e6:.1f} MB | {advice_seconds * 1000:.0f} ms |",
        flush=True,
    )


if __name__ == "__main__":
    os.environ.update(ONE_THREAD)
    print(
        "| preset | first player wins | a turn's model | duel | peak memory | file | a turn's advice |",
        flush=True,
    )
    for preset in sys.argv[1:] or [name for name, rules in PRESETS.items() if not rules.rounds]:
        process = multiprocessing.get_context("spawn").Process(target=measure, args=(preset,))
        process.start()
        process.join()
