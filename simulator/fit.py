"""Fit the tracker's weights to the labelled films in some folders, and write them to its `weights.json`."""

import argparse
import itertools
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize

from companion.vision.capture import video_frames
from companion.vision.reader.upright import CameraReader
from companion.vision.tracker import Tracker
from companion.vision.tracker.association import Floats
from companion.vision.tracker.observer import Observer
from companion.vision.tracker.probability import Judgement, moved_or_lying
from companion.vision.tracker.settings import Settings
from companion.vision.tracker.weights import FITTED, Weights
from simulator.labels import RollLabel, read_labels

# Knocks and the like are too rare in a few hundred throws to settle their weights. So each weight starts from
# a whole number that was set by judgement, and the films must give cause to move it away.
PRIOR = Path(__file__).with_name("prior_weights.json")
_THROW_SPREAD = 2.0  # how far a weight is expected to move
_RARE_SPREAD = 1.2  # the same for the `move` and `lying` models, which have few examples
_FREAK = 0.001  # the chance of what no feature explains, such as a misread face; it must not bend the weights
_GRACE = 0.5  # seconds after the labelled rest in which dice may still be uncovered


class Example(NamedTuple):
    judgement: Judgement
    faces: list[int]  # of its dice; 0 for what is no die
    thrown: list[int]  # the labelled faces; none if it was no throw


def example(judgement: Judgement, rolls: Sequence[RollLabel]) -> Example:
    dice = list(judgement.lay_before)
    faces = [track.face if track.is_die > 0.5 else 0 for track in dice]
    stopped_at = max(track.stopped_at for track in dice)
    for roll in rolls:
        if roll.thrown_s is not None and roll.thrown_s < stopped_at < roll.at_rest_from_s + _GRACE:
            # A flower that comes to light as the dice land is a group of its own, and was not thrown.
            is_of_the_throw = len(dice) > 1 or (
                faces[0] in roll.values and judgement.lay_before[dice[0]] < 0.9
            )
            return Example(judgement, faces, roll.values if is_of_the_throw else [])
    return Example(judgement, faces, [])


def examples(video: Path, rolls: Sequence[RollLabel], weights: Weights) -> list[Example]:
    """One for each group that the tracker judges. Which dice it links depends a little on its weights."""
    found: list[Example] = []
    observer = Observer(Settings(), weights, lambda judgement: found.append(example(judgement, rolls)))
    tracker = Tracker(CameraReader(), observer=observer)
    for frame, at in video_frames(video):
        tracker.step(frame, at)
    return found


def fit(data: Sequence[Example], prior: Weights) -> Weights:
    return Weights(_fit_throw(data, prior), *_fit_move_and_lying(data, prior))


def _fit_throw(data: Sequence[Example], prior: Weights) -> Floats:
    """Logistic regression."""
    features = np.array([each.judgement.throw_features for each in data], float)
    signs = np.array([1 if each.thrown else -1 for each in data])

    def chances(weights: Floats) -> Floats:
        return np.asarray(1 / (1 + np.exp(-signs * (features @ weights))))

    return _likeliest(chances, prior.throw, _THROW_SPREAD)


def _fit_move_and_lying(data: Sequence[Example], prior: Weights) -> tuple[Floats, Floats]:
    """Labels give the thrown faces but not which dice show them, so every choice of dice that gives them
    counts.

    If a group shows 2, 2 and 5 and the label says 2 and 5, then either 2 may be the one that lay there
    before.
    """
    throws = [each for each in data if each.thrown and any(_choices(each))]
    most_missing, most_new = np.max([each.judgement.move_features.shape[:2] for each in throws], 0)
    move_features = np.zeros((len(throws), most_missing, most_new, len(prior.move)))
    lying_features = np.zeros((len(throws), most_new, len(prior.lying)))
    owners = []  # for each choice, the number of its throw
    was_thrown = []  # for each choice and each die
    was_lying = []
    for number, each in enumerate(throws):
        missing, new = each.judgement.move_features.shape[:2]
        move_features[number, :missing, :new] = each.judgement.move_features
        lying_features[number, :new] = each.judgement.lying_features
        for choice in _choices(each):
            owners.append(number)
            was_thrown.append([die in choice for die in range(most_new)])
            was_lying.append(
                [die < new and die not in choice and each.faces[die] > 0 for die in range(most_new)]
            )

    def chances(weights: Floats) -> Floats:
        move, lying = np.split(weights, [len(prior.move)])
        lay_before = moved_or_lying(move_features, lying_features, move, lying)[1][owners]
        by_die = np.where(was_thrown, 1 - lay_before, np.where(was_lying, lay_before, 1))
        return np.bincount(owners, by_die.prod(1)).astype(float)

    fitted = _likeliest(chances, np.concatenate([prior.move, prior.lying]), _RARE_SPREAD)
    move, lying = np.split(fitted, [len(prior.move)])
    return move, lying


def _choices(example: Example) -> Iterator[tuple[int, ...]]:
    for choice in itertools.combinations(range(len(example.faces)), len(example.thrown)):
        if sorted(example.faces[die] for die in choice) == sorted(example.thrown):
            yield choice


def _likeliest(chances: Callable[[Floats], Floats], prior: Floats, spread: float) -> Floats:
    """`chances` gives the probability of each label under some weights."""

    def loss(weights: Floats) -> float:
        from_prior = (weights - prior) / spread
        return float(from_prior @ from_prior / 2 - np.log(chances(weights) + _FREAK).sum())

    return np.asarray(minimize(loss, prior, method="L-BFGS-B", tol=1e-5).x)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="each with a labels.jsonl")
    parser.add_argument("--out", type=Path, default=FITTED)
    options = parser.parse_args(arguments)
    prior = Weights.load(PRIOR)
    data: list[Example] = []
    for folder in options.folders:
        for label in read_labels(folder):
            print(folder / label.video, flush=True)
            data += examples(folder / label.video, label.rolls, prior)
    if not any(each.thrown for each in data):
        parser.error("no labelled throw was read in these folders")
    fit(data, prior).save(options.out)


if __name__ == "__main__":
    main()
