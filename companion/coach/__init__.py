"""Odds and best play for any house rules, and the computer players' choices. Not public.

- `Coach` serves a running table: advice, chances of winning, the review, and a computer's next move.
- A computer's `Decision` is a keep, a bank or a `Throw`. `rule_of_thumb` makes one with no coach at hand.
- `turn_figures` and `duel_figures` give the table of `companion odds`; the second may raise `Unsolvable`.
"""

from companion.coach.coach import Coach
from companion.coach.computer import Decision, Throw, rule_of_thumb
from companion.coach.shapes import Advice, Chances
from companion.coach.strategy import duel_figures, turn_figures
from companion.coach.sweep import Unsolvable

__all__ = [
    "Advice",
    "Chances",
    "Coach",
    "Decision",
    "Throw",
    "Unsolvable",
    "duel_figures",
    "rule_of_thumb",
    "turn_figures",
]
