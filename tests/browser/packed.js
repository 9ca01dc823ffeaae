// Hand-over pages for the browser tests, and a patient who is in no example.

import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { examplePath, root } from "../cases.js";
import { csv } from "../invented.js";
import { openExample } from "../package/example.js";

export const NEW_PATIENT = { sex: "Female", age: 61, sbp: 172, dbp: 96, chol: 290, bmi: 31.5 };

export async function riskOf(patient) {
  const { model } = await openExample("coronary");
  return model.predict(model.readRecords(csv([patient]))).values[0];
}

/** Packs the coronary example with the command, and gives the page's path. */
export function pack(testInfo, card = examplePath("card.json", "coronary")) {
  const [model, cohort] = ["model.json", "cohort.csv"].map((name) => examplePath(name, "coronary"));
  mkdirSync(testInfo.outputDir, { recursive: true });
  const out = testInfo.outputPath("packed.html");
  execFileSync(process.execPath, [
    `${root}pkg/bedside.js`,
    "pack",
    model,
    "--card",
    card,
    "--cohort",
    cohort,
    "-o",
    out,
  ]);
  return out;
}
