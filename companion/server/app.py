"""Puts the routes together. Those under /api/ are public; those under /_/ belong to our own page."""

import mimetypes
from functools import partial

from flask import Flask, Response, jsonify
from werkzeug.exceptions import HTTPException

from companion.assets import asset_folder
from companion.coach import Coach
from companion.server import bodies
from companion.server.addresses import Address
from companion.server.compression import compressed
from companion.server.contract import Refusal
from companion.server.events import Snapshots
from companion.server.guard import guard
from companion.server.languages import add_languages
from companion.server.links import OnUnpair, link_routes
from companion.server.pages import page_routes
from companion.server.pairing import Pairing
from companion.server.play import play_routes
from companion.server.records import record_routes
from companion.table import Refused, Stale, StorageError, Table, WouldChange
from companion.vision.answers import CameraError, CameraInUse, TooManyFrames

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
    table: Table, coach: Coach, snapshots: Snapshots, pairing: Pairing, address: Address, on_unpair: OnUnpair
) -> Flask:
    """With every route but the camera's."""
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, root_path=str(asset_folder("web")))
    app.config["MAX_CONTENT_LENGTH"] = bodies.MAX_JSON_BYTES
    add_languages(app)
    guard(app, pairing, address)
    app.before_request(bodies.read_for_view)  # after the guard, so that a stranger's body is never read
    app.after_request(compressed)
    _add_errors(app)
    app.register_blueprint(page_routes)
    app.register_blueprint(play_routes(table, snapshots))
    app.register_blueprint(link_routes(snapshots, pairing, address, on_unpair))
    app.register_blueprint(record_routes(table, coach))
    return app


def _add_errors(app: Flask) -> None:
    def refuse(status: int, error: Exception) -> tuple[Response, int]:
        return jsonify(Refusal(error=str(error))), status

    @app.errorhandler(WouldChange)
    def preview(error: WouldChange) -> tuple[Response, int]:
        return jsonify(Refusal(error=str(error), changes=error.changes, can_keep=error.can_keep)), 428

    for kind, status in _STATUSES.items():
        app.register_error_handler(kind, partial(refuse, status))
    app.register_error_handler(HTTPException, lambda error: (jsonify(error=error.description), error.code))
