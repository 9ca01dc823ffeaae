// `bedside card`, and `bedside pack` after it.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { afterAll, expect, test } from "vitest";
import { root } from "../cases.js";
import { csv, mean, ramp, random, times, treeModel } from "../invented.js";
import { withLeaves } from "./workspace.js";

const folder = mkdtempSync(join(tmpdir(), "bedside-"));
afterAll(() => rmSync(folder, { recursive: true }));
const { bin } = JSON.parse(readFileSync(`${root}package.json`, "utf8"));
const run = (...args) => spawnSync(process.execPath, [root + bin.bedside, ...args], { cwd: folder, encoding: "utf8" });
const write = (name, contents) => writeFileSync(join(folder, name), contents);
const read = (name) => JSON.parse(readFileSync(join(folder, name), "utf8"));
const card = (output, ...flags) => run("card", "model.txt", "--cohort", "cohort.csv", "-o", output, ...flags);

const next = random(3);
const patient = () => {
  const age = Math.round(40 + 40 * next());
  const died = Number(next() < 1 / (1 + Math.exp(-0.1 * (age - 60))));
  return { age, vx: Math.round(100 * next()), sex: Number(next() < 0.5), died };
};
write("model.txt", withLeaves(treeModel(["age", "vx", "sex"], ramp("age", 40, 80, 0.1)), 50));
const cohort = times(200, patient);
write("cohort.csv", csv(cohort));
write("dictionary.csv", "Variable,Label,Unit\nvx,Marker X \u001b[31m,ng/ml\nsite,Hospital,");

test("the card that it writes, with its questions answered, is packed by the command that it prints", () => {
  const first = card("card.json", "--dictionary", "dictionary.csv");
  expect([first.status, first.stderr]).toEqual([0, ""]);
  expect(read("card.json").features.vx.unit).toBe("ng/mL");
  expect(first.stdout).toMatch(/From line 2 of the dictionary[\s\S]*not an input of this model: "site"/);
  expect(first.stdout).not.toContain("\u001b");

  const [, answer] = first.stdout.match(/--answer '?(feature:sex=[^\s']+)/);
  const stepOne = ["--outcome", "died", "--label", "Death", "--period", "30 days", "--bad"];
  const second = card("card.json", "--dictionary", "dictionary.csv", "--answer", answer, ...stepOne);
  expect([second.status, second.stderr]).toEqual([0, ""]);
  expect(second.stdout).not.toMatch(/--answer '?feature:sex/);
  const { outcome, features } = read("card.json");
  expect(outcome).toMatchObject({ column: "died", label: "Death", horizon: "30 days", adverse: true });
  expect(
    Object.values(features.sex.categories)
      .map(({ label }) => label)
      .sort(),
  ).toEqual(["Female", "Male"]);

  const packed = run(...second.stdout.trim().split("\n").at(-1).trim().split(" ").slice(1));
  expect([packed.status, existsSync(join(folder, "page.html"))]).toEqual([0, true]);
}, 120_000);

test("it writes over no input, and over an edited card only when forced", () => {
  expect(card("./cohort.csv").stderr).toMatch(/is one of the inputs/);
  write("mine.json", JSON.stringify({ format: 1, features: { age: { label: "Years lived", unit: "bananas" } } }));
  expect(card("mine.json")).toMatchObject({ status: 1, stderr: expect.stringMatching(/--force/) });
  expect(card("more.json", "--card", "mine.json").stdout).toMatch(/The unit of "age", "bananas", is not/);
  expect(read("more.json").features).toMatchObject({ age: { label: "Years lived" }, vx: {} });
  expect(card("mine.json", "--force").status).toBe(0);
  expect(read("mine.json").features.age.label).toBe("Age");
}, 120_000);

test.each([
  [["--outcome", "deid"], /no column "deid" \(did you mean "died"\?\)/],
  [["--class", "Dead"], /not one of the model's classes/],
  [["--answer", "feature:sax=1"], /answers no question.*feature:sex/],
  [["--dictionary", "cohort.csv"], /describes no variables/],
])(
  "%j is refused, and nothing is written",
  (flags, message) => {
    expect(card("none.json", ...flags)).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
    expect(existsSync(join(folder, "none.json"))).toBe(false);
  },
  60_000,
);

test("--recalibrate-intercept makes the mean risk the cohort's share of outcomes", async () => {
  const { status, stdout } = card("fitted.json", "--outcome", "died", "--recalibrate-intercept");
  expect(status).toBe(0);
  expect(stdout).toMatch(/and the slope 1\..*After, held out.*Brier score/s);
  const model = await loadModel(readFileSync(join(folder, "model.txt")), { card: read("fitted.json") });
  const risks = model.predict(model.readRecords(csv(cohort))).values;
  expect(mean(risks)).toBeCloseTo(mean(cohort.map(({ died }) => died)), 6);
}, 60_000);
