"""Shoots a film quickly: the tray, each die and the hand are traced alone, then laid over one another.

So shadows are flat copies of what casts them, and the hand keeps one perspective wherever it goes.
"""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
import torch

from models.training import layout as L
from models.training.geometry import GPU
from models.training.layout import Array
from models.training.textures import stone, wood
from models.training.tracer import render

WIDTH, HEIGHT = 640, 480
FOCAL, LAMP_HEIGHT = 1.3, 45
EXPOSURE = 0.4  # the share of a frame's time over which movement is smeared
FELTS = ((0.02, 0.16, 0.05), (0.03, 0.04, 0.18), (0.2, 0.02, 0.03), (0.04, 0.04, 0.04), (0.45, 0.28, 0.12))


@dataclass(frozen=True)
class Sprite:
    pixels: Array  # blue, green, red and cover, with the colours already multiplied by the cover
    corner: complex  # of the pixels, from the point by which the sprite is placed


class Camera:
    """Places on the table are x + yj in die edges, with y towards the picture's top."""

    def __init__(self, rng: random.Random, span: float, walls: Sequence[Array]) -> None:
        self._view = view = np.zeros(L.VIEW_COLUMNS)
        tilt = math.radians(rng.uniform(0, 28))
        ahead = np.array([0, math.sin(tilt), -math.cos(tilt)])
        view[L.EYE : L.COUNT] = [*(-ahead * span * FOCAL), 1, 0, 0, 0, ahead[2], -ahead[1], *ahead]
        for lamp, power in zip((L.LAMPS, L.LAMPS + L.LAMP_COLUMNS), (0.65, 0.2), strict=True):
            place = rng.uniform(-25, 25), rng.uniform(-25, 25), LAMP_HEIGHT
            view[lamp : lamp + L.LAMP_COLUMNS] = *place, 0.12, power, power, power * 0.9
        view[L.AMBIENT : L.AMBIENT + 3], view[L.FLOOR : L.FLOOR + 3] = 0.4, rng.choice(FELTS)
        view[L.TEXTURE_SHARE], view[L.TEXTURE_COS] = rng.choice([0.02, 0.05, 0.4]), 1 / span
        view[L.GRAIN], view[L.GRAIN_SCALE], view[L.SEED] = 0.3, 9, rng.randrange(1 << 20)
        texture = rng.choice([wood, stone])(np.random.default_rng(rng.randrange(1 << 20)))
        self._textures = torch.from_numpy(texture[None]).to("cuda" if GPU else "cpu")
        self._walls, self._edge = walls, WIDTH / span
        self._trays: dict[bool, Array] = {}
        self.dim = False  # the main lamp is turned down
        self.sway = 0j  # how far a bump has shifted the picture, in pixels

    def point(self, place: complex, height: float) -> complex:
        view = self._view
        ray = np.array([place.real, place.imag, height]) - view[L.EYE : L.EYE + 3]
        x, y, depth = view[L.RIGHT : L.COUNT].reshape(3, 3) @ ray
        return complex(x, y) * FOCAL * WIDTH / float(depth) + complex(WIDTH, HEIGHT) / 2

    def tray(self) -> Array:
        if self.dim not in self._trays:
            light = self._trace(self._view.copy(), self._walls, complex(WIDTH, HEIGHT) / 2, WIDTH, WIDTH)
            top = (WIDTH - HEIGHT) // 2
            self._trays[self.dim] = _developed(light[top : top + HEIGHT])
        return self._trays[self.dim].copy()

    def sprite(self, solids: Sequence[Array], at: complex, across: float, detail: float) -> Sprite:
        """Trace solids within `across` die edges around a point, with `detail` rays across a pixel."""
        view, side = self._view.copy(), round(across * self._edge)
        view[L.FLOOR : L.FLOOR + 3] = view[L.TEXTURE_SHARE] = 0
        light = self._trace(view, solids, at, side, round(side * detail))
        pixels = np.dstack([_developed(light), (light.max(2) > 0).astype(np.uint8) * 255])
        pixels = cv2.resize(
            pixels, (side, side), interpolation=cv2.INTER_AREA if detail > 1 else cv2.INTER_LINEAR
        )
        x, y, width, height = cv2.boundingRect(pixels[..., 3].copy())
        return Sprite(pixels[y : y + height, x : x + width], complex(x - side / 2, y - side / 2))

    def cast_shadow(self, picture: Array, sprite: Sprite, place: complex, height: float) -> None:
        away = (place - complex(*self._view[L.LAMPS : L.LAMPS + 2])) * height / LAMP_HEIGHT
        softness = complex(1, 1) * self._edge * 0.15 * (1 + height)
        lay(picture, sprite, self.point(place + away, 0), softness, shadow=0.15 if self.dim else 0.35)

    def finished(self, picture: Array) -> Array:
        if self.sway:
            shift = np.array([[1, 0, self.sway.real], [0, 1, self.sway.imag]])
            picture = cv2.warpAffine(picture, shift, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REPLICATE)
        return cv2.GaussianBlur(picture, (3, 3), 0.7)

    def _trace(self, view: Array, solids: Sequence[Array], at: complex, side: int, rays: int) -> Array:
        """Linear light in a square of the picture, `side` pixels and `rays` rays across."""
        off = (at - complex(WIDTH, HEIGHT) / 2) / WIDTH
        right, down, ahead = view[L.RIGHT : L.COUNT].reshape(3, 3)
        aim = ahead * FOCAL + right * off.real + down * off.imag
        view[L.RIGHT : L.COUNT] = [*(right * side / WIDTH), *(down * side / WIDTH), *aim]
        view[L.FOCAL], view[L.COUNT] = 1, len(solids)
        view[L.LAMPS + L.LAMP_COLOUR : L.LAMPS + L.LAMP_COLUMNS] *= 0.3 if self.dim else 1
        light = render(view[None], np.array([solids]), self._textures, rays, 1)[0][0]
        return np.ascontiguousarray(light.cpu().numpy()[::-1].transpose(1, 2, 0))


def _developed(light: Array) -> Array:
    return np.asarray(light.clip(0, 1) ** 0.45 * 255, np.uint8)


def lay(picture: Array, sprite: Sprite, at: complex, smear: complex, shadow: float = 0) -> None:
    """Draw a sprite, blurred over `smear`; or with `shadow`, darken what it covers by so much."""
    blur = [1 + round(abs(part)) for part in (smear.real, smear.imag)]
    pad, corner = max(blur), at + sprite.corner
    x, y = round(corner.real), round(corner.imag)
    left, top = max(0, x - pad), max(0, y - pad)
    right, bottom = (
        min(WIDTH, x + sprite.pixels.shape[1] + pad),
        min(HEIGHT, y + sprite.pixels.shape[0] + pad),
    )
    if left >= right or top >= bottom or not sprite.pixels.size:
        return
    shift = np.array([[1.0, 0, x - left], [0, 1, y - top]])
    pixels = cv2.warpAffine(sprite.pixels, shift, (right - left, bottom - top), flags=cv2.INTER_NEAREST)
    pixels = cv2.blur(pixels, blur)
    clear = cv2.convertScaleAbs(cv2.extractChannel(pixels, 3), alpha=-(shadow or 1), beta=255)
    under = cv2.multiply(picture[top:bottom, left:right], cv2.merge([clear] * 3), scale=1 / 255)
    picture[top:bottom, left:right] = (
        under if shadow else cv2.add(under, cv2.cvtColor(pixels, cv2.COLOR_BGRA2BGR))
    )
