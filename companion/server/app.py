"""The routes. Those under /api/ are public; those under /_/ belong to our own page."""

import io
import mimetypes
from collections.abc import Callable
from functools import partial

import segno
from flask import Flask, Response, g, jsonify, redirect, render_template, request
from werkzeug.exceptions import HTTPException, ServiceUnavailable
from werkzeug.wrappers import Response as AnyResponse

from companion.assets import asset_folder
from companion.coach import Coach
from companion.server import bodies
from companion.server.addresses import Address, is_loopback
from companion.server.compression import compressed
from companion.server.contract import Links, Refusal
from companion.server.events import Snapshots
from companion.server.guard import admit, guard
from companion.server.languages import add_languages, screens_language
from companion.server.pairing import Pairing, Role
from companion.server.records import add_records
from companion.server.routing import jpeg, route
from companion.table import Refused, Stale, StorageError, Table
from companion.vision.answers import CameraError, CameraInUse, TooManyFrames
from companion.words import say

_OnUnpair = Callable[[Address, Pairing], None]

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
    table: Table, coach: Coach, snapshots: Snapshots, pairing: Pairing, address: Address, on_unpair: _OnUnpair
) -> Flask:
    """With every route but the camera's, which `add_camera` adds."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, root_path=str(asset_folder("web")))
    app.config["MAX_CONTENT_LENGTH"] = bodies.MAX_JSON_BYTES
    add_languages(app)
    guard(app, pairing, address)
    app.after_request(compressed)
    _add_errors(app)
    _add_pages(app)
    _add_play(app, table, snapshots)
    add_records(app, table, coach)
    _add_links(app, snapshots, pairing, address, on_unpair)
    return app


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
    def events() -> Response:
        stream = snapshots.stream(g.role, screens_language()) if request.method == "GET" else ()
        return Response(stream, mimetype="text/event-stream")

    def snapshot() -> Response:
        return Response(snapshots.latest(screens_language())[1], mimetype="application/json")

    def tap() -> Response:
        sent = bodies.body(bodies.TapBody)
        table.tap(sent.action, sent.state)
        return snapshot()

    route(app, "GET /_/events", events)
    route(app, "GET /_/snapshot", snapshot)
    route(app, "POST /_/tap", tap)
    route(app, "GET /_/setup", table.archive.setup)
    route(app, "POST /_/rules", lambda: table.archive.check_rules(bodies.json_object()))
    route(app, "GET /_/crops/<key>", lambda key: jpeg(table.archive.crop(key)))


def _add_links(
    app: Flask, snapshots: Snapshots, pairing: Pairing, address: Address, on_unpair: _OnUnpair
) -> None:
    def link_for(role: Role) -> str:
        if role == "camera" and address.https_port is None:
            raise ServiceUnavailable(say("route.no_https"))
        return pairing.link(address.origin_for_others(request.headers["Host"], https=role == "camera"), role)

    @app.get("/camera")
    def camera_page() -> AnyResponse | str:
        if request.is_secure or is_loopback(request.headers["Host"]):
            return render_template("camera.html")
        return redirect(link_for("camera"), 303)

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
        on_unpair(address, pairing)
        return admit(links(), pairing, "table")
