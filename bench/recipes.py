"""How each kind of model is trained and saved."""

import pickle
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np
import pandas as pd
from catboost import CatBoostClassifier
from cohorts import Size
from interpret.glassbox import ExplainableBoostingClassifier
from lifelines import CoxPHFitter, WeibullAFTFitter
from lightgbm import LGBMClassifier
from skl2onnx import to_onnx
from skl2onnx.common.data_types import FloatTensorType
from sklearn import ensemble
from sklearn.calibration import CalibratedClassifierCV
from sklearn.compose import make_column_transformer
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import GaussianNB
from sklearn.neighbors import KNeighborsClassifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, SplineTransformer, StandardScaler
from sklearn.svm import SVC
from sksurv.ensemble import RandomSurvivalForest
from sksurv.util import Surv
from xgboost import XGBClassifier

Build = Callable[[pd.DataFrame, Size], Any]
Train = Callable[[pd.DataFrame, pd.DataFrame, Size], bytes]


@dataclass(frozen=True)
class Recipe:
    train: Train
    """From features and outcomes to the model's file."""
    form: Literal["numbers", "labelled", "gapped"] = "numbers"
    is_survival: bool = False
    classes: int | None = None
    """In place of the size's."""


def pickled(build: Build) -> Train:
    return lambda X, y, size: pickle.dumps(build(X, size).fit(X, y["outcome"]))


def scaled(build: Build) -> Build:
    return lambda X, size: make_pipeline(StandardScaler(), build(X, size))


def labels_of(X: pd.DataFrame) -> list[str]:
    return list(X.select_dtypes(exclude="number"))


def encoded(build: Build, imputer: Callable[[], Any] = SimpleImputer) -> Build:
    def pipeline(X: pd.DataFrame, size: Size) -> Any:
        steps = make_column_transformer(
            (make_pipeline(imputer(), StandardScaler()), list(X.select_dtypes("number"))),
            (OneHotEncoder(handle_unknown="ignore"), labels_of(X)),
            sparse_threshold=0,
        )
        return make_pipeline(steps, build(X, size))

    return pipeline


def logistic(X: pd.DataFrame, size: Size) -> Any:
    return LogisticRegression(C=0.1)


def splines(X: pd.DataFrame, size: Size) -> Any:
    measures = [name for name in X if X[name].nunique() > 20]
    steps = make_column_transformer((SplineTransformer(), measures), remainder=StandardScaler())
    return make_pipeline(steps, LogisticRegression())


def ebm(X: pd.DataFrame, size: Size) -> Any:
    return ExplainableBoostingClassifier(
        interactions=4 * size.effort, outer_bags=1, max_rounds=100, smoothing_rounds=20, learning_rate=0.05, n_jobs=1
    )


def forest(X: pd.DataFrame, size: Size) -> Any:
    return ensemble.RandomForestClassifier(50 * size.effort, min_samples_leaf=3, random_state=0)


def xgboost(X: pd.DataFrame, size: Size) -> Any:
    return XGBClassifier(n_estimators=100 * size.effort, max_depth=5, learning_rate=0.05 / size.effort, max_bin=64)


def lightgbm(X: pd.DataFrame, y: pd.DataFrame, size: Size) -> bytes:
    model = LGBMClassifier(n_estimators=100 * size.effort, learning_rate=0.05 / size.effort, max_bin=63, verbose=-1)
    model.fit(X.astype(dict.fromkeys(labels_of(X), "category")), y["outcome"])
    return str(model.booster_.model_to_string()).encode()


def catboost(columns_in_a_ctr: int) -> Build:
    # CatBoost combines no columns in a model of under 200 trees.
    return lambda X, size: CatBoostClassifier(
        200 * size.effort,
        cat_features=labels_of(X),
        max_ctr_complexity=columns_in_a_ctr,
        border_count=32,
        thread_count=1,
        verbose=False,
        allow_writing_files=False,
    )


def network(X: pd.DataFrame, size: Size) -> Any:
    return MLPClassifier((32 * size.effort, 16 * size.effort), alpha=0.1, early_stopping=True, random_state=0)


def onnx_network(X: pd.DataFrame, y: pd.DataFrame, size: Size) -> bytes:
    model = make_pipeline(make_column_transformer((StandardScaler(), list(X))), network(X, size)).fit(X, y["outcome"])
    inputs = [(name, FloatTensorType([None, 1])) for name in X]
    return bytes(to_onnx(model, initial_types=inputs, options={"zipmap": False}).SerializeToString())


def members(X: pd.DataFrame, size: Size) -> list[tuple[str, Any]]:
    return [("linear", scaled(logistic)(X, size)), ("forest", forest(X, size)), ("booster", xgboost(X, size))]


def equation(X: pd.DataFrame, y: pd.DataFrame, size: Size) -> bytes:
    terms = {name: X[name] for name in X}
    terms |= {f"log({name})": np.log(X[name]) for name in X if name.startswith("test")}
    terms |= {f"pmax({name} - 80, 0)^2": np.maximum(X[name] - 80, 0) ** 2 for name in X if name.startswith("vital")}
    table = pd.DataFrame(terms)
    fit = LogisticRegression(C=0.1).fit((table - table.mean()) / table.std(), y["outcome"])
    slopes = fit.coef_[0] / table.std()
    parts = [f"{fit.intercept_[0] - slopes @ table.mean():.6g}", *(f"{b:.6g}*{term}" for term, b in slopes.items())]
    return ("lp = " + " +\n  ".join(parts) + "\nrisk = plogis(lp)\n").encode()


def lifelines(fitter: Callable[[], Any]) -> Train:
    return lambda X, y, size: pickle.dumps(fitter().fit(X.join(y[["months", "died"]]), "months", "died"))


def survival_forest(X: pd.DataFrame, y: pd.DataFrame, size: Size) -> bytes:
    model = RandomSurvivalForest(20 * size.effort, min_samples_leaf=15, max_samples=0.5, random_state=0)
    return pickle.dumps(model.fit(X, Surv.from_dataframe("died", "months", y)))


RECIPES = {
    "logistic": Recipe(pickled(scaled(logistic))),
    "splines": Recipe(pickled(splines)),
    "ebm": Recipe(pickled(ebm), "labelled"),
    "equation": Recipe(equation),
    "naive-bayes": Recipe(pickled(lambda X, size: GaussianNB())),
    "cox": Recipe(lifelines(CoxPHFitter), is_survival=True),
    "weibull": Recipe(lifelines(WeibullAFTFitter), is_survival=True),
    "survival-forest": Recipe(survival_forest, is_survival=True),
    "forest": Recipe(pickled(forest)),
    "xgboost": Recipe(pickled(xgboost)),
    "lightgbm": Recipe(lightgbm, "gapped"),
    "catboost": Recipe(pickled(catboost(1)), "labelled"),
    "catboost-combined": Recipe(pickled(catboost(4)), "labelled"),
    "network": Recipe(pickled(scaled(network))),
    "onnx-network": Recipe(onnx_network),
    "svc": Recipe(pickled(scaled(lambda X, size: SVC(probability=True, random_state=0)))),
    "neighbours": Recipe(pickled(scaled(lambda X, size: KNeighborsClassifier(25)))),
    "calibrated-booster": Recipe(pickled(lambda X, size: CalibratedClassifierCV(xgboost(X, size), cv=3))),
    "soft-vote": Recipe(pickled(lambda X, size: ensemble.VotingClassifier(members(X, size), voting="soft"))),
    "stack": Recipe(pickled(lambda X, size: ensemble.StackingClassifier(members(X, size), cv=2))),
    "one-hot-logistic": Recipe(pickled(encoded(logistic)), "gapped"),
    "one-hot-network": Recipe(pickled(encoded(network)), "gapped"),
    "knn-imputer-booster": Recipe(pickled(encoded(xgboost, KNNImputer)), "gapped"),
    "multiclass-booster": Recipe(pickled(xgboost), classes=4),
}
