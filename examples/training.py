"""What the examples that are networks have in common."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeAlias

import numpy as np
import pandas as pd
import torch
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

Floats: TypeAlias = NDArray[np.float64]
BATCH = 32


def train(network: torch.nn.Module, batch: Callable[[], tuple[Floats, Floats]], steps: int) -> None:
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.01, total_steps=steps)
    for _ in range(steps):
        cases, outcomes = (torch.tensor(part, dtype=torch.float32) for part in batch())
        optimiser.zero_grad()
        torch.nn.functional.binary_cross_entropy_with_logits(network(cases)[:, 0], outcomes).backward()
        optimiser.step()
        schedule.step()
    network.eval()


def risks(network: torch.nn.Module, cases: Floats) -> Floats:
    with torch.no_grad():
        return np.asarray(network(torch.tensor(cases, dtype=torch.float32))[:, 0].sigmoid(), dtype=float)


def auroc(network: torch.nn.Module, cases: Floats, outcomes: Floats) -> float:
    return float(roc_auc_score(outcomes, risks(network, cases)))


def export(network: torch.nn.Module, shape: tuple[int, ...], name: str, folder: Path) -> None:
    # The older exporter writes one file, with no path of this computer's in it.
    case = torch.zeros(1, *shape)
    torch.onnx.export(network, (case,), folder / "model.onnx", input_names=[name], output_names=["score"], dynamo=False)


def write_outcomes(folder: Path, records: Mapping[str, Mapping[str, bool]]) -> None:
    """Each record has its outcome, and perhaps some concepts, by column."""
    table = pd.DataFrame.from_dict(dict(records), orient="index").astype(int)
    table.to_csv(folder / "cohort" / "outcomes.csv", index_label="record", lineterminator="\n")
