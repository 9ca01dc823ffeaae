"""Rebuild the pneumonia example: `python examples/pneumonia.py FOLDER`, where FOLDER has `pneumoniamnist.npz`.

PneumoniaMNIST is by Yang et al., Scientific Data 2023;10:41, from the films of Kermany et al., Cell 2018;172:1122
(CC BY 4.0). The patient and the reference cases are drawn from a mixture fitted to the films, and copy none of them.
"""

import sys
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from shipping import update_card, with_comma
from sklearn.decomposition import PCA
from sklearn.mixture import GaussianMixture
from sklearn.neighbors import NearestNeighbors
from torch import nn
from training import BATCH, Floats, auroc, export, risks, train, write_outcomes

FOLDER = Path(__file__).parent / "pneumonia"
SIDE = 28
MEAN, STD = 0.57, 0.17
REFERENCE_CASES = 40


def prepared(films: Floats) -> Floats:
    return (films.reshape(-1, 1, SIDE, SIDE) / 255 - MEAN) / STD


def layer(before: int, after: int, stride: int) -> list[nn.Module]:
    return [nn.Conv2d(before, after, 3, stride, padding=1), nn.BatchNorm2d(after), nn.ReLU()]


def trained(cases: Floats, outcomes: Floats, random: np.random.Generator) -> nn.Module:
    def batch() -> tuple[Floats, Floats]:
        chosen, each = random.integers(len(cases), size=BATCH), (BATCH, 1, 1, 1)
        films = cases[chosen] * random.uniform(0.8, 1.2, each) + random.normal(0, 0.2, each)
        labels = outcomes[chosen]
        # An even grey, which explanations start from, gets the average risk.
        films[0], labels[0] = random.normal(0, 0.3), outcomes.mean()
        return films, labels

    layers = [*layer(1, 8, 1), *layer(8, 16, 2), *layer(16, 24, 2), *layer(24, 24, 1)]
    network = nn.Sequential(*layers, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(24, 1))
    train(network, batch, steps=800)
    return network


def invented(alike: Floats, real: Floats) -> Iterator[Floats]:
    """Films like those in `alike`. Each is further from every real film than a quarter of them are from another."""
    neighbours = NearestNeighbors(n_neighbors=1).fit(real)
    least = np.quantile(neighbours.kneighbors()[0], 0.25)
    space = PCA(120, random_state=0).fit(alike)
    mixture = GaussianMixture(3, random_state=0).fit(space.transform(alike))
    draws = np.random.default_rng(0).permutation(mixture.sample(3000)[0])
    films = space.inverse_transform(draws).round().clip(0, 255)
    distances = neighbours.kneighbors(films)[0][:, 0]
    # The furthest are the least like a chest.
    yield from films[(distances > least) & (distances < 1.15 * least)]


def write(path: Path, film: Floats) -> None:
    Image.fromarray(film.reshape(SIDE, SIDE).astype(np.uint8)).save(path, optimize=True)


def main(data: Path) -> None:
    torch.manual_seed(0)
    archive = np.load(data / "pneumoniamnist.npz")
    films = {part: archive[f"{part}_images"].reshape(-1, SIDE**2).astype(float) for part in ("train", "val", "test")}
    outcomes = {part: archive[f"{part}_labels"][:, 0].astype(float) for part in films}
    network = trained(prepared(films["train"]), outcomes["train"], np.random.default_rng(0))
    export(network, (1, SIDE, SIDE), "film", FOLDER)
    area, count = auroc(network, prepared(films["test"]), outcomes["test"]), len(films["test"])
    validation = f"AUROC {area:.2f} on {count} films from the collection's test set."
    in_spanish = f"AUROC de {with_comma(area)} en {count} radiografías del conjunto de prueba de la colección."
    update_card(FOLDER, validation, in_spanish)

    real = np.concatenate(list(films.values()))
    normal, pneumonia = (invented(films["train"][outcomes["train"] == kind], real) for kind in (0, 1))
    names = {f"film{number:02}": number % 2 == 0 for number in range(1, REFERENCE_CASES + 1)}
    cohort = np.array([next(pneumonia if is_ill else normal) for is_ill in names.values()])
    for name, film in zip(names, cohort, strict=True):
        write(FOLDER / "cohort" / f"{name}.png", film)
    write_outcomes(FOLDER, {name: {"pneumonia": is_ill} for name, is_ill in names.items()})
    likely = [film for film in pneumonia if 0.8 < risks(network, prepared(film))[0] < 0.95]
    patient = max(likely, key=lambda film: np.corrcoef(film, real.mean(0))[0, 1])
    write(FOLDER / "patient.png", patient)
    print(f"Trained on {len(films['train'])}. {validation}")
    print(f"Invented patient: {risks(network, prepared(patient))[0]:.6f}")
    print("Reference cases:", risks(network, prepared(cohort)).round(2).reshape(-1, 2).T)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
