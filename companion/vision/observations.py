"""What the tracker hands to the referee: probabilities, not verdicts.

It is plain data, so importing it loads no OpenCV. Every probability is judged from the pictures alone.
A side is in degrees clockwise from the top of the picture, as seen from its middle.
"""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class ObservedDie:
    """One die in view."""

    track: int  # stays the same while it lies where it is, through revisions and later observations
    face_probabilities: tuple[float, ...]  # of 1 to 6, given that it is a die
    is_die: float = 1.0  # the probability that it is one
    thrown: float = 1.0  # that it is newly thrown, and not left lying, slid, set down or knocked
    cocked: float = 0.0  # that it leans on something
    earlier: int | None = None  # if it was not thrown: the track that it probably had in the last observation
    place: tuple[float, float] = (0.0, 0.0)  # in die edges from the picture's top left corner
    colour: tuple[float, float, float] | None = None  # of the body, CIE Lab
    crop: bytes = field(default=b"", repr=False)  # JPEG; shown beside a correction, and taught from

    @property
    def face(self) -> int:
        """The likeliest."""
        return self.face_probabilities.index(max(self.face_probabilities)) + 1

    @property
    def confidence(self) -> float:
        """The probability of that face, or that this is a die at all if that is lower."""
        return min(max(self.face_probabilities), self.is_die)


@dataclass(frozen=True)
class Observation:
    """Dice have come to rest, and some of them may have been thrown."""

    id: int  # never used twice in one process
    at: float  # seconds on the source's clock
    dice: tuple[ObservedDie, ...]  # all that are in view
    revision: int = 0  # a later one replaces an earlier one of the same id: a die landed late, or tipped
    grabs: tuple[tuple[int, ...], ...] = ()  # tracks of the last observation that have gone, as they went
    came_from: float | None = None  # the side from which the dice rolled in
    picked_from: float | None = None  # the side of the arm that last picked dice up
    thrown_from: float | None = None  # the side of the arm that threw them
    missed: float = 0.0  # the probability that dice were thrown, and not read, since the last observation
    asked_for: bool = False  # by a player, with "Read the tray now" or a photo
    photo: bool = False  # a single picture: it has no tracks through time, and `thrown` says nothing
    edge: float = 0.0  # the pixels in one die edge, which is the unit of each die's `place`


@dataclass(frozen=True)
class PickUp:
    """One grab: an arm has taken up dice of the latest observation, and their places have been seen bare."""

    observation: int  # the id of that observation
    at: float  # seconds on the source's clock
    tracks: tuple[int, ...]  # as they are in that observation
    side: float | None  # of the arm, if that could be told


@dataclass(frozen=True)
class Health:
    """How well the tracker sees just now. The defaults say that all is well."""

    unread_throws: int = 0  # times that dice rolled and nothing was read, since the last throw that was read
    dice_at_edge: int = 0  # dice of the latest throw that lie within a die's width of the picture's edge
    unexplained: float = 0.0  # the share of recent arrivals of dice that neither rolled nor came by hand
