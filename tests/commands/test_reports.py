"""A problem report is saved from a running table, and `companion follow` plays it."""

import io
import json
import shutil
import zipfile

import pytest
from click.testing import CliRunner

from companion import __version__
from companion.cli import main
from companion.vision.capture import RecentVideo
from tests.kit.cameras import ScriptedCamera, film, tray
from tests.kit.serving import InProcess


def follow(path):
    return CliRunner().invoke(main, ["follow", str(path)])


def files_in(folder):
    return {path: path.stat().st_mtime_ns for path in folder.rglob("*") if "coach" not in path.parts}


def save(server, path):
    shown = server.post("/_/report").json
    path.write_bytes(server.get(f"/_/report.zip?number={shown['number']}").data)
    return shown


def test_a_report_holds_what_was_shown_and_is_followed_from_where_its_video_began(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.vision.capture.recent.SECONDS", 0)
    with InProcess(tmp_path / "data", camera := ScriptedCamera()) as server:
        server.tap("start", players=["A", "Zoë"], rules={"opening": 0})
        server.tap("score", points=700)
        assert server.post("/_/report").json["stills"] == []  # what was filmed so far is too old
        monkeypatch.setattr("companion.vision.capture.recent.SECONDS", 1000)
        camera.show(film([4, 4, 4, 2, 3, 6], [5, 2, 3], [1, 2, 3, 4, 4, 6]))
        stored = files_in(server.data)
        shown = save(server, path := tmp_path / "report.zip")
        assert files_in(server.data) == stored
        assert server.get(f"/_/report.zip?number={shown['number']}", token=server.watch_token).status == 403
        assert server.get(f"/_/report.zip?number={shown['number'] - 1}").status == 400
    with zipfile.ZipFile(path) as report:
        assert sorted(report.namelist()) == ["game.json", "lessons.json", "report.json", "video.mkv"]
        assert report.read("report.json").decode() == shown["facts"]
    facts = json.loads(shown["facts"])
    assert (facts["version"], facts["camera"]["size"]) == (__version__, [800, 600])
    assert (shown["players"], len(shown["stills"])) == (["A", "Zoë"], 6)
    assert "Totals: A 700, Zoë 450" in follow(path).stdout


def test_a_report_with_no_camera_is_saved_and_follow_says_what_it_lacks(tmp_path):
    with InProcess(tmp_path / "data") as server:
        save(server, path := tmp_path / "report.zip")
    shutil.unpack_archive(path, folder := tmp_path / "unpacked by Safari")
    zipped_anew = shutil.make_archive(tmp_path / "again", "zip", tmp_path, folder.name)
    for form in (path, folder, zipped_anew):
        assert "the report has no video" in follow(form).stderr


def archive(**parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as file:
        for name, text in parts.items():
            file.writestr(f"{name}.json", text)
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (archive(holiday="{}"), "not a problem report"),
        (archive(report="{}"), "damaged"),
        (archive(report="{}")[:40], "damaged or cut short"),
        (archive(report=" " * 200_000), "too large"),
    ],
    ids=["another", "facts", "cut", "swollen"],
)
def test_a_bad_report_names_the_cause(tmp_path, content, why):
    (path := tmp_path / "report.zip").write_bytes(content)
    result = follow(path)
    assert (result.exit_code, "report.zip" in result.stderr, why in result.stderr) == (1, True, True)


def test_only_two_minutes_are_kept_and_a_still_tray_costs_one_picture():
    now = 0
    video, empty, thrown = RecentVideo(lambda: now), tray(), tray(3)
    for now in range(200):
        video.add(empty if now < 190 else thrown, now)
    frames = video.frames()
    assert (frames[0].at, frames[-1].at, len({id(frame.jpeg) for frame in frames})) == (79, 199, 2)
