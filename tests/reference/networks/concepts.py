"""Invented cases with planted concepts, a network that uses one of them, and what Captum and others say of it.

    python tests/reference/networks/concepts.py

Needs torch, onnx, captum, scikit-learn and scipy. Writes tests/fixtures/networks/concepts.

Each signal has two channels. A `peak` in the first raises the score. A `dip` in the second is larger, and the network's
layers hold it, but its head ignores it. `companion` is a `peak` in the second, which mostly comes with that in the first.
"""

import csv
import itertools
import json
import math
import tempfile
from pathlib import Path

import numpy as np
import torch
from captum.concept import TCAV, Classifier, Concept
from scipy import stats
from sklearn.linear_model import Ridge, RidgeClassifier
from sklearn.metrics import roc_auc_score
from torch import nn

FOLDER = Path(__file__).parents[2] / "fixtures/networks/concepts"
CASES, PAIRS, SAMPLES = 60, 12, 100
NAMES = ["peak", "dip", "companion"]
BUMP = np.array([0.6, 1, 1, 0.6])


def planted():
    """Its filters find each channel's peaks and dips, and its head reads the first alone."""
    filters, head = nn.Conv1d(2, 4, 1), nn.Linear(4, 1)
    filters.weight.data = 10 * torch.tensor([[1.0, 0], [-1, 0], [0, 1], [0, -1]])[..., None]
    filters.bias.data.fill_(-1.5)
    head.weight.data = torch.tensor([[10.0, 0, 0, 0]])
    head.bias.data.fill_(-1.5)
    return nn.Sequential(filters, nn.ReLU(), nn.AdaptiveAvgPool1d(1), nn.Flatten(), head)


def bent():
    """Random weights, and a head whose gradient differs from case to case."""
    layers = [nn.Conv1d(2, 6, 5, stride=5), nn.Tanh(), nn.Flatten(), nn.Linear(120, 8), nn.Tanh(), nn.Linear(8, 2)]
    layers[3].weight.data *= 12
    return nn.Sequential(*layers)


def signal(has, random):
    values = random.normal(0, 0.08, (2, SAMPLES))
    places, sizes = 4 * random.permutation(SAMPLES // 4)[:3], random.uniform(0.8, 1.2, 3)
    for is_there, channel, sign, place, size in zip(has, [0, 1, 1], [1, -1.5, 1], places, sizes, strict=True):
        values[channel, place : place + 4] += is_there * sign * size * BUMP
    return values


def penalty(rows):
    return rows.var(0).sum()


class RidgeDirection(Classifier):
    """Captum leaves the classifier to its user. Its default is random, so no two runs of that agree."""

    def __init__(self):
        self.fit = None

    def train_and_eval(self, dataloader, **_):
        rows, labels = (torch.cat(part).double().numpy() for part in zip(*dataloader, strict=True))
        self.fit = RidgeClassifier(penalty(rows), solver="svd").fit(rows, labels)
        return {"accs": 0.0}

    def weights(self):
        direction = torch.tensor(self.fit.coef_.ravel() / np.linalg.norm(self.fit.coef_)).float()
        return torch.stack([-direction, direction])

    def classes(self):
        return [int(label) for label in self.fit.classes_]


def held_out(rows, targets, alpha):
    """Each case's prediction by a fit to the others, and those others' mean."""
    for case in range(len(rows)):
        rest = np.arange(len(rows)) != case
        average = targets[rest].mean()
        yield (Ridge(alpha).fit(rows[rest], targets[rest]).predict(rows[[case]])[0] if rows.size else average), average


def tcav(network, layer, target, cases, has):
    sets = [Concept(id, str(id), torch.utils.data.DataLoader(cases[has == id], 16)) for id in (1, 0)]
    with tempfile.TemporaryDirectory() as folder:
        method = TCAV(network, [str(layer)], classifier=RidgeDirection(), save_path=folder)
        scores = method.interpret(cases, [sets], target=target)["1-0"][str(layer)]
    rows = network[: layer + 1](cases).flatten(1).double().detach().numpy()
    direction = RidgeClassifier(penalty(rows), solver="svd").fit(rows, has).coef_.ravel()
    along = rows @ direction / np.linalg.norm(direction)
    slope = scores["magnitude"][0].item()
    return {
        "share": scores["sign_count"][0].item(),
        "slope": slope,
        "effect": slope * (along[has == 1].mean() - along[has == 0].mean()),
        "separation": roc_auc_score(has, [own - average for own, average in held_out(rows, has, penalty(rows))]),
        "amounts": along.tolist(),
    }


def concept_shap(amounts, scores):
    """From the definition, with a fit for each set of concepts and each case that is left out."""
    amounts, count = stats.zscore(np.array(amounts).T), len(amounts)

    def loss(kept):
        return np.mean((scores - [own for own, _ in held_out(amounts[:, list(kept)], scores, 1)]) ** 2)

    sets = [frozenset(own) for size in range(count + 1) for own in itertools.combinations(range(count), size)]
    worth = {kept: 1 - loss(kept) / loss([]) for kept in sets}
    shares = [
        sum((worth[own | {it}] - worth[own]) / count / math.comb(count - 1, len(own)) for own in sets if it not in own)
        for it in range(count)
    ]
    return {"whole": worth[sets[-1]], "shares": shares}


def write(name, cases, header, rows):
    np.save(FOLDER / f"{name}.npy", cases.numpy().astype(np.float16))
    with (FOLDER / f"{name}.csv").open("w") as file:
        csv.writer(file, lineterminator="\n").writerows([header, *rows])


def rounded(signals):
    return torch.tensor(np.array(signals, np.float16)).float()


def main():
    FOLDER.mkdir(exist_ok=True)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    has = random.integers(2, size=(CASES, 3))
    has[:, 2] = has[:, 0] ^ (random.random(CASES) < 0.2)
    cases = rounded([signal(own, random) for own in has])
    write("cases", cases, NAMES, has.tolist())
    expected = {}
    for name, network, layer, target in [("planted", planted(), 3, 0), ("bent", bent(), 1, 1)]:
        network.eval()
        torch.onnx.export(network, (cases[:1],), FOLDER / f"{name}.onnx", input_names=["signal"], dynamo=False)
        found = [tcav(network, layer, target, cases, own) for own in has.T]
        scores = network(cases)[:, target].double().detach().numpy()
        expected[name] = {"concepts": found, **concept_shap([own.pop("amounts") for own in found], scores)}
        expected[name]["given"] = concept_shap(has.T, scores)

    # Each original has two twins: one with a peak, and one with a dip.
    kinds = [[0, 0, 0], [1, 0, 0], [0, 1, 0]]
    twins = rounded([signal(kind, np.random.default_rng(100 + pair)) for pair in range(PAIRS) for kind in kinds])
    write("pairs", twins, ["pair", *NAMES[:2]], [[f"p{pair}", *kind[:2]] for pair in range(PAIRS) for kind in kinds])
    risks = planted()(twins).sigmoid().double().detach().numpy().reshape(PAIRS, 3)
    interval = stats.ttest_rel(risks[:, 1], risks[:, 0]).confidence_interval()
    expected["cace"] = {"value": (risks[:, 1] - risks[:, 0]).mean(), "low": interval.low, "high": interval.high}
    (FOLDER / "expected.json").write_text(json.dumps(expected, indent=2) + "\n")
    print(json.dumps(expected))


if __name__ == "__main__":
    main()
