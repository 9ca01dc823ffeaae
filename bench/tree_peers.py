"""Time the peer libraries on the tree workloads, and print JSON. run.js limits them to one thread.

Usage: tree_peers.py WORKLOAD_DIR [--workloads A B C] [--tasks ...] [--every-peer]

Times are process CPU milliseconds, the minimum of several runs. Each measurement runs
in a forked child, so a peer that crashes, is absent or is too slow is only reported.
Imports are never timed. Only `one_cold` includes reading the model file and setting the
explainer up. A peer that takes rows one by one is timed on as many as fit in the budget, and
scaled; its entry then has `scaled_from_rows`. `values` is its result for the first row.
"""

import argparse
import importlib
import json
import multiprocessing
import os
import pickle
import resource
import sys
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import lightgbm as lgb
import numpy as np
import pandas as pd
import shap
import xgboost as xgb
from timing import fastest

OPTIONAL = ("woodelf", "shapiq", "lime.lime_tabular")
MEMORY_LIMIT = 8 << 30
TASKS = {  # name: (what is computed, rows)
    "one_cold": ("path", 1),
    "one_warm": ("path", 1),
    "path_2000": ("path", 2000),
    "interventional_1": ("interventional", 1),
    "interventional_200": ("interventional", 200),
    "interactions_50": ("interactions", 50),
    "lime_5000": ("lime", 1),
    "predict_10000": ("predict", 10000),
}

Explain = Callable[[np.ndarray], Any]
Entry = dict[str, Any]


class NotApplicable(Exception):
    """The peer does not offer this computation for this model."""


def require(condition: bool) -> None:
    if not condition:
        raise NotApplicable


class Workload:
    def __init__(self, folder: Path, name: str) -> None:
        self.folder, self.name = folder, name
        self.rows, self.background = (
            pd.read_csv(folder / file, dtype=np.float32).astype(float)  # all float32-exact
            for file in ("rows.csv", "background.csv")
        )
        self.file = folder / ("B.lgb.txt" if name == "B" else f"{name}.xgb.json")

    def booster(self) -> Any:
        if self.name == "B":
            return lgb.Booster(model_file=self.file)
        return xgb.Booster({"nthread": 1}, model_file=self.file)

    def model(self) -> Any:
        """The model in the library that trained it."""
        if self.name == "C":
            return pickle.loads((self.folder / "C.sklearn.pkl").read_bytes())
        return self.booster()

    def frame(self, X: np.ndarray) -> pd.DataFrame:
        return pd.DataFrame(X, columns=self.rows.columns)

    def positive_class(self, values: np.ndarray) -> np.ndarray:
        return values[..., 1] if self.name == "C" else values


# A peer takes (workload, kind), does its set-up and returns a function of a row matrix.


def peer_xgboost(w: Workload, kind: str) -> Explain:
    require(w.name != "B" and kind in ("path", "interactions", "predict"))
    booster = w.booster()
    if kind == "predict":
        return partial(booster.inplace_predict, validate_features=False)
    predict = partial(booster.predict, validate_features=False)
    if kind == "path":
        return lambda X: predict(xgb.DMatrix(X, nthread=1), pred_contribs=True)[:, :-1]
    return lambda X: predict(xgb.DMatrix(X, nthread=1), pred_interactions=True)[:, :-1, :-1]


def peer_lightgbm(w: Workload, kind: str) -> Explain:
    require(w.name == "B" and kind in ("path", "predict"))
    predict = partial(w.booster().predict, num_threads=1)
    return predict if kind == "predict" else lambda X: predict(X, pred_contrib=True)[:, :-1]


def peer_sklearn(w: Workload, kind: str) -> Explain:
    require(w.name == "C" and kind == "predict")
    forest = w.model()
    return lambda X: forest.predict_proba(X)[:, 1]


def peer_shap(w: Workload, kind: str) -> Explain:
    require(kind in ("path", "interventional", "interactions"))
    explainer = shap.TreeExplainer(w.model(), w.background if kind == "interventional" else None)
    if kind == "interactions":
        return lambda X: w.positive_class(explainer.shap_interaction_values(w.frame(X)))
    return lambda X: w.positive_class(explainer.shap_values(w.frame(X), check_additivity=False))


def peer_woodelf(w: Workload, kind: str) -> Explain:
    require(kind in ("path", "interventional", "interactions"))
    import woodelf

    background = w.background if kind == "interventional" else None
    explainer = woodelf.WoodelfExplainer(w.booster(), background)
    method = explainer.shap_interaction_values if kind == "interactions" else explainer.shap_values
    return lambda X: method(w.frame(X), verbose=False)


def peer_shapiq(w: Workload, kind: str) -> Explain:
    require(kind in ("path", "interventional", "interactions"))
    import shapiq

    options: dict[str, Any] = {"index": "SII", "max_order": 2} if kind == "interactions" else {}
    if kind == "interventional":
        options = {"mode": "interventional", "reference_dataset": w.background.to_numpy()}
    explainer = shapiq.TreeExplainer(w.model(), backend="shapiq", **options)

    def explain(X: np.ndarray) -> Any:
        first = explainer.explain_X(X)[0] if len(X) > 1 else explainer.explain(X[0])
        if kind == "interactions":  # convert the first row only, to shap's convention
            pairs = first.get_n_order_values(2) / 2
            return [pairs + np.diag(first.get_n_order_values(1) - pairs.sum(1))]
        return [first.get_n_order_values(1)]

    return explain


def peer_lime(w: Workload, kind: str) -> Explain:
    """Default settings (quartile bins, 10 features). lime rejects NaN, so use medians."""
    require(kind == "lime")
    from lime.lime_tabular import LimeTabularExplainer

    predict = (peer_lightgbm if w.name == "B" else peer_xgboost)(w, "predict")
    medians = w.rows.median()
    explainer = LimeTabularExplainer(w.rows.fillna(medians).to_numpy(), random_state=0)

    def both_classes(X: np.ndarray) -> np.ndarray:
        risk = predict(X)
        return np.column_stack([1 - risk, risk])

    def explain(X: np.ndarray) -> Any:
        row = np.where(np.isnan(X[0]), medians, X[0])
        return [explainer.explain_instance(row, both_classes, num_samples=5000).score]

    return explain


PEERS = {name[5:]: peer for name, peer in list(globals().items()) if name.startswith("peer_")}


def is_outrun(peer: str, task: str) -> bool:
    """Whether a peer is left out unless asked for. These take minutes, and have never been the fastest."""
    if peer == "shap":  # Its other tasks go to the booster's own library, or take several times as long as shapiq's.
        return task != "one_cold" and TASKS[task][0] != "interventional"
    return peer == "woodelf" or (peer, task) == ("shapiq", "one_cold")


def measure(w: Workload, task: str, peer: str, budget: float) -> Entry:
    kind, count = TASKS[task]
    X = np.resize(w.rows.to_numpy(float), (count, w.rows.shape[1]))  # repeats rows if short
    used = count
    if task == "one_cold":
        seconds, values = fastest(lambda: PEERS[peer](w, kind)(X), budget)
    else:
        run = PEERS[peer](w, kind)
        if peer != "woodelf":  # its cost is mostly per call, so it must never be scaled
            run(X[:1])
            if count > 1 and kind != "predict":
                per_row = fastest(lambda: run(X[:2]), budget / 20)[0] / 2
                used = int(np.clip(budget / per_row, 2, count))
        seconds, values = fastest(lambda: run(X[:used]), budget)
    entry = {"ms": round(1000 * seconds * count / used, 3)}
    if used < count:
        entry["scaled_from_rows"] = used
    return {**entry, "values": np.asarray(values[0], float).ravel().tolist()}


def isolated(action: Callable[[], Entry], timeout: float) -> Entry | None:
    """Run `action` in a child process; return its entry, or one that says why it failed."""

    def child() -> None:
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY_LIMIT, MEMORY_LIMIT))
        sys.stdout = sys.stderr = open(os.devnull, "w")
        try:
            sender.send(action())
        except NotApplicable:
            sender.send(None)
        except Exception as error:
            sender.send({"error": f"{type(error).__name__}: {error}"[:160]})

    receiver, sender = multiprocessing.Pipe(duplex=False)
    process = multiprocessing.get_context("fork").Process(target=child)
    process.start()
    sender.close()
    try:
        if receiver.poll(timeout):
            entry: Entry | None = receiver.recv()
            return entry
        return {"error": f"not finished in {timeout} s"}
    except EOFError:
        return {"error": "crashed"}
    finally:
        process.kill()
        process.join()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--workloads", nargs="+", choices=list("ABC"), default=list("ABC"))
    parser.add_argument("--tasks", nargs="+", choices=TASKS, default=list(TASKS))
    parser.add_argument("--every-peer", action="store_true")
    parser.add_argument("--budget", type=float, default=0.5, help="CPU seconds aimed at per run")
    parser.add_argument("--timeout", type=float, default=60, help="wall seconds per measurement")
    args = parser.parse_args()
    warnings.simplefilter("ignore")
    for module in OPTIONAL:
        try:
            importlib.import_module(module)
        except Exception as error:
            print(f"{module} is unavailable: {error}", file=sys.stderr)

    results: dict[str, dict[str, dict[str, Entry]]] = {}
    for name in args.workloads:
        w = Workload(args.folder, name)
        for task in args.tasks:
            for peer in PEERS:
                if not args.every_peer and is_outrun(peer, task):
                    continue
                entry = isolated(partial(measure, w, task, peer, args.budget), args.timeout)
                if entry is None:
                    continue
                results.setdefault(name, {}).setdefault(task, {})[peer] = entry
    print(json.dumps(results))


if __name__ == "__main__":
    main()
