import json
import math
import random
import threading
from collections import Counter

import pytest

from companion.commands.watch import reports
from companion.vision.answers import CameraError
from companion.vision.capture.demo import Demo
from companion.vision.reader.photos import decode_photo
from companion.vision.reader.reader import Reader
from companion.vision.tracker import Tracker
from companion.words import say
from tests.kit.cameras import RATE
from tests.kit.serving import ROOT

SAMPLES = ROOT / "sample_images"
LABELS = [json.loads(line) for line in (SAMPLES / "labels.jsonl").read_text().splitlines()]


def test_the_tracker_sees_each_throw_once_and_surely_and_no_arm():
    demo, tracker = Demo(random.Random(5)), Tracker(Reader())
    thrown = [[1, 1, 2, 3, 3, 4, 5, 5, 6, 6], [2, 3, 4, 6], [5], [5]]
    frames = [frame for values in thrown for frame in demo.film(values)]
    seen = [each for n, frame in enumerate(frames) if (each := tracker.step(frame, n / RATE))]
    assert [(report.faces, report.sure) for report in reports(seen)] == [(faces, True) for faces in thrown]
    assert [(each.thrown_from, each.picked_from) for each in seen] == [(None, None)] * len(thrown)


@pytest.mark.parametrize("face", range(1, 7))
def test_the_odd_die_has_its_own_colour(face):
    other = face % 6 + 1
    dice = Reader().read(Demo(random.Random(face)).film([face, other, other], odd=True)[-1])
    [odd], [first, second] = ([die for die in dice if die.value == value] for value in (face, other))
    assert math.dist(odd.colour, first.colour) > 40 > 10 > math.dist(first.colour, second.colour)


def test_the_dice_are_fair():
    demo, faces = Demo(random.Random(0)), Counter()
    for _ in range(600):
        faces.update(demo.throw(10, False))
        demo.landed()
    assert sorted(faces) == [1, 2, 3, 4, 5, 6]
    assert sum((count - 1000) ** 2 / 1000 for count in faces.values()) < 20.5  # chi-squared, p = 0.001


def test_a_second_throw_waits_until_the_first_is_read():
    demo = Demo()
    assert demo.throw(6, False)
    with pytest.raises(CameraError, match=say("demo.rolling")):
        demo.throw(6, False)
    demo.landed()
    assert demo.throw(6, False)


def test_the_tray_is_shown_before_any_throw():
    frame, at = next(Demo().frames(threading.Event()))
    assert (Reader().read(frame), at) == ((), 0)


@pytest.mark.parametrize("label", LABELS, ids=lambda label: label["image"])
def test_the_sample_images_show_what_their_labels_say(label):
    dice = Reader().read(decode_photo((SAMPLES / label["image"]).read_bytes()))
    assert sorted(die.value for die in dice) == label["values"]
