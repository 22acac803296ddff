"""What changes from frame to frame, seen in small pictures so that it costs little."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.tracker.pose import Landmarks, Pixels, Pose, rough_move

_PIXELS = 160 * 120  # in a mask; the grey picture is twice as wide and high
_STIR = 9  # grey levels that two pixels must change by before a frame is worth a closer look
_MOVE = 6  # levels by which a pixel must leave the range of its old neighbours to have moved
_FLICKER = 0.09  # and the share of its brightness on top, which bands of flicker may account for
_TINT = 7.0  # levels by which a colour must differ from the table's, under any strength of light
_BRIGHTER = 1.45  # a shadow that lifts brightens the table by less than this; a pale thing by more
_SHADE = 0.15  # of the brightness
_FURNITURE = 0.025  # of the picture: the gap that anything smaller leaves is not taken for an arm
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_SUM = np.ones((1, 3), np.float32)


@dataclass(frozen=True)
class View:
    """One frame, made small."""

    at: float
    pose: Pose
    scale: float  # mask pixels to one of the frame's
    grey: Pixels
    colour: Pixels
    foreign: Pixels  # mask of what is neither the table as it last lay, nor a shadow on it
    moving: Pixels  # mask of what has moved since the view before
    shaded: Pixels  # mask of what has the table's colour but not its brightness: a shadow, or skin on wood
    changed: Pixels  # like `moving`, with shadows

    def spot(self, place: complex) -> tuple[int, int]:
        """Where a place is in the masks."""
        point = self.pose.point(place) * self.scale
        return int(point.real), int(point.imag)


class Motion:
    """Turns frames into views, following the camera and remembering the table."""

    def __init__(self, frame: Pixels, at: float) -> None:
        height, width = frame.shape[:2]
        self._scale = math.sqrt(_PIXELS / (height * width))
        self._size = max(8, round(width * self._scale)), max(8, round(height * self._scale))
        grey, colour = self._shrink(frame)
        nothing = np.zeros(colour.shape[:2], np.uint8)
        self.view = View(at, Pose(), self._scale, grey, colour, nothing, nothing, nothing, nothing)
        self._table, self._table_pose = colour, Pose()
        self._furniture: Pixels = nothing.copy()  # mask of large things that now count as table
        self._bare = colour  # the table without them
        self._landmarks: Landmarks | None = None
        self.is_dazzled = False  # the light has changed so much that the remembered table is of no use

    def follow(self, frame: Pixels, at: float) -> bool:
        """Make `view` of this frame and return True, unless the frame is like the last view."""
        grey, colour = self._shrink(frame)
        last = self.view
        if not _stirred(last.colour, colour):
            return False
        self.is_dazzled = _is_dazzled(self._table, colour)
        pose = self._pose(last, grey, colour)
        before = _lit_like(self._aligned(last.colour, last.pose, pose, colour), colour)
        foreign, shaded = self._unlike_table(pose, colour)
        changed = _moved(before, colour)
        moving = changed & cv2.dilate(foreign, _NEIGHBOURS)
        self.view = View(at, pose, self._scale, grey, colour, foreign, moving, shaded, changed)
        return True

    @property
    def has_drifted(self) -> bool:
        """Whether the camera has moved so far that the table should be remembered anew."""
        return abs(self.view.pose.shift - self._table_pose.shift) * self._scale > 2

    def remember(self, except_under: Pixels) -> None:
        """Take what is in view as the table, but for a mask."""
        view, bare = self.view, self._as_now(self._bare)
        table = cv2.copyTo(self._as_now(self._table), except_under, view.colour.copy())
        self._furniture = cv2.dilate(_large(_foreign(bare, table)[0]), _NEIGHBOURS, iterations=2)
        self._table, self._bare = table, cv2.copyTo(bare, self._furniture, table.copy())
        self._table_pose, self._landmarks = view.pose, None
        self.view = replace(view, foreign=view.foreign & except_under)

    def _as_now(self, table: Pixels) -> Pixels:
        view = self.view
        return _lit_like(self._aligned(table, self._table_pose, view.pose, view.colour), view.colour)

    def _unlike_table(self, pose: Pose, colour: Pixels) -> tuple[Pixels, Pixels]:
        """What is foreign, and what is shaded."""
        foreign, shaded = self._compared(self._table, pose, colour)
        if not (foreign & self._furniture).any():
            return foreign, shaded
        # A hand that had rested may have left. Unless the bare table is put back, the gap passes for an arm.
        covered, dim = self._compared(self._bare, pose, colour)
        bared = self._furniture & (1 - covered) & (foreign | (1 - dim))
        if (bared & foreign).any():
            self._table, self._landmarks = cv2.copyTo(self._bare, bared, self._table.copy()), None
        self._furniture &= 1 - bared
        return foreign & (1 - bared), cv2.copyTo(dim, bared, shaded)

    def _compared(self, table: Pixels, pose: Pose, colour: Pixels) -> tuple[Pixels, Pixels]:
        return _foreign(self._aligned(table, self._table_pose, pose, colour), colour)

    def _shrink(self, frame: Pixels) -> tuple[Pixels, Pixels]:
        width, height = self._size
        if frame.shape[1] > 5.5 * width:  # averaging is fast only by whole factors, so first come to one
            frame = cv2.resize(frame, (width * 4, height * 4), interpolation=cv2.INTER_LINEAR)
        middle = cv2.resize(frame, (width * 2, height * 2), interpolation=cv2.INTER_LINEAR)
        small = cv2.resize(middle, self._size, interpolation=cv2.INTER_AREA)
        return cv2.cvtColor(middle, cv2.COLOR_BGR2GRAY), small

    def _pose(self, last: View, grey: Pixels, colour: Pixels) -> Pose:
        """From the table, so that errors do not add up; after a jolt, roughly from the view before first."""
        table = 1 - cv2.dilate(cv2.erode(last.foreign, _NEIGHBOURS), _NEIGHBOURS, iterations=3)
        small = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
        pose, fits = self._refined(last.pose, small, table)
        if fits or (jolt := rough_move(last.grey, grey, table)) == Pose():
            return pose
        jolted, _ = self._refined(last.pose.then(jolt.scaled(1 / self._scale)), small, table)
        # On a plain table, dice that roll together pass for a jolt. A real one leaves less unexplained.
        return min(jolted, pose, key=lambda p: cv2.countNonZero(self._compared(self._table, p, colour)[0]))

    def _refined(self, pose: Pose, small: Pixels, table: Pixels) -> tuple[Pose, bool]:
        self._landmarks = self._landmarks or Landmarks(cv2.cvtColor(self._table, cv2.COLOR_BGR2GRAY))
        guess = pose.since(self._table_pose).scaled(self._scale)
        move, fits = self._landmarks.refine(guess, small, table)
        return pose if move == guess else self._table_pose.then(move.scaled(1 / self._scale)), fits

    def _aligned(self, picture: Pixels, old: Pose, new: Pose, fill: Pixels) -> Pixels:
        return picture if old == new else new.since(old).scaled(self._scale).warp(picture, fill)


def _strongest(levels: Pixels) -> Pixels:
    blue, green, red = cv2.split(levels)
    return cv2.max(cv2.max(blue, green), red)


def _stirred(old: Pixels, new: Pixels) -> bool:
    old, new = cv2.blur(old, (3, 3)), cv2.blur(new, (3, 3))
    gain = (sum(cv2.mean(new)) + 1) / (sum(cv2.mean(old)) + 1)
    change = _strongest(cv2.absdiff(cv2.convertScaleAbs(old, alpha=gain), new))
    return int(np.count_nonzero(change > _STIR)) >= 2


def _is_dazzled(table: Pixels, picture: Pixels) -> bool:
    """Whether nearly all of the picture is far brighter or far darker, or a burnt-out table has cleared."""
    old, new = (image[::5, ::5].max(axis=2).ravel() + 8.0 for image in (table, picture))
    ratios = new / old
    return bool(max(np.mean(ratios > 2), np.mean(ratios < 0.5), np.mean((old > 258) & (new < 240))) > 0.7)


def _lit_like(old: Pixels, new: Pixels) -> Pixels:
    """Undo flicker, exposure and white balance, judged by most of the picture."""
    ratios = (new[::5, ::5].reshape(-1, 3) + 1.0) / (old[::5, ::5].reshape(-1, 3) + 1.0)
    light = ratios[:, 1]
    usual = ratios[np.abs(light / np.sort(light)[len(light) // 2] - 1) < 0.1]
    return cv2.transform(old, np.diag(np.sort(usual, 0)[len(usual) // 2]))


def _outside(old: Pixels, new: Pixels) -> Pixels:
    """By how much each pixel lies outside the range of its old neighbours, which forgives a small shift."""
    above, below = cv2.subtract(new, cv2.dilate(old, _NEIGHBOURS)), cv2.erode(old, _NEIGHBOURS)
    return _strongest(cv2.max(above, cv2.subtract(below, new)))


def _moved(old: Pixels, new: Pixels) -> Pixels:
    old, new = cv2.GaussianBlur(old, (3, 3), 0), cv2.GaussianBlur(new, (3, 3), 0)  # pips shimmer
    allowed = cv2.convertScaleAbs(_strongest(new), alpha=_FLICKER, beta=_MOVE)
    return (cv2.max(_outside(old, new), _outside(new, old)) > allowed).astype(np.uint8)


def _large(mask: Pixels) -> Pixels:
    outlines = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    large = [outline for outline in outlines if cv2.contourArea(outline) > _FURNITURE * _PIXELS]
    return cv2.drawContours(np.zeros_like(mask), large, -1, (1,), -1)


def _foreign(table: Pixels, picture: Pixels) -> tuple[Pixels, Pixels]:
    burnt = cv2.blur(_strongest(cv2.max(table, picture)), (3, 3)) > 245  # where colours cannot be trusted
    table = _lit_like(table, picture)
    old, new = (cv2.blur(image, (3, 3)).astype(np.float32) + 4 for image in (table, picture))
    light: Pixels = cv2.transform(old * new, _SUM) / cv2.transform(old * old, _SUM)
    tint = new - old * light[..., None]
    allowed = _TINT + 0.012 * cv2.transform(new, _SUM) + (burnt & (light > 0.8)) * np.float32(3 * _TINT)
    tinted = cv2.transform(tint * tint, _SUM) > allowed * allowed
    # A shadow is smooth, while pips and edges change the light from one pixel to the next.
    patterned = cv2.morphologyEx(light, cv2.MORPH_GRADIENT, _NEIGHBOURS) > 0.4 * light
    foreign = (tinted | patterned | (light > _BRIGHTER)) & (_outside(table, picture) > _TINT)
    return np.asarray(foreign, np.uint8), (np.abs(light - 1) > _SHADE).astype(np.uint8)
