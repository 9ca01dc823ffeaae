"""Find the true Shapley values of a few patients, and the fewest samples with which shap comes near them.

Usage: make_truths.py CASE_DIR

It writes `truth.json` there. The first rows of the cohort are the patients, and the last 100 the background.
"""

import json
import pickle
import sys
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
import shap

PATIENTS = 5
SEEDS = 2
BACKGROUND_ROWS = 100
TOLERANCE = 0.0025
TRUTH_ERROR = TOLERANCE / 10
LEAST_ROUNDS = 16
# Each is about a quarter more than the last, and even, since coalitions come in pairs.
SAMPLE_COUNTS = [2 * round(40 * 1.25**step) for step in range(28)]


class Game:
    """A case's model, with its patients and background."""

    def __init__(self, folder: Path) -> None:
        self.model = pickle.loads((folder / "model").read_bytes())
        self.cohort = pd.read_csv(folder / "cohort.csv").drop(columns="outcome")
        self.patients = self.cohort.head(PATIENTS).to_numpy()
        self.background = self.cohort.tail(BACKGROUND_ROWS).to_numpy()

    def risk(self, rows: np.ndarray) -> np.ndarray:
        return self.model.predict_proba(pd.DataFrame(rows, columns=self.cohort.columns))[:, 1]

    def truth(self, patient: np.ndarray, random: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
        """The definition: the mean change as each feature is switched, over random orders. With standard errors."""
        width = len(patient)
        rounds: list[np.ndarray] = []
        while True:
            ranks = random.random(self.background.shape).argsort(axis=1)
            ranks = np.concatenate([ranks, width - 1 - ranks])
            is_switched = ranks[:, None, :] < np.arange(width + 1)[:, None]
            rows = np.where(is_switched, patient, np.tile(self.background, (2, 1))[:, None, :])
            steps = np.diff(self.risk(rows.reshape(-1, width)).reshape(len(ranks), -1))
            rounds.append(np.take_along_axis(steps, ranks, axis=1).mean(axis=0))
            if len(rounds) >= LEAST_ROUNDS:
                errors = np.std(rounds, axis=0, ddof=1) / np.sqrt(len(rounds))
                if errors.max() < TRUTH_ERROR:
                    return np.mean(rounds, axis=0), errors

    def kernel_explainer(self) -> shap.KernelExplainer:
        return shap.KernelExplainer(self.risk, self.background)


def kernel_values(explainer: shap.KernelExplainer, patient: np.ndarray, samples: int, seed: int) -> np.ndarray:
    np.random.seed(seed)
    return explainer.shap_values(patient, nsamples=samples, l1_reg=False, silent=True)


def largest_error(game: Game, truths: np.ndarray, samples: int) -> float:
    """shap's, over all patients and seeds. It stops at the first that is too large."""
    explainer, largest = game.kernel_explainer(), 0.0
    for seed in range(SEEDS):
        for patient, truth in zip(game.patients, truths, strict=True):
            largest = max(largest, np.abs(kernel_values(explainer, patient, samples, seed) - truth).max())
            if largest > TOLERANCE:
                return largest
    return largest


def main(folder: Path) -> None:
    warnings.simplefilter("ignore")
    game, random = Game(folder), np.random.default_rng(0)
    truths, errors = np.stack([game.truth(patient, random) for patient in game.patients], axis=1)
    for samples in SAMPLE_COUNTS:
        error = largest_error(game, truths, samples)
        if error <= TOLERANCE:
            break
    found = {"values": truths.tolist(), "errors": errors.tolist(), "seeds": SEEDS, "backgroundRows": BACKGROUND_ROWS}
    (folder / "truth.json").write_text(json.dumps(found | {"samples": samples, "peerError": error}))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
