"""The routes. Those under /api/ are public; those under /_/ belong to our own page."""

import io
import mimetypes
from collections.abc import Callable
from typing import Any

import segno
from flask import Flask, Response, g, jsonify, redirect, render_template, request
from werkzeug.exceptions import BadRequest, HTTPException, NotFound, ServiceUnavailable
from werkzeug.wrappers import Response as AnyResponse

from companion.assets import asset_folder
from companion.coach import Coach
from companion.server import bodies
from companion.server.addresses import Address, is_loopback
from companion.server.compression import compressed
from companion.server.controls import CameraControls, PhoneLink
from companion.server.events import Snapshots
from companion.server.guard import admit, guard
from companion.server.languages import add_languages, screens_language
from companion.server.pairing import Pairing, Role
from companion.server.records import add_records
from companion.server.upright import upright
from companion.table import Refused, Stale, StorageError, Table
from companion.text import Text
from companion.words import PICTURE_ADVICE

# Windows' registry may say otherwise, and a script served as text blanks the page.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(
    table: Table,
    camera: CameraControls,
    coach: Coach,
    snapshots: Snapshots,
    pairing: Pairing,
    address: Address,
    on_unpair: Callable[[], None],
) -> Flask:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, root_path=str(asset_folder("web")))
    app.config["MAX_CONTENT_LENGTH"] = bodies.MAX_JSON_BYTES
    add_languages(app)
    app.json.sort_keys = False  # type: ignore[attr-defined]
    guard(app, pairing, address)
    app.after_request(_with_text_upright)
    app.after_request(compressed)
    _add_errors(app, camera)
    _add_pages(app)
    _add_play(app, table, snapshots)
    add_records(app, table, coach)
    _add_camera(app, table, camera)
    _add_phone(app, camera.phone, pairing, address)
    _add_links(app, snapshots, pairing, address, on_unpair)
    return app


def _with_text_upright(response: Response) -> Response:
    if request.path.startswith("/_/") and response.is_json:
        response.set_data(upright(response.get_data()))
    return response


def _add_errors(app: Flask, camera: CameraControls) -> None:
    def answer(kind: type[Exception], status: int) -> None:
        app.register_error_handler(kind, lambda error: (jsonify(error=str(error)), status))

    answer(Refused, 400)
    for kind, status in camera.refusals.items():
        answer(kind, status)
    answer(Stale, 409)
    answer(StorageError, 503)
    app.register_error_handler(HTTPException, lambda error: (jsonify(error=error.description), error.code))


def _add_pages(app: Flask) -> None:
    app.add_url_rule("/", "table", lambda: render_template("table.html", watch_only=False))
    app.add_url_rule("/watch", "watch", lambda: render_template("table.html", watch_only=True))
    app.add_url_rule("/watch/plain", "plain", lambda: render_template("plain.html"))
    app.add_url_rule("/print", "print", lambda: render_template("print.html"))


def _add_play(app: Flask, table: Table, snapshots: Snapshots) -> None:
    @app.get("/_/events")
    def events() -> Response:
        stream = snapshots.stream(g.role, screens_language()) if request.method == "GET" else ()
        return Response(stream, mimetype="text/event-stream")

    @app.get("/_/snapshot")
    def snapshot() -> Response:
        return Response(snapshots.latest(screens_language())[1], mimetype="application/json")

    @app.post("/_/tap")
    def tap() -> Response:
        sent = bodies.body(bodies.Tap)
        table.tap(sent.action, sent.state)
        return snapshot()

    @app.get("/_/setup")
    def setup() -> Response:
        return jsonify(table.archive.setup())

    @app.post("/_/rules")
    def rules() -> Response:
        return jsonify(table.archive.check_rules(bodies.json_object()))

    @app.get("/_/crops/<key>")
    def crop(key: str) -> Response:
        return _picture(table.archive.crop(key))


def _add_camera(app: Flask, table: Table, camera: CameraControls) -> None:
    def needs_game() -> None:
        game = table.game
        if game is None or game.winner is not None:
            raise BadRequest(Text("Start a game first."))

    @app.get("/_/camera")
    def camera_setup() -> Response:
        return jsonify(_worded(camera.setup.describe()))

    @app.get("/_/camera/preview.jpg")
    def preview() -> Response:
        return _picture(camera.setup.preview())

    @app.post("/_/camera/choose")
    def choose() -> Response:
        camera.setup.choose(bodies.body(bodies.Choice).name)
        return jsonify({})

    @app.post("/_/camera/pause")
    def pause() -> Response:
        camera.watching.pause(bodies.body(bodies.Pause).paused)
        return jsonify({})

    @app.post("/_/camera/read")
    def read_now() -> Response:
        needs_game()
        camera.watching.read_now()
        return jsonify({})

    @app.post("/_/camera/throw")
    def throw() -> Response:
        needs_game()
        camera.setup.throw_demo(table.free_dice)
        return jsonify({})

    @app.post("/_/camera/outline")
    def outline() -> Response:
        sent = bodies.body(bodies.Outlines)
        camera.setup.outline(sent.tray, sent.kept)
        return jsonify({})

    @app.post("/_/camera/photo")
    def photo() -> Response:
        needs_game()
        with bodies.ONE_UPLOAD:
            camera.watching.read_photo(bodies.raw_body(Text("photo"), bodies.MAX_PHOTO_BYTES))
        return jsonify({})

    @app.post("/_/camera/teach")
    def teach() -> Response:
        return jsonify(taught=camera.teaching.teach_tray(bodies.body(bodies.Lesson).value))

    @app.post("/_/camera/forget")
    def forget() -> Response:
        camera.teaching.forget()
        return jsonify({})


def _add_phone(app: Flask, phone: PhoneLink, pairing: Pairing, address: Address) -> None:
    @app.get("/camera")
    def camera_page() -> AnyResponse | str:
        if request.is_secure or is_loopback(request.headers["Host"]):
            return render_template("camera.html")
        return redirect(_link(pairing, address, "camera"), 303)

    @app.post("/_/phone/claim")
    def claim() -> Response:
        sent = bodies.body(bodies.Claim)
        phone.claim(sent.sender, sent.take_over)
        return jsonify({})

    @app.post("/_/phone/frame")
    def frame() -> Response:
        label = bodies.query(bodies.FrameLabel)
        return jsonify(
            _worded(phone.receive(label.sender, label.at, bodies.raw_body("frame", bodies.MAX_FRAME_BYTES)))
        )


def _worded(view: dict[str, Any]) -> dict[str, Any]:
    return view | {"advice": [PICTURE_ADVICE[code] for code in view["advice"]]}


def _link(pairing: Pairing, address: Address, role: Role) -> str:
    if role == "camera" and address.https_port is None:
        raise ServiceUnavailable(
            Text("No phone can be the camera: the game's computer said why when it started.")
        )
    return pairing.link(address.origin_for_others(request.headers["Host"], https=role == "camera"), role)


def _add_links(
    app: Flask, snapshots: Snapshots, pairing: Pairing, address: Address, on_unpair: Callable[[], None]
) -> None:
    def link_for(role: Role) -> str:
        return _link(pairing, address, role)

    @app.get("/_/links")
    def links() -> Response:
        codes = {"code": pairing.code("table"), "watch_code": pairing.code("watch")}
        camera = link_for("camera") if address.https_port else None
        return jsonify(table=link_for("table"), watch=link_for("watch"), camera=camera, **codes)

    @app.get("/_/qr/<any(table, watch, camera):role>.svg")
    def qr_code(role: Role) -> Response:
        drawing = io.BytesIO()
        segno.make_qr(link_for(role)).save(drawing, kind="svg", light="white", omitsize=True)
        return Response(drawing.getvalue(), mimetype="image/svg+xml")

    @app.post("/_/unpair")
    def unpair() -> AnyResponse:
        pairing.reset()
        snapshots.end_streams()
        on_unpair()
        return admit(links(), pairing, "table")


def _picture(jpeg: bytes | None) -> Response:
    if jpeg is None:
        raise NotFound("There is no such picture.")
    return Response(jpeg, mimetype="image/jpeg")
