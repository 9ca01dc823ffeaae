// Files made for one run.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** @type {string | undefined} */
let scratch;

/**
 * The path of a new file, which lasts until the process ends.
 * @param {Buffer | string} contents
 */
export function scratchFile(contents, name = "file") {
  if (!scratch) {
    const folder = mkdtempSync(join(tmpdir(), "bedside-bench-"));
    process.on("exit", () => rmSync(folder, { recursive: true }));
    scratch = folder;
  }
  const path = join(mkdtempSync(join(scratch, "file")), name);
  writeFileSync(path, contents);
  return path;
}

/**
 * A CSV of a file's first rows. They repeat if it has too few.
 * @param {string} path
 * @param {number} count
 */
export function firstRows(path, count) {
  const [header, ...rows] = readFileSync(path, "utf8").trim().split("\n");
  return Buffer.from([header, ...Array.from({ length: count }, (_, i) => rows[i % rows.length])].join("\n"));
}
