"""Train models on raw and on scaled values of public data sets, for bench/half-models.js to judge the input check by.

Usage: python half_models.py FOLDER, with the packages in tests/reference/generator/requirements.txt.
"""

import sys
import warnings
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import joblib
import numpy as np
import pandas as pd
from sklearn import datasets
from sklearn.ensemble import RandomForestClassifier
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MinMaxScaler, StandardScaler
from sklearn.svm import SVC
from SurvSet.data import SurvLoader
from xgboost import XGBClassifier

SEED = 1
MOST_PATIENTS = 1000
MODELS: dict[str, Callable[[], Any]] = {
    "forest": lambda: RandomForestClassifier(10, max_depth=6, random_state=SEED),
    "xgboost": lambda: XGBClassifier(n_estimators=25, max_depth=3, n_jobs=1),
    "svc": SVC,
    "pipeline": lambda: make_pipeline(StandardScaler(), LogisticRegression()),
    "logistic": LogisticRegression,
    "relu": lambda: MLPClassifier((32,), random_state=SEED),
    "tanh": lambda: MLPClassifier((32,), activation="tanh", random_state=SEED),
    "ridge": Ridge,
}
SCALERS = {"standard": StandardScaler, "unit": MinMaxScaler}


def studies() -> Iterator[tuple[str, pd.DataFrame]]:
    """Each has numeric measures, an `event` and an amount called `time`."""
    cancer = datasets.load_breast_cancer(as_frame=True)
    yield "wisconsin", cancer.data.rename(columns={"mean radius": "time"}).assign(event=cancer.target)
    diabetes = datasets.load_diabetes(as_frame=True, scaled=False)
    yield "diabetes", diabetes.data.assign(event=(diabetes.target > 140).astype(int), time=diabetes.target)
    loader = SurvLoader()
    for name in loader.df_ds.ds[~loader.df_ds.is_td]:
        study = loader.load_dataset(name)["df"]
        numbers = study.filter(regex="^num_").astype(float).rename(columns=lambda column: column[4:])
        numbers = numbers.loc[:, numbers.notna().mean() > 0.5]
        events = (study["event"] > 0).astype(int)
        if 2 <= numbers.shape[1] <= 40 and len(study) >= 200 and 0.1 < events.mean() < 0.9:
            yield name, numbers.fillna(numbers.median()).assign(event=events, time=study["time"])


def write(study: pd.DataFrame, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    study = study.sample(min(len(study), MOST_PATIENTS), random_state=SEED)
    is_training = np.arange(len(study)) % 2 == 0
    raw = study.drop(columns=["event", "time"])
    tables = {"raw": raw} | {
        scale: scaler().set_output(transform="pandas").fit(raw[is_training]).transform(raw)
        for scale, scaler in SCALERS.items()
    }
    for scale, table in tables.items():
        table[~is_training].to_csv(folder / f"{scale}.csv", index=False)
        for kind, make in MODELS.items():
            outcome = study["time" if kind == "ridge" else "event"]
            joblib.dump(make().fit(table[is_training], outcome[is_training]), folder / f"{kind}-{scale}.joblib")


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    for name, study in studies():
        write(study, Path(sys.argv[1]) / name)
