"""What the camera saw and what players said. Nothing that the referee concludes is ever written here.

These classes are part of the log's format: a new field needs a default, and any other change a migration.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import PlainSerializer, PlainValidator

from companion.rules import Move
from companion.rules.internal import TAKES_NO_TURN, move_from_dict, move_to_dict

# A move is stored as it is written in a game file.
StoredMove = Annotated[Move, PlainValidator(move_from_dict), PlainSerializer(move_to_dict)]

NOT_THROWN = 0  # stated in place of a die's face
_SURE = 0.93  # a die with a lower probability is marked as doubtful


@dataclass(frozen=True)
class SeenDie:
    """One die in view, with the probabilities that the tracker gave. A typed die has no doubts."""

    key: int  # the tracker's track; negative for a die that a player added
    face: int
    rival: int = 0  # the next likeliest face
    doubt: float = 0.0  # the probability of the rival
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
        if self.stated:
            return True
        return min(1 - self.doubt, self.is_die) > _SURE and not self.cocked


@dataclass(frozen=True, kw_only=True)
class _Piece:
    id: int  # sightings count up from 1 and taps down from -1; none is used twice, even after an undo
    # Players state these two. None leaves it to the referee.
    by: int | None = None  # whose turn it belongs to
    begins_turn: bool | None = None  # whether that player had yet to throw


@dataclass(frozen=True, kw_only=True)
class Sighting(_Piece):
    """Dice that may be a throw, and what players have stated about them."""

    dice: tuple[SeenDie, ...]
    source: Literal["camera", "photo", "typed"] = "typed"
    edge: float = 0.0  # the pixels in one die edge, which is the unit of each die's `place`
    grabs: tuple[tuple[int, ...], ...] = ()  # the keys of the sighting before, as the hand took them away
    came_from: float | None = None
    picked_from: float | None = None
    thrown_from: float | None = None
    missed: float = 0.0  # the probability that dice rolled unread since the last throw
    doubted: bool = False  # the table later found that the camera could not see well
    not_by: tuple[int, ...] = ()  # the computers, to whom real dice never go
    on_screen: bool = False  # the table threw these itself

    # The rest is by a player's word.
    is_throw: bool | None = None
    thrown_keys: tuple[int, ...] | None = None  # of the dice in view, just these were thrown
    odd_is_stated: bool = False  # each die's `odd` is right
    nothing_missed: bool = False  # no throw came between the last one and this


@dataclass(frozen=True, kw_only=True)
class Tap(_Piece):
    """A move that players entered. With no move, they said that the next throw rolls on."""

    move: StoredMove | None = None
    throw: int | None = None  # for a keep: the sighting that it was made from
    # For a keep that was not chosen, but only shown when Bank or Throw was pressed: the throw's faces as
    # they were shown. Once players correct those faces, the keep is no longer their word.
    shown: tuple[int, ...] | None = None
    offer: tuple[int, bool] | None = None  # for a roll-on: how many dice, and whether the odd die is one

    @property
    def takes_no_turn(self) -> bool:
        return isinstance(self.move, TAKES_NO_TURN)


Piece = Sighting | Tap
