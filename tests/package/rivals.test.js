// Several models on the same patients, against pROC, riskRegression, scikit-learn and the definitions.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bytes } from "../cases.js";
import { times, treeModel } from "../invented.js";
import {
  COHORT,
  chartsOf,
  cox,
  ends,
  expectBootstrap,
  expectNear,
  FULL,
  logistic,
  POINTS,
  python,
  r,
  SIMPLE,
  smoothPoints,
  withRows,
  wordsOf,
} from "./performance-models.js";
import { finished, opened } from "./workspace.js";

const [full, simple, points] = await Promise.all([logistic(FULL), logistic(SIMPLE), withRows(POINTS)]);
const DIED = { outcomes: "died" };
const gapOf = ({ gaps }, wanted) => gaps.find(({ figure }) => figure === wanted);
const listedGaps = ({ netBenefitGaps }) =>
  netBenefitGaps.filter(([threshold]) => r.thresholds.includes(threshold)).map(([, gap]) => ends(gap));
/** The first `count` patients have no value of `frail`. */
const withGaps = (count) =>
  bytes(
    String(COHORT)
      .split("\n")
      .map((line, row) => (row > 0 && row <= count ? line.split(",").with(2, "").join() : line))
      .join("\n"),
  );

describe("an outcome of yes or no", () => {
  const others = [{ ...simple, name: "Simple" }, points];
  const { models } = full.model.comparePerformance(full.rows, others, DIED);

  test("the AUROCs, and DeLong's interval and test of each gap, are pROC's", () => {
    const areas = models.map(({ figures }) => figures.auroc.value);
    expectNear(areas, r.binary.auroc);
    const gaps = models.slice(1).map((model) => gapOf(model, "auroc"));
    const tests = gaps.map(({ difference, p }) => [...ends(difference), p]);
    expectNear(tests, r.binary.delong, 1e-7);
  });

  test("the other gaps are paired too", () => {
    const [first, ...rest] = python.averagePrecision;
    for (const [place, own] of rest.entries()) {
      expectNear(gapOf(models[place + 1], "averagePrecision").difference.value, own - first);
    }
    expectBootstrap(gapOf(models[1], "brier").difference, r.binary.brierGap);
    expectNear(listedGaps(models[1]), r.binary.netBenefit.gaps, 1e-7);
  });

  test("the first has what it has alone, and its smooth curve is glm's", () => {
    const alone = full.model.evaluate(full.rows, DIED);
    expect(alone.figures).toMatchObject(models[0].figures);
    expectNear(smoothPoints(alone), r.binary.smooth, 1e-6);
    expect(alone.histogram.reduce((sum, { patients }) => sum + patients, 0)).toBe(400);
  });

  test("a points score is in the curves of ranking, and in no other", () => {
    const shown = full.model.show("comparePerformance", full.rows, { ...DIED, name: "Full", otherModels: others });
    const named = Object.values(chartsOf(shown)).map(({ table }) => [...new Set(table.rows.map(([name]) => name))]);
    const [all, risks] = [
      ["Full", "Simple", "Model 3"],
      ["Full", "Simple"],
    ];
    expect(named).toEqual([all, all, risks, risks]);
    expect(wordsOf(shown)).toContain("Model 3 ranks patients but gives no risk");
  });

  test("a points score has the same AUROC as the only model", () => {
    const { auroc, brier, misfit } = points.model.evaluate(points.rows, DIED);
    expectNear(auroc, r.binary.auroc[2]);
    expect([brier, misfit]).toEqual([undefined, null]);
  });

  test("an equation's risk is of the class that the first model's card calls its outcome", async () => {
    const card = { format: 1, outcome: { class: "0" } };
    const model = await loadModel(treeModel(["marker"], [["marker", 0, 1, -1]]), { card });
    const outcomes = { outcomes: "died", outcomeValues: { 1: "event", 0: "no event" } };
    const { models } = model.comparePerformance(model.readRecords(COHORT), [full], outcomes);
    expect(models[0].figures.auroc.value).toBeGreaterThan(0.6);
    expectNear(models[1].figures.auroc.value, r.binary.auroc[0]);
  });

  test("a score that runs the other way is pointed out", async () => {
    const otherModels = [await withRows("points = -age")];
    const shown = full.model.show("comparePerformance", full.rows, { ...DIED, otherModels });
    expect(wordsOf(shown)).toContain("Model 2 ranks these patients backwards");
  });
});

test("rows that one model cannot take are left out for all, and counted", async () => {
  const otherModels = [await logistic(SIMPLE, withGaps(7)), points];
  const { models, leftOut } = full.model.comparePerformance(full.rows, otherModels, DIED);
  expect([leftOut, ...models.map(({ patients }) => patients)]).toEqual([7, 393, 393, 393]);
  const rest = times(393, (row) => row + 7);
  expect(models[0].figures.auroc).toEqual(full.model.evaluate(full.rows.select(rest), DIED).figures.auroc);
  expect(models[1].figures.auroc).toEqual(simple.model.evaluate(simple.rows.select(rest), DIED).figures.auroc);
  const words = (audience) =>
    wordsOf(full.model.show("comparePerformance", full.rows, { ...DIED, otherModels, audience }));
  expect(words("holder")).toContain("leaves out 7 rows: Model 2 cannot take 7 rows");
  expect(words("public")).toContain("leaves out under 10 rows");
});

test("the public's decision curve starts at 1%, and each step has ten patients with each outcome", () => {
  const { table } = chartsOf(simple.model.show("evaluate", simple.rows, { ...DIED, audience: "public" }))[
    "Decision curve"
  ];
  expect(Number.parseInt(table.rows[0][0], 10)).toBeLessThanOrEqual(5);
  const risks = simple.model.predict(simple.rows).values;
  const died = String(COHORT)
    .split("\n")
    .slice(1)
    .map((line) => line.split(",")[3]);
  const under = (level) =>
    ["0", "1"].map((outcome) => risks.filter((risk, row) => risk < level && died[row] === outcome).length);
  const totals = table.rows.map(([percent]) => under(Number.parseInt(percent, 10) / 100));
  const steps = totals
    .slice(1)
    .flatMap((total, place) => total.map((count, outcome) => count - totals[place][outcome]));
  expect(Math.min(...steps.filter(Boolean))).toBeGreaterThanOrEqual(10);
  expect(steps.some(Boolean)).toBe(true);
});

test("the public gets no comparison if the shared rows have few with either outcome", async () => {
  const otherModels = [await logistic(SIMPLE, withGaps(385))];
  const shown = full.model.show("comparePerformance", full.rows, { ...DIED, otherModels, audience: "public" });
  expect(shown.blocks.map(({ kind }) => kind)).toEqual(["warning", "guide"]);
});

test("other patients, too many models and no outcomes are refused", () => {
  const compare = (others, options = DIED) => full.model.comparePerformance(full.rows, others, options);
  expect(() => compare([{ ...simple, rows: simple.rows.select([0, 1]) }])).toThrow("must be the same patients");
  expect(() => compare(times(6, () => simple))).toThrow("at most 5 others");
  expect(() => compare([{ ...simple, label: "a" }])).toThrow('Unknown option "label"');
  expect(() => compare([simple], {})).toThrow(/outcome/);
  expect(() => compare([])).toThrow("Choose a second model");
});

const first = await cox(FULL, [24], [0.6]);

describe("survival models", () => {
  const TIMED = { outcomes: "event", times: "month" };
  const compare = (other) => first.model.atHorizon(24).comparePerformance(first.rows, [other], TIMED).models;

  test("are compared at the first's horizon, as riskRegression compares them", async () => {
    const { model, rows } = await cox(SIMPLE, [24, 48], [0.55, 0.2]);
    const [, second] = compare({ model: model.atHorizon(48), rows });
    expectBootstrap(gapOf(second, "auroc").difference, r.survival.aurocGap);
    expectBootstrap(gapOf(second, "brier").difference, r.survival.brierGap);
    expectNear(listedGaps(second), r.survival.netBenefit.gaps, 1e-6);
  });

  test("may be set against a published risk", async () => {
    const [, second] = compare(await withRows(`risk = 1 - 0.55^exp(${SIMPLE})`));
    expectBootstrap(second.figures.brier, r.survival.brier[1]);
  });

  test("are refused if one lacks that horizon, or counts time otherwise", async () => {
    const [shorter, inDays] = await Promise.all([cox(SIMPLE, [12], [0.7]), cox(SIMPLE, [24], [0.7], "d")]);
    expect(() => compare(shorter)).toThrow(/Model 2 is not compared.*12/);
    expect(() => compare(inDays)).toThrow('counts time in "d"');
  });
});

describe("on the page", () => {
  const files = { model: bytes(`risk = plogis(${FULL})`), cohort: COHORT };
  const present = (workspace) => finished(workspace.present(DIED, { comparePerformance: {} }));
  const names = (workspace) => present(workspace).result.models.map(({ name }) => name);

  test("each is named by its card or its file, and goes with its card", () => {
    const card = bytes(JSON.stringify({ format: 1, title: "Frailty score" }));
    const workspace = opened({ ...files, secondModel: bytes(POINTS), secondCard: card, sixthModel: bytes(POINTS) });
    expect(names(workspace)).toEqual(["model", "Frailty score", "sixthModel"]);
    workspace.change({ close: "secondModel" });
    workspace.open("secondModel", "model", bytes(POINTS));
    expect(names(workspace)).toEqual(["model (1)", "model (2)", "sixthModel"]);
  });

  test("a file's name serves, though the first's has it too, if the first has a title", () => {
    const workspace = opened({ ...files, card: bytes(JSON.stringify({ format: 1, title: "Full" })) });
    workspace.open("secondModel", "model", bytes(POINTS));
    expect(names(workspace)).toEqual(["Full", "model"]);
  });

  test("one that cannot read the cohort does not stop the others", () => {
    const workspace = opened({ ...files, secondModel: bytes("points = lactate"), thirdModel: bytes(POINTS) });
    expect(names(workspace)).toEqual(["model", "thirdModel"]);
    expect(wordsOf(present(workspace))).toMatch(/secondModel is not compared.*lactate/);
  });

  test("one with no names waits to be told that its columns are the first's", () => {
    const nameless = treeModel(["Column_0", "Column_1"], [["Column_1", 0, -1, 1]]);
    const named = treeModel(["age", "marker"], [["marker", 0, -1, 1]]);
    const workspace = opened({ ...files, secondModel: nameless, thirdModel: named });
    const [slot, question] = present(workspace).blocks.find(({ kind }) => kind === "question").body;
    expect(names(workspace)).toEqual(["model", "thirdModel"]);
    workspace.change({ answer: { slot, question, choice: question.choices[0] } });
    const [, second, third] = present(workspace).result.models;
    expect(second.figures).toEqual(third.figures);
  });
});
