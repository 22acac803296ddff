"""Odds and best play for any house rules, and the computer players' choices. Not public.

- `Coach` serves a running table: advice, chances of winning, the review, and a computer's next move.
- `Strength` says how well a computer plays, and `Throw` is its move when it wants dice.
- `turn_figures` and `duel_figures` give the table of `companion odds`; the second may raise `Unsolvable`.
"""

from companion.coach.coach import Coach
from companion.coach.computer import Strength, Throw
from companion.coach.strategy import duel_figures, turn_figures
from companion.coach.sweep import Unsolvable

__all__ = ["Coach", "Strength", "Throw", "Unsolvable", "duel_figures", "turn_figures"]
