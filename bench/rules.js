// Anchors and counterfactuals beside anchor-exp and DiCE.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadModel } from "bedside";
import { setUpPython } from "../scripts/setup.js";
import { run } from "../scripts/shell.js";

export async function measureRules() {
  const programs = setUpPython("bench/rules-requirements.txt", "3.12");
  const [python, folder] = [join(programs, "python"), join(programs, "..", "rules")];
  const read = (/** @type {string} */ name) => readFileSync(join(folder, name));
  mkdirSync(folder, { recursive: true });
  run(python, ["bench/rules.py", "prepare", folder]);
  const model = await loadModel(read("model.json"), { card: read("card.json") });
  const background = model.readRecords(read("cohort.csv"));
  const start = performance.now();
  const rules = model
    .anchor(model.readRecords(read("ruled.csv")), { background, threshold: 0.5 })
    .map(({ conditions }) => conditions);
  const middle = performance.now();
  const plans = model
    .counterfactuals(model.readRecords(read("planned.csv")), { background, below: 0.5 })
    .map((own) => own.map(({ changes }) => changes));
  const seconds = { ruleSeconds: (middle - start) / 1000, planSeconds: (performance.now() - middle) / 1000 };
  writeFileSync(join(folder, "ours.json"), JSON.stringify({ rules, plans, ...seconds }));
  console.log("\n### Rules and counterfactuals\n");
  process.env.TQDM_DISABLE = "1";
  run(python, ["bench/rules.py", "judge", folder], "stdout");
}
