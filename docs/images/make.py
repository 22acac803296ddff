"""Remakes the README's pictures, and the home-screen icon: `python -m docs.images.make`.

The animation is a film played through the real server in real time, so run it on a quiet machine.
"""

import io
import random
import tempfile
import time
from pathlib import Path

import cv2
import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from companion.rules import Rules, new_game, play
from companion.rules.internal import written
from companion.vision.capture.sources import video_frames
from companion.vision.reader.upright import CameraReader
from companion.vision.tracker import Tracker
from companion.vision.tracker.observer import Observer
from companion.vision.tracker.settings import Settings
from companion.vision.tracker.weights import Weights
from tests.kit.cameras import RATE, film, write_video
from tests.kit.random_games import random_move
from tests.kit.screens import PHONE, Screen, launch
from tests.kit.serving import ROOT, Server

HERE = Path(__file__).parent
PLAYERS = ["Gran", "Dad", "Auntie", "Little One"]
SEED = 42  # gives a close race
FILM = ROOT / "tests/films/short.mp4"
FILM_SECONDS, BANKED = (53.8, 78.0), 700  # a turn with hot dice, and the throw that shows it was banked
GIF_RATE, GIF_HEIGHT = 5, 360
FLOWERED_FILM = ROOT / "tests/films/flowers/hand-flowers-7.mp4"
THROW_SECONDS = 8.4, 8.65, 9.8
MASK_COLOURS = {"shaded": 90, "foreground": 255, "arms": (220, 50, 40), "rolling": (60, 220, 60)}


def grab(screen):
    return Image.open(io.BytesIO(screen.page.screenshot())).convert("RGB")


def save(screen, name):
    screen.page.wait_for_timeout(700)
    grab(screen).quantize(256, Image.Quantize.MAXCOVERAGE, kmeans=2).save(HERE / name, optimize=True)


def game_under_way():
    """A game file in which everyone is down, and the first player is about to throw."""
    chance, start = random.Random(SEED), new_game(PLAYERS, Rules(opening=500))
    game, moves = start, []
    while game.player or game.turn_points or game.thrown or max(p.total for p in game.players) < 6000:
        moves.append(random_move(chance, game))
        game = play(game, moves[-1])
    return written(start, moves).encode()


def stills(browser, folder):
    video = write_video(folder / "turn.avi", film([5, 2, 3, 3, 4, 6], [4, 4, 4, 1, 6]))
    with Server(folder / "stills", video) as server:
        server.tap("save_rules", name="Sunday rules", rules={"opening": 500})
        server.tap("resume", game=server.post("/_/import", game_under_way()).json["game"])
        tablet = Screen(browser, server.table_url)
        tablet.has_dice([4, 4, 4, 1, 6])
        save(tablet, "tablet.png")
        phone = Screen(browser, server.table_url, PHONE, color_scheme="dark", device_scale_factor=1.5)
        phone.has_dice([4, 4, 4, 1, 6])
        save(phone, "phone.png")
        tablet.play("Bank 550")
        tablet.tap("Menu", "Score sheet")
        save(tablet, "sheet.png")
        server.tap("delete_game", game=server.snapshot()["game"]["id"])
        tablet.tap("Menu", "New game")
        save(tablet, "setup.png")
        phone.close()
        tablet.close()


def excerpt():
    """The chosen part of the film, `RATE` frames to the second."""
    frames, (start, end) = [], FILM_SECONDS
    for frame, at in video_frames(FILM):
        while start + len(frames) / RATE <= min(at, end):
            frames.append(frame)
    return frames


def watch_film(browser, folder, frames):
    """The page while the film plays, as (seconds, picture) for each change."""
    with Server(folder / "film", write_video(folder / "film.avi", frames)) as server:
        tablet, seen = Screen(browser, server.table_url, (1024, 700), reduced_motion="reduce"), []
        tablet.page.locator(".presets").wait_for()
        server.tap("save_rules", name="Sunday rules", rules={"opening": 500})
        server.tap("start", players=PLAYERS[:3], rules={"opening": 500})
        start, words = time.monotonic(), None
        while (at := time.monotonic() - start) < len(frames) / RATE:
            if (now := tablet.page.inner_text("body")) != words or at - seen[-1][0] > 2:
                words = now
                tablet.page.wait_for_timeout(250)  # for the dice's pictures, and for fades
                seen.append((at, grab(tablet)))
            time.sleep(0.05)
        tablet.has_totals(BANKED, 0, 0)
        tablet.close()
    return seen


def fitted(picture):
    return picture.resize(
        (picture.width * GIF_HEIGHT // picture.height, GIF_HEIGHT), Image.Resampling.LANCZOS
    )


def animation(browser, folder):
    shots, frames = excerpt(), []
    pages = [(at, fitted(page)) for at, page in watch_film(browser, folder, shots)]
    for number in range(RATE // 2, len(shots), RATE // GIF_RATE):
        tray = fitted(Image.fromarray(shots[number][..., ::-1]))
        page = [page for at, page in pages if at <= number / RATE][-1]
        frames.append(Image.new("RGB", (tray.width + page.width, GIF_HEIGHT)))
        frames[-1].paste(tray)
        frames[-1].paste(page, (tray.width, 0))
    # One palette and no dithering, so that what stands still is stored once.
    samples = frames[::8]
    strip = Image.new("RGB", (frames[0].width, GIF_HEIGHT * len(samples)))
    for row, frame in enumerate(samples):
        strip.paste(frame, (0, GIF_HEIGHT * row))
    palette = strip.quantize(96, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / "hands-free.gif", save_all=True, append_images=rest, duration=1000 // GIF_RATE, loop=0)


def tracker_picture():
    """Three moments of a throw, with the tracker's masks below them."""
    observer = Observer(Settings(), Weights.load())
    tracker = Tracker(CameraReader(), observer=observer)
    due = list(THROW_SECONDS)
    columns = []
    for frame, at in video_frames(FLOWERED_FILM):
        tracker.step(frame, at)
        if due and at >= due[0]:
            del due[0]
            scene = observer.tracks.history.now
            masks = np.zeros_like(scene.colour)
            for name, colour in MASK_COLOURS.items():
                masks[getattr(scene, name) > 0] = colour
            columns.append(np.vstack([cv2.resize(each, (320, 240)) for each in (frame[..., ::-1], masks)]))
    Image.fromarray(np.hstack(columns)).quantize(128).save(HERE / "tracker.png", optimize=True)


def icon(browser):
    """iOS takes no SVG, and rounds the corners itself."""
    page = browser.new_page(viewport={"width": 180, "height": 180})
    page.set_content(
        f'<body style="margin: 0; background: #17513f">{(ROOT / "web/static/icon.svg").read_text()}'
    )
    Image.open(io.BytesIO(page.screenshot())).quantize(32).save(ROOT / "web/static/icon.png", optimize=True)


def main():
    tracker_picture()
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as folder:
        browser = launch(playwright)
        icon(browser)
        stills(browser, Path(folder))
        animation(browser, Path(folder))


if __name__ == "__main__":
    main()
