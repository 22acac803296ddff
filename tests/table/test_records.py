"""The sheet's rounds, statistics, and the same table again."""

import json
from unittest.mock import Mock

from tests.kit.tabletop import Tabletop
from tests.kit.wording import refused


def rows(top):
    """Each round's players in order, and those who were skipped in small letters."""
    sheet = top.table.archive.sheet()
    return [
        "".join("ABCD"[turn["player"]] for turn in sheet["turns"] if turn["round"] == number)
        + "".join("abcd"[who] for who in each["skipped"])
        for number, each in enumerate(sheet["rounds"])
    ]


def play_turns(top, count):
    for _ in range(count):
        top.tap("score", points=100)


def test_a_newcomer_and_a_change_of_seats_add_no_rounds(top):
    play_turns(top, 4)
    top.tap("join", name="D")
    play_turns(top, 3)
    top.tap("seats", order=[0, 3, 2, 1])
    play_turns(top, 12)
    assert rows(top) == ["ABC", "ABCD", "ADCB", "ADCB", "ADCB"]


def test_choosing_who_starts_skips_nobody_and_the_next_seat_starts_the_rematch(top):
    top.tap("turn_to", player=1)
    top.tap("turn_to", player=2)
    assert not top.called("call.skipped")
    play_turns(top, 6)
    assert (rows(top), top.table.archive.sheet()["columns"]) == (["CAB", "CAB"], [2, 0, 1])
    top.tap("rematch")
    assert [name for name, _, _ in top.seats] == ["A", "B", "C"]


def test_skipped_turns_and_a_player_who_left_are_marked(top):
    play_turns(top, 3)
    top.tap("skip")
    play_turns(top, 3)
    top.tap("leave", player=1)
    play_turns(top, 3)
    assert rows(top) == ["ABC", "BCa", "AC", "AC"]
    assert [player["has_left"] for player in top.table.archive.sheet()["players"]] == [False, True, False]


def test_a_file_that_passes_over_a_player_keeps_its_rounds(top):
    moves = [{"score": 1000, "player": who} for who in (1, 2, 0, 2, 0, 1)]
    top.tap(
        "resume",
        game=top.table.files.import_game(json.dumps({"players": [*"ABC"], "moves": moves}).encode())["game"],
    )
    assert rows(top) == ["BCA", "CAb", "B"]


def test_statistics_have_standings_head_to_head_and_bests(top):
    top.start("AB", opening=0, target=1000)
    top.tap("score", points=400, left=2)
    top.tap("score", points=1100, rolled_on=True)
    top.win("A", "B", "C", scores=(0, 500, 600, 100, 500))
    top.win("B", "A", scores=(0,))
    view = top.table.archive.statistics()
    first, *others = view["players"]
    assert (view["finished"], view["unfinished"]) == (2, 2)
    assert {key: first[key] for key in first.keys() - {"colour", "bests", "rivals"}} == {
        "name": "B", "place": 1, "games": 2, "wins": 2, "turns": 4, "mean_turn": 525, "bust_rate": 0.25,
        "roll_ons": 1, "roll_on_points": 1100,
    }  # fmt: skip
    bests = {kind: (best["value"], best["game"]) for kind, best in first["bests"].items()}
    assert bests == {"turn": (1100, 2), "score": (1100, 2), "quickest_win": (1, 2)}
    assert [(player["name"], player["place"]) for player in others] == [("C", 2), ("A", 3)]
    rivals = {rival["name"]: (rival["ahead"], rival["behind"]) for rival in others[0]["rivals"]}
    assert rivals == {"A": (1, 0), "B": (0, 1)}


def test_a_game_alone_or_one_that_was_left_is_no_result(top):
    top.win("A")
    top.win("A", "B", "C", scores=(100,))
    top.tap("leave", player=0)
    top.tap("score", points=1000)
    assert top.records() == {"A": (0, 0), "B": (1, 1), "C": (0, 1)}


def test_statistics_cover_the_chosen_period():
    clock = Mock()
    top = Tabletop(clock=clock)
    for clock.return_value, names in (100.0, "AB"), (200.0, "BA"), (300.0, "AC"):
        top.win(*names)
    assert top.records(200, 300) == {"B": (1, 1), "A": (0, 1)}
    assert top.records(200) == {"B": (1, 1), "A": (1, 2), "C": (0, 1)}


def test_statistics_use_the_colours_of_the_table(top):
    at_table = {}
    for names in "AB", "DE", "FB":
        top.win(*names)
        at_table |= {name: colour for name, colour, _ in top.seats}
    assert {each["name"]: each["colour"] for each in top.table.archive.statistics()["players"]} == at_table


def test_a_game_finished_alone_after_the_only_opponent_left_is_no_win(top):
    top.win("A", "B", scores=(100, 200))
    top.tap("leave", player=1)
    top.tap("score", points=1000)
    assert top.records() == {"A": (0, 0), "B": (0, 0)}


def test_losers_are_placed_by_how_they_finished(top):
    top.win(*"ABCDE", scores=(100, 300, 200, 200, 1000))
    places = {each["name"]: each["place"] for each in top.table.archive.statistics()["players"]}
    assert places == {"E": 1, "B": 2, "C": 3, "D": 3, "A": 5}


def test_a_game_that_was_ended_early_is_a_result(top):
    top.win("A", "B", scores=(100, 300))
    top.tap("end_game", when="now")
    assert top.records() == {"B": (1, 1), "A": (0, 1)}


def test_the_same_table_is_offered_again_with_its_head_starts(top):
    seats = {"computers": [None, None, "easy"], "head_starts": [0, 2000], "down": [True]}
    top.tap("start", players=[*"ABC"], rules={"opening": 1000}, **seats)
    top.tap("score", points=100)
    top.restart()
    setup = top.table.archive.setup()
    offered = [setup[key] for key in ("last_players", "computers", "head_starts", "down")]
    assert offered == [["A", "B", "C"], {"C": "easy"}, {"B": 2000}, ["A"]]
    top.tap("rematch")
    again = [(each["name"], each["total"], each["open"], each["computer"]) for each in top.view["players"]]
    assert again == [("B", 2000, False, None), ("C", 0, False, "easy"), ("A", 0, True, None)]


def test_a_head_start_below_zero_is_refused_unless_totals_may_be(top):
    with refused("head_start_below_zero"):
        top.tap("start", players=["A", "B"], rules={}, head_starts=[-500])
    top.tap("start", players=["A", "B"], rules={"below_zero": True}, head_starts=[-500])
    assert (top.view["id"], top.state[0]) == (2, [-500, 0])
