"""The score sheet: the lines that the referee decided on, and the game after each.

`LineDie`, `Line` and `Doubt` are part of the log's format, as the evidence is.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from companion.referee.evidence import StoredMove
from companion.rules import Adjust, Bank, Game, Keep, Move, Roll, Score, play
from companion.rules.internal import TAKES_NO_TURN, Ending, ending, in_turn, turn_of

_Item = TypeVar("_Item")

Fault = Literal[
    "unseen_die",  # the throw needs a die or two more than were seen
    "missed_throw",  # a whole throw was not seen
    "extra_die",  # a die that seemed to be thrown is left out
    "misfit",  # the dice fit nothing, and are left out
    "no_bank",  # the turn ended with too little to bank
    "out_of_turn",
    "held",  # after a repair the turn's throws no longer give its score, which stands meanwhile
    "odd_die",
    "cocked",
    "small_bank",  # so unlike this table that a throw may have been missed
    "after_the_end",
    "waiting",  # a database of format 1 held it behind a question, and it has not been ruled on
]
# With one of these, no legal game fits all that was seen and said.
MISFITS = ("unseen_die", "missed_throw", "extra_die", "misfit", "no_bank", "out_of_turn", "held")


@dataclass(frozen=True)
class LineDie:
    face: int
    key: int | None = None  # of its `SeenDie`; None for one that nobody saw, whose face is a guess
    odd: bool = False


@dataclass(frozen=True)
class Line:
    """A move. With none, it is a throw that does not count or, with no dice either, a tapped roll-on."""

    piece: int  # the id of the evidence that led to it
    move: StoredMove | None = None
    dice: tuple[LineDie, ...] = ()  # of a throw
    inferred: bool = False  # nobody saw or tapped it
    fault: Fault | None = None

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(die.face for die in self.dice)

    @property
    def rolls_on(self) -> bool:
        return not (self.move or self.dice or self.fault)

    @property
    def takes_no_turn(self) -> bool:
        return isinstance(self.move, TAKES_NO_TURN)


@dataclass(frozen=True)
class Doubt:
    """Close accounts that differ in someone's points or turn: their lines for a sighting, the best first."""

    piece: int
    options: tuple[tuple[Line, ...], ...]


@dataclass(frozen=True)
class Turn:
    """Lines `start` to `stop` of a sheet. A change of seats goes with the turn that it is in or precedes."""

    start: int
    stop: int
    player: int
    ending: Ending | None
    points: int  # what the turn added to the player's total
    rolled_on: int
    left: int  # dice
    thrown: bool  # false for a turn that was skipped or has not begun
    pieces: tuple[int, ...]  # the ids of its own throws and taps


class Sheet:
    """Immutable. `games[n]` is the game before `lines[n]`."""

    def __init__(self, start: Game) -> None:
        self.lines: tuple[Line, ...] = ()
        self.games: tuple[Game, ...] = (start,)

    @property
    def game(self) -> Game:
        return self.games[-1]

    def with_lines(self, lines: Iterable[Line]) -> "Sheet":
        """A sheet of the same game. Only what differs is played again. Raises `IllegalMove`."""
        sheet = Sheet(self.games[0])
        sheet.lines = tuple(lines)
        same = common_start(self.lines, sheet.lines)
        games = list(self.games[: same + 1])
        for line in sheet.lines[same:]:
            games.append(play(games[-1], line.move) if line.move else games[-1])
        sheet.games = tuple(games)
        return sheet

    def before(self, index: int) -> Game:
        """The game as the player of line `index` met it, after any skipped players."""
        move = self.lines[index].move
        return turn_of(self.games[index], move.player) if move else self.games[index]

    def ending(self, index: int) -> Ending | None:
        """How line `index` ended a turn, if it did."""
        return ending(self.games[index + 1]) if self.lines[index].move else None

    def throws(self, before: int | None = None) -> Iterator[int]:
        """The lines with a throw that was seen or typed, the latest first."""
        for index in reversed(range(len(self.lines) if before is None else before)):
            line = self.lines[index]
            if line.dice and not line.inferred and line.fault != "after_the_end":
                yield index

    def line_of(self, throw: int) -> int | None:
        return next((index for index in self.throws() if self.lines[index].piece == throw), None)

    def latest_throw(self) -> int | None:
        """The line of the last throw that counts, unless a score was typed since."""
        for index in reversed(range(len(self.lines))):
            if isinstance(move := self.lines[index].move, Roll | Score):
                return index if isinstance(move, Roll) else None
        return None

    def keep_after(self, index: int) -> Keep | None:
        """The keep from the throw on line `index`."""
        moves = (line.move for line in self.lines[index + 1 :] if line.move and not line.takes_no_turn)
        move = next(moves, None)
        return move if isinstance(move, Keep) and self.lines[index].move else None

    def first_line(self, index: int) -> int:
        """Where the lines begin that the evidence of line `index` led to."""
        while index and self.lines[index - 1].piece == self.lines[index].piece:
            index -= 1
        return index

    @property
    def rolling_on(self) -> bool:
        """Whether the player to throw has said that they take the roll-on."""
        plays = (
            line for line in reversed(self.lines) if line.rolls_on or (line.move and not line.takes_no_turn)
        )
        last = next(plays, None)
        return bool(last and last.rolls_on and self.game.roll_on)

    def adjustments(self) -> Iterator[tuple[int, int, int]]:
        """(line, player, points) for each adjusted total. The points are fewer where it stopped at 0."""
        for index, line in enumerate(self.lines):
            if isinstance(move := line.move, Adjust):
                before, after = (self.games[n].players[move.who].total for n in (index, index + 1))
                yield index, move.who, after - before

    def turn_start(self, index: int) -> int:
        while index and not self.ending(index - 1):
            index -= 1
        return index

    def turns(self, start: int = 0) -> Iterator[Turn]:
        """The turns from line `start`, which must begin one. What came after the win is in none."""
        for stop in range(start + 1, len(self.lines) + 1):
            if self.games[start].winner is None and (self.ending(stop - 1) or stop == len(self.lines)):
                yield self._turn(start, stop)
                start = stop

    def _turn(self, start: int, stop: int) -> Turn:
        own = [n for n in range(start, stop) if not self.lines[n].takes_no_turn]
        first = next((n for n in own if self.lines[n].move), stop - 1)
        game, last = self.before(first), self.lines[stop - 1].move
        left = self.games[stop - 1].dice_to_roll if isinstance(last, Bank) else 0
        before, after = (self.games[n].players[game.player].total for n in (stop - 1, stop))
        return Turn(
            start=start,
            stop=stop,
            player=game.player,
            ending=self.ending(stop - 1),
            points=after - before if stop - 1 in own else 0,
            rolled_on=points_rolled_on(game, self.lines[first].move),
            left=last.left if isinstance(last, Score) else left,
            thrown=any(
                line.dice or line.fault or isinstance(line.move, Score) for line in self.lines[start:stop]
            ),
            pieces=tuple(dict.fromkeys(self.lines[n].piece for n in own if not self.lines[n].inferred)),
        )


def points_rolled_on(game: Game, move: Move | None) -> int:
    """The points that a move takes over from the turn before, or 0."""
    offer = game.roll_on
    if offer and isinstance(move, Roll) and len(move.dice) == offer.dice:
        return offer.points
    return offer.points if offer and isinstance(move, Score) and move.rolled_on else 0


def roll_of(dice: Sequence[LineDie], game: Game) -> Roll:
    """A turn's first move is always written with its player."""
    odd = next((die.face for die in dice if die.odd), None)
    return Roll(tuple(die.face for die in dice), odd, player=None if in_turn(game) else game.player)


def common_start(old: Sequence[_Item], new: Sequence[_Item]) -> int:
    """How many items two sequences share before they first differ."""
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (a, b) in pairs if a is not b and a != b), min(len(old), len(new)))
