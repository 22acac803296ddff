"""Train the finder and the classifier together on fresh renders, then export both to ONNX."""

import argparse
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from tqdm import tqdm

from models.training import losses
from models.training.batches import batches, photographed
from models.training.export import export
from models.training.geometry import GPU
from models.training.networks import Classifier, Finder
from models.training.textures import texture_bank

DEVICE = "cuda" if GPU else "cpu"
BFLOAT16 = GPU or bool(torch.cpu.get_capabilities().get("avx512_bf16"))  # other CPUs do it too slowly
WARM_UP = 100  # steps
COOLING = 0.7  # the rate falls to zero over this last share of the time
CHECKPOINT_SECONDS = 30


class Learner:
    """Both networks and their optimisers: Muon for the hidden layers' matrices, AdamW for the rest."""

    def __init__(self, fine_tune: str | None = None) -> None:
        self.finder = Finder()
        self.classifier = Classifier()
        self.both = nn.ModuleList([self.finder, self.classifier]).to(
            DEVICE, memory_format=torch.channels_last
        )
        self._finder_alone = fine_tune == "finder"
        if fine_tune:  # a small batch's statistics would only disturb those that were learned
            self.both.eval()
            self.finder.requires_grad_(fine_tune == "finder")
            self.classifier.requires_grad_(fine_tune == "classifier")
        # Muon works in bfloat16. It skips the narrow first and last layers.
        named = {n: p for n, p in self.both.named_parameters() if p.requires_grad}
        hidden = {n: p for n, p in named.items() if BFLOAT16 and p.dim() > 1 and min(p.shape[:2]) > 16}
        self._matrices = [(p, _as_matrix(p.detach())) for p in hidden.values()]
        rest = [p for n, p in named.items() if n not in hidden]
        self._optimisers = [torch.optim.AdamW(rest, weight_decay=0.01, fused=True)]
        if matrices := [matrix for _, matrix in self._matrices]:
            self._optimisers.append(
                torch.optim.Muon(matrices, weight_decay=0.05, adjust_lr_fn="match_rms_adamw")
            )
        self._photograph = _compiled(photographed)
        self._find = _compiled(self._finding)
        self._classify = _compiled(self._classifying)

    def _finding(self, images: Tensor, labels: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        with torch.autocast(DEVICE, torch.bfloat16, enabled=BFLOAT16):
            maps = self.finder(images.contiguous(memory_format=torch.channels_last)).float()
        loss, empty = losses.finder_loss(maps, labels)
        return loss, maps.detach(), empty

    def _classifying(self, crops: Tensor, kind: Tensor, slant: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        if not GPU:  # which is quickest with batches of one shape
            crops, kind, slant = (t[kind != losses.SKIP] for t in (crops, kind, slant))
        with torch.autocast(DEVICE, torch.bfloat16, enabled=BFLOAT16):
            logits, guess = self.classifier(crops.contiguous(memory_format=torch.channels_last))
        right = (logits.argmax(1) == kind).sum() / (kind != losses.SKIP).sum()
        return (
            losses.classifier_loss(logits.float(), kind),
            losses.slant_loss(guess.float(), slant, kind),
            right,
        )

    def step(self, light: Tensor, labels: Tensor, rate: float) -> Tensor:
        """Learn from one batch. Returns the three losses and the share of crops read right."""
        images = self._photograph(light, labels)
        finding, maps, empty = self._find(images, labels)
        if self._finder_alone:
            reading, slanting, right = torch.zeros(3, device=DEVICE)
        else:
            crops = losses.training_crops(images, labels, losses.decoys(maps, empty))
            reading, slanting, right = self._classify(*crops)
        self.both.zero_grad()
        (finding + reading + slanting / 10).backward()
        for network in self.both:
            nn.utils.clip_grad_norm_(network.parameters(), 2.0)
        for weights, matrix in self._matrices:
            matrix.grad = _as_matrix(weights.grad)
        for optimiser in self._optimisers:
            for group in optimiser.param_groups:
                group["lr"] = rate
            optimiser.step()
        return torch.stack([finding, reading, slanting, right]).detach()


def _as_matrix(weights: Tensor) -> Tensor:
    """Muon takes only matrices. With channels last, this shares a convolution's memory."""
    return weights.movedim(1, -1).flatten(1)


def _compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    return torch.compile(function, dynamic=False) if GPU else function


def _save(learner: Learner, folder: Path) -> None:
    torch.save(learner.both.state_dict(), folder / "weights.tmp")
    (folder / "weights.tmp").replace(folder / "weights.pt")


def train(learner: Learner, textures: Tensor, options: argparse.Namespace) -> None:
    supply = batches(textures, options.batch, options.side, options.seed)
    running = learner.step(*next(supply), rate=0)  # compiling is not training
    seconds = options.minutes * 60
    start = time.monotonic()
    saved = start
    with tqdm(total=100, bar_format="{l_bar}{bar}| {elapsed}<{remaining}{postfix}") as bar:
        for step, (light, labels) in enumerate(supply, 1):
            done = min(1, (time.monotonic() - start) / seconds)
            rate = options.rate * min(step / WARM_UP, 1, (1 - done) / COOLING)
            running = running.lerp(learner.step(light, labels, rate), max(0.02, 1 / step))
            if int(done * 100) > bar.n:
                figures = dict(zip(("find", "read", "slant", "right"), running.tolist(), strict=True))
                bar.set_postfix(pictures=step * len(light), **figures, refresh=False)
                bar.update(int(done * 100) - bar.n)
            if done == 1 or time.monotonic() - saved > CHECKPOINT_SECONDS:
                if not running.isfinite().all():
                    raise SystemExit("Training has diverged: resume from the checkpoint with a lower --rate.")
                _save(learner, options.out)
                saved = time.monotonic()
            if done == 1:
                return


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("out", type=Path, help="folder for the checkpoint, weights.pt, and the ONNX files")
    parser.add_argument("--minutes", type=float, default=15 if GPU else 600, help="to train; 0 only exports")
    parser.add_argument("--batch", type=int, default=144 if GPU else 18, help="pictures in a step")
    parser.add_argument("--side", type=int, default=256, help="of a picture in pixels, a multiple of 32")
    parser.add_argument("--rate", type=float, default=3e-3 if GPU else 1e-3, help="highest learning rate")
    parser.add_argument("--textures", type=int, default=2400, help="floors and emblem sheets to make")
    parser.add_argument("--seed", type=int, default=0, help="use a new one when resuming")
    parser.add_argument("--resume", type=Path, nargs="+", help="checkpoints whose mean to start from")
    parser.add_argument("--fine-tune", choices=["finder", "classifier"], help="train only this, gently")
    options = parser.parse_args(arguments)
    options.out.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    learner = Learner(options.fine_tune)
    if options.resume:
        states = [torch.load(path, map_location=DEVICE) for path in options.resume]
        learner.both.load_state_dict({key: sum(s[key] for s in states) / len(states) for key in states[0]})
    textures = torch.from_numpy(texture_bank(options.textures, options.seed)).to(DEVICE)
    if options.minutes:
        train(learner, textures, options)
    _save(learner, options.out)
    export(learner.finder, learner.classifier, textures, options.out)


if __name__ == "__main__":
    main()
