"""How often all of a feature's splits send a gap to one side, by whether training had gaps in it.

The XGBoost reader's rule for unlearned gaps rests on this. Run it with each release: python xgboost_gaps.py 150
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
    return xgboost.DMatrix(values + 6, died)


def reached_by_gap(tree, feature, node=0):
    left, right = tree["left_children"][node], tree["right_children"][node]
    if left < 0:
        return []
    if tree["split_indices"][node] != feature:
        return reached_by_gap(tree, feature, left) + reached_by_gap(tree, feature, right)
    goes_left = tree["default_left"][node]
    return [(tree["split_conditions"][node], goes_left), *reached_by_gap(tree, feature, left if goes_left else right)]


def main(models: int):
    rng = np.random.default_rng(0)
    tally = Counter()
    for number in range(models):
        method = ["hist", "approx", "exact"][number % 3]
        options = {"objective": "binary:logistic", "tree_method": method, "nthread": 1}
        options |= {"max_depth": rng.choice([1, 2, 3, 6]), "eta": rng.choice([0.01, 0.05, 0.3])}
        options |= {"subsample": rng.choice([0.8, 1.0])}
        booster = xgboost.train(options, draw(rng), rng.choice([30, 100]))
        trees = json.loads(booster.save_raw("json"))["learner"]["gradient_booster"]["model"]["trees"]
        for feature in range(2 * len(KINDS)):
            splits = [split for tree in trees for split in reached_by_gap(tree, feature)]
            sides = {left for _, left in splits}
            cuts = sorted({cut for cut, _ in splits})
            side = "spared"
            is_close = cuts[-1] <= 1.99 * cuts[-2] if len(cuts) >= 3 else all(cut in range(1, 10) for cut in cuts)
            if sides == {1} and cuts[0] > 0:
                side = "left"
            elif sides == {0} and is_close:
                side = "right"
            tally.update((method, KINDS[feature // 2], count, side) for count in COUNTS if len(splits) >= count)
    print("method, gaps: all right/all left/spared, among features with at least", COUNTS, "splits")
    for method, kind in dict.fromkeys(sorted(key[:2] for key in tally)):
        cells = ["/".join(str(tally[method, kind, n, side]) for side in ("right", "left", "spared")) for n in COUNTS]
        print(f"{method:7}{kind:10}", *(f"{cell:>12}" for cell in cells))


if __name__ == "__main__":
    main(int(sys.argv[1]))
