import os
import sys
import threading
import time
from types import SimpleNamespace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

from companion.vision.camera import SourceChoice
from companion.vision.capture import (
    Demo,
    MacCameras,
    SourceError,
    Stream,
    VideoFile,
    Webcam,
    attached,
    video_frames,
)
from tests.kit.cameras import PASSWORD, RATE, NetworkCamera, jpeg, tray, write_video

SHADES = range(20, 220, 20)


@pytest.fixture
def video(tmp_path):
    return write_video(tmp_path / "shades.avi", [np.full((48, 64, 3), shade, np.uint8) for shade in SHADES])


@pytest.fixture
def plugged(monkeypatch):
    """Number to name, for the webcams that the system lists."""
    names = {}

    def listed(_backend):
        return [SimpleNamespace(index=n, name=name, path=f"/dev/video{n}") for n, name in names.items()]

    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", listed)
    return names


@pytest.fixture
def named(tmp_path):
    """The source for what `--camera` says, or for nothing."""
    return lambda wanted=None: SourceChoice(tmp_path, wanted).source


def first_frame(source):
    return next(source.frames(threading.Event()))[0]


def test_every_frame_comes_with_its_own_time(video):
    frames, times = zip(*video_frames(video), strict=True)
    assert [frame.mean() for frame in frames] == pytest.approx(list(SHADES), abs=3)
    assert times == pytest.approx([n / RATE for n in range(len(SHADES))])


@pytest.mark.skipif(sys.platform != "linux", reason="other systems forbid these names")
@pytest.mark.parametrize(
    "name", ["Würfel 骰子.avi", "rtsp:x.avi", "take%02d.avi", os.fsdecode(b"caf\xe9.avi")]
)
def test_a_video_may_have_any_name(video, name, monkeypatch):
    monkeypatch.chdir(video.parent)
    video.rename(name)
    assert len(list(video_frames(name))) == len(SHADES)


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.mp4", b"", "empty"),
        ("a.mp4", b"\0\0\0\x18ftypmp42" + bytes(500), "not a video"),
        ("a.txt", b"Gran won again.\n" * 500, "not a video"),
        ("a.jpg", jpeg(tray()), "a photo"),
    ],
    ids=["empty", "cut short", "text", "photo"],
)
def test_a_file_that_is_no_video_names_the_cause_and_nothing_else(tmp_path, name, content, cause, capfd):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(SourceError, match=cause):
        list(video_frames(tmp_path / name))
    assert capfd.readouterr() == ("", "")


def test_without_ffmpeg_a_good_video_or_camera_is_not_blamed(video, monkeypatch):
    monkeypatch.setattr(cv2.videoio_registry, "hasBackend", lambda backend: backend != cv2.CAP_FFMPEG)
    with pytest.raises(SourceError, match="Windows on ARM"):
        VideoFile(video)
    with NetworkCamera(jpeg(tray())) as camera, pytest.raises(SourceError, match="Windows on ARM"):
        first_frame(Stream(camera.address))


def test_a_video_cut_short_gives_what_it_has_and_says_so(tmp_path, caplog):
    whole = write_video(tmp_path / "long.avi", [tray()[:96, :128]] * (10 * RATE))
    assert len(list(video_frames(whole))) == 10 * RATE
    assert caplog.text == ""
    whole.write_bytes(whole.read_bytes()[: whole.stat().st_size // 2])
    assert 4 * RATE < len(list(video_frames(whole))) < 6 * RATE
    assert "of 10: it may be cut short" in caplog.text


def test_a_video_shows_its_first_frame_until_it_plays_and_then_keeps_time(video):
    source = VideoFile(video)
    assert len(list(source.frames(threading.Event()))) == 1
    source.playing, start = True, time.monotonic()
    early = [at - (time.monotonic() - start) for _, at in source.frames(threading.Event())]
    assert len(early) == len(SHADES)
    assert max(early) < 0.02


@pytest.mark.parametrize(
    ("address", "name"),
    [
        ("rtsp://gran:secret@camera.example:554/live", "Network camera at camera.example"),
        ("HTTP://camera.example/video?user=gran&pwd=secret", "Network camera at camera.example"),
        ("rtsp://camera.example/user=gran_password=secret_channel=1", "Network camera at camera.example"),
        ("rtsp://gran:se@cret@[::1]:554", "Network camera at [::1]"),
        ("rtsp://gran:12/secret@camera.example/", "Network camera"),
        ("http://camera.example/video?pwd=a@secret", "Network camera"),
    ],
)
def test_a_cameras_name_never_holds_its_password(address, name):
    assert Stream(address).name == name


def test_an_mjpeg_camera_is_read_and_a_wrong_password_is_never_printed(capfd):
    with NetworkCamera(jpeg(tray(1, 5))) as camera:
        assert cv2.absdiff(first_frame(Stream(camera.address)), tray(1, 5)).mean() < 3
        with pytest.raises(SourceError, match="address and password") as error:
            first_frame(Stream(camera.address.replace("gran", "nobody")))
    assert PASSWORD not in str(error.value)
    assert capfd.readouterr() == ("", "")


def test_webcams_that_face_the_user_come_last_and_twins_are_told_apart(plugged, named):
    plugged.update({0: "Integrated Camera", 4: "Tray Cam", 2: "Tray Cam", 14: "bcm2835-isp"})
    assert [(d.number, d.name) for d in attached()] == [
        (2, "Tray Cam"),
        (4, "Tray Cam (2)"),
        (0, "Integrated Camera"),
    ]
    assert named().name == "Tray Cam"


@pytest.mark.parametrize(
    "other", ["unicam", "rp1-cfe-csi2_ch0", "OBS Virtual Camera", "Gran’s iPhone Camera"]
)
@pytest.mark.parametrize("webcam", ["HD Pro Webcam C920", "OBSBOT Tiny", "Integrated_Webcam_HD"])
def test_a_real_webcam_comes_before_ribbon_nodes_virtual_cameras_and_iphones(plugged, named, other, webcam):
    plugged.update({0: other, 8: webcam})
    assert named().name == webcam


def test_where_webcams_cannot_be_listed_one_is_opened_by_its_number(monkeypatch, video):
    opened, real = [], cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda number, _: opened.append(number) or real(str(video)))
    monkeypatch.setitem(sys.modules, "cv2_enumerate_cameras", None)
    first_frame(Webcam("1"))
    assert (attached(), opened) == ([], [1])


def test_a_macs_main_thread_keeps_listing_and_asks_permission_once_a_webcam_is_chosen(monkeypatch):
    listing, opening = Mock(return_value=[SimpleNamespace(index=0, name="Tray Cam", path="")]), Mock()
    monkeypatch.setattr("cv2_enumerate_cameras.enumerate_cameras", listing)
    monkeypatch.setattr(cv2, "VideoCapture", opening)
    MacCameras("linux").attend(None)
    (mac := MacCameras("darwin")).attend(None)
    assert (listing.call_count, opening.call_count) == (1, 0)
    for _ in range(2):
        mac.attend(Webcam("Tray Cam"))
    assert opening.call_count == 1


def test_a_webcam_is_found_by_number_name_or_part_of_it(plugged, named):
    plugged.update({0: "Integrated Camera", 2: "HD Pro Webcam C920"})
    for wanted in ("2", "c920", "920", "hd pro webcam c920", "/dev/video2"):
        assert named(wanted).name == "HD Pro Webcam C920"
    with pytest.raises(SourceError, match="several cameras"):
        named("cam")
    with pytest.raises(SourceError, match="not attached; these are: HD Pro Webcam C920, Integrated Camera"):
        first_frame(named("7"))


def test_a_webcam_plugged_in_again_is_followed_by_name_not_number(plugged, monkeypatch, video):
    opened, real = [], cv2.VideoCapture
    monkeypatch.setattr(cv2, "VideoCapture", lambda number, _: opened.append(number) or real(str(video)))
    plugged[0] = "Tray Cam"
    webcam = Webcam("0")
    first_frame(webcam)
    plugged[0] = "Integrated Camera"
    with pytest.raises(SourceError, match="not attached"):
        first_frame(webcam)
    plugged[3] = "Tray Cam"
    first_frame(webcam)
    assert opened == [0, 3]


def test_only_the_command_line_names_a_file(video, plugged, named, tmp_path):
    assert isinstance(named(str(video)), VideoFile)
    assert isinstance(named("Demo"), Demo)
    assert named("NONE") is named() is None
    (choice := SourceChoice(tmp_path)).choose(str(video))
    with pytest.raises(SourceError, match="not attached"):
        first_frame(choice.source)


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ("missing.mp4", r"cannot play missing\.mp4: no such file"),
        (".", "this is a folder"),
        ("", "names no webcam"),
        ("ftp://gran:secret@camera.example", "must start with rtsp"),
        ("gran:secret@camera.example/live", "an address starts with"),
    ],
)
def test_what_waiting_cannot_mend_is_refused_at_once(wanted, cause, plugged, named):
    with pytest.raises(SourceError, match=cause) as error:
        named(wanted)
    assert "secret" not in str(error.value)
