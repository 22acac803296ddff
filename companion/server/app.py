"""The routes. Those under /api/ are public; those under /_/ belong to our own page."""

import io
import mimetypes
from collections.abc import Callable
from functools import partial

import segno
from flask import Flask, Response, g, jsonify, redirect, render_template, request
from werkzeug.exceptions import BadRequest, HTTPException, NotFound, ServiceUnavailable
from werkzeug.wrappers import Response as AnyResponse

from companion.assets import asset_folder
from companion.coach import Coach
from companion.server import bodies
from companion.server.addresses import Address, is_loopback
from companion.server.compression import compressed
from companion.server.contract import Links, Refusal, Taught
from companion.server.controls import CameraControls
from companion.server.events import Snapshots
from companion.server.guard import admit, guard
from companion.server.languages import add_languages, screens_language
from companion.server.pairing import Pairing, Role
from companion.server.records import add_records
from companion.server.upright import upright
from companion.table import Refused, Stale, StorageError, Table
from companion.vision.answers import CameraError, CameraInUse, TooManyFrames
from companion.words import say

# Windows' registry may say otherwise, and a script served as text blanks the page.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}
_STATUSES = {
    Refused: 400,
    CameraError: 400,
    Stale: 409,
    CameraInUse: 409,
    TooManyFrames: 429,
    StorageError: 503,
}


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
    _add_errors(app)
    _add_pages(app)
    _add_play(app, table, snapshots)
    add_records(app, table, coach)
    _add_camera(app, table, camera)
    _add_phone(app, camera, pairing, address)
    _add_links(app, snapshots, pairing, address, on_unpair)
    return app


def _with_text_upright(response: Response) -> Response:
    if request.path.startswith("/_/") and response.is_json:
        response.set_data(upright(response.get_data()))
    return response


def _add_errors(app: Flask) -> None:
    def refuse(status: int, error: Exception) -> tuple[Response, int]:
        return jsonify(Refusal(error=str(error))), status

    for kind, status in _STATUSES.items():
        app.register_error_handler(kind, partial(refuse, status))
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
        sent = bodies.body(bodies.TapBody)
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
        return _jpeg(table.archive.crop(key))


def _add_camera(app: Flask, table: Table, camera: CameraControls) -> None:
    def needs_game() -> None:
        game = table.game
        if game is None or game.winner is not None:
            raise BadRequest(say("route.no_game"))

    @app.get("/_/camera")
    def camera_setup() -> Response:
        return jsonify(camera.setup.describe())

    @app.get("/_/camera/preview.jpg")
    def preview() -> Response:
        return _jpeg(camera.setup.preview())

    @app.post("/_/camera/choose")
    def choose() -> Response:
        camera.setup.choose(bodies.body(bodies.ChoiceBody).name)
        return jsonify({})

    @app.post("/_/camera/pause")
    def pause() -> Response:
        camera.play.pause(bodies.body(bodies.PauseBody).paused)
        return jsonify({})

    @app.post("/_/camera/read")
    def read_now() -> Response:
        needs_game()
        camera.play.read_now()
        return jsonify({})

    @app.post("/_/camera/throw")
    def throw() -> Response:
        needs_game()
        camera.play.throw_demo(table.free_dice)
        return jsonify({})

    @app.post("/_/camera/outline")
    def outline() -> Response:
        sent = bodies.body(bodies.OutlinesBody)
        camera.setup.outline(sent.tray, sent.kept)
        return jsonify({})

    @app.post("/_/camera/photo")
    def photo() -> Response:
        needs_game()
        with bodies.ONE_UPLOAD:
            camera.play.read_photo(bodies.raw_body(say("upload.photo"), bodies.MAX_PHOTO_BYTES))
        return jsonify({})

    @app.post("/_/camera/teach")
    def teach() -> Response:
        return jsonify(Taught(taught=camera.teaching.teach_tray(bodies.body(bodies.LessonBody).value)))

    @app.post("/_/camera/forget")
    def forget() -> Response:
        camera.teaching.forget()
        return jsonify({})


def _add_phone(app: Flask, camera: CameraControls, pairing: Pairing, address: Address) -> None:
    @app.get("/camera")
    def camera_page() -> AnyResponse | str:
        if request.is_secure or is_loopback(request.headers["Host"]):
            return render_template("camera.html")
        return redirect(_link(pairing, address, "camera"), 303)

    @app.post("/_/phone/claim")
    def claim() -> Response:
        sent = bodies.body(bodies.ClaimBody)
        camera.phone.claim(sent.sender, sent.take_over)
        return jsonify({})

    @app.post("/_/phone/frame")
    def frame() -> Response:
        label = bodies.query(bodies.FrameQuery)
        jpeg = bodies.raw_body("frame", bodies.MAX_FRAME_BYTES)
        return jsonify(camera.phone.receive(label.sender, label.at, jpeg))


def _link(pairing: Pairing, address: Address, role: Role) -> str:
    if role == "camera" and address.https_port is None:
        raise ServiceUnavailable(say("route.no_https"))
    return pairing.link(address.origin_for_others(request.headers["Host"], https=role == "camera"), role)


def _add_links(
    app: Flask, snapshots: Snapshots, pairing: Pairing, address: Address, on_unpair: Callable[[], None]
) -> None:
    def link_for(role: Role) -> str:
        return _link(pairing, address, role)

    @app.get("/_/links")
    def links() -> Response:
        camera = link_for("camera") if address.https_port else None
        code, watch_code = pairing.code("table"), pairing.code("watch")
        table, watch = link_for("table"), link_for("watch")
        return jsonify(Links(table=table, watch=watch, camera=camera, code=code, watch_code=watch_code))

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


def _jpeg(jpeg: bytes | None) -> Response:
    if jpeg is None:
        raise NotFound("There is no such picture.")
    return Response(jpeg, mimetype="image/jpeg")
