"""What the rest of this program may ask of the rules beyond the public library. Not public.

No other package imports a module of `rules` that starts with an underscore. Ask here rather than read
`rules.finish` or `rules.target`, which do not apply in a game of fixed rounds.
"""

from companion.rules._card import CardLine, card, warnings
from companion.rules._checks import (
    MAX_DICE,
    MAX_NAME,
    checked_dice,
    checked_points,
    checked_word,
    near_miss,
    shown,
)
from companion.rules._file import (
    MAX_BYTES,
    MAX_MOVES,
    Strength,
    move_from_dict,
    move_to_dict,
    opened,
    played,
    standing,
    written,
)
from companion.rules._game import (
    MAX_PLAYERS,
    Ending,
    bust_penalty,
    dice_left,
    ending,
    in_turn,
    lands,
    must_take_lead,
    needs_exactly,
    nobody_has_played,
    overshoots,
    placings,
    rest_of_round,
    rolled_on,
    still_to_play,
)
from companion.rules._house import PRESET_WORDS, counts_alike, finish_of, preset_title
from companion.rules._moves import TAKES_NO_TURN
from companion.rules._options import MAX_POINTS, OPTIONS, STEP, Option
from companion.rules._play import count_of_dice, faces, turn_of
from companion.rules._scoring import (
    FACES,
    Alike,
    alike_after,
    joining_points,
    keeps_of,
    shows_three_pairs,
    three_pairs_points,
    wins_outright,
)
from companion.rules._seating import check_seated

__all__ = [
    "FACES",
    "MAX_BYTES",
    "MAX_DICE",
    "MAX_MOVES",
    "MAX_NAME",
    "MAX_PLAYERS",
    "MAX_POINTS",
    "OPTIONS",
    "PRESET_WORDS",
    "STEP",
    "TAKES_NO_TURN",
    "Alike",
    "CardLine",
    "Ending",
    "Option",
    "Strength",
    "alike_after",
    "bust_penalty",
    "card",
    "check_seated",
    "checked_dice",
    "checked_points",
    "checked_word",
    "count_of_dice",
    "counts_alike",
    "dice_left",
    "ending",
    "faces",
    "finish_of",
    "in_turn",
    "joining_points",
    "keeps_of",
    "lands",
    "move_from_dict",
    "move_to_dict",
    "must_take_lead",
    "near_miss",
    "needs_exactly",
    "nobody_has_played",
    "opened",
    "overshoots",
    "placings",
    "played",
    "preset_title",
    "rest_of_round",
    "rolled_on",
    "shown",
    "shows_three_pairs",
    "standing",
    "still_to_play",
    "three_pairs_points",
    "turn_of",
    "warnings",
    "wins_outright",
    "written",
]
