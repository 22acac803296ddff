"""What a request may carry."""

import json
import shutil
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from math import inf
from pathlib import Path
from typing import Annotated, Any, TypeVar

from flask import request
from pydantic import BaseModel, Field, StrictBool, StrictInt, ValidationError
from werkzeug.exceptions import BadRequest, ClientDisconnected, LengthRequired, RequestEntityTooLarge

from companion.words import say

MAX_JSON_BYTES = 64_000
MAX_GAME_BYTES = 8_000_000
MAX_BACKUP_BYTES = 1_000_000_000  # it goes to the disk, not into memory
MAX_PHOTO_BYTES = 30_000_000  # a 48-megapixel JPEG is about 15 MB
MAX_FRAME_BYTES = 2_000_000  # our page sends about a twentieth of that
ONE_UPLOAD = threading.Lock()  # the others wait unread, not in memory
_MAX_NESTING = 16  # ours go four deep

_Share = Annotated[float, Field(ge=0, le=1)]
_Outline = Annotated[list[tuple[_Share, _Share]], Field(min_length=3, max_length=64)]
_Sender = Annotated[str, Field(min_length=1, max_length=64)]
_Body = TypeVar("_Body", bound=BaseModel)


class TapBody(BaseModel):
    state: StrictInt | None = None
    action: dict[str, Any]  # the table checks it


class ChoiceBody(BaseModel):
    name: str


class PauseBody(BaseModel):
    paused: StrictBool


class OutlinesBody(BaseModel):
    tray: _Outline | None = None
    kept: _Outline | None = None


class LessonBody(BaseModel):
    value: Annotated[StrictInt, Field(ge=1, le=6)]


class ClaimBody(BaseModel):
    sender: _Sender
    take_over: StrictBool = False


class FrameQuery(BaseModel):
    sender: _Sender
    at: Annotated[float, Field(ge=0, le=1e11)]  # seconds on the phone's clock


class PeriodQuery(BaseModel):
    since: float = 0  # seconds since 1970; the page knows where its days begin
    until: float = inf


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


def json_object() -> dict[str, Any]:
    try:
        found = json.loads(raw_body(say("upload.request"), MAX_JSON_BYTES))
    except (ValueError, RecursionError):
        raise BadRequest("The request is not JSON.") from None
    if not isinstance(found, dict):
        raise BadRequest("The request must be a JSON object.")
    _check(found, _MAX_NESTING)
    return found


def _check(value: object, levels: int) -> None:
    if levels < 0:
        raise BadRequest(f"The request is nested too deeply: the limit is {_MAX_NESTING} levels.")
    if isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, levels - 1)
    elif isinstance(value, str) and any("\ud800" <= letter <= "\udfff" for letter in value):
        raise BadRequest(say("upload.half_character"))  # a cut emoji


def body(model: type[_Body]) -> _Body:
    return _validated(model, json_object())


def query(model: type[_Body]) -> _Body:
    return _validated(model, request.args.to_dict())


def _validated(model: type[_Body], sent: dict[str, Any]) -> _Body:
    try:
        return model.model_validate(sent)
    except ValidationError as error:
        first = error.errors()[0]
        raise BadRequest(f"{'.'.join(map(str, first['loc']))}: {first['msg']}.") from None
