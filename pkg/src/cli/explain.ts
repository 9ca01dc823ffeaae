import { parseArgs } from "node:util";
import { isSavedResult } from "../../wasm/core.js";
import { startCore } from "../core.js";
import type { Model, RecordOptions, Records } from "../index.js";
import { withCohort } from "../workspace.js";
import {
  answers,
  howToOrder,
  type Input,
  MODEL_OPTIONS,
  modelOptions,
  naming,
  orderOfColumns,
  pair,
  printNotes,
  readCohort,
  readInput,
  readModel,
  readRecords,
  soundRows,
} from "./input.js";
import { printJson, printText } from "./report.js";
import { printError } from "./terminal.js";

const OPTIONS = {
  ...MODEL_OPTIONS,
  horizon: { type: "string" },
  outcome: { type: "string" },
  time: { type: "string" },
  "as-of": { type: "string" },
  column: { type: "string", multiple: true },
  reference: { type: "string", multiple: true },
  ratios: { type: "boolean" },
  thorough: { type: "boolean" },
  json: { type: "boolean" },
  "in-order": { type: "boolean" },
} as const;

const parse = (args: string[]) => parseArgs({ args, options: OPTIONS, allowPositionals: true });
type Flags = ReturnType<typeof parse>["values"];

/** Explains every sound row. A withheld one is named on standard error, and fails the command. */
export async function explain(args: string[]): Promise<void> {
  const { values: flags, positionals } = parse(args);
  const [modelPath, recordsPath, ...extra] = positionals;
  if (!modelPath || !recordsPath || extra.length) {
    throw new Error("Give a model and a file of records: bedside explain MODEL RECORDS");
  }
  const columns = Object.fromEntries((flags.column ?? []).map((text) => pair(text, "--column as FEATURE=HEADER")));
  const reading: RecordOptions = { columns, answers: answers(flags.answer) };

  await startCore();
  const record = readInput(recordsPath);
  const opened = await openModel(modelPath, record, flags);
  const cohort = await readCohort(opened, flags.cohort, reading);
  const model = atHorizon(opened, cohort, flags);
  const records = await readRecords(model, await record, { ...reading, asOf: flags["as-of"], cohort });
  if (records.unorderedColumns) throw new Error(howToOrder(records));

  const judged = cohort ? model.judgedBy(cohort) : model;
  printNotes(judged);
  const comparison = records.saved?.comparison;
  if (comparison) printError([comparison.summary, ...comparison.differences].join(" "));
  const background = cohort && referenceGroup(model, cohort, records);
  const rows = soundRows(records, recordsPath);
  if (rows.length < records.length) process.exitCode = 1;
  const print = flags.json ? printJson : printText;
  const given = (flags.reference ?? []).map((text) => pair(text, "--reference as FEATURE=VALUE"));
  const reference = { ...(!cohort && records.saved?.patient.reference), ...Object.fromEntries(given) };
  const { ratios = false, thorough = false } = flags;
  if (rows.length > 0) print({ model: judged, records, rows, background, reference, ratios, thorough });
}

async function openModel(modelPath: string, record: Promise<Input>, flags: Flags): Promise<Model> {
  // A fault of the model's is told before one of the record's.
  const saved = await record.then(savedResultIn, () => undefined);
  const options = { ...(await modelOptions(flags)), saved };
  if (flags["in-order"]) await orderOfColumns(modelPath, options, () => record, answers(flags.answer));
  return readModel(modelPath, options);
}

/** A model with no baseline gets one from the cohort. */
function atHorizon(model: Model, cohort: Records | undefined, { horizon, outcome, time }: Flags): Model {
  const needsBaseline = horizon !== undefined && cohort && model.followUp === null;
  if (!needsBaseline && (outcome ?? time) !== undefined) {
    throw new Error("--outcome and --time go with --cohort and --horizon, for a model that has no baseline.");
  }
  if (horizon === undefined) return model;
  const withCurve = needsBaseline ? model.withBaseline(cohort, { outcomes: outcome, times: time }) : model;
  return withCurve.atHorizon(Number(horizon));
}

/** The cohort, narrowed as a saved result's was. */
function referenceGroup(model: Model, cohort: Records, { saved }: Records): Records {
  const filters = saved?.patient.filters ?? [];
  if (filters.length === 0) return cohort;
  const { rows, notice } = withCohort(model.core, cohort, (workspace) => workspace.commandGroup(filters));
  printError(notice);
  return cohort.select(rows);
}

function savedResultIn({ path, bytes }: Input): Promise<Uint8Array | undefined> {
  return naming(path, () => (isSavedResult(bytes) ? bytes : undefined));
}
