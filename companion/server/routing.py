"""Adds a route in one line, so that a file's routes read as a table."""

from collections.abc import Callable

from flask import Flask, Response, jsonify
from werkzeug.exceptions import NotFound


def route(app: Flask, method_and_path: str, view: Callable[..., object]) -> None:
    """The view's result goes out as JSON, unless it is a response. No result is `{}`."""

    def answer(**parts: str) -> Response:
        result = view(**parts)
        return result if isinstance(result, Response) else jsonify({} if result is None else result)

    method, path = method_and_path.split(maxsplit=1)
    app.add_url_rule(path, method_and_path, answer, methods=[method])


def jpeg(data: bytes | None) -> Response:
    if data is None:
        raise NotFound("There is no such picture.")
    return Response(data, mimetype="image/jpeg")
