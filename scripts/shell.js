// Running programs from the set-up, build and test scripts.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));
/** Tools take minutes to install, so they are kept outside the checkout. */
export const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "bedside");

/**
 * Runs a program in the checkout, and exits if it fails. Its output goes to standard error, so that
 * `npm pack` still prints only the tarball's name.
 * @param {string} program
 * @param {string[]} args
 * @param {"stderr" | "stdout"} [to]
 */
export function run(program, args, to = "stderr") {
  const { status, error } = spawnSync(program, args, { cwd: root, stdio: ["ignore", to === "stdout" ? 1 : 2, 2] });
  if (status !== 0) fail(`Failed: ${program} ${args.join(" ")}${error ? ` (${error.message})` : ""}`);
}

/**
 * Like `run`, for what may fail.
 * @param {string} program
 * @param {string[]} args
 */
export function attempt(program, args) {
  spawnSync(program, args, { cwd: root, stdio: ["ignore", 2, 2] });
}

/**
 * A program's output, or undefined if it is absent or fails.
 * @param {string} program
 * @param {string[]} args
 */
export function ask(program, args) {
  const { status, stdout } = spawnSync(program, args, { cwd: root, encoding: "utf8" });
  return status === 0 ? stdout.trim() : undefined;
}

/** @param {string} program */
export function which(program) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  return folders.map((folder) => join(folder, program)).find(existsSync);
}

/** @param {string} folder */
export function putOnPath(folder) {
  process.env.PATH = folder + delimiter + process.env.PATH;
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}
