import cv2
import numpy as np
import pytest

from companion.vision.camera.inspector import Inspector
from companion.vision.camera.landmarks import has_moved, landmarks_of
from companion.vision.observations import Health
from companion.vision.reader.reader import Reader
from tests.kit.cameras import blurred, darkened, shrunk, tray
from tests.kit.serving import ROOT

SIX = tray(1, 2, 3, 4, 5, 6)
TABLE = cv2.imread(str(ROOT / "tests/kit/low-camera.jpg"))


@pytest.mark.parametrize(
    ("frame", "cause"),
    [
        (darkened(SIX, 0.15), "dark"),
        (darkened(SIX, 0.02), "dark"),
        (blurred(SIX, 0.005), "blurred"),
        (blurred(SIX, 0.015), "blurred"),
        (shrunk(SIX, 0.25), "small"),
        (shrunk(SIX, 0.08), "small"),
        (shrunk(SIX, 0.16, is_distant=True), "small"),
        (TABLE, "low"),
    ],
    ids=["dim", "black", "soft", "smeared", "small", "tiny", "distant", "low"],
)
def test_the_cause_is_named_whether_or_not_dice_can_still_be_read(frame, cause):
    assert Inspector(Reader()).afresh(frame).causes[0] == cause


def test_a_good_picture_has_no_cause_with_dice_or_without():
    assert [Inspector(Reader()).afresh(frame).causes for frame in (SIX, tray())] == [(), ()]


def unread_throws(gain, is_moving):
    """In 40 seconds in which the tracker reports nothing."""
    empty = tray()
    frames = [
        darkened(frame, gain) for frame in (empty, cv2.circle(empty.copy(), (300, 300), 90, (200,) * 3, -1))
    ]
    inspector = Inspector(Reader())
    found = (inspector.between_throws(frames[is_moving and n % 2], n / 4, Health()) for n in range(160))
    return [inspection.causes for inspection in found if inspection]


def test_long_movement_with_no_throw_counts_only_in_a_bad_picture():
    assert unread_throws(gain=0.05, is_moving=True) == [("dark",)] * 3
    assert unread_throws(gain=0.05, is_moving=False) == []
    assert unread_throws(gain=1, is_moving=True) == []


def test_a_camera_has_moved_when_it_is_shifted_but_not_for_a_nudge_a_lamp_or_a_hand():
    landmarks = landmarks_of(TABLE)
    with_a_hand = cv2.circle(TABLE.copy(), (400, 300), 110, (120, 150, 200), -1)
    same = [np.roll(TABLE, (8, 12), (0, 1)), darkened(TABLE, 0.3), with_a_hand]
    moved = [np.roll(TABLE, (70, 90), (0, 1)), shrunk(TABLE, 0.6, is_distant=True), SIX]
    assert [has_moved(frame, landmarks) for frame in same + moved] == [False] * 3 + [True] * 3
