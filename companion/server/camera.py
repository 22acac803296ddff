"""The camera's routes, and all that they may ask of it. Each request may raise `CameraError`."""

from collections.abc import Callable
from typing import Protocol

from flask import Flask
from werkzeug.exceptions import BadRequest

from companion.server import bodies
from companion.server.bodies import body
from companion.server.contract import Taught
from companion.server.routing import jpeg, route
from companion.table import Table
from companion.vision.answers import CameraView, Corners, PhoneView
from companion.words import say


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


def add_camera(
    app: Flask, table: Table, play: _Play, setup: _Setup, teaching: _Teaching, phone: _Phone
) -> None:
    def in_game() -> _Play:
        if (game := table.game) is None or game.winner is not None:
            raise BadRequest(say("route.no_game"))
        return play

    def photo() -> None:
        with bodies.ONE_UPLOAD:
            in_game().read_photo(bodies.raw_body(say("upload.photo"), bodies.MAX_PHOTO_BYTES))

    def teach() -> Taught:
        return {"taught": teaching.teach_tray(body(bodies.LessonBody).value)}

    def frame() -> PhoneView:
        label = bodies.query(bodies.FrameQuery)
        return phone.receive(label.sender, label.at, bodies.raw_body("frame", bodies.MAX_FRAME_BYTES))

    route(app, "GET /_/camera", setup.describe)
    route(app, "GET /_/camera/preview.jpg", lambda: jpeg(setup.preview()))
    route(app, "POST /_/camera/choose", lambda: setup.choose(body(bodies.ChoiceBody).name))
    route(app, "POST /_/camera/outline", lambda: setup.outline(**dict(body(bodies.OutlinesBody))))
    route(app, "POST /_/camera/pause", lambda: play.pause(body(bodies.PauseBody).paused))
    route(app, "POST /_/camera/read", lambda: in_game().read_now())
    route(app, "POST /_/camera/throw", lambda: in_game().throw_demo(table.free_dice))
    route(app, "POST /_/camera/photo", photo)
    route(app, "POST /_/camera/teach", teach)
    route(app, "POST /_/camera/forget", teaching.forget)
    route(app, "POST /_/phone/claim", lambda: phone.claim(**dict(body(bodies.ClaimBody))))
    route(app, "POST /_/phone/frame", frame)
