"""The routes behind Help: facts about this copy, problem reports, and the switch that records games."""

import io
from pathlib import Path
from typing import Protocol

from flask import Blueprint, Response, send_file
from pydantic import BaseModel, StrictBool
from typing_extensions import TypedDict

from companion import __version__
from companion.server.contract import Done


class About(TypedDict):
    version: str
    data_folder: str
    recordings_folder: str


class ReportView(TypedDict):
    """What a report holds, for players to see before it is saved."""

    number: int
    seconds: int  # of video
    stills: list[str]  # from the video, as data: addresses
    players: list[str]  # of the game file; none if there is no game
    lessons: int  # small pictures of dice that were taught
    facts: str  # the JSON, exactly as it is saved


class ReportQuery(BaseModel):
    number: int


class RecordingBody(BaseModel):
    on: StrictBool


class _Reports(Protocol):
    def prepare(self) -> ReportView: ...
    def file(self, number: int) -> tuple[str, bytes]: ...


class _Recording(Protocol):
    folder: Path

    def switch(self, on: bool) -> None: ...


def help_routes(data: Path, reports: _Reports, recording: _Recording) -> Blueprint:
    routes = Blueprint("help", __name__)

    @routes.get("/_/about")
    def about() -> About:
        return {
            "version": __version__,
            "data_folder": str(data.absolute()),
            "recordings_folder": str(recording.folder.absolute()),
        }

    @routes.post("/_/report")
    def prepare_report() -> ReportView:
        return reports.prepare()

    @routes.get("/_/report.zip")
    def report_file(query: ReportQuery) -> Response:
        name, content = reports.file(query.number)
        return send_file(io.BytesIO(content), "application/zip", as_attachment=True, download_name=name)

    @routes.post("/_/recording")
    def switch_recording(body: RecordingBody) -> Done:
        recording.switch(body.on)
        return {}

    return routes
