"""What the examples that may ship no real patient have in common. They need `npm run build` first."""

import json
import subprocess
from pathlib import Path
from typing import Any

import pandas as pd

SYNTHESISE = """
import { readFileSync as read } from "node:fs";
import { loadModel } from "bedside";
const model = await loadModel(read("model.json"), { card: read("card.json") });
process.stdout.write(model.synthesise(model.readRecords(read(0))));
"""


def with_comma(figure: float) -> str:
    return f"{figure:.2f}".replace(".", ",")


def update_card(folder: Path, validation: str, in_spanish: str, **keys: Any) -> None:
    card = json.loads((folder / "card.json").read_text()) | keys
    card["facts"]["validation"] = validation
    card["translations"]["es"]["validation"] = in_spanish
    (folder / "card.json").write_text(json.dumps(card, ensure_ascii=False))
    subprocess.run(["npx", "biome", "format", "--write", "card.json"], cwd=folder, check=True)


def write_synthetic_cohort(folder: Path, patients: pd.DataFrame) -> None:
    with (folder / "cohort.csv").open("w") as cohort:
        command = ["node", "--input-type=module", "--eval", SYNTHESISE]
        subprocess.run(command, cwd=folder, input=patients.to_csv(index=False), stdout=cohort, text=True, check=True)
