"""The page in a browser: bytes of the first load, and time from a tap or a throw to the screen.

python -m benchmarks.page
"""

import random
import re
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.taps import GAMES, MOVES, TIMED, fill, report
from companion.commands.options import DATABASE
from tests.kit.screens import Screen, launch
from tests.kit.serving import Server

TURNS, THROWS = 25, 15

# Notes when each click came, and when the frame that shows each new state had been drawn.
STOPWATCH = """
const clock = (time) => (performance.timeOrigin + time) / 1000;
window.drawn = {};
addEventListener("click", (event) => (window.clicked = clock(event.timeStamp)), true);
new MutationObserver(([{ target }]) => {
  const state = target.dataset.state;
  requestAnimationFrame(() => setTimeout(() => (drawn[state] = clock(performance.now()))));
}).observe(document, { subtree: true, attributeFilter: ["data-state"] });
"""
LOADED = "performance.getEntries().filter((entry) => entry.transferSize).map((entry) => entry.transferSize)"


def first_load(browser, server, what, ready):
    tablet = Screen(browser, server.table_url)
    tablet.page.locator(ready).wait_for()
    tablet.page.wait_for_timeout(500)
    sizes = tablet.page.evaluate(LOADED)
    snapshot = len(server.get("/_/snapshot").data)
    print(f"first load, {what}: {(sum(sizes) + snapshot) / 1000:.0f} KB in {len(sizes) + 1} requests")
    tablet.close()


def drawn_at(tablet, state):
    while (at := tablet.page.evaluate("(state) => drawn[state]", state)) is None:
        time.sleep(0.05)
    return at


def time_taps(browser, server, what):
    tablet, taps = Screen(browser, server.table_url, script=STOPWATCH), []
    tablet.page.locator(".table").wait_for()
    for _ in range(TURNS):
        server.tap("skip")
        state = server.tap("throw", dice="1 1 1 5 2 3")["state"]
        drawn_at(tablet, state)
        for count, button in enumerate((".keep >> nth=1", ".bank", ".undo", ".roll-on"), 1):
            tablet.page.locator(button).click()
            time.sleep(0.1)  # the benchmark keeps out of the way
            taps.append(drawn_at(tablet, state + count) - tablet.page.evaluate("clicked"))
    report(f"tap to screen, {what}", taps)

    throws, offset = [], time.time() - time.monotonic()
    for _ in range(THROWS):
        state = server.snapshot()["state"]
        assert server.post("/_/camera/throw").status == 200
        at = drawn_at(tablet, state + 1)
        throws.append(at - offset - float(re.findall(r"decided (\S+)", server.output)[-1]))
    report(f"decision to screen, {what}", throws)
    assert tablet.errors == []
    tablet.close()


def main():
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        with Server(Path(folder, "new"), "demo", module=TIMED) as server:
            first_load(browser, server, "setup", ".presets")
            server.tap("start", players=list("ABCD"), rules={"opening": 0, "target": 100_000})
            first_load(browser, server, "a game", ".table")
            time_taps(browser, server, "a new game")
        fill(Path(folder, DATABASE), random.Random(0))
        with Server(folder, "demo", module=TIMED) as server:
            while question := server.snapshot()["game"]["question"]:
                answer = dict(question["answers"][-1]["action"])
                server.tap(answer.pop("type"), **answer)
            print(f"with {GAMES} games stored:")
            time_taps(browser, server, f"move {MOVES}")


if __name__ == "__main__":
    main()
