"""The camera's routes, and all that they may ask of it. Each request may raise `CameraError`."""

from collections.abc import Callable
from typing import Annotated, Protocol

from flask import Blueprint, Response
from pydantic import BaseModel, Field, StrictBool, StrictInt
from typing_extensions import TypedDict
from werkzeug.exceptions import BadRequest

from companion.server import bodies
from companion.server.contract import Done, jpeg
from companion.table import Table
from companion.vision.answers import CameraView, Corners, PhoneView
from companion.words import say

_Share = Annotated[float, Field(ge=0, le=1)]
_Outline = Annotated[list[tuple[_Share, _Share]], Field(min_length=3, max_length=64)]
_Sender = Annotated[str, Field(min_length=1, max_length=64)]


class ChoiceBody(BaseModel):
    name: str


class PauseBody(BaseModel):
    paused: StrictBool


class OutlinesBody(BaseModel):
    tray: _Outline | None = None
    kept: _Outline | None = None


class LessonBody(BaseModel):
    value: Annotated[StrictInt, Field(ge=1, le=6)]


class ClaimBody(BaseModel):
    sender: _Sender
    take_over: StrictBool = False


class FrameQuery(BaseModel):
    sender: _Sender
    at: Annotated[float, Field(ge=0, le=1e11)]  # seconds on the phone's clock


class Taught(TypedDict):
    taught: int


class _Play(Protocol):
    def pause(self, paused: bool) -> None: ...
    def read_now(self) -> None: ...
    def read_photo(self, data: bytes) -> None: ...
    def throw_demo(self, free_dice: Callable[[], tuple[int, bool]]) -> None: ...


class _Setup(Protocol):
    def describe(self) -> CameraView: ...
    def preview(self) -> bytes | None: ...
    def choose(self, name: str) -> None: ...
    def outline(self, tray: Corners | None, kept: Corners | None) -> None: ...


class _Teaching(Protocol):
    def teach_tray(self, value: int) -> int: ...
    def forget(self) -> None: ...


class _Phone(Protocol):
    def claim(self, sender: str, take_over: bool) -> None: ...
    def receive(self, sender: str, taken_at: float, jpeg: bytes) -> PhoneView: ...


def camera_routes(table: Table, play: _Play, setup: _Setup, teaching: _Teaching, phone: _Phone) -> Blueprint:
    routes = Blueprint("camera", __name__)

    def in_game() -> _Play:
        if (game := table.game) is None or game.winner is not None:
            raise BadRequest(say("route.no_game"))
        return play

    @routes.get("/_/camera")
    def describe() -> CameraView:
        return setup.describe()

    @routes.get("/_/camera/preview.jpg")
    def preview() -> Response:
        return jpeg(setup.preview())

    @routes.post("/_/camera/choose")
    def choose(body: ChoiceBody) -> Done:
        setup.choose(body.name)
        return {}

    @routes.post("/_/camera/outline")
    def outline(body: OutlinesBody) -> Done:
        setup.outline(body.tray, body.kept)
        return {}

    @routes.post("/_/camera/pause")
    def pause(body: PauseBody) -> Done:
        play.pause(body.paused)
        return {}

    @routes.post("/_/camera/read")
    def read_now() -> Done:
        in_game().read_now()
        return {}

    @routes.post("/_/camera/throw")
    def throw_demo() -> Done:
        in_game().throw_demo(table.free_dice)
        return {}

    @routes.post("/_/camera/photo")
    def photo() -> Done:
        with bodies.ONE_UPLOAD:
            in_game().read_photo(bodies.raw_body(say("upload.photo"), bodies.MAX_PHOTO_BYTES))
        return {}

    @routes.post("/_/camera/teach")
    def teach(body: LessonBody) -> Taught:
        return {"taught": teaching.teach_tray(body.value)}

    @routes.post("/_/camera/forget")
    def forget() -> Done:
        teaching.forget()
        return {}

    @routes.post("/_/phone/claim")
    def claim(body: ClaimBody) -> Done:
        phone.claim(body.sender, body.take_over)
        return {}

    @routes.post("/_/phone/frame")
    def frame(query: FrameQuery) -> PhoneView:
        return phone.receive(query.sender, query.at, bodies.raw_body("frame", bodies.MAX_FRAME_BYTES))

    return routes
