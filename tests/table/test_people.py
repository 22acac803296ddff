"""People: renaming, merging and taking over a seat, and finding them again in files and backups."""

import json

import pytest

from tests.kit.tabletop import Tabletop
from tests.kit.wording import refused


@pytest.fixture
def other(tmp_path):
    """Another computer."""
    tabletop = Tabletop(tmp_path / "other.sqlite3")
    yield tabletop
    tabletop.table.close()


def names(top):
    return [name for name, _, _ in top.seats]


def exported(top, game=None):
    return top.table.files.export_json(game).encode()


def without_people(file):
    """As an earlier release exported it."""
    return json.dumps({key: value for key, value in json.loads(file).items() if key != "people"}).encode()


def asked(imported):
    return {each["name"]: [one["name"] for one in each["candidates"]] for each in imported["questions"]}


def restore(source, target, tmp_path):
    source.table.files.write_backup(tmp_path / "backup")
    target.table.files.restore(tmp_path / "backup")
    (tmp_path / "backup").unlink()


def test_a_rename_keeps_colour_coach_and_history_and_is_no_step_for_undo(top):
    top.win("A", "B")
    top.win("A", "B", scores=(100,))
    top.tap("colour", name="A", colour=7)
    top.tap("coach", player=0, level="advice")
    top.tap("rename", player=0, name="Z")
    top.restart()
    top.tap("undo")
    assert top.state[0] == [0, 0]
    assert (top.seats[0], top.records()) == (("Z", 7, "advice"), {"Z": (1, 1), "B": (0, 1)})
    assert [player["name"] for player in top.table.archive.setup()["players"]] == ["B", "Z", "C"]


def test_someone_who_takes_over_a_seat_gets_this_game_alone(top):
    top.win("A", "B")
    top.win("A", "B")
    top.win("A", "B", scores=(100, 0))
    top.tap("take_over", player=0, name="Z")
    top.restart()
    top.tap("score", points=900)
    assert top.records() == {"A": (2, 2), "Z": (1, 1), "B": (0, 3)}


def test_a_seat_that_was_given_to_the_wrong_person_moves_none_of_their_games(top):
    top.win("K", "B")
    top.win("A", "B", scores=(100, 0))
    with refused("name_in_use"):
        top.tap("rename", player=0, name="k")
    with refused("plays_twice"):
        top.tap("take_over", player=0, name="B")
    top.tap("take_over", player=0, name="K")
    top.tap("undo")
    top.tap("redo")
    top.tap("take_over", player=0, name="L")
    top.tap("score", points=900)
    assert top.records() == {"K": (1, 1), "L": (1, 1), "B": (0, 2)}


def test_a_name_that_was_given_up_is_a_new_person(top):
    top.win("A", "B")
    top.tap("rename_person", name="A", to="Z")
    top.tap("rematch")
    assert names(top) == ["B", "Z"]
    top.win("B", "A")
    assert top.records() == {"Z": (1, 1), "B": (1, 2), "A": (0, 1)}


def test_a_new_name_is_everywhere_that_the_old_one_was(top):
    top.win("Old", "B")
    top.tap("rename_person", name="Old", to="New")
    shown = top.view | {"undo": None, "last_change": None}  # these name a tap as it was made
    archive = top.table.archive
    for view in (
        shown,
        archive.sheet() | {"undo": None},
        archive.games(),
        archive.statistics(),
        archive.setup(),
    ):
        assert "New" in json.dumps(view)
        assert "Old" not in json.dumps(view)
    assert "New" in top.table.files.export_csv_as_shown()


def test_two_records_are_merged_unless_they_played_each_other(top):
    top.win("G", "B")
    top.win("B", "H")
    top.tap("colour", name="G", colour=9)
    with refused("played_each_other"):
        top.tap("merge_people", name="H", into="B")
    top.tap("merge_people", name="H", into="G")
    top.restart()
    assert top.records() == {"G": (1, 2), "B": (1, 2)}
    assert top.seats[1] == ("G", 9, "off")


def test_undo_in_a_resumed_game_leaves_a_merge_alone(top):
    top.win("G", "B")
    top.win("H", "B", scores=(100,))
    top.start("XY")
    top.tap("merge_people", name="H", into="G")
    top.tap("resume", game=3)
    top.tap("undo")
    assert (names(top), top.state[0], top.records()["G"]) == (["G", "B"], [0, 0], (1, 1))


def test_one_who_left_and_was_renamed_comes_back_to_their_column(top):
    top.tap("score", points=300)
    top.tap("leave", player=0)
    top.tap("rename_person", name="A", to="Z")
    top.tap("join", name="A")  # someone else
    top.tap("join", name="z")
    top.restart()
    assert (names(top), top.state[0]) == (["B", "C", "A", "z"], [0, 0, 0, 300])


def test_one_whose_mistyped_name_was_merged_comes_back_to_the_column_that_played(top):
    top.tap("leave", player=0)
    top.tap("score", points=300)
    top.tap("merge_people", name="A", into="B")
    top.tap("leave", player=1)
    top.tap("join", name="B")
    assert (names(top), top.state[0]) == (["C", "B"], [0, 300])


def test_a_join_that_was_undone_leaves_its_column_to_the_next(top):
    top.tap("join", name="D")
    top.tap("undo")
    top.tap("redo")
    assert names(top)[3] == "D"
    top.tap("undo")
    top.tap("join", name="E")
    assert names(top) == ["A", "B", "C", "E"]


def test_renaming_a_computer_renames_no_person(top):
    top.win("A", "B")
    top.tap("start", players=["A", "B"], computers=[None, "easy"])
    top.tap("rename", player=1, name="Z")
    assert (names(top), list(top.records())) == (["A", "Z"], ["A", "B"])


def test_one_who_is_forgotten_keeps_their_games(top):
    top.win("A", "B")
    top.tap("forget_player", name="A")
    setup = top.table.archive.setup()
    assert ([each["name"] for each in setup["players"]], setup["last_players"]) == (["B", "C"], ["B"])
    top.win("A", "B")
    assert top.records()["A"] == (2, 2)


def test_export_delete_and_import_finds_renamed_and_merged_people(top):
    top.win("G", "B")
    top.win("H", "K")
    top.start("XY")
    file = exported(top, 3)
    top.tap("merge_people", name="H", into="G")
    top.tap("rename_person", name="K", to="L")
    top.tap("delete_game", game=3)
    assert top.table.files.import_game(file)["questions"] == []
    assert top.records() == {"G": (2, 2), "B": (0, 1), "L": (0, 1)}


def test_an_older_file_asks_about_a_name_that_was_given_up(top):
    top.win("A", "B")
    file = without_people(exported(top))
    top.tap("rename_person", name="A", to="Z")
    top.tap("delete_game", game=2)
    assert asked(top.table.files.import_game(file)) == {"A": ["Z"]}
    assert top.records() == {}
    with refused("plays_twice"):
        top.table.files.import_game(file, {0: "B"})
    top.table.files.import_game(file, {0: "Z"})
    assert top.records() == {"Z": (1, 1), "B": (0, 1)}


def test_a_namesake_from_another_computer_is_asked_about_once(top, other):
    other.win("A", "B", "X")
    assert asked(top.table.files.import_game(exported(other))) == {"A": ["A"], "B": ["B"]}
    top.table.files.import_game(exported(other), {0: "A", 1: None})
    other.win("B", "A")
    assert top.table.files.import_game(exported(other))["questions"] == []
    assert top.records() == {"A": (1, 2), "B 2": (1, 2), "X": (0, 1)}


def test_a_file_that_was_edited_to_be_another_persons_game_is_theirs(top):
    top.win("A", "B")
    edited = json.loads(exported(top)) | {"players": ["Z", "B"], "started": "2024-02-29"}
    top.table.files.import_game(json.dumps(edited).encode())
    assert top.records() == {"A": (1, 1), "Z": (1, 1), "B": (0, 2)}


@pytest.mark.parametrize("people", [5, "AB", {"0": 1}, [None], [{"played_as": "A", "name": "", "ids": [1]}]])
def test_nonsense_under_people_is_ignored(top, people):
    file = {"players": ["A", "B"], "rules": {"target": 1000}, "moves": [{"score": 1000}], "people": people}
    top.table.files.import_game(json.dumps(file).encode())
    assert top.records() == {"A": (1, 1), "B": (0, 1)}


def test_a_restore_undoes_no_rename_merge_or_taking_over(top, other, tmp_path):
    for winner in "GHK":
        top.win(winner, "B")
    restore(top, other, tmp_path)
    top.tap("take_over", player=0, name="L")
    top.tap("merge_people", name="H", into="G")
    top.tap("rename_person", name="B", to="Z")
    top.tap("delete_game", game=3)
    restore(other, top, tmp_path)
    assert top.records() == {"G": (2, 2), "L": (1, 1), "Z": (0, 3)}


def test_a_restore_keeps_apart_two_people_who_have_come_to_share_a_name(top, other, tmp_path):
    top.win("A", "B")
    restore(top, other, tmp_path)
    other.win("Z", "A")
    top.tap("rename_person", name="A", to="Z")
    restore(other, top, tmp_path)
    assert top.records() == {"Z 2": (1, 1), "Z": (1, 2), "B": (0, 1)}


@pytest.mark.parametrize("name", ["\u200b", "\u202e", "\u3164 \u200d", "\ufe0f"])
def test_a_name_that_cannot_be_seen_is_refused(top, name):
    for kind, fields in (
        ("start", {"players": [name]}),
        ("join", {"name": name}),
        ("rename", {"player": 0, "name": name}),
        ("take_over", {"player": 0, "name": name}),
        ("rename_person", {"name": "A", "to": name}),
        ("save_rules", {"name": name, "rules": {}}),
    ):
        with refused("invisible_name"):
            top.tap(kind, **fields)


def test_typed_names_lose_what_is_hidden_in_them_and_keep_their_joiners(top):
    joined = ["می\u200cنو", "👩\u200d🚀", "❤\ufe0f"]
    top.start(["A\u202eB\u200b", *joined])
    assert names(top) == ["AB", *joined]
    with refused("same_name"):
        top.tap("join", name="a\u200db")


def test_a_name_from_a_file_is_shown_without_what_turns_the_text_round(top):
    file = {"players": ["X\u202eY", "\u202e"], "moves": []}
    top.tap("resume", game=top.table.files.import_game(json.dumps(file).encode())["game"])
    assert names(top) == ["XY", "?"]
    assert "\\u202e" not in json.dumps(top.view)
