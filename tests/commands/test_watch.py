import json

import cv2
import pytest
from click.testing import CliRunner

from companion.cli import main
from tests.kit.drawn_table import HEIGHT, PLACES, WIDTH, DrawnTable


def record(path, play):
    table = DrawnTable()
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), table.rate, (WIDTH, HEIGHT))
    table.tracker.step = lambda frame, at: video.write(frame)
    table.wait(0.5)
    play(table)
    video.release()
    return str(path)


@pytest.fixture(scope="module")
def late_die(tmp_path_factory):
    def play(table):
        table.throw([5, 1])
        table.throw([3], PLACES[2:])

    return record(tmp_path_factory.mktemp("films") / "late die.mp4", play)


def watch(*arguments):
    return CliRunner().invoke(main, ["watch", *arguments])


def test_json_has_a_line_for_each_report(late_die):
    result = watch("--json", late_die)
    assert [json.loads(line) for line in result.output.splitlines()] == [
        {"at": pytest.approx(1.2, abs=0.11), "values": [1, 5], "sure": True},
        {"at": pytest.approx(2.3, abs=0.11), "values": [1, 3, 5], "sure": True, "amends": True},
    ]
    assert result.exit_code == 0


def test_plain_lines_give_the_faces(late_die):
    lines = [line.split(" s  ")[1] for line in watch(late_die).output.splitlines()]
    assert lines == ["1 5", "1 3 5  (replaces the throw before)"]


def test_a_video_with_no_throw_says_so_but_not_in_json(tmp_path):
    video = record(tmp_path / "empty.mp4", lambda table: None)
    assert watch(video).output.startswith("No throws")
    assert watch("--json", video).output == ""


@pytest.mark.parametrize(
    ("content", "cause"), [(None, "no such file"), (b"", "empty"), (b"dice", "not a video")]
)
def test_a_bad_file_gets_one_line(tmp_path, content, cause):
    path = tmp_path / "film.mp4"
    if content is not None:
        path.write_bytes(content)
    result = watch("--json", str(path))
    (line,) = result.output.splitlines()
    assert (result.exit_code, cause in line, "film.mp4" in line) == (1, True, True)
