"""ONNX files, against onnxruntime: converters' exports, and graphs put together from the operators that open."""

from importlib import import_module

import numpy as np
import onnx
import onnxmltools
import onnxruntime
from draw import LABELS, NUMBERS, Trained, recipe
from lightgbm import LGBMClassifier, LGBMRegressor
from onnx import TensorProto, helper, numpy_helper
from onnxmltools.convert.common import data_types as booster_types
from skl2onnx import convert_sklearn
from skl2onnx.common import data_types
from sklearn import ensemble, linear_model, neural_network, preprocessing, svm, tree
from sklearn.base import is_classifier
from sklearn.compose import ColumnTransformer
from sklearn.discriminant_analysis import LinearDiscriminantAnalysis
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from xgboost import XGBClassifier, XGBRegressor

NEEDS = ["onnxruntime", "skl2onnx", "onnxmltools"]
TYPES = {"float": np.float32, "double": np.float64, "int64": np.int64, "int32": np.int32, "string": object}


def trained(draw, graph, table, about, wanted, **more):
    """`wanted` names each output that is a prediction, with whether it has a column for each of two classes."""
    onnx.save(graph, draw.folder / "model.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 4
    session = onnxruntime.InferenceSession(graph.SerializeToString(), options)

    def given(frame, described):
        kind = TYPES[described.type.removeprefix("tensor(").removesuffix(")")]
        columns = frame[[described.name]] if described.name in frame else frame
        if np.dtype(kind).kind == "i" and columns.shape[1] == 1 and columns.isna().any(axis=None):
            raise ValueError("an integer cannot be missing")
        # A gap in a table of integers must be withheld, unless the graph drops its column.
        return columns.fillna({"O": "", "i": 10**6}.get(np.dtype(kind).kind, np.nan)).to_numpy().astype(kind)

    def predict(frame):
        results = session.run(list(wanted), {each.name: given(frame, each) for each in session.get_inputs()})
        tables = [[list(row.values()) for row in each] if isinstance(each, list) else each for each in results]
        tables = [np.reshape(each, (len(frame), -1)) for each in tables]
        return np.hstack([each[:, int(is_pair) :] for each, is_pair in zip(tables, wanted.values(), strict=True)])

    return Trained("model.onnx", about, ("onnxruntime",), table, predict, **more)


def fitted(draw, model, table):
    """Also whether it has two classes."""
    if not is_classifier(model):
        return model.fit(table, draw.amounts(table)), False
    count = draw.pick(2, 2, 3)
    classes = draw.classes(table, count)
    if not isinstance(model, XGBClassifier):
        classes = np.array(draw.pick([0, 1, 2], [1, 2, 4], ["a", "b", "c"]))[classes]
    return model.fit(table, classes), count == 2


def estimator(draw):
    small = {"n_estimators": 4, "max_depth": 3, "random_state": 0}
    network = {"hidden_layer_sizes": draw.pick((4,), (4, 3)), "max_iter": 20, "random_state": 0}
    network["activation"] = draw.pick("relu", "tanh", "logistic", "identity")
    return draw.pick(
        linear_model.LogisticRegression(fit_intercept=draw.chance(0.8), max_iter=30),
        linear_model.SGDClassifier(loss="log_loss", random_state=0, alpha=1),
        linear_model.Ridge(),
        linear_model.RidgeClassifier(),
        linear_model.PoissonRegressor(max_iter=20),
        LinearDiscriminantAnalysis(),
        svm.LinearSVC(max_iter=50),
        tree.DecisionTreeClassifier(max_depth=3),
        tree.DecisionTreeRegressor(max_depth=3),
        ensemble.RandomForestClassifier(**small),
        ensemble.ExtraTreesRegressor(**small),
        ensemble.GradientBoostingClassifier(**small),
        ensemble.GradientBoostingRegressor(**small),
        neural_network.MLPClassifier(**network),
        neural_network.MLPRegressor(**network),
    )


@recipe("onnx-sklearn", needs=NEEDS, weight=3)
def sklearn_export(draw):
    has_labels = draw.chance()
    gaps = draw.pick([], ["crea", "change"])
    table = draw.table(labels=has_labels, gaps=gaps)
    scaler = draw.pick("Standard", "MinMax", "Robust", "MaxAbs")
    steps = [SimpleImputer(strategy=draw.pick("mean", "median"))] if gaps else []
    numbers = make_pipeline(*steps, getattr(preprocessing, f"{scaler}Scaler")())
    encoder = draw.pick(
        preprocessing.OneHotEncoder(handle_unknown="ignore", sparse_output=False),
        preprocessing.OneHotEncoder(drop="first", sparse_output=False),
        preprocessing.OrdinalEncoder(),
    )
    parts = [("numbers", numbers, NUMBERS), ("codes", encoder, ["stage"])]
    parts += [("labels", encoder, LABELS)] if has_labels else []
    model, is_pair = fitted(
        draw, make_pipeline(ColumnTransformer(parts), estimator(draw)), table.astype({"stage": int})
    )
    number = draw.pick(*[data_types.FloatTensorType] * 4, data_types.DoubleTensorType)
    kinds = {"stage": data_types.Int64TensorType, **dict.fromkeys(LABELS, data_types.StringTensorType)}
    options = {}
    if hasattr(model, "predict_proba"):
        options = draw.pick({}, {"zipmap": False}, {"zipmap": False, "output_class_labels": True})
    graph = convert_sklearn(
        model,
        initial_types=[(name, kinds.get(name, number)([None, 1])) for name in table],
        options={id(model): options} if options else None,
        target_opset={"": draw.pick(12, 17, 21), "ai.onnx.ml": draw.pick(2, 3)},
    )
    wanted = {graph.graph.output[int(is_classifier(model))].name: is_pair}
    return trained(draw, graph, table, f"{model[-1]} {scaler} {encoder} {number.__name__} {options}", wanted)


@recipe("onnx-booster", needs=NEEDS)
def booster_export(draw):
    table = draw.table(gaps=draw.pick([], ["crea", "change"]))
    small = {"n_estimators": 4, "max_depth": 3, "n_jobs": 1}
    light = {**small, "verbose": -1, "min_child_samples": 5}
    model = draw.pick(
        XGBClassifier(**small),
        XGBRegressor(**small, objective=draw.pick("reg:squarederror", "count:poisson", "reg:gamma")),
        LGBMClassifier(**light),
        LGBMClassifier(**light, boosting_type="rf", subsample=0.7, subsample_freq=1),
        LGBMRegressor(**light, objective=draw.pick("regression", "poisson", "quantile")),
    )
    # XGBoost's converter wants columns with no names.
    model, is_pair = fitted(draw, model, table.rename(columns={name: f"f{i}" for i, name in enumerate(table)}))
    convert = onnxmltools.convert_xgboost if "XGB" in type(model).__name__ else onnxmltools.convert_lightgbm
    graph = convert(model, initial_types=[("X", booster_types.FloatTensorType([None, table.shape[1]]))])
    about = f"{type(model).__name__} {model.objective}"
    return trained(draw, graph, table, about, {graph.graph.output[-1].name: is_pair}, stepped=True)


@recipe("onnx-catboost", needs=[*NEEDS, "catboost"])
def catboost_export(draw):
    table = draw.table(gaps=draw.pick([], ["crea", "change"]))
    options = draw.options(nan_mode=["Max"], boost_from_average=[True, False])
    kind = draw.pick("CatBoostClassifier", "CatBoostRegressor")
    quiet = {"verbose": False, "thread_count": 1, "allow_writing_files": False}
    model, is_pair = fitted(
        draw, getattr(import_module("catboost"), kind)(iterations=4, depth=3, **options, **quiet), table
    )
    model.save_model(str(draw.folder / "model.onnx"), format="onnx")
    graph = onnx.load(draw.folder / "model.onnx")
    return trained(draw, graph, table, f"{kind} {options}", {graph.graph.output[-1].name: is_pair}, stepped=True)


class Builder:
    """A graph that grows by one node at a time."""

    def __init__(self, draw):
        self.draw = draw
        self.nodes = []
        self.constants = []

    def constant(self, values, kind):
        name = f"c{len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(values).astype(kind), name))
        return name

    def add(self, operator, *inputs, outputs=1, **attributes):
        names = [f"n{len(self.nodes)}_{output}" for output in range(outputs)]
        domain = "" if onnx.defs.has(operator) else "ai.onnx.ml"
        self.nodes.append(helper.make_node(operator, inputs, names, domain=domain, **attributes))
        return names[-1]

    def cast(self, name, kind):
        return self.add("Cast", name, to=helper.np_dtype_to_tensor_dtype(np.dtype(kind)))

    def prepare(self, name, kind, width):
        """One step on a table of numbers. Gives its new name, type and width."""
        draw = self.draw
        step = draw.pick("Cast", "Cast", "Add", "Sub", "Mul", "Div", "Div", "Scaler", "Gather", "Concat", "OneHot")
        if step == "Cast":
            kind = draw.pick(np.float32, np.float64, np.int64, np.int32)
            return self.cast(name, kind), kind, width
        if step == "Scaler":
            offset, scale = draw.rng.uniform(0.1, 2, (2, width)).tolist()
            return self.add(step, name, offset=offset, scale=scale), np.float32, width
        if step == "Gather":
            indexes = self.constant(draw.rng.integers(-width, width, 3), np.int64)
            return self.add(step, name, indexes, axis=draw.pick(1, -1)), kind, 3
        if step == "Concat":
            return self.add(step, name, name, axis=draw.pick(1, -1)), kind, 2 * width
        if step == "OneHot":
            hot = self.add("OneHotEncoder", name, cats_int64s=[0, 1, 2])
            copies = draw.pick(1, 2)
            hot = self.add("Concat", *[hot] * copies, axis=draw.pick(1, 2, -1))
            return self.add("Flatten", hot), np.float32, 3 * width * copies
        values = draw.rng.uniform(1, 4, draw.pick((), (width,), (1, width)))
        constant = self.cast(self.constant(values, np.float64), kind) if draw.chance() else self.constant(values, kind)
        return self.add(step, *([constant, name] if draw.chance(0.1) else [name, constant])), kind, width

    def weights(self, *shape):
        return self.draw.rng.normal(0, 0.05, shape)

    def network(self, name, width):
        draw = self.draw
        for size in draw.pick([1], [3], [3, 1], [3, 2]):
            if draw.chance():
                name = self.add("MatMul", name, self.constant(self.weights(width, size), np.float32))
                name = self.add("Add", name, self.constant(self.weights(size), np.float32))
            else:
                options = draw.options(alpha=[0.5], beta=[2.0], transB=[1])
                matrix = self.weights(*((size, width) if "transB" in options else (width, size)))
                constants = [self.constant(each, np.float32) for each in (matrix, self.weights(size))]
                name = self.add("Gemm", name, *constants, **options)
            name = self.add(draw.pick("Identity", "Sigmoid", "Sigmoid", "Relu", "Tanh", "Softmax"), name)
            width = size
        return name, False

    def linear(self, name, width):
        draw = self.draw
        rows = draw.pick(1, 2, 3)
        options = {"coefficients": self.weights(rows * width).tolist(), "intercepts": self.weights(rows).tolist()}
        options |= draw.options(post_transform=["NONE", "LOGISTIC", "LOGISTIC", "SOFTMAX", "PROBIT"])
        if draw.chance():
            return self.add("LinearRegressor", name, targets=rows, **options), False
        labels = list(range(max(rows, 2)))
        return self.add("LinearClassifier", name, outputs=2, classlabels_ints=labels, **options), rows < 3

    def trees(self, name, width):
        draw = self.draw
        stumps = 3
        modes = ["BRANCH_LEQ", "BRANCH_LT", "BRANCH_GTE", "BRANCH_GT", "BRANCH_EQ", "BRANCH_NEQ"]
        options = {
            "nodes_treeids": np.repeat(range(stumps), 3).tolist(),
            "nodes_nodeids": [0, 1, 2] * stumps,
            "nodes_truenodeids": [1, 0, 0] * stumps,
            "nodes_falsenodeids": [2, 0, 0] * stumps,
            "nodes_modes": [mode for _ in range(stumps) for mode in (draw.pick(*modes), "LEAF", "LEAF")],
            "nodes_featureids": draw.rng.integers(0, width, 3 * stumps).tolist(),
            "nodes_values": draw.rng.integers(0, 3, 3 * stumps).astype(float).tolist(),
            "nodes_missing_value_tracks_true": draw.rng.integers(0, 2, 3 * stumps).tolist(),
        }
        options |= draw.options(post_transform=["NONE", "LOGISTIC", "LOGISTIC", "SOFTMAX"])
        scored = draw.pick([0], [0], [1], [0, 1], [0, 1, 2])
        leaves = [(stump, leaf, output) for stump in range(stumps) for leaf in (1, 2) for output in scored]
        prefix = draw.pick("class", "target")
        for part, values in zip(["treeids", "nodeids", "ids"], zip(*leaves, strict=True), strict=True):
            options[f"{prefix}_{part}"] = list(values)
        options[f"{prefix}_weights"] = draw.rng.uniform(draw.pick(0, -0.3), 0.3, len(leaves)).tolist()
        count = max(*scored, int(prefix == "class")) + 1
        if draw.chance():
            options["base_values"] = draw.rng.uniform(0, 0.1, draw.pick(count, len(scored))).tolist()
        if prefix == "target":
            options |= draw.options(aggregate_function=["SUM", "AVERAGE", "AVERAGE", "MAX"])
            return self.add("TreeEnsembleRegressor", name, n_targets=count, **options), False
        labels = list(range(count))
        return self.add("TreeEnsembleClassifier", name, outputs=2, classlabels_int64s=labels, **options), count == 2


@recipe("onnx-built", needs=NEEDS, weight=4)
def built(draw):
    table = draw.table()
    graph = Builder(draw)
    first = draw.pick(np.float32, np.float32, np.float64, np.int64)
    name, kind, width = "X", first, table.shape[1]
    for _ in range(draw.pick(0, 1, 2, 3)):
        name, kind, width = graph.prepare(name, kind, width)
    name = graph.cast(name, np.float32)
    heads = [draw.pick(graph.network, graph.linear, graph.trees, graph.trees) for _ in range(draw.pick(1, 1, 1, 2))]
    wanted = dict(head(name, width) for head in heads)
    given = helper.make_tensor_value_info("X", helper.np_dtype_to_tensor_dtype(np.dtype(first)), [None, table.shape[1]])
    outputs = [helper.make_tensor_value_info(output, TensorProto.FLOAT, None) for output in wanted]
    body = helper.make_graph(graph.nodes, "built", [given], outputs, graph.constants)
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("ai.onnx.ml", 3)]
    shown = ("to", "post_transform", "class_ids", "base_values", "n_targets", "targets", "classlabels_ints")
    about = " ".join(
        f"{node.op_type}{[(a.name, helper.get_attribute_value(a)) for a in node.attribute if a.name in shown] or ''}"
        for node in graph.nodes
    )
    model = helper.make_model(body, opset_imports=opsets, ir_version=8)
    return trained(draw, model, table, f"{first.__name__} {about}", wanted)
