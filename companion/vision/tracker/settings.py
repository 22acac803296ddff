"""The tracker's settings. Lengths are in die edges and times in seconds of the source's clock."""

from dataclasses import dataclass
from typing import NamedTuple


class Clues(NamedTuple):
    """What is known of how a die came to its place. Its company is the dice that came with it."""

    always: float
    rolled: float
    company_rolled: float
    any_rolled: float
    company: float
    spread: float
    clear: float
    early: float
    moved: float
    same_faces: float
    just_taken: float
    uncovered: float
    withdrew: float
    pause: float
    depth: float
    cups: float
    doubtful: float


_WEIGHTS = Clues(-3, 2, 2, 3, 1, 1, 1, -4, -2, -2, -2, 0, 2, 2, 1, 1, -3)


@dataclass(frozen=True)
class Settings:
    # Looking
    glance: float = 0.045  # the least time between frames that are looked at; doubled while all is still
    between_readings: float = 0.09
    busy_readings: float = 0.6  # between readings while an arm moves and nothing new lies still
    alike: float = 0.8  # the correlation at which a die still looks as it was read
    furniture: float = 2.5  # whatever lies still for this long, and is no die, becomes part of the table

    # Arms
    fingers: float = 4.0  # die faces: the least area of an arm that crosses the picture's border
    palm: float = 3.0  # the least width of a hand that seems cut off from the border, as by a dark sleeve
    arm_length: float = 0.8  # pictures' widths from the border to the player

    # Tracks
    same_place: float = 0.35  # a find this near to a track may be its die
    creep: float = 0.15  # a die that has come this far is not at rest yet
    least_rest: float = 0.12  # a die that lay for less was read in passing
    gone: float = 0.2  # a die that is missing for this long, with no arm over it, has left

    # Throws
    quiet: float = 0.2  # nothing has rolled for this long when a throw is reported
    patience: float = 0.6  # the wait for an arm that may be hiding more dice; thrice that if something rolls
    late: float = 4.0  # dice that land within this, with none picked up, revise the throw
    knock: float = 2.0  # how far a knocked die usually goes
    worth_telling: float = 0.05  # the least odds of a throw that make an observation

    weights: Clues = _WEIGHTS


SETTINGS = Settings()
