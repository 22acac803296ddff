"""What random dice and clutter are made of. Colours are linear light."""

import math

import numpy as np
from numba import njit
from numpy.random import randint, random, uniform

from models.training import layout as L
from models.training.layout import Array


@njit(cache=True)
def log_uniform(low: float, high: float) -> float:
    return math.exp(uniform(math.log(low), math.log(high)))


@njit(cache=True)
def sometimes(chance: float, low: float, high: float) -> float:
    return uniform(low, high) if random() < chance else 0.0


@njit(cache=True)
def any_colour() -> Array:
    colour = random(3) ** uniform(1.0, 4.0)
    return 0.01 + colour / colour.max() * uniform(0.08, 0.9)


@njit(cache=True)
def skin_colour() -> Array:
    return np.array([1.0, uniform(0.45, 0.68), uniform(0.3, 0.52)]) * uniform(0.08, 0.8)


@njit(cache=True)
def lightness(colour: Array) -> float:
    return (0.3 * colour[0] + 0.55 * colour[1] + 0.15 * colour[2]) ** 0.45


@njit(cache=True)
def body_colour() -> Array:
    kind = random()
    if kind < 0.34:  # white or ivory
        return np.array([1.0, uniform(0.88, 1.0), uniform(0.65, 1.0)]) * uniform(0.65, 0.95)
    if kind < 0.43:
        return np.full(3, uniform(0.005, 0.05))
    if kind < 0.5:  # wood
        return np.array([1.0, uniform(0.5, 0.75), uniform(0.2, 0.45)]) * uniform(0.3, 0.8)
    if kind < 0.62:  # red
        return np.array([uniform(0.2, 0.9), uniform(0.0, 0.06), uniform(0.0, 0.05)])
    return any_colour()


@njit(cache=True)
def pip_colour(body: Array) -> Array:
    """Mostly in strong contrast with the body; sometimes faint, or different in little but hue."""
    least = uniform(0.05, 0.16) if random() < 0.25 else 0.3
    while True:
        kind = random()
        if kind < 0.4:
            pip = np.full(3, uniform(0.004, 0.05))
        elif kind < 0.76:
            pip = np.full(3, uniform(0.6, 0.95))
        elif kind < 0.85:  # gold
            pip = np.array([0.8, 0.58, 0.15]) * uniform(0.3, 1.1)
        elif kind < 0.88:  # the paint has worn away
            pip = body * uniform(0.25, 0.6)
        else:
            pip = any_colour()
        if abs(lightness(pip) - lightness(body)) > least and np.abs(pip**0.45 - body**0.45).max() > 0.15:
            return pip


@njit(cache=True)
def choose_body(s: Array) -> None:
    body = body_colour()
    s[L.HALF : L.HALF + 3], s[L.BODY : L.BODY + 3] = 0.5, body
    s[L.ROUND] = log_uniform(0.02, 0.24)
    s[L.BALL] = uniform(0.665, 0.8) if random() < 0.55 else 9.0
    kind = random()
    if kind < 0.55:
        s[L.VEIN : L.VEIN + 3] = np.minimum(body * log_uniform(0.2, 3.0), 0.95)
    else:  # another colour, or pearl
        s[L.VEIN : L.VEIN + 3] = any_colour() if kind < 0.8 else body + (0.9 - body) * uniform(0.15, 0.8)
    s[L.VEIN_SHARE] = uniform(0.25, 1.0) if random() < 0.42 else uniform(0.0, 0.08)
    s[L.VEIN_SCALE] = log_uniform(1.0, 6.0) if random() < 0.6 else log_uniform(5.0, 25.0)
    s[L.STREAK], s[L.RIM] = sometimes(0.4, 0.5, 0.92), sometimes(0.1, 0.2, 0.8)
    s[L.FLECK], s[L.THREAD] = sometimes(0.1, -0.8, 0.8), sometimes(0.22, 0.02, 0.12)
    thread = np.full(3, uniform(0.3, 0.9) if lightness(body) < 0.7 else uniform(0.02, 0.4))
    s[L.THREAD_COLOUR : L.THREAD_COLOUR + 3] = thread if random() < 0.65 else any_colour()
    s[L.CLEAR] = sometimes(0.35 if lightness(body) < 0.72 else 0.04, 0.3, 0.95)
    s[L.GLOSS] = random() ** 1.5 + sometimes(0.1, 0.3, 1.0)


@njit(cache=True)
def choose_pips(s: Array) -> None:
    s[L.PIP : L.PIP + 3] = pip_colour(s[L.BODY : L.BODY + 3])
    if lightness(s[L.PIP : L.PIP + 3]) < lightness(s[L.BODY : L.BODY + 3]):
        s[L.CLEAR] *= 0.5  # nobody paints dark pips on glass
    flat = min(0.31, 0.5 - s[L.ROUND] * 0.9) if s[L.BALL] > 1 else min(0.27, s[L.BALL] - 0.45)
    s[L.PIP_GAP] = uniform(0.17, flat)
    s[L.PIP_RADIUS] = min(s[L.PIP_GAP] * uniform(0.23, 0.52), 0.47 - s[L.PIP_GAP])
    narrow = uniform(0.55, 1.0) if random() < 0.45 else 1.0
    s[L.SIX_GAP] = max(s[L.PIP_GAP] * narrow, s[L.PIP_RADIUS] * 1.2)
    s[L.TWO_UPRIGHT] = random() < 0.22  # side by side, not corner to corner
    s[L.TWO_PINCH] = sometimes(0.4, 0.0, 0.35 if s[L.TWO_UPRIGHT] else 0.45)
    s[L.ACE_RADIUS] = uniform(0.11, 0.25) if random() < 0.22 else s[L.PIP_RADIUS]
    s[L.DIMPLE], s[L.WEAR] = uniform(0.0, 1.2), sometimes(0.2, 0.0, 0.65)
    s[L.PIP_RIM], s[L.PIP_SHINE] = sometimes(0.15, 0.1, 0.7), sometimes(0.25, 0.2, 1.5)
    s[L.PIP_SHAKE] = sometimes(0.25, 0.0, 0.05)
    if random() < 0.3 and lightness(s[L.BODY : L.BODY + 3]) > 0.65:  # a red 1 and 4, often with blue others
        red = np.array([uniform(0.4, 0.9), uniform(0, 0.06), uniform(0, 0.06)])
        s[L.ACCENT : L.ACCENT + 3] = red if random() < 0.75 else any_colour() * 0.6
        s[L.ACCENT_FACES] = (2, 18, randint(128))[randint(3)]
        if random() < 0.5:
            s[L.PIP : L.PIP + 3] = np.array([0.01, uniform(0.02, 0.25), uniform(0.15, 0.7)])


@njit(cache=True)
def choose_emblems(s: Array, textures: int) -> None:
    """A logo for the 1 or the 6, a maker's name among the pips, or pips that are not round."""
    sheets, kind = textures // L.SHEET_SHARE, random()
    if not sheets:
        return
    s[L.SHEET], s[L.CELL] = textures - 1 - randint(sheets), randint(L.CELLS**2)
    s[L.EMBLEM_SIZE] = uniform(0.28, 0.43)
    if kind < 0.14:
        s[L.EMBLEM_FACES] = (2, 2, 64, 64, 66, 66, 126)[randint(7)]
    elif kind < 0.21:
        s[L.BRAND_FACES] = (2, 6, 70)[randint(3)]
    elif kind < 0.26:
        s[L.STAMPED], s[L.ACE_RADIUS] = 1, s[L.PIP_RADIUS]


@njit(cache=True)
def die_style(textures: int = 0) -> Array:
    s = np.zeros(L.SOLID_COLUMNS)
    choose_body(s)
    choose_pips(s)
    choose_emblems(s, textures)
    return s


@njit(cache=True)
def floor_texture(textures: int) -> int:
    return randint(textures - textures // L.SHEET_SHARE)


@njit(cache=True)
def clutter_style(textures: int) -> Array:
    s = np.zeros(L.SOLID_COLUMNS)
    choose_body(s)
    s[L.BALL], s[L.CLEAR] = 99.0, 0.0
    if random() < 0.25:  # black plastic
        s[L.BODY : L.BODY + 3] = log_uniform(0.005, 0.1)
    if random() < 0.45:
        s[L.PRINT], s[L.PRINT_SCALE] = 1 + floor_texture(textures), log_uniform(0.04, 0.4)
    kind, size = random(), log_uniform(0.2, 1.2)
    if kind < 0.14:  # marble
        half, s[L.ROUND] = (size, size, size), size
    elif kind < 0.34:  # coin, chip or cap
        half, s[L.BALL] = (size * 1.5, size * 1.5, size * uniform(0.05, 0.6)), size * 1.5
        s[L.ROUND] = 0.01
    elif kind < 0.5:  # pen, cable or tripod leg
        size = uniform(0.1, 0.65)
        half, s[L.ROUND] = (uniform(1.0, 6.0), size, size), size * uniform(0.3, 1.0)
        s[L.LEAN] = sometimes(0.4, -0.7, 0.7)
    elif kind < 0.68:  # tray wall
        half, s[L.ROUND] = (uniform(6.0, 20.0), uniform(0.1, 0.8), uniform(0.3, 1.0)), 0.08
    elif kind < 0.8:  # phone, box or book
        half = (uniform(2.0, 5.0), uniform(1.2, 3.5), uniform(0.1, 0.8))
        s[L.ROUND] = half[2] * uniform(0.1, 1.0)
    else:  # block, plug or sweet; never a cube, which could be a die with a logo
        half = (size * uniform(1.4, 3), size, size * uniform(0.1, 1.0))
        s[L.ROUND], s[L.LEAN] = half[2] * uniform(0.05, 0.9), sometimes(0.3, -0.8, 0.8)
    s[L.HALF], s[L.HALF + 1], s[L.HALF + 2] = half
    return s
