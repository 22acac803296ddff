"""The process that solves a duel for the server: `python -m companion.coach.solver CACHE RULES SERVER`.

A process, unlike a thread, cannot hold up the server's requests, and can be stopped at once.
"""

import json
import os
import sys
import threading
from pathlib import Path

from companion.coach import cache_files
from companion.coach.sweep import Unsolvable
from companion.coach.turn_model import TurnModel
from companion.rules import Rules


def main(cache: str, rules: str, server_id: str) -> None:
    if sys.platform != "win32":
        os.nice(10)  # the camera comes first
    # Standard input closes when the server ends, even if it is killed.
    server = threading.Thread(target=os.read, args=(sys.stdin.fileno(), 1), daemon=True)
    server.start()

    def stop_if_orphaned(_done: float) -> None:
        if not server.is_alive():
            sys.exit(1)

    try:
        cache_files.solve(
            Path(cache), TurnModel(Rules.from_dict(json.loads(rules))), stop_if_orphaned, int(server_id)
        )
    except (OSError, Unsolvable) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main(*sys.argv[1:])
