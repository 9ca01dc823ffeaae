import { parseArgs } from "node:util";
import { isSavedResult } from "../../wasm/core.js";
import { startCore } from "../core.js";
import type { Model, RecordOptions, Records } from "../index.js";
import {
  answers,
  howToOrder,
  MODEL_OPTIONS,
  modelOptions,
  orderOfColumns,
  pair,
  printNotes,
  readCohort,
  readModel,
  readRecords,
  refuseFlags,
  soundRows,
} from "./input.js";
import { explainCases } from "./network/explain.js";
import { PAIR_OPTIONS } from "./network/files.js";
import { type Input, naming, readInput } from "./read.js";
import { printJson, printText } from "./report.js";
import { printError } from "./terminal.js";

const FOR_NETWORKS = {
  class: { type: "string" },
  window: { type: "string" },
  value: { type: "string", multiple: true },
  firmness: { type: "boolean" },
  rule: { type: "boolean" },
  marks: { type: "string" },
  "show-patients": { type: "boolean" },
  ...PAIR_OPTIONS,
  compare: { type: "string", multiple: true },
  "compare-card": { type: "string", multiple: true },
  output: { type: "string", short: "o" },
} as const;

const FOR_TABLES = {
  horizon: { type: "string" },
  outcome: { type: "string" },
  time: { type: "string" },
  "as-of": { type: "string" },
  column: { type: "string", multiple: true },
  reference: { type: "string", multiple: true },
  ratios: { type: "boolean" },
  thorough: { type: "boolean" },
  "in-order": { type: "boolean" },
} as const;

const OPTIONS = { ...MODEL_OPTIONS, ...FOR_TABLES, ...FOR_NETWORKS, json: { type: "boolean" } } as const;
const USAGE = "Give a model and a file of records: bedside explain MODEL RECORDS";

const parse = (args: string[]) => parseArgs({ args, options: OPTIONS, allowPositionals: true });
export type Flags = ReturnType<typeof parse>["values"];

/** Explains every sound row. A withheld one is named on standard error, and fails the command. */
export async function explain(args: string[]): Promise<void> {
  const { values: flags, positionals } = parse(args);
  const [modelPath, recordsPath, ...extra] = positionals;
  if (!modelPath || !recordsPath) throw new Error(USAGE);
  const columns = Object.fromEntries((flags.column ?? []).map((text) => pair(text, "--column as FEATURE=HEADER")));
  const reading: RecordOptions = { columns, answers: answers(flags.answer) };

  await startCore();
  const record = readInput(recordsPath);
  const opened = await openModel(modelPath, record, flags);
  refuseFlags(opened, flags, { tables: Object.keys(FOR_TABLES), networks: Object.keys(FOR_NETWORKS) });
  if (opened.network) return explainCases(opened, [recordsPath, ...extra], flags);
  if (extra.length) throw new Error(USAGE);
  const cohort = await readCohort(opened, flags, reading);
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
  const { rows, notice } = model.withRows({ cohort }, (workspace) => workspace.commandGroup(filters));
  printError(notice);
  return cohort.select(rows);
}

function savedResultIn({ path, bytes }: Input): Promise<Uint8Array | undefined> {
  return naming(path, () => (isSavedResult(bytes) ? bytes : undefined));
}
