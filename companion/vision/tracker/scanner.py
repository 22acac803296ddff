"""From frames to scenes. The reader is costly, so it runs only when it may have something new to say."""

import math
import statistics
from collections import deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.reader.reader import Reader
from companion.vision.reader.tilt import Level
from companion.vision.tracker.motion import Motion
from companion.vision.tracker.outline import Outline
from companion.vision.tracker.pose import Pixels, Pose
from companion.vision.tracker.scenes import Detection, Scene, widened
from companion.vision.tracker.settings import SETTINGS

_USUAL_EDGE = 1 / 16  # of the picture's mean side, until dice have been read
_PATCH, _SLACK, _PATCH_EDGE = 16, 2, 12  # pixels: a die's picture, how far it is sought, and the die in it
_RETRIES = 3  # readings of a still picture that leaves doubt
_LONGEST_WAIT = 8.0  # seconds between readings of a still tray, in case light or focus has come back


@dataclass
class _Mark:
    """A die that was read, and a small picture by which it is known in later frames."""

    detection: Detection
    patch: Pixels
    seen_at: float


class Scanner:
    """For one unbroken run of frames."""

    def __init__(
        self, reader: Reader, outline: Outline, frame: Pixels, at: float, edge: float | None
    ) -> None:
        self.outline, self._reader = outline, reader
        window = outline.window(frame)
        self._motion, self._level = Motion(window, at), Level(max(frame.shape))
        self._usual_edge = edge or math.sqrt(window.shape[0] * window.shape[1]) * _USUAL_EDGE
        self._edges: deque[float] = deque(maxlen=40)
        self._marks: list[_Mark] = []
        self._changed_at = np.full(self._motion.view.moving.shape, -np.inf)
        self._looked_at = self._read_at = -math.inf
        self._moved_at = self._remembered_at = at
        self._still_readings = 0
        self._scene = self._scene_now(at)

    @property
    def is_dazzled(self) -> bool:
        """Whether the light has changed so much that the table must be learnt anew."""
        return self._motion.is_dazzled

    def scan(self, frame: Pixels, at: float, thorough: bool = False) -> Scene | None:
        """None if the frame comes too soon to be looked at. With `thorough`, it is read in any case."""
        idle = at - self._moved_at > SETTINGS.furniture
        if at - self._looked_at < SETTINGS.glance * (1 + idle) and not thorough:
            return None
        window, last, self._looked_at = self.outline.window(frame), self._looked_at, at
        changed = self._motion.follow(window, at)
        for mark in self._marks:
            if changed:
                self._seek(mark, window, at)
            elif mark.seen_at == last:
                mark.seen_at = at
        if changed:
            self._scene = scene = self._scene_now(at)
            change: Pixels = cv2.erode(self._motion.view.changed, np.ones((2, 2), np.uint8))
            moved = scene.moving & scene.things
            self._changed_at[widened(change + moved, 0.5 * scene.unit) > 0] = at
            if moved.any():
                self._moved_at, self._still_readings = at, 0
        if thorough or self._is_due(at):
            self._read(window, at, thorough)
            self._scene = self._scene_now(at)
        self._remember_table(at)
        return self._scene

    def _scene_now(self, at: float) -> Scene:
        view, edge = self._motion.view, statistics.median(self._edges or [self._usual_edge])
        dice = tuple(mark.detection for mark in self._marks if mark.seen_at == at)
        return Scene(
            view.at,
            self._pose,
            view.scale,
            edge,
            view.foreign,
            view.shaded,
            view.moving,
            dice,
            self.outline.corner,
        )

    @property
    def _pose(self) -> Pose:
        """From places to the whole frame's pixels, so that a new outline moves no track."""
        corner = self.outline.corner
        return Pose(shift=-corner).then(self._motion.view.pose).then(Pose(shift=corner))

    def _is_due(self, at: float) -> bool:
        scene, waited, still = self._scene, at - self._read_at, at - self._moved_at
        if waited < SETTINGS.between_readings:
            return False
        if self._still_readings:
            if self._still_readings < _RETRIES and self._leaves_doubt():
                return waited >= SETTINGS.between_readings * self._still_readings
            return scene.at > self._read_at and waited >= min(_LONGEST_WAIT, max(still / 2, 1))
        if still >= SETTINGS.between_readings or waited >= SETTINGS.busy_readings:
            return True
        if scene.at == at and scene.has_rolling and waited < SETTINGS.busy_readings / 2:
            return False
        stopped = (self._changed_at >= self._read_at) & (self._changed_at < at)
        return int(np.count_nonzero(scene.loose & stopped)) > 0.5 * scene.unit**2

    def _leaves_doubt(self) -> bool:
        scene = self._scene
        unexplained = cv2.countNonZero(scene.things if not self._edges else scene.loose) > 0.6 * scene.unit**2
        return unexplained or any(seen.missed or not seen.die.sure for seen in scene.dice)

    def _read(self, window: Pixels, at: float, thorough: bool) -> None:
        # The last try assumes no size, so that a wrong one cannot last.
        afresh = thorough or not self._edges or self._still_readings == _RETRIES - 1
        edge = None if afresh else self._scene.edge
        self._read_at = at
        self._still_readings += at > self._moved_at
        marks, pose, corner = [], self._pose, self.outline.corner
        for die in self._reader.read(window, edge=edge, level=self._level):
            if self.outline.is_watched(point := complex(die.x, die.y)):
                detection = Detection(die, pose.place(point + corner), at, kept=self.outline.is_kept(point))
                marks.append(_Mark(detection, _patch(window, point, die.edge, _PATCH), at))
        for old in self._marks:
            die, place = old.detection.die, old.detection.place
            if any(abs(place - new.detection.place) < 0.6 * die.edge for new in marks):
                continue
            if old.seen_at == at:
                marks.append(replace(old, detection=replace(old.detection, read_at=at, missed=True)))
            elif at - old.seen_at < SETTINGS.furniture:
                marks.append(old)
        if at > self._moved_at or not self._edges:
            sure = [m.detection.die for m in marks if m.seen_at == at and m.detection.die.sure]
            self._edges += (die.edge for die in sure)
            self._level.learn(sure)
        self._marks = marks

    def _seek(self, mark: _Mark, window: Pixels, at: float) -> None:
        seen = mark.detection
        point = self._pose.point(seen.place) - self.outline.corner
        area = _patch(window, point, seen.die.edge, _PATCH + 2 * _SLACK)
        _, likeness, _, (x, y) = cv2.minMaxLoc(cv2.matchTemplate(area, mark.patch, cv2.TM_CCOEFF_NORMED))
        if likeness >= SETTINGS.alike:
            mark.seen_at = at
            if shift := complex(x - _SLACK, y - _SLACK):
                mark.detection = replace(seen, place=seen.place + shift * seen.die.edge / _PATCH_EDGE)

    def _remember_table(self, at: float) -> None:
        """Take as the table all but the dice and whatever has moved of late."""
        scene = self._scene
        due = at - self._remembered_at > SETTINGS.furniture / 4
        if self._motion.has_drifted or (due and self._remembered_at < scene.at + SETTINGS.furniture):
            lively = (self._changed_at > at - SETTINGS.furniture).astype(np.uint8)
            _, labels = cv2.connectedComponents(scene.things | scene.shaded | lively)
            busy = np.isin(labels, np.unique(labels[lively > 0])).astype(np.uint8)
            self._motion.remember(widened(busy | scene.dice_mask, 0.5 * scene.unit))
            self._remembered_at = at
            if (scene.things & (1 - busy)).any():
                self._scene = self._scene_now(at)


def _patch(window: Pixels, point: complex, edge: float, pixels: int) -> Pixels:
    side = max(2, round(edge * pixels / _PATCH_EDGE))
    grey = cv2.cvtColor(cv2.getRectSubPix(window, (side, side), (point.real, point.imag)), cv2.COLOR_BGR2GRAY)
    return cv2.blur(cv2.resize(grey, (pixels, pixels), interpolation=cv2.INTER_AREA), (2, 2))
