"""Draws the world frame by frame into a video, and lets dice fall."""

import math
import subprocess
from dataclasses import dataclass
from pathlib import Path

import cv2
import mujoco
import numpy as np

from simulator import world
from simulator.lens import Lens
from simulator.setup import SKIN_TONES, Array, Habit, Setup
from simulator.world import TIMESTEP, TRAY

STEP = 1 / 200  # seconds between the poses of a fall
_UP = np.array([0, 0, 1.0])
_GRAINS = 7  # pictures of a sensor's noise, which take turns


@dataclass(frozen=True)
class Seat:
    angle: float  # anticlockwise from +x
    habit: Habit
    skin: str  # one of `SKIN_TONES`
    sleeve: Array


@dataclass
class Prop:
    """Something that the stage moves about, such as a hand or a mug."""

    place: Array
    side: float  # the angle at which its arm leads off
    is_tipped: bool = False


class Stage:
    """`pose` has each die's place and quaternion. The hand is at `at`, and its arm leads off to `side`."""

    def __init__(self, rng: np.random.Generator, setup: Setup, video: Path) -> None:
        self.rng = rng
        self.setup = setup
        self.model = world.build(rng, setup)
        self.data = mujoco.MjData(self.model)
        self.pose: Array = self.data.qpos.reshape(6, 7)
        self.side = 0.0
        self.at = np.zeros(3)
        self.shape = "open"
        self.cup = ""  # or "upright" or "tipped", while the hand holds it
        self.is_gathering = False  # a player who uses both hands does so now
        self.props: dict[str, Prop] = {}  # a mug or a resting hand
        self.lens = Lens(setup.camera, setup.rate, np.random.default_rng(setup.seed))

        width, height = setup.size
        self._renderer = mujoco.Renderer(self.model, height, width)
        self._grains = rng.normal(0, rng.uniform(1.5, 4), (_GRAINS, height, width, 3)).astype(np.int8)
        self._frames = 0
        self._helping = 0.0  # how far the other hand has come, from 0 to 1
        self._drawn: dict[bytes, Array] = {}  # the last picture, by the poses in it
        source = f"-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {setup.rate} -i -"
        h264 = "-preset superfast -crf 25 -pix_fmt yuv420p -threads 1"
        command = ["ffmpeg", "-v", "error", "-y", *source.split(), *h264.split(), str(video)]
        self._encoder = subprocess.Popen(command, stdin=subprocess.PIPE)

    @property
    def now(self) -> float:
        return self._frames / self.setup.rate

    def close(self) -> None:
        self._encoder.communicate()
        self._renderer.close()

    def dress(self, seat: Seat, wearer: str = "player") -> None:
        self.model.material(f"{wearer} skin").rgba[:3] = SKIN_TONES[seat.skin]
        self.model.material(f"{wearer} sleeve").rgba[:3] = seat.sleeve

    def face(self, die: int) -> int:
        return world.top_face(self.pose[die])

    def side_in_picture(self, angle: float) -> int:
        """A seat's angle, as degrees clockwise from the top of the picture."""
        camera = self.data.camera("webcam")
        right, up, _ = camera.xmat.reshape(3, 3).T @ outward(angle)
        return round(math.degrees(math.atan2(right, up))) % 360

    def frame(self, *exposure: Array) -> None:
        """Add a frame to the video. Dice are smeared over the poses of `exposure`."""
        self._move_other_hand()
        picture = None
        for count, pose in enumerate(exposure or [self.pose], 1):
            self.pose[:] = pose
            drawn = self._picture()
            picture = (
                drawn if picture is None else cv2.addWeighted(picture, 1 - 1 / count, drawn, 1 / count, 0)
            )
        assert picture is not None and self._encoder.stdin
        grain = self._grains[self.rng.integers(_GRAINS)]
        self._encoder.stdin.write(cv2.add(self.lens.spoil(picture), grain, dtype=cv2.CV_8U).tobytes())
        self._frames += 1

    def fall(self, dice: list[int], source: Array, speed: Array, within: float) -> list[Array]:
        """Poses until the dice rest: flat, in the open, and if it can be, `within` reach of the source."""
        before = self.pose.copy()
        velocity = self.data.qvel.reshape(6, 6)
        for attempt in range(300):
            self.pose[:] = before
            velocity[:] = 0
            for n, die in enumerate(dice):
                spin = self.rng.normal(size=4)
                offset = np.array([0.021 * (n % 2 - 0.5), 0.021 * (n // 2 - 1), 0])
                self.pose[die] = [*(source + offset), *(spin / np.linalg.norm(spin))]
                scatter = self.rng.normal(0, 0.25 * np.linalg.norm(speed), 3) * [1, 1, 0.3]
                velocity[die] = [*(speed + scatter), *self.rng.normal(0, 20, 3)]
            path = self._until_rest()
            is_near = np.linalg.norm(self.pose[dice, :2] - source[:2], axis=1).max() < within
            if path and self._lie_well(dice) and (is_near or attempt > 12):
                return path
        raise SystemExit(
            "No throw comes to rest in the open: a kept die may be in the way. Try another seed."
        )

    def _lie_well(self, thrown: list[int]) -> bool:
        """No die is cocked or on top of another, and the thrown ones can be seen."""
        places = self.pose[thrown, :2]
        if self.setup.throw == "tower" and world.is_by_tower(places).any():
            return False
        are_flat = all(abs(world.upward(pose)).max() > 0.995 and pose[2] < 0.01 for pose in self.pose)
        return are_flat and bool((abs(places) < TRAY).all())

    def _until_rest(self) -> list[Array]:
        path = [self.pose.copy()]
        while len(path) * STEP < 2.5:
            mujoco.mj_step(self.model, self.data, round(STEP / TIMESTEP))
            path.append(self.pose.copy())
            if len(path) > 40 and (abs(path[-1] - path[-40:]) < [3e-4] * 3 + [0.015] * 4).all():
                return path[:-30]
        return []

    def _move_other_hand(self) -> None:
        step = 2.5 / self.setup.rate
        if self.is_gathering and "two-hands" in self.setup.extras:
            self._helping = min(1, self._helping + step)
        else:
            self._helping = max(0, self._helping - step)

    def _in_view(self) -> dict[str, Prop]:
        props = dict(self.props)
        if self.cup:
            props["cup"] = Prop(self.at, self.side, is_tipped=self.cup == "tipped")
            props[self.shape] = Prop(self.at + 0.06 * _UP, self.side)
        else:
            props[self.shape] = Prop(self.at, self.side)
        if self._helping:
            beside = 0.1 * outward(self.side + math.pi / 2)
            behind = (0.03 + 0.3 * (1 - self._helping) ** 2) * outward(self.side)
            props["helping"] = Prop(self.at + beside + behind, self.side + 0.3)
        return props

    def _put(self, name: str, prop: Prop) -> None:
        body = self.model.body(name)
        yaw = (prop.side + math.pi) / 2
        facing = np.array([math.cos(yaw), 0, 0, math.sin(yaw)])
        lean = np.array([0.6, 0, -0.8, 0] if prop.is_tipped else [1.0, 0, 0, 0])
        self.data.mocap_pos[body.mocapid[0]] = prop.place + 0.03 * _UP if prop.is_tipped else prop.place
        mujoco.mju_mulQuat(self.data.mocap_quat[body.mocapid[0]], facing, lean)
        self.model.geom_group[self.model.geom_bodyid == body.id] = 0

    def _picture(self) -> Array:
        """Drawing takes most of the time, so props out of use are hidden, and a still scene is drawn once."""
        self.model.geom_group[self.model.body_mocapid[self.model.geom_bodyid] >= 0] = world.HIDDEN
        self.data.mocap_pos[:] = 0
        for name, prop in self._in_view().items():
            self._put(name, prop)
        poses = np.concatenate([self.data.qpos, self.data.mocap_pos.ravel()]).round(4).tobytes()
        if poses not in self._drawn:
            mujoco.mj_forward(self.model, self.data)
            self._renderer.update_scene(self.data, "webcam")
            self._drawn = {poses: cv2.GaussianBlur(self._renderer.render(), (0, 0), 0.6)}
        return self._drawn[poses]


def outward(angle: float) -> Array:
    """From the middle of the table towards a seat."""
    return np.array([math.cos(angle), math.sin(angle), 0])
