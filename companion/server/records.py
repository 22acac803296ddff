"""The routes that look games up, and take them out and in."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import partial
from pathlib import Path
from typing import TypeVar

from flask import Flask, Response, g, request
from werkzeug.exceptions import NotFound, ServiceUnavailable

from companion.coach import Coach
from companion.files import cause
from companion.rules.internal import standing as standing_of
from companion.server import bodies
from companion.server.routing import route
from companion.table import Imported, Refused, SheetView, Table
from companion.words import say

_ID_DIGITS = 15  # far more than any game's, and within what the database can look up
_TYPES = {
    "csv": "text/csv",
    "json": "application/json",
    "sqlite3": "application/vnd.sqlite3",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}
_View = TypeVar("_View")


def add_records(app: Flask, table: Table, coach: Coach) -> None:
    archive, files = table.archive, table.files

    def sheet() -> SheetView:
        game = request.args.get("game")
        if g.role != "table" and game not in (None, str(table.game_and_state[0])):
            raise NotFound(say("pairing.only_live_game"))
        return _stored(archive.sheet, game)

    def standing() -> object:
        if (game := table.game) is None:
            raise NotFound(say("route.no_standing"))
        return standing_of(game)

    def export(game: str, kind: str) -> Response:
        text = _stored(files.export_json if kind == "json" else files.export_csv, game)
        return _file(text, f"game-{int(game)}-{files.date_of(int(game))}.{kind}")

    def import_game() -> Imported:
        with bodies.ONE_UPLOAD:
            return files.import_game(bodies.raw_body(say("upload.game_file"), bodies.MAX_GAME_BYTES))

    def restore() -> Imported:
        with _scratch_file() as path:
            bodies.save_body(say("upload.backup"), bodies.MAX_BACKUP_BYTES, path)
            return files.restore(path)

    review = partial(archive.review, coach.review)
    route(app, "GET /api/standing", standing)
    route(app, "GET /api/games/<game>.<any(json, csv):kind>", export)
    route(app, "GET /_/sheet", sheet)
    route(app, "GET /_/review", lambda: _stored(review, request.args.get("game")))
    route(app, "GET /_/games", archive.games)
    route(app, "GET /_/statistics", lambda: archive.statistics(**dict(bodies.query(bodies.PeriodQuery))))
    route(app, "GET /_/spreadsheet", lambda: _download(files.write_spreadsheet, "games", "xlsx"))
    route(app, "GET /_/backup", lambda: _download(files.write_backup, "backup", "sqlite3"))
    route(app, "POST /_/import", import_game)
    route(app, "POST /_/restore", restore)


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


def _file(content: bytes | str, name: str) -> Response:
    saved_as = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=_TYPES[name.rpartition(".")[2]], headers=saved_as)


def _download(write: Callable[[Path], None], what: str, kind: str) -> Response:
    with _scratch_file() as path:
        write(path)
        return _file(path.read_bytes(), f"10000-{what}-{date.today()}.{kind}")


@contextmanager
def _scratch_file() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder, "file")
    except OSError as error:
        raise ServiceUnavailable(say("route.no_scratch_file", cause=cause(error))) from None
