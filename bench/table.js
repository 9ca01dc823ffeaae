// Markdown tables, printed a row at a time.

/**
 * Prints a table's heading, and returns what prints a row.
 * @param {string} title
 * @param {string[]} columns
 */
export function table(title, columns) {
  const row = (/** @type {string[]} */ cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n### ${title}\n`);
  row(columns);
  row(columns.map(() => "---"));
  return row;
}

/**
 * A time or other figure to three digits, or the words that say why there is none.
 * @param {number | string | undefined} value
 */
export function short(value = "–") {
  return typeof value === "string" ? value : Number(value.toPrecision(3)).toLocaleString("en");
}

/**
 * @param {number} time
 * @param {number} other
 */
export const ratio = (time, other) => `**${(time / other).toFixed(1)}**`;

/** @param {number} timeout In milliseconds. */
export const over = (timeout) => `over ${short(timeout)}`;

/**
 * Fails the benchmark, but lets it finish.
 * @param {string} message
 */
export function complain(message) {
  console.error(message);
  process.exitCode = 1;
}
