// Python's files are data: nothing in one runs, and none can take unbounded time or memory.

import { existsSync, mkdtempSync, readFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { deflateSync, gzipSync } from "node:zlib";
import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { bytes, caseFile, modelFile, root } from "../cases.js";

const binary = (...parts) => Buffer.concat(parts.map((part) => Buffer.from(part, "latin1")));
const text = (value) => `\x8c${String.fromCharCode(value.length)}${value}`;
const PROTOCOL = "\x80\x04";
const PIPELINE = "csklearn.pipeline\nPipeline\n)\x81";
const steps = (...items) => `}${text("steps")}](${items.map((item) => `N${item}\x86`).join("")}esb`;

test("a call in a pickle is named, and not made", async () => {
  const marker = join(mkdtempSync(join(tmpdir(), "bedside-")), "ran");
  const file = binary(PROTOCOL, "cos\nsystem\n", text(`touch ${marker}`), "\x85R.");
  await expect(loadModel(file)).rejects.toThrow(/uses os\.system, which Bedside cannot reproduce/);
  expect(existsSync(marker)).toBe(false);
});

function doubling(levels) {
  let pickle = `${PIPELINE}${steps()}q\x000`;
  for (let level = 0; level < levels; level++) pickle += `${PIPELINE}${steps("h\x00", "h\x00")}q\x000`;
  return binary(PROTOCOL, `${pickle}h\x00.`);
}

function declaringHugeMember() {
  const archive = Buffer.from(modelFile("sklearn-forest-skops"));
  archive.writeUInt32LE(4e9, archive.indexOf("PK\x01\x02", 0, "latin1") + 24);
  return archive;
}

test.each([
  ["a compression bomb", () => deflateSync(Buffer.alloc(100e6)), /ratio of compression is over the limit/],
  ["a zip that declares too much", declaringHugeMember, /once unpacked, is over the limit/],
  ["a huge declared length", () => binary(PROTOCOL, "\x8e\xff\xff\xff\xff\xff\xff\xff\x7f"), /ends early/],
  ["a huge memo key", () => binary(PROTOCOL, "Nr\xff\xff\xff\x7f."), /numbers its objects wrongly/],
  ["endless objects", () => binary(PROTOCOL, "]".repeat(6e6), "."), /objects in the file is over the limit/],
  [
    "a pipeline that holds itself",
    () => binary(PROTOCOL, `${PIPELINE}q\x00${steps("h\x00")}.`),
    /estimators within estimators/,
  ],
  ["a dict that holds itself", () => binary(PROTOCOL, "}q\x00Nh\x00s."), /over the limit/],
  ["steps that double at each level", () => doubling(28), /over the limit/],
  ["a cut archive", () => modelFile("sklearn-forest-deep").subarray(0, 5000), /ends early/],
  ["a cut skops file", () => modelFile("sklearn-forest-skops").subarray(0, 5000), /ends early/],
  ["a cut .cbm", () => modelFile("catboost-numeric-cbm").subarray(0, 5000), /ends early/],
  ["a cut ONNX file", () => modelFile("onnx-forest").subarray(0, 5000), /ends early/],
  [
    "two models in a row",
    () => Buffer.concat([modelFile("sklearn-tree"), modelFile("sklearn-logistic")]),
    /several models/,
  ],
  ["a list of numbers", () => binary(PROTOCOL, "]K\x01a."), /data, not a model/],
  ["an unfitted model", () => binary(PROTOCOL, "csklearn.svm\nSVC\n)\x81}b."), /Fit it before saving/],
  ["xz", () => binary("\xfd7zXZ\0"), /ends early/],
  ["a cut R file", () => gzipSync(binary("X\n\0\0\0\x03")), /ends early/],
  [
    "an unknown ONNX operator",
    () => binary(modelFile("onnx-mlp").toString("latin1").replaceAll('"\x04Relu', '"\x04Sinh')),
    /"Sinh"/,
  ],
])("%s is refused with its cause", async (_, make, message) => {
  await expect(loadModel(make())).rejects.toThrow(message);
});

async function firstPatient(name, change, options) {
  const model = await loadModel(modelFile(name));
  const [header, row] = String(caseFile(name, "background.csv")).split("\n");
  const cells = Object.fromEntries(header.split(",").map((column, i) => [column, row.split(",")[i]]));
  const entries = Object.entries({ ...cells, ...change }).filter(([, cell]) => cell !== undefined);
  const rows = model.readRecords(
    bytes(`${entries.map(([column]) => column)}\n${entries.map(([, cell]) => cell)}`),
    options,
  );
  return { model, rows, messages: rows.findings.map(({ severity, message }) => `${severity}: ${message}`).join("\n") };
}

test.each(["sklearn-logistic", "sklearn-gradient-boosting", "sklearn-v12-forest", "sklearn-mlp"])(
  "%s has no answer for a missing value, even unchecked",
  async (name) => {
    const { model, rows } = await firstPatient(name, { age: "" }, { unchecked: true });
    expect(() => model.predict(rows)).toThrow(/column "age": The value is missing, and this model has no answer/);
  },
);

test("a pipeline's features are its raw columns, and one that it drops need not be given", async () => {
  const { model, rows } = await firstPatient("pipeline-encoder-options", { sex: undefined });
  expect(Object.fromEntries(model.features.map(({ name, kind }) => [name, kind]))).toMatchObject({
    sex: "unused",
    dzgroup: "category",
    scoma: "code",
    temp_minus_37: "number",
  });
  expect(model.predict(rows).values).toHaveLength(1);
});

test("CatBoost's hashed labels are checked as far as the file allows", async () => {
  expect((await firstPatient("catboost-ctr", { dzgroup: "Lung Cancr" })).messages).toMatch(
    /blocking.*unknown category/,
  );
  expect((await firstPatient("catboost-ctr", { dzgroup: "" })).messages).toMatch(/blocking.*no answer without it/);
  expect((await firstPatient("catboost-ctr", { sex: "femal" })).messages).toMatch(/blocking.*not name the label/);
  const { rows, messages } = await firstPatient("catboost-ctr", { sex: "Female", dzgroup: "copd" });
  expect([rows.toObjects()[0], messages]).toMatchObject([{ sex: "female", dzgroup: "COPD" }, ""]);
});

test.each([
  ["onnx-forest", /does not record enough about its training patients/, "interventional TreeSHAP"],
  ["pipeline-components-trees", /several columns at once/, "enumeration"],
  ["sklearn-mlp", /keeps no record/, "enumeration"],
  ["sklearn-svc", /keeps no record/, "enumeration"],
])("%s asks for a cohort, and then has Shapley values and LIME", async (name, reason, method) => {
  const { model, rows } = await firstPatient(name, {});
  const background = model.readRecords(caseFile(name, "background.csv"));
  expect(() => model.shap(rows)).toThrow(reason);
  expect(model.shap(rows, { background }).provenance.method).toBe(method);
  expect(model.lime(rows, { background })[0].weights.length).toBeGreaterThan(5);
});

test("a vote whose members have exact values has them too, however many its features", async () => {
  const name = "sklearn-forest-deep-sparse";
  const [forest, vote] = [
    await loadModel(modelFile(name)),
    await loadModel(readFileSync(join(root, "tests/fixtures/wide-vote/model.joblib"))),
  ];
  const explain = (model) => {
    const cohort = model.readRecords(caseFile(name, "background.csv"));
    return model.shap(cohort.select([0]), { background: cohort.select([1, 2, 3, 4, 5]) });
  };
  const [alone, voted] = [explain(forest), explain(vote)];
  expect([voted.exact, voted.errors, voted.provenance.method]).toEqual([true, null, "SHAP of each member model"]);
  expect(alone.values.every((value, i) => Math.abs(value - voted.values[i]) <= 1e-12)).toBe(true);
});
