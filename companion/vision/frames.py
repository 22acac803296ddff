"""The one type for a picture in colour: from a camera or a photo, whole or cropped."""

import cv2
import numpy as np
from numpy.typing import NDArray

Frame = NDArray[np.uint8]  # (height, width, 3), BGR

_ANTICLOCKWISE = {1: cv2.ROTATE_90_COUNTERCLOCKWISE, 2: cv2.ROTATE_180, 3: cv2.ROTATE_90_CLOCKWISE}


def turned(frame: Frame, quarter_turns: int) -> Frame:
    """Anticlockwise, by 0 to 3 quarter turns."""
    if quarter_turns == 0:
        return frame
    return np.asarray(cv2.rotate(frame, _ANTICLOCKWISE[quarter_turns]), np.uint8)


def fitted(frame: Frame, longest_side: int) -> Frame:
    """Shrunk, if it is larger."""
    scale = longest_side / max(frame.shape[:2])
    if scale >= 1:
        return frame
    # The first is quicker, but leaves jagged edges where it shrinks by more than half.
    method = cv2.INTER_LINEAR if scale >= 0.5 else cv2.INTER_AREA
    return np.asarray(cv2.resize(frame, None, fx=scale, fy=scale, interpolation=method), np.uint8)


def jpeg_of(frame: Frame, quality: int = 75) -> bytes:
    return cv2.imencode(".jpg", frame, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
