"""Writes two tiny networks, invented cases, and the predictions of an author whose preparation no card states."""

from pathlib import Path

import cv2
import numpy as np
import onnxruntime
import wfdb
from onnx import TensorProto, helper, numpy_helper
from PIL import Image
from scipy import signal, special

OUT = Path(__file__).parents[2] / "fixtures/networks/authoring"
CASES = 12
rng = np.random.default_rng(3)


def network(folder, shape, outputs, gain):
    """Gives what runs it."""
    size = int(np.prod(shape))
    weights = {
        "kernel": rng.normal(size=(shape[0], shape[0], *[1] * len(shape[1:]))),
        "dense": rng.normal(size=(size, outputs)) * gain,
    }
    nodes = [
        helper.make_node("Conv", ["x", "kernel"], ["a"]),
        helper.make_node("Relu", ["a"], ["b"]),
        helper.make_node("Flatten", ["b"], ["c"]),
        helper.make_node("MatMul", ["c", "dense"], ["y"]),
    ]
    ends = [
        [helper.make_tensor_value_info(name, TensorProto.FLOAT, [1, *own])]
        for name, own in [("x", shape), ("y", [outputs])]
    ]
    graph = helper.make_graph(
        nodes, "tiny", *ends, [numpy_helper.from_array(it.astype("f4"), name) for name, it in weights.items()]
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8).SerializeToString()
    (folder / "model.onnx").write_bytes(model)
    session = onnxruntime.InferenceSession(model)
    return lambda x: session.run(None, {"x": x[None].astype("f4")})[0][0]


def table(folder, predictions):
    rows = [f"case{number},{number % 2},{own:.6f}\n" for number, own in enumerate(predictions)]
    (folder / "table.csv").write_text("".join(["record,outcome,prediction\n", *rows]))


def signals(folder):
    run, predictions = network(folder, [2, 200], 1, 0.06), []
    band = signal.butter(4, [0.5, 40], "bandpass", fs=100, output="sos")
    for number in range(CASES):
        samples = rng.normal(size=(250, 2)).cumsum(0) / 20
        wfdb.wrsamp(f"case{number}", 125, ["mV"] * 2, ["i", "v1"], samples, fmt=["16"] * 2, write_dir=str(folder))
        x = wfdb.rdrecord(str(folder / f"case{number}")).p_signal.T
        x = signal.sosfiltfilt(band, signal.resample(x, 200, axis=1))
        predictions.append(special.expit(run((x - x.mean(1, keepdims=True)) / x.std(1, keepdims=True))[0]))
    table(folder, predictions)


def images(folder):
    run, predictions = network(folder, [3, 8, 8], 2, 0.6), []
    y, x = np.mgrid[:14, :20]
    for number in range(CASES + 1):
        pixels = ((30 + 7 * x + 3 * y)[..., None] + rng.integers(0, 40, (14, 20, 3))).astype("u1")
        if number == CASES:
            Image.fromarray(pixels).save(folder / "usual.png")
            Image.fromarray(255 - pixels).save(folder / "inverted.png")
            break
        Image.fromarray(pixels).save(folder / f"case{number}.png")
        predictions.append(special.softmax(run((cv2.resize(pixels, (8, 8)) / 127.5 - 1).transpose(2, 0, 1)))[1])
    table(folder, predictions)


if __name__ == "__main__":
    for write in [signals, images]:
        (OUT / write.__name__).mkdir(parents=True, exist_ok=True)
        write(OUT / write.__name__)
