// The audit finds what was planted, and nothing in a clean cohort.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { mean, times, treeModel } from "../invented.js";
import { CAUSES, NAMES, patients, plantedModel, read } from "./planted.js";

const model = await plantedModel([], { a: { effect: "up" }, c: { effect: "down" } });
const clean = read(model, patients(3000, 1));
const outcomes = "y";
const alarms = ({ shifts, alarms, mmd }) => [
  ...shifts.filter(({ alarm }) => alarm).map(({ aspect, feature }) => `${aspect} ${feature}`),
  ...alarms,
  ...(mmd?.alarm ? ["mmd"] : []),
];
const byPeriod = (rows) =>
  model.compareCohorts(...model.periods(rows, { by: "seen" }).map((half) => rows.select(half.rows)), { outcomes });

test.each([1, 2, 3, 4, 5])("clean cohort %i raises no alarm", (seed) => {
  const rows = read(model, patients(1500, seed));
  expect(model.importance(rows, { outcomes }).leak).toBe(null);
  expect(model.subgroups(rows, { by: "site", outcomes }).groups.flatMap((group) => group.alarms)).toEqual([]);
  expect(alarms(byPeriod(rows))).toEqual([]);
  expect(model.reversals(rows)).toEqual([]);
});

test("every measure of importance finds the causes", () => {
  const { features, agreement } = model.importance(clean, { outcomes });
  const top = (list, size) =>
    list
      .toSorted((a, b) => size(b) - size(a))
      .slice(0, 3)
      .map(({ feature }) => feature);
  for (const size of [(f) => f.shap, (f) => f.permutation.value, (f) => f.ablation, (f) => f.splits])
    expect(top(features, size)).toEqual(CAUSES);
  for (const size of [(f) => f.total.value, (f) => f.muStar.value])
    expect(top(model.sensitivity(clean).features, size)).toEqual(CAUSES);
  expect(Math.min(...agreement.map(([, , correlation]) => correlation))).toBeGreaterThan(0.75);
});

test("a leak is found, also when it is only in what is missing", async () => {
  const leaky = await plantedModel([["d", -1, -5, 5]]);
  const rows = read(
    leaky,
    patients(2000, 1).map((patient) => ({ ...patient, d: patient.y ? patient.d : null })),
  );
  expect(leaky.importance(rows, { outcomes }).leak).toMatchObject({ feature: "d", auroc: 1 });
  expect(leaky.importance(rows).leak).toMatchObject({ feature: "d", auroc: null });
});

test("a subgroup's bias is found, by a column that the model does not use", () => {
  const biased = patients(3000, 1, ({ site }) => (site === "South" ? 1 : 0));
  for (const row of [0, 1, 2]) biased[row].site = "Island";
  const { groups, switched } = model.subgroups(read(model, biased), { by: "site", outcomes });
  const south = groups.find(({ name }) => name === "South");
  expect(south.alarms).toContain("bias");
  const [risks, members] = [
    model.predict(read(model, biased)).values,
    [...biased.keys()].filter((row) => biased[row].site === "South"),
  ];
  expect(south.figures.bias.value).toBeCloseTo(mean(members.map((row) => biased[row].y - risks[row])), 12);
  expect(groups.find(({ name }) => name === "Island")).toMatchObject({ tooSmall: true, figures: {}, alarms: [] });
  expect(switched).toEqual([]);
});

test("switching only a sensitive feature shows what the model does with it", async () => {
  const unfair = await loadModel(treeModel(["male"], [["male", 0.5, Math.log(1 / 3), Math.log(3)]]));
  const { switched, groups } = unfair.subgroups(
    read(
      unfair,
      times(100, (row) => ({ male: Number(row < 30) })),
    ),
    { by: "male" },
  );
  expect(switched).toEqual([
    { value: "0", meanPrediction: expect.closeTo(0.25), crossed: 0.3 },
    { value: "1", meanPrediction: expect.closeTo(0.75), crossed: 0.7 },
  ]);
  expect(groups[1].attributions[0] - groups[0].attributions[0]).toBeCloseTo(Math.log(9));
});

describe("drift", () => {
  const isLate = ({ seen }) => seen > "2022";

  test("in a value, in missingness and in risk is found and ranked", () => {
    const drifted = patients(3000, 1).map((patient) =>
      isLate(patient) ? { ...patient, a: patient.a + 40, e: patient.e < 20 ? null : patient.e } : patient,
    );
    const found = alarms(byPeriod(read(model, drifted)));
    expect(found[0]).toBe("values a");
    expect(found).toEqual(expect.arrayContaining(["missing e", "prediction null", "mmd"]));
    expect(found.join()).not.toMatch(/values [bcdf]/);
  });

  test("in the outcome alone shows in performance", () => {
    const found = alarms(
      byPeriod(
        read(
          model,
          patients(3000, 1, (patient) => (isLate(patient) ? -1 : 0)),
        ),
      ),
    );
    expect(found).toContain("calibrationIntercept");
    expect(found.join()).not.toMatch(/values|mmd/);
  });

  test("between two models shows in their attributions", async () => {
    const other = await plantedModel([["f", 50, -1.5, 1.5]]);
    expect(alarms(model.compareModels(clean, other, read(other, patients(3000, 1)), { outcomes }))).toEqual(
      expect.arrayContaining(["attribution f", "auroc"]),
    );
    expect(alarms(model.compareModels(clean, model, clean, { outcomes }))).toEqual([]);
  });
});

test("an effect against the card is flagged, with missing as a point of its own", async () => {
  const wrong = await plantedModel([], { a: { effect: "up" }, c: { effect: "up" } });
  const rows = read(
    wrong,
    patients(500, 1).map((patient) => ({ ...patient, c: patient.d < 10 ? null : patient.c })),
  );
  expect(wrong.reversals(rows).map(({ feature }) => feature)).toEqual(["c"]);
  const { grid } = wrong.partialDependence(rows, { feature: "c" });
  expect(grid.at(-1)).toBe(null);
  expect(grid.filter((value) => !rows.toObjects().some(({ c }) => c === value))).toEqual([]);
});

test("an interaction is the strongest pair, and colours the dependence plot", async () => {
  const joined = await plantedModel([["b", 50, 0, ["e", 50, -1, 1]]]);
  const rows = read(joined, patients(1000, 1));
  const [strongest, next] = joined.pairs(rows).pairs;
  expect([strongest.features.toSorted(), next.strength, next.h2]).toEqual([
    ["b", "e"],
    expect.closeTo(0, 9),
    expect.closeTo(0, 9),
  ]);
  expect(joined.shapDependence(rows, { feature: "e" }).partner).toBe("b");
});

test("a model that is a rule is said simply, and one that is not gets a warning", async () => {
  const simple = await loadModel(treeModel(NAMES, [["a", 60.5, -2, ["b", 30.5, 2, -2]]]));
  const rows = read(simple, patients(900, 1));
  const { rules, fidelity } = simple.ruleList(rows, { threshold: 0.5 });
  const decides = (row) =>
    rules.find(({ conditions }) =>
      conditions.every(({ feature, above, atMost }) => row[feature] > (above ?? -1) && row[feature] <= (atMost ?? 100)),
    ).above;
  expect(rows.toObjects().filter((row) => decides(row) !== (row.a > 60 && row.b <= 30))).toEqual([]);
  expect([rules.length <= 3, fidelity]).toEqual([true, 1]);
  expect(simple.surrogate(rows)).toMatchObject({ poor: false, r2: expect.closeTo(1, 9) });
  const spread = await loadModel(
    treeModel(
      NAMES,
      NAMES.map((name) => [name, 50, -0.3, 0.3]),
    ),
  );
  expect(spread.surrogate(read(spread, patients(900, 1))).poor).toBe(true);
});

test("representative patients come from each cluster, and show each reason", async () => {
  const sizes = [300, 200, 100];
  const clustered = patients(600, 1).map((patient, row) => {
    const cluster = Number(row >= 300) + Number(row >= 500);
    return {
      cluster,
      ...Object.fromEntries(NAMES.map((name, k) => [name, (k % 3 === cluster ? 90 : 0) + patient[name] / 10])),
    };
  });
  const { typical, picked } = model.prototypes(read(model, clustered));
  for (const [cluster, size] of sizes.entries()) {
    expect(
      typical.reduce((sum, [row, weight]) => sum + (clustered[row].cluster === cluster ? weight : 0), 0),
    ).toBeCloseTo(size / 600, 1);
  }
  expect(picked.at(-1)[1]).toBeGreaterThan(0.9);
});
