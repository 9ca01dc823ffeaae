// Bedside's side of each task in tree_peers.py, through the package's public API.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadModel } from "bedside";
import { fastest } from "./timing.js";

/** @type {Record<string, string>} */
const MODEL_FILES = { A: "A.xgb.json", B: "B.lgb.txt", C: "C.sklearn.pkl" };

/** @type {Record<string, string>} */
export const TASKS = {
  one_cold: "Load the file and explain one patient",
  one_warm: "One patient, path-dependent",
  path_2000: "2,000 rows, path-dependent",
  interventional_1: "Interventional, 1 patient, 100 background rows",
  interventional_200: "Interventional, 200 patients",
  interactions_50: "Interaction values, 50 rows",
  lime_5000: "LIME, 5,000 samples",
  predict_10000: "Predict 10,000 rows",
};

/**
 * The least time of several runs, and the result for the first row.
 * @param {string} folder
 * @param {string} workload
 * @param {string} task
 */
export async function measure(folder, workload, task) {
  const path = join(folder, MODEL_FILES[workload] ?? "");
  const model = await loadModel(readFileSync(path));
  const table = readFileSync(join(folder, "rows.csv"));
  const everyone = model.readRecords(table);
  // The input check withholds the few rows with a gap that the model never learned.
  const cohort = everyone.select(everyone.soundRows);
  const background = model.readRecords(readFileSync(join(folder, "background.csv")));
  const count = Number(task.match(/^(?!lime).*_(\d+)$/)?.[1] ?? 1);
  const rows = cohort.select(Array.from({ length: count }, (_, row) => row % cohort.length));
  const firstRecord = Buffer.from(String(table).split("\n", 2).join("\n"));

  /** @type {Record<string, () => ArrayLike<number> | Promise<ArrayLike<number>>>} */
  const actions = {
    async one_cold() {
      const fresh = await loadModel(readFileSync(path));
      const { values } = fresh.shap(fresh.readRecords(firstRecord));
      fresh.free();
      return values;
    },
    one_warm: () => model.shap(rows).values,
    path_2000: () => model.shap(rows).values,
    interventional_1: () => model.shap(rows, { background }).values,
    interventional_200: () => model.shap(rows, { background }).values,
    interactions_50: () => model.interactions(rows).values,
    lime_5000: () => model.lime(rows, { background: cohort, samples: 5000 }).map(({ r2 }) => r2),
    predict_10000: () => model.predict(rows).values,
  };
  const { ms, result = [] } = await fastest(() => actions[task]?.());
  model.free();
  return { ms, values: Array.from({ length: result.length / count }, (_, i) => result[i] ?? Number.NaN) };
}
