/** Text from a file, without the control characters that a terminal would act on. */
export function printable(text: string): string {
  return text.replace(/[\u2068\u2069]/g, "").replace(/[\p{Cc}\p{Bidi_Control}]/gu, " ");
}

export function printError(message: string): void {
  console.error(`bedside: ${printable(message)}`);
}

export function columns(rows: string[][]): string {
  const cells = rows.map((row) => row.map(printable));
  const widthOf = (column: number) => cells.reduce((most, row) => Math.max(most, row[column]?.length ?? 0), 0);
  const widths = (cells[0] ?? []).map((_, column) => widthOf(column));
  const line = (row: string[]) => row.map((cell, column) => `  ${cell.padEnd(widths[column] ?? 0)}`).join("");
  return cells.map((row) => line(row).trimEnd()).join("\n");
}

const LINE_WIDTH = 100;

/** Broken between words. `first` starts its first line, and `rest` the others. */
export function wrapped(text: string, first: string, rest: string): string {
  const lines: string[] = [];
  let line = first;
  for (const [place, word] of printable(text).split(" ").entries()) {
    if (place > 0 && line.length + 1 + word.length > LINE_WIDTH) {
      lines.push(line.trimEnd());
      line = rest + word;
    } else line += place > 0 ? ` ${word}` : word;
  }
  return [...lines, line.trimEnd()].join("\n");
}

/** One argument, as it can be pasted into a shell. */
export function forShell(text: string): string {
  return /^[\w./:=,@+-]+$/.test(text) ? text : inQuotes(text);
}

export const inQuotes = (text: string) => `'${text.replaceAll("'", `'\\''`)}'`;
