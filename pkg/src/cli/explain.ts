import { parseArgs } from "node:util";
import { startCore } from "../core.js";
import { loadModel, type Model, type ModelOptions, type RecordOptions } from "../index.js";
import { answers, cohort, fromFile, MODEL_OPTIONS, printNotes, soundRows, treeChoice } from "./input.js";
import { printJson, printText } from "./report.js";

const OPTIONS = {
  ...MODEL_OPTIONS,
  horizon: { type: "string" },
  "as-of": { type: "string" },
  column: { type: "string", multiple: true },
  json: { type: "boolean" },
  "in-order": { type: "boolean" },
} as const;

/** Explains every sound row. A withheld one is named on standard error, and fails the command. */
export async function explain(args: string[]): Promise<void> {
  const { values: flags, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [modelPath, recordsPath, ...extra] = positionals;
  if (!modelPath || !recordsPath || extra.length)
    throw new Error("Give a model and a file of records: bedside explain MODEL RECORDS");

  await startCore();
  const card = flags.card === undefined ? undefined : await fromFile(flags.card, (bytes) => bytes);
  const options: ModelOptions = { trees: treeChoice(flags.trees), featureNames: flags.names?.split(",") };
  const open = (more: ModelOptions) => fromFile(modelPath, (bytes) => loadModel(bytes, { ...options, ...more }));
  const columns = Object.fromEntries((flags.column ?? []).map(matchedColumn));
  const read = (model: Model, path: string, more: RecordOptions = {}) =>
    fromFile(path, (bytes) => model.readRecords(bytes, { answers: answers(flags.answer), ...more }));
  if (flags["in-order"]) {
    const bare = await open({});
    if (bare.source.named)
      throw new Error("This model names its features, so columns are matched by name. Leave out --in-order.");
    options.featureNames = (await read(bare, recordsPath)).unorderedColumns;
  }
  const described = await open({ card });
  const model = flags.horizon === undefined ? described : described.atHorizon(Number(flags.horizon));
  const background =
    flags.cohort === undefined ? undefined : cohort(await read(model, flags.cohort, { columns }), flags.cohort);
  const records = await read(model, recordsPath, { columns, asOf: flags["as-of"], cohort: background });
  if (records.unorderedColumns) {
    throw new Error(
      `${records.findings[0]?.message} Add --in-order if they are in training order, or list them with --names.`,
    );
  }
  const judged = background ? model.judgedBy(background) : model;
  printNotes(judged);
  const rows = soundRows(records, recordsPath);
  if (rows.length < records.length) process.exitCode = 1;
  if (rows.length > 0) (flags.json ? printJson : printText)({ model: judged, records, rows, background });
}

function matchedColumn(text: string): [string, string] {
  const [, feature, column] = text.match(/^(.+?)=(.+)$/) ?? [];
  if (!feature || !column) throw new Error("Write --column as FEATURE=HEADER.");
  return [feature, column];
}
