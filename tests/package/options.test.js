// What `run`, `show`, `assess` and `report` make of a program's options. None is passed over.

import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { bytes } from "../cases.js";
import { times } from "../invented.js";
import { CARD, cohortOf, PATIENT, weighted } from "../rebalanced.js";

const model = await loadModel(weighted, { card: { ...CARD, features: { age: { possible: [18, 120] } } } });
const read = (text) => model.readRecords(bytes(text));
const patient = read(PATIENT);
const background = model.readRecords(cohortOf(3000, 1));
const cohort = background.select(times(60, (row) => row));
const OLD = { feature: "age", relation: "over", value: "70" };

test("run gives the result that show does, where the cohort bears a rebalanced model out", () => {
  expect(model.run("summary", patient)[0].headline.title).toBe("Score for death");
  const [summary] = model.run("summary", patient, { background });
  expect(summary.headline.title).toBe("Risk of death");
  expect(summary).toEqual(model.show("summary", patient, { background })[0].result);
  const options = { by: times(background.length, (row) => row % 2) };
  expect(model.run("subgroups", background, options)).toEqual(model.show("subgroups", background, options).result);
});

test.each(["run", "show"])("%s checks a row with its edits", (call) => {
  const mistyped = read("age,crea\n650,1.2");
  expect(() => model[call]("summary", mistyped, { edits: { crea: "1" } })).toThrow(/outside the possible range/);
  expect(model[call]("summary", mistyped, { edits: { age: "65" } })).toHaveLength(1);
  expect(() => model[call]("summary", read("age,crea\n65,-999"), { background })).toThrow(/To answer, read/);
});

test("an edit's finding names its field, and a file's names its row and column", () => {
  const said = (rows, edits) => model.assess(rows, { edits })[0].findings[0];
  expect(said(patient, { age: "650" })).toMatchObject({
    message: expect.stringMatching(/^age: "650" is outside/),
    inForm: { features: [0], isTyped: true, isGap: false },
  });
  expect(said(read("age,crea\n650,1.2"), { crea: "1" })).toMatchObject({
    message: expect.stringMatching(/^Row 1.*column "age"/),
    inForm: { features: [0], isTyped: false },
  });
});

test("an assessment's findings have their own row", () => {
  const [, { findings }] = model.assess(read("age,crea\n65,1.2\n650,1.2"));
  expect(findings).toMatchObject([{ row: 1, feature: "age" }]);
});

test("only the holder is given a result", () => {
  expect(() => model.run("reliance", cohort, { audience: "public" })).toThrow(/Unknown option "audience"/);
  expect(() => model.prototypes(cohort, { audience: "public" })).toThrow(/Unknown option "audience"/);
  expect(() => model.assess(patient, { audience: "public" })).toThrow(/Unknown option "audience"/);
  const [{ parts }] = model.report("patient", patient, { background: cohort, audience: "record" });
  expect(new Set(parts.map(({ answer }) => answer.result))).toEqual(new Set([null]));
});

test("a patient is never shown to the public, nor a cohort in one patient's record", () => {
  for (const name of ["summary", "handout"]) {
    expect(() => model.show(name, patient, { audience: "public" })).toThrow(/"holder" or "record"/);
  }
  expect(() => model.report("cohort", cohort, { audience: "record" })).toThrow(/"holder" or "public"/);
});

test.each([
  [{ edits: { creaa: "2" } }, /no feature "creaa". Did you mean "crea"/],
  [{ filters: [OLD] }, /need a background/],
  [{ outcomes: "died" }, /need a background/],
  [{ background, outcomes: "dead" }, /no single column "dead"/],
  [{ background, filters: [{ ...OLD, not: true }] }, /Unknown option "not"/],
  [{ background, filters: OLD }, /filters must be an array/],
])("a patient's option that would do nothing throws: %#", (options, error) => {
  expect(() => model.run("summary", patient, options)).toThrow(error);
  expect(() => model.show("summary", patient, options)).toThrow(error);
  expect(() => model.assess(patient, options)).toThrow(error);
  expect(() => model.report("patient", patient, options)).toThrow(error);
});

test.each([
  [{ calls: [{ subgroups: { bye: "age" } }] }, /Unknown option "bye"/],
  [{ calls: { subgroups: { by: "age" } } }, /calls must be an array/],
  [{ calls: [{ subgroups: {}, effects: {} }] }, /names one method/],
  [{ calls: [{ lime: {} }] }, /not a method for a cohort/],
  [{ calls: [{ ale: { feature: "age" } }] }, /no part for ale/],
  [{ secondOutcomes: "died" }, /need a secondCohort/],
  [{ secondModel: { model, rows: cohort, otherClass: 1 } }, /Unknown option "otherClass"/],
])("a report's option that would do nothing throws: %#", (options, error) => {
  expect(() => model.report("cohort", cohort, options)).toThrow(error);
});

test("a method refuses another's options", () => {
  expect(() => model.evaluate(cohort, { secondCohort: cohort })).toThrow(/Unknown option "secondCohort"/);
  expect(() => model.lime(patient, { background, threshold: 0.3 })).toThrow(/Unknown option "threshold"/);
});

test("a column may be of dates, or a typed array, in a call too", () => {
  const dates = times(cohort.length, (row) => new Date(Date.UTC(2020, 0, 1 + row)));
  const asText = dates.map((date) => date.toISOString());
  expect(model.periods(cohort, { by: dates })).toEqual(model.periods(cohort, { by: asText }));
  const by = Uint8Array.from(dates, (_, row) => row % 2);
  const { parts } = model.report("cohort", cohort, { calls: [{ subgroups: { by } }] });
  expect(parts.at(-1).answer.result.groups.map(({ patients }) => patients)).toEqual([30, 30]);
});

test("null is no options for a cohort's method", () => {
  expect(model.evaluate(cohort, null)).toEqual(model.evaluate(cohort));
});
