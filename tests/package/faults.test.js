// Ordinary files that invite a wrong number. docs/development.md describes a case's expected.json.

import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { loadModel } from "bedside";
import { afterAll, expect, test } from "vitest";
import { gap, root } from "../cases.js";

const TOLERANCE = 2e-5;
/** FAULTS points the test at another folder of cases. */
const cases = process.env.FAULTS ?? join(root, "tests/fixtures/faults");
const scratch = mkdtempSync(join(tmpdir(), "bedside-"));
afterAll(() => rmSync(scratch, { recursive: true }));

const pattern = (source) => new RegExp(source, "i");

/** As far as a user would get, with all that Bedside said on the way. */
async function attempt(name, expected) {
  const file = (key) => expected[key] && readFileSync(join(cases, name, expected[key]));
  const got = { said: [] };
  try {
    got.model = await loadModel(file("model"), { card: file("card") });
    got.said.push(...got.model.source.notes);
    const cohort = expected.cohort && got.model.readRecords(file("cohort"));
    got.rows = got.model.readRecords(file("record"), { ...expected.options, cohort });
    got.said.push(...got.rows.findings.map(({ message }) => message));
    got.predictions = got.model.predict(got.rows).values;
    if (expected.evaluate) got.performance = got.model.evaluate(got.rows, expected.evaluate.options);
  } catch (error) {
    got.refusal = [error.message, ...got.said].join("\n");
  }
  return got;
}

function checkPackRefuses(name, expected) {
  const page = join(scratch, `${name}.html`);
  const command = [join(root, "pkg/bedside.js"), "pack", expected.model, "--card", expected.card, "-o", page];
  if (expected.cohort) command.push("--cohort", expected.cohort);
  const { status, stderr } = spawnSync(process.execPath, command, { cwd: join(cases, name), encoding: "utf8" });
  expect(stderr).toMatch(pattern(expected.packRefuses));
  expect(status).toBe(1);
  expect(existsSync(page)).toBe(false);
}

test.each(readdirSync(cases))("%s", async (name) => {
  expect.hasAssertions();
  const expected = JSON.parse(readFileSync(join(cases, name, "expected.json")));
  if (expected.packRefuses) checkPackRefuses(name, expected);
  if (!expected.record) return;

  const { model, rows, predictions, performance, said, refusal } = await attempt(name, expected);
  if (expected.refuses) return expect(refusal).toMatch(pattern(expected.refuses));
  if (refusal && expected.orRefuses) return expect(refusal).toMatch(pattern(expected.orRefuses));
  expect(refusal).toBeUndefined();
  if (expected.predictions) expect(gap(predictions, expected.predictions)).toBeLessThanOrEqual(TOLERANCE);
  if (expected.notice) expect(said.join("\n")).toMatch(pattern(expected.notice));
  if (expected.outputs) expect(model.outputs.map((output) => output.name)).toEqual(expected.outputs);
  if (expected.headlineLacks) {
    expect(JSON.stringify(model.headline(predictions[0]))).not.toMatch(pattern(expected.headlineLacks));
  }
  for (const [figure, value] of Object.entries(expected.evaluate?.figures ?? {})) {
    expect(performance[figure], figure).toBeCloseTo(value, 9);
  }
  if (expected.subgroups) {
    const { groups } = model.subgroups(rows, expected.subgroups.options);
    const alarmed = groups.filter(({ alarms }) => alarms.length > 0);
    expect(alarmed.map((group) => group.name)).toEqual([expected.subgroups.alarm]);
  }
});
