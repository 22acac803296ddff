"""The finder and the classifier. Both take RGB in 0..1, and are sized for one CPU core."""

import torch
import torch.nn.functional as F
from torch import Tensor, nn

STRIDE, UNIT_EDGE = 4, 32  # the finder gives a cell every STRIDE pixels, and log(edge / UNIT_EDGE)
CROP, CROP_EDGES = 56, 1.75  # the classifier sees this many pixels across this many die edges
NOT_A_DIE, EMBLEM, CLASSES = 0, 7, 8  # between them, the faces 1 to 6


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU())


class Block(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.body = nn.Sequential(conv(width, width), conv(width, width)[:2])

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x + self.body(x))


class Finder(nn.Module):
    """(B, 3, H, W) to (B, 5, H/4, W/4): a top face's centre logit, dx, dy, log edge, and cocked logit."""

    def __init__(self) -> None:
        super().__init__()
        self.down8 = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), conv(32, 48, 2), conv(48, 48))
        self.down16 = nn.Sequential(conv(48, 64, 2), Block(64))
        self.down32 = nn.Sequential(conv(64, 96, 2), Block(96), conv(96, 96), conv(96, 64, kernel=1))
        self.up16 = conv(64, 48)
        self.head = nn.Sequential(conv(48, 48), nn.Conv2d(48, 5 * 4, 1), nn.PixelShuffle(2))
        self.head[1].bias.data[:4] = -4  # few cells hold a die

    def forward(self, x: Tensor) -> Tensor:
        fine = self.down8(x - 0.5)
        middle = self.down16(fine)
        middle = self.up16(middle + F.interpolate(self.down32(middle), scale_factor=2.0))
        return self.head(fine + F.interpolate(middle, scale_factor=2.0))


class Classifier(nn.Module):
    """Crops (N, 3, CROP, CROP) to class logits, and a better (dx, dy, log edge)."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            conv(3, 32, 2, 5), conv(32, 32),  # 28 x 28
            conv(32, 64, 2), Block(64),  # 14 x 14
            conv(64, 96, 2), Block(96),  # 7 x 7
            conv(96, 128, 2), Block(128), conv(128, 64, kernel=1),  # 4 x 4
            nn.Flatten(), nn.Linear(64 * 16, 192, bias=False), nn.BatchNorm1d(192), nn.ReLU(),
        )  # fmt: skip
        self.head = nn.Linear(192, CLASSES + 3)

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        x = x - x.mean((1, 2, 3), keepdim=True)
        x = x / (x.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.02)
        out = self.head(self.body(x)).float()
        return out[:, :CLASSES], out[:, CLASSES:] * 0.1
