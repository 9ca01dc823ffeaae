"""Train each kind of model at each of its sizes, on invented patients.

Usage: make_cases.py OUT_DIR

Each case is a folder SIZE/KIND, with `model`, `card.json`, and `cohort.csv`: 2,000 patients whom training did not see.
A case that is there already is kept. `cases.json` lists them, and is written last.
"""

import json
import sys
import warnings
from dataclasses import replace
from pathlib import Path
from typing import Any

from cohorts import HORIZON_MONTHS, Size, draw
from recipes import RECIPES, Recipe

COHORT_ROWS = 2000
BY_FEATURES = ["logistic", "lightgbm", "network"]
BY_CATEGORIES = ["one-hot-logistic", "lightgbm", "catboost", "one-hot-network"]
BY_CLASSES = ["logistic", "xgboost", "forest", "network"]
SIZES = {
    "medium": (Size(30, 2000, 2), ["network", "calibrated-booster", "soft-vote", "svc", "catboost-combined"]),
    "small": (Size(10, 1000, 1), list(RECIPES)),
    "large": (Size(100, 3000, 4), list(RECIPES)),
    **{f"features-{count}": (Size(count, 1000, 1), BY_FEATURES) for count in (100, 1000)},
    **{f"categories-{count}": (Size(15, 5000, 1, levels=count), BY_CATEGORIES) for count in (100, 1000)},
    **{f"classes-{count}": (Size(20, 3000, 1, classes=count), BY_CLASSES) for count in (3, 30)},
}


def card(recipe: Recipe, size: Size) -> dict[str, Any]:
    outcome = {"label": "Death", "adverse": True, "column": "outcome"}
    about: dict[str, Any] = {"outcome": outcome}
    if recipe.is_survival:
        about = {
            "outcome": outcome | {"column": "died", "timeColumn": "months"},
            "baseline": {"unit": "mo", "horizon": HORIZON_MONTHS},
        }
    elif size.classes > 2:
        about = {"outcome": outcome | {"class": "1"}}
    return {"format": 1, "title": "Benchmark", **about}


def make(folder: Path, recipe: Recipe, size: Size) -> None:
    size = replace(size, classes=recipe.classes or size.classes)
    cohort = draw(size, size.rows + COHORT_ROWS)
    X, y = getattr(cohort, recipe.form), cohort.outcomes
    model = recipe.train(X.head(size.rows), y.head(size.rows), size)
    folder.mkdir(parents=True, exist_ok=True)
    outcomes = ["died", "months"] if recipe.is_survival else ["outcome"]
    X.join(y[outcomes]).tail(COHORT_ROWS).to_csv(folder / "cohort.csv", index=False)
    (folder / "card.json").write_text(json.dumps(card(recipe, size)))
    (folder / "model").write_bytes(model)


def main(out: Path) -> None:
    warnings.simplefilter("ignore")
    for name, (size, kinds) in SIZES.items():
        for kind in kinds:
            if not (out / name / kind / "model").exists():
                print(f"Training {name}/{kind}", file=sys.stderr, flush=True)
                make(out / name / kind, RECIPES[kind], size)
    (out / "cases.json").write_text(json.dumps({name: kinds for name, (_, kinds) in SIZES.items()}))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
