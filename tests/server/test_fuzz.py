"""Seeded nonsense on every route: an answer in one line, and never a 500."""

import json
from functools import partial
from urllib.parse import quote

import cv2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.kit.cameras import tray

ODD_VALUES = [
    *(None, True, False, -1, 0, 1, 2, 6, 7, 50, 2**31, 2**63, -(10**30), 0.5, 1e308, float("nan")),
    *("", " ", "A", "1", "156", "1,5", "٣", "\0", "\n", "\ud83d", "🎲" * 40, "=1+1", "../x", "%s{0}"),
    *([], [[]], [None], [0], [1, 5], [1] * 99, ["A", "a"], [[0, 0], [1, 0], [1, 1]], {}, {"": {}}),
]
ACTIONS = [
    {"type": "start", "players": ["A", "B"], "rules": {"preset": "zilch", "of_a_kind": [2, 4], "dice": 6}},
    {"type": "throw", "dice": "1 5 6", "odd": 1},
    {"type": "keep", "throw": 1, "dice": [1], "odd": None},
    {"type": "score", "points": 300, "left": 2, "rolled_on": False},
    {"type": "edit_score", "turn": 0, "points": 350, "left": 1},
    {"type": "set_face", "throw": 1, "die": 0, "value": 5},
    {"type": "add_die", "throw": 1, "value": 5},
    {"type": "thrower", "throw": 1, "player": 1},
    {"type": "rename", "player": 0, "name": "Gran"},
    {"type": "rename_person", "name": "A", "to": "Gran"},
    {"type": "merge_people", "name": "Gran", "into": "B"},
    {"type": "seats", "order": [1, 0]},
    {"type": "coach", "player": 0, "level": "off"},
    {"type": "colour", "name": "A", "colour": 3},
    {"type": "save_rules", "name": "Ours", "rules": {"opening": 500}},
    {"type": "caller", "screen": "tablet"},
    {"type": "start", "players": ["A", "B"], "computers": ["easy", None], "head_starts": [0, 500]},
    {"type": "computer_plays", "seen": 1, "whole_turn": True},
    {"type": "adjust", "player": 0, "points": -500},
    {"type": "throw_on_screen"},
    {"type": "use_sides", "on": True},
    {"type": "no_throw", "throw": 1},
    *({"type": kind, "throw": 1, "die": 0} for kind in ("remove_die", "set_odd")),
    *({"type": kind, "game": 1} for kind in ("resume", "delete_game")),
    *({"type": kind, "player": 1} for kind in ("turn_to", "leave")),
    *({"type": kind, "name": "D"} for kind in ("join", "forget_player", "delete_rules")),
    *({"type": kind} for kind in ("rematch", "undo", "redo", "confirm", "bank", "roll_on", "skip")),
]
BODIES = {
    "/_/rules": {"preset": "farkle", "target": 5000, "of_a_kind_flat": [1000], "bust_word": "Oops"},
    "/_/import": {"players": ["A"], "rules": {"dice": 6}, "moves": [{"roll": [1] * 6}, {"keep": [1]}]},
    "/_/restore": {},
    "/_/camera/choose": {"name": "demo"},
    "/_/camera/pause": {"paused": False},
    "/_/camera/outline": {"tray": [[0, 0], [1, 0], [1, 1]], "kept": None},
    "/_/camera/teach": {"value": 1},
    "/_/camera/read": {},
    "/_/camera/forget": {},
    "/_/tap": {"state": 1, "action": {}},
}
SMALL_PHOTO = tray(1)[:64, :64]
ODD = st.sampled_from(ODD_VALUES)
THROWS = st.fixed_dictionaries(
    {"type": st.just("throw"), "dice": st.lists(st.integers(1, 6), min_size=3, max_size=6)}
)
ANSWER = "the first answer to the open question, or else a bank"


def spoilt(value):
    """With one part, at any depth, replaced."""

    def with_part(key, part):
        copy = value.copy()
        copy[key] = part
        return copy

    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    within = [spoilt(part).map(partial(with_part, key)) for key, part in parts]
    return st.one_of(*within, ODD)


@st.composite
def garbled(draw, data):
    """Some early bytes are changed, and it may be cut short."""
    data = bytearray(data[: draw(st.none() | st.integers(1, len(data)))])
    places = st.integers(0, min(len(data), 200) - 1)
    for place, byte in draw(st.dictionaries(places, st.integers(0, 255), min_size=1, max_size=4)).items():
        data[place] = byte
    return bytes(data)


def check(reply, sent):
    assert reply.status < 500, sent
    if reply.status >= 400 and reply.headers.get_content_type() == "application/json":
        assert len(reply.json["error"].splitlines()) == 1, sent


def test_taps(server):
    sound, statuses = st.sampled_from(ACTIONS), []

    @settings(max_examples=12)
    @given(
        st.lists(st.one_of(sound.flatmap(spoilt), sound, THROWS, st.just(ANSWER)), min_size=25, max_size=25)
    )
    def play(actions):
        snapshot = server.tap("start", players=["A", "B", "C"], rules={"opening": 300})
        for action in actions:
            if action == ANSWER:
                question = snapshot["game"] and snapshot["game"]["question"]
                action = question["answers"][0]["action"] if question else {"type": "bank"}
            check(reply := server.post("/_/tap", {"state": snapshot["state"], "action": action}), action)
            snapshot = reply.json if reply.status == 200 else snapshot
            statuses.append(reply.status)
        for path in ("/_/sheet", "/_/games", "/_/statistics", "/_/setup", "/api/standing"):
            check(server.get(path), path)

    play()
    assert min(statuses.count(200), statuses.count(400)) > 30


@pytest.mark.parametrize("path", BODIES)
@settings(max_examples=20)
@given(data=st.data())
def test_other_bodies(server, path, data):
    texts = spoilt(BODIES[path]).map(lambda body: json.dumps(body).encode())
    sent = data.draw(texts | garbled(json.dumps(BODIES[path]).encode()))
    check(server.post(path, sent), sent)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tiff", ".bmp"])
@settings(max_examples=6)
@given(data=st.data())
def test_photos(server, suffix, data):
    sent = data.draw(garbled(cv2.imencode(suffix, SMALL_PHOTO)[1].tobytes()))
    check(server.post("/_/camera/photo", sent), sent)


def test_addresses(server):
    for path in ("/{}", "/static/{}", "/_/crops/{}", "/_/sheet?game={}", "/api/games/{}.csv", "/?token={}"):
        for value in ODD_VALUES:
            check(server.get(sent := path.format(quote(str(value), errors="surrogatepass"))), sent)


@settings(max_examples=150)
@given(
    route=st.sampled_from([("GET", "/static/icon.svg"), ("POST", "/_/rules"), ("GET", "/_/links")]),
    name=st.sampled_from(
        ["Host", "Origin", "Cookie", "Authorization", "Content-Type", "Range", "If-None-Match"]
    ),
    text=st.text(' ;:="[]@,\\\xff\xe9a1', max_size=12),
)
def test_headers(server, route, name, text):
    check(server.request(*route, headers={name: text.encode("latin-1")}), (route, name, text))
