"""Rebuild the ECG example: `python examples/ecg.py FOLDER`, where FOLDER has LUDB's `ludb.csv` and `data`.

The Lobachevsky University Electrocardiography Database is by Kalyakulina et al., IEEE Access 2020;8:186181, on
PhysioNet (ODC-By). Only the network is made from it. The patient and the reference cases are invented.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
import torch
import wfdb
from dipole import LEADS, SECONDS, invent
from scipy.signal import find_peaks, resample_poly
from shipping import update_card, with_comma
from sklearn.model_selection import train_test_split
from torch import nn
from training import BATCH, Floats, auroc, export, risks, train, write_outcomes

FOLDER = Path(__file__).parent / "ecg"
HZ = 100
LIMB_LEADS = 6
# An axis beyond this is left axis deviation.
LEFT = -30
REFERENCE_AXES = [55, -50, 30, 70, -38, 15, 45, -60, 66, 62, 24, -45, 80, 38, -34, 5, 50, -55, 42, 58]


def scaled(leads: Floats) -> Floats:
    """LUDB's leads are each 1 mV from peak to peak, so the card scales any other ECG likewise."""
    return np.asarray((leads - leads.mean(-1, keepdims=True)) / np.ptp(leads, axis=-1, keepdims=True))


def prepared(record: Path) -> Floats:
    signals, header = wfdb.rdsamp(str(record))
    return scaled(resample_poly(signals.T, HZ, header["fs"], axis=1))


def layer(before: int, after: int, kernel: int) -> list[nn.Module]:
    return [nn.Conv1d(before, after, kernel, stride=2, padding=kernel // 2), nn.BatchNorm1d(after), nn.ReLU()]


def trained(cases: Floats, outcomes: Floats, random: np.random.Generator) -> nn.Module:
    times = np.arange(cases.shape[-1]) / HZ

    def batch() -> tuple[Floats, Floats]:
        chosen = random.integers(len(cases), size=BATCH)
        leads, labels = np.roll(cases[chosen], random.integers(len(times)), axis=-1), outcomes[chosen]
        each = (BATCH, len(LEADS), 1)
        wander = np.sin(random.uniform(0.5, 3) * times + random.uniform(0, 2 * np.pi, each))
        leads = scaled(leads + wander * random.exponential(0.04, each))
        # The axis is a matter of the limb leads. With so few ECGs, the chest leads would serve to learn them by heart.
        leads[:, LIMB_LEADS:] *= random.uniform(-1, 1.5, each)[:, LIMB_LEADS:]
        # With some leads silent, each of the others must be read for what it shows by itself.
        leads *= random.random(each) > random.choice([0, 0.6], (BATCH, 1, 1))
        # Softer labels keep the network from being certain.
        labels = 0.06 + 0.88 * labels
        # A flat line, which explanations start from, gets the average risk.
        leads[0], labels[0] = 0, outcomes.mean()
        return leads, labels

    layers = [*layer(len(LEADS), 12, 7), *layer(12, 16, 5), *layer(16, 16, 5)]
    network = nn.Sequential(*layers, nn.AdaptiveAvgPool1d(1), nn.Flatten(), nn.Linear(16, 1))
    train(network, batch, steps=800)
    return network


def write(record: Path, leads: Floats, hz: int, steps_per_mv: int) -> Floats:
    count = len(LEADS)
    wfdb.wrsamp(
        record.name, hz, ["mV"] * count, LEADS, p_signal=leads.T, fmt=["16"] * count, adc_gain=[steps_per_mv] * count,
        baseline=[0] * count, comments=["Invented. This is no person's ECG."], write_dir=str(record.parent),
    )  # fmt: skip
    return prepared(record)


def concepts(name: str) -> dict[str, bool]:
    """Measured on a reference case as it was written. Its rate was drawn at random, so that has no bearing."""
    leads = wfdb.rdsamp(str(FOLDER / "cohort" / name))[0].T
    size, avf = np.linalg.norm(leads, axis=0), leads[LEADS.index("aVF")]
    beats = find_peaks(size, height=0.6 * size.max(), distance=HZ // 2)[0]
    return {"negative_aVF": -avf.min() > avf.max(), "rate_over_70": 60 * HZ / np.diff(beats).mean() > 70}


def main(data: Path) -> None:
    torch.manual_seed(0)
    axes = pd.read_csv(data / "ludb.csv", index_col="ID")["Electric axis of the heart"].dropna()
    cases = np.array([prepared(data / "data" / str(record)) for record in axes.index])
    outcomes = axes.str.contains("left axis deviation").to_numpy(float)
    seen, unseen = train_test_split(np.arange(len(cases)), test_size=1 / 3, stratify=outcomes, random_state=0)
    network = trained(cases[seen], outcomes[seen], np.random.default_rng(0))
    export(network, (len(LEADS), SECONDS * HZ), "ecg", FOLDER)
    area = auroc(network, cases[unseen], outcomes[unseen])
    validation = f"AUROC {area:.2f} on {len(unseen)} other ECGs from the same database."
    in_spanish = f"AUROC de {with_comma(area)} en otros {len(unseen)} ECG de la misma base de datos."
    update_card(FOLDER, validation, in_spanish)

    random = np.random.default_rng(1)
    patient = write(FOLDER / "patient", invent(-40, 250, 0.005, random), 250, 200)
    # The page carries the reference cases, so they are coarse and have no noise, which would not compress.
    names = {f"ecg{number:02}": axis for number, axis in enumerate(REFERENCE_AXES, 1)}
    cohort = [write(FOLDER / "cohort" / name, invent(axis, HZ, 0, random), HZ, 100) for name, axis in names.items()]
    write_outcomes(FOLDER, {name: {"left_axis": axis < LEFT} | concepts(name) for name, axis in names.items()})
    print(f"Trained on {len(seen)}. {validation} Invented patient: {risks(network, patient[None])[0]:.6f}")
    print(
        "Risk by axis:", *sorted(zip(REFERENCE_AXES, risks(network, np.array(cohort)).round(2).tolist(), strict=True))
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
