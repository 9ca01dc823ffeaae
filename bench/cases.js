// The models that are timed: those that make_cases.py trains, and reference models for what needs R, Java or Keras.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { root, run } from "../scripts/shell.js";
import { firstRows, scratchFile } from "./files.js";

/**
 * @typedef {object} Case
 * @property {string} kind
 * @property {string} size
 * @property {string} model A path, as are the next two.
 * @property {string} card
 * @property {string} cohort
 * @property {number} [horizon] For a survival model.
 */

export const COHORT_ROWS = 2000;

const REFERENCE_CASES = {
  keras: "keras-trained-keras",
  "pmml-logistic": "pmml-logistic",
  "pmml-booster": "pmml-xgboost",
  "r-lrm": "r-linear-lrm",
  "r-ranger": "r-trees-ranger-ordered",
  "r-svm": "r-trees-svm",
  "r-workflow": "r-wrapped-workflow-xgboost",
};

/** Their classes are words, so a card must say which is the outcome. */
const WITH_NAMED_CLASSES = ["r-ranger", "r-svm", "r-workflow"];

/** @param {string} path */
export const readJson = (path) => JSON.parse(readFileSync(path, "utf8"));

/**
 * The cases of some sizes, as far as the user asked for them. They are trained on first use.
 * @param {import("./options.js").Bench} bench
 * @param {string[]} usualSizes
 * @returns {Case[]}
 */
export function casesOf({ python, folder, kinds, sizes }, usualSizes) {
  const index = join(folder, "cases", "cases.json");
  if (!existsSync(index)) run(python, ["bench/make_cases.py", join(folder, "cases")]);
  /** @type {Record<string, string[]>} */
  const kindsBySize = readJson(index);
  const cases = (sizes ?? usualSizes).flatMap((size) => [
    ...(kindsBySize[size] ?? []).map((kind) => trained(join(folder, "cases", size, kind), kind, size)),
    ...(size === "small" ? Object.entries(REFERENCE_CASES).map(reference) : []),
  ]);
  return cases.filter(({ kind }) => kinds?.includes(kind) ?? true);
}

/**
 * @param {string} folder
 * @param {string} kind
 * @param {string} size
 */
function trained(folder, kind, size) {
  const [model, card, cohort] = [join(folder, "model"), join(folder, "card.json"), join(folder, "cohort.csv")];
  return { kind, size, model, card, cohort, horizon: readJson(card).baseline?.horizon };
}

/** @param {[string, string]} entry */
function reference([kind, name]) {
  const folder = join(root, "tests/reference/cases", name);
  const outcome = WITH_NAMED_CLASSES.includes(kind) ? { label: "Death", class: "died" } : undefined;
  return {
    kind,
    size: "small",
    model: join(folder, readJson(join(folder, "expected.json")).model),
    card: scratchFile(JSON.stringify({ format: 1, title: "Benchmark", outcome })),
    cohort: scratchFile(firstRows(join(folder, "background.csv"), COHORT_ROWS)),
  };
}
