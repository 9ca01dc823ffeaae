// The audit finds what was planted, and nothing in a clean cohort.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { mean, random, times, treeModel } from "../invented.js";
import { openExample } from "./example.js";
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

test("small groups with a high sensitivity raise no more false alarms than is stated", () => {
  const hasAlarm = (seed) => {
    const by = times(600, (row) => `ward ${row % 10}`);
    return model
      .subgroups(read(model, patients(600, seed)), { by, outcomes, threshold: 0.2 })
      .groups.some((group) => group.alarms.length > 0);
  };
  // At 1% each, three or more of 30 would happen once in 300 times.
  expect(times(30, hasAlarm).filter(Boolean).length).toBeLessThan(3);
});

test("screening sees a flag that few patients have", async () => {
  const rare = await plantedModel([["d", 0.5, 0, -6]]);
  const { features } = rare.sensitivity(
    read(
      rare,
      patients(500, 1).map((patient) => ({ ...patient, d: Number(patient.d < 8) })),
    ),
  );
  expect(features.find(({ feature }) => feature === "d").muStar.value).toBeGreaterThan(0.5);
});

test("two leaks do not hide each other, and ten patients show none", async () => {
  const leaky = await plantedModel(["d", "e"].map((name) => [name, 0.5, -3, 3]));
  const copy = (value, y) => (value < 5 ? 1 - y : y);
  const rows = read(
    leaky,
    patients(2000, 1).map((p) => ({ ...p, d: copy(p.d, p.y), e: copy(p.e, p.y) })),
  );
  expect(leaky.importance(rows, { outcomes }).leak.feature).toMatch(/d|e/);
  expect(leaky.importance(rows.select(times(10, (row) => row)), { outcomes }).leak).toBe(null);
});

test("a survival model's level of risk is checked in each group", async () => {
  const { model: relapse, cohort } = await openExample("relapse");
  const [next, by, atFive] = [random(1), times(1000, (row) => (row % 2 ? "East" : "West")), relapse.atHorizon(5)];
  // Each time is exponential, with the predicted risk by five years in the West and four times the hazard in the East.
  const when = Array.from(
    atFive.predict(cohort).values,
    (risk, row) => (5 * Math.log(next())) / Math.log(1 - risk) / (row % 2 ? 4 : 1),
  );
  const [east, west] = atFive.subgroups(cohort, { by, outcomes: when.map(() => 1), times: when }).groups;
  const risks = atFive.predict(cohort).values;
  expect(east.figures.bias.value).toBeCloseTo(mean(times(500, (i) => (when[2 * i + 1] <= 5) - risks[2 * i + 1])), 9);
  expect([east.alarms, Math.abs(west.figures.bias.value) < 0.06]).toEqual([["bias"], true]);
});

test("a curve leaves out one patient's extreme, and a few codes are groups of their own", () => {
  const rows = read(
    model,
    patients(500, 1).map((p, row) => ({ ...p, a: row ? 30 * (row % 4) : 100, site: 101 + (row % 10) })),
  );
  expect(model.partialDependence(rows, { feature: "a" }).grid).toEqual([0, 30, 60, 90]);
  expect(model.subgroups(rows, { by: "site" }).groups.map(({ name }) => name)).toEqual(
    times(10, (i) => String(101 + i)),
  );
});

describe("periods", () => {
  const rows = read(model, patients(240, 1));
  const MONTHS = "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec".split(" ");
  const halves = (spell) =>
    model.periods(rows, { by: times(240, (row) => spell(2021 + Math.floor(row / 120), 1 + (row % 12), row)) });

  test.each(
    Object.entries({
      "2021-3": (year, month) => `${year}-${month}`,
      "3/2021": (year, month) => `${month}/${year}`,
      "Mar 2021": (year, month) => `${MONTHS[month - 1]} ${year}`,
      "Mar-21": (year, month) => `${MONTHS[month - 1]}-${year % 100}`,
      "Q1 2021": (year, month) => `Q${Math.ceil(month / 3)} ${year}`,
      "2021Q1": (year, month) => `${year}Q${Math.ceil(month / 3)}`,
      "before and after": (year) => (year === 2021 ? "before" : "after"),
    }),
  )("written as %s are in order of time", (_, spell) => {
    expect(halves(spell)[0].rows).toEqual(times(120, (row) => row));
  });

  test("are refused if a date cannot be read, or labels have no order", () => {
    expect(() => halves((year, month, row) => (row ? `${year}-${month}-15` : "pending"))).toThrow(
      /"pending" is not a date/,
    );
    expect(() => halves((_, __, row) => `ACC${row >> 1}`)).toThrow(/no order/);
  });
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
