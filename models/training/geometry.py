"""Vectors, noise and solids for the tracer. The same source compiles for CUDA, or else for the CPU."""

import math

import numba
import numpy as np
import torch

from models.training import layout as L
from models.training.layout import Array

Vector = tuple[float, float, float]

GPU = torch.cuda.is_available()
if GPU:
    # numba-cuda still looks up names that recent NumPy has dropped.
    vars(np).update(row_stack=np.vstack, trapz=np.trapezoid, in1d=np.isin)
    from numba import cuda

    jit = cuda.jit(device=True, fastmath=True)
else:
    # Nothing here allocates, and counting references to rows would take most of the time.
    jit = numba.njit(fastmath=True, cache=True, error_model="numpy", forceinline=True, _nrt=False)


@jit
def vec(row: Array, at: int) -> Vector:
    return float(row[at]), float(row[at + 1]), float(row[at + 2])


@jit
def along(a: Vector, b: Vector, t: float) -> Vector:
    return a[0] + b[0] * t, a[1] + b[1] * t, a[2] + b[2] * t


@jit
def scaled(a: Vector, t: float) -> Vector:
    return a[0] * t, a[1] * t, a[2] * t


@jit
def tinted(a: Vector, b: Vector) -> Vector:
    return a[0] * b[0], a[1] * b[1], a[2] * b[2]


@jit
def mix(a: Vector, b: Vector, t: float) -> Vector:
    return along(scaled(a, 1 - t), b, t)


@jit
def dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]


@jit
def unit(a: Vector) -> Vector:
    return scaled(a, 1 / math.sqrt(dot(a, a) + 1e-12))


@jit
def clamp(x: float) -> float:
    return min(1.0, max(0.0, x))


@jit
def hashed(n: int) -> float:
    """A repeatable number in 0..1."""
    n = (n ^ (n >> 15)) * 0x2C1B3C6D & 0xFFFFFFFF
    n = (n ^ (n >> 12)) * 0x297A2D39 & 0xFFFFFFFF
    return ((n ^ (n >> 15)) & 0xFFFFFF) / 16777216.0


@jit
def noise(x: float, y: float, seed: int) -> float:
    i, j = int(math.floor(x)), int(math.floor(y))  # noqa: RUF046 (on CUDA, floor gives a float)
    u, v = x - i, y - j
    u, v = u * u * (3 - 2 * u), v * v * (3 - 2 * v)
    n = (i + 50000) * 7919 + (j + 50000) * 104729 + seed
    low = hashed(n) * (1 - u) + hashed(n + 7919) * u
    return low * (1 - v) + (hashed(n + 104729) * (1 - u) + hashed(n + 112648) * u) * v


@jit
def inward(s: Array, a: Vector) -> Vector:
    """A direction in the world, turned into the solid's own frame."""
    x, y, z = a[0] * s[L.COS] + a[1] * s[L.SIN], a[1] * s[L.COS] - a[0] * s[L.SIN], a[2]
    if s[L.LEAN] != 0:
        level = math.sqrt(1 - s[L.LEAN] * s[L.LEAN])
        x, z = x * level + z * s[L.LEAN], z * level - x * s[L.LEAN]
    return x, y, z


@jit
def outward(s: Array, a: Vector) -> Vector:
    x, y, z = a
    if s[L.LEAN] != 0:
        level = math.sqrt(1 - s[L.LEAN] * s[L.LEAN])
        x, z = x * level - z * s[L.LEAN], z * level + x * s[L.LEAN]
    return x * s[L.COS] - y * s[L.SIN], y * s[L.COS] + x * s[L.SIN], z


@jit
def local(s: Array, p: Vector) -> Vector:
    return inward(s, along(p, vec(s, L.CENTRE), -1.0))


@jit
def crossing(s: Array, o: Vector, d: Vector) -> tuple[float, float]:
    """Where a ray in the solid's own frame enters and leaves its box cut by its ball."""
    b = dot(o, d)
    root = b * b - dot(o, o) + min(s[L.BALL] ** 2, dot(vec(s, L.HALF), vec(s, L.HALF)))
    if root < 0:
        return 1.0, -1.0
    near, far = -b - math.sqrt(root), -b + math.sqrt(root)
    for axis in range(3):
        step = 1 / (d[axis] + 1e-9)
        reach = abs(step) * s[L.HALF + axis]
        near, far = max(near, -o[axis] * step - reach), min(far, -o[axis] * step + reach)
    return near, far


@jit
def surface(s: Array, p: Vector) -> tuple[float, Vector]:
    """Distance from `p` to the solid, and the normal there."""
    r = s[L.ROUND]
    q = (
        math.copysign(max(abs(p[0]) - s[L.HALF] + r, 0.0), p[0]),
        math.copysign(max(abs(p[1]) - s[L.HALF + 1] + r, 0.0), p[1]),
        math.copysign(max(abs(p[2]) - s[L.HALF + 2] + r, 0.0), p[2]),
    )
    box, ball = math.sqrt(dot(q, q)) - r, math.sqrt(dot(p, p)) - s[L.BALL]
    return max(box, ball), unit(mix(unit(q), unit(p), clamp(0.5 + (ball - box) * 60)))


@jit
def nearest(solids: Array, count: int, origin: Vector, ray: Vector) -> tuple[float, int]:
    """How far a ray goes, and the solid that it meets: -1 for the floor."""
    best, which = (-origin[2] / ray[2] if ray[2] < -1e-4 else 1e4), -1
    for k in range(count):
        s = solids[k]
        o, d = local(s, origin), inward(s, ray)
        t, far = crossing(s, o, d)
        if t < 0:
            continue
        for _ in range(14):
            if t > far or t > best:
                break
            gap = surface(s, along(o, d, t))[0]
            if gap < 0.003:
                best, which = t, k
                break
            t += gap * 1.1
    return best, which
