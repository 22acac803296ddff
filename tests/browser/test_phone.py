"""A browser as the camera, with a film behind its lens, under a name that is not localhost."""

import pytest
from playwright.sync_api import expect

from tests.kit.cameras import film, jpeg, tray
from tests.kit.screens import PHONE, filming, launch
from tests.kit.serving import Server, until

# Notes each frame's size and each track, and can hold the answers back or cut the wifi.
SPY = """
window.spy = { sizes: [], tracks: [], held: null, offline: false, locks: 0 };
const send = fetch, open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
fetch = async (path, how) => {
  if (spy.offline) throw new TypeError("no wifi");
  if (path.includes("/frame")) spy.sizes.push(how.body ? how.body.size : 0);
  await spy.held;
  return send(path, how);
};
navigator.mediaDevices.getUserMedia = async (wish) => {
  const stream = await open(wish);
  spy.tracks.push(...stream.getTracks());
  return stream;
};
navigator.wakeLock.request = async () => ({ count: ++spy.locks, release() {} });"""
# Chrome on Android: it gives the ultra-wide lens unless asked for another, and can lock the white balance.
ANDROID = """
Object.assign(spy, { opened: [], constraints: [] });
const openAny = navigator.mediaDevices.getUserMedia;
navigator.mediaDevices.enumerateDevices = async () =>
  ["1, facing front", "2, facing back", "0, facing back"].map((name) => (
    { kind: "videoinput", deviceId: name[0], label: `camera2 ${name}` }));
navigator.mediaDevices.getUserMedia = async ({ video }) => {
  const deviceId = video.deviceId?.exact ?? "2";
  const stream = await openAny({ video: { width: video.width, height: video.height } });
  spy.opened.push(deviceId);
  Object.assign(stream.getTracks()[0], {
    getSettings: () => ({ deviceId }),
    getCapabilities: () => ({ whiteBalanceMode: ["continuous", "manual"] }),
    applyConstraints: async (wish) => spy.constraints.push(wish),
  });
  return stream;
};"""


@pytest.fixture
def open_phone(browser, playwright, open_screen, tmp_path):
    """Opens the camera's page on a phone that sees these frames, 30 to the second, over and over."""
    browsers, phones = [], []

    def open_phone(server, frames=None, allowed=True, script=""):
        if frames:
            (path := tmp_path / "film.mjpeg").write_bytes(b"".join(frames))
            browsers.append(launch(playwright, *filming(path, allowed)))
        phones.append(
            open_screen(
                server.camera_url, PHONE, SPY + script, browser=browsers[-1], ignore_https_errors=True
            )
        )
        return phones[-1]

    yield open_phone
    for phone in phones:
        phone.allow("status of 409")
        phone.close()
    for each in browsers:
        each.close()


def sees(phone, faces):
    expect(phone.page.get_by_role("img", name=f"Read: {faces}")).to_be_visible()


def test_a_turn_is_played_hands_free_and_then_the_still_tray_sends_no_frames(
    own_server, open_screen, open_phone
):
    tablet = open_screen(own_server.table_url)
    tablet.start("A", "B")
    throws = [jpeg(frame) for frame in film([1, 1, 1, 2, 3, 6], [5, 2, 4])]
    slowly = [frame for frame in throws for _ in range(2)]  # a busy computer still gets enough of them
    phone = open_phone(own_server, [throws[0]] * 60 + slowly + [throws[-1]] * 600)
    tablet.has_dice([5, 2, 4])
    tablet.shows(".at-stake", "1,050")
    sees(phone, "2 4 5")
    phone.page.wait_for_function("() => spy.sizes.slice(-4).join() === '0,0,0,0'")
    assert own_server.snapshot()["camera"]["problem"] == ""
    assert phone.page.evaluate("spy.locks") > 0


def test_it_recovers_by_itself_and_builds_no_backlog(process, open_phone):
    def is_lost(server):
        return server.snapshot()["camera"]["state"] == "lost"

    phone = open_phone(process, [jpeg(tray(1, 5))])
    sees(phone, "1 5")

    phone.sleep(True)  # on an iPhone, which only pauses the picture
    phone.page.evaluate("document.querySelector('video').pause()")
    until(lambda: is_lost(process))
    phone.sleep(False)
    until(lambda: not is_lost(process))
    assert phone.page.evaluate("spy.tracks.length") == 1

    phone.sleep(True)  # a locked screen, which also ends the track
    phone.page.evaluate("spy.tracks[0].stop()")
    until(lambda: is_lost(process))
    phone.sleep(False)
    until(lambda: not is_lost(process))
    assert phone.page.evaluate("spy.tracks.map((track) => track.readyState)") == ["ended", "live"]

    phone.page.evaluate("spy.offline = true")
    phone.shows("h1", "Lost the game’s computer")
    phone.page.evaluate("spy.offline = false")
    sees(phone, "1 5")

    phone.page.evaluate("spy.sizes = []; spy.held = new Promise((resolve) => (spy.go = resolve)); null")
    phone.page.wait_for_timeout(1500)
    assert phone.page.evaluate("spy.go(), spy.sizes.length") <= 4

    process.kill()
    phone.shows("h1", "Lost the game’s computer")
    with Server(process.data, port=process.port) as restarted:
        sees(phone, "1 5")
        assert restarted.snapshot()["camera"]["name"] == "Phone camera"
        phone.close()
    phone.allow("net::ERR_")
    phone.allow("status of 400")  # a heartbeat, to a table that has no frame yet


def test_an_android_uses_its_main_lens_and_locks_its_colours_once(own_server, open_phone):
    phone = open_phone(own_server, [jpeg(tray(1, 5))], script=ANDROID)
    until(lambda: phone.page.evaluate("spy.constraints.length"))
    phone.page.wait_for_timeout(1000)
    assert phone.page.evaluate("spy.constraints") == [{"advanced": [{"whiteBalanceMode": "manual"}]}]
    assert phone.page.evaluate("spy.opened") == ["2", "0"]
    assert phone.page.evaluate("spy.tracks.map((track) => track.readyState)") == ["ended", "live"]

    phone.tap("Other camera")
    until(lambda: phone.page.evaluate("spy.opened") == ["2", "0", "1"])


def test_a_certificate_that_is_no_longer_accepted_is_mended_by_the_offered_reload(
    own_server, open_phone, check
):
    phone = open_phone(own_server, [jpeg(tray(1, 5))])
    sees(phone, "1 5")
    phone.page.evaluate("spy.offline = true")  # a script cannot tell the two apart
    phone.shows("main", "go past the browser’s warning again")
    check(phone)
    phone.tap("Reload")
    sees(phone, "1 5")


def test_the_first_screen_leads_through_camera_tablet_and_players(own_server, open_screen, open_phone, check):
    computer = open_screen(f"{own_server.table_url}#/welcome")
    computer.page.get_by_role("button", name="A phone").click()
    code = computer.page.get_by_alt_text("QR code: Use a phone as the camera")
    until(lambda: code.evaluate("code => code.naturalWidth"))
    computer.shows(".browser-warnings", "visit this website")
    first = open_phone(own_server, [jpeg(tray(3, 6))])
    computer.shows("main", "In use: Phone camera")
    check(computer)
    computer.tap("3 The tablet")
    computer.shows(".code", own_server.code)
    computer.tap("Next: How to play", "Next: The players")
    computer.shows("h1", "New game")
    computer.allow("status of 404")  # a preview from before the first frame

    second = open_phone(own_server)
    second.shows("h1", "Use this camera instead?")
    second.tap("Take over")
    sees(second, "3 6")
    check(second, "dark")
    first.shows("main", "Another camera has taken over")
    assert first.page.evaluate("spy.tracks.map((track) => track.readyState)") == ["ended"]

    refusing = open_phone(own_server, [jpeg(tray())], allowed=False)
    refusing.shows("[role=alert]", "The camera was not allowed")
