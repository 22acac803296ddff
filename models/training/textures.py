"""What lies under the dice: wood, cloth, print, dots and other things that resemble pips."""

import functools
from concurrent.futures import ThreadPoolExecutor

import cv2
import numpy as np
import skimage.data
from numpy.random import Generator

from models.training import layout as L
from models.training.emblems import SIGNS, SIZE, emblem_sheet
from models.training.layout import Array

# Pictures that come inside scikit-image's wheel. None shows a die.
PHOTOS = (
    "astronaut", "brick", "camera", "chelsea", "coffee", "coins", "grass", "gravel", "page", "rocket", "text",
    "hubble_deep_field", "immunohistochemistry",
)  # fmt: skip


def colour(rng: Generator) -> tuple[float, ...]:
    if rng.random() < 0.35:
        return (float(rng.choice([15, 235]) + rng.integers(-15, 20)),) * 3
    return tuple((rng.random(3) * 255).tolist())


def cloud(rng: Generator, rows: int, columns: int) -> Array:
    return cv2.resize(rng.random((rows, columns), np.float32), (SIZE, SIZE), interpolation=cv2.INTER_CUBIC)


def between(rng: Generator, field: Array, base: Array | None = None) -> Array:
    """Paint a field of 0..1 in two colours."""
    a = np.array(colour(rng)) if base is None else base
    b = a * rng.uniform(0.3, 0.9) if base is not None or rng.random() < 0.5 else np.array(colour(rng))
    return (a + (b - a) * field[..., None]).clip(0, 255).astype(np.uint8)


def wood(rng: Generator) -> Array:
    rings = np.sin(cloud(rng, int(rng.integers(3, 12)), 2) * rng.uniform(5, 50)) * 0.25
    tone = np.array([255, rng.uniform(150, 220), rng.uniform(70, 170)]) * rng.uniform(0.35, 1)
    return between(rng, rings + cloud(rng, 200, int(rng.integers(4, 30))) * 0.7, tone)


def stone(rng: Generator) -> Array:
    fade = rng.uniform(0.5, 1.2)
    field = np.sum([(cloud(rng, 3 << n, 3 << n) - 0.5) * fade**n for n in range(7)], 0)
    field /= field.std() * rng.uniform(0.5, 4)
    return between(rng, (field + 0.5).clip(0, 1))


def plaid(rng: Generator) -> Array:
    wave = np.sin(np.arange(SIZE) * rng.uniform(0.05, 1.5)) > rng.uniform(-0.5, 0.95)
    pattern = (
        np.add.outer(wave * 0.5, wave * 0.5),
        np.logical_xor.outer(wave, wave),
        np.tile(wave, (SIZE, 1)),
    )
    return between(rng, pattern[rng.integers(3)].astype(np.float32))


def dots(rng: Generator) -> Array:
    image, ink, gap = between(rng, cloud(rng, 4, 4) * 0.3), colour(rng), int(rng.integers(8, 60))
    radius, shake, share = (
        max(1, int(gap * rng.uniform(0.08, 0.42))),
        rng.choice([0, 0, 0.4]),
        rng.choice([1, 0.3]),
    )
    for y in range(0, SIZE, gap):
        for x in range(0, SIZE, gap):
            if rng.random() < share:
                at = np.array([x, y]) + rng.normal(0, gap * shake, 2)
                cv2.circle(image, at.astype(int).tolist(), radius, ink, -1, cv2.LINE_AA)
    return image


def specks(rng: Generator) -> Array:
    image = between(rng, cloud(rng, 4, 4) * 0.3 + cloud(rng, 190, 190) * rng.uniform(0, 0.3))
    for _ in range(rng.integers(3, 120)):
        shape = (rng.uniform(0, SIZE, 2).tolist(), rng.uniform(1, 6, 2).tolist(), rng.uniform(0, 180))
        cv2.ellipse(image, shape, colour(rng), -1, cv2.LINE_AA)
    return image


def lettering(rng: Generator, image: Array | None = None) -> Array:
    image = between(rng, cloud(rng, 3, 3) * 0.2) if image is None else image
    ink = colour(rng)
    for _ in range(rng.integers(2, 30)):
        text, at = "".join(rng.choice(SIGNS, rng.integers(1, 14))), rng.integers(0, SIZE, 2).tolist()
        cv2.putText(
            image,
            text,
            at,
            int(rng.integers(8)),
            rng.uniform(0.3, 1.8),
            ink,
            int(rng.integers(1, 4)),
            cv2.LINE_AA,
        )
    return image


def keys(rng: Generator) -> Array:
    image, cap, ink, gap = between(rng, cloud(rng, 3, 3)), colour(rng), colour(rng), int(rng.integers(20, 70))
    if rng.random() < 0.6:  # a laptop's or a remote control's
        cap, ink = (rng.uniform(5, 50),) * 3, (rng.uniform(150, 255),) * 3
        image = np.full_like(image, rng.integers(40, 220)) if rng.random() < 0.6 else image
    signs, space = [*SIGNS, *".,:;'=*-<>^" * 4], int(rng.integers(1, 2 + gap // 8))
    for y in range(0, int(SIZE * rng.uniform(0.5, 1.3)), gap):
        for x in range(-int(rng.integers(gap)), SIZE, gap):
            cv2.rectangle(image, (x + space, y + space), (x + gap - space - 1, y + gap - space - 1), cap, -1)
            for line in range(rng.integers(1, 3)):
                letters = int(rng.integers(2, 7)) if rng.random() < 0.25 else 1  # "alt" blurs into a bar
                legend, size = "".join(rng.choice(signs, letters)), gap / rng.uniform(70, 130) / letters**0.3
                at = x + int(gap * rng.uniform(0.15, 0.65 / letters**0.6)), y + gap * (2 + line * 2) // 5
                cv2.putText(image, legend, at, 0, size, ink, 1 + gap // 40, cv2.LINE_AA)
    return image


def leaves(rng: Generator) -> Array:
    image, palette = stone(rng), [colour(rng) for _ in range(rng.integers(2, 12))]
    for _ in range(int(np.exp(rng.uniform(1.5, 6.5)))):
        ink, at, size = (
            palette[rng.integers(len(palette))],
            rng.integers(0, SIZE, 2),
            2 / (rng.random() + 0.02),
        )
        kind = rng.integers(4)
        if kind == 0:
            cv2.circle(image, at.tolist(), int(size), ink, int(rng.choice([-1, -1, 2])), cv2.LINE_AA)
        elif kind == 1:
            box = cv2.boxPoints((at.tolist(), (size * 3, size * rng.uniform(1, 4)), rng.uniform(0, 180)))
            cv2.fillPoly(image, [box.astype(np.int32)], ink, cv2.LINE_AA)
        elif kind == 2:
            cv2.line(
                image,
                at.tolist(),
                (at + rng.normal(0, size * 8, 2)).astype(int).tolist(),
                ink,
                int(rng.integers(1, 5)),
                cv2.LINE_AA,
            )
        else:
            cv2.ellipse(
                image, (at.tolist(), (size * 4, size * 1.5), rng.uniform(0, 180)), ink, -1, cv2.LINE_AA
            )
    return lettering(rng, image) if rng.random() < 0.3 else image


def tokens(rng: Generator) -> Array:
    """Small tiles and discs that bear a sign or a scribble: the commonest false dice."""
    image, printed = (leaves, stone, wood, blotches, photo)[rng.integers(5)](rng), rng.random() < 0.6
    for _ in range(rng.integers(5, 50)):
        at, size, body, ink = rng.integers(0, SIZE, 2), int(rng.integers(5, 22)), colour(rng), colour(rng)
        if printed:  # dark on card
            body = tuple(rng.uniform(170, 255) * np.sort(rng.uniform(0.7, 1.1, 3))[::-1])
            ink = (rng.uniform(0, 200), *rng.uniform(0, 50, 2))
        if rng.random() < 0.5:
            box = cv2.boxPoints((at.tolist(), (size * 2, size * rng.uniform(1.5, 2.5)), rng.uniform(0, 90)))
            cv2.fillPoly(image, [box.astype(np.int32)], body, cv2.LINE_AA)
        else:
            cv2.circle(image, at.tolist(), size, body, -1, cv2.LINE_AA)
        if rng.random() < 0.7:
            sign, scale = "".join(rng.choice(SIGNS, rng.integers(1, 3))), size / rng.uniform(20, 40)
            width, height = cv2.getTextSize(sign, 0, scale, 1)[0]
            corner = (at + np.array([-width, height]) // 2).tolist()
            cv2.putText(image, sign, corner, 0, scale, ink, int(rng.integers(1, 3)), cv2.LINE_AA)
        else:
            scribble = at + rng.uniform(-0.6, 0.6, (rng.integers(3, 7), 2)) * size
            cv2.polylines(
                image, [scribble.astype(np.int32)], False, ink, int(rng.integers(1, 3)), cv2.LINE_AA
            )
    return image


def blotches(rng: Generator) -> Array:
    """Granite, animal print, camouflage and carpet."""
    image, grain = stone(rng), int(np.exp(rng.uniform(2.3, 5)))
    for _ in range(rng.integers(1, 4)):
        field = cloud(rng, grain, grain) + cloud(rng, grain * 2, grain * 2) * 0.4
        image[field > rng.uniform(0.75, 1.1)] = colour(rng)
    return image


def ruled(rng: Generator) -> Array:
    """Lined or squared paper, tiles and cutting mats, perhaps written on."""
    image, ink, gap = between(rng, cloud(rng, 3, 3) * 0.15), colour(rng), int(rng.integers(8, 70))
    lines = np.arange(SIZE) % gap < rng.integers(1, 2 + gap // 12)
    image[lines] = ink
    if rng.random() < 0.6:
        image[:, lines] = ink
    return lettering(rng, image) if rng.random() < 0.5 else image


@functools.cache
def photos() -> list[Array]:
    workshop = skimage.data.stereo_motorcycle()[0]  # the most cluttered, so it counts several times
    return [getattr(skimage.data, name)() for name in PHOTOS] + [workshop] * 5


def photo(rng: Generator) -> Array:
    image = photos()[rng.integers(len(photos()))]
    side = int(min(image.shape[:2]) * rng.uniform(0.3, 1))
    y, x = (rng.integers(n - side + 1) for n in image.shape[:2])
    image = cv2.resize(image[y : y + side, x : x + side], (SIZE, SIZE))
    if image.ndim == 2:
        return between(rng, image / 255)
    image = image[..., rng.permutation(3)] if rng.random() < 0.5 else image
    return np.ascontiguousarray(255 - image if rng.random() < 0.15 else image)


SURFACES = (
    wood, wood, stone, stone, plaid, dots, specks, lettering, keys, keys, tokens, tokens, tokens, leaves,
    leaves, blotches, ruled, photo, photo, photo, photo,
)  # fmt: skip


def patchwork(rng: Generator) -> Array:
    """A table with papers, mats and trays on it."""
    image = SURFACES[rng.integers(len(SURFACES))](rng)
    for _ in range(rng.integers(1, 5)):
        patch, mask = SURFACES[rng.integers(len(SURFACES))](rng), np.zeros((SIZE, SIZE), np.uint8)
        corners = rng.choice([4, 4, 6, 40])
        turns = np.arange(corners) * 2 * np.pi / corners + rng.uniform(0, 7)
        outline = np.stack([np.cos(turns), np.sin(turns)], 1) * rng.uniform(30, 200) + rng.uniform(0, SIZE, 2)
        cv2.fillPoly(mask, [outline.astype(np.int32)], 1)
        image = np.where(mask[..., None], patch, image)
        if rng.random() < 0.5:
            cv2.polylines(
                image, [outline.astype(np.int32)], True, colour(rng), int(rng.integers(1, 9)), cv2.LINE_AA
            )
    return image


def texture_bank(count: int, seed: int = 0) -> Array:
    """(count, SIZE, SIZE, 3) in sRGB: floors, then emblem sheets."""
    makers, floors = (*SURFACES, *[patchwork] * 5), count - count // L.SHEET_SHARE

    def make(n: int) -> Array:
        return (makers[n % len(makers)] if n < floors else emblem_sheet)(np.random.default_rng([seed, n]))

    photos()  # once, not in every thread
    with ThreadPoolExecutor() as pool:
        return np.stack(list(pool.map(make, range(count))))
