"""The routes that look games up, and take them out and in."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from functools import partial
from math import inf
from pathlib import Path
from typing import TypeVar

from flask import Blueprint, Response, g, jsonify, request
from pydantic import BaseModel, Json
from werkzeug.exceptions import NotFound, ServiceUnavailable

from companion.coach import Coach
from companion.files import cause
from companion.rules.internal import standing as standing_of
from companion.server import bodies
from companion.table import (
    Imported,
    ListedGame,
    Progress,
    Refused,
    ReviewView,
    SheetView,
    Statistics,
    Table,
    Transfers,
)
from companion.words import say

_ID_DIGITS = 15  # far more than any game's, and within what the database can look up
_PART_BYTES = 256_000
_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "sqlite3": "application/vnd.sqlite3",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_View = TypeVar("_View")


class PeriodQuery(BaseModel):
    since: float = 0  # seconds since 1970; the page knows where its days begin
    until: float = inf


class ImportQuery(BaseModel):
    answers: Json[dict[int, str | None]] = {}  # to the questions that the same file brought before


def record_routes(table: Table, coach: Coach) -> Blueprint:
    routes = Blueprint("records", __name__)
    routes.register_blueprint(_file_routes(table.files))
    archive = table.archive

    @routes.get("/_/sheet")
    def sheet() -> SheetView:
        game = request.args.get("game")
        if g.role != "table" and game not in (None, str(table.game_and_state[0])):
            raise NotFound(say("pairing.only_live_game"))
        return _stored(archive.sheet, game)

    @routes.get("/api/standing")
    def standing() -> Response:
        if table.game is None:
            raise NotFound(say("route.no_standing"))
        return jsonify(standing_of(table.archive.ruling().counted_game))

    @routes.get("/_/review")
    def review() -> ReviewView:
        return _stored(partial(archive.review, coach.review), request.args.get("game"))

    @routes.get("/_/games")
    def games() -> list[ListedGame]:
        return archive.games()

    @routes.get("/_/statistics")
    def statistics(query: PeriodQuery) -> Statistics:
        return archive.statistics(query.since, query.until)

    return routes


def _file_routes(files: Transfers) -> Blueprint:
    routes = Blueprint("files", __name__)

    @routes.get("/api/games/<game>.<any(json, csv):kind>")
    def export(game: str, kind: str) -> Response:
        text = _stored(files.export_json if kind == "json" else files.export_csv, game)
        return _file(text, game_file_name(game, kind))

    @routes.get("/_/games/<game>.csv")
    def export_for_excel(game: str) -> Response:
        """Without a byte-order mark, Excel takes the text for the system's own encoding."""
        text = _stored(files.export_csv_as_shown, game)
        return _file(text.encode("utf-8-sig"), game_file_name(game, "csv"))

    def game_file_name(game: str, kind: str) -> str:
        return f"game-{int(game)}-{files.date_of(int(game))}.{kind}"

    @routes.post("/_/import")
    def import_game(query: ImportQuery) -> Imported:
        with bodies.ONE_UPLOAD:
            data = bodies.raw_body(say("upload.game_file"), bodies.MAX_GAME_BYTES)
            return files.import_game(data, query.answers)

    @routes.post("/_/restore")
    def restore() -> Imported:
        with _scratch_file() as path:
            bodies.save_body(say("upload.backup"), bodies.MAX_BACKUP_BYTES, path)
            return files.restore(path)

    @routes.get("/_/spreadsheet")
    def spreadsheet() -> Response:
        return _download(files.write_spreadsheet, "games", "xlsx")

    @routes.get("/_/spreadsheet/progress")
    def spreadsheet_progress() -> Progress:
        return files.spreadsheet_progress

    @routes.get("/_/backup")
    def backup() -> Response:
        return _download(files.write_backup, "backup", "sqlite3")

    return routes


def _stored(view: Callable[[int | None], _View], game: str | None) -> _View:
    """With no game named, the live one."""
    if game is None:
        return view(None)
    if not (game.isascii() and game.isdigit() and len(game) <= _ID_DIGITS):
        raise NotFound(say("route.no_such_game"))
    try:
        return view(int(game))
    except Refused as error:
        raise NotFound(str(error)) from None


def _file(content: bytes | str | Iterable[bytes], name: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=_TYPES[name.rpartition(".")[2]], headers=saved_as)


def _download(write: Callable[[Path], None], what: str, kind: str) -> Response:
    """The file is made on the disk and sent in parts, since a club's may be too large for memory."""
    with ExitStack() as scratch:
        path = scratch.enter_context(_scratch_file())
        write(path)
        file = scratch.enter_context(path.open("rb"))
        response = _file(iter(partial(file.read, _PART_BYTES), b""), f"10000-{what}-{date.today()}.{kind}")
        response.content_length = path.stat().st_size
        response.call_on_close(scratch.pop_all().close)
        return response


@contextmanager
def _scratch_file() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
            yield Path(folder, "file")
    except OSError as error:
        raise ServiceUnavailable(say("route.no_scratch_file", cause=cause(error))) from None
