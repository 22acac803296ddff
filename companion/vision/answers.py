"""What the camera answers to the page, and how it refuses. Plain data: importing it loads no OpenCV."""

from typing_extensions import TypedDict

from companion.vision.results import CameraState

Corners = list[tuple[float, float]]  # of an outline, in shares of the frame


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
    state: CameraState
    problem: str
    dice: list[MarkedDie]
