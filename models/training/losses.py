"""What each network is asked to learn from a batch of pictures."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor

from models.training.networks import CLASSES, CROP, CROP_EDGES, NOT_A_DIE, STRIDE, UNIT_EDGE

# The columns of a die's label. KIND is its class, 0 on clutter.
X, Y, EDGE, KIND, SEEN, SLANT_X, SLANT_Y = range(7)
EMBLEM = CLASSES  # the kind of a face with a logo
READABLE = 0.75  # with less of its top in sight, a die counts neither for nor against the finder
DICE, DECOYS = 5, 2  # crops from each picture, at most
TEMPTING = -1.5  # of the false alarms with a lower logit, few are worth the classifier's time
DECOY_WEIGHT, BLOB_WEIGHT = 1.5, 0.2
SMOOTHING = 0.003
SKIP = -1


def finder_loss(maps: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """CenterNet's focal loss, with the place and size. Also returns the cells where a find would be false."""
    cells = (torch.arange(maps.shape[2], device=maps.device) + 0.5) * STRIDE
    x, y, edge, kind, seen = (column[..., None, None] for column in labels[..., :SLANT_X].unbind(2))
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
    """(B, DECOYS, 4): the place, size and logit of the finder's worst false alarms."""
    cells = maps.shape[2]
    heat = torch.where(empty, maps[:, 0], -99.0) + torch.rand_like(maps[:, 0])
    worst = torch.where(F.max_pool2d(heat, 7, 1, 3) == heat, heat, -99.0).flatten(1).topk(DECOYS).indices
    edge = maps[:, 3].flatten(1).gather(1, worst).clamp(-1.3, 1.3).exp() * UNIT_EDGE
    x, y = (worst % cells + 0.5) * STRIDE, (worst // cells + 0.5) * STRIDE
    return torch.stack([x, y, edge, heat.flatten(1).gather(1, worst)], 2)


def cut(images: Tensor, x: Tensor, y: Tensor, edge: Tensor, turn: Tensor) -> Tensor:
    """Crops about (B, n) places, sampled twice as finely and averaged, as OpenCV's area resize does."""
    line = torch.linspace(-0.5, 0.5, CROP * 2 + 1, device=images.device)[:-1] + 0.25 / CROP
    x, y, side, turn = (t[..., None, None] for t in (x, y, edge * CROP_EDGES, turn))
    u = x + side * (line * turn.cos() - line[:, None] * turn.sin())
    v = y + side * (line * turn.sin() + line[:, None] * turn.cos())
    grid = torch.stack([u, v], -1).flatten(1, 2) / images.shape[3] * 2 - 1
    crops = F.avg_pool2d(F.grid_sample(images, grid, padding_mode="border", align_corners=False), 2)
    return crops.unflatten(2, (-1, CROP)).transpose(1, 2).flatten(0, 1)


def training_crops(images: Tensor, labels: Tensor, false_alarms: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """Crops of dice, off centre as the finder leaves them, and of its false alarms; kinds; slants."""
    # Half-hidden dice keep their true face, which teaches the classifier to doubt them.
    usable = (labels[..., SEEN] > 0.5) * labels[..., SEEN] ** 2 + 1e-9
    order = torch.multinomial(usable, DICE)
    dice = labels.gather(1, order[..., None].expand(-1, -1, labels.shape[2]))
    alarm = false_alarms[..., 3]
    tempting = (alarm > TEMPTING) | ((torch.rand_like(alarm) < 0.15) & (alarm > -99))
    kinds = torch.where(dice[..., SEEN] > 0.5, dice[..., KIND], SKIP), torch.where(tempting, NOT_A_DIE, SKIP)
    x, y, edge = torch.cat([dice[..., :3], false_alarms[..., :3]], 1).unbind(2)
    across, down = F.pad(dice[..., SLANT_X:], (0, 0, 0, DECOYS)).unbind(2)
    inward = (torch.rand_like(edge) * 0.8 - 0.4).clamp(min=0) * edge  # it errs towards the middle of the die
    x, y = x - across * inward, y - down * inward
    x, y = (t + torch.randn_like(t).clamp(-2, 2) * 0.06 * edge for t in (x, y))
    edge = edge.clamp(min=4) * torch.exp(torch.randn_like(edge) * 0.13)
    turn = torch.randn_like(edge) * 0.2
    slant = torch.stack([across * turn.cos() + down * turn.sin(), down * turn.cos() - across * turn.sin()], 2)
    return cut(images, x, y, edge, turn), torch.cat(kinds, 1).long().flatten(), slant.flatten(0, 1)


def classifier_loss(logits: Tensor, kind: Tensor) -> Tensor:
    """Which face it is, and whether it is a die. A logo is half a 1 and half a 6, so it is never sure."""
    faces = logits[:, 1:].log_softmax(1)
    wanted = F.one_hot(kind.clamp(min=0), EMBLEM + 1).float()
    wanted = wanted[:, 1:EMBLEM] + wanted[:, EMBLEM:] * logits.new_tensor([0.5, 0, 0, 0, 0, 0.5])
    face = -(wanted * faces).sum(1) - SMOOTHING * (kind > NOT_A_DIE) * faces.mean(1)
    # A die teaches what dice look like only as far as it can be read. Else any blob passes for one.
    readable = (wanted * faces.detach().exp()).sum(1) ** 2
    lead = logits[:, 1:].logsumexp(1) - logits[:, NOT_A_DIE]
    die = readable * F.softplus(-lead) + (kind == NOT_A_DIE) * DECOY_WEIGHT * F.softplus(lead)
    # Nor is the face of a blob ever asked for, and guessing at it would drown the rest in noise.
    face = face * lead.detach().sigmoid().clamp(min=BLOB_WEIGHT)
    return (face + die).sum() / (kind != SKIP).sum().clamp(min=1)


def slant_loss(guess: Tensor, slant: Tensor, kind: Tensor) -> Tensor:
    """The guess comes with the log of its own likely error, so that a blurred die is not called cocked."""
    error, log_spread = ((guess[:, :2] - slant).square().sum(1) + 1e-5).sqrt(), guess[:, 2]
    loss = (error / log_spread.exp() + log_spread) * (kind > NOT_A_DIE)
    return loss.sum() / (kind > NOT_A_DIE).sum().clamp(min=1)
