// How often the input check catches a missing scaler or a slipped digit, and how often it withholds a sound patient.
// Usage: node bench/half-models.js FOLDER, on what half_models.py wrote there.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { loadModel } from "../pkg/dist/index.js";

const PATIENTS = 40;
const [folder = "."] = process.argv.slice(2);
/** @type {Record<string, Record<string, boolean[]>>} */
const results = {};

for (const study of readdirSync(folder)) {
  const lines = (/** @type {string} */ scale) => readFileSync(join(folder, study, `${scale}.csv`), "utf8").split("\n");
  for (const file of readdirSync(join(folder, study)).filter((name) => name.endsWith(".joblib"))) {
    const [kind = "", scale = ""] = file.split(/[-.]/);
    const model = await loadModel(readFileSync(join(folder, study, file)));
    const [header = "", ...own] = lines(scale);
    const raw = lines("raw").slice(1);
    /** @type {(trial: string, files: string[]) => void} */
    const count = (trial, files) => {
      results[kind] ??= {};
      results[kind][trial] ??= [];
      for (const rows of files) {
        const records = model.readRecords(new TextEncoder().encode(`${header}\n${rows}`));
        results[kind][trial].push(records.soundRows.length < records.length);
        records.free();
      }
    };
    count("sound patient", own.slice(0, PATIENTS));
    count("sound file", [own.join("\n")]);
    if (scale !== "raw") {
      count("no scaler, patient", raw.slice(0, PATIENTS));
      count("no scaler, file", [raw.join("\n")]);
    } else if (header.split(",").includes("age")) {
      const age = header.split(",").indexOf("age");
      count("age 650", [String(raw[0]?.split(",").with(age, "650"))]);
    }
    model.free();
  }
}

const share = (/** @type {boolean[]} */ withheld) =>
  `${((100 * withheld.filter(Boolean).length) / withheld.length).toFixed(1)}% of ${withheld.length}`;
const shares = (/** @type {Record<string, boolean[]>} */ trials) =>
  Object.fromEntries(Object.entries(trials).map(([trial, withheld]) => [trial, share(withheld)]));
console.table(Object.fromEntries(Object.entries(results).map(([kind, trials]) => [kind, shares(trials)])));
