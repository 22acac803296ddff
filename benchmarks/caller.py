"""The caller in a browser, while a film plays through the server in real time.

    python -m benchmarks.caller VIDEO GAME_FILE [--pictures FOLDER]

A stand-in voice takes as long over each sentence as a person would. A sentence's delay runs from when its
first call reached the page. Run it on a quiet machine.
"""

import argparse
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion.rules.internal import opened
from companion.vision.capture import video_seconds
from tests.kit.screens import TABLET, TELEVISION, Screen, launch
from tests.kit.serving import Server

SIZES = TABLET, (1024, 768), (390, 844), TELEVISION
PICTURED = ".at-stake.provisional", ".moment.for-bank", ".plate.scores", ".question"

# A word takes 0.35 s, and a number as long as the words that it is said in.
VOICE = r"""
window.spoken = [];
const arrived = new Map();
const listen = EventSource.prototype.addEventListener;
EventSource.prototype.addEventListener = function (name, heard) {
  listen.call(this, name, (event) => {
    for (const call of JSON.parse(event.data ?? "{}").game?.calls ?? [])
      if (call.brief && !arrived.has(call.id)) arrived.set(call.id, [call.brief, performance.now()]);
    heard(event);
  });
};
let timer = null;
speechSynthesis.speak = (sentence) => {
  const { text } = sentence;
  if (!text) return;
  const [, since] = [...arrived.values()].findLast(([brief]) => text.startsWith(brief));
  spoken.push({ text, at: performance.now() / 1000, delay: (performance.now() - since) / 1000, cut: false });
  const words = text.replace(/\d,000/g, "n n").replace(/\d,/g, "n n ").replace(/\d00/g, "n n")
    .replace(/\d50/g, "n n n").split(" ").length;
  timer = setTimeout(() => sentence.onend(), 350 * words);
};
speechSynthesis.cancel = () => {
  clearTimeout(timer);
  spoken.at(-1).cut = true;
};
"""


def take_pictures(screen, folder, taken):
    """Of the first time that each thing is seen at each size."""
    for selector in PICTURED:
        size = next((size for size in SIZES if (selector, size) not in taken), None)
        if size and screen.page.locator(selector).count():
            screen.resize(size)
            screen.page.screenshot(path=folder / f"{selector.split('.')[-1]}-{size[0]}.png")
            taken.add((selector, size))


def report(spoken, seconds):
    for sentence in spoken:
        cut = " (cut short)" if sentence["cut"] else ""
        print(f"{sentence['at']:6.1f} s  +{sentence['delay']:.1f}  {sentence['text']}{cut}")
    words = sum(len(sentence["text"].split()) for sentence in spoken)
    print(f"{words} words in {seconds:.0f} s, which is {300 * words / seconds:.0f} in five minutes")
    print(f"longest delay {max(sentence['delay'] for sentence in spoken):.1f} s")
    print(f"{sum(sentence['cut'] for sentence in spoken)} of {len(spoken)} sentences cut short")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("video", type=Path)
    parser.add_argument("game", type=Path)
    parser.add_argument("--pictures", type=Path, help="a folder for screenshots at four sizes")
    args = parser.parse_args()
    start, _ = opened(args.game.read_bytes())
    seconds, taken = video_seconds(args.video), set()
    with (
        sync_playwright() as playwright,
        tempfile.TemporaryDirectory() as folder,
        Server(folder, args.video.resolve()) as server,
    ):
        tablet = Screen(launch(playwright), server.table_url, script=VOICE)
        tablet.tap("Menu", "Call the game aloud on this screen", "Close")
        server.tap("start", players=[player.name for player in start.players], rules=start.rules.to_dict())
        end = time.monotonic() + seconds
        while time.monotonic() < end:
            tablet.page.wait_for_timeout(300)
            if args.pictures:
                take_pictures(tablet, args.pictures, taken)
        if server.snapshot()["game"]["bank"]["allowed"]:  # no throw follows to show the last bank
            server.tap("bank")
            tablet.page.wait_for_timeout(3000)
        report(tablet.page.evaluate("spoken"), seconds)
        print("totals:", [player["total"] for player in server.snapshot()["game"]["players"]])


if __name__ == "__main__":
    main()
