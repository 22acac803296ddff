import threading

import cv2
import numpy as np
import pytest

from companion.vision.reader import lessons as _lessons
from companion.vision.reader.lessons import _KEPT, Hint, Lessons
from companion.vision.reader.networks import Look
from companion.vision.reader.photos import PhotoError, decode_photo
from companion.vision.reader.reader import Reader
from tests.kit.logo_dice import FOUR, STRAIGHT, with_a_logo


def logo_die(lessons, degrees):
    dice = Reader(lessons).read(with_a_logo(degrees))
    return next((die for die in dice if np.hypot(die.x - FOUR.x, die.y - FOUR.y) < FOUR.edge / 2), None)


def reading(lessons, degrees):
    die = logo_die(lessons, degrees)
    return die and (die.value, die.sure)


def teach_the_logo(lessons, value, *turns):
    for degrees in turns:
        lessons.teach(logo_die(None, degrees).crop, value)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "lessons.json"


@pytest.mark.parametrize("value", [1, 6])
def test_a_logo_is_doubted_then_guessed_then_known_at_any_turn(path, value):
    lessons = Lessons(path)
    assert not logo_die(lessons, 130).sure
    teach_the_logo(lessons, value, 0)
    guess = logo_die(lessons, 130)
    assert not guess.sure and value in (guess.value, guess.runner_up)
    teach_the_logo(lessons, value, 50)
    assert {reading(lessons, degrees) for degrees in (130, 200, 315)} == {(value, True)}


def test_lessons_outlast_a_restart_until_forgotten(path):
    teach_the_logo(Lessons(path), 6, 0, 50)
    lessons = Lessons(path)
    assert (lessons.counts(), reading(lessons, 130)) == ({6: 2}, (6, True))
    lessons.forget()
    assert lessons.counts() == Lessons(path).counts() == {}
    assert reading(lessons, 130) == reading(None, 130)


def test_lessons_that_disagree_bring_back_the_doubt(path):
    lessons = Lessons(path)
    teach_the_logo(lessons, 6, 0, 50)
    teach_the_logo(lessons, 1, 90)
    assert reading(lessons, 130) == (6, False)


def test_correcting_a_correction_replaces_it(path):
    lessons = Lessons(path)
    teach_the_logo(lessons, 1, 0)
    teach_the_logo(lessons, 6, 0)
    assert lessons.counts() == {6: 1}


def test_a_token_can_be_taught_as_no_die(path):
    lessons = Lessons(path)
    teach_the_logo(lessons, 0, 0)
    assert sorted(die.value for die in Reader(lessons).read(with_a_logo(130))) == [1, 2, 3, 5, 6]


@pytest.mark.parametrize("shown_first", [False, True])
@pytest.mark.parametrize("wrong", [lambda value: value % 6 + 1, lambda value: 0], ids=["next face", "no die"])
def test_even_repeated_wrong_corrections_leave_plain_pips_alone(path, wrong, shown_first):
    lessons, dice = Lessons(path), Reader().read(STRAIGHT)
    for die in dice if shown_first else ():
        lessons.teach(die.crop, die.value)
    for shift in range(1, 5):
        for die in Reader().read(STRAIGHT[shift:, shift:]):
            lessons.teach(die.crop, wrong(die.value))
    assert Reader(lessons).read(STRAIGHT) == dice


def test_only_the_newest_lessons_of_a_face_are_kept(path):
    lessons = Lessons(path)
    lessons.teach(FOUR.crop, 4)
    for shade in range(_KEPT + 3):
        lessons.teach(cv2.imencode(".jpg", np.full((64, 64, 3), shade * 9, np.uint8))[1].tobytes(), 0)
    assert lessons.counts() == {4: 1, 0: _KEPT}


def test_a_bad_lesson_or_a_failed_save_changes_nothing(path):
    lessons = Lessons(path.parent / "gone" / path.name)
    with pytest.raises(ValueError, match="not 7"):
        lessons.teach(FOUR.crop, 7)
    with pytest.raises(PhotoError):
        lessons.teach(b"no picture", 4)
    with pytest.raises(OSError):
        lessons.teach(FOUR.crop, 4)
    assert lessons.counts() == {}


@pytest.mark.parametrize("text", ["", "[{", "7", "[{}]", '[{"value": 1, "crop": "AAAA"}]'])
def test_a_damaged_file_is_reported_and_play_goes_on(path, text, caplog):
    path.write_text(text)
    assert Lessons(path).counts() == {}
    assert "cannot be read" in caplog.text


def test_no_lesson_is_lost_between_threads(path):
    lessons = Lessons(path)
    threads = [
        threading.Thread(target=lessons.teach, args=(d.crop, d.value)) for d in Reader().read(STRAIGHT)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert Lessons(path).counts() == dict.fromkeys(range(1, 7), 1)


def test_a_logo_that_passes_for_pips_is_overruled_once_the_true_pips_are_shown(path, monkeypatch):
    crops, one = [logo_die(None, degrees).crop for degrees in (0, 50, 90, 130)], Look(np.eye(7)[1])
    true_one = next(die.crop for die in Reader().read(STRAIGHT) if die.value == 1)
    monkeypatch.setattr(_lessons, "classify", lambda crops: [one])  # a classifier that sees a 1 in both
    lessons = Lessons(path)
    for crop in crops[:3]:
        lessons.teach(crop, 6)
    assert lessons.hint(decode_photo(crops[3]), one) is None
    lessons.teach(true_one, 1)
    assert lessons.hint(decode_photo(crops[3]), one) == Hint(6, sure=True)
    assert lessons.hint(decode_photo(true_one), one) is None


def test_a_faint_likeness_raises_a_doubt_but_keeps_the_favourite(path, monkeypatch):
    lessons = Lessons(path)
    teach_the_logo(lessons, 6, 0, 50)
    monkeypatch.setattr(_lessons, "likeness", lambda crop, patterns: [0.8] * len(patterns))
    probably_one = Look(np.array([0, 0.92, 0, 0, 0, 0, 0.08]))
    assert lessons.hint(decode_photo(FOUR.crop), probably_one) == Hint(1, sure=False, rival=6)


def test_a_taught_logo_that_passes_for_plain_pips_is_doubted(path):
    lessons = Lessons(path)
    teach_the_logo(lessons, 6, 0, 50)
    crop, plain_one = decode_photo(logo_die(None, 130).crop), Look(np.eye(7)[1])
    assert lessons.hint(crop, plain_one) == Hint(1, sure=False, rival=6)


def test_one_lesson_does_not_change_a_fairly_clear_face(path):
    lessons = Lessons(path)
    teach_the_logo(lessons, 2, 0)
    crop, probably_one = decode_photo(logo_die(None, 0).crop), Look(np.array([0.15, 0.85, 0, 0, 0, 0, 0]))
    assert lessons.hint(crop, probably_one) == Hint(1, sure=False, rival=2)
