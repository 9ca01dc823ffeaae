// A rebalanced model's output is a score, until a cohort bears it out.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { expect, onTestFinished, test } from "vitest";
import { root } from "../cases.js";
import { CARD, cohortOf, PATIENT, weighted } from "../rebalanced.js";

test("it is called a score, with the reason, and its threshold is on the same scale", async () => {
  const model = await loadModel(weighted, { card: CARD });
  const headline = model.headline(0.7);
  expect(headline).toMatchObject({
    title: "Score for death",
    figure: "0.7",
    sentence: expect.stringContaining("class weights"),
    threshold: "This patient is at or above the threshold of 0.3.",
  });
  expect(JSON.stringify(headline)).not.toMatch(/in 100|risk|chance|%/i);
  expect(model.source.notes).toContainEqual(expect.stringContaining("class weights"));
});

test.each([
  ["agrees with it", cohortOf(1000, 1), CARD, true],
  ["has a third as many deaths", cohortOf(1000, 1 / 3), CARD, false],
  ["is too small to tell", cohortOf(25, 1), CARD, false],
  ["has no column that the card names", cohortOf(1000, 1), { ...CARD, outcome: { label: "Death" } }, false],
])("beside a cohort that %s", async (_, cohort, card, isFrequency) => {
  const model = await loadModel(weighted, { card });
  const judged = model.judgedBy(model.readRecords(cohort));
  expect(judged.headline(0.7).figure).toBe(isFrequency ? "70%" : "0.7");
  expect(judged.source.notes.join().includes("class weights")).toBe(!isFrequency);
});

test("the command words it as the package does", () => {
  const cwd = mkdtempSync(join(tmpdir(), "bedside-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  const files = { model: weighted, card: JSON.stringify(CARD), patient: PATIENT, cohort: cohortOf(1000, 1) };
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(cwd, name), contents);
  const explain = (...more) =>
    spawnSync(process.execPath, [join(root, "pkg/bedside.js"), "explain", "model", "patient", "--card=card", ...more], {
      cwd,
      encoding: "utf8",
    });
  expect(explain()).toMatchObject({
    stdout: expect.stringContaining("Score for death: 0.7\n"),
    stderr: expect.stringContaining("class weights"),
  });
  expect(explain("--cohort=cohort")).toMatchObject({
    stdout: expect.stringContaining("Risk of death: 70%"),
    stderr: "",
  });
  expect(JSON.parse(explain("--json").stdout).records[0].outputs[0].predicted).toBe("Score for death");
});
