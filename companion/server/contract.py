"""The contract with the page: the answers that routes share, and the types of each route.

Those are read from the views' annotations, and `npm run types` checks the page against them.
"""

from dataclasses import dataclass
from typing import Literal, NotRequired, get_args, get_origin

from flask import Flask, Response
from typing_extensions import TypedDict, is_typeddict
from werkzeug.exceptions import NotFound

from companion import table
from companion.coach import Chances
from companion.vision.results import CameraStatus

RecordingStatus = Literal["waiting", "on", "stopped"]


@dataclass(frozen=True)
class Holding:
    """Says what JSON is in a response that a view makes itself: `Annotated[Response, Holding(Links)]`."""

    kind: object


class Coaching(TypedDict):
    advice: table.Advice | None
    chances: Chances | None


class Snapshot(table.TableView):
    serial: int
    coach: Coaching | None
    camera: CameraStatus
    recording: RecordingStatus | None


class Done(TypedDict):
    """The answer of a route that has nothing to tell: `{}`."""


class Refusal(TypedDict):
    error: str
    # For a correction that would change other turns: how, and whether those turns can be kept as they are.
    changes: NotRequired[list[str]]
    can_keep: NotRequired[bool]


def jpeg(data: bytes | None) -> Response:
    if data is None:
        raise NotFound("There is no such picture.")
    return Response(data, mimetype="image/jpeg")


def answer_types(app: Flask) -> dict[str, object]:
    """By path, for the routes that answer with JSON."""
    found: dict[str, object] = {}
    for path, annotation in _annotations(app, "return").items():
        if is_typeddict(annotation) or get_origin(annotation) is list:
            found[path] = annotation
        for mark in get_args(annotation):
            if isinstance(mark, Holding):
                found[path] = mark.kind
    return found


def body_types(app: Flask) -> dict[str, object]:
    """By path, for the routes that take JSON."""
    return _annotations(app, "body")


def _annotations(app: Flask, name: str) -> dict[str, object]:
    views = {rule.rule: app.view_functions[rule.endpoint] for rule in app.url_map.iter_rules()}
    return {path: view.__annotations__[name] for path, view in views.items() if name in view.__annotations__}
