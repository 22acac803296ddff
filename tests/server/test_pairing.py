import gzip
import socket
import stat
from http.cookies import SimpleCookie
from urllib.parse import urlencode

import cv2
import numpy as np
import pytest
from werkzeug.exceptions import Forbidden, TooManyRequests

from companion.server.addresses import Address
from companion.server.pairing import TRIES_A_MINUTE, Pairing
from companion.words import say
from tests.kit.serving import EventStream, InProcess, PhoneClient, Server

PAGES = {"/", "/watch", "/watch/plain", "/camera", "/print"}
FOR_WATCHERS = {"/_/events", "/_/snapshot", "/_/sheet", "/api/standing"}


@pytest.fixture(scope="module")
def routes(tmp_path_factory):
    """Every route of the app, so that a new one is checked too."""
    with InProcess(tmp_path_factory.mktemp("routes")) as server:
        rules = server.parts.hosting.app.url_map
    values = {"kind": "csv", "role": "table"}
    found = []
    for rule in rules.iter_rules():
        if rule.endpoint not in ("static", "words", "pair"):
            path = rules.bind("").build(
                rule.endpoint, {name: values.get(name, "1") for name in rule.arguments}
            )
            found.append(("POST" if "POST" in rule.methods else "GET", path))
    return found


def cookie_of(reply):
    [cookie] = SimpleCookie(reply.headers["Set-Cookie"]).values()
    return {"token": None, "headers": {"Cookie": f"{cookie.key}={cookie.value}"}}


def type_code(server, code):
    form = {"Content-Type": "application/x-www-form-urlencoded", "Origin": server.origin}
    return server.post("/pair", urlencode({"code": code}).encode(), token=None, headers=form)


@pytest.mark.parametrize("token", [None, "x" * 22])
def test_a_guest_gets_only_the_page_that_asks_for_the_code(server, routes, token):
    for method, path in routes:
        reply = server.request(method, path, token=token)
        assert b'name="code"' in reply.data if path in PAGES else reply.status == 401, path


def test_a_watcher_can_neither_change_anything_nor_see_the_camera(server, routes):
    for method, path in routes:
        connection, reply = server.open(method, path, token=server.watch_token)
        if path == "/":
            assert reply.headers["Location"] == "/watch"
        elif path in PAGES:
            assert (b'name="code"' in reply.read()) == (not path.startswith("/watch")), path
        else:
            assert reply.status == (200 if path in FOR_WATCHERS else 403), path
        connection.close()


def test_the_cameras_link_sends_pictures_and_nothing_else(server, routes):
    phone = PhoneClient(server)
    for method, path in routes:
        reply = phone.request(method, path)
        if path in PAGES:
            assert (b"sender/page.js" in reply.data) == (path == "/camera"), path
            assert b"js/app.js" not in reply.data
        else:
            assert reply.status == (400 if path.startswith("/_/phone/") else 403), path


def test_a_phone_may_both_watch_and_be_the_camera(server):
    phone = PhoneClient(server)
    admitted = phone.get(f"/camera?token={phone.token}", token=None)
    assert (admitted.headers["Location"], "Secure" in admitted.headers["Set-Cookie"]) == ("/camera", True)
    both = {**cookie_of(admitted), "token": server.watch_token}
    assert phone.post("/_/phone/claim", {"sender": "a"}, **both).status == 200
    assert [phone.get(path, **both).status for path in ("/_/snapshot", "/_/camera")] == [200, 403]


def test_a_paired_television_that_opens_the_bare_address_is_sent_to_watch(server):
    television = cookie_of(server.get(f"/watch?token={server.watch_token}", token=None))
    assert server.get("/", **television).headers["Location"] == "/watch"
    assert b'name="code"' in server.get("/pair", **television).data


def test_a_watcher_sees_the_sheet_of_no_other_game(server):
    old = server.snapshot()["game"]["id"]
    assert server.get(f"/_/sheet?game={old}", token=server.watch_token).status == 200
    server.tap("rematch")
    assert server.get(f"/_/sheet?game={old}", token=server.watch_token).status == 404


def test_the_link_leaves_a_cookie_and_takes_the_token_out_of_the_address(server):
    reply = server.get(f"/?token={server.token}", token=None)
    assert (reply.status, reply.headers["Location"]) == (303, "/")
    assert {"HttpOnly", "SameSite=Lax"} <= set(reply.headers["Set-Cookie"].split("; "))
    assert server.get("/_/camera", **cookie_of(reply)).status == 200


def test_a_paired_tablet_that_opens_the_watch_link_stays_paired(server):
    links = (f"/?token={server.token}", f"/watch?token={server.watch_token}")
    jar = dict(cookie_of(server.get(link, token=None))["headers"]["Cookie"].split("=") for link in links)
    cookies = "; ".join(f"{name}={value}" for name, value in jar.items())
    assert server.get("/_/camera", token=None, headers={"Cookie": cookies}).status == 200


def test_each_typed_code_gives_its_own_role(server):
    links = server.get("/_/links").json
    assert server.get("/_/camera", **cookie_of(type_code(server, links["code"]))).status == 200
    watcher = cookie_of(type_code(server, links["watch_code"]))
    assert [server.get(path, **watcher).status for path in ("/_/snapshot", "/_/camera")] == [200, 403]
    wrong = type_code(server, "12")
    assert (wrong.status, wrong.headers["Set-Cookie"], b"not the code" in wrong.data) == (403, None, True)


def test_the_code_may_be_typed_any_way_but_guessed_only_slowly(tmp_path):
    now = [0.0]
    pairing = Pairing(tmp_path / "pairing.json", lambda: now[0])
    code = pairing.code("table")
    wide = "".join(chr(ord(digit) + 0xFEE0) for digit in code.replace(" ", ""))
    assert {pairing.role_of_code(typed) for typed in (code, f" {code.replace(' ', '-')}\n", wide)} == {
        "table"
    }
    for _ in range(TRIES_A_MINUTE):
        with pytest.raises(Forbidden):
            pairing.role_of_code("")
    with pytest.raises(TooManyRequests):
        pairing.role_of_code(code)
    now[0] = 61
    assert pairing.role_of_code(code) == "table"


def test_the_printed_qr_code_holds_the_paired_address(server):
    rows = [row for row in server.output.splitlines() if "█" in row]
    light = [[square in halves for square in row] for row in rows for halves in ("█▀", "█▄")]
    picture = np.pad(np.kron(np.array(light, np.uint8) * 255, np.ones((8, 8), np.uint8)), 32, "edge")
    assert cv2.QRCodeDetectorAruco().detectAndDecode(picture)[0] == server.table_url


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
def test_another_site_cannot_tap_even_through_a_paired_browser(server, origin):
    tap = {"state": (state := server.snapshot()["state"]), "action": {"type": "skip"}}
    assert server.post("/_/tap", tap, headers={"Origin": origin}).status == 403
    assert server.snapshot()["state"] == state
    assert server.post("/_/tap", tap, headers={"Origin": server.origin}).status == 200


def test_only_our_own_names_are_answered_to(server):
    own = socket.gethostname().partition(".")[0]
    for host in ("localhost:80", "192.168.1.20:10000", "[fe80::1]:10000", f"{own.upper()}.local."):
        assert server.get("/_/snapshot", headers={"Host": host}).status == 200, host
    for host in ("other.example", f"{own}.other.example", "127.0.0.1.other.example", ""):
        assert server.get("/_/snapshot", headers={"Host": host}).status == 400, host


def test_links_name_an_address_that_other_devices_can_reach(server, plug_in):
    links = server.get("/_/links", headers={"Host": "192.168.1.20:10000"}).json
    assert links["watch"] == f"http://192.168.1.20:10000/watch?token={server.watch_token}"
    interfaces = [
        ("lo", "127.0.0.1"),
        ("docker0", "172.17.0.1"),
        ("eth0", "10.0.0.5"),
        ("wlan0", "192.168.1.2"),
    ]
    plug_in(interfaces)
    assert Address("0.0.0.0", 1).origins() == [
        "http://192.168.1.2:1",
        "http://10.0.0.5:1",
        "http://172.17.0.1:1",
    ]


def test_on_windows_the_wifi_comes_before_virtual_and_unplugged_adapters(plug_in):
    interfaces = [
        ("VirtualBox Host-Only Ethernet Adapter", "192.168.56.1"),
        ("Hyper-V Virtual Ethernet Adapter", "172.20.0.1"),
        ("Realtek PCIe GbE Family Controller", "169.254.3.4"),
        ("Intel(R) Wi-Fi 6 AX201 160MHz", "10.0.0.5"),
    ]
    plug_in(interfaces)
    assert Address("0.0.0.0", 1).origins()[0] == "http://10.0.0.5:1"


@pytest.mark.parametrize("path", ["/", "/_/snapshot", "/nothing"])
def test_answers_carry_a_strict_policy_and_are_not_cached(server, path):
    headers = server.get(path).headers
    assert headers["Content-Security-Policy"].startswith("default-src 'none'; script-src 'self';")
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert (headers["Cache-Control"], headers["X-Content-Type-Options"]) == ("no-store", "nosniff")


def test_scripts_are_compressed_for_a_browser_that_can_unpack_them(server):
    plain = server.get("/static/js/app.js")
    packed = server.get("/static/js/app.js", headers={"Accept-Encoding": "gzip"})
    assert (packed.headers["Content-Encoding"], gzip.decompress(packed.data)) == ("gzip", plain.data)


def test_the_page_cannot_name_a_file_or_an_address_as_the_camera(server):
    for name in (str(server.data / "pairing.json"), server.origin, "0"):
        assert server.post("/_/camera/choose", {"name": name}).json == {"error": say("camera.unknown")}
    assert server.snapshot()["camera"]["state"] == "none"


def test_a_reset_puts_out_every_screen_but_the_one_that_asked(tmp_path):
    with Server(tmp_path) as server, EventStream(server, token=server.watch_token) as television:
        television.event()
        reply = server.post("/_/unpair")
        assert list(television.snapshots()) == []
        for old in (server.token, server.watch_token):
            assert server.get("/_/snapshot", token=old).status == 401
        assert type_code(server, server.code).status == 403
        assert server.get("/_/snapshot", **cookie_of(reply)).status == 200
    assert reply.json["table"] in server.output


def test_pairing_is_private_and_lasts_and_serials_rise_though_the_clock_goes_back(tmp_path, monkeypatch):
    first = Pairing(path := tmp_path / "pairing.json")
    monkeypatch.setattr("time.time_ns", lambda: 0)
    again = Pairing(path)
    assert (again.roles(first.token("table")), again.code("table")) == (["table"], first.code("table"))
    assert again.first_serial > first.first_serial + 10**6
    assert stat.S_IMODE(path.stat().st_mode) == 0o600


@pytest.mark.parametrize("content", ["", "{", '{"table": ""}'])
def test_a_damaged_pairing_file_lets_nobody_in_and_says_so(tmp_path, content, caplog):
    (path := tmp_path / "pairing.json").write_text(content)
    assert len(Pairing(path).token("table")) == 22
    assert "pair each screen again" in caplog.text
