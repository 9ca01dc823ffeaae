"""Rebuild the example of coded visits: `python examples/visits.py`.

Every history is invented, and so is the rule that gives its outcome. The network is RETAIN (Choi et al. 2016). The
codes' titles and their tree are those of ICD-10-CM (US National Center for Health Statistics; public domain).
"""

import re
from datetime import date, timedelta
from pathlib import Path
from typing import TypeAlias

import numpy as np
import simple_icd_10_cm as icd
import torch
from shipping import update_card, with_comma
from sklearn.metrics import roc_auc_score
from torch import nn
from training import Floats, risks, train

FOLDER = Path(__file__).parent / "visits"
History: TypeAlias = list[list[str]]

INFARCTS = ["I21.09", "I21.19", "I21.29", "I21.3", "I21.4"]
CARDIOMYOPATHIES = ["I42.0", "I42.2", "I42.9"]
KIDNEY = ["N18.31", "N18.32", "N18.4"]
DIABETES = ["E11.9", "E11.65", "E11.40"]
EXERCISE = "Z71.82"
# The commonest code, which has nothing to do with the outcome.
DECOY = "K21.9"
# The log-odds of a patient with no finding.
INTERCEPT = -2.8
# An infarct counts only in so many of the latest visits.
RECENT = 3
# Each lasting condition's codes, and the share of patients who have it.
LASTING = [
    ([DECOY], 0.7), (["I10"], 0.45), (["E78.5", "E78.00"], 0.3), (DIABETES, 0.25), (KIDNEY, 0.18),
    (CARDIOMYOPATHIES, 0.1), (["J44.9", "J45.909"], 0.15), (["M17.11", "M17.12"], 0.15), (["E03.9"], 0.1),
    (["F32.A", "F41.1"], 0.15), ([EXERCISE], 0.2),
]  # fmt: skip
PASSING = ["J06.9", "J20.9", "J18.9", "N39.0", "M54.50", "R51.9", "R42", "R07.9", "L30.9", "H10.9", "Z00.00", "Z23"]
VOCABULARY = sorted({*INFARCTS, *PASSING, *(code for codes, _ in LASTING for code in codes)})
PATIENT = {
    "2023-02-14": ["Z00.00", "I10", DECOY],
    "2023-09-05": ["E11.9", "I10"],
    "2024-03-19": ["J20.9", DECOY],
    "2024-10-08": ["N18.31", "E11.9", DECOY],
    "2025-04-22": ["I21.4", "I10"],
    "2025-06-03": [EXERCISE, DECOY],
}


class Retain(nn.Module):
    def __init__(self, width: int = 12, memory: int = 8) -> None:
        super().__init__()
        self.embedding = nn.Linear(len(VOCABULARY), width, bias=False)
        self.visit_reader, self.code_reader = (nn.GRU(width, memory, batch_first=True) for _ in range(2))
        self.alpha, self.beta, self.head = nn.Linear(memory, 1), nn.Linear(memory, width), nn.Linear(width, 1)

    def forward(self, codes: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor, torch.Tensor]:
        visits = self.embedding(codes)
        latest_first = visits.flip(1)
        alpha = self.alpha(self.visit_reader(latest_first)[0].flip(1)).softmax(1)
        beta = self.beta(self.code_reader(latest_first)[0].flip(1)).tanh()
        return self.head((alpha * beta * visits).sum(1)), alpha, beta


class Score(nn.Module):
    def __init__(self, network: Retain) -> None:
        super().__init__()
        self.network = network

    def forward(self, codes: torch.Tensor) -> torch.Tensor:
        return torch.as_tensor(self.network(codes)[0])


def invent(visits: int, random: np.random.Generator) -> History:
    history: History = [[] for _ in range(visits)]
    for codes, share in LASTING:
        if random.random() < share:
            code, onset = codes[random.integers(len(codes))], random.integers(visits) // 2
            for place in range(onset, visits):
                if place == onset or random.random() < 0.4:
                    history[place].append(code)
    if random.random() < 0.35:
        history[random.integers(visits)].append(INFARCTS[random.integers(len(INFARCTS))])
    for visit in history:
        if not visit or random.random() < 0.3:
            visit.append(PASSING[random.integers(len(PASSING))])
    return history


def true_risk(history: History) -> float:
    def has(codes: list[str], visits: History = history) -> bool:
        return any(code in visit for visit in visits for code in codes)

    margin = INTERCEPT + 2.6 * has(INFARCTS, history[-RECENT:]) + 1.8 * has(CARDIOMYOPATHIES)
    margin += 0.9 * has(KIDNEY) + 0.5 * has(DIABETES) - 0.6 * has([EXERCISE])
    return float(1 / (1 + np.exp(-margin)))


def multi_hot(histories: list[History]) -> Floats:
    return np.array([[[code in visit for code in VOCABULARY] for visit in history] for history in histories], float)


def trained(random: np.random.Generator) -> Retain:
    def batch() -> tuple[Floats, Floats]:
        visits = int(random.integers(1, 13))
        histories = [invent(visits, random) for _ in range(96)]
        return multi_hot(histories), np.array([true_risk(history) for history in histories])

    network = Retain()
    # With a free bias, the network starts high and has every harmless code lower the risk.
    nn.init.constant_(network.head.bias, INTERCEPT).requires_grad_(False)
    # A lasso on the embedding, so that a code that tells nothing adds nothing.
    weights = network.embedding.weight
    weights.register_hook(lambda gradient: gradient + 1e-4 * weights.detach().sign())
    train(Score(network), batch, steps=2500)
    return network


def branch(code: str) -> dict[str, str]:
    """A group is known by its range, which ends its title."""
    title = icd.get_description(code)
    group = re.fullmatch(r"(.*) \((\w{3}-\w{3})\)", title)
    return {"code": group[2], "name": group[1]} if group else {"code": code, "name": title.removesuffix(f" ({code})")}


def tree() -> list[dict[str, str]]:
    """The vocabulary's codes, and all that is above them."""
    branches = {}
    for code in VOCABULARY:
        line = [branch(own) for own in dict.fromkeys([code, *icd.get_ancestors(code)])]
        for own, parent in zip(line, [*line[1:], None], strict=True):
            branches[own["code"]] = own | ({"parent": parent["code"]} if parent else {})
    return [branches[code] for code in sorted(branches)]


def rows(name: str, dates: list[str], history: History, *more: int) -> list[str]:
    visits = zip(dates, history, strict=True)
    return [",".join([name, day, code, *map(str, more)]) for day, codes in visits for code in codes]


def main() -> None:
    torch.manual_seed(0)
    torch.set_num_threads(1)
    network = trained(np.random.default_rng(0))
    outputs = ["score", "alpha", "beta"]
    torch.onnx.export(
        network, (torch.zeros(1, 3, len(VOCABULARY)),), FOLDER / "model.onnx", input_names=["codes"],
        output_names=outputs, dynamic_axes={name: {1: "visits"} for name in ["codes", *outputs[1:]]}, dynamo=False,
    )  # fmt: skip

    def risk(history: History) -> float:
        return float(risks(Score(network), multi_hot([history]))[0])

    random = np.random.default_rng(1)
    cohort = [invent(int(random.integers(2, 11)), random) for _ in range(300)]
    outcomes = [int(random.random() < true_risk(history)) for history in cohort]
    lines = ["patient,date,code,heart_failure"]
    for number, (history, outcome) in enumerate(zip(cohort, outcomes, strict=True), 1):
        weeks = random.integers(2, 30, len(history)).cumsum()
        dates = [str(date(2021, 1, 4) + timedelta(weeks=int(week))) for week in weeks]
        lines += rows(f"P{number:03}", dates, history, outcome)
    (FOLDER / "cohort.csv").write_text("\n".join(lines) + "\n")
    history = list(PATIENT.values())
    lines = ["patient,date,code", *rows("Invented patient", list(PATIENT), history)]
    (FOLDER / "patient.csv").write_text("\n".join(lines) + "\n")

    area = roc_auc_score(outcomes, [risk(history) for history in cohort])
    validation = f"AUROC {area:.2f} on {len(cohort)} other invented histories."
    in_spanish = f"AUROC de {with_comma(area)} en otras {len(cohort)} historias ficticias."
    form = {"encoding": "multiHot", "order": "oldestFirst", "system": "icd10", "tree": tree()}
    update_card(FOLDER, validation, in_spanish, input={"kind": "visits", "vocabulary": VOCABULARY, "history": form})
    print(f"{validation} Invented patient: {risk(history):.6f}, and {true_risk(history):.6f} by the rule.")
    for code in sorted({code for visit in history for code in visit}):
        print(f"Without {code}: {risk([[own for own in visit if own != code] for visit in history]):.3f}")


if __name__ == "__main__":
    main()
