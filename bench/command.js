// Every kind of model through the command. Each time includes starting Node and compiling the core.

import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { root } from "../scripts/shell.js";
import { casesOf } from "./cases.js";
import { firstRows, scratchFile } from "./files.js";
import { complain, over, short, table } from "./table.js";

const COLUMNS = ["`explain`", "`--cohort` of 100", "`--cohort` of 2,000", "`pack` with 2,000"];

/** @param {import("./options.js").Bench} bench */
export function measureCommand(bench) {
  const cases = casesOf(bench, ["small", "large"]);
  const row = table("Every kind of model in the command, ms", ["Model", "Size", ...COLUMNS]);
  for (const { kind, size, model, card, cohort, horizon } of cases) {
    const explain = ["explain", model, scratchFile(firstRows(cohort, 1)), "--card", card];
    if (horizon) explain.push("--horizon", String(horizon));
    const commands = [
      explain,
      [...explain, "--cohort", scratchFile(firstRows(cohort, 100))],
      [...explain, "--cohort", cohort],
      ["pack", model, "--card", card, "--cohort", cohort, "--allow-patient-rows", "-o", scratchFile("", "page.html")],
    ];
    row([kind, size, ...commands.map((args) => short(commandTime(args, bench)))]);
  }
}

/**
 * @param {string[]} args
 * @param {import("./options.js").Bench} bench
 */
function commandTime(args, { rounds, timeout }) {
  let ms = Infinity;
  for (let round = 0; round < rounds; round++) {
    const start = performance.now();
    const { status, error, stderr } = spawnSync(process.execPath, [join(root, "pkg/bedside.js"), ...args], {
      stdio: ["ignore", "ignore", "pipe"],
      encoding: "utf8",
      timeout,
    });
    if (error && "code" in error && error.code === "ETIMEDOUT") return over(timeout);
    if (status !== 0) {
      if (!args.includes("--cohort") && /cohort/.test(stderr)) return "needs a cohort";
      if (/is not handed over/.test(stderr)) return "refused";
      complain(`bedside ${args.join(" ")}\n${stderr}`);
      return "failed";
    }
    ms = Math.min(ms, performance.now() - start);
  }
  return ms;
}
