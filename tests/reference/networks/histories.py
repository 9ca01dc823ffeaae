"""A network on invented admissions, and what its author's own pandas code makes of them.

Writes tests/fixtures/networks/histories. The model takes the last four visits as three indices each, padded at the
start, with the days between them, two measures, and the age and sex. Its weights are random.
"""

import json
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from torch import nn

FOLDER = Path(__file__).parents[2] / "fixtures/networks/histories"
CODES = ["0389", "389", "042", "25000", "2724", "4019", "4280", "42822", "5849", "V4581", "E8497"]
VOCABULARY = ["<pad>", *CODES]
VISITS, SLOTS = 4, 3
MEASURES = {"creatinine": ("mg/dL", 1.2, 0.5, "2160-0"), "heart_rate": ("/min", 80, 15, "8867-4")}
rng = np.random.default_rng(0)
torch.manual_seed(0)


class Network(nn.Module):
    def __init__(self):
        super().__init__()
        self.embedding = nn.Embedding(len(VOCABULARY), 4, padding_idx=0)
        self.gru = nn.GRU(4 + 1 + len(MEASURES), 5, batch_first=True)
        self.head = nn.Linear(5 + 2, 1)

    def forward(self, codes, days, labs, demo):
        visits = torch.cat([self.embedding(codes).sum(2), days[..., None] / 100, labs], 2)
        return 4 * self.head(torch.cat([self.gru(visits)[0][:, -1], demo / torch.tensor([100.0, 1.0])], 1))


admissions, diagnoses, patients = [], [], []
for patient in range(1, 9):
    patients.append({"subject_id": patient, "age": rng.integers(40, 90), "male": rng.integers(2), "died": patient % 2})
    day = pd.Timestamp("2130-01-20")
    for _ in range([3, 6, 1, 2, 5, 4, 2, 3][patient - 1]):
        day += pd.Timedelta(days=int(rng.integers(5, 200)))
        stay = int(rng.integers(100_000, 200_000))
        measured = {name: round(rng.normal(mean, std / 2), 1) for name, (_, mean, std, _) in MEASURES.items()}
        measured = {name: value for name, value in measured.items() if rng.random() < 0.7}
        admissions.append({"subject_id": patient, "hadm_id": stay, "admittime": f"{day:%Y-%m-%d} 08:30:00", **measured})
        for number, code in enumerate(rng.choice(CODES, rng.integers(1, 5), replace=False), 1):
            diagnoses.append({"subject_id": patient, "hadm_id": stay, "seq_num": number, "icd9_code": code})
admissions, diagnoses, patients = map(pd.DataFrame, (admissions, diagnoses, patients))


def prepared(patient):
    stays = admissions[admissions.subject_id == patient.subject_id].sort_values("admittime").tail(VISITS)
    codes, days, labs = np.zeros((VISITS, SLOTS), int), np.zeros(VISITS), np.zeros((VISITS, len(MEASURES)))
    first = VISITS - len(stays)
    for place, stay in enumerate(stays.hadm_id, first):
        own = diagnoses[diagnoses.hadm_id == stay].sort_values("seq_num").icd9_code.head(SLOTS)
        codes[place, : len(own)] = [VOCABULARY.index(code) for code in own]
    days[first:] = pd.to_datetime(stays.admittime).diff().dt.days.fillna(0)
    for column, (name, (_, mean, std, _)) in enumerate(MEASURES.items()):
        labs[first:, column] = (stays[name].ffill().fillna(mean) - mean) / std
    numbers = (torch.tensor(own, dtype=torch.float32) for own in (days, labs, [patient.age, patient.male]))
    return tuple(own[None] for own in (torch.tensor(codes), *numbers))


network = Network().eval()
inputs = [prepared(patient) for patient in patients.itertuples()]
patients["prediction"] = [round(network(*own).sigmoid().item(), 7) for own in inputs]
names = ["codes", "days", "labs", "demo"]
torch.onnx.export(network, inputs[0], FOLDER / "model.onnx", input_names=names, dynamo=False)
# Neither table is in order, as MIMIC's are not.
admissions.sample(frac=1, random_state=0).to_csv(FOLDER / "ADMISSIONS.csv", index=False)
diagnoses.sort_values(["subject_id", "icd9_code"]).to_csv(FOLDER / "DIAGNOSES_ICD.csv", index=False)
patients.to_csv(FOLDER / "PATIENTS.csv", index=False)
measures = [
    {"name": name, "unit": unit, "mean": mean, "std": std, "aliases": [loinc], "fill": "forward"}
    for name, (unit, mean, std, loinc) in MEASURES.items()
]
given = {
    "kind": "visits",
    "vocabulary": VOCABULARY,
    "padding": "start",
    "truncation": "start",
    "padToken": "<pad>",
    "roles": {"days": "daysBetween", "labs": "measures"},
    "others": {"demo": ["age", "male"]},
    "history": {"encoding": "indices", "order": "oldestFirst", "system": "icd9", "measures": measures},
}
card = {"format": 1, "input": given, "outputs": {"link": "sigmoid"}, "outcome": {"column": "died"}}
(FOLDER / "card.json").write_text(json.dumps(card, indent=2) + "\n")
