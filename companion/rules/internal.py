"""What the rest of this program may ask of the rules beyond the public library. Not public.

No other package imports a module of `rules` that starts with an underscore. Ask here rather than read
`rules.finish` or `rules.target`, which do not apply in a game of fixed rounds.
"""

# ruff: noqa: F401
# mypy: implicit-reexport

from companion.rules._checks import (
    MAX_DICE,
    MAX_NAME,
    checked_dice,
    checked_name,
    checked_score,
    checked_word,
    near_miss,
    shown,
)
from companion.rules._file import (
    MAX_BYTES,
    MAX_MOVES,
    Strength,
    opened,
    played,
    written,
)
from companion.rules._game import (
    MAX_PLAYERS,
    Ending,
    least_to_bank,
    must_take_lead,
    next_round,
    rest_of_round,
    seats_from,
    still_to_play,
    with_names,
)
from companion.rules._house import (
    blank_cost,
    counts_alike,
    finish_of,
    least_points,
    most_alike,
    most_dice_left,
    preset_name,
)
from companion.rules._move_json import move_from_dict, move_to_dict
from companion.rules._moves import TAKES_NO_TURN
from companion.rules._options import OPTIONS, STEP, Option
from companion.rules._play import turn_of
from companion.rules._position import (
    bust_penalty,
    dice_left,
    dice_next,
    end_refusal,
    ending,
    has_hot_dice,
    in_turn,
    lands,
    last_round_was_called,
    name_of,
    needs_exactly,
    overshoots,
    placings,
    rolled_on,
    third_bust_is_next,
)
from companion.rules._scoring import (
    FACES,
    Alike,
    alike_after,
    alike_points,
    ever_counts,
    joining_points,
    keeps_of,
    shows_three_pairs,
    three_pairs_points,
    wins_outright,
)
from companion.rules._seating import check_seated
from companion.rules._standing import Standing, standing
