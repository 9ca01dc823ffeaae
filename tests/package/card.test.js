import { readFileSync } from "node:fs";
import Ajv from "ajv/dist/2020.js";
import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bytes, exampleFile, gap, root } from "../cases.js";
import { csv, mean, treeModel } from "../invented.js";
import { messages, openExample } from "./example.js";
import { opened } from "./workspace.js";

const validate = new Ajv({ validateFormats: false }).compile(JSON.parse(readFileSync(`${root}docs/card.schema.json`)));

test.each(["support2", "coronary", "relapse"])(
  "%s has a full card, which the published schema accepts",
  async (name) => {
    const { card, model, patient, cohort } = await openExample(name);
    expect(validate(card)).toBe(true);
    expect(Object.keys(card.facts)).toHaveLength(6);
    expect(model.features.filter(({ label, plain, group }) => !(label && plain && group))).toEqual([]);
    expect([...patient.findings, ...cohort.findings]).toEqual([]);
  },
);

test.each([
  [{ titel: "x" }, /unknown key, "titel" \(did you mean "title"\?\)/, false],
  [{ features: { age: { units: "a" } } }, /"units" \(did you mean "unit"\?\)/, false],
  [{ features: { age: { possible: [18, null] } } }, /the possible range of "age" needs two numbers/, false],
  [{ format: undefined }, /must have "format": 1/, false],
  [{ format: 2 }, /newer Bedside/, false],
  [{ features: { creat: {} } }, /"creat" is not in this model \(did you mean "crea"\?\)/, true],
  [{ features: { age: { possible: [120, 18] } } }, /runs backwards/, true],
  [{ features: { sex: { categories: { Mail: {} } } } }, /no category "Mail" \(did you mean "Male"/, true],
  [{ thresholds: [{ value: 10 }] }, /0.1 for 10%/, true],
  [{ baseline: { times: [1], survival: [0.9] } }, /does not give a hazard ratio/, true],
])("a card with %j is refused", async (keys, message, fitsSchema) => {
  const card = JSON.parse(JSON.stringify({ format: 1, ...keys }));
  await expect(loadModel(exampleFile("model.json"), { card })).rejects.toThrow(message);
  expect(validate(card)).toBe(fitsSchema);
});

test("a category is read by its label or a synonym, and the headline names the threshold", async () => {
  const { model, patient } = await openExample("support2");
  const [row] = model.readRecords(csv([{ ...patient.toObjects()[0], sex: "F", dzgroup: "chf" }])).toObjects();
  expect(row).toMatchObject({ sex: "Female", dzgroup: "Heart failure" });
  expect([0.49, 0.5].map((risk) => model.headline(risk).threshold)).toEqual([
    expect.stringContaining("below the threshold of 50%"),
    expect.stringContaining("at or above the threshold of 50%"),
  ]);
});

const file = treeModel(
  ["stage_II", "age", "stage_III"],
  [["stage_II", 0.5, ["stage_III", 0.5, 0, ["age", 60, 1, 4]], ["age", 60, 0.5, 1]]],
  "regression",
);
const stage = { oneHot: { I: null, II: "stage_II", III: "stage_III" } };
const model = await loadModel(file, { card: { format: 1, features: { stage } } });
const read = (text) => model.readRecords(bytes(text));

describe("one-hot columns", () => {
  test("become one feature, given either way", () => {
    expect(model.features.map(({ name }) => name)).toEqual(["stage", "age"]);
    const [asLabels, asColumns] = [
      read("stage,age\nI,70\nii,70\nIII,70"),
      read("stage_III,age,stage_II\n0,70,0\nFalse,70,True\n1,70,0"),
    ];
    expect(asColumns.toObjects()).toEqual(asLabels.toObjects());
    expect([...model.predict(asLabels).values]).toEqual([0, 1, 4]);
  });

  test("are one player", () => {
    const worth = (category) => mean(model.predict(read(`stage,age\n${category}`)).values);
    const [none, onlyStage, onlyAge, both] = ["I,50\nII,50", "III,50", "I,70\nII,70", "III,70"].map(worth);
    const { values } = model.shap(read("stage,age\nIII,70"), { background: read("stage,age\nI,50\nII,50") });
    expect(
      gap(values, [(onlyStage - none + both - onlyAge) / 2, (onlyAge - none + both - onlyStage) / 2]),
    ).toBeLessThan(1e-12);
  });

  test("cannot be set together", () => {
    expect(messages(read("stage_II,stage_III,age\n1,1,70"), "blocking")).toEqual([
      expect.stringMatching(/"stage": Two categories.*"II", "III"/),
    ]);
  });
});

describe("a card's problems", () => {
  const workspace = opened({ model: exampleFile("model.json"), cohort: exampleFile("cohort.csv") });
  const problems = (keys) => workspace.checkCard(bytes(JSON.stringify({ format: 1, ...keys })));

  test.each([
    [
      { features: { age: { staleAfterDays: 1.5 } } },
      "age",
      "staleAfterDays",
      /days .* "age" .* must be a whole number/,
    ],
    [{ features: { age: { normal: ["?", 3] } } }, "age", "normal", /^The normal range of "age" needs two numbers/],
    [{ features: { age: { possible: [1] } } }, "age", "possible", /needs two numbers/],
    [{ features: { age: { change: "lower" } } }, "age", "change", /is "lower", but must be "up", "down" or "either"/],
    [{ features: { age: { label: 3 } } }, "age", "label", /must be text/],
    [{ features: { age: { reference: [] } } }, "age", "reference", /must be text, a number, true or false/],
    [{ features: { sex: { categories: { Mail: {} } } } }, "sex", "categories", /no category "Mail"/],
    [{ features: { age: { formula: "2 * agee" } } }, "age", "formula", /"agee"/],
    [{ thresholds: [{ value: "high" }] }, null, "thresholds", /^A threshold must be a number/],
    [{ outcome: { adverse: "yes" } }, null, "outcome.adverse", /must be true or false/],
    [{ outcome: { class: "Dead" } }, null, "outcome.class", /not one of the model's classes/],
    [{ scaler: { age: { mean: 1 } } }, null, "scaler.age", /needs a value for "deviation"/],
  ])("%j is refused in its place, in plain words", (keys, feature, key, message) => {
    const found = problems(keys);
    expect(found).toMatchObject([{ feature, key, refuses: true, message: expect.stringMatching(message) }]);
    expect(found[0].message).not.toMatch(/expected|u32|f64|line \d/);
  });

  test("are all found at once", () => {
    const features = { age: { error: "x", possible: [9, 1] }, crea: { loinc: ["12"], unit: "mg/dk" } };
    expect(problems({ features }).map(({ feature, key }) => `${feature} ${key}`)).toEqual([
      "age error",
      "age possible",
      "crea loinc",
      "crea unit",
    ]);
  });

  test("an unknown unit or column is a remark, and the card still opens whole", async () => {
    const features = { age: { unit: "bananas" }, crea: { unit: "mg/dk" }, hrt: { unit: "{thumps}" } };
    const card = { format: 1, outcome: { column: "deid" }, features };
    expect(problems(card)).toMatchObject([
      { key: "outcome.column", refuses: false, suggestion: "died" },
      { feature: "age", key: "unit", refuses: false, suggestion: null },
      { feature: "crea", key: "unit", refuses: false, suggestion: "mg/dL" },
    ]);
    const model = await loadModel(exampleFile("model.json"), { card });
    expect(model.features.find(({ name }) => name === "age").unit).toBe("bananas");
  });

  test.each(["support2", "coronary", "relapse"])("%s's card has none", (name) => {
    expect(opened({}).checkCard(exampleFile("card.json", name))).toEqual([]);
  });
});
