"""The pages, but for the camera's, which is in `links.py`."""

from flask import Blueprint, render_template

page_routes = Blueprint("pages", __name__)


@page_routes.get("/")
def table() -> str:
    return render_template("table.html", watch_only=False)


@page_routes.get("/watch")
def watch() -> str:
    return render_template("table.html", watch_only=True)


@page_routes.get("/watch/plain")
def plain_scoreboard() -> str:
    return render_template("plain.html")


@page_routes.get("/print")
def paper_sheet() -> str:
    return render_template("print.html")
