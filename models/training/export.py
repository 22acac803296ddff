"""Write the trained networks as the ONNX files that the reader loads."""

import copy
import warnings
from pathlib import Path

import torch
from torch import nn

from models.training.networks import CROP

OPSET = 17  # old enough for every ONNX Runtime that the package allows


def export(finder: nn.Module, classifier: nn.Module, folder: Path) -> None:
    _write(finder, folder / "finder.onnx", 256, "maps", {2: "height", 3: "width"})
    _write(classifier, folder / "classifier.onnx", CROP, "logits", {0: "crops"})


def _write(network: nn.Module, path: Path, side: int, output: str, axes: dict[int, str]) -> None:
    network = copy.deepcopy(network).cpu().eval().to(memory_format=torch.contiguous_format)
    free = {"rgb": axes, output: {axis: f"{output}{axis}" for axis in axes}}
    # The newer exporter would add a dependency, onnxscript.
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        torch.onnx.export(
            network, (torch.zeros(1, 3, side, side),), path, dynamo=False, opset_version=OPSET,
            input_names=["rgb"], output_names=[output], dynamic_axes=free,
        )  # fmt: skip
