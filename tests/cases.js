// The reference cases, and small helpers that the package and browser tests share.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { gunzipSync } from "node:zlib";

export const root = fileURLToPath(new URL("..", import.meta.url));
/** CASES points the tests at cases made with another seed. */
const folder = process.env.CASES ?? join(root, "tests/reference/cases");

export const caseNames = readdirSync(folder);
export const casePath = (name, file) => join(folder, name, file);
export const caseFile = (name, file) => readFileSync(casePath(name, file));
export const expectedOf = (name) => JSON.parse(caseFile(name, "expected.json"));
export const modelPath = (name) => casePath(name, expectedOf(name).model);
export const modelFile = (name) => readFileSync(modelPath(name));
export const examplePath = (file, example = "support2") => join(root, "examples", example, file);
export const exampleFile = (file, example) => readFileSync(examplePath(file, example));
export const fixture = (path) => readFileSync(join(root, "tests/fixtures", path));
export const bytes = (text) => new TextEncoder().encode(text);

/** The largest difference, or NaN if either side has one or their lengths differ. */
export function gap(actual, expected) {
  const flat = [expected].flat(Infinity);
  if (actual.length !== flat.length || flat.length === 0) return Number.NaN;
  return flat.reduce((most, value, i) => Math.max(most, Math.abs(actual[i] - value)), 0);
}

/** An XGBoost case's JSON model after `change(learner, document)`. */
export function editedXgboost(name, change) {
  const document = JSON.parse(modelFile(name));
  change(document.learner, document);
  return bytes(JSON.stringify(document));
}

/** The files inside a page, unpacked. */
export function carried(html) {
  const files = JSON.parse([...html.matchAll(/<script id="contents" type="application\/json">([^<]*)</g)].at(-1)[1]);
  return Object.fromEntries(
    Object.entries(files).map(([name, text]) => [name, gunzipSync(Buffer.from(text, "base64"))]),
  );
}

/** The names of the blocks of data that a page has, such as its examples. */
export function blocksIn(html) {
  return [...html.matchAll(/^ *<script id="block-(\w+)" type="text\/plain">[^<]/gm)].map(([, name]) => name);
}

/** A NumPy file of floats. */
export function npy(values, shape) {
  const header = `{'descr': '<f4', 'fortran_order': False, 'shape': (${shape.join(", ")},), }`;
  const top = Buffer.from(`\x93NUMPY\x01\x00\x76\x00${header.padEnd(117)}\n`, "latin1");
  return Buffer.concat([top, Buffer.from(Float32Array.from(values).buffer)]);
}
