"""`companion follow`: the game in a video, by the same tracker, referee and table as in live play."""

import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import click

from companion.commands import reports
from companion.files import cause
from companion.rules import GameFileError
from companion.rules.internal import MAX_BYTES, opened, played, written
from companion.table import Refused, Table
from companion.vision.camera import Pipeline, ThrowListeners
from companion.vision.capture import Frame, SourceError, video_frames, video_seconds
from companion.vision.inspections import Inspection
from companion.vision.observations import Observation
from companion.vision.reader.lessons import Lessons
from companion.vision.reader.upright import CameraReader
from companion.words import say


@click.command("follow")
@click.option(
    "--json",
    "as_json",
    is_flag=True,
    help="Print the game file, with the times of any questions and trouble.",
)
@click.option(
    "--game",
    "game_file",
    metavar="FILE",
    type=click.Path(readable=False, path_type=Path),
    help="A game file that gives the players and the rules. Its moves are not used. A report has its own.",
)
@click.argument("video", type=click.Path(readable=False, path_type=Path))
def command(as_json: bool, game_file: Path | None, video: Path) -> None:
    """Follow the game in a video or a problem report with nobody tapping, and print its score sheet."""
    with ExitStack() as stack:
        table = stack.enter_context(closing(Table(Path(":memory:"))))
        if game_file:
            with _blaming(game_file):
                start_game(table, game_file)
        with _blaming(video):
            if reports.is_report(video):
                folder, facts = stack.enter_context(reports.unpacked(video))
                following = Following(table, _as_reported(folder, facts, table))
                following.watch(_with_progress(folder / reports.VIDEO))
            elif game_file:
                following = Following(table, Pipeline(CameraReader()))
                following.watch(_with_progress(video))
            else:
                raise click.UsageError("A video needs --game, which gives the players and the rules.")
        if as_json:
            _print_json(table, following)
        else:
            _print_sheet(table, following)


class Following:
    """Nobody answers the table's questions. When it stops for trouble, it is told to go on at once."""

    def __init__(self, table: Table, pipeline: Pipeline) -> None:
        self._table = table
        self._pipeline = pipeline
        self._at = 0.0
        self.asked: dict[str, tuple[float, str]] = {}  # by id: when a question was first asked, and its text
        self.trouble: list[tuple[float, str]] = []  # when it stopped, and the cause

    def watch(self, frames: Iterable[tuple[Frame, float]]) -> None:
        listeners = ThrowListeners(on_observation=self._see, on_unread=self._miss)
        for frame, at in frames:
            self._at = round(at, 2)
            self._pipeline.step(frame, at, listeners)

    def _see(self, observation: Observation, inspection: Inspection) -> None:
        self._table.see(observation, inspection)
        self._look_at_the_table()

    def _miss(self, inspection: Inspection) -> None:
        self._table.miss(inspection)
        self._look_at_the_table()

    def _look_at_the_table(self) -> None:
        snapshot = self._table.snapshot()
        if (game := snapshot["game"]) and (question := game["question"]):
            self.asked.setdefault(question["id"], (self._at, question["text"]))
        if trouble := snapshot["trouble"]:
            self.trouble.append((self._at, trouble["cause"]))
            self._table.trust_camera()


def start_game(table: Table, game_file: Path, moves: int = 0) -> None:
    """With the file's players and rules, after so many of its moves. Every seat throws real dice."""
    try:
        with game_file.open("rb") as file:
            start, all_moves = opened(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise GameFileError(cause(error)) from None
    if moves:
        earlier = [move for move, _ in played(start, all_moves[:moves])]
        number = table.files.import_game(written(start, earlier).encode())["game"]
        table.tap({"type": "resume", "game": number}, table.snapshot()["state"])
    else:
        names = [player.name for player in start.players]
        table.tap({"type": "start", "players": names, "rules": start.rules.to_dict()}, 0)


def _as_reported(folder: Path, facts: reports.Facts, table: Table) -> Pipeline:
    """Sets up the game, unless the table has one, and the camera as they were when the video began."""
    if not (folder / reports.VIDEO).exists():
        raise reports.BadReport("the report has no video, since no camera was filming")
    if table.game is None:
        if not (folder / reports.GAME).exists():
            raise reports.BadReport("the report has no game: give the players and the rules with --game")
        start_game(table, folder / reports.GAME, facts.moves_before_video)
    pipeline = Pipeline(CameraReader(Lessons(folder / reports.LESSONS), facts.camera["quarter_turns"]))
    pipeline.tracker.outline(facts.camera["tray"], facts.camera["kept"])
    return pipeline


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except (GameFileError, Refused, SourceError, reports.BadReport) as error:
        raise click.ClickException(f"{click.format_filename(path)}: {error}") from None


def _with_progress(video: Path) -> Iterator[tuple[Frame, float]]:
    seconds = max(1, round(video_seconds(video)))
    with click.progressbar(length=seconds, label="Following", file=sys.stderr) as bar:
        for frame, at in video_frames(video):
            bar.update(int(at) - bar.pos)
            yield frame, at
        bar.update(max(0, seconds - bar.pos))


def _print_json(table: Table, following: Following) -> None:
    game = json.loads(table.files.export_json())
    game["asked"] = [at for at, _ in following.asked.values()]
    game["trouble"] = [{"at": at, "cause": code} for at, code in following.trouble]
    click.echo(json.dumps(game))


def _print_sheet(table: Table, following: Following) -> None:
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
    remarks = [(at, f"asked: {text}") for at, text in following.asked.values()]
    for at, code in following.trouble:
        remarks.append((at, f"stopped: {say(f'trouble.{code}')} {say(f'mend.{code}')}"))
    for at, remark in sorted(remarks):
        click.echo(f"At {int(at) // 60}:{int(at) % 60:02} it would have {remark}")
