// Every kind of model through the package, and how its cost grows.

import { on } from "node:events";
import { statSync } from "node:fs";
import { Worker } from "node:worker_threads";
import { casesOf } from "./cases.js";
import { complain, over, ratio, short, table } from "./table.js";

/** @typedef {import("./options.js").Bench} Bench */
/** @typedef {import("./cases.js").Case} Case */

/** In the order in which package-worker.js takes them. */
const STEPS = {
  load: "Load",
  read: "Read 2,000 rows",
  predict: "Predict them",
  first: "Explain one against them",
  next: "Explain another",
};
/** A new worker takes this first, so that no case pays for starting the core. */
const WARM_UP = "logistic";
const GROWTH = [
  ["features-100", "features-1000"],
  ["categories-100", "categories-1000"],
  ["classes-3", "classes-30"],
];

/** @type {Worker | undefined} It is kept between cases, so that the core is compiled once. */
let worker;

/** @param {Bench} bench */
export async function measurePackage(bench) {
  const cases = casesOf(bench, ["small", "large"]);
  const row = table("Every kind of model in the package, ms", ["Model", "Size", ...Object.values(STEPS)]);
  for (const subject of cases)
    row([subject.kind, subject.size, ...(await stepTimes(subject, bench)).map((ms) => short(ms))]);
}

/** @param {Bench} bench */
export async function measureGrowth(bench) {
  const cases = casesOf({ ...bench, sizes: undefined }, GROWTH.flat());
  const title = "Ten times the size: how many times the cost, and ms at the larger size";
  const row = table(title, ["Model", "Grown to", "File", ...Object.values(STEPS)]);
  for (const larger of cases) {
    const from = GROWTH.find(([, to]) => to === larger.size)?.[0];
    const smaller = cases.find(({ kind, size }) => kind === larger.kind && size === from);
    if (!smaller || bench.sizes?.includes(larger.size) === false) continue;
    const [before, after] = [await stepTimes(smaller, bench), await stepTimes(larger, bench)];
    const cells = after.map((ms, step) => {
      const was = before[step];
      return typeof ms === "number" && typeof was === "number" ? `${ratio(ms, was)} (${short(ms)})` : short(ms);
    });
    row([larger.kind, larger.size, ratio(statSync(larger.model).size, statSync(smaller.model).size), ...cells]);
  }
}

/**
 * Each step's least time. One that fails or runs out of time says so, and is the last.
 * @param {Case} subject
 * @param {Bench} bench
 */
async function stepTimes(subject, bench) {
  const { timeout } = bench;
  if (!worker) {
    worker = new Worker(new URL("package-worker.js", import.meta.url));
    const [other] = casesOf({ ...bench, kinds: [WARM_UP], sizes: undefined }, ["small"]);
    if (other) await stepTimes(other, bench);
    if (!worker) throw new Error("The core did not warm up.");
  }
  /** @type {Map<string, number>} */
  const times = new Map();
  /** @type {string | undefined} */
  let ending;
  worker.ref();
  worker.postMessage(subject);
  const late = new AbortController();
  const timer = setTimeout(() => late.abort(), timeout);
  try {
    for await (const [taken] of on(worker, "message", { signal: late.signal })) {
      if (!taken) break;
      times.set(taken.step, Math.min(taken.ms, times.get(taken.step) ?? Infinity));
      timer.refresh();
    }
    worker.unref();
  } catch (error) {
    if (!late.signal.aborted) complain(`${subject.size} ${subject.kind}: ${error}`);
    ending = late.signal.aborted ? over(timeout) : "failed";
    await worker.terminate();
    worker = undefined;
  }
  clearTimeout(timer);
  return Object.keys(STEPS).map((step, place) => times.get(step) ?? (place === times.size ? ending : undefined));
}
