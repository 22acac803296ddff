"""Stills of dice at rest, from the renderer of the physics films.

By default, small labelled pictures for `train --stills`, as one .npz file. With `--height`, whole trays seen
from that many degrees above the table, as a folder of photos for `benchmarks.reader`.
"""

import argparse
import json
import math
from pathlib import Path

import cv2
import mujoco
import numpy as np
from models.training.physics.world import FACES, HALF, TRAY, Setup, Vector, model_xml, textures

from models.training.layout import MAX_SOLIDS

_EDGE = 2 * HALF
_DISTANCE = 0.42  # from the camera to the dice, as in the films
_PIP_PLACES = np.array([(x, y, 0) for x in (-1, 0, 1) for y in (-1, 0, 1)]) * HALF / 2
_DRAWN = np.array([1, 1, 1, 0, 0, 0], np.uint8)  # groups of geoms; the fourth is hit by dice, but not seen
_STILLS_A_TABLE = 20
_EXTRAS = ["no-tray", "no-shadows", "no-shadows"]  # shadows are slow to draw


class _Table:
    def __init__(self, rng: np.random.Generator, size: tuple[int, int]) -> None:
        setup = Setup(size, 1, rng.random() < 0.2, [extra for extra in _EXTRAS if rng.random() < 0.3])
        self._rng, self._size = rng, np.array(size)
        self._model = mujoco.MjModel.from_xml_string(model_xml(rng, setup), textures(rng, setup))
        self._data = mujoco.MjData(self._model)
        self._data.mocap_pos[:, 2] = -5
        self._pose = self._data.qpos.reshape(6, 7)
        self._camera = self._model.camera("webcam")
        self.renderer = mujoco.Renderer(self._model, size[1], size[0])

    def lay_dice(self, middle: Vector, reach: Vector | float) -> None:
        rng, self._pose[:, 0] = self._rng, 2 + np.arange(6)
        for die in self._pose:
            for place in middle + rng.uniform(-1, 1, (20, 2)) * reach:
                apart = np.linalg.norm(self._pose[:, :2] - place, axis=1).min() > 1.25 * _EDGE
                if apart and (abs(place) < TRAY - _EDGE).all():
                    die[:2] = place
                    break
            turns = np.array([rng.uniform(0, math.tau), *rng.integers(4, size=2) * math.pi / 2])
            mujoco.mju_euler2Quat(die[3:], turns, "zxy")

    def reach_over(self, middle: Vector) -> None:
        """Often a hand, a cup or a mug is near."""
        rng, data = self._rng, self._data
        data.mocap_pos[:, 2] = -5
        if rng.random() < 0.25:
            thing, yaw = rng.integers(len(data.mocap_pos)), rng.uniform(0, math.pi)
            data.mocap_pos[thing] = *(middle + rng.normal(0, 0.04, 2)), 0
            data.mocap_quat[thing] = math.cos(yaw), 0, 0, math.sin(yaw)
            for material in ("skin", "skin2"):
                self._model.material(material).rgba[:3] = np.array([1, 0.75, 0.62]) * rng.uniform(0.4, 0.95)

    def aim(self, middle: Vector, height: float, around: float, edge: float) -> None:
        """From `height` degrees above the table, so that a die in the middle is `edge` pixels wide."""
        tilt = math.radians(90 - height)
        mujoco.mju_euler2Quat(self._camera.quat, np.array([around, tilt, 0]), "zxy")
        back = np.array(
            [math.sin(around) * math.sin(tilt), -math.cos(around) * math.sin(tilt), math.cos(tilt)]
        )
        self._camera.pos[:] = np.append(middle, _EDGE) + back * _DISTANCE
        self._focal = edge * _DISTANCE / _EDGE
        self._camera.fovy[0] = math.degrees(2 * math.atan(self._size[1] / 2 / self._focal))

    def picture(self) -> Vector:
        mujoco.mj_forward(self._model, self._data)
        self.renderer.update_scene(self._data, "webcam")
        return np.asarray(self.renderer.render())

    def labels(self) -> Vector:
        """A row a die, with the columns that `losses` names."""
        mujoco.mj_forward(self._model, self._data)
        eye, axes = self._camera.pos, self._data.camera("webcam").xmat.reshape(3, 3) * [1, -1, -1]
        rows = np.zeros((MAX_SOLIDS, 7))
        for row, die in zip(rows, self._pose, strict=False):
            turn = np.zeros(9)
            mujoco.mju_quat2Mat(turn, die[3:])
            axis = int(np.argmax(abs(turn[6:])))
            top = np.append(die[:2], _EDGE)
            pips = (top + _PIP_PLACES - eye) @ axes  # right, down and ahead
            places = pips[:, :2] / pips[:, 2:] * self._focal + self._size / 2
            inside = ((places > 0) & (places < self._size)).all(axis=1) & (pips[:, 2] > 0)
            if die[0] < 1 and inside.any():
                seen = np.mean(inside & [self._in_sight(top + place) for place in _PIP_PLACES])
                ray = pips[4] / np.linalg.norm(pips[4])
                slant = axes[2] - ray * (axes[2] @ ray)
                face = FACES[2 * axis + int(turn[6 + axis] < 0)]
                row[:] = *places[4], _EDGE * self._focal / pips[4, 2], face, seen, *slant[:2]
        return rows

    def _in_sight(self, point: Vector) -> bool:
        eye, hit = self._camera.pos, np.zeros(1, np.int32)
        share = mujoco.mj_ray(self._model, self._data, eye, point - eye, _DRAWN, 1, -1, hit)
        return bool(share < 0 or share > 0.99)


def write_training_stills(path: Path, count: int, side: int, rng: np.random.Generator) -> None:
    pictures, labels = list[Vector](), list[Vector]()
    while len(pictures) < count:
        table = _Table(rng, (2 * side, 2 * side))  # halved below, since the renderer leaves edges jagged
        for _ in range(_STILLS_A_TABLE):
            middle, edge = rng.uniform(-0.8, 0.8, 2) * TRAY, math.exp(rng.uniform(math.log(15), math.log(48)))
            lowest = 15 if edge > 22 else 22
            height = rng.uniform(lowest, 35) if rng.random() < 0.6 else rng.uniform(35, 90)
            table.lay_dice(middle, 0.5 * side / edge * _EDGE)
            table.reach_over(middle)
            table.aim(middle, height, rng.uniform(0, math.tau), 2 * edge)
            pictures.append(cv2.resize(table.picture(), (side, side), interpolation=cv2.INTER_AREA))
            labels.append(table.labels() * [0.5, 0.5, 0.5, 1, 1, 1, 1])
        table.renderer.close()
    np.savez(path, pictures=np.array(pictures), labels=np.array(labels, np.float32))


def write_photos(folder: Path, count: int, height: float, rng: np.random.Generator) -> None:
    """Each shows six dice with all their pips in sight."""
    folder.mkdir(parents=True, exist_ok=True)
    lines = []
    for number in range(count):
        table, middle = _Table(rng, (800, 600)), np.zeros(2)
        table.aim(middle, height, rng.uniform(-0.45, 0.45), 33)
        while (dice := table.labels()[:6])[:, 4].min() < 1:
            table.lay_dice(middle, TRAY)
        photo = cv2.GaussianBlur(table.picture()[..., ::-1], (0, 0), 0.6) + rng.normal(0, 3, (600, 800, 3))
        table.renderer.close()
        cv2.imwrite(str(folder / f"{number}.jpg"), photo.clip(0, 255).astype(np.uint8))
        values = sorted(int(face) for face in dice[:, 3])
        lines.append(json.dumps({"image": f"{number}.jpg", "values": values, "labelled_by": "construction"}))
    (folder / "labels.jsonl").write_text("\n".join(lines) + "\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--count", type=int, default=1500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--side", type=int, default=128, help="as for train")
    parser.add_argument("--height", type=float)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    if args.height:
        write_photos(args.out, args.count, args.height, rng)
    else:
        write_training_stills(args.out, args.count, args.side, rng)


if __name__ == "__main__":
    main()
