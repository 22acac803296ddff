"""What the table writes down. These classes are the log's format, so changing one needs a migration."""

from dataclasses import dataclass, replace
from typing import Annotated, Literal

from pydantic import PlainSerializer, PlainValidator

from companion.rules import Move, Roll, Score
from companion.rules._file import move_from_dict, move_to_dict

_AS_IN_A_FILE = PlainValidator(move_from_dict), PlainSerializer(move_to_dict)

# Who decided a move. The referee's own ("seen", "guessed") are decided afresh when it runs again.
Why = Literal["tapped", "roll_on", "seen", "guessed"]


@dataclass(frozen=True)
class SeenDie:
    value: int
    sure: bool = True
    runner_up: int = 0
    colour: tuple[float, float, float] | None = None
    crop: str | None = None
    read_as: int | None = None  # by the camera, which goes on calling it that
    cocked: bool = False


@dataclass(frozen=True)
class Seen:
    """A throw as it was seen or typed, with what players have said about it since."""

    id: int
    dice: tuple[SeenDie, ...]
    odd: int | None = None  # the odd die's place in `dice`
    sure: bool = True  # that it was a throw at all
    stayed: tuple[int, ...] = ()
    lying: int | None = None
    side: float | None = None
    by: int | None = None  # the thrower, if a player said so
    told: str | None = None  # the key of the reading that a player chose
    lifted: tuple[int, ...] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.value for die in self.dice)

    @property
    def odd_face(self) -> int | None:
        return None if self.odd is None else self.dice[self.odd].value

    def with_die(self, place: int, die: SeenDie) -> "Seen":
        return replace(self, dice=(*self.dice[:place], die, *self.dice[place + 1 :]))

    def roll(self, player: int | None = None) -> Roll:
        return Roll(self.faces, self.odd_face, player=player)


@dataclass(frozen=True)
class Line:
    """A decided move. Every `Roll` has its `seen`."""

    move: Annotated[Move, *_AS_IN_A_FILE]
    why: Why = "tapped"
    seen: Seen | None = None
    certain: bool = False  # nobody else could have thrown, so the referee may learn from it

    @property
    def inferred(self) -> bool:
        return self.seen is None and self.why in ("seen", "guessed")


@dataclass(frozen=True)
class Held:
    """A turn that was lifted off the sheet by a repair, and waits to go back with the same player."""

    lines: tuple[Line, ...]
    as_played: Annotated[Score, *_AS_IN_A_FILE]
    finished: bool
    name: str  # of its player, who may be yet to join


Waiting = Seen | Line | Held


@dataclass(frozen=True)
class Splice:
    """One change to a sheet: `lines` take the place of those from `start` to `stop`, and `queue` waits."""

    start: int
    stop: int
    lines: tuple[Line, ...] = ()
    queue: tuple[Waiting, ...] = ()


@dataclass(frozen=True)
class Entry:
    """One entry of the log: a throw, tap or correction with all that was decided from it."""

    kind: Literal["change", "undo", "redo"]
    label: str = ""  # completes "Undo ..."
    splice: Splice | None = None
