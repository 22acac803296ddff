"""From evidence to the likeliest account of the game, and what to ask. Pure: no clock, file or sentence.

`docs/referee.md` explains the model.
"""

from companion.referee.costs import HINDSIGHT
from companion.referee.evidence import NOT_THROWN, Hold, Piece, SeenDie, Sighting, Tap, TurnScore
from companion.referee.repairs import repaired
from companion.referee.search import Ruling, Search
from companion.referee.sheet import MISFITS, Doubt, Fault, Line, LineDie, Sheet, Turn, common_start, points_rolled_on
from companion.referee.ways import (
    Way,
    at_stake,
    bank_refusal,
    banks,
    best_keep,
    counts_expected,
    keep_move,
    turn_end,
    ways,
)
