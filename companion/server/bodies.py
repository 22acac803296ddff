"""What a request may carry.

A view names what it takes by the annotation of its parameter `body` or `query`, and gets it checked.
An upload is read by the view itself, with `raw_body` or `save_body`.
"""

import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from flask import current_app, request
from pydantic import TypeAdapter, ValidationError, WrapValidator
from werkzeug.exceptions import BadRequest, ClientDisconnected, LengthRequired, RequestEntityTooLarge

from companion.words import say

MAX_JSON_BYTES = 64_000
MAX_GAME_BYTES = 8_000_000
MAX_BACKUP_BYTES = 1_000_000_000  # it goes to the disk, not into memory
MAX_PHOTO_BYTES = 30_000_000  # a 48-megapixel JPEG is about 15 MB
MAX_FRAME_BYTES = 2_000_000  # our page sends about a twentieth of that
ONE_UPLOAD = threading.Lock()  # the others wait unread, not in memory
_JSON_OBJECT = TypeAdapter(dict[str, Any])  # it refuses deep nesting, and half of an emoji
# Lets any JSON object pass, since the table names its faults better. The page still learns its type.
CHECKED_BY_THE_TABLE = WrapValidator(lambda sent, _: _JSON_OBJECT.validate_python(sent))

_Body = TypeVar("_Body")


def raw_body(what: str, limit: int) -> bytes:
    with _reading(what, limit):
        return request.get_data(cache=False)


def save_body(what: str, limit: int, path: Path) -> None:
    with _reading(what, limit), path.open("wb") as file:
        shutil.copyfileobj(request.stream, file)


@contextmanager
def _reading(what: str, limit: int) -> Iterator[None]:
    if "Transfer-Encoding" in request.headers:
        raise LengthRequired(f"The {what} must be sent with its Content-Length.")
    request.max_content_length = limit
    try:
        yield
    except RequestEntityTooLarge:
        size = f"{limit // 10**6} MB" if limit >= 10**6 else f"{limit // 1000} KB"
        raise RequestEntityTooLarge(say("upload.too_large", what=what, size=size)) from None
    except ClientDisconnected:
        raise BadRequest(say("upload.cut_short", what=what)) from None


def read_for_view() -> None:
    """Before a view runs: fill its `body` from the request's JSON, and its `query` from the address."""
    if request.endpoint is None or request.view_args is None:
        return  # there is no such route, and Flask says so
    wanted = current_app.view_functions[request.endpoint].__annotations__
    if "body" in wanted:
        request.view_args["body"] = _body(wanted["body"])
    if "query" in wanted:
        request.view_args["query"] = _query(wanted["query"])


def _body(kind: type[_Body]) -> _Body:
    with _refusing():
        sent = _JSON_OBJECT.validate_json(raw_body(say("upload.request"), MAX_JSON_BYTES))
        return TypeAdapter(kind).validate_python(sent)


def _query(kind: type[_Body]) -> _Body:
    with _refusing():
        return TypeAdapter(kind).validate_python(request.args.to_dict())


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except ValidationError as error:
        fault = error.errors()[0]
        field = ".".join(map(str, fault["loc"])) or "The request"
        raise BadRequest(f"{field}: {fault['msg']}.") from None
