"""Invents twelve-lead ECGs: the heart is one moving dipole, and each lead is a view of it."""

from dataclasses import dataclass

import numpy as np
from training import Floats

LEADS = ["I", "II", "III", "aVR", "aVL", "aVF", "V1", "V2", "V3", "V4", "V5", "V6"]
SECONDS = 10

# The axes point left, down and back. The limb leads are Einthoven's triangle, and the chest leads are Dower's.
ONE, TWO = np.array([1.0, 0, 0]), np.array([0.5, 0.866, 0])
CHEST = [
    [-0.515, 0.157, -0.917], [0.044, 0.164, -1.387], [0.882, 0.098, -1.277],
    [1.213, 0.127, -0.601], [1.125, 0.127, -0.086], [0.831, 0.076, 0.230],
]  # fmt: skip
ELECTRODES = np.array([ONE, TWO, *CHEST])


@dataclass(frozen=True)
class Lobe:
    """A swing of the dipole, in mV, with its time from the R wave and the widths of its two sides, in seconds."""

    vector: Floats
    time: float
    rise: float
    fall: float

    def at(self, times: Floats) -> Floats:
        widths = np.where(times < self.time, self.rise, self.fall)
        return np.outer(self.vector, np.exp(-0.5 * ((times - self.time) / widths) ** 2))


def pointing(degrees: float, frontal: float, back: float) -> Floats:
    return np.array([frontal * np.cos(np.radians(degrees)), frontal * np.sin(np.radians(degrees)), back])


def heartbeat(axis: float, interval: float, random: np.random.Generator) -> list[Lobe]:
    size, width, pr = random.uniform(0.85, 1.15), random.uniform(0.95, 1.15), random.uniform(0.135, 0.165)
    # As in a left anterior fascicular block, a leftward heart starts downwards and ends upwards.
    leftward = float(np.clip((10 - axis) / 55, 0, 1))
    septum = pointing(190 - 85 * leftward, 0.13 + 0.08 * leftward, -0.2)
    wall = pointing(axis + 5 + 15 * leftward, size, random.uniform(-0.1, 0.1))
    base = pointing(-140 + 50 * leftward, 0.12 + 0.3 * leftward, random.uniform(0.65, 0.85))
    t = pointing(40 + 0.15 * axis + random.normal(0, 8), random.uniform(0.22, 0.32), random.uniform(-0.2, -0.1))
    return [
        Lobe(pointing(70, 0.08, -0.045), -pr - 0.012, 0.018, 0.018),
        Lobe(pointing(35, 0.07, 0.03), -pr + 0.02, 0.018, 0.016),
        Lobe(size * septum, -0.024 * width, 0.008, 0.008),
        Lobe(wall, 0, 0.0105 * width, 0.0105 * width),
        Lobe(size * base, 0.021 * width, 0.011 * width, 0.011 * width),
        Lobe(np.array([0.02, 0.01, -0.05]), 0.14, 0.06, 0.06),
        Lobe(t, 0.285 * interval**0.5, 0.06, 0.034),
    ]


def invent(axis: float, hz: int, noise: float, random: np.random.Generator) -> Floats:
    """Ten seconds of sinus rhythm in mV, a row for each lead. `axis` is that of the QRS complex, in degrees."""
    times = np.arange(SECONDS * hz) / hz
    interval, phase = 60 / random.uniform(56, 82), random.uniform(0, 2 * np.pi)
    lobes, dipole = heartbeat(axis, interval, random), np.zeros((3, len(times)))
    beat = random.uniform(0.35, 0.6) - interval
    while beat < SECONDS + 1:
        breath = np.sin(2 * np.pi * beat / 4.3 + phase)
        dipole += (1 + 0.04 * breath) * sum(lobe.at(times - beat) for lobe in lobes)
        beat += interval * (1 + 0.025 * breath + random.normal(0, 0.008))
    measured = ELECTRODES @ dipole
    wander = np.sin(2 * np.pi * times / 4.3 + random.uniform(0, 2 * np.pi, (len(measured), 1)))
    one, two, *chest = measured + noise * (4 * wander + random.normal(size=measured.shape))
    return np.array([one, two, two - one, -(one + two) / 2, one - two / 2, two - one / 2, *chest])
