"""What stays the same through one film, and the words by which it is chosen."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any, Literal

from numpy.typing import NDArray

Array = NDArray[Any]

# How the dice are thrown: from a hand, poured from a cup, under a slammed cup, down a tower, or just let go.
Throw = Literal["hand", "pour", "slam", "tower", "drop"]
Surface = Literal["tray", "wood", "dark-wood", "flowers", "spots", "checks", "mat"]
View = Literal["above", "low", "propped"]
Camera = Literal["clean", "phone", "webcam", "evening", "room"]

# What a player does with the dice that are kept.
Habit = Literal[
    "slide",  # pushes each to the near edge
    "lift",  # lifts each out over the edge
    "leave",  # leaves them where they fell
    "rest-first",  # picks up the others, and then slides them
    "sort",  # nudges another die first, and thinks better of it
    "away",  # takes them out of the picture
    "herd",  # pushes them to the edge all at once
    "set-back",  # picks them up and sets them down together
    "nudge",  # pushes each only a little way
    "corner",  # lifts them to one corner, wherever the player sits
]

Extra = Literal[
    "push",  # the dice are pushed over to the next player
    "carry",  # or picked up and set down there
    "line-up",  # or set down there briskly, in a row, as the hand opens
    "sweep",  # dice are swept together before they are picked up
    "tidy",  # a throw is drawn together, to see it better
    "linger",  # the throwing hand stays in view
    "dither",  # a hand hovers while its owner thinks
    "onlooker",  # another player points at the dice
    "hasty",
    "slow",
    "two-hands",  # the other hand helps to gather the dice
    "side-by-side",  # the players sit along one side of the table
    "resting-hand",
    "mug",
    "spare-dice",
    "two-lights",  # a warm lamp and a bluish window, each with its shadows
]

SKIN_TONES = {
    "pale": (0.92, 0.74, 0.65),
    "tan": (0.76, 0.55, 0.42),
    "brown": (0.52, 0.35, 0.24),
    "dark": (0.30, 0.20, 0.15),
}


@dataclass(frozen=True)
class Setup:
    """All that is not given here, such as the colours and the seats, is drawn from the seed."""

    seed: int
    throw: Throw = "hand"
    surface: Surface = "tray"
    view: View = "above"
    camera: Camera = "clean"
    habits: tuple[Habit, ...] = ("slide", "lift", "leave")  # one for each player
    extras: Collection[Extra] = ()
    throws: int = 20
    size: tuple[int, int] = (512, 384)
    rate: int = 15  # frames a second

    @property
    def name(self) -> str:
        return f"{self.throw}-{self.surface}-{self.seed}"
