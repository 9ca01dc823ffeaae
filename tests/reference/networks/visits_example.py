"""What ONNX Runtime gives for the example of visits. Run it again when the example is rebuilt."""

import json
from pathlib import Path

import numpy as np
import onnxruntime
import pandas as pd
from sklearn.metrics import roc_auc_score

ROOT = Path(__file__).parents[3]
EXAMPLE = ROOT / "examples" / "visits"
VOCABULARY = json.loads((EXAMPLE / "card.json").read_text())["input"]["vocabulary"]
SESSION = onnxruntime.InferenceSession(EXAMPLE / "model.onnx")


def visits(rows):
    return [set(visit.code) for _, visit in rows.groupby("date")]


def risk(history):
    codes = np.array([[[code in visit for code in VOCABULARY] for visit in history if visit]], np.float32)
    return round(1 / (1 + np.exp(-SESSION.run(["score"], {"codes": codes})[0].item())), 7)


def toggled(*changes):
    return risk([visit ^ {code for at, code in changes if at == place} for place, visit in enumerate(PATIENT)])


PATIENT = visits(pd.read_csv(EXAMPLE / "patient.csv"))
patients = [rows for _, rows in pd.read_csv(EXAMPLE / "cohort.csv").groupby("patient")]
cohort = np.array([risk(visits(rows)) for rows in patients])
outcomes = np.array([rows.heart_failure.iloc[0] for rows in patients])
expected = {
    "patient": risk(PATIENT),
    "cohort": cohort.tolist(),
    "auroc": roc_auc_score(outcomes, cohort),
    "brier": np.mean((cohort - outcomes) ** 2),
    "afterVisits": [risk(PATIENT[:count]) for count in range(1, len(PATIENT) + 1)],
    "withoutInfarct": toggled((4, "I21.4")),
    "infarctFirst": toggled((4, "I21.4"), (0, "I21.4")),
    "withCardiomyopathy": toggled((4, "I42.0")),
    "infarctSwapped": toggled((4, "I21.4"), (4, "I42.0")),
    "withoutReflux": risk([visit - {"K21.9"} for visit in PATIENT]),
}
(ROOT / "tests/fixtures/networks/package/visits.json").write_text(json.dumps(expected) + "\n")
