"""`companion watch`: the likeliest throws in a video, with no game to help."""

import json
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import click

from companion.vision.capture import SourceError, video_frames
from companion.vision.observations import Observation, ObservedDie
from companion.vision.reader.upright import CameraReader
from companion.vision.tracker import Tracker

_SURE_FACE = 0.95
_SURE_THROWN = 0.9


class Report(NamedTuple):
    seen: Observation
    dice: list[ObservedDie]  # those probably thrown
    amends: bool  # it replaces the report before

    @property
    def faces(self) -> list[int]:
        return [die.face for die in self.dice]

    @property
    def surely_thrown(self) -> bool:
        return all(not 1 - _SURE_THROWN < die.thrown < _SURE_THROWN for die in self.seen.dice)

    @property
    def sure(self) -> bool:
        return self.surely_thrown and all(map(_is_plain, self.dice))


@click.command("watch")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each throw.")
@click.argument("video", type=click.Path(path_type=Path))
def command(as_json: bool, video: Path) -> None:
    """List the throws in a video. A question mark follows a doubtful die."""
    tracker = Tracker(CameraReader())
    found = False
    try:
        for report in reports(seen for frame, at in video_frames(video) if (seen := tracker.step(frame, at))):
            found = True
            click.echo(_as_json(report) if as_json else _in_words(report))
    except SourceError as error:
        raise click.ClickException(f"{click.format_filename(video)}: {error}") from None
    if not found and not as_json:
        click.echo("No throws: no dice came to rest in this video.")


def reports(observations: Iterable[Observation]) -> Iterator[Report]:
    """Unlikely throws are left out, and so are revisions that change no face."""
    last = None
    for seen in observations:
        dice = sorted(_likeliest(seen), key=lambda die: die.face)
        report = Report(seen, dice, amends=last is not None and last.seen.id == seen.id)
        if dice and not (last and report.amends and report.faces == last.faces):
            last = report
            yield report


def _likeliest(seen: Observation) -> list[ObservedDie]:
    ranked = sorted((die for die in seen.dice if die.is_die > 0.5), key=lambda die: -die.thrown)
    likely = [die for die in ranked if die.thrown > 0.5]
    # Several dice may share the doubt about one knocked die, and each still be likelier thrown than not.
    # So only as many are taken as the probabilities add up to, but dice that are equally likely all are.
    expected = round(sum(die.thrown for die in ranked))
    as_likely_as_the_best = [die for die in likely if die.thrown > 0.97 * ranked[0].thrown]
    return likely[: max(len(as_likely_as_the_best), expected)]


def _is_plain(die: ObservedDie) -> bool:
    return die.confidence > _SURE_FACE


def _as_json(report: Report) -> str:
    line = {"at": round(report.seen.at, 3), "values": report.faces, "sure": report.sure}
    return json.dumps(line | {"amends": True} if report.amends else line)


def _in_words(report: Report) -> str:
    line = f"{report.seen.at:7.2f} s  " + " ".join(
        f"{die.face}{'' if _is_plain(die) else '?'}" for die in report.dice
    )
    if not report.surely_thrown:
        line += "  (unsure: the dice may have been set down or knocked)"
    if any(die.cocked > 0.3 for die in report.dice):
        line += "  (a die is cocked)"
    if report.amends:
        line += "  (replaces the throw before)"
    return line
