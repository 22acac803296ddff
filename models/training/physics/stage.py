"""Draws the world frame by frame, as a webcam would see it, and lets dice fall."""

import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

import cv2
import mujoco
import numpy as np

from models.training.physics.world import FACES, TIMESTEP, TRAY, Setup, Vector, model_xml, textures

STEP = 1 / 200  # seconds between the poses of a fall
_AWAY = np.array([0.0, 0.0, -5.0])


@dataclass(frozen=True)
class Seat:
    angle: float  # anticlockwise from +x
    habit: str
    skin: Vector
    sleeve: Vector


class Stage:
    """`pose` has each die's place and quaternion. The hand is at `at`, and its arm leads off to `side`."""

    def __init__(self, rng: np.random.Generator, setup: Setup, video: Path) -> None:
        self.rng, self.setup = rng, setup
        self.model = mujoco.MjModel.from_xml_string(model_xml(rng, setup), textures(rng, setup))
        self.data = mujoco.MjData(self.model)
        self.pose: Vector = self.data.qpos.reshape(6, 7)
        self.side, self.at, self.shape, self.cup = 0.0, _AWAY, "open", ""
        self.props: dict[str, tuple[Vector, float]] = {}  # a mug or a resting hand: its place and side
        width, height = setup.size
        self._renderer = mujoco.Renderer(self.model, height, width)
        self._grain = rng.normal(0, rng.uniform(1.5, 4), (7, height, width, 3)).astype(np.float32)
        self._frames, self._drawn, self._bump = 0, (b"", self._grain[0]), np.zeros(2)
        raw = [
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgb24",
            "-s",
            f"{width}x{height}",
            "-r",
            str(setup.fps),
            "-i",
            "-",
        ]
        h264 = ["-preset", "veryfast", "-crf", "25", "-pix_fmt", "yuv420p", "-threads", "1"]
        command = ["ffmpeg", "-v", "error", "-y", *raw, *h264, str(video)]
        self._encoder = subprocess.Popen(command, stdin=subprocess.PIPE)

    @property
    def now(self) -> float:
        return self._frames / self.setup.fps

    def close(self) -> None:
        self._encoder.communicate()
        self._renderer.close()

    def dress(self, seat: Seat, wearer: str = "") -> None:
        self.model.material("skin" + wearer).rgba[:3] = seat.skin
        self.model.material("sleeve" + wearer).rgba[:3] = seat.sleeve

    def face(self, die: int) -> int:
        up = self._upward(die)
        axis = int(np.argmax(abs(up)))
        return FACES[2 * axis + int(up[axis] < 0)]

    def seen_at(self, point: Vector) -> list[float]:
        """In the picture's pixels."""
        (width, height), camera = self.setup.size, self.data.camera("webcam")
        x, y, z = camera.xmat.reshape(3, 3).T @ (point - camera.xpos)
        focal = height / 2 / math.tan(math.radians(self.model.camera("webcam").fovy[0]) / 2)
        return [
            round(width / 2 - focal * x / z + self._bump[0]),
            round(height / 2 + focal * y / z + self._bump[1]),
        ]

    def frame(self, *exposure: Vector) -> None:
        """Dice are smeared over the poses of `exposure`."""
        pictures = []
        for pose in exposure or [self.pose]:
            self.pose[:] = pose
            pictures.append(self._picture())
        picture = self._spoilt(cv2.GaussianBlur(np.mean(pictures, 0), (0, 0), 0.6))
        assert self._encoder.stdin
        self._encoder.stdin.write(np.clip(picture, 0, 255).astype(np.uint8).tobytes())
        self._frames += 1

    def fall(self, dice: list[int], source: Vector, speed: Vector, within: float) -> list[Vector]:
        """Poses until the dice rest: flat, in the open, and if it can be, `within` reach of the source."""
        before, velocity = self.pose.copy(), self.data.qvel.reshape(6, 6)
        for attempt in range(300):
            self.pose[:], velocity[:] = before, 0
            for n, die in enumerate(dice):
                spin = self.rng.normal(size=4)
                offset = np.array([0.021 * (n % 2 - 0.5), 0.021 * (n // 2 - 1), 0])
                self.pose[die] = [*(source + offset), *(spin / np.linalg.norm(spin))]
                scatter = self.rng.normal(0, 0.25 * np.linalg.norm(speed), 3) * [1, 1, 0.3]
                velocity[die] = [*(speed + scatter), *self.rng.normal(0, 20, 3)]
            path = self._until_rest()
            flat = all(abs(self._upward(die)).max() > 0.995 and self.pose[die, 2] < 0.01 for die in range(6))
            places = self.pose[dice, :2]
            in_tower = self.setup.tower and (abs(places - [-TRAY[0], 0]) < [0.045, 0.06]).all(axis=1).any()
            near = np.linalg.norm(places - source[:2], axis=1).max() < within or attempt > 12
            if path and flat and near and (abs(places) < TRAY).all() and not in_tower:
                return path
        raise SystemExit(
            "No throw comes to rest in the open, so a kept die may be in the way. Try another seed."
        )

    def _until_rest(self) -> list[Vector]:
        path = [self.pose.copy()]
        while len(path) * STEP < 2.5:
            mujoco.mj_step(self.model, self.data, round(STEP / TIMESTEP))
            path.append(self.pose.copy())
            if len(path) > 40 and (abs(path[-1] - path[-40:]) < [3e-4] * 3 + [0.015] * 4).all():
                return path[:-30]
        return []

    def _upward(self, die: int) -> Vector:
        matrix = np.zeros(9)
        mujoco.mju_quat2Mat(matrix, self.pose[die, 3:])
        return matrix[6:]

    def _put(self, name: str, place: Vector, side: float, tipped: bool = False) -> None:
        body, yaw = self.model.body(name).mocapid[0], (side + math.pi) / 2
        facing, lean = [math.cos(yaw), 0, 0, math.sin(yaw)], [0.6, 0, -0.8, 0] if tipped else [1.0, 0, 0, 0]
        self.data.mocap_pos[body] = place + np.array([0, 0, 0.03 * tipped])
        mujoco.mju_mulQuat(self.data.mocap_quat[body], np.array(facing), np.array(lean))

    def _picture(self) -> Vector:
        self.data.mocap_pos[:] = _AWAY
        self._put(self.shape, self.at + np.array([0, 0, 0.06 * bool(self.cup)]), self.side)
        if self.cup:
            self._put("cup", self.at, self.side, self.cup == "tipped")
        for name, (place, side) in self.props.items():
            self._put(name, place, side)
        key = np.round(np.concatenate([self.data.qpos, self.data.mocap_pos.ravel()]), 4).tobytes()
        if key != self._drawn[0]:
            mujoco.mj_forward(self.model, self.data)
            self._renderer.update_scene(self.data, "webcam")
            self._drawn = key, self._renderer.render().astype(np.float32)
        return self._drawn[1]

    def _spoilt(self, picture: Vector) -> Vector:
        if "shaky" in self.setup.surroundings:
            if self.rng.random() < 0.06 / self.setup.fps:
                self._bump = self.rng.normal(0, 5, 2)
            x, y = self._bump + 1.2 * np.sin(self.now * np.array([1.3, 2.1]))
            shift = np.array([[1, 0, x], [0, 1, y]])
            picture = cv2.warpAffine(picture, shift, self.setup.size, borderMode=cv2.BORDER_REFLECT)
        if "flicker" in self.setup.surroundings:
            bands = 0.04 * np.sin(np.linspace(0, 14, len(picture)) + 17 * self.now)
            picture = (
                picture * (1 + bands + 0.12 * math.sin(0.7 * self.now)).astype(np.float32)[:, None, None]
            )
        if "dim" in self.setup.surroundings:
            picture = picture * 0.45 + self._grain[self.rng.integers(7)]
        return picture + self._grain[self.rng.integers(7)]
