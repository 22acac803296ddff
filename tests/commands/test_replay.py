import json

import pytest
from click.testing import CliRunner
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.cli import main
from companion.rules import GameFileError, replay

GAME = {
    "format": 1,
    "players": ["A", "Zoë"],
    "rules": {"preset": "classic", "opening": 500},
    "moves": [
        {"roll": [1, 5, 6, 6, 3, 4]},
        {"keep": [1]},
        {"roll": [4, 4, 4, 2, 3]},
        {"keep": [4, 4, 4]},
        {"bank": True},
    ],
}
STANDING = {
    "phase": "roll", "player": 1, "totals": [500, 0], "open": [True, False], "turn_points": 0,
    "dice_to_roll": 6, "can_bank": False, "roll_on": None, "keeps": [], "winner": None,
}  # fmt: skip


def run(folder, *contents, flags=("--json",)):
    paths = [folder / f"{n}.json" for n in range(len(contents))]
    for path, content in zip(paths, contents, strict=True):
        if content is not None:
            path.write_bytes(content if isinstance(content, bytes) else json.dumps(content).encode())
    result = CliRunner().invoke(main, ["replay", *flags, *map(str, paths)], catch_exceptions=False)
    lines = result.output.splitlines()
    return result.exit_code, [json.loads(line) for line in lines] if flags else lines


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_worked_file_however_it_was_saved(tmp_path, encoding):
    text = json.dumps(GAME, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    assert run(tmp_path, text.encode(encoding)) == (0, [STANDING])


def test_whole_numbers_written_with_a_point(tmp_path):
    assert run(tmp_path, json.loads(json.dumps(GAME), parse_int=float)) == (0, [STANDING])


def test_keeps_and_offers_have_exactly_the_documented_keys(tmp_path):
    odd = {"players": ["A", "B"], "rules": {"preset": "five-dice", "opening": 0}}
    moves = [{"roll": [5, 5, 2, 3, 4], "odd": 5}, {"keep": [5]}, {"bank": True}]
    _, (keep, offer) = run(tmp_path, odd | {"moves": moves[:1]}, odd | {"moves": moves})
    assert keep["keeps"] == [
        {"dice": [5, 5], "points": 500, "odd": 5},
        {"dice": [5], "points": 100, "odd": 5},
        {"dice": [5], "points": 50},
    ]
    assert offer["roll_on"] == {"points": 50, "dice": 4}


def test_a_bad_file_does_not_stop_the_others(tmp_path):
    illegal = GAME | {"moves": [*GAME["moves"], {"bank": True}]}
    status, lines = run(tmp_path, illegal, None, GAME)
    assert status == 1
    assert lines[0] == {"error": "Throw the dice first.", "move": 5}
    assert "No such file" in lines[1]["error"]
    assert lines[2] == STANDING


def test_plain_words(tmp_path):
    assert run(tmp_path, GAME, flags=())[1][0].endswith("A 500, Zoë 0. Zoë to throw, with 0 in hand.")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not valid JSON"),
        (b'{"players": ["A"],}', "line 1, column"),
        (b'{"players": ["Zo\xeb"]}', "Save it as UTF-8"),
        (b"[" * 100_000, "nested"),
        (b"1" * 5000, "too long"),
        (b" " * 8_000_001, "8 MB"),
        ([], "one JSON object"),
        (GAME | {"format": 2}, "newer version"),
        (GAME | {"players": []}, "1 to 12 players"),
        (GAME | {"players": ["A"] * 13}, "1 to 12 players"),
        (GAME | {"players": ["A" * 61]}, "1 to 60 characters"),
        (GAME | {"players": ["\ud800"]}, "cannot be shown"),
        (GAME | {"moves": [{"skip": True}] * 50_001}, "limit is 50,000"),
        (GAME | {"moves": [{"rol": [1]}]}, 'Did you mean "roll"'),
        (GAME | {"moves": [{"bank": False}]}, "must be true"),
        ({"players": ["A"], "moves": [], "rule": {}}, 'Did you mean "rules"'),
        ({"players": ["A"]}, 'no "moves"'),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_malformed_files_name_the_cause(tmp_path, content, message):
    status, (line,) = run(tmp_path, content)
    assert status == 1
    assert message in line["error"]


JUNK = st.sampled_from(
    [None, True, 0, 1, -1, 5, 50, 1.5, 10**30, "", "A", "15", [], [0, 1], [[]], [1, 5], {}, {"a": 1}]
)
KINDS = ["roll", "keep", "bank", "score", "skip", "join", "leave", "rename", "seats", "adjust"]
DETAILS = ["odd", "player", "left", "name", "rolled_on", "stands", "odd_left", "points"]


def junk_for(keys, most):
    return st.dictionaries(st.sampled_from(keys), JUNK, max_size=most)


@settings(max_examples=500)
@given(st.integers(0, 5), st.sampled_from(KINDS), JUNK, junk_for(DETAILS, 2), st.data())
def test_a_spoilt_file_gives_a_game_or_one_line(played, kind, value, details, data):
    file = GAME | {"moves": [*GAME["moves"][:played], {kind: value} | details]}
    if data.draw(st.integers(0, 2)) == 2:
        file["rules"] = GAME["rules"] | data.draw(junk_for(["dice", "finish", "of_a_kind", "bust_word"], 1))
        file |= data.draw(junk_for(list(GAME), 1))
    try:
        replay(json.dumps(file))
    except GameFileError as error:
        assert "\n" not in str(error)
