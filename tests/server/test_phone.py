"""A phone's frames over HTTPS, with the certificate checked."""

import datetime
import socket
import stat

import pytest
from cryptography import x509

from companion.server import HTTPS_STEP, Address, certificate, listen_beside
from companion.server.bodies import MAX_FRAME_BYTES
from tests.kit.cameras import jpeg, tray
from tests.kit.serving import InProcess, PhoneClient, until

STILL = jpeg(tray(2, 5))


@pytest.fixture
def phone(server):
    phone = PhoneClient(server)
    assert phone.claim().status == 200
    return phone


def test_the_phone_is_told_what_was_read_in_its_frames(server, phone):
    seen = until(lambda: (answer := phone.send(STILL).json).get("dice") and answer)
    assert sorted(die["value"] for die in seen["dice"]) == [2, 5]
    assert all(0 < die[share] < 1 for die in seen["dice"] for share in ("x", "y", "edge"))
    assert server.snapshot()["camera"]["name"] == "Phone camera"


def test_a_second_phone_must_ask_and_the_first_is_then_refused(server, phone):
    second = PhoneClient(server, "second")
    assert phone.send(STILL).status == 200
    asked = second.claim()
    assert (asked.status, asked.json["error"]) == (409, "Another phone is the camera now.")
    assert second.send(STILL).status == 409
    assert second.claim(take_over=True).status == 200
    assert [each.send(STILL).status for each in (phone, second)] == [409, 200]


def test_a_phone_that_the_table_switched_off_stays_off(server, phone):
    server.post("/_/camera/choose", {"name": "none"})
    assert (phone.send(STILL).status, server.snapshot()["camera"]["state"]) == (409, "none")


def test_a_phone_asks_before_it_replaces_another_kind_of_camera(tmp_path):
    class Still:
        name, live, frozen_after = "Tray Cam", False, 0

        def frames(self, stop):
            yield tray(), 0.0

    with InProcess(tmp_path, Still()) as server:
        assert PhoneClient(server).claim().json == {"error": "Tray Cam is the camera now."}
        assert PhoneClient(server).send(STILL).status == 409


def test_bad_frames_are_refused_in_one_line_and_good_ones_go_on(phone):
    for reply, status, cause in (
        (phone.send(bytes(MAX_FRAME_BYTES + 1)), 413, "The frame is too large: the limit is 2 MB."),
        (phone.send(STILL[:3000]), 400, "cut short"),
        (phone.send(STILL, at="nan"), 400, "at: "),
        (phone.post("/_/phone/frame", STILL), 400, "sender: "),
    ):
        assert (reply.status, cause in reply.json["error"]) == (status, True)
    assert phone.send(STILL).status == 200


def test_a_device_that_stalls_before_its_handshake_holds_up_nobody(phone):
    with socket.create_connection(("127.0.0.1", phone.port)):
        assert phone.send(STILL).status == 200


def test_the_cameras_page_moves_to_https_unless_it_is_the_computers_own(server, phone):
    assert server.get("/camera").status == 200
    moved = server.get("/camera", headers={"Host": f"192.168.1.20:{server.port}"})
    assert moved.headers["Location"] == f"https://192.168.1.20:{phone.port}/camera?token={phone.token}"


def test_the_table_starts_without_https_if_the_certificate_cannot_be_kept(tmp_path, caplog):
    (tmp_path / "certificate.pem").mkdir()
    with InProcess(tmp_path) as server:
        assert (server.camera_url, server.get("/_/qr/camera.svg").status) == (None, 503)
    assert "No phone can be the camera, since certificate.pem cannot be kept" in caplog.text


def test_https_takes_another_port_when_its_own_is_in_use():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with listen_beside(Address("127.0.0.1", port - HTTPS_STEP)) as listener:
            assert listener.getsockname()[1] != port


def test_the_certificate_suits_apple_and_is_kept_until_it_is_damaged_or_runs_out(tmp_path):
    path, hosts = tmp_path / "certificate.pem", ["den.local", "192.168.1.2"]
    first = certificate(path, hosts).read_bytes()
    made = x509.load_pem_x509_certificate(first)
    names = made.extensions.get_extension_for_class(x509.SubjectAlternativeName).value
    assert [str(name.value) for name in names] == hosts
    uses = made.extensions.get_extension_for_class(x509.ExtendedKeyUsage).value
    assert list(uses) == [x509.ExtendedKeyUsageOID.SERVER_AUTH]
    assert made.not_valid_after_utc - made.not_valid_before_utc <= datetime.timedelta(days=825)
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert certificate(path, ["10.0.0.5"]).read_bytes() == first
    assert certificate(path, hosts, now=made.not_valid_after_utc).read_bytes() != first
    path.write_bytes(first[:-200])
    assert x509.load_pem_x509_certificate(certificate(path, hosts).read_bytes()) != made
