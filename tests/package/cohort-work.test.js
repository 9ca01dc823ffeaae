// What a cohort keeps between its methods, and the errors of those that take a sample.

import { expect, test } from "vitest";
import { NAMES, patients, plantedModel, read } from "./planted.js";

const cohort = patients(2200, 1);
const model = await plantedModel();
const rows = read(model, cohort);
const [feature, other] = NAMES;
const outcomes = "y";
const fewer = cohort.map(({ y }, row) => (row % 3 ? y : null));

test.each([
  ["reliance", {}, [{ seed: 1 }, { all: true }]],
  ["importance", { outcomes }, [{ seed: 1 }, { outcomes: fewer }, { outcomes: undefined }]],
  ["sensitivity", {}, [{ seed: 1 }]],
  ["pairs", {}, [{ seed: 1 }]],
  ["prototypes", {}, [{ seed: 1 }]],
  ["partialDependence", { feature, sample: 50 }, [{ seed: 1 }, { sample: 51 }, { feature: other }, { grid: [40] }]],
  ["ale", { feature, sample: 200 }, [{ seed: 1 }, { bins: 5 }]],
  ["evaluate", { outcomes }, [{ seed: 1 }, { outcomes: fewer }, { threshold: 0.3 }]],
  ["subgroups", { outcomes, by: "site" }, [{ seed: 1 }, { outcomes: fewer }, { threshold: 0.3 }, { by: feature }]],
  ["comparePeriods", { outcomes, by: feature }, [{ outcomes: fewer }, { threshold: 0.3 }, { by: other }]],
])("%s does not depend on what was asked before it", async (name, usual, changes) => {
  const first = model.run(name, rows, usual);
  for (const change of changes) {
    const fresh = await plantedModel();
    const options = { ...usual, ...change };
    const found = model.run(name, rows, options);
    expect(found).toEqual(fresh.run(name, read(fresh, cohort), options));
    expect(found).not.toEqual(first);
  }
  expect(model.run(name, rows, usual)).toEqual(first);
});

const SEEDS = Array.from({ length: 200 }, (_, seed) => seed);
const shareWithin = (misses) => misses.filter((miss) => Math.abs(miss) <= 1.96).length / misses.length;

test("the error of partial dependence covers the mean over every row", () => {
  const grid = [cohort[0][feature]];
  const whole = model.partialDependence(rows, { feature, grid });
  expect(whole.error).toBe(0);
  const misses = SEEDS.map((seed) => {
    const { mean, error } = model.partialDependence(rows, { feature, grid, sample: 300, seed });
    return (mean[0] - whole.mean[0]) / error;
  });
  expect(shareWithin(misses)).toBeGreaterThan(0.9);
  expect(shareWithin(misses)).toBeLessThan(1);
});

test("the error of ALE covers its change over every row", () => {
  const change = ({ effect }) => effect.at(-1) - effect[0];
  const whole = change(model.ale(rows, { feature, bins: 4 }));
  const misses = SEEDS.map((seed) => {
    const found = model.ale(rows, { feature, bins: 4, sample: 300, seed });
    return (change(found) - whole) / found.error;
  });
  expect(shareWithin(misses)).toBeGreaterThan(0.9);
});

test("the table of methods gives the error of each curve", () => {
  const [[, , accuracy]] = model.show("effects", rows).workings.table.rows;
  expect(accuracy).toMatch(/^Estimate\. The largest standard error of partial dependence is [\d.]+ points\./);
});
