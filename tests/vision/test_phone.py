import threading

import cv2
import numpy as np
import pytest

from companion.vision.answers import CameraError, TooManyFrames
from companion.vision.capture import Phone, SourceError
from tests.kit.cameras import jpeg


def shade(level, size=(48, 64)):
    return jpeg(np.full((*size, 3), level, np.uint8))


class Wifi:
    """A phone, and the table's clock."""

    def __init__(self):
        self.now = 500.0
        self.phone = Phone(lambda: self.now)
        self._frames = self.phone.frames(threading.Event())

    def deliver(self, data, taken_at, after=0.1):
        self.now += after
        self.phone.put(data, taken_at)

    def newest(self):
        frame, at = next(self._frames)
        return round(frame.mean()), at


@pytest.fixture
def wifi():
    return Wifi()


def test_times_are_the_phones_own_however_late_the_frames_come(wifi):
    times = []
    for taken_at, delay in ((7.0, 0.1), (7.1, 0.9), (7.2, 0.0), (7.45, 0.3)):
        wifi.deliver(shade(50), taken_at, delay)
        times.append(wifi.newest()[1])
    assert np.diff(times) == pytest.approx([0.1, 0.1, 0.25])


def test_only_the_newest_frame_is_kept_and_an_overtaken_one_is_dropped(wifi):
    for level, taken_at in ((10, 1.0), (20, 1.1), (40, 1.3), (30, 1.2)):
        wifi.deliver(shade(level), taken_at)
    assert wifi.newest()[0] == 40


def test_an_empty_frame_repeats_the_last_one_at_a_later_time(wifi):
    with pytest.raises(CameraError, match="none before it"):
        wifi.deliver(b"", 0.9)
    wifi.deliver(shade(60), 1.0)
    _, first = wifi.newest()
    wifi.deliver(b"", 1.5, 0.5)
    assert wifi.newest() == (60, pytest.approx(first + 0.5))


@pytest.mark.parametrize("jump", [-3600, 3600])
def test_times_rise_gently_when_the_phones_clock_is_set(wifi, jump):
    wifi.deliver(shade(10), 10_000)
    _, before = wifi.newest()
    wifi.deliver(shade(20), 10_000 + jump)
    assert wifi.newest() == (20, pytest.approx(before + 0.1))


def test_a_silent_phone_is_told_of(wifi):
    wifi.deliver(shade(10), 1)
    wifi.now += 3
    with pytest.raises(SourceError, match="wake it"):
        wifi.newest()


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"no picture", "not a JPEG"),
        (cv2.imencode(".png", np.zeros((64, 64, 3), np.uint8))[1].tobytes(), "not a JPEG"),
        (shade(50, (480, 640))[:2000], "cut short"),
        (shade(50, (64, 2000)), "32 to 1920 pixels"),
        (shade(50, (8, 8)), "32 to 1920 pixels"),
    ],
    ids=["text", "png", "cut short", "wide", "tiny"],
)
def test_a_bad_frame_is_refused_with_its_cause(wifi, data, cause, capfd):
    with pytest.raises(CameraError, match=cause):
        wifi.deliver(data, 1)
    assert capfd.readouterr() == ("", "")


def test_too_frequent_frames_are_refused_until_they_slow_down(wifi):
    for count in range(40):
        wifi.deliver(shade(10), count / 100, 0.01)
    with pytest.raises(TooManyFrames, match="40 a second"):
        wifi.deliver(shade(20), 0.4, 0.01)
    wifi.deliver(shade(30), 1.1, 0.7)
    assert wifi.newest()[0] == 30
