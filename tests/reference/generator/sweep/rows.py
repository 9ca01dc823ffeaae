"""The rows on which a model is compared, and its library's answers for them."""

import csv

import numpy as np
import pandas as pd
from draw import CODES

ORDINARY = 6
GRID = 65
LEAST_JUMP = 1e-3


def frame_of(records, like):
    """A frame with the types that `pandas.read_csv` would give."""
    kinds = {name: float if like[name].dtype.kind in "fiu" else object for name in like}
    return pd.DataFrame(
        {name: pd.Series([record[name] for record in records], dtype=kind) for name, kind in kinds.items()}
    )


def predictions(trained, records):
    return np.asarray(trained.predict(frame_of(records, trained.table)), dtype=float).reshape(len(records), -1)


def answers(trained, records):
    """For each record the library's predictions, or None if it has none."""
    try:
        return [row.tolist() if np.isfinite(row).all() else None for row in predictions(trained, records)]
    except Exception:
        return [None] if len(records) == 1 else [answers(trained, [record])[0] for record in records]


def on_threshold(trained, patient, column):
    """Two neighbouring float64 values between which the prediction jumps, found by asking the library alone."""
    low, high = trained.table[column].min(), trained.table[column].max()
    while np.nextafter(low, high) < high:
        grid = np.unique(np.linspace(low, high, GRID))
        jumps = np.abs(np.diff(predictions(trained, [{**patient, column: v} for v in grid]), axis=0)).max(1)
        if not jumps.max() > LEAST_JUMP:
            return []
        low, high = grid[jumps.argmax() :][:2]
        # A threshold at zero would take hundreds of rounds to close in on.
        if high - low < 1e-30:
            break
    return [{**patient, column: value} for value in (low, high)]


def choose(draw, trained):
    """Ordinary rows, then rows with gaps, zeros and unseen categories, then rows on thresholds."""
    table = trained.table
    complete = table.dropna()
    patients = (complete if len(complete) >= ORDINARY else table).to_dict("records")
    numbers = [name for name in table if table[name].dtype.kind in "fiu"]
    edits = [{name: np.nan} for name in table]
    edits += [dict.fromkeys(table, np.nan), {name: 0.0 for name in numbers if name not in CODES}]
    edits += [
        {name: 9.0 if name in numbers else "never seen"} for name in table if name in CODES or name not in numbers
    ]
    records = patients[:ORDINARY] + [{**draw.pick(*patients), **edit} for edit in edits + trained.edits]
    if trained.stepped:
        measures = [name for name in numbers if table[name].nunique() > 12]
        for column in draw.random.sample(measures, min(2, len(measures))):
            records += on_threshold(trained, draw.pick(*patients), column)
    return records


def write_csv(path, records):
    def cell(value):
        return str(value) if isinstance(value, (str, bool)) else "" if pd.isna(value) else repr(float(value))

    with open(path, "w", newline="", encoding="utf-8") as file:
        writer = csv.writer(file, lineterminator="\n")
        writer.writerow(records[0])
        writer.writerows([cell(value) for value in record.values()] for record in records)
