"""Score the tracker on labelled videos, as they are or spoilt as a poor webcam would spoil them.

Every `labels.jsonl` under FOLDER is used; `docs/tracker.md` gives the format.
"""

import argparse
import bisect
import json
import math
import statistics
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from companion.commands.watch import reports
from companion.vision.capture.sources import video_frames
from companion.vision.reader.reader import Reader
from companion.vision.tracker import Tracker

GRACE = 0.5  # seconds by which a report may come before its label, which is rough


def noise(frames):
    grain = np.random.default_rng(0).normal(0, 8, 1 << 24).astype(np.int8)
    for n, (frame, at) in enumerate(frames):
        start = n * 104_729 % (len(grain) - frame.size)
        yield cv2.add(frame, grain[start : start + frame.size].reshape(frame.shape), dtype=cv2.CV_8U), at


def flicker(frames):
    """Mains flicker, as a whole and in rolling bands, on top of an exposure that hunts."""
    rng = np.random.default_rng(0)
    for frame, at in frames:
        bands = 1 + 0.04 * np.sin(np.linspace(0, 20, len(frame)) + at * 17)
        gain = bands * (1 + rng.uniform(-0.06, 0.06) + 0.2 * math.sin(at * 1.3))
        rows = cv2.multiply(frame.reshape(len(frame), -1), _column(gain, frame[0].size), scale=1 / 128)
        yield rows.reshape(frame.shape), at


def _column(gain, width):
    return np.repeat((gain * 128).astype(np.uint8)[:, None], width, 1)


def refocus(frames):
    """Out of focus and back within 0.6 s, every 7 s."""
    for frame, at in frames:
        blur = math.sin(at % 7 / 0.6 * math.pi) * max(frame.shape) / 200 if at % 7 < 0.6 else 0
        yield cv2.GaussianBlur(frame, (0, 0), blur) if blur > 0.3 else frame, at


def drift(frames):
    """A camera that sways by 2% of the picture and by a degree."""
    for frame, at in frames:
        height, width = frame.shape[:2]
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), math.sin(at * 0.7), 1)
        matrix[:, 2] += 0.02 * width * math.sin(at * 1.1), 0.02 * height * math.sin(at * 1.7)
        yield cv2.warpAffine(frame, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE), at


def _thinned(frames, rate):
    due = 0.0
    for frame, at in frames:
        if at >= due - 1e-6:
            due += 1 / rate(at)
            due = max(due, at)
            yield frame, at


def slow(frames):
    return _thinned(frames, lambda at: 8)


def changing_rate(frames):
    return _thinned(frames, lambda at: (30, 8, 15)[int(at / 3.7) % 3])


def patchy(frames):
    """As from a phone on poor Wi-Fi, which loses a third of its frames."""
    rng = np.random.default_rng(0)
    return (each for each in frames if rng.random() > 1 / 3)


SPOILERS = {each.__name__: each for each in (slow, changing_rate, patchy, drift, refocus, flicker, noise)}


def throws(frames):
    """Each throw as it stood in the end, and whether a sure report of it was changed."""
    tracker, found = Tracker(Reader()), []
    for report in reports(seen for frame, at in frames if (seen := tracker.step(frame, at))):
        before, retracted = found.pop() if report.amends else (None, False)
        found.append((report, retracted or (report.amends and before.sure)))
    return found


def judge(label, found, delays):
    """Yield (verdict, seconds, detail)."""
    rolls = label["rolls"]
    starts = [roll["at_rest_from_s"] - GRACE for roll in rolls]
    unread = dict(enumerate(rolls))
    for report, retracted in found:
        at = report.seen.at
        roll = unread.get(number := bisect.bisect(starts, at) - 1)
        if roll is None or report.faces != sorted(roll["values"]):
            yield "false" if roll is None else "wrong", at, f"read {report.faces}, sure: {report.sure}"
            continue
        del unread[number]
        delays.append(at - roll["at_rest_from_s"])
        yield "right", at, ""
        if not report.sure:
            yield "unsure", at, ""
        if retracted and "late-die" not in roll.get("tags", ()):
            yield "retracted", at, f"labelled {roll['values']} {roll.get('tags', '')}"
        if "side" in roll:
            yield judge_side(report.seen.thrown_from, roll["side"]), at, ""
    for roll in unread.values():
        yield "not right", roll["at_rest_from_s"], f"labelled {roll['values']} {roll.get('tags', '')}"


def judge_side(seen, labelled):
    if seen is None:
        return "no side"
    return "side right" if abs((seen - labelled + 180) % 360 - 180) <= 45 else "side wrong"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--spoil", nargs="+", choices=SPOILERS, default=())
    parser.add_argument("--only", default="*", help="a pattern for the videos' names")
    args = parser.parse_args()
    total, delays = Counter(), []
    for labels in sorted(args.folder.rglob("labels.jsonl")):
        for label in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
            video = labels.parent / label["video"]
            if not video.match(args.only):
                continue
            frames = video_frames(video)
            for name, spoil in SPOILERS.items():
                frames = spoil(frames) if name in args.spoil else frames
            total["throws"] += len(label["rolls"])
            for verdict, at, detail in judge(label, throws(frames), delays):
                total[verdict] += 1
                if detail:
                    print(f"{video.name} at {at:.2f} s: {verdict}, {detail}", flush=True)
    print(json.dumps({**total, "median delay": round(statistics.median(delays), 2) if delays else None}))


if __name__ == "__main__":
    main()
