// The models and the cohort of fixtures/performance, and what R and Python made of them.

import { loadModel } from "bedside";
import { expect } from "vitest";
import { bytes, fixture, gap } from "../cases.js";

export const [r, python] = ["r", "python"].map((name) => JSON.parse(fixture(`performance/${name}.json`)));
export const COHORT = fixture("performance/cohort.csv");
export const FULL = "0.0513*age + 0.8*marker - 3";
export const SIMPLE = "0.03*age + 0.4*frail - 2";
export const POINTS = "points = (age >= 65) + 2*(marker > 0.5) + frail";

export async function withRows(equation, card, cohort = COHORT) {
  const model = await loadModel(bytes(equation), { card });
  return { model, rows: model.readRecords(cohort) };
}

export const logistic = (sum, cohort) => withRows(`risk = plogis(${sum})`, undefined, cohort);
/** `survival` is by each of `times`, at a hazard ratio of 1. */
export const cox = (sum, times, survival, unit = "mo") =>
  withRows(`hazard_ratio = exp(${sum})`, { format: 1, baseline: { times, survival, unit } });

export const ends = ({ value, low, high }) => [value, low, high];
export const expectNear = (actual, expected, tolerance = 1e-8) =>
  expect(gap([actual].flat(3), [expected])).toBeLessThan(tolerance);

/** The value is exact. The ends are of 300 resamples, beside a normal interval. */
export function expectBootstrap(estimate, [value, low, high], tolerance = 1e-8) {
  expectNear(estimate.value, value, tolerance);
  expectNear([estimate.low, estimate.high], [low, high], 0.15 * (high - low));
}

/** Five points of the smooth curve, as R has them. */
export const smoothPoints = ({ smoothCalibration }) =>
  [0, 15, 30, 45, 60].map((step) => smoothCalibration[step]).map(([risk, observed]) => [risk, ...ends(observed)]);

export const chartsOf = ({ blocks }) =>
  Object.fromEntries(blocks.filter(({ kind }) => kind === "chart").map(({ body }) => body));
export const wordsOf = ({ blocks }) =>
  blocks.flatMap(({ body }) => (typeof body === "string" ? [body] : [])).join("\n");
