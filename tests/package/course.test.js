// One patient over time, against reading the record up to each date, and against Shapley's definition.

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bundle, condition, icd, observation, person, pressure, quantity } from "../bundles.js";
import { bytes } from "../cases.js";
import { csv, random, times } from "../invented.js";
import { STAY, STAY_DATES } from "../stay.js";
import { messages, openExample } from "./example.js";

const features = {
  age: { patient: "age", unit: "a" },
  sbp: { loinc: ["8480-6"], unit: "mm[Hg]" },
  crea: { label: "Creatinine", loinc: ["2160-0"], unit: "mg/dL", staleAfterDays: 30 },
  diabetes: { conditions: ["E11"] },
};
const risk = ({ age, sbp, crea, diabetes }) =>
  1 / (1 + Math.exp(7 - 0.04 * age - 0.01 * sbp - 0.005 * sbp * crea - 0.4 * diabetes * crea));
const EQUATION = "risk = 1 / (1 + exp(7 - 0.04 * age - 0.01 * sbp - 0.005 * sbp * crea - 0.4 * diabetes * crea))";
const model = await loadModel(bytes(EQUATION), { card: { format: 1, features } });
const crea = (value, time, more) => observation("2160-0", time, { ...quantity(value, "mg/dL"), ...more });
const day = (number) => new Date(Date.UTC(2010, 0, 1 + number)).toISOString().slice(0, 10);
const isOffered = (rows, own = model) =>
  own.assess(rows)[0].prediction.outline.sections.some(({ section }) => section === "course");
const said = (blocks) => blocks.flatMap(({ body }) => (typeof body === "string" ? body : [])).join(" ");

/** Gives the course, once each of its points has been compared with the file as it is read up to that date. */
function checked(own, file, { row = 0, ...reading } = {}) {
  const [course] = own.run("course", own.readRecords(file, reading).select([row]));
  for (const { date, prediction, withheld, stale } of course.points) {
    const then = own.readRecords(file, { ...reading, asOf: date }).select([row]);
    const [reason] = messages(then, "blocking");
    expect(prediction, date).toBe(reason ? null : own.predict(then).values[0]);
    if (reason) expect(reason, date).toContain(withheld.split(": ").at(-1));
    const old = then.findings.filter(({ message }) => /stale/.test(message)).map(({ feature }) => feature);
    expect(stale, date).toEqual(reason ? [] : old);
  }
  return course;
}

/** The mean gain over every order in which the values could change. */
function shapley(worth, before, after) {
  const changed = Object.keys(after).filter((name) => before[name] !== after[name]);
  const orders = (names) =>
    names.length === 0 ? [[]] : names.flatMap((one) => orders(names.filter((n) => n !== one)).map((o) => [one, ...o]));
  const all = orders(changed);
  const values = Object.fromEntries(changed.map((name) => [name, 0]));
  for (const order of all) {
    let patient = before;
    for (const name of order) {
      const next = { ...patient, [name]: after[name] };
      values[name] += (worth(next) - worth(patient)) / all.length;
      patient = next;
    }
  }
  return values;
}

const ENTRIES = [
  pressure("2019-01-10", 130, 80),
  crea(1.1, "2020-02-01"),
  condition(icd("E11.9"), { onsetDateTime: "2021-05-05" }),
  pressure("2022-03-02", 150, 90),
  crea(2.4, "2022-03-02"),
  {
    resourceType: "Encounter",
    status: "finished",
    subject: { reference: "Patient/a" },
    period: { start: "2022-03-09" },
  },
];
const BUNDLE = bytes(bundle(person(), ...ENTRIES));

describe("a bundle", () => {
  test("age and conditions move with the date, an old value is flagged, and a withheld date is a gap", () => {
    const { points, compared } = checked(model, BUNDLE);
    const near = (values) => expect.closeTo(risk(values), 12);
    expect(points.map(({ date, prediction, stale }) => [date, prediction, stale])).toEqual([
      ["2019-01-10", null, []],
      ["2020-02-01", near({ age: 51, sbp: 130, crea: 1.1, diabetes: 0 }), ["sbp"]],
      ["2021-05-05", near({ age: 53, sbp: 130, crea: 1.1, diabetes: 1 }), ["sbp", "crea"]],
      ["2022-03-02", near({ age: 54, sbp: 150, crea: 2.4, diabetes: 1 }), []],
      ["2022-03-09", near({ age: 54, sbp: 150, crea: 2.4, diabetes: 1 }), []],
    ]);
    expect(points[0].withheld).toMatch(/^Creatinine: /);
    expect(compared).toEqual(["2021-05-05", "2022-03-09"]);
  });

  test("it ends at the date that is read up to, and at a death", () => {
    expect(checked(model, BUNDLE, { asOf: "2021-12-31" }).dates.slice(-2)).toEqual(["2021-05-05", "2021-12-31"]);
    const file = bytes(bundle(person({ deceasedDateTime: "2021-08-01" }), ...ENTRIES));
    const [{ id, choices }] = model.readRecords(file).questions;
    expect(checked(model, file, { answers: { [id]: choices[0].value } }).dates.at(-1)).toBe("2021-08-01");
  });

  test.each([1, 2, 3])("zones, corrections, rivals and empty results are read as they are on the day: %i", (seed) => {
    const next = random(seed);
    const pick = (items) => items[Math.floor(next() * items.length)];
    const entries = times(60, () => {
      const time = `${day(Math.floor(next() * 15))}T${pick(["00:30", "23:30"])}:00${pick(["Z", "+13:00", "-11:00"])}`;
      const status = pick(["final", "final", "preliminary", "corrected"]);
      return next() < 0.2
        ? observation("2160-0", time, { valueString: "NA" })
        : crea(pick([1, 2, 3]), time, { status });
    });
    const file = bytes(bundle(person(), pressure(day(0), 130, 80), ...entries, crea(1.5, day(20))));
    expect(new Set(checked(model, file).points.map(({ prediction }) => prediction)).size).toBeGreaterThan(3);
  });

  test("a typed condition has no earlier date, and one with no onset is named", () => {
    const entries = [pressure(day(0), 130, 80), crea(1, day(0)), crea(2, day(1))];
    const rows = model.readRecords(bytes(bundle(person(), ...entries)));
    const [{ change }] = model.run("course", rows, { edits: { diabetes: "1" } });
    expect(change.parts.find(({ feature }) => feature === "diabetes")).toMatchObject({ from: 0, to: 1 });
    expect(checked(model, bytes(bundle(person(), ...entries, condition(icd("E11.9"))))).undated).toEqual(["diabetes"]);
  });

  test("one date is not offered", () => {
    const rows = model.readRecords(bytes(bundle(person(), pressure(day(0), 130, 80), crea(1, day(0)))));
    expect(isOffered(rows)).toBe(false);
    expect(() => model.run("course", rows)).toThrow(/at least two dates/);
    expect(isOffered(model.readRecords(BUNDLE))).toBe(true);
  });
});

describe("the change", () => {
  const rows = model.readRecords(BUNDLE);

  test("it is split as Shapley defined, between any two dates, in either order", () => {
    const [{ result, blocks }] = model.show("course", rows, { from: "2022-03-02", to: "2020-02-01" });
    const before = { age: 51, sbp: 130, crea: 1.1, diabetes: 0 };
    const expected = shapley(risk, before, { age: 54, sbp: 150, crea: 2.4, diabetes: 1 });
    const { parts, provenance } = result.change;
    expect(parts).toHaveLength(4);
    for (const { feature, contribution, from } of parts) {
      expect(contribution).toBeCloseTo(expected[feature], 12);
      expect(from).toBe(before[feature]);
    }
    expect(provenance).toMatchObject({ exact: true, scale: "response" });
    expect(said(blocks)).toMatch(
      /rose from 5.0% on .* to 36% on .* in Creatinine \(1.1 → 2.4.mg\/dL\) raised it most\./,
    );
  });

  test("a gap, one date twice and a date that the record lacks are not compared", () => {
    const show = (options) => model.show("course", rows, options)[0];
    expect(show({ from: "2019-01-10" }).result.change).toBeNull();
    expect(said(show({ from: "2019-01-10" }).blocks)).toMatch(/so choose another date\. Creatinine: /);
    expect(said(show({ from: "2022-03-09" }).blocks)).toMatch(/two different dates/);
    expect(said(show({ from: "2022-03-02" }).blocks)).toMatch(/none of the values that the model uses changed/);
    expect(() => show({ to: "2022-03-03" })).toThrow(/one of the record's dates/);
  });

  test("many changes give a labelled estimate that adds up", async () => {
    const names = times(18, (index) => `x${"abcdefghijklmnopqr"[index]}`);
    const triples = times(6, (index) => `${index + 1} * ${names.slice(3 * index, 3 * index + 3).join(" * ")}`);
    // The sum is positive, so abs changes nothing, but it hides the terms, whose values would be exact.
    const wide = await loadModel(bytes(`y = abs(${triples.join(" + ")})`));
    const visit = (date, value) => ({ id: "a", date, ...Object.fromEntries(names.map((name) => [name, value])) });
    const [{ result, blocks }] = wide.show("course", wide.readRecords(csv([visit(day(0), 1), visit(day(1), 2)])));
    const { parts, before, after, provenance } = result.change;
    expect(provenance.exact).toBe(false);
    expect(said(blocks)).toMatch(/they are estimates/);
    expect(parts.reduce((sum, part) => sum + part.contribution, before)).toBeCloseTo(after, 8);
    // A product goes from 1 to 8, and its three factors share that equally.
    for (const { feature, contribution, error } of parts) {
      const exact = (7 * (1 + Math.floor(names.indexOf(feature) / 3))) / 3;
      expect(Math.abs(contribution - exact)).toBeLessThan(4 * error);
      expect(error).toBeLessThan(0.1);
    }
  });
});

describe("one measure a line", () => {
  test("a stay, checked against a cohort", async () => {
    const { model: support, cohort } = await openExample("support2");
    const { dates, points } = checked(support, bytes(STAY), { cohort });
    expect(dates).toEqual(STAY_DATES);
    expect(points.filter(({ withheld }) => withheld).map(({ date }) => date)).toEqual(["2024-03-05"]);
  });

  test("each patient has their own dates, with logged and derived inputs", async () => {
    const own = {
      crea: { transform: "log", column: "log_crea" },
      bmi: { formula: "weight / height^2" },
      weight: { label: "Weight" },
      height: { label: "Height" },
    };
    const derived = await loadModel(bytes("y = log_crea + 0.1 * bmi"), { card: { format: 1, features: own } });
    const lines = ["a,crea,2,1", "a,weight,80,1", "a,height,2,1", "b,crea,3,2", "b,bmi,22,2", "a,weight,100,3"];
    const dated = [...lines, "a,crea,4,5", "b,crea,1,6"].map((line) => line.replace(/\d$/, (n) => day(Number(n))));
    const file = bytes(["patient,test,result,date", ...dated].join("\n"));
    const expected = [Math.log(2) + 2, Math.log(2) + 2.5, Math.log(4) + 2.5];
    expect(checked(derived, file).points.map(({ prediction }) => prediction)).toEqual(
      expected.map((value) => expect.closeTo(value, 12)),
    );
    expect(checked(derived, file, { row: 1 }).dates).toEqual([day(2), day(6)]);
  });

  const lines = (more) => bytes(["test,result,date", `age,60,${day(0)}`, `diabetes,0,${day(0)}`, ...more].join("\n"));

  test("a typed value counts from the entry that it replaces, or throughout if there is none", () => {
    const rows = model.readRecords(lines([`crea,2,${day(0)}`, `crea,2,${day(1)}`, `age,61,${day(2)}`]));
    const [{ result, blocks }] = model.show("course", rows, { edits: { sbp: "140", crea: "3" } });
    const near = (age, crea) => expect.closeTo(risk({ age, sbp: 140, crea, diabetes: 0 }), 12);
    expect(result.points.map(({ prediction }) => prediction)).toEqual([near(60, 2), near(60, 3), near(61, 3)]);
    expect(said(blocks)).toMatch(/count on every date: sbp\. Typed values count from .*: Creatinine\./);
  });

  test("a value with no date is named", () => {
    const file = lines(["sbp,120,", `crea,2,${day(0)}`, `crea,3,${day(1)}`]);
    expect(checked(model, file).undated).toEqual(["sbp"]);
  });

  test("what is added after a date changes nothing up to it", () => {
    const early = [`sbp,120,${day(0)}`, `crea,2,${day(1)}`, `crea,NA,${day(2)}`, `sbp,150,${day(3)}`];
    const late = [`crea,9,${day(4)}`, `diabetes,1,${day(4)}`, `sbp,190,${day(5)}`];
    const points = (own) => model.run("course", model.readRecords(lines(own)))[0].points;
    expect(points([...late, ...early]).slice(0, 4)).toEqual(points(early));
  });

  test("thousands of dates are thinned, and any of them can still be compared", () => {
    const level = (number) => 1 + (number % 37) / 10;
    const rows = model.readRecords(lines([`sbp,120,${day(0)}`, ...times(3000, (n) => `crea,${level(n)},${day(n)}`)]));
    const [{ result, blocks }] = model.show("course", rows);
    expect([result.dates.length, result.points.length]).toEqual([3000, 200]);
    expect(said(blocks)).toMatch(/Only 200 of the record's 3,000 dates/);
    expect([result.points[0].date, ...result.compared]).toEqual([day(0), day(2998), day(2999)]);
    const at = (date) => risk({ age: 60, sbp: 120, crea: level(result.dates.indexOf(date)), diabetes: 0 });
    for (const { date, prediction } of result.points) expect(prediction).toBeCloseTo(at(date), 12);
    expect(result.points.map(({ date }) => date)).not.toContain(day(1));
    expect(model.run("course", rows, { from: day(1) })[0].change.before).toBeCloseTo(at(day(1)), 12);
  });
});

describe("a table of visits", () => {
  const visit = (mrn, visit_date, crea, more) => ({ mrn, visit_date, age: 60, sbp: 120, crea, diabetes: 0, ...more });
  const read = (visits) => model.readRecords(csv(visits));

  test("each date is the patient's own row, in whatever order they come", () => {
    const rows = read([
      visit("a", "03/02/2024", 2),
      visit("b", "25/01/2024", 5),
      visit("a", "01/02/2024 18:00", 1.5),
      visit("a", "01/02/2024 08:00", 1),
      visit("a", "", 4),
      visit("a", "05/02/2024", 3),
    ]);
    const { values } = model.predict(rows);
    expect(() => model.run("course", rows)).toThrow(/at least two dates/);
    const [{ result, blocks }] = model.show("course", rows.select([0, 2, 3, 4, 5]));
    expect(result.points.map(({ date, prediction }) => [date, prediction])).toEqual([
      ["2024-02-01", values[2]],
      ["2024-02-03", values[0]],
      ["2024-02-05", values[5]],
    ]);
    expect(said(blocks)).toMatch(/"visit_date"\. 2 rows are left out/);
  });

  test("a steady result says that changes were offset", () => {
    const change = (sbp, crea) =>
      said(model.show("course", read([visit("a", day(0), 2), visit("a", day(1), crea, { sbp })]))[0].blocks);
    expect(change(80, 4.01)).toMatch(/hardly changed.*The change in .* was offset by other changes/);
    expect(change(120.01, 2.001)).toMatch(/hardly changed(?!.*offset)/);
  });

  test("a typed value counts for its own row", () => {
    const rows = read([visit("a", day(0), 2), visit("a", day(1), 2)]);
    const [{ change }] = model.run("course", rows, { edits: { crea: "1" } });
    expect(change.parts).toMatchObject([{ feature: "crea", from: 1, to: 2 }]);
  });

  test("a typed value that no row has is not carried to the others", () => {
    const rows = read([visit("a", day(0), ""), visit("a", day(1), "")]);
    const [{ points }] = model.run("course", rows, { edits: { crea: "1" } });
    expect(points.map(({ withheld }) => withheld !== null)).toEqual([false, true]);
  });

  test("rows are not joined without an identifier, across sites, or by a date that could be read two ways", () => {
    const renamed = (more) =>
      [0, 1].map((n) => ({ ...more(n), date: day(n), age: 60, sbp: 120, crea: 1, diabetes: 0 }));
    expect(isOffered(read(renamed(() => ({ id: 7 }))))).toBe(true);
    expect(isOffered(read(renamed(() => ({}))))).toBe(false);
    expect(isOffered(read(renamed((n) => ({ id: 7, site: `S${n}` }))))).toBe(false);
    expect(isOffered(read(renamed((n) => ({ patient_id: 7, site: `S${n}` }))))).toBe(false);
    expect(() => model.run("course", read([visit("a", "01/02/2024", 1), visit("a", "03/02/2024", 2)]))).toThrow(
      /01\/02\/2024/,
    );
  });
});
