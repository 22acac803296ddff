"""The one definition of each house rule's choices, for checking rules and for the setup page."""

from dataclasses import dataclass
from typing import Literal

from companion.text import Text

MAX_POINTS = 1_000_000
STEP = 50

Kind = Literal["choice", "points", "count", "switch", "multiples", "flat", "word"]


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
    limits: tuple[int, int, int] = (0, MAX_POINTS, STEP)  # of each number: the least, the most and the step

    def __post_init__(self) -> None:
        """The words are written plainly below, and made translatable here."""
        for name in "section", "title", "about":
            object.__setattr__(self, name, Text(getattr(self, name)))
        if self.kind != "word":  # a word for a bust is the rule's value
            choices = tuple(
                (v, label if isinstance(label, Text) else Text(label)) for v, label in self.choices
            )
            object.__setattr__(self, "choices", choices)


def _points(*values: int, off: str = "Off") -> tuple[tuple[object, str], ...]:
    return tuple((value, Text("{value:,}", value=value) if value else off) for value in values)


# fmt: off
OPTIONS: tuple[Option, ...] = (
    Option("target", "Winning", "points", "Play to", "The total that ends the game.",
           _points(5000, 10000, 15000), limits=(STEP, MAX_POINTS, STEP)),
    Option("finish", "Winning", "choice", "Finish", "What happens when someone gets there.",
           (("first", "First there wins"), ("race", "Everyone else gets a last turn"),
            ("round", "The round is played out"), ("exact", "Land on it exactly"))),
    Option("must_beat", "Winning", "switch", "A last turn must take the lead",
           "When everyone else gets a last turn, they may bank only a total that beats the highest."),
    Option("rounds", "Winning", "count", "Fixed rounds",
           "Everyone has so many turns, and the highest total wins. There is no total to play to.",
           _points(0, 5, 10), limits=(0, 100, 1)),
    Option("winning_kind", "Winning", "choice", "Instant win", "So many alike in one throw win the game.",
           ((0, "Off"), (5, "Five alike"), (6, "Six alike")), (6, 6, 6, 6, 6)),
    Option("opening", "Banking", "points", "Going down", "The least that a player's first bank may be.",
           _points(0, 500, 750, 1000, off="Any")),
    Option("turn_minimum", "Banking", "points", "Least for a turn", "The least that any turn may bank.",
           _points(0, 300, 350, off="Any")),
    Option("roll_on", "Banking", "switch", "Rolling on",
           "The next player may throw the dice you left, starting from the points you banked."),
    Option("hot_dice_must_roll", "Banking", "switch", "Hot dice must be thrown",
           "Once every die is kept you may not bank, but throw them all again."),
    Option("three_ones", "Dice alike", "points", "Three 1s", "Other triples are 100 times their face.",
           _points(300, 1000), (1, 1, 1)),
    Option("of_a_kind", "Dice alike", "multiples", "Four, five and six alike, multiplied",
           "So many times their triple.",
           (((), "Off"), ((2, 4, 8), "Doubling: 2×, 4×, 8×"), ((2, 3, 4), "2×, 3×, 4×"),
            ((3, 4, 8), "3×, 4×, 8×")), (4, 4, 4, 4), limits=(0, 100, 1)),
    Option("of_a_kind_flat", "Dice alike", "flat", "Four, five and six alike, fixed",
           "The same points for any face. With several of these rules on, the highest counts.",
           (((), "Off"), ((1000, 2000, 3000), "1,000, 2,000, 3,000")), (2, 2, 2, 2)),
    Option("of_a_kind_add", "Dice alike", "points", "Four, five and six alike, added",
           "Their triple, and so much more for each further die.", _points(0, 500, 1000), (3, 3, 3, 3)),
    Option("add_to_alike", "Dice alike", "switch", "Adding to a triple",
           "Later dice of the same face join a triple that you kept earlier in the turn."),
    Option("straight", "Straights", "points", "Straight", "One of every face.",
           _points(0, 1000, 1500), (1, 2, 3, 4, 5, 6)),
    Option("high_straight", "Straights", "points", "Straight from 1 to 5", "Five dice in a row.",
           _points(0, 500, 750, 1250), (1, 2, 3, 4, 5)),
    Option("low_straight", "Straights", "points", "Straight from 2 to 6", "Five dice in a row.",
           _points(0, 500, 750, 1250), (2, 3, 4, 5, 6)),
    Option("three_pairs", "Pairs and more", "points", "Three pairs", "Pairs of three different faces.",
           _points(0, 500, 750, 800, 1500), (2, 2, 3, 3, 6, 6)),
    Option("three_pairs_rise", "Pairs and more", "switch", "Three pairs rise",
           "Worth once, twice, then three times as much as they turn up at the table, then once again."),
    Option("full_house", "Pairs and more", "points", "Full house",
           "A triple and a pair: the triple, and so much more.", _points(0, 250, 500), (3, 3, 3, 2, 2)),
    Option("four_and_pair", "Pairs and more", "points", "Four alike and a pair",
           "The pair is of another face.", _points(0, 1500), (3, 3, 3, 3, 6, 6)),
    Option("two_triples", "Pairs and more", "points", "Two triples", "Of different faces.",
           _points(0, 2500), (2, 2, 2, 4, 4, 4)),
    Option("three_busts", "Busts", "points", "Three busts in a row", "Points lost on the third.",
           _points(0, 500, 1000)),
    Option("blank_throw", "Busts", "points", "Nothing with all the dice scores",
           "A throw of all the dice with nothing to keep is no bust: it scores this, and is hot dice.",
           _points(0, 500), (2, 2, 3, 4, 6, 6)),
    Option("blank_penalty", "Busts", "points", "Nothing with all the dice costs",
           "Points lost when a throw of all the dice is a bust.", _points(0, 500, 1000)),
    Option("below_zero", "Busts", "switch", "Totals below 0", "Lost points may take a total under 0."),
    Option("bust_word", "Busts", "word", "Word for a bust", "What you call a throw that scores nothing.",
           (("Bust", Text("Bust")), ("Zilch", "Zilch"), ("Farkle", "Farkle"))),
    Option("dice", "The dice", "choice", "Dice", "How many dice a turn starts with.",
           ((5, "Five"), (6, "Six"), (10, "Ten"))),
    Option("odd_die", "The dice", "switch", "Odd die",
           "One die has another colour and counts as two of its face."),
)
# fmt: on
