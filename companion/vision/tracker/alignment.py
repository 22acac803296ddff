"""Measures how a camera has drifted, shaken or been bumped. `table` is always a mask of what to judge by."""

import cv2
import numpy as np

from companion.vision.tracker.masks import Pixels
from companion.vision.tracker.pose import Pose
from companion.vision.tracker.settings import AlignmentSettings


def rough_move(old: Pixels, new: Pixels, table: Pixels, settings: AlignmentSettings) -> Pose:
    """How the camera moved between two grey pictures, in the pixels of `table`, which is half their size."""
    relit = cv2.convertScaleAbs(old, alpha=(cv2.mean(new)[0] + 1) / (cv2.mean(old)[0] + 1))
    small_old = cv2.pyrDown(relit)
    small_new = cv2.pyrDown(new)
    changed: Pixels = (cv2.absdiff(small_old, small_new) > settings.change) & table
    _, _, width, height = cv2.boundingRect(changed)
    spread = max(width / changed.shape[1], height / changed.shape[0])
    if changed.mean() < settings.least_changed or spread < settings.spread:
        return Pose()
    by_corners = _by_corners(relit, new, small_old, table, settings)
    return by_corners or _by_edges(small_old, small_new, table, changed, settings) or Pose()


def _by_corners(
    old: Pixels, new: Pixels, small: Pixels, table: Pixels, settings: AlignmentSettings
) -> Pose | None:
    """The move that most corners agree on, each followed by optical flow."""
    corners = cv2.goodFeaturesToTrack(
        small, settings.most_corners, settings.faintest_corner, settings.corners_apart, mask=table
    )
    if corners is None or len(corners) < settings.fewest_corners:
        return None
    corners *= 2
    window = (settings.corner_window, settings.corner_window)
    followed, found, _ = cv2.calcOpticalFlowPyrLK(old, new, corners, corners.copy(), winSize=window)
    start = corners[found > 0] / 2
    end = followed[found > 0] / 2
    if len(start) < settings.fewest_corners:
        return None
    if np.median(np.hypot(*(end - start).T)) < settings.codec_corners:
        return None
    matrix, agree = cv2.estimateAffinePartial2D(
        start, end, ransacReprojThreshold=settings.corner_error, maxIters=settings.corner_trials
    )
    if matrix is None or agree.sum() < max(settings.fewest_corners, len(start) / 2):
        return None
    if np.ptp(start[agree[:, 0] > 0], axis=0).max() < settings.spread * min(small.shape):
        return None
    return Pose(complex(matrix[0, 0], matrix[1, 0]), complex(matrix[0, 2], matrix[1, 2]))


def _by_edges(
    old: Pixels, new: Pixels, table: Pixels, changed: Pixels, settings: AlignmentSettings
) -> Pose | None:
    """For a table with few corners: the shift that explains most of the change."""
    window = cv2.createHanningWindow(new.shape[::-1], cv2.CV_32F) ** settings.window_power * table
    (x, y), _ = cv2.phaseCorrelate(_relief(old, settings) * window, _relief(new, settings) * window)
    move = Pose(1, complex(x, y))
    if abs(move.shift) >= settings.largest_bump * min(new.shape):
        return None
    in_both = table & move.warp(table, np.zeros_like(table))
    still_changed = (cv2.absdiff(move.warp(old, new), new) > settings.change) & in_both
    return move if still_changed.sum() < settings.unexplained * (changed & in_both).sum() else None


def _relief(grey: Pixels, settings: AlignmentSettings) -> Pixels:
    """The fine pattern of a picture, whatever the light."""
    light = cv2.log(cv2.GaussianBlur(grey.astype(np.float32) + settings.noise_floor, (3, 3), 0))
    return np.asarray(light - cv2.blur(light, (settings.relief_window, settings.relief_window)))


class Landmarks:
    """Points on the edges of a remembered picture, to line others up with it to a fraction of a pixel.

    This is the method of Lucas and Kanade. Where the brightness rises by 4 levels a pixel, a point that is
    now 2 levels darker has been shifted by half a pixel. Each landmark gives one such equation, and least
    squares finds the shift, zoom and turn that fit them all. Landmarks that fit badly, being covered, count
    for less.
    """

    def __init__(self, grey: Pixels, settings: AlignmentSettings) -> None:
        self._settings = settings
        relief = _relief(grey, settings)
        slopes = cv2.Sobel(relief, -1, 1, 0, scale=1 / 8) + 1j * cv2.Sobel(relief, -1, 0, 1, scale=1 / 8)
        steep = np.argwhere(np.abs(slopes) > settings.steep)
        rows, columns = steep[:: 1 + len(steep) // settings.most_landmarks].T
        self._centre = complex(*grey.shape[::-1]) / 2
        self._radius = max(grey.shape) / 2
        self._points = columns + 1j * rows
        self._relief = relief[rows, columns]
        along = slopes[rows, columns]
        about = along * np.conj(self._points - self._centre) / self._radius
        # (landmarks, 4): how each one's relief changes with a shift across, a shift down, a zoom and a turn.
        self._effects = np.stack([along.real, along.imag, about.real, about.imag], 1)

    def refine(self, guess: Pose, grey: Pixels, table: Pixels) -> tuple[Pose, bool]:
        """The move, and whether most landmarks bear it out."""
        settings = self._settings
        if len(self._points) < settings.fewest_landmarks:
            return guess, False
        usable = _sampled(table.astype(np.float32), guess, self._points) == 1
        points = self._points[usable]
        if len(points) < settings.fewest_landmarks:
            return guess, False
        if max(np.ptp(points.real), np.ptp(points.imag)) < settings.spread * 2 * self._radius:
            return guess, False

        effects = self._effects[usable]
        expected = self._relief[usable]
        relief = _relief(grey, settings)
        move = guess
        for _ in range(settings.rounds):
            errors = _sampled(relief, move, points) - expected
            usual_error = settings.least_error + 2 * np.sort(np.abs(errors))[len(errors) // 2]
            weighted = effects.T / (1 + (errors / usual_error) ** 2) ** 2
            step = -np.linalg.solve(weighted @ effects + settings.damping * np.eye(4), weighted @ errors)
            if np.abs(step).max() < settings.too_small:
                break
            turn = complex(*step[2:]) / self._radius
            move = Pose(1 + turn, complex(*step[:2]) - turn * self._centre).then(move)
        pixels_off = np.abs(errors) / np.hypot(*effects.T[:2])
        return move, bool(np.mean(pixels_off < settings.landmark_error) > settings.landmarks_agreeing)

    def agreement(self, move: Pose, grey: Pixels) -> float:
        """The share of the landmarks that a picture shows after a move, less those that it contradicts."""
        if not len(self._points):
            return 0
        seen = _sampled(_relief(grey, self._settings), move, self._points)
        return float(np.mean(np.sign(seen * self._relief)))


def _sampled(picture: Pixels, move: Pose, places: Pixels) -> Pixels:
    points = (move.turn * places + move.shift).astype(np.complex64)
    return cv2.remap(picture, points.real[None].copy(), points.imag[None].copy(), cv2.INTER_LINEAR).ravel()
