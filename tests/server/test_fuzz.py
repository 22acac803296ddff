"""Seeded nonsense on every route: an answer in one line, and never a 500."""

import json
import random
from urllib.parse import quote

import cv2
import pytest

from tests.kit.cameras import tray
from tests.kit.random_players import next_action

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
}


def spoilt(value, chance):
    """With one part, at any depth, replaced."""
    if not (isinstance(value, dict | list) and value) or chance.random() < 0.1:
        return chance.choice(ODD_VALUES)
    copy = value.copy()
    key = chance.choice(list(value) if isinstance(value, dict) else range(len(value)))
    copy[key] = spoilt(value[key], chance)
    return copy


def garbled(data, chance):
    data = bytearray(data[: chance.choice([len(data), chance.randint(1, len(data))])])
    for _ in range(chance.randint(1, 4)):
        data[chance.randrange(min(len(data), 200))] = chance.randrange(256)
    return bytes(data)


def check(reply, sent):
    assert reply.status < 500, sent
    if reply.status >= 400 and reply.headers.get_content_type() == "application/json":
        assert len(reply.json["error"].splitlines()) == 1, sent


@pytest.mark.parametrize("seed", range(2))
def test_taps(server, seed):
    chance, taken = random.Random(seed), 0
    for _ in range(200):
        snapshot = server.snapshot()
        action = next_action(snapshot, chance) if chance.random() < 0.4 else chance.choice(ACTIONS)
        tap = {
            "state": snapshot["state"],
            "action": spoilt(action, chance) if chance.random() < 0.6 else action,
        }
        check(reply := server.post("/_/tap", tap), tap)
        taken += reply.status == 200
    assert 20 < taken < 180
    for path in ("/_/sheet", "/_/games", "/_/statistics", "/_/setup", "/api/standing"):
        check(server.get(path), path)


def test_other_bodies(server):
    chance = random.Random(0)
    for path, body in [*BODIES.items(), ("/_/tap", {"state": 1, "action": {}})] * 15:
        for data in (json.dumps(spoilt(body, chance)).encode(), garbled(json.dumps(body).encode(), chance)):
            check(server.post(path, data), (path, data))


def test_photos(server):
    chance, small = random.Random(0), tray(1)[:64, :64]
    for suffix in (".jpg", ".png", ".webp", ".tiff", ".bmp") * 5:
        data = garbled(cv2.imencode(suffix, small)[1].tobytes(), chance)
        check(server.post("/_/camera/photo", data), data)


def test_addresses_and_headers(server):
    chance = random.Random(0)
    paths = ["/{}", "/static/{}", "/_/crops/{}", "/_/sheet?game={}", "/api/games/{}.csv", "/?token={}"]
    for value in ODD_VALUES:
        text = quote(str(value), errors="surrogatepass")
        for path in paths:
            check(server.get(path.format(text)), path.format(text))
        for name in ("Host", "Origin", "Cookie", "Authorization", "Content-Type", "Range", "If-None-Match"):
            raw = bytes(chance.choice(b' ;:="[]@,\\\xff\xe9a1') for _ in range(chance.randint(0, 12)))
            route = chance.choice([("GET", "/static/icon.svg"), ("POST", "/_/rules"), ("GET", "/_/links")])
            check(server.request(*route, headers={name: raw}), (route, name, raw))
