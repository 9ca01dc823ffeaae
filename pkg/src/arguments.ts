// Callers' mistakes are errors here, because ignoring one would give a plausible wrong answer.

import { checkFileSize } from "../wasm/core.js";

/** Such a file may be larger than others. */
export const isOnnxName = (name: string): boolean => /\.onnx([._]data)?$/i.test(name);

export function checkBytes(bytes: Uint8Array, mayBeNetwork = false): Uint8Array {
  if (!ArrayBuffer.isView(bytes) || bytes.BYTES_PER_ELEMENT !== 1) {
    throw new TypeError("Pass the file's contents as a Uint8Array.");
  }
  checkFileSize(bytes.length, mayBeNetwork);
  return bytes;
}

/** The options that are set. An unknown key throws. */
export function checkOptions<T extends object>(options: T, known: (keyof T & string)[]): T {
  if (typeof options !== "object" || options === null) throw new TypeError("Options must be an object.");
  const unknown = Object.keys(options).find((key) => !(known as string[]).includes(key));
  if (unknown !== undefined) throw new TypeError(`Unknown option "${unknown}". The options are: ${known.join(", ")}.`);
  return Object.fromEntries(Object.entries(options).filter(([, value]) => value != null)) as T;
}

export function checkIndex(index: number, count: number, name: string): number {
  if (Number.isInteger(index) && index >= 0 && index < count) return index;
  throw new RangeError(`There is no ${name} ${index}: they run from 0 to ${count - 1}.`);
}

export function checkArray<T>(items: T[], name: string): T[] {
  if (Array.isArray(items)) return items;
  throw new TypeError(`${name} must be an array.`);
}

/** As the core reads them. A lone NaN would become null and pass for "not given", so it throws. */
export function plainOptions(options: object): Record<string, unknown> {
  const entries = Object.entries(options).map(([name, value]) => {
    if (typeof value === "number" && !Number.isFinite(value)) throw new RangeError(`${name} must be a finite number.`);
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    return [name, isList ? Array.from(value as ArrayLike<Cell>, plainCell) : value];
  });
  return Object.fromEntries(entries);
}

type Cell = { toJSON?(): unknown } | null | undefined;

/** A date becomes its ISO text. The core would take every date for the same empty object. */
function plainCell(cell: Cell): unknown {
  return cell?.toJSON ? cell.toJSON() : cell;
}
