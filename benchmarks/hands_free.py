"""Play filmed games through the running server, and count the taps that their players need.

    uv run python -m benchmarks.hands_free FOLDER

FOLDER holds labels.jsonl from the film renderer, with its videos and game files.
"""

import argparse
import tempfile
from pathlib import Path

from tests.kit.hands_free import labels, play_film


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    folder = parser.parse_args().folder
    for label in labels(folder):
        with tempfile.TemporaryDirectory() as scratch:
            outcome = play_film(folder, label, Path(scratch))
        print(*outcome.notes, sep="\n")
        print(
            f"{label['video']}: {outcome.throws} throws, {outcome.taps} taps"
            f" ({100 * outcome.taps / outcome.throws:.1f} per 100), {outcome.questions} questions,"
            f" {outcome.corrections} corrections of which {outcome.unannounced} unannounced;"
            f" totals {outcome.totals}, the file's {outcome.true_totals}"
        )


if __name__ == "__main__":
    main()
