"""The colour of each point: the floor, a die's body, pips and emblems, and clutter."""

from models.training import layout as L
from models.training.geometry import (
    Vector,
    along,
    clamp,
    crossing,
    hashed,
    inward,
    jit,
    local,
    mix,
    noise,
    outward,
    scaled,
    surface,
    tinted,
    unit,
    vec,
)
from models.training.layout import Array


@jit
def texel(textures: Array, which: int, u: float, v: float) -> Vector:
    """A texture's colour in 0..1. It repeats in mirror image outside 0..1."""
    last = textures.shape[1] - 1.001
    u, v = (1 - abs(abs(u) % 2 - 1)) * last, (1 - abs(abs(v) % 2 - 1)) * last
    i, j, t = int(u), int(v), textures[which]
    top = mix(vec(t[j, i], 0), vec(t[j, i + 1], 0), u - i)
    return scaled(mix(top, mix(vec(t[j + 1, i], 0), vec(t[j + 1, i + 1], 0), u - i), v - j), 1 / 255)


@jit
def ink(textures: Array, s: Array, skip: int, u: float, v: float) -> Vector:
    """Emblem, brand and stamp at (u, v) in -1..1, from the cell `skip` after the die's own."""
    if max(abs(u), abs(v)) >= 1:
        return 0.0, 0.0, 0.0
    cell = (int(s[L.CELL]) + skip) % (L.CELLS * L.CELLS)
    u, v = cell % L.CELLS + 0.5 + u * 0.49, cell // L.CELLS + 0.5 + v * 0.49
    return texel(textures, int(s[L.SHEET]), u / L.CELLS, v / L.CELLS)


@jit
def floor_colour(view: Array, textures: Array, p: Vector) -> Vector:
    seed = int(view[L.SEED])
    u = p[0] * view[L.TEXTURE_COS] + p[1] * view[L.TEXTURE_SIN] + 101 + hashed(seed)
    v = p[1] * view[L.TEXTURE_COS] - p[0] * view[L.TEXTURE_SIN] + 101 + hashed(seed + 1)
    pattern = texel(textures, int(view[L.TEXTURE]), u, v)
    grain = noise(p[0] * view[L.GRAIN_SCALE], p[1] * view[L.GRAIN_SCALE], seed) - 0.5
    colour = mix(vec(view, L.FLOOR), tinted(pattern, pattern), view[L.TEXTURE_SHARE])
    return scaled(colour, 1 + grain * view[L.GRAIN])


@jit
def face_at(s: Array, p: Vector) -> tuple[int, int, float, float]:
    """The axis and value of the face under `p`, and the place on it."""
    x, y, z = abs(p[0]), abs(p[1]), abs(p[2])
    if z >= x and z >= y:
        axis, value, u, v = 2, int(s[L.TOP]), p[0], p[1]
    elif x >= y:
        axis, value, u, v = 0, int(s[L.FRONT]), p[1], p[2]
    else:
        axis, value, u, v = 1, int(s[L.SIDE]), p[0], p[2]
    return axis, (value if p[axis] > 0 else 7 - value), u, v


@jit
def among(s: Array, column: int, value: int) -> bool:
    """Whether a column of bits, one for each face, holds `value`."""
    return (int(s[column]) >> value) & 1 == 1


@jit
def nearest_pip(s: Array, value: int, u: float, v: float) -> tuple[float, float]:
    """The offset from the nearest pip, in pip radii."""
    turned = among(s, L.TURNS, value)
    gap_u = gap_v = float(s[L.PIP_GAP])
    if value == 2:
        gap_u = gap_v = gap_u * (1 - float(s[L.TWO_PINCH]))
    if value == 6:
        gap_u, gap_v = (gap_u, float(s[L.SIX_GAP])) if turned else (float(s[L.SIX_GAP]), gap_v)
    radius = s[L.ACE_RADIUS] if value == 1 else s[L.PIP_RADIUS]
    upright = value == 2 and s[L.TWO_UPRIGHT] > 0
    best, du, dv = 1e9, 0.0, 0.0
    for i in range(-1, 2):
        for j in range(-1, 2):
            if i == 0 and j == 0:
                there = value % 2 == 1
            elif i != 0 and j != 0:
                there = value >= 4 or (value >= 2 and not upright and (i == j) == turned)
            else:
                there = (value == 6 or upright) and (i == 0) == turned
            if there:
                seed = int(s[L.TURNS]) * 200 + value * 20 + i * 6 + j * 2
                a = (u - i * gap_u + (hashed(seed) - 0.5) * s[L.PIP_SHAKE]) / radius
                b = (v - j * gap_v + (hashed(seed + 1) - 0.5) * s[L.PIP_SHAKE]) / radius
                if a * a + b * b < best:
                    best, du, dv = a * a + b * b, a, b
    return du, dv


@jit
def body_colour(s: Array, p: Vector, normal: Vector, seed: int) -> Vector:
    """Marbled, veined, flecked, and worn at the edges."""
    f, slant = s[L.VEIN_SCALE], hashed(seed + 11) * 2 - 1
    u, v = p[0] + p[2] + p[1] * slant, (p[1] - p[2] * 0.7 - p[0] * slant) * (1 - s[L.STREAK])
    swirl = noise(u * f * 0.7, v * f * 0.7, seed + 5) * 2
    vein = clamp(noise(u * f + swirl, v * f + swirl, seed) * 2.4 - 0.9)
    colour = mix(vec(s, L.BODY), vec(s, L.VEIN), vein * s[L.VEIN_SHARE])
    if s[L.THREAD] > 0:  # along one contour of the noise, and broken
        ridge = abs(noise(u * 1.6 + swirl * 0.5, v * 1.6 + swirl * 0.5, seed + 8) - 0.5) / s[L.THREAD]
        thread = clamp(1.5 - ridge) * clamp(noise(u * 3, v * 3, seed + 10) * 3 - 0.6)
        colour = mix(colour, vec(s, L.THREAD_COLOUR), thread)
    if s[L.FLECK] != 0:  # glitter if positive, dirt if negative
        fleck = clamp(noise((p[0] + p[2]) * 28, (p[1] - p[2] * 0.7) * 28, seed + 6) * 6 - 4.2)
        colour = mix(colour, (0.8, 0.8, 0.8) if s[L.FLECK] > 0 else (0.0, 0.0, 0.0), fleck * abs(s[L.FLECK]))
    edgewise = clamp((1 - max(abs(normal[0]), max(abs(normal[1]), abs(normal[2])))) * 8)
    return mix(colour, vec(s, L.VEIN), edgewise * s[L.RIM])


@jit
def seen_through(view: Array, textures: Array, s: Array, p: Vector, bent: Vector, seed: int) -> Vector:
    """What shows inside a translucent die: the floor, and the backs of its other pips."""
    exit_ = along(p, bent, crossing(s, p, bent)[1])
    glass = scaled(vec(s, L.BODY), 1 / max(s[L.BODY], max(s[L.BODY + 1], s[L.BODY + 2])))
    axis, value, u, v = face_at(s, exit_)
    du, dv = nearest_pip(s, value, u, v)
    behind = floor_colour(view, textures, along(vec(s, L.CENTRE), outward(s, exit_), 1.0))
    behind = scaled(behind, 0.8 if axis == 2 else 0.1 + hashed(seed + 9 + axis))
    if du * du + dv * dv < 1:
        behind = mix(behind, vec(s, L.PIP), 0.65 * hashed(seed + 3))
    return tinted(behind, glass)


@jit
def clutter_colour(textures: Array, s: Array, p: Vector, colour: Vector, seed: int) -> Vector:
    if s[L.PRINT] > 0:
        u = (p[0] + p[2] * 0.5) * s[L.PRINT_SCALE] + hashed(seed + 12)
        v = (p[1] + p[2] * 0.8) * s[L.PRINT_SCALE] + hashed(seed + 13)
        pattern = texel(textures, int(s[L.PRINT]) - 1, u, v)
        colour = mix(colour, tinted(pattern, pattern), min(1.0, 0.3 + hashed(seed + 14) * 1.5))
    if s[L.NAIL] > 0 and p[2] > 0:
        width = s[L.HALF + 1]
        u, v = (p[0] - s[L.HALF] + width) / (0.85 * width), p[1] / (0.62 * width)
        if u * u * u * u + v * v * v * v < 1:
            colour = vec(s, L.ACCENT)
    return colour


@jit
def solid_colour(
    view: Array, textures: Array, s: Array, point: Vector, ray: Vector, seed: int
) -> tuple[Vector, Vector, float]:
    """Albedo, normal and gloss of a solid at `point`."""
    p, gloss = local(s, point), float(s[L.GLOSS])
    normal = surface(s, p)[1]
    colour = body_colour(s, p, normal, seed)
    if s[L.TOP] == 0:
        return clutter_colour(textures, s, p, colour, seed), outward(s, normal), gloss
    if s[L.CLEAR] > 0:
        bent = unit(along(inward(s, ray), normal, -0.65))
        colour = mix(colour, seen_through(view, textures, s, p, bent, seed), s[L.CLEAR])
    axis, value, u, v = face_at(s, p)
    paint = vec(s, L.ACCENT if among(s, L.ACCENT_FACES, value) else L.PIP)
    paint = mix(paint, colour, s[L.WEAR] * noise(p[0] * 7, (p[1] + p[2]) * 7, seed + 7))
    if among(s, L.EMBLEM_FACES, value):
        emblem = ink(textures, s, value, u / s[L.EMBLEM_SIZE], v / s[L.EMBLEM_SIZE])[L.EMBLEM_CHANNEL]
        return mix(colour, paint, emblem), outward(s, normal), gloss
    if among(s, L.BRAND_FACES, value):
        brand = ink(textures, s, value, u / 0.42, v / 0.42)[L.BRAND_CHANNEL]
        colour = mix(colour, paint, brand * (0.3 + 0.6 * hashed(seed + 15)))
    du, dv = nearest_pip(s, value, u, v)
    reach = du * du + dv * dv
    if s[L.STAMPED] > 0:
        stamp = ink(textures, s, 0, du / 1.2, dv / 1.2)[L.STAMP_CHANNEL]
        return mix(colour, paint, stamp), outward(s, normal), gloss
    if reach < 1:
        colour, gloss = paint, gloss + s[L.PIP_SHINE]
    if 0.75 < reach < 1.35:
        colour = scaled(colour, 1 - s[L.PIP_RIM])
    if reach < 1.15:
        hollow = (du, dv, 0.0) if axis == 2 else ((0.0, du, dv) if axis == 0 else (du, 0.0, dv))
        normal = unit(along(normal, hollow, -s[L.DIMPLE]))
    return colour, outward(s, normal), gloss
