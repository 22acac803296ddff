"""Computer seats, dice on the screen, adjusted totals, and games of fixed rounds."""

import json
from collections import Counter

import pytest

from companion.rules import PRESETS, replay
from companion.words import say
from tests.kit.tabletop import Tabletop
from tests.kit.wording import refused, says


@pytest.fixture
def top(tmp_path):
    top = Tabletop(tmp_path / "table", clock=lambda: 1.0)  # the dice follow from when a game started
    yield top
    top.table.close()


def against_computer(top, strength="sensible", **rules):
    top.tap("start", players=["A", "B"], rules={"opening": 0} | rules, computers=[None, strength])


def computer_plays(top, whole_turn=True):
    top.tap("computer_plays", seen=top.table.snapshot()["state"], whole_turn=whole_turn)


def moves(top):
    return json.loads(top.table.files.export_json())["moves"]


def test_a_computer_is_called_and_neither_pace_nor_undo_nor_a_restart_changes_its_dice(top):
    against_computer(top)
    top.tap("score", points=300)
    computer_plays(top)
    played = moves(top)
    assert top.view["player"] == 0 and says(top.view["undo"], "change.score", name="A")
    assert top.called("call.throw", name="B")
    top.tap("undo")
    assert (top.state, moves(top)) == (([0, 0], "A", 0), [])
    top.tap("redo")
    assert moves(top) == played
    top.tap("undo")
    top.tap("score", points=300)
    while top.view["player"] == 1:
        computer_plays(top, whole_turn=False)
        top.restart()
    assert moves(top) == played


def test_a_second_screen_that_asks_late_does_not_hurry_the_computer(top):
    against_computer(top)
    top.tap("score", points=300)
    seen = top.table.snapshot()["state"]
    for _ in range(2):
        top.table.tap({"type": "computer_plays", "seen": seen}, seen)
    assert len(moves(top)) == 2


def test_real_dice_never_go_to_the_computer(top):
    against_computer(top)
    top.see("444236")
    top.see("123346")
    assert (top.state, top.view["roll_on"]) == (([0, 0], "A", 400), None)
    assert says(top.question, "ask.computer_next", next="B")
    top.tap("bank")
    assert top.question is None
    top.see("155346")
    assert (top.state, top.view["notice"]) == (([400, 0], "B", 0), say("notice.computers_turn", name="B"))
    with refused("computers_turn"):
        top.type("155346")


def test_a_computer_rolls_on_and_is_rolled_on_from_with_real_dice(top):
    against_computer(top, "easy", target=100_000)
    while not top.view["roll_on"]:
        top.tap("score", points=50)
        computer_plays(top)
    offer = top.view["roll_on"]
    top.see("12346"[: offer["dice"]])
    assert top.state[1:] == ("A", offer["points"] + 100)

    against_computer(top)
    top.see("111234")
    top.tap("bank")
    computer_plays(top, whole_turn=False)
    assert top.called("call.roll_on", name="B", points=1000)


@pytest.mark.parametrize("preset", ["five-dice", "farkle-solo", "zilch-online", "macke", "cinq-mille"])
def test_a_whole_game_on_the_screen_needs_no_question_and_replays(preset, top):
    rules = {"preset": preset, "target": 1500, "rounds": min(3, PRESETS[preset].rounds)}
    top.tap("start", players=["A", "B"], rules=rules, computers=[None, "sensible"])
    while top.view["winner"] is None:
        if top.view["player"] == 1:
            computer_plays(top)
        else:
            top.tap("bank" if top.view["bank"]["allowed"] else "throw_on_screen")
        assert (top.question, top.view["inference"]) == (None, None)
    assert replay(top.table.files.export_json()) == top.table.game


def test_undo_gives_a_person_no_new_dice_and_all_faces_turn_up_alike(top):
    top.start("A", dice=10)
    faces = Counter()
    for _ in range(60):
        top.tap("throw_on_screen")
        thrown = top.view["throw"]["dice"]
        faces.update(die["value"] for die in thrown)
        top.tap("undo")
        top.tap("throw_on_screen")
        assert top.view["throw"]["dice"] == thrown
        top.tap("skip")
    assert sum((faces[face] - 100) ** 2 / 100 for face in range(1, 7)) < 20.5  # chi-squared, at 0.1%


def test_games_with_a_computer_are_marked_through_a_rematch_an_export_and_an_import(top):
    against_computer(top, "best")
    top.tap("score", points=300)
    computer_plays(top)
    file, number = top.table.files.export_json().encode(), top.view["id"]
    top.tap("rematch")
    top.tap("delete_game", game=number)
    top.table.files.import_game(file)
    marks = [[player["computer"] for player in game["players"]] for game in top.table.archive.games()]
    assert marks == [[None, "best"], ["best", None]]
    assert [row["name"] for row in top.table.archive.statistics()["players"]] == ["A"]


def test_an_adjustment_is_on_the_sheet_but_in_no_turn_and_can_be_undone(top):
    top.tap("start", players=["A", "B"], rules={"opening": 0}, head_starts=[0, 2000])
    top.type("444236")
    top.tap("adjust", player=0, points=500)
    top.tap("bank")
    top.tap("adjust", player=1, points=-5000)
    assert top.called("call.loses", name="B", points=2000, total=0)
    sheet = top.table.archive.sheet()
    assert [(turn["points"], turn["total"]) for turn in sheet["turns"]] == [(400, 900)]
    assert [(each["player"], each["points"]) for each in sheet["adjustments"]] == [
        (1, 2000),
        (0, 500),
        (1, -2000),
    ]
    assert ",B,adjust,-2000,0" in top.table.files.export_csv()
    assert top.table.archive.statistics()["players"][0]["bests"]["turn"]["value"] == 400
    top.tap("undo")
    assert top.state[0] == [900, 2000]
    top.tap("rematch")
    assert top.state[0] == [2000, 0]


def test_a_head_start_that_reaches_the_target_starts_no_game(top):
    with refused("illegal.adjustment", name="B"):
        top.tap("start", players=["A", "B"], rules={}, head_starts=[0, 10000])
    assert top.view is None


def test_a_solo_game_ends_beside_the_players_best_under_those_rules(top):
    said = []
    for rounds, points, head_start in (1, 500, 0), (2, 900, 0), (1, 400, 1000), (1, 600, 0):
        top.tap("start", players=["A"], rules={"rounds": rounds, "opening": 0}, head_starts=[head_start])
        assert top.view["notes"] == [say("note.round", round=1, rounds=rounds)]
        for _ in range(rounds):
            top.tap("score", points=points)
        said += top.view["notes"]
    first = say("note.first_score")
    assert said == [first, first, say("note.best", points=500), say("note.new_best", points=500)]
    assert top.view["headline"] == say("headline.scored", name="A", total=600)


def test_choosing_who_starts_costs_nobody_a_round(top):
    top.start("AB", rounds=1, opening=0)
    top.tap("turn_to", player=1)
    top.tap("score", points=300)
    assert (top.state, top.view["winner"]) == (([0, 300], "A", 0), None)


def test_the_camera_follows_a_die_that_joins_a_triple(top):
    top.start("AB", opening=0, roll_on=False, of_a_kind=[2, 4, 8], add_to_alike=True)
    top.see("444236")
    top.tap("keep", throw=top.view["throw"]["id"], dice=[4, 4, 4])
    assert top.view["notes"] == [say("note.alike", face=4, points=400)]
    top.see("423")
    assert top.state == ([0, 0], "A", 800)


def test_no_preset_name_can_be_taken(top):
    with refused("preset_name"):
        top.tap("save_rules", name="classic", rules={})
