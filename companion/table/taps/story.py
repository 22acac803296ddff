"""What a button says of how a throw came about, as the page sends it back."""

from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, ConfigDict

from companion.rules import Bank, Game, Keep, Move, Skip
from companion.rules.internal import in_turn
from companion.table.taps.base import Face


class KeptDice(BaseModel):
    dice: list[Face]
    odd: Face | None = None


class Story(BaseModel):
    """Such as "A kept 1 5 and banked; B began a new turn"."""

    model_config = ConfigDict(extra="forbid")

    keep: KeptDice | None = None  # from the throw before
    ending: Literal["bank", "nothing"] | None = None  # of the turn before
    player: int  # who threw
    begins_turn: bool

    @classmethod
    def of(cls, moves: Sequence[Move], game: Game) -> "Story":
        """`moves` came since the throw before, and led to `game`, in which the thrower is to throw."""
        story = cls(player=game.player, begins_turn=not in_turn(game))
        for move in moves:
            if isinstance(move, Keep):
                story.keep = KeptDice(dice=sorted(move.dice), odd=move.odd)
            elif isinstance(move, Bank):
                story.ending = "bank"
            elif isinstance(move, Skip):
                story.ending = "nothing"
        return story
