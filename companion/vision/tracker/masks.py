"""Small helpers for pictures, and for masks: pictures of 0 and 1."""

from functools import cache
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[Any]  # any array over the picture: colours, grey levels or a mask

NEIGHBOURS = np.ones((3, 3), np.uint8)


def as_mask(truths: Pixels) -> Pixels:
    return np.asarray(truths, np.uint8)


def without(mask: Pixels, other: Pixels) -> Pixels:
    return cv2.subtract(mask, other)


def widened(mask: Pixels, by: float) -> Pixels:
    side = 2 * round(by) + 1
    return cv2.dilate(mask, np.ones((side, side), np.uint8))


def closed(mask: Pixels, width: float) -> Pixels:
    """With its gaps filled, up to that width."""
    return cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _disc(max(3, int(width) | 1)))


def opened(mask: Pixels, width: float) -> Pixels:
    """Without the parts that are narrower than that."""
    return cv2.morphologyEx(mask, cv2.MORPH_OPEN, _disc(max(3, int(width) | 1)))


def count(mask: Pixels) -> int:
    return cv2.countNonZero(mask)


def parts(mask: Pixels) -> tuple[int, Pixels]:
    """The number of its connected parts, with the empty rest as part 0, and each pixel's part."""
    return cv2.connectedComponents(mask)


def large_parts(mask: Pixels, least_area: float) -> Pixels:
    """The parts of at least so many pixels, with their holes filled."""
    contours = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
    large = [contour for contour in contours if cv2.contourArea(contour) > least_area]
    return cv2.drawContours(np.zeros_like(mask), large, -1, (1,), -1)


def middle(mask: Pixels) -> complex:
    moments = cv2.moments(mask, binaryImage=True)
    return complex(moments["m10"], moments["m01"]) / moments["m00"]


def widest(mask: Pixels) -> float:
    """The width of the largest disc that fits in it."""
    return 2 * float(cv2.distanceTransform(mask, cv2.DIST_L2, 3).max())


def strongest(colours: Pixels) -> Pixels:
    """Each pixel's largest channel."""
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def steps(picture: Pixels) -> Pixels:
    """How much the levels differ among each pixel's neighbours, which is high at an edge."""
    return cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, NEIGHBOURS)


@cache
def rim(shape: tuple[int, ...], width: int) -> Pixels:
    """A mask of the picture's border."""
    mask = np.ones(shape, np.uint8)
    mask[width:-width, width:-width] = 0
    return mask


@cache
def _disc(width: int) -> Pixels:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (width, width))


def touching(mask: Pixels, seeds: Pixels) -> Pixels:
    """The parts of a mask that have a pixel of `seeds`, which must all lie in the mask."""
    number, labels = parts(mask)
    has_seed = as_mask(np.bincount(labels[seeds > 0], minlength=number) > 0)
    return np.asarray(has_seed.take(labels))
