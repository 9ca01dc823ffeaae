// Times Bedside beside the native libraries, on one thread, and checks that their values agree.
// Usage: npm run bench -- [--workloads A,B] [--tasks path_2000,one_warm] [--only peers|page|rules] [--rounds 3]

import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { setUpBrowser, setUpPython } from "../scripts/setup.js";
import { ask, fail, run } from "../scripts/shell.js";
import { measureRules } from "./rules.js";
import { measure, TASKS } from "./tasks.js";

/** @typedef {{ ms?: number, values?: number[], error?: string }} Entry */

/** Several peers compute in f32. */
const AGREEMENT = 1e-4;
const OURS = "Bedside";

const { values: options } = parseArgs({
  options: {
    only: { type: "string" },
    rounds: { type: "string", default: "1" },
    workloads: { type: "string", default: "A,B,C" },
    tasks: { type: "string", default: Object.keys(TASKS).join() },
  },
});
const [workloads, tasks] = [options.workloads.split(","), options.tasks.split(",")];

run("node", ["scripts/build.js"]);
const programs = setUpPython("bench/requirements.txt", "3.12");
const [python, folder] = [join(programs, "python"), join(programs, "..", "workloads")];
if (!existsSync(join(folder, "manifest.json"))) run(python, ["bench/make_workloads.py", folder]);

console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
const wants = (/** @type {string} */ part) => (options.only ?? part) === part;
if (wants("peers")) await besidePeers();
if (wants("rules")) await measureRules(setUpPython("bench/rules-requirements.txt", "3.12"));
if (wants("page")) {
  setUpBrowser();
  // It needs the npm packages, which the build has only now installed.
  const { measurePage } = await import("./browser.js");
  console.log(["\n| In Chromium | |", "|---|---|", ...(await measurePage(folder))].join("\n"));
}

async function besidePeers() {
  /** @type {Record<string, string[]>} */
  const cells = {};
  for (const workload of workloads) {
    /** @type {Map<string, Entry>[]} For each task: Bedside's, and each peer's, from its fastest round. */
    const fastest = tasks.map(() => new Map());
    for (let round = 0; round < Number(options.rounds); round++) {
      const printed = ask(python, [
        "bench/peers.py",
        folder,
        "--workloads",
        workload,
        "--tasks",
        ...tasks,
        "--budget",
        "1.5",
      ]);
      const peers = JSON.parse(printed ?? fail("peers.py failed."))[workload];
      for (const [place, task] of tasks.entries()) {
        for (const [name, entry] of Object.entries({ ...peers[task], [OURS]: await measure(folder, workload, task) })) {
          const before = fastest[place]?.get(name)?.ms;
          if (before === undefined || entry.ms < before) fastest[place]?.set(name, entry);
        }
      }
    }
    for (const [place, task] of tasks.entries()) {
      const { [OURS]: { ms = Number.NaN, values = [] } = {}, ...peers } = Object.fromEntries(fastest[place] ?? []);
      cells[task] = [...(cells[task] ?? []), compare(`${workload} ${task}`, { ms, values }, Object.entries(peers))];
    }
  }
  console.log("\nThe fastest peer's time / Bedside's time:\n");
  console.log(`| Task | ${workloads.join(" | ")} |\n|---|${"---|".repeat(workloads.length)}`);
  for (const task of tasks) console.log(`| ${TASKS[task]} | ${cells[task]?.join(" | ")} |`);
}

/**
 * @param {string} cell
 * @param {{ ms: number, values: number[] }} ours
 * @param {[string, Entry][]} peers
 */
function compare(cell, ours, peers) {
  const short = (/** @type {number} */ value) => Number(value.toPrecision(3)).toLocaleString("en");
  const results = peers.map(([name, { ms = Infinity, values = [], error }]) => {
    const gaps = ours.values.map((value, i) => Math.abs(value - (values[i] ?? Number.NaN)));
    const gap = Math.max(...gaps);
    console.log(`${cell}: ${name} ${error ?? `${short(ms)} ms, largest difference ${gap.toExponential(1)}`}`);
    return { name, ms, gap };
  });
  // LIME's samples differ by design; tests/package compares its weights.
  if (!cell.includes("lime") && !results.some(({ gap }) => gap <= AGREEMENT)) {
    console.log(`${cell}: NO PEER AGREES WITH BEDSIDE`);
    process.exitCode = 1;
  }
  const { name, ms } = results.reduce((best, result) => (result.ms < best.ms ? result : best));
  return `**${(ms / ours.ms).toFixed(1)}** (${name} ${short(ms)} / ${short(ours.ms)} ms)`;
}
