"""The one definition of each house rule's choices, for checking rules and for the setup page."""

from dataclasses import dataclass
from typing import Literal

MAX_POINTS = 1_000_000
STEP = 50


@dataclass(frozen=True)
class Option:
    key: str
    section: str  # of the setup page
    kind: Literal["choice", "points", "count", "switch", "multiples", "flat", "word"]
    choices: tuple[object, ...] = ()  # the only values of the kind "choice"; for other kinds, the usual ones
    dice: tuple[int, ...] = ()  # an example to show on the page
    limits: tuple[int, int, int] = (0, MAX_POINTS, STEP)  # of each number: the least, the most and the step


OPTIONS = (
    Option("target", "winning", "points", (5000, 10000, 15000), limits=(STEP, MAX_POINTS, STEP)),
    Option("finish", "winning", "choice", ("first", "race", "round", "exact")),
    Option("must_beat", "winning", "switch"),
    Option("rounds", "winning", "count", (0, 5, 10), limits=(0, 100, 1)),
    Option("winning_kind", "winning", "choice", (0, 5, 6), (6, 6, 6, 6, 6)),
    Option("opening", "banking", "points", (0, 500, 750, 1000)),
    Option("turn_minimum", "banking", "points", (0, 300, 350)),
    Option("roll_on", "banking", "switch"),
    Option("hot_dice_must_roll", "banking", "switch"),
    Option("three_ones", "alike", "points", (300, 1000), (1, 1, 1)),
    Option("of_a_kind", "alike", "multiples", ((), (2, 4, 8), (2, 3, 4), (3, 4, 8)), (4,) * 4, (0, 100, 1)),
    Option("of_a_kind_flat", "alike", "flat", ((), (1000, 2000, 3000)), (2, 2, 2, 2)),
    Option("of_a_kind_add", "alike", "points", (0, 500, 1000), (3, 3, 3, 3)),
    Option("add_to_alike", "alike", "switch"),
    Option("straight", "straights", "points", (0, 1000, 1500), (1, 2, 3, 4, 5, 6)),
    Option("high_straight", "straights", "points", (0, 500, 750, 1250), (1, 2, 3, 4, 5)),
    Option("low_straight", "straights", "points", (0, 500, 750, 1250), (2, 3, 4, 5, 6)),
    Option("three_pairs", "pairs", "points", (0, 500, 750, 800, 1500), (2, 2, 3, 3, 6, 6)),
    Option("three_pairs_rise", "pairs", "switch"),
    Option("full_house", "pairs", "points", (0, 250, 500), (3, 3, 3, 2, 2)),
    Option("four_and_pair", "pairs", "points", (0, 1500), (3, 3, 3, 3, 6, 6)),
    Option("two_triples", "pairs", "points", (0, 2500), (2, 2, 2, 4, 4, 4)),
    Option("three_busts", "busts", "points", (0, 500, 1000)),
    Option("blank_throw", "busts", "points", (0, 500), (2, 2, 3, 4, 6, 6)),
    Option("blank_penalty", "busts", "points", (0, 500, 1000)),
    Option("below_zero", "busts", "switch"),
    Option("bust_word", "busts", "word", ("Bust", "Zilch", "Farkle")),
    Option("dice", "dice", "choice", (5, 6, 10)),
    Option("odd_die", "dice", "switch"),
)
