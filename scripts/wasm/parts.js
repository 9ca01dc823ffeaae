// Divides the core, so that a hand-over page carries only what it can run.
//
// The base is the whole module, with zeros for what it lacks. As code they trap, and they compress to almost nothing.
// Each other part is a patch, which www/engine/bytes.ts writes over the zeros.

import { Links } from "./links.js";

/** Functions that a hand-over page never calls. Each that is not an export must be `#[inline(never)]`. */
const AUTHORING = [
  /^_ZN7bedside5model4read.*Model\$GT\$4read17h/,
  /^_ZN7bedside5model4read7several5files10check_part17h/,
  /^(libraries|recognise|previewPatient|unitSpellings)$/,
  /^workspace_(draft|confirmed|reshaped|checkCard|review|pack)$/,
  // The package's and the command's.
  /^(core(files|model|records)_|command[A-Z])/,
  /^workspace_(compute|shap|interactions|intervals|survey[A-Z]\w+)$/,
];
/**
 * Functions that run only while a network is open.
 * @type {RegExp[]}
 */
const NETWORKS = [];
/** The compiler merges functions that are the same, so a small one may do the work of another. */
const SMALLEST_OWN_FUNCTION = 256;
/** A shorter run of constants would cost more to describe than to keep. */
const SHORTEST_RUN = 32;

/**
 * @typedef {import("./layout.js").Layout} Layout
 * @typedef {import("./layout.js").Span} Span
 * @typedef {import("./links.js").Item} Item
 */

/**
 * @param {Layout} linked The linker's module, with its relocations.
 * @param {Layout} bound The same after wasm-bindgen, which keeps functions' names and constants' addresses.
 * @param {Buffer} whole `bound` without its names.
 */
export function divide(linked, bound, whole) {
  const links = new Links(linked);
  for (const pattern of [...AUTHORING, ...NETWORKS]) {
    if (!links.functions.some(({ name }) => pattern.test(name))) throw new Error(`No function matches ${pattern}.`);
  }
  /** @param {Item} item */
  const isAuthoring = ({ name }) => AUTHORING.some((pattern) => pattern.test(name));
  /** @param {Item} item */
  const isOfNetworks = ({ name, start, end, address }) =>
    address === undefined && end - start >= SMALLEST_OWN_FUNCTION && NETWORKS.some((pattern) => pattern.test(name));

  const forTables = lacking(
    links,
    bound,
    links.reached((item) => isAuthoring(item) || isOfNetworks(item)),
  );
  const forNetworks = lacking(links, bound, links.reached(isAuthoring));
  const networks = forTables.map((lacks, place) => lacks & ~(forNetworks[place] ?? 0));
  const base = Buffer.from(whole);
  const patches = { networks: cutOut(base, runsOf(networks)), authoring: cutOut(base, runsOf(forNetworks)) };
  return { base, ...patches };
}

/**
 * A 1 for each byte of `bound` that is of no use to the `needed` items.
 * @param {Links} links
 * @param {Layout} bound
 * @param {Set<Item>} needed
 */
function lacking(links, bound, needed) {
  const mask = new Uint8Array(bound.bytes.length);
  const unneeded = new Set(links.functions.map(({ name }) => name));
  for (const { name } of needed) unneeded.delete(name);
  for (const { name, start, end } of bound.functions.values()) {
    // Its last byte is the `end` that makes it a function.
    if (unneeded.has(name)) mask.fill(1, start, end - 1);
  }
  /** @type {(item: Item, value: number) => void} */
  const mark = ({ start, end, address = 0 }, value) => {
    for (const segment of bound.segments) {
      const from = segment.start + address - segment.address;
      const [first, last] = [Math.max(from, segment.start), Math.min(from + end - start, segment.end)];
      if (first < last) mask.fill(value, first, last);
    }
  };
  // Constants may overlap.
  for (const item of links.constants) mark(item, 1);
  for (const item of links.constants) if (needed.has(item)) mark(item, 0);
  return mask;
}

/** @param {Uint8Array} mask */
function runsOf(mask) {
  /** @type {Span[]} */
  const runs = [];
  for (let start = mask.indexOf(1); start >= 0; ) {
    const end = mask.indexOf(0, start);
    if (end - start >= SHORTEST_RUN) runs.push({ start, end });
    start = mask.indexOf(1, end);
  }
  return runs;
}

/**
 * Moves the runs from `base` to a patch: their count, each one's gap and length, and then their bytes.
 * @param {Buffer} base
 * @param {Span[]} runs
 */
function cutOut(base, runs) {
  const places = runs.flatMap(({ start, end }, index) => [start - (runs[index - 1]?.end ?? 0), end - start]);
  const header = new Uint8Array(Uint32Array.from([runs.length, ...places]).buffer);
  const patch = Buffer.concat([header, ...runs.map(({ start, end }) => base.subarray(start, end))]);
  for (const { start, end } of runs) base.fill(0, start, end);
  return patch;
}
