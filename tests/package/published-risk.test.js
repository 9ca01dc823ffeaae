// An equation that gives one risk, judged and recalibrated on outcomes with times.

import { expect, test } from "vitest";
import { chartsOf, expectNear, FULL, r, SIMPLE, withRows, wordsOf } from "./performance-models.js";

const EQUATION = `risk = 1 - 0.6^exp(${FULL})`;
const CARD = { format: 1, outcome: { column: "event", timeColumn: "month" } };
const BY_24 = { horizon: 24 };

test("the card's times allow for censoring, and the horizon is said to be assumed", async () => {
  const { model, rows } = await withRows(EQUATION, CARD);
  const shown = model.show("evaluate", rows, BY_24);
  expectNear(shown.result.figures.auroc.value, r.survival.auroc[0][0]);
  expectNear(shown.result.figures.brier.value, r.survival.brier[0][0]);
  expect(wordsOf(shown)).toMatch(/taken to be the risk within 24/);
});

test.each([
  ["line", false],
  ["level", true],
])("its recalibrated %s is that of coxph and basehaz", async (kind, interceptOnly) => {
  const { model, rows } = await withRows(EQUATION, CARD);
  const [intercept, slope] = r.survival.recalibrated[kind];
  const recalibration = model.recalibrate(rows, { ...BY_24, interceptOnly });
  expectNear([recalibration.intercept, recalibration.slope], [intercept, slope], 1e-6);
  expect(recalibration.fittedOn).toMatchObject({ events: r.survival.counts.events, horizon: 24 });

  const local = await withRows(EQUATION, { ...CARD, recalibration });
  const corrected = (risk) => 1 - Math.exp(-Math.exp(intercept) * (-Math.log(1 - risk)) ** slope);
  const expected = Array.from(model.predict(rows).values, corrected);
  expectNear([...local.model.predict(local.rows).values], expected, 1e-6);
});

test("a recalibration needs a horizon within follow-up", async () => {
  const { model, rows } = await withRows(EQUATION, CARD);
  expect(() => model.recalibrate(rows)).toThrow(/give that horizon/);
  expect(() => model.recalibrate(rows, { horizon: 500 })).toThrow(/follow-up ends/);
});

test("a comparison names a recalibrated model, and warns that it may be flattered", async () => {
  const { model, rows } = await withRows(EQUATION, CARD);
  const recalibration = { intercept: -0.2, slope: 0.9, scale: "logHazard" };
  const other = await withRows(`risk = 1 - 0.55^exp(${SIMPLE})`, { format: 1, recalibration });
  const shown = model.show("comparePerformance", rows, { ...BY_24, otherModels: [{ ...other, name: "Simple" }] });
  expect(shown.result.models.map(({ name }) => name)).toEqual(["Model 1", "Simple (recalibrated)"]);
  expect(wordsOf(shown).match(/flatters its calibration/g)).toHaveLength(1);
  const cautions = (answer) => Object.values(chartsOf(answer)).map(({ caption }) => /flatters/.test(caption));
  expect(cautions(shown)).toEqual([false, false, true, true]);
  const alone = other.model.show("evaluate", other.rows, { outcomes: "died" });
  expect(cautions(alone)).toEqual([false, false, true, true]);
  expect(cautions(model.show("evaluate", rows, BY_24))).toEqual([false, false, false, false]);
});

test.each([
  ["risk = ifelse(marker < -1, 0, plogis(marker))", true],
  ["risk = plogis(marker)", false],
])("risks of exactly 0 are pointed out: %s", async (equation, isSaid) => {
  const { model, rows } = await withRows(equation);
  for (const method of ["evaluate", "recalibration"]) {
    expect(/exactly 0 or 1/.test(wordsOf(model.show(method, rows, { outcomes: "died" })))).toBe(isSaid);
  }
});
