"""The finder and the classifier. Both take RGB in 0..1, and are sized for one CPU core."""

import torch.nn.functional as F
from torch import Tensor, nn

STRIDE, UNIT_EDGE = 4, 32  # the finder gives a cell every STRIDE pixels, and log(edge / UNIT_EDGE)
CROP, CROP_EDGES = 64, 2.0  # the classifier sees this many pixels across this many die edges
NOT_A_DIE, CLASSES = 0, 7  # the other classes are the faces 1 to 6


def conv(inputs: int, outputs: int, stride: int = 1, kernel: int = 3) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU())


class Block(nn.Sequential):
    def __init__(self, width: int) -> None:
        super().__init__(conv(width, width), conv(width, width)[:2])

    def forward(self, x: Tensor) -> Tensor:
        return F.relu(x + super().forward(x))


class Finder(nn.Module):
    """(B, 3, H, W) to (B, 4, H/4, W/4): a top face's centre logit, dx, dy and log edge."""

    def __init__(self) -> None:
        super().__init__()
        self.down8 = nn.Sequential(conv(3, 16, 2), conv(16, 32, 2), conv(32, 32), conv(32, 48, 2), Block(48))
        self.down16 = nn.Sequential(conv(48, 96, 2), Block(96))
        self.down32 = nn.Sequential(conv(96, 128, 2), Block(128), conv(128, 96, kernel=1))
        self.up16 = conv(96, 48)
        self.head = nn.Sequential(Block(48), nn.Conv2d(48, 4 * 4, 1), nn.PixelShuffle(2))
        self.head[1].bias.data[:4] = -4  # few cells hold a die

    def forward(self, x: Tensor) -> Tensor:
        fine = self.down8(x - 0.5)
        middle = self.down16(fine)
        middle = self.up16(middle + F.interpolate(self.down32(middle), scale_factor=2.0))
        return self.head(fine + F.interpolate(middle, scale_factor=2.0))


class Classifier(nn.Module):
    """Crops (N, 3, CROP, CROP), each centred on a top face, to logits (N, CLASSES) and slants (N, 3).

    A slant is the face's normal as the camera sees it, across and down, then the log of its likely error.
    """

    def __init__(self) -> None:
        super().__init__()
        self.early = nn.Sequential(conv(3, 32, 2, 5), Block(32), conv(32, 64, 2), Block(64))  # to 16 x 16
        self.face = nn.Sequential(
            conv(64, 96, 2), Block(96),  # 8 x 8
            conv(96, 128, 2),  # 4 x 4
            nn.Flatten(), nn.Linear(128 * 16, 128), nn.ReLU(), nn.Linear(128, CLASSES),
        )  # fmt: skip
        self.slant = nn.Sequential(
            conv(64, 48, 2), conv(48, 48),  # 8 x 8
            conv(48, 64, 2),  # 4 x 4
            nn.Flatten(), nn.Linear(64 * 16, 96), nn.ReLU(), nn.Linear(96, 3),
        )  # fmt: skip

    def forward(self, x: Tensor) -> tuple[Tensor, Tensor]:
        x = x - x.mean((2, 3), keepdim=True)
        x = self.early(x / (x.square().mean((1, 2, 3), keepdim=True).sqrt() + 0.02))
        return self.face(x), self.slant(x.detach())  # the slant must not cost the faces anything
