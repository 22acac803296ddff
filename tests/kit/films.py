"""Ways in which a poor webcam spoils a film, and what the tracker then makes of it."""

import math

import cv2
import numpy as np

from companion.commands.watch import reports
from companion.vision.reader.upright import CameraReader
from companion.vision.tracker import Tracker


def noise(frames):
    grain = np.random.default_rng(0).normal(0, 8, 1 << 24).astype(np.int8)
    for n, (frame, at) in enumerate(frames):
        start = n * 104_729 % (len(grain) - frame.size)
        yield cv2.add(frame, grain[start : start + frame.size].reshape(frame.shape), dtype=cv2.CV_8U), at


def flicker(frames):
    """Mains flicker, as a whole and in rolling bands, on top of an exposure that hunts."""
    rng = np.random.default_rng(0)
    for frame, at in frames:
        bands = 1 + 0.04 * np.sin(np.linspace(0, 20, len(frame)) + at * 17)
        gain = bands * (1 + rng.uniform(-0.06, 0.06) + 0.2 * math.sin(at * 1.3))
        rows = cv2.multiply(frame.reshape(len(frame), -1), _column(gain, frame[0].size), scale=1 / 128)
        yield rows.reshape(frame.shape), at


def _column(gain, width):
    return np.repeat((gain * 128).astype(np.uint8)[:, None], width, 1)


def refocus(frames):
    """Out of focus and back within 0.6 s, every 7 s."""
    for frame, at in frames:
        blur = math.sin(at % 7 / 0.6 * math.pi) * max(frame.shape) / 200 if at % 7 < 0.6 else 0
        yield cv2.GaussianBlur(frame, (0, 0), blur) if blur > 0.3 else frame, at


def drift(frames):
    """A camera that sways by 2% of the picture and by a degree."""
    for frame, at in frames:
        height, width = frame.shape[:2]
        matrix = cv2.getRotationMatrix2D((width / 2, height / 2), math.sin(at * 0.7), 1)
        matrix[:, 2] += 0.02 * width * math.sin(at * 1.1), 0.02 * height * math.sin(at * 1.7)
        yield cv2.warpAffine(frame, matrix, (width, height), borderMode=cv2.BORDER_REPLICATE), at


def _thinned(frames, rate):
    due = 0.0
    for frame, at in frames:
        if at >= due - 1e-6:
            due += 1 / rate(at)
            due = max(due, at)
            yield frame, at


def slow(frames):
    return _thinned(frames, lambda at: 8)


def changing_rate(frames):
    return _thinned(frames, lambda at: (30, 8, 15)[int(at / 3.7) % 3])


def patchy(frames):
    """As from a phone on poor Wi-Fi, which loses a third of its frames."""
    rng = np.random.default_rng(0)
    return (each for each in frames if rng.random() > 1 / 3)


SPOILERS = {each.__name__: each for each in (slow, changing_rate, patchy, drift, refocus, flicker, noise)}


def throws(frames):
    """Each throw as it stood in the end, and whether a sure report of it was changed."""
    tracker, found = Tracker(CameraReader()), []
    for report in reports(seen for frame, at in frames if (seen := tracker.step(frame, at))):
        before, retracted = found.pop() if report.amends else (None, False)
        found.append((report, retracted or (report.amends and before.sure)))
    return found


def throws_in(observations):
    """The last report of each likely throw."""
    return list({report.seen.id: report for report in reports(observations)}.values())


def judge_side(seen, labelled):
    if seen is None:
        return "no side"
    return "side right" if abs((seen - labelled + 180) % 360 - 180) <= 45 else "side wrong"
