"""`companion watch`: the throws in a video."""

import json
from pathlib import Path

import click

from companion.vision.results import Throw


@click.command("watch")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each throw.")
@click.argument("video", type=click.Path(path_type=Path))
def command(as_json: bool, video: Path) -> None:
    """List the throws in a video. A question mark follows a doubtful die."""
    from companion.vision.capture.sources import SourceError, video_frames
    from companion.vision.reader.reader import Reader
    from companion.vision.tracker.watcher import Watcher

    watcher, found = Watcher(Reader()), False
    try:
        for frame, at in video_frames(video):
            if throw := watcher.see(frame, at):
                found = True
                click.echo(_as_json(throw) if as_json else _in_words(throw))
    except SourceError as error:
        raise click.ClickException(f"{click.format_filename(video)}: {error}") from None
    if not found and not as_json:
        click.echo("No throws: no dice came to rest in this video.")


def _as_json(throw: Throw) -> str:
    line = {"at": round(throw.at, 3), "values": [die.value for die in throw.dice], "sure": throw.sure}
    return json.dumps(line | {"amends": True} if throw.amends else line)


def _in_words(throw: Throw) -> str:
    line = f"{throw.at:7.2f} s  " + " ".join(f"{die.value}{'' if die.sure else '?'}" for die in throw.dice)
    if not throw.rolled:
        line += "  (unsure: the dice may have been set down or knocked)"
    if any(die.cocked for die in throw.dice):
        line += "  (a die is cocked)"
    return line + "  (replaces the throw before)" * throw.amends
