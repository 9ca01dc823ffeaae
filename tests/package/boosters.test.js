// What the files of XGBoost, LightGBM and CatBoost show, and what they leave open. Every number is the library's own.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { describe, expect, onTestFinished, test } from "vitest";
import { bytes, caseFile, editedXgboost, exampleFile, fixture, gap, modelFile, root } from "../cases.js";

const TOLERANCE = 1e-6;
const file = (name) => fixture(`boosters/${name}`);
const answers = JSON.parse(file("answers.json"));
const questionsOf = (rows) => [...new Set(rows.findings.flatMap(({ question }) => question?.id ?? []))];

function expectPredictions(model, rows, expected) {
  expect(gap(model.predict(rows).values, expected)).toBeLessThan(TOLERANCE);
}

/** R's rows, whose codes count from 1 as data.matrix gives them, and a column of its predictions. */
const fromR = String(file("r-answers.csv")).trim().split("\n").slice(1);
const rColumn = (index) => fromR.map((line) => Number(line.split(",")[index]));
function rRecords(shift = 0) {
  const lines = rColumn(0).map((age, row) => [age, rColumn(1)[row] + shift, rColumn(2)[row] + shift]);
  return bytes(["age,sex,stage", ...lines].join("\n"));
}

describe("an early-stopped XGBoost file that no wrapper signed", () => {
  test("gives no result until its trees are chosen", async () => {
    const model = await loadModel(file("r-stopped.json"));
    expect(model.source.earlyStopping.settled).toBe(false);
    expect(() => model.predict(model.readRecords(rRecords()))).toThrow(/stopped early.*--trees/);
    expectPredictions(model, model.readRecords(rRecords(), { unchecked: true }), rColumn(5));
  });

  test.each([
    ["best", 4],
    ["all", 5],
  ])("with %s trees gives R's numbers", async (trees, column) => {
    const model = await loadModel(file("r-stopped.json"), { trees });
    const rows = model.readRecords(rRecords());
    expectPredictions(model, rows, rColumn(column));
    const unchosen = await loadModel(file("r-stopped.json"));
    expect(() => unchosen.predict(rows)).toThrow(/another model/);
  });

  test("is not handed over until then", () => {
    const folder = mkdtempSync(join(tmpdir(), "bedside-"));
    onTestFinished(() => rmSync(folder, { recursive: true }));
    writeFileSync(join(folder, "model.json"), file("r-stopped.json"));
    writeFileSync(join(folder, "card.json"), JSON.stringify({ format: 1 }));
    const command = [join(root, "pkg/bedside.js"), "pack", "model.json", "--card", "card.json", "-o", "page.html"];
    const { status, stderr } = spawnSync(process.execPath, command, { cwd: folder, encoding: "utf8" });
    expect(stderr).toMatch(/stopped early.*--trees/);
    expect(status).toBe(1);
  });

  test("is not asked about when the wrapper saved it", async () => {
    expect((await loadModel(modelFile("xgboost-early-stopping"))).source.earlyStopping.settled).toBe(true);
  });
});

const factors = await loadModel(file("r-factors.json"));

describe("XGBoost's codes with no labels", () => {
  const model = factors;

  test("from 0 need no question", () => expectPredictions(model, model.readRecords(rRecords(-1)), rColumn(3)));

  test("from 1 withhold every row until they are explained", () => {
    const rows = model.readRecords(rRecords());
    expect(questionsOf(rows)).toEqual(["codes"]);
    expect(() => model.predict(rows.select([0]))).toThrow(/count from 1/);
    expectPredictions(model, model.readRecords(rRecords(), { answers: { codes: "from-1" } }), rColumn(3));
  });

  test("from 1 are refused in a card", async () => {
    const card = (codes) => bytes(JSON.stringify({ format: 1, features: { sex: { categories: codes } } }));
    await expect(loadModel(file("r-factors.json"), { card: card({ 1: {}, 2: {} }) })).rejects.toThrow(/"sex".*from 1/);
    const described = await loadModel(file("r-factors.json"), { card: card({ 0: {}, 1: {} }) });
    expectPredictions(described, described.readRecords(rRecords(-1)), rColumn(3));
  });

  test("higher than any in training are not accepted", () => {
    const rows = model.readRecords(bytes("age,sex,stage\n70,0,3\n70,1,7"));
    expectPredictions(model, rows.select([0]), [rColumn(3)[6]]);
    expect(() => model.predict(rows.select([1]))).toThrow(/"stage".*"7".*0 to 3/);
    const insisted = model.readRecords(bytes("age,sex,stage\n70,1,4"), { answers: { codes: "from-0" } });
    expect(questionsOf(insisted)).toEqual(["category:stage:4"]);
  });
});

const oneHot = await loadModel(file("one-hot.cbm"));

describe("CatBoost's labels, of which a split names one", () => {
  const model = oneHot;
  const { csv, predictions } = answers["one-hot.cbm"];
  const [header, ...lines] = csv.trim().split("\n");

  test("get no finding when they are right", () => {
    const rows = model.readRecords(bytes(csv));
    expect(rows.findings).toEqual([]);
    expectPredictions(model, rows, predictions);
  });

  test("are asked about only when nothing vouches for them", () => {
    const asked = lines.flatMap((line, row) => {
      const read = (answers) => model.readRecords(bytes(`${header}\n${line}`), { answers });
      const ids = questionsOf(read({}));
      expectPredictions(model, read(Object.fromEntries(ids.map((id) => [id, "keep"]))), [predictions[row]]);
      return ids;
    });
    expect([...new Set(asked)]).toEqual([expect.stringMatching(/^category:admission:/)]);
  });

  test.each([
    ["another spelling", csv.replaceAll(",Yes", ",Y").replaceAll(",No", ",N"), /"smoker".*seems to know "Yes", "No"/],
    ["other words", csv.replaceAll("elective", "planned").replaceAll("emergency", "urgent"), /"admission"/],
    ["a third label", `${csv}70,1,Yes,transfer`, /"admission"/],
  ])("are withheld with %s", (_, text, cause) => {
    expect(() => model.predict(model.readRecords(bytes(text)))).toThrow(cause);
  });

  test("are known from a table of combinations too", async () => {
    const name = "catboost-ctr-combinations-cbm";
    const combined = await loadModel(modelFile(name));
    expect(questionsOf(combined.readRecords(caseFile(name, "background.csv")).select([0]))).toEqual([]);
  });
});

test("LightGBM's numbered labels are asked about only while another column could hold them", async () => {
  const model = await loadModel(file("numbered-labels.txt"));
  const { csv, predictions } = answers["numbered-labels.txt"];
  expectPredictions(model, model.readRecords(bytes(csv)), predictions);
  const first = bytes(csv.split("\n", 2).join("\n"));
  expect(questionsOf(model.readRecords(first))).toEqual(["labels:grade"]);
  expectPredictions(model, model.readRecords(first, { answers: { "labels:grade": "keep" } }), [predictions[0]]);
});

test.each(["plain.txt", "weighted.cbm"])("%s shows which feature never had a gap", async (name) => {
  const model = await loadModel(file(name));
  const rows = model.readRecords(bytes("age,crea,visits\n70,,1\n,1.1,1"));
  expect(rows.findings.map(({ row, feature, severity }) => [row, feature, severity])).toEqual([[1, "age", "blocking"]]);
});

test.each([
  ["coronary", "sbp", true],
  ["support2", "alb", false],
])("XGBoost's %s example shows whether %s never had a gap", async (example, name, isUnlearned) => {
  const model = await loadModel(exampleFile("model.json", example));
  const [header, line] = String(exampleFile("cohort.csv", example)).split("\n", 2);
  const cells = line.split(",").with(header.split(",").indexOf(name), "");
  const { findings } = model.readRecords(bytes(`${header}\n${cells}`));
  expect(findings.some(({ feature, message }) => feature === name && /not learned/.test(message))).toBe(isUnlearned);
});

test("LightGBM's zero_as_missing is a marker that a card's range does not refuse", async () => {
  const card = bytes(JSON.stringify({ format: 1, features: { crea: { possible: [0.1, 20] } } }));
  const model = await loadModel(file("zero-as-missing.txt"), { card });
  const [zero, empty] = model.predict(model.readRecords(bytes("age,crea,visits\n70,0,1\n70,,1"))).values;
  expect(zero).toBe(empty);
  const { csv, predictions } = answers["zero-as-missing.txt"];
  expectPredictions(model, model.readRecords(bytes(csv)), predictions);
});

const lightgbmWith = (...settings) =>
  bytes(
    settings.reduce(
      (text, setting) => text.replace(new RegExp(`\\[${setting.split(":")[0]}: .*`), `[${setting}]`),
      String(file("plain.txt")),
    ),
  );
const xgboostWith = (change) => editedXgboost("xgboost-binary-json", change);
const weighted = (weight) =>
  xgboostWith((learner) => Object.assign(learner.objective.reg_loss_param, { scale_pos_weight: weight }));

test.each([
  ["scale_pos_weight in XGBoost", weighted("8"), true],
  ["a weight of 1", weighted("1"), false],
  ["is_unbalance", lightgbmWith("is_unbalance: 1"), true],
  ["scale_pos_weight in LightGBM", lightgbmWith("scale_pos_weight: 3"), true],
  ["bagging of one class", lightgbmWith("neg_bagging_fraction: 0.2", "bagging_freq: 1"), true],
  ["bagging that is off", lightgbmWith("neg_bagging_fraction: 0.2"), false],
  ["class_weight", file("balanced.joblib"), true],
  ["equal class weights", file("equal-weights.joblib"), false],
  ["scale_pos_weight in CatBoost", file("weighted.cbm"), true],
  ["no weights in CatBoost", file("one-hot.cbm"), false],
])("whether the output is a frequency follows from %s", async (_, model, isRebalanced) => {
  expect(/ in 100/.test(JSON.stringify((await loadModel(model)).headline(0.3)))).toBe(!isRebalanced);
});

const renamed = (name, from, to) => Buffer.from(modelFile(name).toString("latin1").replace(from, to), "latin1");

test.each([
  ["an XGBoost forest", xgboostWith((learner) => Object.assign(learner.gradient_booster.model, { novel: [1] }))],
  ["an XGBoost tree", xgboostWith((learner) => Object.assign(learner.gradient_booster.model.trees[1], { novel: 1 }))],
  ["a LightGBM header", renamed("lightgbm-binary", "label_index=", "novel=")],
  ["a LightGBM tree", renamed("lightgbm-binary", "shrinkage=", "novel=")],
  ["a LightGBM dump", renamed("lightgbm-json-dump", "label_index", "novel")],
  ["a CatBoost feature", renamed("catboost-numeric-json", "has_nans", "novel")],
  ["an ONNX node", renamed("onnx-logistic", "multi_class", "novel_class")],
])("an unknown part of %s is refused by name", (_, model) => expect(loadModel(model)).rejects.toThrow(/"novel/));

test("an ONNX graph's heads have its outputs' names", async () => {
  const model = await loadModel(fixture("faults/onnx-two-heads/model.onnx"));
  expect(model.outputs.map(({ name }) => name)).toEqual(["death", "readmit"]);
});

test("an ONNX network's classes are read from its label", async () => {
  const model = await loadModel(fixture("sweep/onnx-class-labels-output/model.onnx"));
  expect(model.outputs).toMatchObject([{ name: "class b", against: "a" }]);
});
