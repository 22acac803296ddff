"""A small ray tracer: light, shadow and reflection, and the label of each die."""

import math

import numba
import torch

from models.training import layout as L
from models.training.geometry import (
    GPU,
    Vector,
    along,
    clamp,
    crossing,
    dot,
    hashed,
    inward,
    jit,
    local,
    nearest,
    noise,
    outward,
    scaled,
    tinted,
    unit,
    vec,
)
from models.training.layout import Array
from models.training.materials import floor_colour, solid_colour


@jit
def lit(
    view: Array,
    solids: Array,
    count: int,
    which: int,
    point: Vector,
    normal: Vector,
    ray: Vector,
    albedo: Vector,
    gloss: float,
    seed: int,
) -> Vector:
    """The light that leaves `point` on solid `which`: the room's, and two lamps' with soft shadows."""
    mirrored = along(ray, normal, -2 * dot(ray, normal))
    open_sky = 0.7 + 0.3 * normal[2]
    for k in range(count):
        if k != which and point[2] < 1.9 * solids[k, L.HALF + 2]:
            p = local(solids[k], point)
            gap = max(abs(p[0]) - solids[k, L.HALF], abs(p[1]) - solids[k, L.HALF + 1])
            gap = max(gap, math.sqrt(dot(p, p)) - solids[k, L.BALL])
            open_sky *= 1 - 0.55 * clamp(1 - gap / (solids[k, L.HALF + 2] * 1.1)) ** 2
    light = scaled(vec(view, L.AMBIENT), open_sky)
    room = noise(mirrored[0] * 3, mirrored[1] * 3, int(view[L.SEED]) + 2)
    shine = scaled(light, gloss * room**3 * (0.2 + (1 + dot(ray, normal)) ** 3))
    for i in range(2):
        at = L.LAMPS + i * L.LAMP_COLUMNS
        spread, to_lamp = view[at + L.LAMP_SIZE], along(vec(view, at), point, -1.0)
        power = min(2.0, dot(vec(view, at), vec(view, at)) / dot(to_lamp, to_lamp))
        to_lamp = unit(to_lamp)
        if i == 0 and view[L.SHADE] > 0:  # the shadow of a player's arm
            blot = noise(point[0] * 0.2, point[1] * 0.2, int(view[L.SEED]) + 4)
            power *= 1 - view[L.SHADE] * clamp((blot - 0.5) * 2 / spread + 0.5)
        shake = (hashed(seed + i) - 0.5, hashed(seed + i + 2) - 0.5, 0.0)
        sample = unit(along(to_lamp, shake, spread))
        for k in range(count):
            if k != which:
                near, far = crossing(solids[k], local(solids[k], point), inward(solids[k], sample))
                if far > max(near, 0.0) + solids[k, L.ROUND] * 0.6:
                    power *= solids[k, L.CLEAR] * 0.5
        colour = scaled(vec(view, at + L.LAMP_COLOUR), power)
        light = along(light, colour, max(0.0, dot(normal, to_lamp)))
        lobe = math.exp((dot(mirrored, to_lamp) - 1) / (0.004 + spread * spread * 0.15))
        flat = 0.2 if normal[2] > 0.999 else 1.0
        shine = along(shine, colour, gloss * lobe * flat * min(3.5, 0.35 / spread))
    return along(tinted(albedo, light), shine, 1.0)


@jit
def sight(view: Array, x: float, y: float) -> Vector:
    ray = along(scaled(vec(view, L.AHEAD), view[L.FOCAL]), vec(view, L.RIGHT), x - 0.5)
    return unit(along(ray, vec(view, L.DOWN), y - 0.5))


@jit
def paint(
    views: Array, scenes: Array, textures: Array, samples: int, out: Array, b: int, y: int, x: int
) -> None:
    view, solids, size = views[b], scenes[b], out.shape[3]
    top = (size - out.shape[2]) / 2
    count, total = int(view[L.COUNT]), (0.0, 0.0, 0.0)
    for n in range(samples):
        seed = int(view[L.SEED]) + ((y * size + x) * samples + n) * 8
        ray = sight(view, (x + (n + 0.5) / samples) / size, (top + y + (n * 0.618 + 0.1) % 1) / size)
        origin, weight = vec(view, L.EYE), 1 / samples
        for _ in range(2):  # a polished floor reflects once
            t, k = nearest(solids, count, origin, ray)
            origin = along(origin, ray, t)
            if k < 0:
                albedo, normal = floor_colour(view, textures, origin), (0.0, 0.0, 1.0)
                gloss = view[L.MIRROR] * 4.0
            else:
                own_seed = int(view[L.SEED]) + k * 16
                albedo, normal, gloss = solid_colour(view, textures, solids[k], origin, ray, own_seed)
            total = along(
                total, lit(view, solids, count, k, origin, normal, ray, albedo, gloss, seed), weight
            )
            if k >= 0 or view[L.MIRROR] == 0:
                break
            ray, weight = (ray[0], ray[1], -ray[2]), weight * view[L.MIRROR] * 0.5
    for c in range(3):
        out[b, c, y, x] = total[c]


@jit
def project(view: Array, p: Vector, size: int) -> Vector:
    """Where `p` is in the picture, and how many pixels a die's edge spans there."""
    p, down = along(p, vec(view, L.EYE), -1.0), vec(view, L.DOWN)
    k = view[L.FOCAL] / dot(p, vec(view, L.AHEAD))
    x, y = dot(p, vec(view, L.RIGHT)), dot(p, down) / dot(down, down)
    return (x * k + 0.5) * size, (y * k + 0.5) * size, k * size


@jit
def label(views: Array, scenes: Array, size: int, out: Array, b: int, k: int) -> None:
    """Write x, y and edge in pixels, the value, the share of pip places in plain sight, and the slant."""
    view, s = views[b], scenes[b, k]
    if s[L.TOP] == 0:
        return
    top, seen = along(vec(s, L.CENTRE), outward(s, (0.0, 0.0, 0.5)), 1.0), 0
    for i in range(-1, 2):
        for j in range(-1, 2):
            p = along(top, outward(s, (float(i), float(j), 0.0)), s[L.PIP_GAP])
            x, y, _ = project(view, p, size)
            ray = unit(along(p, vec(view, L.EYE), -1.0))
            if 0 < x < size and 0 < y < size:
                seen += nearest(scenes[b], int(view[L.COUNT]), vec(view, L.EYE), ray)[1] == k
    x, y, edge = project(view, top, size)
    out[b, k, 0], out[b, k, 1], out[b, k, 2], out[b, k, 3], out[b, k, 4] = x, y, edge, s[L.TOP], seen / 9
    ray, up = unit(along(top, vec(view, L.EYE), -1.0)), outward(s, (0.0, 0.0, 1.0))
    slant = along(up, ray, -dot(up, ray))
    out[b, k, 5], out[b, k, 6] = dot(slant, vec(view, L.RIGHT)), dot(slant, unit(vec(view, L.DOWN)))


if GPU:
    from numba import cuda

    @cuda.jit(fastmath=True)
    def kernel(
        views: Array, scenes: Array, textures: Array, samples: int, images: Array, labels: Array
    ) -> None:
        x, y, b = cuda.grid(3)
        if y < images.shape[2] and x < images.shape[3]:
            paint(views, scenes, textures, samples, images, b, y, x)
        if y == 0 and x < scenes.shape[1]:
            label(views, scenes, images.shape[3], labels, b, x)

else:

    @numba.njit(parallel=True, cache=True)
    def kernel(
        views: Array, scenes: Array, textures: Array, samples: int, images: Array, labels: Array
    ) -> None:
        height, size = images.shape[2:]
        for b in numba.prange(len(views)):
            for y in range(height):
                for x in range(size):
                    paint(views, scenes, textures, samples, images, numba.int64(b), y, x)
            for k in range(scenes.shape[1]):
                label(views, scenes, size, labels, numba.int64(b), k)


def render(
    views: Array,
    scenes: Array,
    textures: torch.Tensor,
    size: int,
    samples: int = 3,
    height: int | None = None,
) -> tuple[torch.Tensor, torch.Tensor]:
    """Linear-light pictures (B, 3, height, size) and, if square, their labels (B, solids, 7)."""
    device, batch, height = textures.device, len(views), height or size
    images = torch.empty(batch, 3, height, size, device=device)
    labels = torch.zeros(batch, scenes.shape[1], 7, device=device)
    if GPU:
        # Numba and PyTorch both queue on the default stream, so neither need wait for the other.
        tensors = torch.from_numpy(views).cuda(), torch.from_numpy(scenes).cuda(), textures, images, labels
        v, s, t, i, k = (cuda.as_cuda_array(tensor, sync=False) for tensor in tensors)
        kernel[(math.ceil(size / 16), math.ceil(height / 8), batch), (16, 8, 1)](v, s, t, samples, i, k)
    else:
        kernel(views, scenes, textures.numpy(), samples, images.numpy(), labels.numpy())
    return images.nan_to_num(0, 0, 0).clamp(0, 50), labels.nan_to_num(0, 0, 0)
