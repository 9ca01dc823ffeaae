// Every check, the quick ones first.

import { join } from "node:path";
import {
  setUpBrowser,
  setUpFirefox,
  setUpPackages,
  setUpPython,
  setUpRust,
  setUpWebKit,
  WASM_TARGET,
} from "./setup.js";
import { run } from "./shell.js";

setUpPackages();
setUpRust();
setUpBrowser();
setUpFirefox();
setUpWebKit();
const python = setUpPython("scripts/requirements.txt");
const clippy = ["clippy", "--locked"];

/** @type {[string, ...string[]][]} */
const checks = [
  ["cargo", "fmt", "--all", "--check"],
  ["cargo", "fmt", "--check", "--manifest-path", "fuzz/Cargo.toml"],
  ["cargo", "fmt", "--check", "--manifest-path", "fuzz/networks/Cargo.toml"],
  ["biome", "ci", "--error-on-warnings"],
  [join(python, "ruff"), "check"],
  [join(python, "ruff"), "format", "--check"],
  [join(python, "mypy")],
  ["cargo", ...clippy, "--all-targets", "--", "-D", "warnings"],
  ["cargo", ...clippy, "--target", WASM_TARGET, "--", "-D", "warnings"],
  ["node", "scripts/build.js"],
  ["tsc", "--project", "."],
  ["cargo", "test", "--locked"],
  ["vitest", "run"],
  ["playwright", "test"],
];
for (const [program, ...args] of checks) {
  console.log(`\n> ${[program, ...args].join(" ")}`);
  run(program, args, "stdout");
}
