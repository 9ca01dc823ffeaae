// A history's views, on the example, against ONNX Runtime (tests/reference/networks/visits_example.py).

import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { bytes, exampleFile, fixture, gap } from "../cases.js";

const expected = JSON.parse(fixture("networks/package/visits.json"));
const own = (name) => exampleFile(name, "visits");
const card = JSON.parse(own("card.json"));
const model = await loadModel(own("model.onnx"), { card });
const patient = model.readRecords(own("patient.csv"));
const cohort = model.readRecords(own("cohort.csv"));
const place = (code) => card.input.vocabulary.indexOf(code);
const mean = (values) => values.reduce((total, value) => total + value) / values.length;
const run = (name, options) => model.run(name, patient, options)[0];

test("the example's reference cases are scored and audited as in Python", () => {
  expect(cohort.findings).toEqual([]);
  expect(gap(model.predict(cohort).values, expected.cohort)).toBeLessThan(1e-5);
  const { auroc, brier } = model.evaluate(cohort);
  expect(gap([auroc, brier], [expected.auroc, expected.brier])).toBeLessThan(1e-4);
  const [{ prediction, findings }] = model.assess(patient, { background: cohort });
  expect(prediction.value).toBeCloseTo(expected.patient, 5);
  expect(findings).toEqual([]);
});

test("the timeline finds the recent infarct, and gives the decoy next to nothing", () => {
  const { visits } = run("timeline");
  expect(visits.map(({ entries }) => entries.length)).toEqual([3, 2, 2, 3, 2, 2]);
  const [infarct] = visits[4].entries;
  expect(infarct.name).toContain("I21.4");
  expect(infarct.share).toBeGreaterThan(0.3);
  const decoys = visits.flatMap(({ entries }) => entries).filter(({ name }) => name.includes("K21.9"));
  expect(decoys).toHaveLength(4);
  for (const { share } of decoys) expect(Math.abs(share)).toBeLessThan(0.01);
});

test("the risk after each visit is that of the history up to it", () => {
  expect(gap(run("afterVisits").predictions, expected.afterVisits)).toBeLessThan(1e-5);
});

describe("what if", () => {
  const infarct = { visit: 4, code: place("I21.4") };

  test("it starts at the visit that counts most, and each offer has its effect", () => {
    const { visit, codes, matches, prediction } = run("editedHistory", { search: "dilated CARDIO" });
    expect(visit).toBe(4);
    expect(prediction).toBeCloseTo(expected.patient, 5);
    expect(codes[0].removed.prediction).toBeCloseTo(expected.withoutInfarct, 5);
    expect(codes[0].everywhere).toBeNull();
    expect(matches.map(({ prediction }) => prediction)).toEqual([expect.closeTo(expected.withCardiomyopathy, 5)]);
    const reflux = run("editedHistory", { visit: 5 }).codes[1];
    expect(reflux.everywhere.prediction).toBeCloseTo(expected.withoutReflux, 5);
  });

  test("changes are made in turn, and an old infarct hardly counts", () => {
    const tried = [[{ remove: infarct }], [{ add: { visit: 4, code: place("I42.0") } }]];
    const steps = run("editedHistory", { tried }).steps.map(({ prediction }) => prediction);
    expect(gap(steps, [expected.withoutInfarct, expected.infarctSwapped])).toBeLessThan(1e-5);
    const moved = run("editedHistory", { tried: [[{ move: { ...infarct, to: 0 } }]] });
    expect(moved.prediction).toBeCloseTo(expected.infarctFirst, 5);
  });

  test.each([
    ["i420", ["I42.0"]],
    ["N18.3", ["N18.31", "N18.32"]],
    ["ischemic heart", ["I21.09", "I21.19", "I21.29", "I21.3"]],
    ["zebra", []],
  ])("a search for %s finds codes by their own names or their groups'", (search, codes) => {
    const found = run("editedHistory", { search }).matches.map(({ edits }) => edits[0].add.code);
    expect(found).toEqual(codes.map(place));
  });

  test.each([
    [{ visit: 6 }, /below 6/],
    [{ tried: [[{ remove: { ...infarct, visit: 0 } }]] }, /does not have/],
    [{ tried: [[{ add: { visit: 0, code: 999 } }]] }, /no such code/],
    [{ tried: [[{ move: { ...infarct, to: 9 } }]] }, /no such visit/],
    [{ tried: [[{ measure: { visit: 0, measure: 0, value: 1 } }]] }, /no such measure/],
  ])("%j is refused", (options, reason) => {
    expect(() => run("editedHistory", options)).toThrow(reason);
  });
});

test("the cohort's patients with each code are those of its file", () => {
  const rows = String(own("cohort.csv")).split("\n");
  const having = (code) => [
    ...new Set(rows.filter((row) => row.includes(`,${code},`)).map((row) => Number(row.slice(1, 4)) - 1)),
  ];
  const { codes, predictions } = run("codePeers", { background: cohort });
  expect(gap(predictions, expected.cohort)).toBeLessThan(1e-5);
  const [infarct] = codes;
  const decoy = codes.find(({ name }) => name.includes("K21.9"));
  expect([infarct.patients, decoy.patients]).toEqual([having("I21.4"), having("K21.9")]);
  expect(Math.abs(decoy.usual)).toBeLessThan(0.01);
  expect(decoy.error).toBeGreaterThan(0);

  // Few enough have the infarct for each to be explained.
  const shares = infarct.patients.map((row) => {
    const entries = model.run("timeline", cohort.select([row]))[0].visits.flatMap(({ entries }) => entries);
    return entries.find(({ name }) => name.includes("I21.4")).share;
  });
  expect([infarct.usual, infarct.error]).toEqual([expect.closeTo(mean(shares), 6), null]);
});

test("a view of visits is refused for a case that has none, and the model lives on", async () => {
  const bare = await loadModel(fixture("networks/content/visits.onnx"), {
    card: { format: 1, input: { kind: "visits" } },
  });
  const prepared = bare.readRecords(fixture("networks/content/visits.npz")).select([0]);
  for (const name of ["timeline", "editedHistory", "afterVisits", "codePeers"]) {
    expect(() => bare.run(name, prepared)).toThrow(/needs a history of visits/);
  }
  const single = model.readRecords(bytes("date,code\n2024-01-13,I21.4"));
  expect(JSON.stringify(model.show("afterVisits", single))).toContain("only one visit");
});

test("where every share is tiny, each is written finely enough to read", async () => {
  const rare = await loadModel(own("model.onnx"), { card: { ...card, recalibration: { intercept: -9, slope: 1 } } });
  const cases = rare.readRecords(own("patient.csv"));
  for (const name of ["itemReasons", "timeline"]) {
    const [{ blocks }] = rare.show(name, cases);
    const { rows } = blocks.find(({ kind }) => kind === "chart").body[1].table;
    expect(rows.find((row) => row.join().includes("I21.4")).at(-1)).toMatch(/^\+0\.01\d points$/);
  }
});

test("a similar history is shown visit by visit", () => {
  const [{ blocks }] = model.show("similarCases", patient, { background: cohort });
  const [[, excerpt]] = blocks.find(({ kind }) => kind === "chart").body[1].table.rows;
  expect(excerpt).toMatch(/2025-04-22: Non-ST elevation .*; 2025-06-03: Exercise/);
});
