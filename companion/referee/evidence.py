"""What the camera saw and what players said. The game is a function of this, and of nothing else.

These classes are part of the log's format: a new field needs a default, and any other change a migration.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import PlainSerializer, PlainValidator

from companion.rules import Move, Score
from companion.rules.internal import move_from_dict, move_to_dict

_AS_IN_A_FILE = PlainValidator(move_from_dict), PlainSerializer(move_to_dict)
StoredMove = Annotated[Move, *_AS_IN_A_FILE]

NOT_THROWN = 0  # stated in place of a die's face
_SURE = 0.93  # with lower odds a die is marked as doubtful


@dataclass(frozen=True)
class SeenDie:
    """One die in view, with the odds that the tracker gave. A typed die has no doubts."""

    key: int  # the tracker's track; negative for a die that a player added
    face: int
    rival: int = 0  # the next likeliest face
    doubt: float = 0.0  # the odds of the rival
    is_die: float = 1.0
    thrown: float = 1.0
    cocked: bool = False
    odd: bool = False  # it has the odd die's colour
    earlier: int | None = None  # the key that it probably had in the sighting before
    place: tuple[float, float] | None = None
    colour: tuple[float, float, float] | None = None
    crop: str | None = None
    stated: int | None = None  # its face by a player's word, or NOT_THROWN

    @property
    def shows(self) -> int:
        return self.stated or self.face

    @property
    def sure(self) -> bool:
        return bool(self.stated) or (min(1 - self.doubt, self.is_die) > _SURE and not self.cocked)


@dataclass(frozen=True)
class TurnScore:
    """What a whole turn scored, whatever its throws say. It is kept on the turn's first piece of evidence."""

    until: int  # the id of the turn's last piece
    score: Annotated[Score, *_AS_IN_A_FILE]  # with its player, and with any points rolled on included
    # typed: a player changed it. agreed: players let it stand. held: a repair left it, and they may yet.
    basis: Literal["typed", "agreed", "held"]
    rolled_on: int = 0  # the part of it that follows the turn before, if that is put right


@dataclass(frozen=True)
class Hold:
    """How a throw stood before a repair that no legal game fits. The referee keeps to it if it can."""

    player: int
    goes_on: bool  # another throw followed in the same turn
    misfit: bool  # it did not fit before, either
    may_stand: bool  # its turn is over, and keeps its score rather than be guessed at


@dataclass(frozen=True, kw_only=True)
class _Piece:
    id: int  # throws count up from 1 and taps down from -1; none is used twice, even after an undo
    turn_score: TurnScore | None = None
    accepted: bool = False  # players heard what does not fit here, and let it be


@dataclass(frozen=True, kw_only=True)
class Sighting(_Piece):
    """Dice that may be a throw, and what players have stated about them."""

    dice: tuple[SeenDie, ...]
    source: Literal["camera", "photo", "typed"] = "typed"
    left: tuple[tuple[int, ...], ...] = ()  # keys of the sighting before, in the grabs that took them
    came_from: float | None = None
    picked_from: float | None = None
    thrown_from: float | None = None
    missed: float = 0.0
    not_by: tuple[int, ...] = ()  # the computers, to whom real dice never go
    on_screen: bool = False  # the table threw these itself
    doubted: bool = False  # the camera could not see well

    is_throw: bool | None = None
    by: int | None = None
    begins_turn: bool | None = None
    odd_is_stated: bool = False  # each die's `odd` is then a player's word
    hold: Hold | None = None


@dataclass(frozen=True, kw_only=True)
class Tap(_Piece):
    """A move that players entered. With no move, they said that the next throw rolls on."""

    move: StoredMove | None = None
    throw: int | None = None  # for a keep: the sighting that it was made from
    points: int | None = None  # for a bank: what the button said


Piece = Sighting | Tap
