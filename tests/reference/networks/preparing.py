"""Writes what SciPy, Pillow, OpenCV and torchvision make of an invented signal and image.

Run it again with `tensorflow`, where that is installed, for TensorFlow's.
"""

import json
import sys
from pathlib import Path

import numpy as np

OUT = Path(__file__).parents[2] / "fixtures/networks/preparing"
rng = np.random.default_rng(2)
arrays = {"image": rng.integers(0, 256, (18, 26, 3)).astype("u1"), "signal": rng.normal(1, 1, (2, 360)).astype("f4")}
cases = []
# Width and height: smaller, a half, larger, and one of each.
SIZES = [(7, 5), (13, 9), (31, 20), (9, 23)]


def expect(values, **steps):
    arrays[str(len(cases))] = np.ascontiguousarray(values, "u1" if np.asarray(values).dtype == "u1" else "f4")
    cases.append(steps)


def signals():
    from scipy import signal

    whole = arrays["signal"].astype(float)
    for old, new, count in [(360, 100, 360), (360, 500, 180), (100, 50, 202), (100, 300, 67), (257, 128, 257)]:
        x, length = whole[:, :count], count * new // old
        rates = {"from": old, "hz": new, "count": count}
        expect(signal.resample(x, length, axis=1), resampling="fourier", **rates)
        expect(signal.resample_poly(x, new, old, axis=1), resampling="polyphase", **rates)
        expect(
            [np.interp(np.arange(length) / new, np.arange(count) / old, it) for it in x], resampling="linear", **rates
        )
        expect(
            [np.interp(np.linspace(0, 1, length), np.linspace(0, 1, count), it) for it in x],
            resampling="linspace",
            **rates,
        )

    x, rates = whole[:, :100], {"from": 360, "hz": 360, "count": 100}
    for kind, corners in {
        "highpass": {"low": 0.5},
        "lowpass": {"high": 40},
        "bandpass": {"low": 0.5, "high": 40},
    }.items():
        for order in [1, 2, 3, 6]:
            design = (order, np.squeeze(list(corners.values())), kind)
            sos = signal.butter(*design, fs=360, output="sos")
            expect(signal.sosfiltfilt(sos, x), filters=[{"order": order, **corners}], **rates)
            expect(signal.sosfilt(sos, x), filters=[{"order": order, "causal": True, **corners}], **rates)
            if order < 3:
                expect(
                    signal.filtfilt(*signal.butter(*design, fs=360), x), filters=[{"order": order, **corners}], **rates
                )
    notch, mains = signal.iirnotch(50, 30, 360), {"notch": 50, "quality": 30}
    expect(signal.filtfilt(*notch, x), filters=[mains], **rates)
    expect(signal.lfilter(*notch, x), filters=[{**mains, "causal": True}], **rates)

    centred = x - x.mean(1, keepdims=True)
    expect(centred / x.std(1, keepdims=True), normalise="zScore", **rates)
    expect((x - x.mean()) / x.std(), normalise="zScoreTogether", **rates)
    expect((x - x.min(1, keepdims=True)) / np.ptp(x, 1, keepdims=True), normalise="minMax", **rates)
    expect((x - x.min()) / np.ptp(x), normalise="minMaxTogether", **rates)
    expect(centred / np.ptp(x, 1, keepdims=True), normalise="peakToPeak", **rates)
    expect((centred - [[1], [2]]) / 4, normalise="centre", mean=[1, 2], std=[4], **rates)
    for pad, before in {"end": 0, "start": 7, "both": 3}.items():
        expect(np.pad(x, [(0, 0), (before, 7 - before)]), pad=pad, **rates)

    rates = {"from": 360, "hz": 100, "count": 360, "resampling": "polyphase"}
    slow = signal.resample_poly(whole, 100, 360, axis=1)
    expect(slow[:, :33], crop="start", **rates)
    expect(slow[:, 33:66], crop="centre", **rates)
    expect(slow[:, 33:66], window=1, context=0.2, **rates)
    expect(slow[:, 67:], window=3, context=0.2, **rates)
    expect(signal.resample_poly(whole[:, 90:180], 100, 360, axis=1), window=1, **rates)
    expect(
        signal.resample_poly(signal.filtfilt(*notch, whole), 100, 360, axis=1),
        filters=[mains],
        filterFirst=True,
        **rates,
    )


def images():
    import cv2
    import torch
    from PIL import Image
    from torchvision import transforms
    from torchvision.transforms import functional

    pixels = arrays["image"]
    picture = Image.fromarray(pixels)
    tensor = functional.to_tensor(picture)
    pillow = {"nearest": 0, "bilinear": 2, "bicubic": 3, "lanczos": 1, "area": 4}
    opencv = {"nearest": 0, "bilinear": 1, "bicubic": 2, "lanczos": 4, "area": 3}
    for size in SIZES:
        for name in pillow:
            steps = {"resize": "stretch", "interpolation": name}
            expect(np.asarray(picture.resize(size, pillow[name])), library="pillow", **steps)
            expect(cv2.resize(pixels, size, interpolation=opencv[name]), library="opencv", **steps)
            grey = cv2.resize(pixels[..., 0] / 255, size, interpolation=opencv[name])
            expect(grey[..., None], library="opencv", deep=True, **steps)
        for name, antialias in [
            ("nearest", False),
            ("area", False),
            *[(n, a) for n in ["bilinear", "bicubic"] for a in [True, False]],
        ]:
            resized = torch.nn.functional.interpolate(tensor[None, :1], size[::-1], mode=name, antialias=antialias)
            expect(
                resized[0].permute(1, 2, 0),
                library="pytorch",
                deep=True,
                resize="stretch",
                interpolation=name,
                antialias=antialias,
            )

    for side, crop in [(12, 9), (12, 11), (10, 10), (15, 8)]:
        steps = [transforms.Resize(side), transforms.CenterCrop(crop)]
        expect(np.asarray(transforms.Compose(steps)(picture)), resize={"shorter": side})
    expect(np.asarray(functional.center_crop(picture.resize((14, 14), 2), 11)), resize={"square": 14})
    expect(np.asarray(functional.center_crop(picture, [11, 9])), resize="crop")
    expect(np.asarray(functional.center_crop(picture, 18).resize((8, 8), 2)), resize="centre")
    expect(np.pad(np.asarray(picture.resize((13, 9), 2)), [(2, 2), (0, 0), (0, 0)]), resize="pad")
    expect(np.asarray(picture.convert("L"))[..., None])
    expect(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY)[..., None], library="opencv")
    expect(functional.rgb_to_grayscale(tensor).permute(1, 2, 0), library="pytorch")
    expect(pixels[..., ::-1], bgr=True)
    imagenet = {"mean": [0.485, 0.456, 0.406], "std": [0.229, 0.224, 0.225]}
    expect(functional.normalize(tensor[:1].repeat(3, 1, 1), **imagenet).permute(1, 2, 0), deep=True, **imagenet)


def tensorflow():
    import tensorflow as tf

    grey = (arrays["image"][..., :1] / 255).astype("f4")
    for size in SIZES:
        for name in ["nearest", "bilinear", "bicubic", "lanczos3", "area"]:
            for antialias in [False, True]:
                resized = tf.image.resize(grey, size[::-1], name, antialias=antialias).numpy()
                expect(
                    resized,
                    library="tensorflow",
                    deep=True,
                    resize="stretch",
                    interpolation=name.rstrip("3"),
                    antialias=antialias,
                )


if __name__ == "__main__":
    name = sys.argv[1] if sys.argv[1:] else "steps"
    for part in [tensorflow] if name == "tensorflow" else [signals, images]:
        part()
    OUT.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(OUT / f"{name}.npz", **arrays)
    (OUT / f"{name}.jsonl").write_text("".join(json.dumps(case) + "\n" for case in cases))
