"""The score sheet: the decided moves, the game after each, and what still waits for the referee."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from companion.records.record import Line, Seen, Splice, Waiting
from companion.rules import Bank, Game, Keep, Move, Roll, Score, play
from companion.rules._game import Ending, ending, in_turn
from companion.rules._moves import SEATING
from companion.rules._play import turn_of


@dataclass(frozen=True)
class Turn:
    """Lines `start` to `stop` of a sheet. A change of seats goes with the turn that it is in or precedes."""

    start: int
    stop: int
    player: int
    ending: Ending | None
    points: int  # the change in the player's total
    rolled_on: int
    left: int  # dice
    thrown: bool  # false for a turn that was skipped or has not begun


class Sheet:
    def __init__(self, start: Game, lines: Iterable[Line] = (), queue: Iterable[Waiting] = ()) -> None:
        self.lines: list[Line] = []
        self.games = [start]  # games[n] is the game before lines[n]
        self.queue = list(queue)
        self._untouched = 0
        for line in lines:
            self.add(line)

    @property
    def game(self) -> Game:
        return self.games[-1]

    def draft(self) -> "Sheet":
        """A copy to work on, so that a refused tap changes nothing."""
        copy = Sheet(self.games[0], queue=self.queue)
        copy.lines, copy.games, copy._untouched = list(self.lines), list(self.games), len(self.lines)
        return copy

    def add(self, line: Line) -> None:
        """Raises `IllegalMove`. A turn's first move is always written with its player."""
        game, move = self.game, line.move
        after = play(game, move)
        first = not in_turn(game) and not isinstance(move, SEATING)
        player = (game.player if move.player is None else move.player) if first else None
        self.lines.append(line if player == move.player else replace(line, move=replace(move, player=player)))
        self.games.append(after)

    def cut(self, start: int) -> list[Line]:
        """Take off the lines from `start` on."""
        removed = self.lines[start:]
        del self.lines[start:], self.games[start + 1 :]
        self._untouched = min(self._untouched, start)
        return removed

    def splice_from(self, original: "Sheet") -> Splice:
        """What turns the sheet that this is a draft of into this one."""
        start, old, new = self._untouched, len(original.lines), len(self.lines)
        while min(old, new) > start and original.lines[old - 1] == self.lines[new - 1]:
            old, new = old - 1, new - 1
        while min(old, new) > start and original.lines[start] == self.lines[start]:
            start += 1
        return Splice(start, old, tuple(self.lines[start:new]), tuple(self.queue))

    def throws(self, before: int | None = None, reach: int | None = None) -> Iterator[tuple[int, Seen]]:
        """The throws and their line numbers, the latest first, over at most `reach` lines."""
        stop = len(self.lines) if before is None else before
        for index in range(stop - 1, -1 if reach is None else max(-1, stop - reach - 1), -1):
            if seen := self.lines[index].seen:
                yield index, seen

    def latest_throw(self) -> tuple[int, Seen] | None:
        """The last throw, unless a score was typed since."""
        for index in range(len(self.lines) - 1, -1, -1):
            line = self.lines[index]
            if line.seen or isinstance(line.move, Score):
                return (index, line.seen) if line.seen else None
        return None

    def before(self, index: int) -> Game:
        """The game as the player of line `index` met it, after any skipped players."""
        return turn_of(self.games[index], self.lines[index].move.player)

    def keep_after(self, index: int) -> int | None:
        """The line with the keep from the throw at `index`."""
        for later in range(index + 1, len(self.lines)):
            if not isinstance(self.lines[later].move, SEATING):
                return later if isinstance(self.lines[later].move, Keep) else None
        return None

    def inferred_from(self, index: int) -> int:
        """Where the moves begin that the referee inferred from the throw at `index`."""
        while index and self.lines[index - 1].inferred:
            index -= 1
        return index

    def turn_start(self, index: int) -> int:
        while index and not ending(self.games[index]):
            index -= 1
        return index

    def turns(self, start: int = 0) -> Iterator[Turn]:
        """The turns from line `start`, which must begin one."""
        for stop in range(start + 1, len(self.lines) + 1):
            if ending(self.games[stop]) or stop == len(self.lines):
                yield self._turn(start, stop)
                start = stop

    def _turn(self, start: int, stop: int) -> Turn:
        first = next((n for n in range(start, stop) if not isinstance(self.lines[n].move, SEATING)), stop - 1)
        game, after, last = self.before(first), self.games[stop], self.lines[stop - 1].move
        move, how = self.lines[first].move, ending(after)
        return Turn(
            start=start,
            stop=stop,
            player=game.player,
            ending=how,
            points=after.players[game.player].total - game.players[game.player].total,
            rolled_on=points_taken(game, move),
            left=last.left
            if isinstance(last, Score)
            else self.games[stop - 1].dice_to_roll * isinstance(last, Bank),
            thrown=isinstance(move, Roll | Score),
        )


def points_taken(game: Game, move: Move) -> int:
    """The points that a move rolls on, or 0."""
    offer = game.roll_on
    if offer and isinstance(move, Roll) and len(move.dice) == offer.dice:
        return offer.points
    return offer.points if offer and isinstance(move, Score) and move.rolled_on else 0
