"""The routes that set a game up and play it."""

from typing import Annotated

from flask import Blueprint, Response, g, request
from pydantic import BaseModel, StrictInt

from companion.server.bodies import CHECKED_BY_THE_TABLE
from companion.server.contract import Holding, Snapshot, jpeg
from companion.server.events import STREAM_PATH, Snapshots
from companion.server.languages import screens_language
from companion.table import ActionData, CheckedRules, RulesData, SetupView, Table


class TapBody(BaseModel):
    state: StrictInt | None = None
    action: Annotated[ActionData, CHECKED_BY_THE_TABLE]


def play_routes(table: Table, snapshots: Snapshots) -> Blueprint:
    routes = Blueprint("play", __name__)

    @routes.get(STREAM_PATH)
    def events() -> Response:
        if request.method == "HEAD":
            return Response(mimetype="text/event-stream")
        return Response(snapshots.stream(g.role, screens_language()), mimetype="text/event-stream")

    @routes.get("/_/snapshot")
    def snapshot() -> Annotated[Response, Holding(Snapshot)]:
        return Response(snapshots.latest(screens_language()).json, mimetype="application/json")

    @routes.post("/_/tap")
    def tap(body: TapBody) -> Annotated[Response, Holding(Snapshot)]:
        table.tap(body.action, body.state)
        return snapshot()

    @routes.get("/_/setup")
    def setup() -> SetupView:
        return table.archive.setup()

    @routes.post("/_/rules")
    def check_rules(body: Annotated[RulesData, CHECKED_BY_THE_TABLE]) -> CheckedRules:
        return table.archive.check_rules(body)

    @routes.get("/_/crops/<key>")
    def crop(key: str) -> Response:
        return jpeg(table.archive.crop(key))

    return routes
