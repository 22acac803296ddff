"""The one definition of each house rule's choices, for checking rules and for the setup page."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["choice", "points", "switch", "multiples", "flat", "word"]


@dataclass(frozen=True)
class Option:
    """A house rule in players' words. `choices` binds only the kind "choice"; elsewhere it suggests."""

    key: str
    section: str
    kind: Kind
    title: str
    about: str
    choices: tuple[tuple[object, str], ...] = ()
    dice: tuple[int, ...] = ()


def _points(*values: int, off: str = "Off") -> tuple[tuple[object, str], ...]:
    return tuple((value, f"{value:,}" if value else off) for value in values)


# fmt: off
OPTIONS: tuple[Option, ...] = (
    Option("dice", "The game", "choice", "Dice", "How many dice a turn starts with.",
           ((5, "Five"), (6, "Six"), (10, "Ten"))),
    Option("odd_die", "The game", "switch", "Odd die",
           "One die has another colour and counts as two of its face."),
    Option("bust_word", "The game", "word", "Word for a bust", "What you call a throw that scores nothing.",
           tuple((word, word) for word in ("Bust", "Zilch", "Farkle"))),
    Option("opening", "Banking", "points", "Going down", "The least that a player's first bank may be.",
           _points(0, 500, 750, 1000, off="Any")),
    Option("turn_minimum", "Banking", "points", "Least for a turn", "The least that any turn may bank.",
           _points(0, 350, off="Any")),
    Option("roll_on", "Banking", "switch", "Rolling on",
           "The next player may throw the dice you left, starting from the points you banked."),
    Option("hot_dice_must_roll", "Banking", "switch", "Hot dice must be thrown",
           "Once every die is kept you may not bank, but throw them all again."),
    Option("three_busts", "Banking", "points", "Three busts in a row", "Points lost on the third.",
           _points(0, 500, 1000)),
    Option("three_ones", "Scoring", "points", "Three 1s", "Other triples are 100 times their face.",
           _points(300, 1000), (1, 1, 1)),
    Option("straight", "Scoring", "points", "Straight", "One of every face.",
           _points(0, 1000, 1500), (1, 2, 3, 4, 5, 6)),
    Option("high_straight", "Scoring", "points", "High straight", "1 to 5. A 2 to 6 does not count.",
           _points(0, 1250), (1, 2, 3, 4, 5)),
    Option("of_a_kind", "Scoring", "multiples", "Four, five and six alike, multiplied",
           "So many times their triple.",
           (((), "Off"), ((2, 4, 8), "Doubling: 2×, 4×, 8×"), ((3, 4, 8), "3×, 4×, 8×")), (4, 4, 4, 4)),
    Option("of_a_kind_flat", "Scoring", "flat", "Four, five and six alike, fixed",
           "The same points for any face. With both rules on, the higher counts.",
           (((), "Off"), ((1000, 2000, 3000), "1,000, 2,000, 3,000")), (2, 2, 2, 2)),
    Option("three_pairs", "Scoring", "points", "Three pairs", "Pairs of three different faces.",
           _points(0, 500, 750, 800, 1500), (2, 2, 3, 3, 6, 6)),
    Option("three_pairs_rise", "Scoring", "switch", "Three pairs rise",
           "Worth once, twice, then three times as much as they turn up at the table, then once again."),
    Option("four_and_pair", "Scoring", "points", "Four alike and a pair", "The pair is of another face.",
           _points(0, 1500), (3, 3, 3, 3, 6, 6)),
    Option("two_triples", "Scoring", "points", "Two triples", "Of different faces.",
           _points(0, 2500), (2, 2, 2, 4, 4, 4)),
    Option("target", "Winning", "points", "Play to", "The total that ends the game.",
           _points(5000, 10000, 15000)),
    Option("finish", "Winning", "choice", "Finish", "What happens when someone gets there.",
           (("first", "First there wins"), ("race", "Everyone else gets a last turn"),
            ("exact", "Land on it exactly"))),
    Option("winning_kind", "Winning", "choice", "Instant win", "So many alike in one throw win the game.",
           ((0, "Off"), (5, "Five alike"), (6, "Six alike")), (6, 6, 6, 6, 6)),
)
# fmt: on
