"""From evidence to the likeliest account of the game, and what to ask. Pure: no clock, file or sentence.

`docs/referee.md` explains the model.
"""

from companion.referee.changes import TurnChange, other_turns_changed, points_of
from companion.referee.corrections import corrected
from companion.referee.costs import HINDSIGHT
from companion.referee.evidence import NOT_THROWN, Piece, SeenDie, Sighting, StoredMove, Tap
from companion.referee.following import Follower, after_taps
from companion.referee.next_throws import games_ahead, ways_ahead
from companion.referee.ruling import GUESSED, Mark, Ruling
from companion.referee.sheet import (
    MISFITS,
    Doubt,
    Fault,
    Line,
    LineDie,
    Sheet,
    Turn,
    common_start,
    points_rolled_on,
)
from companion.referee.ways import (
    TurnEnd,
    Way,
    at_stake,
    bank_refusal,
    banks,
    best_keep,
    counts_expected,
    is_legal,
    keep_move,
    turn_end,
    ways,
)
