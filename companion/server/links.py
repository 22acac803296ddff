"""The routes that bring another screen or a phone to the table."""

import io
from collections.abc import Callable
from typing import Annotated

import segno
from flask import Blueprint, Response, jsonify, redirect, render_template, request
from typing_extensions import TypedDict
from werkzeug.exceptions import ServiceUnavailable
from werkzeug.wrappers import Response as AnyResponse

from companion.server.addresses import Address, is_loopback
from companion.server.contract import Holding
from companion.server.events import Snapshots
from companion.server.guard import admit
from companion.server.pairing import Pairing, Role
from companion.words import say

OnUnpair = Callable[[Address, Pairing], None]


class Links(TypedDict):
    table: str
    watch: str
    camera: str | None
    code: str
    watch_code: str


def link_routes(snapshots: Snapshots, pairing: Pairing, address: Address, on_unpair: OnUnpair) -> Blueprint:
    routes = Blueprint("links", __name__)

    def link_for(role: Role) -> str:
        if role == "camera" and address.https_port is None:
            raise ServiceUnavailable(say("route.no_https"))
        return pairing.link(address.origin_for_others(request.headers["Host"], https=role == "camera"), role)

    @routes.get("/camera")
    def camera_page() -> AnyResponse | str:
        if request.is_secure or is_loopback(request.headers["Host"]):
            return render_template("camera.html")
        return redirect(link_for("camera"), 303)

    @routes.get("/_/links")
    def links() -> Links:
        return Links(
            table=link_for("table"),
            watch=link_for("watch"),
            camera=link_for("camera") if address.https_port else None,
            code=pairing.code("table"),
            watch_code=pairing.code("watch"),
        )

    @routes.get("/_/qr/<any(table, watch, camera):role>.svg")
    def qr_code(role: Role) -> Response:
        drawing = io.BytesIO()
        segno.make_qr(link_for(role)).save(drawing, kind="svg", light="white", omitsize=True)
        return Response(drawing.getvalue(), mimetype="image/svg+xml")

    @routes.post("/_/unpair")
    def unpair() -> Annotated[AnyResponse, Holding(Links)]:
        pairing.reset()
        snapshots.end_streams()
        on_unpair(address, pairing)
        return admit(jsonify(links()), pairing, "table")

    return routes
