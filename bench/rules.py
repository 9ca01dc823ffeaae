"""Run anchor-exp and DiCE on 50 patients, and judge their answers and Bedside's by one measure. rules.js calls it.

`prepare FOLDER` writes the model and the patients. `judge FOLDER` reads ours.json and prints a table.
"""

import contextlib
import json
import re
import sys
import time
from pathlib import Path
from typing import Any

import dice_ml
import numpy as np
import pandas as pd
import xgboost as xgb
from anchor.anchor_tabular import AnchorTabularExplainer

PATIENTS = 50
FRESH_SAMPLES = 5000
PLANS = 3
# The peers take neither gaps nor pandas' categories, so these are the example's complete, numeric columns.
FIXED = ["age", "num_co", "hday", "scoma"]
CHANGEABLE = ["meanbp", "hrt", "resp", "temp", "sod", "crea", "wblc"]
FEATURES = FIXED + CHANGEABLE

Rule = list[tuple[str, float, float]]

data = pd.read_csv(Path(__file__).parent.parent / "examples/support2/cohort.csv").dropna(subset=FEATURES)
cohort = data[FEATURES].astype(float).reset_index(drop=True)
model = xgb.XGBClassifier(n_estimators=200, max_depth=4, learning_rate=0.05, n_jobs=1).fit(cohort, data["died"])
booster = model.get_booster()


def is_above(rows: Any) -> Any:
    return (booster.inplace_predict(np.asarray(rows, dtype=float)) >= 0.5).astype(int)


# Rules are for the first 50 patients, and plans for the first 50 who are above the threshold.
ruled, planned = cohort[:PATIENTS], cohort[is_above(cohort) == 1][:PATIENTS]


def prepare(folder: Path) -> None:
    model.save_model(folder / "model.json")
    for name, rows in {"cohort": cohort, "ruled": ruled, "planned": planned}.items():
        rows.to_csv(folder / f"{name}.csv", index=False)
    card = {"format": 1, "features": {name: {"change": "either"} for name in CHANGEABLE}}
    (folder / "card.json").write_text(json.dumps(card))


def precision(rule: Rule, own: Any, random: Any) -> float:
    """On cohort rows whose values are replaced, where they break the rule, by observed ones that keep it."""
    rows = cohort.sample(FRESH_SAMPLES, replace=True, random_state=random).reset_index(drop=True)
    for name, above, at_most in rule:
        donors = cohort[name][cohort[name].between(above, at_most, inclusive="right")]
        breaks = ~rows[name].between(above, at_most, inclusive="right")
        rows.loc[breaks, name] = random.choice(donors, breaks.sum()) if len(donors) else own[name]
    return float((is_above(rows) == is_above([own])[0]).mean())


def their_rule(names: list[str]) -> Rule:
    bounds: dict[str, tuple[float, float]] = {}
    for text in names:
        found = re.fullmatch(r"(?:(\S+) < )?(\w+) (<=|>) (\S+)", text)
        assert found, text
        low, name, sign, bound = found.groups()
        above, at_most = (float(bound), np.inf) if sign == ">" else (float(low or -np.inf), float(bound))
        before = bounds.get(name, (-np.inf, np.inf))
        bounds[name] = (max(before[0], above), min(before[1], at_most))
    return [(name, *ends) for name, ends in bounds.items()]


def their_anchors() -> tuple[list[Rule], float]:
    np.random.seed(0)
    explainer, start = AnchorTabularExplainer(["below", "above"], FEATURES, cohort.to_numpy(), {}), time.process_time()
    found = [explainer.explain_instance(row, is_above, threshold=0.95) for row in ruled.to_numpy()]
    return [their_rule(anchor.names()) for anchor in found], time.process_time() - start


def their_plans() -> tuple[list[list[dict[str, float]]], float]:
    table = dice_ml.Data(
        dataframe=cohort.assign(died=is_above(cohort)), continuous_features=FEATURES, outcome_name="died"
    )
    explainer = dice_ml.Dice(table, dice_ml.Model(model=model, backend="sklearn"), method="random")
    ranges = {name: list(np.quantile(cohort[name], [0.01, 0.99], method="inverted_cdf")) for name in CHANGEABLE}
    plans, start = [], time.process_time()
    for place in range(PATIENTS):
        own = planned[place : place + 1]
        try:
            with contextlib.redirect_stdout(None):
                found = explainer.generate_counterfactuals(
                    own, PLANS, 0, features_to_vary=CHANGEABLE, permitted_range=ranges, random_seed=0
                )
            rows = json.loads(found.to_json())["cfs_list"][0]
        except dice_ml.explainer_interfaces.explainer_base.UserConfigValidationException:
            rows = []
        plans.append(
            [
                {
                    name: float(value)
                    for name, value in zip(FEATURES, row, strict=False)
                    if abs(float(value) - own[name].item()) > 1e-6
                }
                for row in rows
            ]
        )
    return plans, time.process_time() - start


def rule_row(name: str, rules: list[Rule], seconds: float) -> str:
    random = np.random.default_rng(1)
    precisions = [precision(rule, own, random) for rule, (_, own) in zip(rules, ruled.iterrows(), strict=True)]
    return f"| {name} | {np.mean(precisions):.1%} | {np.mean([len(rule) for rule in rules]):.2f} | {1000 * seconds / PATIENTS:,.0f} ms |"


def plan_row(name: str, plans: list[list[dict[str, float]]], seconds: float) -> str:
    rows = planned.to_dict("records")
    valid = [
        [plan for plan in own if not is_above([list((row | plan).values())])[0]]
        for row, own in zip(rows, plans, strict=True)
    ]
    answered = [own for own in valid if own]
    every, shortest = [len(plan) for own in answered for plan in own], [min(map(len, own)) for own in answered]
    return f"| {name} | {len(answered)} | {len(every) / sum(map(len, plans)):.0%} | {np.mean(every):.2f} | {np.mean(shortest):.2f} | {1000 * seconds / PATIENTS:,.0f} ms |"


def judge(folder: Path) -> None:
    ours = json.loads((folder / "ours.json").read_text())
    rules = [
        [
            (
                c["feature"],
                -np.inf if c["above"] is None else c["above"],
                np.inf if c["atMost"] is None else c["atMost"],
            )
            for c in rule
        ]
        for rule in ours["rules"]
    ]
    print("| Anchors | Precision on fresh samples | Features in a rule | Time for a patient |\n|---|---|---|---|")
    print(rule_row("anchor-exp", *their_anchors()), rule_row("Bedside", rules, ours["ruleSeconds"]), sep="\n")
    print(
        "\n| Counterfactuals | Patients with a valid plan | Plans valid | Changes in a plan | In the shortest | Time for a patient |\n|---|---|---|---|---|---|"
    )
    print(plan_row("DiCE", *their_plans()), plan_row("Bedside", ours["plans"], ours["planSeconds"]), sep="\n")


if __name__ == "__main__":
    {"prepare": prepare, "judge": judge}[sys.argv[1]](Path(sys.argv[2]))
