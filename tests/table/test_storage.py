"""The database: older formats, a full disk, and what it remembers."""

import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from unittest.mock import Mock

import pytest

from companion.rules import PRESETS, replay
from companion.table import Stale, StorageError, Table
from tests.kit.databases import FORMATS, old_database, rows_of, run_sql
from tests.kit.tabletop import Tabletop
from tests.kit.wording import refused, says


@pytest.fixture
def format_1(tmp_path):
    return old_database(tmp_path / "old.sqlite3", 1)


def test_a_database_of_format_1_opens_whole(format_1):
    top = Tabletop(format_1)
    assert [game["winner"] for game in top.table.archive.games()] == [None, "A"]
    assert [saved["name"] for saved in top.table.archive.setup()["saved"]] == ["Ours"]
    assert top.state == ([0, 500, 0], "C", 150)
    assert says(top.question, "ask.unfit", name="B")
    top.answer("edit_score", points=500)
    top.restart()
    assert top.state == ([0, 500, 0], "C", 150)
    assert top.table.archive.crop(top.view["throw"]["dice"][0]["crop"]) == b"52234/0"
    for _ in range(3):
        top.tap("undo")
    assert top.state == ([400, 500, 0], "C", 100)
    top.table.close()


def test_a_database_of_format_2_opens_whole(tmp_path):
    top = Tabletop(old_database(tmp_path / "games.sqlite3", 2))
    assert [game["winner"] for game in top.table.archive.games()] == [None, "Zoë"]
    assert [turn["total"] for turn in top.table.archive.sheet(1)["turns"]] == [0, 1000]
    assert json.loads(top.table.files.export_json(1))["players"] == ["A", "Zoe"]
    assert [saved["name"] for saved in top.table.archive.setup()["saved"]] == ["Ours"]
    assert [(each["name"], each["colour"], each["coach"]) for each in top.view["players"]] == [
        ("A", 0, "off"),
        ("Zoë", 7, "odds"),
        ("C", 1, "off"),
    ]
    assert top.state == ([400, 0, 0], "B", 550)
    assert top.table.archive.crop(top.view["throw"]["dice"][0]["crop"]).startswith(b"die")
    top.tap("redo")
    assert top.state[0] == [400, 550, 0]
    for _ in range(2):
        top.tap("undo")
    assert top.state == ([400, 0, 0], "B", 500)
    top.table.close()


def test_a_game_file_of_format_1_replays():
    game = replay((FORMATS / "game-1.json").read_bytes())
    assert [(player.name, player.total) for player in game.players] == [
        ("Gran", 1000),
        ("B", 1200),
        ("C", 100),
    ]
    assert (game.seats, game.player) == ((2, 0), 0)


@pytest.mark.parametrize("version", [1, 2])
def test_a_game_whose_log_cannot_be_read_goes_through_the_migration_untouched(tmp_path, version):
    path = old_database(tmp_path / "games.sqlite3", version)
    run_sql(path, "UPDATE log SET entry = substr(entry, 1, 30) WHERE game = 1")
    query = "SELECT start, summary, at, entry FROM games JOIN log ON game = games.id WHERE game = 1"
    before = rows_of(path, query)
    top = Tabletop(path)
    assert rows_of(path, query) == before
    assert (top.view["id"], top.table.archive.statistics()["finished"]) == (2, 1)
    with refused("damaged_game"):
        top.tap("resume", game=1)
    top.table.close()


def test_the_migration_takes_in_games_that_were_left_in_a_write_ahead_log(tmp_path):
    with closing(sqlite3.connect(tmp_path / "running")) as running:
        running.execute("PRAGMA journal_mode = WAL")
        running.executescript((FORMATS / "database-2.sql").read_text("utf-8"))
        for ending in "", "-wal":
            shutil.copyfile(tmp_path / f"running{ending}", tmp_path / f"games.sqlite3{ending}")
    with closing(Table(tmp_path / "games.sqlite3")):
        assert not (tmp_path / "games.sqlite3-wal").exists()
        shutil.copyfile(tmp_path / "games.sqlite3", tmp_path / "copy")
    assert rows_of(tmp_path / "copy", "SELECT count(*) FROM games") == [(2,)]


def test_the_migration_cleans_names_that_would_turn_the_text_round(tmp_path):
    path = old_database(tmp_path / "games.sqlite3", 2)
    columns = ("games", "start"), ("log", "entry"), ("settings", "settings")
    for table, column in columns:
        for name in "A", "Ours":
            run_sql(
                path, f"""UPDATE {table} SET {column} = replace({column}, '"{name}"', '"{name}\u202e"')"""
            )
    top = Tabletop(path)
    shown = [top.view, top.table.archive.setup(), top.table.archive.games(), top.table.archive.sheet(1)]
    while top.view["undo"]:
        top.tap("undo")
        shown.append(top.view)
    assert top.seats[0][0] == "A"
    assert "\\u202e" not in json.dumps(shown)
    top.table.close()


def test_a_game_of_the_first_farkle_keeps_its_rules_and_their_name(tmp_path):
    path = old_database(tmp_path / "games.sqlite3", 2)
    earlier = PRESETS["farkle"].to_dict() | {"must_beat": True}
    start = json.dumps({"players": ["A", "B"], "rules": earlier, "moves": []})
    run_sql(path, f"INSERT INTO games VALUES (3, 1799000000.5, '{start}', NULL, NULL)")
    with closing(Table(path)) as table:
        sheet = table.archive.sheet(3)
    assert (sheet["rules_name"], sheet["rules"]) == ("Farkle", earlier)


def test_an_older_database_is_backed_up_and_migrated(format_1):
    Table(format_1).close()
    for path, version in (format_1, 3), (f"{format_1}.format-1.backup", 1):
        with closing(sqlite3.connect(path)) as db:
            assert db.execute("PRAGMA user_version").fetchone() == (version,)
            assert db.execute("SELECT count(*) FROM games").fetchone() == (2,)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: run_sql(path, "PRAGMA user_version = 4"), "newer version"),
        (lambda path: run_sql(path, "PRAGMA user_version = 0"), "damaged"),
        (lambda path: path.write_bytes(b"not a database, but somebody's notes" * 9), "no database"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
    ],
)
def test_a_database_that_cannot_be_used_is_named_and_left_alone(format_1, spoil, message):
    spoil(format_1)
    before = format_1.read_bytes()
    with pytest.raises(StorageError, match=message):
        Table(format_1)
    assert format_1.read_bytes() == before


def test_a_full_disk_is_shown_and_the_game_is_unchanged(top, full_disk):
    before = top.view
    with full_disk():
        top.see("223346")
    assert says(top.table.snapshot()["problem"], "problem.not_saved")
    assert top.view == before
    top.see("123446")
    assert (top.table.snapshot()["problem"], top.state[2]) == (None, 100)


def test_a_stale_or_repeated_tap_is_refused(top):
    state = top.table.snapshot()["state"]
    top.table.tap({"type": "skip"}, state)
    top.restart()
    with pytest.raises(Stale):
        top.table.tap({"type": "skip"}, state)
    assert top.state[1] == "B"


def test_rules_and_players_are_remembered(top):
    top.tap("save_rules", name="Ours", rules={"preset": "zilch", "opening": 500})
    top.tap("colour", name="B", colour=7)
    top.start("DB", preset="zilch", opening=500)
    top.restart()
    top.tap("rematch")
    assert top.view["rules_name"] == "Ours"
    assert [(player["name"], player["colour"]) for player in top.view["players"]] == [("B", 7), ("D", 0)]
    assert top.table.archive.setup()["last_rules"] == PRESETS["zilch"].to_dict() | {"opening": 500}


def test_rules_that_were_stored_before_a_house_rule_existed_are_offered_with_its_default(top):
    top.start(preset="zilch")
    older = "json_remove(settings, '$.last_rules.full_house', '$.recent_rules[0].full_house')"
    run_sql(top.path, f"UPDATE settings SET settings = {older}")
    top.restart()
    setup = top.table.archive.setup()
    assert setup["last_rules"] == setup["recent_rules"][0] == PRESETS["zilch"].to_dict()


def test_games_are_resumed_and_deleted(top):
    top.type("156634")
    top.start("AB")
    top.tap("resume", game=1)
    assert top.state == ([0, 0, 0], "A", 150)
    top.tap("delete_game", game=1)
    assert (top.view, [game["id"] for game in top.table.archive.games()]) == (None, [2])


def test_names_stay_text_in_csv(top):
    top.start(["=1+1", 'B, "the\nbold"'], opening=0)
    top.type("444236", "223346")
    assert list(csv.reader(io.StringIO(top.table.files.export_csv(2))))[1:] == [
        ["1", "'=1+1", "bank", "400", "400", "0", "[2 3 4 4 4 6]"],
        ["2", 'B, "the bold"', "bust", "0", "0", "0", "[2 2 3 3 4 6]"],
    ]


def test_the_camera_hears_of_games_counts_and_corrections(tmp_path):
    camera = Mock()
    top = Tabletop(tmp_path / "games.sqlite3", camera)
    top.start()
    crop = top.see("1234466").dice[1].crop
    top.tap("remove_die", **top.die(1, 6))
    top.correct(1, 2, to=5)
    camera.play.assert_called_once_with()
    assert camera.expect.call_args.args[0]() == (5, 4)
    camera.teach.assert_called_once_with(crop, 5)
    top.table.close()
