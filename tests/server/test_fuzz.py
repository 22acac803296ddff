"""Seeded nonsense on every route: an answer in one line, and never a 500."""

import json
import random
from contextlib import closing
from typing import get_args
from urllib.parse import quote

import cv2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.server.contract import body_types
from companion.table import Refused, Table, WouldChange
from companion.table.taps import AnyAction
from tests.kit.cameras import tray
from tests.kit.serving import InProcess
from tests.kit.spoilt import ODD_VALUES, spoilt
from tests.kit.tap_seeds import SEEDS

SPOILT_TAPS_A_SEED = 12
HALF_AN_EMOJI = "\ud83d"
BODIES = {
    "/_/rules": {"preset": "farkle", "target": 5000, "of_a_kind": [2, 4, 8], "bust_word": "Oops"},
    "/_/import": {"players": ["F"], "rules": {"dice": 6}, "moves": [{"roll": [1] * 6}, {"keep": [1]}]},
    "/_/tap": {"state": 1, "action": {"type": "confirm"}},
    "/_/recording": {"on": False},
    "/_/camera/choose": {"name": "none"},
    "/_/camera/household": {"has": "phone"},
    "/_/camera/pause": {"paused": False},
    "/_/phone/claim": {"sender": "a", "take_over": True},
    "/_/phone/stop": {"sender": "a"},
}
# These are refused with no camera at work, but only after they have been read.
CAMERA_BODIES = {
    "/_/camera/outline": {"tray": [[0, 0], [1, 0], [1, 1]], "kept": None},
    "/_/camera/teach": {"value": 1},
    "/_/check/face": {"key": 0, "value": 1},
    "/_/check/confirm": {"missing": None},
    "/_/check/teach": {"value": 1},
}
SMALL_PHOTO = tray(1)[:64, :64]
THROWS = st.fixed_dictionaries(
    {"type": st.just("throw"), "dice": st.lists(st.integers(1, 6), min_size=3, max_size=6)}
)
ANSWER = "the first answer to the open question, or else a bank"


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


def table_ready_for(seed):
    table = Table(":memory:")
    for action in seed.before:
        tap_now(table, action)
    return closing(table)


def tap_now(table, action):
    table.tap(action, table.snapshot()["state"])


def test_every_kind_of_tap_and_each_of_its_fields_has_a_seed():
    union, _ = get_args(AnyAction)
    for tap_class in get_args(union):
        kinds = get_args(tap_class.model_fields["type"].annotation)
        seeded = [seed.tap for seed in SEEDS if seed.tap["type"] in kinds]
        assert {tap["type"] for tap in seeded} == set(kinds)
        assert set().union(*seeded) == set(tap_class.model_fields), kinds


@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: seed.tap["type"])
def test_a_tap_is_accepted_unspoilt(seed):
    with table_ready_for(seed) as table:
        before = table.snapshot(), table.archive.setup(), table.archive.games()
        tap_now(table, seed.tap)
        if seed.tap["type"] != "confirm":  # it closes a gap, which only a camera opens
            assert (table.snapshot(), table.archive.setup(), table.archive.games()) != before


@pytest.mark.parametrize("seed", SEEDS, ids=lambda seed: seed.tap["type"])
def test_a_spoilt_tap_is_carried_out_or_else_changes_nothing(seed):
    for action in random.Random(0).sample(spoilt(seed.tap), SPOILT_TAPS_A_SEED):
        with table_ready_for(seed) as table:
            before = table.snapshot()
            try:
                tap_now(table, action)
            except (Refused, WouldChange) as refusal:
                assert len(str(refusal).splitlines()) == 1, action
                assert table.snapshot() == before, action
            else:
                assert table.snapshot()["problem"] == before["problem"], action


def test_taps_in_any_order(server):
    """The seeds' games are left out, so that their taps reach the one in play."""
    taps = [{key: value for key, value in seed.tap.items() if key != "game"} for seed in SEEDS]
    sound = st.sampled_from(taps)
    unsound = sound.flatmap(lambda tap: st.sampled_from(spoilt(tap)))
    statuses = []

    @settings(max_examples=12)
    @given(st.lists(st.one_of(unsound, sound, THROWS, st.just(ANSWER)), min_size=25, max_size=25))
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


def test_every_route_that_takes_json_has_a_sound_seed(tmp_path):
    with InProcess(tmp_path) as server:
        types = body_types(server.parts.hosting.app)
        assert types.keys() <= {*BODIES, *CAMERA_BODIES}
        for path, body in BODIES.items():
            assert server.post(path, body).status == 200, path
    for path, body in CAMERA_BODIES.items():
        types[path].model_validate(body)


@pytest.mark.parametrize(("path", "body"), (BODIES | CAMERA_BODIES).items(), ids=[*BODIES, *CAMERA_BODIES])
@settings(max_examples=15)
@given(data=st.data())
def test_other_bodies(server, path, body, data):
    texts = st.sampled_from([*ODD_VALUES, *spoilt(body)]).map(lambda odd: json.dumps(odd).encode())
    sent = data.draw(texts | garbled(json.dumps(body).encode()))
    check(server.post(path, sent), sent)


def test_a_backup_that_is_none(server):
    backup = server.get("/_/backup").data
    for sent in b"", b"{}", backup[:100], backup[: len(backup) // 2], backup[:100] + bytes(len(backup)):
        assert server.post("/_/restore", sent).status == 400, sent[:20]


def test_half_an_emoji_is_refused(server):
    action = {"type": "join", "name": f"F{HALF_AN_EMOJI}"}
    reply = server.post("/_/tap", {"state": server.snapshot()["state"], "action": action})
    assert (reply.status, "Invalid JSON" in reply.json["error"]) == (400, True)


@pytest.mark.parametrize("suffix", [".jpg", ".png", ".webp", ".tiff", ".bmp"])
@settings(max_examples=6)
@given(data=st.data())
def test_photos(server, suffix, data):
    sent = data.draw(garbled(cv2.imencode(suffix, SMALL_PHOTO)[1].tobytes()))
    check(server.post("/_/camera/photo", sent), sent)


def test_addresses(server):
    for path in (
        "/{}",
        "/static/{}",
        "/_/crops/{}",
        "/_/sheet?game={}",
        "/api/games/{}.csv",
        "/?token={}",
        "/_/camera/picture?game=1&throw={}",
        "/_/camera/picture?throw=1&game={}",
        "/_/statistics?since={}",
    ):
        for value in [*ODD_VALUES, HALF_AN_EMOJI]:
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
