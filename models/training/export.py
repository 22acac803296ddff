"""Write the trained networks as the ONNX files that the reader loads, with 8-bit convolutions for speed."""

import copy
import tempfile
import warnings
from pathlib import Path

import onnx
import torch
from onnxruntime import quantization
from torch import Tensor, nn

from models.training import losses
from models.training.batches import labelled, photographed
from models.training.networks import Classifier, Finder
from models.training.scenes import random_scenes

OPSET = 17  # old enough for every ONNX Runtime that the package allows
EXAMPLES, SIDE = 48, 192  # pictures from which each layer's range of values is taken


def export(finder: Finder, classifier: Classifier, textures: Tensor, folder: Path) -> None:
    views, scenes = random_scenes(0, EXAMPLES, SIDE, len(textures))
    light, labels = labelled(views, scenes, textures, SIDE)
    images = photographed(light, labels)
    with torch.no_grad():
        maps = finder.eval()(images)
    alarms = losses.decoys(maps, losses.finder_loss(maps, labels)[1])
    crops, kinds, _ = losses.training_crops(images, labels, alarms)
    # With three channels and so many pixels, the finder's first layer is quicker in floats.
    _write(finder, folder / "finder.onnx", images, ["maps"], {2: "height", 3: "width"}, floats=1)
    crops = crops[kinds != losses.SKIP]
    _write(classifier, folder / "classifier.onnx", crops, ["logits", "slants"], {0: "crops"}, floats=0)


class _Examples(quantization.CalibrationDataReader):
    def __init__(self, examples: Tensor) -> None:
        self._feeds = ({"rgb": example[None].cpu().contiguous().numpy()} for example in examples)

    def get_next(self) -> object:
        return next(self._feeds, None)


def _write(
    network: nn.Module, path: Path, examples: Tensor, outputs: list[str], axes: dict[int, str], floats: int
) -> None:
    """The first `floats` convolutions, and whatever comes before them, are left as they are."""
    network = copy.deepcopy(network).cpu().eval().to(memory_format=torch.contiguous_format)
    free = {"rgb": axes} | {output: {axis: f"{output}{axis}" for axis in axes} for output in outputs}
    with tempfile.TemporaryDirectory() as scratch:
        exact = Path(scratch, path.name)
        # The newer exporter would add a dependency, onnxscript.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            torch.onnx.export(
                network, (examples[:1].cpu(),), exact, dynamo=False, opset_version=OPSET,
                input_names=["rgb"], output_names=outputs, dynamic_axes=free,
            )  # fmt: skip
        quantization.quant_pre_process(exact, exact, skip_symbolic_shape=True)
        nodes = onnx.load(exact).graph.node
        first = [n for n, node in enumerate(nodes) if node.op_type == "Conv"][floats]
        quantization.quantize_static(
            exact, path, _Examples(examples), per_channel=True, activation_type=quantization.QuantType.QUInt8,
            reduce_range=True,  # full-range weights overflow on processors without VNNI
            op_types_to_quantize=["Conv", "Relu", "Add", "Resize"],
            nodes_to_exclude=[node.name for node in nodes[:first]],
        )  # fmt: skip
