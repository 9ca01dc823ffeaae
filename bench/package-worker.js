// Takes a case through the package, and posts each step's time. It is a worker so that a slow step can be stopped.

import { readFileSync } from "node:fs";
import { parentPort } from "node:worker_threads";
import { loadModel } from "bedside";

const MOST_RUNS = 5;
const BUDGET_MS = 300;

parentPort?.on("message", async (/** @type {import("./cases.js").Case} */ subject) => {
  const start = performance.now();
  for (let run = 0; run < MOST_RUNS && performance.now() - start < BUDGET_MS; run++) await takeSteps(subject);
  parentPort?.postMessage(null);
});

/**
 * Everything is loaded afresh, so that no run finds another's results.
 * @param {import("./cases.js").Case} subject
 */
async function takeSteps(subject) {
  const [bytes, card, table] = [readFileSync(subject.model), readFileSync(subject.card), readFileSync(subject.cohort)];
  const loaded = await timed("load", () => loadModel(bytes, { card }));
  const model = subject.horizon ? loaded.atHorizon(subject.horizon) : loaded;
  const everyone = await timed("read", () => model.readRecords(table));
  const sound = everyone.soundRows;
  const [rows, background] = [everyone.select(sound), everyone.select(sound)];
  await timed("predict", () => model.predict(rows));
  for (const [row, step] of ["first", "next"].entries()) {
    const patient = rows.select([row]);
    await timed(step, () => model.show("reasons", patient, { background }));
  }
  for (const held of [everyone, rows, background, model, loaded]) held.free();
}

/**
 * @template T
 * @param {string} step
 * @param {() => T | Promise<T>} action
 */
async function timed(step, action) {
  const start = performance.now();
  const result = await action();
  parentPort?.postMessage({ step, ms: performance.now() - start });
  return result;
}
