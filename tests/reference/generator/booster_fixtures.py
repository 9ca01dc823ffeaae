"""Small models whose files show something of their training, with their libraries' predictions.

python booster_fixtures.py tests/fixtures/boosters
"""

import json
import sys
from pathlib import Path

import joblib
import numpy as np
import pandas as pd
from catboost import CatBoostClassifier
from lightgbm import LGBMClassifier


def patients(size=300):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "age": rng.integers(30, 90, size).astype(float),
            "crea": rng.lognormal(0, 0.5, size).round(1),
            "visits": rng.integers(0, 3, size),
            "grade": rng.integers(1, 4, size),
            "smoker": rng.choice(["Yes", "No"], size),
            "admission": rng.choice(["elective", "emergency"], size),
        }
    )
    score = (table.age - 60) / 15 + 2 * np.log(table.crea) + table.visits - table.grade
    score += 2 * (table.smoker == "Yes") + 2 * (table.admission == "emergency") - 1.5
    table.loc[rng.random(size) < 0.2, "crea"] = np.nan
    return table, (score + rng.normal(size=size) > 0).astype(int)


def main(folder: Path):
    table, died = patients()
    answers = {}

    def keep(name, model, frame):
        if name.endswith(".joblib"):
            joblib.dump(model, folder / name, compress=3)
        else:
            getattr(model, "booster_", model).save_model(str(folder / name))
        rows = frame.dropna().head(12)
        answers[name] = {"csv": rows.to_csv(index=False), "predictions": model.predict_proba(rows)[:, 1].tolist()}

    def lightgbm(name, frame, **options):
        keep(name, LGBMClassifier(n_estimators=4, num_leaves=8, verbose=-1, **options).fit(frame, died), frame)

    def catboost(name, frame, **options):
        labels = [column for column in frame if frame[column].dtype.kind not in "fi"]
        quiet = {"verbose": False, "allow_writing_files": False}
        model = CatBoostClassifier(iterations=8, depth=3, cat_features=labels, **options, **quiet)
        keep(name, model.fit(frame, died), frame)

    numbers = table[["age", "crea", "visits"]]
    lightgbm("plain.txt", numbers)
    lightgbm("zero-as-missing.txt", numbers, zero_as_missing=True)
    lightgbm("balanced.joblib", numbers, class_weight="balanced")
    lightgbm("equal-weights.joblib", numbers, class_weight={0: 2, 1: 2})
    lightgbm("numbered-labels.txt", table[["age", "visits", "grade"]].astype({"grade": "category"}))
    catboost("one-hot.cbm", table[["age", "crea", "smoker", "admission"]])
    catboost("weighted.cbm", numbers, scale_pos_weight=4)
    (folder / "answers.json").write_text(json.dumps(answers, indent=1) + "\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
