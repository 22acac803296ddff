"""The fitted weights, which `python -m simulator.fit` writes to `weights.json`."""

import json
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from companion.vision.tracker.association import Floats
from companion.vision.tracker.features import LyingFeatures, MoveFeatures, ThrowFeatures

FITTED = Path(__file__).with_name("weights.json")


@dataclass(frozen=True)
class Weights:
    """For each model, the log odds that one unit of each feature adds, in the order of its features."""

    throw: Floats
    move: Floats
    lying: Floats

    @classmethod
    def load(cls, path: Path = FITTED) -> "Weights":
        named = json.loads(path.read_text(encoding="utf-8"))
        return cls(
            throw=np.array([named["throw"][name] for name in ThrowFeatures._fields], float),
            move=np.array([named["move"][name] for name in MoveFeatures._fields], float),
            lying=np.array([named["lying"][name] for name in LyingFeatures._fields], float),
        )

    def save(self, path: Path = FITTED) -> None:
        named = {
            "throw": dict(zip(ThrowFeatures._fields, self.throw.round(1).tolist(), strict=True)),
            "move": dict(zip(MoveFeatures._fields, self.move.round(1).tolist(), strict=True)),
            "lying": dict(zip(LyingFeatures._fields, self.lying.round(1).tolist(), strict=True)),
        }
        path.write_text(json.dumps(named, indent=2) + "\n", encoding="utf-8")
