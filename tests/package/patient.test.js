// The methods of the clinician's view.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { caseFile, gap, modelFile } from "../cases.js";
import { mean, random, times, treeModel } from "../invented.js";
import { openExample } from "./example.js";
import { CAUSES, NAMES, patients, plantedModel, read } from "./planted.js";

const holds = (conditions, row) =>
  conditions.every(({ feature, above, atMost, among, except, orMissing }) => {
    const value = row[feature];
    if (value === null) return orMissing;
    return (
      (above === null || value > above) &&
      (atMost === null || value <= atMost) &&
      (among?.includes(String(value)) ?? true) &&
      !except?.includes(String(value))
    );
  });

describe("the risk scale", () => {
  test.each(["support2", "coronary"])("%s: the bars lead from the mean risk to the patient's", async (name) => {
    const { model, patient, cohort } = await openExample(name);
    const background = cohort.select(times(100, (row) => row));
    const { baseline, values, exact, errors } = model.shap(patient, { background, scale: "response" });
    expect(baseline[0]).toBeCloseTo(mean(model.predict(background).values), 12);
    expect(values.reduce((sum, value) => sum + value, baseline[0])).toBeCloseTo(model.predict(patient).values[0], 12);
    expect([exact, errors === null]).toEqual([name === "coronary", name === "coronary"]);
  });

  test("a survival model gives the risk by a horizon", async () => {
    const { model, patient, cohort, card } = await openExample("relapse");
    // XGBoost's own hazard ratio.
    const risks = card.baseline.survival.map((survival) => 1 - survival ** 1.587736);
    expect(
      gap(
        card.baseline.times.map((time) => model.atHorizon(time).predict(patient).values[0]),
        risks,
      ),
    ).toBeLessThan(1e-6);
    const { baseline, values } = model.atHorizon().shap(patient, { background: cohort, scale: "response" });
    expect(values.reduce((sum, value) => sum + value, baseline[0])).toBeCloseTo(risks[4], 6);
    expect(model.atHorizon(1).headline(0.1).title).toBe("Risk of relapse or death within 1 year");
    expect(() => model.atHorizon(2.5)).toThrow(/one of the baseline's times/);
  });
});

describe("counterfactuals", () => {
  test("obey the card, are rounded, are checked by the model, and have no needless change", async () => {
    const { model, cohort, card } = await openExample("coronary");
    const [everyone, risk] = [cohort.toObjects(), (row) => model.predict(read(model, [row])).values[0]];
    const rows = cohort.select(times(150, (row) => row));
    const found = model
      .counterfactuals(rows, { background: cohort, below: 0.1 })
      .flatMap((plans, row) => plans.map((plan) => [plan, everyone[row]]));
    expect(found.filter(([{ changes }]) => Object.keys(changes).length > 1).length).toBeGreaterThan(10);
    for (const [{ changes, prediction }, own] of found) {
      expect([risk({ ...own, ...changes }), prediction < 0.1]).toEqual([prediction, true]);
      for (const [name, value] of Object.entries(changes)) {
        expect([card.features[name].change, value < own[name], String(value)]).toEqual([
          "down",
          true,
          expect.stringMatching(/^\d+(\.\d)?$/),
        ]);
        expect(everyone.filter((row) => row[name] !== null && row[name] <= value).length).toBeGreaterThanOrEqual(10);
        expect(risk({ ...own, ...changes, [name]: own[name] })).toBeGreaterThanOrEqual(0.1);
      }
    }
  });

  test.each(times(12, (seed) => seed))("find what exhaustive search does, on random model %i", async (seed) => {
    const next = random(seed);
    const names = ["a", "b", "c", "fixed"];
    const grow = (depth) =>
      depth
        ? [names[Math.floor(4 * next())], Math.floor(20 * next()) + 0.5, grow(depth - 1), grow(depth - 1)]
        : next() - 0.5;
    const features = { a: { change: "down" }, b: { change: "up" }, c: { change: "either" } };
    const model = await loadModel(
      treeModel(
        names,
        times(15, () => grow(3)),
      ),
      { card: { format: 1, features } },
    );
    // Each runs evenly from 0 to 20, so that every median absolute deviation is 5.
    const background = read(
      model,
      times(210, (row) => Object.fromEntries(names.map((name) => [name, row % 21]))),
    );
    const own = { a: 14, b: 6, c: 10, fixed: 3 };
    const all = times(15 * 15 * 21, (i) => ({
      ...own,
      a: i % 15,
      b: 6 + (Math.floor(i / 15) % 15),
      c: Math.floor(i / 225),
    }));
    const [risks, ownRisk] = [all, [own]].map((rows) => model.predict(read(model, rows)).values);
    const moves = (row) => names.map((name) => Math.abs(row[name] - own[name]) / 5).filter(Boolean);
    for (const share of [0.3, 0.7, 0.95, 1.05]) {
      const below = Math.max(0, ownRisk[0] - share * (ownRisk[0] - Math.min(...risks)));
      const valid = all.filter((_, i) => risks[i] < below).map(moves);
      const [plans] = model.counterfactuals(read(model, [own]), { background, below });
      expect(Math.min(...plans.map(({ changes }) => Object.keys(changes).length))).toBe(
        Math.min(...valid.map(({ length }) => length)),
      );
      if (valid.length > 0)
        expect(plans[0].distance).toBeCloseTo(Math.min(...valid.map((sizes) => sizes.reduce((a, b) => a + b, 0))), 9);
    }
  });

  test("are none when nothing may change, and empty when the patient is there already", async () => {
    const model = await plantedModel();
    const [background, rows] = [patients(200, 1), [90, 10].map((a) => ({ a, b: a, c: 50, d: 1, e: 1, f: 1 }))].map(
      (objects) => read(model, objects),
    );
    expect(model.counterfactuals(rows, { background, below: 0.5 })).toMatchObject([[], [{ changes: {} }]]);
    expect(() => model.counterfactuals(rows, { background, below: 50 })).toThrow(/0.1 for 10%/);
  });
});

const features = { a: { change: "down" }, c: { change: "down" } };
const model = await plantedModel([], features);
const cohort = patients(1500, 1);
const [background, OWN] = [read(model, cohort), { a: 88, b: 85, c: 15, d: 40, e: 95, f: 5 }];
const patient = read(model, [OWN]);

describe("rules", () => {
  test("an anchor names only causes, and its precision and coverage are as stated", () => {
    const [anchor] = model.anchor(patient, { background, threshold: 0.5 });
    expect(anchor.conditions.map(({ feature }) => feature).filter((name) => !CAUSES.includes(name))).toEqual([]);
    expect([holds(anchor.conditions, OWN), anchor.reached, anchor.above, anchor.conditions.length]).toEqual([
      true,
      true,
      true,
      2,
    ]);
    expect(anchor.coverage).toBe(cohort.filter((row) => holds(anchor.conditions, row)).length / cohort.length);
    const fresh = patients(40_000, 2).filter((row) => holds(anchor.conditions, row));
    const precision = mean(model.predict(read(model, fresh)).values.map((risk) => risk >= 0.5));
    expect(precision).toBeGreaterThan(0.94);
    expect(Math.abs(precision - anchor.precision)).toBeLessThan(0.02);
    expect(model.anchor(patient, { background, threshold: 0.5 })).toEqual([anchor]);
  });

  test("an anchor says so when no rule settles it", async () => {
    const stripes = await loadModel(
      treeModel(
        NAMES,
        times(100, (i) => ["a", i + 0.5, 0, i % 2 ? 1 : -1]),
      ),
    );
    const [{ reached, precision }] = stripes.anchor(read(stripes, [OWN]), {
      background: read(stripes, cohort),
      threshold: 0.4,
    });
    expect([reached, precision < 0.7]).toEqual([false, true]);
  });

  test("LORE recovers a model that is a rule, and its counterfactual rules obey the card", async () => {
    const rule = await loadModel(treeModel(NAMES, [["a", 60.5, -2, ["b", 30.5, -2, ["c", 70.5, 2, -2]]]]), {
      card: { format: 1, features },
    });
    const [lore] = rule.lore(read(rule, [OWN]), { background: read(rule, cohort), threshold: 0.5 });
    expect(lore.rule.conditions.map(({ feature }) => feature).sort()).toEqual(CAUSES);
    expect([holds(lore.rule.conditions, OWN), lore.fidelity > 0.95]).toEqual([true, true]);
    expect(lore.counterRules).toMatchObject([
      { above: false, precision: 1, conditions: [{ feature: "a", atMost: 60 }] },
    ]);
  });
});

describe("firmness", () => {
  const failed = (checks) => Object.keys(checks).filter((name) => checks[name].passed === false);

  test("a plain case passes every check, and each method finds the causes", () => {
    expect(failed(model.firmness(patient, { background })[0])).toEqual([]);
    const { values } = model.shap(patient, { background, scale: "response" });
    expect(NAMES.filter((_, k) => Math.abs(values[k]) > 0.01)).toEqual(CAUSES);
    for (const deterministic of [false, true]) {
      const [{ weights }] = model.lime(patient, { background, deterministic });
      expect(
        weights
          .slice(0, 3)
          .map(({ feature }) => feature)
          .sort(),
      ).toEqual(CAUSES);
    }
  });

  test("DLIME is the same under any seed", () => {
    const [first, second] = [1, 2].map((seed) => model.lime(patient, { background, deterministic: true, seed }));
    expect(first).toEqual(second);
  });

  test("a patient far from the cohort is not typical", () => {
    expect(failed(model.firmness(read(model, [{ ...OWN, d: 400 }]), { background })[0])).toEqual(["typicality"]);
  });

  test("reasons that sit on thresholds do not survive noise", async () => {
    const edgy = await loadModel(
      treeModel(
        NAMES,
        CAUSES.map((name) => [name, OWN[name], 1, -1]),
      ),
      { card: { format: 1, features: Object.fromEntries(CAUSES.map((name) => [name, { error: 5 }])) } },
    );
    expect(failed(edgy.firmness(read(edgy, [OWN]), { background: read(edgy, cohort) })[0])).toContain("noise");
  });

  test("reasons that are only noise depend on the background", async () => {
    const middling = read(model, [Object.fromEntries(NAMES.map((name) => [name, 50]))]);
    expect(failed(model.firmness(middling, { background })[0])).toContain("background");
  });

  test("LIME disagrees when the patient is unlike their own quartile", async () => {
    const notched = await loadModel(
      treeModel(
        NAMES,
        CAUSES.map((name) => [name, 75, 0, [name, 97, 1, -1]]),
      ),
    );
    const [checks] = notched.firmness(read(notched, [{ ...OWN, a: 99, b: 99, c: 99 }]), {
      background: read(notched, cohort),
    });
    expect(failed(checks)).toContain("agreement");
  });
});

test.each(["sklearn-pipeline", "catboost-one-hot", "lightgbm-multiclass", "onnx-mlp"])(
  "%s takes every method",
  async (name) => {
    const other = await loadModel(modelFile(name));
    const rows = other.readRecords(caseFile(name, "background.csv"));
    const [one, [own]] = [rows.select([0]), rows.toObjects()];
    for (const { conditions } of [
      other.anchor(one, { background: rows })[0],
      other.lore(one, { background: rows })[0].rule,
    ]) {
      expect(holds(conditions, own)).toBe(true);
    }
    expect(other.firmness(one, { background: rows })[0].typicality.similar[0]).toBe(0);
    expect(other.importance(rows).features[0].shap).toBeGreaterThan(0);
  },
);
