"""Each screen's language: the one that was chosen on it, or else its browser's."""

import dataclasses
import json
from typing import Any

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import NotFound

from companion import __version__
from companion.server.guard import COOKIE_SECONDS
from companion.text import Text
from companion.words.languages import CODES, ENGLISH, PSEUDO, Language, language, language_names

_KNOWN = (*CODES, PSEUDO)
_KEY = "language"  # in an address, and as a cookie


def screens_language() -> Language:
    wishes = [request.args.get(_KEY, ""), request.cookies.get(_KEY, "")]
    for tag, _ in request.accept_languages:
        wishes += [tag, tag.split("-")[0].lower()]  # so that "de-AT, en" is German
    return language(next((code for code in wishes if code in _KNOWN), ENGLISH))


def json_for_page(answer: object, spoken: Language) -> str:
    return json.dumps(spoken.translated(answer), separators=(",", ":"), default=dataclasses.asdict)


class _Translating(DefaultJSONProvider):
    """The page's own routes answer in its language. The public ones stay English."""

    sort_keys = False

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        ours = request and request.path.startswith("/_/")
        return json_for_page(obj, screens_language()) if ours else super().dumps(obj, **kwargs)


def add_languages(app: Flask) -> None:
    app.json = _Translating(app)

    @app.context_processor
    def for_templates() -> dict[str, object]:
        spoken = screens_language()
        return {
            "version": __version__,
            "language": spoken.code,
            "languages": language_names(),
            "translated": spoken.translated,
            "t": lambda wording: spoken.say(Text(wording)),
        }

    @app.get("/words/<code>.js")
    def words(code: str) -> Response:
        if code not in _KNOWN:
            raise NotFound("There is no such language.")
        messages = json.dumps(language(code).for_the_page(), ensure_ascii=False, separators=(",", ":"))
        return Response(f"window.messages = {messages};", mimetype="text/javascript")

    @app.after_request
    def remember(response: Response) -> Response:
        if (chosen := request.args.get(_KEY, "")) in _KNOWN:
            response.set_cookie(_KEY, chosen, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response
