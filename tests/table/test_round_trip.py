"""Export and import give the same score sheet, however a game was played and put right."""

import json
import random
from contextlib import suppress

import pytest

from companion.table import Refused
from tests.kit.page_players import any_correction, any_preset, spoilt_observations, type_a_game
from tests.kit.tabletop import Tabletop

_OTHER_TAPS = [
    {"type": "bank"},
    {"type": "end_turn"},
    {"type": "adjust", "player": 0, "points": 100},
    {"type": "join", "name": "D"},
    {"type": "leave", "player": 1},
    {"type": "seats", "order": [2, 1, 0]},
]


def try_tap(top, action):
    with suppress(Refused):
        top.press({"action": action})


def put_something_right(rng, top):
    answers = [
        answer["action"]
        for turn in top.table.archive.sheet()["turns"]
        for question in turn["questions"]
        for answer in question["answers"]
    ]
    if answers and rng.random() < 0.4:
        try_tap(top, rng.choice(answers))
    elif correction := any_correction(rng, top):
        try_tap(top, correction[0])


def any_game(rng):
    top = Tabletop()
    rules = any_preset(rng)
    top.start(**rules.to_dict())
    if rng.random() < 0.5:
        type_a_game(rng, top, 25)
    else:
        for seen in spoilt_observations(rng, rules, 14, faults=0.3):
            top.table.see(seen)
            top.table.trust_camera()
            if rng.random() < 0.2:
                try_tap(top, rng.choice(_OTHER_TAPS))
    for _ in range(rng.randrange(4)):
        put_something_right(rng, top)
    return top


def imported(file):
    """At another table, where it is then in play."""
    top = Tabletop()
    top.tap("resume", game=top.table.files.import_game(file.encode())["game"])
    return top


def sheet_of(top):
    """What the sheet shows, without the ids, the pictures and the camera's doubts."""
    sheet = top.table.archive.sheet()
    guessed = {turn.id for turn in top.table.archive.ruling().guessed_turns}
    turns = [
        {key: turn[key] for key in ("player", "round", "points", "total", "text")}
        | {"throws": [dice_of(throw) for throw in turn["throws"]], "is_a_guess": turn["id"] in guessed}
        for turn in sheet["turns"]
    ]
    totals = [(player["name"], player["total"], player["has_left"]) for player in sheet["players"]]
    return turns, totals, [sheet[key] for key in ("winner", "columns", "rounds", "adjustments", "note")]


def dice_of(throw):
    return {
        "faces": sorted((die["value"], die["key"] is None) for die in throw["dice"]),
        "kept": sorted(die["value"] for die in throw["dice"] if die["kept"]),
        "odd": [die["value"] for die in throw["dice"] if die["odd"]][:1],
        "counts": throw["player"] is not None,
    }


def check_round_trip(seed):
    rng = random.Random(seed)
    top = any_game(rng)
    other = imported(top.table.files.export_json())
    assert sheet_of(other) == sheet_of(top), seed
    assert other.table.files.export_csv() == top.table.files.export_csv(), seed
    for _ in range(2):  # an imported game can be put right like any other
        put_something_right(rng, other)
        assert sheet_of(imported(other.table.files.export_json())) == sheet_of(other), seed


@pytest.mark.parametrize("first_seed", [0, 20, 40])
def test_export_and_import_give_the_same_sheet(first_seed):
    for seed in range(first_seed, first_seed + 20):
        check_round_trip(seed)


def test_an_imported_win_that_rests_on_a_guess_is_still_held_back():
    file = {"players": ["A", "B"], "rules": {"target": 1000}, "guessed": [{"move": 0, "dice": [4]}]}
    moves = [{"roll": [1, 1, 1, 2, 3, 4]}, {"keep": [1, 1, 1]}, {"bank": True}]
    top = imported(json.dumps(file | {"moves": moves}))
    assert (top.view["winner"], top.table.archive.games()[0]["winner"]) == (None, None)
    top.tap("add_die", throw=1, value=5)
    assert top.view["winner"] == 0


@pytest.mark.parametrize(
    "notes",
    [
        {"guessed": "yes", "unfit": {"0": 1}, "uncounted": [{"roll": [9]}]},
        {"guessed": [{"move": 0, "dice": [6, 6]}, {"move": 7, "dice": [1]}], "unfit": [1, -1, 99]},
        {"uncounted": [{"before": 99, "roll": [1]}, {"before": 0, "roll": [1], "why": "after_the_end"}]},
    ],
)
def test_notes_that_do_not_fit_the_moves_are_ignored(notes):
    file = {"players": ["A"], "moves": [{"roll": [1, 1, 1, 2, 3, 4]}, {"keep": [1, 1, 1]}, {"bank": True}]}
    assert sheet_of(imported(json.dumps(file | notes))) == sheet_of(imported(json.dumps(file)))
