"""The table, the things on it and the camera, as a MuJoCo model. Lengths are in metres."""

import itertools
import math
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Vector = NDArray[Any]

HALF = 0.008  # of a die
TRAY = np.array([0.135, 0.10])  # half its sides
FACES = [1, 6, 2, 5, 3, 4]  # towards +x, -x, +y, -y, +z, -z
TIMESTEP = 0.0005
SURROUNDINGS = ["mug", "resting-hand", "spare-dice", "no-tray", "no-shadows", "dark-dice", "dim"]
SURROUNDINGS += ["flicker", "shaky", "low", "propped", "far", "sideways"]  # the camera's

_PIPS = {1: [4], 2: [0, 8], 3: [0, 4, 8], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8]}
_WHITE, _BLACK = (245, 245, 245), (20, 20, 20)
_DICE = [
    ((236, 232, 222), _BLACK),
    ((180, 25, 30), _WHITE),
    ((25, 60, 160), _WHITE),
    ((225, 190, 40), _BLACK),
]
_DARK_DIE = (48, 40, 34), (150, 125, 80)
_CLOTHS = [(25, 95, 55), (110, 30, 40), (45, 45, 55), (150, 120, 85), (40, 60, 120), (150, 150, 150)]
_CURLS = {"open": [0.25] * 4, "grip": [0.6] * 4, "fist": [1.05] * 4, "point": [0.4, 1.05, 1.05, 1.05]}
_GHOST = 'contype="0" conaffinity="0"'  # drawn, but nothing hits it


@dataclass(frozen=True)
class Setup:
    """What stays the same through one film."""

    size: tuple[int, int]
    fps: int
    tower: bool
    surroundings: Collection[str]


def textures(rng: np.random.Generator, setup: Setup) -> dict[str, bytes]:
    body, ink = _DARK_DIE if "dark-dice" in setup.surroundings else _DICE[rng.integers(len(_DICE))]
    faces = np.full((6, 128, 128, 3), body, np.uint8)
    for face, value in zip(faces, FACES, strict=True):
        for pip in _PIPS[value]:
            cv2.circle(face, (32 + 32 * (pip % 3), 32 + 32 * (pip // 3)), 12, ink, -1, cv2.LINE_AA)
    grain = cv2.resize(rng.normal(size=(200, 8)), (512, 512), interpolation=cv2.INTER_CUBIC)[..., None]
    fluff = cv2.GaussianBlur(rng.normal(size=(512, 512)), (0, 0), 1)[..., None]
    cloth = np.array(_CLOTHS[rng.integers(len(_CLOTHS))]) * (1 + 0.2 * fluff)
    wood = np.array([160, 115, 75]) * rng.uniform(0.6, 1.25) * (1 + 0.08 * grain)
    return {"die.png": _png(np.hstack(list(faces))), "wood.png": _png(wood), "cloth.png": _png(cloth)}


def model_xml(rng: np.random.Generator, setup: Setup) -> str:
    (x, y), has = TRAY, setup.surroundings
    walls = [(0, side * (y + 0.005), x + 0.01, 0.005) for side in (-1, 1)]
    walls += [(side * (x + 0.005), 0, 0.005, y) for side in (-1, 1)]
    things = [f'<geom type="box" pos="{a} {b} .1" size="{c} {d} .1" group="3"/>' for a, b, c, d in walls]
    if "no-tray" not in has:
        things += [f'<geom type="box" size="{x} {y} .0001" material="cloth" {_GHOST}/>']
        things += [_box((a, b, 0.009), (c, d, 0.009), ".35 .22 .12") for a, b, c, d in walls]
    if setup.tower:
        things += [_box((-x, 0, 0.06), (0.03, 0.04, 0.06), ".5 .36 .2")]
    die = f'mesh="die" type="mesh" material="die" mass="0" {_GHOST}'
    for n in range(2 * ("spare-dice" in has)):
        turn = f"{90 * rng.integers(4)} {90 * rng.integers(4)} 0"
        things += [
            f'<geom {die} pos="{x + 0.03} {rng.uniform(0.02, 0.08) * (-1) ** n} {HALF}" euler="{turn}"/>'
        ]
    hull = '<geom mesh="hull" type="mesh" group="3"/>'
    things += [f'<body pos="{2 + n} 0 {HALF}"><freejoint/>{hull}<geom {die}/></body>' for n in range(6)]
    things += [_hand(name, curls, "") for name, curls in _CURLS.items()]
    things += [_hand("resting", _CURLS["open"], "2")]
    things += [_cylinder("cup", 0.042, rng.uniform(0.05, 0.5, 3)), _cylinder("mug", 0.036, rng.random(3))]
    lamp = np.append(rng.uniform(-0.6, 0.6, 2), 1.0)
    materials = "".join(f'<material name="{name}"/>' for name in ("skin", "sleeve", "skin2", "sleeve2"))
    return f"""<mujoco><option timestep="{TIMESTEP}" integrator="implicitfast"/>
    <statistic extent="0.45" center="0 0 0"/>
    <visual><global offwidth="{setup.size[0]}" offheight="{setup.size[1]}"/>
    <quality shadowsize="1024" offsamples="0" numslices="12" numstacks="8" numquads="1"/>
    <headlight ambient=".4 .39 .36" diffuse=".1 .1 .1" specular="0 0 0"/></visual>
    <default><geom friction="0.7 0.005 0.0001" solref="0.004 0.3"/><material specular="0.1"/></default>
    <asset><texture name="die" type="cube" file="die.png" gridsize="1 6" gridlayout="RLUDFB"/>
    <texture name="wood" type="2d" file="wood.png"/><texture name="cloth" type="2d" file="cloth.png"/>
    <material name="die" texture="die"/><material name="wood" texture="wood"/>
    <material name="cloth" texture="cloth"/>{materials}
    <mesh name="hull" vertex="{_rounded_cube(1)}"/><mesh name="die" vertex="{_rounded_cube(2)}"/></asset>
    <worldbody><light directional="true" pos="{_words(lamp)}" dir="{_words(-lamp)}" diffuse=".6 .57 .5"
    castshadow="{str("no-shadows" not in has).lower()}"/>{_camera(rng, setup)}
    <geom type="plane" size=".9 .9 1" material="wood"/>{"".join(things)}</worldbody></mujoco>"""


def _camera(rng: np.random.Generator, setup: Setup) -> str:
    has = setup.surroundings
    tilt = rng.uniform(*(0.98, 1.1) if "propped" in has else (0.55, 0.8) if "low" in has else (0, 0.4))
    around = rng.uniform(-0.45, 0.45) + math.pi * rng.integers(2) * (not setup.tower)
    around += math.pi / 2 * ("sideways" in has)
    away = 1.45 if "far" in has else 1.25 if "sideways" in has else 1
    right = np.array([math.cos(around), math.sin(around), 0])
    back = np.array([right[1] * math.sin(tilt), -right[0] * math.sin(tilt), math.cos(tilt)])
    axes = _words([*right, *np.cross(back, right)])
    place = _words(back * rng.uniform(0.38, 0.44) * away)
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
        f'<geom type="{kind}" {shape} material="{look}{wearer}" {_GHOST}/>' for kind, shape, look in parts
    )
    return f'<body name="{name}" mocap="true">{"".join(geoms)}</body>'


def _cylinder(name: str, radius: float, colour: Vector) -> str:
    geom = f'<geom type="cylinder" size="{radius} .045" pos="0 0 .045" rgba="{_words(colour)} 1" {_GHOST}/>'
    return f'<body name="{name}" mocap="true">{geom}</body>'


def _box(middle: tuple[float, ...], half: tuple[float, ...], colour: str) -> str:
    return f'<geom type="box" pos="{_words(middle)}" size="{_words(half)}" rgba="{colour} 1" {_GHOST}/>'


def _rounded_cube(steps: int, radius: float = 0.002) -> str:
    grid = np.array(list(itertools.product(range(-steps, steps + 1), repeat=3)))
    ball = [v / np.linalg.norm(v) for v in grid if abs(v).max() == steps]
    corners = np.array(list(itertools.product((-1, 1), repeat=3)))
    return " ".join(
        _words(c * (HALF - radius) + v * radius) for c in corners for v in ball if all(v * c >= 0)
    )


def _words(numbers: Any) -> str:
    return " ".join(str(float(number)) for number in numbers)


def _png(rgb: Vector) -> bytes:
    return cv2.imencode(".png", np.clip(rgb, 0, 255).astype(np.uint8)[..., ::-1])[1].tobytes()
