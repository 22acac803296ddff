"""A camera that needs no hardware: it films rendered dice, and only the frames leave this module."""

import math
import queue
import random
import threading
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.assets import asset_folder
from companion.vision.answers import CameraError, Corners
from companion.vision.frames import Frame
from companion.words import say

# models/demo-dice.png: a row for each face of the plain dice, then of the odd die; a column for each turn.
TILE = 112  # pixels across one picture of a die
TURNS = 6
EDGE = 48  # pixels across the die in it

_WIDTH = 800
_HEIGHT = 600
_FELT = 72, 104, 38  # BGR
_RIM = 44, 70, 108
_RIM_WIDTH = 22
_STEP = 1 / 20
# The seconds of each part of a throw.
_CLEARED = 0.35
_ROLLING = 0.5
_RESTING = 1.5
_APART = 1.7 * EDGE  # between centres, so that no die covers another
_TRIES = 2000  # at placing a throw's dice


@dataclass(frozen=True)
class _Roll:
    """One die, from where it enters to where it stops."""

    value: int
    odd: bool
    turn: int
    start: complex
    end: complex


class Demo:
    name = "demo"
    live = False
    frozen_after = math.inf

    def __init__(self, chance: random.Random | None = None) -> None:
        self._chance = chance or random.Random()
        sheet = np.frombuffer((asset_folder("models") / "demo-dice.png").read_bytes(), np.uint8)
        self._sheet = np.asarray(cv2.imdecode(sheet, cv2.IMREAD_UNCHANGED))
        self._tray = _empty_tray()
        self._throws: queue.SimpleQueue[list[_Roll]] = queue.SimpleQueue()
        self._rolling: list[_Roll] | None = None

    def throw(
        self, count: int, odd: bool, tray: Corners | None = None, kept: Corners | None = None
    ) -> list[int]:
        """The faces, the first on the odd die if `odd`. They land inside `tray`, and clear of `kept`.

        Raises CameraError.
        """
        if self._rolling is not None:
            raise CameraError(say("demo.rolling"))
        values = [self._chance.randint(1, 6) for _ in range(count)]
        self._rolling = self._rolls(values, odd, self._places(count, tray, kept))
        self._throws.put(self._rolling)
        return values

    def landed(self) -> None:
        """The throw has been read, so the next may follow."""
        self._rolling = None

    def film(self, values: Sequence[int], odd: bool = False) -> list[Frame]:
        """A throw of these dice, from the empty tray until they have rested. The first is the odd die."""
        return list(self._film(self._rolls(values, odd, self._places(len(values)))))

    def frames(self, stop: threading.Event) -> Iterator[tuple[Frame, float]]:
        at = 0.0
        yield self._tray, at
        while not stop.is_set():
            try:
                rolls = self._throws.get(timeout=0.25)
            except queue.Empty:
                continue
            start = time.monotonic() - at
            for frame in self._film(rolls):
                at += _STEP
                if stop.wait(start + at - time.monotonic()) or not self._throws.empty():
                    break
                yield frame, at
            if self._rolling is rolls:  # it was never read, as during a pause
                self._rolling = None

    def _rolls(self, values: Sequence[int], odd: bool, ends: list[complex]) -> list[_Roll]:
        # Always from the near side, which tells the referee nothing about who threw.
        starts = [complex((_WIDTH / 2 + end.real) / 2, _HEIGHT + EDGE) for end in ends]
        return [
            _Roll(value, odd and index == 0, self._chance.randrange(TURNS), start, end)
            for index, (value, start, end) in enumerate(zip(values, starts, ends, strict=True))
        ]

    def _places(self, count: int, tray: Corners | None = None, kept: Corners | None = None) -> list[complex]:
        chance = self._chance
        margin = _RIM_WIDTH + EDGE * 1.5
        ends: list[complex] = []
        for _ in range(_TRIES):
            if len(ends) == count:
                return ends
            end = complex(chance.uniform(margin, _WIDTH - margin), chance.uniform(margin, _HEIGHT - margin))
            in_tray = not tray or _depth(tray, end) > EDGE
            clear = not kept or _depth(kept, end) < -EDGE
            if in_tray and clear and all(abs(end - other) > _APART for other in ends):
                ends.append(end)
        raise CameraError(say("demo.no_room"))

    def _film(self, rolls: list[_Roll]) -> Iterator[Frame]:
        yield from [self._tray] * round(_CLEARED / _STEP)
        steps = round(_ROLLING / _STEP)
        for step in range(1, steps + 1):
            frame = self._tray.copy()
            way = 1 - (1 - step / steps) ** 1.5  # the share of its path that a slowing die has rolled
            for roll in rolls:
                tumble = steps - step
                face = (roll.value - 1 + tumble) % 6
                row = face + 6 if roll.odd else face
                column = (roll.turn + tumble) % TURNS
                self._draw(frame, row, column, roll.start + (roll.end - roll.start) * way)
            yield frame
        yield from [frame] * round(_RESTING / _STEP)

    def _draw(self, frame: Frame, row: int, column: int, centre: complex) -> None:
        left = round(centre.real - TILE / 2)
        top = round(centre.imag - TILE / 2)
        under = frame[top : top + TILE, left : left + TILE]  # cut short at the near side
        tile = self._sheet[row * TILE :, column * TILE :][: under.shape[0], : under.shape[1]]
        cover = tile[..., 3:] / 255
        under[:] = tile[..., :3] * cover + under * (1 - cover)


def _depth(polygon: Corners, point: complex) -> float:
    """How many pixels inside the polygon a point is; negative outside it."""
    corners = (np.array(polygon) * (_WIDTH, _HEIGHT)).astype(np.float32)
    return cv2.pointPolygonTest(corners, (point.real, point.imag), True)


def _empty_tray() -> Frame:
    y, x = np.ogrid[-1 : 1 : _HEIGHT * 1j, -1 : 1 : _WIDTH * 1j]
    tray = np.full((_HEIGHT, _WIDTH, 3), _RIM, np.float32)
    tray[_RIM_WIDTH:-_RIM_WIDTH, _RIM_WIDTH:-_RIM_WIDTH] = _FELT
    light = 1.1 - 0.15 * (x**2 + y**2) + np.random.default_rng(0).normal(0, 0.025, (_HEIGHT, _WIDTH))
    return np.asarray(cv2.GaussianBlur(tray * light[..., None], (3, 3), 0), np.uint8)
