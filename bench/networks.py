"""The benchmark's networks, with random weights, and their times in native PyTorch and Captum.

Usage: networks.py export FOLDER | networks.py time
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from timing import fastest
from torch import Tensor, nn
from torchvision.models import resnet18

STEPS = 32


def normed(inputs: int, outputs: int, kernel: int, stride: int = 1) -> nn.Module:
    conv = nn.Conv1d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(conv, nn.BatchNorm1d(outputs))


class Block(nn.Module):
    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        stride = 1 if inputs == outputs else 2
        self.body = nn.Sequential(normed(inputs, outputs, 7, stride), nn.ReLU(), normed(outputs, outputs, 7))
        self.skip = nn.Identity() if stride == 1 else normed(inputs, outputs, 1, stride)
        self.relu = nn.ReLU()

    def forward(self, x: Tensor) -> Tensor:
        return self.relu(self.body(x) + self.skip(x))


def ecg_resnet(*widths: int) -> tuple[nn.Module, nn.Module]:
    """The network, and its last feature map's layer."""
    doubled = [width for width in widths for _ in range(2)]
    blocks = nn.Sequential(*map(Block, [widths[0], *doubled], doubled))
    stem = [normed(12, widths[0], 15, 2), nn.ReLU(), nn.MaxPool1d(3, 2, 1)]
    head = [nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(widths[-1], 5)]
    return nn.Sequential(*stem, blocks, *head), blocks


def image_resnet() -> tuple[nn.Module, nn.Module]:
    network = resnet18()
    return network, network.layer4


NETWORKS: dict[str, tuple[Callable[[], tuple[nn.Module, nn.Module]], tuple[int, ...]]] = {
    "ecg-small": (lambda: ecg_resnet(64, 96, 128), (12, 1000)),
    "ecg-large": (lambda: ecg_resnet(64, 128, 256, 512), (12, 5000)),
    "resnet-18": (image_resnet, (3, 224, 224)),
}


def make(name: str) -> tuple[nn.Module, nn.Module, Tensor]:
    build, shape = NETWORKS[name]
    torch.manual_seed(0)
    network, layer = build()
    # Batch norms get running statistics, and so the folded convolutions get biases.
    with torch.no_grad():
        network.train()(torch.randn(2, *shape))
    return network.eval().requires_grad_(False), layer, torch.randn(1, *shape)


def export(folder: Path) -> None:
    """Writes each network, a case, and PyTorch's scores and gradient of the first score."""
    folder.mkdir(parents=True, exist_ok=True)
    for name in NETWORKS:
        network, _, case = make(name)
        torch.onnx.export(network, (case,), folder / f"{name}.onnx", dynamo=False)
        np.save(folder / f"{name}.npy", case.numpy())
        scores = network(case.requires_grad_())[0]
        scores[0].backward()
        truth = {
            "shape": case.shape,
            "weights": sum(weights.numel() for weights in network.parameters()),
            "scores": scores.tolist(),
            "gradient": case.grad.flatten().tolist(),
        }
        (folder / f"{name}.json").write_text(json.dumps(truth))


def milliseconds(name: str) -> dict[str, float]:
    from captum.attr import IntegratedGradients, LayerGradCam

    network, layer, case = make(name)
    cam, path = LayerGradCam(network, layer), IntegratedGradients(network)
    traced = case.clone().requires_grad_()
    return {
        "forward": 1000 * fastest(lambda: network(case))[0],
        "gradCam": 1000 * fastest(lambda: cam.attribute(traced, 0, relu_attributions=True))[0],
        "step": 1000 * fastest(lambda: path.attribute(case, target=0, n_steps=STEPS))[0] / STEPS,
    }


if __name__ == "__main__":
    torch.set_num_threads(1)
    if sys.argv[1] == "export":
        export(Path(sys.argv[2]))
    else:
        print(json.dumps({name: milliseconds(name) for name in NETWORKS}))
