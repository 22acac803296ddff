"""An endless supply of freshly rendered, labelled pictures."""

import itertools
from collections import deque
from collections.abc import Iterator

import torch
from torch import Tensor

from models.training import layout as L
from models.training.layout import Array
from models.training.losses import EDGE, EMBLEM, SEEN, SLANT_X, X
from models.training.scenes import random_scenes
from models.training.tracer import render
from models.training.webcam import photograph

USES = 6  # rendering costs more than learning, so a render is photographed in this many batches
SMALLEST_PIP = 1.9  # pixels across; a die with smaller ones counts as half hidden
GAP = 20  # batches between two uses, once there have been enough; all are held in memory


def labelled(views: Array, scenes: Array, textures: Tensor, side: int) -> tuple[Tensor, Tensor]:
    """Light (B, 3, side, side), and labels (B, solids, 7) with the columns that `losses` names."""
    columns = scenes[..., [L.EMBLEM_FACES, L.PIP_RADIUS]]
    emblem_faces, pip = torch.from_numpy(columns).float().to(textures.device).unbind(2)
    light, labels = render(views, scenes, textures, side)
    x, y, edge, value, seen, *slant = labels.unbind(2)
    # Asked to read what nobody could, the networks learn to take any blob for a die.
    seen = torch.where(2 * pip * edge < SMALLEST_PIP, seen.clamp(max=0.4), seen)
    kind = torch.where((emblem_faces.long() >> value.long()) & 1 == 1, EMBLEM, value)
    return light, torch.stack([x, y, edge, kind, seen, *slant], 2)


def photographed(light: Tensor, labels: Tensor) -> Tensor:
    return photograph(light, torch.where(labels[..., SEEN] > 0, labels[..., EDGE], 60).amin(1)).nan_to_num()


def mirrored(light: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    labels = labels.clone()
    labels[..., X], labels[..., SLANT_X] = light.shape[3] - labels[..., X], -labels[..., SLANT_X]
    return light.flip(3), labels


def batches(textures: Tensor, size: int, side: int, seed: int) -> Iterator[tuple[Tensor, Tensor]]:
    """Batches of about `size`: part new, part mirrored from earlier ones."""
    recent: deque[tuple[Tensor, Tensor]] = deque(maxlen=GAP * (USES - 1) + 1)
    for step in itertools.count():
        views, scenes = random_scenes(seed * 10**6 + step, max(1, size // USES), side, len(textures))
        recent.appendleft(labelled(views, scenes, textures, side))
        parts = [recent[use * (len(recent) - 1) // (USES - 1)] for use in range(USES)]
        light, labels = zip(
            *(mirrored(*part) if use % 2 else part for use, part in enumerate(parts)), strict=True
        )
        yield torch.cat(light), torch.cat(labels)
