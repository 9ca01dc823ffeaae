"""What a network's training library gives for one case, as the readers' tests expect it."""

import json
from pathlib import Path

import numpy as np

FIXTURES = Path(__file__).parents[2] / "fixtures" / "networks"


def invented(shape, seed):
    """Short decimals, which keep the files small."""
    return np.random.default_rng(seed).normal(size=shape).round(3).astype("float32")


def weighting(shape):
    """The gradients are those of the sum of every output's values, weighted by these."""
    return np.cos(1 + np.arange(np.prod(shape, dtype=int))).reshape(shape).astype("float32")


def record(path, inputs, outputs, gradients):
    """An index has no gradient. In its place may be the sum of its vector times that vector's gradient."""

    def listed(array):
        if array is None:
            return None
        values = [float(f"{value:.7g}") for value in np.asarray(array, float).ravel()]
        return {"shape": list(np.shape(array)), "values": values}

    parts = {"inputs": inputs, "outputs": outputs, "gradients": gradients}
    saved = {name: [listed(array) for array in arrays] for name, arrays in parts.items()}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(saved, separators=(",", ":")) + "\n")
