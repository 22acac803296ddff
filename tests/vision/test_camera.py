import threading
import time
from contextlib import contextmanager

import cv2
import numpy as np
import pytest

from companion.vision.answers import CameraError
from companion.vision.camera import Camera, CameraSetup, Listeners, PhoneLink, PlayControls, Teaching
from companion.vision.capture import Feed, SourceError
from companion.words import say
from tests.kit.cameras import RATE, film, jpeg, tray, write_video
from tests.kit.serving import until

LEFT_HALF = [(0, 0), (0.5, 0), (0.5, 1), (0, 1)]
SNOW = np.random.default_rng(0).integers(0, 256, (240, 320, 3), np.uint8)


class FakeWebcam:
    """Sends `picture`. None blocks as a stuck driver does, and an exception is raised."""

    name, live, frozen_after = "Tray Cam", True, 1000.0

    def __init__(self, picture):
        self.picture, self.openings, self.sent = picture, 0, 0

    def frames(self, stop):
        self.openings += 1
        while self.picture is None or not stop.is_set():
            time.sleep(1 / RATE)
            if isinstance(picture := self.picture, Exception):
                raise picture
            if picture is not None:
                self.sent += 1
                yield picture, time.monotonic()


class Clock:
    """It stands still, however busy the computer is, until a test lets time pass."""

    now = 1.0

    def __call__(self):
        return self.now


def faces_thrown(observation):
    return sorted(die.face for die in observation.dice if die.thrown > 0.5)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def start(tmp_path, clock, monkeypatch):
    """Starts a camera, which gathers what it tells in `throws`, `gaps` and `states`."""
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", lambda _: [])
    cameras = []

    def start(source, wait=True, **listeners):
        cameras.append(camera := Camera(tmp_path, source, clock))
        camera.throws, camera.gaps, camera.states = [], [], []
        camera.start(
            Listeners(
                on_observation=lambda seen, _: camera.throws.append(faces_thrown(seen)),
                on_gap=camera.gaps.append,
                on_status=lambda: camera.states.append(camera.status().state),
                **listeners,
            )
        )
        if wait and camera.status().state != "none":
            until(CameraSetup(camera).preview, "a picture")
        return camera

    yield start
    for camera in cameras:
        camera.close()


@pytest.fixture
def in_time(clock):
    """As `until`, while the clock runs fast and the camera keeps looking."""

    def in_time(camera, condition):
        def step():
            clock.now += 0.3
            camera.ask(lambda: None)
            return condition()

        until(step)

    return in_time


@contextmanager
def refused(code, **values):
    with pytest.raises(CameraError) as error:
        yield
    assert str(error.value) == say(code, **values)


def lost_for(code, **values):
    return say("camera.lost", problem=say(code, **values))


def show(camera, webcam, picture):
    """Change the picture, and wait until the camera has looked at it."""
    webcam.picture = picture
    until(lambda: camera.ask(camera.watch.view)[0] is picture)


def test_only_the_newest_frame_of_a_live_source_is_kept():
    webcam = FakeWebcam(tray())
    feed = Feed(webcam, lambda: None)
    until(lambda: webcam.sent >= 3)
    webcam.picture, sent = (newest := tray(1)), webcam.sent
    until(lambda: webcam.sent >= sent + 3)
    assert feed.take().frame is newest
    feed.close(wait=True)


@pytest.mark.parametrize(
    ("fault", "problem"),
    [
        (SourceError(say("source.not_attached")), lost_for("source.not_attached")),
        (RuntimeError("rtsp://gran:secret@camera.example"), lost_for("source.driver", name="RuntimeError")),
        (None, lost_for("source.stopped")),
        (SNOW, lost_for("source.garbage")),
        (np.zeros((5, 5), np.uint8), lost_for("source.garbage")),
        (np.full((240, 320, 3), (0, 135, 0), np.uint8), lost_for("source.blank")),
    ],
    ids=["unplugged", "driver", "stuck", "snow", "scrap", "green"],
)
def test_a_failing_camera_is_shown_and_reopened(start, in_time, caplog, fault, problem):
    camera = start(webcam := FakeWebcam(tray()))
    webcam.picture = fault
    in_time(camera, lambda: (camera.status().state, camera.status().problem) == ("lost", problem))
    assert CameraSetup(camera).preview() is None
    webcam.picture = tray(1, 2, 3)  # thrown while it was away
    in_time(camera, lambda: camera.status().state == "watching" and camera.gaps)
    assert camera.gaps[-1] == say("gap.camera_back")
    assert camera.throws == []
    assert webcam.openings > 1
    assert problem in caplog.text
    assert "secret" not in caplog.text


def test_a_frozen_picture_stays_lost_until_it_changes(start, in_time):
    webcam = FakeWebcam(tray())
    webcam.frozen_after = 0.5
    camera = start(webcam)
    in_time(camera, lambda: camera.status().problem == lost_for("source.frozen"))
    openings, gaps = webcam.openings, len(camera.gaps)
    in_time(camera, lambda: webcam.openings > openings + 1)
    assert len(camera.gaps) == gaps
    webcam.picture = tray(4)
    in_time(camera, lambda: len(camera.gaps) > gaps)


def test_threads_are_not_sent_without_end_after_a_stuck_driver(clock):
    feed = Feed(webcam := FakeWebcam(None), lambda: None, clock)
    for _ in range(20):
        clock.now += 20
        feed.take()
    until(lambda: webcam.openings == 3)
    webcam.picture = tray()
    assert until(feed.take).after_gap
    assert webcam.openings == 4
    feed.close(wait=True)


def test_a_closed_lid_is_a_gap(clock):
    feed = Feed(FakeWebcam(tray()), lambda: None, wall_clock=clock)
    assert not until(feed.take).after_gap
    clock.now += 600
    assert until(feed.take).after_gap
    feed.close(wait=True)


def test_a_fault_of_our_own_is_shown_and_outlived(start, in_time, caplog):
    broken = threading.Event()
    camera = start(FakeWebcam(tray()), on_frame=lambda *_: broken.is_set() and 1 / 0)
    broken.set()
    until(lambda: camera.status().problem == say("camera.failed"))
    broken.clear()
    in_time(camera, lambda: camera.status().state == "watching")
    assert camera.gaps[-1] == say("gap.camera_back")
    assert caplog.text.count("Please report this") == 1


def test_dice_played_with_during_a_pause_are_no_throw_until_the_tray_is_read(start):
    camera = start(webcam := FakeWebcam(tray()))
    with refused("camera.no_new_dice"):
        PlayControls(camera).read_now()
    PlayControls(camera).pause(True)
    assert camera.status().state == "paused"
    show(camera, webcam, tray(2, 5, 5))
    PlayControls(camera).pause(False)
    sent = webcam.sent
    until(lambda: webcam.sent > sent + RATE)
    assert (camera.throws, camera.gaps[0]) == ([], say("gap.paused"))
    PlayControls(camera).read_now()
    assert camera.throws == [[2, 5, 5]]


def test_a_video_waits_for_a_game(start, tmp_path):
    before = set(threading.enumerate())
    camera = start(str(write_video(tmp_path / "throw.avi", film([1, 4, 6]))))
    until(lambda: not any(thread.name == "camera source" for thread in set(threading.enumerate()) - before))
    assert camera.throws == camera.states == []
    PlayControls(camera).play()
    assert until(lambda: camera.throws) == [[1, 4, 6]]
    for names in (["throw.avi"], ["none", "throw.avi"]):
        for name in names:
            CameraSetup(camera).choose(name)
        until(lambda: not any(t.name == "camera source" for t in set(threading.enumerate()) - before))
    assert camera.throws == [[1, 4, 6]]


def test_the_demo_throws_as_many_dice_as_asked(start):
    camera = start("demo")
    PlayControls(camera).throw_demo(lambda: (4, False))
    with refused("demo.rolling"):
        PlayControls(camera).throw_demo(lambda: (4, False))
    until(lambda: camera.throws)
    PlayControls(camera).throw_demo(lambda: (2, True))
    until(lambda: len(camera.throws) == 2)
    assert [len(throw) for throw in camera.throws] == [4, 2]


def test_a_photo_is_a_throw_and_a_bad_one_names_the_cause(start):
    camera = start("none")
    PlayControls(camera).read_photo(jpeg(tray(3, 3, 6)))
    for data, cause in ((jpeg(tray()), "No dice"), (b"%PDF-1.7", "PDF"), (b"", "empty")):
        with pytest.raises(CameraError, match=cause):
            PlayControls(camera).read_photo(data)
    assert camera.throws == [[3, 3, 6]]


def test_the_preview_has_the_readings_drawn_on_it(start):
    camera = start(FakeWebcam(picture := tray(1, 2)))
    PlayControls(camera).pause(True)
    shown = cv2.imdecode(np.frombuffer(CameraSetup(camera).preview(), np.uint8), cv2.IMREAD_COLOR)
    assert 500 < np.count_nonzero(cv2.absdiff(shown, picture).max(2) > 60) < 10_000


def test_the_choice_and_its_outline_are_remembered(start):
    first = start(None)
    assert first.status().state == "none"
    CameraSetup(first).choose("demo")
    CameraSetup(first).outline(LEFT_HALF, None)
    view = CameraSetup(again := start(None)).describe()
    assert (again.status().name, view["tray"], view["kept"]) == ("demo", LEFT_HALF, None)
    another = start(FakeWebcam(tray()))  # it sees another picture
    assert CameraSetup(another).describe()["tray"] is None


def test_a_damaged_setup_is_told_of_and_play_goes_on(start, tmp_path, caplog):
    (tmp_path / "camera.json").write_text('{"chosen": [')
    assert start(None).status().state == "none"
    assert "camera.json cannot be read (it is damaged)" in caplog.text


def test_a_crossed_or_tiny_outline_is_refused(start):
    setup = CameraSetup(start("demo"))
    with refused("outline.crossed"):
        setup.outline([(0, 0), (1, 0.6), (1, 0.4), (0, 1)], None)
    with refused("outline.too_small"):
        setup.outline(None, [(0, 0), (0.01, 0), (0, 0.01)])
    setup.outline([(0, 0), (1, 0), (0.3, 0.3), (0, 1)], None)  # a dent is no crossing


def test_the_demo_throws_inside_the_outline_or_says_that_it_has_no_room(start):
    camera = start("demo")
    setup = CameraSetup(camera)
    setup.outline([(0, 0), (0.2, 0), (0.2, 0.2), (0, 0.2)], None)
    with refused("demo.no_room"):
        PlayControls(camera).throw_demo(lambda: (6, False))
    setup.outline(LEFT_HALF, None)
    PlayControls(camera).throw_demo(lambda: (6, False))
    assert len(until(lambda: camera.throws)[0]) == 6


def test_the_page_may_return_to_the_command_lines_camera_but_name_no_other(start, tmp_path):
    video = write_video(tmp_path / "throw.avi", [tray()] * 2)
    camera = start(str(video))
    CameraSetup(camera).choose("none")
    with refused("camera.unknown"):
        CameraSetup(camera).choose(str(video))
    CameraSetup(camera).choose("throw.avi")
    assert camera.status().name == "throw.avi"
    assert "throw.avi" not in (tmp_path / "camera.json").read_text()


def test_teaching_takes_the_dice_in_the_tray_and_can_be_forgotten(start):
    camera = start(FakeWebcam(np.hstack([tray(6, 6), tray(2)])))
    CameraSetup(camera).outline(LEFT_HALF, None)
    assert Teaching(camera).teach_tray(6) == 2
    assert CameraSetup(camera).describe()["lessons"] == {6: 2}
    Teaching(camera).forget()
    assert CameraSetup(camera).describe()["lessons"] == {}


def test_teaching_refuses_a_mixed_tray_and_one_that_was_not_turned(start):
    camera = start(webcam := FakeWebcam(tray(1, 1)))
    teaching = Teaching(camera)
    assert teaching.teach_tray(1) == 2
    with refused("teach.not_turned", taught=1, value=2):
        teaching.teach_tray(2)
    show(camera, webcam, tray(2, 2, 5))
    with refused("teach.mixed", value=2):
        teaching.teach_tray(2)
    assert camera.lessons.counts() == {1: 2}


def test_teaching_refuses_plain_pips_of_another_face(start):
    camera = start(FakeWebcam(tray(5, 5, 5, 5, 5, 5)))
    with refused("teach.other_pips", shown=5, value=1):
        Teaching(camera).teach_tray(1)
    assert camera.lessons.counts() == {}


def test_a_pause_outlasts_a_restart_but_not_the_choice_of_another_camera(start):
    PlayControls(start(FakeWebcam(tray()))).pause(True)
    again = start(FakeWebcam(tray()))
    assert again.status().state == "paused"
    CameraSetup(again).choose("demo")
    assert again.status().state == "watching"


def test_a_phone_that_joins_again_after_a_restart_stays_paused(start):
    first = start("none")
    PhoneLink(first).claim("phone", take_over=False)
    PlayControls(first).pause(True)
    again = start(None, wait=False)
    assert PhoneLink(again).receive("phone", 1.0, jpeg(tray()))["state"] == "paused"


def test_a_phone_that_was_stopped_is_not_said_to_be_asleep(start, in_time):
    camera = start("none")
    link = PhoneLink(camera)
    link.claim("phone", take_over=False)
    link.stop("another phone")
    assert camera.choice.phone.sending
    link.stop("phone")
    in_time(camera, lambda: camera.status().problem == lost_for("source.phone_stopped"))
    link.claim("phone", take_over=False)
    in_time(camera, lambda: link.receive("phone", time.time(), jpeg(tray()))["state"] == "waiting")


def test_a_lesson_can_be_taken_back(start):
    camera = start(FakeWebcam(tray(1)))
    crop = camera.ask(lambda: camera.watch.view(read_afresh=True))[1][0].crop
    PlayControls(camera).teach(crop, 6)
    until(lambda: camera.lessons.counts() == {6: 1})
    PlayControls(camera).teach(crop, None)
    until(lambda: camera.lessons.counts() == {})
