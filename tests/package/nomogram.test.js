// Nomograms, against those of R's rms. tests/fixtures/nomogram/make.R has the models.

import { readFileSync } from "node:fs";
import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { root } from "../cases.js";
import { csv } from "../invented.js";
import { openExample } from "./example.js";

const fixture = (name) => readFileSync(`${root}tests/fixtures/nomogram/${name}`);
const { at, models } = JSON.parse(fixture("expected.json"));

async function open(name, horizon) {
  const loaded = await loadModel(fixture(`${name}.rds`));
  const model = horizon ? loaded.atHorizon(horizon) : loaded;
  return { model, cohort: model.readRecords(fixture("cohort.csv")) };
}

/** By the values that they are for, whichever of them has the axis. */
const keyOf = (values) => String(Object.entries(values).sort());

function ourPoints({ axes }) {
  return axes.flatMap(({ feature, given, values, points }) =>
    values.map((value, place) => [keyOf({ ...given, [feature]: value }), points[place]]),
  );
}

function theirPoints({ axes }) {
  return Object.entries(axes).flatMap(([name, { values, points }]) => {
    const [, feature, partner, level] = name.match(/^(\w+)(?: \((\w+)=(\w+)\))?$/);
    const given = partner ? { [partner]: level } : {};
    return values.map((value, place) => [keyOf({ ...given, [feature]: value }), points[place]]);
  });
}

test.each([["lrm"], ["ols"], ["cph", 12]])("the points for %s are those of rms", async (name, horizon) => {
  const { model, cohort } = await open(name, horizon);
  const found = model.run("nomogram", cohort, { at });
  const theirs = theirPoints(models[name]).map(([key, points]) => [key, expect.closeTo(points, 7)]);
  expect(Object.fromEntries(ourPoints(found))).toEqual(Object.fromEntries(theirs));
  expect(found.pointsPerUnit).toBeCloseTo(models[name].pointsPerUnit, 7);
  if (!horizon) expect(found.intercept).toBeCloseTo(models[name].intercept, 7);
});

test.each([
  ["lrm", undefined, []],
  ["cph", 12, [12, 36]],
])("the risks for %s stand at the totals that rms gives", async (name, horizon, horizons) => {
  const { model, cohort } = await open(name, horizon);
  const { readings } = model.run("nomogram", cohort, { at, horizons });
  expect(readings).toHaveLength(models[name].readings.length);
  for (const [place, theirs] of models[name].readings.entries()) {
    const { predictions, totals } = readings[place];
    // rms interpolates in a grid of margins, which is good to a thousandth of a point.
    expect(theirs.predictions.map((risk) => totals[predictions.indexOf(risk)])).toEqual(
      theirs.totals.map((total) => expect.closeTo(total, 2)),
    );
  }
});

test("a patient's points add up to the model's margin, through a chain of interactions", async () => {
  const model = await loadModel(
    Buffer.from(`stage: I, II, III
      sex: female, male
      risk = plogis(-9 + 0.04*age + 0.01*age*(sex == "male") + 0.6*(sex == "male")*(stage == "III") +
        0.0002*age*sbp + sqrt(crea) + 0.3*(stage == "II"))`),
  );
  const found = model.run("nomogram", model.readRecords(fixture("cohort.csv")));
  const held = found.axes.flatMap(({ given }) => Object.entries(given)).find(([name]) => name === "sbp")[1];
  for (const patient of [
    { age: 40, sbp: held, crea: 1, sex: "male", stage: "III" },
    { age: 75, sbp: held, crea: 2, sex: "female", stage: "II" },
  ]) {
    const read = found.axes.filter(({ given }) => Object.entries(given).every(([name, own]) => patient[name] === own));
    const total = read.reduce((sum, axis) => sum + axis.points[axis.values.indexOf(patient[axis.feature])], 0);
    const [margin] = model.predict(model.readRecords(csv([patient])), { scale: "margin" }).values;
    expect(found.intercept + total / found.pointsPerUnit).toBeCloseTo(margin, 9);
  }
});

test("by default it marks round numbers, and never zero for a logarithm", async () => {
  const { model, cohort } = await open("lrm");
  const { axes, interpolationError } = model.run("nomogram", cohort);
  const valuesOf = (name) => axes.find(({ feature }) => feature === name).values;
  expect(valuesOf("age")).toEqual(at.age);
  expect(valuesOf("crea")[0]).toBeGreaterThan(0);
  expect(interpolationError).toBeLessThan(1);
});

test("a public nomogram names no rare category", async () => {
  const { model } = await open("ols");
  const rows = model.readRecords(fixture("cohort.csv")).toObjects();
  const few = rows.filter(({ stage }, place) => stage !== "III" || place < 15);
  const said = (audience) => JSON.stringify(model.show("nomogram", model.readRecords(csv(few)), { audience }).blocks);
  expect(said("holder")).toContain('"III"');
  expect(said("public")).not.toContain("III");
});

test("a model of trees has none", async () => {
  const { model, cohort } = await openExample("coronary");
  expect(() => model.run("nomogram", cohort)).toThrow(/needs an additive model/);
});
