"""Small invented networks, and what Captum, zennit, grad-cam and lime say of them.

    python tests/reference/generator/network_attributions.py

Needs torch, onnx, captum, zennit, grad-cam and lime. Writes tests/fixtures/networks/attribution.
"""

import itertools
import json
import math
import warnings
from pathlib import Path

import numpy as np
import torch
from captum import attr
from lime.lime_image import LimeImageExplainer
from pytorch_grad_cam import EigenCAM, GradCAM, GradCAMPlusPlus
from pytorch_grad_cam.utils.model_targets import ClassifierOutputTarget
from pytorch_grad_cam.utils.svd_on_activations import get_2d_projection_with_sign_correction
from torch import nn
from torch.nn import functional
from zennit import composites, rules
from zennit.attribution import Gradient
from zennit.layer import Sum
from zennit.types import Linear

FOLDER = Path(__file__).parents[2] / "fixtures/networks/attribution"
OUTPUT = 1


class Residual(nn.Module):
    """Convolutions, a pool, a residual sum and a pooled linear head, in one dimension or two."""

    def __init__(self, rank, channels, pooled=True):
        super().__init__()
        conv = [nn.Conv1d, nn.Conv2d][rank - 1]
        pool = [nn.MaxPool1d, nn.MaxPool2d][rank - 1](3, 2, 1) if pooled else nn.Identity()
        self.stem = nn.Sequential(conv(channels, 5, 3, padding=1), nn.ReLU(), pool)
        self.branch = nn.Sequential(conv(5, 4, 3, padding=1), nn.ReLU(), conv(4, 5, 3, padding=1))
        self.sum = Sum()
        self.features = nn.ReLU()
        self.pool = [nn.AdaptiveAvgPool1d, nn.AdaptiveAvgPool2d][rank - 1](1)
        self.head = nn.Linear(5, 3)

    def join(self, x, y):
        return x + y if torch.onnx.is_in_onnx_export() else self.sum(torch.stack([x, y], -1))

    def forward(self, x):
        x = self.stem(x)
        return self.head(self.pool(self.features(self.join(x, self.branch(x)))).flatten(1))


class Paired(nn.Module):
    """A signal and two further values, with a hidden layer after they meet."""

    def __init__(self):
        super().__init__()
        self.features = nn.Sequential(nn.Conv1d(2, 3, 5, stride=2), nn.ReLU())
        self.head = nn.Sequential(nn.Linear(3 * 6 + 2, 6), nn.ReLU(), nn.Linear(6, 2))

    def forward(self, x, further):
        return self.head(torch.cat([self.features(x).flatten(1), further], 1))


class Copy(nn.Module):
    def forward(self, x):
        return x.clone()


def tiled():
    """Captum's DeepLIFT adds up through a pool if no windows overlap, and its input is not a ReLU's own output."""
    layers = [nn.Conv2d(1, 3, 3, padding=1), nn.ReLU(), Copy(), nn.MaxPool2d(2), nn.Flatten()]
    return nn.Sequential(*layers, nn.Linear(27, 5), nn.Tanh(), nn.Linear(5, 2))


class Recurrent(nn.Module):
    def __init__(self):
        super().__init__()
        self.lstm = nn.LSTM(3, 4, batch_first=True)
        self.head = nn.Linear(4, 2)

    def forward(self, x):
        return self.head(self.lstm(x)[0][:, -1])

    def with_fixed_gates(self, x):
        """Its gradient times its input is LRP with the signal-takes-all rule."""
        lstm = self.lstm
        hidden = cell = torch.zeros(1, 4, dtype=x.dtype)
        for step in x.unbind(1):
            sums = step @ lstm.weight_ih_l0.T + hidden @ lstm.weight_hh_l0.T
            enter, forget, signal, leave = (sums + lstm.bias_ih_l0 + lstm.bias_hh_l0).chunk(4, 1)
            cell = forget.sigmoid().detach() * cell + enter.sigmoid().detach() * passed(torch.tanh, signal)
            hidden = leave.sigmoid().detach() * passed(torch.tanh, cell)
        return self.head(hidden)


class Attending(nn.Module):
    def __init__(self):
        super().__init__()
        self.embed, self.query, self.key, self.value = [nn.Linear(size, 4) for size in [3, 4, 4, 4]]
        self.norm = nn.LayerNorm(4)
        self.head = nn.Linear(4, 2)
        nn.init.uniform_(self.norm.weight, 0.5, 1.5)

    def weights(self, x):
        return (self.query(x) @ self.key(x).transpose(1, 2) / 2).softmax(-1)

    def forward(self, x):
        x = self.embed(x)
        return self.head(functional.gelu(self.norm(x + self.weights(x) @ self.value(x))).mean(1))

    def with_fixed_gates(self, x):
        """Ali and others (2022): the attention weights and the norm's scale are constants."""
        x = self.embed(x)
        x = x + self.weights(x).detach() @ self.value(x)
        x = x - x.mean(-1, keepdim=True)
        x = x / (x.square().mean(-1, keepdim=True) + self.norm.eps).sqrt().detach()
        return self.head(passed(functional.gelu, x * self.norm.weight + self.norm.bias).mean(1))


def passed(function, x):
    return x * (function(x) / x).detach()


def flat(values):
    """One list for each input."""
    values = values if isinstance(values, (tuple, list)) else [values]
    return [[float(f"{it:.7g}") for it in torch.as_tensor(own).detach().flatten().tolist()] for own in values]


def gradients(net, inputs, baseline):
    integrated = attr.IntegratedGradients(net)
    risk = attr.IntegratedGradients(lambda *x: net(*x).softmax(1))
    return {
        "gradient": attr.Saliency(net).attribute(inputs, OUTPUT, abs=False),
        "gradientTimesInput": attr.InputXGradient(net).attribute(inputs, OUTPUT),
        "integrated20": integrated.attribute(inputs, baseline, OUTPUT, n_steps=20),
        "integrated": integrated.attribute(inputs, baseline, OUTPUT, n_steps=4000, method="riemann_middle"),
        "integratedRisk": risk.attribute(inputs, baseline, OUTPUT, n_steps=4000, method="riemann_middle"),
    }


def rectified(net, inputs):
    return {
        "guidedBackprop": attr.GuidedBackprop(net).attribute(inputs, OUTPUT),
        "deconvolution": attr.Deconvolution(net).attribute(inputs, OUTPUT),
        "gradCam": attr.LayerGradCam(net, net.features).attribute(inputs, OUTPUT, relu_attributions=True),
    }


def relevance(net, x):
    def everywhere(rule):
        return composites.LayerMapComposite(composites.layer_map_base() + [(Linear, rule)])

    def by(composite, output=OUTPUT):
        with Gradient(net, composite) as attributor:
            return attributor(x.clone(), lambda scores: scores.detach() * torch.eye(3)[[output]])[1]

    found = {
        "lrp epsilon": by(everywhere(rules.Epsilon())),
        "lrp gamma": by(everywhere(rules.Gamma())),
        "lrp alphaBeta": by(everywhere(rules.AlphaBeta())),
        "lrp zPlus": by(everywhere(rules.ZPlus())),
        "lrp epsilonPlus": by(composites.EpsilonPlus()),
        "lrp epsilonPlusFlat": by(composites.EpsilonPlusFlat()),
        "lrp epsilonAlpha2Beta1": by(composites.EpsilonAlpha2Beta1()),
        "lrp epsilonAlpha2Beta1Flat": by(composites.EpsilonAlpha2Beta1Flat()),
        "lrp epsilonGammaBox": by(composites.EpsilonGammaBox(-4.0, 4.0)),
    }
    taylor = composites.SpecialFirstLayerMapComposite(
        composites.layer_map_base() + [(Linear, rules.ZPlus())], [(Linear, rules.ZBox(-4.0, 4.0))]
    )
    found["lrp deepTaylor"] = by(taylor)
    # Gu and others (2018): the same relevance, given to the other classes in equal shares.
    with Gradient(net, everywhere(rules.ZPlus())) as attributor:
        others = (1 - torch.eye(3)[[OUTPUT]]) / 2
        rivals = attributor(x.clone(), lambda scores: scores.detach()[0, OUTPUT] * others)[1]
    found["contrastiveLrp"] = found["lrp zPlus"] - rivals
    return found


def class_maps(net, x):
    def by(method):
        with method(net, [net.features]) as cam:
            cam(x, [ClassifierOutputTarget(OUTPUT)])
            seen = cam.activations_and_grads
            features = seen.activations[0].numpy()
            slopes = seen.gradients[0].numpy() if seen.gradients else None
            return cam.get_cam_image(x, net.features, None, features, slopes, False), features

    plus, features = by(GradCAMPlusPlus)
    coarse = torch.tensor(by(GradCAM)[0]).relu()
    eigen = get_2d_projection_with_sign_correction(features)
    assert np.allclose(np.abs(eigen), np.abs(by(EigenCAM)[0]), atol=1e-5)
    return {
        "cam": torch.einsum("c,nchw->nhw", net.head.weight[OUTPUT], torch.tensor(features)),
        "gradCamPlusPlus": np.maximum(plus, 0),
        "eigenCam": np.maximum(eigen, 0),
        "gradCamUpsampled": functional.interpolate(coarse[None], x.shape[2:], mode="bilinear").expand_as(x),
    }


def shapley(score, count):
    """By the definition."""
    worth = {kept: score(np.array(kept)) for kept in itertools.product([False, True], repeat=count)}
    values = np.zeros(count)
    for kept, player in itertools.product(worth, range(count)):
        if not kept[player]:
            joined = kept[:player] + (True,) + kept[player + 1 :]
            values[player] += (worth[joined] - worth[kept]) / count / math.comb(count - 1, sum(kept))
    return values


def image_segments(net, x, baseline):
    """A grid of three by three."""
    side = x.shape[-1] // 3
    labels = torch.arange(9).reshape(3, 3).repeat_interleave(side, 0).repeat_interleave(side, 1)
    window = (3, side, side)
    occlusion = attr.Occlusion(net).attribute(x, window, window, baseline, OUTPUT)

    def score(kept):
        return net(torch.where(torch.tensor(kept)[labels], x, baseline))[0, OUTPUT].item()

    drawn = []

    def classify(pictures):
        pictures = torch.tensor(pictures).permute(0, 3, 1, 2)
        drawn.extend((pictures[:, 0, ::side, ::side] != 0).flatten(1).int().tolist())
        return net(pictures).detach().numpy()

    explained = LimeImageExplainer(random_state=0).explain_instance(
        x[0].permute(1, 2, 0).numpy(),
        classify,
        [OUTPUT],
        0,
        None,
        num_samples=60,
        segmentation_fn=lambda _: labels.numpy(),
    )
    return {
        "occlusion": occlusion[0, 0, ::side, ::side],
        "shapley": shapley(score, 9),
        "limeSamples": [np.array(kept) for kept in drawn],
        "lime": np.array([weight for _, weight in sorted(explained.local_exp[OUTPUT])]),
    }


def signal_segments(net, x, baseline):
    """Three periods in each channel, removed by interpolation."""
    channels, length = x.shape[1:]
    times = np.arange(length)

    def score(kept):
        kept = kept.reshape(channels, 3).repeat(length // 3, 1)
        leads = [
            np.interp(times, times[own], lead[own]) if own.any() else rest
            for lead, rest, own in zip(x[0].numpy(), baseline[0].numpy(), kept, strict=False)
        ]
        return net(torch.tensor(np.array([leads]), dtype=x.dtype))[0, OUTPUT].item()

    count = 3 * channels
    whole = score(np.ones(count, bool))
    return {
        "occlusion": np.array([whole - score(np.arange(count) != it) for it in range(count)]),
        "shapley": shapley(score, count),
    }


def igos(net, x, baseline, cells, mode, steps=4):
    """Qi, Khorram and Li (2019), with the objective and the line search of docs/networks-methods.md."""
    with torch.no_grad():
        top, bottom = net(x)[0, OUTPUT], net(baseline)[0, OUTPUT]

    def enlarged(mask):
        return functional.interpolate(mask, x.shape[2:], mode=mode).expand_as(x)

    def left(mask):
        score = net(baseline + enlarged(mask) * (x - baseline))[0, OUTPUT]
        return ((score - bottom) / (top - bottom)).relu()

    def penalty(mask):
        roughness = sum(mask.diff(dim=axis).square().sum() for axis in range(2, mask.ndim))
        return ((1 - mask).sum() + 2 * roughness) / mask.numel()

    def slope(function, mask):
        mask = mask.clone().requires_grad_()
        return torch.autograd.grad(function(mask), mask)[0]

    mask = torch.ones(1, *cells)
    for _ in range(8):
        along = [slope(left, mask * step / steps) for step in range(1, steps + 1)]
        direction = sum(along) / steps + slope(penalty, mask)
        free = torch.where(direction > 0, mask > 0, mask < 1)
        direction = direction / (direction * free).abs().max()
        tries = ((mask - 0.5**halvings * direction).clamp(0, 1) for halvings in range(6))
        better = next((it for it in tries if left(it) + penalty(it) < left(mask) + penalty(mask)), None)
        if better is None:
            break
        mask = better
    return 1 - enlarged(mask)


def smooth(net, x):
    """Captum's own noisy copies are kept, and a long run gives the limit."""
    seen = []

    def watched(copies):
        seen.append(copies)
        return net(copies)

    def run(count):
        tunnel = attr.NoiseTunnel(attr.Saliency(watched))
        spread = 0.15 * (x.max() - x.min()).item()
        return tunnel.attribute(x, nt_samples=count, stdevs=spread, target=OUTPUT, abs=False)

    return {"smoothGrad": run(4), "smoothGradCopies": list(seen[0]), "smoothGradLimit": run(50_000)}


def lifted(net, inputs, baseline):
    references = tuple(torch.randn(3, *x.shape[1:]) for x in inputs)
    return {
        "deepLift": attr.DeepLift(net).attribute(inputs, baseline, OUTPUT),
        "deepShap": attr.DeepLiftShap(net).attribute(inputs, references, OUTPUT),
        **{f"reference{it}": tuple(own[it] for own in references) for it in range(3)},
    }


def fixed_gates(net, x):
    assert torch.allclose(net(x), net.with_fixed_gates(x), atol=1e-5)
    return {"lrp epsilon": attr.InputXGradient(net.with_fixed_gates).attribute(x, OUTPUT)}


def write(name, seed, make, shapes, further):
    torch.manual_seed(seed)
    np.random.seed(seed)
    net = make().eval()
    for weights in net.parameters():
        weights.data *= 2
    inputs = tuple(torch.randn(1, *shape) for shape in shapes)
    baseline = tuple(0.3 * torch.randn(1, *shape) for shape in shapes)
    torch.onnx.export(net, inputs, FOLDER / f"{name}.onnx", dynamo=False, opset_version=20)
    found = {"inputs": inputs, "baseline": baseline, "scores": net(*inputs)}
    found |= gradients(net, inputs, baseline) | further(net, inputs, baseline)
    lines = [f"{json.dumps(key)}:{json.dumps(flat(it), separators=(',', ':'))}" for key, it in found.items()]
    (FOLDER / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


def of_signal(net, inputs, baseline):
    x, rest = inputs[0], baseline[0]
    found = rectified(net, inputs) | relevance(net, x) | signal_segments(net, x, rest) | smooth(net, x)
    return found | {"iGos": igos(net, x, rest, (3, 6), "linear")}


def of_image(net, inputs, baseline):
    x, rest = inputs[0], baseline[0]
    found = rectified(net, inputs) | relevance(net, x) | class_maps(net, x) | image_segments(net, x, rest)
    return found | {"iGos": igos(net, x, rest, (1, 3, 3), "bilinear")}


def main():
    warnings.simplefilter("ignore")
    FOLDER.mkdir(parents=True, exist_ok=True)
    write("signal", 10, lambda: Residual(1, 3), [(3, 24)], of_signal)
    write("image", 2, lambda: Residual(2, 3), [(3, 9, 9)], of_image)
    write("unpooled", 3, lambda: Residual(1, 2, pooled=False), [(2, 12)], lifted)
    write("paired", 8, Paired, [(2, 16), (2,)], lambda net, x, rest: lifted(net, x, rest) | rectified(net, x))
    write("tiled", 7, tiled, [(1, 6, 6)], lifted)
    write("recurrent", 5, Recurrent, [(7, 3)], lambda net, x, _: fixed_gates(net, x[0]))
    write("attending", 6, Attending, [(6, 3)], lambda net, x, _: fixed_gates(net, x[0]))


if __name__ == "__main__":
    main()
