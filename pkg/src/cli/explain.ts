import { readFile, stat } from "node:fs/promises";
import { parseArgs } from "node:util";
import { checkFileSize } from "../../wasm/core.js";
import { startCore } from "../core.js";
import { loadModel, type Model, type ModelOptions, type RecordOptions, type Records } from "../index.js";
import { printJson, printText } from "./report.js";
import { printError } from "./terminal.js";

const MOST_MESSAGES = 50;

const OPTIONS = {
  card: { type: "string" },
  cohort: { type: "string" },
  "as-of": { type: "string" },
  column: { type: "string", multiple: true },
  json: { type: "boolean" },
  trees: { type: "string" },
  names: { type: "string" },
  "in-order": { type: "boolean" },
} as const;

/** Explains every sound row. A withheld one is named on standard error, and fails the command. */
export async function explain(args: string[]): Promise<void> {
  const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [modelPath, recordsPath, ...extra] = positionals;
  if (!modelPath || !recordsPath || extra.length)
    throw new Error("Give a model and a file of records: bedside explain MODEL RECORDS");
  if (flags.trees !== undefined && flags.trees !== "best" && flags.trees !== "all")
    throw new Error("--trees is best or all.");

  await startCore();
  const card = flags.card === undefined ? undefined : await fromFile(flags.card, (bytes) => bytes);
  const options: ModelOptions = { trees: flags.trees, featureNames: flags.names?.split(",") };
  const open = (more: ModelOptions) => fromFile(modelPath, (bytes) => loadModel(bytes, { ...options, ...more }));
  const columns = Object.fromEntries((flags.column ?? []).map(matchedColumn));
  const read = (model: Model, path: string, more: RecordOptions = {}) =>
    fromFile(path, (bytes) => model.readRecords(bytes, more));
  if (flags["in-order"]) {
    const bare = await open({});
    if (bare.source.named)
      throw new Error("This model names its features, so columns are matched by name. Leave out --in-order.");
    options.featureNames = (await read(bare, recordsPath)).unorderedColumns;
  }
  const model = await open({ card });
  const background =
    flags.cohort === undefined ? undefined : cohort(await read(model, flags.cohort, { columns }), flags.cohort);
  const records = await read(model, recordsPath, { columns, asOf: flags["as-of"], cohort: background });
  if (records.unorderedColumns) {
    throw new Error(
      `${records.findings[0]?.message} Add --in-order if they are in training order, or list them with --names.`,
    );
  }
  describe(model);
  const rows = soundRows(records, recordsPath);
  if (rows.length < records.length) process.exitCode = 1;
  if (rows.length > 0) (flags.json ? printJson : printText)({ model, records, rows, background });
}

function matchedColumn(text: string): [string, string] {
  const [, feature, column] = text.match(/^(.+?)=(.+)$/) ?? [];
  if (!feature || !column) throw new Error("Write --column as FEATURE=HEADER.");
  return [feature, column];
}

async function fromFile<T>(path: string, use: (bytes: Uint8Array) => T | Promise<T>): Promise<T> {
  try {
    checkFileSize((await stat(path)).size);
    return await use(await readFile(path));
  } catch (error) {
    throw new Error(`${path}: ${(error as Error).message}`);
  }
}

function describe({ source: { earlyStopping, notes } }: Model): void {
  for (const note of notes) printError(note);
  if (!earlyStopping) return;
  const { used, bestTrees, allTrees } = earlyStopping;
  printError(
    used === "best"
      ? `Training stopped early. Using the first ${bestTrees} of ${allTrees} trees; --trees all uses every one.`
      : `Training stopped early. Using all ${allTrees} trees; --trees best uses the first ${bestTrees}.`,
  );
}

function soundRows(records: Records, path: string): number[] {
  const blocking = records.findings.filter(({ severity }) => severity === "blocking");
  for (const { message } of blocking.slice(0, MOST_MESSAGES)) printError(`${path}: ${message}`);
  if (blocking.length > MOST_MESSAGES) printError(`${path}: and ${blocking.length - MOST_MESSAGES} more problems.`);
  return records.soundRows;
}

function cohort(records: Records, path: string): Records {
  const rows = soundRows(records, path);
  if (rows.length === 0) throw new Error(`${path}: the cohort has no row that can be used.`);
  if (rows.length < records.length)
    printError(`${path}: left out ${records.length - rows.length} of ${records.length} rows.`);
  return records.select(rows);
}
