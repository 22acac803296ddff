"""Fit the tracker's weights to labelled films, and print them for `companion/vision/tracker/settings.py`.

Which dice are weighed together depends a little on the weights, so paste them in and run it again.
"""

import argparse
import itertools
import json
import pickle
import zlib
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import minimize

from companion.vision.capture.sources import video_frames
from companion.vision.reader.reader import Reader
from companion.vision.tracker.odds import Floats, Weighing, matched
from companion.vision.tracker.outline import Outline
from companion.vision.tracker.scanner import Scanner
from companion.vision.tracker.scenes import Scene
from companion.vision.tracker.settings import SETTINGS, LyingClues, MoveClues, ThrowClues
from companion.vision.tracker.throws import Throws

_SHRINK = 0.05  # pulls weights towards 0, so that no one clue decides
_FREAK = 0.001  # the chance of what no clue explains, such as a misread face; it must not bend the weights
_GRACE = 0.5  # seconds after the labelled rest in which dice may still be uncovered


class Example(NamedTuple):
    weighing: Weighing
    faces: list[int]  # of its dice; 0 for what is no die
    thrown: list[int] | None  # the labelled faces, if it was a throw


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


def examples(video: Path, rolls: list[Any], cache: Path) -> Iterator[Example]:
    """One for each company that the tracker weighs."""
    throws = Throws()
    for scene, at in scenes(video, cache):
        throws.verdicts = {}
        throws.step(scene, at)
        for weighing in {id(each.weighing): each.weighing for each in throws.verdicts.values()}.values():
            came = max(track.came[1] for track in weighing.dice)
            roll = next((r for r in rolls if r["thrown_s"] < came < r["at_rest_from_s"] + _GRACE), None)
            faces = [track.face * (track.is_die > 0.5) for track in weighing.dice]
            yield Example(weighing, faces, roll and roll["values"])


def fit_throw(data: list[Example]) -> Floats:
    clues = np.array([each.weighing.throw for each in data], float)
    signs = np.array([1 if each.thrown else -1 for each in data])
    return _likeliest(lambda weights: 1 / (1 + np.exp(-signs * (clues @ weights))), SETTINGS.throw)


def fit_matching(data: list[Example]) -> list[Floats]:
    """Labels give the thrown faces but not which dice show them, so each choice that gives them counts."""
    data = [each for each in data if any(_choices(each))]
    olds, news = np.max([each.weighing.moves.shape[:2] for each in data], 0)
    moves = np.zeros((len(data), olds, news, len(SETTINGS.move)))
    lying = np.zeros((len(data), news, len(SETTINGS.lying)))
    owners, roles = [], []  # for each choice, its example and each die's part: 1 lay there, -1 was thrown
    for n, each in enumerate(data):
        old, new = each.weighing.moves.shape[:2]
        moves[n, :old, :new], lying[n, :new] = each.weighing.moves, each.weighing.lying
        for choice in _choices(each):
            owners.append(n)
            roles.append([-1 if m in choice else m < new and each.faces[m] > 0 for m in range(news)])
    role = np.array(roles)

    def chances(weights: Floats) -> Floats:
        lay = matched(moves, lying, *np.split(weights, [len(SETTINGS.move)]))[1][owners]
        return np.bincount(owners, np.select([role > 0, role < 0], [lay, 1 - lay], 1).prod(1)).astype(float)

    return np.split(_likeliest(chances, SETTINGS.move + SETTINGS.lying), [len(SETTINGS.move)])


def _choices(example: Example) -> Iterator[tuple[int, ...]]:
    thrown = sorted(example.thrown or ())
    for choice in itertools.combinations(range(len(example.faces)), len(thrown)):
        if thrown and sorted(example.faces[n] for n in choice) == thrown:
            yield choice


def _likeliest(chances: Callable[[Floats], Floats], start: Sequence[float]) -> Floats:
    def loss(weights: Floats) -> float:
        return float(_SHRINK * weights @ weights - np.log(chances(weights) + _FREAK).sum())

    return np.asarray(minimize(loss, start, method="L-BFGS-B", tol=1e-5).x)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="each with a labels.jsonl")
    parser.add_argument("--cache", type=Path, required=True, help="a folder; empty it when scanning changes")
    args = parser.parse_args()
    args.cache.mkdir(parents=True, exist_ok=True)
    data: list[Example] = []
    for folder in args.folders:
        for label in map(json.loads, (folder / "labels.jsonl").read_text(encoding="utf-8").splitlines()):
            data += examples(folder / label["video"], label["rolls"], args.cache)
    for kind, weights in zip(
        (ThrowClues, MoveClues, LyingClues), (fit_throw(data), *fit_matching(data)), strict=True
    ):
        print(kind(*weights.round(1).tolist()))


if __name__ == "__main__":
    main()
