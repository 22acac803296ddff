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
    "no_bank",  # the turn before ended with too little to bank
    "out_of_turn",
    "unfit",  # after a correction the turn's throws give no legal score, so it keeps its last points
    "odd_die",  # the colours do not say which die is the odd one
    "cocked",
    "small_bank",  # the bank before is so unlike this table that a throw may have been missed
    "unread_throw",  # the tracker saw dice roll before this throw, and could not read them
    "doubted",  # the camera could not see well
    "after_the_end",
]
# With one of these, no legal game fits all that was seen and said.
MISFITS = ("unseen_die", "missed_throw", "extra_die", "misfit", "no_bank", "out_of_turn", "unfit")

# A turn that was missed whole has no evidence of its own. It goes by the next throw's id plus this.
_MISSED_TURN = 10**9


@dataclass(frozen=True)
class LineDie:
    face: int
    key: int | None = None  # of its `SeenDie`; None for a stand-in, which nobody saw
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

    @property
    def has_stand_in(self) -> bool:
        return any(die.key is None for die in self.dice)


@dataclass(frozen=True)
class Doubt:
    """Close accounts that differ in someone's points or turn: their lines for a sighting, the best first."""

    piece: int
    options: tuple[tuple[Line, ...], ...]


@dataclass(frozen=True)
class Turn:
    """Lines `start` to `stop` of a sheet. A change of seats goes with the turn that it is in or precedes."""

    id: int  # by which taps name it
    start: int
    stop: int
    player: int
    ending: Ending | None
    points: int  # what the turn added to the player's total
    rolled_on: int
    left: int  # the dice that its bank left
    thrown: bool  # false for a turn that was skipped or has not begun
    pieces: tuple[int, ...]  # the ids of its own throws and taps


class Sheet:
    """Immutable. `games[n]` is the game before `lines[n]`, and the last is the game now."""

    def __init__(self, start: Game) -> None:
        self.lines: tuple[Line, ...] = ()
        self.games: tuple[Game, ...] = (start,)

    @classmethod
    def already_played(cls, lines: Iterable[Line], games: Sequence[Game]) -> "Sheet":
        sheet = cls(games[0])
        sheet.lines = tuple(lines)
        sheet.games = tuple(games)
        return sheet

    @property
    def game(self) -> Game:
        return self.games[-1]

    def with_lines(self, lines: Iterable[Line]) -> "Sheet":
        """A sheet of the same game, played again from the first line that differs. Raises `IllegalMove`."""
        lines = tuple(lines)
        same = common_start(self.lines, lines)
        games = list(self.games[: same + 1])
        for line in lines[same:]:
            games.append(after_line(games[-1], line))
        return Sheet.already_played(lines, games)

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
        if self.lines[index].move is None:
            return None
        for later in range(index + 1, len(self.lines)):
            line = self.lines[later]
            if line.move and not line.takes_no_turn:
                return line.move if isinstance(line.move, Keep) else None
        return None

    def first_line(self, index: int) -> int:
        """Where the lines begin that the evidence of line `index` led to."""
        while index and self.lines[index - 1].piece == self.lines[index].piece:
            index -= 1
        return index

    @property
    def rolling_on(self) -> bool:
        """Whether the player to throw has said that they take the roll-on."""
        for index in reversed(range(len(self.lines))):
            line = self.lines[index]
            if line.rolls_on:
                return self.game.roll_on is not None and self.games[index].player == self.game.player
            if line.move and not line.takes_no_turn:
                break
        return False

    def adjustments(self) -> Iterator[tuple[int, int, int]]:
        """(line, player, points) for each adjusted total. The points are fewer where it stopped at 0."""
        for index, line in enumerate(self.lines):
            if isinstance(move := line.move, Adjust):
                yield index, move.who, self._gain(move.who, index)

    def turn_start(self, index: int) -> int:
        while index and not self.ending(index - 1):
            index -= 1
        return index

    def turn_at(self, index: int) -> Turn:
        """The turn that holds line `index`, which must not come after the win."""
        return next(self.turns(self.turn_start(index)))

    def turns(self, start: int = 0) -> Iterator[Turn]:
        """The turns from line `start`, which must begin one. What came after the win is in none."""
        for stop in range(start + 1, len(self.lines) + 1):
            if self.games[start].winner is None and (self.ending(stop - 1) or stop == len(self.lines)):
                yield self._turn(start, stop)
                start = stop

    def _turn(self, start: int, stop: int) -> Turn:
        last = stop - 1
        own = [index for index in range(start, stop) if not self.lines[index].takes_no_turn]
        first_move = next((index for index in own if self.lines[index].move), last)
        game = self.before(first_move)
        pieces = tuple(dict.fromkeys(self.lines[n].piece for n in own if not self.lines[n].inferred))
        lines = self.lines[start:stop]
        return Turn(
            id=pieces[0] if pieces else _MISSED_TURN + self.lines[start].piece,
            start=start,
            stop=stop,
            player=game.player,
            ending=self.ending(last),
            points=self._gain(game.player, last) if last in own else 0,
            rolled_on=points_rolled_on(game, self.lines[first_move].move),
            left=self._dice_left_by(last),
            thrown=any(line.dice or line.fault or isinstance(line.move, Score) for line in lines),
            pieces=pieces,
        )

    def _gain(self, player: int, index: int) -> int:
        return self.games[index + 1].players[player].total - self.games[index].players[player].total

    def _dice_left_by(self, index: int) -> int:
        move = self.lines[index].move
        if isinstance(move, Score):
            return move.left
        return self.games[index].dice_to_roll if isinstance(move, Bank) else 0


def after_line(game: Game, line: Line) -> Game:
    """Raises `IllegalMove`."""
    return play(game, line.move) if line.move else game


def points_rolled_on(game: Game, move: Move | None) -> int:
    """The points that a move takes over from the turn before, or 0."""
    offer = game.roll_on
    if offer is None:
        return 0
    if isinstance(move, Roll) and len(move.dice) == offer.dice:
        return offer.points
    if isinstance(move, Score) and move.rolled_on:
        return offer.points
    return 0


def roll_of(dice: Sequence[LineDie], game: Game) -> Roll:
    """A turn's first move is always written with its player."""
    odd = next((die.face for die in dice if die.odd), None)
    return Roll(tuple(die.face for die in dice), odd, player=None if in_turn(game) else game.player)


def common_start(old: Sequence[_Item], new: Sequence[_Item]) -> int:
    """How many items two sequences share before they first differ."""
    for index, (one, other) in enumerate(zip(old, new, strict=False)):
        if one is not other and one != other:
            return index
    return min(len(old), len(new))
