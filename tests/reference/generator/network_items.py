"""Small invented networks on visits, words and bases, and what Captum, lime and PyTorch say of them.

    python tests/reference/generator/network_items.py

Needs torch, onnx, captum and lime. Writes tests/fixtures/networks/items.
"""

import json
import warnings
from pathlib import Path

import numpy as np
import torch
from captum import attr
from lime.lime_text import LimeTextExplainer
from torch import nn
from torch.nn import functional

FOLDER = Path(__file__).parents[2] / "fixtures/networks/items"
OUTPUT = 1
WIDTH = 4
CODES = 9


class Retain(nn.Module):
    """Choi and others (2016), with three labels, two static features, and a mask for empty visits."""

    def __init__(self, is_indexed=False, is_reversed=False, is_deep=False):
        super().__init__()
        self.is_indexed, self.is_reversed = is_indexed, is_reversed
        self.embed = nn.Embedding(CODES, WIDTH, padding_idx=0) if is_indexed else nn.Linear(CODES, WIDTH)
        self.for_alpha, self.for_beta = [nn.GRU(WIDTH, 3, batch_first=True) for _ in range(2)]
        self.alpha, self.beta = nn.Linear(3, 1), nn.Linear(3, WIDTH)
        self.hidden = nn.ReLU() if is_deep else nn.Identity()
        self.head = nn.Linear(WIDTH + 2, 3)

    def forward(self, x, static):
        visits = (self.embed(x).sum(2) if self.is_indexed else self.embed(x)).flip(1)
        is_empty = (x.sum(2, keepdim=True) == 0).flip(1)
        alpha = self.alpha(self.for_alpha(visits)[0]).masked_fill(is_empty, -torch.inf).softmax(1)
        beta = self.beta(self.for_beta(visits)[0]).tanh()
        scores = self.head(torch.cat([self.hidden((alpha * beta * visits).sum(1)), static], 1))
        return (scores, alpha, beta) if self.is_reversed else (scores, alpha.flip(1), beta.flip(1))

    def contributions(self, x, static, output):
        """The paper's formula: alpha_j W (beta_j * W_emb[:, k]) x_jk."""
        alpha, beta = (it[0].flip(0) if self.is_reversed else it[0] for it in self(x, static)[1:])
        weights = self.head.weight[output]
        rows = self.embed.weight[x[0]] if self.is_indexed else self.embed.weight.T * x[0, :, :, None]
        codes = alpha * ((beta[:, None] * rows) @ weights[:WIDTH])
        bias = self.head.bias[output]
        if not self.is_indexed:
            bias = bias + (alpha * beta * self.embed.bias).sum(0) @ weights[:WIDTH]
        return [codes, static * weights[WIDTH:]], bias, alpha


class Block(nn.Module):
    def __init__(self):
        super().__init__()
        self.query, self.key, self.value, self.out = [nn.Linear(WIDTH, WIDTH) for _ in range(4)]
        self.norm = nn.LayerNorm(WIDTH)

    def forward(self, x, mask):
        q, k, v = (it(x).reshape(-1, 8, 2, WIDTH // 2).transpose(1, 2) for it in [self.query, self.key, self.value])
        weights = (q @ k.transpose(2, 3) / 4 + (1.0 - mask.float())[:, None, None] * -1e4).softmax(-1)
        return self.norm(x + self.out((weights @ v).transpose(1, 2).reshape(-1, 8, WIDTH))), weights


class Transformer(nn.Module):
    """Two layers of two heads. It reads its first token, or the mean of those that are not padding."""

    def __init__(self, is_pooled):
        super().__init__()
        self.is_pooled = is_pooled
        self.embed = nn.Embedding(CODES, WIDTH)
        self.positions = nn.Parameter(0.2 * torch.randn(8, WIDTH))
        self.blocks = nn.ModuleList([Block(), Block()])
        self.head = nn.Linear(WIDTH, 2)

    def forward(self, tokens, mask):
        x, every = self.embed(tokens) + self.positions, []
        for block in self.blocks:
            x, weights = block(x, mask)
            every.append(weights)
        share = mask.float() / mask.float().sum()
        return self.head((x * share[..., None]).sum(1) if self.is_pooled else x[:, 0]), *every


class Convolved(nn.Module):
    def __init__(self, embed):
        super().__init__()
        self.embed = embed
        self.layers = nn.Sequential(nn.Conv1d(4, 3, 3), nn.ReLU(), nn.Flatten(), nn.Linear(18, 2))

    def forward(self, x):
        return (self.layers(self.embed(x).transpose(1, 2)),)


class Scores(nn.Module):
    def __init__(self, net):
        super().__init__()
        self.net = net

    def forward(self, *inputs):
        return self.net(*inputs)[0]


def at_embedding(net, inputs):
    """From index 0, with any other input as it is."""
    x, others = inputs[0], inputs[1:]
    given = {"target": OUTPUT, "additional_forward_args": others or None}
    scores = Scores(net)

    def integrated(function, **steps):
        return attr.LayerIntegratedGradients(function, net.embed).attribute(x, 0 * x, **given, **steps).sum(-1)

    fine = {"n_steps": 2000, "method": "riemann_middle", "internal_batch_size": 1}
    return {
        "integrated20": integrated(scores, n_steps=20, internal_batch_size=1),
        "integrated": integrated(scores, **fine),
        "integratedRisk": integrated(lambda *it: scores(*it).sigmoid(), **fine),
        "gradientTimesInput": attr.LayerGradientXActivation(scores, net.embed).attribute(x, **given).sum(-1),
    }


def of_retain(net, inputs):
    found = {}
    for output in range(3):
        found[f"retain{output}"], found[f"bias{output}"], found["alpha"] = net.contributions(*inputs, output)
    if net.is_indexed:
        return found | at_embedding(net, inputs)
    given = {"target": OUTPUT, "additional_forward_args": inputs[1], "n_steps": 20}
    return found | {"integrated20": attr.IntegratedGradients(Scores(net)).attribute(inputs[0], **given)}


def of_transformer(net, inputs):
    scores, *layers = net(*inputs)
    gradients = torch.autograd.grad(scores[0, OUTPUT], layers)
    mask = inputs[1][0].float()
    read = mask / mask.sum() if net.is_pooled else torch.eye(8)[0]
    rollout = relevance = torch.eye(8)
    for weights, gradient in zip(layers, gradients, strict=True):
        # Abnar and Zuidema (2020)
        mixed = weights[0].mean(0) + torch.eye(8)
        rollout = mixed / mixed.sum(1, keepdim=True) @ rollout
        # Chefer, Gur and Wolf (2021), for self-attention
        relevance = relevance + (gradient * weights)[0].clamp(min=0).mean(0) @ relevance
    found = {"last": read @ layers[-1][0].mean(0), "rollout": read @ rollout}
    return found | {"relevance": read @ (relevance - torch.eye(8))} | at_embedding(net, inputs)


def of_words(net, inputs):
    """LIME leaves a word out by putting index 0 in its place."""
    x = inputs[0]
    samples = []

    def predict(texts):
        kept = torch.tensor([[word != "UNKWORDZ" for word in text.split()] for text in texts])
        samples.extend(kept)
        return net(x * kept)[0].detach().numpy()

    explainer = LimeTextExplainer(bow=False, feature_selection="none", random_state=1)
    fit = explainer.explain_instance("a b c d e f g h", predict, num_samples=60, labels=[OUTPUT])
    lifted = attr.LayerDeepLift(Scores(net), net.embed).attribute(x, 0 * x, OUTPUT).sum(-1)
    weights = torch.tensor([weight for _, weight in sorted(fit.local_exp[OUTPUT])])
    occluded = attr.FeatureAblation(Scores(net)).attribute(x, 0, OUTPUT)
    found = {"limeSamples": samples, "lime": weights, "deepLift": lifted, "occlusion": occluded}
    return found | at_embedding(net, inputs)


def of_bases(net, inputs):
    x = inputs[0]
    references = [x[:, torch.randperm(8)] for _ in range(5)]
    each = [attr.IntegratedGradients(Scores(net)).attribute(x, it, OUTPUT, n_steps=20).sum(-1) for it in references]
    each = torch.stack(each)
    lifted = attr.DeepLiftShap(Scores(net)).attribute(x, torch.cat(references), OUTPUT).sum(-1)
    return {"references": references, "mean": each.mean(0), "errors": each.std(0) / 5**0.5, "deepShap": lifted}


def planted():
    """A transformer whose score comes from token 8. It attends to token 7 even more, and takes nothing from it."""
    net = Transformer(False)
    for weights in net.parameters():
        weights.data *= 0.02
    net.embed.weight.data[8, 0] = net.embed.weight.data[7, 1] = 1
    for block in net.blocks:
        block.norm = nn.Identity()
        block.query.bias.data[::2] = 8
        block.key.weight.data[::2, :2] = torch.tensor([1, 1.2])
        block.value.weight.data[0, 0] = block.out.weight.data[3, 0] = 1
    net.head.weight.data[1, 3], net.head.bias.data[1] = 6, -2
    return net


def flat(values):
    values = values if isinstance(values, (tuple, list)) else [values]
    return [[float(f"{it:.7g}") for it in own.detach().float().flatten().tolist()] for own in values]


def write(name, make, inputs, outputs, oracle, scale=1.5):
    torch.manual_seed(len(name))
    np.random.seed(0)
    net = make().eval()
    for weights in net.parameters():
        weights.data *= scale
    names = {"input_names": ["items", "further"][: len(inputs)], "output_names": outputs}
    torch.onnx.export(net, inputs, FOLDER / f"{name}.onnx", dynamo=False, opset_version=20, **names)
    found = {"inputs": inputs, "scores": net(*inputs)[0]} | oracle(net, inputs)
    lines = [f"{json.dumps(key)}:{json.dumps(flat(it), separators=(',', ':'))}" for key, it in found.items()]
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main():
    warnings.simplefilter("ignore")
    FOLDER.mkdir(parents=True, exist_ok=True)
    indices = torch.tensor([[[3, 1, 0], [5, 0, 0], [2, 8, 3], [7, 4, 0], [0, 0, 0]]])
    hot = functional.one_hot(indices, CODES).sum(2).float()
    hot[..., 0] = 0
    static = torch.tensor([[0.7, -1.2]])
    named = ["scores", "alpha", "beta"]
    write("hot", Retain, (hot, static), named, of_retain)
    write("indexed", lambda: Retain(is_indexed=True), (indices, static), named, of_retain)
    write("reversed", lambda: Retain(is_reversed=True), (hot, static), named, of_retain)
    write("deep", lambda: Retain(is_deep=True), (hot, static), named, lambda *_: {})
    tokens = torch.tensor([[1, 5, 3, 8, 5, 2, 0, 0]])
    masked, layers = (tokens, (tokens > 0).long()), ["scores", "first", "second"]
    write("transformer", lambda: Transformer(False), masked, layers, of_transformer)
    write("pooled", lambda: Transformer(True), masked, layers, of_transformer)
    note = torch.tensor([[1, 2, 7, 3, 4, 8, 5, 6]])
    write("planted", planted, (note, (note > 0).long()), layers, of_transformer, scale=1)
    words = torch.tensor([[4, 5, 3, 8, 5, 2, 7, 1]])
    write("words", lambda: Convolved(nn.Embedding(CODES, 4)), (words,), ["scores"], of_words)
    write("bases", lambda: Convolved(nn.Identity()), (functional.one_hot(words % 4).float(),), ["scores"], of_bases)


if __name__ == "__main__":
    main()
