"""What the dice land on, as square RGB pictures."""

import math

import cv2
import numpy as np

from simulator.setup import Array, Surface

WIDTH = 0.9  # metres of table that a picture covers
_PIXELS = 1024
_PIXELS_A_CENTIMETRE = _PIXELS / WIDTH / 100

_FELTS = [(25, 95, 55), (110, 30, 40), (45, 45, 55), (150, 120, 85), (40, 60, 120), (150, 150, 150)]
_LINENS = [(225, 210, 180), (235, 235, 230), (190, 210, 225), (50, 60, 100), (130, 35, 40)]
_DYES = [(190, 50, 60), (70, 95, 170), (85, 125, 55), (235, 200, 70), (240, 240, 235), (35, 35, 40)]


def felt(rng: np.random.Generator) -> Array:
    """The lining of a tray."""
    fluff = cv2.GaussianBlur(rng.normal(size=(512, 512)), (0, 0), 1)
    return np.asarray(rng.choice(_FELTS) * (1 + 0.2 * fluff[..., None]))


def table_top(rng: np.random.Generator, surface: Surface) -> Array:
    match surface:
        case "tray" | "wood":
            return _wood(rng, brightness=rng.uniform(0.8, 1.25))
        case "dark-wood":
            return _wood(rng, brightness=rng.uniform(0.45, 0.65))
        case "flowers":
            return _flowers(rng)
        case "spots":
            return _spots(rng)
        case "checks":
            return _checks(rng)
        case "mat":
            return _mat(rng)


def _wood(rng: np.random.Generator, brightness: float) -> Array:
    grain = cv2.resize(rng.normal(size=(260, 8)), (_PIXELS, _PIXELS), interpolation=cv2.INTER_CUBIC)
    return np.asarray(np.array([160, 115, 75]) * brightness * (1 + 0.08 * grain[..., None]))


def _linen(rng: np.random.Generator) -> tuple[Array, list[list[int]]]:
    """A plain cloth, and three colours that show on it."""
    colour = rng.choice(_LINENS)
    dyes = [dye for dye in _DYES if math.dist(dye, colour) > 90]
    return np.full((_PIXELS, _PIXELS, 3), colour, np.uint8), rng.permutation(dyes)[:3].tolist()


def _disc(cloth: Array, middle: Array, centimetres: float, colour: list[int]) -> None:
    radius = round(centimetres * _PIXELS_A_CENTIMETRE / 2)
    cv2.circle(cloth, middle.round().astype(int).tolist(), radius, colour, -1, cv2.LINE_AA)


def _flowers(rng: np.random.Generator) -> Array:
    """Flowers of about a die's size, whose hearts look like the pip of a 1."""
    cloth, dyes = _linen(rng)
    heart = cloth[0, 0].tolist()
    petal = rng.uniform(0.7, 1.0)
    for middle in rng.uniform(0, _PIXELS, (rng.integers(400, 800), 2)):
        dye = dyes[rng.integers(len(dyes))]
        for angle in rng.uniform(0, math.tau) + np.arange(5) * math.tau / 5:
            outward = np.array([math.cos(angle), math.sin(angle)])
            _disc(cloth, middle + outward * 0.7 * petal * _PIXELS_A_CENTIMETRE, petal, dye)
        _disc(cloth, middle, 0.6 * petal, heart)
    return cloth


def _spots(rng: np.random.Generator) -> Array:
    cloth, dyes = _linen(rng)
    across = rng.uniform(0.4, 1.2)
    apart = across * rng.uniform(2, 3.5) * _PIXELS_A_CENTIMETRE
    for row, y in enumerate(np.arange(0, _PIXELS, apart)):
        for x in np.arange(row % 2 * apart / 2, _PIXELS, apart):
            _disc(cloth, np.array([x, y]), across, dyes[0])
    return cloth


def _checks(rng: np.random.Generator) -> Array:
    cloth, dyes = _linen(rng)
    stripes = np.arange(_PIXELS) // (rng.uniform(1, 2.5) * _PIXELS_A_CENTIMETRE) % 2
    dyed = (stripes[:, None, None] + stripes[None, :, None]) / 2
    return np.asarray(cloth * (1 - dyed) + np.array(dyes[0]) * dyed)


def _mat(rng: np.random.Generator) -> Array:
    """A gaming mat, printed with dice of their true size."""
    cloth, dyes = _linen(rng)
    ink = cloth[0, 0].tolist()
    for middle in rng.uniform(0, _PIXELS, (80, 2)):
        degrees = rng.uniform(0, 90)
        edge = 1.6 * _PIXELS_A_CENTIMETRE
        corners = cv2.boxPoints((middle.tolist(), (edge, edge), degrees))
        cv2.fillConvexPoly(cloth, corners.round().astype(np.int32), dyes[0], cv2.LINE_AA)
        faces = [[middle], [*corners[::2]], [middle, *corners[::2]], [*corners]]
        pips = faces[rng.integers(4)]
        for pip in pips:
            _disc(cloth, (middle + pip) / 2, 0.35, ink)
    return cloth
