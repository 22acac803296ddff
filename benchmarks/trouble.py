"""Whether the table names the right cause when it cannot see, and keeps quiet when it can.

    python -m benchmarks.trouble FOLDER [--seed N] [--whole]

The first throws of each filmed game under FOLDER are followed four times: cropped, shrunk, blurred and
darkened, each by an amount drawn from the seed. With --whole, each is followed once, unspoilt, to its end.
"""

import argparse
import itertools
import json
from collections import Counter
from contextlib import closing
from difflib import SequenceMatcher
from pathlib import Path

import cv2
import numpy as np

from companion.commands.follow import Following, start_game
from companion.table import Table
from companion.vision.camera import Pipeline
from companion.vision.capture import video_frames
from companion.vision.reader.upright import CameraReader
from tests.kit.cameras import blurred, cropped, darkened, shrunk

THROWS = 6  # within which the cause must be named
WELL, BADLY = 0.85, 0.6  # shares of the throws that reach the sheet as they were thrown


def spoilers(rng):
    """By the cause that each should be taken for: how much, and the function that spoils a frame."""
    side = rng.choice(["top", "right", "bottom", "left"])
    lost, scale = rng.uniform(0.3, 0.6), rng.uniform(0.14, 0.36)
    smear, gain = rng.uniform(0.003, 0.009), rng.uniform(0.03, 0.2)
    is_distant = rng.random() < 0.5
    return {
        "edge": (f"{lost:.0%} off the {side}", lambda frame: cropped(frame, side, lost)),
        "small": (f"to {scale:.0%}, distant: {is_distant}", lambda frame: shrunk(frame, scale, is_distant)),
        "blurred": (f"by {smear:.2%}", lambda frame: blurred(frame, smear)),
        "dark": (f"to {gain:.0%}", lambda frame: darkened(frame, gain)),
    }


def follow(folder, label, spoil, throws):
    """The share of the first `throws` that were read right, and the trouble that was named meanwhile."""
    rolls = label["rolls"]
    end = rolls[throws]["thrown_s"] if throws < len(rolls) else np.inf
    frames = itertools.takewhile(lambda timed: timed[1] < end, video_frames(folder / label["video"]))
    with closing(Table(Path(":memory:"))) as table:
        start_game(table, folder / label["game"])
        following = Following(table, Pipeline(CameraReader()))
        following.watch((spoil(frame), at) for frame, at in frames)
        moves = json.loads(table.files.export_json())["moves"]
    read = [tuple(sorted(move["roll"])) for move in moves if "roll" in move]
    true = [tuple(sorted(roll["values"])) for roll in rolls[:throws]]
    right = sum(
        block.size for block in SequenceMatcher(None, true, read, autojunk=False).get_matching_blocks()
    )
    return right / max(len(true), len(read)), following.trouble


def verdict(cause, right, trouble):
    if right >= WELL:
        return "followed well, and stopped" if trouble else "followed well, and quiet"
    harm = "followed badly" if right < BADLY else "followed in part"
    if not trouble:
        return f"{harm}, and quiet"
    return f"{harm}, and named the {'right' if trouble[0][1] == cause else 'wrong'} cause"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--whole", action="store_true")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    rng, verdicts = np.random.default_rng(args.seed), Counter()
    for labels in sorted(args.folder.rglob("labels.jsonl")):
        for label in map(json.loads, labels.read_text("utf-8").splitlines()):
            runs = {"unspoilt": ("", lambda frame: frame)} if args.whole else spoilers(rng)
            for cause, (amount, spoil) in runs.items():
                right, trouble = follow(
                    labels.parent, label, spoil, len(label["rolls"]) if args.whole else THROWS
                )
                verdicts[verdict(cause, right, trouble)] += 1
                print(f"{label['video']} {cause} {amount}: {right:.0%} right, {trouble}", flush=True)
    for name, count in sorted(verdicts.items()):
        print(f"{count:4} {name}")


if __name__ == "__main__":
    main()
