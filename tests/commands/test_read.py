import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from companion.cli import main

SAMPLES = Path(__file__).parents[2] / "sample_images"
STRAIGHT, FELT = SAMPLES / "straight.jpg", SAMPLES / "white-on-felt.jpg"


def read(*arguments):
    return CliRunner().invoke(main, ["read", *map(str, arguments)], catch_exceptions=False)


def lines(result):
    return [json.loads(line) for line in result.output.splitlines()]


def faces(line):
    return sorted(die["value"] for die in line["dice"])


def test_one_line_of_json_for_each_photo_in_order():
    result = read("--json", STRAIGHT, FELT)
    first, second = lines(result)
    assert result.exit_code == 0
    assert (first["image"], faces(first)) == (str(STRAIGHT), [1, 2, 3, 4, 5, 6])
    assert (second["image"], faces(second)) == (str(FELT), [1, 1, 2, 3, 5, 6])
    assert all(set(die) == {"value", "sure", "x", "y"} and die["sure"] is True for die in first["dice"])


def test_plain_lines(tmp_path):
    Image.new("RGB", (64, 48), "green").save(tmp_path / "bare.png")
    output = read(STRAIGHT, tmp_path / "bare.png").output
    assert output == f"{STRAIGHT}: 1 2 3 4 5 6\n{tmp_path / 'bare.png'}: no dice\n"


def test_bad_photos_are_named_and_the_others_still_read(tmp_path):
    (tmp_path / "notes.jpg").write_text("no picture")
    result = read("--json", tmp_path / "missing.jpg", tmp_path / "notes.jpg", tmp_path, STRAIGHT)
    missing, notes, folder, good = lines(result)
    assert result.exit_code == 1
    assert missing == {"image": str(tmp_path / "missing.jpg"), "error": "no such file or directory"}
    assert "not a picture" in notes["error"]
    assert "folder" in folder["error"]
    assert faces(good) == [1, 2, 3, 4, 5, 6]


def test_a_name_in_any_script(tmp_path):
    photo = shutil.copy(STRAIGHT, tmp_path / "Würfel 骰子 🎲.JPG")
    (line,) = lines(read("--json", "--draw", tmp_path / "marqué", photo))
    assert (line["image"], faces(line)) == (str(photo), [1, 2, 3, 4, 5, 6])
    assert (tmp_path / "marqué" / photo.name).exists()


def test_places_are_in_the_photos_own_pixels(tmp_path):
    with Image.open(STRAIGHT) as photo:
        photo.resize((photo.width * 5, photo.height * 5)).save(tmp_path / "large.jpg")
    small, large = (
        np.array([(d["x"], d["y"]) for d in sorted(line["dice"], key=lambda die: die["value"])])
        for line in lines(read("--json", STRAIGHT, tmp_path / "large.jpg"))
    )
    assert large / 5 == pytest.approx(small, abs=3)


def test_draw_marks_each_die_and_nothing_else(tmp_path):
    photo = Image.open(STRAIGHT)
    photo.save(tmp_path / "throw.png")
    (line,) = lines(read("--json", "--draw", tmp_path / "out", tmp_path / "throw.png"))
    changed = (np.asarray(Image.open(tmp_path / "out" / "throw.png")) != np.asarray(photo)).any(2)
    places = np.array([(die["y"], die["x"]) for die in line["dice"]])
    distances = np.linalg.norm(np.argwhere(changed)[:, None] - places, axis=2)
    assert set(distances.argmin(1)) == set(range(6))
    assert distances.min(1).max() < photo.width / 6


def test_draw_overwrites_neither_a_photo_nor_another_copy(tmp_path):
    photo = shutil.copy(FELT, tmp_path / STRAIGHT.name)
    assert read("--draw", tmp_path, STRAIGHT, photo).exit_code == 0
    assert photo.read_bytes() == FELT.read_bytes()
    assert {path.name for path in tmp_path.iterdir()} == {"straight.jpg", "straight-2.jpg", "straight-3.jpg"}


def test_draw_into_a_file_is_refused_in_one_line():
    result = read("--draw", FELT, STRAIGHT)
    assert result.exit_code == 1
    assert result.output.startswith("Error: cannot make the folder")
    assert len(result.output.splitlines()) == 1
