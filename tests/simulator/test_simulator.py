"""These run only where the `simulator` dependency group is installed, with ffmpeg."""

import json
import shutil
from pathlib import Path

import cv2
import pytest

import simulator  # noqa: F401 - it chooses how MuJoCo draws, so it comes first

pytest.importorskip("mujoco", reason="the simulator's libraries come with `uv run --group simulator pytest`")

from companion.rules import replay
from companion.vision.capture import video_frames
from companion.vision.reader.reader import Reader
from companion.vision.tracker.features import ThrowFeatures
from companion.vision.tracker.weights import Weights
from simulator import fit, stills
from simulator.game import film_game
from simulator.labels import add_label, read_labels
from simulator.sets import SETS
from simulator.setup import Setup
from tests.kit.films import throws


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if not shutil.which("ffmpeg"):
        pytest.skip("films are encoded by ffmpeg")
    folder = tmp_path_factory.mktemp("film")
    setup = Setup(3, surface="wood", camera="phone", extras=["hasty", "two-hands"], throws=1, rate=10)
    add_label(folder, film_game(setup, folder))
    return folder


def test_a_film_shows_the_throw_of_its_label_and_its_game_file_and_the_weights_can_be_fitted_to_it(folder):
    (label,) = read_labels(folder)
    (roll,) = label.rolls
    game_file = (folder / label.game).read_text(encoding="utf-8")
    replay(game_file)
    assert sorted(json.loads(game_file)["moves"][0]["roll"]) == roll.values
    ((report, _),) = throws(video_frames(folder / label.video))
    assert report.faces == roll.values
    assert roll.thrown_s < roll.at_rest_from_s < report.seen.at + 0.2

    fit.main([str(folder), "--out", str(folder / "weights.json")])
    assert Weights.load(folder / "weights.json").throw == pytest.approx(
        Weights.load(fit.PRIOR).throw, abs=0.5
    )


def test_fitting_learns_from_labels_that_contradict_its_prior(folder):
    prior = Weights.load(fit.PRIOR)
    (label,) = read_labels(folder)
    throw = next(each for each in fit.examples(folder / label.video, label.rolls, prior) if each.thrown)
    held = ThrowFeatures(*[0] * len(ThrowFeatures._fields))._replace(always=1, held=1)
    thrown_though_held = throw._replace(judgement=throw.judgement._replace(throw_features=held))
    assert prior.throw @ held < -2
    assert fit.fit([thrown_though_held] * 20, prior).throw @ held > 1


def test_the_test_films_share_no_seed_with_the_fitting_films_and_have_every_surface():
    assert not {each.seed for each in SETS["fit"]} & {each.seed for each in SETS["test"]}
    assert {each.surface for each in SETS["test"]} == {each.surface for each in SETS["fit"]}


def test_a_still_shows_the_dice_of_its_label(tmp_path):
    stills.main([str(tmp_path), "--height", "50", "--count", "1"])
    label = json.loads(Path(tmp_path, "labels.jsonl").read_text(encoding="utf-8"))
    dice = Reader().read(cv2.imread(str(tmp_path / label["image"])))
    assert sorted(die.value for die in dice) == label["values"]
