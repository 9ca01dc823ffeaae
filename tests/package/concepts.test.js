// Concepts, on networks with a planted one (tests/reference/networks/concepts.py and views.py).

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { afterAll, describe, expect, test } from "vitest";
import { bytes, exampleFile, fixture, root } from "../cases.js";

const FOLDER = "networks/concepts";
const own = (name) => fixture(`${FOLDER}/${name}`);
const expected = JSON.parse(own("expected.json"));
const card = { format: 1, input: { kind: "signal" }, outputs: { link: "sigmoid" } };
const NAMES = ["peak", "dip", "companion"];
const rowsOf = (name) =>
  String(own(`${name}.csv`))
    .trim()
    .split("\n")
    .map((line) => line.split(","));
const [, ...LABELS] = rowsOf("cases");
const named = ({ concepts }, name) => concepts.find((concept) => concept.name === name);
const charts = (blocks) => blocks.filter(({ kind }) => kind === "chart").map(({ body }) => body[1]);

const model = await loadModel(own("planted.onnx"), { card });
const read = (name, rows = rowsOf(name), reader = model) =>
  reader.readRecords([
    { name: "cases.npy", bytes: own(`${name}.npy`) },
    { name: "table.csv", bytes: bytes(rows.map((row) => row.join()).join("\n")) },
  ]);
const withColumn = (name, cell) =>
  read("cases", [[name, "weight"], ...LABELS.map((row, at) => [cell(row, at), 60 + at])]);

describe("TCAV", () => {
  const cases = read("cases");
  const found = model.tcav(cases);
  const [peak] = found.concepts;

  test("finds the planted concept, and neither decoy", () => {
    expect(found.concepts.filter(({ p }) => p <= 0.05).map(({ name }) => name)).toEqual(["peak"]);
    expect(peak.p).toBeCloseTo(3 / 2000, 12);
    expect(peak.shown.map((row) => LABELS[row][0])).toEqual(["1", "1", "1", "1"]);
    expect(found).toMatchObject({ isLinear: true, isWhole: true, omitted: [] });
    expect(found.conceptShap.completeness.value).toBeCloseTo(expected.planted.given.whole, 5);
    for (const { name, share } of found.conceptShap.shares)
      expect(share.value).toBeCloseTo(expected.planted.given.shares[NAMES.indexOf(name)], 5);
  });

  test("a decoy that goes with the cause accounts for no more than that lets it", () => {
    const rows = LABELS.flatMap(([peak, , companion], row) =>
      companion === "1" || (peak === "1" && row % 2) ? [row] : [],
    );
    const { completeness } = model.tcav(cases, { sets: { decoy: rows } }).conceptShap;
    const [has, peaks] = [LABELS.map((_, row) => Number(rows.includes(row))), LABELS.map(([peak]) => Number(peak))];
    const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
    const spread = (a, b) => mean(a.map((value, row) => value * b[row])) - mean(a) * mean(b);
    expect(completeness.value).toBeLessThan(spread(has, peaks) ** 2 / spread(has, has) / spread(peaks, peaks) + 0.02);
  });

  test("a case with an empty cell has the concept if it lies on the examples' side", () => {
    const { conceptShap } = model.tcav(withColumn("peak", ([peak], row) => (row % 3 ? peak : "")));
    expect(conceptShap.completeness.value).toBeCloseTo(
      model.tcav(cases, { concepts: ["peak"] }).conceptShap.completeness.value,
      6,
    );
  });

  test("is Captum's at a layer that is named", async () => {
    const bent = await loadModel(own("bent.onnx"), { card });
    const cases = read("cases", undefined, bent);
    const found = bent.tcav(cases, { layer: "1", output: 1 });
    expect(found.isLinear).toBe(false);
    for (const [place, { share, ...rest }] of expected.bent.concepts.entries()) {
      for (const [key, value] of Object.entries({ score: share, ...rest }))
        expect(named(found, NAMES[place])[key]).toBeCloseTo(value, 5);
    }
    expect(() => bent.tcav(cases, { layer: "neck" })).toThrow(/no layer called .neck/);
  });

  test.each([
    ["yes and no", "peak", ([has]) => (has === "1" ? " Yes" : "no")],
    ["only the examples marked", "peak", ([has]) => (has === "1" ? "x" : "")],
    ["pandas' floats", "peak", ([has]) => `${has}.0`],
    ["the names of sets", "Concept", ([has]) => (has === "1" ? "peak" : "")],
  ])("takes a column of %s", (_, name, cell) => {
    const { concepts } = model.tcav(withColumn(name, cell));
    expect(concepts).toHaveLength(1);
    expect(concepts[0]).toMatchObject({ name: "peak", effect: peak.effect, examples: peak.examples });
  });

  test("takes sets of rows, and leaves out cases that are not known", () => {
    const rows = LABELS.flatMap(([has], row) => (has === "1" ? [row] : []));
    const alone = model.readRecords(own("cases.npy"));
    expect(model.tcav(alone, { sets: { mine: rows } }).concepts[0].effect).toBe(peak.effect);
    expect(() => model.tcav(alone, { sets: { mine: [60] } })).toThrow(/no row 60/);
    const [partial] = model.tcav(withColumn("peak", ([has], row) => (row < 20 ? "" : has))).concepts;
    expect(partial.examples + partial.others).toBe(40);
  });

  test("takes a column of other words only when it is asked for, and no outcome", () => {
    const sites = withColumn("site", ([has]) => (has === "1" ? "North" : "South"));
    expect(model.tcav(sites).concepts).toEqual([]);
    const found = model.tcav(sites, { concepts: ["site"] });
    expect(named(found, "site: North").effect).toBeCloseTo(peak.effect, 9);
    expect(found.concepts).toHaveLength(1);
    expect(named(model.tcav(cases, { outcomes: "peak" }), "peak")).toBeUndefined();
    expect(() => model.tcav(sites, { concepts: ["weight"] })).toThrow(/weight. gives no concept/);
    expect(() => model.tcav(sites, { concepts: ["drain"] })).toThrow(/no column .drain.*site/);
    expect(model.tcav(withColumn("rare", (_, row) => Number(row < 4))).omitted).toEqual(["rare"]);
  });

  test("shows examples to the holder alone", () => {
    const shown = (audience) => charts(model.show("tcav", cases, { audience }).blocks);
    expect(shown("holder").filter(({ table }) => table.patients.length === 8)).toHaveLength(3);
    expect(shown("public").map(({ table }) => table.patients)).toEqual([[], []]);
    const few = model.show(
      "tcav",
      withColumn("few", (_, row) => Number(row < 9)),
      { audience: "public" },
    );
    expect(charts(few.blocks)).toEqual([]);
  });

  test("finds the code that a history's model was taught, and not its decoy", async () => {
    const model = await loadModel(exampleFile("model.onnx", "visits"), { card: exampleFile("card.json", "visits") });
    const [header, ...lines] = String(exampleFile("cohort.csv", "visits")).trim().split("\n");
    const having = (code) => new Set(lines.filter((line) => line.includes(`,${code}`)).map((line) => line.slice(0, 4)));
    const sets = [having("I21"), having("K21.9")];
    const marked = lines.map((line) => [line, ...sets.map((set) => Number(set.has(line.slice(0, 4))))].join());
    const cases = model.readRecords(bytes([`${header},infarct,reflux`, ...marked].join("\n")));
    const { result, blocks } = model.show("tcav", cases, { concepts: ["infarct", "reflux"] });
    expect(result.concepts.filter(({ p }) => p <= 0.05).map(({ name }) => name)).toEqual(["infarct"]);
    expect(charts(blocks)[1].table.rows[0][1]).toMatch(/infarction/);
  });
});

describe("CaCE", () => {
  test("is the paired t interval, and nothing for the decoy", () => {
    const [peak, dip] = model.cace(read("pairs")).concepts;
    expect(peak).toMatchObject({ name: "peak", pairs: 12, mixed: 0 });
    for (const [key, value] of Object.entries(expected.cace)) expect(peak.effect[key]).toBeCloseTo(value, 5);
    expect(dip).toMatchObject({ name: "dip", effect: { value: 0, low: 0, high: 0 } });
    for (const [first, second] of peak.shown) expect([first % 3, first - second]).toEqual([1, 1]);
  });

  test("leaves out pairs that differ in two concepts, whichever is asked about", () => {
    const rows = rowsOf("pairs").map(([pair, ...rest], line) => [line % 3 === 1 && line < 13 ? "" : pair, ...rest]);
    expect(model.cace(read("pairs", rows), { concepts: ["dip"] }).concepts).toMatchObject([{ pairs: 8, mixed: 4 }]);
    expect(charts(model.show("cace", read("pairs", rows), { audience: "public" }).blocks)).toEqual([]);
    expect(() => model.cace(read("cases"))).toThrow(/no column .pair/);
  });
});

describe("ACE", () => {
  test("finds the bright patch that the model reads, and not one elsewhere", async () => {
    const [height, width, count] = [12, 18, 24];
    const pixel = (_, at) => {
      const [film, y, x] = [Math.floor(at / height / width), Math.floor(at / width) % height, at % width];
      const isCause = film % 2 === 0 && y < 3 && x >= 14 && x < 17;
      const isDecoy = film % 3 === 0 && y >= 8 && x < 5;
      return isCause || isDecoy ? 0.9 + film / 400 : 0.4 + 0.02 * Math.sin(at);
    };
    const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${count}, 1, ${height}, ${width}), }`;
    const films = Buffer.concat([
      Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1"),
      Buffer.from(Float32Array.from({ length: count * height * width }, pixel).buffer),
    ]);
    const model = await loadModel(fixture("networks/views/bright-corner.onnx"), {
      card: { ...card, input: { kind: "image" } },
    });
    const { concepts, conceptShap } = model.ace(model.readRecords(films), { count: 2 });
    expect(concepts[0].effect.low).toBeGreaterThan(0.1);
    expect(concepts[0].examples).toHaveLength(count / 2);
    for (const { row, from, to } of concepts[0].examples)
      expect([row % 2, from[0] < 3, to[1] > 14]).toEqual([0, true, true]);
    expect(conceptShap.shares[0].share.value).toBeGreaterThan(0.9);
  });

  test("is only for those who may see its examples", () => {
    const cases = read("cases");
    expect(() => model.show("ace", cases, { audience: "public" })).toThrow(/who may see them/);
    expect(() => model.ace(cases.select([0, 1, 2]))).toThrow(/12 or more/);
    expect(() => model.ace(cases, { count: 11 })).toThrow(/from 2 to 10/);
  });
});

describe("the audit", () => {
  const scratch = mkdtempSync(join(tmpdir(), "bedside-"));
  afterAll(() => rmSync(scratch, { recursive: true }));
  writeFileSync(join(scratch, "card.json"), JSON.stringify(card));
  const audit = (...flags) => {
    const files = ["planted.onnx", "pairs.npy", "--table", "pairs.csv", "--card", join(scratch, "card.json")];
    const line = [join(root, "pkg/bedside.js"), "audit", ...files, "-o", join(scratch, "audit"), ...flags];
    return spawnSync(process.execPath, line, { cwd: join(root, "tests/fixtures", FOLDER), encoding: "utf8" });
  };
  const numbers = () => JSON.parse(readFileSync(join(scratch, "audit/numbers.json")));
  const galleries = () => readdirSync(join(scratch, "audit")).filter((name) => /peak|examples/.test(name));

  test("tests every concept, and draws no case", () => {
    expect(audit().status).toBe(0);
    const { tcav, cace, ace } = numbers().results;
    expect([tcav.concepts[0].name, tcav.concepts[0].shown, ace]).toEqual(["peak", undefined, undefined]);
    expect(cace.concepts[0].effect.value).toBeCloseTo(expected.cace.value, 5);
    expect(galleries()).toEqual([]);
  });

  test("finds concepts and draws their examples when asked", () => {
    expect(audit("--find-concepts", "4").stderr).toMatch(/needs --show-patients/);
    expect(audit("--concept", "drain").stderr).toMatch(/no column .drain/);
    expect(audit("--concept", "peak", "--find-concepts", "4", "--show-patients").status).toBe(0);
    expect(numbers().results.tcav.concepts).toHaveLength(1);
    expect(galleries()).toEqual(["ace-examples-of-each-group.svg", "cace-peak.svg", "tcav-peak.svg"]);
  });
});
