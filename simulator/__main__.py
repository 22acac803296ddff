"""Render the tracker's films into FOLDER/fit and FOLDER/test. Films that are already there are kept."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from simulator.game import film_game
from simulator.labels import add_label, read_labels
from simulator.sets import SETS


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sets", nargs="+", choices=SETS, default=["fit", "test"])
    options = parser.parse_args(arguments)
    for name in options.sets:
        folder = options.folder / name
        folder.mkdir(parents=True, exist_ok=True)
        done = {Path(label.video).stem for label in read_labels(folder)}
        for setup in SETS[name]:
            if setup.name not in done:
                print(folder / setup.name, flush=True)
                add_label(folder, film_game(setup, folder))


if __name__ == "__main__":
    main()
