// The tree workloads beside the native libraries, with a check that their values agree.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { run } from "../scripts/shell.js";
import { askPython } from "./python.js";
import { complain, ratio, short, table } from "./table.js";
import { measure, TASKS } from "./tree-tasks.js";

/** @typedef {import("./options.js").Bench} Bench */
/** @typedef {{ ms?: number, values?: number[], error?: string }} Entry */

/** Several peers compute in f32. */
const AGREEMENT = 1e-4;
const OURS = "Bedside";

/**
 * Trains the workloads on first use.
 * @param {Bench} bench
 */
export function setUpTrees({ python, folder }) {
  if (!existsSync(join(folder, "manifest.json"))) run(python, ["bench/make_trees.py", folder]);
}

/** @param {Bench} bench */
export async function measureTrees(bench) {
  setUpTrees(bench);
  const { folder, workloads = ["A", "B", "C"], tasks = Object.keys(TASKS) } = bench;
  const columns = ["Task", "Workload", "Ratio", "Fastest peer", "Its time, ms", "Bedside's, ms"];
  /** @type {Map<string, Record<string, Entry>>} For each cell: Bedside's, and each peer's, from its fastest round. */
  const fastest = new Map();
  for (let round = 0; round < bench.rounds; round++) {
    for (const workload of workloads) {
      const asked = ["--workloads", workload, "--tasks", ...tasks, ...(bench.everyPeer ? ["--every-peer"] : [])];
      const peers = askPython(bench, "tree_peers.py", folder, ...asked)[workload];
      for (const task of tasks) {
        const best = fastest.get(`${workload} ${task}`) ?? {};
        for (const [name, entry] of Object.entries({ ...peers[task], [OURS]: await measure(folder, workload, task) })) {
          const before = best[name]?.ms;
          if (before === undefined || entry.ms < before) best[name] = entry;
        }
        fastest.set(`${workload} ${task}`, best);
      }
    }
  }
  const row = table("Trees, beside the native libraries", columns);
  for (const task of tasks) {
    for (const [place, workload] of workloads.entries()) {
      const cell = `${workload} ${task}`;
      row([place === 0 ? (TASKS[task] ?? task) : "", workload, ...compare(cell, fastest.get(cell) ?? {})]);
    }
  }
}

/**
 * @param {string} cell
 * @param {Record<string, Entry>} entries
 */
function compare(cell, { [OURS]: ours = {}, ...peers }) {
  const results = Object.entries(peers).map(([name, { ms = Infinity, values = [], error }]) => {
    if (error) console.error(`${cell}: ${name}: ${error}`);
    const gaps = (ours.values ?? []).map((value, i) => Math.abs(value - (values[i] ?? Number.NaN)));
    return { name, ms, gap: Math.max(...gaps) };
  });
  // LIME's samples differ by design; tests/package compares its weights.
  if (!cell.includes("lime") && !results.some(({ gap }) => gap <= AGREEMENT)) {
    complain(`${cell}: no peer agrees with Bedside. The gaps: ${results.map(({ name, gap }) => `${name} ${gap}`)}`);
  }
  const { name, ms } = results.reduce((best, result) => (result.ms < best.ms ? result : best));
  return [ratio(ms, ours.ms ?? Number.NaN), name, short(ms), short(ours.ms)];
}
