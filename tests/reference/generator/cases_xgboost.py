"""XGBoost cases. Path-dependent values and interactions are XGBoost's own."""

import json
import pickle

import numpy as np
import xgboost as xgb
from corpus import Model, Refusal, case
from studies import as_categories, label_columns

LIBRARIES = ("xgboost",)


def unchanged(frame):
    return frame


def settings(draw, **more):
    return {
        "max_depth": draw.between(3, 5),
        "learning_rate": draw.uniform(0.15, 0.4),
        "n_jobs": 1,
        "random_state": draw.seed,
        **more,
    }


def estimator(draw, kind=xgb.XGBClassifier, **more):
    return kind(**settings(draw, **{"n_estimators": draw.between(8, 14), **more}))


def train(draw, data, **more):
    return xgb.train(settings(draw, **more), data, draw.between(8, 14))


def trees_of(booster):
    body = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]
    return body.get("gbtree", body)["model"].get("trees", [])


def thresholds_of(booster, names):
    return [
        (names[column], float(np.float32(value)))
        for tree in trees_of(booster)
        for column, value, left, kind in zip(
            tree["split_indices"], tree["split_conditions"], tree["left_children"], tree["split_type"], strict=True
        )
        if left != -1 and kind == 0
    ]


def saved(draw, fitted, file="model.json", prepare=unchanged, types=None, **more):
    """Save, load again, and describe what the loaded model does."""
    path = draw.folder / file
    if file.endswith(".pkl"):
        path.write_bytes(pickle.dumps(fitted))
        loaded = pickle.loads(path.read_bytes())
    else:
        fitted.save_model(path)
        loaded = type(fitted)()
        loaded.load_model(path)
    wrapped = not isinstance(loaded, xgb.Booster)
    booster = loaded.get_booster() if wrapped else loaded
    best = booster.attr("best_iteration") if wrapped else None
    rounds = (0, int(best) + 1 if best else 0)
    m = draw.spare.shape[1]

    def ask(frame, **what):
        data = xgb.DMatrix(
            prepare(frame), enable_categorical=True, feature_types=types, missing=loaded.missing if wrapped else np.nan
        )
        return booster.predict(data, iteration_range=rounds, **what)

    def predict(frame):
        if not wrapped:
            return ask(frame)
        if not isinstance(loaded, xgb.XGBClassifier):
            return loaded.predict(prepare(frame))
        probabilities = loaded.predict_proba(prepare(frame))
        return probabilities[:, 1] if probabilities.shape[1] == 2 else probabilities

    parts = {"margin": lambda f: ask(f, output_margin=True), "predict": predict, "float32": True}
    if trees_of(booster):
        parts["thresholds"] = thresholds_of(booster[: rounds[1]] if best else booster, draw.spare.columns)
        parts["contributions"] = lambda f: ask(f, pred_contribs=True)
        parts["interactions"] = lambda f: ask(f, pred_interactions=True).reshape(len(f), -1, m + 1, m + 1)[..., :m, :m]
        parts["shap"] = (loaded, prepare)
    return Model(file, LIBRARIES, **parts, **more)


@case(
    "xgboost-binary-json",
    "base_score is a bracketed probability; inputs become float32; left when value < threshold; default directions",
)
def binary_json(draw):
    return saved(draw, estimator(draw).fit(draw.numeric(), draw.binary))


@case("xgboost-binary-ubj", "UBJSON with typed arrays; spaces in names; scale_pos_weight changes covers, not the link")
def binary_ubj(draw):
    return saved(draw, estimator(draw, scale_pos_weight=draw.uniform(2, 4)).fit(*draw.breast_cancer()), "model.ubj")


@case(
    "xgboost-regression-no-names",
    "squared error fitted on a bare array: the file has no names, so f0, f1, ... are positional",
)
def regression(draw):
    fitted = estimator(draw, xgb.XGBRegressor).fit(draw.numeric(names="f{}").to_numpy(), draw.years)
    return saved(draw, fitted, prepare=lambda frame: frame.to_numpy())


@case("xgboost-multiclass", "softmax; tree_info gives each tree's class; base_score has one margin per class")
def multiclass(draw):
    classes = np.where(draw.rng.random(len(draw.classes)) < 0.3, 0, draw.classes)  # unequal intercepts
    return saved(draw, estimator(draw, n_estimators=6).fit(draw.numeric(), classes))


@case("xgboost-poisson", "count:poisson: intercept is log(base_score), prediction is exp(margin)")
def poisson(draw):
    return saved(draw, estimator(draw, xgb.XGBRegressor, objective="count:poisson").fit(draw.numeric(), draw.count))


@case("xgboost-cox", "survival:cox: intercept is log(base_score), prediction is a hazard ratio exp(margin)")
def cox(draw):
    data = xgb.DMatrix(draw.numeric(), np.where(draw.event, draw.years, -draw.years))
    return saved(draw, train(draw, data, objective="survival:cox"))


@case("xgboost-aft", "survival:aft: intercept is log(base_score), prediction is a time exp(margin)")
def aft(draw):
    data = xgb.DMatrix(
        draw.numeric(), label_lower_bound=draw.years, label_upper_bound=np.where(draw.event, draw.years, np.inf)
    )
    return saved(
        draw, train(draw, data, objective="survival:aft", aft_loss_distribution=draw.pick("normal", "logistic"))
    )


@case("xgboost-dart", "DART in the 3.4 layout: the booster is named gbtree, yet model.weight_drop scales each tree")
def dart(draw):
    fitted = estimator(draw, booster="dart", rate_drop=draw.uniform(0.2, 0.5), one_drop=1)
    return saved(draw, fitted.fit(draw.numeric(), draw.binary))


@case(
    "xgboost-random-forest",
    "num_parallel_tree with several classes: trees are summed, and tree i is not of class i mod K",
)
def random_forest(draw):
    data = xgb.DMatrix(draw.numeric(), draw.classes)
    options = settings(
        draw,
        objective="multi:softprob",
        num_class=draw.n_classes,
        num_parallel_tree=draw.between(3, 5),
        subsample=0.7,
        colsample_bynode=0.7,
        learning_rate=1,
        max_depth=3,
    )
    return saved(draw, xgb.train(options, data, 2))


@case(
    "xgboost-early-stopping",
    "saved by XGBClassifier (attribute scikit_learn present): only rounds 0..=best_iteration count",
)
def early_stopping(draw):
    x, y = draw.numeric(), draw.binary
    fitted = estimator(draw, n_estimators=200, early_stopping_rounds=6).fit(
        x[:600], y[:600], eval_set=[(x[600:], y[600:])], verbose=False
    )
    assert fitted.best_iteration + 1 < fitted.get_booster().num_boosted_rounds()
    return saved(draw, fitted)


@case(
    "xgboost-early-stopping-booster",
    "saved by Booster (no scikit_learn attribute): Booster.predict uses every tree although best_iteration is stored",
)
def early_stopping_booster(draw):
    x, y = draw.numeric(), draw.binary
    booster = xgb.train(
        settings(draw, objective="binary:logistic"),
        xgb.DMatrix(x[:600], y[:600]),
        200,
        evals=[(xgb.DMatrix(x[600:], y[600:]), "held")],
        early_stopping_rounds=6,
        verbose_eval=False,
    )
    return saved(draw, booster)


@case(
    "xgboost-categorical",
    "labels from cats.enc (unsorted, UTF-8 as signed bytes); listed categories go right; XGBoost rejects unseen labels, so none here",
)
def categorical(draw):
    x = draw.mixed()
    prepare = as_categories(draw, x)
    return saved(draw, estimator(draw, enable_categorical=True).fit(prepare(x), draw.binary), prepare=prepare)


@case("xgboost-pruned", "exact method with gamma: deleted nodes stay in the arrays, and late trees are a single leaf")
def pruned(draw):
    data = xgb.DMatrix(draw.numeric(), draw.binary)
    for gamma in range(4, 20):
        booster = xgb.train(
            settings(draw, objective="binary:logistic", tree_method="exact", gamma=gamma, learning_rate=0.5), data, 14
        )
        trees = trees_of(booster)
        if any(t["left_children"][0] == -1 for t in trees) and any(
            t["tree_param"]["num_deleted"] != "0" for t in trees
        ):
            return saved(draw, booster)
    raise AssertionError("nothing was pruned")


@case("xgboost-vector-leaf", "multi_output_tree: a leaf's right_children entry indexes K values in leaf_weights")
def vector_leaf(draw):
    return saved(draw, estimator(draw, multi_strategy="multi_output_tree").fit(draw.numeric(), draw.classes))


@case("xgboost-gblinear", "linear booster: weights, then bias, plus logit(base_score); a missing value adds nothing")
def gblinear(draw):
    fitted = xgb.XGBClassifier(booster="gblinear", n_estimators=draw.between(20, 40), n_jobs=1, updater="coord_descent")
    return saved(draw, fitted.fit(draw.numeric(), draw.binary))


@case(
    "xgboost-pickle",
    "pickled XGBClassifier: UBJSON {Config, Model} in a bytearray; its missing=-999 is stored only in the wrapper",
)
def pickled(draw):
    x = draw.numeric()
    fitted = estimator(draw, missing=-999.0).fit(x.fillna(-999.0), draw.binary)
    return saved(draw, fitted, "model.pkl", special=[dict.fromkeys(x.columns, -999.0)])


@case(
    "xgboost-v17-dart",
    "1.7 layout: booster named dart with a nested gbtree, bare base_score, no iteration_indptr",
    python="old",
)
def v17_dart(draw):
    data = xgb.DMatrix(draw.numeric(), draw.binary)
    return saved(
        draw,
        train(
            draw,
            data,
            objective="binary:logistic",
            booster="dart",
            rate_drop=0.3,
            one_drop=1,
            base_score=draw.uniform(0.2, 0.4),
        ),
    )


@case(
    "xgboost-v17-categorical",
    "1.7 stores no labels, so rows hold codes; an unknown code goes left; bare NaN tokens in the JSON",
    python="old",
)
def v17_categorical(draw):
    x = draw.mixed()
    labels, convert = label_columns(x), as_categories(draw, x)

    def codes(frame):
        return frame.assign(**{n: convert(frame)[n].cat.codes.replace(-1, np.nan).astype(float) for n in labels})

    draw.spare = codes(draw.spare)
    types = ["c" if name in labels else "float" for name in x.columns]
    data = xgb.DMatrix(codes(x), draw.binary, feature_types=types, enable_categorical=True)
    booster = train(draw, data, objective="binary:logistic", tree_method="hist")
    return saved(draw, booster, types=types, code_columns=tuple(labels), unseen=40.0)


@case("xgboost-v21-multiclass", "2.1 UBJSON: one bare base_score, added as it is to every class", python="mid")
def v21_multiclass(draw):
    return saved(draw, estimator(draw, n_estimators=5).fit(draw.numeric(), draw.classes), "model.ubj")


@case("xgboost-text-dump", "dump_model text looks like a model and is not one")
def text_dump(draw):
    estimator(draw).fit(draw.numeric(), draw.binary).get_booster().dump_model(
        draw.folder / "model.txt", with_stats=True
    )
    return Refusal(
        "model.txt", LIBRARIES, "an XGBoost dump has no base_score or objective; save it with save_model instead"
    )


@case("xgboost-truncated", "UBJSON cut off inside the trees")
def truncated(draw):
    whole = estimator(draw).fit(draw.numeric(), draw.binary).get_booster().save_raw("ubj")
    (draw.folder / "model.ubj").write_bytes(whole[: int(len(whole) * draw.uniform(0.5, 0.8))])
    return Refusal("model.ubj", LIBRARIES, "the file ends early")


@case("xgboost-quantiles", "several quantiles that cross: 3.4 sorts the predictions, and not the margins")
def quantiles(draw):
    data = xgb.DMatrix(draw.numeric(), draw.years)
    return saved(draw, train(draw, data, objective="reg:quantileerror", quantile_alpha=[0.48, 0.5, 0.52], max_depth=2))


@case("xgboost-v21-quantiles", "2.1 leaves crossed quantiles as they are", python="mid")
def v21_quantiles(draw):
    return quantiles(draw)


@case("xgboost-hinge", "binary:hinge predicts 0 or 1")
def hinge(draw):
    return saved(draw, train(draw, xgb.DMatrix(draw.numeric(), draw.binary), objective="binary:hinge"))


@case("xgboost-logitraw", "binary:logitraw: base_score is already a margin")
def logitraw(draw):
    return saved(draw, train(draw, xgb.DMatrix(draw.numeric(), draw.binary), objective="binary:logitraw"))


@case("xgboost-tweedie", "reg:tweedie: a log link")
def tweedie(draw):
    return saved(draw, train(draw, xgb.DMatrix(draw.numeric(), draw.years), objective="reg:tweedie"))


@case("xgboost-multi-label", "two binary targets, each with its own intercept and sigmoid")
def multi_label(draw):
    data = xgb.DMatrix(draw.numeric(), np.column_stack([draw.binary, draw.classes == 0]))
    return saved(draw, train(draw, data, objective="binary:logistic", max_depth=2))


@case("xgboost-tiny-base-score", "since 3.2 a starting probability is clamped to 1e-6")
def tiny_base_score(draw):
    data = xgb.DMatrix(draw.numeric(), draw.binary)
    return saved(
        draw,
        train(
            draw, data, objective="binary:logistic", base_score=1e-8, max_delta_step=3, min_child_weight=0, reg_lambda=0
        ),
    )


@case(
    "xgboost-v17-wrapper",
    "1.7 stores the wrapper's missing=-999 and has no iteration_indptr; early stopping with classes and parallel trees",
    python="old",
)
def v17_wrapper(draw):
    x, y = draw.numeric().fillna(-999.0), draw.classes
    fitted = estimator(
        draw,
        n_estimators=50,
        early_stopping_rounds=2,
        missing=-999.0,
        num_parallel_tree=2,
        subsample=0.8,
        learning_rate=1,
        max_depth=2,
    )
    fitted.fit(x[:600], y[:600], eval_set=[(x[600:], y[600:])], verbose=False)
    return saved(draw, fitted, special=[dict.fromkeys(x.columns, -999.0)])
