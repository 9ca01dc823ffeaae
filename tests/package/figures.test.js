// Charts as figures for paper.

import { chartToSvg, loadModel } from "bedside";
import { beforeAll, expect, test } from "vitest";
import { bytes, fixture } from "../cases.js";
import { leastDifference } from "./colours.js";

const LONG = "Age at the time of first admission to the intensive care unit, as the admitting physician recorded it";
const UNBROKEN = `serum_creatinine_${"W".repeat(70)}`;
const HOSTILE = '<script>alert("x")</script> & \u0001';
const card = {
  format: 1,
  outcome: { label: "Death" },
  features: { age: { label: LONG }, crea: { label: UNBROKEN }, sbp: { label: HOSTILE } },
};

const chartsOf = ({ blocks }) => blocks.filter(({ kind }) => kind === "chart").map(({ body }) => body[1]);
const textOf = (svg) => [...svg.matchAll(/<text[^>]*>([^<]*)/g)].map(([, text]) => text).join(" ");
const squeezed = (text) => text.replace(/\s/g, "");
const POINTS_PER_MILLIMETRE = 72 / 25.4;

let model;
let rows;
let roc;
let charts;
beforeAll(async () => {
  model = await loadModel(fixture("nomogram/lrm.rds"), { card });
  rows = model.readRecords(fixture("nomogram/cohort.csv")).select([...Array(120).keys()]);
  const cohort = ["evaluate", "reliance", "effects", "pairs", "surrogate", "nomogram"];
  const patient = [["reasons"], ["reasons", { view: "force" }], ["whatIf"], ["shapes"]];
  charts = [
    ...cohort.map((name) => model.show(name, rows, { outcomes: "died" })),
    ...patient.map(([name, own]) => model.show(name, rows.select([0]), { background: rows, ...own })[0]),
  ].flatMap(chartsOf);
  [roc] = charts;
}, 120_000);

test.each([
  ["one-column", 89, 8],
  ["two-columns", 183, 8],
  [120, 120, 10],
])("a figure %s wide has that size, and text of the size that was asked for", async (width, millimetres, fontSize) => {
  const svg = await chartToSvg(roc, { width, fontSize });
  const [, wide, high, across, down] = svg
    .match(/width="(.+?)mm" height="(.+?)mm" viewBox="0 0 (\d+) (\d+)"/)
    .map(Number);
  expect(wide).toBe(millimetres);
  expect(high / wide).toBeCloseTo(down / across, 3);
  const smallest = Math.min(...[...svg.matchAll(/font-size="(.+?)"/g)].map(([, size]) => Number(size)));
  const points = ((smallest * wide) / across) * POINTS_PER_MILLIMETRE;
  expect(points).toBeGreaterThanOrEqual(fontSize);
  expect(points).toBeLessThan(fontSize + 0.05);
});

test("a ROC curve's axes are equally long, and its points lie between pixels", async () => {
  const svg = await chartToSvg(roc, { width: "one-column" });
  const lines = [...svg.matchAll(/<polyline points="(.+?)"/g)].map(([, points]) => points.split(/[ ,]/).map(Number));
  const curve = lines.reduce((a, b) => (b.length > a.length ? b : a));
  const [left, bottom] = curve;
  const [right, top] = curve.slice(-2);
  expect(right - left).toBeCloseTo(bottom - top, 1);
  expect(new Set(curve.map((place) => (place % 1).toFixed(2))).size).toBeGreaterThan(10);
  expect(svg).toMatch(/rotate\(-90 [^>]*>Sensitivity/);
});

test("no label is cut, even in one column", async () => {
  let withLabels = 0;
  for (const chart of charts) {
    const text = squeezed(textOf(await chartToSvg(chart, { width: "one-column", title: false, caption: false })));
    expect(text, chart.title).not.toContain("…");
    for (const label of [LONG, UNBROKEN].map(squeezed).filter((label) => text.includes(label.slice(0, 14)))) {
      expect(text, chart.title).toContain(label);
      withLabels++;
    }
  }
  expect(withLabels).toBeGreaterThan(12);
});

test("markup in a label or a title stays text", async () => {
  for (const chart of charts) {
    const svg = await chartToSvg(chart, { title: HOSTILE });
    expect(svg).toContain("&lt;script&gt;");
    expect([svg.includes("<script"), svg.includes("\u0001")]).toEqual([false, false]);
  }
});

test("the title and the caption can be changed or left off", async () => {
  const drawn = async (options) => squeezed(textOf(await chartToSvg(roc, options)));
  expect(await drawn({})).toMatch(/^ROCcurve.*MadewithBedside/);
  expect(await drawn({ title: "Figure 2" })).toMatch(/^Figure2/);
  expect(await drawn({ title: false, caption: false })).not.toMatch(/ROCcurve:|MadewithBedside/);
});

test("every caption starts with a method, and names the class and the model", () => {
  for (const { caption, title } of charts) {
    expect(caption, title).toMatch(/^.{30,} The model gives .* \(its class "1"\)/);
    expect(caption, title).toContain(model.source.digest.slice(0, 8));
  }
});

test("a program's files are named in captions and in the report", () => {
  const files = [{ role: "cohort", name: "<ward>.csv", bytes: bytes("") }];
  const [{ caption }] = chartsOf(model.show("evaluate", rows, { outcomes: "died", files }));
  // XXH3-128 of no bytes, from xxHash's own test vectors.
  expect(caption).toContain("Cohort: <ward>.csv (99aa06d3).");
  expect(caption).toContain('the column "died"');
  const [{ html }] = model.report("patient", rows.select([0]), { files, html: true });
  expect(html).toContain("&lt;ward&gt;.csv (99aa06d3014798d86001c324468d497f)");
  expect(html).not.toContain("<script");
});

test.each([
  [{ width: 10 }, /from 50 to 500 mm/],
  [{ width: "half" }, /one-column/],
  [{ width: Number.NaN }, /finite/],
  [{ width: 50, fontSize: 12 }, /too narrow/],
  [{ fontSize: 0 }, /from 5 to 24 points/],
  [{ dpi: 300 }, /Unknown option/],
])("%o is refused", (options, reason) => expect(chartToSvg(roc, options)).rejects.toThrow(reason));

test("six models differ in their dashes, and in their colours for every dichromat", async () => {
  const otherModels = [];
  for (const term of ["age / 20", "crea", "sbp / 50", "age / 20 + crea", "crea + sbp / 50"]) {
    const other = await loadModel(bytes(`risk = plogis(-3 + ${term})`));
    otherModels.push({
      model: other,
      rows: other.readRecords(fixture("nomogram/cohort.csv")).select([...Array(120).keys()]),
    });
  }
  const [overlay] = chartsOf(model.show("comparePerformance", rows, { outcomes: "died", otherModels }));
  const strokes = (await chartToSvg(overlay)).matchAll(/stroke="(#\w+)" stroke-width="2"(.*?)\/>/g);
  const dashes = new Map([...strokes].map(([, colour, pattern]) => [colour, pattern]));
  expect(new Set(dashes.values()).size).toBe(6);
  expect(leastDifference([...dashes.keys()])).toBeGreaterThan(15);
}, 60_000);

test("an ROC curve of hundreds of patients encloses its AUROC exactly", async () => {
  const own = await loadModel(bytes("risk = plogis(x / 100 - 3)"));
  const table = Array.from({ length: 600 }, (_, x) => `${x},${Number((x * 37) % 600 < x)}`);
  const { roc, figures } = own.evaluate(own.readRecords(bytes(["x,y", ...table].join("\n"))), { outcomes: "y" });
  const area = roc.slice(1).reduce((sum, [x, y], step) => sum + ((x - roc[step][0]) * (y + roc[step][1])) / 2, 0);
  expect(area).toBeCloseTo(figures.auroc.value, 12);
});

test("the axes of a predicted amount have its unit", async () => {
  const card = { format: 1, outcome: { label: "Cost", unit: "USD" } };
  const own = await loadModel(bytes("cost = 100 * x"), { card });
  const table = Array.from({ length: 60 }, (_, x) => `${x},${100 * x + (x % 7) * 50}`);
  const cohort = own.readRecords(bytes(["x,y", ...table].join("\n")));
  const [calibration] = chartsOf(own.show("evaluate", cohort, { outcomes: "y" }));
  expect(await chartToSvg(calibration)).toMatch(/Observed, USD/);
  expect(await chartToSvg(chartsOf(own.show("reliance", cohort))[0], { width: 300 })).toContain("in USD");
});

test("a patient's bars are called Shapley values, and a column of 0 and 1 has no shape between them", async () => {
  const own = await loadModel(bytes("risk = plogis(x / 20 + smokes - 2)"));
  const table = Array.from({ length: 60 }, (_, x) => `${x},${x % 2}`);
  const background = own.readRecords(bytes(["x,smokes", ...table].join("\n")));
  const patient = background.select([7]);
  expect(chartsOf(own.show("reasons", patient, { background })[0])[0].caption).toContain("They are Shapley values.");
  expect(own.run("shapes", patient, { background, features: ["smokes"] })[0].shapes[0].values).toEqual([0, 1]);
});
