// Divides the core, so that a hand-over page carries only what it can run.
//
// The base is the whole module, with zeros for what it lacks. As code they trap, and they compress to almost nothing.
// Each other part is a patch, which www/engine/bytes.ts writes over the zeros.

import { Links } from "./links.js";

// Each pattern is of a mangled name or an export's. A function that it names alone must be `#[inline(never)]`.

/** What only the package and the command call. No page has it. */
const PROGRAMS = [
  /^(core(files|model|records)_|command[A-Z])/,
  /^workspace_(shap|interactions|intervals|attribute|survey[A-Z]\w+)$/,
];
/** What a hand-over page never calls. */
const AUTHORING = [
  /^_ZN7bedside5model4read.*Model\$GT\$4read17h/,
  /^_ZN7bedside5model4read7several5files10check_part17h/,
  /^_ZN7bedside7network4read/,
  /^_ZN7bedside7methods4Call(13answer_cohort|12answer_cases)17h/,
  /^(libraries|recognise|isNetwork|networkFile|previewPatient|unitSpellings)$/,
  /^workspace_(draft|confirmed|reshaped|checkCard|review|pack|compute)$/,
];
/** What runs only while a network is open. */
const NETWORKS = [
  /^_ZN7bedside7network(5model|4case|7context|10integrated|5views)/,
  /bedside\.\.network\.\.views\.\..*Method\$GT\$(7applies|3run|7present)/,
  /^_ZN7bedside7network(5marks6marked|6stored6Stored4open)17h/,
  /^_ZN7bedside7network5files(8Contents4read|15lacks_companion)17h/,
  /^_ZN7bedside9workspace7network.*15refresh_network17h/,
  /^_ZN7bedside7methods4Call11answer_case17h/,
  /^(pathworker|sharedpath)_/,
];
/** What runs only while a table's model is open. */
const TABLES = [/^_ZN7bedside7methods4Call14answer_patient17h/];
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
  const base = Buffer.from(whole);
  let gone = new Uint8Array(bound.bytes.length);
  /** @param {RegExp[][]} lists Of all that a page never calls. */
  const cut = (...lists) => {
    const cuts = new Set(lists.flat().flatMap((pattern) => matching(links, pattern)));
    const fresh = lacking(links, bound, links.reached(cuts)).map((lacks, place) => (gone[place] ? 0 : lacks));
    gone = gone.map((isGone, place) => isGone | (fresh[place] ?? 0));
    return cutOut(base, runsOf(fresh));
  };
  cut(PROGRAMS);
  const authoring = cut(PROGRAMS, AUTHORING);
  const networks = cut(PROGRAMS, AUTHORING, NETWORKS);
  const tables = cut(PROGRAMS, AUTHORING, TABLES);
  return { base, tables, networks, authoring };
}

/**
 * @param {Links} links
 * @param {RegExp} pattern
 */
function matching(links, pattern) {
  const named = links.functions.filter(({ name }) => pattern.test(name));
  if (named.length === 0) throw new Error(`No function matches ${pattern}. Update scripts/wasm/parts.js.`);
  return named.filter((item) => item.end - item.start >= SMALLEST_OWN_FUNCTION || links.exports.includes(item));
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
