"""What PyTorch and Captum give for the package's and the command's tests. Run it again when an example is rebuilt."""

import json
from pathlib import Path

import numpy as np
import onnx
import pandas as pd
import torch
import wfdb
from captum import attr
from onnx.numpy_helper import to_array
from oracle import FIXTURES, invented
from PIL import Image
from scipy.signal import resample_poly
from sklearn.metrics import roc_auc_score
from torch import nn

FOLDER = FIXTURES / "package"
EXAMPLES = Path(__file__).parents[3] / "examples"


def listed(values):
    return [float(f"{value:.7g}") for value in values.detach().flatten()]


def rhythms():
    """Three classes, a softmax in the graph, and weights in a file of their own."""
    torch.manual_seed(0)
    body = nn.Sequential(
        nn.Conv1d(2, 8, 5, stride=2), nn.ReLU(), nn.Conv1d(8, 16, 3), nn.ReLU(),
        nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(16, 3),
    ).eval()  # fmt: skip
    cases = invented((3, 2, 24), 0)
    np.save(FOLDER / "cases.npy", cases)
    x = torch.tensor(cases, requires_grad=True)
    path = FOLDER / "rhythms.onnx"
    torch.onnx.export(nn.Sequential(body, nn.Softmax(1)).eval(), (x[:1],), path, dynamo=True, external_data=True)
    model = onnx.load(path, load_external_data=False)
    for node in model.graph.node:
        del node.metadata_props[:]  # They hold this computer's paths.
    path.write_bytes(model.SerializeToString())
    maps = {
        "gradient": attr.Saliency(body).attribute(x, target=1, abs=False),
        "integratedGradients": attr.IntegratedGradients(body).attribute(
            x, target=1, n_steps=8000, method="riemann_middle"
        ),
        "deepLift": attr.DeepLift(body).attribute(x, target=1),
        "guidedBackprop": attr.GuidedBackprop(body).attribute(x, target=1),
        "gradCam": attr.LayerGradCam(body, body[3]).attribute(x, target=1, relu_attributions=True),
    }
    assert maps["gradCam"].max() > 0
    scores = {"margins": listed(body(x)), "predictions": listed(body(x).softmax(1))}
    return scores | {"maps": {name: listed(values) for name, values in maps.items()}}


def example(name, strides, convolve, read, extension):
    """The example's weights, run in PyTorch."""
    folder = EXAMPLES / name
    graph = onnx.load(folder / "model.onnx").graph
    stored = {tensor.name: torch.tensor(to_array(tensor)).double() for tensor in graph.initializer}
    *layers, head = (
        [stored[name] for name in node.input[1:]] for node in graph.node if node.op_type in ("Conv", "Gemm")
    )

    def risk(x):
        for (weights, bias), stride in zip(layers, strides, strict=True):
            x = convolve(x, weights, bias, stride, weights.shape[-1] // 2).relu()
        return nn.functional.linear(x.flatten(2).mean(2), *head).sigmoid()[:, 0]

    table = pd.read_csv(folder / "cohort" / "outcomes.csv", index_col="record")
    cohort = risk(torch.tensor(np.array([read(folder / "cohort" / f"{record}{extension}") for record in table.index])))
    patient = torch.tensor(read(folder / f"patient{extension}"))[None]
    outcomes = table.iloc[:, 0].to_numpy()
    found = {"patient": risk(patient).item(), "cohort": listed(cohort), "auroc": roc_auc_score(outcomes, cohort)}
    found["brier"] = float(np.mean((cohort.numpy() - outcomes) ** 2))
    if name == "ecg":
        shares = attr.IntegratedGradients(risk).attribute(patient, n_steps=1000, method="riemann_middle")
        found |= {"flatLine": risk(0 * patient).item(), "leads": listed(shares.sum(2))}
    return found


def ecg(path):
    signals, header = wfdb.rdsamp(str(path))
    leads = resample_poly(signals.T, 100, header["fs"], axis=1)
    return (leads - leads.mean(1, keepdims=True)) / np.ptp(leads, axis=1, keepdims=True)


def film(path):
    return (np.array(Image.open(path))[None] / 255 - 0.57) / 0.17


FOLDER.mkdir(exist_ok=True)
expected = {
    "rhythms": rhythms(),
    "ecg": example("ecg", [2, 2, 2], nn.functional.conv1d, ecg, ""),
    "pneumonia": example("pneumonia", [1, 2, 2, 1], nn.functional.conv2d, film, ".png"),
}
(FOLDER / "expected.json").write_text(json.dumps(expected) + "\n")
