import { readFileSync } from "node:fs";
import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bytes, caseFile, examplePath, modelFile, root } from "../cases.js";

const example = (file) => readFileSync(examplePath(file));
const card = JSON.parse(example("card.json"));
const model = await loadModel(example("model.json"), { card });
const rows = model.readRecords(example("patient.csv"));

test("the example gives XGBoost's own risk", () => {
  expect(model.predict(rows).values[0]).toBeCloseTo(0.772862, 5);
});

test("a result says how it was made", () => {
  const background = model.readRecords(example("cohort.csv")).select([0, 1, 2]);
  expect(model.shap(rows, { background }).provenance).toMatchObject({
    method: "interventional TreeSHAP",
    scale: "margin",
    backgroundRows: 3,
    modelDigest: expect.stringMatching(/^[0-9a-f]{32}$/),
    version: JSON.parse(readFileSync(`${root}/package.json`)).version,
  });
});

test("a caller's mistake throws rather than changing the answer", async () => {
  const other = await loadModel(modelFile("xgboost-cox"));
  expect(() => other.predict(rows)).toThrow(/read for another model/);
  expect(() => model.shap(rows, { backgound: rows })).toThrow(/Unknown option "backgound"/);
  expect(() => model.predict(rows, { scale: "odds" })).toThrow(/odds/);
  expect(() => model.predict([{ age: 70 }])).toThrow(/readRecords/);
  expect(() => model.readRecords("age\n70")).toThrow(/Uint8Array/);
  expect(() => model.shap(rows, { background: rows.select([]) })).toThrow(/no rows/);
  expect(() => rows.select([1])).toThrow(/no row 1/);
  const records = other.readRecords(caseFile("xgboost-cox", "background.csv"));
  other.free();
  expect(() => other.predict(records)).toThrow(/freed/);
});

describe("the model card", () => {
  test("labels the features, and a header may use a label", () => {
    expect(model.features.find(({ name }) => name === "crea")).toMatchObject({
      kind: "number",
      label: "Creatinine",
      unit: "mg/dL",
    });
    const relabelled = model.readRecords(bytes(String(example("patient.csv")).replace("crea", "Creatinine")));
    expect(relabelled.toObjects()).toEqual(rows.toObjects());
  });

  test("withholds the result for an impossible value", () => {
    const old = model.readRecords(bytes(String(example("patient.csv")).replace(",78,", ",650,")));
    expect(() => model.predict(old)).toThrow(/"age" \(Age\): "650" is outside the possible range, 18 to 120 years/);
  });
});
