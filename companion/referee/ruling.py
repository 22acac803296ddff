"""A ruling: the evidence, the sheet that the referee made of it, and what on that sheet is still a guess."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from companion.referee.evidence import Piece, Sighting
from companion.referee.sheet import Doubt, Fault, Sheet, Turn
from companion.rules import Game, Score
from companion.rules.internal import finish_of

GUESSED = ("unseen_die", "missed_throw", "unfit")  # with these faults, a turn's points are a guess


class Mark(NamedTuple):
    """A fault that players have not yet answered."""

    line: int
    fault: Fault


@dataclass(frozen=True)
class Ruling:
    """All of it is stored, and the next ruling depends on nothing else but the new evidence."""

    evidence: tuple[Piece, ...]
    sheet: Sheet
    doubt: Doubt | None = None
    settled: int = 0  # so many pieces have lines that only a player's correction can change

    @cached_property
    def pieces(self) -> dict[int, Piece]:
        """By id."""
        return {piece.id: piece for piece in self.evidence}

    @cached_property
    def marks(self) -> tuple[Mark, ...]:
        """In the order of the sheet."""
        return tuple(mark for mark in self._faults() if not self._is_answered(mark))

    @cached_property
    def guessed_turns(self) -> tuple[Turn, ...]:
        """The turns whose points rest on a stand-in or do not fit, and those that rolled such points on."""
        turns: dict[int, Turn] = {}
        for mark in self.marks:
            if mark.fault in GUESSED:
                turns |= {turn.start: turn for turn in self._resting_on(mark.line)}
        return tuple(turns.values())

    @property
    def guess_behind_the_win(self) -> Turn | None:
        """If the game is over only by a guess: the first turn that must be answered before anyone has won."""
        game = self.sheet.game
        if game.winner is None:
            return None
        totals_decide = game.ended_early or finish_of(game.rules) not in ("first", "exact")
        for turn in self.guessed_turns:
            helped_the_winner = turn.player == game.winner and (turn.points > 0 or turn.ending == "win")
            if helped_the_winner or totals_decide:
                return turn
        return None

    @property
    def winner(self) -> int | None:
        """The game's winner, unless that rests on a guess."""
        return None if self.guess_behind_the_win else self.sheet.game.winner

    @property
    def counted_game(self) -> Game:
        """The game now or, while its win rests on a guess, just before the move that would end it."""
        if self.guess_behind_the_win is None:
            return self.sheet.game
        return next(game for game in reversed(self.sheet.games) if game.winner is None)

    def has_stated_score(self, turn: Turn) -> bool:
        """Whether players said what the turn scored, so that its points do not rest on its throws."""
        lines = self.sheet.lines[turn.start : turn.stop]
        if any(line.fault == "unfit" for line in lines):
            return False
        return any(line.piece in self._scored_pieces for line in lines if not line.inferred)

    @cached_property
    def _scored_pieces(self) -> set[int]:
        """Each tap of a score, and the last throw before one that was made in the middle of a turn.

        A score of nothing after a bust has no line of its own, so it is known by that throw.
        """
        scored: set[int] = set()
        last_throw = 0
        for piece in self.evidence:
            if isinstance(piece, Sighting):
                last_throw = last_throw if piece.is_throw is False else piece.id
            elif isinstance(piece.move, Score):
                scored.add(piece.id)
                if piece.begins_turn is False:
                    scored.add(last_throw)
        return scored

    def _faults(self) -> Iterator[Mark]:
        doubted = {piece.id for piece in self.evidence if isinstance(piece, Sighting) and piece.doubted}
        for index, line in enumerate(self.sheet.lines):
            if line.fault == "after_the_end":
                continue
            if line.fault:
                yield Mark(index, line.fault)
            elif line.piece in doubted and line.dice and not line.inferred:
                yield Mark(index, "doubted")

    def _is_answered(self, mark: Mark) -> bool:
        if mark.fault in ("no_bank", "small_bank", "unread_throw", "out_of_turn"):
            return False  # these are about what came before the throw, which its own turn's score leaves open
        if self.sheet.games[mark.line].winner is not None:
            return True
        return self.has_stated_score(self.sheet.turn_at(mark.line))

    def _resting_on(self, index: int) -> Iterator[Turn]:
        """The turn of line `index` and the chain of roll-ons after it, as far as no score was stated."""
        turns = (turn for turn in self.sheet.turns(self.sheet.turn_start(index)) if turn.thrown)
        for count, turn in enumerate(turns):
            if self.has_stated_score(turn) or (count > 0 and not turn.rolled_on):
                return
            yield turn
