"""Fit the tracker's weights to labelled films, and print them for `companion/vision/tracker/settings.py`.

Which dice are weighed together depends a little on the weights, so paste them in and run it again.
"""

import argparse
import json
import pickle
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np

from companion.vision.capture.sources import video_frames
from companion.vision.reader.reader import Reader
from companion.vision.tracker.odds import Verdict
from companion.vision.tracker.outline import Outline
from companion.vision.tracker.scanner import Scanner
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.settings import Clues
from companion.vision.tracker.throws import Throws
from companion.vision.tracker.tracks import Track

Example = tuple[Clues, bool]  # and whether it was a throw

_SHRINK = 0.1  # pulls weights towards 0, so that no one clue decides
_GRACE = 0.5  # seconds after the labelled rest in which dice may still be uncovered


def scenes(video: Path, cache: Path) -> Iterator[tuple[Scene, float]]:
    """Scanning takes nearly all the time, and does not depend on the weights."""
    path = cache / f"{video.stem}.pickle"
    if not path.exists():
        path.write_bytes(pickle.dumps(list(_scanned(video))))
    last = None
    for at, packed in pickle.loads(path.read_bytes()):
        if packed is not last:
            changed_at, pose, scale, edge, shape, masks, dice = last = packed
            bits = np.unpackbits(
                np.frombuffer(zlib.decompress(masks), np.uint8), count=3 * shape[0] * shape[1]
            )
            foreign, shaded, moving = bits.reshape(3, *shape)
            scene = Scene(changed_at, pose, scale, edge, foreign, shaded, moving, dice)
        yield scene, at


def _scanned(video: Path) -> Iterator[tuple[float, Any]]:
    scanner = last = None
    for frame, at in video_frames(video):
        scanner = scanner or Scanner(Reader(), Outline.over(frame, None, None), frame, at)
        if scene := scanner.scan(frame, at):
            if scene is not last:
                masks = zlib.compress(np.packbits([scene.foreign, scene.shaded, scene.moving]).tobytes(), 1)
                packed = scene.at, scene.pose, scene.scale, scene.edge, scene.foreign.shape, masks, scene.dice
            last = scene
            yield at, packed


def examples(verdicts: dict[Track, Verdict], rolls: list[Any]) -> Iterator[Example]:
    """One for each company."""
    for clues in {verdict.clues for verdict in verdicts.values()}:
        at = max(track.came[1] for track, verdict in verdicts.items() if verdict.clues == clues)
        yield clues, any(roll["thrown_s"] < at < roll["at_rest_from_s"] + _GRACE for roll in rolls)


def fit(data: list[Example]) -> list[float]:
    """Logistic regression, by Newton's method."""
    clues, truth = (np.array(column, float) for column in zip(*data, strict=True))
    weights, shrink = np.zeros(clues.shape[1]), _SHRINK * np.eye(clues.shape[1])
    for _ in range(25):
        odds = 1 / (1 + np.exp(-clues @ weights))
        curvature = (clues.T * odds * (1 - odds)) @ clues + shrink
        weights += np.linalg.solve(curvature, clues.T @ (truth - odds) - shrink @ weights)
    return [round(float(weight), 1) for weight in weights]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="each with a labels.jsonl")
    parser.add_argument("--cache", type=Path, required=True, help="a folder; empty it when scanning changes")
    args = parser.parse_args()
    args.cache.mkdir(parents=True, exist_ok=True)
    data: list[Example] = []
    for folder in args.folders:
        for label in map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
            throws = Throws()
            for scene, at in scenes(folder / label["video"], args.cache):
                throws.verdicts = {}
                throws.step(scene, at)
                data += examples(throws.verdicts, label["rolls"])
    print(f"_WEIGHTS = {Clues(*fit(data))}")


if __name__ == "__main__":
    main()
