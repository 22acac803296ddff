"""A browser, and the page as a player uses it. The tests, the benchmark and the pictures share it."""

import contextlib
import shutil
import socket
import subprocess
import sys

from playwright.sync_api import Error, expect

# Browsers treat localhost as secure, which would hide what a tablet lacks over plain HTTP.
HOST = socket.gethostname().lower().partition(".")[0] + ".lan"
TABLET, UPRIGHT, PHONE, TELEVISION = (1180, 820), (820, 1180), (390, 750), (1920, 1080)
# The headless shell draws as Chromium does, for less than half of the processor time.
_PROGRAMS = "chromium-headless-shell", "chromium", "chromium-browser"
_FLAGS = "--no-proxy-server", "--disable-gpu"  # an emulated graphics chip is slower than none
_SLEEP = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
_FETCH_SECONDS = 300
_SAME_SPOT, _DOUBLE_TAP_MS = 20, 400  # the page drops a second tap that is this close and this soon

expect.set_options(timeout=20_000)


class NoBrowser(Exception):
    pass


def launch(playwright, *flags):
    """An installed Chromium or Chrome, else Playwright's own, fetched if need be."""
    options = {"args": [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", *_FLAGS, *flags]}
    installed = [{"executable_path": path} for path in map(shutil.which, _PROGRAMS) if path]
    for which in (*installed, {"channel": "chrome"}, {}):
        with contextlib.suppress(Error):
            return playwright.chromium.launch(**which, **options)
    try:
        fetch = [sys.executable, "-m", "playwright", "install", "chromium"]
        subprocess.run(fetch, check=True, capture_output=True, timeout=_FETCH_SECONDS)
        return playwright.chromium.launch(**options)
    except (Error, subprocess.SubprocessError):
        raise NoBrowser(
            "no browser: install Chrome or Chromium, or run `playwright install --with-deps chromium`"
        ) from None


def filming(film, allowed=True):
    """Flags that make a file of JPEGs, 30 to the second and looped, the browser's camera."""
    prompt = "--use-fake-ui-for-media-stream" + ("" if allowed else "=deny")  # the shell has no prompt
    return prompt, "--use-fake-device-for-media-stream", f"--use-file-for-fake-video-capture={film}"


def by_name(url):
    return url.replace("127.0.0.1", HOST)


class Screen:
    """One device. `errors` gathers what its console complains of, and any request that leaves the table."""

    def __init__(self, browser, url, size=TABLET, script=None, **context):
        self.page = browser.new_context(viewport={"width": size[0], "height": size[1]}, **context).new_page()
        self.errors, self._tapped = [], 0j
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("request", self._check_address)
        if script:
            self.page.add_init_script(script)
        self.page.goto(by_name(url))

    def _check_address(self, request):
        if not request.url.removeprefix("blob:").startswith((f"http://{HOST}:", f"https://{HOST}:")):
            self.errors.append(f"asked for {request.url}")

    def close(self):
        self.page.context.close()

    def allow(self, words):
        """Take errors that the test caused on purpose off the list."""
        self.errors[:] = [error for error in self.errors if words not in error]

    def sleep(self, asleep):
        self.page.evaluate(_SLEEP, asleep)

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def control(self, name, within=None):
        """A button, link or switch by its name, in the topmost dialog if one is open."""
        dialogs = self.page.locator("dialog")
        area = within or (dialogs.last if dialogs.count() else self.page)
        button, link, switch = (
            area.get_by_role(role, name=name, exact=True) for role in ("button", "link", "switch")
        )
        return button.or_(link).or_(switch).first

    def tap(self, *names, within=None):
        for name in names:
            control = self.control(name, within)
            box = control.bounding_box()
            centre = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            if abs(centre - self._tapped) < _SAME_SPOT:
                self.page.wait_for_timeout(_DOUBLE_TAP_MS)
            self._tapped = centre
            control.click()

    def play(self, *names):
        """Tap these in turn, and wait until the game has moved on."""
        with self.moving_on():
            self.tap(*names)

    @contextlib.contextmanager
    def moving_on(self):
        table = self.page.locator(".table")
        before = table.get_attribute("data-state")
        yield
        expect(table).not_to_have_attribute("data-state", before)
        expect(self.page.locator("dialog")).to_have_count(0)

    def fill(self, label, text):
        self.page.get_by_role("textbox", name=label, exact=True).fill(text)
        self.page.keyboard.press("Enter")

    def start(self, *names):
        for name in names:
            self.page.locator("[name=player]").fill(name)
            self.tap("Add")
        self.tap("Start the game")
        expect(self.page.locator(".table")).to_be_visible()
        expect(self.page.get_by_title("Mute the caller")).to_be_attached()

    def throw(self, dice, odd=None):
        with self.moving_on():
            self.page.keyboard.press("d")
            field = self.page.get_by_role("textbox", name="Dice thrown", exact=True)
            field.fill(dice)
            if odd:
                self.tap(str(odd), within=self.page.get_by_role("group", name="The odd die shows"))
            field.press("Enter")

    def shows(self, selector, text):
        expect(self.page.locator(selector)).to_contain_text(text)

    def has_totals(self, *totals):
        expect(self.page.locator(".seat .total")).to_have_text([f"{total:,}" for total in totals])

    def has_dice(self, faces):
        expect(self.page.locator(".throw .face")).to_have_count(len(faces))
        for face in set(faces):
            last_pip = self.page.locator(f".throw .face circle:nth-of-type({face}):last-of-type")
            expect(last_pip).to_have_count(faces.count(face))
