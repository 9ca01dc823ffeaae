// What a number is said to mean: its rounding, its limits, and the goals that it suggests.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { csv, ramp, random, times, treeModel } from "../invented.js";

const described = (card, objective, trees = []) =>
  loadModel(treeModel(["bmi", "age"], trees, objective), { card: { format: 1, ...card } });
const withThreshold = (value, objective) => described({ thresholds: [{ value }] }, objective);
const number = (text) => Number(text.replace("−", "-").replace(/[,%<>]/g, ""));

test.each([
  [0.316, 0.32, "31.6%", "below the threshold of 32%"],
  [0.1996, 0.2, "19.96%", "below the threshold of 20%"],
  [0.199_999_9, 0.2, "19.99%", "below the threshold of 20%"],
  [0.203, 0.2, "20%", "at or above the threshold of 20%"],
  [0.07, 0.07, "7.0%", "at or above the threshold of 7%"],
  [0.124, 0.1235, "12.4%", "at or above the threshold of 12.35%"],
  [0.2378, 0.237_815, "23.78%", "below the threshold of 23.7815%"],
  [0.0002, 0.0003, "0.02%", "below the threshold of 0.03%"],
  [0.0002, 0.001, "<0.1%", "below the threshold of 0.1%"],
  [0.9999, 1, ">99.9%", "below the threshold of 100%"],
  [0.45, 0.2, "45%", "at or above the threshold of 20%"],
])("a risk of %d beside a threshold of %d reads %s", async (risk, level, figure, side) => {
  const model = await withThreshold(level);
  expect(model.headline(risk)).toMatchObject({ figure, threshold: `This patient is ${side}.` });
});

test.each([
  ["binary sigmoid:1", 100, (draw) => 10 ** (-4 * draw())],
  ["regression", 1, (draw) => (draw() - 0.3) * 10 ** (9 * draw() - 3)],
])("with the objective %s, the figures agree with the sentence between them", async (objective, scale, anywhere) => {
  const draw = random(16);
  for (const digits of times(60, (i) => 1 + (i % 6))) {
    const level = Number(anywhere(draw).toPrecision(digits));
    const model = await withThreshold(level, objective);
    const near = times(30, () => level * (1 + (draw() - 0.5) * 10 ** (-9 * draw())));
    for (const value of [level, ...near].filter((value) => scale === 1 || (value > 0.001 && value < 0.999))) {
      const { figure, threshold } = model.headline(value);
      const [, side, shownLevel] = threshold.match(/patient is (.*) the threshold of (.*)\.$/);
      expect(side === "below", threshold).toBe(value < level);
      expect(number(figure) < number(shownLevel), `${figure}. ${threshold}`).toBe(value < level);
      expect(Math.abs(number(figure) - scale * value)).toBeLessThan(0.06 * Math.abs(scale * value) + 0.0005 * scale);
    }
    model.free();
  }
});

test.each([
  [{ unit: "d" }, -4.46, true],
  [{ unit: "h" }, -0.1, true],
  [{ unit: "d" }, 4.46, false],
  [{ unit: "kg" }, -4.46, false],
  [{ unit: "d", possible: [-30, 30] }, -4.46, false],
  [{ possible: [0, 100] }, 104, true],
])("for the outcome %j, a prediction of %d is called impossible: %s", async (outcome, value, isImpossible) => {
  const { sentence } = (await described({ outcome }, "regression")).headline(value);
  expect(/No patient can have this value/.test(sentence)).toBe(isImpossible);
});

test("a cohort's outcomes settle whether an amount can be negative", async () => {
  const model = await described({ outcome: { column: "stay" } }, "regression");
  const sentence = (lowest) => {
    const cohort = model.readRecords(csv(times(40, (i) => ({ bmi: 20 + i, age: 30 + i, stay: lowest + i }))));
    return model.judgedBy(cohort).headline(-2).sentence;
  };
  expect(sentence(0)).toMatch(/No patient can have/);
  expect(sentence(-5)).not.toMatch(/No patient can have/);
});

test("a plan may move a value towards its normal range, and never out of it or further away", async () => {
  const features = { bmi: { change: "either", normal: [18.5, 25] } };
  const model = await described({ features }, undefined, ramp("bmi", 10, 50, 0.1, 80));
  const background = model.readRecords(csv(times(400, (i) => ({ bmi: (120 + i) / 10, age: 40 + (i % 30) }))));
  const patient = (bmi) => model.readRecords(csv([{ bmi, age: 50 }]));
  const risk = (bmi) => model.predict(patient(bmi)).values[0];
  const goals = (from, goal) =>
    model.counterfactuals(patient(from), { background, ...goal })[0].map(({ changes }) => changes.bmi);
  expect(goals(40, { below: risk(30) })).toEqual([29]);
  expect(goals(40, { below: risk(20) })).toEqual([19]);
  expect(goals(40, { below: risk(16) })).toEqual([]);
  expect(goals(17, { below: risk(16) })).toEqual([]);
  expect(goals(22, { above: risk(28) })).toEqual([]);
});

test("a plan keeps the systolic pressure above the diastolic", async () => {
  const card = { format: 1, features: { sbp: { change: "down" }, dbp: { change: "down" } } };
  const model = await loadModel(treeModel(["sbp", "dbp"], [["sbp", 100, -3, 0]]), { card });
  const background = model.readRecords(csv(times(400, (i) => ({ sbp: 90 + (i % 100), dbp: 55 + (i % 100) * 0.6 }))));
  const patient = model.readRecords(csv([{ sbp: 170, dbp: 110 }]));
  const [plans] = model.counterfactuals(patient, { background, below: 0.1 });
  expect(plans).toHaveLength(1);
  expect(plans[0].changes.sbp).toBe(100);
  expect(plans[0].changes.dbp).toBeLessThan(100);
});
