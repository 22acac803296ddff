"""The classic OpenCV pip counter, as a baseline: find round blobs, then group those that lie close."""

import cv2
import numpy as np

SIDE = 1000  # the long side searched
REACH = 4.0  # pip diameters between neighbours on one face; both were tuned on the table photos


def pips(grey):
    """Blobs of the shade, dark or light, of which there are more."""
    settings = cv2.SimpleBlobDetector_Params()
    settings.minArea, settings.minInertiaRatio = 12, 0.4
    settings.filterByCircularity, settings.minCircularity = True, 0.75
    detector = cv2.SimpleBlobDetector_create(settings)
    return max(detector.detect(grey), detector.detect(255 - grey), key=len)


def count_pips(image):
    """The faces in a picture."""
    scale = SIDE / max(image.shape[:2])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    blobs = pips(cv2.medianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), 3))
    if not blobs:
        return []
    points, size = np.array([blob.pt for blob in blobs]), np.median([blob.size for blob in blobs])
    close = np.linalg.norm(points[:, None] - points, axis=2) < REACH * size
    group = np.arange(len(points))
    for _ in range(6):
        group = np.where(close, group, len(points)).min(1)
    return [int(count) for count in np.unique(group, return_counts=True)[1] if count <= 6]
