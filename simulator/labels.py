"""What a film really shows: one line of `labels.jsonl` for each video in a folder."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter


@dataclass(frozen=True)
class RollLabel:
    """A video that was labelled by eye has only the first two fields."""

    values: list[int]
    at_rest_from_s: float  # when the dice lay still and uncovered
    thrown_s: float | None = None  # when they left the hand
    player: int | None = None
    lying: int | None = None  # other dice on the table
    side: int | None = None  # of the thrower's arm, in degrees clockwise from the top of the picture
    tags: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class SeatLabel:
    side: int
    habit: str
    skin: str | None = None


@dataclass(frozen=True)
class FilmLabel:
    video: str
    rolls: list[RollLabel]
    game: str | None = None  # the game file
    seats: list[SeatLabel] = field(default_factory=list)
    surface: str | None = None
    labelled_by: str | None = None


_LINE = TypeAdapter(FilmLabel)


def read_labels(folder: Path) -> list[FilmLabel]:
    path = folder / "labels.jsonl"
    if not path.exists():
        return []
    return [_LINE.validate_json(line) for line in path.read_bytes().splitlines()]


def add_label(folder: Path, label: FilmLabel) -> None:
    with (folder / "labels.jsonl").open("ab") as file:
        file.write(_LINE.dump_json(label) + b"\n")
