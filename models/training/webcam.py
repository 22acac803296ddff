"""What a cheap camera does to a picture: exposure, blur, glow, noise, sharpening and JPEG."""

import math

import torch
import torch.nn.functional as F
from torch import Tensor

REACH = 5  # pixels on each side that a blur takes in


def blurred(images: Tensor, sigma: Tensor, down: int, across: int) -> Tensor:
    """A Gaussian blur along one direction, with a width for each picture."""
    height, width = images.shape[2:]
    taps = torch.arange(-REACH, REACH + 1, device=images.device)
    weights = torch.softmax(-0.5 * (taps / sigma[..., None]) ** 2, -1)  # (B, 1, 1, 1, taps)
    padded, total = F.pad(images, (REACH,) * 4, mode="replicate"), torch.zeros_like(images)
    for tap in range(-REACH, REACH + 1):
        top, left = REACH + tap * down, REACH + tap * across
        total.addcmul_(padded[..., top : top + height, left : left + width], weights[..., tap + REACH])
    return total


def softened(images: Tensor, factor: int) -> Tensor:
    return F.interpolate(F.avg_pool2d(images, factor), scale_factor=factor, mode="bilinear")


def grey(images: Tensor) -> Tensor:
    return images[:, :1] * 0.3 + images[:, 1:2] * 0.58 + images[:, 2:] * 0.12


def quantised(planes: Tensor, step: Tensor) -> Tensor:
    """Round each 8 by 8 block's cosine transform, the finer detail the more coarsely."""
    n = torch.arange(8.0, device=planes.device)
    basis = torch.cos((2 * n + 1) * n[:, None] * math.pi / 16) * torch.where(n == 0, 8**-0.5, 0.5)[:, None]
    basis, steps = torch.kron(basis, basis), (1 + (n + n[:, None]) * 0.5).flatten() * step[..., None]
    blocks = F.pixel_unshuffle(planes, 8).unflatten(1, (-1, 64)).permute(0, 1, 3, 4, 2)  # (B, C, h, w, 64)
    blocks = ((blocks @ basis.T / steps).round() * steps) @ basis
    return F.pixel_shuffle(blocks.permute(0, 1, 4, 2, 3).flatten(1, 2), 8)


def compressed(images: Tensor, step: Tensor) -> Tensor:
    luma = grey(images)
    chroma = quantised(F.avg_pool2d(images - luma, 2), step)
    return quantised(luma, step) + F.interpolate(chroma, scale_factor=2, mode="bilinear")


def photograph(light: Tensor, edge: Tensor) -> Tensor:
    """Linear light to sRGB in 0..1. `edge` is each picture's smallest die, which bounds the blur."""

    def rand(channels: int = 1) -> Tensor:
        return torch.rand(len(light), channels, 1, 1, device=light.device)

    def randn(channels: int = 1) -> Tensor:
        return torch.randn(len(light), channels, 1, 1, device=light.device)

    brightest = light.amax((1, 2, 3), keepdim=True).clamp(max=1.2)
    metered = light.mean((1, 2, 3), keepdim=True) * 0.6 + brightest * 0.35 + 1e-4
    exposure = torch.exp(randn() * 0.42 + randn(3) * 0.12) * torch.where(rand() < 0.1, 0.2, 1.0)
    light = (light * 0.55 / metered * exposure).clamp(max=4)

    # Out of focus, and more so along one direction when the camera shakes.
    sigma = 0.2 + rand() ** 2 * (edge.view(-1, 1, 1, 1) * 0.065).clamp(0, 3.5)
    for down, across in ((0, 1), (1, 0)):
        light = blurred(light, sigma * (0.6 + rand() * 0.6), down, across)
    light = blurred(light, 0.1 + sigma * rand() ** 3, 1, 1)
    light = torch.lerp(light, softened(light, 8), rand() ** 4 * 0.35) + rand() ** 4 * 0.08  # glow and haze

    # A phone rolls its highlights off, where a webcam clips them.
    light = torch.lerp(light, light * 1.5 / (1 + light), (rand() * 2 - 1).clamp(min=0))
    images = light.clamp(1e-5, 1) ** (0.45 * torch.exp(randn() * 0.2))
    images = torch.lerp(images, images * images * (3 - 2 * images), (rand() * 1.8 - 1).clamp(min=0))
    noise = torch.randn_like(images[:, :1]) + torch.randn_like(images) * 0.5
    blotches = F.interpolate(torch.randn_like(images[..., ::2, ::2]), scale_factor=2, mode="bilinear")
    images = images + noise * rand() ** 3 * 0.05 + blotches * rand() ** 5 * 0.05
    images = torch.lerp(grey(images), images, torch.where(rand() < 0.1, 0.0, 0.55 + rand() * 0.9))

    radius = 0.7 + rand() * 1.5
    detail = images - blurred(blurred(images, radius, 0, 1), radius, 1, 0)
    images = images + detail * (rand() * 3 - 1.5).clamp(min=-0.4)
    images = images + (images - softened(images, 16)) * (rand() * 2 - 1.5).clamp(min=0)  # local contrast
    return compressed(images.clamp(0, 1), 0.002 + rand() ** 3 * 0.09).clamp(0, 1)
