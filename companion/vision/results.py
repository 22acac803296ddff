"""A die as it was read, and the camera's status. Plain data: importing it loads no OpenCV."""

from dataclasses import dataclass, field
from typing import Literal

Activity = Literal["waiting", "moving", "hand", "read"]
CameraState = Literal["watching", "paused", "lost", "none"]
CheckState = Literal["unchecked", "running", "passed", "moved"]  # of the camera check
Household = Literal["phone", "webcam", "computer", "none"]  # what players said that they have for a camera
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
    pips: tuple[float, ...] = (1 / 6,) * 6  # the classifier's probabilities of 1 to 6, before any lessons
    is_die: float = 1.0  # the probability that it is one

    @property
    def face_probabilities(self) -> tuple[float, ...]:
        """Of 1 to 6, given that it is a die: 0.97 or more for a sure face, and else 0.9 at most."""
        if self.sure:
            least, most = 0.97, 0.999
        elif self.cocked:
            least, most = 0.5, 0.6
        else:
            least, most = 0.5, 0.9
        best = min(most, max(least, self.pips[self.value - 1]))
        # The other faces share the rest as the classifier ranks them. None is ruled out.
        weights = {face: self.pips[face - 1] + 0.002 for face in range(1, 7) if face != self.value}
        if self.runner_up in weights:
            weights[self.runner_up] += 0.02
        total = sum(weights.values())
        return tuple(
            best if face == self.value else (1 - best) * weights[face] / total for face in range(1, 7)
        )

    faces = face_probabilities


@dataclass(frozen=True)
class CameraStatus:
    state: CameraState
    name: str = ""  # fit to show: never holds a password
    demo: bool = False
    problem: str = ""  # why it is lost, in players' words
    check: CheckState = "unchecked"
    household: Household | None = None
    in_browser: bool = False  # a browser sends its pictures, on a phone or on this computer
