// What each function and constant of the linker's wasm refers to, from its relocations. They include every function
// that is called through a pointer. The format is in WebAssembly's tool-conventions, Linking.md.

import { EXPORT_HASH, Reader } from "./layout.js";

/**
 * A function, or a constant with its address in memory.
 * @typedef {import("./layout.js").Span & { name: string, address?: number }} Item
 */

const SYMBOL_TABLE = 8;
const SYMBOL = { function: 0, data: 1, section: 3 };
const IS_UNDEFINED = 0x10;
const HAS_OWN_NAME = 0x40;
/** The kinds of relocation that name a function, a constant, or neither. */
const TO_FUNCTION = [0, 1, 2];
const TO_DATA = [3, 4, 5];
const TO_OTHER = [6, 7, 20];

export class Links {
  /** @param {import("./layout.js").Layout} layout */
  constructor(layout) {
    const symbols = symbolsOf(layout);
    /** @type {Item[]} */
    this.constants = symbols.filter((item) => item?.address !== undefined).flatMap((item) => item ?? []);
    /** By the place in the file that refers to it. */
    this.targets = new Map([
      ...relocations(layout.custom("reloc.CODE"), layout.code.start, symbols),
      ...relocations(layout.custom("reloc.DATA"), layout.data.start, symbols),
    ]);
    const exports = WebAssembly.Module.exports(new WebAssembly.Module(new Uint8Array(layout.bytes)));
    const exported = new Set(exports.map(({ name }) => name.replace(EXPORT_HASH, "")));
    /** @type {Item[]} */
    this.functions = [...layout.functions.values()];
    this.exports = symbols.flatMap((item) => (item && exported.has(item.name) ? [item] : []));
  }

  /**
   * All that the exports can reach.
   * @param {Set<Item>} cuts They are left out, with whatever only they lead to.
   */
  reached(cuts) {
    const found = new Set(this.exports.filter((item) => !cuts.has(item)));
    for (const { start, end } of found) {
      for (let place = start; place < end; place++) {
        const target = this.targets.get(place);
        if (target && !cuts.has(target)) found.add(target);
      }
    }
    return found;
  }
}

/**
 * @param {import("./layout.js").Layout} layout
 * @returns {(Item | undefined)[]}
 */
function symbolsOf(layout) {
  const linking = layout.custom("linking");
  linking.number();
  const table = linking.sections().find(({ id }) => id === SYMBOL_TABLE);
  if (!table) throw new Error("The core has no symbols.");
  const reader = new Reader(layout.bytes, table);
  return reader.list(() => {
    const kind = reader.number();
    const flags = reader.number();
    const isDefined = !(flags & IS_UNDEFINED);
    if (kind === SYMBOL.data) {
      const name = reader.text();
      if (!isDefined) return undefined;
      // Memory that starts as zeros has no segment.
      const segment = layout.segments[reader.number()];
      const offset = reader.number();
      const size = reader.number();
      const start = (segment?.start ?? 0) + offset;
      return segment && { name, start, end: start + size, address: segment.address + offset };
    }
    const index = reader.number();
    if (kind !== SYMBOL.section && (isDefined || flags & HAS_OWN_NAME)) reader.text();
    return kind === SYMBOL.function ? layout.functions.get(index) : undefined;
  });
}

/**
 * @param {Reader} reader
 * @param {number} origin Where the section that they are in starts.
 * @param {(Item | undefined)[]} symbols
 * @returns {[number, Item | undefined][]}
 */
function relocations(reader, origin, symbols) {
  reader.number();
  return reader.list(() => {
    const kind = reader.number();
    const place = origin + reader.number();
    const index = reader.number();
    if (TO_OTHER.includes(kind)) return [place, undefined];
    // The addend.
    if (TO_DATA.includes(kind)) reader.number();
    else if (!TO_FUNCTION.includes(kind)) throw new Error(`The core has a relocation of the unknown kind ${kind}.`);
    return [place, symbols[index]];
  });
}
