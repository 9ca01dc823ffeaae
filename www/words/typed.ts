// Between a number as someone types it, and as a cell. A cell has a decimal point, and means the same to every reader.

import { FIRST_LOCALE } from "./locale";

/** A sign, digits with their marks, and whatever follows, such as a unit. */
const AMOUNT = /^([+−-]?)([\d.,]+)(.*)$/s;
const FULL_WIDTH = /[０-９．，＋－]/g;
/** Its mark could part decimals or thousands. */
const TWO_READINGS = /^[1-9]\d{0,2}[.,]\d{3}$/;
const EXPONENT = /^e[+-]?\d/i;
const GROUPED_BY_POINTS = /^[1-9]\d{0,2}(\.\d{3})+(,\d*)?$/;
const GROUPED_BY_COMMAS = /^[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/;
const PLAIN_NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

const decimalMarks = new Map<string, string>();

export function decimalMark(tag: string): string {
  const mark = decimalMarks.get(tag) ?? (new Intl.NumberFormat(tag).format(1.5).includes(",") ? "," : ".");
  decimalMarks.set(tag, mark);
  return mark;
}

/** The mark that can only be a decimal one, if the locale, its language at large and the browser agree on it. */
function trustedMark(tag: string): string | undefined {
  const mark = decimalMark(tag);
  const others = [tag.split("-")[0] ?? tag, FIRST_LOCALE.baseName];
  return others.every((other) => decimalMark(other) === mark) ? mark : undefined;
}

function partsOf(text: string) {
  const narrow = text.replace(FULL_WIDTH, (character) => character.normalize("NFKC")).trim();
  const [, sign = "", digits = "", rest = ""] = narrow.match(AMOUNT) ?? [];
  return { sign, digits, rest, hasTwoReadings: TWO_READINGS.test(digits) && !EXPONENT.test(rest) };
}

/** What a reader of the locale `tag` has typed. If it is ambiguous it becomes `1,200`, which the core always refuses. */
export function cellOf(text: string, tag: string): string {
  const { sign, digits, rest, hasTwoReadings } = partsOf(text);
  const cell = (number: string) => (number === digits ? text : `${sign}${number}${rest}`);
  if (hasTwoReadings) return cell(digits.replace(/[.,]/, (mark) => (mark === trustedMark(tag) ? "." : ",")));
  if (/^\d*[.,]?\d*$/.test(digits)) return cell(digits.replace(",", "."));
  if (GROUPED_BY_POINTS.test(digits)) return cell(digits.replaceAll(".", "").replace(",", "."));
  return GROUPED_BY_COMMAS.test(digits) ? cell(digits.replaceAll(",", "")) : text;
}

/** A cell with the locale's decimal mark, written so that `cellOf` reads the same number from it. */
export function shownAs(cell: string, tag: string): string {
  const { sign, digits, rest, hasTwoReadings } = partsOf(cell);
  // What was ambiguous stays so.
  if (hasTwoReadings && digits.includes(",")) return trustedMark(tag) === "," ? cell.replace(",", ".") : cell;
  if (!/^\d*[.,]\d*$/.test(digits)) return cell;
  const shown = `${sign}${digits.replace(/[.,]/, decimalMark(tag))}${rest}`;
  return readings(shown, tag)?.[1] ?? shown;
}

/** If the reader could mean 1200 or 1.2 by `1.200`, a text for each that has only one reading. */
export function readings(text: string, tag: string): [string, string] | undefined {
  const { sign, digits, rest, hasTwoReadings } = partsOf(text);
  if (!hasTwoReadings || digits.at(-4) === trustedMark(tag)) return undefined;
  const [whole, thousandths = ""] = digits.split(/[.,]/);
  const fraction = thousandths.endsWith("0") ? thousandths.replace(/0+$/, "") : `${thousandths}0`;
  return [`${sign}${whole}${thousandths}${rest}`, `${sign}${whole}${fraction && decimalMark(tag)}${fraction}${rest}`];
}

/** NaN if it is no number, or could be two. */
export function numberOf(text: string, tag: string): number {
  const cell = cellOf(text, tag).normalize("NFKC").trim().replace("−", "-");
  return PLAIN_NUMBER.test(cell) && Number.isFinite(Number(cell)) ? Number(cell) : Number.NaN;
}
