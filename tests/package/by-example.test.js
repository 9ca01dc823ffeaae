// Shapelets, SAX words and similar cases, on a network that reads a peak in its first channel and ignores the larger
// dip in its second (tests/reference/networks/concepts.py).

import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { afterAll, describe, expect, test } from "vitest";
import { bytes, exampleFile, fixture, root } from "../cases.js";

const FOLDER = "networks/concepts";
const own = (name) => fixture(`${FOLDER}/${name}`);
const card = { format: 1, input: { kind: "signal" }, outputs: { link: "sigmoid" }, thresholds: [{ value: 0.5 }] };
const model = await loadModel(own("planted.onnx"), { card });
const cohort = model.readRecords([
  { name: "cases.npy", bytes: own("cases.npy") },
  { name: "table.csv", bytes: own("cases.csv") },
]);
const LABELS = String(own("cases.csv"))
  .trim()
  .split("\n")
  .slice(1)
  .map((line) => line.split(",").map(Number));
const rowWith = (peak, dip) => LABELS.findIndex((row) => row[0] === peak && row[1] === dip);
const run = (name, row, options) => model.run(name, cohort.select([row]), { background: cohort, ...options })[0];
const show = (name, row, options) => model.show(name, cohort.select([row]), { background: cohort, ...options })[0];
const kinds = ({ blocks }) => blocks.map(({ kind }) => kind);

/** The two channels of a case. The file holds floats of 16 bits, after a header. */
function traces(row) {
  const file = Buffer.from(own("cases.npy"));
  const half = (bits) => {
    const [power, digits] = [(bits >> 10) & 31, (bits & 1023) / 1024];
    return (bits >> 15 ? -1 : 1) * (power ? (1 + digits) * 2 ** (power - 15) : digits * 2 ** -14);
  };
  const start = 10 + file.readUInt16LE(8) + 400 * row;
  const sample = (channel, at) => half(file.readUInt16LE(start + 200 * channel + 2 * at));
  return [0, 1].map((channel) => Array.from({ length: 100 }, (_, at) => sample(channel, at)));
}

describe.each(["shapelets", "saxWords"])("%s", (name) => {
  const [high, low] = [rowWith(1, 0), rowWith(0, 1)];

  test("find the planted peak, and not the decoy", () => {
    const [found, other] = [run(name, high), run(name, low)];
    expect([found.above, found.rule.above, other.above, other.rule.above]).toEqual([true, true, false, false]);
    for (const { channel } of [...found.rule.patterns, ...other.rule.patterns]) expect(channel).toBe(0);
    expect(found.rule).toMatchObject({ describesModel: true, fidelity: { samples: 59 } });
    const peaks = LABELS.filter(([peak]) => peak).length - 1;
    expect(found.rule.fidelity.commonest).toBeCloseTo(Math.max(peaks, 59 - peaks) / 59, 12);
  });

  test("follow the model, whatever the outcomes", () => {
    expect(run(name, high, { outcomes: "dip" })).toEqual(run(name, high));
  });

  test("say when the cases are too few", () => {
    const found = run(name, high, { background: cohort.select([...Array(12).keys()]) });
    expect(found.rule).toBeNull();
    expect(found.withheld).toMatch(/at least 20/);
  });

  test("say when they do not describe the model", async () => {
    // Its weights are random, so every sample counts a little.
    const bent = await loadModel(own("bent.onnx"), { card: { ...card, thresholds: [] } });
    const cases = bent.readRecords(own("cases.npy"));
    const threshold = [...bent.predict(cases).values]
      .filter((_, at) => at % bent.outputs.length === 0)
      .sort((a, b) => a - b)[30];
    const [answer] = bent.show(name, cases.select([0]), { background: cases, output: 0, threshold });
    expect(answer.result.rule.describesModel).toBe(false);
    expect(kinds(answer)).toEqual(["verdict"]);
  });
});

test("a shapelet is a stretch of another case, and matches where the peak is", () => {
  const row = rowWith(1, 0);
  const [{ shape, source, places, raises, value }] = run("shapelets", row).rule.patterns;
  const [[trace], [[from, to]]] = [traces(row), places];
  expect(source).not.toBe(row);
  expect(traces(source)[0].join()).toContain([...shape].map(Math.fround).join());
  expect(raises).toBe(true);
  expect(Math.max(...trace.slice(from, to))).toBeGreaterThan(0.7);
  expect(value).toBeCloseTo(
    Math.hypot(...shape.map((level, at) => level - trace[from + at])) / Math.sqrt(to - from),
    5,
  );
});

describe("similar cases", () => {
  // What the planted network's last layer is given.
  const represent = (row) =>
    traces(row).flatMap((trace) =>
      [10, -10].map((gain) => trace.reduce((sum, value) => sum + Math.max(0, gain * value - 1.5), 0) / 100),
    );

  test("are the nearest in the representation, with their predictions and outcomes, and never the case itself", () => {
    const distance = (row) => Math.hypot(...represent(row).map((value, at) => value - represent(7)[at]));
    const nearest = [...LABELS.keys()].filter((row) => row !== 7).sort((a, b) => distance(a) - distance(b));
    const found = run("similarCases", 7, { count: 6, outcomes: "companion" });
    const predictions = model.predict(cohort).values;
    expect(found).toMatchObject({ searched: 59, others: 59, isWhole: true });
    expect(found.cases.map(({ row }) => row)).toEqual(nearest.slice(0, 6));
    expect(found.usualDistance).toBeCloseTo(distance(nearest[29]), 5);
    for (const near of found.cases) {
      expect(near.distance).toBeCloseTo(distance(near.row), 5);
      expect(near.prediction).toBeCloseTo(predictions[near.row], 9);
      expect([near.outcome, LABELS[near.row][0]]).toEqual([LABELS[near.row][2], LABELS[7][0]]);
    }
  });

  test("say when there is no other, and refuse a bad count", () => {
    expect(run("similarCases", 7, { background: cohort.select([7, 7]) }).withheld).toMatch(/No other/);
    expect(() => run("similarCases", 7, { count: 0 })).toThrow(/from 1 to 12/);
  });

  test("serve histories, and leave out the patient's own after a what-if", async () => {
    const file = (name) => exampleFile(name, "visits");
    const visits = await loadModel(file("model.onnx"), { card: bytes(String(file("card.json"))) });
    const background = visits.readRecords(file("cohort.csv"));
    const patient = background.select([3]);
    const [plain] = visits.run("similarCases", patient, { background });
    expect(plain.cases).toHaveLength(4);
    for (const { row, outcome } of plain.cases) expect([row !== 3, [0, 1].includes(outcome)]).toEqual([true, true]);
    const changes = { history: [{ add: { visit: 0, code: 5 } }] };
    expect(visits.run("similarCases", patient, { background, changes })[0].others).toBe(plain.others);
  });
});

test("a patient's record gets the words, and nothing of another patient", () => {
  const row = rowWith(1, 0);
  for (const name of ["shapelets", "similarCases"]) {
    expect(kinds(show(name, row))).toContain("chart");
    const answer = show(name, row, { audience: "record" });
    expect(kinds(answer)).not.toContain("chart");
    expect(JSON.stringify(answer)).not.toMatch(/Case \d/);
  }
  expect(kinds(show("saxWords", row, { audience: "record" }))).toContain("chart");
});

describe("the command's report", () => {
  const scratch = mkdtempSync(join(tmpdir(), "bedside-"));
  afterAll(() => rmSync(scratch, { recursive: true }));
  const explain = (...flags) => {
    const files = ["model.onnx", "patient.hea", "--card", "card.json", "--cohort", "cohort"];
    const line = [join(root, "pkg/bedside.js"), "explain", ...files, ...flags];
    return spawnSync(process.execPath, line, { cwd: join(root, "examples/ecg"), encoding: "utf8" });
  };
  const report = (name, ...flags) => {
    expect(explain("-o", join(scratch, name), ...flags).stderr).toBe("");
    return readFileSync(join(scratch, name), "utf8");
  };

  test("shows other patients only when asked", () => {
    const plain = report("plain.html");
    expect(plain).toMatch(/Always guessing the commoner side/);
    expect(plain).not.toMatch(/Case \d+: predicted|The shape, from/);
    expect(report("full.html", "--show-patients")).toMatch(/Case \d+: predicted.*The shape, from/s);
    expect(explain("--show-patients").stderr).toMatch(/needs --cohort and -o/);
  }, 240_000);
});

test("days of vital signs are read by their hours, and told in hours", async () => {
  const input = { kind: "signal", channels: ["A", "B"], unit: "mV", hz: 1 / 3600 };
  const hourly = await loadModel(own("planted.onnx"), { card: { ...card, input } });
  const [first, second] = traces(rowWith(1, 0));
  const rows = first.map((value, hour) => [hour, value, second[hour]].join());
  const patient = hourly.readRecords({ name: "vitals.csv", bytes: bytes(["hour,A (mV),B (mV)", ...rows].join("\n")) });
  const from = 24 * Math.floor(first.indexOf(Math.max(...first)) / 24);
  const [{ regions }] = hourly.run("regions", patient);
  expect(regions[0].name).toBe(`channel A, ${from} to ${Math.min(from + 24, 100)} h`);
});

test("a fidelity of 100% is inside its interval", () => {
  const { value, interval } = run("shapelets", rowWith(1, 0)).rule.fidelity;
  expect([value, interval[1]]).toEqual([1, 1]);
});
