// A survival model's figures at a horizon, against R's survival and riskRegression, scikit-survival and dcurves.

import { describe, expect, test } from "vitest";
import { csv, times } from "../invented.js";
import {
  chartsOf,
  cox,
  ends,
  expectBootstrap,
  expectNear,
  FULL,
  POINTS,
  python,
  r,
  smoothPoints,
  withRows,
  wordsOf,
} from "./performance-models.js";

const { model, rows } = await cox(FULL, [3, 24, 100], [0.95, 0.6, 0.1]);
const TIED = { outcomes: "event", times: "month" };
const UNTIED = { outcomes: "event", times: "exact" };

describe("with events and censoring that tie, also at the horizon", () => {
  const found = model.atHorizon(24).evaluate(rows, TIED);

  test("an event at the horizon counts, and so does a patient who is censored then", () => {
    expect(Math.min(...r.survival.atHorizon)).toBeGreaterThan(5);
    expect(found.atHorizon).toMatchObject({ time: 24, ...r.survival.counts });
  });

  test("the AUROC and the Brier score are riskRegression's", () => {
    expectBootstrap(found.figures.auroc, r.survival.auroc[0]);
    expectBootstrap(found.figures.brier, r.survival.brier[0]);
  });

  test("the slope is coxph's", () => expectBootstrap(found.figures.calibrationSlope, r.survival.slope, 1e-6));

  test("the groups are survfit's, and the smooth curve is glm's with a sandwich", () => {
    const groups = found.calibration.map(([predicted, observed]) => [predicted, ...ends(observed)]);
    expectNear(groups, r.survival.groups, 1e-6);
    expectNear(smoothPoints(found), r.survival.smooth, 1e-6);
  });

  test("net benefit is dcurves', with the error of survfit's influence", () => {
    const curves = [1, 2].map((column) => found.decisionCurve.slice(0, 70).map((point) => point[column]));
    expectNear(curves, python.netBenefit);
    const listed = found.netBenefit.filter(({ threshold }) => r.thresholds.includes(threshold));
    const intervals = listed.map(({ model }) => ends(model));
    expectNear(intervals, r.survival.netBenefit.first, 1e-6);
  });

  test("the option horizon puts the model there", () => {
    expect(model.evaluate(rows, { ...TIED, horizon: 24 })).toEqual(found);
  });
});

test("with no ties, the AUROC and the Brier score are scikit-survival's", () => {
  const { auroc, brier } = model.evaluate(rows, { ...UNTIED, horizon: 24 });
  expectNear([auroc, brier], [python.auroc, python.brier]);
});

test("a model that only ranks has its areas and their curves, and no calibration", async () => {
  const score = await withRows(POINTS);
  const found = score.model.evaluate(score.rows, { ...UNTIED, horizon: 24 });
  expectNear([found.auroc, found.averagePrecision], [python.points.auroc, python.points.averagePrecision]);
  expectNear(found.roc, python.points.roc);
  expect([found.brier, found.bias, found.calibration, found.netBenefit]).toEqual([undefined, undefined, [], []]);
  expect(wordsOf(score.model.show("evaluate", score.rows, UNTIED))).toContain("Choose a horizon");
  expect(() => score.model.evaluate(score.rows, { ...UNTIED, horizon: 0 })).toThrow("a time over 0");
  expect(() => score.model.evaluate(score.rows, { outcomes: "died", horizon: 24 })).toThrow(
    "needs the outcomes' times",
  );
});

test("follow-up that ends for everyone at the horizon gives the figures of a plain outcome", async () => {
  const cohort = times(200, (row) => {
    const event = Number((row * 37) % 100 < 10 + row / 4);
    return { x: row / 200, event, time: event ? 1 + (row % 12) : 12 };
  });
  const plain = await withRows("risk = plogis(2*x - 2)", undefined, csv(cohort));
  const timed = plain.model.evaluate(plain.rows, { outcomes: "event", times: "time", horizon: 12 });
  const binary = plain.model.evaluate(plain.rows, { outcomes: "event" });
  const figures = (found) => [found.auroc, found.brier, found.netBenefit.map(({ model }) => ends(model))];
  expectNear(figures(timed), figures(binary));
});

test("beyond the cohort's follow-up only the C-index is left, and it says why", () => {
  const found = model.evaluate(rows, { ...TIED, horizon: 100 });
  expect(found).toMatchObject({ atHorizon: null, roc: [], calibration: [], decisionCurve: [] });
  expect(found.horizonProblem).toMatch(/beyond this cohort's follow-up, which ends at \d+/);
  expect([found.auroc, found.brier, found.calibrationSlope]).toEqual([undefined, undefined, undefined]);
  expect(found.cIndex).toBeCloseTo(model.evaluate(rows, TIED).cIndex, 2);
});

test("the public gets nothing at a horizon that few reached", async () => {
  const score = await withRows(POINTS);
  const shown = (audience) => score.model.show("evaluate", score.rows, { ...UNTIED, horizon: 0.1, audience });
  expect(shown("holder").result.atHorizon.events).toBeLessThan(10);
  expect(chartsOf(shown("holder"))).toHaveProperty("ROC curve");
  expect(chartsOf(shown("public"))).toEqual({});
  expect(wordsOf(shown("public"))).toContain("Under 10 patients had the event by the horizon");
});

test("each plot names the horizon and states its method", () => {
  const charts = chartsOf(model.show("evaluate", rows, { ...TIED, horizon: 24 }));
  expect(charts["ROC curve"].summary).toContain(`AUROC at 24 months ${r.survival.auroc[0][0].toFixed(3)} (`);
  expect(charts["ROC curve"].caption).toContain("inverse-probability-of-censoring");
  expect(charts.Calibration.caption).toContain("153 had the event by 24 months and 100 were censored");
  expect(charts["Decision curve"].caption).toContain("Kaplan-Meier");
});
