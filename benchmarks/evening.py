"""What a family sits through during a film: provisional banks, and the words of the brief call.

    python -m benchmarks.evening FOLDER [--keep FOLDER]

Every `labels.jsonl` under FOLDER is used. Nobody taps. A bank counts as shown if a provisional bank stood
when the next dice were thrown. A throw counts as wrong if one stood at any moment before its player threw
again.
"""

import argparse
import bisect
import json
import pickle
import statistics
from collections import Counter
from pathlib import Path

from companion.rules import Bank, Roll
from companion.rules.internal import opened, played
from companion.table import Table
from companion.vision.capture import video_frames
from companion.vision.observations import Observation
from companion.vision.reader.reader import Reader
from companion.vision.tracker import Tracker


def tracked(video):
    """Yields (seconds, an observation or the pick-ups so far), as the camera's thread would pass them on."""
    tracker, pick_ups = Tracker(Reader()), ()
    for frame, at in video_frames(video):
        if observation := tracker.step(frame, at):
            yield at, observation
        if tracker.pick_ups != pick_ups:
            pick_ups = tracker.pick_ups
            yield at, pick_ups


def events_of(video, keep):
    if keep is None:
        return tracked(video)
    kept = keep / f"{video.stem}.pkl"
    if not kept.exists():
        kept.write_bytes(pickle.dumps(list(tracked(video))))
    return pickle.loads(kept.read_bytes())


def views(start, events):
    """Yields (seconds, the game's view) after each event."""
    table = Table(Path(":memory:"))
    names = [player.name for player in start.players]
    table.tap({"type": "start", "players": names, "rules": start.rules.to_dict()}, 0)
    for at, event in events:
        if isinstance(event, Observation):
            table.see(event)
        else:
            table.see_pick_ups(event)
        yield at, table.snapshot()["game"]
    table.close()


def banked_throws(moves):
    """The numbers of the throws that a bank followed."""
    number, banked = -1, set()
    for move in moves:
        if isinstance(move, Roll):
            number += 1
        elif isinstance(move, Bank):
            banked.add(number)
    return banked


def briefly_said(shown):
    """Yields each sentence of the brief call. As on the page, a bank that was foretold is not repeated."""
    known, foretold = set(), None
    for _, view in shown:
        for call in view["calls"]:
            if call["id"] in known or call["rewritten"] or not call["brief"]:
                continue
            if call["brief"] != foretold:
                yield call["brief"]
            if call["kind"] in ("provisional", "throw"):
                foretold = call["brief"] if call["kind"] == "provisional" else None
        known = {call["id"] for call in view["calls"]}


def judge(label, folder, keep, leads):
    start, moves = opened((folder / label["game"]).read_bytes())
    banked = banked_throws(move for move, _ in played(start, moves))
    thrown_at = [roll["thrown_s"] for roll in label["rolls"]]
    shown = list(views(start, events_of(folder / label["video"], keep)))
    standing, ever = {}, set()  # by throw: since when its provisional bank has stood, and whether it had one
    for at, view in shown:
        latest = bisect.bisect(thrown_at, at) - 1
        if latest >= 0 and view["provisional"] and at > label["rolls"][latest]["at_rest_from_s"]:
            standing.setdefault(latest, at)
            ever.add(latest)
        else:
            standing.pop(latest, None)
    followed = banked - {len(thrown_at) - 1}  # no arm comes for the dice after the last throw
    in_time = followed & standing.keys()
    leads.extend(thrown_at[number + 1] - standing[number] for number in in_time)
    return Counter(
        throws=len(thrown_at),
        banks=len(followed),
        shown=len(in_time),
        wrong=len(ever - banked),
        words=sum(len(sentence.split()) for sentence in briefly_said(shown)),
        seconds=round(shown[-1][0]),
    )


def describe(counts):
    return (
        f"{counts['shown']} of {counts['banks']} banks shown before the next throw, "
        f"wrongly after {counts['wrong']} of {counts['throws']} throws; "
        f"{300 * counts['words'] / counts['seconds']:.0f} words in five minutes"
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "--keep", type=Path, help="a folder that keeps what the tracker saw, for the next run"
    )
    args = parser.parse_args()
    total, leads = Counter(), []
    for labels in sorted(args.folder.rglob("labels.jsonl")):
        for label in map(json.loads, labels.read_text(encoding="utf-8").splitlines()):
            counts = judge(label, labels.parent, args.keep, leads)
            print(f"{label['video']}: {describe(counts)}", flush=True)
            total.update(counts)
    print(f"in all: {describe(total)}")
    if leads:
        print(f"shown a median of {statistics.median(leads):.1f} s before the dice left the hand")


if __name__ == "__main__":
    main()
