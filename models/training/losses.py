"""What each network is asked to learn from a batch of pictures."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from models.training.networks import CLASSES, CROP, CROP_EDGES, NOT_A_DIE, STRIDE, UNIT_EDGE

# The columns of a die's label. KIND is its class, 0 on clutter.
X, Y, EDGE, KIND, SEEN = range(5)
EMBLEM = CLASSES  # the kind of a face with a logo
READABLE = 0.75  # with less of its top in sight, a die counts neither for nor against the finder
DICE, DECOYS = 8, 3  # crops from each picture
SKIP = -1


def finder_loss(maps: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """CenterNet's focal loss, with the place and size. Also returns the cells where a find would be false."""
    cells = (torch.arange(maps.shape[2], device=maps.device) + 0.5) * STRIDE
    x, y, edge, kind, seen = (column[..., None, None] for column in labels.unbind(2))
    dx, dy, edge = x - cells, y - cells[:, None], edge.clamp(min=1)
    distance = torch.where((kind > 0) & (seen > 0), dx**2 + dy**2, 1e9)  # (B, solids, h, w)
    reach, owner = (distance / edge**2).min(1, keepdim=True)
    dx, dy, edge, seen = (t.expand_as(distance).gather(1, owner)[:, 0] for t in (dx, dy, edge, seen))
    reach, whole = reach[:, 0].sqrt(), seen > READABLE  # (B, h, w); reach is in die edges

    own_cell = (dx.abs() <= STRIDE / 2) & (dy.abs() <= STRIDE / 2) & (reach < 1)
    centre = (own_cell | (reach < 0.08)) & whole
    share = centre / (math.pi * (0.08 * edge / STRIDE) ** 2).clamp(min=1)  # large and small dice weigh alike
    background = ~centre * (1 - torch.exp(-0.5 * (reach / 0.17) ** 2)) ** 4 * (whole | (reach > 0.5))
    logit, p = maps[:, 0], maps[:, 0].sigmoid()
    heat = -(share * (1 - p) ** 2 * F.logsigmoid(logit) + background * p**2 * F.logsigmoid(-logit))

    near = ((reach < 0.3) | own_cell) * whole * (STRIDE / edge) ** 2
    wanted = torch.stack([dx / edge, dy / edge, (edge / UNIT_EDGE).log()], 1)
    error = (maps[:, 1:] - wanted).abs().sum(1)
    loss = heat.sum() / share.sum().clamp(min=1) + 1.5 * (error * near).sum() / near.sum().clamp(min=1e-3)
    return loss, reach > 0.55


def decoys(maps: Tensor, empty: Tensor) -> Tensor:
    """(B, DECOYS, 3): the place and size of the finder's worst false alarms."""
    cells = maps.shape[2]
    heat = torch.where(empty, maps[:, 0], -99.0) + torch.rand_like(maps[:, 0])
    worst = torch.where(F.max_pool2d(heat, 7, 1, 3) == heat, heat, -99.0).flatten(1).topk(DECOYS).indices
    edge = maps[:, 3].flatten(1).gather(1, worst).clamp(-1.3, 1.3).exp() * UNIT_EDGE
    return torch.stack([(worst % cells + 0.5) * STRIDE, (worst // cells + 0.5) * STRIDE, edge], 2)


def cut(images: Tensor, x: Tensor, y: Tensor, edge: Tensor, turn: Tensor) -> Tensor:
    """Crops about (B, n) places, sampled twice as finely and averaged, as OpenCV's area resize does."""
    line = torch.linspace(-0.5, 0.5, CROP * 2 + 1, device=images.device)[:-1] + 0.25 / CROP
    x, y, side, turn = (t[..., None, None] for t in (x, y, edge * CROP_EDGES, turn))
    u = x + side * (line * turn.cos() - line[:, None] * turn.sin())
    v = y + side * (line * turn.sin() + line[:, None] * turn.cos())
    grid = torch.stack([u, v], -1).flatten(1, 2) / images.shape[3] * 2 - 1
    crops = F.avg_pool2d(F.grid_sample(images, grid, padding_mode="border", align_corners=False), 2)
    return crops.unflatten(2, (-1, CROP)).transpose(1, 2).flatten(0, 1)


def training_crops(images: Tensor, labels: Tensor, false_alarms: Tensor) -> tuple[Tensor, Tensor]:
    """Crops of dice, off centre as the finder leaves them, and of its false alarms; and their kinds."""
    # Half-hidden dice keep their true face, which teaches the classifier to doubt them.
    usable = (labels[..., SEEN] > 0.5) * labels[..., SEEN] ** 2 + 1e-9
    order = torch.multinomial(usable, DICE, replacement=True)
    dice = labels.gather(1, order[..., None].expand(-1, -1, labels.shape[2]))
    kind = F.pad(torch.where(dice[..., SEEN] > 0.5, dice[..., KIND], SKIP), (0, DECOYS), value=NOT_A_DIE)
    x, y, edge = torch.cat([dice[..., :3], false_alarms], 1).unbind(2)
    x, y = (t + torch.randn_like(t).clamp(-2, 2) * 0.06 * edge for t in (x, y))
    edge = edge.clamp(min=4) * torch.exp(torch.randn_like(edge) * 0.13)
    crops = cut(images, x, y, edge, turn=torch.randn_like(edge) * 0.2)
    return crops.contiguous(memory_format=torch.channels_last), kind.long().flatten()


def classifier_loss(logits: Tensor, kind: Tensor) -> Tensor:
    """A logo is half a 1 and half a 6: a die, but never a sure one until a table teaches it."""
    return (
        sum(
            F.cross_entropy(
                logits, torch.where(kind == EMBLEM, face, kind), ignore_index=SKIP, label_smoothing=0.003
            )
            for face in (1, 6)
        )
        / 2
    )
