import cv2
import pytest

from companion.vision.frames import turned
from companion.vision.reader.reader import Reader
from companion.vision.reader.upright import CameraReader, read_photo
from tests.kit.cameras import tray
from tests.kit.serving import ROOT

LOW = cv2.imread(str(ROOT / "tests/kit/low-camera.jpg"))  # rendered from 27 degrees above the table
FACES = [2, 2, 3, 4, 5, 5]


def faces(dice):
    return sorted(die.value for die in dice)


@pytest.mark.parametrize("quarter_turns", [1, 2, 3])
def test_a_turned_photo_from_low_down_is_read_as_the_upright_one(quarter_turns):
    photo = turned(LOW, quarter_turns)
    assert faces(Reader().read(photo)) != FACES
    assert faces(read_photo(photo)) == FACES


def test_dice_are_placed_in_the_picture_as_it_was_given():
    width = LOW.shape[1]
    expected = sorted((die.y, width - die.x) for die in Reader().read(LOW))
    places = [(die.x, die.y) for die in read_photo(turned(LOW, 1))]
    assert places == [pytest.approx(place, abs=0.01) for place in expected]


def test_a_camera_finds_which_way_is_up_and_finds_it_again_when_it_is_turned():
    reader = CameraReader()
    for camera_turns, turns_to_upright in ((1, 3), (0, 0), (3, 1)):
        assert faces(reader.read(turned(LOW, camera_turns))) == FACES
        assert reader.quarter_turns == turns_to_upright


def test_a_picture_from_above_is_left_as_it_is():
    reader = CameraReader()
    assert faces(reader.read(turned(tray(1, 3, 6), 1))) == [1, 3, 6]
    assert reader.quarter_turns == 0
