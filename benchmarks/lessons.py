"""How well the reader learns dice with a logo face, and what wrong corrections cost.

    python -m benchmarks.lessons FOLDER

FOLDER's labels.jsonl lists each photo's "dice", with a "value", a "box" [x, y, width, height] and, on
a logo face, "symbol": true. Each trial corrects the wrong and doubtful dice of three photos, as a
player would, and then reads all the others. Between them the three show every logo.
"""

import argparse
import math
import random
import tempfile
from collections import Counter
from pathlib import Path

import cv2

from benchmarks.reader import labelled_photos
from companion.vision.reader.lessons import Lessons
from companion.vision.reader.reader import Reader

TRIALS, SLIPS = 5, 5


def matched(dice, label):
    """Each labelled die, with the reading inside its box or None."""
    for truth in label["dice"]:
        x, y, width, height = truth["box"]
        inside = [d for d in dice if x < d.x < x + width and y < d.y < y + height]
        yield (
            truth,
            min(inside, key=lambda d: math.dist((d.x, d.y), (x + width / 2, y + height / 2)), default=None),
        )


def logos(photos):
    return {die["value"] for label, _ in photos for die in label["dice"] if die.get("symbol")}


def teach(lessons, photos, slips, rng):
    reader = Reader(lessons)
    for label, image in photos:
        seen = [(truth, die) for truth, die in matched(reader.read(image), label) if die]
        for truth, die in seen:
            if die.value != truth["value"] or not die.sure:
                lessons.teach(die.crop, truth["value"])
    for truth, die in rng.sample(seen, slips):
        lessons.teach(die.crop, rng.choice([face for face in range(7) if face != truth["value"]]))


def score(reader, photos, totals):
    for label, image in photos:
        dice = reader.read(image)
        totals.update(photos=1, exact=sorted(die.value for die in dice) == sorted(label["values"]))
        for truth, die in matched(dice, label):
            kind, sure = "logo" if truth.get("symbol") else "pips", bool(die and die.sure)
            right = bool(die and die.value == truth["value"])
            totals.update({kind: 1, f"{kind} right": right, f"{kind} sure": right and sure})
            totals.update({f"{kind} silent": sure and not right})


def report(name, n):
    print(f"{name}: {n['exact'] / n['photos']:.1%} of {n['photos']} photos exact")
    for kind in ("logo", "pips"):
        right, sure, silent = (n[f"{kind} {what}"] / n[kind] for what in ("right", "sure", "silent"))
        print(
            f"  {n[kind]:5} {kind}: {right:.1%} right, {sure:.1%} right and sure, {silent:.1%} wrong but sure"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    photos = [(label, image) for _, label, image in labelled_photos(parser.parse_args().folder)]
    cv2.setNumThreads(1)
    untaught = Counter()
    score(Reader(), photos, untaught)
    report("Untaught", untaught)
    for name, slips in (("Taught", 0), (f"Taught, then {SLIPS} wrong corrections", SLIPS)):
        totals = Counter()
        for trial in range(TRIALS):
            rng = random.Random(trial)
            rng.shuffle(order := list(photos))
            while logos(order[:3]) != logos(photos):
                rng.shuffle(order)
            with tempfile.TemporaryDirectory() as folder:
                lessons = Lessons(Path(folder) / "lessons.json")
                teach(lessons, order[:3], slips, rng)
                score(Reader(lessons), order[3:], totals)
        report(name, totals)


if __name__ == "__main__":
    main()
