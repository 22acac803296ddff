"""A film as the table would get it from a phone on bad wifi: `python -m benchmarks.phone_wifi FILM OUT.mkv`.

The camera page's own code picks the frames, on a simulated clock. Those that arrive are written as the JPEGs
that were sent, each at its own time, so `companion follow` can be compared on the two. Needs node and ffmpeg.
"""

import argparse
import itertools
import json
import subprocess
import tempfile
from pathlib import Path

import cv2

from companion.vision.capture import video_frames

RATE, SMALL_SIDE, LONGEST_SIDE, QUALITY = 15, 192, 1280, 80  # as in web/static/js/sender/


def ticks(film):
    """What the phone's camera shows at each tick."""
    tick = 0
    for (frame, _), (_, until) in itertools.pairwise(video_frames(film)):
        while tick / RATE < until:
            yield frame
            tick += 1


def shrunk(frame, side):
    scale = min(1, side / max(frame.shape))
    return cv2.resize(frame, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)


def arrivals(film, *wifi):
    """For each tick whose request reaches the table: "frame" or "heartbeat"."""
    glances = (cv2.cvtColor(shrunk(frame, SMALL_SIDE), cv2.COLOR_BGR2RGBA) for frame in ticks(film))
    first = next(glances)
    command = ["node", "--no-warnings", Path(__file__).with_suffix(".mjs"), *map(str, (first.size, *wifi))]
    with tempfile.TemporaryFile() as printed:
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=printed) as page:
            page.stdin.writelines(glance.tobytes() for glance in itertools.chain([first], glances))
        printed.seek(0)
        return dict(map(json.loads, printed))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("film", type=Path)
    parser.add_argument("out", type=Path)
    parser.add_argument("--delay", type=float, default=100, help="milliseconds each way")
    parser.add_argument("--loss", type=float, default=1 / 3)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    arrived = arrivals(given.film, given.delay, given.loss, given.seed)
    with tempfile.TemporaryDirectory() as folder:
        shown, name = [], None
        for tick, frame in enumerate(ticks(given.film)):
            if arrived.get(tick) == "frame":
                name = f"{tick}.jpg"
                cv2.imwrite(
                    f"{folder}/{name}", shrunk(frame, LONGEST_SIDE), [cv2.IMWRITE_JPEG_QUALITY, QUALITY]
                )
            if tick in arrived and name:
                shown.append((name, tick))
        entries = (
            f"file {name}\noption framerate 1000\nduration {(then - tick) / RATE}\n"
            for (name, tick), (_, then) in itertools.pairwise(shown)
        )
        (listing := Path(folder, "list.txt")).write_text("".join(entries))
        joining = ["-f", "concat", "-safe", "0", "-i", listing, "-c", "copy", given.out]
        subprocess.run(["ffmpeg", "-v", "error", "-y", *joining], check=True)
    frames = list(arrived.values()).count("frame")
    print(f"{frames} frames and {len(arrived) - frames} heartbeats arrived in {shown[-1][1] / RATE:.0f} s")


if __name__ == "__main__":
    main()
