"""What the camera answers to the page, and how it refuses. Plain data: importing it loads no OpenCV."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from companion.vision.inspections import Border, Cause, PictureView
from companion.vision.results import Activity, CameraState

_Share = Annotated[float, Field(ge=0, le=1)]
Corners = Annotated[list[tuple[_Share, _Share]], Field(min_length=3, max_length=64)]  # in shares of the frame
QuarterTurns = Annotated[int, Field(ge=0, le=3)]  # anticlockwise, that stand a picture upright
CheckStep = Literal["empty", "throw", "confirm", "teach", "done", "stopped"]
Verdict = Literal["passed", Cause, "no_dice", "unclear"]
Missing = Literal["outside", "logo", "in_view"]  # a die that was not found lies outside the picture, or in it


class CameraError(Exception):
    """Why a request cannot be met, in one line."""


class CameraInUse(CameraError):
    """Another camera has the table."""


class TooManyFrames(CameraError):
    pass


class _Placing(TypedDict):
    tray: Corners | None
    kept: Corners | None
    advice: list[str]


class CameraView(_Placing):
    devices: list[str]
    lessons: dict[int, int]  # how many of each face


class MarkedDie(TypedDict):
    value: int
    sure: bool
    x: float  # these three in shares of the frame
    y: float
    edge: float


class PhoneView(_Placing):
    state: Activity | CameraState
    problem: str
    dice: list[MarkedDie]


class CheckView(TypedDict):
    step: CheckStep
    confirmed: int  # throws so far
    throws: int  # that the check takes
    still_sees: int  # dice on the table that was said to be empty
    picture: PictureView | None  # of the throw to confirm
    strange_face: int | None  # the face to teach, if it is known which
    verdict: Verdict | None
    advice: str | None  # the one thing to change
    borders: list[Border]  # of the picture, at which dice lay


class CameraFacts(TypedDict):
    """For a problem report. It never holds a password."""

    name: str
    state: CameraState
    problem: str
    check: str
    size: tuple[int, int] | None
    quarter_turns: QuarterTurns
    tray: Corners | None
    kept: Corners | None
    advice: list[str]  # by code
