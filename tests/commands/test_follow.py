import json
import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from companion.cli import main
from companion.rules import replay
from tests.kit.cameras import RATE, ScriptedCamera, cropped, film, write_video
from tests.kit.hands_free import StoppingFilm
from tests.kit.serving import InProcess, until

THROWS = [4, 4, 4, 2, 3, 6], [5, 2, 3], [1, 2, 3, 4, 4, 6]
GAME = {"players": ["A", "Zoë"], "rules": {"opening": 0}, "moves": []}


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    return write_video(tmp_path_factory.mktemp("film") / "game.avi", film(*THROWS))


@pytest.fixture
def game(tmp_path):
    (path := tmp_path / "game.json").write_text(json.dumps(GAME))
    return path


def follow(*args):
    return CliRunner().invoke(main, ["follow", *map(str, args)])


def test_it_prints_the_score_sheet(game, video):
    result = follow("--game", game, video)
    assert result.stdout.splitlines() == [
        "A       450  Banked 450, leaving 2 dice  [234446 235]",
        "Zoë       0  Playing  [123446]",
        "Totals: A 450, Zoë 0",
    ]


def test_json_is_a_game_file_with_the_times_of_questions(game, tmp_path):
    short = write_video(tmp_path / "five.avi", film([4, 4, 4, 2, 3]))
    result = follow("--json", "--game", game, short).stdout
    assert (replay(result).phase, len(json.loads(result)["asked"])) == ("keep", 1)


def test_trouble_is_listed_with_its_time_and_cause_and_a_good_film_has_none(game, video, tmp_path):
    assert json.loads(follow("--json", "--game", game, video).stdout)["trouble"] == []
    # Six dice are thrown each time, and those on the left land outside the picture.
    frames = [cropped(frame, "left", 0.5) for frame in film(*[[2, 2, 3, 4, 6, 6]] * 5)]
    half = write_video(tmp_path / "half.avi", frames)
    first = json.loads(follow("--json", "--game", game, half).stdout)["trouble"][0]
    assert (first["cause"], 0 < first["at"] < len(frames) / RATE) == ("edge", True)


def test_a_video_needs_a_game_file(video):
    assert "needs --game" in follow(video).stderr


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("{", "not valid JSON"),
        ('{"players": ["A", "a"], "moves": []}', "Two players"),
        (None, "no such file"),
    ],
)
def test_a_bad_game_file_is_named(game, video, text, why):
    game.write_text(text) if text else game.unlink()
    result = follow("--game", game, video)
    assert (result.exit_code, "game.json" in result.stderr, why in result.stderr) == (1, True, True)


def test_a_bad_video_is_named(game):
    result = follow("--game", game, game)
    assert (result.exit_code, "not a video" in result.stderr) == (1, True)


def labels_in(folder):
    path = folder / "labels.jsonl"
    return [json.loads(line) for line in path.read_text().splitlines()] if path.exists() else []


def test_a_recorded_game_is_saved_as_finally_corrected_and_can_be_followed(video, tmp_path):
    folder, source = tmp_path / "films", StoppingFilm(video, [])
    with InProcess(tmp_path / "data", source, record=folder) as server:
        assert server.snapshot()["recording"] == "waiting"
        server.tap("start", **{key: GAME[key] for key in ("players", "rules")})
        server.wait_for(lambda snapshot: snapshot["recording"] == "on")
        source.play_to_next_stop(server)
        server.tap("rematch")
        server.tap("missed_throw", game=1, dice=[1, 2], after=2)
        until(lambda: [len(label["rolls"]) for label in labels_in(folder)] == [4], "the labels")
    (label,) = labels_in(folder)
    assert [roll["values"] for roll in label["rolls"]] == [[2, 3, 4, 4, 4, 6], [2, 3, 5], [1, 2], THROWS[2]]
    assert sorted(times := [roll["at_rest_from_s"] for roll in label["rolls"]]) == times
    assert replay((folder / label["game"]).read_bytes()).players[0].total == 550
    assert "Totals: A 450" in follow("--game", folder / label["game"], folder / label["video"]).stdout


def test_a_full_disk_stops_the_recording_and_not_the_game(video, tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=1000))
    source = StoppingFilm(video, [])
    with InProcess(tmp_path / "data", source, record=tmp_path / "films") as server:
        server.tap("start", **{key: GAME[key] for key in ("players", "rules")})
        source.play_to_next_stop(server)
        server.wait_for(lambda snapshot: snapshot["recording"] == "stopped")
        assert server.get("/api/standing").json["totals"] == [450, 0]


def test_the_page_switches_recording_on_and_a_game_with_a_head_start_is_filmed(tmp_path):
    folder = tmp_path / "recordings"
    with InProcess(tmp_path, camera := ScriptedCamera()) as server:
        assert server.snapshot()["recording"] is None
        server.post("/_/recording", {"on": True})
        server.tap("start", players=["A", "B"], rules={}, head_starts=[500, 0], computers=[None, "sensible"])
        server.wait_for(lambda snapshot: snapshot["recording"] == "on")
        camera.show(film(THROWS[0]))
        (label,) = until(lambda: [each for each in labels_in(folder) if each["rolls"]], "the labels")
        server.post("/_/recording", {"on": False})
        server.wait_for(lambda snapshot: snapshot["recording"] is None)
        assert (folder / label["game"]).read_bytes() == server.get("/api/games/1.json").data
    assert {"started", "computers"} <= json.loads((folder / label["game"]).read_text()).keys()
    assert "[234446]" in follow("--game", folder / label["game"], folder / label["video"]).stdout
