"""Each screen's language: the one that was chosen on it, or else its browser's."""

import json
from typing import Any

from flask import Flask, Response, request
from flask.json.provider import DefaultJSONProvider
from werkzeug.exceptions import NotFound

from companion.text import Text
from companion.words.languages import CODES, ENGLISH, PSEUDO, Language, language, language_names

_KNOWN = (*CODES, PSEUDO)
_KEY = "language"  # in an address, and as a cookie
_COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow


def screens_language() -> Language:
    chosen = (request.args.get(_KEY), request.cookies.get(_KEY))
    # In the browser's order, so that "de-AT, en" is German.
    asked = (code for tag, _ in request.accept_languages for code in (tag, tag.split("-")[0].lower()))
    return language(next((code for code in (*chosen, *asked) if code and code in _KNOWN), ENGLISH))


class _Translating(DefaultJSONProvider):
    """The page's own routes answer in its language. The public ones stay English."""

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        ours = request and request.path.startswith("/_/")
        return super().dumps(screens_language().translated(obj) if ours else obj, **kwargs)


def add_languages(app: Flask) -> None:
    app.json = _Translating(app)

    @app.context_processor
    def for_templates() -> dict[str, object]:
        spoken = screens_language()
        return {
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
            response.set_cookie(_KEY, chosen, max_age=_COOKIE_SECONDS, httponly=True, samesite="Lax")
        return response
