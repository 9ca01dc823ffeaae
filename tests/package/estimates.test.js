// Models that are too wide to enumerate, against values that Python enumerated from the library's own predictions.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { caseFile, expectedOf, gap, modelFile } from "../cases.js";

const SEEDS = 10;

test.each([
  ["wide-network", /permutation sampling/],
  ["wide-components-forest", /permutation sampling/],
  ["wide-boosting", /rescaled/],
  ["wide-softmax", /rescaled/],
])("the estimates for %s are as far from the truth as their errors say", async (name, method) => {
  const { estimated, prediction, tolerance } = expectedOf(name);
  const model = await loadModel(modelFile(name));
  const first = (count, file) =>
    model.readRecords(caseFile(name, file), { unchecked: true }).select([...Array(count).keys()]);
  const background = first(estimated.background, "background.csv");
  const rows = first(estimated.values.length, "rows.csv");
  const truth = estimated.values.flat(2);
  const width = model.features.length;

  // Each is a miss, in standard errors.
  const misses = [];
  for (let seed = 0; seed < SEEDS; seed++) {
    const { baseline, values, errors, exact, provenance } = model.shap(rows, { background, scale: "response", seed });
    expect(exact).toBe(false);
    expect(provenance.method).toMatch(method);
    expect(gap(baseline, estimated.base)).toBeLessThanOrEqual(tolerance);
    const totals = Array.from({ length: values.length / width }, (_, place) =>
      values.subarray(place * width, (place + 1) * width).reduce((a, b) => a + b, baseline[place % baseline.length]),
    );
    expect(gap(totals, prediction.slice(0, estimated.values.length))).toBeLessThanOrEqual(tolerance);
    for (const [place, value] of values.entries()) {
      const miss = Math.abs(value - truth[place]);
      if (errors[place] > 0) misses.push(miss / errors[place]);
      else expect(miss).toBeLessThanOrEqual(tolerance);
    }
  }

  // Each bound is three binomial standard errors from what a normal distribution gives.
  expect(misses.length).toBeGreaterThan(250);
  for (const [errors, share] of [
    [1, 0.683],
    [1.96, 0.95],
  ]) {
    const within = misses.filter((miss) => miss <= errors).length / misses.length;
    expect(Math.abs(within - share)).toBeLessThan(3 * Math.sqrt((share * (1 - share)) / misses.length));
  }
  expect(Math.max(...misses)).toBeLessThan(5);
});
