// Doctor XAI, through the package and the command. crates/rules/tests/doctor.rs measures what the tree gains.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { loadModel } from "bedside";
import { expect, test } from "vitest";
import { exampleFile, examplePath, root } from "../cases.js";
import { plantedLabels } from "../planted-labels.js";

const own = (name) => exampleFile(name, "visits");
const tests = ({ conditions }) => conditions.map(({ code, test, visits }) => [code, test, visits]);

async function opened(bytes, card) {
  const model = await loadModel(bytes, { card });
  const [patient, background] = ["patient.csv", "cohort.csv"].map((name) => model.readRecords(own(name)));
  return (options) => model.run("doctorXai", patient, { background, ...options })[0];
}

test("the example's rule names the planted infarction, and not the decoy", async () => {
  const rule = await opened(own("model.onnx"), own("card.json"));
  for (const seed of [0, 1, 2]) {
    const found = rule({ seed });
    expect(found.conditions[0]).toMatchObject({ code: "I21", test: "recorded" });
    expect(found.conditions.filter(({ code }) => code.startsWith("K"))).toEqual([]);
    expect(found.fidelity.interval[0]).toBeGreaterThan(found.fidelity.commonest);
    expect(found.neighbours).toHaveLength(10);
  }
});

test("one rule explains one label, or all of them", async () => {
  const { model, card } = plantedLabels();
  const rule = await opened(model, card);
  expect(tests(rule({ output: 0 }))).toEqual([["I21", "recorded", null]]);
  // No history near this one has N18.4, so the rule claims only the narrower group.
  expect(tests(rule({ output: 1 }))).toEqual([["N18.3", "recorded", null]]);
  expect(tests(rule({ output: 1, tree: "none" }))).toEqual([["N18.31", "recorded", null]]);
  const all = rule({ allLabels: true });
  expect(all.conclusions.map(({ above }) => above)).toEqual([true, true, false]);
  expect(tests(all)).toEqual(expect.arrayContaining(["I21", "N18.3"].map((code) => [code, "recorded", null])));
  expect(all.f1).toBeGreaterThan(0.99);
});

test("the command prints the rule", () => {
  const line = "explain model.onnx patient.csv --card card.json --cohort cohort.csv --rule".split(" ");
  const { status, stdout, stderr } = spawnSync(process.execPath, [join(root, "pkg/bedside.js"), ...line], {
    cwd: examplePath("", "visits"),
    encoding: "utf8",
  });
  expect(status, stderr).toBe(0);
  expect(stdout.replace(/\s+/g, " ")).toMatch(/any code of I21\): recorded/);
});
