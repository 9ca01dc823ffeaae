// Times Bedside on one thread, and prints Markdown tables. `npm run bench -- --help` lists the options.

import { cpus } from "node:os";
import { join } from "node:path";
import { setUpPython } from "../scripts/setup.js";
import { fail, run } from "../scripts/shell.js";
import { readOptions, USAGE } from "./options.js";
import { complain } from "./table.js";

/** Each is imported late, since it needs the package and the npm packages, which the build makes and installs. */
const PARTS = {
  trees: async () => (await import("./trees.js")).measureTrees,
  estimates: async () => (await import("./case-peers.js")).measureEstimates,
  catboost: async () => (await import("./case-peers.js")).measureCatBoost,
  cohort: async () => (await import("./case-peers.js")).measureCohort,
  growth: async () => (await import("./package.js")).measureGrowth,
  package: async () => (await import("./package.js")).measurePackage,
  command: async () => (await import("./command.js")).measureCommand,
  page: async () => (await import("./page.js")).measurePage,
  "page-scale": async () => (await import("./page-scale.js")).measurePageScale,
  rules: async () => (await import("./rules.js")).measureRules,
  networks: async () => (await import("./networks.js")).measureNetworks,
  sequences: async () => (await import("./sequences.js")).measureSequences,
};

const options = readOptions();
const names = Object.keys(PARTS);
const { only = names } = options;
if (options.wantsHelp || only.some((name) => !names.includes(name))) fail(USAGE.replace("PARTS", names.join(", ")));

if (options.builds) run("node", ["scripts/build.js"]);
for (const library of ["OMP", "OPENBLAS", "MKL", "NUMBA", "RAYON"]) process.env[`${library}_NUM_THREADS`] = "1";
const programs = setUpPython("bench/requirements.txt", "3.12");
const bench = { ...options, python: join(programs, "python"), folder: join(programs, "..", "workloads") };

console.log(`${cpus()[0]?.model}, ${cpus().length} cores, Node ${process.version}`);
for (const [name, load] of Object.entries(PARTS).filter(([name]) => only.includes(name))) {
  const start = performance.now();
  try {
    await (await load())(bench);
  } catch (error) {
    complain(`${name}: ${error}`);
  }
  console.error(`\n${name} took ${Math.round((performance.now() - start) / 1000)} s.`);
}
