"""The two networks, and the pictures that they are given. `models/README.md` describes them."""

import functools
import math
import os
from collections.abc import Sequence
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from companion._assets import asset_folder

Picture = NDArray[np.uint8]  # (height, width, 3), BGR
Floats = NDArray[np.float32]

CROP, CROP_EDGES = 64, 2.0  # the classifier sees this many pixels across this many die edges
_STRIDE, _MULTIPLE, _UNIT_EDGE = 4, 32, 32
_CANDIDATE = 0.12  # the least score that is worth showing to the classifier


class Spot(NamedTuple):
    """Where the finder thinks that a top face is, in the picture's own pixels."""

    score: float
    x: float
    y: float
    edge: float


@functools.cache
def _session(name: str) -> Any:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # read when onnxruntime is imported
    import onnxruntime  # type: ignore[import-untyped]

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    path = asset_folder("models") / f"{name}.onnx"
    return onnxruntime.InferenceSession(path.read_bytes(), options, providers=["CPUExecutionProvider"])


def _tensor(images: Sequence[Any]) -> Floats:
    return np.ascontiguousarray(np.stack(images)[..., ::-1].transpose(0, 3, 1, 2), np.float32) / np.float32(255)


def find(image: Picture, scale: float) -> list[Spot]:
    height, width = (max(1, round(side * scale)) for side in image.shape[:2])
    small = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)
    small = cv2.copyMakeBorder(small, 0, -height % _MULTIPLE, 0, -width % _MULTIPLE, cv2.BORDER_REPLICATE)
    logit, dx, dy, log_edge = _session("finder").run(None, {"rgb": _tensor([small])})[0][0]
    heat = 1 / (1 + np.exp(-logit))
    spots = []
    for row, column in np.argwhere((heat == cv2.dilate(heat, np.ones((3, 3)))) & (heat > _CANDIDATE)):
        edge = _UNIT_EDGE * math.exp(log_edge[row, column])
        x = (column + 0.5) * _STRIDE + dx[row, column] * edge
        y = (row + 0.5) * _STRIDE + dy[row, column] * edge
        spots.append(Spot(float(heat[row, column]), float(x / scale), float(y / scale), edge / scale))
    return spots


def cut_out(image: Picture, spot: Spot) -> Picture:
    side = max(8, round(spot.edge * CROP_EDGES))
    patch = cv2.getRectSubPix(image, (side, side), (spot.x - 0.5, spot.y - 0.5))
    method = cv2.INTER_AREA if side > CROP else cv2.INTER_LINEAR
    return np.asarray(cv2.resize(patch, (CROP, CROP), interpolation=method), np.uint8)


def classify(crops: Sequence[Picture]) -> Floats:
    """For each crop, the odds of "not a die" and of 1 to 6."""
    logits = _session("classifier").run(None, {"rgb": _tensor(crops)})[0]
    odds = np.exp(logits - logits.max(1, keepdims=True))
    return np.asarray(odds / odds.sum(1, keepdims=True), np.float32)
