"""The moves of a game."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Move:
    """`player`, on a turn's first move, skips everyone up to that player."""

    player: int | None = field(default=None, kw_only=True)


@dataclass(frozen=True)
class Roll(Move):
    """A throw. `odd` is the odd die's face if it is among the dice."""

    dice: Sequence[int]
    odd: int | None = None


@dataclass(frozen=True)
class Keep(Move):
    """Dice set aside from the latest throw. `odd` is the odd die's face if it is among them."""

    dice: Sequence[int]
    odd: int | None = None


@dataclass(frozen=True)
class Bank(Move):
    """The turn's points go to the total."""


@dataclass(frozen=True)
class Score(Move):
    """Ends the turn with typed points, in place of anything kept; 0 is a bust.

    With `rolled_on`, the points rolled on come on top. `left` is how many dice are left to roll on.
    A score that `stands` was agreed by the table, and need not reach any minimum.
    `odd_left` says whether the odd die is among the dice left, where the throws do not show it.
    """

    points: int
    left: int = 0
    rolled_on: bool = False
    stands: bool = False
    odd_left: bool | None = None


@dataclass(frozen=True)
class Skip(Move):
    """Ends the turn with nothing, and is no bust. A roll-on that was not yet taken passes along."""


@dataclass(frozen=True)
class Join(Move):
    """A player takes the last seat. One who comes back under the same name gets their total back."""

    name: str


@dataclass(frozen=True)
class Leave(Move):
    """Player number `who` gives up their seat."""

    who: int


@dataclass(frozen=True)
class Rename(Move):
    """Player number `who` gets another name."""

    who: int
    name: str


@dataclass(frozen=True)
class Reseat(Move):
    """The players' numbers in their new order of play, from now on. The turn stays with its player."""

    seats: Sequence[int]


@dataclass(frozen=True)
class ReseatNextRound(Move):
    """The players' numbers in the order of play from the next round on, so that nobody loses a turn."""

    seats: Sequence[int]


@dataclass(frozen=True)
class Adjust(Move):
    """The total of player number `who` rises or falls by `points`. It takes no turn and opens nobody."""

    who: int
    points: int


@dataclass(frozen=True)
class Open(Move):
    """Player number `who` is excused the opening. It takes no turn and scores nothing."""

    who: int


@dataclass(frozen=True)
class End(Move):
    """The table ends the game early: "now", or when the "round" has been played out."""

    when: Literal["now", "round"]


TAKES_NO_TURN = (Join, Leave, Rename, Reseat, ReseatNextRound, Adjust, Open, End)
