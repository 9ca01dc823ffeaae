// The networks' methods on tabular networks. The oracles are the model's own predictions, in f64, which the
// reference cases hold to their libraries'.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bytes, caseFile, gap, modelFile } from "../cases.js";

const NETWORKS = [
  "sklearn-mlp",
  "pipeline-mlp-multiclass",
  "onnx-mlp",
  "onnx-mlp-multiclass",
  "keras-activations-keras",
  "keras-branches-keras",
  "keras-v2-branches-h5",
  "keras-two-classes-keras",
  "keras-trained-h5",
  "r-linear-nnet",
  "r-trees-neuralnet",
];

async function opened(name, options) {
  const model = await loadModel(modelFile(name), options);
  const read = (file) => model.readRecords(file, { unchecked: true });
  const [rows, background] = ["rows.csv", "background.csv"].map((file) => read(caseFile(name, file)));
  const output = model.outputs.length - 1;
  const margins = (rows) =>
    model.predict(rows, { scale: "margin" }).values.filter((_, place) => place % model.outputs.length === output);
  return { model, rows: rows.select([0, 1, 2, 3, 4, 5]), background, output, margins, read };
}

const sum = (values) => values.reduce((sum, value) => sum + value, 0);
const sums = ({ values, shape: [rows, width] }) =>
  Array.from({ length: rows }, (_, row) => sum(values.subarray(row * width, (row + 1) * width)));

describe.each(NETWORKS)("%s", (name) => {
  test("DeepSHAP leads from the background's mean to each margin", async () => {
    const { model, rows, background, output, margins } = await opened(name);
    const found = model.attribute(rows, { method: "deepShap", background, output, steps: background.length });
    const start = sum(margins(background)) / background.length;
    expect(found.shape).toEqual([rows.length, model.features.length]);
    const changes = [...margins(rows)].map((margin) => margin - start);
    expect(gap(sums(found), changes)).toBeLessThan(1e-4 * Math.max(1, Math.abs(start)));
    expect(found.provenance).toMatchObject({ exact: true, backgroundRows: background.length });
  });

  test("the gradient is each feature's own slope", async () => {
    const { model, rows, output, margins, read } = await opened(name);
    const [header, ...lines] = String(caseFile(name, "rows.csv")).replaceAll('"', "").split("\n");
    const slope = (cells, { name, categories }) => {
      const column = header.split(",").indexOf(name);
      if (categories || ["", "NA"].includes(cells[column])) return Number.NaN;
      const step = 1e-3;
      const moved = [-step, step].map((by) => cells.with(column, Number(cells[column]) + by));
      const [below, above] = margins(read(bytes([header, ...moved].join("\n"))));
      return (above - below) / 2 / step;
    };
    const slopes = (line) => model.features.map((feature) => slope(line.split(","), feature));
    const expected = lines.slice(0, rows.length).flatMap(slopes);
    const { values } = model.attribute(rows, { method: "gradient", output });
    expect([...values].map(Number.isNaN)).toEqual(expected.map(Number.isNaN));
    const known = (values) => [...values].filter(Number.isFinite);
    expect(gap(known(values), known(expected))).toBeLessThan(5e-3 * Math.hypot(...known(expected)));
  });
});

test("Shapley values from one baseline are shap's", async () => {
  const { model, rows, background } = await opened("sklearn-mlp");
  const one = background.select([0]);
  const { values } = model.attribute(rows, { method: "shapley", background: one });
  expect(gap(values, [...model.shap(rows, { background: one }).values])).toBeLessThan(1e-5);
});

test("integrated gradients start from zero in every feature, and state their error", async () => {
  const { model, rows, margins, read } = await opened("sklearn-mlp");
  const names = model.features.map(({ name }) => name);
  const [start] = margins(read(bytes(`${names}\n${names.map(() => 0)}\n`)));
  const found = model.attribute(rows, { baseline: "zeros" });
  const changes = [...margins(rows)].map((margin) => margin - start);
  expect(gap(sums(found), changes)).toBeLessThan(0.005);
  expect(found.error.every((error) => error <= 0.03)).toBe(true);
  expect(found.provenance.exact).toBe(false);
});

test("gradient times input takes the feature's own value, and not its scaled one", async () => {
  const { model, rows } = await opened("sklearn-mlp");
  const [slopes, products] = ["gradient", "gradientTimesInput"].map((method) => model.attribute(rows, { method }));
  const first = String(caseFile("sklearn-mlp", "rows.csv")).split("\n")[1].split(",");
  const expected = first.map((cell, feature) => cell * slopes.values[feature]);
  expect(gap(products.values.subarray(0, first.length), expected)).toBeLessThan(1e-6);
});

test("the other class has the opposite map", async () => {
  const maps = [];
  for (const outcome of ["0", "1"]) {
    const card = bytes(JSON.stringify({ format: 1, outcome: { class: outcome } }));
    const { model, rows, background } = await opened("sklearn-mlp", { card });
    maps.push([...model.attribute(rows, { method: "deepLift", background }).values]);
  }
  const opposite = maps[1].map((value) => -value);
  expect(gap(maps[0], opposite)).toBeLessThan(1e-6);
  expect(Math.hypot(...opposite)).toBeGreaterThan(0.01);
});

test.each(["smoothGrad", "lrp", "contrastiveLrp", "deconvolution", "guidedBackprop", "occlusion", "lime"])(
  "%s gives a value for each feature",
  async (method) => {
    const { model, rows, background } = await opened("onnx-mlp-multiclass");
    const { values } = model.attribute(rows, { method, background });
    expect(values).toHaveLength(rows.length * model.features.length);
    expect(Math.hypot(...values)).toBeGreaterThan(0);
  },
);

test.each([
  ["onnx-forest", {}, /needs one neural network.*Use shap/],
  ["sklearn-mlp", { method: "gradCam" }, /no feature map/],
  ["sklearn-mlp", { method: "iGos" }, /needs a signal or an image/],
  ["sklearn-mlp", { method: "deepShap" }, /needs a reference cohort/],
  ["sklearn-mlp", { method: "smoothGrad" }, /needs a reference cohort/],
  ["sklearn-mlp", { baseline: "blurred" }, /"zeros" or "average"/],
  ["sklearn-mlp", { output: 1 }, /no such output/],
])("%s with %o is refused", async (name, options, message) => {
  const { model, rows } = await opened(name);
  expect(() => model.attribute(rows, options)).toThrow(message);
});
