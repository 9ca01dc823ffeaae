// The ward list, against what each patient's own view is made from.

import { readFileSync } from "node:fs";
import { loadModel } from "bedside";
import { describe, expect, test } from "vitest";
import { casePath, exampleFile, modelPath } from "../cases.js";
import { csv, ramp, times, treeModel } from "../invented.js";
import { RANGED, WITHHELD, wardFile } from "../ward.js";
import { openExample } from "./example.js";

const { model, cohort: background } = await openExample("coronary");
const rows = model.readRecords(wardFile());
const places = (ward) => ward.rows.map(({ row }) => row);

/** `edits` are by row. */
function expectOwnViews(model, rows, { edits = {}, ...options }) {
  const ward = model.ward(rows, { ...options, edits });
  expect(places(ward).toSorted((a, b) => a - b)).toEqual(times(rows.length, (row) => row));
  for (const listed of ward.rows) {
    const [alone, own] = [rows.select([listed.row]), { ...options, edits: edits[listed.row] ?? {} }];
    const [{ prediction, range, findings }] = model.assess(alone, own);
    const { figure = null, title = null } = (prediction ?? range)?.headline ?? {};
    const name = rows.name(listed.row);
    expect(listed).toMatchObject({ name, figure, title, prediction: prediction?.value ?? null });
    expect(listed.range).toEqual(range?.ends ?? null);
    if (!prediction) {
      const problem = findings.find(({ severity }) => severity === "blocking").message;
      if (!range) expect(listed.withheld).toContain(problem.replace(/^Row \d[^:]*: /, ""));
      expect(listed.withheld).not.toMatch(/^Row \d/);
      expect(listed.reason).toBeNull();
      continue;
    }
    const side = listed.threshold?.text.replace(/^(\D+)/, (words) => `is ${words.toLowerCase()}the threshold of `);
    if (side) expect(prediction.headline.threshold).toContain(side);
    else expect(prediction.headline.threshold).toBeNull();
    const [{ main, contributions }] = model.run("reasons", alone, own);
    expect(listed.reason).toEqual({ ...main.reasons[0], estimated: main.estimated });
    const [largest] = Object.values(contributions).toSorted((a, b) => Math.abs(b) - Math.abs(a));
    expect(listed.reason.raises).toBe(largest > 0);
  }
  return ward;
}

describe("each row is the patient's own view", () => {
  const few = rows.select(times(8, (row) => row));
  test.each([
    ["with a cohort", { background }],
    ["with none", {}],
    ["with a chosen threshold", { background, threshold: 0.07 }],
    ["in a narrower group", { background, filters: [{ feature: "age", relation: "over", value: "50" }] }],
  ])("%s", (_, options) => {
    // Only the cohort shows that this model never learned what a gap means.
    const withheld = options.background ? 2 : 1;
    expect(expectOwnViews(model, few, options)).toMatchObject({ patients: 8, listed: 8, withheld, noun: "Risk" });
  });

  test("with edits that mend one row, break another and move a third", () => {
    const edits = { [WITHHELD]: { age: "60" }, 0: { sbp: "high" }, 1: { age: "62", sbp: "200", chol: "330" } };
    const ward = expectOwnViews(model, few, { background, edits });
    expect([places(ward)[0], places(ward).at(-1), ward.withheld]).toEqual([1, 0, 2]);
    expect(ward.rows.filter(({ isEdited }) => isEdited)).toHaveLength(3);
  });

  test("at a survival model's horizon", async () => {
    const relapse = await openExample("relapse");
    const some = relapse.cohort.select([0, 1, 2]);
    const [early, late] = [0.2, 0.5].map((share) => relapse.model.atHorizon(share * relapse.model.followUp));
    const [first, second] = [early, late].map((timed) => expectOwnViews(timed, some, {}).rows[0].prediction);
    expect(first).toBeLessThan(second);
  });

  test("of several classes: each patient's likeliest, or the one that is chosen", async () => {
    const classifier = await loadModel(readFileSync(modelPath("xgboost-v17-wrapper")));
    const all = classifier.readRecords(readFileSync(casePath("xgboost-v17-wrapper", "rows.csv")));
    const some = all.select(all.soundRows.slice(0, 12));
    const mixed = expectOwnViews(classifier, some, {});
    const titles = mixed.rows.map(({ title }) => title);
    expect(mixed.title).toBeNull();
    expect(titles).toEqual(titles.toSorted());
    expect(expectOwnViews(classifier, some, { output: 1 }).title).toMatch(/^Probability of/);
  });
});

test("the worst come first, a range stands at its worse end, and the withheld come last", async () => {
  const ward = model.ward(rows, { background, reasons: false });
  const worst = ward.rows.slice(0, -1).map(({ prediction, range }) => prediction ?? range[1]);
  expect(worst).toEqual(worst.toSorted((a, b) => b - a));
  expect(places(ward).at(-1)).toBe(WITHHELD);
  expect(ward.rows.find(({ row }) => row === RANGED).withheld).toMatch(/a value is missing: .*holesterol/);

  const card = JSON.parse(exampleFile("card.json", "coronary"));
  card.outcome.adverse = false;
  const good = await loadModel(exampleFile("model.json", "coronary"), { card });
  const listed = good.ward(good.readRecords(wardFile()), { reasons: false }).rows.slice(0, -1);
  const least = listed.map(({ prediction, range }) => prediction ?? range[0]);
  expect(least).toEqual(least.toSorted((a, b) => a - b));
});

test("it sorts by name and by file order, pages, and lists the withheld alone", () => {
  const list = (options) => model.ward(rows, { background, reasons: false, ...options });
  expect(places(list({ sort: "name", count: 9 }))).toEqual([1, 3, 2, 6, 4, 5, 7, 8, 9]);
  expect(places(list({ sort: "file", start: 20 }))).toEqual([20, 21, 22]);
  expect([0, 10, 20, 30].flatMap((start) => places(list({ start, count: 10 })))).toEqual(places(list({})));
  expect(list({ withheldOnly: true })).toMatchObject({ patients: 23, listed: 2, withheld: 2 });
  expect(places(list({ withheldOnly: true }))).toEqual([RANGED, WITHHELD]);
});

test("a figure keeps its side of the card's threshold", async () => {
  const card = { format: 1, outcome: { label: "Death", adverse: true }, thresholds: [{ value: 0.32 }] };
  const stump = await loadModel(treeModel(["x"], [["x", 5, Math.log(0.316 / 0.684), 0]]), { card });
  const listed = stump.ward(stump.readRecords(csv([{ x: 1 }, { x: 9 }]))).rows;
  expect(listed.map(({ figure, threshold }) => [figure, threshold.text])).toEqual([
    ["50%", "At or above 32%"],
    ["31.6%", "Below 32%"],
  ]);
});

test("a model that no value moves has no top reason", async () => {
  const flat = await loadModel(treeModel(["x"]));
  const [row] = flat.ward(flat.readRecords(csv([{ x: 1 }, { x: 9 }]))).rows;
  expect(row).toMatchObject({ reason: null, unexplained: expect.stringMatching(/^No single value/) });
});

test("a page of 100,000 rows has the highest of them all", { timeout: 120_000 }, async () => {
  const rising = await loadModel(treeModel(["x"], ramp("x", 0, 1000, 0.004, 4)));
  const xs = times(100_000, (row) => ({ x: row % 30_011 === 30_010 ? 900 : row % 800 }));
  const ward = rising.ward(rising.readRecords(csv(xs)), { count: 4 });
  expect([ward.listed, ...places(ward)]).toEqual([100_000, 30_010, 60_021, 90_032, 626]);
});

test.each([
  [{ edits: { age: "60" } }, /by row/],
  [{ edits: { 23: { age: "60" } } }, /no row 23/],
  [{ edits: { 0: { agee: "60" } } }, /no feature "agee"/],
  [{ sort: "age" }, /sort is not valid/],
  [{ start: -1 }, /start is not valid/],
  [{ threshold: 20 }, /from 0 to 1/],
  [{ output: 3 }, /output/],
  [{ page: 2 }, /Unknown option/],
])("%j is refused", (options, message) => {
  expect(() => model.ward(rows, options)).toThrow(message);
});

describe("a row for each visit", async () => {
  const own = await loadModel(Buffer.from("risk = 1 / (1 + exp(-x))"));
  const read = (...lines) => own.readRecords(Buffer.from(lines.join("\n")));
  const listed = (rows, options) => own.ward(rows, { reasons: false, ...options });

  test("only each patient's latest is listed, even if that one is withheld", () => {
    const rows = read(
      "mrn,visit_date,x",
      "a,2024-01-09,9",
      "a,2024-06-20 14:00,1",
      "a,2024-06-20 08:00,8",
      "b,2024-05-01,high",
      "b,2024-02-01,7",
      "c,2023-01-01,2",
    );
    const ward = listed(rows);
    expect(ward).toMatchObject({ patients: 3, earlierVisits: 3, withheld: 1, listed: 3 });
    expect(ward.rows.map(({ name }) => name)).toEqual([
      "c, 2023-01-01 (row 6)",
      "a, 2024-06-20 (row 2)",
      "b, 2024-05-01 (row 4)",
    ]);
    const all = listed(rows, { allVisits: true });
    expect(places(all)).toEqual([0, 2, 4, 5, 1, 3]);
    expect(all.rows[0].name).toBe("a, 2024-01-09 (earlier visit, row 1)");
  });

  test.each([
    ["no dates", ["mrn,x", "a,1", "a,2"]],
    ["one date", ["mrn,date,x", "a,2024-01-09,1", "a,2024-01-09,2"]],
    ["a missing date", ["mrn,date,x", "a,2024-01-09,1", "a,,2"]],
    ["dates that can be read two ways", ["mrn,date,x", "a,01/02/2024,1", "a,02/01/2024,2"]],
    [
      "one visit's date and two of another kind",
      ["mrn,visit_date,scan_date,x", "a,2024-01-09,2023-01-01,1", "a,2024-01-09,2023-02-01,2"],
    ],
  ])("with %s, neither row is left out, and both are marked", (_, lines) => {
    expect(listed(read(...lines)).rows.map(({ isRepeated }) => isRepeated)).toEqual([true, true]);
  });

  test("two sites' patients are not one", () => {
    const { rows } = listed(read("id,site,date,x", "7,N,2024-01-09,1", "7,S,2024-02-09,2"));
    expect(rows.map(({ isRepeated }) => isRepeated)).toEqual([false, false]);
  });

  test("a row has the patient's name and bed, and no other column", () => {
    const rows = read("MRN,Patient name,Bed,Doctor name,x", "a,Li Chen,4,Dr Ng,2", "b,,Bed 12,Dr Ng,1");
    expect(listed(rows).rows.map(({ particulars }) => particulars)).toEqual([["Li Chen", "Bed 4"], ["Bed 12"]]);
  });
});
