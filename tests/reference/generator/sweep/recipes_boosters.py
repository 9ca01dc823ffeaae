"""XGBoost, LightGBM and CatBoost: their objectives, options and wrappers, in each form that they can be saved in."""

import json
import pickle
from importlib import import_module

import joblib
import numpy as np
import pandas as pd
from draw import LABELS, NUMBERS, Trained, recipe
from sklearn.calibration import CalibratedClassifierCV

ROUNDS = 6


def release(module):
    return tuple(int(part) for part in import_module(module).__version__.split(".")[:2])


def training_table(draw, labels):
    return draw.table(labels=labels, gaps=draw.random.sample(NUMBERS, draw.pick(0, 1, 3)))


def target(draw, table, kind):
    if kind in ("binary", "classes"):
        return draw.classes(table, 2 if kind == "binary" else 3)
    if kind == "labels":
        return np.column_stack([draw.classes(table), draw.classes(table)])
    if kind == "amounts":
        return np.column_stack([draw.amounts(table), draw.amounts(table)])
    if kind == "censored":
        return draw.amounts(table) * draw.rng.choice([1, -1], len(table), p=[0.7, 0.3])
    return draw.amounts(table)


def as_categories(table, names, ordered=(), takes_unseen=True):
    """A function that gives a frame the categories that these columns had in training."""
    kinds = {name: pd.CategoricalDtype(sorted(table[name].dropna().unique()), name in ordered) for name in names}

    def typed(frame):
        frame = frame.copy()
        for name, kind in kinds.items():
            if not takes_unseen and not frame[name].dropna().isin(kind.categories).all():
                raise ValueError("an unseen label")
            frame[name] = frame[name].where(frame[name].isin(kind.categories)).astype(kind)
        return frame

    return typed


def positive(probabilities):
    return probabilities[:, 1] if probabilities.ndim == 2 and probabilities.shape[1] == 2 else probabilities


def pickled(draw, model):
    if draw.chance():
        joblib.dump(model, draw.folder / "model.joblib", compress=draw.pick(0, 3))
        return "model.joblib"
    (draw.folder / "model.pkl").write_bytes(pickle.dumps(model, protocol=draw.pick(2, 4, 5)))
    return "model.pkl"


XGBOOST_OBJECTIVES = {
    "binary:logistic": "binary",
    "binary:logitraw": "binary",
    "binary:hinge": "binary",
    "reg:logistic": "binary",
    "multi:softprob": "classes",
    "rank:pairwise": "binary",
    "rank:ndcg": "binary",
    "rank:map": "binary",
    "reg:squarederror": "amount",
    "reg:squaredlogerror": "amount",
    "reg:pseudohubererror": "amount",
    "reg:absoluteerror": "amount",
    "reg:quantileerror": "amount",
    "reg:expectileerror": "amount",
    "reg:gamma": "amount",
    "reg:tweedie": "amount",
    "count:poisson": "amount",
    "survival:cox": "censored",
    "survival:aft": "amount",
}


def xgboost_options(draw, has_categories):
    booster = draw.pick("gbtree", "gbtree", "dart", "gbtree" if has_categories else "gblinear")
    options = {"booster": booster, **draw.options(base_score=[0.2, 0.7], scale_pos_weight=[1, 4])}
    if booster == "gblinear":
        return options | {"updater": "coord_descent"}
    options |= {"max_depth": 3, "tree_method": draw.pick("hist", "approx", "hist" if has_categories else "exact")}
    options |= draw.options(
        num_parallel_tree=[1, 2], gamma=[0, 2], subsample=[0.8], max_delta_step=[1], max_cat_to_onehot=[1, 9]
    )
    if booster == "dart":
        options |= {"rate_drop": 0.3, "normalize_type": draw.pick("tree", "forest")}
    elif options["tree_method"] == "hist" and draw.chance(0.15):
        options |= {"multi_strategy": "multi_output_tree", "num_parallel_tree": 1}
    return options


@recipe("xgboost-booster", needs=["xgboost"], weight=3)
def xgboost_booster(draw):
    xgboost = import_module("xgboost")
    has_categories = release("xgboost") >= (3, 1) and draw.chance(0.4)
    table = training_table(draw, has_categories)
    objective = draw.pick(*XGBOOST_OBJECTIVES)
    kind = XGBOOST_OBJECTIVES[objective]
    if draw.chance(0.4):
        kind = {"binary:logistic": "labels", "reg:squarederror": "amounts"}.get(objective, kind)
    options = {"objective": objective, "verbosity": 0, **xgboost_options(draw, has_categories)}
    options |= {
        "multi:softprob": {"num_class": 3},
        "reg:quantileerror": {"quantile_alpha": draw.pick(0.3, [0.4, 0.5, 0.6])},
        "reg:expectileerror": {"expectile_alpha": 0.3},
        "survival:aft": {"aft_loss_distribution": draw.pick("normal", "logistic", "extreme")},
    }.get(objective, {})
    # Without stored labels, a category is given as its code.
    coded = ["visits"] if options.get("tree_method") == "hist" and not has_categories and draw.chance(0.3) else []
    typed = as_categories(table, LABELS if has_categories else [], takes_unseen=False)

    def matrix(frame, **more):
        if coded:
            kinds = ["c" if name in coded else "q" for name in frame]
            more |= {"feature_names": list(frame), "feature_types": kinds}
        return xgboost.DMatrix(frame.to_numpy() if coded else typed(frame), enable_categorical=True, **more)

    def labelled():
        y = target(draw, table, kind)
        is_interval = objective == "survival:aft"
        return matrix(
            table, **({"label_lower_bound": y, "label_upper_bound": y * 1.5} if is_interval else {"label": y})
        )

    stopping = {"evals": [(labelled(), "test")], "early_stopping_rounds": 2} if draw.chance(0.25) else {}
    booster = xgboost.train(options, labelled(), ROUNDS, verbose_eval=False, **stopping)
    if not stopping and draw.chance(0.15):
        booster = xgboost.train(options, labelled(), 2, xgb_model=booster)
    if options["booster"] != "gblinear" and not stopping and draw.chance(0.15):
        booster = booster[1:4]
    file = draw.pick("model.json", "model.ubj", None)
    if file:
        booster.save_model(draw.folder / file)
    return Trained(
        file or pickled(draw, booster),
        f"{options} {kind} {coded} stopping={bool(stopping)}",
        ("xgboost",),
        table,
        lambda frame: booster.predict(matrix(frame)),
        stepped=options["booster"] != "gblinear",
    )


@recipe("xgboost-wrapper", needs=["xgboost"], weight=2)
def xgboost_wrapper(draw):
    xgboost = import_module("xgboost")
    has_categories = release("xgboost") >= (3, 1) and draw.chance(0.4)
    table = training_table(draw, has_categories)
    typed = as_categories(table, LABELS if has_categories else [], takes_unseen=False)
    kind = draw.pick("binary", "binary", "classes", "labels", "amount", "amounts")
    is_classifier = kind in ("binary", "classes", "labels")
    options = {"n_estimators": ROUNDS, "n_jobs": 1, "verbosity": 0, **xgboost_options(draw, has_categories)}
    options |= {"enable_categorical": has_categories}
    is_forest = options["booster"] == "gbtree" and draw.chance(0.2)
    is_pickled = draw.chance(0.6)
    # Since 2.0 only a pickle keeps the marker.
    if (is_pickled or release("xgboost") < (2, 0)) and not has_categories and draw.chance(0.4):
        options["missing"] = draw.pick(-999.0, 0.0, 1.0)
    if kind == "classes" and draw.chance():
        options["objective"] = "multi:softmax"
    fitting = {}
    if not is_forest and draw.chance(0.3):
        options["early_stopping_rounds"] = 2
        fitting = {"eval_set": [(typed(table), target(draw, table, kind))], "verbose": False}
    name = ("XGBRF" if is_forest else "XGB") + ("Classifier" if is_classifier else "Regressor")
    model = getattr(xgboost, name)(**options)
    if is_pickled and kind in ("binary", "classes") and not fitting and draw.chance(0.2):
        model = CalibratedClassifierCV(model, cv=2)
    model.fit(typed(table), target(draw, table, kind), **fitting)
    file = pickled(draw, model) if is_pickled else draw.pick("model.json", "model.ubj")
    if not is_pickled:
        model.save_model(draw.folder / file)

    def predict(frame):
        answer = (model.predict_proba if is_classifier else model.predict)(typed(frame))
        return positive(answer) if kind == "binary" else answer

    edits = [{"crea": options["missing"]}] if "missing" in options else []
    return Trained(file, f"{type(model).__name__} {name} {options} {kind}", ("xgboost",), table, predict, edits=edits)


LIGHTGBM_OBJECTIVES = {
    "binary": "binary",
    "cross_entropy": "binary",
    "cross_entropy_lambda": "binary",
    "lambdarank": "classes",
    "rank_xendcg": "classes",
    "multiclass": "classes",
    "multiclassova": "classes",
    **dict.fromkeys(["regression", "l1", "huber", "fair", "quantile", "mape", "poisson", "gamma", "tweedie"], "amount"),
}


def lightgbm_options(draw):
    options = {"verbose": -1, "num_threads": 1, "num_leaves": 6, "min_data_per_group": 5, "min_child_samples": 5}
    options |= draw.options(
        sigmoid=[0.5, 2], reg_sqrt=[True], boost_from_average=[False], max_bin=[15], max_cat_to_onehot=[1, 9]
    )
    rare = [{"zero_as_missing": True}, {"use_missing": False}, {"linear_tree": True}, {"is_unbalance": True}]
    options |= draw.pick({}, {}, {"scale_pos_weight": 3}, {"extra_trees": True}, *rare)
    options["boosting_type"] = draw.pick("gbdt", "gbdt", "dart", "goss", "rf")
    return options | ({"subsample": 0.7, "subsample_freq": 1} if options["boosting_type"] == "rf" else {})


def lightgbm_table(draw):
    has_categories = draw.chance(0.4)
    table = training_table(draw, has_categories)
    return table, as_categories(table, LABELS if has_categories else [], draw.pick((), (), ["ward"]))


@recipe("lightgbm-booster", needs=["lightgbm"], weight=3)
def lightgbm_booster(draw):
    lightgbm = import_module("lightgbm")
    table, typed = lightgbm_table(draw)
    objective = draw.pick(*LIGHTGBM_OBJECTIVES)
    options = {"objective": objective, **lightgbm_options(draw)}
    options |= {"num_class": 3} if objective.startswith("multiclass") else {}
    declared = ["stage", *(name for name in LABELS if name in table)] if draw.chance(0.3) else "auto"
    group = [len(table)] if "rank" in objective else None
    y = target(draw, table, LIGHTGBM_OBJECTIVES[objective])
    booster = lightgbm.train(
        options, lightgbm.Dataset(typed(table), y, group=group, categorical_feature=declared), ROUNDS
    )
    file = draw.pick("model.txt", "model.txt", "model.json", None)
    if file == "model.txt":
        booster.save_model(str(draw.folder / file))
    elif file:
        (draw.folder / file).write_text(json.dumps(booster.dump_model(), default=lambda number: number.item()))
    return Trained(
        file or pickled(draw, booster),
        f"{options} {declared}",
        ("lightgbm",),
        table,
        lambda frame: booster.predict(typed(frame)),
        stepped="linear_tree" not in options,
    )


@recipe("lightgbm-wrapper", needs=["lightgbm"], weight=2)
def lightgbm_wrapper(draw):
    lightgbm = import_module("lightgbm")
    table, typed = lightgbm_table(draw)
    kind = draw.pick("binary", "binary", "classes", "amount")
    options = {"n_estimators": ROUNDS, **lightgbm_options(draw)}
    at_prediction = [
        {"pred_early_stop": True, "pred_early_stop_freq": 1, "pred_early_stop_margin": 0.1},
        {"pred_early_stop": False},
        {"predict_raw_score": True},
        {"start_iteration_predict": 2, "num_iteration_predict": 2},
        {"predict_disable_shape_check": True},
    ]
    options |= draw.pick(*at_prediction) if draw.chance(0.3) else {}
    y = target(draw, table, kind)
    if kind == "amount":
        model = lightgbm.LGBMRegressor(objective=draw.pick(None, "poisson", "quantile"), **options)
    else:
        model = lightgbm.LGBMClassifier(class_weight=draw.pick(None, "balanced"), **options)
        y = np.array(draw.pick([0, 1, 2], [1, 2, 4], ["a", "b", "c"]))[y]
    fitting = {}
    if options["boosting_type"] == "gbdt" and draw.chance(0.3):
        fitting = {"eval_set": [(typed(table), y[::-1])], "callbacks": [lightgbm.early_stopping(2, verbose=False)]}
    elif kind != "amount" and draw.chance(0.35):
        model = CalibratedClassifierCV(model, cv=2)
    model.fit(typed(table), y, **fitting)

    def predict(frame):
        return model.predict(typed(frame)) if kind == "amount" else positive(model.predict_proba(typed(frame)))

    about = f"{type(model).__name__} {options} {kind} stopping={bool(fitting)}"
    return Trained(pickled(draw, model), about, ("lightgbm",), table, predict)


CATBOOST_LOSSES = {
    "Logloss": "binary",
    "CrossEntropy": "binary",
    "Focal:focal_alpha=0.3;focal_gamma=2": "binary",
    "MultiClass": "classes",
    "MultiClassOneVsAll": "classes",
    "MultiLogloss": "labels",
    "MultiRMSE": "amounts",
    "Cox": "censored",
    "SurvivalAft": "interval",
    **dict.fromkeys(["YetiRank", "PairLogit", "QueryRMSE", "QuerySoftMax", "LambdaMart", "PairLogitPairwise"], "ranks"),
    **dict.fromkeys(
        ["RMSE", "MAE", "MAPE", "Poisson", "LogCosh", "Huber:delta=1", "Lq:q=3", "Expectile:alpha=0.3"], "amount"
    ),
    **dict.fromkeys(["Tweedie:variance_power=1.5", "Quantile:alpha=0.3", "MultiQuantile:alpha=0.2,0.8"], "amount"),
}


@recipe("catboost", needs=["catboost"], weight=4)
def catboost_model(draw):
    catboost = import_module("catboost")
    has_categories = draw.chance(0.6)
    table = training_table(draw, has_categories)
    loss = draw.pick(*CATBOOST_LOSSES, *["Logloss", "MultiClass"] * 5)
    kind = CATBOOST_LOSSES[loss]
    options = {"loss_function": loss, "iterations": ROUNDS, "depth": 3, "learning_rate": 0.3}
    options |= draw.options(nan_mode=["Max"], one_hot_max_size=[1, 10], border_count=[8], random_strength=[20])
    ctrs = ["Buckets", "Counter", "Borders:TargetBorderCount=2", "Borders:Prior=0.3:CtrBorderCount=5"]
    options |= draw.pick(
        {},
        {"grow_policy": draw.pick("Depthwise", "Lossguide")},
        {"boosting_type": "Ordered"},
        {"model_shrink_rate": 0.1},
        {"ignored_features": ["visits"]},
        {"max_ctr_complexity": 3, "model_size_reg": 0},
        {"max_ctr_complexity": 2, "ctr_leaf_count_limit": 3},
        {"simple_ctr": draw.pick(*ctrs), "combinations_ctr": draw.pick(*ctrs), "max_ctr_complexity": 2},
    )
    y = target(draw, table, "classes" if kind == "ranks" else kind)
    if kind == "interval":
        y = np.column_stack([y, y * 1.5])
    if loss in ("Logloss", "MultiClass"):
        options |= draw.options(auto_class_weights=["Balanced", "SqrtBalanced"])
        y = np.array(draw.pick([0, 1, 2], [1, 2, 4], ["a", "b", "c"]))[y]
    is_classifier = kind in ("binary", "classes", "labels")
    name = "Classifier" if is_classifier else "Ranker" if kind == "ranks" else "Regressor"
    quiet = {"verbose": False, "thread_count": 1, "allow_writing_files": False}
    model = getattr(catboost, f"CatBoost{name}")(cat_features=LABELS if has_categories else None, **options, **quiet)
    model.fit(table, y, **({"group_id": np.arange(len(table)) // 10} if kind == "ranks" else {}))
    if draw.chance(0.15):
        model.shrink(4, 1)
    if draw.chance(0.15):
        model.set_scale_and_bias(0.5, (np.atleast_1d(model.get_scale_and_bias()[1]) + 0.2).tolist())
    form = draw.pick("cbm", "json", None)
    if form:
        model.save_model(str(draw.folder / f"model.{form}"), format=form)

    # CatBoost takes no gap in a category, even in one that it never reads.
    ask = model.predict_proba if is_classifier else model.predict
    probes = [table.assign(**{name: label}) for name in LABELS if name in table for label in table[name].unique()]
    unread = [
        name
        for name in LABELS
        if name in table and all((ask(probe) == ask(probe.assign(**{name: ""}))).all() for probe in probes)
    ]

    def predict(frame):
        answer = ask(frame.fillna(dict.fromkeys(unread, "")))
        return positive(answer) if kind == "binary" else answer

    file = f"model.{form}" if form else pickled(draw, model)
    return Trained(file, f"{options} {name}", ("catboost",), table, predict, stepped=True)
