// Cards and results of format 1, as release 0.1.0 saved them. Never write these fixtures again.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { exampleFile, fixture } from "../cases.js";

test.each(["coronary", "relapse", "support2"])("the %s example's saved result gives its number again", async (name) => {
  const file = fixture(`released/${name}-result.json`);
  const saved = JSON.parse(file);
  const model = await loadModel(exampleFile("model.json", name), { card: fixture(`released/${name}-card.json`) });
  const shown = saved.horizon === null ? model : model.atHorizon(saved.horizon);
  const rows = shown.readRecords(file, { cohort: shown.readRecords(exampleFile("cohort.csv", name)) });
  expect(rows.toObjects()).toEqual([saved.patient]);
  expect(shown.predict(rows).values[0]).toBeCloseTo(saved.prediction, 12);
});
