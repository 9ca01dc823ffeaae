// `bedside audit`.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, describe, expect, test, vi } from "vitest";
import { fixture, root } from "../cases.js";

vi.setConfig({ testTimeout: 240_000 });
const scratch = mkdtempSync(join(tmpdir(), "bedside-audit-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const fixturePath = (name) => join(root, "tests/fixtures", name);
const audit = (...args) =>
  spawnSync(process.execPath, [join(root, "pkg/bedside.js"), "audit", ...args], { cwd: scratch, encoding: "utf8" });
const read = (...path) => readFileSync(join(scratch, ...path), "utf8");
const listed = (folder) => readdirSync(join(scratch, folder)).sort();
const numbersIn = (folder) => JSON.parse(read(folder, "numbers.json"));

function written(name, contents) {
  writeFileSync(join(scratch, name), contents);
  return name;
}

function succeeds(...args) {
  const run = audit(...args);
  expect(run.status, run.stderr).toBe(0);
  return run;
}

const [header, ...lines] = String(fixture("nomogram/cohort.csv")).trim().split("\n").slice(0, 151);
const named = lines.map((line, row) => `MRN${7000 + row},${line},${line.split(",")[5] === "1" ? "Died" : "Home"}`);
const COHORT = written("cohort.csv", [`mrn,${header},fate`, ...named].join("\n"));
const MODEL = written("score.txt", "risk = plogis(-4 + 0.05*age + log(crea))");
const OTHER = written("age-only.txt", "risk = plogis(-4 + 0.05*age)");

test("its numbers are scikit-learn's, and the report names its files, outcome and class", () => {
  succeeds(
    fixturePath("audit/risk.joblib"),
    fixturePath("audit/cohort.csv"),
    "--outcome",
    "died",
    "--show-patients",
    "-o",
    "python",
  );
  const { results, files } = numbersIn("python");
  const { figures } = JSON.parse(fixture("audit/expected.json")).performance;
  for (const name of ["auroc", "averagePrecision", "brier"]) {
    expect(results.evaluate.figures[name].value).toBeCloseTo(figures[name], 9);
  }
  expect(files.map(({ name }) => name)).toEqual(["risk.joblib", "cohort.csv"]);
  const report = read("python", "report.html");
  for (const { name, digest } of files) expect(report).toContain(`<dd>${name} (${digest})</dd>`);
  expect(report).toContain("probability of class 1. Outcomes are from the column &quot;died&quot;.");
  expect(results.reliance.beeswarm.rows.length).toBeGreaterThan(100);
});

describe("by default", () => {
  const args = [MODEL, COHORT, "--outcome", "died", "--compare", OTHER, "--group", "sex", "--width", "one-column"];

  test("every figure is written, and only the figures show single patients", () => {
    const { stdout } = succeeds(...args, "--title", "evaluate-roc-curve=Figure 1", "-o", "first");
    const { figures, results } = numbersIn("first");
    const names = figures.map(({ file }) => file);
    expect(listed("first")).toEqual([...names, "captions.txt", "numbers.json", "report.html"].sort());
    expect(names).toEqual(
      expect.arrayContaining([
        "evaluate-roc-curve.svg",
        "reliance-beeswarm.svg",
        "nomogram.svg",
        "effects-age-ale.svg",
      ]),
    );
    expect(read("first", "evaluate-roc-curve.svg")).toMatch(/width="89mm".*>Figure 1</s);
    expect(stdout).toMatch(/reliance-beeswarm.svg \*.*--show-patients/s);
    expect(read("first", "report.html")).not.toContain("A dot is one patient");
    expect(read("first", "captions.txt")).toContain("A dot is one patient");
    expect(read("first", "numbers.json")).not.toMatch(/"(rows|ice|values)": \[\s*-?\d+[.,][^\]]{400}/);
    expect(results.subgroups.sex.groups).toHaveLength(2);
    for (const name of listed("first")) expect(read("first", name), name).not.toContain("MRN7");
    const comparing = figures.filter(({ caption }) => caption.includes("Compared with: age-only.txt"));
    expect(comparing.length).toBeGreaterThan(2);
    for (const { file } of comparing) expect(file).toMatch(/^compare/);
  });

  test("a second run gives the same bytes", () => {
    succeeds(...args, "--title", "evaluate-roc-curve=Figure 1", "-o", "second");
    expect(listed("second")).toEqual(listed("first"));
    for (const name of listed("first")) expect(read("second", name) === read("first", name), name).toBe(true);
  });

  test("--no-patients leaves none of the last run's figures, and keeps other files", () => {
    written("second/mine.svg", "<svg/>");
    succeeds(MODEL, COHORT, "--outcome", "died", "--no-patients", "-o", "second");
    const { figures, results } = numbersIn("second");
    expect([results, figures.some(({ showsPatients }) => showsPatients)]).toEqual([undefined, false]);
    expect(listed("second")).toContain("mine.svg");
    expect(listed("second")).not.toContain("reliance-beeswarm.svg");
  });
});

describe("with one very old patient, alone at a site", () => {
  const [oldest, ...others] = lines;
  const sited = [`${oldest.replace(/^\d+/, "107.25")},Annex`, ...others.map((line, row) => `${line},Site ${row % 2}`)];
  const cohort = written("sites.csv", [`${header},site`, ...sited].join("\n"));
  const card = written("labels.json", JSON.stringify({ format: 1, features: { age: { label: "Age on admission" } } }));
  const wordsOf = (name) => numbersIn("sites").figures.find(({ file }) => file === `${name}.svg`);

  test("the numbers hold neither her age nor her risk", () => {
    succeeds(MODEL, cohort, "--card", card, "--outcome", "died", "--group", "site", "-o", "sites");
    for (const name of listed("sites"))
      expect(read("sites", name), name).not.toMatch(/(?<![\d.,"])107\.25\b(?!,\d)|Annex/);
    const { groups, withheld } = numbersIn("sites").results.subgroups.site;
    expect([groups.length, withheld]).toEqual([2, 1]);
  });

  test("a figure is filed by its feature's name, and says whom its axis leaves out", () => {
    expect(wordsOf("effects-age-shap-dependence").caption).toMatch(/most extreme values, and so 1 patient\./);
  });

  test("a figure of groups names their column, and a gap's threshold", () => {
    expect(wordsOf("subgroups-site-auroc-in-each-group").title).toMatch(/^AUROC in each group, by site/);
    expect(wordsOf("subgroups-site-gap-in-sensitivity").caption).toMatch(/at a threshold of \d+%/);
  });
});

test("outcomes in words are asked about, and nothing is written until they are answered", () => {
  const args = [MODEL, COHORT, "--outcome", "fate", "--show-patients", "-o", "asked"];
  const { status, stderr } = audit(...args);
  expect([status, existsSync(join(scratch, "asked"))]).toEqual([1, false]);
  const answers = [/'([^']*Died=(?:1|event))'/i, /'([^']*Home=(?:0|no event))'/i].map((way) => stderr.match(way)[1]);
  succeeds(...args, ...answers.flatMap((answer) => ["--answer", answer]));
  expect(numbersIn("asked").results.evaluate.figures.auroc).toEqual(numbersIn("first").results.evaluate.figures.auroc);
});

test("a survival model is judged at its horizon, and the report counts the rows that were left out", () => {
  const cohort = written("gaps.csv", [header, ...lines, lines[0].replace(/^\d+/, "old")].join("\n"));
  const outcomes = ["--outcome", "event", "--time", "time", "--horizon", "24"];
  succeeds(fixturePath("nomogram/cph.rds"), cohort, ...outcomes, "--show-patients", "-o", "cox");
  expect(numbersIn("cox").settings.horizon).toBe(24);
  expect(listed("cox").filter((name) => name.startsWith("evaluate")).length).toBeGreaterThanOrEqual(3);
  expect(read("cox", "report.html")).toContain("leaves out 1 row");
});

test.each([
  [["--outcome", "dead"], /dead/],
  [["--width", "9"], /from 50 to 500 mm/],
  [["--threshold", "high"], /--threshold takes a number/],
  [["--class", "yes"], /no output "yes"/],
  [["--compare-card", "a=b"], /must go with --compare/],
  [["--show-patients", "--no-patients"], /not both/],
])("%j is refused, and nothing is written", (flags, reason) => {
  const { status, stderr } = audit(MODEL, COHORT, ...flags, "-o", "refused");
  expect([status, existsSync(join(scratch, "refused"))]).toEqual([1, false]);
  expect(stderr).toMatch(reason);
});
