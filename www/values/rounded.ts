import type { Field } from "../../pkg/wasm/core.js";

const SHOWN_DIGITS = 4;
/** A measurement is written in fewer. */
const LONG_FRACTION = /\.\d{5}/;

/** A converted or derived value, without the digits that nobody measured. The model is given them all. */
export function roundedCell({ isNumeric }: Field, cell: string): string {
  if (!isNumeric || !LONG_FRACTION.test(cell) || Number.isNaN(Number(cell))) return cell;
  const digits = Math.min(Math.max(SHOWN_DIGITS, Math.abs(Number(cell)).toFixed(0).length), 21);
  return String(Number(Number(cell).toPrecision(digits)));
}
