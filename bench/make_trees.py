"""Build the tree workloads from the SUPPORT2 cohort (SurvSet).

Usage: make_trees.py OUT_DIR

The outcome is death within 180 days (nobody is censored before then). Files:
  rows.csv         9,105 shuffled patients, 31 numeric-coded features, empty = missing
  labels.csv       their outcomes
  background.csv   the last 100 of those patients
  A.xgb.json       XGBoost, 500 trees of depth 6, logistic link
  B.lgb.txt        LightGBM, 500 trees of 63 leaves, logistic link
  C.sklearn.pkl    scikit-learn random forest, 200 fully grown trees
  C.xgb.json       the same forest as an XGBoost file (output = probability of death)
  manifest.json    library versions and the shape of each model
The models are fitted on all but the first 2,000 rows, which are the ones explained.
"""

import json
import pickle
import sys
from importlib.metadata import version
from pathlib import Path
from typing import Any

import lightgbm as lgb
import numpy as np
import pandas as pd
import xgboost as xgb
from sklearn.ensemble import RandomForestClassifier
from SurvSet.data import SurvLoader

SEED = 0
HELD_OUT = 2000
# Identifiers, the outcome and what leaks it, earlier models' forecasts, one duplicate.
DROPPED = ["pid", "event", "time", "fac_sfdm2", "num_surv2m", "num_surv6m", "fac_num_co"]


def load_cohort() -> tuple[pd.DataFrame, pd.Series]:
    """Return features (exactly representable in float32) and outcomes, shuffled."""
    raw = SurvLoader().load_dataset(ds_name="support2")["df"]
    raw = raw.sample(frac=1, random_state=SEED).reset_index(drop=True)
    died = ((raw["event"] == 1) & (raw["time"] <= 180)).astype(int).rename("died_180d")
    features = {}
    for name, column in raw.drop(columns=DROPPED).items():
        if name.startswith("fac_"):
            column = pd.factorize(column.astype(str), sort=True)[0]
        features[name[4:]] = np.asarray(column, np.float32).astype(np.float64)
    return pd.DataFrame(features), died


def tree_as_xgboost(tree: Any, tree_id: int, scale: float) -> dict[str, Any]:
    """Translate one scikit-learn tree. XGBoost needs siblings to be adjacent."""
    order, parents, first_children = [0], [2**31 - 1], []
    for position, node in enumerate(order):  # breadth first; `order` grows as we go
        if tree.children_left[node] < 0:
            first_children.append(-1)
        else:
            first_children.append(len(order))
            order += [tree.children_left[node], tree.children_right[node]]
            parents += [position, position]
    lefts = np.array(first_children)
    is_leaf = lefts < 0
    # scikit-learn tests x <= t (t in float64); XGBoost tests x < t (t in float32).
    threshold = np.minimum(tree.threshold[order], 1e38)
    rounded = threshold.astype(np.float32)
    strict = np.where(rounded > threshold, rounded, np.nextafter(rounded, np.float32(np.inf)))
    value = (tree.value[order, 0, 1] * scale).astype(np.float32)
    size = len(order)
    return {
        "id": tree_id,
        "tree_param": {
            "num_deleted": "0",
            "num_feature": str(tree.n_features),
            "num_nodes": str(size),
            "size_leaf_vector": "1",
        },
        "parents": parents,
        "left_children": lefts.tolist(),
        "right_children": np.where(is_leaf, -1, lefts + 1).tolist(),
        "split_indices": np.where(is_leaf, 0, tree.feature[order]).tolist(),
        "split_conditions": np.where(is_leaf, value, strict).tolist(),
        "default_left": tree.missing_go_to_left[order].astype(int).tolist(),
        "sum_hessian": tree.weighted_n_node_samples[order].tolist(),
        "base_weights": value.tolist(),
        "loss_changes": [0.0] * size,
        "split_type": [0] * size,
        "categories": [],
        "categories_nodes": [],
        "categories_segments": [],
        "categories_sizes": [],
    }


def forest_as_xgboost(forest: RandomForestClassifier, X: pd.DataFrame, y: pd.Series) -> xgb.Booster:
    """Put the forest's trees into the shell of an XGBoost regressor."""
    count = len(forest.estimators_)
    shell = xgb.train({"max_depth": 1, "base_score": 0.0, "nthread": 1}, xgb.DMatrix(X, y), count)
    document = json.loads(shell.save_raw("json"))
    document["learner"]["gradient_booster"]["model"]["trees"] = [
        tree_as_xgboost(estimator.tree_, i, 1 / count) for i, estimator in enumerate(forest.estimators_)
    ]
    booster = xgb.Booster({"nthread": 1}, model_file=bytearray(json.dumps(document).encode()))
    np.testing.assert_allclose(booster.inplace_predict(X), forest.predict_proba(X)[:, 1], atol=1e-5)
    return booster


def main(out: Path) -> None:
    out.mkdir(parents=True, exist_ok=True)
    rows, died = load_cohort()
    rows.to_csv(out / "rows.csv", index=False)
    died.to_csv(out / "labels.csv", index=False)
    rows.tail(100).to_csv(out / "background.csv", index=False)
    X, y = rows.iloc[HELD_OUT:], died.iloc[HELD_OUT:]

    a = xgb.train(
        {"objective": "binary:logistic", "max_depth": 6, "eta": 0.03, "subsample": 0.8, "seed": SEED, "nthread": 1},
        xgb.DMatrix(X, y),
        500,
    )
    a.save_model(out / "A.xgb.json")

    b = lgb.train(
        {
            "objective": "binary",
            "num_leaves": 63,
            "learning_rate": 0.02,
            "seed": SEED,
            "deterministic": True,
            "force_col_wise": True,
            "num_threads": 1,
            "verbose": -1,
        },
        lgb.Dataset(X, y),
        500,
    )
    b.save_model(out / "B.lgb.txt")

    c = RandomForestClassifier(200, random_state=SEED, n_jobs=1).fit(X, y)
    (out / "C.sklearn.pkl").write_bytes(pickle.dumps(c))
    forest_as_xgboost(c, X, y).save_model(out / "C.xgb.json")

    manifest = {
        "rows": len(rows),
        "features": rows.shape[1],
        "leaves": {
            "A": sum(tree.count("leaf=") for tree in a.get_dump()),
            "B": sum(tree["num_leaves"] for tree in b.dump_model()["tree_info"]),
            "C": int(sum(tree.get_n_leaves() for tree in c.estimators_)),
        },
        "versions": {
            "xgboost": xgb.__version__,
            **{name: version(name) for name in ("lightgbm", "scikit-learn", "SurvSet")},
        },
    }
    (out / "manifest.json").write_text(json.dumps(manifest, indent=2) + "\n")
    print(json.dumps(manifest))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
