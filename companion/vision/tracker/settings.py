"""The tracker's settings. Lengths are in die edges and times in seconds of the source's clock.

A record of clues holds either what was measured or, by default, each clue's weight in log odds.
"""

from typing import NamedTuple


class ThrowClues(NamedTuple):
    """That dice were thrown, and not slid or set down. Dice that arrive together are a company."""

    always: float = -0.6
    rolled: float = 3.2  # the share of them that were seen to roll
    clear: float = 1.9  # how far from any arm one of them stopped
    single: float = -3.8  # they are few
    room: float = 2.8  # how far they lie from one another
    packed: float = -2.5  # they lie side by side, as out of a fist
    stayed: float = 4.0  # they came to rest, and were not only read in passing
    joins: float = -1.9  # the latest throw lies whole, and these are none that went missing
    known_faces: float = -2.2  # each shows a face that some missing die had
    same_faces: float = -1.5  # die for die, which a throw would seldom do
    moved: float = -5.9  # and those went only just before
    uncovered: float = -4.7  # they came out from under something, which the rest describe
    brief: float = 4.6  # it was over them only for a moment, as a hand is that lets go
    withdrew: float = 2.3  # it had drawn back since dice were last picked up, as if to shake them
    pause: float = 4.9  # it held still over the place
    slam: float = 4.6  # and did so at a table where that is the way of throwing
    cups: float = -2.7  # this table's recent throws came out like that


class MoveClues(NamedTuple):
    """That a die of a throw is a missing one, knocked or slid, and not that the missing one was picked up."""

    always: float = 0.5
    far: float = -1.6  # from the old place to the new
    alike: float = 6.1  # it has the same face, and lies near
    onward: float = 1.4  # it went the way that the throw rolled
    rolling: float = -6.1  # for how long something rolled at the new place
    took: float = -5.0  # from losing the one until the other stopped
    speed: float = -1.1
    left_early: float = -3.9  # it was lost this long before the first die stopped
    hidden: float = 3.2  # its old place was not seen bare before the throw
    gone: float = 3.6  # but has been since
    doubtful: float = -7.3  # it may have been no die


class LyingClues(NamedTuple):
    """That a die of a throw had lain there unread, or hidden."""

    always: float = -8.3
    apart: float = 3.8  # it did not roll, and lies far from the rest
    beside_a_cup: float = 4.3  # which came from under a cup
    stopped_early: float = 6.2
    covered_early: float = 4.2  # an arm was over its place well before the rest came


class TrackerSettings(NamedTuple):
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
    cup: float = 5.0  # the width of one
    unexplained: float = 0.15  # the most odds for dice that turn up with no rolling and no arm
    worth_telling: float = 0.04  # the least odds of a throw that make an observation

    # The weights, as printed by `python -m models.training.fit_tracker`
    throw: ThrowClues = ThrowClues()
    move: MoveClues = MoveClues()
    lying: LyingClues = LyingClues()


SETTINGS = TrackerSettings()
