"""What a real camera and a real room do to a clean picture. The strengths are reasoned, not measured."""

import math

import cv2
import numpy as np

from simulator.setup import Array, Camera

_EFFECTS: dict[Camera, set[str]] = {
    "clean": set(),
    "phone": {"metering", "tone", "wobble", "leaning"},
    "webcam": {"metering", "hunting", "bands"},
    "evening": {"metering", "tone", "leaning", "dim"},
    "room": {"metering", "shade", "nudge"},
}
_GAMMA = 2.2
_SMALL = (40, 30)  # light is worked out in a picture of this size
_X, _Y = np.meshgrid(np.linspace(-1, 1, _SMALL[0]), np.linspace(-0.75, 0.75, _SMALL[1]))
_EVEN_LIGHT = np.ones((*_X.shape, 3))


class Lens:
    """Give it each RGB frame of a film in turn."""

    def __init__(self, camera: Camera, rate: int, rng: np.random.Generator) -> None:
        self._effects = _EFFECTS[camera]
        self._step = 1 / rate
        self._rng = rng
        self._now = 0.0
        self._due = {"leaning": 0.0, "shade": 10.0, "nudge": 25.0}  # when each next changes its aim
        self._aims: dict[str, Array] = {}
        self._values: dict[str, Array] = {}
        self._knocks: list[tuple[float, Array]] = []
        self._focused_on: Array | None = None
        self._hunt_began = -9.0
        self._last_frame: Array | None = None

    def knock(self) -> None:
        """Dice are about to land, and will shake the camera's stand."""
        if "wobble" in self._effects:
            self._knocks.append((self._now + 0.1, self._rng.normal(0, 0.003, 2)))

    def spoil(self, frame: Array) -> Array:
        self._now += self._step
        if not self._effects:
            return frame
        scene = (cv2.resize(frame[::4, ::4], _SMALL, interpolation=cv2.INTER_AREA) / 255) ** _GAMMA
        room_light = self._leaning() * self._shade()
        metered = room_light * self._gain(scene * room_light)
        lit = self._lit(frame, metered * self._tone(scene * metered))
        return self._smeared(self._through_optics(lit, self._defocus(scene)))

    def _eased(self, name: str, aim: Array, seconds: float) -> Array:
        """A value that follows its aim with a lag of so many seconds."""
        value = self._values.get(name, aim)
        self._values[name] = value + (aim - value) * (1 - math.exp(-self._step / seconds))
        return self._values[name]

    def _is_due(self, effect: str, least: float, most: float) -> bool:
        """True once in every `least` to `most` seconds."""
        if effect not in self._effects or self._now < self._due[effect]:
            return False
        self._due[effect] = self._now + self._rng.uniform(least, most)
        return True

    def _leaning(self) -> Array:
        """Players lean over, and shade a warm lamp but not the bluer light of the room."""
        if self._is_due("leaning", 2, 7):
            side = self._rng.uniform(0, math.tau)
            distance = self._rng.choice([0.9, 1.2, 2.0, 2.0])
            self._aims["leaning"] = distance * np.array([math.cos(side), math.sin(side)])
        x, y = self._eased("leaning", self._aims.get("leaning", np.array([9.0, 0.0])), 0.6)
        depth = 1 / (1 + np.exp((np.hypot(_X - x, _Y - y) - 0.7) / 0.1))
        return np.asarray(1 - depth[..., None] * [0.6, 0.5, 0.4])

    def _shade(self) -> Array:
        """Every half minute someone settles in the light, or leaves it."""
        if self._is_due("shade", 20, 40):
            if "shade" in self._aims:
                del self._aims["shade"]
            else:
                side = self._rng.uniform(0, math.tau)
                across = _X * math.cos(side) + _Y * math.sin(side) - self._rng.uniform(-0.3, 0.3)
                depth = 1 / (1 + np.exp(across / 0.08))
                self._aims["shade"] = 1 - depth[..., None] * [0.75, 0.7, 0.65]
        return self._eased("shade", self._aims.get("shade", _EVEN_LIGHT), 0.4)

    def _gain(self, scene: Array) -> Array:
        """Exposure follows the picture a third of a second late, and white balance goes half-way to grey."""
        weights = np.exp(-(_X**2 + _Y**2))[..., None]
        mean = (scene * weights).sum((0, 1)) / weights.sum()
        first = self._aims.setdefault("metering", mean)
        exposure = first.mean() / mean.mean()
        balance = np.sqrt(first / mean / exposure)
        return np.asarray(np.exp(self._eased("metering", np.log(exposure.clip(0.35, 2.8) * balance), 0.33)))

    def _tone(self, scene: Array) -> Array:
        """A phone lifts dark regions and holds bright ones back."""
        if "tone" not in self._effects:
            return _EVEN_LIGHT
        local = cv2.GaussianBlur(np.log(scene.mean(2) + 0.01), (0, 0), 3)
        return np.asarray(np.exp(self._eased("tone", -0.35 * (local - local.mean()), 0.25))[..., None])

    def _lit(self, frame: Array, light: Array) -> Array:
        height, width = frame.shape[:2]
        levels: Array = cv2.resize((128 * light ** (1 / _GAMMA)).astype(np.float32), (_SMALL[0], height))
        if "bands" in self._effects:  # a lamp's flicker meets a rolling shutter
            phase = 3 * np.arange(height) / height + 0.7 * self._now
            levels *= 1 + 0.05 * np.sin(math.tau * phase)[:, None, None]
        return cv2.multiply(frame, cv2.resize(cv2.convertScaleAbs(levels), (width, height)), scale=1 / 128)

    def _defocus(self, scene: Array) -> float:
        """From 0 to 1. A webcam's focus hunts for a second when the middle of the picture has changed."""
        if "hunting" not in self._effects:
            return 0
        middle = scene[8:-8, 10:-10].mean(2) ** (1 / _GAMMA)
        hunted = self._now - self._hunt_began
        if self._focused_on is None or 0 <= hunted < 1:
            self._focused_on = middle
        elif hunted > 3 and np.mean(abs(middle - self._focused_on) > 0.08) > 0.3:
            self._hunt_began = self._now + 0.4
        return math.sin(1.5 * math.pi * hunted) ** 2 * (1 - hunted) if 0 <= hunted < 1 else 0

    def _through_optics(self, frame: Array, defocus: float) -> Array:
        """The camera is nudged every minute, its stand shakes, and its picture swells as the focus hunts."""
        height, width = frame.shape[:2]
        if self._is_due("nudge", 40, 80):
            self._aims["nudge"] = self._rng.uniform(-1, 1, 3) * [0.025, 0.015, 3]
        x, y, degrees = self._eased("nudge", self._aims.get("nudge", np.zeros(3)), 0.1)
        shift = np.array([x, y])
        for at, push in self._knocks:
            if 0 < (since := self._now - at) < 1.2:
                shift += push * math.exp(-since / 0.25) * math.sin(math.tau * 7 * since)
        if not defocus and not shift.any():
            return frame
        move = cv2.getRotationMatrix2D((width / 2, height / 2), degrees, 1 + 0.03 * defocus)
        move[:, 2] += shift * width
        moved = cv2.warpAffine(frame, move, (width, height), borderMode=cv2.BORDER_REPLICATE)
        return cv2.GaussianBlur(moved, (0, 0), defocus * width / 200) if defocus > 0.05 else moved

    def _smeared(self, frame: Array) -> Array:
        """In dim light the shutter stays open, and the picture is dark and coarsely noisy."""
        if "dim" not in self._effects:
            return frame
        height, width = frame.shape[:2]
        last = frame if self._last_frame is None else self._last_frame
        self._last_frame = frame
        noise = self._rng.integers(-8, 9, (height // 2, width // 2, 3), np.int16)
        dark = cv2.addWeighted(last, 0.25, frame, 0.55, 0)
        return cv2.add(dark, cv2.resize(noise, (width, height)), dtype=cv2.CV_8U)
