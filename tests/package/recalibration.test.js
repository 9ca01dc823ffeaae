// Recalibration, against R's glm, rms::val.prob, coxph and basehaz. fixtures/recalibration/make.R has their answers.

import { readFileSync } from "node:fs";
import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { Workspace } from "../../pkg/wasm/core.js";
import { bytes, root } from "../cases.js";
import { finished, opened } from "./workspace.js";

const file = (name) => readFileSync(`${root}tests/fixtures/recalibration/${name}`);
const expected = JSON.parse(file("expected.json"));
const [HEADER, ...LINES] = String(file("cohort.csv")).trim().split("\n");
const table = (lines, header = HEADER) => bytes([header, ...lines].join("\n"));
const column = (name, csv = "cohort.csv") => {
  const [header, ...lines] = String(file(csv)).trim().split("\n");
  return lines.map((line) => line.split(",")[header.split(",").indexOf(name)]).map(Number);
};
const DIED = { outcomes: "died" };
const TIMED = { outcomes: "event", times: "days" };
const SHOWN = [0, 1, 2, 3, 4, 5];
const R_MODELS = /^(logit|probit|cloglog|cauchit|cox|glmnet|strata|weibull|lognormal|loglogistic)$/;
const fileOf = (name) => file(name === "equation" ? "equation.txt" : `${name}.${R_MODELS.test(name) ? "rds" : "pkl"}`);

async function open(name, card = {}, lines = LINES) {
  const outcome = name === "worded" ? { class: "died" } : {};
  const model = await loadModel(fileOf(name), { card: { format: 1, outcome, ...card } });
  return { model, rows: model.readRecords(table(lines)) };
}

async function recalibrated(name, options = DIED, card = {}) {
  const { model: original, rows } = await open(name, card);
  const recalibration = original.recalibrate(rows, options);
  return { original, recalibration, ...(await open(name, { ...card, recalibration })) };
}

function expectClose(found, wanted, digits = 7) {
  expect(found.length).toBe(wanted.length);
  for (const [place, value] of wanted.entries()) expect(found[place]).toBeCloseTo(value, digits);
}

const sum = (values) => values.reduce((total, value) => total + value, 0);
const logit = (risk) => Math.log(risk / (1 - risk));
const logistic = (odds) => 1 / (1 + Math.exp(-odds));
const text = (blocks) => JSON.stringify(blocks);

describe.each(Object.entries(expected.lines))("%s", (name, { line, level, risks }) => {
  test("has glm's intercept, slope and risks, whether or not it is already recalibrated", async () => {
    const { original, model, rows, recalibration } = await recalibrated(name);
    expectClose([recalibration.intercept, recalibration.slope], line);
    expectClose(model.predict(rows.select(SHOWN)).values, risks);
    expect(model.recalibrate(rows, DIED)).toEqual(recalibration);
    const { intercept, slope } = original.recalibrate(rows, { ...DIED, interceptOnly: true });
    expectClose([intercept, slope], [level, 1]);
    expect(model.headline(0.2).title).toMatch(/\(recalibrated\)$/);
  });

  test("has the Shapley values of the recalibrated risk, and bars that add up on either scale", async () => {
    const { original, model, rows } = await recalibrated(name);
    const [patient, ...others] = LINES.slice(0, 5).map((row) => row.split(","));
    const worth = Array.from({ length: 16 }, (_, present) => {
      const mixed = others.map((row) => row.map((cell, at) => ((present >> at) & 1 ? patient[at] : cell)).join());
      const own = original.predict(original.readRecords(table(mixed))).values;
      const bounded = own.map((risk) => Math.min(Math.max(risk, 1e-6), 1 - 1e-6));
      return sum(bounded.map((risk) => logistic(line[0] + line[1] * logit(risk)))) / others.length;
    });
    const weight = (absent) => [1 / 4, 1 / 12, 1 / 12, 1 / 4][absent.toString(2).replaceAll("0", "").length];
    const shapley = (at) =>
      sum(worth.map((value, set) => ((set >> at) & 1 ? 0 : weight(set) * (worth[set | (1 << at)] - value))));
    const [one, background] = [rows.select([0]), rows.select([1, 2, 3, 4])];
    const found = model.shap(one, { background, scale: "response" });
    expect(found.exact).toBe(true);
    expectClose(
      found.values,
      model.features.map((feature) => shapley(HEADER.split(",").indexOf(feature.name))),
    );

    const margins = model.shap(one, { background });
    expect(margins.provenance.method).toBe(original.shap(one, { background }).provenance.method);
    expect(margins.baseline[0] + sum(margins.values)).toBeCloseTo(model.predict(one, { scale: "margin" }).values[0], 9);
  });
});

test("a forest's risks of exactly 0 or 1 stay finite, and its trees need no cohort", async () => {
  const { original, model, rows, recalibration } = await recalibrated("forest");
  const row = original.predict(rows).values.indexOf(0);
  expect(row).toBeGreaterThanOrEqual(0);
  const { intercept, slope } = recalibration;
  expect(logit(model.predict(rows).values[row])).toBeCloseTo(intercept + slope * logit(1e-6), 7);
  expect(model.shap(rows.select([row])).values).toEqual(original.shap(rows.select([row])).values);
});

test("a fitted line follows its class when the card names the other", async () => {
  const { recalibration } = await recalibrated("worded");
  const { model, rows } = await open("worded", { outcome: { class: "lived" }, recalibration });
  expectClose(
    model.predict(rows.select(SHOWN)).values,
    expected.lines.worded.risks.map((risk) => 1 - risk),
  );
});

test("a fitted line is refused by another model, until the card stops naming its own", async () => {
  const { recalibration } = await recalibrated("logit");
  await expect(open("probit", { recalibration })).rejects.toThrow(/fitted to another model/);
  const { model: _, ...fittedOn } = recalibration.fittedOn;
  const { model } = await open("probit", { recalibration: { ...recalibration, fittedOn } });
  expect(model.source.notes.join()).toMatch(/recalibrated to a cohort/);
});

test("a line on the log hazard is a published score's own way to recalibrate", async () => {
  const { model, rows } = await open("equation", {
    recalibration: { intercept: -0.5, slope: 0.8, scale: "logHazard" },
  });
  const [age, crea] = ["age", "crea"].map((name) => column(name)[0]);
  const hazard = -Math.log(0.7) * Math.exp(0.06 * (age - 65)) * crea;
  expect(model.predict(rows).values[0]).toBeCloseTo(1 - Math.exp(-Math.exp(-0.5) * hazard ** 0.8), 12);
});

test("a regression's intervals and odds ratios are those of the recalibrated risk, and say so", async () => {
  const { model, rows } = await recalibrated("logit");
  const intervals = model.intervals(rows.select(SHOWN));
  for (const end of ["low", "high"]) {
    expectClose(
      intervals.map((interval) => interval[end]),
      expected.regression[end],
    );
  }
  const [{ result, blocks }] = model.show("ratios", rows.select([0]));
  expectClose([result.contrasts[0].value, ...result.contrasts[0].interval], expected.regression.age);
  expect(text(blocks)).toMatch(/raised to the power .* take the recalibration as exact/);
});

describe("survival", () => {
  test.each(["cox", "glmnet"])("%s gets coxph's slope and basehaz's curve", async (name) => {
    for (const [kind, interceptOnly] of Object.entries({ line: false, level: true })) {
      const { model, rows, recalibration } = await recalibrated(name, { ...TIMED, interceptOnly });
      const { slope, hazard, risks } = expected.coxes[name][kind];
      const { times, hazards } = recalibration.baseline;
      expect(recalibration.slope).toBeCloseTo(slope, 7);
      expect(hazards[times.findLastIndex((time) => time <= 730)] / hazard).toBeCloseTo(1, 6);
      const shown = model.atHorizon(365).atHorizon(730);
      expectClose(shown.predict(rows.select(SHOWN)).values, risks);
      expect(shown.recalibrate(rows, { ...TIMED, interceptOnly })).toEqual(recalibration);
    }
  });

  test("a Cox model's hazard ratios and their intervals follow the slope", async () => {
    const { model, rows } = await recalibrated("cox", TIMED);
    const [{ contrasts }] = model
      .atHorizon(365)
      .atHorizon(730)
      .run("ratios", rows.select([0]));
    expectClose([contrasts[0].value, ...contrasts[0].interval], expected.coxes.cox.age);
  });

  test.each(Object.entries(expected.levels))("%s gets observed over expected events", async (name, wanted) => {
    const { model, rows, recalibration } = await recalibrated(name, TIMED);
    expectClose([recalibration.intercept, recalibration.slope], [wanted.intercept, 1]);
    const shown = model.atHorizon(730);
    expectClose(shown.predict(rows.select(SHOWN)).values, wanted.risks);
    expect(shown.headline(0.2).title).toMatch(/\(recalibrated\)$/);
  });

  test.each(["cox", "rsf", "lognormal"])("a line written for %s is on the log-odds by any time", async (name) => {
    const { model: original, rows } = await open(name);
    const { model } = await open(name, { recalibration: { intercept: -0.4, slope: 0.9 } });
    const one = rows.select([0]);
    const risk = logistic(-0.4 + 0.9 * logit(original.atHorizon(730).predict(one).values[0]));
    expect(model.atHorizon(730).predict(one).values[0]).toBeCloseTo(risk, 10);
    const [curves] = model.atHorizon(730).run("survival", one);
    expect(curves.patient[curves.times.indexOf(730)]).toBeCloseTo(risk, 10);
  });

  test("a cohort that ends before the card's horizon is refused", async () => {
    const short = LINES.filter((line) => line.split(",")[5] < 500);
    const { model, rows } = await open("cox", { baseline: { horizon: 730 } }, short);
    expect(() => model.recalibrate(rows, TIMED)).toThrow(/follow-up ends at .* before the horizon/);
  });
});

describe("held-out folds", () => {
  const paired = table(
    LINES.slice(0, 200).map((line, row) => `p${row >> 1},${line}`),
    `patient_id,${HEADER}`,
  );
  test.each([
    ["single", table(LINES.slice(0, 100))],
    ["paired", paired],
  ])("leaving out each %s patient gives val.prob's figures", async (name, cohort) => {
    const { model } = await open("weighted");
    const found = model.run("recalibration", model.readRecords(cohort), { ...DIED, folds: 100 });
    for (const [when, figures] of Object.entries(expected.folds[name])) {
      for (const [figure, value] of Object.entries(figures)) {
        expect(found[when].figures[figure].value, `${when} ${figure}`).toBeCloseTo(value, 6);
      }
    }
  });

  test("a Cox model's held-out risks are coxph's", async () => {
    const { model, rows } = await open("cox", {}, LINES.slice(0, 100));
    const { before, after } = model.atHorizon(730).run("recalibration", rows, { ...TIMED, folds: 100 });
    const own = sum(model.atHorizon(730).predict(rows).values) / 100;
    // Each bias is the same observed risk, less a mean prediction.
    expect(own + before.figures.bias.value - after.figures.bias.value).toBeCloseTo(expected.coxes.cox.heldOut, 7);
  });

  test("a weighted model is helped, by the seed's folds, and is judged as the original once it is", async () => {
    const { original, model, rows } = await recalibrated("weighted");
    const { result, blocks } = original.show("recalibration", rows, DIED);
    expect(result.advice).toBe("recalibrate");
    expect(text(blocks)).toMatch(/Recalibrating helps.*too high/);
    expect(model.run("recalibration", rows, DIED).after).toEqual(result.after);
    const other = original.run("recalibration", rows, { ...DIED, seed: 1 });
    expect(other.after.figures.brier.value).not.toBe(result.after.figures.brier.value);
    expect(text(model.show("evaluate", rows, DIED).blocks)).toMatch(/seems to have been fitted on these patients/);
  });

  test("a model that fits is left as it is", async () => {
    const { model } = await open("logit");
    const { result, blocks } = model.show("recalibration", model.readRecords(file("train.csv")), DIED);
    expect(result.advice).toBe("notNeeded");
    expect(text(blocks)).toMatch(/Leave it as it is/);
  });
});

describe("refusals", () => {
  test("of a fit give the reason", async () => {
    const { model, rows } = await open("logit");
    const risks = [...model.predict(rows).values];
    const fitting = (outcomes) => () => model.recalibrate(rows, { outcomes });
    expect(fitting(risks.map((_, row) => row < 9))).toThrow(/too few events/);
    expect(fitting(risks.map((risk) => risk > 0.4))).toThrow(/separate/);
    expect(fitting(column("died").map((died) => !died))).toThrow(/slope here is .* not above 0/);
    expect(fitting(undefined)).toThrow(/holds the outcome/);
    expect(() => model.recalibrate(rows, { ...DIED, times: "days" })).toThrow(/give that horizon/);
    expect(() => model.recalibrate(rows, { ...DIED, slope: false })).toThrow(/slope/);
    expect(() => model.run("recalibration", rows, { ...DIED, folds: 1 })).toThrow(/at least 2/);
    const three = await open("three");
    expect(() => three.model.recalibrate(three.rows, DIED)).toThrow(/multi-class/);
  });

  const line = { intercept: -1, slope: 1 };
  const baseline = { times: [1, 2], hazards: [0.1, 0.2] };
  test.each([
    ["logit", { recalibration: { ...line, slope: 0 } }, /slope must be above 0/],
    ["logit", { recalibration: { intercept: 1 } }, /slope/],
    ["three", { recalibration: line }, /multi-class/],
    ["glmnet", { recalibration: line }, /Estimate a baseline/],
    ["worded", { recalibration: line, outcome: { label: "Death" } }, /which class/],
    ["cox", { recalibration: { ...line, baseline } }, /needs the scale/],
    ["strata", { recalibration: { ...line, scale: "logHazard", baseline } }, /without strata/],
  ])("of a card for %s give the reason", async (name, card, reason) => {
    await expect(open(name, card)).rejects.toThrow(reason);
  });
});

test("a model with class weights is told as a frequency once recalibrated, and not by its old track record", async () => {
  const trackRecord = [{ from: 0, to: 1, patients: 777, events: 111 }];
  const { original, model, rows } = await recalibrated("weighted", DIED, { trackRecord });
  const assessed = (which) => which.assess(rows.select([0]))[0].prediction;
  expect(original.headline(0.2).sentence).toMatch(/class weights.*Recalibration/);
  expect(assessed(original).trackRecord).toMatch(/777/);
  expect(model.headline(0.2).sentence).toMatch(/20 in 100.*recalibrated to a cohort of 300 patients/);
  expect(assessed(model).trackRecord).toBeNull();
  expect(model.source.notes.join()).toMatch(/recalibrated .* intercept/);
  expect(text(model.show("note", rows.select([0]))[0].blocks)).toMatch(/recalibrated/);
});

const withColumn = (values) =>
  table(
    LINES.map((line, row) => `${line},${values[row]}`),
    `${HEADER},prediction`,
  );

test("the author's own predictions are compared with the original model", async () => {
  const { model, rows } = await recalibrated("boosted");
  expect(model.readRecords(withColumn(column("boosted", "own.csv"))).agreement.matches).toBe(true);
  expect(model.readRecords(withColumn(model.predict(rows).values)).agreement.matches).toBe(false);
  const forest = (await recalibrated("rsf", TIMED)).model.atHorizon(730);
  expect(forest.readRecords(withColumn(column("rsf_730", "own.csv"))).agreement.matches).toBe(true);
});

test("the page's workspace applies it, keeps it from a second model, and takes it back", async () => {
  await open("boosted");
  const [model, cohort] = [fileOf("boosted"), table(LINES)];
  const workspace = opened({ model, cohort, record: table(LINES.slice(0, 1)), secondModel: model });
  const risk = () => workspace.predict("response")[0];
  workspace.change({ recalibration: { columns: { outcome: "died", time: null }, interceptOnly: false } });
  expect(risk()).toBeCloseTo(expected.lines.boosted.risks[0], 7);
  const { result } = finished(workspace.present({}, { compareModels: {} }));
  expect(result.secondPredicted).not.toMatch(/recalibrated/);
  workspace.change({ recalibration: null });
  expect(risk()).toBeCloseTo(column("boosted", "own.csv")[0], 9);
});

test("the file of every patient's results names it, though no card names the outcome", async () => {
  const { recalibration } = await recalibrated("forest");
  const card = bytes(JSON.stringify({ format: 1, recalibration }));
  const saving = opened({ model: fileOf("forest"), card, record: table(LINES.slice(0, 1)) }).export(false);
  expect(saving.header()).toMatch(/,predicted,/);
  expect(String(Buffer.from(saving.lines(0, new Uint8Array())))).toMatch(/\(recalibrated\)/);
});

test.each([
  ["forest", DIED, expected.lines.forest.risks[0], "forest"],
  ["worded", DIED, expected.lines.worded.risks[0], "worded"],
  ["glmnet", TIMED, expected.coxes.glmnet.line.risks[0]],
  ["rsf", TIMED, expected.levels.rsf.risks[0], "rsf_730"],
])("a hand-over page of %s carries it, with held-out figures and the original", async (name, columns, risk, own) => {
  const { recalibration } = await recalibrated(name, columns);
  const outcome = { column: columns.outcomes, timeColumn: columns.times, class: name === "worded" ? "died" : null };
  const baseline = columns.times && { horizon: 730 };
  const card = bytes(JSON.stringify({ format: 1, outcome, baseline, recalibration }));
  const author = opened({ model: fileOf(name), card, cohort: table(LINES) });
  const page = Workspace.fromPack(finished(author.pack(author.review().key)));
  page.open("record", "record.csv", own ? withColumn(column(own, "own.csv")) : table(LINES.slice(0, 1)));
  expect(page.predict("response")[0]).toBeCloseTo(risk, 7);
  const { label, recalibration: fact } = page.overview().model;
  expect(label.join(" ")).toMatch(/fitted on them, so these figures are from 10 held-out folds/);
  expect(fact).toMatch(/recalibrated to a cohort of 300 patients/);
});
