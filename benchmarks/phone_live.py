"""Chromium as the camera, in real time at 720p: `python -m benchmarks.phone_live [--delay MS]`.

Gives the frames a second while dice move, the traffic of a still tray, and the time from the dice's last
movement, as the phone saw it, until a screen has the throw.
"""

import argparse
import itertools
import statistics
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path

import cv2
from playwright.sync_api import sync_playwright

from tests.kit import screens
from tests.kit.cameras import RATE, film, jpeg
from tests.kit.serving import EventStream, Server

THROWS = [[1, 2, 3, 3, 4, 6], [1, 2, 2, 4, 6], [1, 3, 4, 4], [1, 2, 6], [1, 4], [5], [2, 2, 3, 4, 5, 6]]
FILM_RATE, LEAD_SECONDS, STILL_SECONDS = 30, 4, 20

STILL_FOR = "Date.now() / 1000 - looks.findLast(([, changed]) => changed)[0]"
# Notes [time, changed] for each look at the camera, and [time, bytes] for each request that was taken.
SPY = """
window.looks = [], window.taken = [];
const send = fetch, wifi = () => new Promise((resolve) => setTimeout(resolve, %d));
fetch = async (path, how) => {
  const at = Date.now() / 1000;
  await wifi();
  const response = await send(path, how);
  await wifi();
  if (response.ok) taken.push([at, how.body?.size ?? 0]);
  return response;
};
addEventListener("load", async () => {
  const { prototype } = (await import("/static/js/sender/pace.js")).Pace, { next } = prototype;
  prototype.next = function (now, changed) {
    looks.push([(performance.timeOrigin + now) / 1000, changed]);
    return next.call(this, now, changed);
  };
});"""


def write_film(path):
    frames = [jpeg(cv2.copyMakeBorder(f, 60, 60, 240, 240, cv2.BORDER_REPLICATE)) for f in film(*THROWS)]
    played = [frames[n * RATE // FILM_RATE] for n in range(len(frames) * FILM_RATE // RATE)]
    still = [frames[-1]] * (STILL_SECONDS + 10) * FILM_RATE
    path.write_bytes(b"".join([frames[0]] * LEAD_SECONDS * FILM_RATE + played + still))
    return LEAD_SECONDS + len(frames) / RATE


def listen(server, arrivals):
    with suppress(Exception):  # the server is stopped under it
        while True:
            with EventStream(server) as screen:
                for snapshot in screen.snapshots():
                    throw = snapshot["game"]["throw"]
                    if throw and (faces := sorted(die["value"] for die in throw["dice"])) in THROWS:
                        arrivals.setdefault(str(faces), time.time())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=int, default=0, help="milliseconds each way")
    delay, arrivals = parser.parse_args().delay, {}
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright, Server(folder) as server:
        seconds = write_film(path := Path(folder, "film.mjpeg"))
        server.tap("start", players=["A"], rules={})
        threading.Thread(target=listen, args=[server, arrivals], daemon=True).start()
        browser = screens.launch(playwright, *screens.filming(path))
        allowed = {"ignore_https_errors": True, "permissions": ["camera"]}
        phone = screens.Screen(browser, server.camera_url, screens.PHONE, SPY % delay, **allowed)
        phone.page.wait_for_timeout(1000 * seconds)  # at least: a busy computer plays the film slowly
        while phone.page.evaluate(STILL_FOR) < STILL_SECONDS + 2:
            phone.page.wait_for_timeout(1000)
        looks, taken = phone.page.evaluate("[looks, taken]")
        browser.close()

    moves = [at for at, changed in looks if changed]
    in_play = [at for at in moves if at > moves[0] + LEAD_SECONDS / 2]
    spans = [(at, min(at + 1, then)) for at, then in itertools.pairwise(in_play)]
    moving = [size for at, size in taken if size and any(start <= at < end for start, end in spans)]
    rate = len(moving) / sum(end - start for start, end in spans)
    print(f"within a second of motion: {rate:.1f} frames a second of {statistics.mean(moving) / 1000:.0f} KB")
    still = [size for at, size in taken if 0 < at - moves[-1] - 2 < STILL_SECONDS]
    requests, traffic = len(still) / STILL_SECONDS, sum(still) / STILL_SECONDS / 1000
    print(f"still: {requests:.1f} requests and {traffic:.1f} KB a second")
    waits = [shown - max(at for at in moves if at < shown) for shown in arrivals.values()]
    print(f"{len(waits)} of {len(THROWS)} throws reached the screen")
    print(f"rest to screen: median {statistics.median(waits):.2f} s, most {max(waits):.2f} s")


if __name__ == "__main__":
    main()
