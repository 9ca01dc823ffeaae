// How patients are divided, and what is said of each group. tests/core measures the alarms' rates.

import { expect, test } from "vitest";
import { random, times } from "../invented.js";
import { patients, plantedModel, read } from "./planted.js";

const model = await plantedModel();
const outcomes = "y";
const names = (column, cell, options) => {
  const rows = read(
    model,
    patients(600, 1).map((patient, row) => ({ ...patient, [column]: cell(row) })),
  );
  return model.subgroups(rows, { by: column, ...options }).groups.map(({ name }) => name);
};

test("None is a group, apart from the blanks", () => {
  expect(names("insurance", (row) => ["None", "Private", ""][row % 3])).toEqual(["None", "Private", "not recorded"]);
  expect(names("children", (row) => ["None", 1, "NA", ""][row % 4])).toEqual(["1", "None", "not recorded"]);
});

test.each([
  ["hospital_id", (row) => 1 + Math.floor(Math.sqrt(row)), 25],
  ["SITEID", (row) => 1 + Math.floor(Math.sqrt(row)), 25],
  ["x", (row) => 101 + (row % 30), 30],
  ["x", (row) => String(row % 20).padStart(3, "0"), 20],
])("numeric codes in %s are each a group", (column, cell, count) => {
  expect(names(column, cell)).toHaveLength(count);
  expect(names(column, cell, { numbers: "amounts" })).toHaveLength(4);
});

const next = random(1);
test.each([
  ["age", (row) => 40 + (row % 30)],
  ["x", () => Math.round(-5 * Math.log(1 - next()))],
  ["x", (row) => (row % 30) / 4],
])("amounts in %s are cut at their quartiles", (column, cell) => {
  expect(names(column, cell)).toHaveLength(4);
  expect(names(column, cell, { numbers: "codes" }).length).toBeGreaterThan(12);
});

test("a group passes only if it could be checked", () => {
  const cohort = patients(1500, 2).map((patient, row) => ({
    ...patient,
    site: row < 15 ? "Tiny" : row < 200 ? "Unrecorded" : patient.site,
    y: row >= 15 && row < 200 ? null : patient.y,
  }));
  const { groups } = model.subgroups(read(model, cohort), { by: "site", outcomes });
  expect(Object.fromEntries(groups.map(({ name, standing }) => [name, standing]))).toEqual({
    East: "passed",
    North: "passed",
    South: "passed",
    Tiny: "unchecked",
    Unrecorded: "unchecked",
  });
});

test("a group with no events at all has the alarm", () => {
  const cohort = patients(900, 3).map((patient, row) => (row < 40 ? { ...patient, site: "Clinic", y: 0 } : patient));
  const { groups } = model.subgroups(read(model, cohort), { by: "site", outcomes });
  expect(groups.filter(({ alarms }) => alarms.length)).toMatchObject([
    { name: "Clinic", alarms: ["bias"], tooSmall: false, level: { observed: { value: 0 } } },
  ]);
});

test("a narrow case mix is no fault", () => {
  const rows = read(model, patients(4000, 4));
  const by = [...model.predict(rows).values].map((risk) => (Math.abs(risk - 0.5) < 0.1 ? "middling" : "other"));
  const [middling, other] = model.subgroups(rows, { by, outcomes }).groups;
  expect(other.figures.auroc.value - middling.figures.auroc.value).toBeGreaterThan(0.2);
  expect([middling.alarms, other.alarms]).toEqual([[], []]);
});

test("a small group's gap from everyone else is exact, though their resamples are shared", () => {
  const cohort = patients(1500, 5);
  const rows = read(model, cohort);
  const by = times(1500, (row) => `ward ${row % 15}`);
  const [own, others] = [true, false].map((isOwn) =>
    model.evaluate(rows.select([...by.keys()].filter((row) => (row % 15 === 0) === isOwn)), { outcomes }),
  );
  const { difference } = model.subgroups(rows, { by, outcomes }).groups[0].gaps.find((gap) => gap.figure === "auroc");
  const width = ({ low, high }) => high - low;
  expect(difference.value).toBeCloseTo(own.auroc - others.auroc, 12);
  expect(width(difference) / Math.hypot(width(own.figures.auroc), width(others.figures.auroc))).toBeCloseTo(1, 0.5);
});
