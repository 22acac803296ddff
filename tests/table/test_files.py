"""Games out and in, and records that are damaged."""

import json
import re
import zipfile
from datetime import datetime
from xml.etree import ElementTree

import pytest

from companion.table import Refused
from companion.words import say
from tests.kit.databases import FORMATS, old_database, run_sql
from tests.kit.tabletop import Tabletop
from tests.kit.wording import refused


@pytest.fixture
def other(tmp_path):
    """Another computer, with a game of its own in play."""
    tabletop = Tabletop(tmp_path / "other.sqlite3")
    tabletop.start("XY")
    yield tabletop
    tabletop.table.close()


def exported(top, game=None):
    return top.table.files.export_json(game).encode()


def listed(top):
    """Without what belongs to one computer."""
    return [{**game, "id": 0, "live": 0} for game in top.table.archive.games()]


def restored(top, backup):
    """The counts that it tells of."""
    return list(top.table.files.restore(backup)["text"].values["parts"].values["parts"])


def backup_of(top, tmp_path):
    path = tmp_path / f"backup-{len(list(tmp_path.iterdir()))}"
    top.table.files.write_backup(path)
    return path


def spreadsheet_of(top, tmp_path):
    """Each tab's rows, as text."""
    top.table.files.write_spreadsheet(tmp_path / "games.xlsx")
    with zipfile.ZipFile(tmp_path / "games.xlsx") as book:
        tabs = [book.read(f"xl/worksheets/sheet{number}.xml") for number in (1, 2)]
    assert not re.search(b"<f[ >]", b"".join(tabs)), "a cell is a formula"
    tabs_rows = [ElementTree.fromstring(tab).iterfind(".//{*}row") for tab in tabs]
    return [[["".join(cell.itertext()) for cell in row] for row in rows] for rows in tabs_rows]


def totals_of(top, game):
    return [player["total"] for player in top.table.archive.sheet(game)["players"]]


def test_an_import_keeps_its_date_leaves_the_table_alone_and_counts_once(top, other):
    top.type("444236")
    top.tap("roll_on")
    top.type("123")
    assert [move.get("player") for move in json.loads(exported(top))["moves"]] == [0, None, None, 1]
    before = other.view
    assert other.table.files.import_game(exported(top)) == {
        "game": 2,
        "text": say("import.added"),
        "questions": [],
    }
    for table, number in (other.table, 2), (top.table, 1):
        assert table.files.import_game(exported(top)) == {
            "game": number,
            "text": say("import.known"),
            "questions": [],
        }
    assert other.view == before
    assert [game["id"] for game in other.table.archive.games()] == [1, 2]
    assert listed(other)[1]["started"] == pytest.approx(listed(top)[0]["started"], abs=1e-5)
    other.tap("resume", game=2)
    assert other.table.game == top.table.game


def test_a_file_with_no_date_is_known_by_its_play(top):
    top.type("444236", "223346")
    undated = json.dumps({**json.loads(exported(top)), "started": None}).encode()
    assert top.table.files.import_game(undated)["game"] == 1
    file = (FORMATS / "game-1.json").read_bytes()
    assert [top.table.files.import_game(file)["game"] for _ in range(2)] == [2, 2]


def test_games_with_the_same_typed_date_are_told_apart(top):
    for points in 1000, 2000, 1000:
        game = {"players": ["A"], "moves": [{"score": points}], "started": "2024-02-29"}
        top.table.files.import_game(json.dumps(game).encode())
    assert [game["started"] for game in listed(top)[1:]] == [datetime(2024, 2, 29).timestamp()] * 2


def test_a_game_that_went_on_elsewhere_is_brought_up_to_date_and_never_set_back(top, other):
    top.tap("score", points=300)
    early = exported(top)
    other.table.files.import_game(early)
    top.tap("score", points=500)
    assert other.table.files.import_game(exported(top))["text"] == say("import.updated")
    assert other.table.files.import_game(early)["text"] == say("import.known")
    top.tap("edit_score", turn=top.table.archive.sheet()["turns"][0]["id"], points=400)
    assert other.table.files.import_game(exported(top))["text"] == say("import.differs")
    assert [player["total"] for player in listed(other)[1]["players"]] == [300, 500, 0]


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"started": "01/02/2024"}, "must be a date"),
        ({"started": 5}, "must be a date"),
        ({"moves": [{"keep": [4]}]}, "Move 0"),
    ],
)
def test_a_bad_file_is_named_and_changes_nothing(top, change, message):
    with pytest.raises(Refused, match=message):
        top.table.files.import_game(json.dumps({"players": ["A"], "moves": []} | change).encode())
    assert len(listed(top)) == 1


def test_a_backup_restores_games_people_and_rules_beside_those_that_are_here(top, other, tmp_path):
    top.win("Zoe", "B")
    top.tap("rename_person", name="Zoe", to="Zoë")
    top.tap("rematch")
    top.type("156634")
    top.tap("colour", name="Zoë", colour=7)
    top.tap("coach", player=1, level="odds")
    top.tap("save_rules", name="Ours", rules={"opening": 500})
    other.tap("save_rules", name="Ours", rules={"opening": 350})
    view = other.view
    assert restored(other, backup_of(top, tmp_path)) == [say("restore.added", count=3)]
    assert restored(other, backup_of(top, tmp_path)) == [say("restore.known", count=3)]
    assert other.view == view
    assert [game for game in listed(other) if game["players"][0]["name"] != "X"] == listed(top)
    assert [saved["name"] for saved in other.table.archive.setup()["saved"]] == ["Ours", "Ours 2"]
    other.tap("resume", game=4)
    assert (other.seats[1], other.state, other.view["undo"]) == (
        ("Zoë", 7, "odds"),
        top.state,
        top.view["undo"],
    )


def test_a_mistake_that_was_undone_comes_back_by_neither_backup_nor_file(top, tmp_path):
    top.start("AB", opening=0)
    top.tap("score", points=500)
    top.tap("score", points=10000)
    backup, file = backup_of(top, tmp_path), exported(top)
    top.tap("undo")
    top.start("XY")
    assert restored(top, backup) == [say("restore.known", count=2)]
    assert top.table.files.import_game(file)["text"] == say("import.differs")
    assert totals_of(top, 2) == [500, 0]


def test_a_later_backup_brings_the_undoing_of_a_mistake(top, other, tmp_path):
    top.tap("score", points=10000)
    restored(other, backup_of(top, tmp_path))
    top.tap("undo")
    assert restored(other, backup_of(top, tmp_path)) == [say("restore.updated", count=1)]
    assert totals_of(other, 2) == [0, 0, 0]


def test_an_older_backup_knows_a_person_who_was_renamed_after_the_migration(tmp_path):
    top = Tabletop(old_database(tmp_path / "games.sqlite3", 2))
    top.tap("rename_person", name="A", to="Z")
    top.tap("delete_game", game=1)
    restored(top, old_database(tmp_path / "backup", 2))
    assert top.records()["Z"] == (0, 1)
    assert "A" not in [player["name"] for player in top.table.archive.setup()["players"]]
    top.table.close()


def test_a_file_from_an_earlier_versions_data_folder_is_said_to_lack_games_perhaps(other, tmp_path):
    run_sql(old := old_database(tmp_path / "old", 2), "PRAGMA journal_mode = WAL")
    assert say("restore.older_file") in other.table.files.restore(old)["text"]
    assert len(listed(other)) == 3


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_our_own_csv_or_spreadsheet_is_told_from_a_game_file(top, tmp_path, encoding):
    top.table.files.write_spreadsheet(tmp_path / "games.xlsx")
    for file in top.table.files.export_csv().encode(encoding), (tmp_path / "games.xlsx").read_bytes():
        with refused("is_score_sheet"):
            top.table.files.import_game(file)


def test_the_spreadsheets_turns_add_up_to_its_totals(top, tmp_path):
    top.tap("start", players=["A", "B"], rules={"opening": 0}, head_starts=[0, 2000])
    top.tap("score", points=300)
    top.tap("adjust", player=0, points=-100)
    top.tap("score", points=500)
    top.tap("adjust", player=1, points=50)
    games, turns = spreadsheet_of(top, tmp_path)
    assert [row[3:7] for row in turns[1:]] == [
        ["B", "adjust", "2000", "2000"],
        ["A", "bank", "300", "300"],
        ["A", "adjust", "-100", "200"],
        ["B", "bank", "500", "2500"],
        ["B", "adjust", "50", "2550"],
    ]
    assert [row[5] for row in games[-2:]] == ["200", "2550"]


def test_a_database_of_format_1_restores_as_a_backup(other, tmp_path):
    assert restored(other, old_database(tmp_path / "old", 1)) == [say("restore.added", count=2)]
    assert other.records()["A"] == (1, 1)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: path.write_bytes(b""), "no_backup"),
        (lambda path: path.write_text('{"players": []}'), "no_backup"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged_backup"),
        (lambda path: run_sql(path, "PRAGMA user_version = 4"), "newer_backup"),
        (lambda path: run_sql(path, "DROP TABLE log"), "no_backup"),
    ],
)
def test_a_bad_backup_is_named_and_changes_nothing(top, other, tmp_path, spoil, code):
    spoil(backup := backup_of(top, tmp_path))
    with refused(code):
        other.table.files.restore(backup)
    assert len(listed(other)) == 1


def test_the_spreadsheet_has_every_game_with_its_date_and_names_as_text(top, tmp_path):
    top.win("Zoë", "{=1+1}", "=1+1", scores=(100, 0, 1000))
    games, turns = spreadsheet_of(top, tmp_path)
    assert [row[3:6] for row in games[-3:]] == [
        ["Zoë", "lost", "100"],
        ["{=1+1}", "lost", "0"],
        ["=1+1", "won", "1000"],
    ]
    assert turns[-1][2:] == ["1", "=1+1", "bank", "1000", "1000", "0"]
    days = datetime.fromtimestamp(listed(top)[0]["started"]) - datetime(1899, 12, 30)
    assert float(games[-1][1]) == pytest.approx(days.total_seconds() / 86400, abs=1e-5)


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE log SET entry = substr(entry, 1, 30) WHERE game = 3",
        "UPDATE log SET entry = '[]' WHERE game = 3",
        "UPDATE log SET entry = CAST(x'7bff' AS TEXT) WHERE game = 3",
        "UPDATE games SET start = x'00ff' WHERE id = 3",
    ],
)
def test_a_damaged_game_costs_that_game_alone_and_a_backup_brings_it_back(top, tmp_path, damage):
    top.win("A", "B")
    top.win("B", "A", scores=(300,))
    backup = backup_of(top, tmp_path)
    run_sql(top.path, damage)
    top.restart()
    assert (top.view, top.table.snapshot()["problem"]) == (None, say("problem.live_game"))
    assert ([game["damaged"] for game in listed(top)], top.records()["A"]) == ([True, False, False], (1, 1))
    with refused("damaged_game"):
        top.tap("resume", game=3)
    top.table.files.write_spreadsheet(tmp_path / "games.xlsx")
    assert say("restore.updated", count=1) in restored(top, backup)
    top.tap("resume", game=3)
    assert (top.state[0], top.table.snapshot()["problem"], listed(top)[0]["damaged"]) == (
        [300, 0],
        None,
        False,
    )


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET summary = '{'",
        "UPDATE games SET summary = replace(summary, '\"dice\":6', '\"dice\":99')",
        "UPDATE games SET seats = '[', started = 'soon'",
        "UPDATE people SET colour = 'red'",
        "UPDATE settings SET settings = substr(settings, 1, 40)",
    ],
)
def test_what_the_logs_can_give_again_costs_no_game(top, damage):
    top.win("A", "B")
    top.win("B", "A")
    run_sql(top.path, damage)
    top.restart()
    assert [game["winner"] for game in listed(top)] == ["B", "A", None]
    assert top.records() == {"A": (1, 2), "B": (1, 2)}
