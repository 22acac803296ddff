"""What changes from frame to frame, seen in small pictures so that it costs little.

Points are complex numbers, x + yj. A *place* is a point on the table: it stays the same when the camera
moves, and each view knows where it lies in its own frame.
"""

import math
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Image = NDArray[Any]

_PIXELS = 160 * 120  # in a mask; the grey picture is twice as wide and high
_STIR = 9  # grey levels that two pixels must change by before a frame is worth a closer look
_MOVE = 10  # levels by which a pixel must leave the range of its old neighbours to have moved
_TINT = 7.0  # levels by which a colour must differ from the table's, under any strength of light
_BRIGHTER = 1.45  # a shadow that lifts brightens the table by less than this; a pale thing by more
_CORNERS = 8  # the fewest that can tell how the camera moved
_LARGEST_BUMP = 0.15  # of the picture, from one view to the next
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SUM = np.ones((1, 3), np.float32)


@dataclass(frozen=True)
class Pose:
    """How the camera stands: a place is seen at `turn * place + shift`, in the frame's pixels."""

    turn: complex = 1
    shift: complex = 0

    def point(self, place: complex) -> complex:
        return self.turn * place + self.shift

    def place(self, point: complex) -> complex:
        return (point - self.shift) / self.turn


@dataclass(frozen=True)
class View:
    """One frame, made small."""

    at: float
    pose: Pose
    scale: float  # mask pixels to one of the frame's
    grey: Image
    colour: Image
    foreign: Image  # mask of what is neither the table as it last lay, nor a shadow on it
    moving: Image  # mask of what has moved since the view before

    def spot(self, place: complex) -> tuple[int, int]:
        """Where a place is in the masks."""
        point = self.pose.point(place) * self.scale
        return int(point.real), int(point.imag)


class Motion:
    """Turns frames into views, following the camera and remembering the table."""

    def __init__(self, frame: Image, at: float) -> None:
        height, width = frame.shape[:2]
        self._scale = math.sqrt(_PIXELS / (height * width))
        self._size = max(8, round(width * self._scale)), max(8, round(height * self._scale))
        grey, colour = self._shrink(frame)
        nothing = np.zeros(colour.shape[:2], np.uint8)
        self.view = View(at, Pose(), self._scale, grey, colour, nothing, nothing)
        self._table, self._table_pose = colour, Pose()

    def follow(self, frame: Image, at: float) -> bool:
        """Make `view` of this frame and return True, unless the frame is like the last view."""
        grey, colour = self._shrink(frame)
        last = self.view
        if not _stirred(last.colour, colour):
            return False
        pose = self._pose(last, grey)
        before = _lit_like(self._aligned(last.colour, last.pose, pose, colour), colour)
        foreign = _foreign(self._aligned(self._table, self._table_pose, pose, colour), colour)
        moving = _moved(before, colour) & cv2.dilate(foreign, _NEIGHBOURS)
        self.view = View(at, pose, self._scale, grey, colour, foreign, moving)
        return True

    @property
    def has_drifted(self) -> bool:
        """Whether the camera has moved so far that the table should be remembered anew."""
        return abs(self.view.pose.shift - self._table_pose.shift) * self._scale > 2

    def remember(self, except_under: Image) -> None:
        """Take what is in view as the table, but for a mask."""
        table = self.view.colour
        if except_under.any():
            table = cv2.copyTo(self._table_now(), except_under, table.copy())
        self._table, self._table_pose = table, self.view.pose

    def is_ghost(self, mask: Image) -> bool:
        """Whether a foreign patch is only the gap left by something that was taken for the table.

        It is, if its colours are now commoner in the rest of the picture than they were.
        """
        picture, bins = self.view.colour, ([0, 1, 2], [0, 256] * 3)
        counts = cv2.calcHist([picture], bins[0], 1 - self.view.foreign, [8, 8, 8], bins[1]).reshape(8, 8, 8)
        then, now = (
            np.log1p(counts[tuple(image[mask > 0].T // 32)]).mean() for image in (self._table_now(), picture)
        )
        return bool(now > then + 0.5)

    def _table_now(self) -> Image:
        view = self.view
        return _lit_like(self._aligned(self._table, self._table_pose, view.pose, view.colour), view.colour)

    def _shrink(self, frame: Image) -> tuple[Image, Image]:
        width, height = self._size
        # Averaging is fast only by whole factors, so first come to four times the size.
        large = cv2.resize(frame, (width * 4, height * 4), interpolation=cv2.INTER_LINEAR)
        middle = cv2.resize(large, (width * 2, height * 2), interpolation=cv2.INTER_AREA)
        small = cv2.resize(middle, self._size, interpolation=cv2.INTER_AREA)
        return cv2.cvtColor(middle, cv2.COLOR_BGR2GRAY), small

    def _pose(self, last: View, grey: Image) -> Pose:
        move = _corners_move(last, grey) or _picture_move(last, grey)
        if move is None:
            return last.pose
        return Pose(move.turn * last.pose.turn, move.turn * last.pose.shift + move.shift / (2 * self._scale))

    def _aligned(self, picture: Image, old: Pose, new: Pose, fill: Image) -> Image:
        """A picture as it would look from another pose. What it never showed is taken from `fill`."""
        if old == new:
            return picture
        turn = new.turn / old.turn
        shift = (new.shift - turn * old.shift) * self._scale
        matrix = np.array([[turn.real, -turn.imag, shift.real], [turn.imag, turn.real, shift.imag]])
        return cv2.warpAffine(picture, matrix, self._size, fill.copy(), borderMode=cv2.BORDER_TRANSPARENT)


def _strongest(levels: Image) -> Image:
    blue, green, red = cv2.split(levels)
    return cv2.max(cv2.max(blue, green), red)


def _stirred(old: Image, new: Image) -> bool:
    old, new = cv2.blur(old, (3, 3)), cv2.blur(new, (3, 3))
    gain = (sum(cv2.mean(new)) + 1) / (sum(cv2.mean(old)) + 1)
    change = _strongest(cv2.absdiff(cv2.convertScaleAbs(old, alpha=gain), new))
    return int(np.count_nonzero(change > _STIR)) >= 2


def _lit_like(old: Image, new: Image) -> Image:
    """Undo flicker, exposure and white balance, judged by most of the picture."""
    ratios = (new[::5, ::5].reshape(-1, 3) + 1.0) / (old[::5, ::5].reshape(-1, 3) + 1.0)
    light = ratios[:, 1]
    usual = ratios[np.abs(light / np.sort(light)[len(light) // 2] - 1) < 0.1]
    return cv2.transform(old, np.diag(np.sort(usual, 0)[len(usual) // 2]))


def _outside(old: Image, new: Image) -> Image:
    """By how much each pixel lies outside the range of its old neighbours, which forgives a small shift."""
    above, below = cv2.subtract(new, cv2.dilate(old, _NEIGHBOURS)), cv2.erode(old, _NEIGHBOURS)
    return _strongest(cv2.max(above, cv2.subtract(below, new)))


def _moved(old: Image, new: Image) -> Image:
    old, new = cv2.GaussianBlur(old, (3, 3), 0), cv2.GaussianBlur(new, (3, 3), 0)  # pips shimmer
    return (cv2.max(_outside(old, new), _outside(new, old)) > _MOVE).astype(np.uint8)


def _foreign(table: Image, picture: Image) -> Image:
    burnt = cv2.blur(_strongest(cv2.max(table, picture)), (3, 3)) > 245  # where colours cannot be trusted
    table = _lit_like(table, picture)
    old, new = (cv2.blur(image, (3, 3)).astype(np.float32) + 4 for image in (table, picture))
    light = cv2.transform(old * new, _SUM) / cv2.transform(old * old, _SUM)
    tint = new - old * light[..., None]
    allowed = _TINT + 0.012 * cv2.transform(new, _SUM) + burnt * np.float32(3 * _TINT)
    tinted = cv2.transform(tint * tint, _SUM) > allowed * allowed
    # A shadow is smooth, while pips and edges change the light from one pixel to the next.
    patterned = cv2.morphologyEx(light, cv2.MORPH_GRADIENT, _NEIGHBOURS) > 0.4 * light
    foreign = (tinted | patterned | (light > _BRIGHTER)) & (_outside(table, picture) > _TINT)
    return np.asarray(foreign, np.uint8)


def _corners_move(last: View, grey: Image) -> Pose | None:
    """How the table moved in the grey picture, if corners all over it agree that it did."""
    table = 1 - cv2.dilate(last.foreign, _NEIGHBOURS, iterations=2)
    corners = cv2.goodFeaturesToTrack(cv2.pyrDown(last.grey), 50, 0.004, 9, mask=table)
    if corners is None or len(corners) < _CORNERS:
        return None
    corners *= 2
    gain = (cv2.mean(grey)[0] + 1) / (cv2.mean(last.grey)[0] + 1)
    old = cv2.convertScaleAbs(last.grey, alpha=gain)
    found, seen, _ = cv2.calcOpticalFlowPyrLK(old, grey, corners, corners.copy(), winSize=(13, 13))
    start, end = corners[seen > 0], found[seen > 0]
    if len(start) < _CORNERS or np.mean(np.hypot(*(end - start).T) < 0.15) > 0.35:
        return None
    matrix, agree = cv2.estimateAffinePartial2D(start, end, ransacReprojThreshold=0.8, maxIters=100)
    if matrix is None or agree.sum() < max(_CORNERS, 0.4 * len(start)):
        return None
    if np.ptp(start[agree[:, 0] > 0], axis=0).max() < 0.4 * min(grey.shape):
        return None  # one thing moved, not the camera
    return Pose(complex(matrix[0, 0], matrix[1, 0]), complex(matrix[0, 2], matrix[1, 2]))


def _picture_move(last: View, grey: Image) -> Pose | None:
    """For a table with edges but few corners: the shift that explains most of a widespread change."""
    old, new = (cv2.pyrDown(each).astype(np.float32) for each in (last.grey, grey))
    old *= (new.mean() + 1) / (old.mean() + 1)
    table = 1 - cv2.dilate(last.foreign, _NEIGHBOURS, iterations=2)
    changed = (cv2.absdiff(old, new) > _MOVE) & table
    if changed.mean() < 0.01 or min(np.divide(cv2.boundingRect(changed)[2:], changed.shape[::-1])) < 0.5:
        return None
    window = cv2.createHanningWindow(new.shape[::-1], cv2.CV_32F) ** 0.1 * table  # walls lie near the border
    (x, y), _ = cv2.phaseCorrelate(*((each - cv2.blur(each, (7, 7))) * window for each in (old, new)))
    shift, size = np.array([[1, 0, x], [0, 1, y]]), new.shape[::-1]
    both = table & cv2.warpAffine(table, shift, size, flags=cv2.INTER_NEAREST)
    left = (cv2.absdiff(cv2.warpAffine(old, shift, size), new) > _MOVE) & both
    explained = left.sum() < 0.4 * (changed & both).sum()
    return Pose(1, 2 * complex(x, y)) if explained and math.hypot(x, y) < _LARGEST_BUMP * min(size) else None
