"""The tracker's settings. Lengths are in die edges and times in seconds of the source's clock."""

from dataclasses import dataclass
from typing import NamedTuple


class Clues(NamedTuple):
    """What tells a throw from dice that were slid or set down. Dice that arrive together are a company."""

    always: float
    rolled: float  # the share of them that were seen to roll
    any_rolled: float
    clear: float  # how far from any arm one of them stopped
    spread: float  # a hand cannot set dice down far apart at once
    same_faces: float  # all show the faces of dice that went missing
    moved: float  # and those went only just before
    just_taken: float  # dice were picked up only just before
    joins: float  # the latest throw lies whole, and these are none that went missing
    uncovered: float  # they came out from under something, which the rest describe
    strangers: float  # some show a face that no missing die had, and they are few
    brief: float  # it was over them only for a moment, as a hand is that lets go
    withdrew: float  # it had drawn back since dice were last picked up, as if to shake them
    pause: float  # it held still over the place
    slam: float  # and did so at a table where that is the way of throwing
    cups: float  # this table's recent throws came out like that


# As printed by `python -m models.training.fit_tracker`.
_WEIGHTS = Clues(
    always=-1.1,
    rolled=2.5,
    any_rolled=-1.0,
    clear=3.6,
    spread=5.7,
    same_faces=-2.1,
    moved=-8.0,
    just_taken=0.1,
    joins=-1.8,
    uncovered=-4.5,
    strangers=1.1,
    brief=3.4,
    withdrew=2.3,
    pause=4.0,
    slam=4.6,
    cups=-3.0,
)


@dataclass(frozen=True)
class TrackerSettings:
    # Looking
    glance: float = 0.045  # the least time between frames that are looked at; doubled while all is still
    between_readings: float = 0.09
    busy_readings: float = 0.6  # between readings while an arm moves and nothing new lies still
    alike: float = 0.8  # the correlation at which a die still looks as it was read
    furniture: float = 2.5  # whatever lies still for this long, and is no die, becomes part of the table

    # Arms
    fingers: float = 4.0  # die faces: the least area of an arm that crosses the picture's border
    hand: float = 12.0  # die faces: an arm is this large at some time
    palm: float = 3.0  # the least width of a hand that seems cut off from the border, as by a dark sleeve
    arm_length: float = 0.8  # pictures' widths from the border to the player

    # Tracks
    same_place: float = 0.35  # a find this near to a track may be its die
    creep: float = 0.15  # a die that has come this far is not at rest yet
    least_rest: float = 0.12  # a die that lay for less was read in passing
    gone: float = 0.2  # a die that is missing for this long, with no arm over it, has left

    # Throws
    quiet: float = 0.24  # nothing has rolled for this long when a throw is reported
    patience: float = 0.6  # the wait for an arm that may be hiding more dice; thrice that if something rolls
    together: float = 0.45  # dice that stop within this of one another are a company
    late: float = 4.0  # dice that land within this, with none picked up, revise the throw
    quickest: float = 0.6  # no die is picked up and thrown in less; one that seems to be was knocked
    knock: float = 1.0  # how far a knocked die usually goes
    cup: float = 5.0  # the width of one
    unexplained: float = 0.15  # the most odds for dice that turn up with no rolling and no arm
    worth_telling: float = 0.04  # the least odds of a throw that make an observation

    weights: Clues = _WEIGHTS


SETTINGS = TrackerSettings()
