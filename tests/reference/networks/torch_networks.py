"""Small networks of each family, from both of PyTorch's exporters.

    python tests/reference/networks/torch_networks.py [NAME...]

NAME.json has PyTorch's own outputs and input gradients, for every NAME.*.onnx.
"""

import copy
import sys

import numpy as np
import onnx
import torch
import torch.nn.functional as F
from oracle import FIXTURES, invented, record, weighting
from torch import nn

FOLDER = FIXTURES / "onnx"


class Net(nn.Module):
    def __init__(self, forward, **parts):
        super().__init__()
        self.run = forward
        for name, part in parts.items():
            setattr(self, name, part)

    def forward(self, x):
        return self.run(self, x)


class NetOfTwo(Net):
    def forward(self, x, y):
        return self.run(self, x, y)


def residual():
    def forward(m, x):
        x = m.stem(x)
        x = F.relu(m.body(x) + m.skip(x))
        pooled = torch.cat([F.adaptive_avg_pool1d(x, 1), x.amax(2, keepdim=True)], 1)
        return m.head(pooled.view(pooled.size(0), -1))

    return Net(
        forward,
        stem=nn.Sequential(nn.Conv1d(3, 6, 5, 2, 2), nn.BatchNorm1d(6), nn.ReLU(), nn.MaxPool1d(3, 2, 1)),
        body=nn.Sequential(
            nn.Conv1d(6, 8, 3, 2, 2, dilation=2, bias=False),
            nn.BatchNorm1d(8),
            nn.ReLU(),
            nn.Dropout(),
            nn.Conv1d(8, 8, 4, padding="same"),
        ),
        skip=nn.Sequential(nn.AvgPool1d(2, ceil_mode=True), nn.Conv1d(6, 8, 1)),
        head=nn.Linear(16, 3),
    ), [(1, 3, 50)]


def dense():
    def forward(m, x):
        x = m.stem(x)
        x = torch.cat([x, m.grow(x)], 1)
        x = F.avg_pool2d(m.norm(x), 3, 2, 1, count_include_pad=False) + F.avg_pool2d(x, 3, 2, 1)
        return m.head(F.max_pool2d(x, 2, ceil_mode=True).flatten(1)).softmax(1)

    return Net(
        forward,
        stem=nn.Conv2d(2, 4, (3, 2), (2, 1), (1, 0)),
        grow=nn.Sequential(nn.BatchNorm2d(4), nn.ReLU(), nn.Conv2d(4, 3, 3, padding=1, padding_mode="reflect")),
        norm=nn.BatchNorm2d(7),
        head=nn.Linear(42, 3),
    ), [(1, 2, 11, 10)]


def mobile():
    def forward(m, x):
        x = m.body(x)
        x = x * m.excite(x)
        x = x + m.next(m.depthwise(x).permute(0, 2, 3, 1)).permute(0, 3, 1, 2)
        return m.head(m.grouped(x).mean((2, 3))).sigmoid()

    return Net(
        forward,
        body=nn.Sequential(
            nn.Conv2d(3, 8, 3, 2, 1), nn.Hardswish(), nn.Conv2d(8, 8, 3, 1, 1, groups=8), nn.BatchNorm2d(8), nn.ReLU6()
        ),
        excite=nn.Sequential(
            nn.AdaptiveAvgPool2d(1), nn.Conv2d(8, 3, 1), nn.SiLU(), nn.Conv2d(3, 8, 1), nn.Hardsigmoid()
        ),
        depthwise=nn.Conv2d(8, 8, 5, padding=2, groups=8),
        next=nn.Sequential(nn.LayerNorm(8), nn.Linear(8, 12), nn.GELU(), nn.Linear(12, 8)),
        grouped=nn.Conv2d(8, 6, 3, groups=2),
        head=nn.Linear(6, 2),
    ), [(1, 3, 10, 10)]


def activations():
    def forward(m, x):
        x = m.norms(x)
        kinds = [
            F.elu,
            F.selu,
            F.celu,
            F.softplus,
            F.softsign,
            F.mish,
            F.hardtanh,
            F.leaky_relu,
            F.logsigmoid,
            torch.tanh,
            torch.abs,
            m.leaky,
        ]
        parts = [kind(x) for kind in kinds] + [
            F.gelu(x, approximate="tanh"),
            F.glu(x, 1),
            F.normalize(x),
            x.clamp(min=0.1) ** 1.5,
        ]
        parts += [
            (x - x.mean(2, keepdim=True)) / x.std(2, keepdim=True),
            torch.where(x > 0, x, -x.exp()),
            torch.minimum(x, x * x),
        ]
        return F.log_softmax(m.head(torch.cat(parts, 1).mean(2)), 1)

    norms = nn.Sequential(nn.Conv1d(2, 4, 3), nn.InstanceNorm1d(4, affine=True), nn.Conv1d(4, 4, 3), nn.GroupNorm(2, 4))
    return Net(forward, norms=norms, leaky=nn.PReLU(4), head=nn.Linear(74, 3)), [(1, 2, 14)]


def decoder():
    def forward(m, x):
        low = m.down(x).relu()
        nearest = F.interpolate(low, scale_factor=2)
        linear = F.interpolate(low, size=(8, 6), mode="bilinear")
        cornered = F.interpolate(low, scale_factor=2, mode="bilinear", align_corners=True)
        x = torch.cat([m.up(low), nearest, linear, cornered], 1)
        return m.head(F.pad(F.pad(x, (1, 0, 0, 2), mode="replicate"), (0, 1, -1, 0), value=0.5).flatten(1))

    return Net(
        forward, down=nn.Conv2d(1, 2, 3, 2, 1), up=nn.ConvTranspose2d(2, 3, 3, 2, 1, 1), head=nn.Linear(648, 1)
    ), [(1, 1, 8, 6)]


def lstm():
    def forward(m, x):
        steps, (last, cell) = m.lstm(m.stem(x).transpose(1, 2))
        return m.head(torch.cat([steps[:, -1], steps.max(1).values, last[-1], cell[0]], 1))

    recurrent = nn.LSTM(4, 3, 2, batch_first=True, bidirectional=True)
    return Net(forward, stem=nn.Conv1d(2, 4, 3, 2), lstm=recurrent, head=nn.Linear(18, 2)), [(1, 2, 15)]


def retain():
    def forward(m, x):
        visits = m.embed(x).flip(1)
        alpha = m.alpha(m.first(visits)[0]).softmax(1)
        beta = m.beta(m.second(visits)[0]).tanh()
        return m.head((alpha * beta * visits).sum(1))

    first, second = nn.GRU(4, 3, 2, batch_first=True), nn.GRU(4, 3, batch_first=True, bidirectional=True, bias=False)
    return Net(
        forward,
        embed=nn.Linear(6, 4),
        first=first,
        second=second,
        alpha=nn.Linear(3, 1),
        beta=nn.Linear(6, 4),
        head=nn.Linear(4, 1),
    ), [(1, 5, 6)]


def transformer():
    def forward(m, x):
        x = m.patches(x).flatten(2).transpose(1, 2)
        x = torch.cat([m.token.expand(x.shape[0], -1, -1), x], 1) + m.places
        x = m.encoder(x)
        q, k, v = m.qkv(x).reshape(1, -1, 3, 2, 4).permute(2, 0, 3, 1, 4).unbind(0)
        x = F.scaled_dot_product_attention(q, k, v, is_causal=True)
        return m.head(torch.einsum("bhtd,bhtd->bd", x, q))

    encoder = nn.TransformerEncoderLayer(8, 2, 12, activation="gelu", batch_first=True, norm_first=True)
    token, places = nn.Parameter(torch.randn(1, 1, 8)), nn.Parameter(torch.randn(1, 5, 8))
    parts = {"patches": nn.Conv2d(1, 8, 4, 4), "qkv": nn.Linear(8, 24), "head": nn.Linear(4, 2)}
    return Net(forward, token=token, places=places, encoder=encoder, **parts), [(1, 1, 8, 8)]


def codes():
    def forward(m, codes, signal):
        x = m.embed(codes) + m.places(torch.arange(codes.shape[1])) + signal
        weights = (x @ x.transpose(1, 2)).masked_fill((codes == 0)[:, None], float("-inf")).softmax(-1)
        return m.head((weights @ x).mean(1))

    net = NetOfTwo(forward, embed=nn.Embedding(9, 4), places=nn.Embedding(6, 4), head=nn.Linear(4, 2))
    return net, [np.array([[3, 8, 1, 0, 0]]), (1, 5, 4)]


def heads():
    def forward(m, signal, facts):
        x = torch.cat([m.stem(signal).relu().mean(2), facts], 1)
        return m.risk(x).sigmoid(), m.age(x)

    return NetOfTwo(forward, stem=nn.Conv1d(2, 4, 3), risk=nn.Linear(6, 2), age=nn.Linear(6, 1)), [(1, 2, 12), (1, 2)]


def pixels():
    net = Net(
        lambda m, x: m.head(m.stem(x.permute(0, 3, 1, 2).float() / 255).flatten(1)),
        stem=nn.Conv2d(3, 2, 3),
        head=nn.Linear(8, 2),
    )
    return net, [np.random.default_rng(1).integers(0, 256, (1, 4, 4, 3), "uint8")]


def flat():
    return nn.Sequential(nn.Conv1d(2, 3, 3), nn.Tanh(), nn.Flatten(), nn.Linear(24, 2)), [(1, 2, 10)]


# For each network, its files: the exporter, the opset, and anything unusual.
NETWORKS = {
    residual: "script-9 script-11 script-20-free dynamo-20",
    dense: "script-11 dynamo-20",
    mobile: "script-13 dynamo-20",
    activations: "script-12 dynamo-21",
    decoder: "script-11 dynamo-20",
    lstm: "script-14-free dynamo-20",
    retain: "script-11 dynamo-20",
    transformer: "script-14 dynamo-20 dynamo-23",
    codes: "script-17-free dynamo-20",
    heads: "script-17 dynamo-20-free",
    pixels: "script-17",
    flat: "script-17-free script-17-half script-17-double dynamo-20-batch",
}


def export(net, inputs, path, variant):
    exporter, opset, *unusual = variant.split("-")
    names = [f"input{place}" for place in range(len(inputs))]
    options = {"dynamo": exporter == "dynamo", "opset_version": int(opset), "input_names": names, "verbose": False}
    if unusual == ["free"]:
        options["dynamic_axes"] = {name: {0: "batch"} for name in names}
        if len(inputs) == 1:
            options["dynamic_axes"]["input0"][2] = "length"
    if unusual in (["half"], ["double"]):
        kind = getattr(torch, unusual[0])
        net, inputs = copy.deepcopy(net).to(kind), [value.to(kind) for value in inputs]
    if unusual == ["batch"]:
        inputs = [torch.cat([value] * 4) for value in inputs]
    torch.onnx.export(net, tuple(inputs), path, **options)
    shrink(path)


def shrink(path):
    """Stack traces are most of a file, and name this computer's folders."""
    model = onnx.load(path, load_external_data=False)
    for node in model.graph.node:
        for entry in node.metadata_props:
            if entry.key.endswith(("stack_trace", "fx_node", "class_hierarchy")):
                entry.value = "/home/author/train.py" if entry.key.endswith("stack_trace") else ""
    del model.graph.metadata_props[:], model.graph.value_info[:]
    path.write_bytes(model.SerializeToString())


def make(build, variants):
    torch.manual_seed(1)
    net, shapes = build()
    net.eval()
    for part in net.modules():
        if isinstance(part, nn.BatchNorm1d | nn.BatchNorm2d):
            part.running_mean.normal_(0, 0.3)
            part.running_var.uniform_(0.3, 2)
    # Weights that half precision holds exactly, and none left at 0 or 1.
    for weights in net.parameters():
        weights.data = (weights.data + 0.15 * torch.randn_like(weights)).half().float()
    arrays = [invented(shape, place) if isinstance(shape, tuple) else shape for place, shape in enumerate(shapes)]
    inputs = [torch.tensor(array, requires_grad=array.dtype == "float32") for array in arrays]
    outputs = net(*inputs)
    outputs = outputs if isinstance(outputs, tuple) else [outputs]
    sum((output * torch.tensor(weighting(output.shape))).sum() for output in outputs).backward()
    record(
        FOLDER / f"{build.__name__}.json",
        arrays,
        [output.detach().numpy() for output in outputs],
        [value.grad if value.grad is None else value.grad.numpy() for value in inputs],
    )
    for variant in variants.split():
        export(net, [value.detach() for value in inputs], FOLDER / f"{build.__name__}.{variant}.onnx", variant)


if __name__ == "__main__":
    for build, variants in NETWORKS.items():
        if build.__name__ in sys.argv[1:] or not sys.argv[1:]:
            make(build, variants)
