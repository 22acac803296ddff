import json
from pathlib import Path

import cv2
import numpy as np
import pytest

from companion.vision.reader.photos import decode_photo
from companion.vision.reader.reader import Reader

SAMPLES = Path(__file__).parents[2] / "sample_images"
LABELS = {
    label["image"]: label["values"]
    for label in map(json.loads, (SAMPLES / "labels.jsonl").read_text().splitlines())
}


def sample(name):
    return decode_photo((SAMPLES / name).read_bytes())


def faces(dice):
    return sorted(die.value for die in dice)


@pytest.mark.parametrize("name", LABELS)
def test_the_quick_search_at_a_known_size_finds_the_same_dice(name):
    image = sample(name)
    dice = Reader().read(image)
    quick = Reader().read(image, edge=float(np.median([die.edge for die in dice])))
    assert faces(dice) == faces(quick) == LABELS[name]
    for die in dice:
        assert min(np.hypot(die.x - other.x, die.y - other.y) for other in quick) < die.edge / 8


@pytest.mark.parametrize(
    "change",
    [
        lambda image: np.ascontiguousarray(np.rot90(image)),
        lambda image: image[:, ::-1],
        lambda image: image // 5,
        lambda image: np.repeat(image.mean(2, keepdims=True), 3, 2).astype(np.uint8),
        lambda image: cv2.resize(image, None, fx=0.35, fy=0.35, interpolation=cv2.INTER_AREA),
        lambda image: cv2.resize(image, None, fx=1, fy=1.33),
    ],
    ids=["turned", "mirrored view", "dim", "grey", "small", "stretched"],
)
def test_the_same_dice_in_another_picture(change):
    assert faces(Reader().read(change(sample("straight.jpg")))) == [1, 2, 3, 4, 5, 6]


def test_a_die_that_fills_the_picture():
    image = sample("straight.jpg")
    for die in Reader().read(image):
        side = round(die.edge * 1.4)
        close = cv2.resize(cv2.getRectSubPix(image, (side, side), (die.x, die.y)), (600, 600))
        assert faces(Reader().read(close)) == [die.value]


def test_it_looks_again_where_more_dice_are_expected():
    image = sample("straight.jpg")
    stale = Reader().read(image)[0].edge * 3.2  # the camera has since been raised
    assert len(Reader().read(image, edge=stale)) < 6
    assert faces(Reader().read(image, edge=stale, expected=6)) == [1, 2, 3, 4, 5, 6]


def test_expecting_dice_does_not_conjure_them():
    assert faces(Reader().read(sample("one-die.jpg"), expected=6)) == LABELS["one-die.jpg"]


@pytest.mark.parametrize("shape", [(1, 1), (2, 3000), (3000, 2), (480, 640)])
@pytest.mark.parametrize("edge", [None, 0.5, 5000])
def test_no_dice_in_noise_of_any_shape(shape, edge):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert Reader().read(noise, edge=edge) == ()


def test_a_die_carries_its_colour_its_crop_and_another_reading():
    for die in Reader().read(sample("white-on-felt.jpg")):
        lightness, a, b = die.colour
        assert lightness > 70 and np.hypot(a, b) < 20
        assert faces(Reader().read(decode_photo(die.crop))).count(die.value) >= 1
        assert die.runner_up in set(range(7)) - {die.value}


def test_no_blur_makes_a_wrong_face_sure():
    image = sample("straight.jpg")
    truth, doubted = Reader().read(image), 0
    for share in (0.06, 0.09, 0.12, 0.15, 0.2):
        dice = Reader().read(cv2.GaussianBlur(image, (0, 0), truth[0].edge * share))
        doubted += 6 - sum(die.sure for die in dice)
        for die in dice:
            assert (
                not die.sure
                or die.value == min(truth, key=lambda t: np.hypot(t.x - die.x, t.y - die.y)).value
            )
    assert doubted
