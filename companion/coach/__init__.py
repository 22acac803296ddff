"""Chances and best play for any house rules, and the computer players' choices. Not public.

- `Coach` serves a running table: an `Assessment` of the choices, the `Chances` of winning, a game's
  `Mistake`s, and a computer's next move. These are figures, which the table puts into words.
- A computer's `Decision` is a keep, a bank or a `Throw`. `rule_of_thumb` makes one with no coach at hand.
- `turn_figures`, `first_player_wins` and `why_inexact` give the table of `companion odds`.

docs/coach.md explains the method and its words, and gives the order in which to read the modules.
"""

from companion.coach.choices import Assessment, Choice
from companion.coach.coach import Chances, Coach
from companion.coach.computer import Decision, Throw, rule_of_thumb
from companion.coach.duel import why_inexact
from companion.coach.plan import Basis
from companion.coach.review import Mistake
from companion.coach.strategy import ByDice, TurnFigures, first_player_wins, turn_figures
from companion.coach.sweep import Unsolvable
