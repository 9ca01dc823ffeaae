"""The benchmark's networks of words and of coded visits, with random weights, and their times in native PyTorch and Captum.

Usage: sequences.py export FOLDER | sequences.py time
"""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np
import torch
from networks import STEPS
from timing import fastest
from torch import Tensor, nn


class Encoder(nn.Module):
    """PyTorch's own layer exports with a fixed length."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.sides = nn.ModuleList(nn.Linear(width, width) for _ in range(3))
        self.mix = nn.Linear(width, width)
        self.feed = nn.Sequential(nn.Linear(width, 4 * width), nn.GELU(), nn.Linear(4 * width, width))
        self.first, self.second = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, x: Tensor) -> Tensor:
        queries, keys, values = (side(x).view(x.shape[0], x.shape[1], -1, 64).transpose(1, 2) for side in self.sides)
        attended = (queries @ keys.transpose(2, 3) / 8).softmax(-1) @ values
        x = self.first(x + self.mix(attended.transpose(1, 2).flatten(2)))
        return self.second(x + self.feed(x))


class Transformer(nn.Module):
    """Of DistilBERT's size."""

    def __init__(self) -> None:
        super().__init__()
        self.embed, self.places = nn.Embedding(30522, 768), nn.Embedding(512, 768)
        self.layers = nn.Sequential(*(Encoder(768) for _ in range(6)))
        self.head = nn.Linear(768, 2)

    def forward(self, words: Tensor) -> Tensor:
        return self.head(self.layers(self.embed(words) + self.places(torch.arange(words.shape[1])))[:, 0])


class Retain(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed = nn.Embedding(5000, 128, padding_idx=0)
        self.first, self.second = (nn.GRU(128, 128, batch_first=True) for _ in range(2))
        self.alpha, self.beta, self.head = nn.Linear(128, 1), nn.Linear(128, 128), nn.Linear(128, 2)

    def forward(self, codes: Tensor) -> Tensor:
        visits = self.embed(codes).sum(2).flip(1)
        alpha, beta = self.alpha(self.first(visits)[0]).softmax(1), self.beta(self.second(visits)[0]).tanh()
        return self.head((alpha * beta * visits).sum(1))


NETWORKS: dict[str, tuple[Callable[[], Transformer | Retain], tuple[int, ...]]] = {
    "text": (Transformer, (1, 64)),
    "visits": (Retain, (1, 50, 10)),
}


def make(kind: str) -> tuple[Transformer | Retain, Tensor]:
    build, shape = NETWORKS[kind]
    torch.manual_seed(0)
    return build().eval(), torch.randint(1, 5000, shape)


def export(folder: Path) -> None:
    """Writes each network, a case, a shorter one, and PyTorch's scores and gradient × input of the first score."""
    from captum.attr import LayerGradientXActivation

    folder.mkdir(parents=True, exist_ok=True)
    for kind in NETWORKS:
        network, case = make(kind)
        free = {"input_names": ["indices"], "dynamic_axes": {"indices": {1: "length"}}}
        torch.onnx.export(network, (case,), folder / f"{kind}.onnx", dynamo=False, **free)
        np.save(folder / f"{kind}.npy", case.numpy())
        np.save(folder / f"{kind}-shorter.npy", case[:, 1:].numpy())
        products = LayerGradientXActivation(network, network.embed).attribute(case, target=0)
        truth = {
            "shape": case.shape,
            "weights": sum(weights.numel() for weights in network.parameters()),
            "scores": network(case)[0].tolist(),
            "gradient": products.sum(-1).flatten().tolist(),
        }
        (folder / f"{kind}.json").write_text(json.dumps(truth))


def milliseconds(kind: str) -> dict[str, float]:
    from captum.attr import LayerIntegratedGradients

    network, case = make(kind)
    path = LayerIntegratedGradients(network.requires_grad_(False), network.embed)
    return {
        "forward": 1000 * fastest(lambda: network(case))[0],
        "step": 1000 * fastest(lambda: path.attribute(case, target=0, n_steps=STEPS))[0] / STEPS,
    }


if __name__ == "__main__":
    torch.set_num_threads(1)
    if sys.argv[1] == "export":
        export(Path(sys.argv[2]))
    else:
        print(json.dumps({kind: milliseconds(kind) for kind in NETWORKS}))
