"""Render the sheets of dice and the sample images: `python -m models.training.samples`."""

import json
import math
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np
import torch
from numpy.random import Generator

from companion.vision.capture.demo import EDGE, TILE, TURNS
from models.training import layout as L
from models.training.layout import Array
from models.training.textures import wood
from models.training.tracer import render

ROOT = Path(__file__).parents[2]
WIDTH, HEIGHT = 640, 480

Colour = tuple[float, float, float]  # linear light
WHITE, BLACK, IVORY = (0.85, 0.85, 0.83), (0.012, 0.012, 0.014), (0.85, 0.78, 0.6)
RED, BLUE, GREEN, YELLOW = (0.6, 0.015, 0.02), (0.02, 0.08, 0.5), (0.02, 0.3, 0.08), (0.85, 0.6, 0.03)
FELT, WINE, SLATE, PAPER = (0.02, 0.14, 0.06), (0.14, 0.012, 0.025), (0.05, 0.055, 0.07), (0.6, 0.6, 0.57)


class Sample(NamedTuple):
    name: str
    values: tuple[int, ...]
    bodies: tuple[Colour, ...]  # the last one is repeated
    floor: Colour | None  # None is wood
    tilt: float  # degrees from straight down
    edge: float = 44  # pixels
    touching: bool = False


SAMPLES = (
    Sample("white-on-felt", (1, 1, 2, 3, 5, 6), (WHITE,), FELT, 5),
    Sample("straight", (1, 2, 3, 4, 5, 6), (IVORY,), WINE, 15),
    Sample("three-pairs", (2, 2, 4, 4, 6, 6), (RED,), PAPER, 10),
    Sample("bust", (2, 2, 3, 4, 6, 6), (BLACK,), None, 20),
    Sample("touching", (1, 3, 3, 3, 4, 5), (WHITE,), SLATE, 12, touching=True),
    Sample("mixed-colours", (1, 2, 4, 5, 5, 6), (RED, BLUE, GREEN, YELLOW, BLACK, WHITE), None, 25),
    Sample("odd-die", (5, 1, 3, 4, 4), (RED, WHITE), FELT, 10),
    Sample("ten-dice", (1, 1, 2, 3, 3, 4, 5, 5, 6, 6), (BLUE,), PAPER, 15, 36),
    Sample("one-die", (5,), (IVORY,), None, 30, 80),
    Sample("white-on-white", (1, 4, 6), (WHITE,), PAPER, 20, 52),
    Sample("far-away", (2, 3, 4, 5, 5, 5), (WHITE,), WINE, 10, 16),
    Sample("low-angle", (1, 2, 3, 5, 6), (WHITE,), FELT, 58, 52),
)


def die(value: int, body: Colour, place: complex, yaw: float) -> Array:
    s = np.zeros(L.SOLID_COLUMNS)
    s[L.CENTRE : L.CENTRE + 3], s[L.HALF : L.HALF + 3] = (place.real, place.imag, 0.5), 0.5
    s[L.COS], s[L.SIN], s[L.ROUND], s[L.BALL] = math.cos(yaw), math.sin(yaw), 0.1, 0.78
    s[L.TOP] = value
    s[L.FRONT], s[L.SIDE] = (face for face in (1, 2, 3) if face not in (value, 7 - value))
    s[L.BODY : L.BODY + 3], s[L.PIP : L.PIP + 3] = body, BLACK if sum(body) > 1.2 else WHITE
    s[L.PIP_GAP] = s[L.SIX_GAP] = 0.245
    s[L.PIP_RADIUS] = s[L.ACE_RADIUS] = 0.092
    s[L.GLOSS], s[L.DIMPLE] = 0.3, 0.5
    return s


def view(floor: Colour | None, tilt: float, span: float, count: int, grain: float = 0.0) -> Array:
    """A camera that sees `span` die edges across, under one soft lamp."""
    v, distance = np.zeros(L.VIEW_COLUMNS), max(24.0, 1.6 * span)
    sin, cos = math.sin(math.radians(tilt)), math.cos(math.radians(tilt))
    v[L.EYE : L.EYE + 3], v[L.AHEAD : L.AHEAD + 3] = (0, -sin * distance, 1 + cos * distance), (0, sin, -cos)
    v[L.RIGHT : L.RIGHT + 3], v[L.DOWN : L.DOWN + 3] = (1, 0, 0), (0, -cos, -sin)
    v[L.FOCAL], v[L.COUNT] = distance / span, count
    v[L.LAMPS : L.LAMPS + L.LAMP_COLUMNS] = -25, 8, 60, 0.35, 0.6, 0.58, 0.54
    v[L.LAMPS + L.LAMP_COLUMNS : L.LAMPS + L.LAMP_COLUMNS + 4] = 0, 0, 60, 0.3  # the second lamp is off
    v[L.AMBIENT : L.AMBIENT + 3], v[L.FLOOR : L.FLOOR + 3] = 0.45, floor or BLACK
    v[L.TEXTURE_SHARE], v[L.TEXTURE_COS] = floor is None, 0.7 / span
    v[L.GRAIN], v[L.GRAIN_SCALE] = grain, 14
    return v


def photograph(seen_from: Array, dice: list[Array], width: int, height: int, samples: int) -> Array:
    """BGR in 0..1."""
    planks = torch.from_numpy(np.ascontiguousarray(wood(np.random.default_rng(3))[None], np.uint8))
    views, scenes = seen_from[None], np.stack(dice)[None]
    light = render(views, scenes, planks, width, samples, height)[0][0]
    return np.asarray(light.permute(1, 2, 0).numpy()[..., ::-1].clip(0, 1) ** (1 / 2.2))


def sheet_tile(value: int, body: Colour, yaw: float, lean: float = 0) -> Array:
    """A die and its shadow on nothing: what differs between a black floor and a white one shows through."""
    one, grey = [die(value, body, 0j, yaw)], (0.8, 0.8, 0.8)
    one[0][L.LEAN], one[0][L.CENTRE + 2] = math.sin(lean), (math.cos(lean) + math.sin(lean)) / 2
    on_black, on_white, bare = (
        photograph(view(floor, 12, TILE / EDGE, count), one, TILE, TILE, 48)
        for floor, count in (((0.0, 0.0, 0.0), 1), (grey, 1), (grey, 0))
    )
    cover = 1 - ((on_white - on_black) / bare).mean(2, keepdims=True).clip(0, 1)
    cover[cover < 0.02] = 0
    return np.dstack([(on_black / np.maximum(cover, 1e-3)).clip(0, 1), cover])


def write_sheet(path: Path, bodies: tuple[Colour, ...], yaws: list[float], lean: float = 0) -> None:
    rows = [
        np.hstack([sheet_tile(value, body, yaw, lean) for yaw in yaws])
        for body in bodies
        for value in range(1, 7)
    ]
    sheet = (np.vstack(rows) * 63).round() * (255 / 63)  # six bits look the same, at half the size
    cv2.imwrite(str(path), sheet.round().astype(np.uint8), [cv2.IMWRITE_PNG_COMPRESSION, 9])


def scatter(sample: Sample, rng: Generator) -> list[tuple[complex, float]]:
    """A place and a yaw for each die, all in sight."""
    count, reach = len(sample.values), WIDTH / sample.edge / 2 - 1.8
    if sample.touching:
        turn = complex(math.cos(0.4), math.sin(0.4))
        return [(complex(n % 3 - 1 + 0.3 * (n // 3), n // 3 - 0.5) * 1.01 * turn, 0.4) for n in range(count)]
    places: list[complex] = []
    while len(places) < count:
        place = complex(rng.uniform(-reach, reach), rng.uniform(-reach, reach) * 0.68)
        if all(abs(place - other) > 1.5 + sample.tilt / 45 for other in places):
            places.append(place)
    return [(place, rng.uniform(0, math.tau)) for place in places]


def write_samples(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    labels = []
    for number, sample in enumerate(SAMPLES):
        rng = np.random.default_rng(number)
        dice = [
            die(value, sample.bodies[min(n, len(sample.bodies) - 1)], *lie)
            for n, (value, lie) in enumerate(zip(sample.values, scatter(sample, rng), strict=True))
        ]
        grain = 0.08 if sample.floor in (None, PAPER) else 0.5
        seen_from = view(sample.floor, sample.tilt, WIDTH / sample.edge, len(dice), grain)
        picture = cv2.GaussianBlur(photograph(seen_from, dice, WIDTH, HEIGHT, 12), (0, 0), 0.5)
        picture = (picture * 255 + rng.normal(0, 1.5, picture.shape)).clip(0, 255).astype(np.uint8)
        name = f"{sample.name}.jpg"
        cv2.imwrite(str(folder / name), picture, [cv2.IMWRITE_JPEG_QUALITY, 85])
        labels.append({"image": name, "values": sorted(sample.values), "labelled_by": "construction"})
    (folder / "labels.jsonl").write_text("".join(f"{json.dumps(label)}\n" for label in labels))


if __name__ == "__main__":
    write_sheet(
        ROOT / "models" / "demo-dice.png", (WHITE, RED), [0.1 + n * math.pi / TURNS for n in range(TURNS)]
    )
    write_sheet(ROOT / "tests" / "kit" / "cocked-dice.png", (WHITE,), [0.3, 2.2, 4.4], lean=0.6)
    write_samples(ROOT / "sample_images")
