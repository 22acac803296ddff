"""What a film shows at one moment: a tray, dice, a hand and a passing shadow."""

import math
import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from models.training import layout as L
from models.training.film_camera import EXPOSURE, HEIGHT, WIDTH, Camera, Sprite, lay
from models.training.layout import Array

FPS = 20
HAND_HEIGHT = 2.3
WHITE, BLACK = (0.85, 0.85, 0.85), (0.01, 0.01, 0.01)
DICE = (  # body, pips
    ((0.85, 0.83, 0.75), BLACK),
    ((0.6, 0.02, 0.02), WHITE),
    ((0.02, 0.1, 0.55), WHITE),
    ((0.8, 0.6, 0.03), BLACK),
    ((0.02, 0.02, 0.02), WHITE),
    ((0.02, 0.35, 0.08), WHITE),
)
WALL = (0.3, 0.15, 0.06)
FINGERS = ((-1.5, 0.9), (-0.5, 0.2), (0.5, 0), (1.5, 0.4), (2.6, 2.4))  # across the hand, and back
SHADE = Sprite(np.full((900, 240, 4), 255, np.uint8), -120 - 450j)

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

    @property
    def height(self) -> float:
        return self.lift + (math.cos(self.lean) + abs(math.sin(self.lean))) / 2

    def solid(self) -> Array:
        s = solid(self.place, self.height, (0.5, 0.5, 0.5), 0.1, self.body, self.yaw)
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
        styles = DICE * 2 if rng.random() < 0.3 else [rng.choice([DICE[0], *DICE])] * dice
        self.dice = [Cube(*style) for style in styles[:dice]]
        self.shown: list[Cube] = []
        self.seat = Seat(1, "lift", WHITE)
        self.hand: complex | None = None  # the fingertips
        self.shade: complex | None = None  # where something above the camera casts its shadow
        self.camera = Camera(rng, self.span, self._walls())
        self._sprites: dict[object, tuple[object, Sprite]] = {}
        self._points: dict[object, complex] = {}  # where each thing was in the frame before
        self._video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, (WIDTH, HEIGHT))
        if not self._video.isOpened():
            raise OSError(f"cannot write {path}")
        self._frames = 0

    @property
    def now(self) -> float:
        return round(self._frames / FPS, 2)

    def animate(self, seconds: float, pose: Callable[[float], None]) -> None:
        """Film while `pose` goes from 0 to 1."""
        count = max(1, round(seconds * FPS))
        for frame in range(count):
            pose((frame + 1) / count)
            self._write(self._picture(), 1)

    def wait(self, least: float, most: float) -> None:
        self._points = {}
        self._write(self._picture(), max(1, round(self.rng.uniform(least, most) * FPS)))

    def close(self) -> None:
        self._video.release()

    def _walls(self) -> list[Array]:
        x, y = self.reach.real + 0.5, self.reach.imag + 0.5
        walls = [solid(way * y * 1j, 0.5, (x + 0.3, 0.3, 0.5), 0.08, WALL) for way in (-1, 1)]
        return walls + [solid(way * x, 0.5, (0.3, y + 0.3, 0.5), 0.08, WALL) for way in (-1, 1)]

    def _hand(self) -> Sprite:
        back, skin = self.seat.way, self.seat.skin
        if (self.seat, self.camera.dim) not in self._sprites:
            yaw = math.atan2(back.imag, back.real)
            parts = [
                solid(back * 3.4, HAND_HEIGHT, (2.3, 2.1, 0.7), 0.7, skin, yaw),
                solid(back * 15, 2.9, (10, 1.6, 1.2), 1.2, skin, yaw),
            ]
            for across, behind in FINGERS:
                place = back * complex(behind, across)
                parts.append(solid(place, 1.6, (1.8, 0.46, 0.46), 0.46, skin, yaw - across / 20))
            sprite = self.camera.sprite(parts, self.camera.point(0, HAND_HEIGHT), 50, 0.4)
            self._sprites[self.seat, self.camera.dim] = None, sprite
        return self._sprites[self.seat, self.camera.dim][1]

    def _die(self, die: Cube, point: complex) -> Sprite:
        """Traced roughly while it moves, and once finely where it stops."""
        moving = abs(point - self._points.get(die, point)) > 3
        state = die.value, die.place, die.yaw, die.lean, die.lift, self.camera.dim, moving
        if die not in self._sprites or self._sprites[die][0] != state:
            self._sprites[die] = state, self.camera.sprite([die.solid()], point, 2.3, 0.5 if moving else 1.6)
        return self._sprites[die][1]

    def _picture(self) -> Array:
        camera, picture = self.camera, self.camera.tray()
        things: list[tuple[object, Sprite, complex, float]] = []
        for die in sorted(self.shown, key=lambda die: -die.place.imag):
            if abs(die.place) < self.span * 0.75:
                things.append(
                    (die, self._die(die, camera.point(die.place, die.height)), die.place, die.height)
                )
        low = [thing for thing in things if thing[3] < HAND_HEIGHT]
        high = [thing for thing in things if thing[3] >= HAND_HEIGHT]
        if self.hand is not None:
            high.insert(0, ("hand", self._hand(), self.hand, HAND_HEIGHT))
        points = {key: camera.point(place, height) for key, _, place, height in low + high}
        for layer in (low, high):
            for _, sprite, place, height in layer:
                camera.cast_shadow(picture, sprite, place, height)
            for key, sprite, _, _ in layer:
                lay(
                    picture,
                    sprite,
                    points[key],
                    (points[key] - self._points.get(key, points[key])) * EXPOSURE,
                )
        if self.shade is not None:
            camera.cast_shadow(picture, SHADE, self.shade, 4)
        self._points = points
        return camera.finished(picture)

    def _write(self, picture: Array, times: int) -> None:
        for _ in range(times):
            self._video.write(picture)
        self._frames += times
