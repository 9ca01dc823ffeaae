// A form's cell has a decimal point in every locale. To some readers, a point marks thousands.

import type { Field } from "../../pkg/wasm/core.js";
import { formatNumber } from "../words";

export const HAS_DECIMAL_COMMA = formatNumber(1.5).includes(",");

/** A whole part, one mark and three more digits, then perhaps a unit. */
export const ONE_MARK = /^([+−-]?[1-9]\d{0,2})([.,])(\d{3})(?![\d.,]|e[+-]?\d)(.*)$/i;
const DECIMAL_POINT = /^(-?\d+)\.(?=\d+(?![\d.,]))/;

const SHOWN_DIGITS = 4;
/** A measurement is written in fewer. */
const LONG_FRACTION = /\.\d{5}/;

/** A value that was worked out, without the digits that nobody measured. The model is given them all. */
export function roundedCell({ isNumeric, isTransformed, sources }: Field, cell: string): string {
  const isLong = isNumeric && (isTransformed || sources.length > 0) && LONG_FRACTION.test(cell);
  if (!isLong || Number.isNaN(Number(cell))) return cell;
  const digits = Math.max(SHOWN_DIGITS, Math.abs(Number(cell)).toFixed(0).length);
  return String(Number(Number(cell).toPrecision(digits)));
}

/** A cell with the reader's decimal mark. */
export function shownCell({ isNumeric }: Field, cell: string): string {
  return HAS_DECIMAL_COMMA && isNumeric ? cell.replace(DECIMAL_POINT, "$1,") : cell;
}

/** The input check takes `12.500` for 12.5, but refuses `12,500` as ambiguous. To this reader, both may be. */
export function typedCell({ isNumeric }: Field, text: string): string {
  if (!HAS_DECIMAL_COMMA || !isNumeric) return text;
  const [, whole, mark, digits, unit] = text.normalize("NFKC").trim().match(ONE_MARK) ?? [];
  return mark === "." ? `${whole},${digits}${unit}` : text;
}
