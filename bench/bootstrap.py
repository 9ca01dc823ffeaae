"""The figures of `evaluate` in NumPy, written for speed: one sort, resamples as weights, and warm starts."""

import numpy as np
from scipy.special import expit, logit

THRESHOLD = 0.5
CERTAINTY = 1e-6
CONVERGED = 1e-8


def newton(
    design: np.ndarray, offset: np.ndarray, events: np.ndarray, weights: np.ndarray, start: np.ndarray
) -> np.ndarray:
    """A weighted logistic regression. `design` has a row for each coefficient."""
    fit = start
    while True:
        risks = expit(offset + fit @ design)
        step = np.linalg.solve(
            design * (weights * risks * (1 - risks)) @ design.T, design @ (weights * (events - risks))
        )
        fit = fit + step
        # The error that is left is about the square of the step.
        if step @ step < CONVERGED:
            return fit


def evaluate(risks: np.ndarray, events: np.ndarray, resamples: int) -> dict[str, list[float]]:
    """Each figure's value, and the ends of its 95% interval."""
    order = np.argsort(-risks)
    risks, events, count = risks[order], events[order], len(risks)
    last_of_ties = np.flatnonzero(np.diff(risks, append=-1))
    log_odds = logit(risks.clip(CERTAINTY, 1 - CERTAINTY))
    design, zeros = np.stack([np.ones(count), log_odds]), np.zeros(count)
    flagged = risks >= THRESHOLD
    cells = [flagged * events, flagged * (1 - events), ~flagged * events, ~flagged * (1 - events)]
    summed = np.stack([(events - risks) ** 2, events - risks, *cells])
    line = newton(design, zeros, events, np.ones(count), np.array([0.0, 1.0]))
    level = newton(design[:1], log_odds, events, np.ones(count), np.zeros(1))

    def figures(weights: np.ndarray) -> dict[str, float]:
        above, hits = weights.cumsum()[last_of_ties], (weights * events).cumsum()[last_of_ties]
        gains, alarms = np.diff(hits, prepend=0), above - hits
        squared_error, error, tp, fp, fn, tn = summed @ weights
        return {
            "auroc": np.diff(alarms, prepend=0) @ (hits - gains / 2) / (hits[-1] * alarms[-1]),
            "averagePrecision": gains @ (hits / np.maximum(above, 1)) / hits[-1],
            "brier": squared_error / count,
            "bias": error / count,
            "calibrationSlope": newton(design, zeros, events, weights, line)[1],
            "calibrationIntercept": newton(design[:1], log_odds, events, weights, level)[0],
            "sensitivity": tp / (tp + fn),
            "specificity": tn / (tn + fp),
            "ppv": tp / (tp + fp),
            "npv": tn / (tn + fn),
        }

    random = np.random.default_rng(0)
    draws = (np.bincount(random.integers(count, size=count), minlength=count).astype(float) for _ in range(resamples))
    ends = np.quantile([list(figures(weights).values()) for weights in draws], [0.025, 0.975], axis=0)
    return {name: [value, *own] for (name, value), own in zip(figures(np.ones(count)).items(), ends.T, strict=True)}
