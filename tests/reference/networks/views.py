"""Networks with a planted cause, whose true explanations can be worked out by hand.

Writes tests/fixtures/networks/views. tests/core/views.rs has each one's formula.
"""

from pathlib import Path

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

FOLDER = Path(__file__).parents[2] / "fixtures/networks/views"


def planted(name, shape, channel, sign, cut, gain, bias, mask=None, further=None):
    """Scores gain * mean(mask * relu(sign * x[channel] - cut)) + bias + further . values."""
    kernel = np.zeros([1, shape[0]] + [1] * (len(shape) - 1))
    kernel[0, channel] = sign
    constants = {"kernel": kernel, "cut": [-cut], "gain": [[gain]], "bias": [bias]}
    inputs = [helper.make_tensor_value_info("x", TensorProto.FLOAT, [1, *shape])]
    nodes = []

    def add(operator, *operands):
        nodes.append(helper.make_node(operator, operands, [f"n{len(nodes)}"]))
        return nodes[-1].output[0]

    last = add("Relu", add("Conv", "x", "kernel", "cut"))
    if mask is not None:
        constants["mask"] = mask.reshape([1, 1, *shape[1:]])
        last = add("Mul", last, "mask")
    last = add("Gemm", add("Flatten", add("GlobalAveragePool", last)), "gain", "bias")
    if further is not None:
        constants["slopes"] = np.array(further)[:, None]
        inputs.append(helper.make_tensor_value_info("values", TensorProto.FLOAT, [1, len(further)]))
        last = add("Add", last, add("MatMul", "values", "slopes"))
    graph = helper.make_graph(
        nodes,
        name,
        inputs,
        [helper.make_tensor_value_info(last, TensorProto.FLOAT, [1, 1])],
        [numpy_helper.from_array(np.asarray(value, np.float32), key) for key, value in constants.items()],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 17)], ir_version=8)
    onnx.checker.check_model(model, full_check=True)
    onnx.save(model, FOLDER / f"{name}.onnx")


FOLDER.mkdir(parents=True, exist_ok=True)
planted("deep-avf", [12, 1000], channel=5, sign=-1, cut=0.3, gain=400, bias=-2)
planted("tall-lead-i", [12, 1000], channel=0, sign=1, cut=0.5, gain=400, bias=-2)
planted("high-pressure", [2, 600], channel=1, sign=1, cut=1, gain=20, bias=-2, further=[0.02, -0.5])
corner = np.zeros([12, 18])
corner[:4, 12:] = 1
planted("bright-corner", [1, 12, 18], channel=0, sign=1, cut=0.6, gain=100, bias=-2, mask=corner)
