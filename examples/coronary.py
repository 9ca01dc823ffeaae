"""Rebuild the coronary example from the Framingham Heart Study's teaching data, as SurvSet has them."""

from pathlib import Path

import numpy as np
import pandas as pd
import xgboost as xgb
from shipping import update_card, with_comma, write_synthetic_cohort
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold, cross_val_predict
from SurvSet.data import SurvLoader

FOLDER = Path(__file__).parent / "coronary"
HORIZON_DAYS = 3653  # 8% are censored before then, and are left out
BANDS = [0, 0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 1]


def main() -> None:
    study = SurvLoader().load_dataset(ds_name="Framingham")["df"]
    study = study[(study["event"] == 1) | (study["time"] >= HORIZON_DAYS)]
    events = ((study["event"] == 1) & (study["time"] <= HORIZON_DAYS)).astype(int)
    numbers = {"age": "age", "sbp": "sbp", "dbp": "dbp", "chol": "scl", "bmi": "bmi"}
    patients = pd.DataFrame(
        {"sex": study["fac_sex"].astype(float).map({1: "Male", 2: "Female"}).astype("category")}
        | {name: study[f"num_{column}"].astype(float).round(1) for name, column in numbers.items()}
    )
    model = xgb.XGBClassifier(
        n_estimators=150, max_depth=2, learning_rate=0.04, min_child_weight=8, subsample=0.7, enable_categorical=True,
        monotone_constraints=dict.fromkeys(numbers, 1), random_state=0, n_jobs=1,
    )  # fmt: skip
    folds = StratifiedKFold(10, shuffle=True, random_state=0)
    unseen = cross_val_predict(model, patients, events, cv=folds, method="predict_proba")[:, 1]
    model.fit(patients, events).save_model(FOLDER / "model.json")

    bands = events.groupby(np.digitize(unseen, BANDS)).agg(["size", "sum"])
    record = [
        {"from": BANDS[band - 1], "to": BANDS[band], "patients": int(size), "events": int(count)}
        for band, size, count in bands.itertuples()
        if min(count, size - count) >= 10
    ]
    auroc = roc_auc_score(events, unseen)
    validation = f"AUROC {auroc:.2f} in ten-fold cross-validation on {len(events):,} people. No external validation."
    in_spanish = (
        f"AUROC de {with_comma(auroc)} en validación cruzada de diez particiones con {len(events)} personas. "
        "Sin validación externa."
    )
    update_card(FOLDER, validation, in_spanish, trackRecord=record)
    write_synthetic_cohort(FOLDER, patients)
    patient = pd.read_csv(FOLDER / "patient.csv")[patients.columns].astype(patients.dtypes)
    print(f"{validation} Risk of the invented patient: {model.predict_proba(patient)[0, 1]:.6f}")


if __name__ == "__main__":
    main()
