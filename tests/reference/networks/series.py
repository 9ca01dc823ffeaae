"""What pyts makes of a few invented series: shapelet distances, PAA, SAX and the bag of words.

    python tests/reference/networks/series.py

Needs pyts. Writes tests/fixtures/networks/series/pyts.json.
"""

import json
from pathlib import Path

import numpy as np
from pyts.approximation import PiecewiseAggregateApproximation, SymbolicAggregateApproximation
from pyts.bag_of_words import BagOfWords
from pyts.transformation import ShapeletTransform

FILE = Path(__file__).parents[2] / "fixtures/networks/series/pyts.json"


def main():
    random = np.random.default_rng(0)
    series = (70 + random.normal(0, 3, (6, 37)).cumsum(1)).round(2)
    standard = (series - series.mean()) / series.std()

    def bag(length):
        """It standardises each whole series, as Bedside would a cohort of one, and not each window again."""
        words = BagOfWords(length, 4, 3, threshold_std=0, norm_mean=False, norm_std=False, overlapping=False)
        return words.transform(series).tolist()

    def paa(count):
        return PiecewiseAggregateApproximation(None, count, overlapping=False).transform(series).round(6).tolist()

    transform = ShapeletTransform(n_shapelets=6, window_sizes=[3, 8, 20], random_state=0)
    transform.fit(series, [0, 1] * 3)
    expected = {
        "series": series.tolist(),
        "paa": [paa(count) for count in (1, 5, 12)],
        "sax": ["".join(row) for row in SymbolicAggregateApproximation(3, strategy="normal").transform(standard)],
        "bags": [{"length": length, "words": bag(length)} for length in (4, 8, 10)],
        "shapelets": [shape.astype(float).tolist() for shape in transform.shapelets_],
        "distances": transform.transform(series).round(6).tolist(),
    }
    FILE.parent.mkdir(exist_ok=True)
    FILE.write_text(json.dumps(expected) + "\n")


if __name__ == "__main__":
    main()
