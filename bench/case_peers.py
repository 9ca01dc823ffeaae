"""Time a peer on one of the cases, and print JSON: its CPU `ms` and its `values`.

Usage: case_peers.py kernel|catboost|pandas|bootstrap PATH [COUNT...]

PATH is the case's folder, or for pandas a CSV. The counts are the peer's other arguments.
"""

import json
import pickle
import sys
import warnings
from collections.abc import Callable
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from timing import fastest

# A peer does its set-up, and returns what is timed. Each imports its own library, since some take seconds.
Timed = Callable[[], Any]


def kernel(folder: Path, samples: int) -> Timed:
    """Its cost is the same for every patient."""
    from make_truths import Game, kernel_values

    game = Game(folder)
    explainer = game.kernel_explainer()
    return lambda: kernel_values(explainer, game.patients[0], samples, 0)


def catboost(folder: Path, patients: int) -> Timed:
    from catboost import Pool

    model = pickle.loads((folder / "model").read_bytes())
    rows = pd.read_csv(folder / "cohort.csv", nrows=patients).drop(columns="outcome")
    pool = Pool(rows, cat_features=model.get_cat_feature_indices())
    return lambda: model.get_feature_importance(pool, type="ShapValues", thread_count=1).sum(axis=1)


def pandas(path: Path) -> Timed:
    contents = path.read_bytes()
    return lambda: len(pd.read_csv(BytesIO(contents)))


def bootstrap(folder: Path, resamples: int, patients: int) -> Timed:
    from bootstrap import evaluate

    model = pickle.loads((folder / "model").read_bytes())
    rows = pd.read_csv(folder / "cohort.csv")
    rows = rows.iloc[np.arange(patients) % len(rows)]
    events = rows.pop("outcome").to_numpy(float)
    return lambda: evaluate(model.predict_proba(rows)[:, 1], events, resamples)


PEERS: dict[str, Callable[..., Timed]] = {peer.__name__: peer for peer in (kernel, catboost, pandas, bootstrap)}

if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    warnings.simplefilter("ignore")
    seconds, values = fastest(PEERS[sys.argv[1]](Path(sys.argv[2]), *map(int, sys.argv[3:])))
    print(json.dumps({"ms": 1000 * seconds, "values": values}, default=np.ndarray.tolist))
