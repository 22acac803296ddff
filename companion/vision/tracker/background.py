"""The remembered table, and how each frame differs from it. All is done in small pictures, to cost little."""

import math
from collections import deque
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.tracker import foreground, masks
from companion.vision.tracker.alignment import Landmarks, rough_move
from companion.vision.tracker.masks import NEIGHBOURS, Pixels, without
from companion.vision.tracker.pose import Pose
from companion.vision.tracker.settings import Settings


@dataclass(frozen=True)
class View:
    """One frame, made small."""

    at: float
    pose: Pose
    scale: float  # mask pixels to one of the frame's
    grey: Pixels  # twice as wide and high as the rest
    colour: Pixels
    foreground: Pixels  # these three are the masks of a `Difference`
    shaded: Pixels
    ghosts: Pixels
    changed: Pixels  # since the view before
    moving: Pixels  # the same, without shadows


class Background:
    """Turns frames into views, following the camera and remembering the table.

    Whatever lies still becomes background, even a mug or a resting hand. The bare table under such a large
    thing is remembered too, so that no ghost stays behind when it leaves.
    """

    def __init__(self, frame: Pixels, at: float, settings: Settings) -> None:
        self._settings = settings
        height, width = frame.shape[:2]
        self._scale = math.sqrt(settings.background.pixels / (height * width))
        least = settings.background.least_side
        self._size = max(least, round(width * self._scale)), max(least, round(height * self._scale))
        grey, colour = self._shrink(frame)
        empty = np.zeros(colour.shape[:2], np.uint8)
        self.view = View(at, Pose(), self._scale, grey, colour, empty, empty, empty, empty, empty)
        self.is_dazzled = False  # the light has changed so much that the background is of no use
        self._picture = colour
        self._pose = Pose()  # of the camera, when the picture was remembered
        self._aligned_picture = colour  # as the camera would see it in the latest view
        self._large_things: Pixels = empty
        self._bare = colour  # the picture without them
        self._landmarks: Landmarks | None = None
        self._past: deque[tuple[float, View]] = deque()  # the view at each time that it was remembered

    def follow(self, frame: Pixels, at: float) -> bool:
        """Make `view` of this frame and return True, unless the frame is like the last view."""
        grey, colour = self._shrink(frame)
        last = self.view
        # What moves is never a ghost, so a large thing needs another look once it has stopped.
        may_be_ghost = (
            last.moving.any() and masks.count(last.foreground) > self._settings.foreground.least_hand
        )
        if not may_be_ghost and not self._has_stirred(last.colour, colour):
            return False
        self.is_dazzled = self._dazzles(colour)
        pose = self._new_pose(last, grey, colour)
        before = self._aligned(last.colour, last.pose, pose, colour)
        changed = foreground.change(before, colour, self._settings.foreground)
        self._aligned_picture = self._aligned(self._picture, self._pose, pose, colour)
        difference = foreground.difference(self._aligned_picture, colour, changed, self._settings.foreground)
        if self._put_back_bare_table(difference.foreground | difference.ghosts, pose, colour):
            self._aligned_picture = self._aligned(self._picture, self._pose, pose, colour)
            difference = foreground.difference(
                self._aligned_picture, colour, changed, self._settings.foreground
            )
        moving = changed & cv2.dilate(difference.foreground, NEIGHBOURS)
        self.view = View(at, pose, self._scale, grey, colour, *difference, changed, moving)
        return True

    @property
    def has_drifted(self) -> bool:
        """Whether the camera has moved so far that the table should be remembered anew."""
        return abs(self.view.pose.shift - self._pose.shift) * self._scale > self._settings.background.drift

    def unchanged_since(self, at: float) -> Pixels:
        """A mask of what looks as it did at about that time, whatever has passed over it since."""
        while len(self._past) > 1 and self._past[1][0] <= at:
            self._past.popleft()
        view = self.view
        if not self._past or self._past[0][0] > at:
            return np.zeros_like(view.changed)
        _, old = self._past[0]
        before = self._aligned(old.colour, old.pose, view.pose, view.colour)
        return 1 - masks.widened(foreground.change(before, view.colour, self._settings.foreground), 1)

    def remember(self, at: float, except_under: Pixels) -> None:
        """Take what is in view as the background, but for a mask."""
        view = self.view
        self._past.append((at, view))
        bare = self._as_now(self._bare)
        self._picture = cv2.copyTo(self._lit_as_around(except_under), except_under, view.colour.copy())
        # A resting hand may be taken in piece by piece, so its size is judged by all of it that is in view.
        taken_in = self._differing(bare, self._picture)
        least_area = self._settings.background.large_thing * taken_in.size
        large = masks.large_parts(taken_in | self._differing(bare, view.colour), least_area)
        self._large_things = masks.widened(large & masks.closed(taken_in, self._settings.background.crack), 2)
        self._bare = cv2.copyTo(bare, self._large_things, self._picture.copy())
        self._aligned_picture = self._picture
        self._pose = view.pose
        self._landmarks = None
        self.view = replace(
            view,
            foreground=view.foreground & except_under,
            shaded=view.shaded & except_under,
            ghosts=view.ghosts & except_under,
        )

    def likeness(self, point: complex, edge: float) -> float:
        """Up to 1 if a die's face at this point of the frame looks just as the background does there."""
        settings = self._settings
        side = max(settings.pattern.least_patch, round(edge * self._scale * settings.pattern.patch))
        middle = (point.real * self._scale - 0.5, point.imag * self._scale - 0.5)
        if not masks.count(cv2.getRectSubPix(self.view.foreground, (side, side), middle)):
            return 1
        remembered = cv2.getRectSubPix(self._aligned_picture, (side, side), middle)
        seen = cv2.getRectSubPix(self.view.colour, (side, side), middle)
        return foreground.likeness(remembered, seen, settings.foreground)

    def is_out_of_line(self) -> bool:
        """Whether edges have changed places all over the picture, as when the camera has been turned.

        The picture is cut into cells, since an arm hides many edges too, but only in one part.
        """
        settings = self._settings.background

        def by_cell(pixels: Pixels) -> Pixels:
            return cv2.resize(pixels, (settings.cells, settings.cells), interpolation=cv2.INTER_AREA)

        def strong_edges(picture: Pixels) -> Pixels:
            return (masks.steps(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)) > settings.strong_edge).astype(
                np.float32
            )

        bare = self._aligned(self._bare, self._pose, self.view.pose, self.view.colour)
        old_edges = strong_edges(bare)
        had_edges = by_cell(old_edges) > settings.edges_in_a_cell
        if had_edges.mean() < 1 / 2:
            return False
        has_edges = by_cell(strong_edges(self.view.colour)) > settings.edges_in_a_cell
        old = foreground.fine_detail(bare, self._settings.foreground) * old_edges
        new = foreground.fine_detail(self.view.colour, self._settings.foreground)
        has_other_edges = has_edges & (by_cell(old * new) < settings.edges_kept * by_cell(old * old))
        return bool(has_other_edges[had_edges].mean() > settings.cells_lost)

    def _differing(self, old: Pixels, new: Pixels) -> Pixels:
        coloured, shaded = foreground.by_colour(old, new, self._settings.foreground)
        return np.asarray(coloured | shaded)

    def _as_now(self, picture: Pixels) -> Pixels:
        aligned = self._aligned(picture, self._pose, self.view.pose, self.view.colour)
        return foreground.lit_like(aligned, self.view.colour, self._settings.foreground)

    def _lit_as_around(self, covered: Pixels) -> Pixels:
        """The background, where it is covered, in the light that now falls around there."""
        settings = self._settings.background
        old = self._as_now(self._picture).astype(np.float32)
        ratios = (self.view.colour + settings.light_doubt) / (old + settings.light_doubt)
        is_light = masks.strongest(ratios) * masks.strongest(1 / ratios) < settings.light_tint
        free = without(masks.as_mask(is_light), covered | self.view.foreground)

        def nearby(picture: Pixels) -> Pixels:
            uncovered = cv2.copyTo(picture.astype(np.float32), free)
            return cv2.blur(uncovered, (settings.light_window, settings.light_window)) + settings.light_doubt

        return cv2.convertScaleAbs(old * nearby(self.view.colour) / nearby(old))

    def _put_back_bare_table(self, differing: Pixels, pose: Pose, colour: Pixels) -> bool:
        """Where a large thing has left, so that the bare table shows.

        Returns whether there was such a place.
        """
        if not (differing & self._large_things).any():
            return False
        settings = self._settings.foreground
        bare = foreground.lit_like(self._aligned(self._bare, self._pose, pose, colour), colour, settings)
        covered, shaded = foreground.by_colour(bare, colour, settings)
        bared = without(self._large_things, covered) & (differing | (1 - shaded))
        self._large_things = without(self._large_things, bared)
        if not (bared & differing).any():
            return False
        self._picture = cv2.copyTo(self._bare, bared, self._picture.copy())
        self._landmarks = None
        return True

    def _shrink(self, frame: Pixels) -> tuple[Pixels, Pixels]:
        """Averaging is fast only by whole factors, so a frame is first sampled to a multiple of the size."""
        width, height = self._size
        sampled = frame
        if frame.shape[1] > self._settings.background.large_frame * width:
            sampled = cv2.resize(frame, (width * 4, height * 4), interpolation=cv2.INTER_LINEAR)
        twice = cv2.resize(sampled, (width * 2, height * 2), interpolation=cv2.INTER_LINEAR)
        small = cv2.resize(twice, self._size, interpolation=cv2.INTER_AREA)
        return cv2.cvtColor(twice, cv2.COLOR_BGR2GRAY), small

    def _new_pose(self, last: View, grey: Pixels, colour: Pixels) -> Pose:
        """From the background, so that errors do not add up.

        After a jolt, roughly from the last view first.
        """
        settings = self._settings.alignment
        if self._landmarks is None:
            self._landmarks = Landmarks(cv2.cvtColor(self._picture, cv2.COLOR_BGR2GRAY), settings)
        table = 1 - masks.widened(cv2.erode(last.foreground, NEIGHBOURS), settings.margin)
        small = cv2.cvtColor(colour, cv2.COLOR_BGR2GRAY)
        unmoved = last.pose.since(self._pose).scaled(self._scale)
        refined, fits = self._landmarks.refine(unmoved, small, table)
        moves = [refined]
        if not fits and (jolt := rough_move(last.grey, grey, table, settings)) != Pose():
            moves.append(self._landmarks.refine(unmoved.then(jolt), small, table)[0])

        # On a plain table an arm, or dice that roll together, can pass for a move of the camera.
        # A real one brings more of the background into line.
        move = refined
        if not fits and moves != [unmoved]:
            agreements = {move: self._landmarks.agreement(move, small) for move in [*moves, unmoved]}
            agreements[unmoved] += settings.steadiness
            move = max(agreements, key=agreements.__getitem__)
        return last.pose if move == unmoved else self._pose.then(move.scaled(1 / self._scale))

    def _aligned(self, picture: Pixels, old: Pose, new: Pose, fill: Pixels) -> Pixels:
        return picture if old == new else new.since(old).scaled(self._scale).warp(picture, fill)

    def _has_stirred(self, old: Pixels, new: Pixels) -> bool:
        """A quick test, which is all that a still tray costs."""
        settings = self._settings.background
        gain = (sum(cv2.mean(new)) + 1) / (sum(cv2.mean(old)) + 1)
        before = cv2.convertScaleAbs(cv2.blur(old, (3, 3)), alpha=gain)
        change = masks.strongest(cv2.absdiff(before, cv2.blur(new, (3, 3))))
        return int(np.count_nonzero(change > settings.stir)) >= settings.stirred_pixels

    def _dazzles(self, picture: Pixels) -> bool:
        """Whether most of the picture is far brighter or darker, or a burnt-out background has cleared."""
        settings = self._settings.background
        step = self._settings.foreground.light_sample
        old = masks.strongest(self._picture)[::step, ::step]
        new = masks.strongest(picture)[::step, ::step]
        ratios = (new + settings.dazzle_floor) / (old + settings.dazzle_floor)
        brighter = np.mean(ratios > settings.dazzle)
        darker = np.mean(ratios < 1 / settings.dazzle)
        cleared = np.mean((old > settings.white) & (new < settings.off_white))
        return bool(max(brighter, darker, cleared) > settings.dazzled_share)
