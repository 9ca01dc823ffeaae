// The first screen's words and scale, on models whose values can be worked out by hand.

import { expect, test } from "vitest";
import { loadModel } from "../../pkg/dist/index.js";
import { bytes } from "../cases.js";
import { csv, times, treeModel } from "../invented.js";
import { openExample } from "./example.js";

/** Each feature's own stump adds its effect above the split, and takes it away below or where it is missing. */
async function stumps(effects, values) {
  const names = Object.keys(effects);
  const trees = names.map((name) => [name, 5, -effects[name], effects[name]]);
  const features = Object.fromEntries(names.map((name) => [name, { missingInTraining: true }]));
  const model = await loadModel(treeModel(names, trees, "regression"), { card: { format: 1, features } });
  const rows = model.readRecords(csv([values]));
  const [{ result, blocks }] = model.show("reasons", rows);
  // A note lists the bars in their order.
  const bars = model.show("note", rows)[0].blocks.flatMap(({ body }) => body.match(/^- ([^,]+),/)?.[1] ?? []);
  return { main: result.main, bars, chart: blocks.find(({ kind }) => kind === "chart").body[1] };
}

const told = (main) => main.reasons.map(({ label, value, effect }) => `${label}, ${value}: ${effect}`);

test("a gap with the largest effect is the first bar, the first in the summary, and the first reason", async () => {
  const { main, bars, chart } = await stumps(
    { age: 2, lactate: 5, sbp: 1, urea: 0.01 },
    { age: 9, lactate: null, sbp: 9, urea: null },
  );
  expect(bars).toEqual(["lactate", "age", "sbp", "Others not measured"]);
  expect(chart.summary).toMatch(/Largest effects: lactate, not recorded: −5;/);
  expect(told(main)).toEqual([
    "lactate, not recorded: lowers the result",
    "age, 9: raises the result",
    "sbp, 9: raises the result",
  ]);
});

test("minor gaps take their place by their sum", async () => {
  const { bars } = await stumps({ age: 10, a: 0.9, b: 0.9, sbp: 1.5 }, { age: 9, a: null, b: null, sbp: 9 });
  expect(bars).toEqual(["age", "Not measured", "sbp"]);
});

test("an effect under a tenth of the largest is no main reason, and nor is none at all", async () => {
  expect(told((await stumps({ age: 10, sbp: 0.9 }, { age: 9, sbp: 9 })).main)).toEqual(["age, 9: raises the result"]);
  expect((await stumps({ age: 0, sbp: 0 }, { age: 9, sbp: 9 })).main).toMatchObject({
    reasons: [],
    instead: "No single value stands out for this patient.",
  });
});

test("estimates that are only noise name no reason", async () => {
  // It is 0 for the patient and for each of the group, and treats all inputs alike, so every true effect is 0.
  const names = times(20, (place) => `x${place}`);
  const model = await loadModel(bytes(`s = ${names.join(" + ")}\ny = s * (s - 1) * (s - 15)`));
  const row = (isOne) => Object.fromEntries(names.map((name, place) => [name, Number(isOne(place))]));
  const background = model.readRecords(csv(times(4, (turn) => row((place) => place % 4 !== turn))));
  const [{ contributions, main }] = model.run("reasons", model.readRecords(csv([row(() => false)])), { background });
  expect(Math.max(...Object.values(contributions))).toBeGreaterThan(1e-6);
  expect(main).toEqual({ reasons: [], estimated: true, instead: "The estimates are too rough to name a main reason." });
});

test("a range that spans a threshold is put on neither side of it", async () => {
  const { model } = await openExample("coronary");
  const rows = model.readRecords(csv([{ sex: "Female", age: 61, sbp: null, dbp: 96, chol: 290, bmi: 31.5 }]));
  const [low, high] = model.assess(rows)[0].range.ends;
  const sideOf = (threshold) => model.assess(rows, { threshold })[0].range.glance.side;
  expect([low / 2, (low + high) / 2, (high + 1) / 2].map(sideOf)).toEqual([
    expect.stringMatching(/^At or above/),
    expect.stringMatching(/^Could be on either side/),
    expect.stringMatching(/^Below/),
  ]);
});

test.each([-350, 0, 0.004, 142])("the scale of an amount has round ends on either side of %d", async (value) => {
  const card = { format: 1, thresholds: [{ value: 0.002 }] };
  const model = await loadModel(bytes("y = 1 * x"), { card });
  const { ends, own, thresholds } = model.assess(model.readRecords(csv([{ x: value }])))[0].prediction.glance.gauge;
  const [low, high] = ends.map((end) => Number(end.replace("−", "-")));
  expect(low + own[0] * (high - low)).toBeCloseTo(value, 9);
  expect(low + thresholds[0].place * (high - low)).toBeCloseTo(0.002, 9);
  expect(ends.join(" ")).not.toMatch(/\d{6}/);
});

async function assessed(outcome, patients) {
  const model = await loadModel(bytes("y = 1 * x"), { card: { format: 1, outcome } });
  return model.assess(model.readRecords(csv(patients)));
}

test("an amount's unit is apart from what else must be read", async () => {
  const [usual, negative] = await assessed({ unit: "d", possible: [0, 90] }, [{ x: 8 }, { x: -2 }]);
  expect(usual.prediction.glance).toMatchObject({ unit: "days", reading: "" });
  expect(usual.prediction.headline.sentence).toBe("In days.");
  expect(`In days. ${negative.prediction.glance.reading}`).toBe(negative.prediction.headline.sentence);
});

test.each([
  ["Length of stay", "length of stay"],
  ["Stage IV days", "stage IV days"],
  ["New York Heart Association class", "New York Heart Association class"],
])("in a sentence, the label %s is %s", async (label, expected) => {
  const [{ prediction }] = await assessed({ label }, [{ x: 2 }]);
  expect(prediction.headline.title).toBe(`Predicted ${expected}`);
});

test("a patient's row is named only where the file has others", async () => {
  const model = await loadModel(bytes("y = 1 * x"));
  expect(model.readRecords(bytes("name,x\nAnn,1")).name(0)).toBe("Ann");
  expect(model.readRecords(bytes("name,x\nAnn,1\nAnn,2")).name(0)).toBe("Ann (row 1)");
});
