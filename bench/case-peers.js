// Bedside beside the peers of case_peers.py: shap's KernelExplainer, CatBoost, pandas and NumPy.

import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { loadModel } from "bedside";
import { run } from "../scripts/shell.js";
import { COHORT_ROWS, casesOf, readJson } from "./cases.js";
import { firstRows, scratchFile } from "./files.js";
import { askPython } from "./python.js";
import { complain, ratio, short, table } from "./table.js";
import { fastest, fastestAfter } from "./timing.js";

/** @typedef {import("./options.js").Bench} Bench */
/** @typedef {{ values: number[][], errors: number[][], seeds: number, backgroundRows: number, samples: number, peerError: number }} Truth */

const PEERS = "case_peers.py";
const ESTIMATED = ["network", "calibrated-booster", "soft-vote", "svc"];
const CATBOOST_PATIENTS = 20;
const MANY_ROWS = 100_000;
const RESAMPLES = 300;
const AGREEMENT = 1e-5;
const TIMES = ["Ratio", "The peer's time, ms", "Bedside's, ms"];

/**
 * One patient at equal accuracy. Errors are in points of risk, over all patients and seeds.
 * @param {Bench} bench
 */
export async function measureEstimates(bench) {
  const cases = casesOf({ ...bench, sizes: undefined }, ["medium"]).filter(({ kind }) => ESTIMATED.includes(kind));
  const accuracy = ["Its `nsamples`", "Its largest error", "Bedside's", "Within one stated error", "Within 1.96"];
  const row = table("Beside shap's KernelExplainer", ["Model", ...TIMES, ...accuracy]);
  for (const subject of cases) {
    const folder = dirname(subject.model);
    if (!existsSync(join(folder, "truth.json"))) run(bench.python, ["bench/make_truths.py", folder]);
    /** @type {Truth} */
    const truth = readJson(join(folder, "truth.json"));
    const { ms, bars } = await estimate(subject, truth);
    const peer = askPython(bench, PEERS, "kernel", folder, truth.samples);
    const points = (/** @type {number} */ error) => (100 * error).toFixed(2);
    const covered = (/** @type {number} */ errors) =>
      `${Math.round((100 * bars.filter(({ gap, error }) => gap <= errors * error).length) / bars.length)}%`;
    const largest = [truth.peerError, Math.max(...bars.map(({ gap }) => gap))].map(points);
    row([
      subject.kind,
      ...times(peer.ms, ms),
      truth.samples.toLocaleString("en"),
      ...largest,
      covered(1),
      covered(1.96),
    ]);
  }
}

/**
 * A patient's mean time, and each bar's gap from the truth. Its error allows for the truth's own.
 * @param {import("./cases.js").Case} subject
 * @param {Truth} truth
 */
async function estimate(subject, truth) {
  const model = await loadModel(readFileSync(subject.model));
  const cohort = model.readRecords(readFileSync(subject.cohort), { unchecked: true });
  const background = cohort.select([...Array(cohort.length).keys()].slice(-truth.backgroundRows));
  const bars = [];
  let total = 0;
  for (const [row, own] of truth.values.entries()) {
    const patient = cohort.select([row]);
    for (let seed = 0; seed < truth.seeds; seed++) {
      const { ms, result } = await fastest(() => model.shap(patient, { background, scale: "response", seed }), 100);
      total += ms;
      for (const [feature, value] of own.entries()) {
        const gap = Math.abs((result.values[feature] ?? Number.NaN) - value);
        bars.push({ gap, error: Math.hypot(result.errors?.[feature] ?? 0, truth.errors[row]?.[feature] ?? 0) });
      }
    }
  }
  return { ms: total / (truth.values.length * truth.seeds), bars };
}

/**
 * CatBoost's own values are of another game, in which a CTR is one player. Only their sums can be compared.
 * @param {Bench} bench
 */
export async function measureCatBoost(bench) {
  const cases = casesOf(bench, ["small", "medium", "large"]).filter(({ kind }) => kind.startsWith("catboost"));
  const row = table("Beside CatBoost, for 20 patients", [
    "Model",
    "Size",
    ...TIMES,
    "With 100 background rows",
    "Exact",
  ]);
  for (const { kind, size, model: path, cohort } of cases) {
    const model = await loadModel(readFileSync(path));
    const read = (/** @type {number} */ count) => model.readRecords(firstRows(cohort, count), { unchecked: true });
    const [patients, background] = [read(CATBOOST_PATIENTS), read(100)];
    const peer = askPython(bench, PEERS, "catboost", dirname(path), CATBOOST_PATIENTS);
    const alone = await fastest(() => model.shap(patients), 300);
    const against = await fastest(() => model.shap(patients, { background }), 300);
    for (const { baseline, values } of [alone.result, against.result]) {
      const sum = values.slice(0, model.features.length).reduce((a, b) => a + b, baseline[0] ?? 0);
      agree(`${size} ${kind}`, sum, peer.values[0]);
    }
    const isExact = alone.result.exact && against.result.exact;
    row([kind, size, ...times(peer.ms, alone.ms), short(against.ms), isExact ? "Yes" : "No"]);
  }
}

/**
 * Reading includes the input check, and evaluating includes the predictions on both sides.
 * @param {Bench} bench
 */
export async function measureCohort(bench) {
  const whole = { ...bench, sizes: undefined };
  const read = [
    ...casesOf({ ...whole, kinds: ["network"] }, ["medium"]),
    ...casesOf({ ...whole, kinds: ["one-hot-logistic"] }, ["small", "large"]),
  ];
  const evaluated = casesOf({ ...whole, kinds: ["logistic"] }, ["small"]);
  const row = table("A cohort, beside pandas and NumPy", ["Task", ...TIMES]);
  for (const subject of read) {
    const model = await loadModel(readFileSync(subject.model));
    const csv = firstRows(subject.cohort, MANY_ROWS);
    const { ms } = await fastest(() => model.readRecords(csv).free());
    const holds = model.features.some(({ kind }) => kind === "category") ? "numbers, labels and gaps" : "numbers";
    const task = `Read 100,000 rows of ${model.features.length} ${holds}`;
    row([task, ...times(askPython(bench, PEERS, "pandas", scratchFile(csv)).ms, ms)]);
  }
  for (const subject of evaluated) {
    for (const count of [COHORT_ROWS, 10 * COHORT_ROWS]) {
      const [bytes, csv] = [readFileSync(subject.model), firstRows(subject.cohort, count)];
      // A model and its records may keep what they have finished.
      const open = async () => {
        const model = await loadModel(bytes);
        return { model, rows: model.readRecords(csv) };
      };
      const { ms, result } = await fastestAfter(open, ({ model, rows }) =>
        model.evaluate(rows, { outcomes: "outcome", threshold: 0.5 }),
      );
      const peer = askPython(bench, PEERS, "bootstrap", dirname(subject.model), RESAMPLES, count);
      for (const [name, figure] of Object.entries(result.figures)) agree(name, figure.value, peer.values[name]?.[0]);
      row([`\`evaluate\` ${short(count)} rows, with ${RESAMPLES} resamples`, ...times(peer.ms, ms)]);
    }
  }
}

/**
 * @param {number} peer
 * @param {number} ours
 */
const times = (peer, ours) => [ratio(peer, ours), short(peer), short(ours)];

/**
 * @param {string} what
 * @param {number} ours
 * @param {number} peer
 */
function agree(what, ours, peer) {
  if (!(Math.abs(ours - peer) <= AGREEMENT)) complain(`${what}: Bedside gives ${ours}, and the peer ${peer}.`);
}
