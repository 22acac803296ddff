"""Follow filmed games with nobody tapping, and print how many turns come out right.

    uv run python -m benchmarks.tracker_games FOLDER...

Each folder holds a labels.jsonl, as `python -m simulator` writes. A turn is right when its player, its throws
and its points are the film's. A wrong one is silent when nothing was asked from its first throw until three
throws after its last. A game is clean when it has no silent wrong turn.
"""

import argparse
import bisect
import math
import random
import statistics
import time
from collections import Counter, defaultdict
from pathlib import Path

import cv2

from companion.vision.capture import video_frames
from companion.vision.reader.upright import CameraReader
from companion.vision.tracker import Tracker
from simulator.labels import read_labels
from tests.kit.filmed_games import follow, verdicts
from tests.kit.films import throws_in

GRACE = 0.5  # seconds by which a report may come before the labelled rest


class BlindableReader(CameraReader):
    is_blind = False

    def read(self, image, **hints):
        return () if self.is_blind else super().read(image, **hints)


def observe(video, rolls, blinded, interruptions):
    """The reader finds nothing from each blinded throw until the next is let go."""
    reader = BlindableReader()
    tracker = Tracker(reader)
    thrown_at = [roll.thrown_s for roll in rolls]
    due = sorted(interruptions)
    observations = []
    for frame, at in video_frames(video):
        reader.is_blind = bisect.bisect(thrown_at, at) - 1 in blinded
        if due and at >= due[0]:
            del due[0]
            tracker.interrupt()
        if observation := tracker.step(frame, at):
            observations.append(observation)
    return observations, at


def delays(rolls, observations):
    """For each throw, by its number, that the tracker alone read rightly: how long after the rest."""
    starts = [roll.at_rest_from_s - GRACE for roll in rolls]
    found = {}
    for report in throws_in(observations):
        number = bisect.bisect(starts, report.seen.at) - 1
        if number >= 0 and report.faces == sorted(rolls[number].values):
            found.setdefault(number, report.seen.at - rolls[number].at_rest_from_s)
    return found


def measure(folder, label, options, rows):
    """Adds a film's counts to the rows that it belongs to, and returns its delays."""
    rolls = label.rolls
    blinded = range(options.blind - 1, len(rolls) - 1, options.blind) if options.blind else ()
    # An interruption comes at any moment from one throw's report until the next is let go.
    chance = random.Random(label.video)
    interrupted = range(1, len(rolls), options.interrupt) if options.interrupt else ()
    times = [chance.uniform(rolls[n - 1].at_rest_from_s + 1, rolls[n].thrown_s) for n in interrupted]

    began = time.process_time()
    observations, seconds = observe(folder / label.video, rolls, blinded, times)
    cpu = time.process_time() - began
    true_file = (folder / label.game).read_bytes()
    followed_file, questions = follow(true_file, observations)
    turns = verdicts(true_file, followed_file, rolls, questions)
    read = delays(rolls, observations)

    for name in (label.video, "all"):
        rows[name].update(games=1, questions=len(questions), seconds=seconds, cpu=cpu)
        rows[name].update(clean=int(not any(turn.is_silent for turn in turns)))
    for number, roll in enumerate(rolls):
        for name in (label.video, "all", skin_row(label, roll.player)):
            rows[name].update(throws=1, read=int(number in read))
    for turn in turns:
        for name in (label.video, "all", skin_row(label, turn.turn.player)):
            rows[name].update(turns=1, right=int(turn.is_right), silent=int(turn.is_silent))

    rows["all"].update(after_interruption=len(interrupted), read_after=sum(n in read for n in interrupted))
    thrown_at = [roll.thrown_s for roll in rolls] + [math.inf]
    for number in blinded:
        start, end = thrown_at[number], thrown_at[number + 2]
        was_told = any(start < seen.at < end and seen.missed >= 0.5 for seen in observations)
        was_asked = any(start < at < end for at, _ in questions)
        rows["all"].update(blinded=1, told=int(was_told), asked=int(was_asked))
    return list(read.values())


def skin_row(label, player):
    return f"{label.seats[player].skin or 'unlabelled'} skin"


def line(name, row):
    cells = [name, f"{row['read']} of {row['throws']}", f"{row['right']} of {row['turns']}", row["silent"]]
    if row["games"]:
        questions = f"{100 * row['questions'] / row['throws']:.1f}"
        cells += [questions, f"{row['clean']} of {row['games']}", f"{row['seconds'] / row['cpu']:.1f}"]
    else:
        cells += ["", "", ""]
    return "| " + " | ".join(map(str, cells)) + " |"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--only", default="*", help="a pattern for the videos' names")
    parser.add_argument("--blind", type=int, metavar="N", help="blind the reader for one throw in N")
    parser.add_argument("--interrupt", type=int, metavar="N", help="start afresh before one throw in N")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    rows = defaultdict(Counter)
    all_delays = []
    print(
        "| | throws read | turns right | silent | questions in 100 throws | clean games | times real time |"
    )
    print("|---|---|---|---|---|---|---|")
    for folder in options.folders:
        for label in read_labels(folder):
            if label.game and Path(label.video).match(options.only):
                all_delays += measure(folder, label, options, rows)
                print(line(label.video, rows.pop(label.video)), flush=True)
    if not all_delays:
        parser.error("no labelled throw was read in these folders")
    for name in sorted(rows):
        print(line(name, rows[name]))
    print(f"\nThe median delay is {statistics.median(all_delays):.2f} s.")
    total = rows["all"]
    if options.blind:
        print(f"Of {total['blinded']} unread throws, the tracker told of {total['told']}", end=", ")
        print(f"and the table asked after {total['asked']}.")
    if options.interrupt:
        print(
            f"Of {total['after_interruption']} throws after an interruption, {total['read_after']} were read."
        )


if __name__ == "__main__":
    main()
