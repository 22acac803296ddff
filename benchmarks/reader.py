"""Accuracy and speed of the reader, beside the classic pip counter, on the same labelled photos.

    python -m benchmarks.reader [FOLDER...]

Each folder, at any depth, holds sets of photos with a labels.jsonl as in sample_images/.
Times are CPU time on one thread, and leave out decoding.
"""

import argparse
import json
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

import cv2

from benchmarks.reader_baseline import count_pips
from companion.vision.reader.photos import decode_photo
from companion.vision.reader.reader import Reader
from companion.vision.reader.upright import read_photo

SAMPLES = Path(__file__).parents[1] / "sample_images"


def labelled_photos(folder):
    for labels in sorted(folder.rglob("labels.jsonl")):
        for label in map(json.loads, labels.read_text("utf-8").splitlines()):
            yield labels.parent, label, decode_photo((labels.parent / label["image"]).read_bytes())


def timed(function, *arguments, **options):
    start = time.process_time()
    return function(*arguments, **options), (time.process_time() - start) * 1000


def tally(truth, faces, sure, ms):
    """A miss is silent if nothing would make a player look: the count is right and every die is sure."""
    exact = Counter(faces) == Counter(truth)
    return Counter(
        photos=1,
        exact=exact,
        dice=max(len(truth), len(faces)),
        right=(Counter(faces) & Counter(truth)).total(),
        silent=not exact and sure and len(faces) == len(truth),
        asked=exact and not sure,
        ms=ms,
    )


def row(name, sets):
    n = sum(sets.values(), Counter())
    by_set = statistics.mean(one["exact"] / one["photos"] for one in sets.values())
    shares = n["exact"] / n["photos"], by_set, n["right"] / max(1, n["dice"])
    shares += n["silent"] / n["photos"], n["asked"] / n["photos"]
    return (
        f"{name:20}{n['photos']:8}" + "".join(f"{s:8.1%}" for s in shares) + f"{n['ms'] / n['photos']:8.1f}"
    )


def compare(reader, folder):
    results = defaultdict(lambda: defaultdict(Counter))
    for where, label, image in labelled_photos(folder):
        dice, ms = timed(read_photo, image)
        edge = statistics.median(die.edge for die in dice) if dice else None
        readings = {"reader": (dice, ms), "reader, size known": timed(reader.read, image, edge=edge)}
        for name, (dice, ms) in readings.items():
            faces, sure = [die.value for die in dice], all(die.sure for die in dice)
            results[name][where].update(tally(label["values"], faces, sure, ms))
        faces, ms = timed(count_pips, image)
        results["pip counter"][where].update(tally(label["values"], faces, True, ms))
    columns = "photos", "exact", "by set", "dice", "silent", "asked", "ms"
    print(f"{folder.name:20}" + "".join(f"{column:>8}" for column in columns))
    for name, sets in results.items():
        print(row(name, sets))


def time_a_frame(reader):
    photo = decode_photo((SAMPLES / "white-on-felt.jpg").read_bytes())
    photo = cv2.resize(photo, (round(photo.shape[1] * 720 / photo.shape[0]), 720))
    frame = cv2.copyMakeBorder(photo, 0, 0, 0, 1280 - photo.shape[1], cv2.BORDER_REPLICATE)
    dice = reader.read(frame)
    edge = statistics.median(die.edge for die in dice)
    print(f"A 720p frame with {len(dice)} dice of {edge:.0f} pixels, median of 30:")
    for name, read in (
        ("reader", lambda: reader.read(frame)),
        ("reader, size known", lambda: reader.read(frame, edge=edge)),
        ("and the tray too", lambda: reader.read(frame[:, : photo.shape[1]], edge=edge)),
        ("pip counter", lambda: count_pips(frame)),
    ):
        print(f"{name:20}{statistics.median(timed(read)[1] for _ in range(30)):8.1f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", nargs="*", type=Path, default=[SAMPLES])
    cv2.setNumThreads(1)
    reader, folders = Reader(), parser.parse_args().folders
    time_a_frame(reader)
    for folder in folders:
        print()
        compare(reader, folder)


if __name__ == "__main__":
    main()
