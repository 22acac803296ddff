"""Random tables: where the camera, lamps, dice, hands and clutter are."""

import math

import numpy as np
from numba import njit
from numpy.random import normal, randint, random, uniform

from models.training import layout as L
from models.training.layout import Array
from models.training.styles import (
    any_colour,
    clutter_style,
    die_style,
    floor_texture,
    log_uniform,
    skin_colour,
    sometimes,
)

SMALLEST, LARGEST = 9.0, 100.0  # die edges, in pixels, that the finder is taught


@njit(cache=True)
def overlap(a: Array, b: Array) -> bool:
    """Separating-axis test of two footprints."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    for s in (a, b):
        for ux, uy in ((s[L.COS], s[L.SIN]), (-s[L.SIN], s[L.COS])):
            reach = 0.0
            for t in (a, b):
                reach += t[L.HALF] * abs(ux * t[L.COS] + uy * t[L.SIN])
                reach += t[L.HALF + 1] * abs(uy * t[L.COS] - ux * t[L.SIN])
            if abs(dx * ux + dy * uy) > reach * 0.97:
                return False
    return True


@njit(cache=True)
def place(s: Array, solids: Array, count: int, view: Array, huddle: float) -> int:
    """Find a free spot in sight for `s`; with chance `huddle`, right beside an earlier solid."""
    for _ in range(25):
        yaw = uniform(0, 2 * math.pi)
        if count and random() < huddle:
            other = solids[randint(count)]
            way, gap = uniform(0, 2 * math.pi), uniform(1.0, 1.5) * 2 * s[L.HALF]
            if random() < 0.6:
                way = math.atan2(other[L.SIN], other[L.COS]) + randint(4) * math.pi / 2
                yaw, gap = way + normal() * 0.03, uniform(1.0, 1.06) * 2 * s[L.HALF]
                way += normal() * 0.1 * randint(3)
            s[0], s[1] = other[0] + gap * math.cos(way), other[1] + gap * math.sin(way)
        else:
            ray = view[L.AHEAD : L.AHEAD + 3] * view[L.FOCAL]
            reach = 0.49 if random() < 0.3 else 0.38  # few real dice are cut by the picture's edge
            ray += view[L.RIGHT : L.RIGHT + 3] * uniform(-reach, reach)
            ray += view[L.DOWN : L.DOWN + 3] * uniform(-reach, reach)
            if ray[2] > -0.3 * view[L.FOCAL]:
                continue
            s[0:2] = view[0:2] + ray[0:2] * (1 - view[2]) / ray[2]
        s[2] = s[L.HALF + 2] * (1 + abs(s[L.LEAN]) * 0.55)
        s[L.COS], s[L.SIN] = math.cos(yaw), math.sin(yaw)
        free = True
        for k in range(count):
            free = free and not overlap(s, solids[k])
        if free:
            solids[count] = s
            return count + 1
    return count


@njit(cache=True)
def aim_camera(view: Array, size: int) -> tuple[float, float]:
    """Returns the die edges across the picture, and the camera's distance."""
    largest = min(LARGEST, size * 0.4)
    edge = log_uniform(SMALLEST, largest) if random() < 0.93 else uniform(largest, size * 0.94)
    span = size / edge
    distance = max(span * uniform(0.9, 2.0), log_uniform(4.0, 45.0))
    tilt = math.radians(abs(normal()) * 14 if random() < 0.5 else uniform(10, 69 if edge > 25 else 63))
    ahead = np.array([0.0, math.sin(tilt), -math.cos(tilt)])
    right, down = np.array([1.0, 0, 0]), np.array([0.0, -math.cos(tilt), -math.sin(tilt)])
    # From low down, only the picture's "up" tells a top face from a side.
    any_way_up = tilt < 0.45 or (tilt < 0.8 and random() < 0.2)
    roll = uniform(-math.pi, math.pi) if any_way_up else normal() * 0.15
    view[L.EYE : L.EYE + 3] = np.array([0.0, 0.0, 1.0]) - ahead * distance
    view[L.RIGHT : L.RIGHT + 3] = right * math.cos(roll) + down * math.sin(roll)
    view[L.DOWN : L.DOWN + 3] = down * math.cos(roll) - right * math.sin(roll)
    view[L.AHEAD : L.AHEAD + 3] = ahead
    view[L.FOCAL], view[L.SEED] = distance / span, randint(1 << 20)
    if random() < 0.25:  # a stretched picture
        view[L.DOWN : L.DOWN + 3] *= log_uniform(0.56, 1.6)
    return span, distance


@njit(cache=True)
def light_lamps(view: Array, distance: float) -> None:
    ahead = view[L.AHEAD : L.AHEAD + 3]
    for i in range(2):
        lamp = view[L.LAMPS + i * L.LAMP_COLUMNS :]
        way, lean = uniform(0, 2 * math.pi), uniform(0.0, 1.3)
        aim = np.array([math.cos(way) * math.sin(lean), math.sin(way) * math.sin(lean), math.cos(lean)])
        if random() < 0.15:  # where the top faces mirror it into the lens
            aim = ahead * np.array([1.0, 1.0, -1.0]) + normal(0, 0.12, 3)
        elif random() < 0.1:  # flash
            aim = -ahead + normal(0, 0.05, 3)
        lamp[0:3] = aim * distance * uniform(0.8, 3.0)
        lamp[L.LAMP_SIZE] = log_uniform(0.03, 0.7)
        warm = normal() * 0.15
        power = uniform(0.1, 1.1) * (1.0 if i == 0 else random() ** 2)
        lamp[L.LAMP_COLOUR : L.LAMP_COLOUR + 3] = np.array([1 + warm, 1.0, 1 - warm]) * power
    view[L.AMBIENT : L.AMBIENT + 3] = uniform(0.06, 0.7) * (1 + normal(0, 0.07, 3))


@njit(cache=True)
def lay_floor(view: Array, span: float, textures: int) -> None:
    kind = random()
    floor = any_colour()
    if kind < 0.25:
        floor = np.full(3, uniform(0.5, 0.92))
    elif kind < 0.4:
        floor = np.full(3, log_uniform(0.008, 0.4))
    elif kind < 0.55:
        floor = np.array([1.0, uniform(0.4, 0.75), uniform(0.12, 0.45)]) * uniform(0.1, 0.8)
    view[L.FLOOR : L.FLOOR + 3] = floor
    view[L.TEXTURE] = floor_texture(textures)
    view[L.TEXTURE_SHARE] = (uniform(0, 0.15), random(), 1.0, 1.0)[randint(4)]
    way, scale = uniform(0, 2 * math.pi), log_uniform(0.3, 2.2) / span
    view[L.TEXTURE_COS], view[L.TEXTURE_SIN] = scale * math.cos(way), scale * math.sin(way)
    view[L.GRAIN], view[L.GRAIN_SCALE] = random() ** 2 * 0.9, log_uniform(3.0, 30.0)
    view[L.MIRROR] = uniform(0.03, 0.35) if random() < 0.15 else 0.0
    view[L.SHADE] = uniform(0.4, 1.0) if random() < 0.25 else 0.0


@njit(cache=True)
def roll(s: Array) -> None:
    s[L.TOP], s[L.TURNS] = randint(1, 7), randint(128)
    while s[L.FRONT] in (0.0, s[L.TOP], 7 - s[L.TOP]):
        s[L.FRONT] = randint(1, 7)
    while s[L.SIDE] in (0.0, s[L.TOP], 7 - s[L.TOP], s[L.FRONT], 7 - s[L.FRONT]):
        s[L.SIDE] = randint(1, 7)


@njit(cache=True)
def reach_in(solids: Array, count: int, span: float) -> int:
    """Add a hand, palm down: five fingers, the back and the forearm."""
    yaw, skin, size = uniform(0, 2 * math.pi), skin_colour(), uniform(0.8, 1.25)
    ahead, across = np.array([math.cos(yaw), math.sin(yaw)]), np.array([-math.sin(yaw), math.cos(yaw)])
    tips, spread, height = normal(0, span * 0.25, 2), uniform(0.0, 0.22), uniform(1.4, 2.6)
    nail = skin * uniform(1.0, 1.5) + uniform(0, 0.1) if random() < 0.75 else any_colour()
    for part in range(7):
        s, turn = solids[count + part], 0.0
        if part < 5:
            turn, thick = (part - 2) * spread, uniform(0.42, 0.52)
            half, back = (uniform(1.2, 2.3), thick, thick), 1.6 + abs(part - 1.7) ** 2 * 0.35
            s[L.NAIL], s[L.LEAN] = random() < 0.8, -uniform(0, 0.45)
            s[0:2] = tips + (across * (part - 2) * (1 + spread * 2) - ahead * back) * size
        else:
            half, back = ((2.4, 2.3, 0.8), 5.0) if part == 5 else ((7.0, 1.7, 1.2), 13.0)
            s[0:2] = tips - ahead * back * size
        s[2] = height + (0.6 if part >= 5 else 0.0)
        s[L.HALF : L.HALF + 3] = np.array(half) * size
        s[L.COS], s[L.SIN], s[L.ROUND], s[L.BALL] = (
            math.cos(yaw + turn),
            math.sin(yaw + turn),
            s[L.HALF + 2],
            99,
        )
        s[L.BODY : L.BODY + 3], s[L.VEIN : L.VEIN + 3], s[L.ACCENT : L.ACCENT + 3] = skin, skin * 0.55, nail
        s[L.VEIN_SHARE], s[L.VEIN_SCALE], s[L.STREAK], s[L.GLOSS] = random() * 0.7, uniform(1, 6), 0.7, 0.15
    return count + 7


@njit(cache=True)
def set_table(view: Array, solids: Array, span: float, textures: int) -> None:
    style = die_style(textures)
    count, mixed, huddle = 0, random() < 0.35, (0.0, 0.3, 0.9)[randint(3)]
    for _ in range(0 if random() < 0.06 else randint(1, min(15, 3 + int(span * span / 3)))):
        die = die_style(textures) if mixed else style.copy()
        roll(die)
        if view[L.AHEAD + 2] < -0.95:  # seen from lower down, a cocked die's top could be any face
            die[L.LEAN] = sometimes(0.25, 0.2, 0.7)
        count = place(die, solids, count, view, huddle)
    for _ in range(randint(1, 9) if random() < 0.55 else 0):
        count = place(clutter_style(textures), solids, count, view, sometimes(0.3, 0.0, 1.0))
    if span > 4 and random() < 0.1:
        count = reach_in(solids, count, span)
    view[L.COUNT] = count


@njit(cache=True, nogil=True)
def random_scenes(seed: int, batch: int, size: int, textures: int) -> tuple[Array, Array]:
    """Views (batch, VIEW_COLUMNS) and solids (batch, MAX_SOLIDS, SOLID_COLUMNS), for a bank of `textures`."""
    np.random.seed(seed)
    views = np.zeros((batch, L.VIEW_COLUMNS))
    scenes = np.zeros((batch, L.MAX_SOLIDS, L.SOLID_COLUMNS))
    for b in range(batch):
        span, distance = aim_camera(views[b], size)
        light_lamps(views[b], distance)
        lay_floor(views[b], span, textures)
        set_table(views[b], scenes[b], span, textures)
    return views, scenes
