"""The routes that look games up, and take them out and in."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path
from typing import TypeVar

from flask import Flask, Response, g, jsonify, request
from werkzeug.exceptions import NotFound, ServiceUnavailable

from companion.coach import Coach
from companion.files import cause
from companion.rules.internal import standing as standing_of
from companion.server import bodies
from companion.table import Refused, Table
from companion.words import say

_ID_DIGITS = 15  # far more than any game's, and within what the database can look up
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"
_View = TypeVar("_View")


def add_records(app: Flask, table: Table, coach: Coach) -> None:
    _add_views(app, table, coach)
    _add_files(app, table)


def _add_views(app: Flask, table: Table, coach: Coach) -> None:
    @app.get("/_/sheet")
    def sheet() -> Response:
        if "game" not in request.args:
            return jsonify(table.archive.sheet())
        if g.role != "table" and request.args["game"] != str(table.game_and_state[0]):
            raise NotFound(say("pairing.only_live_game"))
        return jsonify(_stored(table.archive.sheet, request.args["game"]))

    @app.get("/_/review")
    def review() -> Response:
        if "game" not in request.args:
            return jsonify(table.archive.review(coach.review))
        return jsonify(_stored(lambda game: table.archive.review(coach.review, game), request.args["game"]))

    @app.get("/_/games")
    def games() -> Response:
        return jsonify(table.archive.games())

    @app.get("/_/statistics")
    def statistics() -> Response:
        period = bodies.query(bodies.PeriodQuery)
        return jsonify(table.archive.statistics(period.since, period.until))

    @app.get("/api/standing")
    def standing() -> Response:
        if (game := table.game) is None:
            raise NotFound(say("route.no_standing"))
        return jsonify(standing_of(game))


def _add_files(app: Flask, table: Table) -> None:
    @app.get("/api/games/<game>.<any(json, csv):kind>")
    def export(game: str, kind: str) -> Response:
        text = _stored(table.files.export_json if kind == "json" else table.files.export_csv, game)
        name = f"game-{int(game)}-{table.files.date_of(int(game))}.{kind}"
        return Response(
            text, mimetype="application/json" if kind == "json" else "text/csv", headers=_saved_as(name)
        )

    @app.get("/_/spreadsheet")
    def spreadsheet() -> Response:
        return _download(table.files.write_spreadsheet, f"10000-games-{date.today()}.xlsx", _XLSX)

    @app.get("/_/backup")
    def backup() -> Response:
        name = f"10000-backup-{date.today()}.sqlite3"
        return _download(table.files.write_backup, name, "application/vnd.sqlite3")

    @app.post("/_/import")
    def import_game() -> Response:
        with bodies.ONE_UPLOAD:
            data = bodies.raw_body(say("upload.game_file"), bodies.MAX_GAME_BYTES)
            return jsonify(table.files.import_game(data))

    @app.post("/_/restore")
    def restore() -> Response:
        with _scratch_file() as path:
            bodies.save_body(say("upload.backup"), bodies.MAX_BACKUP_BYTES, path)
            return jsonify(table.files.restore(path))


def _stored(view: Callable[[int], _View], game: str) -> _View:
    if not (game.isascii() and game.isdigit() and len(game) <= _ID_DIGITS):
        raise NotFound(say("route.no_such_game"))
    try:
        return view(int(game))
    except Refused as error:
        raise NotFound(str(error)) from None


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f'attachment; filename="{name}"'}


def _download(write: Callable[[Path], None], name: str, mimetype: str) -> Response:
    with _scratch_file() as path:
        write(path)
        return Response(path.read_bytes(), mimetype=mimetype, headers=_saved_as(name))


@contextmanager
def _scratch_file() -> Iterator[Path]:
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder, "file")
    except OSError as error:
        raise ServiceUnavailable(say("route.no_scratch_file", cause=cause(error))) from None
