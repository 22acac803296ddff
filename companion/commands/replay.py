"""`companion replay`: where each game file's game stands."""

import json
from pathlib import Path

import click

from companion.rules import Game, GameFileError, replay
from companion.rules.internal import MAX_BYTES, standing


@click.command("replay")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each file.")
@click.argument("files", nargs=-1, required=True, type=click.Path(readable=False, path_type=Path))
def command(files: tuple[Path, ...], as_json: bool) -> None:
    """Play game files through the rules and say where each stands."""
    failed = False
    for path in files:
        name = click.format_filename(path)
        try:
            game = replay(_contents(path))
        except GameFileError as error:
            failed = True
            if as_json:
                click.echo(_error_as_json(error))
            else:
                where = "" if error.move is None else f"move {error.move} (counting from 0): "
                click.echo(f"{name}: {where}{error}", err=True)
        else:
            click.echo(json.dumps(standing(game)) if as_json else f"{name}: {_words(game)}")
    if failed:
        raise SystemExit(1)


def _error_as_json(error: GameFileError) -> str:
    if error.move is None:
        return json.dumps({"error": str(error)})
    return json.dumps({"error": str(error), "move": error.move})


def _contents(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise GameFileError(f"The file cannot be read: {error.strerror}.") from None


def _words(game: Game) -> str:
    totals = ", ".join(f"{player.name} {player.total:,}" for player in game.players)
    name = game.players[game.player].name
    if game.winner is not None:
        early = ", as the table ended the game early" if game.ended_early else ""
        return f"{totals}. {name} has won{early}."
    return f"{totals}. {name} to {'keep' if game.thrown else 'throw'}, with {game.turn_points:,} in hand."
