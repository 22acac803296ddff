"""The table, the things on it, the lights and the camera, as a MuJoCo model. Lengths are in metres."""

import itertools
import math
from collections.abc import Iterable

import cv2
import mujoco
import numpy as np

from simulator import surfaces
from simulator.setup import Array, Setup

HALF = 0.008  # of a die's edge
TRAY = np.array([0.135, 0.10])  # half its sides; on a bare table, unseen walls keep the dice in view
FACES = [1, 6, 2, 5, 3, 4]  # towards +x, -x, +y, -y, +z, -z
TIMESTEP = 0.0005
HIDDEN = 3  # a group of geoms that MuJoCo does not draw

_PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
_WHITE = (245, 245, 245)
_BLACK = (20, 20, 20)
_BODIES_AND_PIPS = [
    ((236, 232, 222), _BLACK),
    ((236, 232, 222), _BLACK),
    ((180, 25, 30), _WHITE),
    ((25, 60, 160), _WHITE),
    ((225, 190, 40), _BLACK),
]
_TILTS = {"above": (0, 0.4), "low": (0.55, 0.8), "propped": (0.8, 1.0)}  # radians from straight down
_CURLS = {"open": [0.25] * 4, "grip": [0.6] * 4, "fist": [1.05] * 4, "point": [0.4, 1.05, 1.05, 1.05]}
_NO_CONTACT = 'contype="0" conaffinity="0"'  # drawn, but nothing hits it
_DIE = f'mesh="die" type="mesh" material="die" mass="0" {_NO_CONTACT}'


def build(rng: np.random.Generator, setup: Setup) -> mujoco.MjModel:
    """The six dice start far outside the picture. Hands, the cup and the mug are moved by the stage."""
    textures = {
        "die.png": _png(_die_faces(rng)),
        "table.png": _png(surfaces.table_top(rng, setup.surface)),
        "felt.png": _png(surfaces.felt(rng)),
    }
    hull = f'<geom mesh="hull" type="mesh" group="{HIDDEN}"/>'
    things = [
        *_fixtures(rng, setup),
        *(f'<body pos="{2 + n} 0 {HALF}"><freejoint/>{hull}<geom {_DIE}/></body>' for n in range(6)),
        *(_hand(name, curls, wearer="player") for name, curls in _CURLS.items()),
        _hand("helping", _CURLS["open"], wearer="player"),
        _hand("resting", _CURLS["open"], wearer="neighbour"),
        _cylinder("cup", 0.042, rng.uniform(0.05, 0.5, 3)),
        _cylinder("mug", 0.036, rng.random(3)),
    ]
    half_table = surfaces.WIDTH / 2
    xml = f"""<mujoco><option timestep="{TIMESTEP}" integrator="implicitfast"/>
    <statistic extent="0.45" center="0 0 0"/>
    <visual><global offwidth="{setup.size[0]}" offheight="{setup.size[1]}"/>
    <quality shadowsize="1024" offsamples="0" numslices="10" numstacks="4" numquads="1"/>
    <headlight ambient=".4 .39 .36" diffuse=".1 .1 .1" specular="0 0 0"/></visual>
    <default><geom friction="0.7 0.005 0.0001" solref="0.004 0.3"/><material specular="0.1"/></default>
    <asset><texture name="die" type="cube" file="die.png" gridsize="1 6" gridlayout="RLUDFB"/>
    <texture name="table" type="2d" file="table.png"/><texture name="felt" type="2d" file="felt.png"/>
    <material name="die" texture="die"/><material name="felt" texture="felt"/>
    <material name="table" texture="table"/>
    <material name="player skin"/><material name="player sleeve"/>
    <material name="neighbour skin"/><material name="neighbour sleeve"/>
    <mesh name="hull" vertex="{_rounded_cube(1)}"/><mesh name="die" vertex="{_rounded_cube(2)}"/></asset>
    <worldbody>{_lights(rng, setup)}{_camera(rng, setup)}
    <geom type="plane" size="{half_table} {half_table} 1" material="table"/>{"".join(things)}
    </worldbody></mujoco>"""
    return mujoco.MjModel.from_xml_string(xml, textures)


def upward(pose: Array) -> Array:
    """Which way is up, along the axes of a die with this place and quaternion."""
    matrix = np.zeros(9)
    mujoco.mju_quat2Mat(matrix, pose[3:])
    return matrix[6:]


def top_face(pose: Array) -> int:
    up = upward(pose)
    axis = int(np.argmax(abs(up)))
    return FACES[2 * axis + 1] if up[axis] < 0 else FACES[2 * axis]


def is_by_tower(places: Array) -> Array:
    """Whether each place (x, y) is under a dice tower, or too near it to be seen."""
    return np.asarray((abs(places - [-TRAY[0], 0]) < [0.045, 0.06]).all(axis=1))


def _die_faces(rng: np.random.Generator) -> Array:
    body, ink = _BODIES_AND_PIPS[rng.integers(len(_BODIES_AND_PIPS))]
    faces = np.full((6, 128, 128, 3), body, np.uint8)
    for face, value in zip(faces, FACES, strict=True):
        for pip in _PIPS[value]:
            cv2.circle(face, (32 + 32 * (pip % 3), 32 + 32 * (pip // 3)), 12, ink, -1, cv2.LINE_AA)
    return np.hstack(list(faces))


def _fixtures(rng: np.random.Generator, setup: Setup) -> list[str]:
    """The walls, and the tray, the tower and the spare dice if there are any."""
    x, y = TRAY
    walls = [(0, side * (y + 0.005), x + 0.01, 0.005) for side in (-1, 1)]
    walls += [(side * (x + 0.005), 0, 0.005, y) for side in (-1, 1)]
    things = [
        f'<geom type="box" pos="{a} {b} .1" size="{c} {d} .1" group="{HIDDEN}"/>' for a, b, c, d in walls
    ]
    if setup.surface == "tray":
        things.append(f'<geom type="box" size="{x} {y} .0001" material="felt" {_NO_CONTACT}/>')
        things += [_box((a, b, 0.009), (c, d, 0.009), ".35 .22 .12") for a, b, c, d in walls]
    if setup.throw == "tower":
        things.append(_box((-x, 0, 0.06), (0.03, 0.04, 0.06), ".5 .36 .2"))
    if "spare-dice" in setup.extras:
        for side in (-1, 1):
            place = _words([x + 0.03, side * rng.uniform(0.02, 0.08), HALF])
            things.append(
                f'<geom {_DIE} pos="{place}" euler="{_words([*90 * rng.integers(4, size=2), 0])}"/>'
            )
    return things


def _lights(rng: np.random.Generator, setup: Setup) -> str:
    lamp = np.append(rng.uniform(-0.6, 0.6, 2), 1.0)
    if "two-lights" not in setup.extras:
        return _light(lamp, ".6 .57 .5")
    side = rng.uniform(0, math.tau)
    window = np.array([math.cos(side), math.sin(side), 0.7])
    return _light(lamp, ".5 .4 .27") + _light(window, ".22 .27 .35")


def _light(place: Array, colour: str) -> str:
    return f'<light directional="true" pos="{_words(place)}" dir="{_words(-place)}" diffuse="{colour}"/>'


def _camera(rng: np.random.Generator, setup: Setup) -> str:
    tilt = rng.uniform(*_TILTS[setup.view])
    around = rng.uniform(-0.45, 0.45)
    if setup.throw != "tower":
        around += math.pi * rng.integers(2)
    right = np.array([math.cos(around), math.sin(around), 0])
    back = np.array([right[1] * math.sin(tilt), -right[0] * math.sin(tilt), math.cos(tilt)])
    axes = _words([*right, *np.cross(back, right)])
    place = _words(back * rng.uniform(0.37, 0.42))
    return f'<camera name="webcam" pos="{place}" xyaxes="{axes}" fovy="38"/>'


def _hand(name: str, curls: list[float], wearer: str) -> str:
    """A right hand that points along +x, with its fingers' grip at the origin."""
    parts = [("ellipsoid", 'size=".05 .042 .016" pos="-.05 0 .05"', "skin")]
    parts += [("capsule", 'size=".027" fromto="-.09 0 .055 -.2 .01 .09"', "skin")]
    parts += [("capsule", 'size=".04" fromto="-.2 .01 .09 -.5 .03 .17"', "sleeve")]
    for y, curl in zip((0.028, 0.009, -0.009, -0.027), curls, strict=True):
        joint, pitch = np.array([-0.015, y, 0.052]), 0.0
        for length in (0.036, 0.024, 0.018):
            pitch += curl
            tip = joint + length * np.array([math.cos(pitch), y * (1 - curl) * 6, -math.sin(pitch)])
            parts += [("capsule", f'size=".0088" fromto="{_words([*joint, *tip])}"', "skin")]
            joint = tip
    parts += [
        ("capsule", f'size=".011" fromto="-.06 .035 .042 -.012 {0.07 - 0.035 * curls[1]} .025"', "skin")
    ]
    geoms = (
        f'<geom type="{kind}" {shape} material="{wearer} {look}" {_NO_CONTACT}/>'
        for kind, shape, look in parts
    )
    return f'<body name="{name}" mocap="true">{"".join(geoms)}</body>'


def _cylinder(name: str, radius: float, colour: Array) -> str:
    geom = (
        f'<geom type="cylinder" size="{radius} .045" pos="0 0 .045" rgba="{_words(colour)} 1" {_NO_CONTACT}/>'
    )
    return f'<body name="{name}" mocap="true">{geom}</body>'


def _box(middle: tuple[float, ...], half: tuple[float, ...], colour: str) -> str:
    return f'<geom type="box" pos="{_words(middle)}" size="{_words(half)}" rgba="{colour} 1" {_NO_CONTACT}/>'


def _rounded_cube(steps: int, radius: float = 0.002) -> str:
    grid = np.array(list(itertools.product(range(-steps, steps + 1), repeat=3)))
    ball = [v / np.linalg.norm(v) for v in grid if abs(v).max() == steps]
    corners = np.array(list(itertools.product((-1, 1), repeat=3)))
    return " ".join(
        _words(c * (HALF - radius) + v * radius) for c in corners for v in ball if all(v * c >= 0)
    )


def _words(numbers: Iterable[float]) -> str:
    return " ".join(str(float(number)) for number in numbers)


def _png(rgb: Array) -> bytes:
    return cv2.imencode(".png", np.clip(rgb, 0, 255).astype(np.uint8)[..., ::-1])[1].tobytes()
