"""What a film shows: a tray, dice, a hand, two lamps and a camera, and how they are shot."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch

from models.training import layout as L
from models.training.geometry import GPU
from models.training.layout import Array
from models.training.textures import stone, wood
from models.training.tracer import render

FPS, WIDTH, HEIGHT = 20, 640, 480
WHITE, BLACK = (0.85, 0.85, 0.85), (0.01, 0.01, 0.01)
DICE = (  # body, pips
    ((0.85, 0.83, 0.75), BLACK),
    ((0.6, 0.02, 0.02), WHITE),
    ((0.02, 0.1, 0.55), WHITE),
    ((0.8, 0.6, 0.03), BLACK),
    ((0.02, 0.02, 0.02), WHITE),
    ((0.02, 0.35, 0.08), WHITE),
)
FELTS = ((0.02, 0.16, 0.05), (0.03, 0.04, 0.18), (0.2, 0.02, 0.03), (0.04, 0.04, 0.04), (0.45, 0.28, 0.12))
WALL = (0.3, 0.15, 0.06)
FINGERS = ((-1.5, 0.9), (-0.5, 0.2), (0.5, 0), (1.5, 0.4), (2.6, 2.4))  # across the hand, and back

Triple = Sequence[float]


def solid(
    place: complex, height: float, half: Triple, rounding: float, colour: Triple, yaw: float = 0
) -> Array:
    s = np.zeros(L.SOLID_COLUMNS)
    s[L.CENTRE : L.CENTRE + 3] = place.real, place.imag, height
    s[L.HALF : L.HALF + 3], s[L.BODY : L.BODY + 3] = half, colour
    s[L.COS], s[L.SIN], s[L.ROUND] = math.cos(yaw), math.sin(yaw), rounding
    s[L.BALL], s[L.VEIN_SCALE], s[L.GLOSS] = 99, 2, 0.1
    return s


@dataclass(eq=False)
class Cube:
    """A die. Places on the table are x + yj in die edges, with y towards the picture's top."""

    body: Triple
    pips: Triple
    value: int = 1
    place: complex = 0
    yaw: float = 0
    lean: float = 0  # radians
    lift: float = 0

    def solid(self) -> Array:
        height = self.lift + (math.cos(self.lean) + abs(math.sin(self.lean))) / 2
        s = solid(self.place, height, (0.5, 0.5, 0.5), 0.1, self.body, self.yaw)
        s[L.TOP], s[L.LEAN], s[L.PIP : L.PIP + 3] = self.value, math.sin(self.lean), self.pips
        s[L.FRONT], s[L.SIDE] = (face for face in (1, 2, 3) if face not in (self.value, 7 - self.value))
        s[L.BALL], s[L.GLOSS], s[L.DIMPLE] = 0.75, 0.4, 0.4
        s[L.PIP_GAP], s[L.SIX_GAP], s[L.PIP_RADIUS], s[L.ACE_RADIUS] = 0.235, 0.235, 0.088, 0.088
        return s


@dataclass(frozen=True)
class Seat:
    way: complex  # from the tray's centre towards the player, of length 1
    habit: str
    skin: Triple

    @property
    def side(self) -> float:
        """Degrees clockwise from the picture's top."""
        return round(math.degrees(math.atan2(self.way.real, self.way.imag)) % 360, 1)


class Stage:
    def __init__(self, path: Path, seed: int, dice: int) -> None:
        self.rng = rng = random.Random(seed)
        self.span = rng.uniform(16, 21)  # die edges across the picture
        self.reach = complex(self.span * 0.43, self.span * 0.3)  # the tray's far corner
        self.centre = 0j  # of the tray
        styles = DICE * 2 if rng.random() < 0.3 else [rng.choice([DICE[0], *DICE])] * dice
        self.dice = [Cube(*style) for style in styles[:dice]]
        self.shown: list[Cube] = []
        self.seat = Seat(1, "lift", WHITE)
        self.hand: complex | None = None  # the fingertips
        self.shade: complex | None = None  # where something above the camera casts its shadow
        self.view = self._view()
        texture = rng.choice([wood, stone])(np.random.default_rng(seed))
        self._textures = torch.from_numpy(texture[None]).to("cuda" if GPU else "cpu")
        self._video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, (WIDTH, HEIGHT))
        if not self._video.isOpened():
            raise OSError(f"cannot write {path}")
        self._frames = 0

    @property
    def now(self) -> float:
        return round(self._frames / FPS, 2)

    def animate(self, seconds: float, pose: Callable[[float], None]) -> None:
        """Film while `pose` goes from 0 to 1. Each frame is blurred over the moments of its exposure."""
        count = max(1, round(seconds * FPS))
        for frame in range(count):
            scenes = []
            for moment in (0.6, 0.8, 1):
                pose((frame + moment) / count)
                scenes.append(self._solids())
            self._write(self._picture(scenes), 1)

    def wait(self, least: float, most: float) -> None:
        self._write(self._picture([self._solids()]), max(1, round(self.rng.uniform(least, most) * FPS)))

    def close(self) -> None:
        self._video.release()

    def _view(self) -> Array:
        rng, view = self.rng, np.zeros(L.VIEW_COLUMNS)
        tilt = math.radians(rng.uniform(0, 28))
        ahead = np.array([0, math.sin(tilt), -math.cos(tilt)])
        view[L.EYE : L.COUNT] = [*(-ahead * self.span * 1.3), 1, 0, 0, 0, ahead[2], -ahead[1], *ahead]
        for lamp, power in zip((L.LAMPS, L.LAMPS + L.LAMP_COLUMNS), (0.65, 0.2), strict=True):
            place = rng.uniform(-25, 25), rng.uniform(-25, 25), 45
            view[lamp : lamp + L.LAMP_COLUMNS] = *place, 0.12, power, power, power * 0.9
        view[L.AMBIENT : L.AMBIENT + 3], view[L.FLOOR : L.FLOOR + 3] = 0.4, rng.choice(FELTS)
        view[L.TEXTURE_SHARE], view[L.TEXTURE_COS] = rng.choice([0.02, 0.05, 0.4]), 1 / self.span
        view[L.GRAIN], view[L.GRAIN_SCALE], view[L.FOCAL], view[L.SEED] = 0.3, 9, 1.3, rng.randrange(1 << 20)
        return view

    def _solids(self) -> Array:
        x, y = self.reach.real + 0.5, self.reach.imag + 0.5
        solids = [solid(self.centre + way * y * 1j, 0.5, (x + 0.3, 0.3, 0.5), 0.08, WALL) for way in (-1, 1)]
        solids += [solid(self.centre + way * x, 0.5, (0.3, y + 0.3, 0.5), 0.08, WALL) for way in (-1, 1)]
        solids += [die.solid() for die in self.shown]
        if self.hand is not None:
            solids += self._hand(self.hand)
        if self.shade is not None:
            lamp = complex(*self.view[L.LAMPS : L.LAMPS + 2])
            solids.append(solid(self.shade * 0.35 + lamp * 0.65, 29, (1.2, 6, 0.5), 0.5, BLACK))
        return np.array(solids)

    def _hand(self, tips: complex) -> list[Array]:
        back, skin = self.seat.way, self.seat.skin
        yaw = math.atan2(back.imag, back.real)
        return [
            solid(tips + back * 3.4, 2.3, (2.3, 2.1, 0.7), 0.7, skin, yaw),
            solid(tips + back * 13, 2.9, (8, 1.6, 1.2), 1.2, skin, yaw),
            *(
                solid(
                    tips + back * complex(behind, across),
                    1.6,
                    (1.8, 0.46, 0.46),
                    0.46,
                    skin,
                    yaw - across / 20,
                )
                for across, behind in FINGERS
            ),
        ]

    def _picture(self, scenes: list[Array]) -> Array:
        views = np.tile(self.view, (len(scenes), 1))
        views[:, L.COUNT] = [len(scene) for scene in scenes]
        padded = np.stack([np.pad(scene, ((0, L.MAX_SOLIDS - len(scene)), (0, 0))) for scene in scenes])
        light = render(views, padded, self._textures, WIDTH, 3 // len(scenes), HEIGHT)[0].mean(0)
        picture = (light.clamp(0, 1) ** 0.45 * 255).byte().flip(0).permute(1, 2, 0).contiguous()
        return cv2.GaussianBlur(picture.cpu().numpy(), (0, 0), 0.7)

    def _write(self, picture: Array, times: int) -> None:
        for _ in range(times):
            self._video.write(picture)
        self._frames += times
