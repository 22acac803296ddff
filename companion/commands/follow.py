"""`companion follow`: the game in a video, by the same tracker, referee and table as in live play."""

import contextlib
import json
import sys
from pathlib import Path

import click

from companion.files import cause
from companion.rules import Game, GameFileError
from companion.rules.internal import MAX_BYTES, opened
from companion.table import Refused, Table
from companion.vision.capture import SourceError, video_frames, video_seconds
from companion.vision.reader.reader import Reader
from companion.vision.tracker import Tracker


@click.command("follow")
@click.option("--json", "as_json", is_flag=True, help="Print the game file, with the times of any questions.")
@click.option(
    "--game",
    "game_file",
    required=True,
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    help="A game file that gives the players and the rules. Its moves are not used.",
)
@click.argument("video", type=click.Path(readable=False, path_type=Path))
def command(as_json: bool, game_file: Path, video: Path) -> None:
    """Follow the game in a video with nobody tapping, and print its score sheet."""
    with contextlib.closing(Table(Path(":memory:"))) as table:
        try:
            start = _start(game_file)
            names = [player.name for player in start.players]
            table.tap({"type": "start", "players": names, "rules": start.rules.to_dict()}, 0)
        except (GameFileError, Refused) as error:
            raise click.ClickException(f"{click.format_filename(game_file)}: {error}") from None
        try:
            asked = _follow(table, video)
        except SourceError as error:
            raise click.ClickException(f"{click.format_filename(video)}: {error}") from None
        if as_json:
            game = json.loads(table.files.export_json())
            click.echo(json.dumps(game | {"asked": [at for at, _ in asked]}))
        else:
            _print_sheet(table, asked)


def _start(path: Path) -> Game:
    try:
        with path.open("rb") as file:
            return opened(file.read(MAX_BYTES + 1))[0]
    except OSError as error:
        raise GameFileError(cause(error)) from None


def _follow(table: Table, video: Path) -> list[tuple[float, str]]:
    """Returns each question, with the second at which it was first asked."""
    tracker, asked = Tracker(Reader()), dict[str, tuple[float, str]]()
    seconds = max(1, round(video_seconds(video)))
    with click.progressbar(length=seconds, label="Following", file=sys.stderr) as bar:
        for frame, at in video_frames(video):
            bar.update(int(at) - bar.pos)
            if observation := tracker.step(frame, at):
                table.see(observation)
                if (game := table.snapshot()["game"]) and (question := game["question"]):
                    asked.setdefault(question["id"], (round(at, 2), question["text"]))
        bar.update(max(0, seconds - bar.pos))
    return list(asked.values())


def _print_sheet(table: Table, asked: list[tuple[float, str]]) -> None:
    sheet = table.archive.sheet()
    names = [player["name"] for player in sheet["players"]]
    if not sheet["turns"]:
        click.echo("No throws: no dice came to rest in this video.")
    for turn in sheet["turns"]:
        throws = " ".join(
            "".join(sorted("?" if die["key"] is None else str(die["value"]) for die in throw["dice"]))
            for throw in turn["throws"]
        )
        name = names[turn["player"]].ljust(max(map(len, names)))
        click.echo(f"{name} {turn['total']:>7,}  {turn['text']}  [{throws}]")
    click.echo("Totals: " + ", ".join(f"{player['name']} {player['total']:,}" for player in sheet["players"]))
    for at, text in asked:
        click.echo(f"At {int(at) // 60}:{int(at) % 60:02} it would have asked: {text}")
