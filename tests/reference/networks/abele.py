"""Invented pictures and signals with a cause and a decoy, a classifier of each, and autoencoders.

Writes tests/fixtures/networks/abele. In a picture the cause is a square at the upper left, and the decoy a
brighter bar at the lower right. In a signal they are a bump in the first channel and one in the second.
The classifiers read the cause alone.
"""

import json
from pathlib import Path

import numpy as np
import torch
from torch import nn

FOLDER = Path(__file__).parents[2] / "fixtures/networks/abele"
MEAN, STD = 0.3, 0.25
torch.manual_seed(0)

SQUARE, BAR = torch.zeros(2, 1, 12, 12)
SQUARE[0, 1:5, 1:5] = 1
BAR[0, 8:11, 5:11] = 1
TIME = torch.arange(48.0)
EARLY, LATE = torch.zeros(2, 48, 2)
EARLY[:, 0] = torch.exp(-(((TIME - 12) / 3) ** 2))
LATE[:, 1] = torch.exp(-(((TIME - 34) / 4) ** 2))


def pictures(factors):
    cause, decoy, ground = factors.T[:, :, None, None, None]
    return 0.05 + 0.15 * ground + 0.6 * cause * SQUARE + 0.75 * decoy * BAR


def signals(factors):
    cause, decoy, _ = factors.T[:, :, None, None]
    return cause * EARLY + 2 * decoy * LATE


class Reader(nn.Module):
    def __init__(self, weights, cut):
        super().__init__()
        self.weights, self.cut = weights / weights.sum(), cut

    def forward(self, x):
        return 8 * ((x * self.weights).flatten(1).sum(1, keepdim=True) - self.cut)


class Variational(nn.Module):
    """It gives its outputs in one of the ways that people export them."""

    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Flatten(), nn.Linear(144, 8), nn.Tanh(), nn.Linear(8, 8))
        self.style = "apart"

    def forward(self, x):
        both = self.body(x)
        mean, log_variance = both[:, :4], both[:, 4:]
        drawn = mean + torch.randn_like(mean) * torch.exp(0.5 * log_variance)
        return {"apart": (log_variance, mean), "joined": both, "drawn": drawn}[self.style]


def train(modules, loss, steps):
    optimiser = torch.optim.Adam([own for module in modules for own in module.parameters()], 0.01)
    for _ in range(steps):
        optimiser.zero_grad()
        loss(torch.rand(64, 3)).backward()
        optimiser.step()


def export(module, example, name):
    torch.onnx.export(module.eval(), example, FOLDER / f"{name}.onnx", dynamo=False, opset_version=17)


def variational_loss(factors):
    x = pictures(factors)
    log_variance, mean = encoder(x)
    drawn = mean + torch.randn_like(mean) * torch.exp(0.5 * log_variance)
    divergence = 0.5 * (mean**2 + log_variance.exp() - 1 - log_variance).sum(1).mean()
    return 20 * ((decoder(drawn) - x) ** 2).flatten(1).sum(1).mean() + divergence


FOLDER.mkdir(parents=True, exist_ok=True)
# The first case is above the threshold, and the second below it.
CASES = torch.tensor([[0.85, 0.8, 0.5], [0.15, 0.8, 0.5]])
REFERENCE = torch.rand(60, 3)

# The pair works from 0 to 1, and the classifier on standardised pictures.
encoder = Variational()
decoder = nn.Sequential(nn.Linear(4, 8), nn.Tanh(), nn.Linear(8, 144), nn.Sigmoid(), nn.Unflatten(1, (1, 12, 12)))
train([encoder, decoder], variational_loss, 2500)
one = pictures(CASES[:1])
with torch.no_grad():
    code = encoder(one)[1]
    answers = {"code": code[0].tolist(), "reconstruction": decoder(code).flatten().tolist()}
for encoder.style in ("apart", "joined", "drawn"):
    export(encoder, one, f"encoder-{encoder.style}")
export(decoder, code, "decoder")
export(nn.Sequential(nn.Linear(4, 144), nn.Sigmoid()), code, "decoder-untrained")
export(Reader(SQUARE, (0.425 - MEAN) / STD), one, "square")
np.save(FOLDER / "pictures.npy", ((pictures(CASES) - MEAN) / STD).numpy())
np.save(FOLDER / "picture.npy", ((one - MEAN) / STD).numpy())
np.save(FOLDER / "reference-pictures.npy", ((pictures(REFERENCE) - MEAN) / STD).numpy())
card = {
    "format": 1,
    "outcome": {"label": "Lesion", "adverse": True},
    "input": {"kind": "image", "mean": [MEAN], "std": [STD]},
    "outputs": {"link": "sigmoid"},
}
(FOLDER / "card.json").write_text(json.dumps(card) + "\n")
(FOLDER / "answers.json").write_text(json.dumps(answers) + "\n")

# A plain pair, with channels first and codes far from a standard normal's. The classifier has channels last.
flat = signals(torch.rand(500, 3)).transpose(1, 2).flatten(1)
centre, axes = flat.mean(0), torch.pca_lowrank(flat, 2)[2]
narrow, widen = nn.Linear(96, 2), nn.Linear(2, 96)
narrow.weight.data, narrow.bias.data = 10 * axes.T.contiguous(), 50 - 10 * centre @ axes
widen.weight.data, widen.bias.data = (axes / 10).contiguous(), centre - 5 * axes.sum(1)
export(nn.Sequential(nn.Flatten(), narrow), torch.zeros(1, 2, 48), "signal-encoder")
export(nn.Sequential(widen, nn.Unflatten(1, (2, 48))), torch.zeros(1, 2), "signal-decoder")
export(Reader(EARLY, 0.35), signals(CASES[:1]), "bump")
np.save(FOLDER / "signals.npy", signals(CASES).numpy())
np.save(FOLDER / "reference-signals.npy", signals(REFERENCE).numpy())
