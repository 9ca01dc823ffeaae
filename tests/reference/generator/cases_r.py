"""Models that R trained and saved. The truth is R's own predict, asked through files."""

import os
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd
from corpus import Model, case

SCRIPT = Path(__file__).with_name("boosters.R")


def rscript(action, library, model, frame):
    with tempfile.TemporaryDirectory() as scratch:
        table = Path(scratch) / "table.csv"
        frame.to_csv(table, index=False, float_format="%.17g")
        subprocess.run([os.environ.get("RSCRIPT", "Rscript"), SCRIPT, action, library, model, table], check=True)
        return pd.read_csv(table, float_precision="round_trip")


def trained(draw, library, file, **more):
    path = draw.folder / file
    rscript("train", library, path, draw.numeric().assign(outcome=draw.binary))

    def ask(action):
        return lambda frame: np.asarray(rscript(action, library, path, frame), float)

    return Model(file, (), ask("margin"), ask("predict"), contributions=ask("contributions"), **more)


@case("r-xgboost", "xgb.train and xgb.save in R, under the customary name .model")
def xgboost(draw):
    return trained(draw, "xgboost", "xgb.model", float32=True)


@case("r-lightgbm", "lgb.train and lgb.save in R, which writes no pandas_categorical line")
def lightgbm(draw):
    return trained(draw, "lightgbm", "model.txt")
