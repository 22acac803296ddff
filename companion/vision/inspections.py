"""What the camera tells the table about its own picture. Plain data: importing it loads no OpenCV."""

import base64
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from typing_extensions import TypedDict

from companion.vision.observations import Observation

FaceFlaw = Literal["dark", "small", "blurred", "low"]  # what makes a die's face hard to read
Cause = Literal[FaceFlaw, "crowded", "edge"]  # what may keep the camera from following a game
Border = Literal["top", "right", "bottom", "left"]

SURE = 0.93  # a die or its face with a lower probability than this is a guess


@dataclass(frozen=True)
class TrayPicture:
    """The tray as it lay."""

    jpeg: bytes = field(repr=False)
    width: int  # of the frame, in pixels; the JPEG may be smaller
    height: int


@dataclass(frozen=True)
class Inspection:
    """The picture as it was at one throw. A cause that is seen in it need not have done any harm."""

    causes: tuple[Cause, ...] = ()  # the most pressing first
    borders: tuple[Border, ...] = ()  # of the picture, at which thrown dice lie
    doubtful: bool = False  # much of the throw is a guess
    picture: TrayPicture | None = None


class PicturedDie(TypedDict):
    key: int  # its track
    value: int
    sure: bool
    thrown: bool  # else it was lying there already
    x: float  # in the frame's pixels
    y: float


class PictureView(TypedDict):
    """A tray picture with its readings, for the page to draw."""

    image: str  # a data: address
    frame_width: int
    frame_height: int
    edge: float  # of a die
    dice: list[PicturedDie]


def picture_view(picture: TrayPicture, observation: Observation, stated: Mapping[int, int]) -> PictureView:
    """`stated` has the faces that players gave, by track. A die with 0 there is left out."""
    dice = [
        PicturedDie(
            key=die.track,
            value=stated.get(die.track, die.face),
            sure=die.track in stated or bool(die.confidence > SURE),
            thrown=die.track in stated or bool(die.thrown > 0.5),
            x=round(float(die.place[0] * observation.edge), 1),
            y=round(float(die.place[1] * observation.edge), 1),
        )
        for die in observation.dice
        if stated.get(die.track) != 0
    ]
    return {
        "image": data_address(picture.jpeg),
        "frame_width": picture.width,
        "frame_height": picture.height,
        "edge": float(observation.edge),
        "dice": dice,
    }


def data_address(jpeg: bytes) -> str:
    return f"data:image/jpeg;base64,{base64.b64encode(jpeg).decode()}"
