"""Rebuild the six-month mortality example: model.json and cohort.csv.

The data are SUPPORT2 (Knaus et al., Ann Intern Med
1995;122:191-203), from hbiostat.org/data by courtesy of the Vanderbilt University Department of Biostatistics.
"""

from pathlib import Path

import pandas as pd
import xgboost as xgb
from sklearn.metrics import roc_auc_score
from SurvSet.data import SurvLoader

FOLDER = Path(__file__).parent / "support2"
SEED = 0
HELD_OUT = 1000
HORIZON_DAYS = 180  # nobody is censored before then

# Each measure, with the decimals that a chart would show. Earlier models' forecasts (surv2m, surv6m, sps), the
# resuscitation order (dnr) and the two-month status (sfdm2) are left out, because they leak the outcome.
DECIMALS = {
    "age": 0, "num_co": 0, "adls": 0, "hday": 0, "scoma": 0, "meanbp": 0, "hrt": 0, "resp": 0, "temp": 1,
    "pafi": 0, "ph": 2, "wblc": 1, "sod": 0, "crea": 1, "bun": 0, "alb": 1, "bili": 1,
}  # fmt: skip
LABELS = {
    "sex": {"female": "Female", "male": "Male"},
    "dzgroup": {
        "ARF/MOSF w/Sepsis": "Lung/organ failure, sepsis",
        "MOSF w/Malig": "Organ failure with cancer",
        "CHF": "Heart failure",
        "COPD": "COPD",
        "Cirrhosis": "Cirrhosis",
        "Coma": "Coma",
        "Colon Cancer": "Colon cancer",
        "Lung Cancer": "Lung cancer",
    },
    "ca": {"no": "No cancer", "yes": "Not metastatic", "metastatic": "Metastatic"},
}


def load_patients() -> tuple[pd.DataFrame, pd.Series]:
    study = SurvLoader().load_dataset(ds_name="support2")["df"].sample(frac=1, random_state=SEED)
    columns = {name: study[f"fac_{name}"].astype(str).map(labels).astype("category") for name, labels in LABELS.items()}
    columns |= {name: study[f"num_{name}"].round(decimals) for name, decimals in DECIMALS.items()}
    died = (study["event"] == 1) & (study["time"] <= HORIZON_DAYS)
    return pd.DataFrame(columns), died.astype(int)


def main() -> None:
    patients, died = load_patients()
    cohort, outcomes = patients.iloc[:HELD_OUT], died.iloc[:HELD_OUT]
    model = xgb.XGBClassifier(
        n_estimators=120, max_depth=4, learning_rate=0.06, min_child_weight=10, subsample=0.8,
        enable_categorical=True, random_state=SEED, n_jobs=1,
    )  # fmt: skip
    model.fit(patients.iloc[HELD_OUT:], died.iloc[HELD_OUT:])
    model.save_model(FOLDER / "model.json")
    cohort.assign(died=outcomes).to_csv(FOLDER / "cohort.csv", index=False, float_format="%g")
    print(f"AUROC on the held-out cohort: {roc_auc_score(outcomes, model.predict_proba(cohort)[:, 1]):.3f}")
    patient = pd.read_csv(FOLDER / "patient.csv")[patients.columns].astype(patients.dtypes)
    print(f"Risk of the invented patient: {model.predict_proba(patient)[0, 1]:.6f}")


if __name__ == "__main__":
    main()
