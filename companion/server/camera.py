"""The camera's routes, and all that they may ask of it. Each request may raise `CameraError`."""

from collections.abc import Callable
from typing import Annotated, Protocol

from flask import Blueprint, Response
from pydantic import BaseModel, Field, StrictBool, StrictInt
from typing_extensions import TypedDict
from werkzeug.exceptions import BadRequest

from companion.server import bodies
from companion.server.contract import Done, jpeg
from companion.table import Table, ThrowPicture
from companion.vision.answers import CameraView, CheckView, Corners, Missing, PhoneView
from companion.vision.results import Household
from companion.words import say

_Face = Annotated[StrictInt, Field(ge=1, le=6)]
_Sender = Annotated[str, Field(min_length=1, max_length=64)]


# During a game.


class PauseBody(BaseModel):
    paused: StrictBool


class PictureQuery(BaseModel):
    game: int
    throw: int


class _Play(Protocol):
    def pause(self, paused: bool) -> None: ...
    def read_now(self) -> None: ...
    def read_photo(self, data: bytes) -> None: ...
    def throw_demo(self, free_dice: Callable[[], tuple[int, bool]]) -> None: ...


def play_routes(table: Table, play: _Play) -> Blueprint:
    routes = Blueprint("camera_play", __name__)

    def need_a_game() -> None:
        if (game := table.game) is None or game.phase == "over":
            raise BadRequest(say("route.no_game"))

    @routes.post("/_/camera/pause")
    def pause(body: PauseBody) -> Done:
        play.pause(body.paused)
        return {}

    @routes.post("/_/camera/go-on")
    def go_on() -> Done:
        table.trust_camera()
        return {}

    @routes.post("/_/camera/read")
    def read_now() -> Done:
        need_a_game()
        play.read_now()
        return {}

    @routes.post("/_/camera/throw")
    def throw_demo() -> Done:
        need_a_game()
        play.throw_demo(table.free_dice)
        return {}

    @routes.post("/_/camera/photo")
    def photo() -> Done:
        with bodies.ONE_UPLOAD:
            need_a_game()
            play.read_photo(bodies.raw_body(say("upload.photo"), bodies.MAX_PHOTO_BYTES))
        return {}

    @routes.get("/_/camera/picture")
    def picture(query: PictureQuery) -> ThrowPicture:
        return table.picture(query.game, query.throw)

    return routes


# Setting it up.


class ChoiceBody(BaseModel):
    name: str


class HouseholdBody(BaseModel):
    has: Household


class OutlinesBody(BaseModel):
    tray: Corners | None = None
    kept: Corners | None = None


class LessonBody(BaseModel):
    value: _Face


class Taught(TypedDict):
    taught: int


class _Setup(Protocol):
    def describe(self) -> CameraView: ...
    def preview(self) -> bytes | None: ...
    def choose(self, name: str) -> None: ...
    def set_household(self, household: Household) -> None: ...
    def outline(self, tray: Corners | None, kept: Corners | None) -> None: ...


class _Teaching(Protocol):
    def teach_tray(self, value: int) -> int: ...
    def forget(self) -> None: ...


def setup_routes(table: Table, setup: _Setup, teaching: _Teaching) -> Blueprint:
    routes = Blueprint("camera_setup", __name__)

    @routes.get("/_/camera")
    def describe() -> CameraView:
        return setup.describe()

    @routes.get("/_/camera/preview.jpg")
    def preview() -> Response:
        return jpeg(setup.preview())

    @routes.post("/_/camera/choose")
    def choose(body: ChoiceBody) -> Done:
        setup.choose(body.name)
        table.trust_camera()
        return {}

    @routes.post("/_/camera/household")
    def household(body: HouseholdBody) -> Done:
        setup.set_household(body.has)
        return {}

    @routes.post("/_/camera/outline")
    def outline(body: OutlinesBody) -> Done:
        setup.outline(body.tray, body.kept)
        return {}

    @routes.post("/_/camera/teach")
    def teach(body: LessonBody) -> Taught:
        return {"taught": teaching.teach_tray(body.value)}

    @routes.post("/_/camera/forget")
    def forget() -> Done:
        teaching.forget()
        return {}

    return routes


# The camera check.


class CheckFaceBody(BaseModel):
    key: StrictInt
    value: Annotated[StrictInt, Field(ge=0, le=6)]  # 0 is "not a die"


class CheckConfirmBody(BaseModel):
    missing: Missing | None = None


class CheckLessonBody(BaseModel):
    value: _Face | None = None


class _Check(Protocol):
    def view(self) -> CheckView: ...
    def start(self) -> CheckView: ...
    def stop(self) -> None: ...
    def forget(self) -> None: ...
    def table_is_empty(self) -> CheckView: ...
    def nothing_happened(self) -> CheckView: ...
    def set_face(self, key: int, value: int) -> CheckView: ...
    def confirm(self, missing: Missing | None) -> CheckView: ...
    def teach(self, value: int | None) -> CheckView: ...


def check_routes(table: Table, check: _Check) -> Blueprint:
    routes = Blueprint("camera_check", __name__)

    @routes.get("/_/check")
    def view() -> CheckView:
        return check.view()

    @routes.post("/_/check/start")
    def start() -> CheckView:
        return check.start()

    @routes.post("/_/check/stop")
    def stop() -> Done:
        check.stop()
        return {}

    @routes.post("/_/check/forget")
    def forget() -> Done:
        check.forget()
        return {}

    @routes.post("/_/check/empty")
    def table_is_empty() -> CheckView:
        return check.table_is_empty()

    @routes.post("/_/check/unnoticed")
    def nothing_happened() -> CheckView:
        return check.nothing_happened()

    @routes.post("/_/check/face")
    def set_face(body: CheckFaceBody) -> CheckView:
        return check.set_face(body.key, body.value)

    @routes.post("/_/check/confirm")
    def confirm(body: CheckConfirmBody) -> CheckView:
        after = check.confirm(body.missing)
        if after["verdict"] == "passed":
            table.trust_camera()
        return after

    @routes.post("/_/check/teach")
    def teach(body: CheckLessonBody) -> CheckView:
        return check.teach(body.value)

    return routes


# A browser as the camera.


class ClaimBody(BaseModel):
    sender: _Sender
    take_over: StrictBool = False


class FrameQuery(BaseModel):
    sender: _Sender
    at: Annotated[float, Field(ge=0, le=1e11)]  # seconds on the phone's clock


class _Phone(Protocol):
    def claim(self, sender: str, take_over: bool) -> None: ...
    def stop(self, sender: str) -> None: ...
    def receive(self, sender: str, taken_at: float, jpeg: bytes) -> PhoneView: ...


def phone_routes(phone: _Phone) -> Blueprint:
    routes = Blueprint("phone", __name__)

    @routes.post("/_/phone/claim")
    def claim(body: ClaimBody) -> Done:
        phone.claim(body.sender, body.take_over)
        return {}

    @routes.post("/_/phone/stop")
    def stop(body: ClaimBody) -> Done:
        phone.stop(body.sender)
        return {}

    @routes.post("/_/phone/frame")
    def frame(query: FrameQuery) -> PhoneView:
        return phone.receive(query.sender, query.at, bodies.raw_body("frame", bodies.MAX_FRAME_BYTES))

    return routes
