// The compressed data that the page carries. www/blocks.ts reads it.

import { readdirSync, readFileSync } from "node:fs";
import { basename, sep } from "node:path";
import { deflateRawSync } from "node:zlib";
import * as zstd from "@bokuweb/zstd-wasm";

/**
 * The files under a folder whose paths match, in order.
 * @param {string} folder
 * @param {RegExp} pattern
 * @returns {[path: string, bytes: Buffer][]}
 */
function filesIn(folder, pattern) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" }).map((path) => path.replaceAll(sep, "/"));
  const matching = paths.filter((path) => pattern.test(path)).sort();
  return matching.map((path) => [path, readFileSync(`${folder}/${path}`)]);
}

async function examples() {
  const files = filesIn("examples", /\.(json|csv|onnx|hea|dat|png)$|model\.txt$/);
  const sizes = Object.fromEntries(files.map(([path, bytes]) => [path, bytes.length]));
  await zstd.init();
  const heading = Buffer.from(`${JSON.stringify(sizes)}\n`);
  return zstd.compress(Buffer.concat([heading, ...files.map(([, bytes]) => bytes)]), 19);
}

/**
 * By name. A quick build has all of its core in the base.
 * @param {string} script
 * @returns {Promise<Record<string, Uint8Array>>}
 */
export async function blocks(script) {
  const core = filesIn("pkg/wasm", /\.zst$/).map(([path, bytes]) => [basename(path, ".zst"), bytes]);
  return { ...Object.fromEntries(core), script: deflateRawSync(script, { level: 9 }), examples: await examples() };
}
