"""An account: one legal game that explains the evidence so far, and what it costs."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.referee.evidence import Piece, SeenDie, Sighting
from companion.referee.habits import Habits, kind_of_keep
from companion.referee.sheet import Line, after_line
from companion.rules import Bank, Game, Keep, Reseat, ReseatNextRound, Roll, Score
from companion.rules.internal import ending, in_turn, turn_of

_UNMOVED = 0.05  # a probability of being thrown
_SPARES = 12  # remembered, since one may be hidden for a throw or two


class Step(NamedTuple):
    """One way for an account to explain the next piece of evidence."""

    cost: float
    lines: tuple[Line, ...] = ()
    fit: float = 0.0  # the part of the cost that the pictures account for
    # An account that has not yet paid for its next keep or bank is charged an estimate of it, so that
    # "nothing was thrown" compares fairly with a throw.
    owed: float = 0.0


@dataclass(eq=False, slots=True)
class Account:
    """It holds only the lines of its latest step. Those before are its parent's."""

    game: Game
    habits: Habits
    parent: "Account | None" = None
    lines: tuple[Line, ...] = ()
    cost: float = 0.0
    fit: float = 0.0
    owed: float = 0.0
    last: Line | None = None  # the latest throw
    thrower: int | None = None  # whose it was
    aside: tuple[int, ...] | None = ()  # faces kept since all the dice were thrown; None if unknown
    lying: frozenset[int] = frozenset()  # keys of the dice that already lay there at the latest throw
    spares: frozenset[int] = frozenset()  # keys of those that lay there when all the dice were thrown
    rolling_on: bool = False  # by a tap

    @property
    def standing(self) -> float:
        """By which accounts are ranked; the lowest is the best."""
        return self.cost + self.owed

    @property
    def position(self) -> object:
        """Accounts that share it will explain the next throws alike."""
        return position_of(self.game)

    def is_spare(self, die: SeenDie) -> bool:
        """Whether it lies about and is no part of the game."""
        is_known = die.key in self.spares or die.earlier in self.spares
        return is_known and die.thrown < _UNMOVED and not die.stated

    def history(self) -> Iterator["Account"]:
        """Itself, its parent, and so on back to where its search began."""
        account: Account | None = self
        while account:
            yield account
            account = account.parent

    def all_lines(self) -> list[Line]:
        """Since its search began."""
        return [line for account in reversed(list(self.history())) for line in account.lines]

    def after(self, step: Step, pieces: Mapping[int, Piece]) -> "Account":
        child = replace(self, parent=self, lines=step.lines, owed=step.owed)
        child.cost += step.cost
        child.fit += step.fit
        for line in step.lines:
            child._take(line, pieces[line.piece], after_line(child.game, line))
        return child

    @classmethod
    def at_end_of(
        cls, lines: Sequence[Line], games: Sequence[Game], pieces: Mapping[int, Piece], memory: int
    ) -> "Account":
        """Where a search begins. It knows the latest turn, and has habits from the last `memory` lines."""
        start = max(0, len(lines) - max(1, memory))
        while start and not (lines[start - 1].move and ending(games[start])):
            start -= 1
        account = cls(games[start], Habits())
        for index in range(start, len(lines)):
            account._take(lines[index], pieces[lines[index].piece], games[index + 1])
        return account

    def _take(self, line: Line, piece: Piece, after: Game) -> None:
        move = line.move
        if move is None:
            self.rolling_on = self.rolling_on or line.rolls_on
            return
        before = turn_of(self.game, move.player)
        self.game = after
        if not line.takes_no_turn or after.player != before.player:
            self.rolling_on = False
        match move:
            case Roll():
                self._take_throw(before, len(move.dice), line)
                if isinstance(piece, Sighting) and not line.inferred:
                    self._take_sighting(before, line, piece)
            case Keep():
                self._take_keep(before, move)
            case Bank():
                self.habits = self.habits.having_decided(before, banked=True)
            case Score():
                self.aside = None
                self.last = None
            case Reseat() | ReseatNextRound():
                self.habits = replace(self.habits, sides={})

    def _take_keep(self, before: Game, move: Keep) -> None:
        dice = tuple(sorted(move.dice))
        keep = next(keep for keep in before.keeps if keep.dice == dice and keep.odd == move.odd)
        self.habits = self.habits.having_seen("keep", kind_of_keep(before, keep))
        if self.aside is not None:
            self.aside += dice

    def _take_throw(self, before: Game, count: int, line: Line) -> None:
        all_dice = count == before.rules.dice
        if before.can_bank:
            self.habits = self.habits.having_decided(before, banked=False)
        if before.roll_on:
            self.habits = self.habits.having_seen("offer", "fresh" if all_dice else "roll_on")
        self.last = line
        self.thrower = before.player
        if line.has_stand_in:
            self.aside = None
        elif all_dice:
            self.aside = ()

    def _take_sighting(self, before: Game, line: Line, sighting: Sighting) -> None:
        thrown = {die.key for die in line.dice}
        others = [die for die in sighting.dice if die.key not in thrown]
        if sighting.source == "camera":
            all_dice = len(line.dice) == before.rules.dice
            spares = {die.key for die in others if all_dice or self.is_spare(die)}
            self.spares = frozenset(sorted(self.spares | spares)[-_SPARES:])
        self.lying = frozenset(die.key for die in others) - self.spares
        self.habits = self.habits.having_thrown(before.player, sighting)
        if self.aside and sighting.source != "typed":
            habit = kept_in_view(before, sighting, len(self.lying), len(self.aside))
            self.habits = self.habits.having_seen(*habit)


def position_of(game: Game) -> object:
    """Whose turn it is and with which dice, whatever the points."""
    offer = game.roll_on and (game.roll_on.dice, game.roll_on.odd)
    return game.player, game.thrown, game.dice_to_roll, game.odd_free, offer, game.winner


def kept_in_view(game: Game, sighting: Sighting, shown: int, aside: int) -> tuple[str, str, object]:
    """The habit that a throw shows: a player's own when throwing on, and the table's when rolling on."""
    if shown >= aside:
        outcome = "all"
    elif shown:
        outcome = "some"
    else:
        outcome = "none"
    whose = game.player if in_turn(game) else None
    return "kept in view", outcome, (sighting.source, whose)
