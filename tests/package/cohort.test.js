// What a cohort's methods share: their outcomes, their audience, and the second side of a comparison.

import { loadModel, setLocale } from "bedside";
import { describe, expect, onTestFinished, test } from "vitest";
import { treeModel } from "../invented.js";
import { NAMES, patients, plantedModel, read, TREES } from "./planted.js";

const model = await plantedModel();
const cohort = patients(400, 1);
const rows = read(model, cohort);
const outcomes = "y";
const withCard = (outcome) => loadModel(treeModel(NAMES, TREES), { card: { format: 1, outcome } });
const charts = ({ blocks }) => blocks.filter(({ kind }) => kind === "chart").map(({ body: [name] }) => name);

const described = await withCard({ column: "y" });
const worded = read(
  described,
  cohort.map((patient) => ({ ...patient, y: patient.y ? "Died" : "Survived" })),
);

describe("outcomes that cannot be read", () => {
  test("stop a method that needs them", () => {
    expect(() => described.evaluate(worded)).toThrow(/Say what is meant by/);
    expect(() => described.run("atThreshold", worded)).toThrow(/Say what is meant by/);
    expect(() => described.subgroups(worded, { by: "site" })).toThrow(/Say what is meant by/);
  });

  test("stop no other, if they are the card's", () => {
    expect(described.importance(worded).supervised).toBe(false);
    expect(described.compareCohorts(worded, worded)).toMatchObject({ hasOutcomes: [false, false], figures: null });
    expect(described.run("subject", worded).outcomeProblem.questions).toHaveLength(2);
  });

  test("stop any, if a program gave them", () => {
    expect(() => described.surrogate(worded, { outcomes })).toThrow(/Say what is meant by/);
    expect(() => model.compareCohorts(rows, rows, { outcomes, secondOutcomes: [1] })).toThrow(/400 rows, but 1/);
  });

  test("are not quoted to the public", () => {
    const shown = (audience) => JSON.stringify(described.show("subject", worded, { audience }));
    expect(shown("holder")).toContain("Survived");
    expect(shown("public")).not.toContain("Survived");
    expect(shown("public")).toContain("could not be read");
  });
});

test("a classifier does not use its card's time column", async () => {
  const timed = await withCard({ column: "y", timeColumn: "days" });
  const withDays = read(
    timed,
    cohort.map((patient, row) => ({ ...patient, days: 1 + row })),
  );
  expect(timed.show("evaluate", withDays).result.figures).toEqual(model.evaluate(rows, { outcomes }).figures);
});

test("the figures at a threshold are the confusion matrix's", () => {
  const { values } = model.predict(rows);
  const count = (y, isFlagged) => cohort.filter((own, row) => own.y === y && values[row] >= 0.3 === isFlagged).length;
  const { figures } = model.run("atThreshold", rows, { outcomes, threshold: 0.3 });
  expect(figures.sensitivity.value).toBe(count(1, true) / (count(1, true) + count(1, false)));
  expect(figures.npv.value).toBe(count(0, false) / (count(0, false) + count(1, false)));
});

test("reliance is the mean absolute Shapley value", () => {
  const { values } = model.shap(rows);
  const sizes = NAMES.map((_, feature) => cohort.map((_, row) => Math.abs(values[row * NAMES.length + feature])));
  for (const { feature, shap } of model.run("reliance", rows).features) {
    expect(shap).toBeCloseTo(sizes[NAMES.indexOf(feature)].reduce((sum, size) => sum + size) / cohort.length, 12);
  }
});

test("the periods are compared as two cohorts would be", () => {
  const [earlier, later] = model.periods(rows, { by: "seen" }).map((period) => rows.select(period.rows));
  const { shifts, gaps, mmd } = model.compareCohorts(earlier, later, { outcomes });
  expect(gaps.map(({ figure }) => figure)).toContain("auroc");
  expect(model.run("comparePeriods", rows, { by: "seen", outcomes })).toMatchObject({ shifts, gaps, mmd });
});

test("the public sees a feature's average curve, and no patient's own", () => {
  const options = { strongest: 0, feature: "a" };
  const own = model.show("effects", rows, options);
  const anonymous = model.show("effects", rows, { ...options, audience: "public" });
  expect(charts(own)).toEqual(["Partial dependence", "ALE", "SHAP dependence"]);
  expect(charts(anonymous)).toEqual(["Partial dependence", "ALE"]);
  expect(anonymous.result).toBeNull();
});

test("a grid of a program's own is drawn in order, and gives the public no rare value", () => {
  const listed = (audience) => {
    const [{ body }] = model.show("partialDependence", rows, {
      feature: "a",
      grid: [60, 100, 20, 40],
      audience,
    }).blocks;
    return body[1].table.rows.map(([value]) => value);
  };
  expect(listed("holder")).toEqual(["20", "40", "60", "100"]);
  expect(listed("public")).toEqual(["20", "40", "60"]);
});

test("every word of a report is from a catalogue", async () => {
  const calls = [{ subgroups: { by: "site" } }, { comparePeriods: { by: "a" } }];
  await setLocale("en-XA");
  onTestFinished(() => setLocale("en"));
  const { parts } = model.report("cohort", rows, { outcomes, calls, secondCohort: rows, secondModel: { model, rows } });
  const texts = (value) => (typeof value === "object" ? Object.values(value ?? {}).flatMap(texts) : [String(value)]);
  const said = parts.flatMap(({ heading, answer }) => [heading ?? "", ...answer.blocks.map(({ body }) => body)]);
  const withoutData = (key, value) => (key === "drawing" || key === "passed" ? undefined : value);
  const words = texts(JSON.parse(JSON.stringify(said, withoutData)))
    .join(" ")
    .match(/[a-z]{2,}/gi);
  expect(new Set(words)).toEqual(new Set(["site", "East", "North", "South"]));
});

test("a report has the four strongest features, and the comparisons that it was given", () => {
  const { parts } = model.report("cohort", rows, { outcomes, secondCohort: rows });
  const { features } = parts.find(({ method }) => method === "effects").answer.result;
  const strongest = model.run("reliance", rows).features.slice(0, 4);
  expect(features.map((own) => own.partialDependence.feature)).toEqual(strongest.map(({ feature }) => feature));
  expect(parts.at(-1)).toMatchObject({ method: "compareCohorts", heading: "How does the second cohort differ?" });
});
