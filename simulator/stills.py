"""Photos of six dice in a tray, from so many degrees above the table, as a folder for `benchmarks.reader`."""

import argparse
import json
import math
from collections.abc import Sequence
from pathlib import Path

import cv2
import mujoco
import numpy as np

from simulator import world
from simulator.setup import Array, Setup
from simulator.world import HALF, TRAY

_SIZE = (800, 600)
_EDGE = 2 * HALF
_EDGE_PIXELS = 33
_DISTANCE = 0.42  # from the camera to the dice, as in the films
_PIP_PLACES = np.array([(x, y, 0) for x in (-1, 0, 1) for y in (-1, 0, 1)]) * HALF / 2
_DRAWN_GROUPS = np.array([group < world.HIDDEN for group in range(6)], np.uint8)


class _Tray:
    def __init__(self, rng: np.random.Generator, height: float) -> None:
        self._rng = rng
        self._model = world.build(rng, Setup(seed=0, size=_SIZE))
        self._data = mujoco.MjData(self._model)
        self._data.mocap_pos[:, 2] = -5  # hands and cups are put away under the table
        self._poses = self._data.qpos.reshape(6, 7)
        self._camera = self._model.camera("webcam")
        self._aim(math.radians(90 - height), around=rng.uniform(-0.45, 0.45))

    def lay_dice(self) -> list[int]:
        """At random, until all their pips are in sight. Returns their faces."""
        while True:
            for pose in self._poses:
                pose[:2] = self._rng.uniform(-1, 1, 2) * (TRAY - _EDGE)
                turns = np.array(
                    [self._rng.uniform(0, math.tau), *self._rng.integers(4, size=2) * math.pi / 2]
                )
                mujoco.mju_euler2Quat(pose[3:], turns, "zxy")
            mujoco.mj_kinematics(self._model, self._data)
            if self._lie_apart() and all(self._is_in_sight(pose) for pose in self._poses):
                return sorted(world.top_face(pose) for pose in self._poses)

    def photo(self) -> Array:
        mujoco.mj_forward(self._model, self._data)
        with mujoco.Renderer(self._model, _SIZE[1], _SIZE[0]) as renderer:
            renderer.update_scene(self._data, "webcam")
            picture = cv2.GaussianBlur(renderer.render()[..., ::-1], (0, 0), 0.6)
        return np.asarray((picture + self._rng.normal(0, 3, picture.shape)).clip(0, 255), np.uint8)

    def _aim(self, tilt: float, around: float) -> None:
        mujoco.mju_euler2Quat(self._camera.quat, np.array([around, tilt, 0]), "zxy")
        back = np.array(
            [math.sin(around) * math.sin(tilt), -math.cos(around) * math.sin(tilt), math.cos(tilt)]
        )
        self._camera.pos[:] = np.array([0, 0, _EDGE]) + back * _DISTANCE
        focal_length = _EDGE_PIXELS * _DISTANCE / _EDGE
        self._camera.fovy[0] = math.degrees(2 * math.atan(_SIZE[1] / 2 / focal_length))

    def _lie_apart(self) -> bool:
        places = self._poses[:, :2]
        distances = np.linalg.norm(places[:, None] - places, axis=2)
        return bool(distances[np.triu_indices(6, 1)].min() > 1.25 * _EDGE)

    def _is_in_sight(self, pose: Array) -> bool:
        eye = self._camera.pos
        hit = np.zeros(1, np.int32)
        for pip in np.append(pose[:2], _EDGE) + _PIP_PLACES:
            share_of_the_way = mujoco.mj_ray(
                self._model, self._data, eye, pip - eye, _DRAWN_GROUPS, 1, -1, hit
            )
            if 0 <= share_of_the_way <= 0.99:
                return False
        return True


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--height", type=float, required=True, help="in degrees")
    parser.add_argument("--count", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args(arguments)
    rng = np.random.default_rng(options.seed)
    options.folder.mkdir(parents=True, exist_ok=True)
    with (options.folder / "labels.jsonl").open("w", encoding="utf-8") as labels:
        for number in range(options.count):
            tray = _Tray(rng, options.height)
            values = tray.lay_dice()
            cv2.imwrite(str(options.folder / f"{number}.jpg"), tray.photo())
            print(
                json.dumps({"image": f"{number}.jpg", "values": values, "labelled_by": "construction"}),
                file=labels,
            )


if __name__ == "__main__":
    main()
