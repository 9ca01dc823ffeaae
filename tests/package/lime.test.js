import { readFileSync } from "node:fs";
import { loadModel } from "bedside";
import { expect, test } from "vitest";

const fixture = (name) => readFileSync(new URL(`../fixtures/lime/${name}`, import.meta.url));
const { samples, seeds, results } = JSON.parse(fixture("expected.json"));
const model = await loadModel(fixture("model.ubj"));
const background = model.readRecords(fixture("cohort.csv"));

test.each(results)("row $row with $maxFeatures features agrees with the lime package", (expected) => {
  const options = { background, samples: samples * seeds, maxFeatures: expected.maxFeatures };
  const [fit] = model.lime(background.select([expected.row]), options);
  // Both sides average as many samples, so this is five standard errors of their difference.
  const check = (value, { mean, sd }) => expect(Math.abs(value - mean)).toBeLessThan(5 * sd * Math.sqrt(2 / seeds));
  expect(fit.weights).toHaveLength(expected.maxFeatures);
  for (const [feature, weight] of Object.entries(expected.weights)) {
    check(fit.weights.find((found) => found.feature === feature)?.weight, weight);
  }
  check(fit.r2, expected.r2);
  check(fit.intercept, expected.intercept);
  // lime prints its bounds to two decimals.
  const bounds = (condition) => condition.split(" ").map(Number).filter(Number.isFinite);
  expect(bounds(fit.weights[0].condition)).toEqual(
    bounds(expected.conditions[0]).map((bound) => expect.closeTo(bound, 1.9)),
  );
});

test("it asks for a cohort, and refuses settings that make no sense", () => {
  const rows = background.select([0]);
  expect(() => model.lime(rows)).toThrow(/needs a reference cohort/);
  expect(() => model.lime(rows, { background: rows })).toThrow(/several patients/);
  expect(() => model.lime(rows, { background, samples: 1 })).toThrow(/at least 10/);
  expect(() => model.lime(rows, { background, samples: 2e9 })).toThrow(/over the limit/);
  expect(() => model.lime(rows, { background, output: 1 })).toThrow(/output must be/);
});
