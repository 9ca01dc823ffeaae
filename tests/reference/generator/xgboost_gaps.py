"""How often all of a feature's splits send a gap to one side, by whether training had gaps in it.

The XGBoost reader's FEWEST_SPLITS rests on this. Run it with each release: python xgboost_gaps.py 150
"""

import json
import sys
from collections import Counter

import numpy as np
import xgboost

KINDS = ["none", "random", "sicker", "when high", "when low"]
COUNTS = [10, 20, 30, 50]


def draw(rng):
    """Two features of each kind. 5% to 40% of a feature's values are missing, unless its kind is none."""
    size = rng.choice([200, 600, 2000])
    values = rng.normal(size=(size, 2 * len(KINDS)))
    values[:, 1::2] = values[:, 1::2].round()
    died = values @ rng.normal(0, 0.7, values.shape[1]) + rng.logistic(size=size) > 1
    for column in range(values.shape[1]):
        kind = KINDS[column // 2]
        pull = {"sicker": 2.0 * died, "when high": 2 * values[:, column], "when low": -2 * values[:, column]}
        order = np.argsort(pull.get(kind, 0) + rng.normal(size=size))
        if kind != "none":
            values[order[-int(size * rng.uniform(0.05, 0.4)) :], column] = np.nan
    return xgboost.DMatrix(values, died)


def main(models: int):
    rng = np.random.default_rng(0)
    tally = Counter()
    for number in range(models):
        method = ["hist", "approx", "exact"][number % 3]
        options = {"objective": "binary:logistic", "tree_method": method, "nthread": 1}
        options |= {"max_depth": rng.choice([1, 2, 3, 6]), "eta": rng.choice([0.01, 0.05, 0.3])}
        options |= {"subsample": rng.choice([0.8, 1.0])}
        booster = xgboost.train(options, draw(rng), rng.choice([30, 100]))
        sides = Counter()
        for tree in json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]:
            nodes = zip(tree["left_children"], tree["split_indices"], tree["default_left"], strict=True)
            sides.update((feature, left) for child, feature, left in nodes if child >= 0)
        for feature in range(2 * len(KINDS)):
            right, left = sides[feature, 0], sides[feature, 1]
            side = "mixed" if right and left else "left" if left else "right"
            tally.update((method, KINDS[feature // 2], count, side) for count in COUNTS if right + left >= count)
    print("method, gaps: all right/all left/mixed, among features with at least", COUNTS, "splits")
    for method, kind in dict.fromkeys(sorted(key[:2] for key in tally)):
        cells = ["/".join(str(tally[method, kind, n, side]) for side in ("right", "left", "mixed")) for n in COUNTS]
        print(f"{method:7}{kind:10}", *(f"{cell:>12}" for cell in cells))


if __name__ == "__main__":
    main(int(sys.argv[1]))
