import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { afterAll, describe, expect, test } from "vitest";
import {
  blocksIn,
  bytes,
  carried,
  caseFile,
  exampleFile,
  examplePath,
  gap,
  modelFile,
  modelPath,
  root,
} from "../cases.js";
import { csv, mean, random, times } from "../invented.js";
import { openExample } from "./example.js";

const folder = mkdtempSync(join(tmpdir(), "bedside-"));
afterAll(() => rmSync(folder, { recursive: true }));
function written(name, contents) {
  writeFileSync(join(folder, name), contents);
  return name;
}
const pack = (...args) =>
  spawnSync(process.execPath, [join(root, "pkg/bedside.js"), "pack", ...args], { cwd: folder, encoding: "utf8" });
const page = () => readFileSync(join(folder, "out.html"), "utf8");
const { model, cohort } = await openExample("support2");
const real = cohort.toObjects();

describe("a synthetic group", () => {
  const records = model.readRecords(bytes(model.synthesise(cohort)));
  const invented = records.toObjects();
  const numbers = model.features.filter(({ kind }) => kind === "number").map(({ name }) => name);
  const present = (rows, name) =>
    rows
      .map((row) => row[name])
      .filter((value) => value !== null)
      .sort((a, b) => a - b);

  test("has the cohort's mean risk, and copies no row", () => {
    expect(Math.abs(mean(model.predict(records).values) - mean(model.predict(cohort).values))).toBeLessThan(0.005);
    const sameness = (a, b) => model.features.filter(({ name }) => a[name] === b[name]).length;
    expect(Math.max(...invented.map((row) => Math.max(...real.map((other) => sameness(row, other)))))).toBeLessThan(16);
  });

  test("follows its distributions and missingness, short of its extremes", () => {
    const { shifts } = model.compareCohorts(cohort, records);
    expect(shifts.filter(({ size }) => size > 0.08)).toEqual([]);
    for (const name of numbers) {
      const [theirs, ours] = [present(real, name), present(invented, name)];
      expect([ours[0] >= theirs[9], ours.at(-1) <= theirs.at(-10)], name).toEqual([true, true]);
    }
  });

  test.each([
    ["crea", "bun"],
    ["hrt", "temp"],
    ["age", "hrt"],
  ])("keeps the rank correlation of %s and %s", (...pair) => {
    const correlation = (rows) => {
      const both = rows.filter((row) => pair.every((name) => row[name] !== null));
      const [a, b] = pair.map((name) =>
        both.map((row) => mean(both.map((other) => Math.sign(row[name] - other[name])))),
      );
      return (
        mean(a.map((rank, i) => rank * b[i])) /
        Math.sqrt(mean(a.map((rank) => rank ** 2)) * mean(b.map((rank) => rank ** 2)))
      );
    };
    expect(Math.abs(correlation(real))).toBeGreaterThan(0.12);
    expect(Math.abs(correlation(invented) - correlation(real))).toBeLessThan(0.12);
  });

  test("leaves out a category that under ten patients have, and needs a cohort of some size", () => {
    const few = real
      .filter(({ dzgroup }) => dzgroup !== "Coma")
      .concat(real.filter(({ dzgroup }) => dzgroup === "Coma").slice(0, 9));
    expect(model.synthesise(model.readRecords(csv(few)))).not.toContain("Coma");
    expect(() => model.synthesise(cohort.select(times(20, (row) => row)))).toThrow(/at least 50/);
  });
});

test("a packed page holds no marked row, no identifier, no example and nothing else of the author's file", () => {
  const marked = real.map((row, i) => ({
    mrn: `SECRET${i}`,
    ...row,
    ...(i < 5 && { crea: 7.654321, age: 117 }),
    died: i % 2,
  }));
  const document = JSON.parse(exampleFile("model.json"));
  document.learner.attributes.note = "SECRET training rows";
  const card = { ...JSON.parse(exampleFile("card.json")), title: "</script><img src=x>" };
  const { status, stdout } = pack(
    written("model.json", JSON.stringify(document)),
    "--card",
    written("card.json", JSON.stringify(card)),
    "--cohort",
    written("cohort.csv", csv(marked)),
    "-o",
    "out.html",
  );
  expect([status, stdout]).toEqual([
    0,
    expect.stringMatching(/AUROC 0\.\d.*\n.*not a formal privacy guarantee.*\n.*passed a self-test/),
  ]);

  const files = carried(page());
  expect(Object.keys(files)).toEqual(["pack"]);
  expect(blocksIn(page())).toEqual(["script", "base", "tables"]);
  const text = files.pack.toString("latin1");
  expect(text).toContain("sex,dzgroup,ca,age");
  for (const secret of [
    "SECRET",
    "mrn",
    "7.654321",
    Buffer.from(Float64Array.of(7.654321).buffer).toString("latin1"),
  ]) {
    expect(text).not.toContain(secret);
  }
  const group = model.readRecords(bytes(text.match(/sex,dzgroup[\s\S]*,yes\n/)[0])).toObjects();
  expect([group.length, group.filter(({ age }) => age === 117)]).toEqual([1000, []]);
  const rows = new Set(marked.map((row) => String(model.features.map(({ name }) => row[name]))));
  expect(group.filter((row) => rows.has(String(Object.values(row))))).toEqual([]);
  for (const [, patients, events] of text.matchAll(/"patients":(\d+),"events":(\d+)/g))
    expect(Math.min(events, patients - events)).toBeGreaterThanOrEqual(10);
  expect(text).toContain('"trackRecord"');
  expect([page().includes("<img src=x>"), page().length < 4e6]).toEqual([false, true]);
});

test.each(["sklearn-svc", "pipeline-calibrated-svc"])(
  "%s, which is made of patients' rows, is packed only when that is allowed",
  (name) => {
    const args = [modelPath(name), "--card", written("bare.json", '{"format":1}'), "-o", "out.html"];
    expect(pack(...args)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/support vectors.*--allow-patient-rows/),
    });
    expect(pack(...args, "--allow-patient-rows")).toMatchObject({
      status: 0,
      stdout: expect.stringContaining("real patients' rows"),
    });
  },
);

test("pack does not write over its input", () => {
  const card = written("own.json", exampleFile("card.json"));
  expect(pack(examplePath("model.json"), "--card", card, "-o", `./${card}`).stderr).toMatch(/one of the inputs/);
});

test("a synthetic group of hashed labels reads back", async () => {
  const name = "catboost-one-hot";
  const hashed = await loadModel(modelFile(name));
  const rows = hashed.readRecords(caseFile(name, "background.csv")).select(times(400, (row) => row % 40));
  expect(hashed.readRecords(bytes(hashed.synthesise(rows))).soundRows).toHaveLength(1000);
});

test("a patient whose row is repeated is still one patient", () => {
  const odd = { ...real[0], age: 117, crea: 13.7731 };
  for (const named of [(row) => row, (row, i) => ({ mrn: Math.min(i, 400), ...row })]) {
    const rows = model.readRecords(csv([...real.slice(1, 401), ...times(12, () => odd)].map(named)));
    const invented = model.readRecords(bytes(model.synthesise(rows))).toObjects();
    expect(invented.filter(({ age, crea }) => age === odd.age || crea === odd.crea)).toEqual([]);
  }
});

test("the mean of every class is kept", async () => {
  const name = "xgboost-multiclass";
  const several = await loadModel(modelFile(name));
  const next = random(1);
  const seen = several.readRecords(caseFile(name, "background.csv")).toObjects();
  const rows = several.readRecords(
    csv(
      times(600, () =>
        Object.fromEntries(several.features.map(({ name }) => [name, seen[Math.floor(seen.length * next())][name]])),
      ),
    ),
  );
  const sound = rows.select(rows.soundRows);
  const means = (records) =>
    several.outputs.map((_, k) =>
      mean(several.predict(records).values.filter((_, i) => i % several.outputs.length === k)),
    );
  expect(
    gap(means(several.readRecords(bytes(several.synthesise(sound)), { unchecked: true })), means(sound)),
  ).toBeLessThan(0.005);
});

test("a model whose categories are identifiers is packed only when that is allowed", () => {
  const keyed = written("keyed.txt", String(modelFile("lightgbm-categorical")).replace("dzgroup", "mrn"));
  const args = [keyed, "--card", written("bare.json", '{"format":1}'), "-o", "out.html"];
  expect(pack(...args)).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/identifiers.*"mrn".*--allow-patient-rows/),
  });
  expect(pack(...args, "--allow-patient-rows").status).toBe(0);
});
