"""`companion odds`: the strategy table for some house rules."""

import json
import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING, TypedDict

import click

from companion.commands.options import data_folder
from companion.one_thread import ONE_THREAD
from companion.rules import PRESETS, Rules, RulesError
from companion.rules.internal import MAX_BYTES, near_miss, shown

if TYPE_CHECKING:  # the coach loads NumPy, which must wait until the command has set its number of threads
    from companion.coach import ByDice, TurnFigures

_WHY_INEXACT = {
    "three_busts": "it leaves out later penalties for three busts",
    "blank_penalty": "it leaves out later penalties for a bust with all the dice",
    "add_to_alike": "it leaves out adding to a triple",
    "race": "it follows a race only 7,500 points past the target",
    "round": "it takes the first to reach the target to win, though the round is played out",
}


class _DuelFigures(TypedDict):
    first_player_wins: float
    duel_exact: bool
    duel_note: str | None


@click.command("odds")
@click.option("--preset", metavar="NAME", help="Start from this preset.  [default: classic]")
@click.option(
    "--rule",
    "changes",
    metavar="KEY=VALUE",
    multiple=True,
    help="Change a rule, with the value as in JSON. May be repeated.",
)
@click.option("--duel", is_flag=True, help="Also solve the game for two players.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON.")
@click.argument("file", required=False, type=click.Path(readable=False, path_type=Path))
def command(
    preset: str | None, changes: tuple[str, ...], duel: bool, as_json: bool, file: Path | None
) -> None:
    """Print the odds and best play for a preset, or for the rules in FILE (JSON rules, or a saved game)."""
    for name, value in ONE_THREAD.items():
        os.environ.setdefault(name, value)
    from companion.coach import turn_figures

    try:
        rules = _chosen_rules(preset, changes, file)
    except RulesError as error:
        raise click.ClickException(str(error)) from None
    solved = _duel(rules) if duel else None
    figures = turn_figures(rules)
    if as_json:
        click.echo(json.dumps({**figures, **(solved or {}), "rules": rules.to_dict()}))
    else:
        click.echo(_words(rules, figures, solved))


def _chosen_rules(preset: str | None, changes: tuple[str, ...], file: Path | None) -> Rules:
    if file and preset is not None:
        raise RulesError("Give a preset or a rules file, not both. --rule changes either.")
    chosen = _rules_in(file) if file else {}
    if preset is not None:
        chosen["preset"] = preset
    return Rules.from_dict(chosen | dict(map(_change, changes)))


def _change(text: str) -> tuple[str, object]:
    key, equals, value = text.partition("=")
    if not equals:
        raise RulesError(f"--rule takes KEY=VALUE, such as opening=500, not {shown(text)}.")
    try:
        return key.strip(), json.loads(value)
    except (ValueError, RecursionError):
        return key.strip(), value.strip()  # a shell takes the quotes off "race"; the rules judge the rest


def _rules_in(path: Path) -> dict[str, object]:
    """From a file of rules, or from a game file."""
    name = click.format_filename(path)
    data = _json_in(path, name)
    if isinstance(data, dict) and ("rules" in data or "moves" in data):
        typo = next((key for key in data if near_miss(key, ["rules"], cutoff=0.75)), None)
        if typo and "rules" not in data:
            raise RulesError(f'{name} has {shown(typo)}. Did you mean "rules"?')
        data = {} if data.get("rules") is None else data["rules"]
    if not isinstance(data, dict):
        raise RulesError(f'{name} must hold rules such as {{"preset": "zilch"}}, not {shown(data)}.')
    return data


def _json_in(path: Path, name: str) -> object:
    try:
        with path.open("rb") as file:
            text = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise RulesError(f"{name} cannot be read: {error.strerror}.{_preset_hint(name)}") from None
    if len(text) > MAX_BYTES:
        raise RulesError(f"{name} is larger than the limit of {MAX_BYTES // 10**6} MB.")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise RulesError(f"{name} is not valid JSON: {error.msg} (line {error.lineno}).") from None
    except UnicodeDecodeError:
        raise RulesError(f"{name} is not UTF-8 or UTF-16 text. Save it as UTF-8.") from None
    except (ValueError, RecursionError):
        raise RulesError(f"{name} holds far longer numbers or deeper lists than rules do.") from None


def _preset_hint(name: str) -> str:
    return f" For the preset, use --preset {name}." if name.lower() in PRESETS else ""


def _duel(rules: Rules) -> _DuelFigures:
    from companion.coach import Unsolvable, first_player_wins, why_inexact

    def show(done: float) -> None:
        if sys.stderr.isatty():
            click.echo(f"\rSolving the duel: {done:.0%}", err=True, nl=done == 1)

    try:
        wins = first_player_wins(rules, data_folder() / "coach", show)
    except Unsolvable as error:
        raise click.ClickException(str(error)) from None
    except OSError as error:
        raise click.ClickException(f"The duel cannot be written to disk: {error.strerror}.") from None
    note = ", and ".join(_WHY_INEXACT[rule] for rule in why_inexact(rules))
    return {"first_player_wins": wins, "duel_exact": not note, "duel_note": note or None}


def _words(rules: Rules, figures: "TurnFigures", duel: _DuelFigures | None) -> str:
    at_least = "" if figures["mean_turn_exact"] else "at least "
    lines = [f"Played for points, an open player's turn averages {at_least}{figures['mean_turn']:,.2f}."]
    if figures["going_down"] is not None:
        lines.append(f"The best chance of going down in one turn is {figures['going_down']:.2%}.")
    lines += ["", *_table(rules, figures)]
    if rules.odd_die:
        lines += ["", "With the odd die among them:", *_table(rules, figures["with_odd_die"])]
    if duel:
        wins = f"With two players at their best, the first wins {duel['first_player_wins']:.4%} of games."
        lines += ["", wins]
        if duel["duel_note"]:
            lines.append(f"That is an estimate: {duel['duel_note']}.")
    return "\n".join(lines)


def _table(rules: Rules, figures: "ByDice") -> list[str]:
    columns = {"Bank from": figures["bank_from"]}
    if rules.roll_on:
        columns["Roll on from"] = figures["roll_on_from"]
    lines = ["Dice    Bust" + "".join(f"{title:>14}" for title in columns)]
    for dice, bust in figures["bust"].items():
        cells = ("-" if column[dice] is None else f"{column[dice]:,}" for column in columns.values())
        lines.append(f"{dice:>4}{bust:>8.2%}" + "".join(f"{cell:>14}" for cell in cells))
    return lines
