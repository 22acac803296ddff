from typing import get_args

import cv2
import numpy as np
import pytest

from companion.vision.camera.advice import advise
from companion.vision.reader.reader import Reader
from companion.vision.results import CameraAdvice
from companion.words import say
from tests.kit.cameras import tray
from tests.kit.serving import ROOT


def sample(name):
    return cv2.imread(str(ROOT / "sample_images" / f"{name}.jpg"))


def advice(frame, outline=None):
    return advise(frame, Reader().read(frame), outline)


def with_glare(frame):
    return cv2.circle(frame, (40, 240), 70, (255, 255, 255), -1)


@pytest.mark.parametrize("name", ["white-on-felt", "bust", "touching", "white-on-white", "one-die"])
def test_a_good_picture_gets_no_advice(name):
    assert advice(sample(name)) == []


@pytest.mark.parametrize(
    ("name", "spoil", "expected"),
    [
        ("white-on-felt", lambda frame: frame // 5, "dark"),
        ("white-on-felt", lambda frame: cv2.GaussianBlur(frame, (0, 0), 2.6), "blurred"),
        ("touching", with_glare, "glare"),
        ("far-away", np.copy, "small"),
        ("low-angle", np.copy, "low"),
    ],
)
def test_each_fault_gets_its_own_advice_and_no_other(name, spoil, expected):
    assert advice(spoil(sample(name))) == [expected]


def test_glare_outside_the_outlined_tray_does_not_matter():
    assert advice(with_glare(sample("touching")), [(0.3, 0), (1, 0), (1, 1), (0.3, 1)]) == []


def test_an_empty_tray_asks_for_dice_and_still_tells_of_the_dark():
    assert advice(tray()) == ["no_dice"]
    assert advice(tray() // 5) == ["dark", "no_dice"]


def test_all_advice_has_its_sentence():
    assert all(say(f"advice.{code}") for code in get_args(CameraAdvice))
