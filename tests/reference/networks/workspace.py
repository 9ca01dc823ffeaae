"""Small networks, an invented signal and picture, and what PyTorch gives for them as a card describes them."""

import json
from pathlib import Path

import numpy as np
import torch
from PIL import Image
from scipy.signal import resample_poly
from torch import nn
from torchvision import transforms

FOLDER = Path(__file__).parents[2] / "fixtures/networks/workspace"
SAMPLES = 200
MEAN, STD = np.array([[0.1], [-0.2]]), np.array([[0.5], [2.0]])


def body(scores):
    last = nn.Linear(4, scores)
    last.weight.data *= 30
    return nn.Sequential(nn.Conv1d(2, 4, 7, stride=2), nn.ReLU(), Mean(), nn.Flatten(), last)


class Mean(nn.Module):
    def forward(self, values):
        return values.mean(2, keepdim=True)


class WithAge(nn.Module):
    """Two inputs, and two outputs."""

    def __init__(self):
        super().__init__()
        self.body, self.last = body(3), nn.Linear(5, 1)

    def forward(self, demo, ecg):
        hidden = self.body(ecg)
        return hidden, self.last(torch.cat([hidden / 10, demo], 1))


class ChannelsLast(nn.Module):
    def __init__(self):
        super().__init__()
        self.body = nn.Sequential(nn.Conv2d(3, 4, 3), nn.ReLU(), nn.Flatten(), nn.Linear(144, 3), nn.Softmax(1))

    def forward(self, picture):
        return self.body(picture.permute(0, 3, 1, 2))


def export(name, model, inputs, outputs=("scores",), **options):
    zeros = tuple(torch.zeros(shape) for shape in inputs.values())
    names = {"input_names": list(inputs), "output_names": list(outputs)}
    torch.onnx.export(model.eval(), zeros, FOLDER / f"{name}.onnx", dynamo=False, **names, **options)


def scaled(millivolts):
    return torch.tensor((millivolts - MEAN) / STD, dtype=torch.float32)[None]


@torch.no_grad()
def main():
    FOLDER.mkdir(exist_ok=True)
    torch.manual_seed(0)
    random = np.random.default_rng(0)
    time = np.arange(3 * SAMPLES)
    swell = 300 + 250 * np.sin(np.pi * time / len(time)) ** 2
    microvolts = (swell * np.sin(time / [[3.0], [5.0]]) + random.normal(0, 60, (2, len(time)))).round().astype(int)
    signal = microvolts / 1000
    one, two, with_age, image = body(1), body(2), WithAge(), ChannelsLast()
    one[-1].bias -= one(scaled(signal[:, :SAMPLES]))[0] - 0.7
    ecg = {"ecg": (1, 2, SAMPLES)}
    export("one", one, ecg)
    export("sigmoid", nn.Sequential(one, nn.Sigmoid()), ecg)
    export("free", one, ecg, dynamic_axes={"ecg": {0: "cases", 2: "samples"}})
    export("two", two, ecg)
    export("age", with_age, {"demo": (1, 2), **ecg}, ["hidden", "scores"])
    export("image", image, {"picture": (1, 8, 8, 3)})

    picture = Image.fromarray(random.integers(0, 256, (14, 20, 3), dtype=np.uint8))
    picture.save(FOLDER / "picture.png")
    Image.fromarray(np.array(picture)[:8, :8, 0].astype(np.uint16) * 16).save(FOLDER / "twelve-bits.png")
    np.save(FOLDER / "pixels.npy", np.array(picture)[:8, :8])
    steps = [transforms.Resize(10), transforms.CenterCrop(8), transforms.ToTensor()]
    prepared = transforms.Compose([*steps, transforms.Normalize([0.4, 0.5, 0.6], [0.2, 0.3, 0.4])])(picture)
    first = scaled(signal[:, :SAMPLES])
    np.save(FOLDER / "first.npy", first.numpy())
    np.savez(FOLDER / "labelled.npz", label=np.ones(1), ecg=first.numpy())
    np.save(FOLDER / "whole.npy", scaled(signal).numpy())
    expected = {
        "microvolts": microvolts.tolist(),
        "everyFifth": [one(scaled(signal[:, start : start + SAMPLES])).item() for start in range(0, 401, 5)],
        "whole": one(scaled(signal)).item(),
        "flat": one(torch.zeros_like(first)).item(),
        "halved": one(scaled(resample_poly(signal[:, : 2 * SAMPLES], 1, 2, axis=1))).item(),
        "two": two(first)[0].tolist(),
        "age": [with_age(torch.tensor([[(age - 60) / 10, 1.0]]), first)[1].item() for age in (72, 40)],
        "image": image(prepared.permute(1, 2, 0)[None])[0].tolist(),
    }
    (FOLDER / "expected.json").write_text(json.dumps(expected) + "\n")


main()
