"""The checks in front of every route, and the headers behind it."""

from flask import Flask, Response, g, make_response, redirect, render_template, request
from werkzeug.exceptions import BadRequest, Forbidden, TooManyRequests, Unauthorized
from werkzeug.wrappers import Response as AnyResponse

from companion.server.addresses import Address
from companion.server.pairing import PAGES, Pairing, Role
from companion.words import say

# A route that is in no list needs full pairing, so a new one is closed until it is named here.
_FOR_ANYONE = {"/static/<path:filename>", "/words/<code>.js", "/pair"}
_FOR: dict[Role, set[str]] = {
    "watch": {"/watch", "/watch/plain", "/_/events", "/_/snapshot", "/_/sheet", "/api/standing"},
    "camera": {"/camera", "/_/phone/claim", "/_/phone/frame", "/_/phone/stop"},
}
_PAGES = {*PAGES.values(), "/watch/plain", "/print"}
COOKIE_SECONDS = 400 * 24 * 3600  # the longest that browsers allow
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; font-src 'self'; connect-src 'self'; "
        "manifest-src 'self'; img-src 'self' blob: data:; media-src 'self' blob: data:; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",  # with "no-referrer" a form is sent with no Origin to check
    "X-Content-Type-Options": "nosniff",
}


def guard(app: Flask, pairing: Pairing, address: Address) -> None:
    """Sets `g.role` for the routes, and adds the route for the typed code."""

    @app.before_request
    def check() -> AnyResponse | None:
        _check_sender(address)
        rule = request.url_rule.rule if request.url_rule else None
        if rule is None or rule in _FOR_ANYONE:
            return None  # no rule: Flask answers 404 or 405
        linked = request.args.get("token")
        if rule in _PAGES and (linked_roles := pairing.roles(linked)):
            # The token moves into a cookie, and the address loses it.
            role = linked_roles[0]
            page = rule if role == "table" else PAGES[role]
            return admit(redirect(page, 303), pairing, role)
        bearer = request.authorization.token if request.authorization else None
        cookies = [request.cookies.get(pairing.cookie(role)) for role in PAGES]
        roles = pairing.roles(linked, bearer, *cookies)
        g.role = next((role for role in roles if role == "table" or rule in _FOR[role]), None)
        if g.role is None:
            return _turn_away(rule, roles, came_by_link=bool(linked))
        return None

    @app.route("/pair", methods=["GET", "POST"])
    def pair() -> AnyResponse:
        if request.method != "POST":
            return _ask_for_code(None, 200)
        try:
            role = pairing.role_of_code(request.form.get("code", ""))
        except (Forbidden, TooManyRequests) as error:
            return _ask_for_code(error.description, error.code or 403)
        return admit(redirect(PAGES[role], 303), pairing, role)

    @app.after_request
    def add_headers(response: Response) -> Response:
        response.headers.update(_HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        return response


def admit(response: AnyResponse, pairing: Pairing, role: Role) -> AnyResponse:
    name, token = pairing.cookie(role), pairing.token(role)
    # Cookies ignore port and scheme, and those for scoring and watching must still work over plain HTTP.
    secure = role == "camera" and request.is_secure
    response.set_cookie(name, token, max_age=COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax")
    return response


def _turn_away(rule: str, roles: list[Role], came_by_link: bool) -> AnyResponse:
    """A page leads to where the screen can go on. Any other route raises the refusal."""
    if rule == "/" and "watch" in roles and not came_by_link:
        return redirect(PAGES["watch"], 303)  # /pair still takes the code for keeping score
    if rule in _PAGES:
        return _ask_for_code(say("pairing.old_link") if came_by_link else None, 200)
    if roles:
        raise Forbidden(say(f"pairing.only_{roles[0]}"))
    raise Unauthorized(say("pairing.not_paired"))


def _check_sender(address: Address) -> None:
    host = request.headers.get("Host", "")
    if not address.answers_to(host):
        raise BadRequest("The table does not answer to that name: use the address that it printed.")
    # Scripts send no Origin. Browsers always do with a write, and with a read made by another site's script.
    own = f"{request.scheme}://{host}".lower()
    if request.headers.get("Origin", own).lower() != own:
        raise Forbidden("Another site may not use the table.")


def _ask_for_code(error: str | None, status: int) -> Response:
    return make_response(render_template("pair.html", error=error, camera=request.path == "/camera"), status)
