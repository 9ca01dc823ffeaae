"""LightGBM cases. Path-dependent values are LightGBM's own, confirmed by enumeration."""

import json

import joblib
import lightgbm as lgb
import numpy as np
import shapley
from corpus import Model, Refusal, case
from studies import as_categories, label_columns

LIBRARIES = ("lightgbm",)
ZERO = float(np.float32(1e-35))
UNSEEN = "never seen"


def unchanged(frame):
    return frame


def settings(draw, **more):
    return {
        "num_leaves": draw.between(7, 14),
        "learning_rate": draw.uniform(0.1, 0.3),
        "n_jobs": 1,
        "verbose": -1,
        "random_state": draw.seed,
        "min_data_per_group": 15,
        "cat_smooth": 2,
        **more,
    }


def train(draw, x, y, rounds=None, weight=None, **more):
    return lgb.train(settings(draw, **more), lgb.Dataset(x, y, weight=weight), rounds or draw.between(8, 14))


def splits_in(node):
    if "split_feature" in node:
        yield node
        yield from splits_in(node["left_child"])
        yield from splits_in(node["right_child"])


def goes_left(node, values):
    if node["decision_type"] == "==":
        return np.isin(values, [int(code) for code in node["threshold"].split("||")])
    filled = np.nan_to_num(values, nan=0.0)
    missing = {"None": False, "Zero": np.abs(filled) <= ZERO, "NaN": np.isnan(values)}[node["missing_type"]]
    return np.where(missing, node["default_left"], filled <= node["threshold"])


def leaves_in(dump, frame, divisor):
    x = frame.assign(**{n: frame[n].cat.codes for n in label_columns(frame)}).to_numpy(float)
    outputs = np.eye(dump["num_tree_per_iteration"]) / divisor

    def split(node):
        if "split_feature" in node:
            return (
                node["split_feature"],
                goes_left(node, x[:, node["split_feature"]]),
                node["left_child"],
                node["right_child"],
            )

    return [
        leaf
        for i, tree in enumerate(dump["tree_info"])
        for leaf in shapley.leaves_of(
            tree["tree_structure"],
            x.shape,
            split,
            lambda n: n.get("internal_count", n.get("leaf_count")),
            lambda n, i=i: n["leaf_value"] * outputs[i % len(outputs)],
        )
    ]


def describe(draw, booster, file, prepare=unchanged, linear=False, **more):
    dump = booster.dump_model()
    divisor = booster.current_iteration() if dump["average_output"] else 1
    parts = {
        "margin": lambda f: booster.predict(prepare(f), raw_score=True) / divisor,
        "predict": lambda f: booster.predict(prepare(f)),
        "thresholds": [
            (draw.spare.columns[n["split_feature"]], n["threshold"])
            for tree in dump["tree_info"]
            for n in splits_in(tree["tree_structure"])
            if n["decision_type"] == "<="
        ],
        "shap": (booster, prepare),
    }
    if not linear:
        parts["contributions"] = lambda f: booster.predict(prepare(f), pred_contrib=True) / divisor
        parts["leaves"] = lambda f: leaves_in(dump, prepare(f), divisor)
    return Model(file, LIBRARIES, **{**parts, **more})


def saved(draw, booster, **more):
    path = str(draw.folder / "model.txt")
    booster.save_model(path)
    return describe(draw, lgb.Booster(model_file=path), "model.txt", **more)


def with_categories(draw):
    x = draw.mixed()
    prepare = as_categories(draw, x)
    return prepare(x), {"prepare": prepare, "unseen": UNSEEN}


@case(
    "lightgbm-binary",
    "sigmoid is not 1; float64 value <= threshold; NaN counts as 0 in columns that had no gaps; covers are counts, not weights",
)
def binary(draw):
    weight = draw.rng.uniform(0.2, 3, len(draw.binary))
    return saved(
        draw,
        train(draw, draw.numeric(), draw.binary, weight=weight, objective="binary", sigmoid=draw.uniform(0.5, 0.8)),
    )


@case("lightgbm-multiclass", "softmax; tree i belongs to class i mod K")
def multiclass(draw):
    return saved(draw, train(draw, draw.numeric(), draw.classes, 6, objective="multiclass", num_class=draw.n_classes))


@case("lightgbm-ova", "multiclassova: one sigmoid per class, with its own slope, not normalised")
def ova(draw):
    return saved(
        draw,
        train(
            draw,
            draw.numeric(),
            draw.classes,
            5,
            objective="multiclassova",
            num_class=draw.n_classes,
            sigmoid=draw.uniform(1.2, 2),
        ),
    )


@case("lightgbm-regression-sqrt", "objective line 'regression sqrt': prediction is sign(margin) * margin^2")
def regression(draw):
    return saved(
        draw, train(draw, draw.numeric(), draw.years - np.median(draw.years), objective="regression", reg_sqrt=True)
    )


@case("lightgbm-poisson", "prediction is exp(margin); fitted on a bare array, so the names are Column_0, ...")
def poisson(draw):
    return saved(draw, train(draw, draw.numeric(names="Column_{}").to_numpy(), draw.count, objective="poisson"))


@case(
    "lightgbm-categorical",
    "bitset splits; labels from the last line, pandas_categorical; missing and unseen labels go right",
)
def categorical(draw):
    x, options = with_categories(draw)
    return saved(draw, train(draw, x, draw.binary, objective="binary"), **options)


@case("lightgbm-zero-as-missing", "missing type Zero: NaN and anything within 1e-35 of zero take the default direction")
def zero_as_missing(draw):
    x = draw.numeric()
    special = [dict.fromkeys(x.columns, value) for value in (1e-36, -1e-36, 1e-34)]
    return saved(draw, train(draw, x, draw.binary, objective="binary", zero_as_missing=True), special=special)


@case(
    "lightgbm-rf",
    "average_output: margin is the MEAN of the trees (LightGBM's raw_score and pred_contrib give the sum, divided here)",
)
def random_forest(draw):
    return saved(
        draw,
        train(
            draw, draw.numeric(), draw.binary, objective="binary", boosting="rf", bagging_freq=1, bagging_fraction=0.7
        ),
    )


@case("lightgbm-dart", "DART weights are already in the leaf values: shrinkage must not be applied again")
def dart(draw):
    return saved(
        draw,
        train(draw, draw.numeric(), draw.years, objective="regression", boosting="dart", drop_rate=0.4, skip_drop=0.1),
    )


@case(
    "lightgbm-linear-tree",
    "linear leaves, falling back to leaf_value when one of the leaf's inputs is NaN; no path-dependent values exist",
)
def linear_tree(draw):
    booster = train(
        draw, draw.numeric(), draw.binary, 6, objective="binary", linear_tree=True, linear_lambda=1, num_leaves=6
    )
    return saved(draw, booster, linear=True)


@case("lightgbm-single-leaf", "a class too rare to split on gives trees with one leaf and empty arrays")
def single_leaf(draw):
    classes = np.where(np.arange(len(draw.binary)) < 3, 2, draw.binary)
    booster = train(draw, draw.numeric(), classes, 5, objective="multiclass", num_class=3, min_sum_hessian_in_leaf=8)
    assert any(tree["num_leaves"] == 1 for tree in booster.dump_model()["tree_info"])
    return saved(draw, booster)


@case(
    "lightgbm-crlf",
    "line ends turned into CRLF, as Git on Windows does: tree_sizes is now wrong; answers are those of the LF original",
)
def crlf(draw):
    x, options = with_categories(draw)
    model = saved(draw, train(draw, x, draw.binary, objective="binary"), **options)
    path = draw.folder / model.file
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    return model


@case("lightgbm-spaces-in-names", "trained on names such as 'mean radius', which LightGBM stores as 'mean_radius'")
def spaces(draw):
    booster = train(draw, *draw.breast_cancer(), objective="binary")
    draw.spare.columns = booster.feature_name()
    return saved(draw, booster)


@case(
    "lightgbm-json-dump",
    "dump_model() written with json.dump: nested nodes, category sets as 'a||b', pandas_categorical",
)
def json_dump(draw):
    x, options = with_categories(draw)
    booster = train(draw, x, draw.binary, objective="binary")
    (draw.folder / "model.json").write_text(json.dumps(booster.dump_model()))
    return describe(draw, booster, "model.json", **options)


@case(
    "lightgbm-pickle",
    "LGBMClassifier in joblib, early stopped, with text class labels and categories: the text model is a string inside",
)
def pickled(draw):
    x, options = with_categories(draw)
    y = np.array(["alive", "died"])[draw.binary]
    fitted = lgb.LGBMClassifier(**settings(draw, n_estimators=200, class_weight="balanced"))
    fitted.fit(x[:600], y[:600], eval_set=[(x[600:], y[600:])], callbacks=[lgb.early_stopping(5, verbose=False)])
    joblib.dump(fitted, draw.folder / "model.joblib")
    loaded = joblib.load(draw.folder / "model.joblib")
    return describe(
        draw,
        loaded.booster_,
        "model.joblib",
        predict=lambda f: loaded.predict_proba(options["prepare"](f))[:, 1],
        **options,
    )


@case("lightgbm-v33", "text format v3, written by 3.3, with categories", python="old")
def v33(draw):
    x, options = with_categories(draw)
    return saved(draw, train(draw, x, draw.binary, objective="binary"), **options)


@case("lightgbm-truncated", "text model cut between two trees: what is left parses, and would predict wrongly")
def truncated(draw):
    text = train(draw, draw.numeric(), draw.binary, objective="binary").model_to_string()
    (draw.folder / "model.txt").write_text(text[: text.index(f"Tree={draw.between(3, 6)}")])
    return Refusal(
        "model.txt", LIBRARIES, "the file ends early: fewer trees than tree_sizes lists, and no 'end of trees'"
    )


@case("lightgbm-ordered-category", "an ordered category has a list of labels, and is split as a number")
def ordered_category(draw):
    x = draw.mixed()
    unordered = as_categories(draw, x)

    def prepare(frame):
        frame = unordered(frame)
        return frame.assign(age_band=frame["age_band"].cat.as_ordered())

    booster = train(draw, prepare(x), draw.binary, objective="binary")
    return saved(draw, booster, prepare=prepare, unseen=UNSEEN, leaves=None)


@case(
    "lightgbm-integer-codes", "integer columns declared as categories have no labels; codes above 63 need several words"
)
def integer_codes(draw):
    x = draw.mixed()
    labels, convert = label_columns(x), as_categories(draw, x)

    def codes(frame):
        return frame.assign(**{n: 25.0 * convert(frame)[n].cat.codes.replace(-1, np.nan) for n in labels})

    draw.spare = codes(draw.spare)
    booster = lgb.train(
        settings(draw, objective="binary"), lgb.Dataset(codes(x), draw.binary, categorical_feature=labels), 10
    )
    return saved(draw, booster, code_columns=tuple(labels), unseen=7.0)


@case("lightgbm-cross-entropy-lambda", "the prediction is ln(1 + exp(margin))")
def cross_entropy_lambda(draw):
    return saved(draw, train(draw, draw.numeric(), draw.binary, objective="cross_entropy_lambda"))


@case("lightgbm-custom-objective", "a custom objective leaves the objective line out: the prediction is the margin")
def custom_objective(draw):
    def squared_error(scores, data):
        return scores - data.get_label(), np.ones(len(scores))

    return saved(draw, train(draw, draw.numeric(), draw.years, objective=squared_error))


@case("lightgbm-json-dump-forest", "a dump with average_output, several classes and zero_as_missing")
def json_dump_forest(draw):
    booster = train(
        draw,
        draw.numeric(),
        draw.classes,
        3,
        objective="multiclass",
        num_class=draw.n_classes,
        boosting="rf",
        bagging_freq=1,
        bagging_fraction=0.7,
        zero_as_missing=True,
    )
    (draw.folder / "model.json").write_text(json.dumps(booster.dump_model(), indent=1))
    return describe(draw, booster, "model.json")
