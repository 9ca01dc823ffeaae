// Where a wasm module's functions and data lie in its file.

/**
 * @typedef {{ start: number, end: number }} Span
 * @typedef {Span & { address: number }} Segment
 */

const SECTION = { custom: 0, code: 10, data: 11 };
const FUNCTION_NAMES = 1;
/** An export's name has it until wasm-bindgen has run. */
export const EXPORT_HASH = /_[\da-f]{16}$/;

export class Reader {
  /**
   * @param {Buffer} bytes
   * @param {Span} span
   */
  constructor(bytes, { start, end }) {
    this.bytes = bytes;
    this.at = start;
    this.end = end;
  }

  /** A LEB128, which is also how a byte under 128 reads. */
  number() {
    let value = 0;
    for (let scale = 1; ; scale *= 128) {
      const byte = this.bytes.readUInt8(this.at++);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  }

  /** What follows its own length. */
  span() {
    const length = this.number();
    const start = this.at;
    this.at += length;
    return { start, end: this.at };
  }

  text() {
    const { start, end } = this.span();
    return this.bytes.toString("utf8", start, end);
  }

  /**
   * @template T
   * @param {() => T} item
   */
  list(item) {
    return Array.from({ length: this.number() }, item);
  }

  /** The sections, or subsections, from here to the end. */
  sections() {
    const found = [];
    while (this.at < this.end) found.push({ header: this.at, id: this.number(), ...this.span() });
    return found;
  }
}

export class Layout {
  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.bytes = bytes;
    this.sections = new Reader(bytes, { start: 8, end: bytes.length }).sections();
    this.code = this.#section(SECTION.code);
    this.data = this.#section(SECTION.data);

    const code = new Reader(bytes, this.code);
    const imports = WebAssembly.Module.imports(new WebAssembly.Module(new Uint8Array(bytes)));
    const imported = imports.filter(({ kind }) => kind === "function").length;
    const names = this.#names();
    const bodies = code.list(() => code.span());
    /** By index. */
    this.functions = new Map(
      bodies.map((body, place) => [imported + place, { ...body, name: names.get(imported + place) ?? "" }]),
    );

    const data = new Reader(bytes, this.data);
    /** @type {Segment[]} */
    this.segments = data.list(() => {
      // An active segment, and `i32.const ADDRESS end`.
      const [mode, , address = 0] = Array.from({ length: 4 }, () => data.number());
      if (mode !== 0) throw new Error("The core has a passive data segment.");
      return { address, ...data.span() };
    });
  }

  /**
   * A custom section, from after its name.
   * @param {string} name
   */
  custom(name) {
    const readers = this.sections.filter(({ id }) => id === SECTION.custom).map((span) => new Reader(this.bytes, span));
    const found = readers.find((reader) => reader.text() === name);
    if (!found) throw new Error(`The core has no section "${name}".`);
    return found;
  }

  /**
   * The module without some of its custom sections.
   * @param {RegExp} names
   */
  without(names) {
    const kept = this.sections.filter(
      (span) => span.id !== SECTION.custom || !names.test(new Reader(this.bytes, span).text()),
    );
    return Buffer.concat([
      this.bytes.subarray(0, 8),
      ...kept.map(({ header, end }) => this.bytes.subarray(header, end)),
    ]);
  }

  /** @param {number} id */
  #section(id) {
    const found = this.sections.find((section) => section.id === id);
    if (!found) throw new Error(`The core has no section ${id}.`);
    return found;
  }

  #names() {
    const span = this.custom("name")
      .sections()
      .find(({ id }) => id === FUNCTION_NAMES);
    if (!span) throw new Error("The core's functions have no names.");
    const reader = new Reader(this.bytes, span);
    return new Map(reader.list(() => [reader.number(), reader.text().replace(EXPORT_HASH, "")]));
  }
}
