"""A die as it was read, and the camera's status. Plain data: importing it loads no OpenCV."""

from dataclasses import dataclass, field
from typing import Literal

Activity = Literal["waiting", "moving", "hand", "read"]
CameraState = Literal[Activity, "paused", "lost", "none"]
CameraAdvice = Literal["dark", "glare", "no_dice", "small", "blurred", "low"]


@dataclass(frozen=True)
class Die:
    """One top face. `x`, `y` and `edge` are in the picture's own pixels."""

    value: int
    sure: bool
    x: float
    y: float
    edge: float
    runner_up: int = 0  # the next most plausible reading; 0 is "not a die"
    colour: tuple[float, float, float] = (0.0, 0.0, 0.0)  # of the body, CIE Lab
    crop: bytes = field(default=b"", repr=False)  # JPEG; shown beside a correction, and taught from
    slant: complex = 0  # the face's normal as the camera sees it, across + down j; 0 faces the lens
    slant_error: float = 1.0  # how far off that is likely to be
    cocked: bool = False  # it leans on something, and so is never sure
    pips: tuple[float, ...] = (1 / 6,) * 6  # the classifier's odds of 1 to 6, before any lessons
    is_die: float = 1.0  # the odds that it is one

    @property
    def faces(self) -> tuple[float, ...]:
        """The odds of 1 to 6, given that it is a die: 0.97 or more for a sure face, else 0.9 at most."""
        least, most = (0.97, 0.999) if self.sure else (0.5, 0.6 if self.cocked else 0.9)
        best = min(most, max(least, self.pips[self.value - 1]))
        rivals = [
            (face != self.value) * (odds + 0.002 + 0.02 * (face == self.runner_up))
            for face, odds in enumerate(self.pips, 1)
        ]
        return tuple((1 - best) * odds / sum(rivals) if odds else best for odds in rivals)


@dataclass(frozen=True)
class CameraStatus:
    state: CameraState
    name: str = ""  # fit to show: never holds a password
    demo: bool = False
    problem: str = ""  # why it is lost, in players' words
