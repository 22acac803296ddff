"""An account: one legal game that explains the evidence so far, and what it costs."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from companion.referee.evidence import Piece, SeenDie, Sighting, TurnScore
from companion.referee.habits import Habits, kind_of_keep
from companion.referee.sheet import Line
from companion.rules import Bank, Game, Keep, Reseat, Roll, Score, play
from companion.rules.internal import in_turn, turn_of

_UNMOVED = 0.05  # odds of being thrown
_SPARES = 12  # remembered, since one may be hidden for a throw or two


class Step(NamedTuple):
    """One way for an account to explain the next piece of evidence."""

    cost: float
    lines: tuple[Line, ...] = ()
    fit: float = 0.0  # the part of the cost that the pictures account for
    # If nothing was thrown, the keep or bank is still to come. Its cost is owed, or waiting would look cheap.
    owed: float = 0.0


@dataclass(eq=False, slots=True)
class Account:
    """It holds the lines for the latest piece of evidence; those before are its parent's."""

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
    spares: frozenset[int] = frozenset()  # and of those that lay there when all the dice were thrown
    rolling_on: bool = False  # by a tap
    turn_score: TurnScore | None = None  # that the turn under way must come to

    @property
    def position(self) -> object:
        """Accounts that share it will explain the next throws alike."""
        game = self.game
        return game.player, game.thrown, game.dice_to_roll, game.roll_on is None, self.turn_score

    def is_spare(self, die: SeenDie) -> bool:
        """Whether it lies about and is no part of the game."""
        return bool({die.key, die.earlier} & self.spares) and die.thrown < _UNMOVED and not die.stated

    def history(self) -> Iterator["Account"]:
        """Itself, its parent, and so on back to the start."""
        account: Account | None = self
        while account:
            yield account
            account = account.parent

    def after(self, piece: Piece, step: Step) -> "Account":
        child = replace(self, parent=self, lines=step.lines, owed=step.owed)
        child.cost += step.cost
        child.fit += step.fit
        for line in step.lines:
            child._play(line, piece)
        if child.turn_score and child.turn_score.until == piece.id:
            child.turn_score = None
        return child

    def _play(self, line: Line, piece: Piece) -> None:
        move = line.move
        if move is None:
            self.rolling_on |= line.rolls_on
            return
        game, self.game = turn_of(self.game, move.player), play(self.game, move)
        self.rolling_on &= line.takes_no_turn
        match move:
            case Roll():
                self._throw(game, line, piece)
            case Keep():
                keep = next(k for k in game.keeps if k.dice == tuple(sorted(move.dice)) and k.odd == move.odd)
                self.habits = self.habits.having_seen("keep", kind_of_keep(game, keep))
                self.aside = None if self.aside is None else self.aside + keep.dice
            case Bank():
                self.habits = self.habits.having_decided(game, banked=True)
            case Score():
                self.aside = self.last = None
            case Reseat():
                self.habits = replace(self.habits, sides={})

    def _throw(self, game: Game, line: Line, piece: Piece) -> None:
        habits, all_dice = self.habits, len(line.dice) == game.rules.dice
        if game.can_bank:
            habits = habits.having_decided(game, banked=False)
        if game.roll_on:
            habits = habits.having_seen("offer", "fresh" if all_dice else "roll_on")
        self.last, self.thrower, self.aside = line, game.player, () if all_dice else self.aside
        if any(die.key is None for die in line.dice):
            self.aside = None
        if isinstance(piece, Sighting) and not line.inferred:
            thrown = {die.key for die in line.dice}
            others = [die for die in piece.dice if die.key not in thrown]
            if piece.source == "camera":
                found = {die.key for die in others if all_dice or self.is_spare(die)}
                self.spares = frozenset(sorted(self.spares | found)[-_SPARES:])
            self.lying = frozenset(die.key for die in others) - self.spares
            habits = habits.having_thrown(game.player, piece)
            if self.aside and piece.source != "typed":
                habits = habits.having_seen(*kept_in_view(game, piece, len(self.lying), len(self.aside)))
        self.habits = habits


def kept_in_view(game: Game, sighting: Sighting, shown: int, aside: int) -> tuple[str, str, object]:
    """The habit that a throw shows: a player's own when throwing on, and the table's when rolling on."""
    outcome = "all" if shown >= aside else "some" if shown else "none"
    return "kept in view", outcome, (sighting.source, game.player if in_turn(game) else None)
