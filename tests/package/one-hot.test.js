// Columns made with drop_first: the category that has none must be neither lost nor given to a gap.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { startCore } from "../../pkg/dist/core.js";
import { Workspace } from "../../pkg/wasm/core.js";
import { bytes, modelFile } from "../cases.js";
import { csv, times, treeModel } from "../invented.js";

await startCore();

const TREES = [
  ["stage_II", 0.5, 0, 1],
  ["stage_III", 0.5, 0, 4],
];
const file = treeModel(["age", "stage_II", "stage_III"], TREES, "regression");
const COLUMNS = { II: "stage_II", III: "stage_III" };
const cardOf = (stage) => ({ format: 1, features: { stage } });

function cohort(stages, forms, size = 60) {
  const patient = (row, stage = stages[row % stages.length]) => ({
    age: 40 + (row % 40),
    ...(forms.includes("text") && { stage }),
    ...(forms.includes("columns") && { stage_II: Number(stage === "II"), stage_III: Number(stage === "III") }),
  });
  return csv(times(size, patient));
}

function proposals(files) {
  const workspace = new Workspace();
  for (const [slot, contents] of Object.entries(files)) workspace.open(slot, slot, contents);
  return workspace.draft().groups.map(({ name, gives }) => [name, gives.features[name].oneHot]);
}

describe("a proposed group", () => {
  test.each([
    [["I", "II", "III"], ["columns"], 60, { "none of these": null }],
    [["I", "II", "III"], ["text"], 60, { I: null }],
    [["I", "II", "III"], ["text", "columns"], 60, { I: null }],
    [["None", "II", "III"], ["text"], 60, expect.anything()],
    [["II", "III"], ["columns"], 10, { "none of these": null }],
    [["II", "III"], ["columns"], 60, undefined],
    [["II", "III"], ["text"], 60, undefined],
  ])("from a cohort of %j as %j, of %d", (stages, forms, size, dropped) => {
    const [[name, { II, III, ...rest }]] = proposals({ cohort: cohort(stages, forms, size), model: file });
    expect([name, { II, III }, Object.values(rest)]).toEqual(["stage", COLUMNS, dropped ? [null] : []]);
    if (dropped) expect(rest).toEqual(dropped);
  });

  test("has a dropped category when there is no cohort", () => {
    const document = JSON.parse(modelFile("xgboost-binary-json"));
    document.learner.feature_names.splice(0, 2, "stage_II", "stage_III");
    document.learner.feature_types.splice(0, 2, "i", "i");
    expect(proposals({ model: bytes(JSON.stringify(document)) })).toEqual([
      ["stage", { ...COLUMNS, "none of these": null }],
    ]);
  });

  test.each([
    [COLUMNS, ["text"], { I: null }],
    [COLUMNS, ["columns"], { "none of these": null }],
    [{ ...COLUMNS, "none of these": null }, ["text"], { I: null }],
  ])("mends a card's %j from a cohort of %j", (oneHot, forms, dropped) => {
    const card = bytes(JSON.stringify(cardOf({ oneHot })));
    expect(proposals({ model: file, card, cohort: cohort(["I", "II", "III"], forms) })).toEqual([
      ["stage", { ...COLUMNS, ...dropped }],
    ]);
  });
});

describe("a gap", () => {
  const blank = bytes("age,stage\n70,");

  test.each([COLUMNS, { ...COLUMNS, I: null }])("is not scored as the dropped category of %j", async (oneHot) => {
    const model = await loadModel(file, { card: cardOf({ oneHot }) });
    expect(() => model.predict(model.readRecords(blank))).toThrow(/stage/);
  });

  test("is all zeros where the card says that training had gaps", async () => {
    const model = await loadModel(file, { card: cardOf({ oneHot: COLUMNS, missingInTraining: true }) });
    expect([...model.predict(model.readRecords(blank)).values]).toEqual([0]);
  });

  test("is the category that pandas made for gaps", async () => {
    const model = await loadModel(file, { card: cardOf({ oneHot: { I: null, II: "stage_II", nan: "stage_III" } }) });
    expect([...model.predict(model.readRecords(blank)).values]).toEqual([4]);
  });
});
