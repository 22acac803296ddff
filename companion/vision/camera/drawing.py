"""Readings marked on a frame."""

from collections.abc import Iterable

import cv2

from companion.vision.capture import Frame
from companion.vision.results import Die

_SURE = 90, 220, 70  # BGR
_DOUBTFUL = 0, 170, 255
_INK = 0, 0, 0
_FONT = cv2.FONT_HERSHEY_SIMPLEX


def draw_dice(frame: Frame, dice: Iterable[Die]) -> Frame:
    """A copy with each die ringed and numbered: green if sure, else amber with a question mark."""
    marked = frame.copy()
    for die in dice:
        colour = _SURE if die.sure else _DOUBTFUL
        label = f"{die.value}" if die.sure else f"{die.value}?"
        x, y = round(die.x), round(die.y)
        radius = round(die.edge * 0.8)
        cv2.circle(marked, (x, y), radius, colour, max(1, round(die.edge / 20)), cv2.LINE_AA)
        size = max(0.45, die.edge / 60)
        pad = max(2, round(die.edge / 14))
        stroke = max(1, round(size * 1.6))
        (width, height), _ = cv2.getTextSize(label, _FONT, size, stroke)
        left = max(pad, min(x - width // 2, frame.shape[1] - width - pad))
        base = y - radius if y - radius - height > pad else y + radius + height
        cv2.rectangle(marked, (left - pad, base - height - pad), (left + width + pad, base + pad), colour, -1)
        cv2.putText(marked, label, (left, base), _FONT, size, _INK, stroke, cv2.LINE_AA)
    return marked
