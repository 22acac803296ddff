import json

import pytest
from click.testing import CliRunner

from companion.commands import odds


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.setattr(odds, "data_folder", lambda: tmp_path / "data")
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: CliRunner().invoke(odds.command, arguments, catch_exceptions=False)


def test_the_table_is_classic_by_default(run):
    lines = run().output.splitlines()
    assert "462.44" in lines[0]
    assert lines[6].split() == ["3", "27.78%", "400", "500"]


def test_rules_change_a_preset(run):
    changes = ["straight=0", "opening = 0", "roll_on=false", "hot_dice_must_roll=false", "finish=race"]
    figures = json.loads(run("--json", "--preset", "Bones", *(f"--rule={rule}" for rule in changes)).output)
    assert figures["mean_turn"] == pytest.approx(446.57144, abs=5e-6)
    assert figures["bust"]["1"] == pytest.approx(4 / 6)
    assert (figures["rules"]["winning_kind"], figures["rules"]["finish"]) == (5, "race")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "data", [{"preset": "farkle"}, {"players": ["A"], "rules": {"preset": "farkle"}, "moves": []}]
)
def test_a_rules_file_or_a_saved_game_gives_its_rules(data, encoding, run, tmp_path):
    (tmp_path / "ours.json").write_text(json.dumps(data, indent=1), encoding, newline="\r\n")
    assert json.loads(run("--json", "ours.json").output)["mean_turn"] == pytest.approx(542.06324, abs=5e-6)


def test_the_duel_is_cached_and_is_solved_again_if_damaged(run, tmp_path):
    arguments = "--json", "--duel", "--rule", "target=50", "--rule", "opening=0"
    first = json.loads(run(*arguments).output)
    assert first["first_player_wins"] == pytest.approx(1 / (1 + first["bust"]["6"]))
    assert first["duel_exact"] is True
    (cached,) = (tmp_path / "data" / "coach").iterdir()
    cached.write_bytes(bytes(cached.stat().st_size))
    assert json.loads(run(*arguments).output) == first


def test_the_duel_needs_no_cache_and_says_when_it_is_an_estimate(run, tmp_path):
    (tmp_path / "data").touch()
    output = run("--duel", "--rule", "target=300", "--rule", "three_busts=100").output
    assert "That is an estimate: it leaves out later penalties for three busts." in output


@pytest.mark.parametrize(
    ("arguments", "text", "cause"),
    [
        (["--preset", "zilk"], None, 'Did you mean "zilch"?'),
        (["--rule", "openning=500"], None, 'Did you mean "opening"?'),
        (["--rule", "opening"], None, "KEY=VALUE"),
        (["--rule", "roll_on=False"], None, "Did you mean false?"),
        (["--rule", "target=1000000", "--duel"], None, "too large"),
        (["greed"], None, "--preset greed"),
        (["ours.json"], b"{'dice': 5}", "not valid JSON"),
        (["ours.json"], b'{"bust_word": "\xe9"}', "UTF-8"),
        (["ours.json"], b"[" * 100_000, "deeper lists"),
        (["ours.json"], b"[5]", "must hold rules"),
        (["ours.json"], b'{"rule": {"dice": 5}, "moves": []}', 'Did you mean "rules"?'),
        (["ours.json", "--preset", "greed"], b"{}", "not both"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_bad_input_gets_one_line_naming_the_cause(arguments, text, cause, run, tmp_path):
    if text:
        (tmp_path / "ours.json").write_bytes(text)
    result = run(*arguments)
    assert result.exit_code == 1
    (line,) = result.output.splitlines()
    assert cause in line
