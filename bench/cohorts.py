"""Invented patients, of any width: correlated measures, skewed tests, flags, and labels with a long tail."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

FACTORS = 6
FOLLOW_UP_MONTHS = 60
HORIZON_MONTHS = 24
GAP_SHARE = 0.08


@dataclass(frozen=True)
class Size:
    features: int
    rows: int
    """Of training."""
    effort: int
    """From 1 to 5: a model's trees, layers or terms grow with it."""
    levels: int = 0
    """Of the first column of labels, if it is to have many."""
    classes: int = 2


@dataclass(frozen=True)
class Cohort:
    """The same patients in three forms, and their outcomes."""

    numbers: pd.DataFrame
    labelled: pd.DataFrame
    """Each fifth feature is a label."""
    gapped: pd.DataFrame
    """The same, with gaps in the tests."""
    outcomes: pd.DataFrame
    """`outcome` is a class. `died` and `months` are a censored time."""


def draw(size: Size, rows: int) -> Cohort:
    random = np.random.default_rng(size.features)
    width = size.features
    shared = random.normal(size=(rows, FACTORS)) @ random.normal(size=(FACTORS, width)) / np.sqrt(FACTORS)
    latent = 0.6 * shared + 0.8 * random.normal(size=(rows, width))
    weights = random.normal(size=(width, size.classes - 1)) / np.sqrt(1 + np.arange(width))[:, None]
    scores = latent @ weights
    scores *= 1.3 / scores.std(axis=0)
    scores += (0.5 * latent[:, 0] * latent[:, 1] + 0.4 * np.abs(latent[:, 2]) - 1.2)[:, None]

    numbers: dict[str, np.ndarray] = {}
    labels: dict[str, list[str]] = {}
    for place, values in enumerate(latent.T):
        name = f"{('vital', 'test', 'sign', 'flag', 'group')[place % 5]}{place}"
        if name.startswith("test"):
            numbers[name] = np.round(4 * np.exp(0.4 * values), 2)
        elif name.startswith("flag"):
            numbers[name] = (values > 0.5).astype(float)
        elif name.startswith("group"):
            levels = size.levels if size.levels and not labels else 3 + place % 11
            shares = 1 / np.sqrt(1 + np.arange(levels))
            codes = random.choice(levels, rows, p=shares / shares.sum())
            codes[:levels] = np.arange(levels)  # Training sees every label.
            scores += random.normal(0, 1.5 / np.sqrt(width), (levels, size.classes - 1))[codes]
            numbers[name], labels[name] = codes.astype(float), [f"g{code}" for code in codes]
        else:
            numbers[name] = np.round(80 + 12 * values, 1)

    labelled = pd.DataFrame(numbers | labels)
    is_gap = (random.random(labelled.shape) < GAP_SHARE) & labelled.columns.str.startswith("test")
    utilities = np.column_stack([np.zeros(rows), scores]) + random.gumbel(size=(rows, size.classes))
    death = random.exponential(40 * np.exp(-0.6 * scores[:, 0]))
    exit_time = np.minimum(random.uniform(6, 120, rows), FOLLOW_UP_MONTHS)
    outcomes = {
        "outcome": utilities.argmax(axis=1),
        "died": (death <= exit_time).astype(int),
        "months": np.ceil(np.minimum(death, exit_time)),
    }
    return Cohort(pd.DataFrame(numbers), labelled, labelled.mask(is_gap), pd.DataFrame(outcomes))
