"""These run only where the `training` dependency group is installed."""

import copy
from pathlib import Path

import numpy as np
import pytest

for library in ("numba", "onnx", "skimage", "torch", "tqdm"):
    pytest.importorskip(library, reason="training's libraries come with `uv run --group training pytest`")

import torch  # noqa: E402

from companion.vision.reader import networks as shipped  # noqa: E402
from models.training import layout as L  # noqa: E402
from models.training import losses, networks  # noqa: E402
from models.training.batches import labelled, mirrored  # noqa: E402
from models.training.scenes import random_scenes  # noqa: E402
from models.training.textures import texture_bank  # noqa: E402
from models.training.train import DEVICE, Learner, main  # noqa: E402

SIZE = 256
SHIPPED = Path(networks.__file__).with_name("weights.pt")


@pytest.fixture(scope="module")
def batch():
    textures = torch.from_numpy(texture_bank(32)).to(DEVICE)
    return labelled(*random_scenes(1, 16, SIZE, len(textures)), textures, SIZE)


def as_picture(rgb):
    return np.ascontiguousarray((rgb * 255).round().byte().flip(0).permute(1, 2, 0).cpu().numpy())


def test_scenes_repeat_with_their_seed_and_hold_real_dice():
    views, scenes = random_scenes(5, 200, SIZE, 32)
    assert np.array_equal(scenes, random_scenes(5, 200, SIZE, 32)[1])
    assert views[:, L.COUNT].max() <= L.MAX_SOLIDS
    faces = scenes[scenes[..., L.TOP] > 0][:, [L.TOP, L.FRONT, L.SIDE]]
    assert (np.sort(np.hstack([faces, 7 - faces])) == np.arange(1, 7)).all()


@pytest.mark.parametrize("mirror", [False, True])
def test_labels_name_what_the_shipped_classifier_sees(batch, mirror):
    light, labels = mirrored(*batch) if mirror else batch
    agreed, slant_errors = [], []
    for picture, dice in zip(light.clamp(0, 1) ** 0.45, labels, strict=True):
        for x, y, edge, kind, seen, across, down in dice.tolist():
            if seen == 1 and edge > 16 and kind != losses.EMBLEM:
                crop = shipped.cut_out(as_picture(picture), shipped.Spot(1, x, y, edge))
                (look,) = shipped.classify([crop])
                # Only the faces are compared, since it calls the unreadable ones no die.
                agreed.append(look.probabilities[1:].argmax() + 1 == kind)
                slant_errors.append(abs(look.slant - complex(across, down)))
    assert len(agreed) >= 8
    assert np.mean(agreed) >= 0.8
    assert np.median(slant_errors) < 0.15


def test_training_and_the_reader_cut_the_same_crop(batch):
    picture = torch.nn.functional.avg_pool2d(batch[0][:1].clamp(0, 1), 3, 1, 1)
    x, y, edge, turn = (torch.tensor([[n]], device=DEVICE) for n in (120.0, 100.0, 48.0, 0.0))
    ours = shipped.cut_out(as_picture(picture[0]), shipped.Spot(1, 120, 100, 48))
    assert np.abs(as_picture(losses.cut(picture, x, y, edge, turn)[0]).astype(int) - ours).max() <= 8


def test_a_few_steps_lower_the_loss(batch):
    torch.manual_seed(0)
    learner, (light, labels) = Learner(), batch
    history = [learner.step(light[:2], labels[:2], 2e-3)[:2].sum().item() for _ in range(12)]
    assert np.mean(history[-3:]) < 0.9 * history[0]


def test_the_command_exports_networks_that_match_their_checkpoint(tmp_path, batch):
    main([str(tmp_path), "--minutes", "0.03", "--batch", "3", "--textures", "16"])
    import onnxruntime

    learner = Learner()
    learner.both.load_state_dict(torch.load(tmp_path / "weights.pt"))
    learner.both.cpu().eval()
    picture = batch[0][:5].clamp(0, 1).cpu() ** 0.45
    crops = picture[..., : networks.CROP, : networks.CROP]
    for name, rgb, wanted in (
        ("finder", picture[:1, :, :96], [learner.finder(picture[:1, :, :96])]),
        ("classifier", crops, learner.classifier(crops)),
    ):
        session = onnxruntime.InferenceSession(tmp_path / f"{name}.onnx")
        for exported, exact in zip(session.run(None, {"rgb": rgb.contiguous().numpy()}), wanted, strict=True):
            assert (torch.from_numpy(exported) - exact).std() < 0.1 * exact.std()  # 8 bits lose a little


@pytest.mark.parametrize(("network", "number"), [("finder", "0"), ("classifier", "1")])
def test_fine_tuning_changes_one_network_alone(batch, network, number):
    learner, (light, labels) = Learner(fine_tune=network), batch
    learner.both.load_state_dict(torch.load(SHIPPED, map_location=DEVICE))
    before = copy.deepcopy(learner.both.state_dict())
    learner.step(light[:4], labels[:4], 1e-3)
    changed = {key[0] for key, value in learner.both.state_dict().items() if not value.equal(before[key])}
    assert changed == {number}


def test_the_best_answer_to_a_logo_is_doubt_between_one_and_six():
    logits = torch.zeros(1, networks.CLASSES, requires_grad=True)
    optimiser = torch.optim.SGD([logits], lr=2)
    for _ in range(200):
        optimiser.zero_grad()
        losses.classifier_loss(logits, torch.tensor([losses.EMBLEM])).backward()
        optimiser.step()
    assert logits.softmax(1)[0].tolist() == pytest.approx([0, 0.5, 0, 0, 0, 0, 0.5], abs=0.02)
