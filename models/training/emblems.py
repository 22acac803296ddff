"""Made-up marks for dice. A sheet's three channels hold logos, makers' names and shapes of pip."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from models.training import layout as L
from models.training.layout import Array

SIZE = 384
CELL = SIZE // L.CELLS
MIDDLE = CELL // 2
SIGNS = list(string.ascii_letters + string.digits * 2 + ".:oO08%?#&")
CAPITALS = list(string.ascii_uppercase + "23456789$&?")


def blank() -> Array:
    return np.zeros((CELL, CELL), np.uint8)


def fill(mask: Array, points: Array, shade: int = 255) -> Array:
    """Paint a polygon given in -1..1."""
    return cv2.fillPoly(mask, [(points * (MIDDLE - 1) + MIDDLE).astype(np.int32)], shade, cv2.LINE_AA)


def outline(radii: Array) -> Array:
    turns = np.arange(len(radii)) * 2 * np.pi / len(radii)
    return np.stack([np.sin(turns), -np.cos(turns)], 1) * radii[:, None]


def star(rng: Generator) -> Array:
    return outline(np.tile([1, rng.uniform(0.35, 0.6)], rng.integers(4, 9)))


def heart() -> Array:
    t = np.linspace(0, 2 * np.pi, 40)
    return np.stack([np.sin(t) ** 3, (5 * np.cos(2 * t) + 2 * np.cos(3 * t) - 13 * np.cos(t)) / 17], 1)


def word(rng: Generator, letters: int, width: int, height: int) -> Array:
    """Random capitals, stretched to fill a box."""
    page, text = np.zeros((80, 60 * letters + 20), np.uint8), "".join(rng.choice(CAPITALS, letters))
    cv2.putText(
        page, text, (5, 60), int(rng.choice([0, 2, 3, 4])), 1.8, 255, int(rng.integers(2, 7)), cv2.LINE_AA
    )
    x, y, w, h = cv2.boundingRect(page)
    return cv2.resize(page[y : y + h, x : x + w], (width, height), interpolation=cv2.INTER_AREA)


def write(mask: Array, text: Array, middle: int) -> None:
    top, left = middle - text.shape[0] // 2, MIDDLE - text.shape[1] // 2
    mask[top : top + text.shape[0], left : left + text.shape[1]] |= text


def figure(rng: Generator) -> Array:
    """A crest, beast or skull: a shape with pieces added and cut away, mostly symmetrical."""
    mask = blank()
    if rng.random() < 0.65:
        fill(mask, outline(rng.uniform(rng.uniform(0.2, 0.7), 1, rng.integers(7, 22))))
    for _ in range(rng.integers(5, 14)):
        at = rng.uniform(-0.6, 0.6, 2)
        shade = 0 if mask[int(at[1] * MIDDLE) + MIDDLE, int(at[0] * MIDDLE) + MIDDLE] else 255
        if rng.random() < 0.5:
            fill(mask, at + outline(np.ones(rng.choice([3, 4, 16]))) * rng.uniform(0.08, 0.35, 2), shade)
        else:
            stroke = np.cumsum(rng.normal(0, 0.3, (rng.integers(2, 5), 2)), 0) + at
            points = (stroke.clip(-0.9, 0.9) * MIDDLE + MIDDLE).astype(np.int32)
            cv2.polylines(mask, [points], False, shade, int(rng.integers(2, 8)), cv2.LINE_AA)
    if rng.random() < 0.65:
        mask[:, MIDDLE:] = mask[:, :MIDDLE][:, ::-1]
    return mask if mask.mean() > 30 else figure(rng)


def emblem(rng: Generator) -> Array:
    mask, kind = blank(), rng.random()
    if kind < 0.6:
        mask = figure(rng)
    elif kind < 0.72:
        fill(mask, star(rng) if rng.random() < 0.75 else heart())
    elif kind < 0.9:
        write(
            mask,
            word(rng, int(rng.integers(1, 3)), int(rng.integers(50, 86)), int(rng.integers(55, 86))),
            MIDDLE,
        )
    else:
        for middle in (MIDDLE - 17, MIDDLE + 17):
            write(mask, word(rng, int(rng.integers(3, 7)), CELL - 8, 26), middle)
    if rng.random() < 0.2:  # inside a ring
        mask = np.pad(cv2.resize(mask, (CELL - 24, CELL - 24), interpolation=cv2.INTER_AREA), 12)
        cv2.circle(mask, (MIDDLE, MIDDLE), MIDDLE - 5, 255, int(rng.integers(2, 7)), cv2.LINE_AA)
    return mask


def brand(rng: Generator) -> Array:
    """Small print that leaves the pips readable: in lines, or in a ring."""
    mask, height = blank(), int(rng.integers(8, 15))
    if rng.random() < 0.5:
        for middle in rng.choice([16, MIDDLE, CELL - 16], rng.integers(1, 3), replace=False):
            write(mask, word(rng, int(rng.integers(3, 9)), int(rng.integers(35, 80)), height), middle)
        return mask
    length, inner = int(rng.integers(120, 250)), int(rng.integers(22, 33))
    band = np.zeros((256, MIDDLE), np.uint8)  # (turn, radius)
    band[:length, inner : inner + height] = word(rng, length // 14, length, height).T
    return cv2.warpPolar(
        band, (CELL, CELL), (MIDDLE, MIDDLE), MIDDLE, cv2.WARP_INVERSE_MAP | cv2.WARP_FILL_OUTLIERS
    )


def stamp(rng: Generator) -> Array:
    """A pip that is a ring, a bird's eye, a square, a star or a heart."""
    mask, kind, disc = blank(), rng.integers(6), outline(np.ones(32))
    if kind < 2:
        fill(fill(mask, disc * 0.88), disc * rng.uniform(0.35, 0.62), 0)
        return fill(mask, disc * 0.25) if kind else mask
    square = outline(np.ones(4))
    return fill(mask, (square, square @ np.array([[1, 1], [-1, 1]]) * 0.72, star(rng), heart())[kind - 2])


def emblem_sheet(rng: Generator) -> Array:
    channels = [
        np.block([[maker(rng) for _ in range(L.CELLS)] for _ in range(L.CELLS)])
        for maker in (emblem, brand, stamp)
    ]
    return np.stack(channels, 2)
