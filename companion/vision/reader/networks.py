"""The two networks, and the pictures that they are given. `models/README.md` describes them."""

import functools
import math
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion.assets import asset_folder
from companion.vision.frames import Frame

Floats = NDArray[np.float32]

NOT_A_DIE = 0  # the classifier's other classes are the faces 1 to 6
CROP = 64  # pixels across a crop
CROP_EDGES = 2.0  # die edges across a crop
_STRIDE = 4  # pixels across one cell of the finder's answer
_MULTIPLE = 32  # the finder takes pictures whose sides are multiples of this
_UNIT_EDGE = 32  # the finder gives a die's edge as the log of its ratio to this
_CANDIDATE = 0.1  # the least score that is worth showing to the classifier
_PLAIN = 0.97  # with this probability, one view of a crop is enough
_CLOSE_SIDE = 128  # pixels across a closer look
_CLOSE_EDGE = 28  # pixels across the die in it
_VIEWS = ((0, 0.85, True), (20, 0.92, False), (-20, 0.92, True))  # degrees, scale, and whether mirrored
_BATCH = 8  # ONNX Runtime keeps the memory of its largest batch


class Spot(NamedTuple):
    """Where the finder thinks that a top face is, in the picture's own pixels."""

    score: float
    x: float
    y: float
    edge: float


class Look(NamedTuple):
    """What the classifier makes of one crop."""

    probabilities: Floats  # by class
    slant: complex = 0  # as in `Die`
    slant_error: float = 1.0

    @property
    def plain(self) -> bool:
        """Beyond doubt as to its pips, or as to being no die."""
        return bool(self.probabilities.max() > _PLAIN)


@functools.cache
def _session(name: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.enable_mem_pattern = False  # else it plans, and keeps, memory for each size of picture
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    path = asset_folder("models") / f"{name}.onnx"
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def _run(name: str, images: Sequence[Any]) -> Any:
    rgb = np.stack([cv2.split(image)[::-1] for image in images]).astype(np.float32)  # (N, 3, H, W)
    rgb *= 1 / 255
    return _session(name).run(None, {"rgb": rgb})


def resized(image: Frame, width: int, height: int) -> Frame:
    """Halving is OpenCV's fast case of averaging; what is left is too little to alias."""
    small: Any = image
    while small.shape[1] >= 2 * width and small.shape[0] >= 2 * height:
        rows, columns = small.shape[0] // 2, small.shape[1] // 2
        small = cv2.resize(small, (columns, rows), interpolation=cv2.INTER_LINEAR)
    return np.asarray(cv2.resize(small, (width, height), interpolation=cv2.INTER_LINEAR), np.uint8)


def find(image: Frame, scale: float) -> list[Spot]:
    """Search the picture at one scale. The finder knows dice that are then 10 to 100 pixels wide."""
    height, width = (max(1, round(side * scale)) for side in image.shape[:2])
    small = resized(image, width, height)
    padded = cv2.copyMakeBorder(small, 0, -height % _MULTIPLE, 0, -width % _MULTIPLE, cv2.BORDER_REPLICATE)
    maps = _run("finder", [padded])[0][0]
    peaks = (maps[0] == cv2.dilate(maps[0], np.ones((3, 3)))) & (
        maps[0] > math.log(_CANDIDATE / (1 - _CANDIDATE))
    )
    spots = []
    for row, column in np.argwhere(peaks).tolist():
        logit, dx, dy, log_edge = maps[:, row, column].tolist()
        edge = _UNIT_EDGE * math.exp(log_edge)
        x = ((column + 0.5) * _STRIDE + dx * edge) / width
        y = ((row + 0.5) * _STRIDE + dy * edge) / height
        if 0 <= x < 1 and 0 <= y < 1:
            spots.append(Spot(_probability(logit), x * image.shape[1], y * image.shape[0], edge / scale))
    return spots


def look_closer(image: Frame, spot: Spot) -> Spot:
    """The spot, averaged with the finder's second opinion of it at the size that it knows best."""
    side = round(spot.edge * _CLOSE_SIDE / _CLOSE_EDGE)
    patch = cv2.getRectSubPix(image, (side, side), (spot.x - 0.5, spot.y - 0.5))
    spots = find(np.asarray(patch, np.uint8), _CLOSE_SIDE / side)
    near = [other for other in spots if math.dist((other.x, other.y), (side / 2,) * 2) < 0.4 * spot.edge]
    second = max(near, default=Spot(0, 0, 0, 0))  # in the patch's pixels
    share = second.score / (second.score + spot.score)
    return Spot(
        score=(spot.score + second.score) / 2,
        x=spot.x + share * (second.x - side / 2),
        y=spot.y + share * (second.y - side / 2),
        edge=spot.edge + share * (second.edge - spot.edge),
    )


def _probability(logit: float) -> float:
    return (1 + math.tanh(logit / 2)) / 2


def cut_out(image: Frame, spot: Spot) -> Frame:
    side = max(8, round(spot.edge * CROP_EDGES))
    patch = cv2.getRectSubPix(image, (side, side), (spot.x - 0.5, spot.y - 0.5))
    method = cv2.INTER_AREA if side > CROP else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(patch, (CROP, CROP), interpolation=method), np.uint8)


def classify(crops: Sequence[Frame]) -> list[Look]:
    looks: list[Look] = []
    for start in range(0, len(crops), _BATCH):
        logits, slants = _run("classifier", crops[start : start + _BATCH])
        weights = np.exp(logits - logits.max(1, keepdims=True))
        for each, (across, down, log_error) in zip(weights, slants.tolist(), strict=True):
            looks.append(Look(each / each.sum(), complex(across, down), math.exp(log_error)))
    return looks


def study(crop: Frame, first: Look) -> Look:
    """The first look and three more, pooled. Turns are small: "up" tells a top face from a side."""
    views = []
    for degrees, scale, mirror in _VIEWS:
        turn = cv2.getRotationMatrix2D((CROP / 2 - 0.5,) * 2, degrees, scale)
        view = cv2.warpAffine(
            crop, turn, (CROP, CROP), flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        views.append(np.asarray(cv2.flip(view, 1) if mirror else view, np.uint8))
    return pooled(first, *classify(views))


def pooled(first: Look, *others: Look) -> Look:
    """The geometric mean of the looks' probabilities, with the first look's slant."""
    mean = np.exp(np.log([look.probabilities + 1e-5 for look in (first, *others)]).mean(0))
    return first._replace(probabilities=mean / mean.sum())
