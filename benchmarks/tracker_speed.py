"""How much of one core the tracker takes: on a still tray, and for all of `companion watch` on a film."""

import argparse
import itertools
import os
import subprocess
import sys
import time
from pathlib import Path

import cv2
import numpy as np

from companion.vision.capture.sources import video_frames
from companion.vision.reader.upright import CameraReader
from companion.vision.tracker import Tracker

FILM = Path(__file__).parents[1] / "tests" / "films" / "short.mp4"
RATE, SECONDS = 30, 60


def resting_dice(film):
    tracker = Tracker(CameraReader())
    return next(frame for frame, at in video_frames(film) if tracker.step(frame, at))


def still_tray(picture):
    """The share of a core at 720p, with a sensor's noise and a lamp's flicker."""
    picture, rng = cv2.resize(picture, (1280, 720)), np.random.default_rng(0)
    frames = [
        (picture * rng.uniform(0.97, 1.03) + rng.normal(0, 5, picture.shape)).clip(0, 255).astype(np.uint8)
        for _ in range(13)
    ]
    tracker, start = Tracker(CameraReader()), time.process_time()
    for number, frame in zip(range(RATE * SECONDS), itertools.cycle(frames), strict=False):
        tracker.step(frame, number / RATE)
    return (time.process_time() - start) / SECONDS


def times_faster(film):
    """The film's length over the command's CPU time, with start-up and decoding."""
    *_, length = (at for _, at in video_frames(film))
    before = os.times()
    subprocess.run([sys.executable, "-m", "companion", "watch", film], check=True, capture_output=True)
    after = os.times()
    return length / (
        after.children_user + after.children_system - before.children_user - before.children_system
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("films", nargs="*", type=Path, default=[FILM])
    films = parser.parse_args().films
    cv2.setNumThreads(1)
    print(
        f"a still tray at 720p and {RATE} frames a second: {still_tray(resting_dice(films[0])):.1%} of a core"
    )
    for film in films:
        print(f"watch {film.name}: {times_faster(film):.1f} times faster than it plays")


if __name__ == "__main__":
    main()
