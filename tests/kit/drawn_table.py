"""A drawn table for the tracker's tests: rendered dice from the demo's sheet, and a flat hand."""

import functools
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from companion.assets import asset_folder
from companion.commands.watch import reports
from companion.vision.capture.demo import EDGE, TILE, TURNS
from companion.vision.reader.reader import Reader
from companion.vision.tracker import Tracker
from tests.kit.films import throws_in

WIDTH, HEIGHT = 512, 384
SKIN = (120, 150, 205)
TOP, RIGHT, BOTTOM, LEFT = 256 - 90j, 600 + 192j, 256 + 470j, -90 + 192j
PLACES = [150 + 110j, 260 + 130j, 370 + 100j, 170 + 250j, 280 + 240j, 390 + 260j]
OTHER_PLACES = [205 + 180j, 320 + 185j, 100 + 185j, 420 + 180j, 230 + 310j, 330 + 315j]
SIX = [1, 2, 3, 4, 5, 6]
_SHRINK = 32 / EDGE


@functools.cache
def _tile(value, turn, cocked):
    tile = _sheet(cocked)[(value - 1) * TILE : value * TILE, turn * TILE : (turn + 1) * TILE]
    tile = cv2.resize(tile, None, fx=_SHRINK, fy=_SHRINK, interpolation=cv2.INTER_AREA)
    return tile[..., :3].copy(), tile[..., 3].astype(np.float32) / 255


@functools.cache
def _sheet(cocked):
    path = Path(__file__).with_name("cocked-dice.png") if cocked else asset_folder("models") / "demo-dice.png"
    return cv2.imread(str(path), cv2.IMREAD_UNCHANGED)


@functools.cache
def _felt():
    grain = cv2.resize(np.random.default_rng(0).normal(0, 5, (HEIGHT // 6, WIDTH // 6)), (WIDTH, HEIGHT))
    return (grain[..., None] + (72, 104, 38)).astype(np.uint8)


@functools.cache
def wood():
    grain = cv2.resize(np.random.default_rng(0).normal(0, 0.07, (HEIGHT // 6, 6)), (WIDTH, HEIGHT))
    return ((1 + grain[..., None]) * (75, 115, 160)).astype(np.uint8)


@functools.cache
def flowered_cloth():
    """Each flower is a blossom with a pale heart, which the reader takes for a 1."""
    rng = np.random.default_rng(0)
    linen = (180, 210, 225)
    cloth = np.full((HEIGHT, WIDTH, 3), linen, np.uint8)
    for y in range(30, HEIGHT, 80):
        for x in range(35, WIDTH, 88):
            middle = complex(x, y) + complex(*rng.uniform(-12, 12, 2))
            dye = [(60, 50, 190), (170, 95, 70), (55, 125, 85)][rng.integers(3)]
            for petal in 11 * np.exp(1j * (rng.uniform(0, 2) + np.arange(5) * math.tau / 5)):
                cv2.circle(cloth, _point(middle + petal), 9, dye, -1, cv2.LINE_AA)
            cv2.circle(cloth, _point(middle), 5, linen, -1, cv2.LINE_AA)
    return cloth


@dataclass(eq=False)
class Cube:
    value: int
    place: complex
    turn: int = 0
    cocked: bool = False  # then `turn` is 0, 1 or 2


def lying(seen):
    """The faces in view that were probably not thrown."""
    return sorted(die.face for die in seen.dice if die.thrown < 0.5)


class DrawnTable:
    """Plays in front of a tracker, and collects what it has `seen`."""

    def __init__(self, rate=20, reader=None, lying=(), surface=None, skin=SKIN):
        self.tracker = Tracker(reader or Reader())
        self.surface = _felt() if surface is None else surface
        self.skin = skin
        self.rate = rate
        self.now = 0.0
        self.seen = []
        self.activities = []
        self.dice = list(lying)
        self.in_palm = []
        self.hand = None
        self.seat = BOTTOM
        self.spoil = lambda frame: frame
        self.wait(0.2)

    @property
    def reports(self):
        return list(reports(self.seen))

    @property
    def throws(self):
        """The faces of each likely throw, after any revisions."""
        return [report.faces for report in throws_in(self.seen)]

    def frame(self):
        frame = self.surface.copy()
        for die in self.dice:
            _draw(frame, die)
        if self.hand is not None:
            back = self.hand + (self.seat - complex(WIDTH, HEIGHT) / 2) * 3
            cv2.line(frame, _point(self.hand), _point(back), self.skin, 90)
            cv2.circle(frame, _point(self.hand), 70, self.skin, -1)
        for die in self.in_palm:
            _draw(frame, die)
        return self.spoil(frame)

    def add_a_restless_thing(self):
        """It swings to and fro in a corner, and never stops."""
        self.spoil = lambda frame: cv2.circle(
            frame, (60 + round(25 * np.sin(self.now * 9)), 340), 14, (0, 0, 255), -1
        )

    def film(self, seconds, pose):
        steps = math.ceil(seconds * self.rate)
        for step in range(1, steps + 1):
            pose(step / steps)
            self.now += 1 / self.rate
            if seen := self.tracker.step(self.frame(), self.now):
                self.seen.append(seen)
            if self.tracker.activity not in self.activities[-1:]:
                self.activities.append(self.tracker.activity)

    def wait(self, seconds=0.6):
        self.film(seconds, lambda t: None)

    def roll(self, moves, seconds=0.5):
        """Each move is (die, where it stops, its face there, the share of the time before it sets off)."""
        starts = [die.place for die, *_ in moves]

        def pose(t):
            for (die, end, value, delay), start in zip(moves, starts, strict=True):
                if t > delay:
                    left = ((1 - t) / (1 - delay)) ** 1.3
                    tumbles = math.ceil(left * 7)
                    die.place, die.value = end + (start - end) * left, (value - 1 + tumbles) % 6 + 1
                    die.turn = (round(end.real) + tumbles) % TURNS

        self.film(seconds, pose)

    def throw(self, values, places=PLACES, rest=0.6, knocks=()):
        dice = [Cube(1, self.seat) for _ in values]
        self.dice += dice
        self.roll([*zip(dice, places, values, [0] * len(dice), strict=False), *knocks])
        self.wait(rest)
        return dice

    def reach(self, to, carried=(), seconds=0.25):
        start = self.seat if self.hand is None else self.hand
        origins = [die.place for die in carried]

        def pose(t):
            self.hand = start + (to - start) * t
            for die, origin in zip(carried, origins, strict=True):
                die.place = origin + (to - start) * t

        self.film(seconds, pose)

    def withdraw(self):
        self.reach(self.seat)
        self.hand = None

    def pick_up(self, dice, then=0.3):
        for die in list(dice):
            self.reach(die.place, seconds=0.15)
            self.dice.remove(die)
        self.withdraw()
        self.wait(then)

    def slide(self, die, to):
        self.reach(die.place + 70j)
        self.reach(to + 70j, [die], 0.4)
        self.withdraw()
        self.wait()

    def set_down(self, values, places):
        dice = [Cube(value, place) for value, place in zip(values, places, strict=False)]
        for die in dice:
            self.reach(die.place)
            self.dice.append(die)
        self.withdraw()
        self.wait()
        return dice


def _point(place):
    return round(place.real), round(place.imag)


def _draw(frame, die):
    colours, cover = _tile(die.value, die.turn, die.cocked)
    left, top = (part - len(cover) // 2 for part in _point(die.place))
    under = frame[max(0, top) : max(0, top + len(cover)), max(0, left) : max(0, left + len(cover))]
    if under.size:
        part = np.s_[max(0, -top) :, max(0, -left) :]
        colours, cover = (each[part][: under.shape[0], : under.shape[1]] for each in (colours, cover))
        under[:] = cv2.blendLinear(colours, under, cover, 1 - cover)
