"""Score the tracker on labelled videos, as they are or spoilt as a poor webcam would spoil them.

Every `labels.jsonl` under FOLDER is used; `docs/tracker.md` gives the format.
"""

import argparse
import bisect
import json
import statistics
from collections import Counter
from pathlib import Path

from companion.vision.capture.sources import video_frames
from tests.kit.films import SPOILERS, judge_side, throws

GRACE = 0.5  # seconds by which a report may come before its label, which is rough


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
